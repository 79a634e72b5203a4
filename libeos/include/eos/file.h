/* Tables in files. */
#ifndef EOS_FILE_H
#define EOS_FILE_H

#include "table.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Start from EOS_OPEN_OPTIONS_INIT. A NULL member means the default. */
typedef struct eos_open_options {
    size_t size;
    const char *format;   /* default: detected from the content */
    const char *material; /* number or name; may be left out when the file holds only one */
    const char *part;     /* SESAME sub-table: "total" (default), "ion", "electron", "cold" */
    const char *units;    /* "native" (default), "si" or "cgs" */
    const char *fields;   /* the fields to load, as "P,e"; default: all */
    const char *axes;     /* the columns or datasets that are the axes, as "rho,T" */
    const char *names;    /* column titles for a file without them, as "rho (g/cc),T (K),P" */
} eos_open_options;

#define EOS_OPEN_OPTIONS_INIT                                                                      \
    { sizeof(eos_open_options), NULL, NULL, NULL, NULL, NULL, NULL, NULL }

/* Reads a table in any supported format; options may be NULL. The caller destroys the table. On
 * failure *table is NULL. Threads may open files at the same time. */
EOS_API eos_status eos_table_open(eos_table **table, const char *path,
                                  const eos_open_options *options);

#ifdef __cplusplus
}
#endif
#endif
