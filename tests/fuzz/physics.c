/* Formulas, fluids, pairs, mixtures, paths and models opened from text, seeded by the scenes of
 * tests/hosts. An input holds each table whole: as a formula, as column text, or as "nuclear". */
#include "lookups.h"

#include "formats/fixture.h"
#include "hosts/scenes.h"
#include "plan/validate.h"

#include <stdlib.h>

enum { OPTION_TEXTS = 11 };

static const char **option_text(eos_plan_options *o, size_t index) {
    const char **texts[OPTION_TEXTS] = {&o->given,  &o->get,  &o->log,     &o->outside,
                                        &o->method, &o->root, &o->storage, &o->floor,
                                        &o->phases, &o->mix,  &o->search};
    return texts[index];
}

static void put_table(file_text *text, const char *name) {
    const char *columns = name ? scene_file_text(name) : "";
    put(text, "%s" PART, columns ? columns : name);
}

static void put_options(file_text *text, eos_plan_options options) {
    for (size_t i = 0; i < OPTION_TEXTS; i++)
        put(text, "%s" PART, *option_text(&options, i) ? *option_text(&options, i) : "");
}

static void put_point(file_text *text, const double *at) {
    for (size_t i = 0; i < SCENE_INPUTS; i++)
        put(text, "%g ", at[i]);
}

/* Whatever the input says, no file is opened but one that is written here. */
static const char *take_path(bytes *input) {
    const char *text = take_text(input);
    if (!text || strncmp(text, "formula:", strlen("formula:")) == 0 || strcmp(text, "nuclear") == 0)
        return text;
    write_file("eos.table", (bytes){text, strlen(text)});
    return "eos.table";
}

static eos_table *take_table(bytes *input) {
    const char *path = take_path(input);
    eos_table *table = NULL;
    if (path && strcmp(path, "nuclear") == 0)
        return scene_nuclear_table();
    if (path && succeeded(eos_table_open(&table, path, OPTIONS(.limits = "memory=64MB"))))
        check_table(table);
    return table;
}

static eos_plan_options take_options(bytes *input) {
    eos_plan_options options = EOS_PLAN_OPTIONS_INIT;
    for (size_t i = 0; i < OPTION_TEXTS; i++)
        *option_text(&options, i) = take_text(input);
    return options;
}

static void take_point(bytes *input, double *at) {
    char *text = (char *)take_text(input);
    for (size_t i = 0; i < SCENE_INPUTS; i++)
        at[i] = text ? strtod(text, &text) : 1;
}

static file_text text_of_scene(const scene *s) {
    file_text text = {0};
    put_table(&text, s->tables[0]);
    put_table(&text, s->tables[1]);
    put_options(&text, s->options);
    put_point(&text, s->at);
    return text;
}

static eos_plan *create_plan(bytes input, double *at) {
    eos_table *first = take_table(&input), *second = take_table(&input);
    const eos_plan_options options = take_options(&input);
    take_point(&input, at);
    eos_plan *plan = NULL;
    if (first)
        succeeded(second ? eos_plan_create_mixture(&plan, 2, (const eos_table *[]){first, second},
                                                   &options)
                         : eos_plan_create(&plan, first, &options));
    eos_table_destroy(first);
    eos_table_destroy(second);
    return plan;
}

static void seed_questions(const char *name) {
    (void)name;
    for (size_t i = 0; i < SCENES; i++)
        add_text_seed(text_of_scene(&scenes[i]).bytes);
}

static void run_question(const char *name, bytes input) {
    (void)name;
    double at[SCENE_INPUTS];
    eos_plan *plan = create_plan(input, at);
    if (plan)
        use_plan(plan, at);
    eos_plan_destroy(plan);
}

static file_text text_of_model(const model_scene *s) {
    file_text text = {0};
    put_table(&text, s->table);
    put(&text, "%s" PART, s->options);
    put_point(&text, s->at);
    return text;
}

static eos_model *open_model(bytes input, double *at) {
    const char *path = take_path(&input), *options = take_text(&input);
    take_point(&input, at);
    file_text bounded = {0};
    put(&bounded, "%.9000s; limits=memory=64MB; threads=", options ? options : "");
    eos_model *model;
    succeeded(eos_model_open(&model, path, bounded.bytes));
    return model;
}

static void seed_models(const char *name) {
    (void)name;
    for (size_t i = 0; i < MODEL_SCENES; i++)
        add_text_seed(text_of_model(&model_scenes[i]).bytes);
    add_text_seed("1 1 1 2\n1 2 2 3\n2 1 3 2\n2 2 5 4\n" PART
                  "format=columns; names=rho,T,P,e; axes=rho,T\n file_units = rho=g/cc,T=eV,P=GPa,"
                  "e=MJ/kg; units=si; fields=P,e; material=; part=; ion_mass=0; method=cubic;"
                  "outside=nan,T=extrapolate; root=high; storage=float; phases=as-given" PART
                  "1500 3e6");
}

static void run_model(const char *name, bytes input) {
    (void)name;
    double at[SCENE_INPUTS];
    eos_model *model = open_model(input, at);
    if (model)
        use_model(model, at);
    eos_model_destroy(model);
}

/* Such an input is a point and then a block. */
static void add_block(void *block, size_t size, const double *at) {
    const size_t start = SCENE_INPUTS * sizeof *at;
    char *both = malloc(start + size);
    require(both);
    ((eos_block_header *)block)->checksum = 0;
    memcpy(both, at, start);
    memcpy(both + start, block, size);
    add_seed(both, start + size);
    free(both);
    free(block);
    free_texts();
}

static void seed_blocks(const char *name) {
    (void)name;
    double at[SCENE_INPUTS];
    for (size_t i = 0; i < SCENES; i++) {
        const file_text text = text_of_scene(&scenes[i]);
        eos_plan *plan = create_plan((bytes){text.bytes, text.size}, at);
        require(plan);
        add_block(export_plan(plan), eos_plan_block_size(plan), at);
        eos_plan_destroy(plan);
    }
    for (size_t i = 0; i < MODEL_SCENES; i++) {
        const file_text text = text_of_model(&model_scenes[i]);
        eos_model *model = open_model((bytes){text.bytes, text.size}, at);
        require(model);
        add_block(export_model(model), eos_model_block_size(model), at);
        eos_model_destroy(model);
    }
}

static void run_block(const char *name, bytes input) {
    (void)name;
    double at[SCENE_INPUTS];
    if (input.size < sizeof at)
        return;
    memcpy(at, input.data, sizeof at);
    use_forged_block((bytes){input.data + sizeof at, input.size - sizeof at}, at);
}

static void seed_paths(const char *name) {
    (void)name;
    for (const path_scene *s = path_scenes; s < path_scenes + PATH_SCENES; s++) {
        file_text text = {0};
        put_table(&text, s->table);
        put(&text, "%s" PART "%s" PART "%s" PART, s->kind, s->from, s->to);
        put_options(&text, (eos_plan_options){.method = "linear", .outside = "clamp"});
        add_text_seed(text.bytes);
    }
}

static void run_path(const char *name, bytes input) {
    (void)name;
    enum { ROWS = 3 };
    eos_table *table = take_table(&input);
    const char *kind = take_text(&input), *from = take_text(&input), *to = take_text(&input);
    const eos_plan_options options = take_options(&input);
    eos_path *path = NULL;
    if (table && succeeded(eos_path_create(&path, table, kind, from, to, ROWS, &options))) {
        const eos_variable *rho = eos_path_column(path, 0);
        require(rho->count >= 1 && rho->count <= ROWS);
        const uint32_t last = eos_path_flags(path)[rho->count - 1];
        require(*eos_path_message(path) ? last != 0 : rho->count == ROWS);
        char words[16];
        require(eos_path_describe_flags(path, last, words, sizeof words) > 0);
    }
    eos_path_destroy(path);
    eos_table_destroy(table);
}

const fuzz_target physics_target = {
    .name = "physics", .seed = seed_questions, .run = run_question, .seeded_runs = 400};
const fuzz_target model_open_target = {
    .name = "model-open", .seed = seed_models, .run = run_model, .seeded_runs = 150};
const fuzz_target path_target = {
    .name = "path", .seed = seed_paths, .run = run_path, .seeded_runs = 300};
const fuzz_target attach_physics_target = {.name = "attach-physics",
                                           .seed = seed_blocks,
                                           .run = run_block,
                                           .seeded_runs = 400,
                                           .keeps_size = true};
