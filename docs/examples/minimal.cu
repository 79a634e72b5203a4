// Usage: minimal-cuda TABLE. One point for each thread of the program's own kernel.
#include <eos/eos.h>
#include <eos/inline.h>

#include <cstdio>

__global__ void look_up(eos_view view) {
    constexpr eos_shape shape{2, 2, EOS_USES_INVERSE | EOS_USES_LOG};
    const double in[] = {threadIdx.x ? 5.0 : 1.0, threadIdx.x ? 3e6 : 2.5e5};
    double out[2];
    const uint32_t flags = eos_view_eval_as(&view, shape, in, out);
    printf("T = %.2f K, P = %.1f Pa, flags = %u\n", out[0], out[1], flags);
}

int main(int argc, char **argv) {
    eos_plan_options options = EOS_PLAN_OPTIONS_INIT;
    options.given = "rho,e";
    options.get = "T,P";
    options.device = "cuda";

    eos_table *table = nullptr;
    eos_plan *plan = nullptr;
    eos_view view;
    const char *error = nullptr;
    if (eos_table_open(&table, argc > 1 ? argv[1] : nullptr, nullptr) ||
        eos_plan_create(&plan, table, &options) || eos_plan_view(plan, &view)) {
        error = eos_last_error();
    } else {
        look_up<<<1, 2>>>(view);
        cudaDeviceSynchronize();
        if (const cudaError_t status = cudaGetLastError())
            error = cudaGetErrorString(status);
    }
    if (error)
        std::fprintf(stderr, "%s\n", error);

    eos_plan_destroy(plan);
    eos_table_destroy(table);
    return error != nullptr;
}
