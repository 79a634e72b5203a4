/* The tables of the MULTI code. A file holds one or more, each under a header of four fields: an
 * identifier that ends in a SESAME table number, a label, and two sizes.
 *
 * The note `parts` lists the tables. The first is the default, and the option part takes total,
 * electron, ion or a number such as 308. The label must say INV. or DIR. A file that is cut between
 * two tables cannot be told from a whole one.
 *
 * An inverted table is in g/cm^3, Mbar and K. Its axis e_thermal is the energy above the cold curve
 * and its field e is the total, so a plan can be given rho and e. A direct table is read in GPa and
 * MJ/kg. These units were worked out from one real file, not from MULTI's manual. */
#include "io/steps.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PER_LINE = 4, MOST_LISTED = 20 };

typedef struct header {
    int64_t identifier;
    bool is_inverted; /* it gives P and T from the energy */
    size_t sizes[2];
} header;

static bool parse_header(eos_span line, header *table) {
    const eos_span label = eos_span_cut(line, EOS_CARD_WIDTH, EOS_CARD_WIDTH);
    for (size_t i = 0; i < 2; i++) {
        double size;
        if (!eos_span_number(eos_span_cut(line, (2 + i) * EOS_CARD_WIDTH, EOS_CARD_WIDTH), &size) ||
            !eos_step_is_size(size))
            return false;
        table->sizes[i] = (size_t)size;
    }
    table->is_inverted = eos_step_begins(label, "inv.");
    return (table->is_inverted || eos_step_begins(label, "dir.")) &&
           eos_span_integer(eos_span_cut(line, 0, EOS_CARD_WIDTH), &table->identifier);
}

static bool detect(const eos_probe *probe) {
    const char *text = probe->text;
    header first;
    return parse_header(eos_step_take_line(&text), &first);
}

static int part_number(const header *table) {
    return (int)(table->identifier % 1000);
}

static bool is_part(const header *table, const char *part) {
    static const struct {
        const char *name;
        int number;
    } parts[] = {{"total", 301}, {"ion+cold", 303}, {"electron", 304}, {"ion", 305}};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (eos_name_equal_folded(part, parts[i].name))
            return part_number(table) == parts[i].number;
    int64_t number;
    return eos_span_integer(eos_span_of(part), &number) &&
           (number == part_number(table) || number == table->identifier);
}

static eos_status fill_direct(eos_table *table, const eos_request *request, const size_t sizes[2],
                              const double *words) {
    static const eos_variable fields[] = {{.name = "P", .units = "GPa"},
                                          {.name = "e", .units = "MJ/kg"}};
    const eos_variable axes[] = {{.name = "rho", .units = "g/cm^3", .count = sizes[0]},
                                 {.name = "T", .units = "K", .count = sizes[1]}};
    EOS_TRY(eos_step_copy_axes(table, axes, words));
    return eos_step_copy_fields(table, request, fields, 2, words + sizes[0] + sizes[1]);
}

/* The second axis is the energy above the cold curve, so the total is a field. */
static eos_status fill_inverted(eos_table *table, const eos_request *request, const size_t sizes[2],
                                const double *words) {
    static const eos_variable fields[] = {{.name = "P", .units = "Mbar"},
                                          {.name = "T", .units = "K"}};
    static const eos_variable total = {.name = "e", .units = "Mbar cm^3/g"};
    const eos_variable axes[] = {{.name = "rho", .units = "g/cm^3", .count = sizes[0]},
                                 {.name = "e_thermal", .units = total.units, .count = sizes[1]}};
    const double *thermal = words + sizes[0], *cold = thermal + sizes[1];
    double *energies;
    EOS_TRY(eos_step_copy_axes(table, axes, words));
    EOS_TRY(eos_step_copy_fields(table, request, fields, 2, cold + sizes[0]));
    EOS_TRY(eos_step_field(table, request, &total, &energies));
    for (size_t j = 0; energies && j < sizes[1]; j++)
        for (size_t i = 0; i < sizes[0]; i++)
            energies[j * sizes[0] + i] = cold[i] + thermal[j];
    return EOS_SUCCESS;
}

/* With no table to fill, the numbers are only checked. */
static eos_status read_body(eos_table *table, const eos_request *request, eos_lines *lines,
                            const header *head) {
    const size_t *sizes = head->sizes;
    char what[32];
    snprintf(what, sizeof what, "table %d", part_number(head));
    EOS_TRY(eos_step_check_room(lines, 2.0 * sizes[0] * sizes[1]));
    const size_t count = (1 + head->is_inverted) * sizes[0] + sizes[1] + 2 * sizes[0] * sizes[1];
    if (!table)
        return eos_step_cards(lines, NULL, count, PER_LINE, what);

    double *words;
    EOS_TRY(eos_step_check_grid(lines, (double)sizes[0] * sizes[1], 2));
    EOS_TRY(eos_step_note_number(table, "identifier", (double)head->identifier, NULL));
    eos_status status = eos_step_allocate(lines, &words, count, what);
    if (status == EOS_SUCCESS)
        status = eos_step_cards(lines, words, count, PER_LINE, what);
    if (status == EOS_SUCCESS)
        status = (head->is_inverted ? fill_inverted : fill_direct)(table, request, sizes, words);
    free(words);
    return status;
}

static eos_status read_lines(eos_table **table, const eos_request *request, eos_lines *lines) {
    const char *part = request->options.part;
    char parts[MOST_LISTED * 8] = "";
    bool found = false;
    EOS_TRY(eos_request_begin_table(request, table, EOS_ORDER_FORTRAN));
    EOS_TRY(eos_step_require_line(lines, "a table's header"));
    for (size_t count = 0; !lines->at_end; count++) {
        header head;
        if (!parse_header(lines->line, &head))
            return EOS_FAIL_LINE(
                lines,
                "expected a header with INV. or DIR. and two sizes, but found "
                "\"%s\"; the file was cut short, or its sizes do not match the data",
                eos_span_excerpt(lines->line).text);
        if (count < MOST_LISTED)
            snprintf(parts + strlen(parts), 8, "%s%d", count ? ", " : "", part_number(&head));
        const bool is_wanted = !found && (!part || is_part(&head, part));
        EOS_TRY(read_body(is_wanted ? *table : NULL, request, lines, &head));
        found = found || is_wanted;
        EOS_TRY(eos_step_next_line(lines));
    }
    if (!found)
        return EOS_FAIL(EOS_ERROR_NAME, "the file has no part \"%s\"; it holds %s", part, parts);
    EOS_TRY(eos_table_add_note(*table, "parts", parts));
    return eos_table_finish(*table);
}

static eos_status read_table(eos_table **table, const eos_request *request) {
    return eos_step_read_lines(table, request, read_lines);
}

const eos_reader eos_reader_multi = {
    .name = "multi", .honours = EOS_HONOURS_PART, .detect = detect, .read = read_table};
