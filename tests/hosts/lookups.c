/* Workloads with plans and models: making tables, asking each kind of question on each instruction
 * set, and moving blocks. */
#include "core/tables.h"
#include "hosts.h"

#include <eos/cuda.h>

#include <stdlib.h>

/* Not a multiple of any vector's width, so some lanes are padding. */
enum { POINTS = 61, OUTPUTS = 11 };

static const struct {
    size_t rank;
    int kind;
    eos_plan_options options;
} questions[] = {
#define ASK(...)                                                                                   \
    { .size = sizeof(eos_plan_options), __VA_ARGS__ }
    {2, ROUGH_SMOOTH, ASK(.get = "P,e")},
    {2, ROUGH_HOLES, ASK(.get = "P,dP/drho,cs", .outside = "extrapolate")},
    {2, ROUGH_HOLES, ASK(.given = "rho,e", .get = "T,cs", .log = "rho,T,P,e")},
    {2, ROUGH_TERRACED, ASK(.given = "P,T", .get = "rho,drho/dP", .method = "cubic")},
    {2, ROUGH_BUMPY, ASK(.given = "rho,e", .outside = "extrapolate", .root = "high")},
    {2, ROUGH_HOLES, ASK(.given = "rho", .get = "min(e),max(P)")},
    {1, ROUGH_BUMPY, ASK(.method = "nearest", .outside = "nan")},
    {3, ROUGH_HOLES, ASK(.given = "rho,e,Ye", .get = "T,gamma", .storage = "float")},
    {3, ROUGH_SMOOTH, ASK(.method = "cubic", .log = "rho,P", .outside = "extrapolate")},
    {2, ROUGH_HOLES, ASK(.given = "rho,e", .get = "safe:cs,dP_drho", .log = "rho,T,P,e")},
    {3, ROUGH_TERRACED, ASK(.get = "safe:cs", .method = "cubic", .outside = "extrapolate")},
    {2, ROUGH_HOLES, ASK(.given = "rho,s", .get = "T,g", .log = "rho,e+1", .floor = "T=2")},
    {1, ROUGH_BUMPY, ASK(.log = "auto")},
#if EOS_HAVE_CUDA
    {2, ROUGH_HOLES, ASK(.search = "thrust", .outside = "extrapolate")},
#endif
};

static void look_up(const eos_plan *plan, bool by_material) {
    static const double odd[] = {NAN, 0, -3, 1e-310, 1e3, 1e300, INFINITY, -INFINITY};
    double in[EOS_MAX_RANK][POINTS], out[OUTPUTS][POINTS] = {{0}};
    float narrow[POINTS];
    int32_t materials[POINTS];
    uint32_t flags[POINTS];
    uint64_t seed = 2;
    for (size_t k = 0; k < POINTS; k++) {
        materials[k] = (int32_t)(k % 3);
        for (size_t i = 0; i < EOS_MAX_RANK; i++)
            in[i][k] = k % 4 == i ? odd[k / 4 % LENGTH(odd)] : test_uniform(&seed, 0.3, 45);
    }
    const double *from[] = {in[0], in[1], in[2]};
    double *to[OUTPUTS];
    for (size_t i = 0; i < OUTPUTS; i++)
        to[i] = out[i];
    if (!by_material)
        STEP(eos_eval(plan, POINTS, from, to, flags));
    digest(out, sizeof out);

    /* Again through strides, with an output that overflows a float. */
    const eos_array inputs[] = {{in[0], sizeof(double), EOS_TYPE_DOUBLE},
                                {in[1] + POINTS - 1, -(ptrdiff_t)sizeof(double), EOS_TYPE_DOUBLE},
                                {in[2], 0, EOS_TYPE_DOUBLE}};
    eos_array outputs[OUTPUTS] = {{narrow, sizeof(float), EOS_TYPE_FLOAT}};
    for (size_t i = 1; i < OUTPUTS; i++)
        outputs[i] = (eos_array){out[i], sizeof(double), EOS_TYPE_DOUBLE};
    eos_batch batch = EOS_BATCH_INIT;
    batch.count = POINTS;
    batch.in = inputs;
    batch.out = outputs;
    batch.flags = flags;
    batch.materials = by_material ? materials : NULL;
    STEP(eos_eval_batch(plan, &batch));
    digest(out, sizeof out);
    digest(narrow, sizeof narrow);
    digest(flags, sizeof flags);
}

static void attach_everywhere(const eos_plan *plan, bool by_material) {
    static const char *const devices[] = {"cpu:scalar", "cpu:avx2", "cpu:avx512", "cpu:neon"};
    const size_t size = eos_plan_block_size(plan);
    void *block = aligned_alloc(EOS_BLOCK_ALIGNMENT, size);
    STEP(eos_plan_export(plan, block, size));
    for (size_t i = 0; i < LENGTH(devices); i++) {
        const eos_plan_options options = OPTIONS(.device = devices[i]);
        eos_plan *attached;
        if (eos_plan_attach(&attached, block, size, &options) == EOS_ERROR_UNAVAILABLE)
            continue;
        eos_plan_destroy(attached);
        STEP(eos_plan_attach(&attached, block, size, &options));
        look_up(attached, by_material);
        eos_plan_destroy(attached);
    }
    free(block);
}

static void use_and_destroy(eos_plan *plan, bool by_material) {
    look_up(plan, by_material);
    attach_everywhere(plan, by_material);
    eos_plan_destroy(plan);
}

static void ask_question(size_t number) {
    uint64_t seed = 11 + number;
    eos_table *table = table_rough(questions[number].rank, questions[number].kind, &seed);
    eos_plan *plan;
    STEP(eos_plan_create(&plan, table, &questions[number].options));
    use_and_destroy(plan, false);
    digest_table(table);
    eos_table_destroy(table);
}

static void ask_materials(void) {
    uint64_t seed = 3;
    eos_table *tables[] = {table_rough(2, ROUGH_BUMPY, &seed), table_rough(2, ROUGH_HOLES, &seed)};
    const eos_plan_options options = OPTIONS(.given = "rho,e", .get = "T,P,cs");
    eos_plan *plan;
    STEP(eos_plan_create_set(&plan, 2, (const eos_table *const *)tables, (const int32_t[]){2, 0},
                             &options));
    use_and_destroy(plan, true);
    eos_table_destroy(tables[0]);
    eos_table_destroy(tables[1]);
}

static void ask_and_destroy(eos_model *model, size_t rank) {
    static const char *const calls[][2] = {
        {"rho,e", "rho,e,Ye"}, {"rho,T", "rho,T,Ye"}, {"rho,P", "rho,P,Ye"}};
    const eos_plan *plan;
    for (size_t i = 0; i < LENGTH(calls); i++) {
        STEP(eos_model_get_plan(model, calls[i][rank - 2], &plan));
        look_up(plan, false);
    }
    REFUSED(eos_model_get_plan(model, calls[0][3 - rank], &plan), EOS_ERROR_QUESTION);
    eos_model_destroy(model);
}

static void make_model(size_t rank, const eos_plan_options *options) {
    uint64_t seed = 4;
    eos_table *table = table_rough(rank, ROUGH_HOLES, &seed);
    eos_model *model;
    REFUSED(eos_model_create(&model, table, &OPTIONS(.method = "nearest")), EOS_ERROR_QUESTION);
    STEP(eos_model_create(&model, table, options));
    eos_table_destroy(table);
    const size_t size = eos_model_block_size(model);
    void *block = aligned_alloc(EOS_BLOCK_ALIGNMENT, size);
    STEP(eos_model_export(model, block, size));
    ask_and_destroy(model, rank);
    STEP(eos_model_attach(&model, block, size, NULL));
    ask_and_destroy(model, rank);
    free(block);
}

static void make_plain_model(void) {
    make_model(2, NULL);
}

static void make_unusual_model(void) {
    make_model(3, &OPTIONS(.method = "cubic", .log = "rho,P", .outside = "extrapolate"));
}

/* Values and nodes that are subnormal, and so would be 0 to a host that flushes. */
static void make_tables(void) {
    const eos_variable axes[] = {VARIABLE("rho", 0, 0.5, 1, 50), VARIABLE("Temp (K)", 40, 0.5)};
    const eos_variable fields[] = {
        VARIABLE("P", 1e-320, 3e-310, 5e-310, 7e-310, 1e-312, -1, 1e300, NAN)};
    const eos_note note = {"key", "text"};
    eos_table_data data = {sizeof data, 2, axes, 1, fields, 1, &note, EOS_ORDER_C};
    eos_table *table;
    eos_plan *plan;
    STEP(eos_table_create(&table, &data));
    digest_table(table);
    STEP(eos_plan_create(&plan, table, NULL));
    use_and_destroy(plan, false);
    REFUSED(eos_plan_create(&plan, table, &OPTIONS(.log = "P")), EOS_ERROR_QUESTION);
    eos_table_destroy(table);

    const eos_variable scattered[] = {VARIABLE("x", 1e-310, 0, 0, 1e-310, 3, 3, 3, 0),
                                      VARIABLE("y", 1, 2, 1, 2, 1, 2, 4, 4)};
    data.axes = scattered;
    STEP(eos_table_create_from_points(&table, &data));
    digest_table(table);
    eos_table_destroy(table);
}

static void wrap_nodes(void) {
    const double nodes[] = {0, 0, 1e-310, 1, 0, 2, 0, 1, NAN, 1, 1, 6};
    double points[] = {0.3, 0, 0, NAN, 0.7, 0, 0, 0, 0};
    const struct double3 *grid = (const void *)nodes;
    eos_plan *plan;
    if (!EOS_HAVE_CUDA) {
        REFUSED(eos_xyf_wrap(&plan, grid, 2, 2, NULL), EOS_ERROR_UNAVAILABLE);
        return;
    }
    uint32_t cells[2][3];
    STEP(eos_xyf_wrap(&plan, grid, 2, 2, NULL));
    STEP(eos_xyf_eval(plan, 3, (void *)points, NULL, NULL));
    STEP(eos_xyf_search(plan, 3, (void *)points, cells[0], cells[1], NULL));
    digest(points, sizeof points);
    digest(cells, sizeof cells);
    eos_plan_destroy(plan);
}

static void (*const others[])(void) = {ask_materials, make_plain_model, make_unusual_model,
                                       make_tables, wrap_nodes};

static void run(size_t number) {
    if (number < LENGTH(questions))
        ask_question(number);
    else
        others[number - LENGTH(questions)]();
}

const workloads lookup_workloads = {"lookups", run, LENGTH(questions) + LENGTH(others), false};
