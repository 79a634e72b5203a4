/* Plans and models, from options and from blocks. Each is then looked up in, inside the table and
 * out. */
#include "fuzz.h"

#include "core/state_cases.h"
#include "plan/validate.h"

#include <eos/inline.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { POINTS = 19, MOST_NODES = 24, FIELDS = 4 };

/* A digit for the rank, plus 3 for a set of two materials; then given, get, log, outside, method,
 * root, storage, device and limits. Doubles may follow, which replace the table's first numbers. */
static const char *const questions[] = {
    "1",
    "2" PART "T,rho" PART "P,dP/drho,phase" PART "rho,T" PART "nan,rho=clamp,T.above=extrapolate",
    "2" PART "rho,e" PART "T,P,cs,cv" PART "none" PART "error" PART "linear" PART "high",
    "2" PART "rho,P" PART "T,derived:Ks" PART PART "extrapolate" PART "cubic" PART PART "float",
    "2" PART "rho" PART "min(e),max(e)" PART "e" PART PART PART PART PART "cpu:scalar",
    "2" PART "rho,T" PART "P",
    "2" PART "rho,e" PART "T",
    "1" PART "P" PART "rho,drho/dP,h" PART "rho" PART PART "cubic",
    "3" PART "rho,e,Ye" PART "T,s,dT/de" PART "rho,T,e",
    "3" PART PART "e,gruneisen,cp,KT" PART PART "Ye.below=nan" PART "cubic",
    "5" PART PART "P,phase" PART PART PART "nearest",
    "5" PART "P,T" PART "rho,e"};

/* The same, for models. */
static const char *const model_options[] = {
    "2", "2" PART PART PART "T,e" PART "extrapolate" PART PART "high",
    "2" PART PART PART PART "nan,rho=error" PART "cubic" PART PART "float", "3",
    "3" PART PART PART "rho" PART "extrapolate" PART "cubic" PART PART PART "cpu:scalar"};

/* P is not monotone and s has a hole. */
static eos_status create_table(eos_table **table, size_t rank, bytes numbers) {
    struct {
        double rho[4], T[3], Ye[2], fields[FIELDS][MOST_NODES];
    } v = {{0, 1, 1.001, 40}, {1, 2, 4}, {-0.5, 0.5}, {{0}}};
    for (size_t n = 0; n < MOST_NODES; n++) {
        v.fields[0][n] = (double)(n * n % 7) - 1;
        v.fields[1][n] = 1 + (double)n;
        v.fields[2][n] = n == 3 ? NAN : (double)n;
        v.fields[3][n] = (double)(n % 3);
    }
    memcpy(&v, numbers.data, numbers.size < sizeof v ? numbers.size : sizeof v);
    const eos_variable axes[] = {{"rho", "g/cc", v.rho, .count = 4},
                                 {"T", "K", v.T, .count = 3},
                                 {"Ye", "", v.Ye, .count = 2}};
    const eos_variable fields[FIELDS] = {{"P", "GPa", v.fields[0], .title = "Press (GPa)"},
                                         {"e", "MJ/kg", v.fields[1], .shift = 1},
                                         {"s", "MJ/kg/K", .values = v.fields[2]},
                                         {"phase", "", v.fields[3], .traits = EOS_TRAIT_INTEGER}};
    const eos_table_data data = {sizeof data, rank,   axes,
                                 FIELDS,      fields, .order = EOS_ORDER_FORTRAN};
    return eos_table_create(table, &data);
}

/* Returns NULL if the input's numbers make no table. */
static eos_table *read_input(bytes input, eos_plan_options *options, bool *is_set) {
    const bytes first = take_part(&input);
    const size_t kind = first.size ? (size_t)(unsigned char)(*first.data - '1') % 6 : 0;
    *options = (eos_plan_options)EOS_PLAN_OPTIONS_INIT;
    *is_set = kind >= 3;
    const char **texts[] = {&options->given,   &options->get,    &options->log,
                            &options->outside, &options->method, &options->root,
                            &options->storage, &options->device, &options->limits};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        *texts[i] = take_text(&input);
    eos_table *table;
    return succeeded(create_table(&table, 1 + kind % 3, input)) ? table : NULL;
}

static eos_plan *create_plan(bytes input) {
    eos_plan_options options;
    bool is_set;
    eos_table *table = read_input(input, &options, &is_set);
    eos_plan *plan = NULL;
    if (table)
        succeeded(is_set ? eos_plan_create_set(&plan, 2, (const eos_table *[]){table, table},
                                               (int32_t[]){7, -1}, &options)
                         : eos_plan_create(&plan, table, &options));
    eos_table_destroy(table);
    return plan;
}

static eos_model *create_model(bytes input) {
    eos_plan_options options;
    bool unused;
    eos_table *table = read_input(input, &options, &unused);
    eos_model *model = NULL;
    if (table)
        succeeded(eos_model_create(&model, table, &options));
    eos_table_destroy(table);
    return model;
}

static double input_at(size_t input, size_t point) {
    static const double values[POINTS] = {0.5, 1,    1.0005,   2,         3,   4,      40,
                                          0,   -1,   7,        23,        1e9, -1e300, 5e-324,
                                          NAN, 0.25, INFINITY, -INFINITY, 1.5};
    return values[(point * (1 + 2 * input) + input) % POINTS];
}

static void look_up(const eos_plan *plan) {
    static double in[EOS_MAX_RANK][POINTS], out[EOS_MAX_OUTPUTS][POINTS];
    eos_array inputs[EOS_MAX_RANK], outputs[EOS_MAX_OUTPUTS];
    int32_t materials[POINTS];
    uint32_t flags[POINTS];
    for (size_t k = 0; k < POINTS; k++) {
        for (size_t i = 0; i < EOS_MAX_RANK; i++)
            in[i][k] = input_at(i, k);
        materials[k] = (int32_t[]){7, -1, 7, 0}[k % 4];
    }
    for (size_t i = 0; i < EOS_MAX_RANK; i++)
        inputs[i] = (eos_array){in[i], sizeof(double), EOS_TYPE_DOUBLE};
    for (size_t i = 0; i < eos_plan_output_count(plan); i++) {
        outputs[i] = (eos_array){out[i], sizeof(double), EOS_TYPE_DOUBLE};
        require(eos_plan_output_name(plan, i) && eos_plan_output_units(plan, i));
    }
    eos_view view;
    require(eos_plan_view(plan, &view) == EOS_SUCCESS);
    eos_batch batch = EOS_BATCH_INIT;
    eos_counts counts = {0};
    batch.count = POINTS;
    batch.in = inputs;
    batch.out = outputs;
    batch.flags = flags;
    batch.counts = &counts;
    batch.materials = view.materials ? materials : NULL;
    const eos_status status = eos_eval_batch(plan, &batch);
    require(status == EOS_SUCCESS || status == EOS_ERROR_OUTSIDE);
    /* All other inline lookups run the mathematics that the scalar kernel just has. */
    for (size_t k = 0; k < POINTS; k++) {
        double results[EOS_MAX_OUTPUTS];
        eos_detail_try_plain(&view, view.plain, (double[]){in[0][k], in[1][k]}, results);
    }
    char words[16];
    require(eos_plan_describe_flags(plan, flags[POINTS - 2], words, sizeof words) > 0);
}

static void ask_model(const eos_model *model) {
    static const char *const calls[] = {"rho,e",    "rho,T",    "rho,P", "P,T", "rho,e,Ye",
                                        "rho,T,Ye", "rho,P,Ye", "P,h",   "P,s"};
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        const eos_plan *plan;
        if (succeeded(eos_model_get_plan(model, calls[i], &plan)))
            look_up(plan);
    }
    eos_model_view view;
    require(eos_model_get_view(model, &view) == EOS_SUCCESS);
    for (size_t k = 0; k < POINTS; k++) {
        eos_state states[EACH_STATE];
        call_each_state(&view, (double[]){input_at(0, k), input_at(1, k), input_at(2, k)}, states);
    }
}

static void *export_model(const eos_model *model) {
    void *block = aligned_alloc(EOS_BLOCK_ALIGNMENT, eos_model_block_size(model));
    require(block && eos_model_export(model, block, eos_model_block_size(model)) == EOS_SUCCESS);
    return block;
}

static void *export_block(const eos_plan *plan) {
    void *block = aligned_alloc(EOS_BLOCK_ALIGNMENT, eos_plan_block_size(plan));
    require(block && eos_plan_export(plan, block, eos_plan_block_size(plan)) == EOS_SUCCESS);
    return block;
}

static bool attach(const void *block, size_t size, const char *device) {
    eos_plan_options options = EOS_PLAN_OPTIONS_INIT;
    options.device = device;
    eos_plan *plan;
    eos_model *model = NULL;
    if (succeeded(eos_plan_attach(&plan, block, size, &options)))
        look_up(plan);
    else if (succeeded(eos_model_attach(&model, block, size, &options)))
        ask_model(model);
    const bool attached = plan || model;
    eos_plan_destroy(plan);
    eos_model_destroy(model);
    return attached;
}

static void seed_questions(const char *name) {
    (void)name;
    for (size_t i = 0; i < sizeof questions / sizeof *questions; i++)
        add_text_seed(questions[i]);
    add_text_seed("2" PART "rho,e" PART PART PART PART PART PART PART PART
                  "memory=1.5 GiB,nodes=max" PART "00000000000000010000000200000003");
}

static void run_question(const char *name, bytes input) {
    (void)name;
    eos_plan *plan = create_plan(input);
    if (!plan)
        return;
    look_up(plan);
    void *block = export_block(plan);
    require(attach(block, eos_plan_block_size(plan), "cpu:scalar"));
    free(block);
    eos_plan_destroy(plan);
}

static void seed_blocks(const char *name) {
    (void)name;
    for (size_t i = 0; i < sizeof questions / sizeof *questions; i++) {
        eos_plan *plan = create_plan((bytes){questions[i], strlen(questions[i])});
        require(plan);
        free_texts();
        eos_block_header *block = export_block(plan);
        for (block->checksum = 0; block->checksum <= (block->view.plain ? 2 : 0);
             block->checksum += 2)
            add_seed(block, eos_plan_block_size(plan));
        free(block);
        eos_plan_destroy(plan);
    }
}

static void seed_model_options(const char *name) {
    (void)name;
    for (size_t i = 0; i < sizeof model_options / sizeof *model_options; i++)
        add_text_seed(model_options[i]);
    add_text_seed("2" PART PART PART PART PART PART PART PART PART PART
                  "000000000000000100000002000000030000000400000005000000060000000700000008"
                  "00000009000000100000001100000012");
}

static void run_model_options(const char *name, bytes input) {
    (void)name;
    eos_model *model = create_model(input);
    if (!model)
        return;
    ask_model(model);
    void *block = export_model(model);
    require(attach(block, eos_model_block_size(model), "cpu:scalar"));
    free(block);
    eos_model_destroy(model);
}

static void seed_model_blocks(const char *name) {
    (void)name;
    for (size_t i = 0; i < sizeof model_options / sizeof *model_options; i++) {
        eos_model *model = create_model((bytes){model_options[i], strlen(model_options[i])});
        require(model);
        free_texts();
        eos_block_header *block = export_model(model);
        block->checksum = 0;
        add_seed(block, eos_model_block_size(model));
        free(block);
        eos_model_destroy(model);
    }
}

/* Puts right what one changed word cannot get past: the checksum and, unless the input has an odd
 * number in its place, what the block says twice. A 2 there turns the plain lookup off. */
static void seal(eos_block_header *header, size_t size) {
    eos_view *view = &header->view;
    if (header->checksum % 2 == 0 && view->grids >= sizeof *header &&
        view->grids <= size - sizeof view->grid) {
        memcpy((char *)header + view->grids, &view->grid, sizeof view->grid);
        if (!view->materials && !view->questions)
            view->uses = view->uses_all = view->grid.uses;
    }
    if (header->checksum % 4 == 2)
        view->plain = 0;
    if (header->size <= size && header->size % EOS_BLOCK_ALIGNMENT == 0)
        header->checksum = eos_block_checksum((const unsigned char *)header, header->size);
}

static void run_block(const char *name, bytes input) {
    (void)name;
    void *block;
    require(posix_memalign(&block, EOS_BLOCK_ALIGNMENT, input.size) == 0);
    memcpy(block, input.data, input.size);
    if (input.size >= sizeof(eos_block_header))
        seal(block, input.size);
    if (attach(block, input.size, "cpu:scalar"))
        require(attach(block, input.size, "cpu"));
    free(block);
}

const fuzz_target plan_target = {
    .name = "plan", .seed = seed_questions, .run = run_question, .seeded_runs = 3000};
const fuzz_target attach_target = {.name = "attach",
                                   .seed = seed_blocks,
                                   .run = run_block,
                                   .seeded_runs = 20000,
                                   .keeps_size = true};
const fuzz_target model_target = {
    .name = "model", .seed = seed_model_options, .run = run_model_options, .seeded_runs = 1000};
const fuzz_target attach_model_target = {.name = "attach-model",
                                         .seed = seed_model_blocks,
                                         .run = run_block,
                                         .seeded_runs = 1500,
                                         .keeps_size = true};
