/* Units. An input is the units of a field, its name, and the options file_units and units. */
#include "fuzz.h"

#include "units/convert.h"
#include "units/units.h"

#include <math.h>

static void seed(const char *name) {
    (void)name;
    static const char *const seeds[] = {
        "GPa" PART "P" PART PART "si",
        "1e10 dyn/cm^2" PART "P" PART "T=degC,P=bar" PART "cgs,T=eV",
        "MeV fm-3" PART "P" PART PART "P=kbar,T=degF",
        "(km/s)^2" PART "e" PART PART "cgs,time=us",
        "1.0x10^10 erg/g" PART "e" PART PART "mass=5.97e24 kg,length=6371 km,time=s",
        "k_B per baryon" PART "s" PART PART "si,temperature=keV",
        "J/(g eV)" PART "cv" PART "rho=g cm^{-3}" PART "native",
        "g\xc2\xb7\x63m\xe2\x81\xbb\xc2\xb3" PART "f" PART "f=Mg/m**3" PART "cgs",
        "J/bar/mol" PART "V" PART "T=\xc2\xb0\x43" PART "si",
        "c^2" PART "cs2" PART "cs2=%" PART "cs2=1"};
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++)
        add_text_seed(seeds[i]);
}

static void run(const char *name, bytes input) {
    (void)name;
    const eos_variable axes[] = {{"rho", "g/cc", (double[]){1, 1.000001}, .count = 2},
                                 {"T", "K", (double[]){1e-9, 300}, .count = 2}};
    eos_variable field = {.values = (double[]){-1, 0, 1e30, NAN}, .shift = 2};
    field.units = take_text(&input);
    field.name = take_text(&input);
    const char *stated = take_text(&input), *wanted = take_text(&input);

    eos_unit unit;
    if (field.units && eos_unit_parse(&unit, field.units, field.name))
        require(isfinite(unit.factor) && unit.factor > 0 && isfinite(unit.offset));

    const eos_table_data data = {sizeof data, 2, axes, 1, &field, .order = EOS_ORDER_C};
    eos_table *table;
    if (succeeded(eos_table_create(&table, &data)) &&
        (!stated || succeeded(eos_table_state_units(table, stated))) &&
        (!wanted || succeeded(eos_table_convert_units(table, wanted)))) {
        check_table(table);
        require(isfinite(eos_table_field(table, 0)->values[2]));
    }
    eos_table_destroy(table);
}

const fuzz_target units_target = {.name = "units", .seed = seed, .run = run, .seeded_runs = 5000};
