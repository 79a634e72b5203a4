"""Builds one unoptimised wheel from a git URL, and uses it outside the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
QUICK = "-DEOS_CUDA=OFF;-DCMAKE_C_FLAGS_RELEASE=-O0"


def run(*command, folder, check=True, **variables):
    unset = ("PYTHONPATH", "EOS_TABLES")
    inherited = {name: value for name, value in os.environ.items() if name not in unset}
    result = subprocess.run(
        command, cwd=folder, env={**inherited, **variables}, capture_output=True, text=True
    )
    assert result.returncode == 0 or not check, result.stdout + result.stderr
    return result


def commit_working_tree(repository):
    listing = run("git", "ls-files", "-zco", "--exclude-standard", folder=ROOT, check=False)
    if listing.returncode:
        pytest.skip("needs a git checkout")
    for name in listing.stdout.split("\0"):
        if (ROOT / name).is_file():
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, repository / name)
    author = ("-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=no")
    for step in (["init"], ["add", "."], [*author, "commit", "-m", "Snapshot"]):
        run("git", *step, folder=repository)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A folder with the wheel, and with a virtual environment where it is installed."""
    if not shutil.which("git"):
        pytest.skip("needs git")
    home = tmp_path_factory.mktemp("home")
    commit_working_tree(home / "source")
    venv = [sys.executable, "-m", "venv", "--system-site-packages", "venv"]
    if run(*venv, folder=home, check=False).returncode:
        pytest.skip("needs Python's venv module")
    pip = home / "venv/bin/pip"
    fetch = [pip, "download", "--retries=1", "--dest=needs", "scikit-build-core"]
    if run(*fetch, folder=home, check=False).returncode:
        pytest.skip("needs scikit-build-core, which pip could not fetch")
    url = f"git+{(home / 'source').as_uri()}"
    build = [pip, "wheel", "--no-deps", "--no-cache-dir", "--find-links=needs", url]
    run(*build, folder=home, SKBUILD_CMAKE_ARGS=QUICK)
    shutil.rmtree(home / "source")
    run(
        pip,
        "install",
        "--no-deps",
        "--no-index",
        "--ignore-installed",
        *home.glob("*.whl"),
        folder=home,
    )
    return home


def test_one_small_wheel_serves_every_python(home):
    (wheel,) = home.glob("libeos-*-py3-none-*.whl")
    assert not wheel.name.endswith("-any.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert [name for name in names if "/lib/" in name] == ["libeos/lib/libeos.so"]
    headers = {f"libeos/include/eos/{name}" for name in ("eos.hpp", "detail/answer/steps.h")}
    assert {"libeos/py.typed", *headers} <= set(names)


def test_the_package_works(home):
    code = """if True:
        import importlib.metadata, libeos, sys
        assert libeos.include_dir().startswith(sys.prefix)
        assert libeos.__version__ == importlib.metadata.version("libeos")
        print(libeos.open("ideal-gas").plan(given="rho,e", get="T,P")(rho=[2], e=3e5)["P"][0])"""
    printed = run(home / "venv/bin/python", "-c", code, folder=home).stdout
    assert float(printed) == pytest.approx(0.4 * 2 * 3e5)


def test_states_pairs_formulas_mixtures_and_paths(home):
    code = """if True:
        import libeos
        air, gas = libeos.open("ideal-gas"), libeos.open("formula:ideal-gas,gamma=2,cv=100")
        print(air.model().from_rho_e(2, 3e5).P, air.model().from_P_h(1e5, 3.5 * 287.05 * 400).T)
        print(gas.model().from_rho_e(3, 5e3).cs)
        print(libeos.plan_mixture([air, gas], get="P")(rho=2, T=300, X1=1, X2=1)["P"])
        print(gas.path("hugoniot", "rho=1,T=300", "rho=2")["P"][-1])"""
    printed = run(home / "venv/bin/python", "-c", code, folder=home).stdout
    expected = [0.4 * 2 * 3e5, 400, 100, 387.05 * 300, 5 * 100 * 300]
    assert list(map(float, printed.split())) == pytest.approx(expected)


def test_the_tools_work(home):
    tools = home / "venv/bin"
    run(tools / "eos-convert", "ideal-gas", "gas.csv", folder=home)
    printed = run(tools / "eos-query", "gas.csv", "2", "300", "--get", "P", folder=home).stdout
    assert float(printed.splitlines()[1].split(",")[2]) == pytest.approx(2 * 287.05 * 300)
    assert "kg/m^3" in run(tools / "eos-table", "info", "water", folder=home).stdout
    assert run(tools / "eos-query", "--nonsense", folder=home, check=False).returncode == 2
