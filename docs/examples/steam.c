#include <eos/state.h>
#include <stdio.h>

int main(void) {
    eos_model *model;
    eos_model_view water;
    if (eos_model_open(&model, "tables/water.csv", NULL) || eos_model_get_view(model, &water)) {
        fprintf(stderr, "%s\n", eos_last_error());
        return 1;
    }
    const eos_state s = eos_state_from_rho_e(&water, 5, 3e6); /* kg/m^3 and J/kg */
    printf("%.1f K, %.0f Pa, %.1f m/s\n", s.T, s.P, s.cs);
    eos_model_destroy(model);
}
