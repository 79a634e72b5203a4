#pragma once

#include <stdio.h>
#include <stdlib.h>

#define error(...) (fprintf(stderr, __VA_ARGS__), exit(1))

struct unit_system {
    double UnitMass_in_cgs, UnitLength_in_cgs, UnitTime_in_cgs, UnitTemperature_in_cgs;
};

enum { PARSER_MAX_LINE_SIZE = 256 };
struct swift_params;
int parser_does_param_exist(struct swift_params *params, const char *name);
void parser_get_param_string(struct swift_params *params, const char *name, char *value);

struct SESAME_params {
    int mat_id;
};

#include "libeos.h"
