/* The registry of readers, and what is done for all of them. */
#include "reader.h"

#include "check/notices.h"
#include "environment.h"
#include "error.h"
#include "fluid/review.h"
#include "formula/formula.h"
#include "units/convert.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const eos_reader *const readers[] = {
#define EOS_READER(name) &eos_reader_##name,
#include "readers.def"
#undef EOS_READER
    NULL};

const char *eos_format_name(size_t index) {
    const eos_reader *const *reader = readers;
    for (; *reader && index > 0; index--)
        reader++;
    return *reader ? (*reader)->name : NULL;
}

static void append_formats(void) {
    for (size_t i = 0; readers[i]; i++)
        eos_error_append("%s %s", i ? "," : "", readers[i]->name);
}

static eos_status choose_reader(const eos_reader **reader, const eos_probe *probe,
                                const eos_open_options *options) {
    const char *format = options->format;
    for (size_t i = 0; readers[i]; i++) {
        *reader = readers[i];
        const bool fits = !probe->is_folder || (*reader)->reads_folders;
        if (format && eos_name_equal_folded(format, (*reader)->name))
            return fits ? EOS_SUCCESS
                        : EOS_FAIL(EOS_ERROR_FILE, "this is a folder, not a %s file", format);
        const bool gives_way = (*reader)->gives_way && (options->axes || options->names);
        if (!format && fits && !gives_way && (*reader)->detect(probe))
            return EOS_SUCCESS;
    }
    if (!format && probe->is_folder)
        return EOS_FAIL(EOS_ERROR_FILE,
                        "this is a folder, and holds no CompOSE table (eos.thermo)");
    if (format)
        eos_error_set("unknown format \"%s\"; choose from", format);
    else
        eos_error_set("the format is not recognised; those known are");
    append_formats();
    return format ? EOS_ERROR_ARGUMENT : EOS_ERROR_FORMAT;
}

static eos_status read_formula(eos_table **table, const eos_request *request) {
    if (request->options.format || request->options.file_units)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "the option %s does not apply to a formula",
                        request->options.format ? "format" : "file_units");
    return eos_formula_make_table(table, request->path + strlen(EOS_FORMULA_PREFIX),
                                  &request->limits);
}

/* A formula is no file, and so is not among the formats. A file of its name comes first. */
static eos_status find_reader(const eos_reader **reader, eos_probe *probe, const char *path,
                              const eos_open_options *options) {
    static const eos_reader formula = {.name = "formula", .read = read_formula};
    *reader = &formula;
    if (strncmp(path, EOS_FORMULA_PREFIX, strlen(EOS_FORMULA_PREFIX)) == 0 &&
        access(path, F_OK) != 0)
        return EOS_SUCCESS;
    EOS_TRY(eos_probe_read(probe, path));
    EOS_TRY(choose_reader(reader, probe, options));
    if (probe->is_packed && (*reader)->is_binary)
        return EOS_FAIL_PACKED((*reader)->name);
    return EOS_SUCCESS;
}

static eos_status check_options(const eos_reader *reader, const eos_open_options *options) {
    const struct {
        unsigned bit;
        bool is_set;
        const char *name;
    } uses[] = {
        {EOS_HONOURS_PART, options->part && !eos_name_equal_folded(options->part, "total"), "part"},
        {EOS_HONOURS_AXES, options->axes != NULL, "axes"},
        {EOS_HONOURS_NAMES, options->names != NULL, "names"},
        {EOS_HONOURS_ION_MASS, options->ion_mass != 0, "ion_mass"}};
    for (size_t i = 0; i < sizeof uses / sizeof *uses; i++)
        if (uses[i].is_set && !(reader->honours & uses[i].bit))
            return EOS_FAIL(EOS_ERROR_ARGUMENT,
                            "the option %s does not apply to the format %s; leave it out",
                            uses[i].name, reader->name);
    if (!isfinite(options->ion_mass) || options->ion_mass < 0)
        return EOS_FAIL(EOS_ERROR_ARGUMENT,
                        "the option ion_mass is %s; give it in atomic mass units",
                        eos_number_text(options->ion_mass).text);
    return EOS_SUCCESS;
}

static void free_request(eos_request *request) {
    eos_name_map_free(&request->wanted);
    eos_name_list_free(&request->fields);
}

static eos_status list_wanted(eos_request *request) {
    eos_status status = eos_name_list_parse(&request->fields, request->options.fields, "fields");
    for (size_t i = 0; status == EOS_SUCCESS && i < request->fields.count; i++) {
        const char *name = request->fields.names[i], *meaning = eos_name_meaning(name);
        status = eos_name_map_add(&request->wanted, name, 0);
        if (status == EOS_SUCCESS && meaning)
            status = eos_name_map_add(&request->wanted, meaning, 0);
    }
    if (status != EOS_SUCCESS)
        free_request(request);
    return status;
}

/* On success the caller frees the request. */
static eos_status prepare(eos_request *request, const eos_reader **reader, eos_probe *probe,
                          const char *path, const eos_open_options *given) {
    *request = (eos_request){.path = path, .probe = probe, .options = EOS_OPEN_OPTIONS_INIT};
    eos_open_options *options = &request->options;
    EOS_TRY(eos_options_read(options, sizeof *options, given, "eos_open_options"));
    const char **texts[] = {&options->format, &options->material,  &options->part,
                            &options->units,  &options->fields,    &options->axes,
                            &options->names,  &options->file_units};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        if (*texts[i] && !**texts[i])
            *texts[i] = NULL;
    EOS_TRY(eos_limits_parse(&request->limits, options->limits));
    EOS_TRY(find_reader(reader, probe, path, options));
    EOS_TRY(check_options(*reader, options));
    return options->fields ? list_wanted(request) : EOS_SUCCESS;
}

eos_status eos_request_begin_table(const eos_request *request, eos_table **table, int order) {
    EOS_TRY(eos_table_begin(table, order));
    (*table)->limits = request->limits;
    return EOS_SUCCESS;
}

eos_status eos_request_expect_fields(const eos_request *request, const eos_table *table,
                                     size_t count) {
    size_t named = 0;
    for (size_t i = 0; i < request->fields.count; i++)
        named += !eos_table_lookup(table, request->fields.names[i]);
    return eos_table_expect_fields(table, request->fields.count && named < count ? named : count);
}

bool eos_request_wants(const eos_request *request, const char *name, const char *title) {
    const char *standard = eos_name_standard(name);
    return request->fields.count == 0 || eos_name_map_find(&request->wanted, name) ||
           (title && eos_name_map_find(&request->wanted, title)) ||
           (standard && eos_name_map_find(&request->wanted, standard));
}

static eos_status read_once(eos_table **table, const eos_reader *reader, const eos_request *request,
                            const eos_name_list *fields) {
    EOS_TRY(reader->read(table, request));
    const eos_phase_units as_read = eos_phase_units_of(*table);
    if (request->options.file_units)
        EOS_TRY(eos_table_state_units(*table, request->options.file_units));
    EOS_TRY(eos_phase_notes_review(*table, &as_read));
    return fields->count ? eos_table_keep_fields(*table, fields) : EOS_SUCCESS;
}

static eos_status read_fields(eos_table **table, const eos_reader *reader,
                              const eos_request *request) {
    const eos_status status = read_once(table, reader, request, &request->fields);
    if (request->fields.count == 0 || (status != EOS_ERROR_NAME && status != EOS_ERROR_TABLE))
        return status;

    /* A name may be wrong, and only the whole table can tell which are right. */
    eos_request whole = *request;
    whole.options.fields = NULL;
    whole.fields = (eos_name_list){0, NULL};
    eos_table_destroy(*table);
    *table = NULL;
    return read_once(table, reader, &whole, &request->fields);
}

static eos_status check_material(const eos_table *table, const char *wanted) {
    const char *id = eos_table_note_text(table, EOS_NOTE_MATERIAL);
    const char *name = eos_table_note_text(table, EOS_NOTE_MATERIAL_NAME);
    if (!id && !name)
        return EOS_FAIL(
            EOS_ERROR_ARGUMENT,
            "the file holds one table and names no material; leave the option material out");
    const eos_material material = {id ? id : name, name ? name : ""};
    size_t index;
    return eos_material_list_choose(&(eos_material_list){1, &material}, wanted, &index);
}

/* A converted file keeps the notes that say where its numbers first came from. */
static eos_status add_provenance(eos_table *table, const char *key, const char *text) {
    return eos_table_note_text(table, key) ? EOS_SUCCESS : eos_table_add_note(table, key, text);
}

static eos_status load(eos_table **table, const eos_reader *reader, const eos_request *request) {
    EOS_TRY(read_fields(table, reader, request));
    if (request->options.material && !reader->list)
        EOS_TRY(check_material(*table, request->options.material));
    EOS_TRY(eos_table_notice_defects(*table));
    if (request->options.units)
        EOS_TRY(eos_table_convert_units(*table, request->options.units));
    EOS_TRY(add_provenance(*table, EOS_NOTE_SOURCE, request->path));
    return add_provenance(*table, EOS_NOTE_FORMAT, reader->name);
}

/* Detection tries things that fail, and a call that succeeds must leave the message as it was. */
static eos_status conclude(eos_status status, const char *path, char *old_message) {
    if (status != EOS_SUCCESS)
        eos_error_prepend("%s: ", path);
    else if (old_message)
        eos_error_set("%s", old_message);
    free(old_message);
    return status;
}

eos_status eos_table_open(eos_table **table, const char *path, const eos_open_options *options) {
    EOS_OWN_ENVIRONMENT;
    if (table)
        *table = NULL;
    if (!table || !path)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "eos_table_open was given a NULL argument");
    eos_probe probe;
    eos_request request;
    const eos_reader *reader;
    char *old_message = strdup(eos_last_error());
    eos_status status = prepare(&request, &reader, &probe, path, options);
    if (status == EOS_SUCCESS) {
        status = load(table, reader, &request);
        free_request(&request);
    }
    if (status != EOS_SUCCESS) {
        eos_table_destroy(*table);
        *table = NULL;
    }
    return conclude(status, path, old_message);
}

static eos_status list_materials(eos_material_list *list, const char *path,
                                 const eos_open_options *options) {
    eos_probe probe;
    eos_request request;
    const eos_reader *reader;
    EOS_TRY(prepare(&request, &reader, &probe, path, options));
    request.options.material = NULL;
    const eos_status status =
        reader->list ? reader->list(list, &request) : eos_material_list_add(list, "", "");
    free_request(&request);
    return status;
}

eos_status eos_material_list_read(eos_material_list **list, const char *path,
                                  const eos_open_options *options) {
    EOS_OWN_ENVIRONMENT;
    if (list)
        *list = NULL;
    if (!list || !path)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "eos_material_list_read was given a NULL argument");
    char *old_message = strdup(eos_last_error());
    *list = calloc(1, sizeof **list);
    const eos_status status =
        *list ? list_materials(*list, path, options) : EOS_FAIL_MEMORY("the list of materials");
    if (status != EOS_SUCCESS) {
        eos_material_list_destroy(*list);
        *list = NULL;
    }
    return conclude(status, path, old_message);
}
