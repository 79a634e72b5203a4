"""<eos/vec.h> and <eos/rng.h> under users' compilers, and the examples on their pages."""

import ctypes
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["EOS_BUILD_DIR"])
INCLUDE = f"-I{ROOT / 'libeos/include'}"
SOURCE = (Path(__file__).parent / "compilers.c").read_text()
AS_PYCUDA_WRAPS_IT = f'extern "C" {{\n{SOURCE}\n}}\n'
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"]
PAGES = "".join((ROOT / "docs" / page).read_text() for page in ("vectors.md", "random.md"))


def run(*command, text=None):
    if not shutil.which(command[0]):
        pytest.skip(f"needs {command[0]}")
    result = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    return result.stdout


def build_and_run(folder, source, compiler, *options):
    language = ["-xc++", "-std=c++17"] if "++" in compiler else ["-xc", "-std=c11"]
    program = folder / "program"
    run(compiler, *language, *STRICT, INCLUDE, "-", *options, "-lm", "-o", program, text=source)
    return run(program)


@pytest.mark.parametrize("compiler", ["gcc", "clang", "g++", "clang++"])
def test_same_bits_without_warnings(compiler, tmp_path):
    source = AS_PYCUDA_WRAPS_IT.replace("int main", "int run") + "int main() { return run(); }"
    eager = ["-O3", "-march=native", "-ffp-contract=fast"]
    bits = build_and_run(tmp_path, source if "++" in compiler else SOURCE, compiler, *eager)
    assert bits == build_and_run(tmp_path, SOURCE, "cc", "-O0", "-ffp-contract=off")


def test_nvcc_compiles_the_pages_and_extern_c(tmp_path):
    examples = re.findall(r"```cuda\n(.*?)```", PAGES, re.DOTALL)
    assert examples
    source = tmp_path / "kernels.cu"
    source.write_text(AS_PYCUDA_WRAPS_IT + "".join(examples))
    run("nvcc", "-std=c++17", "-Werror=all-warnings", INCLUDE, "-c", source, "-o", tmp_path / "o")


@pytest.mark.parametrize("source", [SOURCE, AS_PYCUDA_WRAPS_IT], ids=["plain", "extern-c"])
def test_nvrtc(source):
    toolkit = Path(shutil.which("nvcc") or "/usr/bin/nvcc").resolve().parents[1]
    if not (toolkit / "lib64/libnvrtc.so").exists():
        pytest.skip("needs NVRTC")
    nvrtc = ctypes.CDLL(str(toolkit / "lib64/libnvrtc.so"))
    program, size = ctypes.c_void_p(), ctypes.c_size_t()
    assert not nvrtc.nvrtcCreateProgram(ctypes.byref(program), source.encode(), None, 0, None, None)
    options = (ctypes.c_char_p * 2)(INCLUDE.encode(), b"--std=c++17")
    status = nvrtc.nvrtcCompileProgram(program, len(options), options)
    nvrtc.nvrtcGetProgramLogSize(program, ctypes.byref(size))
    log = ctypes.create_string_buffer(size.value)
    nvrtc.nvrtcGetProgramLog(program, log)
    nvrtc.nvrtcDestroyProgram(ctypes.byref(program))
    assert status == 0 and not log.value, log.value.decode()


def test_examples_print_what_the_pages_show(tmp_path):
    examples = re.findall(r"```c\n(.*?)```\s*```text\n(.*?)```", PAGES, re.DOTALL)
    assert len(examples) == PAGES.count("```c\n") > 0
    if re.search(r"^EOS_SANITIZE:\w+=.", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE):
        pytest.skip("a plain program cannot load a library built with sanitizers")
    library = [f"-L{BUILD / 'lib'}", f"-Wl,-rpath,{BUILD / 'lib'}", "-leos"]
    for source, output in examples:
        assert build_and_run(tmp_path, source, "cc", "-O2", *library) == output
