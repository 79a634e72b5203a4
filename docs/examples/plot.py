"""Usage: python3 plot.py RESULTS.csv PICTURE X Y...

Draws each column Y against the column X. A column is named without its units. It needs Matplotlib.
"""

import csv
import sys

import matplotlib.pyplot as plt

if len(sys.argv) < 5:
    sys.exit(__doc__)
results, picture, across, *upwards = sys.argv[1:]
with open(results, encoding="utf-8") as file:
    columns = {column[0].split(" (")[0]: column for column in zip(*csv.reader(file))}
for name in (across, *upwards):
    if name not in columns:
        sys.exit(f"{results} has no column {name}, only {', '.join(columns)}")

figure = plt.figure(figsize=(9, 2.8), layout="constrained")
for axes, name in zip(figure.subplots(1, len(upwards), squeeze=False).flat, upwards):
    (x_title, *x), (y_title, *y) = columns[across], columns[name]
    axes.plot(list(map(float, x)), list(map(float, y)))
    axes.set(xlabel=x_title, ylabel=y_title)
figure.savefig(picture, dpi=104)
