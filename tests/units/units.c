/* Expected factors are worked out by hand from the definitions of the units. */
#include "support/test.h"

#include "table.h"
#include "units/convert.h"
#include "units/units.h"

#include <stdio.h>

#define ELECTRONVOLT 1.602176634e-19
#define KELVIN_PER_EV 11604.518121550082
#define LIGHT_SQUARED 8.987551787368176e16

static const struct {
    const char *quantity;
    eos_unit unit;
    const char *spellings[12];
} known[] = {
    {"rho",
     {1e3, 0, 1, -3, 0, 0},
     {"g/cm^3", "g/cc", "g/cm3", "g cm-3", "g.cm-3", "g/cm^-3", "g cm^{-3}", "Mg/m**3", "kg/L",
      "g/cm\xc2\xb3", "g\xc2\xb7\x63m\xe2\x81\xbb\xc2\xb3"}},
    {"P", {1e9, 0, 1, -1, -2, 0}, {"GPa", "Gpa", "kJ/cm^3", "10 kb", "1e10 dyn/cm^2", "10+4bar"}},
    {"P", {1e11, 0, 1, -1, -2, 0}, {"Mbar", "Mb", "10^12 barye", "0.1 TPa"}},
    {"P", {1.602176634e32, 0, 1, -1, -2, 0}, {"MeV/fm^3", "MeV fm-3"}},
    {"nb", {1e45, 0, 0, -3, 0, 0}, {"fm^-3", "1/fm^3", "/fm3", "fm^(-3)"}},
    {"e", {1e6, 0, 0, 2, -2, 0}, {"MJ/kg", "kJ/g", "(km/s)^2", "km^2/s^2", "1.0x10^10 erg/g"}},
    {"e", {LIGHT_SQUARED, 0, 0, 2, -2, 0}, {"c^2"}},
    {"s",
     {1, 0, 0, 2, -2, -1},
     {"J/kg/K", "J/K/kg", "J/(kg K)", "J/kg-K", "J/kg*K", "J kg-1 K-1", "J/kg/degC"}},
    {"s", {1.380649e-23, 0, 1, 2, -2, -1}, {"kB/baryon", "k_B per baryon", "kb"}},
    {NULL, {1e3 / KELVIN_PER_EV, 0, 0, 2, -2, -1}, {"J/g/eV", "J g^-1 eV^-1", "J/(g eV)"}},
    {"T", {1e6 * KELVIN_PER_EV, 0, 0, 0, 0, 1}, {"MeV", "1e3 keV"}},
    {NULL, {1e6 * ELECTRONVOLT, 0, 1, 2, -2, 0}, {"MeV"}},
    {"T", {1, 273.15, 0, 0, 0, 1}, {"C", "deg C", "\xc2\xb0\x43", "Celsius"}},
    {NULL, {1e-9, 0, -1, 1, 2, 1}, {"K/GPa"}},
    {NULL, {1e-5 / 6.02214076e23, 0, 0, 3, 0, 0}, {"J/bar/mol"}},
    {NULL, {1, 0, 0, 0, 0, 0}, {"1", "-", "dimensionless"}},
};

START_TEST(spellings_are_understood) {
    const eos_unit *right = &known[_i].unit;
    for (const char *const *text = known[_i].spellings; *text; text++) {
        eos_unit unit;
        ck_assert_msg(eos_unit_parse(&unit, *text, known[_i].quantity), "%s", *text);
        ck_assert_msg(fabs(unit.factor / right->factor - 1) < 1e-15 &&
                          unit.offset == right->offset && unit.mass == right->mass &&
                          unit.length == right->length && unit.time == right->time &&
                          unit.temperature == right->temperature,
                      "%s has factor %.17g", *text, unit.factor);
    }
}
END_TEST

START_TEST(doubtful_units_are_not_guessed) {
    const char *const texts[] = {"",       "furlong",  "g/",          "(g",    "g)",
                                 "cm^0.5", "[g/cc]",   "fm^3/MeV",    "m^999", "log GPa",
                                 "0 K",    "g/cc*1e3", "10\xc2\xb3 K"};
    eos_unit unit;
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        ck_assert_msg(!eos_unit_parse(&unit, texts[i], NULL), "%s", texts[i]);
}
END_TEST

START_TEST(any_text_gives_a_usable_factor_or_none) {
    const char *const pieces[] = {"g",  "cm", "/",  "^", "-", "(", ")",   "9",  "10",
                                  "e9", " ",  "eV", ".", "*", "c", "mol", "400"};
    uint64_t seed = 4;
    int accepted = 0;
    for (int trial = 0; trial < 50000; trial++) {
        char text[64] = "";
        for (size_t n = test_random(&seed) % 12, length = 0; n > 0; n--) {
            const char *piece = pieces[test_random(&seed) % (sizeof pieces / sizeof *pieces)];
            length = (size_t)(stpcpy(text + length, piece) - text);
        }
        eos_unit unit;
        if (!eos_unit_parse(&unit, text, NULL))
            continue;
        accepted++;
        assert_that(isfinite(unit.factor) && unit.factor > 0, "%s gives %g", text, unit.factor);
    }
    ck_assert_int_gt(accepted, 1000);
}
END_TEST

/* T = 1 and 2 in t_units; e = 3 and 5 MJ/kg, with a shifted log; f = 7 and NaN in f_units. */
static eos_table *make(const char *t_units, const char *f_units) {
    const eos_variable axis = {"T", t_units, (const double[]){1, 2}, 2, 0, 0, NULL};
    const eos_variable fields[] = {
        {"e", "MJ/kg", (const double[]){3, 5}, 0, EOS_TRAIT_LOG, 2, "Energy (MJ/kg)"},
        {"f", f_units, (const double[]){7, NAN}, 0, 0, 0, NULL},
        {"phase", NULL, (const double[]){1, 2}, 0, EOS_TRAIT_INTEGER, 0, NULL}};
    const eos_table_data data = {sizeof data, 1, &axis, 3, fields, 0, NULL, EOS_ORDER_C};
    eos_table *table;
    assert_ok(eos_table_create(&table, &data));
    return table;
}

static const struct {
    const char *from, *option, *to;
    double value;
} conversions[] = {
    {"g/cc", "si", "kg/m^3", 7000},
    {"kg/m3", "cgs", "g/cm^3", 0.007},
    {"GPa", "CGS", "dyn/cm^2", 7e10},
    {"fm^-3", "cgs", "cm^-3", 7e39},
    {"km/s", "si", "m/s", 7000},
    {"1/bar", "si", "1/Pa", 7e-5},
    {"K/GPa", "si", "m s^2 K/kg", 7e-9},
    {"J/bar/mol", "cgs", "cm^3/mol", 70},
    {"kB/baryon", "cgs", "erg/K/baryon", 7 * 1.380649e-16},
    {"J/g/eV", "si", "J/kg/K", 7e3 / KELVIN_PER_EV},
    {"F", "si", "K", (7 + 459.67) / 1.8},
    {"K", "f=degC", "degC", 7 - 273.15},
    {"bar", "si, f = kPa", "kPa", 700},
    {"GPa", "native", "GPa", 7},
    {"GPa", "cgs,time=us", "100000000000 Pa", 0.07},
    {"g/cc", "mass=2e3 kg,length=10 m,time=s", "2 kg/m^3", 3500},
};

START_TEST(values_and_labels_are_converted) {
    eos_table *table = make("K", conversions[_i].from);
    assert_ok(eos_table_convert_units(table, conversions[_i].option));
    const eos_variable *f = eos_table_field(table, 1);
    ck_assert_str_eq(f->units, conversions[_i].to);
    assert_close(f->values[0], conversions[_i].value, 1e-15);
    ck_assert(isnan(f->values[1]));

    /* The new label is understood, and leads back. */
    char back[32];
    snprintf(back, sizeof back, "f=%s", conversions[_i].from);
    assert_ok(eos_table_convert_units(table, back));
    assert_close(f->values[0], 7, 1e-13);
    eos_table_destroy(table);
}
END_TEST

START_TEST(axes_shifts_and_titles_follow) {
    eos_table *table = make("keV", "1");
    assert_ok(eos_table_convert_units(table, "cgs"));
    assert_close(eos_table_axis(table, 0)->values[1], 2e3 * KELVIN_PER_EV, 1e-15);
    const eos_variable *e = eos_table_field(table, 0);
    ck_assert(e->values[0] == 3e10 && e->shift == 2e10);
    ck_assert_str_eq(e->title, "Energy");
    ck_assert(eos_table_field(table, 2)->values[1] == 2);
    eos_table_destroy(table);
}
END_TEST

START_TEST(stated_units_allow_conversion) {
    eos_table *table = make("", "");
    assert_ok(eos_table_state_units(table, "temp=C, f=bar"));
    assert_ok(eos_table_convert_units(table, "si"));
    assert_close(eos_table_axis(table, 0)->values[0], 274.15, 1e-16);
    ck_assert(eos_table_field(table, 1)->values[0] == 7e5);
    assert_fails(eos_table_state_units(table, "f"), EOS_ERROR_ARGUMENT, "NAME=UNITS");
    assert_fails(eos_table_state_units(table, "g=K"), EOS_ERROR_NAME, "fields: e, f, phase");
    eos_table_destroy(table);
}
END_TEST

static const struct {
    const char *t_units, *f_units, *option;
    eos_status status;
    const char *words;
} refusals[] = {
    {"K", "", "si", EOS_ERROR_UNITS, "cannot convert f: the file states no units"},
    {"K", "smoot", "cgs", EOS_ERROR_UNITS,
     "\"smoot\" are not recognised; give them in the option file_units"},
    {"K", "GPa", "f=kg", EOS_ERROR_UNITS, "f is in GPa, which cannot be converted to kg"},
    {"K", "GPa", "f=smoot", EOS_ERROR_UNITS, "asked for f"},
    {"K", "GPa", "imperial", EOS_ERROR_ARGUMENT, "native, si, cgs"},
    {"K", "GPa", "f=bar,si", EOS_ERROR_ARGUMENT, "a system comes first"},
    {"K", "GPa", "length=km", EOS_ERROR_ARGUMENT, "give mass, length and time"},
    {"K", "GPa", "si,length=kg", EOS_ERROR_UNITS, "base unit of length"},
    {"K", "GPa", "si,length", EOS_ERROR_ARGUMENT, "NAME=UNITS"},
    {"K", "GPa", "phase=%", EOS_ERROR_UNITS, "labels"},
    {"K", "1e200 m", "f=1e-200 m", EOS_ERROR_UNITS, "overflows"},
    {"1e-30 K", "1", "T=degC", EOS_ERROR_UNITS, "merges"},
};

START_TEST(bad_requests_are_refused) {
    eos_table *table = make(refusals[_i].t_units, refusals[_i].f_units);
    assert_fails(eos_table_convert_units(table, refusals[_i].option), refusals[_i].status,
                 refusals[_i].words);
    eos_table_destroy(table);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    tcase_add_loop_test(tests, spellings_are_understood, 0, sizeof known / sizeof *known);
    tcase_add_test(tests, doubtful_units_are_not_guessed);
    tcase_add_test(tests, any_text_gives_a_usable_factor_or_none);
    tcase_add_loop_test(tests, values_and_labels_are_converted, 0,
                        sizeof conversions / sizeof *conversions);
    tcase_add_test(tests, axes_shifts_and_titles_follow);
    tcase_add_test(tests, stated_units_allow_conversion);
    tcase_add_loop_test(tests, bad_requests_are_refused, 0, sizeof refusals / sizeof *refusals);
}
