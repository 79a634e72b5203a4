#include "roots.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

/* Samples in each cell. A cubic can turn inside one, and a scan can then only show roots, not rule
 * them out. */
enum { CUBIC_SAMPLES = 8 };

typedef struct setup {
    const eos_table *table;
    size_t rank, axis, samples;
    bool cubic, in_log;
    eos_plan *forward, *inverse[2];
    double *in, *values; /* of the scan */
    uint32_t *flags;
} setup;

typedef struct scan {
    size_t roots;
    double from[2], to[2]; /* around the lowest and the highest */
    double least, greatest;
    bool grazes; /* a sample is too near the target for rounding to leave the count certain */
} scan;

static double forward_at(const setup *s, const double *point, double x) {
    double at[EOS_MAX_RANK], value;
    uint32_t flags;
    memcpy(at, point, sizeof at);
    at[s->axis] = x;
    batch_eval(s->forward, 1, at, NULL, &value, &flags);
    return value;
}

static void sample_column(const setup *s, const double *point) {
    for (size_t a = 0; a < s->rank; a++)
        for (size_t k = 0; a != s->axis && k < s->samples; k++)
            s->in[a * s->samples + k] = point[a];
    batch_eval(s->forward, s->samples, s->in, NULL, s->values, s->flags);
}

static scan scan_column(const setup *s, double target) {
    const double *x = s->in + s->axis * s->samples, *f = s->values;
    scan found = {0, {0}, {0}, INFINITY, -INFINITY, false};
    for (size_t k = 0; k < s->samples; k++) {
        const bool crosses =
            k > 0 && ((f[k - 1] < target && target < f[k]) || (f[k] < target && target < f[k - 1]));
        found.least = fmin(found.least, f[k]);
        found.greatest = fmax(found.greatest, f[k]);
        if (fabs(f[k] - target) <= 1e-12 * fabs(target) && (s->cubic || s->in_log || s->rank == 3))
            found.grazes = true;
        if (!crosses && f[k] != target)
            continue;
        for (size_t end = found.roots++ > 0; end < 2; end++) {
            found.from[end] = x[k - crosses];
            found.to[end] = x[k];
        }
    }
    return found;
}

/* The root is right to rounding if the target lies among the values a few doubles either side. */
static void check_round_trip(const setup *s, const double *point, double root, double target,
                             const scan *found) {
    const double step = 64 * DBL_EPSILON * fmax(fabs(root), DBL_MIN);
    double low = INFINITY, high = -INFINITY, size = fabs(target);
    for (int side = -1; side <= 1; side++) {
        const double value = forward_at(s, point, root + side * step);
        low = fmin(low, value);
        high = fmax(high, value);
    }
    /* Rounding is relative to the values at the ends of the cell. */
    const double *x = s->in + s->axis * s->samples;
    const size_t reach = s->cubic ? CUBIC_SAMPLES : 1;
    for (size_t k = 0; k < s->samples; k++)
        if (x[k > reach ? k - reach : 0] <= root &&
            root <= x[k + reach < s->samples ? k + reach : s->samples - 1])
            size = fmax(size, fabs(s->values[k]));
    const double slack = (s->in_log ? 1024 : 64) * DBL_EPSILON * size;
    assert_that(low - slack <= target && target <= high + slack,
                "%.17g came back as %.17g to %.17g (%zu roots)", target, low, high, found->roots);
}

static void check_point(const setup *s, double *point, double target) {
    const scan found = scan_column(s, target);
    for (size_t high = 0; high < 2; high++) {
        double given[EOS_MAX_RANK], root;
        uint32_t flags;
        memcpy(given, point, sizeof given);
        given[s->axis] = target;
        backend_eval(s->inverse[high], 1, given, NULL, &root, &flags);
        if (!(flags & EOS_FLAG_NO_ROOT))
            check_round_trip(s, point, root, target, &found);
        if (found.grazes)
            continue;
        if (found.roots == 0 && (!s->cubic || (flags & EOS_FLAG_NO_ROOT))) {
            const bool hidden = !(target < found.least) == !(target > found.greatest);
            assert_that((flags & EOS_FLAG_NO_ROOT) && (s->cubic || hidden == !!isnan(root)),
                        "flags %u and root %g for %.17g, which has no root", flags, root, target);
            if (!s->cubic && !hidden)
                assert_close(forward_at(s, point, root),
                             target < found.least ? found.least : found.greatest, 1e-13);
        } else if (s->cubic) {
            assert_that(!(flags & ~EOS_FLAG_MULTIPLE_ROOTS) && (found.roots <= 1 || flags),
                        "flags %u for %zu roots", flags, found.roots);
            assert_that(!found.roots || (high ? root >= found.from[1] : root <= found.to[0]),
                        "%.17g is not the outermost root", root);
        } else {
            assert_that(flags == (found.roots > 1 ? EOS_FLAG_MULTIPLE_ROOTS : 0),
                        "flags %u for %zu roots of %.17g", flags, found.roots, target);
            assert_that(found.from[high] <= root && root <= found.to[high],
                        "root %.17g is not in [%.17g, %.17g]", root, found.from[high],
                        found.to[high]);
        }
    }
}

static void make_plans(setup *s, const char *field, eos_plan_options options) {
    char given[256];
    int length = 0;
    for (size_t a = 0; a < s->rank; a++)
        length += snprintf(given + length, sizeof given - (size_t)length, "%s%s", a ? "," : "",
                           a == s->axis ? field : eos_table_axis(s->table, a)->name);
    options.get = field;
    assert_ok(eos_plan_create(&s->forward, s->table, &options));
    options.given = given;
    options.get = eos_table_axis(s->table, s->axis)->name;
    s->inverse[0] = backend_plan(s->table, options);
    options.root = "high";
    s->inverse[1] = backend_plan(s->table, options);
}

void check_roots(const eos_table *table, size_t axis, const char *field, eos_plan_options options,
                 size_t count, uint64_t *seed) {
    const eos_variable *nodes = eos_table_axis(table, axis), *key;
    assert_ok(eos_table_find(table, field, &key));
    setup s = {.table = table, .rank = eos_table_rank(table), .axis = axis};
    s.cubic = options.method && strcmp(options.method, "cubic") == 0;
    s.in_log = options.log ? strstr(options.log, field) != NULL : key->traits & EOS_TRAIT_LOG;
    const size_t per_cell = s.cubic ? CUBIC_SAMPLES : 1;
    s.samples = (nodes->count - 1) * per_cell + 1;
    s.in = calloc((EOS_MAX_RANK + 2) * s.samples, sizeof(double));
    ck_assert_ptr_nonnull(s.in);
    s.values = s.in + EOS_MAX_RANK * s.samples;
    s.flags = (uint32_t *)(s.values + s.samples);
    for (size_t k = 0; k < s.samples; k++) {
        const double *cell = nodes->values + k / per_cell, part = (double)(k % per_cell);
        s.in[axis * s.samples + k] =
            part ? cell[0] + (cell[1] - cell[0]) * part / CUBIC_SAMPLES : cell[0];
    }
    make_plans(&s, field, options);

    for (size_t k = 0; k < count; k++) {
        double point[EOS_MAX_RANK] = {0};
        for (size_t a = 0; a < s.rank; a++)
            point[a] = somewhere_on(eos_table_axis(table, a), seed);
        sample_column(&s, point);
        /* Mostly a value that the column has, and now and then one from anywhere in the table. */
        const double target = k % 4 ? forward_at(&s, point, point[axis])
                                    : key->values[test_random(seed) % key->count];
        if (isfinite(target))
            check_point(&s, point, target);
    }
    eos_plan_destroy(s.forward);
    eos_plan_destroy(s.inverse[0]);
    eos_plan_destroy(s.inverse[1]);
    free(s.in);
}
