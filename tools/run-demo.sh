#!/usr/bin/env bash
# Usage: tools/run-demo.sh [CMAKE OPTION...]
#
# Installs missing Debian packages, shows what libeos does, and builds it into build/.
# CUDA is used if nvcc is found; -DEOS_CUDA=OFF gives a quicker build.

# shellcheck source=tools/setup.sh
source "$(dirname "$0")/setup.sh"
offer_help tools/run-demo.sh "$@"

install_packages "${build_packages[@]}"

# Optimising the lookups takes minutes and changes no bit of an answer, so the demo does not wait.
say "Building an unoptimised copy into build/demo, to answer soon"
configure build/demo "$@" --log-level=WARNING -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-O0 \
    -DEOS_{BUILD_TESTS,CUDA,FORTRAN,HDF5,MPI,OPENMP}=OFF -DEOS_BUILD_TOOLS=ON -DEOS_SANITIZE=
build build/demo eos-query eos-table

# Prints a command, and runs it.
show() {
    echo "\$ $*"
    "$@"
}

say "The state call of a hydro code: steam, from its density and energy"
show cat docs/examples/steam.c
read -ra compiler <<<"${CC:-cc}"
show "${compiler[@]}" docs/examples/steam.c -Ilibeos/include -Lbuild/demo/lib \
    "-Wl,-rpath,$PWD/build/demo/lib" -leos -lm -o build/demo/steam
show build/demo/steam

say "A mixture: a thousandth of air, by mass, slows sound in water to 117 m/s"
show build/demo/bin/eos-query water --with formula:ideal-gas,gamma=1.4,cv=717.6 \
    --given P,T --get rho,cs 1e6 300 0.999 0.001

say "A point outside the table is flagged"
show build/demo/bin/eos-query water --get P 5 2000

say "A picture: the entropy of water, and the curve on which it boils"
picture="The picture is build/water.png."
show build/demo/bin/eos-table plot water --get s --width 936 --force --output build/water.png ||
    picture="There is no picture, for the reason above."

say "$picture Building the optimised library into build/ takes some minutes more"
# Only the parts that were found are listed, so that the answers stay on the screen.
configure build -DEOS_BUILD_TESTS=OFF "$@" | sed -n 's/^-- libeos: //p'
build build
say "$picture The programs are in build/bin; each has --help"
