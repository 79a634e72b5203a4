#include "budget.h"

#include "error.h"

#include <eos/detail/model/consistent.h>

eos_status eos_budget_check(const eos_question *question, size_t held, const char *limits) {
    eos_limits parsed;
    EOS_TRY(eos_limits_parse(&parsed, limits));
    const eos_table *table = question->table;
    const size_t planes = question->method == EOS_METHOD_CUBIC ? (size_t)1 << table->rank : 1;
    const size_t width = question->grid.uses & EOS_USES_FLOAT ? sizeof(float) : sizeof(double);
    const size_t patch =
        question->method == EOS_METHOD_CONSISTENT ? sizeof(eos_detail_quintic_patch) : 0;
    const double bytes =
        (double)table->node_count * (double)(question->field_count * planes * width + patch);
    return eos_limits_check(&parsed, EOS_LIMIT_MEMORY, (double)held + bytes, "the plan needs");
}
