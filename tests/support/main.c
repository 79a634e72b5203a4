#include "test.h"

#include <stdlib.h>

enum { TIMEOUT_SECONDS = 300 };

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
