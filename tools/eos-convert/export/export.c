/* Choosing a format, and its options. */
#include "export.h"

#include "common/list.h"
#include "common/output.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { DEFAULT_NODES = 512, MOST_NODES = 4096 };

static const export_format formats[] = {{"swift", "si", export_swift},
                                        {"athena", "cgs", export_athena},
#if EOS_HAVE_HDF5
                                        {"sp5", "cgs", export_sp5}};
#else
                                        {"sp5", "cgs", NULL}};
#endif

const export_format *export_find(const char *name) {
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (strcasecmp(name, formats[i].name) == 0)
            return &formats[i];
    return NULL;
}

static bool is_sp5(const export_format *format) {
    return strcmp(format->name, "sp5") == 0;
}

static int read_nodes(size_t *nodes, const char *option) {
    cli_list entries;
    int status = cli_list_split(&entries, option, "--nodes");
    for (size_t a = 0; a < 2 && status == CLI_SUCCESS; a++) {
        double count = DEFAULT_NODES;
        if (option && (entries.count != 2 || !cli_read_number(entries.entries[a], &count) ||
                       !(count >= 2 && count <= MOST_NODES) || count != floor(count)))
            status =
                CLI_FAIL_USAGE("--nodes takes two counts from 2 to %d, as in 800,400", MOST_NODES);
        else
            nodes[a] = (size_t)count;
    }
    free(entries.entries);
    return status;
}

int export_prepare(export_options *options, const export_format *format, const char *nodes,
                   const char *log_type) {
    if (log_type && !(format && is_sp5(format)))
        return CLI_FAIL_USAGE("--log-type is only for SP5");
    if (!format)
        return nodes || options->plan.method || options->plan.log || options->plan.phases
                   ? CLI_FAIL_USAGE("--nodes, --method, --log and --phases are only for formats "
                                    "that resample: swift, athena and sp5")
                   : CLI_SUCCESS;
    if (!format->write)
        return EXPORT_FAIL_WITHOUT_HDF5();
    if (log_type && (strlen(log_type) != 1 || !strchr("012", *log_type)))
        return CLI_FAIL_USAGE("--log-type takes 0, 1 or 2, not \"%s\"", log_type);
    options->plan.phases = options->plan.phases ? options->plan.phases : "as-given";
    options->has_nodes = nodes != NULL;
    options->log_type = log_type ? *log_type - '0' : 2;
    return read_nodes(options->nodes, nodes);
}

int export_save(const export_format *format, const eos_table *const *tables, size_t count,
                const export_options *options, bool overwrite) {
    if (count > 1 && !is_sp5(format))
        return CLI_FAIL_USAGE("a table for %s holds one material, not %zu; choose with --material",
                              format->name, count);
    cli_output output;
    CLI_TRY(cli_output_open(&output, options->path, overwrite));
    const int status = format->write(output.file, tables, count, options);
    cli_output_good(&output);
    return cli_output_close(&output, status);
}
