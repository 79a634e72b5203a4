"""Written against release 0.1.0. It must keep printing program.py.txt. Neither may change."""

import pickle
import sys
from pathlib import Path

import numpy as np

import libeos

scratch = Path(sys.argv[1])


def show(result):
    for name, values in result.items():
        print(" ", name, np.asarray(values).tolist())
    print(" ", np.asarray(result.flags).tolist(), result.counts())


gas = libeos.open("ideal-gas", units="cgs")
print(gas, gas.shape, list(gas.axes), [field.units for field in gas.fields.values()])
plan = gas.plan("rho,e", "T,P,derived:cs", method="cubic", log="rho,T", outside="extrapolate")
print(plan.units, sorted(plan.flag_masks.items(), key=lambda item: item[1])[:4])
show(plan([1e-3, 2e-3, 1e3], 3e9))
show(pickle.loads(pickle.dumps(plan(rho=1e-3, e=3e9))))

rho, T = np.array([1, 2, 4]), np.array([10, 20])
P = np.ma.masked_equal(np.outer(rho, T), 80)
axes = {"rho": libeos.Variable(rho, "g/cc", log=True), "T": libeos.Variable(T, "K")}
toy = libeos.Table(axes, {"P": libeos.Variable(P, "GPa")}, {"material": "3", "comment": "a toy"})
out = np.zeros((2, 2), np.float32)
show(toy.plan(get=["P", "dP/dT"], log=[])(rho=[[1.5], [3]], T=[10, 15], out={"P": out}))
print(out.tolist(), [finding.kind for finding in toy.check().findings])

stiff = libeos.Table(toy.axes, {"P": libeos.Variable(2 * toy["P"], "GPa")}, {"material": "5"})
libeos.save_set([toy, stiff], scratch / "both.h5")
tables = {key: libeos.open(scratch / "both.h5", material=key) for key in (3, 5)}
print(dict(tables[3].notes)["comment"])
show(libeos.plan_set(tables, get="P")(rho=1.5, T=15, materials=[3, 5, 7]))
points = libeos.Table.from_points({"x": [2, 1, 3]}, {"y": [4, 1, 9]})
show(points.plan(given="y", get="x")([2.5, 10]))

for mistake in (
    lambda: libeos.open(scratch / "none.csv"),
    lambda: toy.plan(get="colour"),
    lambda: toy.plan(method="guess"),
    lambda: toy.plan(outside="error")(9, 15),
):
    try:
        mistake()
    except libeos.Error as error:
        print(type(error).__name__)

print(libeos.vec.norm([[2, 3, 6]]).tolist(), libeos.random.Generator(42).uniform(size=2).tolist())
print(list(libeos.open("water").plan()(5, 700)))
