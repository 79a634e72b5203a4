#include "review.h"

#include "error.h"
#include "fluid.h"
#include "thermo/thermo.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const names[] = {"rho", "T", "P", "e", "s", "cs"};
enum { RHO, T, P, E, S, WIDTH = sizeof names / sizeof *names, CAUSE_SIZE = 256 };

/* Of a value that has been printed to five digits. */
#define PRINTING 1e-4

/* Of the curve's pressure, between its rows. */
#define NEAR 5e-3

eos_phase_units eos_phase_units_of(const eos_table *table) {
    eos_phase_units units;
    for (size_t i = 0; i < WIDTH; i++) {
        const eos_variable *variable = eos_table_lookup(table, names[i]);
        if (!variable || !*variable->units ||
            !eos_unit_parse(&units.of[i], variable->units, names[i]))
            units.of[i] = (eos_unit){.factor = NAN};
    }
    return units;
}

static void find_restated(char *cause, const eos_table *table, const eos_phase_units *as_read) {
    const eos_phase_units now = eos_phase_units_of(table);
    const size_t used = eos_table_note_text(table, EOS_NOTE_METASTABLE) ? WIDTH : P + 1;
    for (size_t i = 0; i < used && !*cause; i++)
        if (isgreater(fabs(now.of[i].factor / as_read->of[i].factor - 1), 1e-12) ||
            (!isnan(as_read->of[i].factor) && now.of[i].offset != as_read->of[i].offset))
            snprintf(cause, CAUSE_SIZE, "file_units changes the units of %s", names[i]);
}

typedef struct review {
    const eos_table *table;
    const eos_variable *variables[WIDTH];
    int axes[2]; /* of rho and T */
    eos_phase_units units;
    double absolute_zero;
    eos_note_rows curve, metastable;
} review;

static bool find_node(const review *r, const double *state, size_t *node) {
    size_t at[2];
    if (!eos_note_find_node(r->variables[RHO], 0, state[RHO], &at[RHO]) ||
        !eos_note_find_node(r->variables[T], r->absolute_zero, state[T], &at[T]))
        return false;
    *node = at[RHO] * r->table->strides[r->axes[RHO]] + at[T] * r->table->strides[r->axes[T]];
    return true;
}

/* A metastable state's free energy exceeds the mixture's by the work that took it past the curve,
 * which is less than its excess pressure times the volume that it has lost or gained. */
static bool fits_mixture(const review *r, const double *state, size_t node, double saturated) {
    if (!r->variables[E] || !r->variables[S])
        return true;
    const eos_unit *unit = r->units.of;
    const double kelvins = state[T] * unit[T].factor + unit[T].offset;
    const double e = r->variables[E]->values[node] * unit[E].factor,
                 heat = r->variables[S]->values[node] * unit[S].factor * kelvins;
    const double excess =
        (state[E] * unit[E].factor - e) - (state[S] * unit[S].factor * kelvins - heat);
    const double work = (state[P] - r->variables[P]->values[node]) * unit[P].factor *
                        (1 / saturated - 1 / state[RHO]) / unit[RHO].factor;
    return !isgreater(fabs(excess), 2 * fabs(work) + PRINTING * (fabs(e) + fabs(heat)));
}

/* Only a table that holds mixtures has metastable states, and each stands at one of those. A state
 * or two may disagree where a hole has been filled. */
static void find_edited(char *cause, const review *r) {
    size_t met = 0, misfits[2] = {0, 0};
    for (size_t k = 0; k < r->metastable.count; k++) {
        const double *state = r->metastable.values + k * WIDTH;
        double ln_P, vapour, liquid;
        size_t node;
        if (!find_node(r, state, &node) ||
            !eos_curve_at(&r->curve, r->absolute_zero, state[T], &ln_P, &vapour, &liquid))
            continue;
        met++;
        const bool is_vapour = state[RHO] < (vapour + liquid) / 2;
        misfits[0] += isgreater(fabs(r->variables[P]->values[node] / exp(ln_P) - 1), NEAR);
        misfits[1] += !fits_mixture(r, state, node, is_vapour ? vapour : liquid);
    }
    if (misfits[0] > 2 + met / 10)
        snprintf(cause, CAUSE_SIZE, "its pressure is not the table's");
    else if (misfits[1] > 2 + met / 10)
        snprintf(cause, CAUSE_SIZE, "its metastable states do not fit the table's e and s");
}

/* A table that is in equilibrium by default has no plateau above its curve, unless the end of its
 * file is missing. */
static void find_cut(char *cause, const review *r) {
    const char *phases = eos_table_note_text(r->table, EOS_NOTE_PHASES);
    const eos_variable *heat = r->variables[T];
    if (!phases || strcmp(phases, "equilibrium") != 0)
        return;
    const double top = r->curve.count
                           ? r->curve.values[(r->curve.count - 1) * EOS_CURVE_COLUMNS + EOS_CURVE_T]
                           : -INFINITY;
    size_t row = 0;
    while (row < heat->count &&
           heat->values[row] - r->absolute_zero <= (top - r->absolute_zero) * (1 + PRINTING))
        row++;
    if (row == heat->count)
        return;
    const size_t step = r->table->strides[r->axes[RHO]];
    const double *p = r->variables[P]->values + row * r->table->strides[r->axes[T]];
    for (size_t i = 2; i < r->variables[RHO]->count; i++, p += step)
        if (isgreater(*p, 0) && p[step] == *p && p[2 * step] == *p)
            snprintf(cause, CAUSE_SIZE,
                     "it does not reach the plateau at %.60s = %s, as in a file that was cut short",
                     heat->name, eos_number_text(heat->values[row]).text);
}

static eos_status read_notes(review *r) {
    const char *phases = eos_table_note_text(r->table, EOS_NOTE_PHASES);
    if (phases && strcmp(phases, "equilibrium") != 0 && strcmp(phases, "as-given") != 0)
        return EOS_FAIL(
            EOS_ERROR_FORMAT,
            "needs equilibrium or as-given in the note " EOS_NOTE_PHASES ", not \"%.40s\"", phases);
    EOS_TRY(eos_curve_read(&r->curve, r->table));
    return eos_note_rows_read(&r->metastable, r->table, EOS_NOTE_METASTABLE, names, WIDTH);
}

static eos_status find_cause(char *cause, const eos_table *table) {
    review r = {.table = table, .units = eos_phase_units_of(table)};
    for (size_t i = 0; i < WIDTH; i++) {
        r.variables[i] = eos_table_lookup(table, names[i]);
        /* Arithmetic on an array often drops its units, and the edit must still be noticed. */
        if (isnan(r.units.of[i].factor))
            r.units.of[i].factor = 1;
    }
    for (size_t i = RHO; i <= T; i++)
        r.axes[i] = eos_table_axis_index(table, r.variables[i]);
    const eos_status status = read_notes(&r);
    if (status == EOS_SUCCESS && table->rank == 2 && r.axes[RHO] >= 0 && r.axes[T] >= 0 &&
        r.variables[P]) {
        r.absolute_zero = eos_thermo_absolute_zero(r.variables[T]->units);
        find_cut(cause, &r);
        if (r.curve.count > 0)
            find_edited(cause, &r);
    }
    free(r.curve.values);
    free(r.metastable.values);
    if (status == EOS_ERROR_FORMAT)
        eos_error_prepend("the table ");
    /* Units that are not known keep no one from reading the table. */
    return status == EOS_ERROR_QUESTION ? EOS_SUCCESS : status;
}

static bool is_phase_note(const eos_note *note) {
    static const char *const keys[] = EOS_PHASE_NOTES;
    for (const char *const *key = keys; *key; key++)
        if (strcmp(note->key, *key) == 0)
            return true;
    return false;
}

eos_status eos_phase_notes_review(eos_table *table, const eos_phase_units *as_read) {
    char cause[CAUSE_SIZE] = "", notice[2 * CAUSE_SIZE];
    if (as_read && eos_table_note_text(table, EOS_NOTE_SATURATION))
        find_restated(cause, table, as_read);
    if (!*cause)
        EOS_TRY(find_cause(cause, table));
    if (!*cause)
        return EOS_SUCCESS;
    size_t kept = 0;
    for (size_t i = 0; i < table->note_count; i++)
        if (is_phase_note(&table->notes[i]))
            eos_note_free(&table->notes[i]);
        else
            table->notes[kept++] = table->notes[i];
    table->note_count = kept;
    snprintf(notice, sizeof notice, "the stored saturation curve is left out, since %s", cause);
    return eos_table_add_note(table, EOS_NOTE_NOTICE, notice);
}
