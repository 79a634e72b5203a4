/* Query points in text. An input is the file, and another name and units for the second input. */
#include "fuzz.h"

#include "io/hdf5/signature.h"
#include "text/point_examples.h"

#include <string.h>

enum { MOST_POINTS = 512 };

static void seed(const char *name) {
    (void)name;
    for (size_t i = 0; i < sizeof readable / sizeof *readable; i++)
        add_text_seed(readable[i][0]);
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++)
        add_text_seed(refused[i][0]);
    add_text_seed("rho,logP (GPa)\n1,2\n" PART "P" PART "bar");
}

/* Gives the number of points, or -1. */
static int read_points(const eos_variable *wanted, size_t batch, double (*values)[MOST_POINTS]) {
    const eos_points_options options = {sizeof options, .input_count = 2, .inputs = wanted};
    eos_points *points;
    bool ok = succeeded(eos_points_open(&points, "points", &options));
    size_t total = 0;
    for (size_t count = 1; ok && count > 0 && total < MOST_POINTS; total += count) {
        double *const to[] = {values[0] + total, values[1] + total};
        const size_t room = MOST_POINTS - total;
        ok = succeeded(eos_points_read(points, batch < room ? batch : room, to, &count));
        require(count <= batch && eos_points_progress(points) <= 1);
    }
    eos_points_destroy(points);
    return ok ? (int)total : -1;
}

static void run(const char *name, bytes input) {
    (void)name;
    const bytes file = take_part(&input);
    if (eos_h5_has_signature((const unsigned char *)file.data, file.size))
        return;
    write_file("points", file);
    eos_variable wanted[] = {inputs[0], inputs[1]};
    if (input.size) {
        wanted[1].name = take_text(&input);
        wanted[1].units = take_text(&input);
    }
    /* The size of the batches may change neither the points nor whether they are refused. */
    double singly[2][MOST_POINTS], at_once[2][MOST_POINTS];
    const int count = read_points(wanted, 1, singly);
    const int other = read_points(wanted, MOST_POINTS, at_once);
    require(other < 0 || count == other || count < 0);
    for (size_t i = 0; count > 0 && other > 0 && i < 2; i++)
        require(memcmp((char *)singly[i], (char *)at_once[i], (size_t)count * sizeof(double)) == 0);
}

const fuzz_target points_target = {.name = "points", .seed = seed, .run = run, .seeded_runs = 500};
