import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def root():
    return Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def run():
    def run(*command, check=True, **options):
        result = subprocess.run(
            [str(word) for word in command], capture_output=True, text=True, timeout=600, **options
        )
        assert not check or result.returncode == 0, f"{command}\n{result.stdout}{result.stderr}"
        return result

    return run


@pytest.fixture(scope="session")
def minimal_output():
    """What each minimal example prints for the ideal gas: e = 2.5 R T and P = 0.4 rho e."""
    return [
        f"T = {e / (2.5 * 287.05):.2f} K, P = {0.4 * rho * e:.1f} Pa, flags = 0"
        for rho, e in [(1, 2.5e5), (5, 3e6)]
    ]
