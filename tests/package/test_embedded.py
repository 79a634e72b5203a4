"""One build shows three things: FetchContent from a git URL, a parent left as it was, and that a C
compiler is enough."""

import os
import shutil

import pytest

PARENT = """
cmake_minimum_required(VERSION 3.25)
project(hydro LANGUAGES C)

function(record file)
  get_cmake_property(names VARIABLES)
  list(FILTER names INCLUDE REGEX "^(CMAKE_|BUILD_|CPACK_)")
  foreach(name IN LISTS names)
    file(APPEND ${CMAKE_BINARY_DIR}/${file} "${name}=${${name}}\\n")
  endforeach()
endfunction()

include(FetchContent)
find_package(Threads)
record(before)
FetchContent_Declare(libeos GIT_REPOSITORY ${URL} GIT_TAG main)
FetchContent_MakeAvailable(libeos)
record(after)

add_executable(eos ${libeos_SOURCE_DIR}/docs/examples/minimal.c)
target_link_libraries(eos PRIVATE libeos::eos)
add_executable(static ${libeos_SOURCE_DIR}/docs/examples/minimal.c)
target_link_libraries(static PRIVATE libeos::eos_static)
add_executable(main_job main_job.c)
target_link_libraries(main_job PRIVATE libeos::eos)
install(TARGETS static)
"""


@pytest.fixture
def repository(root, run, tmp_path):
    """The working tree as it is now, which need not be committed or be a git checkout."""
    if not shutil.which("git"):
        pytest.skip("needs git")
    copy = tmp_path / "libeos"
    for folder in ("cmake", "libeos", "cuda", "docs/examples"):
        shutil.copytree(root / folder, copy / folder)
    shutil.copy(root / "CMakeLists.txt", copy)
    env = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    git = ("git", "-C", copy, "-c", "user.name=test", "-c", "user.email=")
    run(*git, "init", "--initial-branch=main", env=env)
    run(*git, "add", ".", env=env)
    run(*git, "commit", "--message=Snapshot", env=env)
    return copy.as_uri()


def test_fetch_content(root, run, repository, minimal_output, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(PARENT)
    shutil.copy(root / "tests/package/main_job.c", tmp_path)
    build = tmp_path / "build"
    options = [f"-DURL={repository}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-DCMAKE_C_FLAGS=-O0"]
    options += ["-DEOS_HDF5=OFF", "-DEOS_OPENMP=OFF", "-DEOS_ZLIB=OFF"]
    others = dict.fromkeys(["CXX", "FC", "CUDACXX"], "/no/such/compiler")
    run("cmake", "-S", tmp_path, "-B", build, *options, env={**os.environ, **others})

    before, after = (set((build / name).read_text().splitlines()) for name in ("before", "after"))
    assert "CMAKE_BUILD_TYPE=" in before
    assert {line for line in before ^ after if not line.startswith("CMAKE_CURRENT_")} == set()
    (command,) = (
        line
        for line in (build / "compile_commands.json").read_text().splitlines()
        if "CMakeFiles/eos.dir" in line and '"command"' in line
    )
    flags = [word for word in command.split() if word.startswith("-") and word[:2] != "-I"]
    assert flags == ["-O0", "-o", "-c"]

    run("cmake", "--build", build, "--parallel", "2")
    for program in ("eos", "static"):
        result = run(build / program, root / "tables/ideal-gas.csv")
        assert result.stdout.splitlines() == minimal_output
    run(build / "main_job", root / "tables/ideal-gas.csv")
    needed = run("ldd", build / "eos").stdout
    assert not any(name in needed for name in ("stdc++", "hdf5", "gomp", "fortran", "mpi", "libz"))

    run("cmake", "--install", build, "--prefix", tmp_path / "installed")
    assert [file.name for file in tmp_path.glob("installed/*/*")] == ["static"]
