#include "axes.h"

static double next_node(double x, size_t i, int kind, uint64_t *seed) {
    const double roll = test_uniform(seed, 0, 1);
    switch (kind) {
    case 0: /* roughly logarithmic */
        return x * (1.02 + 0.3 * roll);
    case 1: /* the same from 0 */
        return i == 1 ? 1e-12 : x * (1.02 + roll);
    case 2: /* even */
    case 3: /* almost even, through 0 */
        return x + 0.25 + (kind == 3) * 0.002 * (roll - 0.5);
    case 4: /* clusters a few doubles wide */
        return roll < 0.6 ? nextafter(x, INFINITY) : x * (1 + roll);
    case 5: /* logarithmic on both sides of 0 */
        return x < -1e-9 ? x * (0.1 + 0.4 * roll) : x < 0 ? 0 : x == 0 ? 1e-7 : x * (1.1 + roll);
    case 6: /* negative, in clusters */
        return roll < 0.3 ? nextafter(x, 0) : x * (1 - 0.2 * roll);
    case 7: /* all of a double's range */
        return x < 1e250 ? x * pow(10, 0.001 + 3 * roll) : x * 1.01;
    default: /* the doubles around 0 */
        return x == -1 ? -0x1p-1073 : x < 0x1p-1072 ? nextafter(x, 1) : x + roll + 0.01;
    }
}

size_t hard_axis(double *nodes, int kind, uint64_t *seed) {
    static const double firsts[AXIS_KINDS] = {1e-3, 0, 7, -20, 3, -1e6, -1e3, 1e-290, -1};
    const size_t count = 2 + test_random(seed) % (test_random(seed) % 4 ? AXIS_MOST_NODES - 1 : 4);
    nodes[0] = firsts[kind];
    for (size_t i = 1; i < count; i++)
        nodes[i] = next_node(nodes[i - 1], i, kind, seed);
    return count;
}

double probe_value(const double *nodes, size_t count, uint64_t *seed) {
    static const double far[] = {0, -0.0, 1e308, -1e308, INFINITY, -INFINITY};
    const size_t i = test_random(seed) % count;
    switch (test_random(seed) % 8) {
    case 0:
        return far[test_random(seed) % (sizeof far / sizeof *far)];
    case 1:
    case 2:
        return nodes[i];
    case 3:
    case 4:
        return nextafter(nodes[i], -INFINITY);
    case 5:
        return nextafter(nodes[i], INFINITY);
    default:
        return test_uniform(seed, nodes[i ? i - 1 : 0], nodes[i]);
    }
}

uint32_t bisect(const double *nodes, size_t count, double x) {
    size_t low = 0, high = count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(nodes[middle] <= x ? &low : &high) = middle;
    }
    return (uint32_t)low;
}
