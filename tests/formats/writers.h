/* Writers of each format. Grids have three first_nodes and `height` second_nodes. */
#ifndef EOS_TESTS_FORMATS_WRITERS_H
#define EOS_TESTS_FORMATS_WRITERS_H

#include "fixture.h"

/* A SESAME table: a comment, or words. */
typedef struct record {
    int material, number;
    const char *comment;
    size_t count;
    double words[64];
} record;

/* NR, NT, rho, T, and the arrays of formula() from `first` on. */
record grid_record(int material, int number, size_t height, size_t first, size_t arrays);

/* The ASCII encodings are named by their field width. */
typedef enum encoding { LITTLE, BIG, ASCII2, ASCII_15 = 15, ASCII_22 = 22, ASCII_27 = 27 } encoding;

void write_sesame(file_text *text, encoding kind, const record *records, size_t count);
void write_aneos(file_text *text, size_t height, size_t arrays);
void write_swift(file_text *text, size_t height);

/* Its axes are 1, 2, 4 and 10, 20, 40. */
void write_hm80(file_text *text, size_t height);

/* The second axis is yq, and t has one node. Q1 is array 0 over nb, Q2 is array 1, and so on. */
void write_athtab(file_text *text, size_t height, size_t width, bool big_endian);

/* The same. It saves the axes in the working directory, and writes eos.thermo to the text. */
void write_compose(file_text *text, size_t height);

/* Two groups, from 1 to 10 to 100 eV. Opacities continue the numbering of the arrays. */
void write_ionmix(file_text *text, size_t height, size_t arrays, bool lists_axes);

/* Its first axis is 1, 2, 3 and its second 10, 20, 30. The rows repeat the coordinates. */
void write_perplex(file_text *text, size_t height);

#endif
