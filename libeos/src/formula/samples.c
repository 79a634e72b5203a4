/* The table of samples that stands for a formula, and the way back from it. */
#include "formula.h"

#include "error.h"
#include "nodes.h"
#include "units/units.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NODES = 65, VARIABLES = EOS_DETAIL_MEMBER_S + 1 };

/* In the order of a state's members. */
static const char *const names[VARIABLES] = {"rho", "T", "P", "e", "s"};
static const char *const si_units[VARIABLES] = {"kg/m^3", "K", "Pa", "J/kg", "J/kg/K"};

uint32_t eos_formula_member(const eos_variable *variable) {
    for (uint32_t i = 0; i < VARIABLES; i++)
        if (strcmp(variable->name, names[i]) == 0)
            return i;
    return EOS_DETAIL_MEMBERS;
}

/* A field at a node, and the size of its terms, by which it may be rounded. */
static double sample(const eos_detail_formula *f, const eos_table *table, size_t node,
                     uint32_t member, double *size) {
    double at[2];
    for (size_t a = 0; a < 2; a++)
        at[a] = eos_node_coordinate(table, node, a);
    eos_detail_formula_point p;
    eos_detail_formula_at(f, at[0], 0, at[1], &p);
    if (member == EOS_DETAIL_MEMBER_S) {
        *size = f->cv * f->entropy_unit;
        return eos_detail_formula_entropy(f, p.rho, p.T);
    }
    const double heat = f->cv * (p.T + f->T0);
    if (member == EOS_DETAIL_MEMBER_E) {
        *size = heat + fabs(p.rho * p.de_drho);
        return p.e;
    }
    *size = (fabs(p.dP_de) * heat + fabs(p.rho * p.dP_drho)) * f->pressure_unit;
    return p.P * f->pressure_unit;
}

static eos_status fill(eos_table *table, const eos_formula *formula, const char *text) {
    for (size_t a = 0; a < 2; a++) {
        const double low = formula->ranges[a][0], high = formula->ranges[a][1];
        double nodes[NODES];
        for (size_t i = 0; i < NODES; i++)
            nodes[i] = i + 1 < NODES ? low * pow(high / low, (double)i / (NODES - 1)) : high;
        EOS_TRY(eos_table_add_axis(
            table, &(eos_variable){
                       .name = names[a], .units = si_units[a], .values = nodes, .count = NODES}));
    }
    const uint32_t end = VARIABLES - (formula->constants.family == EOS_DETAIL_TILLOTSON);
    for (uint32_t member = EOS_DETAIL_MEMBER_P; member < end; member++) {
        double *values, unused;
        EOS_TRY(eos_table_add_field(
            table, &(eos_variable){.name = names[member], .units = si_units[member]}, &values));
        for (size_t node = 0; node < table->node_count; node++)
            values[node] = sample(&formula->constants, table, node, member, &unused);
    }
    EOS_TRY(eos_table_add_note(table, EOS_NOTE_FORMULA, text));
    return eos_table_finish(table);
}

eos_status eos_formula_make_table(eos_table **table, const char *text, const eos_limits *limits) {
    EOS_TRY(eos_table_begin(table, EOS_ORDER_C));
    (*table)->limits = *limits;
    eos_formula *formula = malloc(sizeof *formula);
    if (!formula)
        return EOS_FAIL_MEMORY("a formula");
    eos_status status = eos_formula_parse(formula, text, &(eos_formula_units){1, 1, 1, 1});
    if (status == EOS_SUCCESS)
        status = fill(*table, formula, text);
    free(formula);
    return status;
}

static eos_status fail_changed(const char *what) {
    return EOS_FAIL(EOS_ERROR_TABLE,
                    "the table has the note " EOS_NOTE_FORMULA ", but %s is not the formula's; "
                    "save it as CSV to use its samples as a plain table",
                    what);
}

/* The SI value of each variable's unit; 0 for one that the table lacks. */
static eos_status read_units(const eos_table *table, double *factors) {
    if (table->rank != 2)
        return fail_changed("its number of axes");
    for (size_t i = 0; i < table->rank + table->field_count; i++) {
        const eos_variable *variable = i < 2 ? &table->axes[i] : &table->fields[i - 2];
        const uint32_t member = eos_formula_member(variable);
        eos_unit unit, si;
        if (member >= VARIABLES || (i < 2 && member != i) || (variable->traits & EOS_TRAIT_INTEGER))
            return fail_changed(variable->name);
        eos_unit_parse(&si, si_units[member], names[member]);
        if (!eos_unit_parse(&unit, variable->units, names[member]) || unit.offset != 0 ||
            !eos_unit_same_dimensions(&unit, &si))
            return EOS_FAIL(EOS_ERROR_UNITS,
                            "a formula cannot have %s in \"%s\"; use a multiple of %s",
                            variable->name, variable->units, si_units[member]);
        factors[member] = unit.factor;
    }
    return EOS_SUCCESS;
}

static eos_status compare_samples(const eos_detail_formula *f, const eos_table *table) {
    if (table->axes[0].values[0] < f->rho_low / 2 || table->axes[1].values[0] <= 0 ||
        table->axes[0].values[table->axes[0].count - 1] > f->rho_high * (1 + 1e-12))
        return fail_changed("its range");
    for (const eos_variable *field = table->fields; field < table->fields + table->field_count;
         field++) {
        const uint32_t member = eos_formula_member(field);
        for (size_t node = 0; node < table->node_count; node++) {
            double size;
            const double value = sample(f, table, node, member, &size);
            if (!(fabs(field->values[node] - value) <= 1e-8 * (fabs(value) + size)))
                return fail_changed(field->name);
        }
    }
    return EOS_SUCCESS;
}

eos_status eos_formula_read(eos_formula *formula, const eos_table *table) {
    double factors[VARIABLES] = {0};
    EOS_TRY(read_units(table, factors));
    eos_formula_units units = {factors[EOS_DETAIL_MEMBER_RHO], factors[EOS_DETAIL_MEMBER_T],
                               factors[EOS_DETAIL_MEMBER_P], factors[EOS_DETAIL_MEMBER_E]};
    if (units.e == 0)
        units.e = units.P > 0 ? units.P / units.rho : 1;
    if (units.P == 0)
        units.P = units.rho * units.e;
    EOS_TRY(eos_formula_parse(formula, eos_table_note_text(table, EOS_NOTE_FORMULA), &units));
    const double entropy = factors[EOS_DETAIL_MEMBER_S];
    formula->constants.entropy_unit = entropy > 0 ? eos_unit_ratio(units.e / units.T, entropy) : 1;
    return compare_samples(&formula->constants, table);
}
