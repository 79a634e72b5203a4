#include "names.h"

#include "error.h"
#include "text/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Spellings are compared in lower case, without blanks, '_' or '-'. Single letters whose case
 * changes the meaning (N, A) are absent, and so match only exactly. */
static const struct {
    const char *name;
    const char *spellings;
} standards[] = {
    {"rho", "|rho|density|dens|massdensity|\xcf\x81|"},
    {"T", "|t|temp|temperature|"},
    {"P", "|p|press|pres|pressure|"},
    {"e", "|e|u|sie|eint|energy|internalenergy|specificenergy|specificinternalenergy|"},
    {"s", "|s|entropy|specificentropy|"},
    {"a", "|freeenergy|helmholtz|helmholtzenergy|helmholtzfreeenergy|"},
    {"cs", "|cs|soundspeed|speedofsound|soundspd|soundspd.|"},
    {"nb", "|nb|baryondensity|"},
    {"n", "|nion|iondensity|"},
    {"Ye", "|ye|yq|chargefraction|electronfraction|"},
    {"cv", "|cv|"},
    {"cp", "|cp|"},
    {"Ks", "|ks|adiabaticbulkmodulus|"},
    {"KT", "|isothermalbulkmodulus|"},
    {"gruneisen", "|gruneisen|grueneisen|gr\xc3\xbcneisen|"},
    {"gamma", "|adiabaticindex|"},
    {"h", "|enthalpy|specificenthalpy|"},
};

static char fold(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

const char *eos_name_standard(const char *title) {
    char key[48] = "|";
    size_t length = 1;
    const size_t stem = strcspn(title, "([,");
    for (size_t i = 0; i < stem; i++) {
        if (length + 2 >= sizeof key || title[i] == '|')
            return NULL;
        if (!is_blank(title[i]) && title[i] != '_' && title[i] != '-')
            key[length++] = fold(title[i]);
    }
    key[length] = '|';
    for (size_t i = 0; i < sizeof standards / sizeof *standards; i++) {
        const char *name = standards[i].name;
        const bool exact = strlen(name) == length - 1 && strncmp(title, name, length - 1) == 0;
        if (exact || strstr(standards[i].spellings, key))
            return name;
    }
    return NULL;
}

const char *eos_name_meaning(const char *name) {
    return strpbrk(name, "([,") ? NULL : eos_name_standard(name);
}

bool eos_name_equal_folded(const char *a, const char *b) {
    for (; *a && fold(*a) == fold(*b); a++)
        b++;
    return *a == *b;
}

static char *trim(char *start, char *end) {
    while (start < end && is_blank(*start))
        start++;
    while (end > start && is_blank(end[-1]))
        end--;
    *end = '\0';
    return start;
}

eos_status eos_name_list_parse(eos_name_list *list, const char *text, const char *option) {
    size_t most = 1;
    const size_t length = strlen(text);
    for (size_t i = 0; i < length; i++)
        most += text[i] == ',';
    *list = (eos_name_list){0, malloc(most * sizeof(char *) + length + 1)};
    if (!list->names)
        return EOS_FAIL_MEMORY("a list of names");

    char *copy = memcpy(list->names + most, text, length + 1);
    size_t start = 0;
    int depth = 0;
    for (size_t i = 0; i <= length; i++) {
        depth += (text[i] == '(' || text[i] == '[') - (text[i] == ')' || text[i] == ']');
        if (i < length && (text[i] != ',' || depth > 0))
            continue;
        char *name = trim(copy + start, copy + i);
        if (!*name) {
            eos_name_list_free(list);
            return EOS_FAIL(EOS_ERROR_ARGUMENT, "the option %s has an empty entry: \"%s\"", option,
                            text);
        }
        list->names[list->count++] = name;
        start = i + 1;
    }
    return EOS_SUCCESS;
}

void eos_name_list_free(eos_name_list *list) {
    free(list->names);
    *list = (eos_name_list){0, NULL};
}

eos_status eos_name_list_read(const char *text, const char *option, eos_entry_reader *read,
                              void *context) {
    if (!text || !*text)
        return EOS_SUCCESS;
    eos_name_list list;
    EOS_TRY(eos_name_list_parse(&list, text, option));
    eos_status status = EOS_SUCCESS;
    for (size_t i = 0; i < list.count && status == EOS_SUCCESS; i++)
        status = read(context, list.names[i]);
    eos_name_list_free(&list);
    return status;
}

eos_status eos_name_split_number(char *entry, double *value, const char *option) {
    char *equals = strrchr(entry, '=');
    const char *number = equals ? equals + 1 + strspn(equals + 1, " ") : "",
               *end = strchr(number, '\0');
    if (!equals || equals == entry || eos_number_read(number, end, '.', value) != end ||
        !isfinite(*value))
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the option %s has \"%s\" where NAME=NUMBER belongs",
                        option, entry);
    trim(entry, equals);
    return EOS_SUCCESS;
}

eos_status eos_name_choose(int *choice, const char *text, const char *const *choices,
                           const char *option) {
    *choice = 0;
    if (!text || !*text)
        return EOS_SUCCESS;
    for (; choices[*choice]; ++*choice)
        if (eos_name_equal_folded(text, choices[*choice]))
            return EOS_SUCCESS;
    *choice = 0;
    eos_error_set("unknown %s \"%s\"; choose from", option, text);
    for (int i = 0; choices[i]; i++)
        eos_error_append("%s %s", i ? "," : "", choices[i]);
    return EOS_ERROR_ARGUMENT;
}
