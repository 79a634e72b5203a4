"""What a user's kernel reserves on sm_90. The library's own kernels have launch bounds, and a build
with EOS_WERROR fails if one of them spills. EOS_QUICK_BUILD checks only rank2.cu and fluid.cu."""

import re

import pytest
from compilers import INCLUDE, run

KERNELS = """
#include <eos/inline.h>
#include <eos/state.h>
extern "C" __global__ void state(eos_model_view view, size_t count, const double *rho,
                                 const double *e, double *T, double *P, double *cs) {
    const size_t i = blockIdx.x * size_t{blockDim.x} + threadIdx.x;
    if (i >= count)
        return;
    const eos_state s = eos_state_from_rho_e(&view, rho[i], e[i]);
    T[i] = s.T, P[i] = s.P, cs[i] = s.cs;
}
extern "C" __global__ void any_plan(eos_view view, size_t count, const double *x, const double *y,
                                    double *f, double *g) {
    const size_t i = blockIdx.x * size_t{blockDim.x} + threadIdx.x;
    if (i >= count)
        return;
    const double in[] = {x[i], y[i]};
    double out[2];
    eos_view_eval(&view, in, out);
    f[i] = out[0], g[i] = out[1];
}
extern "C" __global__ void fixed(eos_view view, size_t count, const double *x, const double *y,
                                 double *f) {
    const size_t i = blockIdx.x * size_t{blockDim.x} + threadIdx.x;
    if (i >= count)
        return;
    const double in[] = {x[i], y[i]};
    double out;
    eos_view_eval_as(&view, eos_shape{2, 1, 0}, in, &out);
    f[i] = out;
}
"""

# Registers, and bytes of stack for the calls that an unusual table needs.
BUDGETS = {"state": (64, 2304), "any_plan": (96, 2304), "fixed": (40, 512)}


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("registers")
    (folder / "kernels.cu").write_text(KERNELS)
    run("nvcc", "--version")
    command = f"nvcc -arch=sm_90 -cubin -Xptxas -v '{INCLUDE}' kernels.cu 2>&1"
    text = run("sh", "-c", f"cd '{folder}' && {command}")
    return dict(re.findall(r"entry function '(\w+)'(.*?)(?=Compiling|\Z)", text, re.DOTALL))


@pytest.mark.parametrize("kernel", BUDGETS)
def test_a_kernel_keeps_to_its_budget(kernel, reports):
    registers, stack = BUDGETS[kernel]
    report = reports[kernel]
    assert int(re.search(r"Used (\d+) registers", report)[1]) <= registers
    assert int(re.search(r"(\d+) bytes stack frame", report)[1]) <= stack
    assert set(re.findall(r"(\d+) bytes spill", report)) == {"0"}


def test_members_that_are_not_read_leave_no_code(reports):
    assert "eos_detail_any_value" in reports["state"]
    assert "eos_detail_any_member" not in reports["state"]
