/* Writing a table as CSV: a row of titles, then a row for each node. */
#include "writer.h"

#include "error.h"
#include "table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BUFFER_SIZE = 1 << 16, ROWS_PER_REPORT = 1 << 12 };

typedef struct buffer {
    eos_output *output;
    size_t length;
    eos_status status; /* of the first write that failed */
    char bytes[BUFFER_SIZE];
} buffer;

static void flush(buffer *b) {
    if (b->status == EOS_SUCCESS)
        b->status = eos_output_write(b->output, b->bytes, b->length);
    b->length = 0;
}

static void put(buffer *b, const char *text, bool is_quoted) {
    for (const char *c = text; *c; c++) {
        if (b->length + 2 > BUFFER_SIZE)
            flush(b);
        if (is_quoted && *c == '"')
            b->bytes[b->length++] = '"';
        b->bytes[b->length++] = (char)(is_quoted && (*c == '\n' || *c == '\r') ? ' ' : *c);
    }
}

static void put_title(buffer *b, const eos_variable *variable) {
    static const char special[] = ",;\"\t\r\n#";
    const bool is_quoted = strpbrk(variable->name, special) || strpbrk(variable->units, special) ||
                           strchr("%!/ ", *variable->name);
    put(b, is_quoted ? "\"" : "", false);
    /* A spreadsheet would run such a title as a formula. */
    put(b, strchr("=+-@\t\r", variable->name[strspn(variable->name, " ")]) ? "'" : "", false);
    put(b, variable->name, is_quoted);
    if (*variable->units) {
        put(b, " (", false);
        put(b, variable->units, is_quoted);
        put(b, ")", false);
    }
    put(b, is_quoted ? "\"" : "", false);
}

static void put_number(buffer *b, double value) {
    put(b, isnan(value) ? "nan" : eos_number_text(value).text, false);
}

/* Other notes may be lost, but not the record of changed values. It is written without separators,
 * so that no name in it can start a cell of a spreadsheet. */
static void put_repairs(buffer *b, const eos_table *table) {
    for (size_t i = 0; i < table->note_count; i++) {
        const eos_note *note = &table->notes[i];
        if (strcmp(note->key, EOS_NOTE_REPAIR) != 0)
            continue;
        put(b, "# repair of ", false);
        for (const char *c = note->text; *c; c++)
            if (!strchr(",;\"\t\r", *c))
                put(b, *c == '\n' ? "\n# " : (char[]){*c, '\0'}, false);
        put(b, "\n", false);
    }
}

static eos_status write_rows(buffer *b, const eos_table *table) {
    const size_t columns = table->rank + table->field_count;
    put_repairs(b, table);
    for (size_t i = 0; i < columns; i++) {
        put_title(b, i < table->rank ? &table->axes[i] : &table->fields[i - table->rank]);
        put(b, i + 1 < columns ? "," : "\n", false);
    }
    for (size_t node = 0; node < table->node_count && b->status == EOS_SUCCESS; node++) {
        for (size_t i = 0; i < table->rank; i++) {
            const eos_variable *axis = &table->axes[i];
            put_number(b, axis->values[node / table->strides[i] % axis->count]);
            put(b, ",", false);
        }
        for (size_t i = 0; i < table->field_count; i++) {
            put_number(b, table->fields[i].values[node]);
            put(b, i + 1 < table->field_count ? "," : "\n", false);
        }
        if ((node + 1) % ROWS_PER_REPORT == 0)
            EOS_TRY(eos_output_advance(b->output, ROWS_PER_REPORT * table->field_count));
    }
    flush(b);
    EOS_TRY(b->status);
    return eos_output_advance(b->output, (size_t)(b->output->total - b->output->done));
}

eos_status eos_write_csv(eos_output *output, const eos_table *table) {
    buffer *b = calloc(1, sizeof *b);
    if (!b)
        return EOS_FAIL_MEMORY("a buffer");
    b->output = output;
    const eos_status status = write_rows(b, table);
    free(b);
    return status;
}
