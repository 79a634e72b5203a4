#include "io/compose_fields.h"

#include "io/steps.h"
#include "units/units.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *own_name;
    eos_variable variable;
} quantities[] = {
    {"nb", {.name = "nb", .units = "fm^-3"}},
    {"yq", {.name = "Ye", .units = "1", .title = "yq"}},
    {"t", {.name = "T", .units = "MeV", .title = "t"}},
    /* Q1 is P / nb, so P must not answer to that name. */
    {"Q1", {.name = "P", .units = "MeV/fm^3"}},
    {"Q2", {.name = "s", .units = "kB/baryon", .title = "Q2"}},
    {"Q3", {.name = "Q3", .units = "1"}},
    {"Q4", {.name = "Q4", .units = "1"}},
    {"Q5", {.name = "Q5", .units = "1"}},
    {"Q6", {.name = "a", .units = "c^2", .title = "Q6"}},
    {"Q7", {.name = "e", .units = "c^2", .title = "Q7"}},
    {"cs2", {.name = "cs2", .units = "c^2"}},
    {"Abar", {.name = "Abar", .units = "1"}},
};

static eos_variable describe(const char *own_name) {
    for (size_t i = 0; i < sizeof quantities / sizeof *quantities; i++)
        if (strcmp(own_name, quantities[i].own_name) == 0)
            return quantities[i].variable;
    const bool is_composition = *own_name && strchr("YAZ", *own_name) && own_name[1] == '[';
    return (eos_variable){.name = own_name, .units = is_composition ? "1" : NULL};
}

eos_status eos_compose_add_axis(eos_table *table, const char *own_name, const double *nodes,
                                size_t count) {
    eos_variable axis = describe(own_name);
    axis.values = nodes;
    axis.count = count;
    /* One node becomes a note, where "0.5 1" would puzzle. */
    if (count == 1 && axis.units && strcmp(axis.units, "1") == 0)
        axis.units = NULL;
    return eos_table_add_axis(table, &axis);
}

eos_status eos_compose_add_field(eos_table *table, const eos_request *request, const char *own_name,
                                 double **values) {
    const eos_variable field = describe(own_name);
    if (strcmp(own_name, "cs2") == 0 && eos_request_wants(request, "cs", NULL))
        return eos_table_add_field(table, &field, values);
    return eos_step_field(table, request, &field, values);
}

/* The values of a field that describe() made: one that the file itself calls P has no units. */
static double *values_of(const eos_table *table, const char *name) {
    for (size_t i = 0; i < table->field_count; i++)
        if (strcmp(table->fields[i].name, name) == 0 && *table->fields[i].units)
            return (double *)table->fields[i].values;
    return NULL;
}

static eos_status multiply_by_density(const eos_table *table, double *values) {
    double only;
    const double *nodes = &only;
    size_t count = 1, stride = table->node_count;
    const eos_variable *density = eos_table_lookup(table, "nb");
    const int axis = density ? eos_table_axis_index(table, density) : -1;
    const char *note = eos_table_note_text(table, "nb");
    if (axis >= 0) {
        nodes = density->values;
        count = density->count;
        stride = table->strides[axis];
    } else if (!note || !eos_number_read(note, note + strlen(note), '.', &only)) {
        return EOS_FAIL(EOS_ERROR_FORMAT, "the table has Q1, which is P / nb, but no axis nb");
    }
    for (size_t start = 0; start < table->node_count; start += count * stride)
        for (size_t i = 0; i < count; i++)
            for (size_t k = 0; k < stride; k++)
                values[start + i * stride + k] *= nodes[i];
    return EOS_SUCCESS;
}

static eos_status add_sound_speed(eos_table *table, const eos_request *request,
                                  const double *squares) {
    double *speeds;
    EOS_TRY(eos_step_field(table, request, &(eos_variable){.name = "cs", .units = "c"}, &speeds));
    for (size_t i = 0; speeds && i < table->node_count; i++)
        speeds[i] = isgreaterequal(squares[i], 0) ? sqrt(squares[i]) : NAN;
    return EOS_SUCCESS;
}

static eos_status note_masses(eos_table *table, double neutron_mass, double proton_mass) {
    if (!isfinite(neutron_mass) || neutron_mass < 0)
        return EOS_FAIL(EOS_ERROR_FORMAT, "the neutron mass is %s; it should be near 939.6 MeV",
                        eos_number_text(neutron_mass).text);
    if (neutron_mass > 0) {
        EOS_TRY(eos_step_note_number(table, EOS_NOTE_PARTICLE_MASS,
                                     neutron_mass * eos_unit_factor("MeV/c^2", 1, 0, 0), NULL));
        EOS_TRY(eos_step_note_number(table, "neutron_mass", neutron_mass, "MeV"));
    }
    return proton_mass == 0 ? EOS_SUCCESS
                            : eos_step_note_number(table, "proton_mass", proton_mass, "MeV");
}

eos_status eos_compose_finish(eos_table *table, const eos_request *request, double neutron_mass,
                              double proton_mass) {
    double *pressures = values_of(table, "P");
    const double *squares = values_of(table, "cs2");
    if (pressures)
        EOS_TRY(multiply_by_density(table, pressures));
    if (squares && !eos_table_lookup(table, "cs"))
        EOS_TRY(add_sound_speed(table, request, squares));
    EOS_TRY(note_masses(table, neutron_mass, proton_mass));
    return eos_table_finish(table);
}
