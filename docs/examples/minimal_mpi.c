/* Usage: mpiexec -n 2 minimal-mpi TABLE. Rank 0 reads, and each node holds one copy. */
#include <eos/mpi.h>

#include <stdio.h>

int main(int argc, char **argv) {
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    eos_plan_options options = EOS_PLAN_OPTIONS_INIT;
    options.given = "rho,e";
    options.get = "T,P";
    const double rho = rank ? 5 : 1, e = rank ? 3e6 : 2.5e5, *in[] = {&rho, &e};
    double T, P, *out[] = {&T, &P};
    uint32_t flags;

    eos_mpi_share *share;
    const int failed =
        eos_mpi_share_open(&share, argc > 1 ? argv[1] : NULL, NULL, &options, MPI_COMM_WORLD) ||
        eos_eval(eos_mpi_share_plan(share), 1, in, out, &flags);
    if (failed)
        fprintf(stderr, "%s\n", eos_last_error());
    else
        printf("T = %.2f K, P = %.1f Pa, flags = %u\n", T, P, flags);

    eos_mpi_share_destroy(share);
    MPI_Finalize();
    return failed;
}
