#include "fluid.h"

#include "error.h"
#include "formula/formula.h"
#include "pair.h"
#include "thermo/computed.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* In the order of EOS_DETAIL_FLUID_P and the rest. */
static const char *const variables[] = {"P", "e", "s", "h", "a", "g", "quality"};
enum { VARIABLES = sizeof variables / sizeof *variables };

bool eos_fluid_is_default(const eos_table *table, const eos_plan_options *options) {
    const char *stored = eos_table_note_text(table, EOS_NOTE_PHASES);
    return !(options->phases && *options->phases) && stored && strcmp(stored, "equilibrium") == 0;
}

eos_status eos_fluid_blame(const eos_question *q, eos_status status) {
    if (status != EOS_SUCCESS && status != EOS_ERROR_MEMORY)
        eos_error_prepend(q->method == EOS_METHOD_CONSISTENT && !q->fluid.free_energy
                              ? "the consistent method "
                              : "phase equilibrium ");
    return status;
}

static eos_status find_axes(eos_question *q) {
    const eos_table *table = q->stored;
    const int T = eos_table_axis_index(table, eos_table_lookup(table, "T")),
              rho = eos_table_axis_index(table, eos_thermo_density(table));
    const eos_variable *P = eos_table_lookup(table, "P"), *e = eos_table_lookup(table, "e");
    if (table->rank != 2 || T < 0 || rho < 0 || !P || !e ||
        ((P->traits | e->traits) & EOS_TRAIT_INTEGER))
        return eos_thermo_fail_lacking(table, "just the axes rho and T, and the fields P and e");
    if (table->axes[rho].values[0] < 0 || table->axes[rho].count < 4)
        return EOS_FAIL(EOS_ERROR_QUESTION, "needs at least four densities, and none below 0");
    q->table_axis[EOS_DETAIL_ALONG_T] = (size_t)T;
    q->table_axis[EOS_DETAIL_ALONG_RHO] = (size_t)rho;
    if (table->axes[T].values[0] < eos_thermo_absolute_zero(table->axes[T].units))
        return EOS_FAIL(EOS_ERROR_QUESTION, "needs a T that is nowhere below absolute zero");
    return EOS_SUCCESS;
}

static eos_status begin(eos_question *q, const eos_plan_options *options) {
    if (q->method == EOS_METHOD_NEAREST)
        return EOS_FAIL(EOS_ERROR_QUESTION, "needs slopes, which the nearest method lacks");
    if (options->search && eos_name_equal_folded(options->search, "thrust"))
        return EOS_FAIL(EOS_ERROR_QUESTION, "cannot be had with the thrust search");
    EOS_TRY(find_axes(q));
    q->grid.uses |= EOS_DETAIL_FLUID;
    if (q->owner)
        q->single_phase = q->owner->single_phase;
    else if (q->in_equilibrium)
        EOS_TRY(eos_single_phase_make(&q->single_phase, q->stored, q->table_axis));
    if (q->single_phase)
        q->stored = &q->single_phase->table;
    q->table = q->owner ? q->owner->table : q->stored;
    return EOS_SUCCESS;
}

eos_status eos_fluid_begin(eos_question *q, const eos_plan_options *options) {
    static const char *const choices[] = {"as-given", "equilibrium", NULL};
    int choice;
    EOS_TRY(eos_name_choose(&choice, options->phases, choices, "phases"));
    /* A formula has one phase, and is consistent as it is. */
    if (eos_table_is_formula(q->stored)) {
        q->method = q->method == EOS_METHOD_CONSISTENT ? EOS_METHOD_LINEAR : q->method;
        return EOS_SUCCESS;
    }
    q->in_equilibrium = choice || eos_fluid_is_default(q->stored, options);
    q->quality = (eos_variable){"quality", "1", NULL, 0, 0, 0, ""};
    if (!q->in_equilibrium && q->method != EOS_METHOD_CONSISTENT)
        return EOS_SUCCESS;
    return eos_fluid_blame(q, begin(q, options));
}

eos_status eos_fluid_find_quality(eos_question *q, const char *name,
                                  const eos_variable **variable) {
    *variable = NULL;
    if (strcmp(name, "quality") != 0 || (!q->in_equilibrium && eos_table_lookup(q->table, name)))
        return EOS_SUCCESS;
    if (!q->in_equilibrium)
        return EOS_FAIL(EOS_ERROR_NAME, "quality needs a table, and the option phases set to "
                                        "equilibrium");
    *variable = &q->quality;
    return EOS_SUCCESS;
}

/* A table may have its own name for a quantity, as "pressure" for P. */
static bool stands_for(const eos_question *q, const eos_variable *variable, const char *name) {
    const eos_variable *stored = eos_table_lookup(q->stored, name);
    return strcmp(variable->name, name) == 0 ||
           (stored && strcmp(variable->name, stored->name) == 0);
}

/* What is solved for along an isochore should rise along it, so the first of these takes the place
 * of T, and the other that of the density. */
static size_t precedence(const eos_question *q, const eos_variable *variable) {
    static const char *const first[] = {"T", "quality", "e", "s", "h"};
    const size_t count = sizeof first / sizeof *first;
    for (size_t i = 0; i < count; i++)
        if (stands_for(q, variable, first[i]))
            return i;
    return count + stands_for(q, variable, "P");
}

static bool takes_place_of_T(const eos_question *q, const eos_variable *a, const eos_variable *b) {
    const eos_variable *density = eos_question_axis(q, EOS_DETAIL_ALONG_RHO);
    if (a == density || b == density || !b)
        return a != density;
    return precedence(q, a) != precedence(q, b) ? precedence(q, a) < precedence(q, b)
                                                : strcmp(a->name, b->name) < 0;
}

eos_status eos_fluid_orient(eos_question *q) {
    const eos_variable *second = q->grid.inputs > 1 ? q->given[1] : NULL;
    q->grid.axes[EOS_DETAIL_ALONG_T].input = !takes_place_of_T(q, q->given[0], second);
    q->grid.axes[EOS_DETAIL_ALONG_RHO].input = !q->grid.axes[EOS_DETAIL_ALONG_T].input;
    for (size_t i = 0; i < q->grid.inputs; i++) {
        if (eos_table_axis_index(q->table, q->given[i]) >= 0)
            continue;
        EOS_TRY(eos_question_check_invertible(q, q->given[i]));
        const eos_variable *other = q->given[1 - i];
        if (q->given[i] == &q->quality && !stands_for(q, other, "P") && !stands_for(q, other, "T"))
            return EOS_FAIL(EOS_ERROR_QUESTION, "quality can be given with P or T, and not with %s",
                            other->name);
        q->solved++;
    }
    q->grid.uses |= eos_pair_is_given(q) ? EOS_USES_PAIR : q->solved ? EOS_USES_INVERSE : 0;
    return EOS_SUCCESS;
}

bool eos_fluid_derives(const eos_question *q, const eos_variable *variable) {
    const uint32_t kind = eos_derived_kind(variable->name);
    return eos_question_is_fluid(q) && kind != EOS_DETAIL_VALUE && kind != EOS_DETAIL_ENTHALPY &&
           !(variable->traits & EOS_TRAIT_INTEGER);
}

/* h, a and g in units that are not known are left as any other field is. */
bool eos_fluid_source(eos_question *q, const eos_variable *variable, eos_detail_source *source) {
    if (!eos_question_is_fluid(q))
        return false;
    if (eos_fluid_derives(q, variable))
        q->without_slopes = variable;
    uint32_t which = 0;
    while (which < VARIABLES && !stands_for(q, variable, variables[which]))
        which++;
    double scale = 1;
    if (which >= EOS_DETAIL_FLUID_H && which <= EOS_DETAIL_FLUID_G && variable != &q->enthalpy &&
        eos_thermo_energy_scale(q->stored, variable, &scale) != EOS_SUCCESS)
        return false;
    *source = (eos_detail_source){EOS_DETAIL_FLUID_VARIABLE, which, 1 / scale};
    const bool needs_s =
        which == EOS_DETAIL_FLUID_S || which == EOS_DETAIL_FLUID_A || which == EOS_DETAIL_FLUID_G;
    return which < VARIABLES && (!needs_s || q->entropy) &&
           (which != EOS_DETAIL_FLUID_QUALITY || variable == &q->quality);
}

/* The consistent method needs an entropy; equilibrium takes one if there is any. */
static eos_status find_entropy(eos_question *q) {
    q->fluid.entropy_scale = 1;
    const eos_variable *s;
    eos_status status = eos_question_find(q, "s", &s);
    if (status == EOS_SUCCESS)
        status = eos_thermo_energy_scale(q->stored, s, &q->fluid.entropy_scale);
    q->entropy = status == EOS_SUCCESS ? s : NULL;
    if (q->method != EOS_METHOD_CONSISTENT && status != EOS_ERROR_MEMORY) {
        q->fluid.entropy_scale = q->entropy ? q->fluid.entropy_scale : 1;
        return EOS_SUCCESS;
    }
    if (status != EOS_SUCCESS && status != EOS_ERROR_MEMORY)
        eos_error_prepend("needs s: ");
    return status;
}

static eos_status find_scales(eos_question *q) {
    eos_detail_fluid *f = &q->fluid;
    const eos_variable *density = eos_question_axis(q, EOS_DETAIL_ALONG_RHO);
    eos_scales scales;
    EOS_TRY(eos_thermo_scales(&scales, q->table, density, eos_table_lookup(q->table, "P"),
                              eos_table_lookup(q->table, "e")));
    EOS_TRY(find_entropy(q));
    f->pressure_scale = scales.pressure;
    f->per_pressure_scale = 1 / f->pressure_scale;
    f->per_entropy_scale = 1 / f->entropy_scale;
    f->absolute_zero = eos_thermo_absolute_zero(eos_question_axis(q, EOS_DETAIL_ALONG_T)->units);
    f->least_density = 1e-110 * density->values[density->values[0] == 0];
    f->light_squared = eos_thermo_light_speed_squared(q->table, &scales);
    return EOS_SUCCESS;
}

eos_status eos_fluid_resolve_inputs(eos_question *q) {
    eos_detail_fluid *f = &q->fluid;
    EOS_TRY(eos_fluid_blame(q, find_scales(q)));
    if (q->method == EOS_METHOD_CONSISTENT) {
        q->grid.axes[EOS_DETAIL_ALONG_T].is_log = 0;
        q->grid.axes[EOS_DETAIL_ALONG_RHO].is_log = 1;
        q->grid.uses |= EOS_USES_LOG;
    } else {
        f->fields[0] = eos_question_stored_source(q, eos_table_lookup(q->table, "P"));
        f->fields[1] = eos_question_stored_source(q, eos_table_lookup(q->table, "e"));
        if (q->entropy)
            f->fields[2] = eos_question_stored_source(q, q->entropy);
    }
    for (size_t dir = 0; dir < 2; dir++) {
        const uint32_t input = q->grid.axes[dir].input;
        const eos_variable *given =
            input < q->grid.inputs ? q->given[input] : eos_table_lookup(q->table, "e");
        if (given == &q->enthalpy)
            EOS_TRY(eos_derived_resolve_output(q, &(eos_detail_output){.kind = EOS_DETAIL_ENTHALPY},
                                               q->enthalpy_units));
        f->given[dir] = eos_question_source(q, given);
    }
    return EOS_SUCCESS;
}

/* The factor from one spelling of a quantity's units to another, or NaN. */
static double unit_ratio(const char *from, const char *to, const char *quantity) {
    eos_unit a, b;
    if (strcmp(from, to) == 0 || (strcmp(from, "1") == 0 && !*to))
        return 1;
    return eos_unit_parse(&a, from, quantity) && eos_unit_parse(&b, to, quantity) &&
                   eos_unit_same_dimensions(&a, &b)
               ? a.factor / b.factor
               : NAN;
}

eos_status eos_fluid_resolve_stored(eos_question *q, size_t index, const eos_variable *variable) {
    eos_detail_output *output = &q->outputs[index];
    char *units = q->output_units[index];
    output->kind = eos_derived_kind(variable->name);
    if (output->kind == EOS_DETAIL_CS && q->fluid.light_squared > 0)
        output->kind = EOS_DETAIL_RELATIVISTIC_CS;
    EOS_TRY(eos_derived_resolve(q, index));
    const double ratio = unit_ratio(units, variable->units, variable->name);
    if (isnan(ratio))
        return EOS_FAIL(EOS_ERROR_QUESTION,
                        "%s is derived in \"%s\" but stored in \"%s\"; ask for derived:%s",
                        variable->name, units, variable->units, variable->name);
    output->scale *= ratio;
    output->limits.light *= ratio;
    snprintf(units, EOS_UNITS_SIZE, "%s", variable->units);
    if (q->method != EOS_METHOD_CONSISTENT) {
        output->sources[0] = eos_question_stored_source(q, variable);
        eos_question_limit_stored_cs(q, index, variable);
    }
    return EOS_SUCCESS;
}

bool eos_fluid_reads_fields(const eos_detail_fluid *f, const eos_detail_output *outputs,
                            size_t count) {
    for (const eos_detail_output *o = outputs; o < outputs + count; o++)
        if (o->kind == EOS_DETAIL_DERIVATIVE ||
            (eos_detail_is_stored_field(o->sources) && o->kind != EOS_DETAIL_SAFE_CS &&
             o->kind < EOS_DETAIL_CS))
            return true;
    return eos_detail_is_stored_field(&f->given[0]) || eos_detail_is_stored_field(&f->given[1]);
}

eos_status eos_fluid_finish(eos_question *q) {
    if (q->without_slopes)
        return eos_fluid_blame(
            q, EOS_FAIL(EOS_ERROR_QUESTION,
                        "derives %s, which then cannot be given, differentiated or bounded",
                        q->without_slopes->name));
    q->fluid.reads_fields = eos_fluid_reads_fields(&q->fluid, q->outputs, q->output_count);
    for (eos_detail_output *o = q->outputs; o < q->outputs + q->output_count; o++) {
        /* Above the critical point there is no quality, and yet no hole. */
        if (o->sources[0].kind == EOS_DETAIL_FLUID_VARIABLE &&
            o->sources[0].where == EOS_DETAIL_FLUID_QUALITY)
            o->hole_flag = 0;
        /* What detail/answer/fluid_fields.h cannot give, a fixed shape has to name. */
        const bool is_own = o->sources[0].kind == EOS_DETAIL_FLUID_VARIABLE;
        if (q->method == EOS_METHOD_CONSISTENT || o->kind > EOS_DETAIL_CS ||
            (is_own && o->sources[0].where > EOS_DETAIL_FLUID_S))
            q->grid.uses |= EOS_USES_DERIVATIVES;
    }
    return EOS_SUCCESS;
}
