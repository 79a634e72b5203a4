/* The kinds of lookup in which the GPU is compared with the CPU. */
#ifndef EOS_TESTS_CUDA_KINDS_CUH
#define EOS_TESTS_CUDA_KINDS_CUH

#include "core/state_cases.h"

#include <utility>
#include <vector>

/* What answers: a plan of one of three sorts, or, from 0 up, that state call of a model. */
enum { ONE_TABLE = -1, MATERIAL_SET = -2, MIXTURE = -3 };

struct interval {
    double low, high;
};

struct kind {
    const char *name;
    int answered_by;
    std::vector<const char *> tables; /* for table_named */
    const char *given, *get;
    std::vector<std::pair<const char * eos_plan_options::*, const char *>> options = {};
    /* Few random pairs of fields belong to a state. So points can be drawn in these variables, and
     * a lookup then gives the inputs. */
    const char *drawn = nullptr;
    std::vector<interval> ranges = {}; /* of the first that are drawn; by default the table's */
};

const std::vector<kind> &all_kinds();

/* A formula, a bundled table, or one of those that kinds.cpp makes. */
eos_table *table_named(const char *name, uint64_t *seed);

#endif
