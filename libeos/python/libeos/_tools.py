"""The commands that pip installs. Each hands its process over to the compiled program."""

import os
import signal
import sys

from ._c import PREFIX


def _run(name: str) -> None:
    program = PREFIX / "bin" / name
    # Python ignores this signal, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    try:
        os.execv(program, [name, *sys.argv[1:]])
    except OSError as error:
        sys.exit(f"{name}: cannot start {program}: {error.strerror}; install libeos again")


def convert() -> None:
    _run("eos-convert")


def query() -> None:
    _run("eos-query")


def table() -> None:
    _run("eos-table")
