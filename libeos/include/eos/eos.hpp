/* libeos for C++11: handles that own, and failures as exceptions.
 *
 * Each function is the C function of the same name with eos_ in front, whose header describes it.
 * It returns what that one gives through a pointer, and throws libeos::error if that one fails. A
 * handle converts to its C pointer, so the functions that cannot fail are called as in C.
 * Ownership, units and thread safety are those of C. A flagged point throws nothing, unless the
 * option `outside` is "error"; a batch call then throws after it has answered every point. */
#ifndef EOS_EOS_HPP
#define EOS_EOS_HPP

#include "check.h"
#include "eos.h"
#include "mixture.h"
#include "rng.h"
#include "state.h"

#include <memory>
#include <stdexcept>

namespace libeos {

/* Its message is that of eos_last_error. */
class error : public std::runtime_error {
  public:
    explicit error(eos_status code) : std::runtime_error(eos_last_error()), status_(code) {}

    eos_status status() const noexcept {
        return status_;
    }

  private:
    eos_status status_;
};

/* For any other call that returns a status, such as those of <eos/mpi.h>. */
inline void check(eos_status status) {
    if (status != EOS_SUCCESS)
        throw error(status);
}

/* Owns an object, or nothing. It can be moved but not copied. */
template <class Object, void (*destroy)(Object *)>
class handle {
  public:
    handle() = default;
    explicit handle(Object *object) noexcept : object_(object) {}

    Object *get() const noexcept {
        return object_.get();
    }

    /* The caller then destroys the object. */
    Object *release() noexcept {
        return object_.release();
    }

    operator Object *() const &noexcept {
        return get();
    }

    /* The pointer, or a view made from it, would outlast a temporary handle. */
    operator Object *() const && = delete;

    /* The handle would destroy its object a second time. Assign it an empty handle instead. */
    friend void eos_table_destroy(const handle &) = delete;
    friend void eos_material_list_destroy(const handle &) = delete;
    friend void eos_report_destroy(const handle &) = delete;
    friend void eos_plan_destroy(const handle &) = delete;
    friend void eos_model_destroy(const handle &) = delete;
    friend void eos_path_destroy(const handle &) = delete;
    friend void eos_points_destroy(const handle &) = delete;
    friend void eos_rng_destroy(const handle &) = delete;

  private:
    struct deleter {
        void operator()(Object *object) const noexcept {
            destroy(object);
        }
    };
    std::unique_ptr<Object, deleter> object_;
};

using table = handle<eos_table, eos_table_destroy>;
using material_list = handle<eos_material_list, eos_material_list_destroy>;
using report = handle<eos_report, eos_report_destroy>;
using plan = handle<eos_plan, eos_plan_destroy>;
using model = handle<eos_model, eos_model_destroy>;
using path = handle<eos_path, eos_path_destroy>;
using points = handle<eos_points, eos_points_destroy>;
using rng = handle<eos_rng, eos_rng_destroy>;

namespace detail {

/* A table that is needed only during a call, and so may be a temporary. */
struct any_table {
    any_table(const eos_table *borrowed) noexcept : pointer(borrowed) {}
    any_table(const table &owned) noexcept : pointer(owned.get()) {}
    const eos_table *pointer;
};

/* Calls a function whose first argument receives its result. */
template <class Result, class... Parameters, class... Arguments>
Result call(eos_status (*function)(Result *, Parameters...), Arguments... arguments) {
    Result result;
    check(function(&result, arguments...));
    return result;
}

} // namespace detail

/* ---- Tables ---- */

inline table table_open(const char *file, const eos_open_options *options = nullptr) {
    return table(detail::call(eos_table_open, file, options));
}

inline table table_create(const eos_table_data *data) {
    return table(detail::call(eos_table_create, data));
}

inline table table_create_from_points(const eos_table_data *data) {
    return table(detail::call(eos_table_create_from_points, data));
}

inline const eos_variable *table_find(const eos_table *source, const char *name) {
    const eos_variable *variable;
    check(eos_table_find(source, name, &variable));
    return variable;
}

inline void table_range(detail::any_table source, const char *name, double *least,
                        double *greatest) {
    check(eos_table_range(source.pointer, name, least, greatest));
}

inline void table_save(detail::any_table source, const char *file,
                       const eos_save_options *options = nullptr) {
    check(eos_table_save(source.pointer, file, options));
}

inline void table_save_set(const eos_table *const *tables, size_t count, const char *file,
                           const eos_save_options *options = nullptr) {
    check(eos_table_save_set(tables, count, file, options));
}

inline report table_check(detail::any_table source, const eos_check_options *options = nullptr) {
    return report(detail::call(eos_table_check, source.pointer, options));
}

inline table table_repair(detail::any_table source, const char *kinds) {
    return table(detail::call(eos_table_repair, source.pointer, kinds));
}

inline material_list material_list_read(const char *file,
                                        const eos_open_options *options = nullptr) {
    return material_list(detail::call(eos_material_list_read, file, options));
}

/* ---- Plans ---- */

inline plan plan_create(detail::any_table source, const eos_plan_options *options = nullptr) {
    return plan(detail::call(eos_plan_create, source.pointer, options));
}

inline plan plan_create_set(size_t count, const eos_table *const *tables, const int32_t *ids,
                            const eos_plan_options *options = nullptr) {
    return plan(detail::call(eos_plan_create_set, count, tables, ids, options));
}

inline plan plan_create_mixture(size_t count, const eos_table *const *tables,
                                const eos_plan_options *options = nullptr) {
    return plan(detail::call(eos_plan_create_mixture, count, tables, options));
}

/* When these two throw EOS_ERROR_OUTSIDE, every point has still been answered. */
inline void eval(const eos_plan *question, size_t count, const double *const *in,
                 double *const *out, uint32_t *flags = nullptr) {
    check(eos_eval(question, count, in, out, flags));
}

inline void eval_batch(const eos_plan *question, const eos_batch *batch) {
    check(eos_eval_batch(question, batch));
}

inline eos_view plan_view(const eos_plan *question) {
    eos_view view;
    check(eos_plan_view(question, &view));
    return view;
}

inline void plan_export(const eos_plan *question, void *block, size_t size) {
    check(eos_plan_export(question, block, size));
}

inline plan plan_attach(const void *block, size_t size, const eos_plan_options *options = nullptr) {
    return plan(detail::call(eos_plan_attach, block, size, options));
}

inline eos_view plan_attach_view(const void *block, size_t size, const void *copy) {
    return detail::call(eos_plan_attach_view, block, size, copy);
}

/* ---- Models ---- */

inline model model_create(detail::any_table source, const eos_plan_options *options = nullptr) {
    return model(detail::call(eos_model_create, source.pointer, options));
}

inline model model_open(const char *file, const char *options = nullptr) {
    return model(detail::call(eos_model_open, file, options));
}

inline eos_model_view model_get_view(const eos_model *material) {
    eos_model_view view;
    check(eos_model_get_view(material, &view));
    return view;
}

inline const eos_plan *model_get_plan(const eos_model *material, const char *given) {
    const eos_plan *question;
    check(eos_model_get_plan(material, given, &question));
    return question;
}

inline void model_export(const eos_model *material, void *block, size_t size) {
    check(eos_model_export(material, block, size));
}

inline model model_attach(const void *block, size_t size,
                          const eos_plan_options *options = nullptr) {
    return model(detail::call(eos_model_attach, block, size, options));
}

inline eos_model_view model_attach_view(const void *block, size_t size, const void *copy) {
    return detail::call(eos_model_attach_view, block, size, copy);
}

/* ---- Paths, points and random numbers ---- */

inline path path_create(detail::any_table source, const char *kind, const char *from,
                        const char *to, size_t rows = 0,
                        const eos_plan_options *options = nullptr) {
    return path(detail::call(eos_path_create, source.pointer, kind, from, to, rows, options));
}

inline points points_open(const char *file, const eos_points_options *options) {
    return points(detail::call(eos_points_open, file, options));
}

inline size_t points_read(eos_points *source, size_t capacity, double *const *values) {
    size_t count;
    check(eos_points_read(source, capacity, values, &count));
    return count;
}

inline rng rng_create(const eos_rng_options *options = nullptr) {
    return rng(detail::call(eos_rng_create, options));
}

} // namespace libeos

#endif
