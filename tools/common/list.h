/* Options that are lists. */
#ifndef EOS_TOOLS_LIST_H
#define EOS_TOOLS_LIST_H

#include <stddef.h>

typedef struct cli_list {
    size_t count;
    char **entries; /* one block from malloc, with the text; free it after a failure too */
} cli_list;

/* Splits an option at its commas and trims blanks; NULL text gives no entries. Returns an exit
 * status, having printed any error. */
int cli_list_split(cli_list *list, const char *text, const char *option);

#endif
