/* Thrust's vectorized upper_bound, then a bilinear kernel: one source for the GPU and for Thrust's
 * CPP system. */
#include "xyf.cuh"

#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/system/cpp/execution_policy.h>

#include <algorithm>

namespace eos {
namespace {

constexpr size_t device_piece = EOS_TUNE_THRUST_GPU_POINTS, host_piece = EOS_TUNE_THRUST_CPU_POINTS;

template <class Policy, class XQueries, class YQueries>
void find_cells(const Policy &policy, const eos_xyf_view &view, XQueries xs, YQueries ys,
                size_t count, uint32_t *x_cells, uint32_t *y_cells) {
    const auto n = static_cast<ptrdiff_t>(count);
    thrust::upper_bound(policy, view.nodes + 1, view.nodes + view.nx - 1, xs, xs + n, x_cells,
                        eos_xyf_less_x());
    thrust::upper_bound(policy, view.column + 1, view.column + view.ny - 1, ys, ys + n, y_cells,
                        eos_xyf_less_y());
}

/* One coordinate of a batch as a query, so that each search reads only what it compares. */
struct as_query {
    eos_array array;

    __host__ __device__ double3 operator()(size_t k) const {
        const double value = eos_array_get(&array, k);
        return {value, value, 0};
    }
};

__host__ __device__ void count_one(uint64_t *sum) {
#ifdef __CUDA_ARCH__
    atomicAdd(reinterpret_cast<unsigned long long *>(sum), 1);
#else
    ++*sum;
#endif
}

__host__ __device__ void count_flags(eos_counts *counts, uint32_t flags) {
    if (!counts || !flags)
        return;
    count_one(&counts->flagged);
    for (int bit = 0; flags >> bit; bit++)
        if (flags >> bit & 1)
            count_one(&counts->by_bit[bit]);
}

template <size_t Outputs>
struct bilinear {
    eos_xyf_view first; /* by value, since most plans have no other */
    const eos_xyf_view *views;
    uint32_t outputs;
    eos_batch batch;
    eos_counts *tally;
    eos_array x, y;
    size_t start;
    const uint32_t *x_cells, *y_cells;
    eos_array out[Outputs];

    __host__ __device__ void operator()(size_t k) const {
        const double at_x = eos_array_get(&x, k), at_y = eos_array_get(&y, k);
        const uint32_t i = x_cells[k - start], j = y_cells[k - start];
        uint32_t flags = 0;
        for (uint32_t o = 0; o < (Outputs == 1 ? 1 : outputs); o++)
            eos_array_set(
                &out[o], k,
                eos_detail_xyf_value(Outputs == 1 ? &first : &views[o], at_x, at_y, i, j, &flags));
        if (batch.flags)
            *eos_batch_flags(&batch, k) = flags;
        count_flags(batch.counts, flags);
        count_flags(tally, flags);
    }
};

/* cells has room for two pieces. */
template <size_t Outputs, class Policy>
void run_as(const Policy &policy, const eos_plan &plan, const eos_xyf_view *views,
            const device_batch &work, uint32_t *cells, size_t piece) {
    const eos_xyf_view &view = plan.thrust->views[0];
    const eos_batch &b = work.batch;
    bilinear<Outputs> kernel{
        view, views, plan.view.outputs, b, work.tally, b.in[view.x.input], b.in[view.y.input],
        0,    cells, cells + piece,     {}};
    std::copy_n(b.out, std::min<size_t>(plan.view.outputs, Outputs), kernel.out);
    for (; kernel.start < b.count; kernel.start += piece) {
        const size_t count = std::min(piece, b.count - kernel.start);
        const auto points = thrust::make_counting_iterator(kernel.start);
        find_cells(policy, view, thrust::make_transform_iterator(points, as_query{kernel.x}),
                   thrust::make_transform_iterator(points, as_query{kernel.y}), count, cells,
                   cells + piece);
        thrust::for_each_n(policy, points, count, kernel);
    }
}

/* Scratch memory that is given back in stream order, however the scope ends. */
class scratch {
  public:
    scratch(size_t bytes, cudaMemPool_t pool, cudaStream_t stream) : stream_(stream) {
        check(cudaMallocFromPoolAsync(&data_, bytes, pool, stream), "taking scratch memory");
    }
    ~scratch() {
        cudaFreeAsync(data_, stream_);
    }
    scratch(const scratch &) = delete;
    scratch &operator=(const scratch &) = delete;

    uint32_t *cells() const {
        return static_cast<uint32_t *>(data_);
    }

  private:
    void *data_ = nullptr;
    cudaStream_t stream_;
};

void launch_thrust(const eos_plan &plan, const device_batch &work) {
    const size_t piece = std::min(device_piece, work.batch.count);
    const scratch room(2 * piece * sizeof(uint32_t), plan.thrust->pool, work.stream());
    const auto policy = thrust::cuda::par_nosync.on(work.stream());
    const auto *views = plan.thrust->device_views.get<eos_xyf_view>();
    if (plan.view.outputs == 1)
        run_as<1>(policy, plan, views, work, room.cells(), piece);
    else
        run_as<EOS_MAX_OUTPUTS>(policy, plan, views, work, room.cells(), piece);
}

} // namespace

const kernel_entry thrust_kernel = {"thrust", launch_thrust};

eos_status thrust_evaluate(const eos_plan *plan, eos_call *call) {
    if (plan->cuda)
        return plan->device.backend->evaluate(plan, call);
    return guard([&] {
        uint32_t cells[2 * host_piece];
        eos_counts totals{};
        device_batch work{call->batch, &totals};
        work.batch.counts = nullptr;
        run_as<EOS_MAX_OUTPUTS>(thrust::cpp::par, *plan, plan->thrust->views.data(), work, cells,
                                host_piece);
        eos_call_report(call, &totals);
    });
}

eos_status thrust_search(const eos_plan *plan, size_t count, const double3 *queries,
                         uint32_t *x_cells, uint32_t *y_cells, void *stream) {
    return guard([&] {
        const eos_xyf_view &view = plan->thrust->views[0];
        if (!plan->cuda)
            return find_cells(thrust::cpp::par, view, queries, queries, count, x_cells, y_cells);
        const device_scope scope(plan->device.number);
        find_cells(thrust::cuda::par_nosync.on(static_cast<cudaStream_t>(stream)), view, queries,
                   queries, count, x_cells, y_cells);
    });
}

} // namespace eos
