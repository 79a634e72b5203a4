#include "groups.h"

enum { SLOT_BITS = 10, SLOTS = 1 << SLOT_BITS };
_Static_assert(SLOTS >= 2 * EOS_CPU_MOST_POINTS, "the hash table must stay half empty");

/* slots hold one more than a group's number, or 0. */
static size_t group_of(eos_cpu_groups *groups, uint16_t *slots, int32_t id) {
    size_t slot = (uint32_t)id * 2654435769U >> (32 - SLOT_BITS);
    while (slots[slot] && groups->ids[slots[slot] - 1] != id)
        slot = (slot + 1) % SLOTS;
    if (!slots[slot]) {
        groups->ids[groups->count] = id;
        groups->ends[groups->count] = 0;
        slots[slot] = (uint16_t)++groups->count;
    }
    return slots[slot] - 1U;
}

static void sort_points(eos_cpu_groups *groups, const int32_t *ids, size_t count) {
    uint16_t slots[SLOTS] = {0}, group[EOS_CPU_MOST_POINTS];
    groups->count = 0;
    for (size_t k = 0; k < count; k++) {
        group[k] = (uint16_t)group_of(groups, slots, ids[k]);
        groups->ends[group[k]]++;
    }
    /* From sizes to starts, which move on to the ends as the points are placed. */
    for (size_t g = 0, start = 0; g < groups->count; g++) {
        const size_t size = groups->ends[g];
        groups->ends[g] = (uint16_t)start;
        start += size;
    }
    for (size_t k = 0; k < count; k++)
        groups->points[groups->ends[group[k]]++] = (uint16_t)k;
}

void eos_cpu_group(eos_cpu_groups *groups, const int32_t *ids, size_t count) {
    int32_t differences = 0;
    for (size_t k = 0; k < count; k++)
        differences |= ids[k] ^ ids[0];
    groups->count = 1;
    groups->ids[0] = ids[0];
    groups->ends[0] = (uint16_t)count;
    if (differences)
        sort_points(groups, ids, count);
}
