/* What a derived quantity needs of a table, and its units. The formulas are in
 * detail/answer/thermo.h.
 *
 * The state variables are rho, nb, n, T, P, e, e_thermal and s. Two axes must be among them, or
 * one for an isentrope. nb or n stands in for rho if the table knows its particles' mass.
 *
 * cs has the units of the table's own cs. Without one it has the root of e's units, where that
 * is m/s, cm/s, km/s, c or a code's own unit, and otherwise m/s. */
#include "question.h"

#include "error.h"
#include "fluid.h"
#include "formula/formula.h"
#include "thermo/computed.h"
#include "thermo/thermo.h"
#include "units/units.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In the order of the output kinds, from EOS_DETAIL_CS. */
static const char *const names[] = {"cs", "cs2",     "relativistic:cs", "Ks", "gamma", "gruneisen",
                                    "h",  "dP_drho", "dP_de",           "cv", "cp",    "KT"};
enum { NAME_COUNT = sizeof names / sizeof *names };

enum { DENSITY, PRESSURE, ENERGY, TEMPERATURE, OPERANDS };

uint32_t eos_derived_kind(const char *name) {
    const char *standard = strpbrk(name, "([") ? NULL : eos_name_standard(name);
    for (uint32_t i = 0; i < NAME_COUNT; i++)
        if (strcmp(standard ? standard : name, names[i]) == 0)
            return EOS_DETAIL_CS + i;
    return EOS_DETAIL_VALUE;
}

void eos_derived_append_names(void) {
    for (size_t i = 0; i < NAME_COUNT; i++)
        eos_error_append("%s, ", names[i]);
    eos_error_append(EOS_SAFE_CS_NAME);
}

static eos_status find_operands(const eos_table *table, size_t count,
                                const eos_variable **operands) {
    static const char *const wanted[] = {"rho", "P", "e", "T"};
    for (size_t i = 0; i < count; i++) {
        operands[i] = i == DENSITY ? eos_thermo_density(table) : eos_table_lookup(table, wanted[i]);
        if (!operands[i] || (operands[i]->traits & EOS_TRAIT_INTEGER)) {
            eos_thermo_fail_lacking(table, wanted[i]);
            if (i == DENSITY && eos_table_lookup(table, "n"))
                eos_error_append("; for an IONMIX file, the option ion_mass gives rho");
            return EOS_ERROR_QUESTION;
        }
    }
    return EOS_SUCCESS;
}

static bool is_state_variable(const eos_table *table, const eos_variable *axis) {
    static const char *const state[] = {"rho", "nb", "n", "T", "P", "e", "e_thermal", "s", NULL};
    for (const char *const *name = state; *name; name++)
        if (eos_table_lookup(table, *name) == axis)
            return true;
    return false;
}

eos_status eos_derived_find_surface(const eos_table *table, const eos_variable **density,
                                    const eos_variable **third) {
    const eos_variable *operands[OPERANDS];
    EOS_TRY(find_operands(table, TEMPERATURE, operands));
    *density = operands[DENSITY];
    *third = NULL;
    size_t count = 0;
    for (size_t a = 0; a < table->rank; a++)
        if (is_state_variable(table, &table->axes[a]))
            count++;
        else
            *third = &table->axes[a];
    if (count == 2)
        return EOS_SUCCESS;
    eos_error_set("needs exactly two axes among rho, T, P, e and s, and the table has ");
    eos_table_append_names(table);
    return EOS_ERROR_QUESTION;
}

/* Finds the two axes that set the thermodynamic state; any other is held fixed. An isentrope has
 * only one, which then fills both places. */
static eos_status find_state_axes(const eos_question *q, const eos_scales *scales,
                                  eos_detail_output *output) {
    const eos_table *table = q->table;
    const eos_variable *unknown = NULL;
    uint32_t count = 0, dirs[EOS_MAX_RANK] = {0};
    for (uint32_t dir = 0; dir < table->rank; dir++) {
        const eos_variable *axis = eos_question_axis(q, dir);
        if (is_state_variable(table, axis))
            dirs[count++] = dir;
        else if (axis != eos_table_lookup(table, "Ye"))
            unknown = axis;
    }
    output->dirs[0] = dirs[0];
    output->dirs[1] = dirs[count == 2];
    if (count == 2 || output->kind == EOS_DETAIL_ENTHALPY)
        return EOS_SUCCESS;
    if (count != 1 || unknown)
        return EOS_FAIL(EOS_ERROR_QUESTION, "needs exactly two axes among rho, T, P, e and s%s%s",
                        unknown ? "; if it is one of them, rename " : "",
                        unknown ? unknown->name : "");
    if (output->kind <= EOS_DETAIL_GAMMA)
        return eos_thermo_require_isentrope(table, q->table_axis[dirs[0]], scales);
    return EOS_FAIL(EOS_ERROR_QUESTION, "needs two thermodynamic axes, and %s is the only one",
                    eos_question_axis(q, dirs[0])->name);
}

static void set_speed_units(const eos_table *table, const eos_scales *scales,
                            eos_detail_output *output, char *text) {
    const double light = eos_unit_factor("c", 0, 1, -1) / sqrt(scales->energy);
    eos_thermo_speed_units(table, scales, &output->scale, text);
    output->limits.light = light * output->scale;
    if (output->kind == EOS_DETAIL_RELATIVISTIC_CS && eos_thermo_is_nuclear(table)) {
        output->scale = 1 / light;
        output->limits.light = 1;
        snprintf(text, EOS_UNITS_SIZE, "c");
    } else if (output->kind == EOS_DETAIL_CS2) {
        char speed[EOS_UNITS_SIZE];
        memcpy(speed, text, sizeof speed);
        output->scale *= output->scale;
        output->limits.light *= output->limits.light;
        snprintf(text, EOS_UNITS_SIZE, strpbrk(speed, "/ ^-") ? "(%.100s)^2" : "%.100s^2", speed);
    }
}

/* The slope is by the mass density, even where nb stands in for that. */
static void set_density_slope_units(const eos_table *table, const eos_variable *const *operands,
                                    eos_detail_output *output, char *text) {
    char units[EOS_UNITS_SIZE];
    double ratio;
    const bool converts = operands[DENSITY] == eos_table_lookup(table, "nb") &&
                          eos_thermo_mass_per_baryon(table, units, &ratio) == EOS_SUCCESS;
    eos_units_quotient(text, operands[PRESSURE]->units,
                       converts ? units : operands[DENSITY]->units);
    output->scale = 1 / (output->pressure_scale * (converts ? ratio : 1));
}

static void set_units(const eos_table *table, const eos_variable *const *operands,
                      const eos_scales *scales, eos_detail_output *output, char *text) {
    switch (output->kind) {
    case EOS_DETAIL_CS:
    case EOS_DETAIL_CS2:
    case EOS_DETAIL_RELATIVISTIC_CS:
        set_speed_units(table, scales, output, text);
        break;
    case EOS_DETAIL_KS:
    case EOS_DETAIL_KT:
        output->scale = 1 / output->pressure_scale;
        snprintf(text, EOS_UNITS_SIZE, "%s", operands[PRESSURE]->units);
        break;
    case EOS_DETAIL_ENTHALPY:
        snprintf(text, EOS_UNITS_SIZE, "%s", operands[ENERGY]->units);
        break;
    case EOS_DETAIL_DP_DRHO:
        set_density_slope_units(table, operands, output, text);
        break;
    case EOS_DETAIL_DP_DE:
        eos_units_quotient(text, operands[PRESSURE]->units, operands[ENERGY]->units);
        output->scale = 1 / output->pressure_scale;
        break;
    case EOS_DETAIL_CV:
    case EOS_DETAIL_CP:
        if (operands[TEMPERATURE])
            eos_units_quotient(text, operands[ENERGY]->units, operands[TEMPERATURE]->units);
        break;
    default:
        snprintf(text, EOS_UNITS_SIZE, "1");
    }
}

/* All of an output but its sources. */
static eos_status describe(const eos_question *q, eos_detail_output *output, char *units,
                           const eos_variable **operands, eos_scales *scales) {
    output->source_count = output->kind >= EOS_DETAIL_CV ? OPERANDS : OPERANDS - 1;
    EOS_TRY(find_operands(q->table, output->source_count, operands));
    EOS_TRY(eos_thermo_scales(scales, q->table, operands[DENSITY], operands[PRESSURE],
                              operands[ENERGY]));
    EOS_TRY(find_state_axes(q, scales, output));
    output->pressure_scale = scales->pressure;
    output->scale = 1;
    output->limits.light = INFINITY;
    double rest;
    if (output->kind == EOS_DETAIL_RELATIVISTIC_CS)
        EOS_TRY(eos_thermo_rest_energy(scales, &rest));
    if (scales->energy > 0)
        set_units(q->table, operands, scales, output, units);
    return EOS_SUCCESS;
}

static eos_status resolve(eos_question *q, eos_detail_output *output, char *units) {
    const eos_variable *operands[OPERANDS] = {NULL};
    eos_scales scales;
    EOS_TRY(describe(q, output, units, operands, &scales));
    for (size_t i = 0; i < output->source_count; i++)
        output->sources[i] = eos_question_source(q, operands[i]);
    return EOS_SUCCESS;
}

/* It is a field of the question's own, in the units of the derived cs. A formula has its own. */
static eos_status resolve_safe_cs(eos_question *q, eos_detail_output *output, char *units) {
    const eos_variable *operands[OPERANDS] = {NULL};
    eos_detail_output cs = {.kind = EOS_DETAIL_CS};
    eos_scales scales;
    EOS_TRY(describe(q, &cs, units, operands, &scales));
    if (eos_table_is_formula(q->table)) {
        output->kind = EOS_DETAIL_SAFE_CS;
        output->scale = cs.scale;
        return EOS_SUCCESS;
    }
    /* In the table's order, so that every question has the same bits. */
    const size_t u = q->table_axis[cs.dirs[0]], v = q->table_axis[cs.dirs[1]];
    eos_safe_sound_speed wanted = {.axes = {u < v ? u : v, u < v ? v : u},
                                   .pressure_scale = scales.pressure,
                                   .scale = cs.scale,
                                   .light_speed_squared =
                                       eos_thermo_light_speed_squared(q->table, &scales)};
    for (size_t i = 0; i < cs.source_count; i++) {
        wanted.operands[i] = operands[i];
        wanted.is_log[i] = eos_question_is_log(q, operands[i]);
    }
    output->kind = q->grid.uses & (EOS_USES_EXTRAPOLATE | EOS_DETAIL_FLUID) ? EOS_DETAIL_SAFE_CS
                                                                            : EOS_DETAIL_VALUE;
    output->scale = q->fluid.fastest = eos_safe_sound_speed_limit(&wanted);
    output->source_count = 1;
    q->fluid.speed_scale = cs.scale;
    if (q->method == EOS_METHOD_CONSISTENT)
        return EOS_SUCCESS;
    if (!q->safe_cs) {
        q->safe_cs = calloc(1, sizeof *q->safe_cs);
        double *speeds = q->safe_cs ? malloc(q->table->node_count * sizeof *speeds) : NULL;
        if (!speeds)
            return EOS_FAIL_MEMORY("a sound speed");
        *q->safe_cs = (eos_variable){EOS_SAFE_CS_NAME, "", speeds, q->table->node_count, 0, 0, ""};
        EOS_TRY(eos_safe_sound_speed_at_nodes(q->table, &wanted, speeds));
    }
    output->sources[0] = eos_question_source(q, q->safe_cs);
    return EOS_SUCCESS;
}

eos_status eos_derived_resolve_safe_cs(eos_question *q, size_t index) {
    const eos_status status = resolve_safe_cs(q, &q->outputs[index], q->output_units[index]);
    if (status != EOS_SUCCESS && status != EOS_ERROR_MEMORY)
        eos_error_prepend(EOS_SAFE_CS_NAME " ");
    return status;
}

eos_status eos_derived_resolve_output(eos_question *q, eos_detail_output *output, char *units) {
    const eos_status status = resolve(q, output, units);
    if (status != EOS_SUCCESS)
        eos_error_prepend("deriving %s ", names[output->kind - EOS_DETAIL_CS]);
    return status;
}

eos_status eos_derived_resolve(eos_question *q, size_t index) {
    return eos_derived_resolve_output(q, &q->outputs[index], q->output_units[index]);
}
