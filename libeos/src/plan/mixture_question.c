/* The options of a mixture: its rule, and the names of its inputs and outputs. */
#include "mixture.h"

#include "error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In the order of the outputs' kinds. Those from EOS_DETAIL_MIX_OWN_RHO on take a number. */
static const char *const kinds[EOS_DETAIL_MIX_KINDS] = {
    "rho", "T", "P", "e", "h", "cs", "gruneisen", "cv", "rho", "e", "volume"};

static uint32_t whole_kind(const char *name) {
    const char *meaning = eos_name_meaning(name);
    uint32_t kind = 0;
    while (kind < EOS_DETAIL_MIX_OWN_RHO && strcmp(name, kinds[kind]) != 0 &&
           !(meaning && strcmp(meaning, kinds[kind]) == 0))
        kind++;
    return kind;
}

static eos_status read_given(eos_mixture_question *q, const char *text) {
    static const uint32_t pairs[][3] = {
        {EOS_DETAIL_FROM_RHO_E, EOS_DETAIL_MIX_RHO, EOS_DETAIL_MIX_E},
        {EOS_DETAIL_FROM_RHO_T, EOS_DETAIL_MIX_RHO, EOS_DETAIL_MIX_T},
        {EOS_DETAIL_FROM_P_T, EOS_DETAIL_MIX_P, EOS_DETAIL_MIX_T}};
    EOS_TRY(eos_name_list_parse(&q->given, text && *text ? text : "rho,T", "given"));
    for (size_t i = 0; q->given.count == 2 && i < sizeof pairs / sizeof *pairs; i++)
        for (uint32_t first = 0; first < 2; first++)
            if (whole_kind(q->given.names[first]) == pairs[i][1] &&
                whole_kind(q->given.names[1 - first]) == pairs[i][2]) {
                q->mixture.question = pairs[i][0];
                q->mixture.first = first;
                return EOS_SUCCESS;
            }
    return EOS_FAIL(EOS_ERROR_QUESTION,
                    "a mixture is given \"rho,e\", \"rho,T\" or \"P,T\", not \"%s\"; the mass "
                    "fractions follow without being named",
                    text);
}

static bool find_own_output(const char *name, size_t count, eos_detail_output *output) {
    for (output->kind = EOS_DETAIL_MIX_OWN_RHO; output->kind < EOS_DETAIL_MIX_KINDS; output->kind++)
        for (output->dirs[0] = 0; output->dirs[0] < count; output->dirs[0]++) {
            char own[32];
            snprintf(own, sizeof own, "%s%u", kinds[output->kind], output->dirs[0] + 1);
            if (strcmp(name, own) == 0) {
                output->dirs[1] = output->kind == EOS_DETAIL_MIX_OWN_E;
                return true;
            }
        }
    return false;
}

static eos_status find_output(const eos_mixture_question *q, const char *name,
                              eos_detail_output *output) {
    output->kind = whole_kind(name);
    if (output->kind < EOS_DETAIL_MIX_OWN_RHO || find_own_output(name, q->mixture.count, output))
        return EOS_SUCCESS;
    return EOS_FAIL(EOS_ERROR_NAME,
                    "unknown name \"%s\"; a mixture gives rho, T, P, e, h, cs, gruneisen "
                    "and cv, and rhoN, eN and volumeN for N from 1 to %u",
                    name, q->mixture.count);
}

static eos_status read_outputs(eos_mixture_question *q, const char *text) {
    static const char *const defaults[] = {[EOS_DETAIL_FROM_RHO_E] = "T,P",
                                           [EOS_DETAIL_FROM_RHO_T] = "P,e",
                                           [EOS_DETAIL_FROM_P_T] = "rho,e"};
    EOS_TRY(
        eos_name_list_parse(&q->get, text && *text ? text : defaults[q->mixture.question], "get"));
    if (q->get.count > EOS_MAX_OUTPUTS)
        return EOS_FAIL(EOS_ERROR_LIMIT, "a plan has at most %d outputs", EOS_MAX_OUTPUTS);
    uint32_t asked[EOS_DETAIL_MIX_OWN_RHO] = {EOS_DETAIL_MIX_RHO, EOS_DETAIL_MIX_E}, count = 2;
    for (size_t k = 0; k < q->get.count; k++) {
        eos_detail_output *output = &q->outputs[k];
        EOS_TRY(find_output(q, q->get.names[k], output));
        output->scale = 1;
        if (output->kind < EOS_DETAIL_MIX_OWN_RHO) {
            while (output->dirs[1] < count && asked[output->dirs[1]] != output->kind)
                output->dirs[1]++;
            asked[output->dirs[1]] = output->kind;
            q->mixture.needs_slopes |= output->kind >= EOS_DETAIL_MIX_CS;
            count += output->dirs[1] == count;
        }
    }
    q->mixture.alone_outputs = count;
    for (size_t k = 0, used = 0; k < count; k++)
        used += (size_t)snprintf(q->alone_get + used, sizeof q->alone_get - used, "%s%s",
                                 k ? "," : "", kinds[asked[k]]);
    return EOS_SUCCESS;
}

/* As in any plan, a floor may name an output that is not asked for. */
static eos_status read_floor(void *question, char *entry) {
    eos_mixture_question *q = question;
    double floor;
    eos_detail_output named = {0};
    EOS_TRY(eos_name_split_number(entry, &floor, "floor"));
    if (find_output(q, entry, &named) != EOS_SUCCESS) {
        eos_error_prepend("the option floor: ");
        return EOS_ERROR_NAME;
    }
    for (eos_detail_output *output = q->outputs; output < q->outputs + q->get.count; output++) {
        if (output->kind != named.kind || output->dirs[0] != named.dirs[0])
            continue;
        if (output->limits.has_floor)
            return EOS_FAIL(EOS_ERROR_ARGUMENT, "the option floor has two floors for %s", entry);
        output->limits =
            (eos_detail_limits){.floor = floor, .flags = EOS_FLAG_FLOORED, .has_floor = 1};
    }
    return EOS_SUCCESS;
}

eos_status eos_mixture_question_read(eos_mixture_question *q, size_t count,
                                     const eos_plan_options *options) {
    static const char *const rules[] = {"equilibrium", "partial-pressure", NULL};
    static const char *const roots[] = {"low", "high", NULL};
    static const char *const policies[] = {"clamp", "nan", "error", NULL};
    static const uint32_t effects[] = {0, EOS_DETAIL_LOST, EOS_DETAIL_LOST | EOS_FLAG_ERROR};
    int rule, root, policy;
    EOS_TRY(eos_name_choose(&rule, options->mix, rules, "mixing rule"));
    EOS_TRY(eos_name_choose(&root, options->root, roots, "root"));
    EOS_TRY(eos_name_choose(&policy, options->outside, policies, "outside policy for a mixture"));
    if (options->search && *options->search && !eos_name_equal_folded(options->search, "index"))
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "a mixture takes only the search \"index\"");
    q->mixture = (eos_detail_mixture){.count = (uint32_t)count,
                                      .rule = (uint32_t)rule,
                                      .policy = effects[policy],
                                      .high_root = (uint32_t)root};
    EOS_TRY(read_given(q, options->given));
    EOS_TRY(read_outputs(q, options->get));
    return eos_name_list_read(options->floor, "floor", read_floor, q);
}
