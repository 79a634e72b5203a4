# shellcheck shell=bash
# What the scripts share. Sourcing it moves to the root of the checkout.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

build_packages=(build-essential cmake ninja-build pkg-config libhdf5-dev libcairo2-dev
    fonts-dejavu-core libgsl-dev zlib1g-dev)
# shellcheck disable=SC2034  # used by the scripts that source this one
test_packages=("${build_packages[@]}" check clang gfortran libopenmpi-dev openmpi-bin locales
    hdf5-tools netcdf-bin python3-pytest python3-numpy python3-scipy python3-h5py python3-xarray
    python3-netcdf4 python3-mpmath python3-pil python3-venv mandoc git
    python3-matplotlib libtrilinos-kokkos-dev file)

# What the steps in .ci/ need beside those.
# shellcheck disable=SC2034
{
    lint_packages=(clang-format clang-tidy libomp-dev shellcheck libc6-dev-arm64-cross)
    neon_packages=(cmake ninja-build gcc-aarch64-linux-gnu g++-aarch64-linux-gnu qemu-user)
    threads_packages=(libclang-rt-dev libomp-dev)
    abi_packages=(abigail-tools gdb)
}

jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

say() {
    printf '\n== %s\n' "$*"
}

# Shows a script's opening comment if its first argument asks for help.
offer_help() {
    if [[ ${2-} == -h || ${2-} == --help ]]; then
        sed -n '2,/^$/s/^# \{0,1\}//p' "$1"
        exit 0
    fi
}

# Installs the Debian packages that are missing. Where it cannot, it names them and goes on: most
# are optional, and a cluster has its own modules.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        say "This is not Debian or Ubuntu. If a part is missing, install the equivalents of: $*"
        return
    fi
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if [[ ${EOS_INSTALL_PACKAGES-} == no ]]; then
        say "Going on without these packages: ${missing[*]}"
        return
    fi
    ((EUID == 0)) || as_root=(sudo)
    say "Installing with apt-get (EOS_INSTALL_PACKAGES=no prevents this): ${missing[*]}"
    # One unreachable source fails the update, though the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" ||
        say "That failed. Going on without: ${missing[*]}"
}

# configure FOLDER [CMAKE OPTION...]
configure() {
    # CMake reads the variable only for a new folder, so one made by hand keeps its generator.
    if command -v ninja >/dev/null; then
        export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}
    fi
    cmake -S . -B "$@"
}

# build FOLDER [TARGET...]
build() {
    cmake --build "$1" --parallel "$jobs" ${2:+--target} "${@:2}"
}

# run_tests FOLDER [CTEST OPTION...]
run_tests() {
    ctest --test-dir "$@" --parallel "$jobs" --output-on-failure --no-tests=error
}
