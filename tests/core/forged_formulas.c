/* The blocks of formulas and mixtures, cut short or changed under a right checksum. A changed block
 * may pass, but then every lookup must end, and stay within it: AddressSanitizer watches. */
#include "formula_cases.h"
#include "state_cases.h"

#include "plan/validate.h"

#include <eos/detail/mixture/layout.h>
#include <eos/detail/model/formula.h>

#include <stdlib.h>

enum { OF_PAIR, OF_BOUNDS, OF_MODEL, OF_MIXTURE, OF_PARTIAL_MIXTURE, KINDS };

typedef struct forgery {
    eos_block_header *header;
    size_t size;
} forgery;

static forgery export_kind(int kind) {
    static const double nodes[] = {1, 1e4}, P[] = {1e3, 1e7, 1e7, 1e11}, e[] = {1e3, 1e3, 1e7, 1e7};
    eos_table *tables[] = {
        table_in(kind == OF_MODEL ? METAL : ROCK, NULL), table_in(EXPLOSIVE, NULL),
        table_of(2, LIST({"rho", "kg/m^3", nodes, .count = 2}, {"T", "K", nodes, .count = 2}), 2,
                 LIST({"P", "Pa", P, .count = 4}, {"e", "J/kg", e, .count = 4}))};
    eos_plan *plan = NULL;
    eos_model *model = NULL;
    assert_ok(kind == OF_PAIR
                  ? eos_plan_create(&plan, tables[0], &OPTIONS(.given = "P,h", .get = "T,dT/dh,cs"))
              : kind == OF_BOUNDS
                  ? eos_plan_create(&plan, tables[0], &OPTIONS(.given = "T", .get = "min(P)"))
              : kind == OF_MODEL
                  ? eos_model_create(&model, tables[0], NULL)
                  : eos_plan_create_mixture(
                        &plan, 3, (const eos_table *const *)tables,
                        &OPTIONS(.given = "rho,e", .get = "T,cs,rho2", .floor = "cs=1",
                                 .mix = kind == OF_MIXTURE ? NULL : "partial-pressure")));
    forgery f = {NULL, plan ? eos_plan_block_size(plan) : eos_model_block_size(model)};
    f.header = aligned_alloc(EOS_BLOCK_ALIGNMENT, f.size);
    assert_ok(plan ? eos_plan_export(plan, f.header, f.size)
                   : eos_model_export(model, f.header, f.size));
    eos_plan_destroy(plan);
    eos_model_destroy(model);
    for (size_t i = 0; i < COUNT(tables); i++) /* NOLINT(bugprone-sizeof-expression) */
        eos_table_destroy(tables[i]);
    return f;
}

/* Attaches a copy of exactly this size, and uses it if it passes. Returns whether it did. */
static bool passes(int kind, const void *bytes, size_t size, uint64_t *seed) {
    void *copy = memcpy(aligned_alloc(EOS_BLOCK_ALIGNMENT, size), bytes, size);
    eos_plan *plan = NULL;
    eos_model *model = NULL;
    const eos_status status = kind == OF_MODEL ? eos_model_attach(&model, copy, size, NULL)
                                               : eos_plan_attach(&plan, copy, size, NULL);
    assert_that(status == EOS_SUCCESS || status == EOS_ERROR_FORMAT, "%s", eos_last_error());
    double in[EOS_MAX_INPUTS] = {0}, out[EOS_MAX_OUTPUTS];
    for (size_t i = 0; i < 5; i++)
        in[i] = test_uniform(seed, 0.2, 1) * (i == 0   ? 3e3
                                              : i == 1 ? 5e6
                                                       : test_random(seed) % 4 != 0);
    const double *inputs[EOS_MAX_INPUTS];
    double *outputs[EOS_MAX_OUTPUTS];
    for (size_t i = 0; i < COUNT(out); i++) {
        inputs[i % COUNT(in)] = &in[i % COUNT(in)];
        outputs[i] = &out[i];
    }
    if (plan) /* any status will do: the plan may have become a set, or changed its policy */
        (void)eos_eval(plan, 1, inputs, outputs, NULL);
    if (model) {
        eos_model_view view;
        eos_state states[EACH_STATE];
        assert_ok(eos_model_get_view(model, &view));
        call_each_state(&view, in, states);
    }
    eos_plan_destroy(plan);
    eos_model_destroy(model);
    free(copy);
    return status == EOS_SUCCESS;
}

static void seal(eos_block_header *header, size_t size) {
    header->checksum = eos_block_checksum((const unsigned char *)header, size);
}

/* The header owns up to the new size, so that only the offsets can tell. */
START_TEST(a_shortened_block_is_refused) {
    const forgery f = export_kind(_i);
    uint64_t seed = 1;
    ck_assert(passes(_i, f.header, f.size, &seed));
    for (size_t size = f.size - EOS_BLOCK_ALIGNMENT; size > sizeof *f.header;
         size -= EOS_BLOCK_ALIGNMENT * (1 + (f.size - size) / 4096)) {
        ck_assert(!passes(_i, f.header, size, &seed));
        f.header->size = size;
        seal(f.header, size);
        assert_that(!passes(_i, f.header, size, &seed), "%zu of %zu bytes pass", size, f.size);
        if (size < f.size / 8)
            break;
    }
    free(f.header);
}
END_TEST

/* One bit of a block's grid, which has a copy to agree with, or of its outputs or constants. */
static void change(eos_block_header *header, eos_detail_grid *other_copy, uint64_t *seed) {
    unsigned char *bytes = (unsigned char *)header;
    eos_view *view = &header->view;
    const size_t size = header->size;
    eos_detail_grid *grids = (eos_detail_grid *)(bytes + view->grids);
    eos_detail_grid *grid = grids + test_random(seed) % eos_detail_grid_count(view);
    const size_t constants = view->uses & EOS_DETAIL_MIXTURE ? sizeof(eos_detail_mixture)
                             : view->uses & EOS_USES_FORMULA ? offsetof(eos_detail_formula, powers)
                                                             : 8;
    const struct {
        void *start;
        size_t size;
    } parts[] = {{view, offsetof(eos_view, grid)},
                 {grid, sizeof *grid},
                 {&grid->key, sizeof *grid - offsetof(eos_detail_grid, key)},
                 {bytes + grid->outputs, view->outputs * sizeof(eos_detail_output)},
                 {bytes + grid->values, constants},
                 {bytes + grid->values, 24}};
    const size_t part = test_random(seed) % COUNT(parts);
    /* The high bits of a double change it most. */
    const size_t at = test_random(seed) % parts[part].size | (test_random(seed) % 3 ? 0 : 7);
    ((unsigned char *)parts[part].start)[at] ^= (unsigned char)(1U << test_random(seed) % 8);
    view->grid = grids[0];
    if (other_copy)
        *other_copy = grids[0];
    seal(header, size);
}

START_TEST(a_forgery_is_refused_or_harmless) {
    const forgery f = export_kind(_i);
    eos_block_header *header = aligned_alloc(EOS_BLOCK_ALIGNMENT, f.size);
    const int trials = getenv("EOS_LONG_TESTS") ? 20000 : 400;
    int passed = 0;
    uint64_t seed = 2;
    for (int trial = 0; trial < trials; trial++) {
        unsigned char *bytes = memcpy(header, f.header, f.size);
        if (_i >= OF_MIXTURE && trial % 3 != 0) {
            eos_detail_ingredient *own =
                (eos_detail_ingredient *)(bytes + header->view.grid.values +
                                          sizeof(eos_detail_mixture)) +
                test_random(&seed) % 3;
            eos_detail_inner_plan *inner = trial % 2   ? &own->forward
                                           : trial % 4 ? &own->alone
                                                       : &own->inverse[1];
            if (trial % 3 == 1)
                change((eos_block_header *)(bytes + inner->block), &inner->grid, &seed);
            else /* its ranges, and the offset of its first plan */
                ((unsigned char *)own)[test_random(&seed) % 48 | (trial % 2 ? 7 : 0)] ^=
                    (unsigned char)(1U << test_random(&seed) % 8);
            seal(header, f.size);
        } else {
            change(header, NULL, &seed);
        }
        passed += passes(_i, header, f.size, &seed);
    }
    assert_that(passed > trials / 4 && passed < trials * 9 / 10, "%d of %d pass", passed, trials);
    free(header);
    free(f.header);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    tcase_add_loop_test(tests, a_shortened_block_is_refused, 0, KINDS);
    tcase_add_loop_test(tests, a_forgery_is_refused_or_harmless, 0, KINDS);
}
