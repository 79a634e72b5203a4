#include "kinds.h"

const file_kind kinds[KINDS] = {{"swift", "table", "P", "1.00100000e+03"},
                                {"hm80", "table", "P", "1.001000e+03"},
                                {"sesame-binary", "table", "P", NULL},
                                {"sesame-binary", "table", "P", NULL},
                                {"sesame-ascii", "table", "P", "1.00100000E+03"},
                                {"sesame-ascii2", "table", "P", "1.00100000E+03"},
                                {"aneos", "table", "P", "1.00100000E+03"},
                                {"athtab", "table", "P", NULL},
                                {"compose", "eos.thermo", "P", "1.00100000E+03"},
                                {"ionmix", "table", "zbar", "1.001000E+03"},
                                {"perplex", "table", "rho", "1.001000E+03"}};

void write_kind(file_text *text, int kind, size_t height) {
    static const encoding encodings[] = {LITTLE, BIG, ASCII_15, ASCII2};
    const record records[] = {{42, 101, "material. tin (z=50) /source. a formula /", 0, {0}},
                              {42, 201, NULL, 5, {50, 118.75, 7.25, 0, 0}},
                              grid_record(42, 301, height, 0, 3)};
    text->size = 0;
    if (kind == SWIFT)
        write_swift(text, height);
    else if (kind == HM80)
        write_hm80(text, height);
    else if (kind <= SESAME_ASCII2)
        write_sesame(text, encodings[kind - SESAME_LITTLE], records, 3);
    else if (kind == ANEOS)
        write_aneos(text, height, 3);
    else if (kind == ATHTAB)
        write_athtab(text, height, 8, false);
    else if (kind == COMPOSE)
        write_compose(text, height);
    else if (kind == IONMIX)
        write_ionmix(text, height, 13, true);
    else
        write_perplex(text, height);
}
