/* A line of progress on standard error, shown only on a terminal and only for long work. */
#ifndef EOS_TOOLS_PROGRESS_H
#define EOS_TOOLS_PROGRESS_H

/* Cheap enough to call often. fraction runs from 0 to 1, or is negative if it is not known. */
void cli_progress(double fraction, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Removes the line. Messages do so themselves. */
void cli_progress_clear(void);

#endif
