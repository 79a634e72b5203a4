/* Workloads with computed quantities, pairs, fluids, formulas, mixtures and paths. */
#include "core/tables.h"
#include "hosts.h"

#include <eos/inline.h>
#include <eos/state.h>

#include <stdlib.h>

eos_table *open_scene_table(const char *name) {
    eos_table *table;
    if (strcmp(name, "nuclear") == 0)
        return scene_nuclear_table();
    assert_that(eos_table_open(&table, name, NULL) == EOS_SUCCESS, "%s", eos_last_error());
    return table;
}

eos_plan *plan_scene(const scene *s) {
    eos_table *tables[] = {open_scene_table(s->tables[0]),
                           s->tables[1] ? open_scene_table(s->tables[1]) : NULL};
    eos_plan *plan;
    STEP(tables[1]
             ? eos_plan_create_mixture(&plan, 2, (const eos_table *const *)tables, &s->options)
             : eos_plan_create(&plan, tables[0], &s->options));
    eos_table_destroy(tables[0]);
    eos_table_destroy(tables[1]);
    return plan;
}

/* The point itself, and then with one input at a time multiplied by something. */
static void look_near(const eos_plan *plan, const double *at) {
    static const double factors[] = {1, 1.1, NAN, 0.7, 1e-320, 1e300, -1};
    enum { POINTS = LENGTH(factors) };
    double in[SCENE_INPUTS][POINTS], out[SCENE_OUTPUTS][POINTS] = {{0}}, *to[SCENE_OUTPUTS];
    uint32_t flags[POINTS];
    for (size_t k = 0; k < POINTS; k++)
        for (size_t i = 0; i < SCENE_INPUTS; i++)
            in[i][k] = at[i] * (k % 2 == i ? factors[k] : 1);
    for (size_t i = 0; i < SCENE_OUTPUTS; i++)
        to[i] = out[i];
    STEP(eos_eval(plan, POINTS, (const double *[]){in[0], in[1], in[2], in[3]}, to, flags));
    assert_that(!(flags[0] & EOS_FLAG_NO_ROOT) && isfinite(out[0][0]), "no answer at %g, %g", at[0],
                at[1]);
    digest(out, sizeof out);
    digest(flags, sizeof flags);
}

static void play(const scene *s) {
    eos_plan *plan = plan_scene(s);
    look_near(plan, s->at);
    digest_text(eos_plan_log(plan));
    const size_t size = eos_plan_block_size(plan);
    void *block = aligned_alloc(EOS_BLOCK_ALIGNMENT, size);
    STEP(eos_plan_export(plan, block, size));
    eos_plan_destroy(plan);
    STEP(eos_plan_attach(&plan, block, size, &OPTIONS(.device = "cpu:scalar")));
    look_near(plan, s->at);
    eos_plan_destroy(plan);
    free(block);
}

static void open_model(size_t number) {
    eos_model *model;
    const eos_plan *plan;
    eos_model_view view;
    STEP(eos_model_open(&model, model_scenes[number].table, model_scenes[number].options));
    STEP(eos_model_get_plan(model, "rho,e", &plan));
    look_near(plan, model_scenes[number].at);
    const size_t size = eos_model_block_size(model);
    void *block = aligned_alloc(EOS_BLOCK_ALIGNMENT, size);
    STEP(eos_model_export(model, block, size));
    eos_model_destroy(model);
    STEP(eos_model_attach_view(&view, block, size, block));
    digest(&view.grid, sizeof view.grid);
    free(block);
}

static void attach_view(void) {
    eos_plan *plan =
        plan_scene(&(scene){{"smooth.csv"}, {sizeof(eos_plan_options), .device = "external"}, {0}});
    const size_t size = eos_plan_block_size(plan);
    void *block = aligned_alloc(EOS_BLOCK_ALIGNMENT, size);
    eos_view view;
    STEP(eos_plan_export(plan, block, size));
    eos_plan_destroy(plan);
    STEP(eos_plan_attach_view(&view, block, size, block));
    digest(&view.grid, sizeof view.grid);
    free(block);
}

static void follow_path(size_t number) {
    enum { ROWS = 4 };
    eos_table *table = open_scene_table(path_scenes[number].table);
    const char *kind = path_scenes[number].kind, *from = path_scenes[number].from;
    eos_path *path;
    REFUSED(eos_path_create(&path, table, kind, from, "Ye=1", ROWS, NULL), EOS_ERROR_ARGUMENT);
    STEP(eos_path_create(&path, table, kind, from, path_scenes[number].to, ROWS, NULL));
    const eos_variable *column;
    for (size_t i = 0; (column = eos_path_column(path, i)); i++)
        digest(column->values, column->count * sizeof *column->values);
    digest_text(eos_path_message(path));
    eos_path_destroy(path);
    eos_table_destroy(table);
}

static void run(size_t number) {
    enum { MODELS = SCENES, PATHS = MODELS + MODEL_SCENES, VIEW = PATHS + PATH_SCENES };
    if (number < MODELS)
        play(&scenes[number]);
    else if (number < PATHS)
        open_model(number - MODELS);
    else if (number < VIEW)
        follow_path(number - PATHS);
    else
        attach_view();
}

const workloads physics_workloads = {"physics", run, SCENES + MODEL_SCENES + PATH_SCENES + 1, true};
