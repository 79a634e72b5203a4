/* A call that does not fit its view gives NaN and a flag, and writes no more than its outputs. */
#include <eos/inline.h>

#include <math.h>
#include <stdio.h>

typedef struct pairing {
    eos_plan_options options;
    eos_shape shape;
    uint32_t flags;
} pairing;

#define ASK(...)                                                                                   \
    { sizeof(eos_plan_options), __VA_ARGS__ }
#define WRONG EOS_FLAG_WRONG_VIEW

static const pairing pairings[] = {
    {ASK(.get = "f"), {2, 1, 0}, 0},
    {ASK(.get = "f"), {2, 1, EOS_USES_LOG | EOS_USES_HOLES | EOS_USES_DERIVATIVES}, 0},
    {ASK(.get = "f"), {1, 1, 0}, WRONG},
    {ASK(.get = "f"), {3, 1, 0}, WRONG},
    {ASK(.get = "f"), {2, 2, 0}, WRONG},
    {ASK(.get = "f,f"), {2, 1, 0}, WRONG},
    {ASK(.get = "f"), {2, 1, EOS_USES_INVERSE}, WRONG},
    {ASK(.get = "f"), {2, 1, EOS_USES_CUBIC}, WRONG},
    {ASK(.get = "f", .given = "x,f"), {2, 1, 0}, WRONG},
    {ASK(.get = "f", .method = "cubic"), {2, 1, 0}, WRONG},
    {ASK(.get = "f", .method = "nearest"), {2, 1, 0}, WRONG},
    {ASK(.get = "f", .log = "x"), {2, 1, 0}, WRONG},
    {ASK(.get = "f", .outside = "extrapolate"), {2, 1, 0}, WRONG},
    {ASK(.get = "f", .storage = "float"), {2, 1, 0}, WRONG},
    {ASK(.get = "f2"), {2, 1, 0}, WRONG},
    {ASK(.get = "df/dx"), {2, 1, 0}, WRONG},
    {ASK(.get = "min(f)", .given = "x"), {2, 1, 0}, WRONG},
};

static int answers(const eos_view *view, eos_shape shape, uint32_t flags) {
    const double in[] = {1.5, 1.5, 1.5};
    double out[] = {-1, -1, -1};
    int right = eos_view_eval_as(view, shape, in, out) == flags;
    for (uint32_t k = 0; k < 3; k++)
        right = right && (k >= shape.outputs ? out[k] == -1
                          : flags            ? isnan(out[k])
                                             : out[k] == 2.5);
    return right;
}

int main(void) {
    const double nodes[] = {1, 2}, whole[] = {1, 2, 3, 4}, holed[] = {1, 2, 3, NAN};
    const eos_variable axes[] = {{.values = nodes, .count = 2}, {.values = nodes, .count = 2}};
    const eos_variable fields[] = {{.values = whole}, {.values = holed}};
    const eos_table_data data = {sizeof data, 2, axes, 2, fields, 0, NULL, EOS_ORDER_C};
    eos_table *table;
    int failed = eos_table_create(&table, &data) != EOS_SUCCESS;
    for (size_t i = 0; !failed && i < sizeof pairings / sizeof *pairings; i++) {
        const pairing *p = &pairings[i];
        eos_plan *plan;
        eos_view view;
        failed = eos_plan_create(&plan, table, &p->options) || eos_plan_view(plan, &view) ||
                 !answers(&view, p->shape, p->flags) ||
                 !eos_view_fits(&view, eos_view_shape(&view));
        view.layout = EOS_VIEW_LAYOUT + 1;
        failed = failed || !answers(&view, p->shape, WRONG);
        if (failed)
            printf("pairing %zu failed. %s\n", i, eos_last_error());
        eos_plan_destroy(plan);
    }
    eos_table_destroy(table);
    return failed;
}
