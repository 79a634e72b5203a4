"""Unpacks the CPack archive of EOS_BUILD_DIR, and builds the examples against it.

Where libeos was built on another machine, EOS_PREFIX names an installed tree to use instead.
"""

import os
import shutil
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def pack(run, tmp_path_factory):
    def pack(generator, pattern):
        if "EOS_BUILD_DIR" not in os.environ:
            pytest.skip("needs a build folder")
        folder = tmp_path_factory.mktemp(generator)
        config = Path(os.environ["EOS_BUILD_DIR"]) / "CPackConfig.cmake"
        run("cpack", "-G", generator, "--config", config, "-B", folder)
        (package,) = folder.glob(pattern)
        return package

    return pack


@pytest.fixture(scope="session")
def prefix(pack, run, tmp_path_factory):
    if "EOS_PREFIX" in os.environ:
        return Path(os.environ["EOS_PREFIX"]).resolve()
    archive = pack("TGZ", "libeos-*.tar.gz")
    folder = tmp_path_factory.mktemp("unpacked")
    run("tar", "xf", archive, "--strip-components=1", "-C", folder)
    shutil.rmtree(archive.parent)
    return folder


@pytest.fixture(scope="session")
def tables(prefix):
    return prefix / "share/libeos/tables"


@pytest.fixture(scope="session")
def example(root, prefix, run, tmp_path_factory):
    """Builds an example when it is first asked for, and runs it."""
    source = tmp_path_factory.mktemp("examples") / "source"
    build = source.parent / "build"
    shutil.copytree(root / "docs/examples", source)
    strict = "-Wall -Wextra -Wpedantic -Werror"
    if "EOS_LONG_TESTS" not in os.environ:
        strict += " '-DEOS_INLINE=static inline'"  # forced inlining is tried in tests/inline
    options = [f"-DCMAKE_PREFIX_PATH={prefix}", f"-DCMAKE_C_FLAGS={strict}"]
    options += [f"-DCMAKE_CXX_FLAGS={strict}"]
    if shutil.which("nvidia-smi"):
        options.append("-DCMAKE_CUDA_ARCHITECTURES=native")
    # The targets are found by their names, which each generator lists in its own way.
    run("cmake", "-G", "Unix Makefiles", "-S", source, "-B", build, *options)
    targets = run("cmake", "--build", build, "--target", "help").stdout.replace(":", " ").split()

    def example(name, *arguments, ranks=None, check=True):
        if name not in targets:
            pytest.skip(f"{name} needs a compiler or a part of libeos that is missing")
        if not (build / name).exists():
            run("cmake", "--build", build, "--target", name)
        launcher = [root / "tests/mpi/launch.sh", ranks] if ranks else []
        return run(*launcher, build / name, *arguments, check=check)

    return example


@pytest.fixture(scope="session")
def gpu_example(example, prefix, run):
    """Without a GPU, the example must still build, and fail for the same reason as eos-query."""
    probe = run(prefix / "bin/eos-query", "water", "1", "500", "--device", "cuda", check=False)

    def gpu_example(name, *arguments):
        if probe.returncode != 0 and name != "minimal-cuda" and "EOS_LONG_TESTS" not in os.environ:
            pytest.skip("needs a GPU, or EOS_LONG_TESTS to build it without one")
        result = example(name, *arguments, check=probe.returncode == 0)
        if probe.returncode != 0:
            assert result.returncode == 1
            assert "GPU" in result.stderr or "CUDA" in result.stderr
            assert result.stderr.strip() in probe.stderr
            pytest.skip(result.stderr.strip())
        return result

    return gpu_example
