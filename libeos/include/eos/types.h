/* The element types of arrays in batch calls. */
#ifndef EOS_TYPES_H
#define EOS_TYPES_H

enum { EOS_TYPE_DOUBLE = 0, EOS_TYPE_FLOAT = 1 };

#endif
