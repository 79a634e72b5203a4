/* Matching the columns of a file of points with the inputs of a question. */
#include "points/source.h"

#include "names.h"
#include "units/measure.h"

#include <math.h>
#include <string.h>

/* From the closest match to the loosest. */
enum { BY_WHOLE_TITLE, BY_STEM, BY_MEANING, BY_LOGARITHM, NO_MATCH };

static int closeness(const eos_title *title, const eos_variable *input) {
    if (!title->text || !*title->text)
        return NO_MATCH;
    if (strcmp(title->text, input->name) == 0)
        return BY_WHOLE_TITLE;
    if (!title->logarithm && strcmp(title->stem, input->name) == 0)
        return BY_STEM;
    const char *meaning = strpbrk(input->name, "([") ? NULL : eos_name_standard(input->name);
    if (meaning ? title->standard && strcmp(title->standard, meaning) == 0
                : eos_name_equal_folded(title->stem, input->name))
        return title->logarithm ? BY_LOGARITHM : BY_MEANING;
    return input->title && strcmp(title->text, input->title) == 0 ? BY_LOGARITHM : NO_MATCH;
}

bool eos_feed_exists(const eos_variable *input, const eos_column *columns, size_t count) {
    for (size_t c = 0; c < count; c++)
        if (closeness(&columns[c].title, input) != NO_MATCH)
            return true;
    return false;
}

eos_status eos_feed_find(eos_feed *feed, const eos_variable *input, const eos_column *columns,
                         size_t count, const char *kind, bool take_first) {
    int best = NO_MATCH;
    const char *rival = NULL;
    for (size_t c = 0; c < count; c++) {
        const int match = closeness(&columns[c].title, input);
        if (match < best) {
            best = match;
            feed->column = c;
            rival = NULL;
        } else if (match == best && match != NO_MATCH && !take_first) {
            rival = columns[c].title.text;
        }
    }
    if (rival)
        return EOS_FAIL(EOS_ERROR_NAME, "the %ss \"%s\" and \"%s\" could both be %s; rename one",
                        kind, columns[feed->column].title.text, rival, input->name);
    if (best != NO_MATCH)
        return EOS_SUCCESS;
    eos_error_set("no %s is named %s, which the question needs; the file has", kind, input->name);
    size_t listed = 0;
    for (size_t c = 0; c < count; c++)
        if (columns[c].title.text && *columns[c].title.text)
            eos_error_append("%s \"%s\"", listed++ ? "," : "", columns[c].title.text);
    eos_error_append("%s", listed ? "" : " none");
    return EOS_ERROR_NAME;
}

eos_status eos_feed_set_conversion(eos_feed *feed, const eos_variable *input,
                                   const eos_title *title) {
    if (title->logarithm && strcmp(title->text, input->name) == 0)
        return EOS_SUCCESS; /* the input is itself the logarithm */
    feed->logarithm = title->logarithm;
    if (!input->units || !*input->units || !*title->units || !strcmp(title->units, input->units))
        return EOS_SUCCESS;

    const char *quantity = eos_name_standard(input->name);
    eos_measure from, to;
    const bool known = eos_measure_parse(&from, title->units, quantity);
    if (!known && eos_name_equal_folded(title->units, input->units))
        return EOS_SUCCESS;
    if (!known || !eos_measure_parse(&to, input->units, quantity) ||
        memcmp(from.powers, to.powers, sizeof to.powers) != 0)
        return EOS_FAIL(EOS_ERROR_UNITS,
                        "%s is in \"%s\", which cannot be converted to the table's \"%s\"; give it "
                        "in those units",
                        title->stem, title->units, input->units);
    feed->converts = true;
    feed->conversion = eos_conversion_between(&from, &to);
    return EOS_SUCCESS;
}
