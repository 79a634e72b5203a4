"""Usage: python3 van_der_waals.py > co2.csv

Writes a table of carbon dioxide as a van der Waals fluid. Like many real tables, it has loops where
the fluid would boil, and a node at which its maker's calculation failed.
"""

R, A, B, CV = 188.92, 188.0, 9.7e-4, 655.0  # for one kilogram, in SI units

print("rho (kg/m^3),T (K),P (Pa),e (J/kg)")
for T in range(250, 401, 5):
    for rho in range(10, 801, 10):
        P = rho * R * T / (1 - B * rho) - A * rho**2
        print(rho, T, "nan" if (rho, T) == (200, 350) else P, CV * T - A * rho, sep=",")
