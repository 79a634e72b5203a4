import os
import subprocess
from pathlib import Path

import numpy as np
import pytest


class Tools:
    """Runs the programs in a scratch folder."""

    def __init__(self, folder):
        self.folder = folder
        self.programs = Path(os.environ["EOS_BUILD_DIR"]) / "bin"

    def run(self, program, *arguments, status=0, **options):
        command = [self.programs / program, *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, text=True, timeout=60, **options)
        assert result.returncode == status, result.stderr
        assert "HDF5-DIAG" not in result.stderr
        return result

    def convert(self, *arguments, **options):
        return self.run("eos-convert", *arguments, **options).stderr

    def refusal(self, *arguments, status=1):
        message = self.convert(*arguments, "refused.h5", status=status)
        assert not list(self.folder.glob("*refused*")) + list(self.folder.glob(".eos-*"))
        return message

    def load(self, *arguments):
        """What libeos makes of a file, as h5py reads it back."""
        import h5py

        said = self.convert(*arguments, "loaded.h5", "--force")
        with h5py.File("loaded.h5") as file:
            return Loaded(file, said)


class Loaded(dict):
    """Arrays by name; fields are indexed in the order of the table's axes."""

    def __init__(self, file, said):
        self.said = said
        self.axes = list(file.attrs["libeos_axes"])
        self.fields = [name for name in file["/"] if name not in self.axes]
        notes = zip(file.attrs["libeos_note_keys"], file.attrs["libeos_note_texts"], strict=True)
        self.notes = {key.decode(): text.decode() for key, text in notes}
        self.attrs = {name: {} for name in file}
        for name in file:
            for key, value in file[name].attrs.items():
                self.attrs[name][key] = value.decode() if isinstance(value, bytes) else value
        self.update({name: file[name][()] for name in self.axes})
        for name in self.fields:
            stored = [dimension[0].name[1:] for dimension in file[name].dims]
            self[name] = np.transpose(file[name][()], [stored.index(axis) for axis in self.axes])


@pytest.fixture
def tools(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Tools(tmp_path)
