#include "common/cli.h"

#include "common/interpolation.h"
#include "common/progress.h"
#include "common/reading.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MESSAGE_SIZE = 16384, MOST_OPTIONS = 64 };

static const char *program = "libeos";

void cli_respell(char *message) {
    static const char lead[] = "the option ";
    for (char *at = message; (at = strstr(at, lead));) {
        memmove(at + 2, at + strlen(lead), strlen(at + strlen(lead)) + 1);
        *at++ = '-';
        for (*at++ = '-'; (*at >= 'a' && *at <= 'z') || *at == '_'; at++)
            if (*at == '_')
                *at = '-';
    }
}

static void say(bool point_to_help, const char *format, va_list arguments) {
    cli_progress_clear();
    char message[MESSAGE_SIZE];
    vsnprintf(message, sizeof message, format, arguments);
    cli_respell(message);
    fprintf(stderr, "%s: %s", program, message);
    if (point_to_help)
        fprintf(stderr, "; see %s --help", program);
    fputc('\n', stderr);
}

void cli_say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(false, format, arguments);
    va_end(arguments);
}

void cli_say_usage(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(true, format, arguments);
    va_end(arguments);
}

bool cli_read_number(const char *text, double *value) {
    char copy[512], *end;
    if (strlen(text) >= sizeof copy || strpbrk(text, "xX"))
        return false;
    memcpy(copy, text, strlen(text) + 1);
    char *letter = strpbrk(copy, "dD");
    if (letter)
        *letter = 'e';
    *value = strtod(copy, &end);
    return end > copy && !*end;
}

static _Noreturn void finish_printing(void) {
    const bool written = (fflush(stdout) == 0 && !ferror(stdout)) || errno == EPIPE;
    exit(written ? CLI_SUCCESS : CLI_FAIL("standard output: cannot write it: %s", strerror(errno)));
}

static const cli_option *find_option(const cli_option *options, const char *name, size_t length) {
    for (; options && options->name; options++)
        if (strlen(options->name) == length && strncmp(options->name, name, length) == 0)
            return options;
    return NULL;
}

static int store_value(const cli_option *option, const char *value) {
    double number = 0;
    if (!*value)
        return CLI_FAIL_USAGE("--%s needs a value", option->name);
    if (option->text) {
        *option->text = value;
    } else if (option->repeats) {
        if (option->repeats->count == CLI_MOST_REPEATS)
            return CLI_FAIL_USAGE("--%s is given too often", option->name);
        option->repeats->values[option->repeats->count++] = value;
    } else if (!cli_read_number(value, &number) || !isfinite(number)) {
        return CLI_FAIL_USAGE("--%s needs a number, not \"%s\"", option->name, value);
    } else if (option->number) {
        *option->number = number;
    } else if (number < 1 || number > INT_MAX || number != floor(number)) {
        return CLI_FAIL_USAGE("--%s needs a whole number of 1 or more, not %s", option->name,
                              value);
    } else {
        *option->count = (int)number;
    }
    return CLI_SUCCESS;
}

/* The second would silently undo the first, though it was probably meant to add to a list. */
static int refuse_repeat(const char *name) {
    static const char *seen[MOST_OPTIONS];
    size_t i = 0;
    for (; i + 1 < MOST_OPTIONS && seen[i]; i++)
        if (strcmp(seen[i], name) == 0)
            return CLI_FAIL_USAGE("--%s is given twice; a list is one value, with commas", name);
    seen[i] = name;
    return CLI_SUCCESS;
}

/* Reads the option at argv[*at], and moves *at to its value if that is the next argument. */
static int read_option(const cli_command *command, int argc, char **argv, int *at) {
    const cli_option_list none = {0},
                          reading = command->open ? cli_reading_of(command->open) : none,
                          interpolation =
                              command->plan ? cli_interpolation_of(command->plan) : none;
    enum { LISTS = 3 };
    const cli_option *const lists[LISTS] = {command->options, reading.options,
                                            interpolation.options};
    const char *argument = argv[*at];
    const size_t length = strcspn(argument, "=");
    const cli_option *option = NULL;
    for (size_t i = 0; argument[1] == '-' && !option && i < LISTS; i++)
        option = find_option(lists[i], argument + 2, length - 2);
    if (!option)
        return CLI_FAIL_USAGE("unknown option %.*s", (int)length, argument);
    if (option->flag) {
        *option->flag = true;
        return argument[length] ? CLI_FAIL_USAGE("--%s takes no value", option->name) : CLI_SUCCESS;
    }
    if (!option->repeats)
        CLI_TRY(refuse_repeat(option->name));
    if (argument[length])
        return store_value(option, argument + length + 1);
    const bool has_value = *at + 1 < argc && strncmp(argv[*at + 1], "--", 2) != 0;
    return store_value(option, has_value ? argv[++*at] : "");
}

static bool is_option(const char *argument) {
    double number;
    return argument[0] == '-' && argument[1] && !strchr("0123456789.", argument[1]) &&
           !cli_read_number(argument, &number);
}

int cli_parse(const cli_command *command, int argc, char **argv) {
    program = command->program;
    /* Both then show as failed writes, and cannot end a program before it has cleared up. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    int operands = 0;
    bool options_ended = false;
    for (int at = 1; at < argc; at++) {
        if (options_ended || !is_option(argv[at])) {
            argv[operands++] = argv[at];
        } else if (strcmp(argv[at], "--") == 0) {
            options_ended = true;
        } else if (strcmp(argv[at], "--help") == 0 || strcmp(argv[at], "-h") == 0) {
            printf("%s%s%s", command->help, command->plan ? cli_interpolation_help : "",
                   command->open ? cli_reading_help : "");
            finish_printing();
        } else if (strcmp(argv[at], "--version") == 0) {
            printf("%s (libeos) %s\n", program, eos_version());
            finish_printing();
        } else if (read_option(command, argc, argv, &at) != CLI_SUCCESS) {
            exit(CLI_USAGE);
        }
    }
    return operands;
}
