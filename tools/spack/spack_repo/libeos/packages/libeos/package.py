from pathlib import Path

from spack.package import conflicts, depends_on, variant, version
from spack_repo.builtin.build_systems.cmake import CMakePackage
from spack_repo.builtin.build_systems.cuda import CudaPackage

PARTS = ("cuda", "fortran", "hdf5", "mpi", "openmp", "zlib")


class Libeos(CMakePackage, CudaPackage):  # type: ignore[misc]
    """Equation-of-state table interpolation on CPU and GPU."""

    # The checkout that holds this recipe.
    git = Path(__file__).resolve().parents[6].as_uri()

    version("main", branch="main")

    variant("fortran", default=True, description="Build the Fortran module")
    variant("hdf5", default=True, description="Read and write HDF5 files")
    variant("mpi", default=False, description="Share plans between MPI ranks")
    variant("openmp", default=True, description="Use threads in batch calls")
    variant("tools", default=True, description="Build the command-line tools")
    variant("zlib", default=True, description="Read text that is packed with gzip")

    depends_on("c", type="build")
    depends_on("cxx", type="build", when="+cuda")
    depends_on("fortran", type="build", when="+fortran")
    depends_on("cmake@3.25:", type="build")
    depends_on("pkgconfig", type="build", when="+tools")
    depends_on("cairo+fc+ft+png+svg", when="+tools")
    depends_on("cuda@12:", when="+cuda")
    depends_on("hdf5@1.10.5:+hl", when="+hdf5")
    depends_on("mpi@3:", when="+mpi")
    depends_on("zlib-api", when="+zlib")

    conflicts("cuda_arch=none", when="+cuda", msg="name the GPU, as in cuda_arch=90")

    def cmake_args(self) -> list[str]:
        arguments = [self.define_from_variant(f"EOS_{part.upper()}", part) for part in PARTS]
        arguments.append(self.define_from_variant("EOS_BUILD_TOOLS", "tools"))
        arguments.append(self.define_from_variant("EOS_CAIRO", "tools"))
        arguments.append(self.define("EOS_BUILD_TESTS", False))
        if self.spec.satisfies("+cuda"):
            arguments.append(self.define_from_variant("CMAKE_CUDA_ARCHITECTURES", "cuda_arch"))
        return arguments
