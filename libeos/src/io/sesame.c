#include "io/sesame.h"

#include "io/sesame_directory.h"
#include "io/sesame_tables.h"
#include "io/steps.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DESCRIPTION = 101, MOST_PARTS = 32, LONGEST_COMMENT = 1 << 20 };

struct eos_sesame {
    const eos_request *request;
    eos_sesame_directory *directory; /* on the first walk */
    eos_table *table;                /* on the second */
    size_t chosen, begun;            /* the material's index, and how many have been met */
    eos_line_mark start;             /* of the chosen material */
    eos_checkpoints *checkpoints;    /* on the way there, in gzip */
    int64_t material;
    const eos_sesame_part *part;
    const eos_sesame_part *passed[MOST_PARTS]; /* the chosen material's other parts */
    size_t passed_count;
    bool has_part;
    double *words;
    size_t word_count;
    char *comment;
    size_t comment_length;
};

eos_sesame_place eos_sesame_place_of(int64_t material, int64_t number) {
    eos_sesame_place place;
    snprintf(place.text, sizeof place.text, "material %" PRId64 ", table %" PRId64, material,
             number);
    return place;
}

size_t eos_sesame_skip_materials(eos_sesame *sesame) {
    return sesame->begun = sesame->chosen;
}

eos_status eos_sesame_skip_lines(eos_sesame *sesame, eos_lines *lines) {
    if (sesame->start.offset <= lines->input.given)
        return EOS_SUCCESS; /* it is near */
    eos_sesame_skip_materials(sesame);
    return eos_lines_seek(lines, sesame->start, sesame->checkpoints);
}

eos_status eos_sesame_begin_material(eos_sesame *sesame, int64_t material, const eos_lines *lines) {
    char id[24];
    snprintf(id, sizeof id, "%" PRId64, material);
    sesame->material = material;
    sesame->begun++;
    if (sesame->directory)
        return eos_sesame_directory_add(sesame->directory, id,
                                        lines ? eos_lines_mark(lines) : (eos_line_mark){0, 0});
    if (sesame->begun == sesame->chosen + 1 &&
        strcmp(id, eos_table_note_text(sesame->table, EOS_NOTE_MATERIAL)) != 0)
        return EOS_FAIL(EOS_ERROR_FILE, "the file changed while it was being read");
    return EOS_SUCCESS;
}

bool eos_sesame_is_done(const eos_sesame *sesame) {
    return sesame->table && sesame->begun > sesame->chosen + 1;
}

bool eos_sesame_is_comment(int64_t number) {
    return (number >= 101 && number <= 199) || (number >= 10101 && number <= 10199);
}

/* The saturation curve belongs to the whole equation of state, with its loops or without. */
static bool is_own_curve(const eos_sesame *sesame, int64_t number) {
    return number == EOS_SESAME_CURVE &&
           (sesame->part->number == EOS_SESAME_TOTAL || sesame->part->number == EOS_SESAME_MAXWELL);
}

bool eos_sesame_offer(eos_sesame *sesame, int64_t number) {
    if (sesame->directory)
        return number == DESCRIPTION;
    if (sesame->begun != sesame->chosen + 1)
        return false;
    const eos_sesame_part *part = eos_sesame_part_of(number);
    if (part && sesame->passed_count < MOST_PARTS)
        sesame->passed[sesame->passed_count++] = part;
    return part == sesame->part || is_own_curve(sesame, number) || number == EOS_SESAME_CONSTANTS ||
           eos_sesame_is_comment(number);
}

/* A description reads "material. iron (z=26, a=55.85) /source. ...". */
static eos_status name_material(eos_material *material, eos_span description) {
    static const char label[] = "material";
    description = eos_span_trim(description);
    if (!eos_span_equals_folded(eos_span_cut(description, 0, sizeof label - 1), label))
        return EOS_SUCCESS;
    eos_span name = eos_span_cut(description, sizeof label, EOS_SESAME_COMMENT_WIDTH);
    static const char *const stops[] = {"/", "(z", "(Z", "( z"};
    for (size_t i = 0; i < sizeof stops / sizeof *stops; i++) {
        const char *stop = eos_span_find(name, stops[i]);
        name.end = stop ? stop : name.end;
    }
    char *copy = eos_span_copy(eos_span_trim(name));
    if (!copy)
        return EOS_FAIL_MEMORY("the list of materials");
    free((void *)material->name);
    material->name = copy;
    return EOS_SUCCESS;
}

eos_status eos_sesame_take_comment(eos_sesame *sesame, int64_t number, eos_span text) {
    if (sesame->directory)
        return name_material((eos_material *)&sesame->directory->list.materials[sesame->begun - 1],
                             text);
    char key[32];
    snprintf(key, sizeof key, "comment_%" PRId64, number);
    return eos_step_note_span(sesame->table, key, text);
}

eos_status eos_sesame_walk_text(eos_sesame *sesame, const eos_request *request,
                                eos_status (*walk)(eos_sesame *sesame, eos_lines *lines)) {
    eos_lines lines;
    eos_status status = eos_lines_open(&lines, request->path, &request->limits);
    if (status == EOS_SUCCESS)
        status = walk(sesame, &lines);
    if (status == EOS_SUCCESS && sesame->directory)
        status = eos_input_verify(&lines.input);
    eos_lines_close(&lines);
    return status;
}

eos_status eos_sesame_check_last_number(eos_sesame *sesame, const eos_lines *lines) {
    return sesame->table ? eos_step_check_last_number(sesame->table, lines) : EOS_SUCCESS;
}

eos_status eos_sesame_add_comment_line(eos_sesame *sesame, eos_span line) {
    const size_t length = eos_span_length(line);
    if (sesame->comment_length + length > LONGEST_COMMENT)
        return EOS_FAIL(EOS_ERROR_LIMIT, "material %" PRId64 " has a comment of over %d bytes",
                        sesame->material, LONGEST_COMMENT);
    char *comment = realloc(sesame->comment, sesame->comment_length + length + 1);
    if (!comment)
        return EOS_FAIL_MEMORY("a comment");
    sesame->comment = comment;
    memcpy(comment + sesame->comment_length, line.begin, length);
    sesame->comment_length += length;
    /* A full line may stop inside a word; a short one has lost its padding. */
    if (length < EOS_SESAME_COMMENT_WIDTH)
        comment[sesame->comment_length++] = ' ';
    return EOS_SUCCESS;
}

eos_status eos_sesame_take_comment_lines(eos_sesame *sesame, int64_t number) {
    if (sesame->comment_length == 0)
        return EOS_SUCCESS;
    const eos_span text = {sesame->comment, sesame->comment + sesame->comment_length};
    sesame->comment_length = 0;
    return eos_sesame_take_comment(sesame, number, text);
}

eos_status eos_sesame_make_room(eos_sesame *sesame, double **words, size_t count) {
    EOS_TRY(
        eos_limits_check_values(&sesame->request->limits, (double)count, "reading the file needs"));
    free(sesame->words);
    *words = sesame->words = calloc(count + 1, sizeof **words);
    sesame->word_count = count;
    return *words ? EOS_SUCCESS : EOS_FAIL_MEMORY("a SESAME table");
}

static eos_status note_constants(eos_table *table, const double *words, size_t count) {
    /* Files disagree about the units of the bulk modulus. */
    static const struct {
        const char *key, *units;
    } notes[] = {{"atomic_number", NULL},
                 {"atomic_mass", NULL},
                 {"normal_density", "g/cm^3"},
                 {"bulk_modulus", NULL},
                 {"exchange_coefficient", NULL}};
    for (size_t i = 0; i < count && i < sizeof notes / sizeof *notes; i++)
        EOS_TRY(eos_step_note_number(table, notes[i].key, words[i], notes[i].units));
    return EOS_SUCCESS;
}

eos_status eos_sesame_take_words(eos_sesame *sesame, int64_t number) {
    if (number == EOS_SESAME_CONSTANTS)
        return note_constants(sesame->table, sesame->words, sesame->word_count);
    if (is_own_curve(sesame, number))
        return eos_sesame_add_curve(sesame->table, sesame->words, sesame->word_count);
    const eos_status status =
        sesame->has_part ? EOS_FAIL(EOS_ERROR_FORMAT, "it occurs twice")
                         : eos_sesame_add_part(sesame->table, sesame->request, sesame->part,
                                               sesame->words, sesame->word_count);
    sesame->has_part = true;
    if (status != EOS_SUCCESS)
        eos_error_prepend("%s: ", eos_sesame_place_of(sesame->material, number).text);
    return status;
}

static eos_status run(eos_sesame *sesame, eos_sesame_walk *walk) {
    const eos_status status = walk(sesame, sesame->request);
    free(sesame->words);
    free(sesame->comment);
    return status;
}

/* The caller releases the directory, also after a failure. */
static eos_status find_directory(eos_sesame_directory **directory, const eos_request *request,
                                 eos_sesame_walk *walk) {
    EOS_TRY(eos_sesame_directory_take(directory, request->probe, (eos_sesame_encoding *)walk));
    if (!(*directory)->is_whole)
        EOS_TRY(run(&(eos_sesame){.request = request, .directory = *directory}, walk));
    (*directory)->is_whole = true;
    return EOS_SUCCESS;
}

eos_status eos_sesame_list(eos_material_list *list, const eos_request *request,
                           eos_sesame_walk *walk) {
    eos_sesame_directory *directory;
    eos_status status = find_directory(&directory, request, walk);
    for (size_t i = 0; status == EOS_SUCCESS && i < directory->list.count; i++)
        status = eos_material_list_add(list, directory->list.materials[i].id,
                                       directory->list.materials[i].name);
    eos_sesame_directory_release(directory);
    return status;
}

static eos_status fail_missing_part(const eos_sesame *sesame, const char *id) {
    eos_error_set("material %s has no part ", id);
    eos_sesame_part_append(sesame->part, true);
    eos_error_append(sesame->passed_count ? "; it has " : ", nor any other");
    for (size_t i = 0; i < sesame->passed_count; i++)
        eos_sesame_part_append(sesame->passed[i], i == 0);
    return EOS_ERROR_NAME;
}

static eos_status begin_table(eos_table **table, eos_sesame *sesame,
                              const eos_sesame_directory *directory) {
    const eos_request *request = sesame->request;
    EOS_TRY(eos_material_list_choose(&directory->list, request->options.material, &sesame->chosen));
    const eos_material *material = &directory->list.materials[sesame->chosen];
    sesame->start = directory->starts[sesame->chosen];
    EOS_TRY(eos_request_begin_table(request, table, EOS_ORDER_FORTRAN));
    sesame->table = *table;
    EOS_TRY(eos_table_add_note(*table, EOS_NOTE_MATERIAL, material->id));
    EOS_TRY(eos_step_note_span(*table, EOS_NOTE_MATERIAL_NAME, eos_span_of(material->name)));
    return eos_step_note_number(*table, "sesame_table", sesame->part->number, NULL);
}

eos_status eos_sesame_read(eos_table **table, const eos_request *request, eos_sesame_walk *walk) {
    eos_sesame sesame = {.request = request};
    EOS_TRY(eos_sesame_part_choose(&sesame.part, request->options.part));
    eos_sesame_directory *directory;
    eos_status status = find_directory(&directory, request, walk);
    if (status == EOS_SUCCESS)
        status = begin_table(table, &sesame, directory);
    /* Other threads can have the directory back at once, unless this walk adds to it. */
    if (status == EOS_SUCCESS && request->probe->is_packed) {
        sesame.checkpoints = &directory->checkpoints;
    } else {
        eos_sesame_directory_release(directory);
        directory = NULL;
    }
    if (status == EOS_SUCCESS)
        status = run(&sesame, walk);
    eos_sesame_directory_release(directory);
    EOS_TRY(status);
    return sesame.has_part
               ? eos_table_finish(*table)
               : fail_missing_part(&sesame, eos_table_note_text(*table, EOS_NOTE_MATERIAL));
}
