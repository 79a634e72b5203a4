/* Runs a target under libFuzzer.
 *
 * Usage: fuzz TARGET FOLDER [libFuzzer's flags]    fuzzes, keeping the corpus in FOLDER
 *        fuzz TARGET FILE                          runs one input again
 *
 * Under `ulimit -S -t SECONDS` it stops in good order after that much processor time. To build it
 * and fuzz column text for five minutes:
 *
 *     CC=clang cmake -B build-fuzz -G Ninja -DEOS_CUDA=OFF -DEOS_OPENMP=OFF \
 *         -DEOS_SANITIZE=address,undefined,fuzzer-no-link \
 *         -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="-O1 -g1"
 *     cmake --build build-fuzz --target fuzz
 *     (ulimit -S -t 300; build-fuzz/tests/bin/fuzz columns corpus) */
#include "fuzz.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

static const fuzz_target *chosen;
static const char *name;
static char corpus[PATH_MAX], scratch[PATH_MAX];
static int home;

void add_seed(const void *data, size_t size) {
    static int count;
    char path[PATH_MAX + 32];
    snprintf(path, sizeof path, "%s/seed-%d", corpus, count++);
    write_file(path, (bytes){data, size});
}

static void remove_scratch(void) {
    DIR *entries = opendir(scratch);
    for (const struct dirent *entry; entries && (entry = readdir(entries));)
        unlinkat(dirfd(entries), entry->d_name, 0);
    if (entries)
        closedir(entries);
    rmdir(scratch);
}

/* The fixtures' assertions tell Check each time that they pass, and no test of Check is running. */
void __wrap__mark_point(const char *file, int line) { // NOLINT(bugprone-reserved-identifier)
    (void)file, (void)line;
}

static void stop(int signal_number) {
    (void)signal_number;
    raise(SIGINT);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    char **arguments = *argv;
    name = *argc > 2 ? arguments[1] : "";
    chosen = find_target(name);
    if (!chosen) {
        fprintf(
            stderr,
            "usage: fuzz TARGET FOLDER [libFuzzer's flags]\n"
            "TARGET is a format that is not HDF5, or another name in tests/fuzz/CMakeLists.txt\n");
        exit(2);
    }
    /* A failing input would otherwise be saved in the scratch folder. */
    static char prefix[PATH_MAX + 32];
    require(getcwd(corpus, sizeof corpus));
    snprintf(prefix, sizeof prefix, "-artifact_prefix=%s/", corpus);
    arguments[1] = prefix;

    const char *parent = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/eos-fuzz-XXXXXX", parent ? parent : "/tmp");
    home = open(".", O_RDONLY);
    require(home >= 0 && mkdtemp(scratch) && atexit(remove_scratch) == 0);
    signal(SIGXCPU, stop);

    struct stat about;
    mkdir(arguments[2], 0777);
    require(realpath(arguments[2], corpus) && stat(corpus, &about) == 0);
    if (S_ISDIR(about.st_mode)) {
        require(chdir(scratch) == 0);
        chosen->seed(name);
        require(fchdir(home) == 0);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    require(chdir(scratch) == 0);
    chosen->run(name, (bytes){(const char *)data, size});
    require(fchdir(home) == 0);
    free_texts();
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    if (!chosen->keeps_size || size < 8)
        return LLVMFuzzerMutate(data, size, most);
    const size_t width = seed % 2 ? 4 : 8, places = size / width;
    uint8_t *word = data + width * choose_word(places, seed / 8);
    if (seed / 2 % 4 == 0)
        memmove(word, data + width * (seed / 8 / places % places), width);
    else
        LLVMFuzzerMutate(word, width, width);
    return size;
}
