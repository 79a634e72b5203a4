/* Plans and models, from options and from blocks. Each is then looked up in, inside the table and
 * out. */
#include "lookups.h"

#include "plan/validate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NODES = 24, FIELDS = 4 };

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
    "5" PART "P,T" PART "rho,e",
    "2" PART "P,e" PART "rho,T,safe:cs,g" PART "auto",
    "3" PART "P,h,Ye" PART "rho,a" PART "e+2"};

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
    use_plan(plan, NULL);
    eos_plan_destroy(plan);
}

static void seed_blocks(const char *name) {
    (void)name;
    for (size_t i = 0; i < sizeof questions / sizeof *questions; i++) {
        eos_plan *plan = create_plan((bytes){questions[i], strlen(questions[i])});
        require(plan);
        free_texts();
        eos_block_header *block = export_plan(plan);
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
    use_model(model, NULL);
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

static void run_block(const char *name, bytes input) {
    (void)name;
    use_forged_block(input, NULL);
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
