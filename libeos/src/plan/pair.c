#include "pair.h"

#include "error.h"
#include "nodes.h"
#include "thermo/thermo.h"

#include <math.h>

bool eos_pair_is_enthalpy(const eos_table *table, const char *name) {
    return eos_derived_kind(name) == EOS_DETAIL_ENTHALPY && !eos_table_lookup(table, name);
}

static bool is_axis(const eos_question *q, const eos_variable *variable) {
    return eos_table_axis_index(q->table, variable) >= 0;
}

bool eos_pair_is_given(const eos_question *q) {
    size_t fields = 0;
    for (size_t i = 0; i < q->grid.inputs; i++)
        fields += q->given[i] == &q->enthalpy ? 2 : !is_axis(q, q->given[i]);
    return fields >= 2;
}

/* With no root, the variable that comes first here keeps its value. It does not depend on the order
 * of the inputs, so no result does. */
static size_t precedence(const eos_question *q, const eos_variable *variable) {
    static const char *const first[] = {"P", "T", "e", "s"};
    const size_t count = sizeof first / sizeof *first;
    if (variable == eos_thermo_density(q->table))
        return 0;
    for (size_t i = 0; i < count; i++)
        if (strcmp(variable->name, first[i]) == 0)
            return 1 + i;
    return 1 + count + (variable == &q->enthalpy);
}

static bool comes_before(const eos_question *q, const eos_variable *a, const eos_variable *b) {
    const size_t x = precedence(q, a), y = precedence(q, b);
    return x != y ? x < y : strcmp(a->name, b->name) < 0;
}

/* The input that comes first among the axes, or among the others, and has no direction yet. */
static uint32_t first_input(const eos_question *q, bool axis, unsigned *taken) {
    uint32_t best = EOS_MAX_RANK;
    for (uint32_t i = 0; i < q->grid.inputs; i++)
        if (!(*taken >> i & 1) && is_axis(q, q->given[i]) == axis &&
            (best == EOS_MAX_RANK || comes_before(q, q->given[i], q->given[best])))
            best = i;
    *taken |= 1U << best;
    return best;
}

eos_status eos_pair_orient(eos_question *q) {
    const size_t rank = q->table->rank;
    size_t fields = 0;
    unsigned given_axes = 0, taken = 0;
    for (size_t i = 0; i < q->grid.inputs; i++) {
        if (is_axis(q, q->given[i])) {
            given_axes |= 1U << eos_table_axis_index(q->table, q->given[i]);
            continue;
        }
        EOS_TRY(eos_question_check_invertible(q, q->given[i]));
        fields++;
    }
    if (fields > 2)
        return EOS_FAIL(EOS_ERROR_QUESTION,
                        "%s, %s and %s are all fields; at most two axes can be solved for",
                        q->given[0]->name, q->given[1]->name, q->given[2]->name);
    if (rank < 2)
        return EOS_FAIL(EOS_ERROR_QUESTION,
                        "the derived h can be given only to a table of two or three axes");

    eos_detail_axis *axes = q->grid.axes;
    axes[EOS_DETAIL_HELD].input = first_input(q, fields == 1, &taken);
    axes[EOS_DETAIL_SOUGHT].input = first_input(q, false, &taken);
    if (rank == 3)
        axes[2].input = first_input(q, true, &taken);
    for (size_t axis = rank, dir = 0; axis-- > 0;)
        if (!(given_axes >> axis & 1))
            q->table_axis[dir++] = axis;
    for (size_t dir = fields; dir < rank; dir++)
        q->table_axis[dir] = (size_t)eos_table_axis_index(q->table, q->given[axes[dir].input]);
    q->solved = fields;
    q->grid.uses |= EOS_USES_PAIR;
    return EOS_SUCCESS;
}

static const eos_variable *variable_of(const eos_question *q, const eos_detail_source *source) {
    return source->kind == EOS_DETAIL_AXIS ? eos_question_axis(q, source->where)
                                           : q->fields[source->where];
}

static double key_at(const eos_question *q, int key, size_t node) {
    double x[EOS_DETAIL_PAIR_OPERANDS] = {0};
    for (size_t k = 0; k < q->pair.operand_count; k++)
        x[k] = eos_node_value(q->table, variable_of(q, &q->pair.operands[k]), node);
    if (key == EOS_DETAIL_HELD || q->pair.operand_count == 2)
        return x[1 - key];
    return x[1] != 0 ? x[3] + q->pair.pressure_scale * x[2] / x[1] : NAN;
}

static size_t neighbour(const eos_table *table, size_t node, size_t axis) {
    const size_t stride = table->strides[axis];
    return eos_node_has_next(table, node, axis) ? node + stride : node - stride;
}

/* Whether the contours of the two cross anywhere. A node whose neighbours are holes says nothing.
 */
static bool fixes_state(const eos_question *q) {
    const eos_table *table = q->table;
    bool judged = false;
    for (size_t node = 0; node < table->node_count; node++) {
        double rise[2][2];
        for (int key = 0; key < 2; key++) {
            const double here = key_at(q, key, node);
            for (int dir = 0; dir < 2; dir++)
                rise[key][dir] = key_at(q, key, neighbour(table, node, q->table_axis[dir])) - here;
        }
        if (eos_contours_cross(rise))
            return true;
        judged |= !isnan(rise[0][0] + rise[0][1] + rise[1][0] + rise[1][1]);
    }
    return !judged;
}

eos_status eos_pair_fail_unfixed(const eos_variable *one, const eos_variable *other) {
    return EOS_FAIL(EOS_ERROR_QUESTION,
                    "%s and %s do not fix the state: throughout the table, one follows from the "
                    "other",
                    one->name, other->name);
}

static eos_status resolve_enthalpy(eos_question *q) {
    eos_detail_output h = {.kind = EOS_DETAIL_ENTHALPY};
    EOS_TRY(eos_derived_resolve_output(q, &h, q->enthalpy_units));
    memcpy(&q->pair.operands[1], h.sources, 3 * sizeof *h.sources);
    q->pair.pressure_scale = h.pressure_scale;
    q->pair.operand_count = EOS_DETAIL_PAIR_OPERANDS;
    if (h.sources[0].kind == EOS_DETAIL_AXIS && h.sources[0].where == 2 &&
        eos_question_axis(q, 2)->values[0] <= 0)
        return EOS_FAIL(EOS_ERROR_QUESTION,
                        "h can be given with another field and a density only if that is never 0");
    return EOS_SUCCESS;
}

eos_status eos_pair_resolve(eos_question *q) {
    const eos_variable *held = q->given[q->grid.axes[EOS_DETAIL_HELD].input],
                       *sought = q->given[q->grid.axes[EOS_DETAIL_SOUGHT].input];
    q->pair.operands[0] = eos_question_source(q, held);
    if (sought == &q->enthalpy) {
        EOS_TRY(resolve_enthalpy(q));
    } else {
        q->pair.operands[1] = eos_question_source(q, sought);
        q->pair.operand_count = 2;
    }
    q->is_degenerate = !fixes_state(q);
    if (q->grid.uses & EOS_DETAIL_STATES)
        return EOS_SUCCESS;
    if (q->is_degenerate)
        return eos_pair_fail_unfixed(held, sought);
    return EOS_SUCCESS;
}
