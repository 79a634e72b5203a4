#include "backend.h"

#include <eos/inline.h>

static const char *device = "cpu";
static bool by_inline, by_thrust, is_fast;

void backend_select(const char *variant) {
    by_inline = strcmp(variant, "inline") == 0;
    by_thrust = strncmp(variant, "thrust:", 7) == 0;
    device = by_inline ? "cpu" : by_thrust ? variant + 7 : variant;

    const double nodes[] = {0, 1}, values[] = {0, 1, 2, 3};
    const eos_variable axes[] = {{.values = nodes, .count = 2}, {.values = nodes, .count = 2}};
    const eos_variable field = {.values = values};
    const eos_table_data data = {sizeof data, 2, axes, 1, &field, 0, NULL, EOS_ORDER_C};
    const eos_plan_options options = backend_options(OPTIONS());
    eos_table *table;
    eos_plan *plan = NULL, *best = NULL;
    if (eos_table_create(&table, &data) == EOS_SUCCESS &&
        eos_plan_create(&plan, table, &options) == EOS_ERROR_UNAVAILABLE)
        test_skip(eos_last_error());
    if (plan && eos_plan_create(&best, table, NULL) == EOS_SUCCESS)
        is_fast = !by_inline && !by_thrust && strcmp(device, "cpu:neon") != 0 &&
                  (strcmp(device, "cuda") == 0 || strcmp(device, eos_plan_device(best)) == 0);
    eos_plan_destroy(best);
    eos_plan_destroy(plan);
    eos_table_destroy(table);
}

bool backend_is_thrust(void) {
    return by_thrust;
}

bool backend_is_fast(void) {
    return is_fast;
}

eos_plan_options backend_options(eos_plan_options options) {
    options.device = device;
    options.search = by_thrust ? "thrust" : NULL;
    return options;
}

eos_plan *backend_plan(const eos_table *table, eos_plan_options options) {
    eos_plan *plan;
    options = backend_options(options);
    assert_ok(eos_plan_create(&plan, table, &options));
    return plan;
}

void batch_eval(const eos_plan *plan, size_t count, const double *in, const int32_t *materials,
                double *out, uint32_t *flags) {
    eos_array inputs[EOS_MAX_INPUTS], outputs[EOS_MAX_OUTPUTS];
    for (size_t i = 0; i < eos_plan_input_count(plan); i++)
        inputs[i] = (eos_array){in + i * count, sizeof *in, EOS_TYPE_DOUBLE};
    for (size_t i = 0; i < eos_plan_output_count(plan); i++)
        outputs[i] = (eos_array){out + i * count, sizeof *out, EOS_TYPE_DOUBLE};
    eos_batch batch = EOS_BATCH_INIT;
    batch.count = count;
    batch.in = inputs;
    batch.out = outputs;
    batch.flags = flags;
    batch.materials = materials;
    const eos_status status = eos_eval_batch(plan, &batch);
    bool failed = false;
    for (size_t k = 0; k < count; k++)
        failed = failed || (flags[k] & EOS_FLAG_ERROR);
    assert_that(status == (failed ? EOS_ERROR_OUTSIDE : EOS_SUCCESS), "status %d: %s", (int)status,
                eos_last_error());
}

void inline_eval(const eos_plan *plan, size_t count, const double *in, const int32_t *materials,
                 double *out, uint32_t *flags) {
    eos_view view;
    assert_ok(eos_plan_view(plan, &view));
    for (size_t k = 0; k < count; k++) {
        double given[EOS_MAX_RANK] = {0}, got[EOS_MAX_OUTPUTS] = {0};
        for (size_t i = 0; i < view.inputs; i++)
            given[i] = in[i * count + k];
        flags[k] = materials ? eos_view_eval_material(&view, materials[k], given, got)
                             : eos_view_eval(&view, given, got);
        for (size_t i = 0; i < view.outputs; i++)
            out[i * count + k] = got[i];
    }
}

void backend_eval(const eos_plan *plan, size_t count, const double *in, const int32_t *materials,
                  double *out, uint32_t *flags) {
    (by_inline ? inline_eval : batch_eval)(plan, count, in, materials, out, flags);
}

answer ask(const eos_table *table, eos_plan_options options, const double *point) {
    eos_plan *plan = backend_plan(table, options);
    answer result = {{0}, ""};
    uint32_t flags = 0;
    ck_assert_uint_le(eos_plan_output_count(plan), sizeof result.out / sizeof *result.out);
    backend_eval(plan, 1, point, NULL, result.out, &flags);
    eos_plan_describe_flags(plan, flags, result.flags, sizeof result.flags);
    eos_plan_destroy(plan);
    return result;
}

bool same_bits(double a, double b) {
    return eos_lane_to_bits(a) == eos_lane_to_bits(b) || (isnan(a) && isnan(b));
}
