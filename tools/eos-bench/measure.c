/* Setting a case up, timing it turn about with its baseline, and checking both. */
#include "bench.h"

#include <stdlib.h>
#include <string.h>

enum { SAMPLES = 512, MOST_REPEATS = 101, MOST_BUFFERS = 20 };

/* What one case has allocated, and where. */
static const bench_machine *machine;
static void *buffers[MOST_BUFFERS];
static size_t buffer_count;

static void must(eos_status status, const char *doing) {
    if (status != EOS_SUCCESS)
        bench_die(doing, eos_last_error());
}

static void *take(size_t bytes, bench_call call) {
    if (buffer_count == MOST_BUFFERS)
        bench_die("setting a case up", "too many arrays");
    return buffers[buffer_count++] = machine->allocate(bytes, call);
}

static void *upload(const void *values, size_t bytes) {
    void *copy = take(bytes, CALL_BATCH);
    machine->copy(copy, values, bytes);
    return copy;
}

static eos_plan_options options_for(const char *question, size_t rank, bench_call call,
                                    int threads) {
    eos_plan_options options = EOS_PLAN_OPTIONS_INIT;
    const bool hydro = strcmp(question, "hydro") == 0;
    const bool inverse = hydro || strcmp(question, "inverse") == 0;
    options.given = rank == 3 ? (inverse ? "rho,e,Ye" : "rho,T,Ye") : inverse ? "rho,e" : "rho,T";
    options.get = rank == 3 ? (inverse ? "T,P,s" : "P,e,s")
                  : hydro   ? "T,P,cs"
                  : inverse ? "T,P"
                            : "P";
    options.log = strcmp(question, "log") == 0 ? "rho,T,P" : NULL;
    options.method = strcmp(question, "cubic") == 0 ? "cubic" : NULL;
    options.search = call == CALL_THRUST ? "thrust" : NULL;
    options.device = machine->device;
    options.threads = call == CALL_THREADS || call == CALL_PAGEABLE ? threads : 0;
    return options;
}

static eos_status make_plan(bench_job *job, size_t count) {
    if (job->call != CALL_MATERIALS)
        return eos_plan_create(&job->plan, job->table, &job->options);
    /* Each material has its own copy of the table; they alternate in runs of a few points. */
    const eos_table *tables[BENCH_MATERIALS];
    int32_t ids[BENCH_MATERIALS], *materials = malloc(count * sizeof *materials);
    if (!materials)
        bench_die("setting a case up", "out of memory");
    for (int m = 0; m < BENCH_MATERIALS; m++) {
        tables[m] = job->table;
        ids[m] = 1000 * m + 7;
    }
    for (size_t k = 0; k < count; k++)
        materials[k] = ids[(uint32_t)(k / 4 * 2654435761U) >> 29];
    job->batch.materials = upload(materials, count * sizeof *materials);
    free(materials);
    return eos_plan_create_set(&job->plan, BENCH_MATERIALS, tables, ids, &job->options);
}

static void make_arrays(bench_job *job, size_t count) {
    const bool floats = job->call == CALL_FLOATS, structs = job->call == CALL_STRIDED;
    const size_t size = floats ? sizeof(float) : sizeof(double),
                 arrays = job->inputs + job->outputs;
    const char *memory = take(arrays * count * size, job->call);
    for (size_t i = 0; i < arrays; i++)
        *(i < job->inputs ? &job->in[i] : &job->out[i - job->inputs]) = (eos_array){
            memory + i * size * (structs ? 1 : count), (ptrdiff_t)(structs ? arrays * size : size),
            floats ? EOS_TYPE_FLOAT : EOS_TYPE_DOUBLE};
    job->batch.count = count;
    job->batch.in = job->in;
    job->batch.out = job->out;
    if (job->call == CALL_FLAGS)
        job->batch.flags = take(count * sizeof(uint32_t), job->call);
}

/* An inverse is given the energies that the forward lookup has at the drawn points. */
static void draw_points(const bench_job *job, const bench_case *c) {
    for (uint32_t a = 0; a < job->inputs; a++) {
        const eos_variable *axis = eos_table_axis(job->table, a);
        const bench_order order = grid_is_real(c->grid)               ? ORDER_ANY_CELL
                                  : c->grid == GRID_UNIFORM || a == 2 ? ORDER_UNIFORM
                                                                      : ORDER_LOG_UNIFORM;
        const bench_draw draw = {order, c->coherent, a, (uint32_t)axis->count,
                                 upload(axis->values, axis->count * sizeof(double))};
        machine->fill(&job->in[a], job->batch.count, &draw);
    }
    for (size_t i = 0; i < job->outputs; i++)
        machine->fill(&job->out[i], job->batch.count, &(bench_draw){.order = ORDER_NOWHERE});
    if (!strstr(job->options.given, ",e"))
        return;
    eos_plan_options options = job->options;
    options.given = NULL;
    options.get = "e";
    eos_plan *forward;
    must(eos_plan_create(&forward, job->table, &options), "making a plan");
    eos_batch batch = job->batch;
    batch.out = &job->in[1];
    must(eos_eval_batch(forward, &batch), "finding energies");
    eos_plan_destroy(forward);
}

static const double *upload_field(const bench_job *job, const char *name) {
    const eos_variable *field;
    must(eos_table_find(job->table, name, &field), "finding a field");
    return upload(field->values, field->count * sizeof(double));
}

static void describe_plain(bench_job *job) {
    bench_plain *p = &job->plain;
    *p = (bench_plain){
        .rank = (int)job->inputs, .outputs = (int)job->outputs, .count = job->batch.count};
    for (size_t i = 0; i < job->outputs; i++)
        p->out[i] = (double *)job->out[i].data;
    for (size_t a = 0; a < job->inputs; a++)
        p->in[a] = job->in[a].data;
    if (job->call != CALL_PLAIN)
        return;
    p->is_log = (eos_table_axis(job->table, 0)->traits & EOS_TRAIT_LOG) != 0;
    p->inverse = strstr(job->options.given, ",e") != NULL;
    for (size_t a = 0; a < job->inputs; a++) {
        const eos_variable *axis = eos_table_axis(job->table, a);
        const double low = axis->values[0], high = axis->values[axis->count - 1];
        const bool is_log = p->is_log && a < 2;
        p->counts[a] = (int)axis->count;
        p->lows[a] = is_log ? log10(low) : low;
        p->per_step[a] = (p->counts[a] - 1) / (is_log ? log10(high / low) : high - low);
    }
    p->key = upload_field(job, "e");
    for (size_t i = (size_t)p->inverse; i < job->outputs; i++)
        p->fields[i] = upload_field(job, eos_plan_output_name(job->plan, i));
}

/* GSL only goes forward, and the plain kernel needs an even grid: each gets its own best case. */
static eos_status set_up(bench_job *job, const bench_case *c, bench_call call,
                         const bench_settings *settings) {
    *job = (bench_job){.call = call, .batch = EOS_BATCH_INIT};
    job->table =
        grid_table(call == CALL_PLAIN && c->grid == GRID_MEDIUM ? GRID_LOG_UNIFORM : c->grid);
    job->options = options_for(call == CALL_GSL ? "forward" : c->question,
                               eos_table_rank(job->table), call, settings->threads);
    const eos_status status = make_plan(job, settings->points);
    if (status != EOS_SUCCESS)
        return status;
    job->inputs = eos_plan_input_count(job->plan);
    job->outputs = eos_plan_output_count(job->plan);
    make_arrays(job, settings->points);
    draw_points(job, c);
    describe_plain(job);
    return EOS_SUCCESS;
}

/* Also releases the arrays of the other side of its case. */
static void tear_down(const bench_job *job) {
    eos_plan_destroy(job->plan);
    while (buffer_count > 0)
        machine->release(buffers[--buffer_count]);
}

static void run(const bench_job *job) {
    if (job->call == CALL_GSL)
        gsl_run(job);
    else if (job->call == CALL_INLINE || job->call == CALL_INLINE_AS || job->call >= CALL_CEILING)
        machine->run(job);
    else
        must(eos_eval_batch(job->plan, &job->batch), "looking points up");
}

static bool check(const bench_job *job) {
    static double samples[EOS_MAX_RANK + BENCH_MOST_OUTPUTS][SAMPLES];
    const double *columns[EOS_MAX_RANK + BENCH_MOST_OUTPUTS];
    for (size_t i = 0; i < job->inputs + job->outputs; i++) {
        const eos_array *array = i < job->inputs ? &job->in[i] : &job->out[i - job->inputs];
        for (size_t k = 0; k < SAMPLES; k++) {
            const size_t point = k * (job->batch.count - 1) / (SAMPLES - 1);
            const char *element = (const char *)array->data + (ptrdiff_t)point * array->stride;
            float narrow;
            if (array->type == EOS_TYPE_FLOAT)
                machine->copy(&narrow, element, sizeof narrow);
            else
                machine->copy(&samples[i][k], element, sizeof(double));
            samples[i][k] = array->type == EOS_TYPE_FLOAT ? narrow : samples[i][k];
        }
        columns[i] = samples[i];
    }
    return job->call == CALL_LINK || check_results(job, SAMPLES, columns, columns + job->inputs);
}

static int compare_times(const void *a, const void *b) {
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static void time_jobs(const bench_job *jobs, const bench_settings *settings, bench_row *row) {
    double times[2][MOST_REPEATS + 1];
    const size_t repeats =
        settings->repeats < MOST_REPEATS ? (size_t)settings->repeats : MOST_REPEATS;
    for (size_t turn = 0; turn <= repeats; turn++)
        for (size_t side = 0; side < 2; side++)
            times[side][turn] = machine->time(run, &jobs[side]);
    for (size_t side = 0; side < 2; side++) {
        /* The first turn only warms up. */
        qsort(times[side] + 1, repeats, sizeof(double), compare_times);
        *(side ? &row->baseline_rate : &row->rate) =
            (double)settings->points / times[side][1 + repeats / 2] / 1e6;
    }
    row->result = check(&jobs[0]) && check(&jobs[1]) ? "checked" : "WRONG";
}

bench_row measure_case(const bench_machine *chosen, const bench_case *c,
                       const bench_settings *settings, const char *name) {
    bench_row row = {c->id,         name,      "Mpt/s", call_name(c->baseline), 0, 0,
                     c->first_step, c->target, NULL};
    if (!grid_table(c->grid))
        row.result = "skipped: needs EOS_REAL_TABLES";
    else if (c->baseline == CALL_GSL && !gsl_is_linked())
        row.result = "skipped: needs GSL";
    if (row.result)
        return row;

    machine = chosen;
    bench_job jobs[2] = {{0}};
    eos_status status = set_up(&jobs[0], c, c->call, settings);
    if (status == EOS_SUCCESS)
        status = set_up(&jobs[1], c, c->baseline, settings);
    if (status == EOS_SUCCESS)
        time_jobs(jobs, settings, &row);
    else if (status == EOS_ERROR_UNAVAILABLE)
        row.result = "skipped: not in this build";
    else
        must(status, "making a plan");
    tear_down(&jobs[0]);
    tear_down(&jobs[1]);
    return row;
}

bench_row measure_latency(const bench_machine *chosen, size_t points, const char *name) {
    enum { CALLS = 200, TURNS = 9 };
    const bench_case c = {.grid = GRID_MEDIUM, .question = "forward"};
    bench_job job;
    machine = chosen;
    must(set_up(&job, &c, CALL_BATCH, &(bench_settings){.points = points}), "making a plan");
    double times[TURNS];
    for (size_t turn = 0; turn < TURNS; turn++) {
        const double start = bench_now();
        for (int call = 0; call < CALLS; call++)
            must(eos_eval(job.plan, points, job.plain.in, job.plain.out, NULL),
                 "looking points up");
        times[turn] = (bench_now() - start) / CALLS;
    }
    qsort(times, TURNS, sizeof *times, compare_times);
    const bench_row row = {
        "L", name, "ns", "", 1e9 * times[TURNS / 2], 0, 0, 0, check(&job) ? "checked" : "WRONG"};
    tear_down(&job);
    return row;
}

bench_row measure_memory(const bench_machine *chosen, const bench_case *c, const char *name) {
    bench_job job;
    machine = chosen;
    must(set_up(&job, c, CALL_BATCH, &(bench_settings){.points = 1}), "making a plan");
    /* An inverse's first output is an axis, and its key takes that field's place. */
    const double used =
        (double)(job.outputs * eos_table_field(job.table, 0)->count * sizeof(double));
    const bench_row row = {"M",
                           name,
                           "kB",
                           "fields",
                           (double)eos_plan_block_size(job.plan) / 1e3,
                           used / 1e3,
                           0,
                           used > 64e6 ? 1.2 : 4,
                           "measured"};
    tear_down(&job);
    return row;
}
