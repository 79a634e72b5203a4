/* The standard names of quantities, and lists of names in options. */
#ifndef EOS_SRC_NAMES_H
#define EOS_SRC_NAMES_H

#include <eos/status.h>

#include <stdbool.h>
#include <stddef.h>

/* The short name that a title stands for ("Press (GPa)" gives "P"), or NULL. */
const char *eos_name_standard(const char *title);

/* The same for a name that is asked for: "P (GPa)" must not find a pressure in other units. */
const char *eos_name_meaning(const char *name);

/* Equality apart from the case of ASCII letters, whatever the locale. */
bool eos_name_equal_folded(const char *a, const char *b);

typedef struct eos_name_list {
    size_t count;
    char **names;
} eos_name_list;

/* Splits text at commas outside brackets and trims blanks. An empty entry is an error, which
 * names the option. */
eos_status eos_name_list_parse(eos_name_list *list, const char *text, const char *option);
void eos_name_list_free(eos_name_list *list);

/* Hands each entry of such a list to `read`, which may change it, and stops at the first failure.
 * NULL and "" have no entries. */
typedef eos_status eos_entry_reader(void *context, char *entry);
eos_status eos_name_list_read(const char *text, const char *option, eos_entry_reader *read,
                              void *context);

/* Cuts a list's entry NAME=NUMBER down to its name. The number must be finite. */
eos_status eos_name_split_number(char *entry, double *value, const char *option);

/* Finds text among choices, a list that ends with NULL. NULL or "" picks the first. */
eos_status eos_name_choose(int *choice, const char *text, const char *const *choices,
                           const char *option);

#endif
