#include "common/tables.h"

#include "common/progress.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *const cli_derived_names[] = {"cs",    "cv", "cp",      "Ks",    "KT",      "gruneisen",
                                         "gamma", "h",  "dP_drho", "dP_de", "safe:cs", NULL};

static const char *const suffixes[] = {"", ".csv", ".h5"};
enum { SUFFIX_COUNT = sizeof suffixes / sizeof *suffixes };

static bool find_in(char *path, const char *folder, size_t length, const char *name) {
    for (size_t i = 0; length > 0 && i < SUFFIX_COUNT; i++)
        if (snprintf(path, PATH_MAX, "%.*s/%s%s", (int)length, folder, name, suffixes[i]) <
                PATH_MAX &&
            access(path, F_OK) == 0)
            return true;
    return false;
}

static bool find_bundled_folder(char *folder) {
    char program[PATH_MAX], candidate[2 * PATH_MAX];
    if (!realpath("/proc/self/exe", program))
        return false;
    char *slash = strrchr(program, '/');
    if (slash)
        *slash = '\0';
    snprintf(candidate, sizeof candidate, "%s/%s", program, EOS_INSTALLED_TABLES);
    if (realpath(candidate, folder))
        return true;
    snprintf(candidate, sizeof candidate, "%s/../share/libeos/tables", program);
    return realpath(candidate, folder) != NULL;
}

static int fail_unknown(const char *name) {
    if (strchr(name, '='))
        return CLI_FAIL("%s: no such file or table; if it is a formula, write formula:%s", name,
                        name);
    char known[512] = "", folder[PATH_MAX];
    struct dirent **entries = NULL;
    const int count = find_bundled_folder(folder) ? scandir(folder, &entries, NULL, alphasort) : 0;
    for (int i = 0; i < count; i++) {
        const char *file = entries[i]->d_name, *suffix = strrchr(file, '.');
        const size_t used = strlen(known);
        for (size_t k = 0; suffix && k < SUFFIX_COUNT; k++)
            if (strcmp(suffix, suffixes[k]) == 0)
                snprintf(known + used, sizeof known - used, "%s%.*s",
                         used ? ", " : "; the bundled tables are ", (int)(suffix - file), file);
        free(entries[i]);
    }
    free(entries);
    return CLI_FAIL("%s: no such file or table%s", name, known);
}

static bool find(char path[PATH_MAX], const char *name) {
    snprintf(path, PATH_MAX, "%s", name);
    if (access(name, F_OK) == 0 || errno != ENOENT || strncmp(name, "formula:", 8) == 0)
        return true;
    if (strchr(name, '/'))
        return false;
    for (const char *list = getenv("EOS_TABLES"); list && *list; list += *list == ':') {
        const size_t length = strcspn(list, ":");
        if (find_in(path, list, length, name))
            return true;
        list += length;
    }
    char folder[PATH_MAX];
    return find_bundled_folder(folder) && find_in(path, folder, strlen(folder), name);
}

int cli_table_locate(char path[PATH_MAX], const char *name, eos_open_options *options) {
    char file[PATH_MAX];
    if (!*name)
        return CLI_FAIL_USAGE("the table's name is empty");
    if (snprintf(file, sizeof file, "%s", name) >= PATH_MAX)
        return CLI_FAIL("%.40s...: the name is too long", name);
    if (find(path, name))
        return CLI_SUCCESS;
    char *colon = strrchr(file, ':');
    if (colon && colon > file) {
        *colon = '\0';
        if (find(path, file)) {
            options->material = name + (colon + 1 - file);
            return CLI_SUCCESS;
        }
    }
    if (!strchr(name, '/'))
        return fail_unknown(name);
    snprintf(path, PATH_MAX, "%s", name); /* the library says what is wrong with it */
    return CLI_SUCCESS;
}

void cli_table_report(const eos_table *table, const char *name) {
    for (size_t i = 0; i < eos_table_note_count(table); i++)
        if (strcmp(eos_table_note(table, i)->key, "notice") == 0)
            cli_say("%s: notice: %s", name, eos_table_note(table, i)->text);
}

void cli_progress_reading(const char *name, const char *material) {
    const char *slash = strrchr(name, '/');
    cli_progress(-1, "reading %s%s%s", slash && slash[1] ? slash + 1 : name,
                 material && *material ? ":" : "", material ? material : "");
}

int cli_table_open(eos_table **table, const char *name, const eos_open_options *options) {
    char path[PATH_MAX];
    *table = NULL;
    eos_open_options own = *options;
    CLI_TRY(cli_table_locate(path, name, &own));
    cli_progress_reading(name, options->material);
    CLI_TRY(cli_check(eos_table_open(table, path, &own)));
    cli_table_report(*table, name);
    return CLI_SUCCESS;
}

const char *cli_table_note(const eos_table *table, const char *key) {
    for (size_t i = 0; i < eos_table_note_count(table); i++)
        if (strcmp(eos_table_note(table, i)->key, key) == 0)
            return eos_table_note(table, i)->text;
    return "";
}
