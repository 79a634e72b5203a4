#include "common/list.h"

#include "common/cli.h"

#include <stdlib.h>
#include <string.h>

int cli_list_split(cli_list *list, const char *text, const char *option) {
    *list = (cli_list){0, NULL};
    if (!text)
        return CLI_SUCCESS;
    const size_t size = strlen(text) + 1;
    if (!(list->entries = malloc(size * (sizeof(char *) + 1))))
        return CLI_FAIL("out of memory");
    for (char *entry = memcpy(list->entries + size, text, size); entry;) {
        char *end = entry + strcspn(entry, ","), *next = *end ? end + 1 : NULL;
        entry += strspn(entry, " ");
        while (end > entry && end[-1] == ' ')
            end--;
        if (end == entry)
            return CLI_FAIL_USAGE("%s has an empty entry: \"%s\"", option, text);
        *end = '\0';
        list->entries[list->count++] = entry;
        entry = next;
    }
    return CLI_SUCCESS;
}
