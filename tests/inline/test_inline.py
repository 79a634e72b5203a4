"""<eos/inline.h> and <eos/state.h> under users' compilers and options."""

import os
import re
from pathlib import Path

import pytest
from compilers import (
    build_and_run,
    compile_host,
    compile_with_nvcc,
    compile_with_nvrtc,
    front_end_only,
    library,
    run,
)

HERE = Path(__file__).parent
LONG = pytest.mark.skipif("EOS_LONG_TESTS" not in os.environ, reason="set EOS_LONG_TESTS to run it")

EVERY_CALL = """
#include <eos/inline.h>
#include <eos/state.h>
double sound(const eos_model_view *view, double x) {
    return eos_state_from_rho_e(view, x, x).cs + eos_state_coldest_Ye(view, x, x).cs;
}
EOS_INLINE uint32_t every_call(const eos_view *view, const double *in, double *out) {
    const eos_shape shape = eos_view_shape(view);
    return eos_view_eval(view, in, out) | eos_view_eval_material(view, 7, in, out) |
           eos_view_eval_as(view, shape, in, out) |
           eos_view_eval_material_as(view, shape, 7, in, out);
}
int fits(const eos_view *view, const double *in, double *out) {
    return eos_view_fits(view, eos_view_shape(view)) && !every_call(view, in, out);
}
"""

KERNEL = """
#include <eos/inline.h>
#include <eos/state.h>
__global__ void kernel(eos_view view, const double *in, double *out, uint32_t *flags) {
    const eos_shape shape = {2, 1, EOS_USES_LOG};
    *flags = eos_view_eval_as(&view, shape, in, out);
}
"""

# Slow to compile, so it is added once for each compiler. Warnings come from the header alone.
STATE_KERNEL = """
__global__ void state(eos_model_view view, double *x) {
    *x = eos_state_from_rho_e(&view, x[0], x[1]).cs;
}
"""


def qualifiers(inline, outline):
    return f"#define EOS_INLINE {inline}\n#define EOS_OUTLINE {outline}\n"


@pytest.mark.parametrize("compiler", ["gcc", "clang", "g++", "clang++"])
@pytest.mark.parametrize("own", ["", qualifiers("static inline", "static inline")], ids=["", "own"])
def test_no_warnings(compiler, own):
    standard = "-std=c++11" if "++" in compiler else "-std=c11"
    compile_host(own + EVERY_CALL, compiler, standard, "-O2", "-fsyntax-only")


@LONG
def test_no_warning_about_a_single_input():
    source = (
        "#include <eos/inline.h>\n"
        "double f(const eos_view *view, double x) {"
        "double y; eos_view_eval(view, &x, &y); return y; }"
    )
    assembly = compile_host(source, "gcc", "-O2", "-S", "-o", "-")
    assert "eos_detail_eval_any" in assembly


def test_the_qualifiers_reach_every_function():
    source = qualifiers("FIRST", "SECOND") + "#include <eos/detail/answer/steps.h>\n" + EVERY_CALL
    own, text = False, ""
    for line in compile_host(source, "cc", "-E").splitlines():
        if marker := re.match(r'# \d+ "(.*)"', line):
            own = "/eos/" in marker[1]
        elif own:
            text += line + "\n"
    defined = re.findall(r"^(\w+) [^;(){}]*?(\w+)\([^;{}]*\) \{$", text, re.MULTILINE)
    assert {"FIRST", "SECOND"} <= {qualifier for qualifier, _ in defined}
    # The exceptions call the library, and so belong to the host.
    assert [name for first, name in defined if first not in ("FIRST", "SECOND")] == [
        "eos_plan_view",
        "eos_plan_attach_view",
        "eos_model_get_view",
        "eos_model_attach_view",
    ]


def test_two_files_link_with_qualifiers_that_are_not_static(tmp_path):
    """Kokkos and AMReX spell theirs so."""
    source = qualifiers("inline", "inline") + EVERY_CALL
    other = source.replace("int fits", "int other").replace("double sound", "double other")
    compile_host(other, "g++", "-c", "-o", tmp_path / "other.o")
    main = "int main() { eos_view none{}; double x[3]{}; return fits(&none, x, x); }"
    build_and_run(tmp_path, source + main, "g++", tmp_path / "other.o")


ON_DEVICE = qualifiers("__host__ __device__ __forceinline__", "__host__ __device__ inline")


@pytest.mark.parametrize(
    "source",
    [KERNEL, ON_DEVICE + KERNEL, pytest.param(ON_DEVICE + KERNEL + STATE_KERNEL, marks=LONG)],
    ids=["", "own", "own-state"],
)
def test_nvcc(source, tmp_path):
    compile_with_nvcc(
        tmp_path, source, *front_end_only(), "-Xcompiler=-Wall,-Wextra,-Wshadow,-Werror"
    )


@pytest.mark.parametrize(
    "source",
    [KERNEL, ON_DEVICE + KERNEL, f'extern "C" {{{KERNEL}}}'],
    ids=["", "own", "extern-c"],
)
def test_nvrtc(source):
    compile_with_nvrtc(source, *front_end_only())


@LONG
def test_nvrtc_makes_code_for_a_state():
    compile_with_nvrtc("#include <eos/state.h>" + STATE_KERNEL)


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    path = tmp_path_factory.mktemp("driver") / "driver.o"
    compile_host((HERE / "driver.c").read_text(), "cc", "-c", "-o", path)
    return path


@pytest.mark.parametrize(
    ("command", "agreement"),
    [
        ("gcc -O2 -march=native -ffp-contract=fast -DSTATES", "exact"),
        # Forced inlining takes clang a minute.
        ("clang -O2 -ffast-math -DSTATES -DUNFORCED", "close"),
        pytest.param("gcc -O2 -DSTATES", "exact", marks=LONG),
        pytest.param("clang -O2 -march=native -ffp-contract=fast -DSTATES", "exact", marks=LONG),
        pytest.param("gcc -O2 -ffast-math -DSTATES", "close", marks=LONG),
        pytest.param("clang -O2 -ffast-math -DSTATES", "close", marks=LONG),
    ],
)
def test_answers(command, agreement, driver, tmp_path):
    options = [*command.split(), driver, *library(), "-lm", "-o", tmp_path / "program"]
    compile_host((HERE / "lookup.c").read_text(), *options)
    expected = r"0 of [1-9]\d+ checks failed" + (", with states" if "STATES" in command else "")
    assert re.fullmatch(expected + "\n", run(tmp_path / "program", agreement))


PARTS = ("INVERSE", "CUBIC", "NEAREST", "LOG", "HOLES", "DERIVATIVES", "BOUNDS", "FLOAT")


@LONG
def test_a_shape_holds_no_code_for_what_it_leaves_out(tmp_path):
    """Code that was there anyway would not grow when the shape asks for it."""
    shapes = {"line": (1, 0), "plane": (2, 0), "volume": (3, 0)}
    shapes.update({part: (1, f"EOS_USES_{part}") for part in PARTS})
    source = "#include <eos/inline.h>\n" + "".join(
        f"uint32_t {name}(const eos_view *view, const double *in, double *out) {{"
        f"return eos_view_eval_as(view, (eos_shape){{{rank}, 1, {uses}}}, in, out); }}\n"
        for name, (rank, uses) in shapes.items()
    )
    compile_host(source, "gcc", "-O2", "-c", "-o", tmp_path / "shapes.o")
    symbols = [line.split() for line in run("nm", "-P", tmp_path / "shapes.o").splitlines()]
    size = {name: int(rest[1], 16) for name, kind, *rest in symbols if kind in "tT"}
    # The one call out of line is rank 2's, for a table with a saturation curve such as water.
    assert {name.split(".")[0] for name in size} == {*shapes, "eos_detail_any_fluid_fields"}
    assert all(size["line"] < size[name] < 4096 for name in ("plane", "volume")), size
    assert all(size[part] > size["line"] for part in PARTS), size


def test_views_that_do_not_fit(tmp_path):
    build_and_run(tmp_path, (HERE / "misfits.c").read_text(), "cc", *library())


@LONG
def test_a_shape_is_folded_in_cpp_too(tmp_path):
    source = (
        "#include <eos/inline.h>\n"
        "uint32_t f(const eos_view *view, const double *in, double *out) {"
        "return eos_view_eval_as(view, {2, 2, EOS_USES_INVERSE | EOS_USES_LOG}, in, out); }"
    )
    compile_host(source, "g++", "-O3", "-c", "-o", tmp_path / "shape.o")
    symbols = [line.split() for line in run("nm", "-P", tmp_path / "shape.o").splitlines()]
    (size,) = (int(rest[1], 16) for _, kind, *rest in symbols if kind == "T")
    assert size < 32768
