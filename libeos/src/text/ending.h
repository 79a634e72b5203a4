/* A file that was cut inside its last number still parses. What gives it away is that no line end
 * follows that number, and that it is shorter than those which end the lines above.
 *
 * It is refused if it has fewer decimals than numbers above that plainly share a format with four
 * or more, and gets a notice if it is shorter in another way. A cut that leaves it as long as the
 * one above cannot be seen. */
#ifndef EOS_SRC_TEXT_ENDING_H
#define EOS_SRC_TEXT_ENDING_H

#include "text/span.h"

#include <eos/status.h>

/* How the latest lines that end in a number do so. It starts as zeros. */
typedef struct eos_endings {
    size_t width;    /* of the latest such number, without a sign */
    size_t decimals; /* characters after its decimal point */
    bool has_exponent;
    size_t alike; /* numbers in a row with as many */
    bool varied;  /* some number had another count */
} eos_endings;

/* Takes in the last few of the lines in `text`, each of which ends with a NUL. */
void eos_endings_add(eos_endings *above, eos_span text);

/* Empty if there is nothing to tell the user. */
typedef struct eos_notice {
    char text[160];
} eos_notice;

/* Judges a last line that has no line end. It is refused if the numbers above are plainly in a
 * fixed format, for which less proof is needed if only programs write such files. */
eos_status eos_endings_check(const eos_endings *above, eos_span line, bool only_programs,
                             eos_notice *notice);

#endif
