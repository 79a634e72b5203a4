#include "grid/labels.h"

#include "error.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* A hash table from keys to labels, at most half full. */
typedef struct dictionary {
    size_t count;
    int bits;
    uint64_t *keys;  /* by label */
    uint32_t *slots; /* label + 1, or 0 */
} dictionary;

#define NO_MEMORY UINT32_MAX

static uint32_t *find_slot(const dictionary *known, uint64_t key) {
    const size_t mask = ((size_t)1 << known->bits) - 1;
    size_t at = (size_t)(((key ^ (key >> 32)) * 0x9E3779B97F4A7C15) >> (64 - known->bits));
    while (known->slots[at] && known->keys[known->slots[at] - 1] != key)
        at = (at + 1) & mask;
    return &known->slots[at];
}

static bool grow(dictionary *known) {
    known->bits = known->bits ? known->bits + 1 : 10;
    const size_t size = (size_t)1 << known->bits;
    uint64_t *keys = realloc(known->keys, size / 2 * sizeof *keys);
    if (!keys)
        return false;
    known->keys = keys;
    free(known->slots);
    known->slots = calloc(size, sizeof *known->slots);
    for (size_t label = 0; known->slots && label < known->count; label++)
        *find_slot(known, keys[label]) = (uint32_t)label + 1;
    return known->slots != NULL;
}

/* The key's label, or NO_MEMORY. */
static uint32_t look_up(dictionary *known, uint64_t key) {
    if (known->count == ((size_t)1 << known->bits) / 2 && !grow(known))
        return NO_MEMORY;
    uint32_t *slot = find_slot(known, key);
    if (!*slot) {
        known->keys[known->count++] = key;
        *slot = (uint32_t)known->count;
    }
    return *slot - 1;
}

/* In an ordered table a coordinate nearly always stays or moves on to the next. */
static inline uint32_t follow(dictionary *known, uint32_t latest, uint64_t key) {
    if (latest < known->count && known->keys[latest] == key)
        return latest;
    if (latest + 1 < known->count && known->keys[latest + 1] == key)
        return latest + 1;
    return look_up(known, key);
}

static eos_status conclude(eos_labels *labels, dictionary *known, bool had_memory) {
    labels->count = known->count;
    free(known->keys);
    free(known->slots);
    return had_memory ? EOS_SUCCESS : EOS_FAIL_MEMORY("finding the grid");
}

eos_status eos_labels_begin(eos_labels *labels, size_t points) {
    *labels = (eos_labels){1, calloc(points + 1, sizeof *labels->of)};
    return labels->of ? EOS_SUCCESS : EOS_FAIL_MEMORY("finding the grid");
}

static bool is_strictly_monotone(const double *values, size_t count) {
    size_t rising = 1, falling = 1;
    while (rising < count && isgreater(values[rising], values[rising - 1]))
        rising++;
    while (falling < count && isless(values[falling], values[falling - 1]))
        falling++;
    return rising == count || falling == count;
}

eos_status eos_labels_from_values(eos_labels *labels, const double *values, size_t points,
                                  size_t most) {
    EOS_TRY(eos_labels_begin(labels, points));
    if (is_strictly_monotone(values, points)) {
        for (labels->count = 0; labels->count < points && labels->count <= most; labels->count++)
            labels->of[labels->count] = (uint32_t)labels->count;
        return EOS_SUCCESS;
    }
    dictionary known = {0};
    uint32_t label = 0;
    for (size_t i = 0; label != NO_MEMORY && i < points && known.count <= most; i++) {
        uint64_t key;
        memcpy(&key, &values[i], sizeof key);
        if (!islessgreater(values[i], 0))
            key = isnan(values[i]) ? UINT64_MAX : 0;
        label = follow(&known, label, key);
        labels->of[i] = label;
    }
    return conclude(labels, &known, label != NO_MEMORY);
}

/* For when there is room for a slot for every pair, as there is on a grid. */
static eos_status refine_directly(eos_labels *labels, const eos_labels *by, size_t points) {
    uint32_t *slots = calloc(labels->count * by->count + 1, sizeof *slots);
    if (!slots)
        return EOS_FAIL_MEMORY("finding the grid");
    uint32_t count = 0;
    for (size_t i = 0; i < points; i++) {
        uint32_t *slot = &slots[labels->of[i] * by->count + by->of[i]];
        if (!*slot)
            *slot = ++count;
        labels->of[i] = *slot - 1;
    }
    labels->count = count;
    free(slots);
    return EOS_SUCCESS;
}

eos_status eos_labels_refine(eos_labels *labels, const eos_labels *by, size_t points) {
    if ((uint64_t)labels->count * by->count <= 4 * (uint64_t)points)
        return refine_directly(labels, by, points);
    dictionary known = {0};
    uint32_t label = 0;
    for (size_t i = 0; label != NO_MEMORY && i < points; i++) {
        label = follow(&known, label, labels->of[i] * (uint64_t)by->count + by->of[i]);
        labels->of[i] = label;
    }
    return conclude(labels, &known, label != NO_MEMORY);
}
