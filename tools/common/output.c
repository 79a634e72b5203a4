#include "common/output.h"

#include "common/cli.h"
#include "common/progress.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *_Atomic unfinished;

static void remove_and_die(int signal_number) {
    const char *path = unfinished;
    if (path)
        unlink(path);
    raise(signal_number);
}

static void remove_on_signals(const char *path) {
    static const int fatal[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU};
    unfinished = path;
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) {
        struct sigaction action = {.sa_handler = remove_and_die, .sa_flags = (int)SA_RESETHAND};
        struct sigaction before;
        sigemptyset(&action.sa_mask);
        if (sigaction(fatal[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(fatal[i], &action, NULL);
    }
}

static int fail_writing(const cli_output *output, int error) {
    if (error == EEXIST)
        return CLI_FAIL("%s: the file exists; add --force to replace it", output->name);
    return CLI_FAIL("%s: cannot write it: %s", output->name, strerror(error));
}

static int open_temporary(cli_output *output, mode_t mode) {
    const char *slash = strrchr(output->target, '/');
    const int folder_length = slash ? (int)(slash + 1 - output->target) : 0;
    if (snprintf(output->temporary, PATH_MAX, "%.*s.eos-XXXXXX", folder_length, output->target) >=
        PATH_MAX)
        return fail_writing(output, ENAMETOOLONG);
    remove_on_signals(output->temporary);
    const int descriptor = mkstemp(output->temporary);
    output->file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (output->file) {
        (void)fchmod(descriptor, mode); /* some file systems have no modes */
        return CLI_SUCCESS;
    }
    const int error = errno;
    unfinished = NULL;
    if (descriptor >= 0) {
        close(descriptor);
        unlink(output->temporary);
    }
    return fail_writing(output, error);
}

int cli_output_open(cli_output *output, const char *path, bool overwrite) {
    *output = (cli_output){.file = stdout, .name = "standard output", .overwrite = overwrite};
    if (!path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0)
        return CLI_SUCCESS;
    output->name = path;

    struct stat about;
    if (stat(path, &about) != 0) {
        if (snprintf(output->target, PATH_MAX, "%s", path) >= PATH_MAX)
            return fail_writing(output, ENAMETOOLONG);
        const mode_t mask = umask(0);
        umask(mask);
        return open_temporary(output, 0666 & ~mask);
    }
    if (!S_ISREG(about.st_mode)) {
        output->file = fopen(path, "w");
        return output->file ? CLI_SUCCESS : fail_writing(output, errno);
    }
    if (!overwrite)
        return fail_writing(output, EEXIST);
    if (access(path, W_OK) != 0 || !realpath(path, output->target))
        return fail_writing(output, errno);
    return open_temporary(output, about.st_mode & 0777);
}

static void note_failure(cli_output *output, bool failed) {
    if (failed && !output->error)
        output->error = errno ? errno : EIO;
}

bool cli_output_good(cli_output *output) {
    note_failure(output, ferror(output->file));
    return !output->error;
}

static bool publish(const cli_output *output) {
    if (!output->overwrite) {
        /* Unlike rename, link refuses a file that has appeared meanwhile. Not all systems have it.
         */
        if (link(output->temporary, output->target) == 0)
            return unlink(output->temporary) == 0;
        if (errno == EEXIST)
            return false;
    }
    return rename(output->temporary, output->target) == 0;
}

int cli_output_close(cli_output *output, int status) {
    note_failure(output, fflush(output->file) != 0 || ferror(output->file));
    const bool keep = *output->temporary && status == CLI_SUCCESS;
    if (keep && !output->error)
        note_failure(output, fsync(fileno(output->file)) != 0 && errno != EINVAL);
    if (output->file != stdout)
        note_failure(output, fclose(output->file) != 0);
    if (keep && !output->error)
        note_failure(output, !publish(output));
    if (*output->temporary && (!keep || output->error))
        unlink(output->temporary);
    unfinished = NULL;
    cli_progress_clear();
    if (status == CLI_SUCCESS && output->error && output->error != EPIPE)
        return fail_writing(output, output->error);
    return status;
}
