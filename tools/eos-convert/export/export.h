/* Tables for codes that do not link libeos. Each function here and in the headers beside it returns
 * an exit status, having printed any error. */
#ifndef EOS_TOOLS_CONVERT_EXPORT_H
#define EOS_TOOLS_CONVERT_EXPORT_H

#include "common/cli.h"

#include <stdio.h>

typedef struct export_options {
    const char *path;      /* of the output; Athena++ chooses its encoding by the ending */
    eos_plan_options plan; /* how the table is interpolated */
    size_t nodes[2];       /* of a new grid: in density, and in T or e */
    bool has_nodes;        /* whether the user chose them */
    int log_type;          /* of SP5 */
} export_options;

/* The tables are in SI units for SWIFT, and in cgs for the others. Only SP5 takes several. */
typedef int export_writer(FILE *file, const eos_table *const *tables, size_t count,
                          const export_options *options);
export_writer export_swift, export_athena, export_sp5;

typedef struct export_format {
    const char *name, *units;
    export_writer *write; /* NULL if this build cannot */
} export_format;

/* NULL for any other name. */
const export_format *export_find(const char *name);

/* Completes the options from --nodes and --log-type. Any of the last three may be NULL; without a
 * format, every such option is refused. */
int export_prepare(export_options *options, const export_format *format, const char *nodes,
                   const char *log_type);

int export_save(const export_format *format, const eos_table *const *tables, size_t count,
                const export_options *options, bool overwrite);

#define EXPORT_FAIL_WITHOUT_HDF5()                                                                 \
    CLI_FAIL(                                                                                      \
        "this eos-convert was built without HDF5; install it and build again with -DEOS_HDF5=ON")

#endif
