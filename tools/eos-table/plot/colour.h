/* Colour maps whose perceived lightness changes evenly, so that they also read in grey. */
#ifndef EOS_TABLE_COLOUR_H
#define EOS_TABLE_COLOUR_H

/* sRGB, from 0 to 1. */
typedef struct colour {
    double red, green, blue;
} colour;

#define COLOUR_PAPER ((colour){1, 1, 1})
#define COLOUR_INK ((colour){0, 0, 0})
#define COLOUR_NO_DATA ((colour){0.72, 0.72, 0.72})

/* Dark violet at 0, through blue and green, to yellow at 1. */
colour colour_sequential(double t);

/* Dark blue at -1, near white at 0, dark red at 1. */
colour colour_diverging(double t);

#endif
