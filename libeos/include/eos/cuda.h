/* Tables held as double3 (x, y, f) arrays and searched with Thrust's upper_bound.
 *
 * A plan made with search = "thrust" loads each of its outputs into such an array, with x (the
 * table's first axis) fastest, and eos_eval then works through them. It takes forward, linear or
 * nearest, questions about fields of one table of rank 2, stored as doubles, and gives the same
 * results and flags as the default search. With device = "cpu" it runs on Thrust's CPP system, in a
 * library built with CUDA.
 *
 * Every array here is in the memory of the plan's device, `stream` is a cudaStream_t or NULL, and
 * any number of threads may share a plan. The functions are C; the last part needs nvcc. */
#ifndef EOS_CUDA_H
#define EOS_CUDA_H

#include "detail/answer/xyf.h"
#include "plan.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct eos_xyf_view eos_xyf_view;

/* Makes such a plan on nx * ny nodes that stay the caller's, and must not change while it lives.
 * They are checked to be a grid with x fastest and both axes rising. In the options, which may be
 * NULL, they are named x, y and f. The caller destroys the plan. */
EOS_API eos_status eos_xyf_wrap(eos_plan **plan, const struct double3 *nodes, size_t nx, size_t ny,
                                const eos_plan_options *options);

/* The search alone: the cell of each query's x and y. A query outside gets the cell at that edge,
 * and NaN the last. It does not wait for the stream. */
EOS_API eos_status eos_xyf_search(const eos_plan *plan, size_t count, const struct double3 *queries,
                                  uint32_t *x_cells, uint32_t *y_cells, void *stream);

/* Sets each point's z to the plan's only output at its x and y; flags may be NULL. It waits only
 * where eos_eval_batch does. Unlike the default search it takes scratch memory, in stream order. */
EOS_API eos_status eos_xyf_eval(const eos_plan *plan, size_t count, struct double3 *points,
                                uint32_t *flags, void *stream);

/* Call it through eos_xyf_get_view, which supplies the layout. */
EOS_API eos_status eos_xyf_view_for_layout(const eos_plan *plan, size_t output, eos_xyf_view *view,
                                           uint32_t layout);

/* One output's array, to pass by value to a kernel; it lasts as long as the plan. Its members
 * nodes, nx and ny may be read. */
static inline eos_status eos_xyf_get_view(const eos_plan *plan, size_t output, eos_xyf_view *view) {
    return eos_xyf_view_for_layout(plan, output, view, EOS_VIEW_LAYOUT);
}

#ifdef __cplusplus
}
#endif

#ifdef __CUDACC__
extern "C++" {
#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>

struct eos_xyf_less_x {
    __host__ __device__ bool operator()(const double3 &a, const double3 &b) const {
        return a.x < b.x;
    }
};

struct eos_xyf_less_y {
    __host__ __device__ bool operator()(const double3 &a, const double3 &b) const {
        return a.y < b.y;
    }
};

/* One query's cell, for a thread of your own kernel. Searching only the interior nodes gives the
 * cell at the edge to a query outside. */
EOS_INLINE uint2 eos_xyf_view_search(const eos_xyf_view *view, double3 query) {
    const double3 *xs = view->nodes + 1, *ys = view->column + 1;
    const double3 *x =
        thrust::upper_bound(thrust::seq, xs, xs + view->nx - 2, query, eos_xyf_less_x());
    const double3 *y =
        thrust::upper_bound(thrust::seq, ys, ys + view->ny - 2, query, eos_xyf_less_y());
    return make_uint2(static_cast<uint32_t>(x - xs), static_cast<uint32_t>(y - ys));
}

/* Sets one point's z, and returns its flags. */
EOS_INLINE uint32_t eos_xyf_view_eval(const eos_xyf_view *view, double3 *point) {
    const uint2 cell = eos_xyf_view_search(view, *point);
    uint32_t flags = 0;
    point->z = eos_detail_xyf_value(view, point->x, point->y, cell.x, cell.y, &flags);
    return flags;
}
}
#endif
#endif
