/* CompOSE tables as PyCompOSE writes them to HDF5.
 *
 * Names and units are those of compose_fields.h. A cold file has the one axis nb. The part "cold"
 * is the group cold_slice, which has not been tried on a real file. */
#include "common.h"

#include "io/compose_fields.h"

#include <string.h>

static eos_status add_dataset(eos_table *table, const eos_request *request, eos_h5 *h5,
                              eos_h5_dataset *dataset) {
    const char *name = dataset->name;
    if (!eos_h5_is_field(table, dataset)) {
        const bool must_fit = dataset->rank == 3 || (name[0] == 'Q' && strlen(name) == 2);
        return must_fit ? eos_h5_fail_shape(table, dataset)
                        : eos_h5_note_dataset(table, h5, dataset);
    }
    double *values;
    EOS_TRY(eos_compose_add_field(table, request, name, &values));
    return values ? eos_h5_dataset_read(h5, dataset, values) : EOS_SUCCESS;
}

/* Adds the axes, and lists their datasets. */
static eos_status add_axes(eos_table *table, eos_h5 *h5, hid_t group, const char **added) {
    static const char *const names[] = {"nb", "yq", "t"};
    eos_h5_dataset pressure;
    EOS_TRY(eos_h5_dataset_open(h5, &pressure, group, "Q1"));
    for (size_t i = 0; i < 3; i++) {
        if (i > 0 && !eos_h5_exists(h5, group, names[i]))
            continue;
        eos_h5_dataset axis;
        EOS_TRY(eos_h5_dataset_open(h5, &axis, group, names[i]));
        /* In a cold table, the charge fraction may be a function of the density. */
        if (i > 0 && pressure.rank == 1 && eos_h5_is_field(table, &axis))
            continue;
        double *nodes;
        EOS_TRY(eos_h5_axis_load(h5, &axis, &nodes));
        EOS_TRY(eos_compose_add_axis(table, names[i], nodes, axis.count));
        *added++ = names[i];
    }
    return EOS_SUCCESS;
}

static eos_status read_mass(eos_h5 *h5, double *mass, hid_t group, const char *name) {
    *mass = 0;
    if (!eos_h5_exists(h5, group, name))
        group = h5->file;
    return eos_h5_exists(h5, group, name) ? eos_h5_scalar_read(h5, mass, group, name) : EOS_SUCCESS;
}

static eos_status read_file(eos_table **table, const eos_request *request, eos_h5 *h5) {
    static const char *const parts[] = {"total", "cold", NULL};
    int is_cold;
    EOS_TRY(eos_name_choose(&is_cold, request->options.part, parts, "part"));
    hid_t group;
    EOS_TRY(eos_h5_object_open(h5, &group, h5->file, is_cold ? "cold_slice" : "/"));

    const char *handled[6] = {"mn", "mp"};
    double neutron_mass, proton_mass;
    EOS_TRY(eos_request_begin_table(request, table, EOS_ORDER_C));
    EOS_TRY(add_axes(*table, h5, group, handled + 2));
    EOS_TRY(eos_h5_visit(*table, request, h5, group, handled, add_dataset));
    EOS_TRY(read_mass(h5, &neutron_mass, group, "mn"));
    EOS_TRY(read_mass(h5, &proton_mass, group, "mp"));
    return eos_compose_finish(*table, request, neutron_mass, proton_mass);
}

static bool has_datasets(eos_h5 *h5) {
    return eos_h5_exists(h5, h5->file, "nb") && eos_h5_exists(h5, h5->file, "Q1") &&
           eos_h5_exists(h5, h5->file, "mn");
}

static bool detect(const eos_probe *probe) {
    return eos_h5_detect(probe, has_datasets);
}

static eos_status read_table(eos_table **table, const eos_request *request) {
    return eos_h5_read_table(table, request, read_file);
}

const eos_reader eos_reader_pycompose = {
    .name = "pycompose", .honours = EOS_HONOURS_PART, .detect = detect, .read = read_table};
