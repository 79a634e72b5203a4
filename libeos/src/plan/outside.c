/* The option `outside`: what becomes of a point beyond each end of each axis. It is applied in
 * detail/grid/locate.h. */
#include "question.h"

#include "error.h"
#include "units/ends.h"

#include <eos/detail/lane/elementary.h>

#include <string.h>

enum { CLAMP, EXTRAPOLATE, GIVE_NAN, FAIL };

typedef struct policy {
    int choice;
    int specificity;
} policy;

typedef struct settings {
    const eos_question *question;
    policy policies[EOS_MAX_RANK][2]; /* by direction: below, and above */
} settings;

/* One entry: POLICY, AXIS=POLICY or AXIS.SIDE=POLICY. */
static eos_status read_policy(void *context, char *entry) {
    settings *s = context;
    const eos_question *q = s->question;
    static const char *const choices[] = {"clamp", "extrapolate", "nan", "error", NULL};
    char *equals = strrchr(entry, '=');
    const char *word = equals ? equals + 1 + strspn(equals + 1, " ") : entry;
    policy new = {CLAMP, 0};
    if (!*word)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the option outside has no policy in \"%s\"", entry);
    EOS_TRY(eos_name_choose(&new.choice, word, choices, "outside policy"));

    const eos_variable *axis = NULL;
    int only_side = -1;
    if (equals) {
        while (equals > entry && equals[-1] == ' ')
            equals--;
        *equals = '\0';
        char *dot = strrchr(entry, '.');
        if (dot && (strcmp(dot, ".below") == 0 || strcmp(dot, ".above") == 0)) {
            only_side = dot[1] == 'a';
            *dot = '\0';
        }
        if (eos_table_find(q->table, entry, &axis) != EOS_SUCCESS) {
            eos_error_prepend("the option outside takes POLICY, AXIS=POLICY, AXIS.below=POLICY or "
                              "AXIS.above=POLICY: ");
            return EOS_ERROR_NAME;
        }
        if (eos_table_axis_index(q->table, axis) < 0)
            return EOS_FAIL(
                EOS_ERROR_ARGUMENT,
                "the option outside names the field %s; policies belong to axes, and an inverse "
                "uses that of the axis it solves for",
                axis->name);
        new.specificity = only_side < 0 ? 1 : 2;
    }
    for (size_t dir = 0; dir < q->table->rank; dir++)
        for (int side = 0; side < 2; side++)
            if ((!axis || axis == eos_question_axis(q, dir)) &&
                (only_side < 0 || only_side == side) &&
                new.specificity >= s->policies[dir][side].specificity)
                s->policies[dir][side] = new;
    return EOS_SUCCESS;
}

static uint32_t side_flags(const eos_question *q, uint32_t dir, int side, int choice) {
    const uint32_t effects[] = {EOS_DETAIL_CLAMPED(dir), 0, EOS_DETAIL_LOST,
                                EOS_DETAIL_LOST | EOS_FLAG_ERROR};
    const uint32_t input = q->grid.axes[dir].input;
    if (q->solved && eos_question_lacks_axis(q, dir))
        return effects[choice] | EOS_FLAG_NO_ROOT;
    return effects[choice] | (side ? EOS_FLAG_ABOVE(input) : EOS_FLAG_BELOW(input));
}

eos_status eos_question_read_outside(eos_question *q, const char *text) {
    settings s = {q, {{{CLAMP, 0}}}};
    EOS_TRY(eos_name_list_read(text, "outside", read_policy, &s));
    for (uint32_t dir = 0; dir < q->table->rank; dir++) {
        const eos_variable *nodes = eos_question_axis(q, dir);
        const int below = s.policies[dir][0].choice, above = s.policies[dir][1].choice;
        eos_detail_axis *axis = &q->grid.axes[dir];
        axis->below = side_flags(q, dir, 0, below);
        axis->above = side_flags(q, dir, 1, above);
        axis->limit_low = eos_axis_limit(q->table, q->table_axis[dir], 0);
        axis->limit_high = eos_axis_limit(q->table, q->table_axis[dir], 1);
        axis->reach_low = below == EXTRAPOLATE ? -EOS_DETAIL_HUGE : nodes->values[0];
        axis->reach_high = above == EXTRAPOLATE ? EOS_DETAIL_HUGE : nodes->values[nodes->count - 1];
        if (below == EXTRAPOLATE || above == EXTRAPOLATE)
            q->grid.uses |= EOS_USES_EXTRAPOLATE;
    }
    return EOS_SUCCESS;
}
