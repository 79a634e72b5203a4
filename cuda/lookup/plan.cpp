/* Loading a plan, and routing a batch by where its arrays are. */
#include "lookup.cuh"

#include <algorithm>
#include <cstdio>
#include <cstring>

namespace eos {

void launch(const eos_plan &plan, const device_batch &work) {
    const eos_batch &b = work.batch;
    const auto plain = [](const eos_array &array) { return eos_array_is_plain(&array); };
    const bool dense = !b.counts && !work.tally &&
                       std::all_of(b.in, b.in + plan.view.inputs, plain) &&
                       std::all_of(b.out, b.out + plan.view.outputs, plain) &&
                       (!b.materials || b.materials_stride == sizeof *b.materials);
    (dense ? plan.cuda->dense : plan.cuda->strided)->launch(plan, work);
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

void survey_materials(const eos_view &view, eos_cuda_plan &own) {
    own.held_size = held_set_header_size(view.materials);
    for (size_t i = 0; i < eos_detail_grid_count(&view); i++) {
        const eos_detail_grid &grid = eos_detail_grids(&view)[i];
        own.held_size += grid.tables_size;
        own.alike &= std::memcmp(view.block + grid.outputs, view.block + view.grid.outputs,
                                 view.outputs * sizeof(eos_detail_output)) == 0;
        for (size_t dir = 0; dir < grid.rank; dir++)
            own.alike &= grid.axes[dir].input == view.grid.axes[dir].input;
    }
}

const kernel_entry *find_kernel(const eos_plan &plan, bool dense) {
    if (plan.view.uses & EOS_DETAIL_MIXTURE)
        return &mixture_kernel;
    if (plan.view.uses & EOS_USES_FORMULA)
        return &formula_kernel;
    if (plan.view.uses & EOS_DETAIL_FLUID)
        return plan.view.materials ? &fluids_kernel : &fluid_kernel;
    if (plan.view.uses & EOS_USES_PAIR)
        return &pair_kernel;
    const kernel_entry *found = find_rank2_kernel(plan, dense);
    found = found ? found : find_rank3_kernel(plan, dense);
    found = found ? found : find_general_kernel(plan, dense);
    if (!found)
        throw failure{EOS_FAIL(EOS_ERROR_FORMAT, "the plan's materials differ in their method")};
    return found;
}

} // namespace

eos_status name_device(eos_plan *plan) {
    std::snprintf(plan->device_name, sizeof plan->device_name, "cuda:%d", plan->device.number);
    return EOS_SUCCESS;
}

void upload_plan(eos_plan &plan, const unsigned char *block, const void *resident) {
    eos_cuda_plan &own = *(plan.cuda = new eos_cuda_plan);
    own.multiprocessors = multiprocessors(plan.device.number);
    int shared = 0;
    check(cudaDeviceGetAttribute(&shared, cudaDevAttrMaxSharedMemoryPerBlockOptin,
                                 plan.device.number),
          "looking at the GPU");
    own.shared_memory = static_cast<size_t>(shared) - EOS_TUNE_GPU_CACHE_BYTES - room_for_counts;
    survey_materials(plan.view, own);
    own.dense = find_kernel(plan, true);
    own.strided = find_kernel(plan, false);
    plan.kernel = own.dense->name;
    own.tally = device_buffer(sizeof(eos_counts));
    if (!resident) {
        own.own_block = device_buffer(plan.block_size);
        resident = own.own_block.get();
        copy(own.own_block.get(), block, plan.block_size, nullptr);
    }
    plan.view.block = static_cast<const unsigned char *>(resident);
}

void evaluate(const eos_plan &plan, eos_call &call) {
    const bool resident = arrays_on_device(plan, call.batch);
    if (!resident || plan.can_fail)
        return eval_and_wait(plan, call, resident);
    const device_batch work{call.batch, nullptr};
    launch(plan, work);
    if (call.wait)
        check(cudaStreamSynchronize(work.stream()), "running the lookup");
}

void destroy_plan(eos_plan *plan) {
    if (!plan->cuda)
        return;
    const device_scope scope(plan->device.number, std::nothrow);
    delete plan->cuda;
}

} // namespace eos
