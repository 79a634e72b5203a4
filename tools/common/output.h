/* Output that appears whole or not at all. A program has one open at a time. */
#ifndef EOS_TOOLS_OUTPUT_H
#define EOS_TOOLS_OUTPUT_H

#include "staged.h"

typedef struct cli_output {
    FILE *file;
    const char *name;  /* for messages */
    int error;         /* errno of the first failed write */
    eos_staged staged; /* has no file for standard output, a pipe or a device */
} cli_output;

/* Refuses an --output that is this input. Either may be NULL. Returns an exit status. */
int cli_output_spare(const char *output, const char *input);

/* Refuses an --output for CSV that is the table of this name, or is named like an HDF5 file. */
int cli_output_check_csv(const char *output, const char *table);

/* Starts a temporary file beside `path`, which a fatal signal removes. NULL or "-" is standard
 * output. Without `overwrite`, an existing file is an error that suggests --force. Returns an exit
 * status, having printed any error; after a failure there is nothing to close. */
int cli_output_open(cli_output *output, const char *path, bool overwrite);

/* False once a write has failed or the reader of a pipe has gone: stop, and close with
 * CLI_SUCCESS, which tells the two apart. Call it straight after writing, while errno stands. */
bool cli_output_good(cli_output *output);

/* Puts the file in place if `status` is CLI_SUCCESS, and otherwise discards it. Returns the final
 * exit status, having printed any error. A closed pipe is none. */
int cli_output_close(cli_output *output, int status);

#endif
