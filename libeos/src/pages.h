#ifndef EOS_SRC_PAGES_H
#define EOS_SRC_PAGES_H

#include <stddef.h>

/* For a large block that is about to be filled: taking its pages one at a time can cost as much as
 * reading the file. It does nothing for a small block, or where the system has no huge pages. */
void eos_pages_prefer_huge(void *block, size_t size);

#endif
