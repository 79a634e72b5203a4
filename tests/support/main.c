#include "test.h"

#include <stdio.h>
#include <stdlib.h>

enum { EXIT_SKIPPED = 77, TIMEOUT_SECONDS = 300 };

void test_skip(const char *reason) {
    printf("skipped: %s\n", reason);
    fflush(stdout);
    _Exit(EXIT_SKIPPED);
}

uint64_t test_random(uint64_t *state) {
    uint64_t z = *state += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31);
}

double test_uniform(uint64_t *state, double low, double high) {
    return low + (high - low) * ((double)(test_random(state) >> 11) * 0x1p-53);
}

int main(int argc, char **argv) {
    const char *variant = argc > 1 ? argv[1] : "";
    TCase *tests = tcase_create(*variant ? variant : "all");
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    test_suite(tests, variant);

    Suite *suite = suite_create(argv[0]);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    /* A CUDA context does not survive a fork, and takes a second to start. */
    if (strstr(variant, "cuda"))
        srunner_set_fork_status(runner, CK_NOFORK);
    srunner_run_all(runner, CK_ENV);
    const int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
