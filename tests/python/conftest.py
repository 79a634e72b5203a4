"""Imports the package from the build tree, and offers each kind of array on each device."""

import os
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("EOS_BUILD_DIR", ROOT / "build")).resolve()
sys.path.insert(0, str(BUILD / "python"))

import libeos  # noqa: E402


@pytest.fixture(scope="session")
def table():
    """P = rho T and e = rho + 100 T, which bilinear interpolation reproduces."""
    rho, T = np.array([1.0, 2, 4]), np.array([10.0, 20])
    fields = {"P": np.outer(rho, T), "e": rho[:, None] + 100 * T}
    return libeos.Table({"rho": rho, "T": T}, fields)


@pytest.fixture(scope="session")
def gpu(table):
    try:
        return table.plan(device="cuda").device
    except libeos.UnavailableError as error:
        pytest.skip(str(error))


@pytest.fixture
def cupy(gpu):
    return pytest.importorskip("cupy")


@pytest.fixture
def torch_cuda(gpu):
    torch = pytest.importorskip("torch")
    if not torch.cuda.is_available():
        pytest.skip("this PyTorch has no CUDA")
    return torch


@pytest.fixture
def numba_cuda(gpu):
    cuda = pytest.importorskip("numba.cuda")
    if not cuda.is_available():
        pytest.skip("this Numba has no CUDA")
    return cuda


@pytest.fixture(params=["numpy", "torch", "numpy-gpu", "cupy-gpu", "torch-gpu", "numba-gpu"])
def kind(request):
    """`put` copies a NumPy array into this kind, and `get` copies it back."""
    library, _, on_gpu = request.param.partition("-")
    device = request.getfixturevalue("gpu") if on_gpu else "cpu"
    put, get = np.array, np.array
    if library == "cupy":
        cupy = request.getfixturevalue("cupy")
        put, get = cupy.array, cupy.asnumpy
    elif library == "torch":
        torch = request.getfixturevalue("torch_cuda") if on_gpu else pytest.importorskip("torch")
        put, get = lambda a: torch.tensor(np.array(a), device=device), lambda a: a.cpu().numpy()
    elif library == "numba":
        cuda = request.getfixturevalue("numba_cuda")
        put, get = lambda a: cuda.to_device(np.array(a)), lambda a: a.copy_to_host()
    return SimpleNamespace(library=library, device=device, put=put, get=get, type=type(put([1.0])))


@pytest.fixture
def copying_kind(kind):
    if kind.library == "numba":
        pytest.skip("libeos does not copy Numba's arrays")
    return kind


@pytest.fixture
def hdf5(table, tmp_path):
    try:
        table.save(tmp_path / "probe.h5")
    except libeos.UnavailableError as error:
        pytest.skip(str(error))
