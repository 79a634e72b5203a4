/* From tables to a mixture's block. */
#include "mixture.h"

#include "error.h"
#include "formula/formula.h"
#include "prepare.h"
#include "thermo/thermo.h"
#include "units/units.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A search for T starts here, in K: where tables are smooth, and not far above their loops. */
#define FIRST_T 3e4

typedef struct builder {
    eos_block *block;
    const eos_table *const *tables;
    eos_plan_options options;
    bool for_gpu;
    eos_mixture_question question;
    eos_question *first; /* the first material's own, which has the units */
    uint64_t mixture;    /* offset */
} builder;

static eos_status check_table(const eos_table *table, const eos_table *first) {
    static const char *const names[] = {"rho", "T", "P", "e"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const eos_variable *variable = eos_table_lookup(table, names[i]);
        if (table->rank != 2 || !variable ||
            (eos_table_axis_index(table, variable) >= 0) != (i < 2)) {
            eos_error_set("a mixture needs the axes rho and T and the fields P and e, and the "
                          "table has ");
            eos_table_append_names(table);
            return EOS_ERROR_QUESTION;
        }
        EOS_TRY(
            eos_match_units(names[i], variable->units, eos_table_lookup(first, names[i])->units));
    }
    const char *units = eos_table_lookup(table, "T")->units;
    if (eos_thermo_absolute_zero(units) != 0)
        return EOS_FAIL(EOS_ERROR_UNITS, "a mixture needs an absolute T, not one in %s", units);
    return EOS_SUCCESS;
}

static eos_status add_plan(builder *b, const eos_table *table, const eos_plan_options *options,
                           eos_detail_inner_plan *plan) {
    eos_block inner = {NULL, 0};
    eos_limits limits;
    eos_status status = eos_limits_parse(&limits, options->limits);
    if (status == EOS_SUCCESS)
        status = eos_prepare(&inner, 1, &table, NULL, options, b->for_gpu);
    if (status == EOS_SUCCESS)
        status = eos_limits_check(&limits, EOS_LIMIT_MEMORY, (double)(b->block->size + inner.size),
                                  "the plan needs");
    if (status == EOS_SUCCESS) {
        plan->grid = eos_block_header_of(&inner)->view.grid;
        status =
            eos_block_append(b->block, inner.bytes, inner.size, EOS_BLOCK_ALIGNMENT, &plan->block);
    }
    free(inner.bytes);
    return status;
}

static eos_status find_ranges(const builder *b, const eos_table *table,
                              eos_detail_ingredient *ingredient) {
    const eos_detail_grid *grid = &ingredient->forward.grid;
    const eos_detail_axis *rho = &grid->axes[grid->axes[0].input != 0],
                          *T = &grid->axes[grid->axes[0].input == 0];
    ingredient->rho_low = fmax(rho->low, 1e-40);
    ingredient->rho_high = rho->high;
    ingredient->T_low = T->low;
    ingredient->T_high = T->high;
    if (ingredient->rho_high <= ingredient->rho_low)
        return EOS_FAIL(EOS_ERROR_QUESTION, "its densities are not positive");
    double least, greatest;
    EOS_TRY(eos_table_range(table, "P", &least, &greatest));
    if (grid->uses & EOS_USES_FORMULA) {
        const eos_detail_formula *f = eos_detail_formula_of(
            b->block->bytes + ingredient->forward.block, &ingredient->forward.grid);
        least =
            f->family == EOS_DETAIL_JWL || (f->family == EOS_DETAIL_GAS && f->P_inf == 0) ? 0 : -1;
    }
    ingredient->P_low = least >= 0 ? -1e-300 : -EOS_DETAIL_MIX_MOST_P;
    return EOS_SUCCESS;
}

/* A stored cs or cv may be in units of its own, which must then agree too. */
static eos_status match_outputs(builder *b, const eos_table *table) {
    eos_question *own;
    EOS_TRY(eos_question_create(&own, table, &b->options, NULL));
    if (!b->first) {
        b->first = own;
        return EOS_SUCCESS;
    }
    eos_status status = EOS_SUCCESS;
    for (size_t k = 0; k < own->output_count && status == EOS_SUCCESS; k++)
        status =
            eos_match_units(own->output_names[k], own->output_units[k], b->first->output_units[k]);
    eos_question_destroy(own);
    return status;
}

static eos_status add_ingredient(builder *b, size_t index) {
    const eos_table *table = b->tables[index];
    if (!table)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "its table is NULL");
    EOS_TRY(check_table(table, b->tables[0]));
    EOS_TRY(match_outputs(b, table));
    eos_detail_ingredient ingredient;
    EOS_TRY(add_plan(b, table, &b->options, &ingredient.alone));
    eos_plan_options options = b->options;
    options.outside = options.root = NULL;
    options.given = "rho,T";
    options.get = EOS_DETAIL_FORWARD_OUTPUTS;
    EOS_TRY(add_plan(b, table, &options, &ingredient.forward));
    options.given = "P,T";
    options.get = EOS_DETAIL_INVERSE_OUTPUTS;
    EOS_TRY(add_plan(b, table, &options, &ingredient.inverse[0]));
    ingredient.inverse[1] = ingredient.inverse[0];
    ingredient.inverse[1].grid.high_root = 1;
    EOS_TRY(find_ranges(b, table, &ingredient));
    memcpy(b->block->bytes + b->mixture + sizeof(eos_detail_mixture) + index * sizeof ingredient,
           &ingredient, sizeof ingredient);
    return EOS_SUCCESS;
}

/* The whole's outputs are in the units of a lone material's, which may be those of a stored field.
 */
static eos_status scale_output(const builder *b, const eos_scales *scales,
                               eos_detail_output *output) {
    const eos_table *table = b->tables[0];
    const char *name = b->first->output_names[output->dirs[1]],
               *units = b->first->output_units[output->dirs[1]];
    if (output->kind == EOS_DETAIL_MIX_GRUNEISEN) {
        const double factor = eos_unit_factor(units, 0, 0, 0); /* as for a percentage */
        output->scale = isnan(factor) ? 1 : eos_unit_ratio(1, factor);
        return EOS_SUCCESS;
    }
    if (output->kind < EOS_DETAIL_MIX_H || output->kind >= EOS_DETAIL_MIX_OWN_RHO ||
        scales->energy == 0)
        return EOS_SUCCESS;
    eos_unit wanted, T = {.factor = 1};
    if (!eos_unit_parse(&wanted, units, name) || wanted.mass != 0 ||
        wanted.length != (output->kind == EOS_DETAIL_MIX_CS ? 1 : 2) ||
        (output->kind == EOS_DETAIL_MIX_CV &&
         !eos_unit_parse(&T, eos_table_lookup(table, "T")->units, "T")))
        return EOS_FAIL(EOS_ERROR_UNITS, "a mixture cannot give %s in \"%s\"", name, units);
    const double own =
        output->kind == EOS_DETAIL_MIX_CS ? sqrt(scales->energy) : scales->energy / T.factor;
    output->scale = eos_unit_ratio(own, wanted.factor);
    return EOS_SUCCESS;
}

static eos_status set_scales(builder *b) {
    const eos_table *table = b->tables[0];
    eos_mixture_question *q = &b->question;
    eos_scales scales;
    const eos_status status =
        eos_thermo_scales(&scales, table, eos_table_lookup(table, "rho"),
                          eos_table_lookup(table, "P"), eos_table_lookup(table, "e"));
    if (status != EOS_SUCCESS) {
        eos_error_prepend("a mixture ");
        return status;
    }
    q->mixture.pressure_unit = 1 / scales.pressure;
    eos_unit T;
    q->mixture.first_T =
        eos_unit_parse(&T, eos_table_lookup(table, "T")->units, "T") ? FIRST_T / T.factor : FIRST_T;
    for (size_t k = 0; k < q->get.count; k++)
        EOS_TRY(scale_output(b, &scales, &q->outputs[k]));
    return EOS_SUCCESS;
}

static eos_status add_text(builder *b) {
    const eos_mixture_question *q = &b->question;
    eos_block *block = b->block;
    const size_t start = block->size;
    for (size_t i = 0; i < 2 + q->mixture.count; i++) {
        char fraction[24];
        snprintf(fraction, sizeof fraction, "X%zu", i - 1);
        EOS_TRY(eos_block_append_string(block, i < 2 ? q->given.names[i] : fraction));
        EOS_TRY(eos_block_append_string(block, i < 2 ? b->first->given[i]->units : ""));
        EOS_TRY(eos_block_append_string(block, i < 2 ? b->first->given[i]->name : fraction));
    }
    for (size_t k = 0; k < q->get.count; k++) {
        const eos_detail_output *output = &q->outputs[k];
        EOS_TRY(eos_block_append_string(block, q->get.names[k]));
        EOS_TRY(eos_block_append_string(block, output->kind == EOS_DETAIL_MIX_OWN_VOLUME
                                                   ? ""
                                                   : b->first->output_units[output->dirs[1]]));
    }
    EOS_TRY(eos_prepare_log_text(block, b->first));
    eos_block_header_of(block)->text = start;
    eos_block_header_of(block)->text_size = block->size - start;
    return EOS_SUCCESS;
}

static eos_status add_grid(builder *b) {
    const eos_mixture_question *q = &b->question;
    eos_detail_grid grid = {.values = b->mixture, .rank = 2, .uses = EOS_DETAIL_MIXTURE};
    grid.axes[0].below = q->mixture.policy; /* where a plan looks for the policy `error` */
    EOS_TRY(eos_block_append(b->block, q->outputs, q->get.count * sizeof *q->outputs,
                             EOS_BLOCK_ALIGNMENT, &grid.outputs));
    eos_view *view = &eos_block_header_of(b->block)->view;
    view->inputs = 2 + q->mixture.count;
    view->outputs = (uint32_t)q->get.count;
    view->uses = view->uses_all = grid.uses;
    view->grid = grid;
    memcpy(b->block->bytes + view->grids, &grid, sizeof grid);
    memcpy(b->block->bytes + b->mixture, &q->mixture, sizeof q->mixture);
    return EOS_SUCCESS;
}

static eos_status build(builder *b, size_t count) {
    EOS_TRY(eos_mixture_question_read(&b->question, count, &b->options));
    b->options.given = b->options.given && *b->options.given ? b->options.given : "rho,T";
    b->options.get = b->question.alone_get;
    b->options.mix = b->options.floor = NULL;
    EOS_TRY(eos_prepare_begin(b->block, 1, NULL));
    EOS_TRY(eos_block_extend(b->block,
                             sizeof(eos_detail_mixture) + count * sizeof(eos_detail_ingredient),
                             EOS_BLOCK_ALIGNMENT, &b->mixture));
    for (size_t i = 0; i < count; i++) {
        const eos_status status = add_ingredient(b, i);
        if (status != EOS_SUCCESS) {
            eos_error_prepend("material %zu: ", i + 1);
            return status;
        }
    }
    EOS_TRY(set_scales(b));
    EOS_TRY(add_text(b));
    EOS_TRY(add_grid(b));
    return eos_prepare_finish(b->block);
}

eos_status eos_prepare_mixture(eos_block *block, size_t count, const eos_table *const *tables,
                               const eos_plan_options *options, bool for_gpu) {
    if (count == 0 || !tables)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "a mixture needs at least one table");
    if (count > EOS_MAX_MIXED)
        return EOS_FAIL(EOS_ERROR_LIMIT, "a mixture has at most %d materials, not %zu",
                        EOS_MAX_MIXED, count);
    builder *b = calloc(1, sizeof *b);
    if (!b)
        return EOS_FAIL_MEMORY("a mixture");
    b->block = block;
    b->tables = tables;
    b->options = *options;
    b->for_gpu = for_gpu;
    const eos_status status = build(b, count);
    eos_name_list_free(&b->question.given);
    eos_name_list_free(&b->question.get);
    eos_question_destroy(b->first);
    free(b);
    return status;
}
