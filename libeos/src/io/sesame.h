/* Libraries of SESAME materials. Each encoding walks through its file and reports what it passes;
 * one walk lists the materials, and a second takes what is needed of the chosen one.
 *
 * Each encoding gives g/cm^3, K, GPa and MJ/kg. A material is chosen by its number, or by the name
 * in its table 101. Comments become the notes comment_101 and so on. Table 201 becomes the notes
 * atomic_number, atomic_mass, normal_density, bulk_modulus and exchange_coefficient. Text that is
 * cut between two tables cannot be told from a whole file. */
#ifndef EOS_SRC_IO_SESAME_H
#define EOS_SRC_IO_SESAME_H

#include "io/reader.h"
#include "text/lines.h"

typedef struct eos_sesame eos_sesame;
typedef eos_status eos_sesame_walk(eos_sesame *sesame, const eos_request *request);

/* The two functions of an eos_reader. */
eos_status eos_sesame_list(eos_material_list *list, const eos_request *request,
                           eos_sesame_walk *walk);
eos_status eos_sesame_read(eos_table **table, const eos_request *request, eos_sesame_walk *walk);

/* A walk calls one of these first, to pass over the materials before the chosen one. The first
 * gives how many those are. */
size_t eos_sesame_skip_materials(eos_sesame *sesame);
eos_status eos_sesame_skip_lines(eos_sesame *sesame, eos_lines *lines);

/* A walk calls this before a material's tables: in text at its first line, and otherwise with NULL.
 */
eos_status eos_sesame_begin_material(eos_sesame *sesame, int64_t material, const eos_lines *lines);

/* Whether the walk may stop. */
bool eos_sesame_is_done(const eos_sesame *sesame);

/* A walk calls this for each table, and hands over those that are wanted. */
bool eos_sesame_offer(eos_sesame *sesame, int64_t number);

bool eos_sesame_is_comment(int64_t number);
eos_status eos_sesame_take_comment(eos_sesame *sesame, int64_t number, eos_span text);

/* Gives room for the words, whose count the walk has checked against the file's size. The walk
 * fills it and then calls eos_sesame_take_words. */
eos_status eos_sesame_make_room(eos_sesame *sesame, double **words, size_t count);
eos_status eos_sesame_take_words(eos_sesame *sesame, int64_t number);

/* For the text encodings: runs a walk over the lines of the request's file. */
eos_status eos_sesame_walk_text(eos_sesame *sesame, const eos_request *request,
                                eos_status (*walk)(eos_sesame *sesame, eos_lines *lines));

/* For free-format text, after the walk. */
eos_status eos_sesame_check_last_number(eos_sesame *sesame, const eos_lines *lines);

/* These gather a comment's lines, to be handed over as one. */
eos_status eos_sesame_add_comment_line(eos_sesame *sesame, eos_span line);
eos_status eos_sesame_take_comment_lines(eos_sesame *sesame, int64_t number);

enum { EOS_SESAME_COMMENT_WIDTH = 80 };

/* "material 3720, table 301", for messages. */
typedef struct eos_sesame_place {
    char text[64];
} eos_sesame_place;
eos_sesame_place eos_sesame_place_of(int64_t material, int64_t number);

#endif
