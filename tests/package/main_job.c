/* Usage: main_job IDEAL-GAS.CSV. A state, a pair, a formula, a mixture and a path, from whatever
 * headers and library it is built with. It prints what is wrong, and then fails. */
#include <eos/eos.h>
#include <eos/mixture.h>
#include <eos/state.h>

#include <stdio.h>
#include <stdlib.h>

static int failures;

static void require(eos_status status) {
    if (status != EOS_SUCCESS) {
        puts(eos_last_error());
        exit(1);
    }
}

static void expect(const char *what, double value, double expected) {
    if (!(fabs(value - expected) <= 1e-8 * expected)) {
        printf("%s is %.12g, not %.12g\n", what, value, expected);
        failures++;
    }
}

int main(int argc, char **argv) {
    const double R = 287.05; /* of the table, whose gamma is 1.4 */
    eos_table *air, *gas;
    require(eos_table_open(&air, argc > 1 ? argv[1] : NULL, NULL));
    require(eos_table_open(&gas, "formula:ideal-gas,gamma=2,cv=100", NULL));
    const eos_table *const both[] = {air, gas};

    eos_model *models[2];
    eos_model_view views[2];
    for (int i = 0; i < 2; i++) {
        require(eos_model_create(&models[i], both[i], NULL));
        require(eos_model_get_view(models[i], &views[i]));
    }
    expect("a table's state", eos_state_from_rho_e(&views[0], 2, 3e5).P, 0.4 * 2 * 3e5);
    expect("a pair", eos_state_from_P_h(&views[0], 1e5, 3.5 * R * 400).rho, 1e5 / (R * 400));
    expect("a formula's state", eos_state_from_rho_e(&views[1], 3, 5e3).cs, 100);

    eos_plan *mixture;
    eos_view view;
    const eos_plan_options options = {sizeof options, .given = "rho,e", .get = "P"};
    require(eos_plan_create_mixture(&mixture, 2, both, &options));
    require(eos_plan_view(mixture, &view));
    double P;
    eos_view_eval_mixture(&view, (const double[]){2, (2.5 * R + 100) / 2 * 300, 0.5, 0.5}, &P);
    expect("a mixture", P, (R + 100) * 300);

    /* With gamma = 2, a shock that doubles the density multiplies P by 5. */
    eos_path *hugoniot;
    require(eos_path_create(&hugoniot, gas, "hugoniot", "rho=1,T=300", "rho=2", 2, NULL));
    expect("a path", eos_path_column(hugoniot, 2)->values[1], 5 * 100 * 300);

    eos_path_destroy(hugoniot);
    eos_plan_destroy(mixture);
    eos_model_destroy(models[0]);
    eos_model_destroy(models[1]);
    eos_table_destroy(air);
    eos_table_destroy(gas);
    return failures != 0;
}
