"""How the set-up scripts install packages, with stand-ins for the package tools."""

import shutil
import subprocess
from pathlib import Path

import pytest

TOOLS = Path(__file__).resolve().parents[2] / "tools"
DEBIAN = {
    "apt-get": 'echo "apt-get $*"',
    "dpkg-query": 'case "$*" in *present) echo installed;; *removed) echo config-files;; esac',
    "sudo": 'exec "$@"',
}


def install(folder, programs, packages, **environment):
    for name in ("dirname", "getconf", "env"):
        (folder / name).symlink_to(shutil.which(name))
    for name, body in programs.items():
        (folder / name).write_text(f"#!/bin/sh\n{body}\n")
        (folder / name).chmod(0o755)
    script = f'source "$0"; install_packages {packages}'
    return subprocess.check_output(
        [shutil.which("bash"), "-c", script, TOOLS / "setup.sh"],
        env={"PATH": str(folder), **environment},
        stdin=subprocess.DEVNULL,
        text=True,
    )


def test_says_so_then_installs_only_what_is_missing(tmp_path):
    first, *_, last = install(tmp_path, DEBIAN, "present absent removed").strip().splitlines()
    assert "Installing" in first and first.endswith(": absent removed")
    assert last.startswith("apt-get install") and last.endswith("recommends absent removed")


def test_does_nothing_when_all_is_there(tmp_path):
    assert install(tmp_path, DEBIAN, "present") == ""


def test_installing_can_be_forbidden(tmp_path):
    output = install(tmp_path, DEBIAN, "absent", EOS_INSTALL_PACKAGES="no")
    assert "absent" in output and "apt-get" not in output


def test_goes_on_when_installing_fails(tmp_path):
    assert "without: absent" in install(tmp_path, {**DEBIAN, "apt-get": "exit 100"}, "absent")


def test_names_the_packages_on_another_system(tmp_path):
    assert "equivalents of: one two" in install(tmp_path, {}, "one two")


@pytest.mark.parametrize("script", ["run-demo.sh", "run-tests.sh"])
def test_help_from_any_folder(script, tmp_path):
    output = subprocess.check_output([TOOLS / script, "--help"], cwd=tmp_path, text=True)
    assert output.startswith(f"Usage: tools/{script}")
