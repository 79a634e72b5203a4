import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def program():
    return Path(os.environ["EOS_BUILD_DIR"]) / "bin" / "eos-query"


@pytest.fixture
def query(program, tmp_path):
    """Runs eos-query in a folder that holds b.csv, where P = rho T and e = 3 T."""
    rows = [f"{rho},{T},{rho * T},{3 * T}\n" for rho in (1, 2, 4) for T in (10, 20)]
    (tmp_path / "b.csv").write_text("rho (g/cc),T (K),P (GPa),e (MJ/kg)\n" + "".join(rows))

    def run(*arguments, status=0, stdin="", **options):
        result = subprocess.run(
            [program, *map(str, arguments)],
            cwd=tmp_path,
            input=stdin,
            encoding="utf-8",
            timeout=120,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
        )
        assert status is None or result.returncode == status, result.stderr
        return result

    return run
