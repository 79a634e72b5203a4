/* A program written against the headers of 0.1.0. It must keep compiling, and keep printing
 * program.c.txt, which is what it printed with that release. Neither may change. */
#include <eos/check.h>
#include <eos/eos.h>
#include <eos/inline.h>
#include <eos/shape.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { POINTS = 500, OUTPUTS = 3 };

static void require(eos_status status) {
    if (status != EOS_SUCCESS) {
        printf("%s\n", eos_last_error());
        exit(1);
    }
}

static eos_table *open_table(const char *name, const char *units) {
    char path[64];
    snprintf(path, sizeof path, "tables/%s.csv", name);
    eos_open_options options = EOS_OPEN_OPTIONS_INIT;
    options.units = units;
    eos_table *table;
    require(eos_table_open(&table, path, &options));
    return table;
}

static uint64_t fold(uint64_t sum, const double *values, size_t count, uint32_t flags) {
    for (size_t k = 0; k < count; k++) {
        uint64_t bits = 0;
        if (!isnan(values[k]))
            memcpy(&bits, &values[k], sizeof bits);
        sum = (sum ^ bits) * 0x100000001b3U;
        sum ^= sum >> 32;
    }
    return sum + flags;
}

/* Between two of the variable's values, or a little beyond. */
static double draw(const eos_table *table, const char *name, uint64_t *seed) {
    const eos_variable *v;
    require(eos_table_find(table, name, &v));
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    const double value = v->values[(*seed >> 40) % v->count];
    return value * (0.75 + (double)(*seed >> 20 & 0xfffff) / 0x200000);
}

static uint32_t forward(const eos_view *view, const double *in, double *out) {
    const eos_shape shape = {2, 2, 0};
    return eos_view_eval_as(view, shape, in, out);
}

static uint32_t inverse(const eos_view *view, const double *in, double *out) {
    const eos_shape shape = {2, 2, EOS_USES_INVERSE | EOS_USES_LOG | EOS_USES_HOLES};
    return eos_view_eval_as(view, shape, in, out);
}

/* Prints the shape, one point, and a checksum of all the points by each way of calling. */
static void ask(const eos_table *table, eos_plan_options options) {
    static uint32_t (*const ways[])(const eos_view *, const double *,
                                    double *) = {eos_view_eval, forward, inverse};
    options.size = sizeof options;
    eos_plan *plan;
    eos_view view;
    require(eos_plan_create(&plan, table, &options));
    require(eos_plan_view(plan, &view));
    const eos_shape shape = eos_view_shape(&view);
    printf("%s -> %s: shape %u %u %#x, fits %d\n", options.given, options.get, shape.rank,
           shape.outputs, shape.uses, eos_view_fits(&view, shape));
    uint64_t seed = 1, sums[4] = {0};
    for (int point = 0; point < POINTS; point++) {
        double in[EOS_MAX_RANK] = {0}, out[OUTPUTS] = {0};
        for (size_t i = 0; i < eos_plan_input_count(plan); i++)
            in[i] = draw(table, eos_plan_input_name(plan, i), &seed);
        in[0] = point == POINTS - 1 ? NAN : in[0];
        uint32_t flags;
        require(eos_eval(plan, 1, (const double *[]){in, in + 1},
                         (double *[]){out, out + 1, out + 2}, &flags));
        for (size_t k = 0; point == 0 && k < shape.outputs; k++)
            printf("  %s = %.17g %s\n", eos_plan_output_name(plan, k), out[k],
                   eos_plan_output_units(plan, k));
        sums[0] = fold(sums[0], out, OUTPUTS, flags);
        for (size_t way = 0; way < 3; way++) {
            memset(out, 0, sizeof out);
            flags = ways[way](&view, in, out);
            sums[way + 1] = fold(sums[way + 1], out, OUTPUTS, flags);
        }
    }
    printf("  batch %016llx, any %016llx, forward %016llx, inverse %016llx\n",
           (unsigned long long)sums[0], (unsigned long long)sums[1], (unsigned long long)sums[2],
           (unsigned long long)sums[3]);
    eos_plan_destroy(plan);
}

static void ask_materials(const eos_table *gas, const eos_table *metal) {
    struct particle {
        double rho, e;
        float P;
        int32_t material;
        uint32_t flags;
    } p[] = {{1, 3e5, 0, 5, 0}, {9500, 4e5, 0, 29, 0}, {1, 4e5, 0, 29, 0}, {1, 1, 0, 3, 0}};
    eos_plan_options options = EOS_PLAN_OPTIONS_INIT;
    options.given = "rho,e";
    options.get = "P";
    eos_plan *made, *plan;
    require(eos_plan_create_set(&made, 2, (const eos_table *[]){gas, metal}, (int32_t[]){5, 29},
                                &options));
    const size_t size = eos_plan_block_size(made);
    void *block = aligned_alloc(EOS_BLOCK_ALIGNMENT, size);
    require(eos_plan_export(made, block, size));
    eos_plan_destroy(made);
    require(eos_plan_attach(&plan, block, size, NULL));

    const eos_array in[] = {{&p->rho, sizeof *p, EOS_TYPE_DOUBLE},
                            {&p->e, sizeof *p, EOS_TYPE_DOUBLE}};
    const eos_array out = {&p->P, sizeof *p, EOS_TYPE_FLOAT};
    eos_counts counts = {0};
    const eos_batch batch = {sizeof batch, 4,         in,      &out, &p->flags, sizeof *p,
                             &p->material, sizeof *p, &counts, NULL};
    require(eos_eval_batch(plan, &batch));
    eos_view view;
    require(eos_plan_view(plan, &view));
    for (size_t k = 0; k < 4; k++) {
        const double given[EOS_MAX_RANK] = {p[k].rho, p[k].e};
        const eos_shape shape = {2, 1, EOS_USES_INVERSE};
        double any = 0, shaped = 0;
        char words[80];
        eos_plan_describe_flags(plan, p[k].flags, words, sizeof words);
        const uint32_t flags =
            eos_view_eval_material(&view, p[k].material, given, &any) &
            eos_view_eval_material_as(&view, shape, p[k].material, given, &shaped);
        printf("material %d: %.9g %.17g %.17g %#x %s\n", (int)p[k].material, fabsf(p[k].P),
               fabs(any), fabs(shaped), flags, words);
    }
    printf("%d flagged\n", (int)counts.flagged);
    eos_plan_destroy(plan);
    free(block);
}

static void make_table(void) {
    const double x[] = {1, 2, 4}, y[] = {20, 10}, f[] = {20, 40, NAN, 10, 20, 40};
    const eos_variable axes[] = {{"rho", "g/cc", x, 3, EOS_TRAIT_LOG, 0, NULL},
                                 {"T", "K", y, 2, 0, 0, "Temp"}};
    const eos_variable field = {.name = "P", .units = "GPa", .values = f};
    const eos_note note = {"source", "a formula"};
    const eos_table_data data = {sizeof data, 2, axes, 1, &field, 1, &note, EOS_ORDER_FORTRAN};
    eos_table *table;
    eos_plan *plan;
    eos_report *report;
    require(eos_table_create(&table, &data));
    ask(table, (eos_plan_options){.given = "rho,P", .get = "T,dT/dP", .outside = "nan"});
    const eos_plan_options wrong = {.size = sizeof wrong, .get = "colour"};
    printf("an unknown name: status %d\n", (int)eos_plan_create(&plan, table, &wrong));
    require(eos_table_check(&report, table, NULL));
    const eos_finding *finding = eos_report_finding(report, 0);
    printf("%s in %s: %d\n", finding->kind, finding->field, (int)finding->count);
    eos_report_destroy(report);
    eos_table_destroy(table);
}

int main(void) {
    printf("flags %#x %#x %#x %#x %#x %#x %#x %#x %#x %#x\n", EOS_FLAG_BELOW(1), EOS_FLAG_ABOVE(2),
           EOS_FLAG_BAD_INPUT, EOS_FLAG_HOLE, EOS_FLAG_MULTIPLE_ROOTS, EOS_FLAG_NO_ROOT,
           EOS_FLAG_UNSTABLE, EOS_FLAG_UNKNOWN_MATERIAL, EOS_FLAG_ERROR, EOS_FLAG_WRONG_VIEW);
    printf("uses %#x %#x %#x %#x %#x %#x %#x %#x %#x\n", EOS_USES_INVERSE, EOS_USES_CUBIC,
           EOS_USES_NEAREST, EOS_USES_LOG, EOS_USES_HOLES, EOS_USES_EXTRAPOLATE,
           EOS_USES_DERIVATIVES, EOS_USES_BOUNDS, EOS_USES_FLOAT);
    eos_table *tables[] = {open_table("ideal-gas", NULL), open_table("mie-gruneisen", NULL),
                           open_table("saha-hydrogen", "cgs")};
    const eos_plan_options questions[] = {
        {.given = "rho,T", .get = "P,e"},
        {.given = "rho,e", .get = "T,P"},
        {.given = "rho,e", .get = "T,derived:cs,dP/drho", .outside = "extrapolate"},
        {.given = "P,T", .get = "rho,gamma", .method = "cubic", .root = "high"},
        {.given = "rho,P", .get = "T,e", .log = "rho,T"},
        {.given = "T,rho", .get = "s", .method = "nearest", .storage = "float"},
        {.given = "rho", .get = "min(e),max(P)"}};
    for (size_t t = 0; t < 3; t++)
        for (size_t q = 0; q < sizeof questions / sizeof *questions; q++)
            ask(tables[t], questions[q]);
    ask_materials(tables[0], tables[1]);
    make_table();
    for (size_t t = 0; t < 3; t++)
        eos_table_destroy(tables[t]);
    return 0;
}
