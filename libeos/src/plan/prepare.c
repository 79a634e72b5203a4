#include "prepare.h"

#include "block/axis.h"
#include "budget.h"
#include "error.h"
#include "fluid.h"
#include "formula.h"
#include "members.h"
#include "units/units.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MATERIALS = 1 << 16 };

static eos_status prepare_axes(eos_question *q, eos_block *tables) {
    for (size_t dir = 0; dir < q->grid.rank; dir++) {
        const eos_variable *nodes = eos_question_axis(q, dir);
        eos_detail_axis *axis = &q->grid.axes[dir];
        EOS_TRY(eos_axis_check(axis, nodes->values, nodes->count, nodes->name));
        EOS_TRY(eos_axis_prepare(axis, nodes->values, nodes->count, q->method == EOS_METHOD_CUBIC,
                                 tables));
        q->grid.uses |= eos_axis_uses(axis, nodes->values, q->grid.uses);
    }
    uint64_t end;
    return eos_block_extend(tables, 0, EOS_BLOCK_ALIGNMENT, &end);
}

static void place_grid(eos_block *block, const eos_detail_grid *grid, size_t position) {
    eos_view *view = &eos_block_header_of(block)->view;
    memcpy(block->bytes + view->grids + position * sizeof *grid, grid, sizeof *grid);
    view->uses |= grid->uses;
    view->uses_all &= grid->uses;
    if (position == 0)
        memcpy(&view->grid, grid, sizeof *grid);
}

static eos_status add_table(eos_block *block, eos_question *q, bool for_gpu) {
    eos_block tables = {NULL, 0};
    eos_status status = prepare_axes(q, &tables);
    if (status == EOS_SUCCESS)
        status = eos_block_append(block, tables.bytes, tables.size, EOS_BLOCK_ALIGNMENT,
                                  &q->grid.tables);
    q->grid.tables_size = (uint32_t)tables.size;
    free(tables.bytes);
    EOS_TRY(status);
    return eos_prepare_values(q, for_gpu, block);
}

static eos_status add_grid(eos_block *block, eos_question *q, size_t position, bool for_gpu) {
    EOS_TRY(eos_table_is_formula(q->table) ? eos_prepare_formula(q, block)
                                           : add_table(block, q, for_gpu));
    EOS_TRY(eos_block_append(block, q->outputs, q->output_count * sizeof *q->outputs,
                             EOS_BLOCK_ALIGNMENT, &q->grid.outputs));
    if (eos_block_is_on_isochores(&q->grid, q->outputs, q->output_count))
        q->grid.uses |= EOS_DETAIL_ISOCHORES;
    place_grid(block, &q->grid, position);
    return EOS_SUCCESS;
}

eos_status eos_prepare_log_text(eos_block *block, const eos_question *q) {
    char *logs = eos_question_log_text(q);
    const eos_status status =
        logs ? eos_block_append_string(block, logs) : EOS_FAIL_MEMORY("a plan");
    free(logs);
    return status;
}

static eos_status add_text(eos_block *block, const eos_question *q) {
    const size_t start = block->size;
    for (uint32_t i = 0; i < q->grid.inputs; i++) {
        EOS_TRY(eos_block_append_string(block, q->input_names[i]));
        EOS_TRY(eos_block_append_string(block, q->given[i]->units));
        EOS_TRY(eos_block_append_string(block, q->given[i]->name));
    }
    for (size_t i = 0; i < q->output_count; i++) {
        EOS_TRY(eos_block_append_string(block, q->output_names[i]));
        EOS_TRY(eos_block_append_string(block, q->output_units[i]));
    }
    EOS_TRY(eos_prepare_log_text(block, q));
    eos_block_header *header = eos_block_header_of(block);
    header->text = start;
    header->text_size = block->size - start;
    header->view.inputs = q->grid.inputs;
    header->view.outputs = (uint32_t)q->output_count;
    return EOS_SUCCESS;
}

eos_status eos_match_units(const char *name, const char *own, const char *first) {
    eos_unit a, b;
    const char *quantity = eos_name_standard(name);
    if (strcmp(own, first) == 0 ||
        (*own && *first && eos_unit_parse(&a, own, quantity) &&
         eos_unit_parse(&b, first, quantity) && eos_unit_ratio(a.factor, b.factor) == 1 &&
         a.offset == b.offset && eos_unit_same_dimensions(&a, &b)))
        return EOS_SUCCESS;
    return EOS_FAIL(EOS_ERROR_UNITS,
                    "%s is in \"%s\", but in \"%s\" for the first material; open every table in "
                    "the same units",
                    name, own, first);
}

static eos_status match_question(const eos_question *q, const eos_question *first) {
    if (q->grid.rank != first->grid.rank)
        return EOS_FAIL(EOS_ERROR_QUESTION, "its table has rank %u, and the first has rank %u",
                        q->grid.rank, first->grid.rank);
    for (size_t i = 0; i < q->grid.inputs; i++)
        EOS_TRY(eos_match_units(q->input_names[i], q->given[i]->units, first->given[i]->units));
    for (size_t i = 0; i < q->output_count; i++)
        EOS_TRY(eos_match_units(q->output_names[i], q->output_units[i], first->output_units[i]));
    return EOS_SUCCESS;
}

static int compare_ids(const void *a, const void *b) {
    const int32_t x = *(const int32_t *)a, y = *(const int32_t *)b;
    return (x > y) - (x < y);
}

eos_status eos_prepare_begin(eos_block *block, size_t count, const int32_t *ids) {
    if (count > MAX_MATERIALS)
        return EOS_FAIL(EOS_ERROR_LIMIT, "a set has at most %d materials", MAX_MATERIALS);
    uint64_t start, grids, id_list = 0;
    EOS_TRY(eos_block_extend(block, sizeof(eos_block_header), 1, &start));
    EOS_TRY(eos_block_extend(block, count * sizeof(eos_detail_grid), EOS_BLOCK_ALIGNMENT, &grids));
    if (ids) {
        EOS_TRY(eos_block_append(block, ids, count * sizeof *ids, sizeof *ids, &id_list));
        int32_t *sorted = (int32_t *)(block->bytes + id_list);
        qsort(sorted, count, sizeof *sorted, compare_ids);
        for (size_t i = 1; i < count; i++)
            if (sorted[i] == sorted[i - 1])
                return EOS_FAIL(EOS_ERROR_ARGUMENT, "the material id %d is used twice", sorted[i]);
    }
    eos_block_header *header = eos_block_header_of(block);
    memcpy(header->magic, EOS_BLOCK_MAGIC, sizeof header->magic);
    header->view.layout = EOS_VIEW_LAYOUT;
    header->view.materials = ids ? (uint32_t)count : 0;
    header->view.uses_all = ~0U;
    header->view.ids = id_list;
    header->view.grids = grids;
    return EOS_SUCCESS;
}

static size_t position_of(const eos_block *block, const int32_t *id) {
    const eos_view *view = &eos_block_header_of(block)->view;
    const int32_t *sorted = (const int32_t *)(block->bytes + view->ids);
    return (size_t)((const int32_t *)bsearch(id, sorted, view->materials, sizeof *id, compare_ids) -
                    sorted);
}

eos_status eos_prepare_finish(eos_block *block) {
    uint64_t end;
    EOS_TRY(eos_block_extend(block, EOS_BLOCK_SLACK, EOS_BLOCK_ALIGNMENT, &end));
    eos_block_header_of(block)->view.plain = eos_block_plain_outputs(block->bytes);
    eos_block_header_of(block)->size = block->size;
    eos_block_header_of(block)->checksum = eos_block_checksum(block->bytes, block->size);
    return EOS_SUCCESS;
}

static void copy_names(eos_question_names *names, const eos_question *q) {
    *names = (eos_question_names){.input_count = q->grid.inputs, .output_count = q->output_count};
    memcpy((void *)names->inputs, (const void *)q->input_names, sizeof names->inputs);
    memcpy((void *)names->outputs, (const void *)q->output_names, sizeof names->outputs);
}

/* Whether a question that has failed is to be put again with the phases as given, which then are in
 * `again`. So a table's own default never makes a question impossible. */
static bool falls_back(eos_status status, eos_block *block, size_t count,
                       const eos_table *const *tables, const eos_plan_options *options,
                       eos_plan_options *again) {
    bool is_default = false;
    for (size_t i = 0; i < count; i++)
        is_default |= eos_fluid_is_default(tables[i], options);
    if ((status != EOS_ERROR_QUESTION && status != EOS_ERROR_UNITS) || !is_default ||
        (options->given && strstr(options->given, "quality")) ||
        (options->get && strstr(options->get, "quality")))
        return false;
    *again = *options;
    again->phases = "as-given";
    free(block->bytes);
    *block = (eos_block){NULL, 0};
    return true;
}

eos_status eos_prepare(eos_block *block, size_t count, const eos_table *const *tables,
                       const int32_t *ids, const eos_plan_options *options, bool for_gpu) {
    EOS_TRY(eos_prepare_begin(block, count, ids));
    eos_question *first = NULL;
    eos_question_names names;
    eos_status status = EOS_SUCCESS;
    for (size_t i = 0; i < count && status == EOS_SUCCESS; i++) {
        eos_question *q;
        status = eos_question_create(&q, tables[i], options, first ? &names : NULL);
        if (status == EOS_SUCCESS) {
            q->material_count = count;
            status = first ? match_question(q, first) : add_text(block, q);
        }
        if (status == EOS_SUCCESS)
            status = eos_budget_check(q, block->size, options->limits);
        if (status == EOS_SUCCESS)
            status = add_grid(block, q, ids ? position_of(block, &ids[i]) : 0, for_gpu);
        if (status != EOS_SUCCESS && ids)
            eos_error_prepend("material %d: ", ids[i]);
        if (first)
            eos_question_destroy(q);
        else if ((first = q))
            copy_names(&names, first);
    }
    eos_question_destroy(first);
    eos_plan_options again;
    if (falls_back(status, block, count, tables, options, &again))
        return eos_prepare(block, count, tables, ids, &again, for_gpu);
    return status == EOS_SUCCESS ? eos_prepare_finish(block) : status;
}

/* The first question that the table can answer stores the fields, in the layout that suits it. */
static eos_status add_questions(eos_block *block, const eos_table *table,
                                const eos_plan_options *options, bool for_gpu,
                                eos_question **questions) {
    const eos_question *owner = NULL;
    for (uint32_t i = 0; i < EOS_DETAIL_QUESTIONS; i++) {
        eos_question_names names;
        EOS_TRY(eos_members_list(table, i, &names));
        if (names.input_count == 0)
            continue;
        names.owner = owner;
        EOS_TRY(eos_question_create(&questions[i], table, options, &names));
        if (questions[i]->is_degenerate) {
            eos_question_destroy(questions[i]);
            questions[i] = NULL;
            continue;
        }
        questions[i]->guide_sixths = owner ? 1 : 4;
        if (!owner) {
            owner = questions[i];
            EOS_TRY(add_text(block, owner));
            EOS_TRY(eos_budget_check(owner, block->size, options->limits));
        }
        EOS_TRY(add_grid(block, questions[i], i, for_gpu));
        eos_block_header_of(block)->view.questions |= 1U << i;
    }
    if (!owner)
        return EOS_FAIL(EOS_ERROR_QUESTION,
                        "a model needs two of rho, T, P and e that fix the state");
    /* A question without an answer is never asked, but its grid is valid all the same. */
    for (uint32_t i = 0; i < EOS_DETAIL_QUESTIONS; i++)
        if (!questions[i])
            place_grid(block, &owner->grid, i);
    return eos_prepare_finish(block);
}

eos_status eos_prepare_model(eos_block *block, const eos_table *table,
                             const eos_plan_options *options, bool for_gpu) {
    EOS_TRY(eos_prepare_begin(block, EOS_DETAIL_QUESTIONS, NULL));
    eos_question *questions[EOS_DETAIL_QUESTIONS] = {NULL};
    const eos_status status = add_questions(block, table, options, for_gpu, questions);
    for (size_t i = 0; i < EOS_DETAIL_QUESTIONS; i++)
        eos_question_destroy(questions[i]);
    eos_plan_options again;
    return falls_back(status, block, 1, &table, options, &again)
               ? eos_prepare_model(block, table, &again, for_gpu)
               : status;
}
