/* Surveying one column of cells: which of them reach each bucket, and where they are monotone. */
#include "guide.h"

#include "ranges.h"

#include <eos/detail/solve/guide.h>

#include <stdbool.h>

/* More than the rounding of a blend, as a share of its largest corner. */
#define ROUNDING 0x1p-46

static double magnitude(eos_range r) {
    return -r.low > r.high ? -r.low : r.high;
}

/* Returns whether the cell has a hole. A rise counts only if it is too large for rounding to undo.
 */
static bool survey_cell(const eos_guide_column *column, uint32_t j, double baseline_size) {
    eos_range values = {INFINITY, -INFINITY}, heights = values, rises = values;
    bool has_hole = false;
    for (size_t k = 0; k < column->corner_count; k++) {
        const double *edge = column->corners[k] + j * column->stride;
        const double start = edge[0], end = edge[column->stride];
        eos_range_include(&values, start);
        eos_range_include(&values, end);
        eos_range_include(&heights, start - column->baselines[k]);
        eos_range_include(&heights, end - column->baselines[k]);
        eos_range_include(&rises, end - start);
        has_hole = has_hole || isnan(end - start);
    }
    eos_guide_cell *c = &column->cells[j];
    double margin = 0;
    c->low = 1;
    c->high = 0;
    if (values.low <= values.high) {
        const double size = magnitude(values) + column->least_size;
        const double blur = ROUNDING * (size + baseline_size) + EOS_DETAIL_TINY;
        c->low = eos_detail_guide_bucket(column->guide, heights.low - blur);
        c->high = eos_detail_guide_bucket(column->guide, heights.high + blur);
        margin = ROUNDING * size + column->slack * (values.high - values.low);
    }
    c[1].not_rising = c->not_rising + !(rises.low > margin);
    c[1].not_falling = c->not_falling + !(rises.high < -margin);
    return has_hole;
}

/* For each bucket, the first cell to reach it on a walk from one end. Neighbours share corners, so
 * the buckets reached so far are one interval, and only its growth needs writing. */
static void mark_reaches(const eos_guide_column *column, bool backwards) {
    uint32_t low = 1, high = 0;
    for (uint32_t step = 0; step < column->cell_count; step++) {
        const uint32_t j = backwards ? column->cell_count - 1 - step : step;
        const eos_guide_cell *c = &column->cells[j];
        if (c->low > c->high)
            continue;
        if (low > high) {
            low = c->high + 1;
            high = c->high;
        }
        while (low > c->low || high < c->high) {
            eos_guide_reach *reach = &column->reaches[low > c->low ? --low : ++high];
            *(backwards ? &reach->last : &reach->first) = j;
        }
    }
}

static uint32_t trend(const eos_guide_column *column, uint32_t first, uint32_t last) {
    const eos_guide_cell *before = &column->cells[first], *after = &column->cells[last + 1];
    if (after->not_rising == before->not_rising)
        return 0;
    return after->not_falling == before->not_falling ? EOS_DETAIL_GUIDE_FALLING
                                                     : EOS_DETAIL_GUIDE_UNORDERED;
}

void eos_guide_survey(eos_guide_column *column) {
    eos_range baselines = {INFINITY, -INFINITY};
    for (size_t k = 0; k < column->corner_count; k++)
        eos_range_include(&baselines, column->baselines[k]);
    bool has_hole = false;
    column->cells[0].not_rising = column->cells[0].not_falling = 0;
    for (uint32_t j = 0; j < column->cell_count; j++)
        has_hole |= survey_cell(column, j, magnitude(baselines));
    column->trend = has_hole ? EOS_GUIDE_HOLED : trend(column, 0, column->cell_count - 1);

    const eos_guide_reach none = {UINT32_MAX, 0, 0};
    for (uint32_t bucket = 0; bucket < column->guide->bucket_count; bucket++)
        column->reaches[bucket] = none;
    mark_reaches(column, false);
    mark_reaches(column, true);
    for (uint32_t bucket = 0; bucket < column->guide->bucket_count; bucket++) {
        eos_guide_reach *reach = &column->reaches[bucket];
        /* The two are crossed where a bucket lies in the gap of a hole. */
        if (reach->first > reach->last)
            *reach = none;
        else
            reach->trend =
                has_hole ? EOS_DETAIL_GUIDE_UNORDERED : trend(column, reach->first, reach->last);
    }
}

void eos_guide_mark_runs(const eos_guide_column *column, uint32_t *runs, size_t first) {
    uint32_t run = 1;
    for (uint32_t j = column->cell_count + 1; j-- > 0;) {
        const bool joins = column->trend != EOS_GUIDE_HOLED && j + 1 < column->cell_count &&
                           trend(column, j, j + 1) != EOS_DETAIL_GUIDE_UNORDERED;
        run = joins ? run + (run < UINT8_MAX) : 1;
        runs[(first + j) / 4] |= run << (first + j) % 4 * 8;
    }
}
