/* Command lines, messages and exit statuses. */
#ifndef EOS_TOOLS_CLI_H
#define EOS_TOOLS_CLI_H

#include <eos/eos.h>

#include <stdbool.h>

enum { CLI_SUCCESS = 0, CLI_FAILURE = 1, CLI_USAGE = 2 };

/* The values of an option that may be given many times. */
enum { CLI_MOST_REPEATS = 64 };
typedef struct cli_repeats {
    size_t count;
    const char *values[CLI_MOST_REPEATS];
} cli_repeats;

/* One option: set exactly one of the pointers. What it points to is left alone if it is absent. */
typedef struct cli_option {
    const char *name; /* without the dashes */
    const char **text;
    bool *flag;
    int *count;     /* a whole number of 1 or more */
    double *number; /* a finite number */
    cli_repeats *repeats;
} cli_option;

/* Options that several commands share. */
typedef struct cli_option_list {
    cli_option options[16]; /* ends with {0} */
} cli_option_list;

typedef struct cli_command {
    const char *program;       /* starts every message */
    const char *help;          /* what --help prints; it starts with examples */
    const cli_option *options; /* ends with {0}; may be NULL */
    /* If not NULL, the options of common/reading.h fill it, and --help lists them. */
    eos_open_options *open;
    eos_plan_options *plan; /* likewise, those of common/interpolation.h */
} cli_command;

/* Reads --name=value and --name value from argv[1] on, moves the other arguments (negative numbers,
 * "-" and all after "--" too) to argv[0] on, and returns their count. It ends the process for
 * --help, --version and wrong usage, so call it before acquiring anything. */
int cli_parse(const cli_command *command, int argc, char **argv);

/* Turns the library's "the option file_units" into "--file-units". */
void cli_respell(char *message);

#define CLI_PRINTF __attribute__((format(printf, 1, 2)))

/* Writes "PROGRAM: message" on standard error, respelt. */
void cli_say(const char *format, ...) CLI_PRINTF;
void cli_say_usage(const char *format, ...) CLI_PRINTF; /* also points to --help */

/* `return CLI_FAIL("cannot do %s", this);` */
#define CLI_FAIL(...) (cli_say(__VA_ARGS__), CLI_FAILURE)
#define CLI_FAIL_USAGE(...) (cli_say_usage(__VA_ARGS__), CLI_USAGE)

/* The exit status for a library call, after printing its error if it failed. */
static inline int cli_check(eos_status status) {
    if (status == EOS_SUCCESS)
        return CLI_SUCCESS;
    cli_say("%s", eos_last_error());
    return status == EOS_ERROR_ARGUMENT ? CLI_USAGE : CLI_FAILURE;
}

/* Returns from the calling function if a step gives another status than CLI_SUCCESS. */
#define CLI_TRY(step)                                                                              \
    do {                                                                                           \
        const int tried_ = (step);                                                                 \
        if (tried_ != CLI_SUCCESS)                                                                 \
            return tried_;                                                                         \
    } while (0)

/* Whether the whole text is a number, in C's form or as Fortran's 1.5D+03. */
bool cli_read_number(const char *text, double *value);

#endif
