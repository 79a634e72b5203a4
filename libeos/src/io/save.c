/* Saving tables, whole or not at all. */
#include "writer.h"

#include "environment.h"
#include "error.h"
#include "names.h"
#include "table.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NATIVE, CSV };
enum { TEMPORARY_NAME_SIZE = 64, TEMPORARY_TRIES = 10000 };

eos_status eos_output_reserve(eos_output *output, uint64_t size) {
    if (size <= output->reserved)
        return EOS_SUCCESS;
    do
        errno = posix_fallocate(output->descriptor, (off_t)output->reserved,
                                (off_t)(size - output->reserved));
    while (errno == EINTR);
    /* Some file systems cannot promise room. */
    if (errno != 0 && errno != EINVAL && errno != EOPNOTSUPP)
        return eos_fail_errno("write it");
    output->reserved = size;
    return EOS_SUCCESS;
}

eos_status eos_output_trim(eos_output *output, uint64_t size) {
    struct stat facts;
    if (fstat(output->descriptor, &facts) != 0 ||
        ((uint64_t)facts.st_size > size && ftruncate(output->descriptor, (off_t)size) != 0))
        return eos_fail_errno("write it");
    return EOS_SUCCESS;
}

eos_status eos_output_write(eos_output *output, const char *bytes, size_t count) {
    while (count > 0) {
        const ssize_t written = write(output->descriptor, bytes, count);
        if (written < 0 && errno != EINTR)
            return eos_fail_errno("write it");
        bytes += written > 0 ? written : 0;
        count -= written > 0 ? (size_t)written : 0;
    }
    return EOS_SUCCESS;
}

eos_status eos_output_advance(eos_output *output, size_t values) {
    output->done += values;
    const eos_save_options *options = &output->options;
    if (options->progress &&
        options->progress((double)output->done / (double)output->total, options->context) != 0)
        return EOS_FAIL(EOS_ERROR_STOPPED, "saving was stopped, and nothing was written");
    return EOS_SUCCESS;
}

static eos_status fail_exists(void) {
    return EOS_FAIL(EOS_ERROR_FILE, "the file exists; choose another name, or allow overwriting");
}

static eos_status create_temporary(eos_output *output) {
    const char *slash = strrchr(output->target, '/');
    const size_t folder = slash ? (size_t)(slash + 1 - output->target) : 0;
    output->temporary = malloc(folder + TEMPORARY_NAME_SIZE);
    if (!output->temporary)
        return EOS_FAIL_MEMORY("a path");
    memcpy(output->temporary, output->target, folder);
    /* Not mkstemp, whose files only their owner may read. */
    for (int i = 0; i < TEMPORARY_TRIES; i++) {
        snprintf(output->temporary + folder, TEMPORARY_NAME_SIZE, ".eos-%ld-%d.tmp", (long)getpid(),
                 i);
        output->descriptor = open(output->temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (output->descriptor >= 0 || errno != EEXIST)
            break;
    }
    return output->descriptor >= 0 ? EOS_SUCCESS : eos_fail_errno("create a file in its folder");
}

/* A symbolic link stays one, and a file that is replaced keeps its permissions. */
static eos_status begin(eos_output *output, const char *path) {
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return EOS_FAIL(EOS_ERROR_FILE, "this is a folder, a pipe or a device; name a plain file");
    if (exists && !output->options.overwrite)
        return fail_exists();
    output->target = exists ? realpath(path, NULL) : strdup(path);
    if (!output->target || (exists && access(path, W_OK) != 0))
        return eos_fail_errno("write it");
    EOS_TRY(create_temporary(output));
    if (exists)
        (void)fchmod(output->descriptor, (old.st_mode & 0777) | S_IRUSR | S_IWUSR);
    return EOS_SUCCESS;
}

static eos_status commit(const eos_output *output) {
    if (fsync(output->descriptor) != 0 && errno != EINVAL)
        return eos_fail_errno("write it");
    if (!output->options.overwrite) {
        /* Unlike rename, this spares a file that has appeared meanwhile. Not every disk has it. */
        if (link(output->temporary, output->target) == 0) {
            (void)unlink(output->temporary);
            return EOS_SUCCESS;
        }
        if (errno == EEXIST || access(output->target, F_OK) == 0)
            return fail_exists();
    }
    return rename(output->temporary, output->target) == 0 ? EOS_SUCCESS
                                                          : eos_fail_errno("put it in place");
}

static eos_status choose_format(int *format, const eos_save_options *options, const char *path,
                                size_t count) {
    static const char *const names[] = {"hdf5", "csv", NULL};
    const char *dot = strrchr(path, '.');
    if (options->format && *options->format)
        EOS_TRY(eos_name_choose(format, options->format, names, "format"));
    else
        *format = dot && eos_name_equal_folded(dot, ".csv") ? CSV : NATIVE;
    if (*format == CSV && count > 1)
        return EOS_FAIL(EOS_ERROR_ARGUMENT,
                        "a CSV file holds one table, not %zu; choose a material, or save as HDF5",
                        count);
    if (*format == CSV && options->compress)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "only HDF5 can be compressed");
    return EOS_SUCCESS;
}

static eos_status save(eos_output *output, const eos_table *const *tables, size_t count,
                       const char *path) {
    for (size_t i = 0; i < count; i++) {
        if (!tables[i])
            return EOS_FAIL(EOS_ERROR_ARGUMENT, "table %zu is NULL", i);
        for (size_t a = 0; a < tables[i]->rank; a++)
            output->total += tables[i]->axes[a].count;
        output->total += tables[i]->field_count * tables[i]->node_count;
    }
    int format;
    EOS_TRY(choose_format(&format, &output->options, path, count));
    EOS_TRY(begin(output, path));
    EOS_TRY(format == CSV ? eos_write_csv(output, tables[0])
                          : eos_write_hdf5(output, tables, count));
    return commit(output);
}

eos_status eos_table_save_set(const eos_table *const *tables, size_t count, const char *path,
                              const eos_save_options *options) {
    EOS_OWN_ENVIRONMENT;
    if (!tables || count == 0 || !path || !*path)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "saving needs a table and a path");
    eos_output output = {.options = EOS_SAVE_OPTIONS_INIT, .descriptor = -1};
    EOS_TRY(eos_options_read(&output.options, sizeof output.options, options, "eos_save_options"));
    const eos_status status = save(&output, tables, count, path);
    if (output.descriptor >= 0) {
        (void)close(output.descriptor);
        if (status != EOS_SUCCESS)
            (void)unlink(output.temporary);
    }
    free(output.target);
    free(output.temporary);
    if (status != EOS_SUCCESS)
        eos_error_prepend("%s: ", path);
    return status;
}

eos_status eos_table_save(const eos_table *table, const char *path,
                          const eos_save_options *options) {
    return eos_table_save_set(&table, 1, path, options);
}
