/* From what a caller asks for to a curve, with its start and its end. */
#include "path/curve.h"

#include "backend/device.h"
#include "error.h"
#include "formula/formula.h"
#include "plan/question.h"
#include "thermo/computed.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LIST_SIZE = 1024, WORDS_SIZE = 256 };

static eos_status make_plan(eos_curve *curve, const eos_table *table, eos_plan_options options) {
    const eos_variable *density, *third;
    if (eos_derived_find_surface(table, &density, &third) != EOS_SUCCESS) {
        eos_error_prepend("a path ");
        return EOS_ERROR_QUESTION;
    }
    for (size_t a = 0, count = 0; a < table->rank; a++)
        if (&table->axes[a] != third)
            curve->axes[count++] = a;
    curve->has_T = eos_table_lookup(table, "T") != NULL;
    if (curve->kind == EOS_ISOTHERM && !curve->has_T)
        return EOS_FAIL(EOS_ERROR_QUESTION, "an isotherm needs T, which the table lacks");
    curve->follows_s =
        curve->kind == EOS_ISENTROPE && eos_thermo_is_stated(eos_table_lookup(table, "s"));
    char get[LIST_SIZE];
    snprintf(get, sizeof get, "rho,P,e,%s,%s%s%s", table->axes[curve->axes[0]].name,
             table->axes[curve->axes[1]].name, curve->has_T ? ",T" : "",
             curve->follows_s ? ",s" : "");
    options.get = get;
    /* At its floor P is the same over a whole region, in which an isobar would wander. */
    if (curve->kind == EOS_ISOBAR)
        options.floor = NULL;
    return eos_plan_create(&curve->plan, table, &options);
}

static eos_status find_scales(eos_curve *curve, const eos_table *table) {
    curve->pressure_scale = curve->speed_scale = 1;
    if (curve->kind == EOS_ISOTHERM || curve->kind == EOS_ISOBAR)
        return EOS_SUCCESS;
    const eos_variable *density = eos_thermo_density(table);
    eos_scales scales;
    const eos_status status = eos_thermo_scales(
        &scales, table, density, eos_table_lookup(table, "P"), eos_table_lookup(table, "e"));
    if (status != EOS_SUCCESS) {
        eos_error_prepend("this path ");
        return status;
    }
    double rho_per_nb = 1;
    char units[EOS_UNITS_SIZE];
    if (density != eos_table_lookup(table, "rho"))
        EOS_TRY(eos_thermo_mass_per_baryon(table, units, &rho_per_nb));
    curve->pressure_scale = scales.pressure * rho_per_nb;
    if (scales.energy == 0)
        return EOS_SUCCESS;
    double rest;
    eos_thermo_speed_units(table, &scales, &curve->speed_scale, curve->speed_units);
    EOS_TRY(eos_thermo_rest_energy(&scales, &rest));
    curve->light_speed = sqrt(rest) * curve->speed_scale;
    curve->mass_per_energy = eos_thermo_is_nuclear(table) ? 1 / rest : 0;
    return EOS_SUCCESS;
}

static void find_cold_edge(eos_curve *curve, const eos_table *table) {
    curve->cold_axis = -1;
    if (curve->kind == EOS_ISOTHERM || curve->kind == EOS_ISOBAR || curve->follows_s)
        return;
    const eos_variable *T = eos_table_lookup(table, "T");
    const eos_variable *axis =
        eos_table_axis_index(table, T) >= 0 ? T : eos_table_lookup(table, "e");
    for (int i = 0; i < 2; i++)
        if (axis == &table->axes[curve->axes[i]])
            curve->cold_axis = i;
    curve->absolute_zero = T ? eos_thermo_absolute_zero(T->units) : 0;
    curve->has_cold_curve = curve->kind == EOS_ISENTROPE && T && axis == T &&
                            T->values[0] == curve->absolute_zero &&
                            eos_table_axis_index(table, eos_thermo_density(table)) >= 0;
}

/* What the option from says. */
typedef struct start_request {
    char given[LIST_SIZE];
    double values[EOS_MAX_RANK], porosity;
    bool is_by_P_and_T;
} start_request;

static bool means(const char *name, const char *standard) {
    const char *meaning = eos_name_meaning(name);
    return meaning && strcmp(meaning, standard) == 0;
}

static eos_status read_start(start_request *from, int kind, size_t rank,
                             const eos_name_list *list) {
    size_t count = 0, P_or_T = 0;
    for (size_t i = 0; i < list->count; i++) {
        const char *name = list->names[i];
        double value;
        EOS_TRY(eos_name_split_number(list->names[i], &value, "from"));
        if (kind == EOS_HUGONIOT && eos_name_equal_folded(name, "porosity")) {
            from->porosity = value;
        } else if (count++ < rank) {
            from->values[count - 1] = value;
            snprintf(strchr(from->given, '\0'), LIST_SIZE / EOS_MAX_RANK, "%s%s",
                     count > 1 ? "," : "", name);
            P_or_T += means(name, "P") || means(name, "T");
        }
    }
    from->is_by_P_and_T = P_or_T == 2;
    if (count != rank)
        return EOS_FAIL(EOS_ERROR_ARGUMENT,
                        "the option from needs %zu values, one for each axis, and has %zu", rank,
                        count);
    if (from->porosity < 0 || from->porosity >= 1)
        return EOS_FAIL(
            EOS_ERROR_ARGUMENT,
            "the porosity is %s; it is the pores' share of the volume, from 0 to below 1",
            eos_number_text(from->porosity).text);
    return EOS_SUCCESS;
}

static eos_status find_start(eos_curve *curve, const eos_table *table, eos_plan_options options,
                             const eos_name_list *list) {
    start_request from = {0};
    EOS_TRY(read_start(&from, curve->kind, table->rank, list));
    char get[LIST_SIZE] = "";
    for (size_t i = 0; i < table->rank; i++)
        snprintf(strchr(get, '\0'), LIST_SIZE / EOS_MAX_RANK, "%s%s", i ? "," : "",
                 table->axes[i].name);
    const double *values = from.values;
    double *at = curve->start.at;
    options.given = from.given;
    options.get = get;
    options.floor = NULL;
    /* A cold solid shares its P and T with a vacuum or a thin vapour, which is seldom meant. */
    if (from.is_by_P_and_T && !(options.root && *options.root))
        options.root = "high";
    eos_plan *plan;
    EOS_TRY(eos_plan_create(&plan, table, &options));
    uint32_t flags = 0;
    eos_eval(plan, 1, (const double *[]){values, values + 1, values + 2},
             (double *[]){at, at + 1, at + 2}, &flags);
    char words[WORDS_SIZE];
    eos_plan_describe_flags(plan, flags, words, sizeof words);
    eos_plan_destroy(plan);
    if (flags & ~EOS_FLAG_MULTIPLE_ROOTS)
        return EOS_FAIL(EOS_ERROR_OUTSIDE, "the path starts outside the table (%s)", words);
    eos_curve_look_up(curve, &curve->start);
    /* A formula has no finite entropy at absolute zero, but the first law still holds. */
    curve->follows_s = curve->follows_s && isfinite(curve->start.s);
    find_cold_edge(curve, table);
    eos_curve_look_up(curve, &curve->start);
    if (curve->start.is_lost)
        return EOS_FAIL(EOS_ERROR_OUTSIDE, "the path starts %s",
                        curve->start.flags & EOS_FLAG_HOLE ? "in a hole of the table"
                                                           : "where the density is not positive");
    curve->start.flags |= flags;
    curve->start.columns[EOS_PATH_US] = NAN;
    curve->pore_volume = from.porosity / (1 - from.porosity) / curve->start.columns[EOS_PATH_RHO];
    return EOS_SUCCESS;
}

/* Any positive slope gives the same path. That of the edge beneath the start makes a gentle turn.
 */
static void find_cold_slope(eos_curve *curve, const eos_table *table) {
    if (curve->cold_axis < 0)
        return;
    const size_t a = curve->axes[curve->cold_axis];
    const eos_variable *axis = &table->axes[a];
    eos_curve_point point = curve->start;
    double last = NAN;
    for (size_t k = 0; k < axis->count && curve->cold_slope == 0; k++) {
        point.at[a] = axis->values[k];
        eos_curve_look_up(curve, &point);
        const double e = point.columns[EOS_PATH_E];
        if (isgreater(e, last))
            curve->cold_slope = (e - last) / (axis->values[k] - axis->values[k - 1]);
        last = e;
    }
}

/* Distances are logarithmic down to far below the start, and the table's first node but 0. A cold
 * edge may be crossed many times, so only that node counts there. */
static void choose_distances(eos_curve *curve, const eos_table *table) {
    for (int i = 0; i < 2; i++) {
        const eos_variable *axis = &table->axes[curve->axes[i]];
        const double start = fabs(curve->start.at[curve->axes[i]]);
        const bool is_cold = i == curve->cold_axis && !eos_table_is_formula(table);
        double least = start > 0 && !is_cold ? 1e-9 * start : INFINITY;
        for (size_t k = 0; k < axis->count; k++)
            least = axis->values[k] != 0 ? fmin(least, fabs(axis->values[k])) : least;
        /* An axis that passes through 0, as e does, has no decades to resolve there. */
        curve->linear_within[i] =
            axis->values[0] < 0 ? fmax(least, -1e-3 * axis->values[0]) : least;
    }
}

static eos_status read_end(eos_curve *curve, const eos_name_list *list) {
    if (list->count != 1)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the option to takes one NAME=NUMBER");
    EOS_TRY(eos_name_split_number(list->names[0], &curve->end_value, "to"));
    const char *name = eos_name_meaning(list->names[0]);
    int column;
    EOS_TRY(eos_name_choose(&column, name ? name : list->names[0], eos_path_columns, "column"));
    curve->end_column = (size_t)column;
    name = eos_path_columns[column];
    const bool is_shock = curve->kind == EOS_HUGONIOT;
    if ((column >= EOS_PATH_UP && !is_shock) || (column == EOS_PATH_T && !curve->has_T))
        return EOS_FAIL(EOS_ERROR_QUESTION, "this path has no %s to end at", name);
    if ((curve->kind == EOS_ISOTHERM && column == EOS_PATH_T) ||
        (curve->kind == EOS_ISOBAR && column == EOS_PATH_P))
        return EOS_FAIL(EOS_ERROR_QUESTION,
                        "%s does not change along an %s; end it by another name", name,
                        eos_path_kinds[curve->kind]);
    const double start = curve->start.columns[column];
    if (curve->end_value == start)
        return EOS_FAIL(EOS_ERROR_QUESTION, "the path starts at %s = %s, so it cannot end there",
                        name, eos_number_text(start).text);
    /* Porous matter may be heated so much that it ends less dense than its solid. */
    const bool may_fall =
        column == EOS_PATH_T || (column == EOS_PATH_RHO && curve->pore_volume > 0);
    if (is_shock && !may_fall && isless(curve->end_value, start))
        return EOS_FAIL(EOS_ERROR_QUESTION,
                        "a shock raises %s from %s; for a release, follow the isentrope", name,
                        eos_number_text(start).text);
    return EOS_SUCCESS;
}

static eos_status read_options(eos_plan_options *own, const eos_plan_options *options) {
    *own = (eos_plan_options)EOS_PLAN_OPTIONS_INIT;
    EOS_TRY(eos_options_read(own, sizeof *own, options, "eos_plan_options"));
    own->size = sizeof *own;
    if (eos_options_put_question(own))
        return EOS_FAIL(EOS_ERROR_ARGUMENT,
                        "a path has its own question; given, get and search cannot be set");
    if (own->method && eos_name_equal_folded(own->method, "nearest"))
        return EOS_FAIL(
            EOS_ERROR_QUESTION,
            "the nearest method has no curves to follow; use linear, cubic or consistent");
    /* Every device gives the same bits, and the points come one at a time. */
    if (eos_device_names_gpu(own->device))
        own->device = NULL;
    return EOS_SUCCESS;
}

eos_status eos_curve_prepare(eos_curve *curve, const eos_table *table, const char *kind,
                             const char *from, const char *to, const eos_plan_options *options) {
    eos_plan_options own;
    EOS_TRY(read_options(&own, options));
    EOS_TRY(eos_name_choose(&curve->kind, kind, eos_path_kinds, "path"));
    EOS_TRY(make_plan(curve, table, own));
    EOS_TRY(find_scales(curve, table));
    eos_name_list list;
    EOS_TRY(eos_name_list_parse(&list, from, "from"));
    eos_status status = find_start(curve, table, own, &list);
    eos_name_list_free(&list);
    EOS_TRY(status);
    find_cold_slope(curve, table);
    choose_distances(curve, table);
    EOS_TRY(eos_name_list_parse(&list, to, "to"));
    status = read_end(curve, &list);
    eos_name_list_free(&list);
    return status;
}
