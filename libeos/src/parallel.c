#include "parallel.h"

#ifdef _OPENMP
#include <omp.h>
#include <pthread.h>
#include <unistd.h>

typedef struct job {
    int threads;
    size_t count, grain;
    eos_parallel_work *work;
    void *context;
} job;

static pid_t loading_process;

__attribute__((constructor)) static void note_process(void) {
    loading_process = getpid();
}

static void run_grains(const job *j, size_t first, size_t end) {
    if (first < end)
        j->work(j->context, first * j->grain,
                end * j->grain < j->count ? end * j->grain : j->count);
}

static void *run_team(void *argument) {
    const job j = *(const job *)argument;
    const size_t grains = (j.count - 1) / j.grain + 1;
    /* Most grains go to the same threads in every call, which keeps them near their memory. The
     * rest go to whichever are free, since cores that are shared run at different speeds. */
    const size_t fixed = grains < 4 * (size_t)j.threads ? grains : grains / 4 * 3;
    size_t next = fixed;
#pragma omp parallel num_threads(j.threads)
    {
        /* The team may be smaller than was asked, as inside a host's own parallel region. */
        const size_t team = (size_t)omp_get_num_threads(), member = (size_t)omp_get_thread_num();
        run_grains(&j, fixed * member / team, fixed * (member + 1) / team);
        for (size_t grain; (grain = __atomic_fetch_add(&next, 1, __ATOMIC_RELAXED)) < grains;)
            run_grains(&j, grain, grain + 1);
    }
    return NULL;
}

/* After a fork, libgomp waits for ever for the team that the thread had in the parent. A new thread
 * never had one. */
static void run_team_afresh(job *j) {
    pthread_t leader;
    if (!omp_in_parallel() && pthread_create(&leader, NULL, run_team, j) == 0)
        pthread_join(leader, NULL);
    else
        j->work(j->context, 0, j->count);
}

void eos_parallel_for(int threads, size_t count, size_t grain, eos_parallel_work *work,
                      void *context) {
    job j = {threads, count, grain, work, context};
    if (threads <= 1 || count <= grain)
        work(context, 0, count);
    else if (getpid() == loading_process)
        run_team(&j);
    else
        run_team_afresh(&j);
}
#else
void eos_parallel_for(int threads, size_t count, size_t grain, eos_parallel_work *work,
                      void *context) {
    (void)threads, (void)grain;
    work(context, 0, count);
}
#endif
