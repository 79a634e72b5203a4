"""What the demo shows, and when. A stand-in for CMake hands it the build that is being tested."""

import os
import shutil
import subprocess

import pytest
from compilers import BUILD, ROOT, library

CMAKE = f"""#!/bin/sh
echo "cmake $*" >&2
case "$1 $2" in "--build build/demo") mkdir -p $2 && ln -s "{BUILD}/bin" "{BUILD}/lib" $2;; esac
"""


def test_it_answers_before_the_optimised_build(tmp_path):
    library()
    if not (BUILD / "bin/eos-query").exists():
        pytest.skip("needs the tools")
    (tmp_path / "tools").mkdir()
    for script in ("tools/run-demo.sh", "tools/setup.sh"):
        shutil.copy(ROOT / script, tmp_path / script)
    for folder in ("docs", "libeos", "tables"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    (tmp_path / "cmake").write_text(CMAKE)
    (tmp_path / "cmake").chmod(0o755)

    output = subprocess.check_output(
        [tmp_path / "tools/run-demo.sh", "-DEOS_WERROR=ON"],
        env={
            **os.environ,
            "PATH": f"{tmp_path}:{os.environ['PATH']}",
            "EOS_INSTALL_PACKAGES": "no",
        },
        stderr=subprocess.STDOUT,
        text=True,
    )
    answers, rest = output.split("cmake -S . -B build -DEOS_BUILD_TESTS=OFF -DEOS_WERROR=ON\n")
    assert "\n702.3 K, " in answers
    assert ",0.999,0.001,918.98" in answers and ",116.97" in answers
    assert ",above:T\n" in answers
    assert "cmake --build build " in rest
    if "without cairo" in answers:
        assert "There is no picture" in rest
    else:
        assert (tmp_path / "build/water.png").read_bytes().startswith(b"\x89PNG")
