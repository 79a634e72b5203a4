/* A plan's options, resolved against one table. */
#ifndef EOS_SRC_PLAN_QUESTION_H
#define EOS_SRC_PLAN_QUESTION_H

#include "block/block.h"
#include "fluid/fluid.h"
#include "names.h"
#include "table.h"
#include "units/units.h"

#include <eos/detail/solve/pair_index.h>

enum { EOS_METHOD_LINEAR, EOS_METHOD_CUBIC, EOS_METHOD_NEAREST, EOS_METHOD_CONSISTENT };
enum { EOS_COMPUTED_FIELDS = 7 };

/* Each output may need a field, beside an inverse's key and the four that derived ones use. */
#define EOS_MAX_USED_FIELDS (EOS_MAX_OUTPUTS + 5)

/* Inputs and outputs that do not come from the options. The strings must outlast the question. */
typedef struct eos_question_names {
    const char *inputs[EOS_MAX_RANK], *outputs[EOS_MAX_OUTPUTS];
    size_t input_count, output_count;
    bool for_states; /* the outputs are the members of a state, and one that is NULL is absent */
    /* A question about the same table, already prepared, whose stored fields this one uses. */
    const struct eos_question *owner;
} eos_question_names;

typedef struct eos_computed_field eos_computed_field;

typedef struct eos_question {
    const eos_table *stored; /* as the caller has it */
    const eos_table *table;  /* that, or a shallow copy whose variables the question has changed */
    eos_table *own_table;
    eos_computed_field *mass_densities; /* the nodes of an axis nb, if rho is given instead */
    eos_computed_field *computed[EOS_COMPUTED_FIELDS];
    bool only_stored; /* the thrust search reads the table itself */
    int method;
    size_t table_axis[EOS_MAX_RANK];
    const eos_variable *given[EOS_MAX_RANK];
    const eos_variable *key; /* the field that is given, if only one is */
    size_t solved;           /* how many axes are solved for */
    eos_detail_pair pair;
    eos_variable enthalpy; /* stands for the derived h among the inputs; it has no values */
    char enthalpy_units[EOS_UNITS_SIZE];
    bool is_degenerate; /* in a model: its two inputs do not fix the state */

    /* Of a fluid; see fluid.h. */
    eos_detail_fluid fluid;
    bool in_equilibrium;
    eos_single_phase *single_phase;     /* whose table is then the stored one */
    eos_variable quality;               /* it has no values */
    const eos_variable *entropy;        /* or NULL */
    const eos_variable *without_slopes; /* a derived quantity whose slopes have been asked for */

    const eos_variable **logs;
    size_t log_count;
    bool chooses_logs; /* then the traits of its own variables say what it chose */

    /* The fields to store. Until they are laid out, a source's `where` is an index here. */
    const eos_variable *fields[EOS_MAX_USED_FIELDS];
    uint32_t field_kinds[EOS_MAX_USED_FIELDS];
    size_t field_count;
    eos_variable *safe_cs; /* computed if it is asked for, and then like a field */
    const struct eos_question *owner;
    size_t material_count; /* in its plan, which share a cache */
    unsigned guide_sixths; /* its share of the room for guides */

    eos_detail_grid grid; /* all that does not depend on the nodes and values */
    eos_detail_output outputs[EOS_MAX_OUTPUTS];
    size_t output_count;

    eos_name_list given_list, get_list;
    const char *input_names[EOS_MAX_RANK];
    const char *output_names[EOS_MAX_OUTPUTS];
    char output_units[EOS_MAX_OUTPUTS][EOS_UNITS_SIZE];
} eos_question;

/* Whether options set given, get or a search, which a model and a path choose for themselves. */
bool eos_options_put_question(const eos_plan_options *options);

/* names is NULL to take them from the options. */
eos_status eos_question_create(eos_question **question, const eos_table *table,
                               const eos_plan_options *options, const eos_question_names *names);
void eos_question_destroy(eos_question *question);

const eos_variable *eos_question_axis(const eos_question *question, size_t dir);

/* logs.c: the first comes before any name is resolved, and the second once the inputs are. */
eos_status eos_question_begin_logs(eos_question *question, const char *text);
eos_status eos_question_read_logs(eos_question *question, const char *text);
bool eos_question_is_log(const eos_question *question, const eos_variable *variable);

/* Chooses the space of a computed field. */
eos_status eos_question_choose_log(const eos_question *question, eos_variable *field);

/* The option that names the spaces in use. The caller frees it; NULL if out of memory. */
char *eos_question_log_text(const eos_question *question);

/* Whether an axis is not among the inputs. */
bool eos_question_lacks_axis(const eos_question *question, size_t dir);

/* An axis or field as an operand. This is what makes a field be stored, unless it is one that a
 * fluid gives itself; the second stores it even so. */
eos_detail_source eos_question_source(eos_question *question, const eos_variable *variable);
eos_detail_source eos_question_stored_source(eos_question *question, const eos_variable *variable);

/* A file's title "logT" also finds T, but whoever writes it means to give or get the logarithm. */
eos_status eos_question_refuse_logarithm(const eos_variable *variable, const char *name);

/* Refuses a field that cannot be given. */
eos_status eos_question_check_invertible(const eos_question *question, const eos_variable *field);

/* computed.c: as eos_table_lookup and eos_table_find, but with s, mu_l and the other fields that
 * can be computed. Such a name is an error if the table cannot give it. */
eos_status eos_question_lookup(eos_question *question, const char *name,
                               const eos_variable **variable);
eos_status eos_question_find(eos_question *question, const char *name,
                             const eos_variable **variable);
bool eos_computed_can_give(const eos_table *table, const char *name);

/* Lists those that the table lacks but can give, and returns how many. It may set the message. */
size_t eos_computed_names(const eos_table *table, const char *names[EOS_COMPUTED_FIELDS]);
const eos_variable *eos_computed_variable(const eos_question *question, size_t index); /* or NULL */
bool eos_computed_follows_density(const eos_question *question, const eos_variable *variable);

/* Makes own_table. Like the next, it comes before any name is resolved. */
eos_status eos_question_own_table(eos_question *question);

/* If rho is given on a table over nb, makes that the axis. */
eos_status eos_question_give_mass_density(eos_question *question);

/* floors.c: the limits of an output that is this variable's value; then those of the option. */
void eos_question_limit_stored_cs(eos_question *question, size_t index, const eos_variable *field);
eos_status eos_question_read_floors(eos_question *question, const char *text);

/* outside.c: the policies of each axis, once the directions are known. */
eos_status eos_question_read_outside(eos_question *question, const char *text);

/* outputs.c: resolves output_names[index]. */
eos_status eos_question_resolve_output(eos_question *question, size_t index);

/* derived.c: the kind of output that a name asks for, or EOS_DETAIL_VALUE; and the rest of it. */
uint32_t eos_derived_kind(const char *name);
eos_status eos_derived_resolve(eos_question *question, size_t index);
eos_status eos_derived_resolve_output(eos_question *question, eos_detail_output *output,
                                      char *units);
void eos_derived_append_names(void);
#define EOS_SAFE_CS_NAME "safe:cs"
eos_status eos_derived_resolve_safe_cs(eos_question *question, size_t index);

/* For a table whose states form a surface: its density, and its third axis or NULL. The message of
 * a failure lacks its subject. */
eos_status eos_derived_find_surface(const eos_table *table, const eos_variable **density,
                                    const eos_variable **third);

#endif
