"""Usage: python3 plot.py PICTURE.svg TITLE RESULTS.csv [TITLE RESULTS.csv ...]

Draws one row of panels for each run of the shock tube. It needs Matplotlib.
"""

import sys

import matplotlib.pyplot as plt
import numpy as np

PANELS = [
    (1, 1, "density (kg/m³)"),
    (2, 1, "velocity (m/s)"),
    (4, 1e-6, "pressure (MPa)"),
    (5, 1, "sound speed (m/s)"),
]

if len(sys.argv) < 4 or len(sys.argv) % 2:
    sys.exit(__doc__)
runs = list(zip(sys.argv[2::2], sys.argv[3::2]))
plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "tube", "font.size": 9})
figure = plt.figure(figsize=(10, 2.5 * len(runs)), layout="constrained")
for row, (title, path) in zip(figure.subfigures(len(runs), squeeze=False).flat, runs):
    columns = np.loadtxt(path, delimiter=",", skiprows=1, unpack=True)
    row.suptitle(title, fontweight="bold")
    for axes, (column, scale, label) in zip(row.subplots(1, len(PANELS)), PANELS):
        axes.plot(columns[0], scale * columns[column])
        axes.set(xlabel="x (m)", ylabel=label, xlim=(0, 1))
figure.savefig(sys.argv[1], metadata={"Date": None})
