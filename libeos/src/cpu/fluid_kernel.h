/* The kernel for a fluid, over whichever lane type the including file has set up. Vectors answer
 * the usual points from P and h, s or e under the consistent method, and leave the rest to fluid.c.
 */
#include <eos/detail/answer/fluid_lanes.h>

#if EOS_LANES > 1
enum { FLUID_CHUNK = EOS_TUNE_CPU_FLUID_CHUNK };

/* Points that wait for the same step, so that no vector has to take both: on water in random order
 * that saves a third of the time. Each has its two targets and its guess. */
typedef struct queue {
    size_t count;
    size_t points[FLUID_CHUNK + EOS_LANES];
    double columns[4][FLUID_CHUNK + EOS_LANES];
} queue;

/* Without a branch, since which lanes join cannot be foreseen. */
EOS_INLINE void enqueue(queue *q, const size_t *points, const eos_detail_fluid_place *place,
                        eos_lane_mask lanes) {
    const uint32_t set = eos_lane_set(lanes);
    size_t count = q->count;
    for (int lane = 0; set && lane < EOS_LANES; count += set >> lane++ & 1) {
        q->points[count] = points[lane];
        for (size_t dir = 0; dir < 2; dir++) {
            q->columns[dir][count] = place->target[dir][lane];
            q->columns[2 + dir][count] = place->kept[dir][lane];
        }
    }
    q->count = count;
}

/* The vector that begins at `first`, filled up with copies. Returns the lanes that are no copies.
 */
EOS_INLINE eos_lane_mask dequeue(queue *q, size_t first, eos_detail_fluid_place *place) {
    for (size_t k = q->count; k < first + EOS_LANES; k++)
        for (size_t column = 0; column < 4; column++)
            q->columns[column][k] = q->columns[column][first];
    for (size_t dir = 0; dir < 2; dir++) {
        place->target[dir] = eos_lane_read(q->columns[dir] + first, 0);
        place->kept[dir] = eos_lane_read(q->columns[2 + dir] + first, 0);
    }
    place->flags = eos_lane_index_of(0);
    place->may_boil = ~eos_detail_no_lane();
#define LANE(k) (k)
    return (eos_lane_index){EOS_EACH_LANE(LANE)} < eos_lane_index_of((uint32_t)(q->count - first));
#undef LANE
}

EOS_OUTLINE void write_placed(const eos_cpu_run *run, const size_t *points,
                              eos_detail_fluid_place *place, eos_lane_mask lanes) {
    const uint32_t set = eos_lane_set(lanes);
    eos_detail_check_stability(place, 1);
    for (uint32_t k = 0; set && k < run->outputs; k++) {
        const eos_lane value = eos_detail_quick_output(place, k);
        for (uint32_t left = set; left; left &= left - 1)
            run->out[k][points[__builtin_ctz(left)]] = value[__builtin_ctz(left)];
    }
    for (uint32_t left = set; run->flags && left; left &= left - 1)
        run->flags[points[__builtin_ctz(left)]] =
            (uint32_t)place->flags[__builtin_ctz(left)] & EOS_DETAIL_PUBLIC_FLAGS;
}

EOS_INLINE void leave_to_scalar(const eos_cpu_run *run, const size_t *points, eos_lane_mask lanes) {
    for (uint32_t left = eos_lane_set(lanes); left; left &= left - 1)
        eos_cpu_fluid_point(run, points[__builtin_ctz(left)]);
}

static void run_isobars(const eos_cpu_run *run, size_t start, size_t end) {
    queue boiling, single;
    boiling.count = single.count = 0;
    eos_detail_fluid_place place;
    for (size_t first = start; first < end; first += EOS_LANES) {
#define POINT(k) (first + (k))
        const size_t points[] = {EOS_EACH_LANE(POINT)};
#undef POINT
        eos_detail_begin_fluid(run->block, run->grid, eos_lane_read(run->in[0] + first, 0),
                               eos_lane_read(run->in[1] + first, 0), &place);
        eos_lane_mask usual = eos_detail_admit_fluid(&place, 1);
        usual &= eos_detail_take_guess(&place, 1);
        enqueue(&boiling, points, &place, usual & place.may_boil);
        enqueue(&single, points, &place, usual & ~place.may_boil);
        leave_to_scalar(run, points, ~usual);
    }
    for (size_t first = 0; first < boiling.count; first += EOS_LANES) {
        const eos_lane_mask lanes = dequeue(&boiling, first, &place);
        const eos_lane_mask placed = eos_detail_try_two_phases(&place, lanes, 1);
        if (eos_lane_any(placed))
            write_placed(run, boiling.points + first, &place, placed);
        enqueue(&single, boiling.points + first, &place, lanes & ~placed);
    }
    for (size_t first = 0; first < single.count; first += EOS_LANES) {
        const eos_lane_mask lanes = dequeue(&single, first, &place);
        const eos_lane_mask placed = eos_detail_try_single_phase(&place, lanes, 1);
        write_placed(run, single.points + first, &place, placed);
        leave_to_scalar(run, single.points + first, lanes & ~placed);
    }
}
#endif

static void run_fluid(const eos_cpu_run *run) {
    size_t point = 0;
#if EOS_LANES > 1
    if (run->grid->inputs == 2 && eos_detail_is_quick(eos_detail_fluid_of(run->block, run->grid)))
        for (; point < run->count; point += FLUID_CHUNK)
            run_isobars(run, point,
                        run->count - point < FLUID_CHUNK ? run->count : point + FLUID_CHUNK);
#endif
    for (; point < run->count; point++)
        eos_cpu_fluid_point(run, point);
}
