/* Usage: handles FOLDER, from the root of the checkout. Calls every function of <eos/eos.hpp>, and
 * prints the checks that fail. The air is an ideal gas with gamma = 1.4 and cv = 700. */
#include <eos/eos.hpp>

#include <cmath>
#include <cstdio>
#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

using namespace libeos;

static_assert(!std::is_copy_constructible<plan>::value, "a handle has one owner");
static_assert(std::is_nothrow_move_assignable<plan>::value, "a vector can hold handles");
static_assert(std::is_convertible<const plan &, const eos_plan *>::value, "C takes a handle");
static_assert(!std::is_convertible<plan, const eos_plan *>::value, "but no temporary one");

template <class Argument>
auto destroys(Argument &held) -> decltype(eos_model_destroy(held), std::true_type());
std::false_type destroys(...);
static_assert(decltype(destroys(std::declval<eos_model *&>()))::value, "C destroys a pointer");
static_assert(!decltype(destroys(std::declval<model &>()))::value, "but not a handle's object");
static_assert(std::is_pointer<decltype(&eos_model_destroy)>::value, "and is not overloaded");

static int checks, failures;

#define EXPECT(condition) expect(condition, __LINE__)

static void expect(bool right, int line) {
    checks++;
    failures += !right;
    if (!right)
        std::printf("line %d\n", line);
}

static bool near(double value, double expected) {
    return std::fabs(value - expected) <= 1e-9 * expected;
}

template <class Call>
static bool throws(eos_status status, const char *words, Call call) {
    try {
        call();
    } catch (const error &failure) {
        eos_table_find(nullptr, "", nullptr); /* a later failure must not change the message */
        return failure.status() == status && std::strstr(failure.what(), words);
    }
    return false;
}

static const char *const air = "formula:ideal-gas,gamma=1.4,cv=700";

static double pressure(const eos_plan *question, double rho, double T) {
    double P, e, *out[] = {&P, &e};
    const double *in[] = {&rho, &T};
    eval(question, 1, in, out);
    return P;
}

/* P = rho T on a grid of 2 by 2, as a grid or as points. */
static table square(bool as_points) {
    static const double rho[] = {1, 1, 2, 2}, T[] = {10, 20, 10, 20}, P[] = {10, 20, 20, 40};
    const size_t count = as_points ? 4 : 2;
    const eos_variable axes[] = {{"rho", nullptr, rho + !as_points, count, 0, 0, nullptr},
                                 {"T", nullptr, T, count, 0, 0, nullptr}};
    const eos_variable field = {"P", nullptr, P, 4, 0, 0, nullptr};
    const eos_table_data data = {sizeof data, 2, axes, 1, &field, 0, nullptr, EOS_ORDER_C};
    return as_points ? table_create_from_points(&data) : table_create(&data);
}

static void tables(const std::string &folder) {
    const std::string file = folder + "/square.csv";
    table_save(square(true), file.c_str());
    const table saved = table_open(file.c_str());
    double least, greatest;
    table_range(table_repair(saved, "holes"), "P", &least, &greatest);
    EXPECT(least == 10 && greatest == 40 && table_find(saved, "T")->values[1] == 20);
    EXPECT(material_list_read(file.c_str()).get()->count == 1);
    const report findings = table_check(saved);
    EXPECT(eos_report_summary(findings) != nullptr);

    const eos_table *const set[] = {saved};
    EXPECT(throws(EOS_ERROR_FILE, "exists", [&] { table_save(saved, file.c_str()); }));
    EXPECT(throws(EOS_ERROR_ARGUMENT, "", [&] { table_save_set(set, 0, "none.h5"); }));
    EXPECT(throws(EOS_ERROR_FILE, "missing.csv", [] { table_open("missing.csv"); }));
    EXPECT(throws(EOS_ERROR_NAME, "Ye", [&] { table_find(saved, "Ye"); }));

    eos_points_options options = EOS_POINTS_OPTIONS_INIT;
    options.input_count = 1;
    options.inputs = table_find(saved, "P");
    const points rows = points_open(file.c_str(), &options);
    double values[8], *columns[] = {values};
    EXPECT(points_read(rows, 8, columns) == 4 && values[3] == 40);
}

static void plans() {
    eos_plan_options options = EOS_PLAN_OPTIONS_INIT;
    options.outside = "error";
    options.device = "external";
    const plan first = plan_create(square(false), &options);
    EXPECT(pressure(first, 1.5, 15) == 22.5);
    EXPECT(throws(EOS_ERROR_OUTSIDE, "", [&] { pressure(first, 3, 15); }));

    std::vector<char> block(eos_plan_block_size(first));
    plan_export(first, block.data(), block.size());
    const plan second = plan_attach(block.data(), block.size());
    double in[] = {2, 15, 0.25, 0.75}, P;
    for (const eos_view &view :
         {plan_view(second), plan_attach_view(block.data(), block.size(), block.data())})
        EXPECT(eos_view_eval(&view, in, &P) == 0 && P == 30);
    EXPECT(throws(EOS_ERROR_FORMAT, "cut short", [&] { plan_attach(block.data(), 8); }));

    const table gas = table_open(air), thin = table_open("formula:ideal-gas,gamma=2,cv=100");
    const eos_table *const both[] = {gas, thin};
    const int32_t ids[] = {5, 6};
    options = EOS_PLAN_OPTIONS_INIT;
    options.get = "P";
    const plan set = plan_create_set(2, both, ids, &options);
    const eos_array given[] = {{&in[0], 0, EOS_TYPE_DOUBLE}, {&in[1], 0, EOS_TYPE_DOUBLE}},
                    found = {&P, 0, EOS_TYPE_DOUBLE};
    eos_batch batch = EOS_BATCH_INIT;
    batch.count = 1, batch.in = given, batch.out = &found, batch.materials = &ids[1];
    eval_batch(set, &batch);
    EXPECT(near(P, 2 * 100 * 15));

    const plan mixture = plan_create_mixture(2, both, &options);
    const eos_view view = plan_view(mixture);
    EXPECT(eos_view_eval_mixture(&view, in, &P) == 0 && near(P, 2 * (0.25 * 280 + 75) * 15));
}

static void models() {
    std::vector<model> materials;
    materials.push_back(model_create(table_open(air)));
    std::vector<char> block(eos_model_block_size(materials[0]));
    model_export(materials[0], block.data(), block.size());
    materials.push_back(model_attach(block.data(), block.size()));
    for (const eos_model_view &view : {model_get_view(materials[0]), model_get_view(materials[1]),
                                       model_attach_view(block.data(), block.size(), block.data())})
        EXPECT(near(eos_state_from_rho_T(&view, 2, 300).P, 2 * 280 * 300));
    EXPECT(eos_plan_output_count(model_get_plan(materials[0], "rho,e")) == 11);
    EXPECT(throws(EOS_ERROR_ARGUMENT, "NULL", [] { model_create(table()); }));
    EXPECT(throws(EOS_ERROR_QUESTION, "needs e", [] { model_open(air, "fields=P"); }));

    const model moved = std::move(materials[0]);
    eos_model_destroy(materials[1].release());
    EXPECT(moved && !materials[0] && !materials[1]);
}

static void paths_and_numbers() {
    const path isentrope = path_create(table_open(air), "isentrope", "rho=1,T=300", "rho=32", 3);
    EXPECT(std::fabs(eos_path_column(isentrope, 1)->values[2] - 1200) < 0.1);

    const rng philox = rng_create();
    uint32_t word;
    check(eos_rng_fill_uint32(philox, 1, &word, nullptr));
    EXPECT(word == 0x6627e8d5);
}

int main(int argc, char **argv) try {
    tables(argc > 1 ? argv[1] : ".");
    plans();
    models();
    paths_and_numbers();
    std::printf("%d of %d checks failed\n", failures, checks);
    return failures != 0;
} catch (const std::exception &failure) {
    std::printf("%s\n", failure.what());
    return 1;
}
