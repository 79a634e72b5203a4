/* The scenes' tables that are column text. */
#include "formats/fixture.h"
#include "scenes.h"

static void write_smooth(file_text *text) {
    put(text, "rho,T,P,e\n");
    for (int i = 1; i <= 7; i++)
        for (int j = 1; j <= 7; j++)
            put(text, "%d,%d,%d,%d\n", i, j, i * j + i * i, j * j + i);
}

/* A van der Waals fluid, in units of its critical point. */
static void write_loops(file_text *text) {
    put(text, "rho,T,P,e,s\n");
    for (int i = 0; i < 9; i++)
        for (int j = 0; j < 4; j++) {
            const double rho = 0.05 + 0.26 * i, T = 0.85 + 0.11 * j;
            put(text, "%g,%g,%.12g,%.12g,%.12g\n", rho, T, 8 * rho * T / (3 - rho) - 3 * rho * rho,
                4 * T - 3 * rho, 4 * log(T) + 8.0 / 3 * log((3 - rho) / rho));
        }
}

/* Two isotherms with plateaus, and one above the critical point. */
static void write_phases(file_text *text) {
    static const double rho[] = {1, 2, 4, 8, 16, 32}, P[][6] = {{1, 2, 3, 3, 3, 90},
                                                                {2, 4, 6, 6, 20, 99},
                                                                {3, 6, 11, 18, 40, 120}};
    put(text, "rho (kg/m^3),T (K),P (Pa),e (J/kg),s (J/kg/K)\n");
    for (size_t i = 0; i < 6; i++)
        for (size_t j = 0; j < 3; j++)
            put(text, "%g,%zu,%g,%g,%g\n", rho[i], j + 1, P[j][i], 40 + 9.0 * (double)j - rho[i],
                9 + (double)j - (double)i);
    put(text, "# libeos_phases: equilibrium\n"
              "# libeos_saturation: 1 3 3 17\n# libeos_saturation: 2 6 3.5 9\n"
              "# libeos_saturation: 2.5 9 6 6\n"
              "# libeos_metastable: 4 1 3.9 37 7.9 1\n# libeos_metastable: 16 1 -2 23 4 3\n");
}

const char *const scene_files[SCENE_FILES] = {"smooth.csv", "loops.csv", "phases.csv"};

const char *scene_file_text(const char *name) {
    static void (*const writers[SCENE_FILES])(file_text *) = {write_smooth, write_loops,
                                                              write_phases};
    static file_text text;
    for (size_t i = 0; i < SCENE_FILES; i++)
        if (strcmp(name, scene_files[i]) == 0) {
            text.size = 0;
            writers[i](&text);
            return text.bytes;
        }
    return NULL;
}
