/* Runs this section of the benchmark alone. */
#include "support.h"

#include <stdio.h>
#include <stdlib.h>

static void print_row(const support_row *row, void *all_checked) {
    printf("%-32s %7.1f %-5s", row->name, row->rate, row->units);
    if (row->baseline_rate > 0)
        printf(" %-14s %7.1f %5.2f", row->baseline, row->baseline_rate, row->ratio);
    if (row->target > 0)
        printf(" %s %.2f", row->ratio >= row->target ? "meets" : "MISSES", row->target);
    puts(row->checked ? "" : " WRONG");
    *(bool *)all_checked &= row->checked;
}

int main(void) {
    bool all_checked = true;
    const bool done = support_measure((size_t)1 << 30, print_row, &all_checked);
    return done && all_checked ? EXIT_SUCCESS : EXIT_FAILURE;
}
