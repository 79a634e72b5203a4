#include "fuzz.h"

#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_TEXTS = 16 };

static char *texts[MOST_TEXTS];
static size_t text_count;

const fuzz_target *find_target(const char *name) {
    static const fuzz_target *const others[] = {
        &points_target,         &units_target,        &plan_target, &attach_target,
        &model_target,          &attach_model_target, &rng_target,  &physics_target,
        &attach_physics_target, &model_open_target,   &path_target, NULL};
    for (const fuzz_target *const *other = others; *other; other++)
        if (strcmp(name, (*other)->name) == 0)
            return *other;
    return is_fuzzed_format(name) ? &format_target : NULL;
}

void fail_run(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: %s does not hold; the last error is: %s\n", file, line, condition,
            eos_last_error());
    abort();
}

bool succeeded(eos_status status) {
    require(status != EOS_ERROR_MEMORY && (status == EOS_SUCCESS || *eos_last_error()));
    return status == EOS_SUCCESS;
}

size_t choose_word(size_t words, uint64_t random) {
    const size_t near_end = words < 256 ? words : 256, place = (size_t)(random / 4);
    return random % 4 == 0   ? place % near_end
           : random % 4 == 1 ? words - 1 - place % near_end
                             : place % words;
}

void check_table(const eos_table *table) {
    const size_t rank = eos_table_rank(table);
    require(rank >= 1 && rank <= EOS_MAX_RANK && eos_table_field_count(table) >= 1);
    size_t nodes = 1;
    for (size_t a = 0; a < rank; a++) {
        const eos_variable *axis = eos_table_axis(table, a);
        require(axis->count >= 2 && *axis->name);
        for (size_t i = 0; i < axis->count; i++)
            require(isfinite(axis->values[i]) && (i == 0 || axis->values[i] > axis->values[i - 1]));
        nodes *= axis->count;
    }
    for (size_t f = 0; f < eos_table_field_count(table); f++) {
        const eos_variable *field = eos_table_field(table, f), *found;
        require(field->count == nodes && isfinite(field->shift));
        require(eos_table_find(table, field->name, &found) == EOS_SUCCESS && found == field);
    }
}

void write_file(const char *file_name, bytes content) {
    /* Overwriting would make some file systems wait for the disk. */
    unlink(file_name);
    if (content.size == 0)
        return;
    const int file = open(file_name, O_WRONLY | O_CREAT, 0666);
    require(file >= 0 && write(file, content.data, content.size) == (ssize_t)content.size);
    close(file);
}

void add_text_seed(const char *text) {
    add_seed(text, strlen(text));
}

bytes take_part(bytes *input) {
    const char *end = memmem(input->data, input->size, PART, strlen(PART));
    const bytes part = {input->data, end ? (size_t)(end - input->data) : input->size};
    const size_t taken = part.size + (end ? strlen(PART) : 0);
    *input = (bytes){input->data + taken, input->size - taken};
    return part;
}

const char *take_text(bytes *input) {
    const bytes part = take_part(input);
    require(text_count < MOST_TEXTS);
    return part.size ? (texts[text_count++] = strndup(part.data, part.size)) : NULL;
}

void free_texts(void) {
    while (text_count)
        free(texts[--text_count]);
}
