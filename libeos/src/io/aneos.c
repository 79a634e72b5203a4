/* The SESAME-style tables that ANEOS writes: NEW-SESAME-STD.TXT and NEW-SESAME-EXT.TXT.
 *
 * The two files open as separate tables on rho (g/cm^3) and T (K). STD has P (GPa), and e and a
 * (MJ/kg), with a as in SESAME. EXT has s and cv (MJ/kg/K), cs (cm/s) and phase. The phase is never
 * blended: 1 is a single phase, 2 vapour with liquid or solid, 4 solid, 5 melting, 6 liquid, and a
 * negative value an error in ANEOS. Only STD has been tried on a real file. */
#include "io/sesame_tables.h"
#include "io/steps.h"

#include <stdlib.h>

enum { EXTENDED_ARRAYS = 4, CONSTANTS = 5 };

/* EXT calls its table 301 too, and only the number of arrays tells it from STD. */
static const eos_sesame_part extended = {
    .least_arrays = EXTENDED_ARRAYS,
    .arrays = {{.name = "s", .units = "MJ/kg/K", .title = "S"},
               {.name = "cs", .units = "cm/s"},
               {.name = "cv", .units = "MJ/kg/K"},
               {.name = "phase", .units = "1", .title = "KPA", .traits = EOS_TRAIT_INTEGER}}};

static bool detect(const eos_probe *probe) {
    const char *text = probe->text;
    const eos_span line = eos_span_trim(eos_step_take_line(&text));
    return eos_span_starts_with(line, "INDEX") && eos_span_find(line, "MATID");
}

/* Reads the n of "KEY = n", however it is spaced. */
static eos_status read_keyword(const eos_lines *lines, const char *key, int64_t *value) {
    const char *at = eos_span_find(lines->line, key);
    at = at ? eos_span_find((eos_span){at, lines->line.end}, "=") : NULL;
    eos_span rest = {at ? at + 1 : lines->line.end, lines->line.end}, word;
    if (eos_span_next_word(&rest, &word) && eos_span_integer(word, value) && *value >= 0)
        return EOS_SUCCESS;
    return EOS_FAIL_LINE(lines, "expected \"%s =\" and a whole number, but found \"%s\"", key,
                         eos_span_excerpt(lines->line).text);
}

/* Reads a keyword line and the words that it announces, which the caller frees. */
static eos_status read_record(eos_lines *lines, const char *key, int64_t *value, double **words,
                              size_t *count, const char *what) {
    int64_t declared = 0;
    *words = NULL;
    EOS_TRY(eos_scan_skip_blanks(lines));
    if (lines->at_end)
        return EOS_FAIL_LINE(lines, "the file ends before %s; it may have been cut short", what);
    EOS_TRY(read_keyword(lines, key, value));
    EOS_TRY(read_keyword(lines, "NWDS", &declared));
    eos_scan_skip_line(lines);
    *count = (size_t)declared;
    EOS_TRY(eos_step_numbers(lines, words, *count, what));
    return eos_step_end_line(lines, what);
}

static eos_status note_constants(eos_table *table, const double *words, size_t count) {
    static const char *const notes[CONSTANTS][2] = {{"formula_atomic_number", NULL},
                                                    {"formula_weight", NULL},
                                                    {"normal_density", "g/cm^3"},
                                                    {"bulk_modulus", "dyn/cm^2"},
                                                    {"normal_temperature", "K"}};
    for (size_t i = 0; i < count && i < CONSTANTS; i++)
        EOS_TRY(eos_step_note_number(table, notes[i][0], words[i], notes[i][1]));
    return EOS_SUCCESS;
}

static eos_status add_grid(eos_table *table, const eos_request *request, double *words,
                           size_t count) {
    const bool is_extended = eos_sesame_count_arrays(words, count) == EXTENDED_ARRAYS;
    const eos_sesame_part *part = is_extended ? &extended : eos_sesame_part_of(EOS_SESAME_TOTAL);
    const eos_status status = eos_sesame_add_part(table, request, part, words, count);
    if (status != EOS_SUCCESS)
        eos_error_prepend("table 301: ");
    return status;
}

static eos_status read_index(eos_table *table, eos_lines *lines) {
    int64_t material = 0;
    double *words;
    size_t count;
    const eos_status status = read_record(lines, "MATID", &material, &words, &count, "the index");
    free(words);
    EOS_TRY(status);
    return eos_step_note_number(table, EOS_NOTE_MATERIAL, (double)material, NULL);
}

/* Reads records as far as table 301. */
static eos_status read_tables(eos_table *table, const eos_request *request, eos_lines *lines) {
    eos_status status = EOS_SUCCESS;
    for (int64_t type = 0; status == EOS_SUCCESS && type != EOS_SESAME_TOTAL;) {
        double *words;
        size_t count = 0;
        status = read_record(lines, "TYPE", &type, &words, &count, "a record");
        if (status == EOS_SUCCESS && type == EOS_SESAME_CONSTANTS)
            status = note_constants(table, words, count);
        if (status == EOS_SUCCESS && type == EOS_SESAME_TOTAL)
            status = add_grid(table, request, words, count);
        free(words);
    }
    return status;
}

static eos_status read_lines(eos_table **table, const eos_request *request, eos_lines *lines) {
    EOS_TRY(eos_request_begin_table(request, table, EOS_ORDER_FORTRAN));
    EOS_TRY(read_index(*table, lines));
    EOS_TRY(read_tables(*table, request, lines));
    return eos_step_finish_text(*table, lines);
}

static eos_status read_table(eos_table **table, const eos_request *request) {
    return eos_step_read_lines(table, request, read_lines);
}

const eos_reader eos_reader_aneos = {.name = "aneos", .detect = detect, .read = read_table};
