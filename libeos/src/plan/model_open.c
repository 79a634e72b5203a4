/* A model straight from a file, with the options of both steps in one line of text. */
#include "environment.h"
#include "error.h"
#include "text/number.h"

#include <eos/file.h>
#include <eos/model.h>

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct settings {
    eos_open_options reading;
    eos_plan_options model;
    const char *ion_mass, *threads;
} settings;

#define READING(name)                                                                              \
    { #name, offsetof(settings, reading.name) }
#define MODEL(name)                                                                                \
    { #name, offsetof(settings, model.name) }

/* Where the text of each option goes. */
static const struct {
    const char *name;
    size_t offset;
} known[] = {READING(format),
             READING(material),
             READING(part),
             READING(units),
             READING(fields),
             READING(axes),
             READING(names),
             READING(file_units),
             {"ion_mass", offsetof(settings, ion_mass)},
             READING(limits),
             MODEL(device),
             MODEL(method),
             MODEL(log),
             MODEL(outside),
             MODEL(root),
             MODEL(storage),
             {"threads", offsetof(settings, threads)},
             MODEL(floor),
             MODEL(phases)};

/* Ends the text where its last word does, and returns where its first begins. */
static char *trimmed(char *text) {
    const eos_span span = eos_span_trim(eos_span_of(text));
    text[span.end - text] = '\0';
    return text + (span.begin - text);
}

static eos_status read_entry(settings *s, char *entry) {
    char *equals = strchr(entry, '=');
    if (!equals)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the options have \"%s\" where NAME=VALUE belongs",
                        eos_span_excerpt(eos_span_of(entry)).text);
    *equals = '\0';
    const char *name = trimmed(entry), *value = trimmed(equals + 1);
    const size_t count = sizeof known / sizeof *known;
    for (size_t k = 0; k < count; k++)
        if (strcmp(name, known[k].name) == 0) {
            memcpy((char *)s + known[k].offset, (const void *)&value, sizeof value);
            return EOS_SUCCESS;
        }
    eos_error_set("unknown option \"%s\"; choose from", eos_span_excerpt(eos_span_of(name)).text);
    for (size_t k = 0; k < count; k++)
        eos_error_append("%s %s", k ? "," : "", known[k].name);
    return EOS_ERROR_ARGUMENT;
}

/* The settings point into the text, which is cut up. */
static eos_status read_settings(settings *s, char *text) {
    *s = (settings){EOS_OPEN_OPTIONS_INIT, EOS_PLAN_OPTIONS_INIT, "", ""};
    char *rest;
    for (char *entry = strtok_r(text, ";\r\n", &rest); entry;
         entry = strtok_r(NULL, ";\r\n", &rest))
        if (!eos_span_is_blank(eos_span_of(entry)))
            EOS_TRY(read_entry(s, trimmed(entry)));
    if (*s->ion_mass && !eos_span_number(eos_span_of(s->ion_mass), &s->reading.ion_mass))
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the option ion_mass is \"%s\", not a number",
                        s->ion_mass);
    int64_t threads = 0;
    if (*s->threads &&
        (!eos_span_integer(eos_span_of(s->threads), &threads) || threads < 0 || threads > INT_MAX))
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the option threads is \"%s\", not a count",
                        s->threads);
    s->model.threads = (int)threads;
    s->model.limits = s->reading.limits;
    return EOS_SUCCESS;
}

static eos_status open_model(eos_model **model, const char *path, char *options) {
    settings s;
    eos_table *table;
    EOS_TRY(read_settings(&s, options));
    EOS_TRY(eos_table_open(&table, path, &s.reading));
    const eos_status status = eos_model_create(model, table, &s.model);
    eos_table_destroy(table);
    if (status != EOS_SUCCESS)
        eos_error_prepend("%s: ", path);
    return status;
}

eos_status eos_model_open(eos_model **model, const char *path, const char *options) {
    EOS_OWN_ENVIRONMENT;
    if (model)
        *model = NULL;
    if (!model || !path)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the argument %s is NULL", model ? "path" : "model");
    char *copy = strdup(options ? options : "");
    if (!copy)
        return EOS_FAIL_MEMORY("the options");
    const eos_status status = open_model(model, path, copy);
    free(copy);
    return status;
}
