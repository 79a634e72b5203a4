/* What the fuzz targets share. Each parser has a target, whose seeds are the other tests' fixtures.
 * Besides not crashing or leaking, whatever is accepted must be usable: a table has rising axes and
 * no unset value, a block can be looked up in, and a saved generator is restored exactly.
 *
 * HDF5 itself is not safe against crafted bytes. Its readers get well-formed files of the wrong
 * shapes, types and sizes instead, in tests/store/wrong_hdf5.c and test_field_formats.py. */
#ifndef EOS_TESTS_FUZZ_FUZZ_H
#define EOS_TESTS_FUZZ_FUZZ_H

#include <eos/eos.h>

#include <stdbool.h>

/* An input holds several parts, such as a file and its options, with this between them. */
#define PART "<|>"

typedef struct bytes {
    const char *data;
    size_t size;
} bytes;

typedef struct fuzz_target {
    const char *name;
    void (*seed)(const char *name); /* calls add_seed */
    void (*run)(const char *name, bytes input);
    size_t seeded_runs; /* under a second's worth, with sanitizers */
    bool keeps_size;    /* mutations change single words, and move nothing */
} fuzz_target;

extern const fuzz_target points_target, units_target, plan_target, attach_target, model_target,
    attach_model_target, rng_target, physics_target, attach_physics_target, model_open_target,
    path_target;

/* It serves every format that is not HDF5, under that format's name. */
extern const fuzz_target format_target;
bool is_fuzzed_format(const char *name);

/* NULL for an unknown name. */
const fuzz_target *find_target(const char *name);

/* Each program that runs targets defines this one. */
void add_seed(const void *data, size_t size);
void add_text_seed(const char *text);

/* These take the next part off the input; past the last it is empty. A text is NULL if it is empty,
 * and lasts until free_texts. */
bytes take_part(bytes *input);
const char *take_text(bytes *input);
void free_texts(void);

/* Writes to the scratch folder, which is the working directory. No bytes make no file. */
void write_file(const char *name, bytes content);

#define require(condition) ((condition) ? (void)0 : fail_run(#condition, __FILE__, __LINE__))
_Noreturn void fail_run(const char *condition, const char *file, int line);

/* Whether a call succeeded. A failure must have a message, and cannot be for want of memory. */
bool succeeded(eos_status status);

/* Which of a block's words to change, from a random number. What describes a large block lies near
 * its ends, so those are favoured. */
size_t choose_word(size_t words, uint64_t random);

/* What a caller may rely on in any table. */
void check_table(const eos_table *table);

#endif
