#!/usr/bin/env bash
# Usage: docs/make-pictures.sh [BUILD FOLDER]
#
# Redraws docs/images by running the examples on the manual's pages, each of which makes its own
# picture. It needs a finished build (by default build/) and the packages that tools/run-tests.sh
# installs. PYTHON names the interpreter that has them, if python3 does not.

# shellcheck source=tools/setup.sh
source "$(dirname "$0")/../tools/setup.sh"
offer_help docs/make-pictures.sh "$@"

EOS_BUILD_DIR=$(realpath "${1:-build}") EOS_PICTURES=$PWD/docs/images \
    "${PYTHON:-python3}" -B -m pytest -q -rs -p no:cacheprovider tests/docs/test_commands.py::test_page
