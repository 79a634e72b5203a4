#include "lookups.h"

#include "core/state_cases.h"
#include "hosts/scenes.h"
#include "plan/validate.h"

#include <eos/inline.h>

#include <stdlib.h>

/* Those near a given point are fewer, since they are for solvers that can take long. */
enum { POINTS = 19, POINTS_NEAR = 5 };

static size_t count_points(const double *at) {
    return at ? POINTS_NEAR : POINTS;
}

static double input_at(size_t input, size_t point, const double *at) {
    static const double values[POINTS] = {0.5, 1,    1.0005,   2,         3,   4,      40,
                                          0,   -1,   7,        23,        1e9, -1e300, 5e-324,
                                          NAN, 0.25, INFINITY, -INFINITY, 1.5};
    static const double factors[POINTS_NEAR] = {1, 1.3, 0.4, 1e9, -1};
    if (at)
        return at[input % SCENE_INPUTS] * (point % 2 == input ? factors[point] : 1);
    return values[(point * (1 + 2 * input) + input) % POINTS];
}

/* Returns a digest of the answers. */
static uint64_t look_up(const eos_plan *plan, const double *at) {
    const size_t count = count_points(at);
    static double in[EOS_MAX_INPUTS][POINTS], out[EOS_MAX_OUTPUTS][POINTS];
    eos_array inputs[EOS_MAX_INPUTS], outputs[EOS_MAX_OUTPUTS];
    int32_t materials[POINTS];
    uint32_t flags[POINTS];
    for (size_t k = 0; k < count; k++) {
        for (size_t i = 0; i < EOS_MAX_INPUTS; i++)
            in[i][k] = input_at(i, k, at);
        materials[k] = (int32_t[]){7, -1, 7, 0}[k % 4];
    }
    for (size_t i = 0; i < EOS_MAX_INPUTS; i++)
        inputs[i] = (eos_array){in[i], sizeof(double), EOS_TYPE_DOUBLE};
    for (size_t i = 0; i < eos_plan_output_count(plan); i++) {
        outputs[i] = (eos_array){out[i], sizeof(double), EOS_TYPE_DOUBLE};
        require(eos_plan_output_name(plan, i) && eos_plan_output_units(plan, i));
    }
    eos_view view;
    require(eos_plan_view(plan, &view) == EOS_SUCCESS);
    eos_batch batch = EOS_BATCH_INIT;
    eos_counts counts = {0};
    batch.count = count;
    batch.in = inputs;
    batch.out = outputs;
    batch.flags = flags;
    batch.counts = &counts;
    batch.materials = view.materials ? materials : NULL;
    const eos_status status = eos_eval_batch(plan, &batch);
    require(status == EOS_SUCCESS || status == EOS_ERROR_OUTSIDE);
    /* All other inline lookups run the mathematics that the scalar kernel just has. */
    for (size_t k = 0; k < count; k++) {
        double results[EOS_MAX_OUTPUTS];
        eos_detail_try_plain(&view, view.plain, (double[]){in[0][k], in[1][k]}, results);
    }
    char words[16];
    require(eos_plan_describe_flags(plan, flags[count - 2], words, sizeof words) > 0);
    uint64_t digest = 0;
    for (size_t k = 0; k < count; k++)
        for (size_t i = 0; i < eos_plan_output_count(plan); i++)
            digest = 31 * digest + flags[k] + (isnan(out[i][k]) ? 1 : eos_lane_to_bits(out[i][k]));
    return digest;
}

static uint64_t ask_model(const eos_model *model, const double *at) {
    const size_t count = count_points(at);
    uint64_t digest = 0;
    static const char *const calls[] = {"rho,e",    "rho,T",    "rho,P", "P,T", "rho,e,Ye",
                                        "rho,T,Ye", "rho,P,Ye", "P,h",   "P,s", "rho,s"};
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        const eos_plan *plan;
        if (succeeded(eos_model_get_plan(model, calls[i], &plan)))
            digest += look_up(plan, at);
    }
    eos_model_view view;
    require(eos_model_get_view(model, &view) == EOS_SUCCESS);
    for (size_t k = 0; k < count; k++) {
        eos_state states[EACH_STATE];
        call_each_state(
            &view, (double[]){input_at(0, k, at), input_at(1, k, at), input_at(2, k, at)}, states);
    }
    return digest;
}

void *export_model(const eos_model *model) {
    void *block = aligned_alloc(EOS_BLOCK_ALIGNMENT, eos_model_block_size(model));
    require(block && eos_model_export(model, block, eos_model_block_size(model)) == EOS_SUCCESS);
    return block;
}

void *export_plan(const eos_plan *plan) {
    void *block = aligned_alloc(EOS_BLOCK_ALIGNMENT, eos_plan_block_size(plan));
    require(block && eos_plan_export(plan, block, eos_plan_block_size(plan)) == EOS_SUCCESS);
    return block;
}

static bool attach(const void *block, size_t size, const char *device, const double *at,
                   uint64_t *digest) {
    eos_plan_options options = EOS_PLAN_OPTIONS_INIT;
    options.device = device;
    eos_plan *plan;
    eos_model *model = NULL;
    if (succeeded(eos_plan_attach(&plan, block, size, &options)))
        *digest = look_up(plan, at);
    else if (succeeded(eos_model_attach(&model, block, size, &options)))
        *digest = ask_model(model, at);
    const bool attached = plan || model;
    eos_plan_destroy(plan);
    eos_model_destroy(model);
    return attached;
}

void use_plan(const eos_plan *plan, const double *at) {
    void *block = export_plan(plan);
    uint64_t digest = 0;
    require(attach(block, eos_plan_block_size(plan), "cpu:scalar", at, &digest));
    require(digest == look_up(plan, at));
    free(block);
}

void use_model(const eos_model *model, const double *at) {
    void *block = export_model(model);
    uint64_t digest = 0;
    require(attach(block, eos_model_block_size(model), "cpu:scalar", at, &digest));
    require(digest == ask_model(model, at));
    free(block);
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

void use_forged_block(bytes input, const double *at) {
    void *block;
    uint64_t unused;
    require(posix_memalign(&block, EOS_BLOCK_ALIGNMENT, input.size) == 0);
    memcpy(block, input.data, input.size);
    if (input.size >= sizeof(eos_block_header))
        seal(block, input.size);
    if (attach(block, input.size, "cpu:scalar", at, &unused))
        require(attach(block, input.size, "cpu", at, &unused));
    free(block);
}
