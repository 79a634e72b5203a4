"""Compiling as a user would, with the compilers that are installed."""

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
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"]


def run(*command, text=None):
    if not shutil.which(command[0]):
        pytest.skip(f"needs {command[0]}")
    result = subprocess.run(
        command, input=text, cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def compile_host(source, compiler, *options):
    language = ["-xc++", "-std=c++17"] if "++" in compiler else ["-xc", "-std=c11"]
    return run(compiler, *language, *STRICT, INCLUDE, "-", "-xnone", *options, text=source)


def build_and_run(folder, source, compiler, *options):
    compile_host(source, compiler, *options, "-lm", "-o", folder / "program")
    return run(folder / "program")


def library():
    """The options that link libeos."""
    if re.search(r"^EOS_SANITIZE:\w+=.", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE):
        pytest.skip("a plain program cannot load a library built with sanitizers")
    return [f"-L{BUILD / 'lib'}", f"-Wl,-rpath,{BUILD / 'lib'}", "-leos"]


def front_end_only():
    """Options for device code that will not be run: its warnings come before the slow part."""
    option = "--fdevice-syntax-only"
    return [option] if "EOS_LONG_TESTS" not in os.environ and option in run("nvcc", "-h") else []


def compile_with_nvcc(folder, source, *options):
    """Returns the object file."""
    path, result = folder / "kernels.cu", folder / "kernels.o"
    path.write_text(source)
    # Unless it optimises, the host's compiler spends 7 s on functions that only kernels use.
    options = ("-std=c++17", "-O1", "-Werror=all-warnings", *options)
    run("nvcc", *options, INCLUDE, "-c", path, "-o", result)
    return result


def compile_with_nvrtc(source, *more):
    toolkit = Path(shutil.which("nvcc") or "/usr/bin/nvcc").resolve().parents[1]
    if not (toolkit / "lib64/libnvrtc.so").exists():
        pytest.skip("needs NVRTC")
    nvrtc = ctypes.CDLL(str(toolkit / "lib64/libnvrtc.so"))
    program, size = ctypes.c_void_p(), ctypes.c_size_t()
    assert not nvrtc.nvrtcCreateProgram(ctypes.byref(program), source.encode(), None, 0, None, None)
    words = [word.encode() for word in (INCLUDE, "--std=c++17", *more)]
    options = (ctypes.c_char_p * len(words))(*words)
    status = nvrtc.nvrtcCompileProgram(program, len(options), options)
    nvrtc.nvrtcGetProgramLogSize(program, ctypes.byref(size))
    log = ctypes.create_string_buffer(size.value)
    nvrtc.nvrtcGetProgramLog(program, log)
    nvrtc.nvrtcDestroyProgram(ctypes.byref(program))
    assert status == 0 and not log.value, log.value.decode()


def programs(text, language):
    """Each block of a page in this language, with the text block after it: what it prints."""
    found = re.findall(rf"```{language}\n([^`]*)```\s*```text\n([^`]*)```", text)
    assert len(found) == text.count(f"```{language}\n"), "a program's output is not shown"
    return found
