#include "gas_files.h"

enum { WIDTH = 10, HEIGHT = 3, NODES = WIDTH * HEIGHT };

static const double R = 8314.462618, atomic_mass = 1.66053907e-27;
static const double hartree = 4.35974472e-18, electronvolt = 1.602176634e-19, kB = 1.380649e-23;

/* The axes are even in their logarithms. Node n has density n % WIDTH. */
static double density(size_t i) {
    return 100 * pow(10, 0.1 * (double)i);
}

static double temperature(size_t j) {
    return 1000 * pow(10, 0.5 * (double)j);
}

static double pressure(size_t i) {
    return 1e7 * density(i);
}

gas_state gas_at(double rho, double T) {
    const double s = R * (1.5 * log(T) - log(rho) + 10);
    return (gas_state){rho,         T, rho * R * T,         1.5 * R * T,
                       2.5 * R * T, s, 1.5 * R * T - T * s, sqrt(5 * R * T / 3)};
}

static gas_state node(size_t n) {
    return gas_at(density(n % WIDTH), temperature(n / WIDTH));
}

static gas_state node_by_pressure(size_t n) {
    const double T = temperature(n / WIDTH);
    return gas_at(pressure(n % WIDTH) / (R * T), T);
}

static gas_state node_by_isochore(size_t n) {
    return gas_at(density(n / HEIGHT), temperature(n % HEIGHT));
}

void assert_is_gas(const eos_table *table) {
    static const char *const names[] = {"P", "e", "h", "s", "a", "cs"};
    for (size_t n = 0; n < node_count(table); n++) {
        if (isnan(at_node(table, "rho", n)) || isnan(at_node(table, "P", n)))
            continue;
        const gas_state gas = gas_at(at_node(table, "rho", n), at_node(table, "T", n));
        const double expected[] = {gas.P, gas.e, gas.h, gas.s, gas.a, gas.cs};
        for (size_t q = 0; q < sizeof names / sizeof *names; q++)
            assert_that(!has_variable(table, names[q]) ||
                            fabs(at_node(table, names[q], n) / expected[q] - 1) < 1e-5,
                        "%s at node %zu is not %g", names[q], n, expected[q]);
    }
}

typedef struct number_list {
    size_t count;
    double values[5 * NODES];
} number_list;

static void add(number_list *list, double value) {
    list->values[list->count++] = value;
}

/* `ADD_EACH(&list, WIDTH, density(n))` */
#define ADD_EACH(list, count, value)                                                               \
    for (size_t n = 0; n < (count); n++)                                                           \
    add(list, value)

static void put_list(file_text *text, number_list *list, int width, size_t per_line) {
    for (size_t i = 0; i < list->count; i++)
        put(text, "%*.8E%s", width, list->values[i],
            (i + 1) % per_line == 0 || i + 1 == list->count ? "\n" : "");
    list->count = 0;
}

static void write_nist(file_text *text) {
    put(text,
        "Temperature (C)\tPressure (MPa)\tDensity (g/ml)\tVolume (ml/g)\tInternal Energy "
        "(kJ/kg)\tEnthalpy (kJ/kg)\tEntropy (J/g*K)\tCv (J/g*K)\tCp (J/g*K)\tSound Spd. (m/s)\t"
        "Joule-Thomson (K/MPa)\tViscosity (uPa*s)\tTherm. Cond. (W/m*K)\tPhase\n");
    for (size_t n = 0; n < WIDTH; n++) {
        const double T = 300 + 10 * (double)n;
        const gas_state gas = gas_at(2e6 / (R * T), T);
        put(text,
            "%.2f\t2.0000\t%.8g\t%.8g\t%.8g\t%.8g\t%.8g\t12.472\t20.786\t%.8g\t0.0000\t"
            "undefined\tundefined\tvapor\n",
            T - 273.15, 1e-3 * gas.rho, 1e3 / gas.rho, 1e-3 * gas.e, 1e-3 * gas.h, 1e-3 * gas.s,
            gas.cs);
    }
}

/* The gas has a made-up shear speed of half its bulk speed. */
static void write_hefesto(file_text *text) {
    put(text,
        "A title\nP(GPa) depth_PREM(km) T(K) rho(g/cm^3) VB(km/s) VS(km/s) VP(km/s) VSQ(km/s) "
        "VPQ(km/s) H(kJ/g) S(J/g/K) alpha(1e5_K^-1) cp(J/g/K) KS(GPa) Qs(-) Qp(-) rho_0(g/cm^3) "
        "dominant_phase\n");
    for (size_t n = 0; n < WIDTH; n++) {
        const double T = 1000 + 125 * (double)(n - n % 2), P = 1e9 * (double)(1 + n % 2);
        const gas_state gas = gas_at(P / (R * T), T);
        const double v = 1e-3 * gas.cs;
        put(text, "%.1f %.0f %.1f %.8f %.8f %.8f %.8f 1 1 %.8f %.8f %.8f %.8f %.8f 300 900 3 gas\n",
            1e-9 * P, 3e-8 * P, T, 1e-3 * gas.rho, v, v / 2, v * sqrt(4.0 / 3), 1e-6 * gas.h,
            1e-3 * gas.s, 1e5 / T, 2.5e-3 * R, 5e-9 * P / 3);
    }
}

static void write_chabrier(file_text *text) {
    put(text,
        "#log T [K]  log P [GPa]  log rho [g/cc]  log U [MJ/kg] log S [MJ/kg/K]  dlrho/dlT_P  "
        "dlrho/dlP_T  dlS/dlT_P  dlS/dlP_T  grad_ad\n");
    for (size_t n = 0; n < NODES; n++) {
        const gas_state gas = node_by_pressure(n);
        if (n % WIDTH == 0)
            put(text, "#iT= %zu log T= %.3f\n", n / WIDTH + 1, log10(gas.T));
        put(text, " %.2f %.2f %.8f %.8f %.8f -1 1 0.1 -0.1 0.400000E+00\n", log10(gas.T),
            log10(gas.P) - 9, log10(gas.rho) - 3, log10(gas.e) - 6, log10(gas.s) - 6);
    }
}

/* The formula unit is two particles. One point is commented out. */
static void write_fpeos(file_text *text) {
    put(text, "####\n# An ideal gas #\n####\n");
    for (size_t n = 0; n < NODES; n++) {
        const gas_state gas = node_by_isochore(n);
        put(text,
            "%s%sf= X2 N= 2 rho[g/cc]= %.8f V[A^3]= %.8f T[K]= %.4f P[GPa]= %.7f 0.1 E[Ha]= %.9f "
            "0.00100000\n",
            n % HEIGHT ? "" : "\n", n == 3 ? "# " : "", 1e-3 * gas.rho,
            2e30 * atomic_mass / gas.rho, gas.T, 1e-9 * gas.P, 2 * atomic_mass * gas.e / hartree);
    }
}

/* There is one electron to a particle. */
static void write_militzer(file_text *text) {
    put(text, "\n # An ideal gas\n\n");
    for (size_t n = 0; n < NODES; n++) {
        const gas_state gas = node_by_isochore(n);
        const double per_electron = atomic_mass / electronvolt;
        put(text,
            "rs= %.7f rhoHHe(g/cc)= %.8f T(K)=%.4f E(eV/el)= %.8f P(GPa)= %.7f F(eV/el)= %.7f "
            "S(kb/el)= %.6f\n",
            cbrt(0.75 * atomic_mass / gas.rho / M_PI) / 5.29177211e-11, 1e-3 * gas.rho, gas.T,
            gas.e * per_electron, 1e-9 * gas.P, gas.a * per_electron, gas.s * atomic_mass / kB);
    }
}

/* Cold matter is no gas: row n has n 1e36 baryons of 1.7e-24 g in a cm^3, at n^2 1e30 dyn/cm^2. */
static void write_lorene(file_text *text) {
    put(text, "#\n# A polytrope\n#\n#\n#\n10<-- rows\n#\n# n_B [fm^{-3}]  rho [g/cm^3]  p "
              "[dyn/cm^2]\n#\n");
    for (int n = 1; n <= WIDTH; n++)
        put(text, "%5d %.8E %.8E %.8E\n", n % 4, n * 1e-3, n * 1.7e12, n * n * 1e30);
}

static void write_rns(file_text *text) {
    put(text, "10\n");
    for (int n = 1; n <= WIDTH; n++)
        put(text, "%.5e %.5e %.5e %.8e\n", n * 1.7e12, n * n * 1e30, 1 + (n - 1) * 1e18, n * 1e36);
}

/* The coldest isotherm lacks its two highest pressures. */
static void write_scvh(file_text *text) {
    for (size_t n = 0; n < NODES; n++) {
        const gas_state gas = node_by_pressure(n);
        if (n % WIDTH == 0)
            put(text, " %.2f %3d\n", log10(gas.T), n ? WIDTH : WIDTH - 2);
        if (n < WIDTH - 2 || n >= WIDTH)
            put(text, "%6.2f  0.00000E+00  1.00000E+00 %.7f %.7f %.7f -1.0 1.0 0.1 -0.1 0.4000\n",
                log10(gas.P) + 1, log10(gas.rho) - 3, log10(gas.s) + 4, log10(gas.e) + 4);
    }
}

/* The densest isochore lacks its coldest node. */
static void write_opal(file_text *text) {
    put(text, " X= 1.000 Z= .0000     moles= 1.0000000  mass/mole(ion)= 1.0000000\n"
              " Number fractions: H= 1.0000000E+00 He= 0.0000000E+00\n\n");
    for (size_t i = 0; i < WIDTH; i++) {
        const size_t rows = HEIGHT - (i == WIDTH - 1);
        put(text,
            "%5zu%5zu   0.0002000   0.0020000  density(g/cc)=%16.7E  U=MB*cc/gm\n"
            "   T6  mu_M  log N_e  P(MB)  E(U)  S(Us)  dE/dRho  Cv  chir  chit  g1  g2/(g2-1)\n\n",
            i + 1, rows, 1e-3 * density(i));
        for (size_t j = 0; j < rows; j++) {
            const gas_state gas = gas_at(density(i), temperature(HEIGHT - 1 - j));
            put(text, "%.9f 1.0 0.0 %.6E %.6E %.6E 0.0 1.5 1.0 1.0 1.666667 2.500000\n",
                1e-6 * gas.T, 1e-11 * gas.P, 1e-8 * gas.e, 1e-2 * gas.s);
        }
        put(text, "\n\n\n");
    }
    put(text, "    0    0\n");
}

static void write_helmholtz(file_text *text) {
    for (size_t n = 0; n < NODES; n++) {
        const gas_state gas = node(n);
        const double d = 1e-3 * gas.rho, r = 1e4 * R;
        put(text, "%.10E %.10E %.10E %.10E %.3E %.10E %.3E 0 0\n", 1e4 * gas.a, r * gas.T / d,
            -1e4 * gas.s, -r * gas.T / (d * d), -1.5 * r / gas.T, r / d, -r / (d * d));
    }
    for (size_t n = 0; n < (size_t)3 * NODES; n++)
        put(text, "1 2 3 4.0000E+00\n");
}

static void write_isale(file_text *text) {
    number_list list = {0};
    put(text, "#ANTAB\n# An ideal gas\n# A formula\n     3    10\n  0.3E+03  0.1E+03  0.1E+06\n");
    ADD_EACH(&list, HEIGHT, temperature(n));
    for (size_t n = 0; n < NODES; n++) {
        add(&list, node(n).e);
        add(&list, node(n).P);
        add(&list, node(n).cs);
    }
    ADD_EACH(&list, WIDTH, density(n));
    put_list(text, &list, 16, 4);
}

static double entropy(size_t j) {
    return R * (14 + (double)j);
}

static gas_state node_by_entropy(size_t n) {
    const double rho = density(n % WIDTH);
    return gas_at(rho, exp((entropy(n / WIDTH) / R - 10 + log(rho)) / 1.5));
}

static number_list begin_gadget(file_text *text) {
    number_list list = {0};
    put(text, "  10  3");
    ADD_EACH(&list, WIDTH, 1e-3 * density(n));
    return list;
}

static void write_gadget(file_text *text) {
    number_list list = begin_gadget(text);
    ADD_EACH(&list, HEIGHT, 1e4 * entropy(n));
    ADD_EACH(&list, NODES, 10 * node_by_entropy(n).P);
    ADD_EACH(&list, NODES, node_by_entropy(n).T);
    ADD_EACH(&list, NODES, 1e4 * node_by_entropy(n).e);
    ADD_EACH(&list, NODES, 100 * node_by_entropy(n).cs);
    put_list(text, &list, 16, 5);
}

static void write_gadget_set_up(file_text *text) {
    number_list list = begin_gadget(text);
    ADD_EACH(&list, HEIGHT, temperature(n));
    ADD_EACH(&list, NODES, 1e-9 * node(n).P);
    ADD_EACH(&list, NODES, 1e-6 * node(n).e);
    ADD_EACH(&list, NODES, 1e-6 * node(n).s);
    put_list(text, &list, 16, 5);
    put(text, " END\n");
}

static void write_arepo(file_text *text) {
    number_list list = begin_gadget(text);
    ADD_EACH(&list, HEIGHT, 1e4 * node(n * WIDTH).e);
    ADD_EACH(&list, NODES, 10 * node(n).P);
    ADD_EACH(&list, NODES, node(n).T);
    ADD_EACH(&list, NODES, 1e4 * node(n).s);
    ADD_EACH(&list, NODES, 100 * node(n).cs);
    put_list(text, &list, 16, 5);
}

/* An inverted total, whose cold energy is -0.01, and then a direct table of the ions. */
static void write_multi(file_text *text) {
    number_list list = {0};
    put(text, " 10011301      INV.  TOTAL EOS 1.00000000E+01 3.00000000E+00\n");
    ADD_EACH(&list, WIDTH, 1e-3 * density(n));
    ADD_EACH(&list, HEIGHT, 1e-8 * node(n * WIDTH).e + 0.01);
    ADD_EACH(&list, WIDTH, -0.01);
    ADD_EACH(&list, NODES, 1e-11 * node(n).P);
    ADD_EACH(&list, NODES, node(n).T);
    put_list(text, &list, 15, 4);
    put(text, " 10010305      DIR.    ION EOS 1.00000000E+01 3.00000000E+00\n");
    ADD_EACH(&list, WIDTH, 1e-3 * density(n));
    ADD_EACH(&list, HEIGHT, temperature(n));
    ADD_EACH(&list, NODES, 1e-9 * node(n).P);
    ADD_EACH(&list, NODES, 1e-6 * node(n).e);
    put_list(text, &list, 15, 4);
}

static void write_hyades(file_text *text) {
    number_list list = {2, {WIDTH, HEIGHT}};
    put(text, "An ideal gas\n   901     1.00000000E+00 1.00000000E+00 1.00000000E-01      75\n");
    ADD_EACH(&list, WIDTH, 1e-3 * density(n));
    ADD_EACH(&list, HEIGHT, 1e-3 * temperature(n) * kB / electronvolt);
    ADD_EACH(&list, NODES, 10 * node(n).P);
    ADD_EACH(&list, NODES, 1e4 * node(n).e);
    put_list(text, &list, 15, 5);
}

static double rgp_property(size_t table, size_t n) {
    const gas_state gas = node_by_pressure(n % HEIGHT * WIDTH + n / HEIGHT);
    const double properties[] = {gas.h, gas.cs, 1 / gas.rho, 1.5 * R, 2.5 * R, -gas.P * gas.rho,
                                 gas.s, 1e-5,   0.1};
    return properties[table];
}

/* It has only the first two pressures. */
static void write_rgp(file_text *text) {
    static const char parameters[] = "$$$GAS\n1\n$$PARAM\n2\nNAME\nGAS\nUNITS\n\t1\n";
    number_list list = {0};
    put(text, "$$$$HEADER\n%s$$$$DATA\n%s$$SUPER_TABLE\n\t9\n", parameters, parameters);
    for (size_t table = 0; table < 9; table++) {
        put(text, "$TABLE_%zu\n\t3\t2\n", table + 1);
        ADD_EACH(&list, HEIGHT, temperature(n));
        ADD_EACH(&list, 2, pressure(n));
        ADD_EACH(&list, (size_t)2 * HEIGHT, rgp_property(table, n));
        ADD_EACH(&list, 4, 20);
        put_list(text, &list, 16, 5);
    }
}

#define GADGET_SIZES                                                                               \
    "  10  3", {                                                                                   \
        "  10  2", "  10  5", "  10  16000000"                                                     \
    }

const gas_file gas_files[GAS_FILES] = {
    {"nist",
     write_nist,
     "T [C]; P [MPa], rho [g/ml], Volume [ml/g], e [kJ/kg], h [kJ/kg], s [J/g*K], cv [J/g*K], cp "
     "[J/g*K], cs [m/s]",
     WIDTH,
     0,
     NULL,
     {0},
     true},
    {"hefesto",
     write_hefesto,
     "P [GPa], T [K]; depth_PREM [km], rho [g/cm^3]",
     WIDTH,
     0,
     NULL,
     {0},
     true},
    {"chabrier",
     write_chabrier,
     "T [K], P [GPa]; rho [g/cc], e [MJ/kg], s [MJ/kg/K], dlrho/dlT_P [1]",
     NODES,
     0,
     NULL,
     {0},
     true},
    {"fpeos", write_fpeos, "rho [g/cm^3], T [K]; P [GPa], e [MJ/kg]", NODES, 1, NULL, {0}, true},
    {"militzer",
     write_militzer,
     "rho [g/cm^3], T [K]; P [GPa], e [MJ/kg], a [MJ/kg], s [MJ/kg/K]",
     NODES,
     0,
     NULL,
     {0},
     true},
    {"lorene",
     write_lorene,
     "nb [fm^-3]; P [dyn/cm^2], energy_density [erg/cm^3]",
     WIDTH,
     0,
     "10<",
     {"9<", "11<", "16000000<"},
     false},
    {"rns",
     write_rns,
     "nb [cm^-3]; P [dyn/cm^2], energy_density [erg/cm^3]",
     WIDTH,
     0,
     "10\n",
     {"9\n", "11\n", "16000000\n"},
     false},
    {"scvh",
     write_scvh,
     "T [K], P [dyn/cm^2]; rho [g/cm^3], e [erg/g], s [erg/g/K]",
     NODES,
     2,
     "   8\n",
     {" 7\n", " 9\n", " 16000000\n"},
     true},
    {"opal",
     write_opal,
     "rho [g/cm^3], T [MK]; P [Mbar], e [1e12 erg/g], s [1e6 erg/g/K]",
     NODES,
     1,
     "    1    3",
     {"    1    2", "    1    4", " 1 16000000"},
     false},
    {"helmholtz",
     write_helmholtz,
     "rho [g/cm^3], T [K]; P [dyn/cm^2], e [erg/g], s [erg/g/K], a [erg/g], "
     "d2a/drho2 [erg cm^6/g^3], d2a/dT2 [erg/g/K^2], d2a/drhodT [erg cm^3/g^2/K], "
     "d3a/drho2dT [erg cm^6/g^3/K], d3a/drhodT2 [erg cm^3/g^2/K^2], "
     "d4a/drho2dT2 [erg cm^6/g^3/K^2]",
     NODES,
     0,
     NULL,
     {0},
     false},
    {"isale",
     write_isale,
     "rho [kg/m^3], T [K]; P [Pa], e [J/kg], cs [m/s]",
     NODES,
     0,
     " 3    10",
     {" 2 10", " 4 10", " 30000 30000"},
     false},
    {"gadget", write_gadget, "rho [g/cm^3], s [erg/g/K]; P [dyn/cm^2], T [K], e [erg/g], cs [cm/s]",
     NODES, 0, GADGET_SIZES, false},
    {"gadget", write_gadget_set_up, "rho [g/cm^3], T [K]; P [GPa], e [MJ/kg], s [MJ/kg/K]", NODES,
     0, GADGET_SIZES, false},
    {"gadget", write_arepo, "rho [g/cm^3], e [erg/g]; P [dyn/cm^2], T [K], s [erg/g/K], cs [cm/s]",
     NODES, 0, GADGET_SIZES, false},
    {"multi",
     write_multi,
     "rho [g/cm^3], e_thermal [Mbar cm^3/g]; P [Mbar], T [K], e [Mbar cm^3/g]",
     NODES,
     0,
     "3.00000000E+00",
     {"2.00000000E+00", "4.00000000E+00", "1.60000000E+07"},
     true},
    {"hyades",
     write_hyades,
     "rho [g/cm^3], T [keV]; P [dyn/cm^2], e [erg/g]",
     NODES,
     0,
     "3.00000000E+00",
     {"2.00000000E+00", "4.00000000E+00", "1.60000000E+07"},
     false},
    {"rgp",
     write_rgp,
     "T [K], P [Pa]; h [J/kg], cs [m/s], rho [kg/m^3], cv [J/kg/K], cp [J/kg/K]",
     6,
     0,
     "\t3\t2",
     {"\t2\t2", "\t4\t2", "\t30000\t30000"},
     false}};

file_text gas_text(int file) {
    file_text text = {0};
    gas_files[file].write(&text);
    return text;
}
