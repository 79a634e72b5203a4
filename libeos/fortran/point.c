#include "point.h"

#include "../src/companion.h"

#include <stdlib.h>
#include <string.h>

static void eval_on_gpu(const eos_point *point, const double *in, double *out, uint32_t *flags,
                        const int32_t *material) {
    (void)in, (void)material;
    eos_point_refuse(point, EOS_FLAG_WRONG_VIEW, out, flags);
}

/* For a mixture, or a processor that lacks FMA: not worth a second copy of the inline code. */
static void eval_as_batch(const eos_point *point, const double *in, double *out, uint32_t *flags,
                          const int32_t *material) {
    eos_array inputs[EOS_MAX_INPUTS], outputs[EOS_MAX_OUTPUTS];
    for (uint32_t i = 0; i < point->view.inputs; i++)
        inputs[i] = (eos_array){in + i, 0, EOS_TYPE_DOUBLE};
    for (uint32_t i = 0; i < point->view.outputs; i++)
        outputs[i] = (eos_array){out + i, 0, EOS_TYPE_DOUBLE};
    eos_batch batch = EOS_BATCH_INIT;
    batch.count = 1;
    batch.in = inputs;
    batch.out = outputs;
    batch.flags = flags;
    batch.materials = material;
    if (!material != !point->view.materials) {
        eos_point_refuse(point, EOS_FLAG_UNKNOWN_MATERIAL, out, flags);
        return;
    }
    const eos_status status = eos_eval_batch(point->plan, &batch);
    if (status != EOS_SUCCESS && status != EOS_ERROR_OUTSIDE)
        eos_point_refuse(point, EOS_FLAG_WRONG_VIEW, out, flags);
}

eos_status eos_point_create(eos_point **point, const eos_plan *plan) {
    *point = NULL;
    eos_point made = {.plan = plan};
    const eos_status status = eos_plan_view(plan, &made.view);
    if (status != EOS_SUCCESS)
        return status;
    const char *device = eos_plan_device(plan);
    if (strncmp(device, "cpu", strlen("cpu")) != 0)
        made.eval = eval_on_gpu;
    else if (strcmp(device, "cpu:scalar") == 0 || (made.view.uses & EOS_DETAIL_MIXTURE))
        made.eval = eval_as_batch;
    else
        made.eval = eos_point_choose(&made.view);
    *point = malloc(sizeof made);
    if (!*point)
        return eos_detail_report(EOS_ERROR_MEMORY, "out of memory for a plan");
    **point = made;
    return EOS_SUCCESS;
}

void eos_point_destroy(eos_point *point) {
    free(point);
}

void eos_point_eval(const eos_point *point, const double *in, double *out, uint32_t *flags,
                    const int32_t *material) {
    point->eval(point, in, out, flags, material);
}
