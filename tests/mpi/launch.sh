#!/usr/bin/env bash
# Usage: launch.sh RANKS PROGRAM [ARGUMENT...]
#
# Runs an MPI program on this machine alone, even as root or on fewer cores than ranks.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_mpi_yield_when_idle=1
export OMPI_MCA_hwloc_base_binding_policy=none
# MPI does not survive Check's fork, and does not free all of its own memory.
export CK_FORK=no LSAN_OPTIONS=detect_leaks=0
exec "${MPIEXEC:-mpiexec}" -n "$@"
