/* A shock of Mach 2 runs through air into water, and the cells of the interface hold both. This
 * writes the tube after 4 ms as CSV. */
#include <eos/eos.h>
#include <eos/mixture.h>
#include <stdio.h>

enum { CELLS = 250, WATER = 0, AIR, MOMENTUM, ENERGY, CONSERVED };
static double U[CELLS][CONSERVED], u[CELLS], P[CELLS], impedance[CELLS];

/* Cells are 1 cm wide. The shock starts at 1.8 m, and the water from 2 m to 2.04 m. */
static void start(void) {
    for (int i = 0; i < CELLS; i++) {
        const double wet = fmin(fmax((i - 199.5) / 4, 0), 1), behind = i < 180;
        const double pressure = behind ? 4.5e5 : 1e5, air = 1e5 / (287.04 * 300);
        const double speed = behind * 1.25 * sqrt(1.4e5 / air);
        U[i][WATER] = wet * (1e9 + 1e5) / (1.35 * 2470 * 300);
        U[i][AIR] = (1 - wet) * air * (behind ? 8.0 / 3 : 1);
        U[i][MOMENTUM] = U[i][AIR] * speed;
        U[i][ENERGY] =
            wet * (1e5 + 2.35e9) / 1.35 + (1 - wet) * pressure / 0.4 + U[i][MOMENTUM] * speed / 2;
    }
}

/* Each face moves as an acoustic Riemann problem says, and carries what is upwind of it. */
static void advance(double dt) {
    static double flux[CELLS + 1][CONSERVED];
    for (int face = 0; face <= CELLS; face++) {
        const int l = face > 0 ? face - 1 : 0, r = face < CELLS ? face : CELLS - 1;
        const double left = impedance[l], right = impedance[r];
        const double speed = (left * u[l] + right * u[r] + P[l] - P[r]) / (left + right);
        const double pressure = P[l] - left * (speed - u[l]);
        for (int k = 0; k < CONSERVED; k++)
            flux[face][k] = speed * U[speed > 0 ? l : r][k];
        flux[face][MOMENTUM] += pressure;
        flux[face][ENERGY] += pressure * speed;
    }
    for (int i = 0; i < CELLS; i++)
        for (int k = 0; k < CONSERVED; k++)
            U[i][k] -= dt / 0.01 * (flux[i + 1][k] - flux[i][k]);
}

int main(void) {
    eos_table *water, *air;
    eos_plan *plan;
    eos_view view;
    eos_plan_options options = EOS_PLAN_OPTIONS_INIT;
    options.given = "rho,e";
    options.get = "P,cs";
    if (eos_table_open(&water, "formula:stiffened-gas,gamma=2.35,cv=2470,P_inf=1e9", NULL) ||
        eos_table_open(&air, "formula:ideal-gas,gamma=1.4,cv=717.6", NULL) ||
        eos_plan_create_mixture(&plan, 2, (const eos_table *[]){water, air}, &options) ||
        eos_plan_view(plan, &view)) {
        fprintf(stderr, "%s\n", eos_last_error());
        return 1;
    }
    start();
    uint32_t flags = 0;
    for (int step = 0; step < 2000; step++) {
        for (int i = 0; i < CELLS; i++) {
            const double rho = U[i][WATER] + U[i][AIR];
            u[i] = U[i][MOMENTUM] / rho;
            const double in[] = {rho, U[i][ENERGY] / rho - u[i] * u[i] / 2, U[i][WATER], U[i][AIR]};
            double out[2] = {0};
            flags |= eos_view_eval_mixture(&view, in, out);
            P[i] = out[0];
            impedance[i] = rho * out[1];
        }
        advance(2e-6);
    }
    puts("x (m),P (bar),u (m/s),rho (kg/m^3)");
    for (int i = 0; i < CELLS; i++)
        printf("%g,%g,%g,%g\n", (i + 0.5) / 100, P[i] / 1e5, u[i], U[i][WATER] + U[i][AIR]);
    if (flags)
        fputs("a cell was flagged\n", stderr);
    eos_plan_destroy(plan);
    eos_table_destroy(water);
    eos_table_destroy(air);
    return flags != 0;
}
