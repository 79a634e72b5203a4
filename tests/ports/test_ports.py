"""The inline calls as device code under HIP, SYCL, OpenMP and Kokkos."""

import math
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from compilers import INCLUDE, ROOT, STRICT, library, programs, run

HERE = Path(__file__).parent
LONG = pytest.mark.skipif("EOS_LONG_TESTS" not in os.environ, reason="set EOS_LONG_TESTS to run it")
FUSING = "-march=native -ffp-contract=fast"
# Forced inlining takes ten times as long to compile.
QUICK = ["-O1", "-DEOS_INLINE=static inline"]

# Clang's own header has HIP's qualifiers and mathematics, so these options need no ROCm.
HIP = "-xhip -nogpuinc -nogpulib -include __clang_hip_runtime_wrapper.h -DKERNEL_ONLY"
KOKKOS = ["-std=c++17", "-isystem", "/usr/include/trilinos", "-ltrilinos_kokkoscore"]


def need(what, compiler, *options, source="int main(void) {}"):
    """Skips the test unless the compiler can build a program that has no libeos in it."""
    command = [compiler, "-xc++" if "++" in compiler else "-xc", "-", *options, "-o", os.devnull]
    if (
        not shutil.which(compiler)
        or subprocess.run(
            command, input=source.encode(), capture_output=True, check=False
        ).returncode
    ):
        pytest.skip(f"needs {what}")


def clang(least):
    found = (f"clang++-{version}" for version in range(30, least - 1, -1))
    return next(filter(shutil.which, found), None) or pytest.skip(f"needs clang {least} or later")


def compile_for_device(compiler, *options, text=None):
    command = [compiler, "--offload-device-only", *STRICT, INCLUDE, f"-I{HERE}", *options]
    return run(*command, text=text)


@pytest.fixture(scope="module")
def amd_code(tmp_path_factory):
    """Optimised, as the back end gets it: what is left to do there is where it would fuse."""
    path = tmp_path_factory.mktemp("hip") / "kernel.ll"
    options = ["--offload-arch=gfx90a", "-O2", "-ffp-contract=fast", "-S", "-emit-llvm"]
    compile_for_device(clang(17), *HIP.split(), *options, HERE / "hip.cpp", "-o", path)
    return path


def fusable(function):
    """The products of a function in LLVM's notation that go straight into a sum."""
    products = dict(re.findall(r"(%\w+) = fmul .*?double [^,]+, (\S+)", function))
    for negated, operand in re.findall(r"(%\w+) = fneg .*double (%\w+)", function):
        if operand in products:
            products[negated] = products[operand]
    for terms in re.findall(r"= f(?:add|sub) .*?double ([^,]+), (\S+)", function):
        yield from ((products[term], terms[1]) for term in terms if term in products)


def is_harmless(factor, term):
    """A power of two rounds nothing. The search of an even axis allows for either rounding."""
    is_decimal = re.fullmatch(r"-?\d\.\d+e[+-]\d+", factor)
    return (is_decimal and abs(math.frexp(float(factor))[0]) == 0.5) or term == "-5.000000e-01"


def test_hip_is_left_no_product_to_fuse(amd_code):
    functions = amd_code.read_text().split("\ndefine ")[1:]
    found = [(re.search(r"@(\w+)", text)[1], pair) for text in functions for pair in fusable(text)]
    assert found, "the search of an even axis has one"
    assert {name for name, pair in found if not is_harmless(*pair)} == set()


def check_amd_assembly(text, card):
    assert f"amdgcn-amd-amdhsa--{card}" in text and "v_fma_f64" in text
    # Nothing is called that a host's library would have to supply.
    assert set(re.findall(r"([\w.]+)@(?:got)?(?:pc)?rel32", text)) <= set(
        re.findall(r"^([\w.]+):", text, re.MULTILINE)
    )


def test_hip_compiles_for_gfx90a(amd_code):
    options = ["--target=amdgcn-amd-amdhsa", "-mcpu=gfx90a", "-nogpulib", "-O1", "-S", "-o", "-"]
    text = run(clang(17), *options, "-Xclang", "-disable-llvm-passes", amd_code)
    check_amd_assembly(text, "gfx90a")


@pytest.mark.parametrize(
    "options",
    ["-O0", pytest.param("-O3", marks=LONG), pytest.param("-O2 -ffast-math", marks=LONG)],
)
def test_hip_compiles_for_gfx942(options):
    options = [*HIP.split(), *options.split(), "--offload-arch=gfx942", "-S", "-o", "-"]
    check_amd_assembly(compile_for_device(clang(17), *options, HERE / "hip.cpp"), "gfx942")


@pytest.mark.parametrize(("card", "product"), [("gfx90a", '"=v,0"'), ("sm_90", "mul.rn.f64")])
def test_openmp_compiles_for_a_gpu(card, product, tmp_path):
    source = tmp_path / "kernel.c"
    source.write_text('#include "port.h"\nvoid f(job w) {\n#pragma omp target\nanswer(&w, 0); }\n')
    options = ["-fopenmp", f"--offload-arch={card}", "-nogpulib", "-nogpuinc", "-S", "-emit-llvm"]
    assert product in compile_for_device(clang(17), *options, "-xc", source, "-o", "-")


def test_the_cpp_header_suits_both_passes_of_hip():
    options = [*HIP.split(), "--offload-arch=gfx90a", "-include", "eos/eos.hpp", "-fsyntax-only"]
    run(clang(17), *STRICT, INCLUDE, *options, os.devnull)


@pytest.mark.parametrize(("language", "card"), [("hip", "gfx90a"), ("cuda", "sm_90")])
def test_the_hosts_pass_keeps_the_hosts_code(language, card):
    """It defines the device's macros too."""
    source = "#include <eos/inline.h>\ndouble f(double x) { return eos_lane_product(x, x) + x; }"
    common = [INCLUDE, "-O2", "-ffast-math", "-S", "-emit-llvm", "-o", "-"]
    options = [f"-x{language}", f"--offload-arch={card}", "--offload-host-only", "-nogpuinc"]
    hosted = run(clang(17), *common, *options, "-nogpulib", "-", text=source)
    plain = run(clang(17), *common, "-xc++", "-", text=source)
    assembly = re.compile(r'asm ".*"')
    assert assembly.findall(hosted) == assembly.findall(plain) != []


def test_sycl_compiles_for_spir():
    """Clang has SYCL's rules for device code, though not its library."""
    source = '#include "port.h"\n[[clang::sycl_external]] void f(job work) { answer(&work, 0); }'
    options = ["-fsycl", "-O0", "-ffp-contract=fast", "-S", "-emit-llvm", "-xc++", "-", "-o", "-"]
    text = compile_for_device(clang(22), *options, text=source)
    (product,) = re.findall(r"^define [^\n]*eos_lane_product.*?^}", text, re.MULTILINE | re.DOTALL)
    assert "spir" in text and " asm " not in text and "fmul double" in product


@pytest.fixture(scope="module")
def compare(tmp_path_factory):
    """Builds one runtime with the driver, which compares its answers with the batch call's."""
    folder = tmp_path_factory.mktemp("ports")
    run("cc", "-std=c11", *STRICT, INCLUDE, "-c", HERE / "driver.c", "-o", folder / "driver.o")

    def build_and_run(source, compiler, *options):
        flags = [word for word in options if not word.startswith("-l")]
        warnings = ["-Wall", "-Wextra", "-Werror", INCLUDE]
        run(compiler, *warnings, *flags, "-c", HERE / source, "-o", folder / "runtime.o")
        files = [folder / "runtime.o", folder / "driver.o", "-o", folder / "program"]
        run(compiler, *files, *options, *library(), "-lm")
        verdict = run(folder / "program", "5000" if "EOS_LONG_TESTS" in os.environ else "150")
        if verdict == "there is no device\n":
            pytest.skip("it builds, but there is no device to run it")
        assert re.fullmatch(r"0 of [1-9]\d+ points differ on .*\n", verdict)

    return build_and_run


# Without forced inlining, the counts of some loops that are to be unrolled are not constants.
@pytest.mark.parametrize(
    "options",
    [[*QUICK, "-Wno-pass-failed"], pytest.param(["-O2"], marks=LONG)],
    ids=["quick", "-O2"],
)
def test_openmp_on_the_cpu(options, compare):
    target = ["-fopenmp", f"-fopenmp-targets={run('clang', '-dumpmachine').strip()}"]
    need(
        "clang's OpenMP offloading", "clang", *target, source="#include <omp.h>\nint main(void) {}"
    )
    # Clang 14's optimiser for device code loses stores; see the manual.
    sound = ["-mllvm", "-openmp-opt-disable", "-Wno-unused-command-line-argument"]
    compare("openmp.c", "clang", *target, *sound, *FUSING.split(), *options)


@pytest.fixture(scope="module")
def kokkos():
    need("Debian's Kokkos", "g++", *KOKKOS, source="#include <Kokkos_Macros.hpp>\nint main() {}")
    return KOKKOS


@pytest.mark.parametrize("options", ["-O0", pytest.param(f"-O2 {FUSING}", marks=LONG)])
def test_kokkos_on_the_cpu(options, kokkos, compare):
    compare("kokkos.cpp", "g++", *options.split(), *kokkos)


def test_the_manuals_program(kokkos, tmp_path):
    ((source, output),) = programs((ROOT / "docs/devices.md").read_text(), "cpp")
    options = [*kokkos, *library(), "-o", tmp_path / "program"]
    run("g++", *STRICT, INCLUDE, "-xc++", "-", "-xnone", *options, text=source)
    assert run(tmp_path / "program") == output


@LONG
def test_sycl(compare):
    options = "-fsycl -O2 -fp-model=precise -ffp-contract=fast -Wno-overriding-option"
    compare("sycl.cpp", "icpx", *options.split())


@LONG
def test_hip(compare):
    compare("hip.cpp", "hipcc", "-O3")
