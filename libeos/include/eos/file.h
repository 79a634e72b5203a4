/* Tables in files. Threads may call these functions at the same time. */
#ifndef EOS_FILE_H
#define EOS_FILE_H

#include "table.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Start from EOS_OPEN_OPTIONS_INIT. A member that is NULL, "" or 0 means the default. An option
 * that the file's format cannot honour is an error. */
typedef struct eos_open_options {
    size_t size;
    const char *format;     /* one of eos_format_name; default: detected from the content */
    const char *material;   /* number or name; may be left out when the file holds only one */
    const char *part;       /* a sub-table: "total" (default), "electron", "cold" and others */
    const char *units;      /* "native" (default), "si", "cgs", or others, as "cgs,T=eV" */
    const char *fields;     /* the fields to load, as "P,e"; default: all */
    const char *axes;       /* the columns or datasets that are the axes, as "rho,T" */
    const char *names;      /* column titles for a file without them, as "rho (g/cc),T (K),P" */
    const char *file_units; /* what the file's numbers are in, as "rho=g/cc,P=GPa" */
    double ion_mass;        /* IONMIX: the mean ion mass in atomic mass units, to get rho */
    const char *limits;     /* other size limits, as "memory=64GB,fields=10000" */
} eos_open_options;

#define EOS_OPEN_OPTIONS_INIT                                                                      \
    { sizeof(eos_open_options), NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL }

/* Reads a table in any supported format; options may be NULL. The caller destroys the table. On
 * failure *table is NULL. The path may be a formula, such as
 * "formula:ideal-gas,gamma=1.4,cv=717.6": the table then holds samples of it, and plans evaluate
 * the formula itself.
 *
 * The table is in the units that the options ask for. The directories of the last few large SESAME
 * libraries are kept, so opening their materials one by one does not walk through the file each
 * time. */
EOS_API eos_status eos_table_open(eos_table **table, const char *path,
                                  const eos_open_options *options);

/* The name of each format that can be read, and NULL past the last. The strings are static. */
EOS_API const char *eos_format_name(size_t index);

/* Either string selects the material in eos_open_options. Neither is NULL. */
typedef struct eos_material {
    const char *id;   /* its number as text, or another key that is unique in the file */
    const char *name; /* "" if the file gives none */
} eos_material;

typedef struct eos_material_list {
    size_t count;
    const eos_material *materials;
} eos_material_list;

/* Lists a file's materials without loading them. The options, which may be NULL, are those that
 * would open it; their material is ignored. A file with no directory of materials gives one entry,
 * whose id is "". The caller destroys the list. On failure *list is NULL. */
EOS_API eos_status eos_material_list_read(eos_material_list **list, const char *path,
                                          const eos_open_options *options);

/* Frees a list; NULL is allowed. */
EOS_API void eos_material_list_destroy(eos_material_list *list);

/* Start from EOS_SAVE_OPTIONS_INIT. */
typedef struct eos_save_options {
    size_t size;
    const char *format; /* "hdf5" or "csv"; default: csv if the path ends in .csv */
    int overwrite;      /* nonzero: replace a file that exists; otherwise that is an error */
    int compress;       /* nonzero: compress HDF5, without loss */
    /* Called from the saving thread with the part done, from 0 to 1. Nonzero stops the saving,
     * which then fails with EOS_ERROR_STOPPED. */
    int (*progress)(double fraction, void *context);
    void *context;
} eos_save_options;

#define EOS_SAVE_OPTIONS_INIT                                                                      \
    { sizeof(eos_save_options), NULL, 0, 0, NULL, NULL }

/* Writes a table; options may be NULL. The file appears whole or not at all: after a failure, one
 * that was there is unchanged. HDF5 keeps everything; CSV keeps names, units and values. */
EOS_API eos_status eos_table_save(const eos_table *table, const char *path,
                                  const eos_save_options *options);

/* Writes several materials to one HDF5 file. Each one's id is its note "material", or else its note
 * "material_name", or else its position, from 1. The ids must differ. */
EOS_API eos_status eos_table_save_set(const eos_table *const *tables, size_t count,
                                      const char *path, const eos_save_options *options);

#ifdef __cplusplus
}
#endif
#endif
