/* Table files. An input is the file, the options, and the files that CompOSE has beside it. */
#include "fuzz.h"

#include "formats/athena_files.h"
#include "formats/gas_files.h"
#include "formats/kinds.h"
#include "hosts/scenes.h"
#include "io/reader.h"
#include "text/column_examples.h"

static const eos_reader *find_reader(const char *name) {
#define EOS_READER(reader)                                                                         \
    if (strcmp(name, eos_reader_##reader.name) == 0)                                               \
        return &eos_reader_##reader;
#include "io/readers.def"
#undef EOS_READER
    return NULL;
}

/* HDF5 itself is not safe against crafted bytes. */
bool is_fuzzed_format(const char *name) {
    const eos_reader *reader = find_reader(name);
    return reader && reader != &eos_reader_libeos && reader != &eos_reader_pycompose &&
           reader != &eos_reader_stellarcollapse && reader != &eos_reader_hdf5 &&
           reader != &eos_reader_sp5 && reader != &eos_reader_weaklib &&
           reader != &eos_reader_athena_hdf5;
}

/* The options are fields, axes, names, material and part; `rest` starts with the first. */
static void add_file(file_text *text, const char *rest) {
    put(text, PART "%s", rest);
    add_seed(text->bytes, text->size);
    text->size = 0;
}

static void seed_columns(const example *examples, size_t count) {
    file_text text = {0};
    for (const example *e = examples; e < examples + count; e++) {
        put(&text, "%s" PART PART "%s" PART "%s", e->text, e->axes ? e->axes : "",
            e->names ? e->names : "");
        add_file(&text, "");
    }
}

static void seed_sesame(encoding kind) {
    const record records[] = {{42, 101, "material. tin /source. a formula /", 0, {0}},
                              grid_record(42, 301, 2, 0, 2),
                              grid_record(42, 304, 3, 1, 3),
                              grid_record(42, 306, 1, 0, 3),
                              {42, 401, NULL, 9, {2, 0.1, 0.2, 100, 200, 0.1, 0.2, 2, 1}},
                              {7, 201, NULL, 5, {1, 1, 0.1, 0, 0}},
                              grid_record(7, 303, 2, 0, 3)};
    static const char *const options[] = {PART PART PART "tin" PART "cold", "P" PART PART PART "42",
                                          PART PART PART "7" PART "ion"};
    file_text text = {0};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        write_sesame(&text, kind, records, sizeof records / sizeof *records);
        add_file(&text, options[i]);
    }
}

#define COMPOSE_AXES PART PART PART PART PART "1\n3\n1.0\n2.0\n4.0\n" PART "1\n2\n10\n20\n" PART

/* What write_kind does not cover of a format. */
static void seed_variants(int kind) {
    file_text text = {0};
    if (kind >= SESAME_LITTLE && kind <= SESAME_ASCII2)
        seed_sesame((encoding[]){LITTLE, BIG, ASCII_22, ASCII2}[kind - SESAME_LITTLE]);
    if (kind == ANEOS)
        write_aneos(&text, 2, 4);
    if (kind == ATHTAB)
        write_athtab(&text, 2, 4, true);
    if (kind == IONMIX)
        write_ionmix(&text, 2, 4, false);
    if (kind == COMPOSE) {
        put(&text,
            "939 938 1\n0 1 0 1 2 3 4 5 6 7 0 8\n0 2 0 1 2 3 4 5 6 7 0\n0 3 0 2 2 3 4 5 6 7 0\n");
        add_file(&text,
                 PART PART PART PART PART "1\n3\n1\n1\n2\n" PART "1\n1\n0\n" PART "1\n1\n0\n" PART
                                          "0 1 0 1 0 0\n0 2 0 1 0 0\n0 3 0 1 0 0\n");
        write_compose(&text, 2);
        add_file(&text, COMPOSE_AXES "1\n1\n0.5\n" PART "1 1 1 1 2 10 0.5 11 0.25 1 999 56 26 0.1\n"
                                     "1 2 2 2 1 0 0.5 0\n");
    }
    if (text.size)
        add_file(&text, "");
}

static void seed_athena(bool is_text) {
    file_text text = {0};
    for (size_t i = 0; i < 2; i++) {
        if (is_text)
            write_athena_text(&text, (athena_shape){3, 2, 4, 2.0 * (double)i});
        else
            write_athena_binary(&text, (athena_shape){3, 2, 4, 2}, 4 + 4 * i);
        add_file(&text, "");
    }
}

static void seed_gas_files(const char *name) {
    for (const gas_file *file = gas_files; file < gas_files + GAS_FILES; file++)
        for (int with_fields = 0; with_fields < 2 && strcmp(name, file->format) == 0;
             with_fields++) {
            file_text text = {0};
            file->write(&text);
            add_file(&text, with_fields ? "P" : "");
        }
}

static void seed(const char *name) {
    seed_gas_files(name);
    if (strncmp(name, "athena-", 7) == 0)
        seed_athena(strcmp(name, "athena-text") == 0);
    if (strcmp(name, "columns") == 0 || strcmp(name, "matrix") == 0) {
        seed_columns(readable, sizeof readable / sizeof *readable);
        seed_columns(refused, sizeof refused / sizeof *refused);
    }
    if (strcmp(name, "columns") == 0) {
        file_text text = {0};
        put(&text, "%s", scene_file_text("phases.csv"));
        add_file(&text, "");
    }
    for (int kind = 0; kind < KINDS; kind++) {
        if (strcmp(name, kinds[kind].format) != 0)
            continue;
        file_text text;
        write_kind(&text, kind, 2);
        add_file(&text, kind == COMPOSE ? COMPOSE_AXES : "");
        write_kind(&text, kind, 2);
        add_file(&text, kind == COMPOSE ? "e" COMPOSE_AXES : kinds[kind].field);
        seed_variants(kind);
    }
}

/* AddressSanitizer fills new memory with this byte. */
static void check_every_value_is_set(const eos_table *table, bytes file) {
    static const char fill[] = "\xbe\xbe\xbe\xbe\xbe\xbe\xbe\xbe";
    if (memchr(file.data, *fill, file.size))
        return;
    for (size_t f = 0; f < eos_table_field_count(table); f++) {
        const eos_variable *field = eos_table_field(table, f);
        for (size_t i = 0; i < field->count; i++)
            require(memcmp((const char *)&field->values[i], fill, sizeof(double)) != 0);
    }
}

/* The notes on a table's phases are read in full only for a plan. */
static void follow_curve(const eos_table *table) {
    const eos_note *note;
    for (size_t i = 0; (note = eos_table_note(table, i)); i++) {
        if (strcmp(note->key, "libeos_saturation") != 0)
            continue;
        const eos_plan_options options = {
            .size = sizeof options, .get = "P,quality", .phases = "equilibrium"};
        const double at[] = {5, 1.5, 1};
        double out[2];
        eos_plan *plan;
        if (succeeded(eos_plan_create(&plan, table, &options)))
            require(eos_eval(plan, 1, (const double *[]){at, at + 1, at + 2},
                             (double *[]){out, out + 1}, NULL) == EOS_SUCCESS);
        eos_plan_destroy(plan);
    }
}

static void run(const char *name, bytes input) {
    const eos_reader *reader = find_reader(name);
    const bytes file = take_part(&input);
    write_file("eos.table", file);
    eos_open_options options = EOS_OPEN_OPTIONS_INIT;
    options.format = name;
    options.fields = take_text(&input);
    options.axes = take_text(&input);
    options.names = take_text(&input);
    options.material = take_text(&input);
    options.part = take_text(&input);
    options.limits = "memory=64MB";
    options.ion_mass = reader == &eos_reader_ionmix ? (double)(file.size % 2) : 0;
    static const char *const beside[] = {"eos.nb", "eos.yq", "eos.t", "eos.compo"};
    for (size_t i = 0; reader == &eos_reader_compose && i < sizeof beside / sizeof *beside; i++)
        write_file(beside[i], take_part(&input));

    static eos_probe probe;
    if (succeeded(eos_probe_read(&probe, "eos.table")))
        (void)reader->detect(&probe);
    eos_table *table;
    if (succeeded(eos_table_open(&table, "eos.table", &options))) {
        check_table(table);
        check_every_value_is_set(table, file);
        follow_curve(table);
    }
    eos_table_destroy(table);
    eos_material_list *list = NULL;
    if (reader->list && succeeded(eos_material_list_read(&list, "eos.table", &options)))
        for (size_t i = 0; i < list->count; i++)
            require(*list->materials[i].id && list->materials[i].name);
    eos_material_list_destroy(list);
}

const fuzz_target format_target = {.seed = seed, .run = run, .seeded_runs = 1000};
