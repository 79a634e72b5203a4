/* The C boundary of the CUDA back end: loading a plan, and routing a batch by where its arrays are.
 */
#include "lookup.cuh"

#include <cstdio>

namespace eos {

void launch(const eos_plan &plan, const device_batch &work) {
    if (plan.thrust)
        launch_thrust(plan, work);
    else if (!launch_rank2(plan, work) && !launch_rank3(plan, work))
        launch_general(plan, work);
}

namespace {

/* Whether a batch's arrays are in device memory. They must agree. */
class residence {
  public:
    explicit residence(int device) : device_(device) {}

    void add(const void *pointer, const char *role, const char *name) {
        if (!pointer)
            return;
        const bool here = on_device(pointer, device_, *name ? name : role);
        if (!first_role_) {
            first_role_ = role;
            first_name_ = name;
            on_device_ = here;
        } else if (here != on_device_) {
            throw failure{EOS_FAIL(EOS_ERROR_ARGUMENT,
                                   "the array for %s%s is in %s memory, and that for %s%s is not; "
                                   "a call's arrays must all be in one or the other",
                                   role, name, here ? "device" : "host", first_role_, first_name_)};
        }
    }

    bool is_device() const {
        return on_device_;
    }

  private:
    int device_;
    const char *first_role_ = nullptr, *first_name_ = nullptr;
    bool on_device_ = false;
};

bool arrays_on_device(const eos_plan &plan, const eos_batch &batch) {
    residence arrays(plan.device.number);
    for (size_t i = 0; i < plan.view.inputs; i++)
        arrays.add(batch.in[i].data, "input ", plan.inputs[i].name);
    for (size_t i = 0; i < plan.view.outputs; i++)
        arrays.add(batch.out[i].data, "output ", plan.results[i].name);
    arrays.add(batch.flags, "flags", "");
    arrays.add(batch.materials, "materials", "");
    arrays.add(batch.counts, "counts", "");
    return arrays.is_device();
}

/* For a call that has to know its totals, or has to stage its arrays. */
void eval_and_wait(const eos_plan &plan, eos_call &call, bool resident) {
    const auto stream = static_cast<cudaStream_t>(call.batch.stream);
    refuse_capture(stream, resident ? "it has to wait, since a policy is error" : waits_for_host);
    const std::lock_guard<std::mutex> held(plan.cuda->lock);
    auto *tally = plan.can_fail || call.batch.counts ? plan.cuda->tally.get<eos_counts>() : nullptr;
    if (tally)
        check(cudaMemsetAsync(tally, 0, sizeof *tally, stream), "clearing the flag counts");
    if (resident) {
        launch(plan, {call.batch, tally});
    } else {
        check(cudaStreamSynchronize(stream), "waiting for the stream");
        eval_staged(plan, call.batch, tally);
    }
    if (!tally)
        return;
    eos_counts totals;
    copy(&totals, tally, sizeof totals, stream);
    if (resident)
        call.batch.counts = nullptr;
    eos_call_report(&call, &totals);
}

/* Pairs are fetched by one aligned load, which a CPU's layout does not allow. */
void check_layout(const eos_view &view) {
    const eos_detail_grid *grids = eos_detail_grids(&view);
    for (size_t i = 0; i == 0 || i < view.materials; i++) {
        const eos_detail_grid &grid = grids[i];
        uint32_t odd = grid.plane | grid.axes[0].stride | grid.axes[0].step | grid.axes[1].stride;
        if (grid.rank > 2)
            odd |= grid.axes[2].stride | grid.axes[2].step;
        if ((grid.uses & EOS_DETAIL_PAIRED) && odd % 2 != 0)
            throw failure{EOS_FAIL(EOS_ERROR_ARGUMENT, "the block is laid out for a CPU; export "
                                                       "it from a plan made for a CUDA device")};
    }
}

} // namespace
} // namespace eos

eos_status eos_cuda_load(eos_plan *plan, const unsigned char *block, const void *resident) {
    return eos::guard([&] {
        eos::check_layout(plan->view);
        const eos::device_scope scope(plan->device.number);
        plan->cuda = new eos_cuda_plan;
        plan->cuda->multiprocessors = eos::multiprocessors(plan->device.number);
        int shared = 0;
        eos::check(cudaDeviceGetAttribute(&shared, cudaDevAttrMaxSharedMemoryPerBlockOptin,
                                          plan->device.number),
                   "looking at the GPU");
        /* One size down from the most, less a kernel's counts: the first-level cache has the rest.
         */
        plan->cuda->shared_memory = static_cast<size_t>(shared) - (32 << 10) - 256;
        plan->cuda->tally = eos::device_buffer(sizeof(eos_counts));
        if (!resident) {
            plan->cuda->own_block = eos::device_buffer(plan->block_size);
            resident = plan->cuda->own_block.get();
            eos::copy(plan->cuda->own_block.get(), block, plan->block_size, nullptr);
        }
        plan->view.block = static_cast<const unsigned char *>(resident);
    });
}

void eos_cuda_unload(eos_plan *plan) {
    if (!plan->cuda)
        return;
    const eos::device_scope scope(plan->device.number, std::nothrow);
    delete plan->cuda;
}

eos_status eos_cuda_eval(const eos_plan *plan, eos_call *call) {
    return eos::guard([&] {
        const eos::device_scope scope(plan->device.number);
        const bool resident = eos::arrays_on_device(*plan, call->batch);
        if (!resident || plan->can_fail)
            return eos::eval_and_wait(*plan, *call, resident);
        const eos::device_batch work{call->batch, nullptr};
        eos::launch(*plan, work);
        if (call->wait)
            eos::check(cudaStreamSynchronize(work.stream()), "running the lookup");
    });
}

eos_status eos_cuda_copy(const eos_plan *plan, void *to, const void *from, size_t size) {
    return eos::guard([&] {
        const eos::device_scope scope(plan->device.number);
        eos::copy(to, from, size, nullptr);
    });
}

eos_status eos_cuda_is_resident(const eos_plan *plan, const void *pointer, const char *name,
                                bool *resident) {
    return eos::guard([&] {
        const eos::device_scope scope(plan->device.number);
        *resident = eos::on_device(pointer, plan->device.number, name);
    });
}
