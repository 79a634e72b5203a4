/* The formulas' names and parameters, and what values are possible. */
#include "formula.h"

#include "error.h"
#include "text/number.h"
#include "units/units.h"

#include <math.h>
#include <string.h>

/* A formula holds from 1 / EXTREME to EXTREME in SI units, and no parameter's size is beyond
 * LARGEST or its reciprocal. Nothing that is made of them then overflows. */
#define EXTREME 1e40
#define LARGEST 1e20

/* us-up ends where 1 - s x has fallen to this. */
#define LEAST_GAP 1e-8

enum { MOST_PARAMETERS = 11 };
typedef enum { PURE, DENSITY, TEMPERATURE, PRESSURE, ENERGY, SPEED, HEAT_CAPACITY } dimension;
typedef enum { POSITIVE, NOT_NEGATIVE, ABOVE_ONE, OPTIONAL } condition;

typedef struct parameter {
    const char *name;
    size_t offset;
    dimension dimension;
    condition condition;
} parameter;

typedef struct definition {
    uint32_t family;
    parameter parameters[MOST_PARAMETERS + 1];
} definition;

#define AS(name, member, dimension, condition)                                                     \
    { name, offsetof(eos_detail_formula, member), dimension, condition }
#define OWN(member, dimension, condition) AS(#member, member, dimension, condition)

static const char *const names[] = {"ideal-gas", "stiffened-gas", "us-up",
                                    "jwl",       "tillotson",     NULL};
static const definition definitions[] = {
    {EOS_DETAIL_GAS, {OWN(gamma, PURE, ABOVE_ONE), OWN(cv, HEAT_CAPACITY, POSITIVE)}},
    {EOS_DETAIL_GAS,
     {OWN(gamma, PURE, ABOVE_ONE), OWN(cv, HEAT_CAPACITY, POSITIVE),
      OWN(P_inf, PRESSURE, NOT_NEGATIVE), OWN(q, ENERGY, OPTIONAL)}},
    {EOS_DETAIL_US_UP,
     {OWN(rho0, DENSITY, POSITIVE), AS("c0", c0_squared, SPEED, POSITIVE),
      OWN(s, PURE, NOT_NEGATIVE), OWN(gruneisen, PURE, POSITIVE), OWN(cv, HEAT_CAPACITY, POSITIVE),
      OWN(T0, TEMPERATURE, NOT_NEGATIVE)}},
    {EOS_DETAIL_JWL,
     {OWN(rho0, DENSITY, POSITIVE), OWN(A, PRESSURE, NOT_NEGATIVE), OWN(B, PRESSURE, NOT_NEGATIVE),
      OWN(R1, PURE, POSITIVE), OWN(R2, PURE, POSITIVE), AS("omega", gruneisen, PURE, POSITIVE),
      OWN(cv, HEAT_CAPACITY, POSITIVE)}},
    {EOS_DETAIL_TILLOTSON,
     {OWN(rho0, DENSITY, POSITIVE), OWN(a, PURE, POSITIVE), OWN(b, PURE, NOT_NEGATIVE),
      OWN(A, PRESSURE, POSITIVE), OWN(B, PRESSURE, NOT_NEGATIVE), OWN(e0, ENERGY, POSITIVE),
      OWN(e_iv, ENERGY, NOT_NEGATIVE), OWN(e_cv, ENERGY, POSITIVE), OWN(alpha, PURE, NOT_NEGATIVE),
      OWN(beta, PURE, NOT_NEGATIVE), OWN(cv, HEAT_CAPACITY, POSITIVE)}}};

static const char *const range_names[] = {"rho", "T"};

static double *value_of(eos_formula *formula, const parameter *p) {
    return (double *)((char *)&formula->constants + p->offset);
}

static eos_status fail_listing(const char *name, const definition *d) {
    eos_error_append("; %s takes", name);
    for (const parameter *p = d->parameters; p->name; p++)
        eos_error_append("%s %s", p == d->parameters ? "" : ",", p->name);
    return EOS_ERROR_ARGUMENT;
}

static eos_status read_value(double *value, const parameter *p, const char *text) {
    static const char *const demands[] = {"positive", "0 or more", "above 1", ""};
    if (!eos_span_number(eos_span_of(text), value) || !isfinite(*value))
        return EOS_FAIL(EOS_ERROR_ARGUMENT,
                        "the parameter %s is \"%s\"; it must be a plain number, in SI units",
                        p->name, text);
    const double least = p->condition == ABOVE_ONE ? 1 : 0;
    if (p->condition != OPTIONAL && (p->condition == NOT_NEGATIVE ? *value < 0 : *value <= least))
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the parameter %s is %s; it must be %s", p->name, text,
                        demands[p->condition]);
    if (*value != 0 && (fabs(*value) > LARGEST || fabs(*value) < 1 / LARGEST))
        return EOS_FAIL(EOS_ERROR_ARGUMENT,
                        "the parameter %s is %s; its size must be from 1e-20 to 1e20", p->name,
                        text);
    return EOS_SUCCESS;
}

static eos_status read_range(double range[2], const char *name, char *text) {
    if (range[1] > 0)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the range of %s is given twice", name);
    char *colon = strchr(text, ':');
    if (colon)
        *colon = '\0';
    if (!colon || !eos_span_number(eos_span_of(text), &range[0]) ||
        !eos_span_number(eos_span_of(colon + 1), &range[1]) ||
        !(range[0] >= 1 / EXTREME && range[0] * (1 + 1e-9) < range[1] && range[1] <= EXTREME))
        return EOS_FAIL(EOS_ERROR_ARGUMENT,
                        "write the range of %s as %s=LOW:HIGH, with LOW above 0 and below HIGH",
                        name, name);
    return EOS_SUCCESS;
}

/* `seen` has a bit for each parameter. */
static eos_status read_entry(eos_formula *formula, int kind, char *entry, unsigned *seen) {
    const definition *d = &definitions[kind];
    char *value = strchr(entry, '=');
    if (!value) {
        eos_error_set("\"%s\" stands where PARAMETER=VALUE belongs", entry);
        return fail_listing(names[kind], d);
    }
    char *end = value++;
    while (end > entry && end[-1] == ' ')
        end--;
    *end = '\0';
    for (size_t i = 0; i < 2; i++)
        if (strcmp(entry, range_names[i]) == 0)
            return read_range(formula->ranges[i], entry, value);
    for (unsigned i = 0; d->parameters[i].name; i++) {
        if (strcmp(entry, d->parameters[i].name) != 0)
            continue;
        if (*seen >> i & 1)
            return EOS_FAIL(EOS_ERROR_ARGUMENT, "the parameter %s is given twice", entry);
        *seen |= 1U << i;
        return read_value(value_of(formula, &d->parameters[i]), &d->parameters[i], value);
    }
    eos_error_set("unknown parameter \"%s\"", entry);
    return fail_listing(names[kind], d);
}

/* In SI units, with c0 not yet squared. */
static eos_status check_together(const eos_detail_formula *f) {
    if (f->family == EOS_DETAIL_TILLOTSON && f->e_cv <= f->e_iv * (1 + 1e-9))
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the parameter e_cv must be above e_iv");
    if (f->family == EOS_DETAIL_US_UP && f->c0_squared <= f->gruneisen * sqrt(f->cv * f->T0))
        return EOS_FAIL(EOS_ERROR_ARGUMENT,
                        "the parameter c0 must be above gruneisen * sqrt(cv T0), or the pressure "
                        "would fall with density at rho0");
    return EOS_SUCCESS;
}

static double greatest_density(const eos_detail_formula *f) {
    if (f->family == EOS_DETAIL_TILLOTSON)
        return 100 * f->rho0;
    if (f->family == EOS_DETAIL_US_UP)
        return f->rho0 / fmax(f->s >= 1 ? 1 - (1 - LEAST_GAP) / f->s : 0, LEAST_GAP);
    return EXTREME;
}

/* What a plot shows, unless the user has chosen: the densities and temperatures of common use. */
static eos_status choose_ranges(eos_formula *formula) {
    const eos_detail_formula *f = &formula->constants;
    double rho[2] = {f->rho0 / 100, 2 * f->rho0};
    if (f->family == EOS_DETAIL_GAS)
        rho[0] = f->P_inf > 0 ? 100 : 1e-3, rho[1] = 1e4;
    else if (f->family == EOS_DETAIL_US_UP)
        rho[0] = 0.8 * f->rho0, rho[1] = f->rho0 / (1 - 0.6 / fmax(f->s, 1));
    else if (f->family == EOS_DETAIL_TILLOTSON)
        rho[0] = f->rho0 / 10, rho[1] = 5 * f->rho0;
    if (formula->ranges[0][1] == 0)
        memcpy(formula->ranges[0], rho, sizeof rho);
    if (formula->ranges[1][1] == 0)
        formula->ranges[1][0] = 100, formula->ranges[1][1] = 1e5;
    if (formula->ranges[0][1] > f->rho_high)
        return EOS_FAIL(EOS_ERROR_ARGUMENT,
                        "the range of rho ends beyond the formula, which holds up to %s kg/m^3",
                        eos_number_text(f->rho_high).text);
    return EOS_SUCCESS;
}

static void convert(eos_formula *formula, const definition *d, const eos_formula_units *units) {
    eos_detail_formula *f = &formula->constants;
    const double sizes[] = {1,        units->rho,     units->T,           units->rho * units->e,
                            units->e, sqrt(units->e), units->e / units->T};
    for (const parameter *p = d->parameters; p->name; p++)
        *value_of(formula, p) /= sizes[p->dimension];
    f->c0_squared *= f->c0_squared;
    f->rho_low = 1 / EXTREME / units->rho;
    f->rho_high /= units->rho;
    f->T_high = EXTREME / units->T;
    f->least_cs2 = 1e-6 / units->e;
    f->pressure_unit = 1 / eos_unit_ratio(units->P, sizes[PRESSURE]);
    f->entropy_unit = 1;
    f->T_entropy = f->T0 > 0 ? f->T0 : 1 / units->T;
    if (f->family == EOS_DETAIL_GAS) {
        f->gruneisen = f->gamma - 1;
        f->rho0 = 1 / units->rho;
    }
    f->heat0 = f->cv * f->T0;
    f->per_rho0 = 1 / f->rho0;
    if (f->family == EOS_DETAIL_JWL) {
        f->per_R1_rho0 = f->per_rho0 / f->R1;
        f->per_R2_rho0 = f->per_rho0 / f->R2;
    }
    for (int i = 0; i < EOS_DETAIL_POWERS; i++)
        f->powers[i] = eos_detail_exp(-EOS_DETAIL_LN2_HIGH * i / EOS_DETAIL_POWERS);
}

static eos_status read_entries(eos_formula *formula, const eos_name_list *entries,
                               const eos_formula_units *units) {
    int kind;
    EOS_TRY(eos_name_choose(&kind, entries->names[0], names, "formula"));
    const definition *d = &definitions[kind];
    formula->constants.family = d->family;
    unsigned seen = 0;
    for (size_t i = 1; i < entries->count; i++)
        EOS_TRY(read_entry(formula, kind, entries->names[i], &seen));
    for (unsigned i = 0; d->parameters[i].name; i++)
        if (!(seen >> i & 1) && d->parameters[i].condition != OPTIONAL) {
            eos_error_set("the parameter %s is missing", d->parameters[i].name);
            return fail_listing(names[kind], d);
        }
    EOS_TRY(check_together(&formula->constants));
    formula->constants.rho_high = greatest_density(&formula->constants);
    EOS_TRY(choose_ranges(formula));
    convert(formula, d, units);
    return eos_formula_fit(formula);
}

eos_status eos_formula_parse(eos_formula *formula, const char *text,
                             const eos_formula_units *units) {
    memset(formula, 0, sizeof *formula);
    eos_name_list entries;
    eos_status status = eos_name_list_parse(&entries, text, "formula");
    if (status == EOS_ERROR_ARGUMENT) /* its message would call the formula an option */
        return EOS_FAIL(status, "the formula has an empty entry; write it as in "
                                "formula:ideal-gas,gamma=1.4,cv=717.6");
    EOS_TRY(status);
    status = read_entries(formula, &entries, units);
    eos_name_list_free(&entries);
    return status;
}
