/* Usage: host NAME=VALUE...
 * Starts as SWIFT does, with the file of each parameter "table_ID", and answers each line of input,
 * such as "pressure_from_internal_energy 300 1 2", whose first number is the material's id. */
#include "equation_of_state.h"

#include <string.h>

enum { IDS = 1000 };

struct swift_params {
    char **entries;
};

static const char *value_of(const struct swift_params *params, const char *name) {
    for (char **entry = params->entries; *entry; entry++)
        if (strncmp(*entry, name, strlen(name)) == 0 && (*entry)[strlen(name)] == '=')
            return *entry + strlen(name) + 1;
    return NULL;
}

int parser_does_param_exist(struct swift_params *params, const char *name) {
    return value_of(params, name) != NULL;
}

void parser_get_param_string(struct swift_params *params, const char *name, char *value) {
    snprintf(value, PARSER_MAX_LINE_SIZE, "%s", value_of(params, name));
}

static struct SESAME_params materials[IDS];

static void start(const struct unit_system *us, struct swift_params *params) {
    for (int id = 0; id < IDS; id++) {
        char name[32];
        snprintf(name, sizeof name, "table_%d", id);
        if (!parser_does_param_exist(params, name))
            continue;
        materials[id].mat_id = id;
        load_table_SESAME(&materials[id], value_of(params, name));
        prepare_table_SESAME(&materials[id]);
        convert_units_SESAME(&materials[id], us);
    }
}

static float next_number(void) {
    return strtof(strtok(NULL, " "), NULL);
}

static float answer(char *line) {
    const char *call = strtok(line, " ");
    const struct SESAME_params *material = &materials[(int)next_number()];
    const float x = next_number();
    const float y = next_number();
#define TRY(name)                                                                                  \
    if (strcmp(call, #name) == 0)                                                                  \
    return SESAME_##name(x, y, material)
    TRY(pressure_from_internal_energy);
    TRY(soundspeed_from_internal_energy);
    TRY(temperature_from_internal_energy);
    TRY(entropy_from_internal_energy);
    TRY(internal_energy_from_entropy);
    TRY(pressure_from_entropy);
    TRY(soundspeed_from_entropy);
    TRY(internal_energy_from_pressure);
    TRY(entropy_from_pressure);
    TRY(soundspeed_from_pressure);
    TRY(density_from_pressure_and_temperature);
    return SESAME_density_from_pressure_and_internal_energy(x, y, next_number(), -1, material);
}

int main(int argc, char **argv) {
    (void)argc;
    struct swift_params params = {argv + 1};
    const struct unit_system units = {
        strtod(value_of(&params, "mass"), NULL), strtod(value_of(&params, "length"), NULL),
        strtod(value_of(&params, "time"), NULL), strtod(value_of(&params, "temperature"), NULL)};
    start(&units, &params);
    start(&units, &params); /* as on a restart */
    puts("started");
    for (char line[200]; fgets(line, sizeof line, stdin);)
        printf("%.9g\n", (double)answer(line));
}
