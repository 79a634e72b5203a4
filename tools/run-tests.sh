#!/usr/bin/env bash
# Usage: tools/run-tests.sh [CMAKE OPTION...]
#
# Installs missing Debian packages, builds libeos into build/ and runs its tests. Those that need
# a GPU, or published tables in the folder named by EOS_REAL_TABLES, are skipped without them.

# shellcheck source=tools/setup.sh
source "$(dirname "$0")/setup.sh"
offer_help tools/run-tests.sh "$@"

install_packages "${test_packages[@]}"
say "Building into build/"
configure build -DEOS_BUILD_TESTS=ON "$@"
build build
say "Testing"
run_tests build
