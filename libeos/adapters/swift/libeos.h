/* SWIFT's SESAME-style materials, answered by libeos. This file and libeos.c go into
 * src/equation_of_state/planetary/; docs/swift.md in libeos has the steps.
 *
 * It is included after SWIFT's own functions for those materials, and takes over their names. */
#ifndef LIBEOS_SWIFT_H
#define LIBEOS_SWIFT_H

/* SWIFT calls these three in turn inside eos_init, whose arguments include us and params. */
#define load_table_SESAME(material, path) libeos_load(material, path, us, params)
#define prepare_table_SESAME(material)
#define convert_units_SESAME(material, units)

#define SESAME_pressure_from_internal_energy libeos_P_from_rho_e
#define SESAME_soundspeed_from_internal_energy libeos_cs_from_rho_e
#define SESAME_temperature_from_internal_energy libeos_T_from_rho_e
#define SESAME_entropy_from_internal_energy libeos_s_from_rho_e
#define SESAME_internal_energy_from_entropy libeos_e_from_rho_s
#define SESAME_pressure_from_entropy libeos_P_from_rho_s
#define SESAME_soundspeed_from_entropy libeos_cs_from_rho_s
#define SESAME_internal_energy_from_pressure libeos_e_from_rho_P
#define SESAME_entropy_from_pressure libeos_s_from_rho_P
#define SESAME_soundspeed_from_pressure libeos_cs_from_rho_P
#define SESAME_density_from_pressure_and_temperature libeos_rho_from_P_T
#define SESAME_density_from_pressure_and_internal_energy libeos_rho_from_P_e

struct swift_params;
void libeos_load(const struct SESAME_params *material, const char *path,
                 const struct unit_system *units, struct swift_params *params);

typedef float libeos_call(float x, float y, const struct SESAME_params *material);
libeos_call libeos_P_from_rho_e, libeos_cs_from_rho_e, libeos_T_from_rho_e, libeos_s_from_rho_e,
    libeos_e_from_rho_s, libeos_P_from_rho_s, libeos_cs_from_rho_s, libeos_e_from_rho_P,
    libeos_s_from_rho_P, libeos_cs_from_rho_P, libeos_rho_from_P_T;

/* The root nearest to guess, within a factor of 10, or else `otherwise`. */
float libeos_rho_from_P_e(float P, float e, float guess, float otherwise,
                          const struct SESAME_params *material);

#endif
