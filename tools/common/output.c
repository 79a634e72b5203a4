#include "common/output.h"

#include "common/cli.h"
#include "common/progress.h"
#include "common/signals.h"
#include "common/tables.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static int fail_writing(const cli_output *output, int error) {
    if (error == EEXIST)
        return CLI_FAIL("%s: the file exists; add --force to replace it", output->name);
    return CLI_FAIL("%s: cannot write it: %s", output->name, strerror(error));
}

static bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return a && b && stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

int cli_output_spare(const char *output, const char *input) {
    return is_same_file(output, input)
               ? CLI_FAIL_USAGE("--output would replace %s, which is being read", output)
               : CLI_SUCCESS;
}

int cli_output_check_csv(const char *output, const char *table) {
    if (!output)
        return CLI_SUCCESS;
    char path[PATH_MAX];
    CLI_TRY(cli_table_locate(path, table, &(eos_open_options){0}));
    CLI_TRY(cli_output_spare(output, path));
    const char *suffix = strrchr(output, '.');
    if (suffix && (strcasecmp(suffix, ".h5") == 0 || strcasecmp(suffix, ".hdf5") == 0))
        return CLI_FAIL_USAGE("%s: the answers are written as CSV, not HDF5", output);
    return CLI_SUCCESS;
}

int cli_output_open(cli_output *output, const char *path, bool overwrite) {
    *output = (cli_output){.file = stdout, .name = "standard output"};
    cli_progress_clear();
    if (!path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0)
        return CLI_SUCCESS;
    output->name = path;
    if (eos_staged_is_special(path)) {
        output->file = fopen(path, "w");
        return output->file ? CLI_SUCCESS : fail_writing(output, errno);
    }
    const int error = eos_staged_open(&output->staged, path, overwrite, cli_remove_on_signal);
    output->file = output->staged.file;
    return error ? fail_writing(output, error) : CLI_SUCCESS;
}

static void note_failure(cli_output *output, bool failed) {
    if (failed && !output->error)
        output->error = errno ? errno : EIO;
}

bool cli_output_good(cli_output *output) {
    note_failure(output, ferror(output->file));
    return !output->error;
}

int cli_output_close(cli_output *output, int status) {
    note_failure(output, fflush(output->file) != 0 || ferror(output->file));
    if (output->staged.file && status == CLI_SUCCESS && !output->error)
        output->error = eos_staged_commit(&output->staged);
    else if (output->staged.file)
        eos_staged_discard(&output->staged);
    else if (output->file != stdout)
        note_failure(output, fclose(output->file) != 0);
    cli_progress_clear();
    if (status == CLI_SUCCESS && output->error && output->error != EPIPE)
        return fail_writing(output, output->error);
    return status;
}
