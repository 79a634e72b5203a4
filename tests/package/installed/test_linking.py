import os
import re
import shutil

import pytest


@pytest.fixture(scope="module")
def gas(tables):
    return tables / "ideal-gas.csv"


@pytest.fixture(scope="module")
def libdir(prefix):
    (library,) = prefix.rglob("libeos.a")
    return library.parent


@pytest.mark.parametrize("language", ["c", "cpp", "fortran", "mpi"])
def test_minimal_example(example, gas, minimal_output, language):
    name, ranks = f"minimal-{language}", 2 if language == "mpi" else None
    assert sorted(example(name, gas, ranks=ranks).stdout.splitlines()) == minimal_output
    failure = example(name, "absent.h5", ranks=ranks, check=False)
    assert failure.returncode != 0
    assert "absent.h5" in failure.stderr


def test_minimal_cuda_example(gpu_example, gas, minimal_output):
    assert sorted(gpu_example("minimal-cuda", gas).stdout.splitlines()) == minimal_output


def test_the_main_job(run, root, prefix, libdir, gas, tmp_path):
    options = [f"-I{prefix}/include", f"-L{libdir}", f"-Wl,-rpath,{libdir}", "-leos", "-lm"]
    run("cc", root / "tests/package/main_job.c", *options, "-o", tmp_path / "program")
    run(tmp_path / "program", gas, cwd=tmp_path)


def check_tool(run, prefix, cwd):
    command = [prefix / "bin/eos-query", "ideal-gas", "2", "300", "--get", "P"]
    row = run(*command, cwd=cwd, env={}).stdout.splitlines()[1].split(",")
    assert float(row[2]) == pytest.approx(2 * 287.05 * 300, rel=1e-11)
    assert f"libeos.so.0 => {prefix}" in run("ldd", command[0]).stdout


def test_tools_find_their_library_and_tables(run, prefix, tmp_path):
    check_tool(run, prefix, tmp_path)


def test_debian_package(pack, run, tmp_path):
    if not shutil.which("dpkg-shlibdeps"):
        pytest.skip("needs dpkg-dev")
    package = pack("DEB", "libeos_*.deb")
    assert "libc6" in run("dpkg-deb", "--field", package, "Depends").stdout
    run("dpkg-deb", "--extract", package, tmp_path)
    check_tool(run, tmp_path / "usr", tmp_path)


def test_only_eos_names_are_exported(run, libdir):
    listing = run("nm", "--dynamic", "--defined-only", libdir / "libeos.so").stdout
    names = [line.split()[-1] for line in listing.splitlines()]
    assert "eos_eval@@eos_0" in names
    assert all("@@eos_private_" in name for name in names if name.startswith("eos_detail_"))
    assert [name for name in names if not name.startswith("eos_")] == []


def test_the_adapters_are_installed(prefix):
    for name in ("athena/libeos.cpp", "swift/libeos.c", "swift/libeos.h"):
        assert "libeos" in (prefix / "share/libeos/adapters" / name).read_text()


def test_the_tools_have_man_pages(prefix):
    for tool in ("eos-query", "eos-convert", "eos-table"):
        assert (prefix / f"share/man/man1/{tool}.1").read_text().startswith(f".TH {tool.upper()} 1")


def test_nothing_points_back_to_the_checkout(root, libdir):
    files = [*libdir.glob("cmake/libeos/*"), *libdir.glob("pkgconfig/*")]
    assert files
    assert [file for file in files if f"{root}/" in file.read_text()] == []


@pytest.mark.parametrize(
    ("module", "compiler", "source"),
    [
        ("libeos", "cc", "minimal.c"),
        ("libeos-static", "cc", "minimal.c"),
        ("--static libeos", "cc", "minimal.c"),
        ("libeos-fortran", "gfortran", "minimal.f90"),
        ("libeos-mpi", "mpicc", "minimal_mpi.c"),
    ],
)
def test_pkg_config(run, root, libdir, minimal_output, tmp_path, module, compiler, source):
    words, static = module.split(), "static" in module
    if not (libdir / f"pkgconfig/{words[-1]}.pc").exists():
        assert compiler != "cc"
        pytest.skip(f"built without {module}")
    if not shutil.which(compiler) or not shutil.which("pkg-config"):
        pytest.skip(f"needs {compiler} and pkg-config")
    env = {**os.environ, "PKG_CONFIG_PATH": str(libdir / "pkgconfig")}
    flags = run("pkg-config", "--cflags", "--libs", *words, env=env).stdout.split()
    tables = run("pkg-config", "--variable=tables", words[-1], env=env).stdout.strip()
    if "--static" in words:
        # As in an installation without the shared library.
        shutil.copy(libdir / "libeos.a", tmp_path)
        flags.insert(0, f"-L{tmp_path}")
    program = tmp_path / "program"
    run(compiler, root / "docs/examples" / source, *flags, f"-Wl,-rpath,{libdir}", "-o", program)
    assert ("libeos.so.0" in run("ldd", program).stdout) != static
    launcher = [root / "tests/mpi/launch.sh", 2] if compiler == "mpicc" else []
    output = run(*launcher, program, f"{tables}/ideal-gas.csv").stdout
    assert sorted(output.splitlines()) == minimal_output


def configure(run, prefix, folder, language, body, version="3.16"):
    (folder / "CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION {version})\nproject(user LANGUAGES {language})\n{body}"
    )
    return run("cmake", "-S", folder, "-B", folder, f"-DCMAKE_PREFIX_PATH={prefix}", check=False)


@pytest.mark.parametrize(
    ("language", "library", "source"),
    [("C", "eos_static", "minimal.c"), ("Fortran", "eos_fortran_static", "minimal.f90")],
)
def test_static_target_in_a_project_of_one_language(
    run, root, prefix, libdir, gas, minimal_output, tmp_path, language, library, source
):
    if language == "Fortran" and not (
        (libdir / "libeos_fortran.a").exists() and shutil.which("gfortran")
    ):
        pytest.skip("needs Fortran")
    body = f"""
        find_package(libeos 0.1 REQUIRED)
        find_package(libeos REQUIRED)
        message(STATUS "tables: ${{libeos_TABLES_DIR}}")
        add_executable(program "{root}/docs/examples/{source}")
        target_link_libraries(program PRIVATE libeos::{library})
    """
    result = configure(run, prefix, tmp_path, language, body)
    assert result.returncode == 0, result.stderr
    assert f"tables: {gas.parent}\n" in result.stdout
    run("cmake", "--build", tmp_path)
    assert "libeos" not in run("ldd", tmp_path / "program").stdout
    assert run(tmp_path / "program", gas).stdout.splitlines() == minimal_output


@pytest.mark.parametrize(
    ("asked", "words"), [("99 REQUIRED", "version"), ("REQUIRED Abacus", r"without\s+Abacus")]
)
def test_what_is_missing_is_refused(run, prefix, tmp_path, asked, words):
    result = configure(run, prefix, tmp_path, "NONE", f"find_package(libeos {asked})")
    assert result.returncode != 0
    assert re.search(words, result.stderr)


@pytest.mark.parametrize("scope", ["", "NO_POLICY_SCOPE"])
def test_a_host_keeps_its_old_policies(run, prefix, tmp_path, scope):
    """CMake 4 has dropped the policies before 3.5, and IN_LIST came with 3.3."""
    if not run("cmake", "--version").stdout.startswith("cmake version 3"):
        pytest.skip("needs CMake 3")
    body = f"""
        find_package(libeos REQUIRED OPTIONAL_COMPONENTS MPI HDF5 {scope})
        cmake_policy(GET CMP0057 in_list)
        if(TARGET libeos::eos_static)
          message(STATUS "policy: <${{in_list}}>")
        endif()
    """
    result = configure(run, prefix, tmp_path, "C", body, version="3.1")
    assert result.returncode == 0, result.stderr
    assert "policy: <>" in result.stdout
    assert "(dev)" not in result.stderr
