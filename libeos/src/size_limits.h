/* The limits that the option `limits` adjusts. docs/limits.md states them. */
#ifndef EOS_SRC_SIZE_LIMITS_H
#define EOS_SRC_SIZE_LIMITS_H

#include <eos/status.h>

/* What no option can raise: nodes and cells are counted in 32 bits, and in a guide's entry in 24.
 */
#define EOS_MAX_AXIS_NODES ((size_t)1 << 24)
#define EOS_MAX_NODES ((size_t)1 << 30)
#define EOS_MAX_FIELDS ((size_t)1 << 16)
#define EOS_MAX_LINE_BYTES ((size_t)1 << 30)

typedef enum eos_limit {
    EOS_LIMIT_NODES,
    EOS_LIMIT_FIELDS,
    EOS_LIMIT_LINE,
    EOS_LIMIT_MEMORY,
    EOS_LIMIT_COUNT
} eos_limit;

/* Amounts are doubles, so that a product of sizes cannot wrap round. */
typedef struct eos_limits {
    double most[EOS_LIMIT_COUNT];
} eos_limits;

/* For data that the caller holds in memory already. */
extern const eos_limits eos_highest_limits;

/* Reads the option; NULL or "" gives the defaults. */
eos_status eos_limits_parse(eos_limits *limits, const char *option);

/* Fails with "WHAT 20 GB, over the limit of 16 GB" and the remedy, if amount passes the limit. */
eos_status eos_limits_check(const eos_limits *limits, eos_limit limit, double amount,
                            const char *what);

/* The same for memory that is to hold this many doubles. */
eos_status eos_limits_check_values(const eos_limits *limits, double count, const char *what);

#endif
