// Usage: minimal-cpp TABLE. One point at a time, inside the program's own loop.
#include <eos/eos.h>
#include <eos/inline.h>

#include <array>
#include <cstdio>
#include <memory>
#include <stdexcept>

using table_ptr = std::unique_ptr<eos_table, decltype(&eos_table_destroy)>;
using plan_ptr = std::unique_ptr<eos_plan, decltype(&eos_plan_destroy)>;

static void check(eos_status status) {
    if (status != EOS_SUCCESS)
        throw std::runtime_error(eos_last_error());
}

static plan_ptr prepare(const char *path, const char *given, const char *get) {
    eos_table *opened;
    check(eos_table_open(&opened, path, nullptr));
    const table_ptr table(opened, eos_table_destroy);
    eos_plan_options options = EOS_PLAN_OPTIONS_INIT;
    options.given = given;
    options.get = get;
    eos_plan *plan;
    check(eos_plan_create(&plan, table.get(), &options));
    return {plan, eos_plan_destroy};
}

int main(int argc, char **argv) try {
    const plan_ptr plan = prepare(argc > 1 ? argv[1] : nullptr, "rho,e", "T,P");
    eos_view view;
    check(eos_plan_view(plan.get(), &view));

    constexpr eos_shape shape{2, 2, EOS_USES_INVERSE | EOS_USES_LOG};
    for (const auto &in : {std::array{1.0, 2.5e5}, std::array{5.0, 3e6}}) {
        std::array<double, 2> out{};
        const uint32_t flags = eos_view_eval_as(&view, shape, in.data(), out.data());
        std::printf("T = %.2f K, P = %.1f Pa, flags = %u\n", out[0], out[1], flags);
    }
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
