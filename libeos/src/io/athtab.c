/* AthenaK's .athtab: four sections of text, then the axes and the fields as raw numbers.
 *
 * Names and units are those of compose_fields.h. Only little-endian doubles have been tried on a
 * real file. */
#include "io/compose_fields.h"
#include "io/steps.h"
#include "io/words.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 256, MOST_AXES = 8 };
enum { METADATA, SCALARS, POINTS, FIELDS, SECTIONS };

typedef struct label {
    char text[LONGEST_LINE];
} label;

typedef struct header {
    eos_words words;
    bool has_byte_order;
    size_t line_number;
    double neutron_mass, proton_mass;
    size_t axis_count, field_count;
    label axes[MOST_AXES];
    size_t sizes[MOST_AXES];
    label *fields;
} header;

#define FAIL(head, ...)                                                                            \
    (eos_error_set(__VA_ARGS__), eos_error_prepend("line %zu: ", (head)->line_number),             \
     EOS_ERROR_FORMAT)

static bool detect(const eos_probe *probe) {
    const char *text = probe->text;
    return eos_span_equals(eos_span_trim(eos_step_take_line(&text)), "<metadatabegin>");
}

static label label_of(eos_span text) {
    label copy = {{0}};
    text = eos_span_trim(text);
    memcpy(copy.text, text.begin, eos_span_length(text));
    return copy;
}

static eos_status read_line(header *head, label *line) {
    char text[LONGEST_LINE];
    head->line_number++;
    if (!fgets(text, sizeof text, head->words.file) || !strchr(text, '\n'))
        return FAIL(head, "the header breaks off before <fieldsend>; it may have been cut short");
    *line = label_of((eos_span){text, text + strcspn(text, "\r\n")});
    return EOS_SUCCESS;
}

static eos_status take_metadata(eos_table *table, header *head, const char *key,
                                const char *value) {
    if (strcmp(key, "endianness") == 0) {
        head->words.big_endian = strcmp(value, "big") == 0;
        head->has_byte_order = head->words.big_endian || strcmp(value, "little") == 0;
    } else if (strcmp(key, "precision") == 0) {
        head->words.width = strcmp(value, "single") == 0 ? 4 : strcmp(value, "double") == 0 ? 8 : 0;
    } else if (strcmp(key, "version") != 0) {
        return eos_step_note_span(table, key, eos_span_of(value));
    } else if (value[0] != '1' || eos_char_is_digit(value[1])) {
        return FAIL(head, "this is athtab version %s, and only version 1 is known", value);
    }
    return EOS_SUCCESS;
}

static eos_status take_scalar(eos_table *table, header *head, const char *key, const char *value) {
    double number;
    if (!eos_span_number(eos_span_of(value), &number))
        return FAIL(head, "expected a number for %s, but found \"%s\"", key, value);
    if (strcmp(key, "mn") == 0)
        head->neutron_mass = number;
    else if (strcmp(key, "mp") == 0)
        head->proton_mass = number;
    else
        return eos_step_note_number(table, key, number, NULL);
    return EOS_SUCCESS;
}

static eos_status take_axis(header *head, const label *key, const char *value) {
    int64_t size;
    if (!eos_span_integer(eos_span_of(value), &size) || size < 1 ||
        (uint64_t)size > EOS_MAX_AXIS_NODES)
        return FAIL(head, "the size of %s is \"%s\", but must be from 1 to %zu", key->text, value,
                    EOS_MAX_AXIS_NODES);
    if (head->axis_count == MOST_AXES)
        return FAIL(head, "there are too many axes; a table has at most three");
    head->axes[head->axis_count] = *key;
    head->sizes[head->axis_count++] = (size_t)size;
    return EOS_SUCCESS;
}

static eos_status take_field(header *head, const label *name) {
    if (head->field_count == EOS_MAX_FIELDS)
        return eos_limits_check(&eos_highest_limits, EOS_LIMIT_FIELDS, EOS_MAX_FIELDS + 1,
                                "the header lists at least");
    label *fields = realloc(head->fields, (head->field_count + 1) * sizeof *fields);
    if (!fields)
        return EOS_FAIL_MEMORY("the list of fields");
    head->fields = fields;
    fields[head->field_count++] = *name;
    return EOS_SUCCESS;
}

static eos_status take_entry(eos_table *table, header *head, int section, const label *line) {
    if (section == FIELDS)
        return take_field(head, line);
    const char *equals = strchr(line->text, '=');
    if (!equals)
        return FAIL(head, "expected NAME=VALUE, but found \"%s\"",
                    eos_span_excerpt(eos_span_of(line->text)).text);
    const label key = label_of((eos_span){line->text, equals});
    const label value = label_of(eos_span_of(equals + 1));
    if (section == METADATA)
        return take_metadata(table, head, key.text, value.text);
    return section == SCALARS ? take_scalar(table, head, key.text, value.text)
                              : take_axis(head, &key, value.text);
}

static eos_status read_header(eos_table *table, header *head) {
    static const char *const marks[SECTIONS][2] = {{"<metadatabegin>", "<metadataend>"},
                                                   {"<scalarsbegin>", "<scalarsend>"},
                                                   {"<pointsbegin>", "<pointsend>"},
                                                   {"<fieldsbegin>", "<fieldsend>"}};
    for (int section = 0; section < SECTIONS; section++)
        for (int mark = 0; mark < 2;) {
            label line;
            EOS_TRY(read_line(head, &line));
            if (strcmp(line.text, marks[section][mark]) == 0)
                mark++;
            else if (mark == 0 || *line.text == '<')
                return FAIL(head, "expected %s, but found \"%s\"", marks[section][mark],
                            eos_span_excerpt(eos_span_of(line.text)).text);
            else if (*line.text)
                EOS_TRY(take_entry(table, head, section, &line));
        }
    if (!head->has_byte_order || !head->words.width)
        return EOS_FAIL(EOS_ERROR_FORMAT, "the metadata must give endianness as little or big, and "
                                          "precision as single or double");
    return EOS_SUCCESS;
}

static eos_status check_size(const header *head, uint64_t offset, uint64_t file_size) {
    double axis_words = 0, nodes = 1;
    for (size_t a = 0; a < head->axis_count; a++) {
        axis_words += (double)head->sizes[a];
        nodes *= (double)head->sizes[a];
    }
    const double needed = (axis_words + nodes * head->field_count) * head->words.width;
    if (needed == (double)(file_size - offset))
        return EOS_SUCCESS;
    return EOS_FAIL(EOS_ERROR_FORMAT,
                    "the header announces %s bytes of numbers, but %" PRIu64 " follow it%s",
                    eos_number_text(needed).text, file_size - offset,
                    needed > (double)(file_size - offset) ? "; it may have been cut short" : "");
}

static eos_status read_axis(eos_table *table, const header *head, size_t axis, uint64_t offset) {
    double *nodes = malloc(head->sizes[axis] * sizeof *nodes);
    eos_status status = nodes ? eos_words_read(&head->words, offset, nodes, head->sizes[axis])
                              : EOS_FAIL_MEMORY("an axis");
    if (status == EOS_SUCCESS)
        status = eos_compose_add_axis(table, head->axes[axis].text, nodes, head->sizes[axis]);
    free(nodes);
    return status;
}

static eos_status read_file(eos_table **table, const eos_request *request, header *head) {
    EOS_TRY(eos_request_begin_table(request, table, EOS_ORDER_C));
    EOS_TRY(read_header(*table, head));
    uint64_t offset = (uint64_t)ftell(head->words.file);
    EOS_TRY(check_size(head, offset, request->probe->file_size));
    for (size_t a = 0; a < head->axis_count; a++) {
        EOS_TRY(read_axis(*table, head, a, offset));
        offset += head->sizes[a] * head->words.width;
    }
    EOS_TRY(eos_request_expect_fields(request, *table, head->field_count));
    for (size_t f = 0; f < head->field_count; f++) {
        double *values;
        EOS_TRY(eos_compose_add_field(*table, request, head->fields[f].text, &values));
        if (values)
            EOS_TRY(eos_words_read(&head->words, offset, values, (*table)->node_count));
        offset += (uint64_t)(*table)->node_count * head->words.width;
    }
    return eos_compose_finish(*table, request, head->neutron_mass, head->proton_mass);
}

static eos_status read_table(eos_table **table, const eos_request *request) {
    header head = {.words.file = fopen(request->path, "rb")};
    if (!head.words.file)
        return eos_fail_errno("open it");
    const eos_status status = read_file(table, request, &head);
    (void)fclose(head.words.file);
    free(head.fields);
    return status;
}

const eos_reader eos_reader_athtab = {
    .name = "athtab", .is_binary = true, .detect = detect, .read = read_table};
