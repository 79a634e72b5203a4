/* Usage: minimal-c TABLE. Temperature and pressure from density and energy, in one batch. */
#include <eos/eos.h>

#include <stdio.h>

int main(int argc, char **argv) {
    eos_plan_options options = EOS_PLAN_OPTIONS_INIT;
    options.given = "rho,e";
    options.get = "T,P";

    const double rho[] = {1, 5}, e[] = {2.5e5, 3e6}, *in[] = {rho, e};
    double T[2], P[2], *out[] = {T, P};
    uint32_t flags[2];

    eos_table *table = NULL;
    eos_plan *plan = NULL;
    const int failed = eos_table_open(&table, argc > 1 ? argv[1] : NULL, NULL) ||
                       eos_plan_create(&plan, table, &options) || eos_eval(plan, 2, in, out, flags);
    if (failed)
        fprintf(stderr, "%s\n", eos_last_error());
    for (int i = 0; !failed && i < 2; i++)
        printf("T = %.2f K, P = %.1f Pa, flags = %u\n", T[i], P[i], flags[i]);

    eos_plan_destroy(plan);
    eos_table_destroy(table);
    return failed;
}
