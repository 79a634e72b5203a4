/* A summary under a column of labels, as in "Total,3,30", is a well-formed row. Only its label or
 * its numbers give it away, and neither for certain.
 *
 * So the last row is read as data, and gets a notice if its label is a word like Total or Mean, or
 * if it is the sum or the mean of three or more rows above it. */
#include "io/columns/sheet.h"

#include <math.h>

static bool has_summary_word(const char *line) {
    static const char *const words[] = {"total", "totals",  "subtotal", "sum",
                                        "mean",  "average", "avg",      "median"};
    while (*line) {
        const char *end = line;
        while ((*end | 0x20) >= 'a' && (*end | 0x20) <= 'z')
            end++;
        for (size_t i = 0; i < sizeof words / sizeof *words; i++)
            if (eos_span_equals_folded((eos_span){line, end}, words[i]))
                return true;
        line = *end ? end + 1 : end;
    }
    return false;
}

/* Whether each number of the last row is the sum of those above, over `divisor`, to five digits. */
static bool adds_up(const eos_sheet *sheet, double divisor) {
    size_t agreeing = 0;
    for (size_t c = 0; c < sheet->rows.width; c++) {
        const double last = sheet->values[c][sheet->count - 1];
        if (isnan(last))
            continue;
        double sum = 0;
        for (size_t i = 0; i + 1 < sheet->count; i++)
            sum += isnan(sheet->values[c][i]) ? 0 : sheet->values[c][i];
        if (!(fabs(sum / divisor - last) <= 1e-5 * fabs(last)))
            return false;
        agreeing++;
    }
    return agreeing > 1;
}

bool eos_sheet_ends_in_summary(const eos_sheet *sheet) {
    /* In 1, 2, 3 the last is a sum by chance. */
    return sheet->rows.has_text && sheet->count > 2 &&
           (has_summary_word(sheet->last_row) ||
            (sheet->count > 3 && (adds_up(sheet, 1) || adds_up(sheet, (double)sheet->count - 1))));
}
