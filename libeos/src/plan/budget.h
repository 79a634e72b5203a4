/* Holding a plan to the option `limits`. */
#ifndef EOS_SRC_PLAN_BUDGET_H
#define EOS_SRC_PLAN_BUDGET_H

#include "question.h"

/* Refuses a material whose fields and slopes would take a block of `held` bytes past the limit. */
eos_status eos_budget_check(const eos_question *question, size_t held, const char *limits);

#endif
