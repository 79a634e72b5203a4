/* The nuclear tables of stellarcollapse.org (O'Connor and Ott), and those of SROEOS.
 *
 *   rho, T, Ye   the axes logrho, logtemp and ye                 g/cm^3, MeV, 1
 *   P            logpress                                        dyn/cm^2
 *   e            logenergy, less energy_shift                    erg/g
 *   s            entropy                                         kB/baryon
 *   cs           the root of cs2; a hole where it is negative    cm/s
 *
 * Other fields keep their names. rho, T, P and the shifted e are interpolated in their logarithms
 * by default. The sound speed is the file's own: the note sound_speed says whether it is Newtonian,
 * and so can exceed c, or relativistic. */
#include "common.h"

#include "fused.h"
#include "io/steps.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *dataset;
    eos_variable variable;
} quantities[] = {
    {"logrho", {.name = "rho", .units = "g/cm^3", .traits = EOS_TRAIT_LOG}},
    {"logtemp", {.name = "T", .units = "MeV", .traits = EOS_TRAIT_LOG}},
    {"ye", {.name = "Ye", .units = "1"}},
    {"logpress", {.name = "P", .units = "dyn/cm^2", .traits = EOS_TRAIT_LOG}},
    {"logenergy", {.name = "e", .units = "erg/g", .traits = EOS_TRAIT_LOG}},
    {"entropy", {.name = "s", .units = "kB/baryon", .title = "entropy"}},
    {"cs2", {.name = "cs2", .units = "cm^2/s^2"}},
    {"dedt", {.name = "dedt", .units = "erg/g/MeV"}},
    {"dpdrhoe", {.name = "dpdrhoe", .units = "erg/g"}},
    {"dpderho", {.name = "dpderho", .units = "g/cm^3"}},
    {"gamma", {.name = "gamma", .units = "1"}},
};

static eos_variable describe(const char *name) {
    for (size_t i = 0; i < sizeof quantities / sizeof *quantities; i++)
        if (strcmp(name, quantities[i].dataset) == 0)
            return quantities[i].variable;
    /* Chemical potentials; mass fractions; the mean mass and charge numbers of nuclei. */
    const bool is_energy = strncmp(name, "mu", 2) == 0;
    const bool is_number = name[0] == 'X' || (strchr("AZ", name[0]) && strstr(name, "bar"));
    return (eos_variable){.name = name, .units = is_energy ? "MeV" : (is_number ? "1" : NULL)};
}

/* Within about an ulp, for |x| < 300. Unlike pow, whose cost would be several times that of
 * reading, it has no branch and no call, so a loop of it is vectorised. 10^x is 2^k exp(t). */
static inline double quick_power_of_ten(double x) {
    const double log2_10 = 0x1.a934f0979a371p+1, log10_2 = 0x1.34413509f79ffp-2;
    const double log10_2_excess = 0x1.9dc1da994fd21p-59;
    const double rounder = 0x1.8p52 + 1023; /* leaves the exponent of 2^k in a sum's low bits */
    double power = fma(x, log2_10, rounder);
    const double k = power - rounder;
    const double t = fma(fma(k, -log10_2, x), M_LN10, k * (log10_2_excess * M_LN10));
    double factorial = 6227020800.0, sum = 1 / factorial;
#pragma GCC unroll 13
    for (int term = 13; term >= 1; term--) {
        factorial /= term;
        sum = fma(sum, t, 1 / factorial);
    }
    uint64_t bits;
    memcpy(&bits, &power, sizeof bits);
    bits <<= 52;
    memcpy(&power, &bits, sizeof bits);
    return sum * power;
}

static inline void undo_logarithms(double *values, size_t count, double shift) {
    enum { RUN = 256 };
    for (size_t start = 0; start < count; start += RUN) {
        double logarithms[RUN] = {0}, powers[RUN];
        const size_t length = count - start < RUN ? count - start : RUN;
        memcpy(logarithms, values + start, length * sizeof *values);
        for (size_t i = 0; i < RUN; i++)
            powers[i] = quick_power_of_ten(logarithms[i]);
        for (size_t i = 0; i < length; i++) {
            const double x = logarithms[i];
            values[start + i] = (fabs(x) < 300 ? powers[i] : eos_power_of_ten(x)) - shift;
        }
    }
}

EOS_FUSED static void undo_logarithms_fused(double *values, size_t count, double shift) {
    undo_logarithms(values, count, shift);
}

static eos_status add_axis(eos_table *table, eos_h5 *h5, const char *name) {
    eos_h5_dataset dataset;
    double *nodes;
    EOS_TRY(eos_h5_dataset_open(h5, &dataset, h5->file, name));
    EOS_TRY(eos_h5_axis_load(h5, &dataset, &nodes));
    eos_variable axis = describe(name);
    for (size_t i = 0; (axis.traits & EOS_TRAIT_LOG) && i < dataset.count; i++)
        nodes[i] = eos_power_of_ten(nodes[i]);
    axis.values = nodes;
    axis.count = dataset.count;
    return eos_table_add_axis(table, &axis);
}

static eos_status add_field(eos_table *table, const eos_request *request, eos_h5 *h5,
                            eos_h5_dataset *dataset, const eos_variable *field, double **values) {
    *values = NULL;
    if (!eos_request_wants(request, field->name, field->title))
        return EOS_SUCCESS;
    if (!eos_h5_is_field(table, dataset))
        return eos_h5_fail_shape(table, dataset);
    EOS_TRY(eos_h5_dataset_check(h5, dataset));
    EOS_TRY(eos_table_add_field(table, field, values));
    EOS_TRY(eos_h5_dataset_read(h5, dataset, *values));
    if (field->traits & EOS_TRAIT_LOG)
        (eos_fused_available() ? undo_logarithms_fused
                               : undo_logarithms)(*values, table->node_count, field->shift);
    return EOS_SUCCESS;
}

static eos_status add_dataset(eos_table *table, const eos_request *request, eos_h5 *h5,
                              eos_h5_dataset *dataset) {
    eos_variable field = describe(dataset->name);
    if (!field.units && dataset->rank < 3 && !eos_h5_is_field(table, dataset))
        return eos_h5_note_dataset(table, h5, dataset);
    if (strcmp(dataset->name, "logenergy") == 0)
        EOS_TRY(eos_h5_scalar_read(h5, &field.shift, h5->file, "energy_shift"));
    double *values;
    EOS_TRY(add_field(table, request, h5, dataset, &field, &values));
    if (strcmp(dataset->name, "cs2") != 0 || eos_h5_exists(h5, h5->file, "cs"))
        return EOS_SUCCESS;

    const eos_variable speed = {.name = "cs", .units = "cm/s"};
    EOS_TRY(add_field(table, request, h5, dataset, &speed, &values));
    for (size_t i = 0; values && i < table->node_count; i++)
        values[i] = values[i] >= 0 ? sqrt(values[i]) : NAN;
    return EOS_SUCCESS;
}

static eos_status read_file(eos_table **table, const eos_request *request, eos_h5 *h5) {
    /* The counts of points are not trusted: tables that were cut down keep their parent's. */
    static const char *const handled[] = {"logrho",       "logtemp",      "ye",
                                          "pointsrho",    "pointstemp",   "pointsye",
                                          "energy_shift", "have_rel_cs2", NULL};
    EOS_TRY(eos_request_begin_table(request, table, EOS_ORDER_FORTRAN));
    for (size_t i = 0; i < 3; i++)
        EOS_TRY(add_axis(*table, h5, handled[i]));
    EOS_TRY(eos_h5_visit(*table, request, h5, h5->file, handled, add_dataset));
    double is_relativistic = 0;
    if (eos_h5_exists(h5, h5->file, "have_rel_cs2"))
        EOS_TRY(eos_h5_scalar_read(h5, &is_relativistic, h5->file, "have_rel_cs2"));
    EOS_TRY(eos_table_add_note(*table, "sound_speed",
                               is_relativistic == 1 ? "relativistic" : "Newtonian"));
    return eos_table_finish(*table);
}

static bool has_datasets(eos_h5 *h5) {
    return eos_h5_exists(h5, h5->file, "logrho") && eos_h5_exists(h5, h5->file, "logtemp") &&
           eos_h5_exists(h5, h5->file, "ye") && eos_h5_exists(h5, h5->file, "logpress");
}

static bool detect(const eos_probe *probe) {
    return eos_h5_detect(probe, has_datasets);
}

static eos_status read_table(eos_table **table, const eos_request *request) {
    return eos_h5_read_table(table, request, read_file);
}

const eos_reader eos_reader_stellarcollapse = {
    .name = "stellarcollapse", .detect = detect, .read = read_table};
