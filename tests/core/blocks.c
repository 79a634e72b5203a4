/* Exporting a block and attaching to it. */
#include "fluid_tables.h"
#include "state_cases.h"
#include "tables.h"

#include "plan/validate.h"

#include <eos/inline.h>

#include <stdlib.h>

enum { POINTS = 37 };

typedef struct exported {
    unsigned char *bytes;
    size_t size;
    double in[2 * POINTS], out[3 * POINTS];
    int32_t ids[POINTS];
    uint32_t flags[POINTS];
} exported;

/* Linear or cubic, for one axis and then for a pair. */
static void export_one(exported *e, int kind) {
    const bool is_pair = kind / 2;
    uint64_t seed = 12;
    eos_table *tables[] = {table_rough(2, ROUGH_BUMPY, &seed), table_rough(2, ROUGH_HOLES, &seed)};
    eos_plan *plan;
    assert_ok(eos_plan_create_set(&plan, 2, (const eos_table *const *)tables, (int32_t[]){0, 1},
                                  &OPTIONS(.given = is_pair ? "P,h" : "rho,e",
                                           .get = is_pair ? "T,dT/dh,e" : "T,cs,min(P)",
                                           .method = kind % 2 ? "cubic" : "linear")));
    for (size_t k = 0; k < COUNT(e->in); k++) {
        e->in[k] = test_uniform(&seed, 0, 60);
        e->ids[k % POINTS] = (int32_t)(k % 2);
    }
    batch_eval(plan, POINTS, e->in, e->ids, e->out, e->flags);
    e->size = eos_plan_block_size(plan);
    e->bytes = aligned_alloc(EOS_BLOCK_ALIGNMENT, e->size);
    assert_fails(eos_plan_export(plan, e->bytes, e->size - 1), EOS_ERROR_ARGUMENT, "needs");
    assert_ok(eos_plan_export(plan, e->bytes, e->size));
    eos_plan_destroy(plan);
    eos_table_destroy(tables[0]);
    eos_table_destroy(tables[1]);
}

START_TEST(an_attached_plan_uses_the_block_in_place) {
    exported e, again;
    export_one(&e, _i);
    eos_plan *plan;
    eos_view view;
    assert_ok(eos_plan_attach(&plan, e.bytes, e.size, NULL));
    assert_ok(eos_plan_view_for_layout(plan, &view, EOS_VIEW_LAYOUT));
    ck_assert_ptr_eq(view.block, e.bytes);
    ck_assert_str_eq(eos_plan_output_name(plan, 2), _i / 2 ? "e" : "min(P)");
    batch_eval(plan, POINTS, e.in, e.ids, again.out, again.flags);
    for (size_t i = 0; i < COUNT(e.out); i++)
        ck_assert(same_bits(e.out[i], again.out[i]) &&
                  e.flags[i % POINTS] == again.flags[i % POINTS]);
    eos_plan_destroy(plan);
    free(e.bytes);
}
END_TEST

START_TEST(damage_is_refused) {
    exported e;
    export_one(&e, 0);
    eos_plan *plan;
    assert_fails(eos_plan_attach(&plan, e.bytes, e.size - 1, NULL), EOS_ERROR_FORMAT, "cut short");
    assert_fails(eos_plan_attach(&plan, e.bytes, 8, NULL), EOS_ERROR_FORMAT, "cut short");
    assert_fails(eos_plan_attach(&plan, e.bytes + 8, e.size - 8, NULL), EOS_ERROR_ARGUMENT,
                 "aligned");
    assert_fails(eos_plan_attach(&plan, e.bytes, e.size, &OPTIONS(.get = "P")), EOS_ERROR_ARGUMENT,
                 "only device and threads");
    for (size_t i = 0; i < e.size; i += 1 + i / 100) {
        e.bytes[i] ^= 4;
        assert_that(eos_plan_attach(&plan, e.bytes, e.size, NULL) == EOS_ERROR_FORMAT && !plan,
                    "byte %zu went unnoticed", i);
        e.bytes[i] ^= 4;
    }
    free(e.bytes);
}
END_TEST

/* With a right checksum a changed block may pass, but then no lookup may leave it. */
START_TEST(forgery_is_refused_or_harmless) {
    exported e;
    export_one(&e, _i);
    eos_block_header *header = (eos_block_header *)e.bytes;
    uint64_t seed = 1;
    size_t refused = 0;
    for (int trial = 0; trial < 3000; trial++) {
        const size_t at = test_random(&seed) % (trial % 2 ? e.size : 2048);
        const unsigned char change = (unsigned char)(1U << test_random(&seed) % 8);
        e.bytes[at] ^= change;
        const uint64_t checksum = header->checksum;
        header->checksum = eos_block_checksum(e.bytes, e.size);
        eos_plan *plan;
        if (eos_plan_attach(&plan, e.bytes, e.size, NULL) != EOS_SUCCESS)
            refused++;
        else if (header->view.outputs <= 3 && header->view.materials)
            batch_eval(plan, POINTS, e.in, e.ids, e.out, e.flags);
        eos_plan_destroy(plan);
        header->checksum = checksum;
        e.bytes[at] ^= change;
    }
    ck_assert_uint_gt(refused, 300);
    free(e.bytes);
}
END_TEST

/* One bit of a model's header, grids or members at a time. AddressSanitizer watches the states. */
START_TEST(a_forged_model_is_refused_or_harmless) {
    uint64_t seed = 5;
    static const char *const methods[] = {NULL, NULL, "cubic", NULL, "consistent"};
    const bool is_fluid = _i > 2;
    eos_table *table = is_fluid ? table_van_der_waals(8, 0.8)
                                : table_rough(2 + (size_t)_i % 2, ROUGH_HOLES, &seed);
    eos_model *model;
    assert_ok(eos_model_create(
        &model, table, &OPTIONS(.method = methods[_i], .phases = is_fluid ? "equilibrium" : NULL)));
    const size_t size = eos_model_block_size(model);
    unsigned char *bytes = aligned_alloc(EOS_BLOCK_ALIGNMENT, size);
    assert_ok(eos_model_export(model, bytes, size));
    eos_model_destroy(model);
    eos_table_destroy(table);
    eos_block_header *header = (eos_block_header *)bytes;
    const eos_detail_grid *grids = (const eos_detail_grid *)(bytes + header->view.grids);
    size_t refused = 0, accepted = 0;
    for (int trial = 0; trial < 1500; trial++) {
        const eos_detail_grid *grid = &grids[test_random(&seed) % EOS_DETAIL_QUESTIONS];
        const size_t parts[][2] = {{0, sizeof *header},
                                   {(size_t)((const unsigned char *)grid - bytes), sizeof *grid},
                                   {grid->outputs, EOS_DETAIL_MEMBERS * sizeof(eos_detail_output)},
                                   {grid->fluid, sizeof(eos_detail_fluid)}};
        const size_t *part = parts[trial % (3 + is_fluid)],
                     at = part[0] + test_random(&seed) % part[1];
        const unsigned char change = (unsigned char)(1U << test_random(&seed) % 8);
        bytes[at] ^= change;
        const uint64_t checksum = header->checksum;
        header->checksum = eos_block_checksum(bytes, size);
        const eos_status status = eos_model_attach(&model, bytes, size, NULL);
        ck_assert(status == EOS_SUCCESS || (status == EOS_ERROR_FORMAT && !model));
        *(model ? &accepted : &refused) += 1;
        for (int point = 0; model && point < 4; point++) {
            eos_model_view view;
            eos_state states[EACH_STATE];
            assert_ok(eos_model_get_view(model, &view));
            const double in[] = {test_uniform(&seed, -5, 60), test_uniform(&seed, -5, 60),
                                 test_uniform(&seed, -5, 60)};
            call_each_state(&view, in, states);
        }
        eos_model_destroy(model);
        header->checksum = checksum;
        bytes[at] ^= change;
    }
    ck_assert(refused > 300 && accepted > 100);
    free(bytes);
}
END_TEST

/* A forward lookup reads no guide, but forms its address. */
START_TEST(an_unused_offset_must_lie_in_the_block) {
    const eos_variable line = {.values = (double[]){1, 2}, .count = 2};
    const eos_table_data data = {sizeof data, 1, &line, 1, &line, .order = EOS_ORDER_C};
    eos_table *table;
    eos_plan *plan;
    assert_ok(eos_table_create(&table, &data));
    assert_ok(eos_plan_create(&plan, table, NULL));
    const size_t size = eos_plan_block_size(plan);
    eos_block_header *header = aligned_alloc(EOS_BLOCK_ALIGNMENT, size);
    assert_ok(eos_plan_export(plan, header, size));
    eos_plan_destroy(plan);
    eos_table_destroy(table);
    eos_view *view = &header->view;
    *(_i ? &view->grid.guide.baselines : &view->grid.guide.entries) = UINT64_MAX - 15;
    memcpy((char *)header + view->grids, &view->grid, sizeof view->grid);
    header->checksum = eos_block_checksum((unsigned char *)header, size);
    assert_fails(eos_plan_attach(&plan, header, size, NULL), EOS_ERROR_FORMAT, "layout");
    free(header);
}
END_TEST

/* Inside the saturation curve, the table's cell is found only for a plan that says it needs it. */
START_TEST(a_fluid_that_reads_a_field_must_say_so) {
    eos_table *table = table_van_der_waals(20, 0.85);
    eos_plan *plan;
    assert_ok(eos_plan_create(&plan, table, &OPTIONS(.get = "P", .phases = "equilibrium")));
    const size_t size = eos_plan_block_size(plan);
    unsigned char *bytes = aligned_alloc(EOS_BLOCK_ALIGNMENT, size);
    assert_ok(eos_plan_export(plan, bytes, size));
    eos_plan_destroy(plan);
    eos_table_destroy(table);
    eos_block_header *header = (eos_block_header *)bytes;
    eos_detail_fluid *fluid = (eos_detail_fluid *)(bytes + header->view.grid.fluid);
    eos_detail_output *output = (eos_detail_output *)(bytes + header->view.grid.outputs);
    *(_i ? output->sources : fluid->given) = fluid->fields[0];
    header->checksum = eos_block_checksum(bytes, size);
    assert_fails(eos_plan_attach(&plan, bytes, size, NULL), EOS_ERROR_FORMAT, "fluid");
    free(bytes);
}
END_TEST

enum { OF_PLAN, OF_SET, OF_MIXTURE, OF_MODEL, KINDS };

static unsigned char *export_kind(int kind, const char *device, size_t *size) {
    uint64_t seed = 3;
    eos_table *table = table_rough(2, ROUGH_SMOOTH, &seed);
    const eos_table *const tables[] = {table, table};
    const eos_plan_options *options = &OPTIONS(.device = device);
    eos_plan *plan = NULL;
    eos_model *model = NULL;
    assert_ok(kind == OF_PLAN  ? eos_plan_create(&plan, table, options)
              : kind == OF_SET ? eos_plan_create_set(&plan, 2, tables, (int32_t[]){4, 9}, options)
              : kind == OF_MIXTURE ? eos_plan_create_mixture(&plan, 2, tables, options)
                                   : eos_model_create(&model, table, options));
    *size = plan ? eos_plan_block_size(plan) : eos_model_block_size(model);
    unsigned char *block = aligned_alloc(EOS_BLOCK_ALIGNMENT, *size);
    assert_ok(plan ? eos_plan_export(plan, block, *size) : eos_model_export(model, block, *size));
    eos_plan_destroy(plan);
    eos_model_destroy(model);
    eos_table_destroy(table);
    return block;
}

/* A view leads to the copy, or after a refusal to nothing. tests/ports has the lookups in it. */
static eos_status attach_view(int kind, const void *block, size_t size, const void *copy) {
    eos_view view = {.layout = EOS_VIEW_LAYOUT};
    eos_model_view states = {.layout = EOS_VIEW_LAYOUT, .answers = ~0U, .plain_calls = ~0U};
    const eos_status status = kind == OF_MODEL ? eos_model_attach_view(&states, block, size, copy)
                                               : eos_plan_attach_view(&view, block, size, copy);
    ck_assert_ptr_eq(kind == OF_MODEL ? states.block : view.block, status ? NULL : copy);
    if (status != EOS_SUCCESS && kind == OF_MODEL) {
        eos_state each[EACH_STATE];
        call_each_state(&states, AT(1, 1, 1), each);
        for (size_t call = 0; call < EACH_STATE; call++)
            ck_assert(each[call].flags == EOS_FLAG_WRONG_VIEW && isnan(each[call].P));
    } else if (status != EOS_SUCCESS) {
        ck_assert_uint_ne(view.layout, EOS_VIEW_LAYOUT);
    }
    return status;
}

START_TEST(a_view_is_attached_only_to_a_sound_block) {
    size_t size;
    unsigned char *block = export_kind(_i, "external", &size);
    unsigned char *copy = aligned_alloc(EOS_BLOCK_ALIGNMENT, size); /* never set, and never read */
    assert_ok(attach_view(_i, block, size, copy));
    for (size_t cut = 1; cut <= size; cut += 1 + cut / 4)
        assert_fails(attach_view(_i, block, size - cut, copy), EOS_ERROR_FORMAT, "cut short");
    assert_fails(attach_view(_i, block, size, copy + 8), EOS_ERROR_ARGUMENT, "copy is NULL or not");
    assert_fails(attach_view(_i, block, size, NULL), EOS_ERROR_ARGUMENT, "copy is NULL");
    assert_fails(attach_view(_i, block + 8, size - 8, copy), EOS_ERROR_ARGUMENT, "aligned");
    assert_fails(attach_view(_i, NULL, size, copy), EOS_ERROR_ARGUMENT, "block is NULL");
    assert_fails(attach_view(_i == OF_MODEL ? OF_PLAN : OF_MODEL, block, size, copy),
                 EOS_ERROR_FORMAT, _i == OF_MODEL ? "is a model's" : "is a plan's");
    block[size / 2] ^= 1;
    assert_fails(attach_view(_i, block, size, copy), EOS_ERROR_FORMAT, "damaged");
    block[size / 2] ^= 1;

    eos_block_header *header = (eos_block_header *)block;
    header->view.layout--;
    header->checksum = eos_block_checksum(block, size);
    assert_fails(attach_view(_i, block, size, copy), EOS_ERROR_FORMAT, "has layout");
    free(block);

    block = export_kind(_i, "cpu", &size);
    assert_fails(attach_view(_i, block, size, copy), EOS_ERROR_ARGUMENT, "laid out for a CPU");
    free(block);
    free(copy);
}
END_TEST

/* A program with other headers has views of another size, so nothing may be written. */
START_TEST(a_view_needs_this_librarys_headers) {
    size_t size;
    unsigned char *block = export_kind(_i ? OF_MODEL : OF_PLAN, "external", &size);
    void *view = malloc(1);
    assert_fails(_i ? eos_model_attach_view_for_layout(view, block, size, block, 1)
                    : eos_plan_attach_view_for_layout(view, block, size, block, 1),
                 EOS_ERROR_UNAVAILABLE, "compile it again");
    assert_fails(_i ? eos_model_attach_view(NULL, block, size, block)
                    : eos_plan_attach_view(NULL, block, size, block),
                 EOS_ERROR_ARGUMENT, "view is NULL");
    free(view);
    free(block);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    tcase_add_loop_test(tests, an_attached_plan_uses_the_block_in_place, 0, 4);
    tcase_add_test(tests, damage_is_refused);
    tcase_add_loop_test(tests, forgery_is_refused_or_harmless, 0, 3);
    tcase_add_loop_test(tests, a_forged_model_is_refused_or_harmless, 0, 5);
    tcase_add_loop_test(tests, a_fluid_that_reads_a_field_must_say_so, 0, 2);
    tcase_add_loop_test(tests, an_unused_offset_must_lie_in_the_block, 0, 2);
    tcase_add_loop_test(tests, a_view_is_attached_only_to_a_sound_block, 0, KINDS);
    tcase_add_loop_test(tests, a_view_needs_this_librarys_headers, 0, 2);
}
