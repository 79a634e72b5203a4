#include "formula.h"

#include "error.h"
#include "validate.h"

#include <eos/detail/model/formula_variable.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* How a table would be interpolated and stored means nothing to a formula. It keeps the bit of the
 * cubic method, so that one shape fits a set. */
#define IGNORED_USES (EOS_USES_NEAREST | EOS_USES_LOG | EOS_USES_FLOAT)
#define KNOWN_USES                                                                                 \
    (EOS_USES_FORMULA | EOS_USES_INVERSE | EOS_USES_CUBIC | EOS_USES_EXTRAPOLATE |                 \
     EOS_USES_DERIVATIVES | EOS_USES_BOUNDS | EOS_USES_PAIR | EOS_DETAIL_STATES |                  \
     EOS_DETAIL_LIMITS)

_Static_assert(EOS_DETAIL_OUTPUT_KINDS == 18,
               "a new kind of output needs its case in eos_detail_formula_derived");

/* Any other field that the question has computed from the samples would not be exact. */
static uint32_t member_of(const eos_question *q, const eos_variable *variable) {
    if (eos_table_lookup(q->table, variable->name) == variable)
        return eos_formula_member(variable);
    return variable == &q->enthalpy           ? EOS_DETAIL_MEMBER_H
           : strcmp(variable->name, "a") == 0 ? EOS_DETAIL_FORMULA_A
           : strcmp(variable->name, "g") == 0 ? EOS_DETAIL_FORMULA_G
                                              : EOS_DETAIL_MEMBERS;
}

static eos_status translate_output(eos_question *q, size_t index) {
    eos_detail_output *output = &q->outputs[index];
    bool is_known = true;
    for (size_t k = 0; k < output->source_count && output->kind != EOS_DETAIL_ABSENT; k++) {
        eos_detail_source *source = &output->sources[k];
        const eos_variable *variable = source->kind == EOS_DETAIL_AXIS
                                           ? eos_question_axis(q, source->where)
                                           : q->fields[source->where];
        *source = (eos_detail_source){EOS_DETAIL_FIELD, member_of(q, variable), 0};
        is_known &= source->where != EOS_DETAIL_MEMBERS;
    }
    if (!is_known)
        return EOS_FAIL(EOS_ERROR_QUESTION, "%s is not available for this formula",
                        q->output_names[index]);
    return EOS_SUCCESS;
}

/* A side that cannot be extrapolated is clamped instead. */
static void set_limits(eos_detail_axis *axis, uint32_t dir, double low, double high,
                       bool goes_below) {
    const uint32_t stops = EOS_DETAIL_LOST | EOS_DETAIL_CLAMPED(dir);
    goes_below &= !(axis->below & stops);
    axis->low = low;
    axis->high = axis->reach_high = high;
    axis->reach_low = goes_below ? -high : low;
    axis->below |= goes_below ? 0 : EOS_DETAIL_CLAMPED(dir);
    axis->above |= EOS_DETAIL_CLAMPED(dir);
    axis->is_log = 0;
}

static eos_status translate(eos_question *q, eos_detail_formula *f) {
    eos_detail_grid *grid = &q->grid;
    grid->uses = (grid->uses & ~IGNORED_USES) | EOS_USES_FORMULA;
    if ((grid->uses & ~KNOWN_USES) || q->method > EOS_METHOD_NEAREST)
        return EOS_FAIL(EOS_ERROR_QUESTION,
                        "a formula takes only the options given, get, outside, root and floor");
    for (uint32_t i = 0; i < grid->inputs; i++)
        if ((f->given[i] = member_of(q, q->given[i])) == EOS_DETAIL_MEMBERS)
            return EOS_FAIL(EOS_ERROR_QUESTION, "this formula cannot be given %s",
                            q->input_names[i]);
    if (q->solved == 2 && (f->given[0] > EOS_DETAIL_MEMBER_H || f->given[1] > EOS_DETAIL_MEMBER_H))
        return EOS_FAIL(EOS_ERROR_QUESTION, "a formula can be given a or g only with rho or T");
    for (uint32_t dir = 0; dir < 2; dir++)
        if (q->table_axis[dir] == 0)
            set_limits(&grid->axes[dir], dir, f->rho_low, f->rho_high, false);
        else
            set_limits(&grid->axes[dir], dir, 0, f->T_high, f->family != EOS_DETAIL_TILLOTSON);
    grid->key = (eos_detail_source){0};
    for (size_t k = 0; k < q->output_count; k++)
        EOS_TRY(translate_output(q, k));
    return EOS_SUCCESS;
}

static size_t size_of(const eos_detail_formula *f) {
    return sizeof *f + (size_t)f->pieces * sizeof(eos_detail_fit_piece);
}

eos_status eos_prepare_formula(eos_question *q, eos_block *block) {
    eos_formula *formula = malloc(sizeof *formula);
    if (!formula)
        return EOS_FAIL_MEMORY("a formula");
    eos_status status = eos_formula_read(formula, q->table);
    if (status == EOS_SUCCESS)
        status = translate(q, &formula->constants);
    if (status == EOS_SUCCESS)
        status = eos_block_append(block, formula, size_of(&formula->constants), EOS_BLOCK_ALIGNMENT,
                                  &q->grid.values);
    free(formula);
    return status;
}

static eos_detail_window window_of(double low, double high) {
    const uint64_t start = eos_lane_to_bits(low);
    return (eos_detail_window){start, low < high ? eos_lane_to_bits(high) - start : 0};
}

void eos_formula_fill_view(struct eos_model_view *view, const unsigned char *block) {
    const eos_detail_formula *f = eos_detail_formula_of(block, &view->grid);
    const eos_detail_output *members = (const eos_detail_output *)(block + view->grid.outputs);
    if (f->pressure_unit != 1 || members[EOS_DETAIL_MEMBER_CS].scale != 1 ||
        (members[EOS_DETAIL_MEMBER_S].kind == EOS_DETAIL_ABSENT &&
         f->family != EOS_DETAIL_TILLOTSON))
        return;
    /* A gas's sound speed is to need no floor. The others test the size of e in place of the heat,
     * which in us-up is greater by what the cold energy lacks. */
    const double least_heat =
        f->family == EOS_DETAIL_GAS ? 2 * f->least_cs2 / (f->gamma * f->gruneisen) : 0;
    const double lack = f->T0 > 0 ? f->T0 * exp(f->gruneisen) : 0;
    view->formula_rho = window_of(f->rho_low, f->rho_high);
    view->formula_T = window_of(least_heat / f->cv, f->T_high);
    view->formula_heat = window_of(least_heat, f->cv * (f->T_high / 2 - lack));
}

bool eos_formula_grid_is_valid(const unsigned char *bytes, uint64_t size,
                               const eos_detail_grid *grid, uint32_t outputs) {
    if (grid->rank != 2 || (grid->uses & ~KNOWN_USES) || grid->axes[1].input >= grid->inputs ||
        grid->axes[0].input >= 2 || grid->tables || grid->tables_size || grid->guide.baselines ||
        grid->guide.entries || grid->guide.defers || grid->pair ||
        !eos_block_holds(size, grid->values, 1, sizeof(eos_detail_formula), sizeof(double)) ||
        !eos_block_holds(size, grid->outputs, outputs, sizeof(eos_detail_output), sizeof(double)))
        return false;
    const eos_detail_formula *f = eos_detail_formula_of(bytes, grid);
    const bool needs_fit = f->family == EOS_DETAIL_US_UP || f->family == EOS_DETAIL_TILLOTSON;
    bool is_valid = f->family <= EOS_DETAIL_TILLOTSON && needs_fit == (f->pieces > 0) &&
                    size_of(f) <= size - grid->values;
    const eos_detail_output *list = (const eos_detail_output *)(bytes + grid->outputs);
    for (uint32_t k = 0; k < outputs; k++)
        is_valid &= list[k].kind < EOS_DETAIL_OUTPUT_KINDS && list[k].dirs[0] < 2 &&
                    (grid->inputs == 2 || list[k].kind == EOS_DETAIL_LEAST ||
                     list[k].kind == EOS_DETAIL_GREATEST);
    return is_valid;
}
