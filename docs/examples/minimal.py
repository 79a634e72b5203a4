"""Usage: python3 minimal.py [TABLE]. Temperature and pressure from density and energy."""

import sys

import libeos

table = libeos.open(sys.argv[1] if len(sys.argv) > 1 else "ideal-gas")
plan = table.plan(given="rho,e", get="T,P")
result = plan(rho=[1.0, 5.0], e=[2.5e5, 3e6])
for T, P, flags in zip(result["T"], result["P"], result.flags):
    print(f"T = {T:.2f} K, P = {P:.1f} Pa, flags = {flags}")
