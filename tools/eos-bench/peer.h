/* The interface through which `eos-bench --peer LIBRARY` times another library beside libeos.
 *
 * Wrap that library in a shared object that defines eos_peer_methods. eos-bench gives each method
 * the cases that it suits, runs it turn about with libeos on the same points, and checks its
 * results. Every call comes from one thread, and every point is inside the table. */
#ifndef EOS_BENCH_PEER_H
#define EOS_BENCH_PEER_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum eos_peer_grid {
    EOS_PEER_IRREGULAR,  /* any rising nodes; bilinear in rho and T */
    EOS_PEER_UNIFORM,    /* evenly spaced nodes; bilinear in rho and T */
    EOS_PEER_LOG_UNIFORM /* evenly spaced logarithms; bilinear in log rho and log T */
} eos_peer_grid;

/* In host memory, and valid until the method's release. */
typedef struct eos_peer_table {
    size_t counts[2];
    const double *nodes[2]; /* rho and T themselves, never their logarithms */
    const double *P, *e;    /* rho varies fastest */
} eos_peer_table;

typedef struct eos_peer_method {
    const char *name;   /* for the report; NULL ends the list */
    const char *device; /* "cpu" or "cuda" */
    eos_peer_grid grid;
    int inverse;     /* 0 for (rho, T) -> P, 1 for (rho, e) -> T, P */
    int sets_target; /* whether a case's target applies to this method; otherwise it is only shown
                      */
    /* The error allowed, as a part of the largest value at a cell's corners. 0 stands for 1e-11,
     * which is what libeos is held to. A method that resamples the table needs more. */
    double tolerance;

    /* Returns the state for the other two, or NULL after a failure. It is not timed. */
    void *(*prepare)(const eos_peer_table *table);
    /* Looks up an even count of points and returns 0, or another number after a failure. The arrays
     * are dense, aligned to 16 bytes and, for "cuda", in the current GPU's memory; there it need
     * not wait. The first call is not timed, so it may tune itself. */
    int (*run)(void *state, size_t count, const double *const *in, double *const *out);
    void (*release)(void *state);
} eos_peer_method;

__attribute__((visibility("default"))) const eos_peer_method *eos_peer_methods(void);

/* Water on a CPU, from P (Pa) and h (J/kg) to T (K) and density (kg/m^3), with the zero of h that
 * IAPWS-95 has. Both functions return 0, or another number after a failure. */
typedef struct eos_peer_water {
    const char *name;
    int (*run)(size_t count, const double *const *in, double *const *out);
    /* The same by the formulation itself, against which both sides' errors are measured. */
    int (*exact)(size_t count, const double *const *in, double *const *out);
} eos_peer_water;

/* A peer may define this too. */
__attribute__((visibility("default"))) extern const eos_peer_water eos_peer_water_method;

#ifdef __cplusplus
}
#endif
#endif
