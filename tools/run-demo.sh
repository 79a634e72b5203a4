#!/usr/bin/env bash
# Usage: tools/run-demo.sh [CMAKE OPTION...]
#
# Installs missing Debian packages, builds libeos into build/ and asks the water table a few
# questions. CUDA is used if nvcc is found; -DEOS_CUDA=OFF gives a quicker build.

# shellcheck source=tools/setup.sh
source "$(dirname "$0")/setup.sh"
offer_help tools/run-demo.sh "$@"

install_packages "${build_packages[@]}"
say "Building into build/"
configure build -DEOS_BUILD_TESTS=OFF "$@"
build build

ask() {
    say "$1"
    echo "\$ build/bin/eos-query tables/water.csv ${*:2}"
    build/bin/eos-query tables/water.csv "${@:2}"
}

ask "Liquid water at 1050 kg/m^3 and 350 K" 1050 350
ask "A hydro code's question: steam, from density and energy" --given rho,e --get T,P,cs 5 3e6
ask "Density at 30 MPa and 700 K, by cubic interpolation" --given P,T --get rho --method cubic 3e7 700
ask "A point outside the table is flagged" --get P 5 2000

say "The programs are in build/bin; each has --help"
