/* The usual questions that a table can answer. */
#ifndef EOS_TABLE_QUESTIONS_H
#define EOS_TABLE_QUESTIONS_H

#include "print.h"

enum { MOST_QUESTIONS = 10 };

/* Each is a value for the plan option of its name. Every field can be asked for as well. */
typedef struct question {
    phrase given, get;
} question;

typedef struct question_list {
    size_t count;
    question items[MOST_QUESTIONS];
    bool takes_pairs; /* whether P and h can be given together */
    phrase computed;  /* further names, which the table does not store */
} question_list;

/* Returns an exit status. */
int questions_find(question_list *questions, const eos_table *table);

#endif
