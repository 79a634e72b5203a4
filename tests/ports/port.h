/* What a simulation does on a device, and the little that it needs of that device's runtime.
 * driver.c is the host's side. Each other source here is one runtime. */
#ifndef EOS_TESTS_PORTS_PORT_H
#define EOS_TESTS_PORTS_PORT_H

#include <eos/mixture.h>
#include <eos/state.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The calls from FROM_RHO_E on take a model's view. */
enum { ANY_PLAN, SHAPED, SET, MIXTURE, FROM_RHO_E, FROM_RHO_T_YE, FROM_P_H, COLDEST };
enum { INPUTS = 5, OUTPUTS = 11 };

typedef struct point {
    double in[INPUTS], out[OUTPUTS];
    int32_t material;
    uint32_t flags;
} point;

/* A kernel's one argument. */
typedef struct job {
    int call, count;
    point *points; /* on the device */
    eos_view plan;
    eos_model_view model;
} job;

const char *device_name(void); /* NULL if there is no device */
void *device_allocate(size_t size);
void device_free(void *memory);
void device_write(void *to, const void *from, size_t size);
void device_read(void *to, const void *from, size_t size);
void device_run(job work); /* calls `answer` for each point, and waits */

#ifdef __cplusplus
}
#endif

EOS_INLINE uint32_t unpack(eos_state s, double *out) {
    out[0] = s.rho, out[1] = s.T, out[2] = s.P, out[3] = s.e, out[4] = s.s, out[5] = s.h;
    out[6] = s.cs, out[7] = s.gruneisen, out[8] = s.cv, out[9] = s.dP_drho, out[10] = s.dP_de;
    return s.flags;
}

EOS_INLINE uint32_t make_call(const job *work, int32_t material, const double *in, double *out) {
    const eos_shape shape = {2, 2, EOS_USES_INVERSE | EOS_USES_LOG};
    switch (work->call) {
    case ANY_PLAN:
        return eos_view_eval(&work->plan, in, out);
    case SHAPED:
        return eos_view_eval_as(&work->plan, shape, in, out);
    case SET:
        return eos_view_eval_material(&work->plan, material, in, out);
    case MIXTURE:
        return eos_view_eval_mixture(&work->plan, in, out);
    case FROM_RHO_E:
        return unpack(eos_state_from_rho_e(&work->model, in[0], in[1]), out);
    case FROM_RHO_T_YE:
        return unpack(eos_state_from_rho_T_Ye(&work->model, in[0], in[1], in[2]), out);
    case FROM_P_H:
        return unpack(eos_state_from_P_h(&work->model, in[0], in[1]), out);
    default:
        return unpack(eos_state_coldest(&work->model, in[0]), out);
    }
}

EOS_INLINE void answer(const job *work, int k) {
    point *p = &work->points[k];
    p->flags = make_call(work, p->material, p->in, p->out);
}

#endif
