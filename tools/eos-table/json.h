/* Writing indented JSON. A key is NULL for the outermost value and inside arrays. */
#ifndef EOS_TABLE_JSON_H
#define EOS_TABLE_JSON_H

#include <eos/table.h>

#include <stdbool.h>
#include <stdio.h>

/* Start from {.file = file}. */
typedef struct json {
    FILE *file;
    int depth;
    bool has_member;
} json;

/* The brackets are '{' and '}', or '[' and ']'. */
void json_open(json *out, const char *key, char bracket);
void json_close(json *out, char bracket);

void json_text(json *out, const char *key, const char *text); /* NULL gives null */
void json_number(json *out, const char *key, double value);   /* so does what is not finite */
void json_flag(json *out, const char *key, bool value);

/* An object with a number for each axis. */
void json_point(json *out, const char *key, const eos_table *table, const double *point);

#endif
