#include "common/progress.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define FIRST_DELAY 0.5 /* seconds */
#define INTERVAL 0.1

static bool started, on_terminal, shown;
static double due;

void cli_progress(double fraction, const char *format, ...) {
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    const double now = (double)clock.tv_sec + 1e-9 * (double)clock.tv_nsec;
    if (!started) {
        started = true;
        on_terminal = isatty(STDERR_FILENO);
        due = now + FIRST_DELAY;
    }
    if (!on_terminal || now < due)
        return;
    due = now + INTERVAL;
    shown = true;

    char text[72]; /* a line that wrapped could not be overwritten */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (fraction < 0)
        fprintf(stderr, "\r%s\033[K", text);
    else
        fprintf(stderr, "\r%3.0f%% %s\033[K", 100 * fraction, text);
}

void cli_progress_clear(void) {
    if (shown)
        fputs("\r\033[K", stderr);
    shown = false;
}
