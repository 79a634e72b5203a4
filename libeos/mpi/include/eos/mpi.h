/* Plans and models shared between MPI ranks: one rank reads the table, and each node holds one
 * copy.
 *
 * Link libeos::eos_mpi or -leos_mpi. Functions that take a communicator are collective over it, and
 * return the same status, with the same eos_last_error, on every rank. A failure of MPI itself goes
 * to the communicator's error handler, and if that returns, gives EOS_ERROR_UNAVAILABLE, or
 * EOS_ERROR_MEMORY for the window.
 *
 * The copy lives in an MPI-3 shared window, and one that does not fit in /dev/shm is refused. While
 * it is prepared, the root also holds a private copy of the table or plan. Shared plans use the
 * default search. */
#ifndef EOS_MPI_H
#define EOS_MPI_H

#include <eos/eos.h>

#include <mpi.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A plan or a model, and the shared memory that it lives in. */
typedef struct eos_mpi_share eos_mpi_share;

/* Rank 0 opens the table and prepares the question. The other ranks ignore path and open_options,
 * and use only the device and threads of plan_options. The device "cuda" deals a node's GPUs out to
 * its ranks in turn, which also suits a launcher that shows each rank one GPU; "cuda:N" is taken as
 * it is. Either options may be NULL. The caller destroys the share. On failure *share is NULL. */
EOS_API eos_status eos_mpi_share_open(eos_mpi_share **share, const char *path,
                                      const eos_open_options *open_options,
                                      const eos_plan_options *plan_options, MPI_Comm comm);

/* The same for any plan that the root has made, such as a set of materials; it may be destroyed
 * afterwards. For ranks with GPUs it must be a CUDA plan. The other ranks ignore source. Of the
 * options, only device and threads are used. */
EOS_API eos_status eos_mpi_share_create(eos_mpi_share **share, const eos_plan *source, int root,
                                        const eos_plan_options *options, MPI_Comm comm);

/* The same two for a model. */
EOS_API eos_status eos_mpi_share_open_model(eos_mpi_share **share, const char *path,
                                            const eos_open_options *open_options,
                                            const eos_plan_options *model_options, MPI_Comm comm);
EOS_API eos_status eos_mpi_share_create_model(eos_mpi_share **share, const eos_model *source,
                                              int root, const eos_plan_options *options,
                                              MPI_Comm comm);

/* This rank's plan or model, which belongs to the share, or NULL if it holds the other. Any number
 * of threads may use it. */
EOS_API const eos_plan *eos_mpi_share_plan(const eos_mpi_share *share);
EOS_API const eos_model *eos_mpi_share_model(const eos_mpi_share *share);

/* The number of the GPU that the share is on, for cudaSetDevice, or -1 for the CPU. */
EOS_API int eos_mpi_share_gpu(const eos_mpi_share *share);

/* Frees a share and what it holds. It is collective, and must come before MPI_Finalize. NULL is
 * allowed if it is NULL on every rank. */
EOS_API void eos_mpi_share_destroy(eos_mpi_share *share);

#ifdef __cplusplus
}
#endif
#endif
