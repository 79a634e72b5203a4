/* A CompOSE table: the axes eos.nb, eos.yq and eos.t, eos.thermo, and perhaps eos.compo.
 *
 * The path is the folder or its eos.thermo; the files beside NAME.thermo are NAME.nb and so on. A
 * cold table has the one axis nb, and needs neither eos.t nor eos.yq. compose_fields.h has the
 * names and units, and compose_rows.h the rules for rows.
 *
 * eos.thermo.ns and eos.nb.ns are the cold curve in beta equilibrium. They are read if the first is
 * named, or if the folder has no eos.thermo. The two further columns are then Ye, and Q9, the
 * enthalpy per baryon over m_n. Only cold tables without that pair have been tried on real
 * files. */
#include "io/compose_fields.h"
#include "io/compose_paths.h"
#include "io/compose_rows.h"
#include "io/steps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A row takes over 20 bytes, so this still admits a grid that is mostly holes. */
enum { LEAST_BYTES_A_NODE = 4, LARGEST_INDEX = 1 << 29 };
enum { LEAST_IN_A_ROW = 11 };

typedef struct folder {
    eos_table *table;
    const eos_request *request;
    eos_compose_paths paths;
    eos_compose_grid grid;
    size_t axis;      /* the one being read */
    double masses[2]; /* of the neutron and the proton */
} folder;

static bool is_nucleon_mass(eos_span *line) {
    eos_span word;
    double mass;
    return eos_span_next_word(line, &word) && eos_span_number(word, &mass) &&
           isgreater(mass, 930) && isless(mass, 945);
}

static bool detect(const eos_probe *probe) {
    const eos_compose_paths paths = eos_compose_paths_of(probe);
    if (probe->is_folder)
        return eos_compose_find(&paths, "thermo").exists;
    const char *text = probe->text;
    eos_span masses = eos_step_take_line(&text);
    const bool has_neutron = is_nucleon_mass(&masses);
    return paths.names_thermo ||
           (has_neutron && is_nucleon_mass(&masses) && eos_span_count_words(masses) == 1 &&
            eos_span_count_words(eos_step_take_line(&text)) >= LEAST_IN_A_ROW);
}

static eos_status read_file(folder *files, const char *extension,
                            eos_status (*reader)(folder *files, eos_lines *lines)) {
    const eos_compose_file file = eos_compose_find(&files->paths, extension);
    eos_lines lines;
    eos_status status = eos_lines_open(&lines, file.path, &files->request->limits);
    if (status == EOS_SUCCESS)
        status = reader(files, &lines);
    if (status == EOS_SUCCESS)
        status = eos_step_check_last_number(files->table, &lines);
    eos_lines_close(&lines);
    const char *slash = strrchr(file.path, '/');
    if (status != EOS_SUCCESS && strcmp(file.path, files->request->path) != 0)
        eos_error_prepend("%s: ", slash ? slash + 1 : file.path);
    return status;
}

static const char *const axis_files[EOS_COMPOSE_AXES] = {"nb", "yq", "t"};

/* Leaves each density once, and records where those that were listed have gone. */
static eos_status merge_densities(folder *files, double *nodes, size_t *count) {
    eos_compose_grid *grid = &files->grid;
    if (!(grid->densities = malloc(*count * sizeof *grid->densities)))
        return EOS_FAIL_MEMORY("an axis");
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++) {
        if (kept == 0 || nodes[i] != nodes[kept - 1])
            nodes[kept++] = nodes[i];
        grid->densities[i] = kept - 1;
    }
    const size_t repeats = *count - kept;
    grid->density_count = *count = kept;
    return repeats == 0
               ? EOS_SUCCESS
               : eos_step_note(files->table, EOS_NOTE_NOTICE,
                               "the axis nb repeats %zu of its densities; each is used once",
                               repeats);
}

/* Some writers declare one node fewer than they list and use. */
static eos_status read_nodes(folder *files, eos_lines *lines, size_t declared, double *nodes,
                             size_t room) {
    const char *name = axis_files[files->axis];
    size_t count = declared;
    EOS_TRY(eos_scan_numbers(lines, nodes, count, "the axis"));
    for (; count < room; count++) {
        EOS_TRY(eos_scan_skip_blanks(lines));
        if (lines->at_end)
            break;
        EOS_TRY(eos_scan_numbers(lines, nodes + count, 1, "the axis"));
    }
    EOS_TRY(eos_step_end_file(lines, "the last node"));
    if (count > declared)
        EOS_TRY(eos_step_note(files->table, EOS_NOTE_NOTICE,
                              "the axis %s declares %zu nodes but lists %zu; all are used", name,
                              declared, count));
    files->grid.sizes[files->axis] = count;
    if (files->axis == EOS_COMPOSE_NB)
        EOS_TRY(merge_densities(files, nodes, &count));
    return eos_compose_add_axis(files->table, name, nodes, count);
}

static eos_status read_axis(folder *files, eos_lines *lines) {
    size_t *first = &files->grid.firsts[files->axis], last;
    EOS_TRY(eos_scan_count(lines, first, 0, LARGEST_INDEX, "the first index"));
    EOS_TRY(eos_scan_count(lines, &last, *first, *first + EOS_MAX_AXIS_NODES, "the last index"));
    const size_t declared = last - *first + 1;
    EOS_TRY(eos_step_check_room(lines, (double)declared));
    const size_t room = declared + 1;
    double *nodes = malloc(room * sizeof *nodes);
    const eos_status status =
        nodes ? read_nodes(files, lines, declared, nodes, room) : EOS_FAIL_MEMORY("an axis");
    free(nodes);
    return status;
}

static eos_status read_thermo(folder *files, eos_lines *lines) {
    eos_table *table = files->table;
    size_t has_leptons;
    EOS_TRY(eos_scan_numbers(lines, files->masses, 2, "the masses of the neutron and the proton"));
    EOS_TRY(eos_scan_count(lines, &has_leptons, 0, LARGEST_INDEX, "the flag for leptons"));
    if (eos_span_count_words(lines->line) >= LEAST_IN_A_ROW)
        return EOS_FAIL_LINE(lines, "expected the masses of the neutron and the proton and a flag "
                                    "for leptons, but found a row of the table");
    eos_scan_skip_line(lines);
    EOS_TRY(eos_table_add_note(table, "leptons", has_leptons == 1 ? "included" : "not included"));
    if (table->node_count > lines->size / LEAST_BYTES_A_NODE)
        return EOS_FAIL(EOS_ERROR_FORMAT,
                        "%llu bytes are too few for the %zu nodes of the axes; the file may have "
                        "been cut short, or the axes belong to another table",
                        (unsigned long long)lines->input.file_size, table->node_count);
    return eos_compose_read_thermo(table, files->request, &files->grid, lines);
}

static eos_status read_composition(folder *files, eos_lines *lines) {
    return eos_compose_read_composition(files->table, files->request, &files->grid, lines);
}

static bool lacks_a_field(const eos_table *table, const eos_request *request) {
    for (size_t i = 0; i < request->fields.count; i++)
        if (!eos_table_lookup(table, request->fields.names[i]))
            return true;
    return request->fields.count == 0;
}

static eos_status read_files(folder *files) {
    for (; files->axis < EOS_COMPOSE_AXES; files->axis++) {
        const char *extension = axis_files[files->axis];
        files->grid.sizes[files->axis] = 1;
        files->grid.is_missing[files->axis] = !eos_compose_find(&files->paths, extension).exists;
        if (files->axis == EOS_COMPOSE_NB || !files->grid.is_missing[files->axis])
            EOS_TRY(read_file(files, extension, read_axis));
    }
    EOS_TRY(read_file(files, "thermo", read_thermo));
    if (eos_compose_find(&files->paths, "compo").exists &&
        lacks_a_field(files->table, files->request))
        EOS_TRY(read_file(files, "compo", read_composition));
    return eos_compose_finish(files->table, files->request, files->masses[0], files->masses[1]);
}

static eos_status read_table(eos_table **table, const eos_request *request) {
    /* Files have T slowest, so this order keeps the writes of nearby rows together. */
    EOS_TRY(eos_request_begin_table(request, table, EOS_ORDER_FORTRAN));
    folder files = {
        .table = *table, .request = request, .paths = eos_compose_paths_of(request->probe)};
    files.grid.is_star = files.paths.is_star;
    const eos_status status = read_files(&files);
    free(files.grid.densities);
    return status;
}

const eos_reader eos_reader_compose = {
    .name = "compose", .reads_folders = true, .detect = detect, .read = read_table};
