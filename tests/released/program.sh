#!/bin/sh
# Written against release 0.1.0. It must keep printing program.sh.txt. Neither may change.
cd "$1" || exit

status() {
    "$@"
    echo "status $?"
}

printf 'rho (g/cc),T (K),P (GPa),e (MJ/kg)\n1,10,10,1\n1,20,20,3\n4,10,40,2\n4,20,80,5\n' >toy.csv
status eos-query toy.csv --get P,dP/dT 2.5 15 8 15
status eos-query toy.csv --given rho,P --get T,gruneisen --units si 2500 37.5e9
status eos-query toy.csv --outside error 8 15
status eos-query toy.csv --method guess 2 15
status eos-query none.csv 2 15
printf 'cell;Temperature;density (kg/m^3)\nA7;15;2500\n' | eos-query toy.csv --get e
eos-query toy.csv --random 2 --seed 7 --storage float --threads 2
eos-query ideal-gas --given P,T --get rho,derived:cs --method cubic --log rho,T --root high 1e5 300
eos-query water 5 700 | head -n 1
eos-query water --get T --given rho,e 5 3e6 | cut -d , -f 4

eos-convert toy.csv toy.h5 --units cgs --rename e=u
eos-convert toy.h5 back.csv --fields P --crop T=10:20
grep -v '^#' back.csv
eos-convert toy.csv ideal-gas both.h5 --id 1,2
printf 'material,rho,T\n1,2,15\n2,0.001,300\n3,1,1\n' |
    eos-query both.h5 --material 1,2 --units cgs --get P
status eos-table diff toy.csv toy.h5 --tolerance 1e-12 | tail -n 1
status eos-table check toy.csv | tail -n 1
eos-table info toy.h5 --json | grep -E '"(name|units|least|greatest|holes)"' | tr -d ' \n'
echo
