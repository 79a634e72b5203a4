/* Workloads that make every public call, and the hosts that they are run in.
 *
 * A workload folds all that it gets from the library into a digest. In any host the digest must be
 * that of an ordinary one. The host's peculiarities hold only during a STEP. */
#ifndef EOS_TESTS_HOSTS_HOSTS_H
#define EOS_TESTS_HOSTS_HOSTS_H

#include "allocator.h"
#include "scenes.h"
#include "support/test.h"

#include <stdbool.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))

/* How the calling thread's arithmetic is set. */
typedef struct arithmetic {
    int traps, raised, rounding;
    bool flushes; /* subnormal inputs and results are 0 */
} arithmetic;
extern _Thread_local arithmetic host_arithmetic;

/* A call that runs out of memory must say so, and is then made again. REFUSED is for one that
 * should fail anyway; its message joins the digest. */
#define ATTEMPT(call, expected)                                                                    \
    do                                                                                             \
        step_begin();                                                                              \
    while (step_must_repeat(call, expected, #call))
#define STEP(call) ATTEMPT(call, EOS_SUCCESS)
#define REFUSED(call, status) ATTEMPT(call, status)
void step_begin(void);
bool step_must_repeat(eos_status status, eos_status expected, const char *call);

void digest(const void *bytes, size_t size);
void digest_text(const char *text);
void digest_table(const eos_table *table);

/* Each family has its count of workloads. They read the files that save_samples wrote. */
typedef struct workloads {
    const char *name;
    void (*run)(size_t number);
    size_t count;
    bool is_slow; /* without EOS_LONG_TESTS, it is run fewer times */
} workloads;
extern const workloads file_workloads, slow_file_workloads, lookup_workloads, physics_workloads,
    support_workloads;
uint64_t run_workload(const workloads *family, size_t number);

typedef struct sample_file {
    const char *path, *format; /* no format: it needs a part that this build lacks */
    eos_open_options options;
} sample_file;
enum { SAMPLES = 47 };
extern const sample_file sample_files[SAMPLES];

/* Makes its plan in a STEP. */
eos_plan *plan_scene(const scene *s);

/* Opens a sample or a formula, or makes the table "nuclear". */
eos_table *open_scene_table(const char *name);

/* Gives each test a folder with the samples in it. */
void use_samples(TCase *tests);
void save_hdf5_samples(void);

void add_inline_tests(TCase *tests);
void add_shared_plan_tests(TCase *tests);
void add_fork_tests(TCase *tests);
void add_hdf5_tests(TCase *tests);

#endif
