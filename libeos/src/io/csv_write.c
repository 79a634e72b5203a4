/* Writing a table as CSV: a row of titles, then a row for each node. */
#include "writer.h"

#include "error.h"
#include "fluid/notes.h"
#include "nodes.h"
#include "output/csv.h"
#include "table.h"

#include <string.h>

enum { ROWS_PER_REPORT = 1 << 12 };

/* Writes each line of a text as a comment, without separators, so that no name in it can start a
 * cell of a spreadsheet. */
static void write_comment(FILE *file, const char *key, const char *text) {
    for (const char *c = text; *c; c++) {
        if (*c == '\n')
            fprintf(file, "\n# %s%s", key, *key ? ": " : "");
        else if (!strchr(",;\"\t\r", *c))
            fputc(*c, file);
    }
    fputc('\n', file);
}

/* They come last, so that the titles stay on the first line. */
static void write_phases(FILE *file, const eos_table *table) {
    static const char *const keys[] = EOS_PHASE_NOTES;
    for (const char *const *key = keys; *key; key++) {
        if (!eos_table_note_text(table, *key))
            continue;
        fprintf(file, "# %s: ", *key);
        write_comment(file, *key, eos_table_note_text(table, *key));
    }
}

/* Other notes may be lost, but not those, or the record of changed values. */
static void write_repairs(FILE *file, const eos_table *table) {
    for (size_t i = 0; i < table->note_count; i++) {
        const eos_note *note = &table->notes[i];
        if (strcmp(note->key, EOS_NOTE_REPAIR) != 0)
            continue;
        fputs("# repair of ", file);
        write_comment(file, "", note->text);
    }
}

static eos_status report(eos_output *output, eos_csv *csv, size_t values) {
    eos_csv_flush(csv);
    return ferror(csv->file) ? eos_fail_errno("write it") : eos_output_advance(output, values);
}

eos_status eos_write_csv(eos_output *output, const eos_table *table) {
    eos_csv csv = {.file = output->staged.file, .form = EOS_FORM_TABLE};
    write_repairs(csv.file, table);
    for (size_t i = 0; i < table->rank; i++)
        eos_csv_text(&csv, table->axes[i].name, table->axes[i].units);
    for (size_t i = 0; i < table->field_count; i++)
        eos_csv_text(&csv, table->fields[i].name, table->fields[i].units);
    eos_csv_end_row(&csv);
    for (size_t node = 0; node < table->node_count; node++) {
        for (size_t i = 0; i < table->rank; i++)
            eos_csv_number(&csv, eos_node_coordinate(table, node, i));
        for (size_t i = 0; i < table->field_count; i++)
            eos_csv_number(&csv, table->fields[i].values[node]);
        eos_csv_end_row(&csv);
        if ((node + 1) % ROWS_PER_REPORT == 0)
            EOS_TRY(report(output, &csv, ROWS_PER_REPORT * table->field_count));
    }
    eos_csv_flush(&csv);
    write_phases(csv.file, table);
    return report(output, &csv, (size_t)(output->total - output->done));
}
