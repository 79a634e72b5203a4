/* Watches what the static library takes from CUDA, through the linker's --wrap. */
#ifndef EOS_TESTS_CUDA_WATCH_CUH
#define EOS_TESTS_CUDA_WATCH_CUH

struct cuda_watch {
    bool on = false;   /* while the library is being called */
    int device = 0;    /* where everything should be taken and given back */
    long fail_at = -1; /* the number of the request to refuse */
    long requests = 0;
    long held = 0;
    const char *misplaced = nullptr; /* a call made with another GPU current, or none */
};
extern cuda_watch watch;

/* These ask the driver, and start nothing. */
bool thread_has_context();
bool device_has_context(int device);

#endif
