/* A table that is stored in equilibrium holds mixtures inside its saturation curve. A cell that the
 * curve cuts needs one phase at all its corners instead, so that the phase is right up to the line.
 */
#include "fluid.h"

#include "error.h"
#include "thermo/computed.h"
#include "thermo/thermo.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The first four are columns of the metastable note, after rho and T. */
static const char *const columns[] = {"rho", "T", "P", "e", "s", "cs", "a"};
enum { P, E, S, CS, A, NOTE_WIDTH = 6 };

/* How level P is along a tie line, and how near to the curve's own. */
#define LEVEL 1e-5
#define NEAR 0.05

typedef struct work {
    eos_single_phase *made;
    const eos_variable *T, *rho;
    size_t per_T, per_rho; /* strides */
    double absolute_zero;
    double pressure_scale, entropy_scale; /* if the entropy is computed */
} work;

/* Marks the nodes of an isotherm that lie on a tie line. Those of a loop are one phase already. */
static void mark_mixtures(const work *w, size_t j) {
    double ln_P, vapour, liquid, least = INFINITY, greatest = -INFINITY;
    if (!eos_curve_at(&w->made->curve, w->absolute_zero, w->T->values[j], &ln_P, &vapour, &liquid))
        return;
    /* A coarse curve may misplace the line's ends, so its middle tells its pressure. */
    const double *pressure = w->made->values[P] + j * w->per_T, *rho = w->rho->values;
    size_t first = 0, end;
    while (first < w->rho->count && rho[first] <= vapour)
        first++;
    for (end = first; end < w->rho->count && rho[end] < liquid;)
        end++;
    const size_t margin = (end - first) / 4;
    for (size_t i = first + margin; i + margin < end; i++) {
        least = fmin(least, pressure[i * w->per_rho]);
        greatest = fmax(greatest, pressure[i * w->per_rho]);
    }
    if (!(least <= greatest && greatest - least <= LEVEL * fabs(greatest) &&
          fabs(greatest - exp(ln_P)) <= (end - first > 1 ? NEAR : LEVEL) * exp(ln_P)))
        return;
    for (size_t i = first - (first > 0); i <= end && i < w->rho->count; i++)
        w->made->is_continued[j * w->per_T + i * w->per_rho] =
            islessequal(fabs(pressure[i * w->per_rho] - greatest),
                        (i < first || i == end ? 1e-4 * LEVEL : LEVEL) * fabs(greatest));
}

/* A computed entropy has a zero of its own, so a metastable state's follows from the mixture's at
 * its node. Their free energies differ by the work done against the excess pressure. */
static double metastable_entropy(const work *w, const double *state, size_t node) {
    double *const *mixture = w->made->values, ln_P, vapour, liquid;
    const double rho = state[0], T = state[1], P_sat = mixture[P][node];
    eos_curve_at(&w->made->curve, w->absolute_zero, T, &ln_P, &vapour, &liquid);
    const double saturated = rho < (vapour + liquid) / 2 ? vapour : liquid;
    const double excess =
        eos_thermo_work(saturated, P_sat, rho, state[2 + P]) - P_sat * (1 / saturated - 1 / rho);
    const double heat = state[2 + E] - mixture[E][node] - w->pressure_scale * excess;
    return mixture[S][node] + heat / (T - w->absolute_zero) / w->entropy_scale;
}

static void put_metastable(const work *w, const eos_note_rows *rows) {
    for (const double *row = rows->values; row < rows->values + rows->count * NOTE_WIDTH;
         row += NOTE_WIDTH) {
        size_t i, j;
        if (!eos_note_find_node(w->rho, 0, row[0], &i) ||
            !eos_note_find_node(w->T, w->absolute_zero, row[1], &j))
            continue;
        const size_t node = i * w->per_rho + j * w->per_T;
        if (!w->made->is_continued[node])
            continue;
        w->made->is_continued[node] = false;
        const double s = w->made->entropy ? metastable_entropy(w, row, node) : row[2 + S];
        for (size_t f = P; f <= CS; f++)
            if (w->made->values[f])
                w->made->values[f][node] = f == S ? s : row[2 + f];
    }
}

/* Carries the nodes `edge` and `beyond` on to node i. The pressure of a thin vapour is linear in
 * density, and its other fields in the logarithm of that. */
static void continue_to(const work *w, size_t row, size_t i, size_t edge, size_t beyond) {
    const double *rho = w->rho->values;
    const double along = edge == beyond ? 0 : (rho[i] - rho[edge]) / (rho[edge] - rho[beyond]);
    const double along_log = edge != beyond && rho[beyond] > 0 && i > edge
                                 ? log(rho[i] / rho[edge]) / log(rho[edge] / rho[beyond])
                                 : along;
    for (size_t f = 0; f < EOS_SINGLE_PHASE_FIELDS; f++) {
        double *y = w->made->values[f];
        if (!y)
            continue;
        const double at_edge = y[row + edge * w->per_rho];
        const double rise = f == CS ? 0 : at_edge - y[row + beyond * w->per_rho];
        y[row + i * w->per_rho] = f == P && edge == beyond && i > edge && rho[edge] > 0
                                      ? at_edge * rho[i] / rho[edge]
                                      : at_edge + rise * (f == P ? along : along_log);
    }
}

/* The vapour goes on up to the critical density, and the liquid down to it. Where a phase lies
 * beyond the table, the other fills the line. */
static void continue_phases(const work *w, size_t j, double critical_density) {
    const size_t count = w->rho->count, row = j * w->per_T;
    size_t first = 0, end = count;
    while (first < count && !w->made->is_continued[row + first * w->per_rho])
        first++;
    while (end > first && !w->made->is_continued[row + (end - 1) * w->per_rho])
        end--;
    for (size_t i = first; i < end; i++) {
        const bool is_vapour = w->rho->values[i] < critical_density;
        w->made->is_continued[row + i * w->per_rho] = true;
        if (is_vapour && first > 0)
            continue_to(w, row, i, first - 1, first - 1 - (first > 1));
        else if (!is_vapour && end < count)
            continue_to(w, row, i, end, end + (end + 1 < count));
    }
}

/* A SESAME table may lack the thinnest vapour, which then is an ideal gas. One that has been
 * cropped has lost more than that. */
static eos_status require_vapour(const work *w, double critical_density) {
    double ln_P, vapour, liquid;
    if (eos_curve_at(&w->made->curve, w->absolute_zero, w->T->values[0], &ln_P, &vapour, &liquid) &&
        w->rho->values[0] >
            (eos_table_note_text(&w->made->table, EOS_NOTE_METASTABLE) ? vapour : critical_density))
        return EOS_FAIL(EOS_ERROR_QUESTION, "needs the vapour, and at %s = %s the table has none",
                        w->T->name, eos_number_text(w->T->values[0]).text);
    return EOS_SUCCESS;
}

static bool has_scale(const eos_table *table, const char *name) {
    const eos_variable *field = eos_table_lookup(table, name);
    double scale;
    return !field || eos_thermo_energy_scale(table, field, &scale) == EOS_SUCCESS;
}

/* An s or a in units that are not known is looked up as any other field is, without the lever rule,
 * and so it must keep its mixtures. */
static bool is_mixed_by_lever(const eos_table *table, size_t f) {
    return (f != S && f != A) || (has_scale(table, "s") && has_scale(table, columns[2 + f]));
}

static eos_status copy_fields(eos_single_phase *made, const eos_table *table) {
    made->table = *table;
    made->table.fields = malloc(table->field_count * sizeof *table->fields);
    made->is_continued = calloc(table->node_count, 1);
    if (!made->table.fields || !made->is_continued)
        return EOS_FAIL_MEMORY("the phases");
    memcpy(made->table.fields, table->fields, table->field_count * sizeof *table->fields);
    for (size_t f = 0; f < EOS_SINGLE_PHASE_FIELDS; f++) {
        const eos_variable *field = eos_table_lookup(table, columns[2 + f]);
        if (!field || !is_mixed_by_lever(table, f) || (f == S && !eos_thermo_is_stated(field)))
            continue;
        if (!(made->values[f] = malloc(table->node_count * sizeof(double))))
            return EOS_FAIL_MEMORY("the phases");
        made->table.fields[field - table->fields].values =
            memcpy(made->values[f], field->values, table->node_count * sizeof(double));
    }
    return EOS_SUCCESS;
}

/* The laws that give an entropy hold among the table's own states, and not among continued ones. */
static eos_status compute_entropy(work *w, const eos_table *table) {
    char units[EOS_UNITS_SIZE];
    eos_scales scales;
    if (eos_thermo_is_stated(eos_table_lookup(table, "s")) ||
        eos_thermo_entropy(table, units, NULL) != EOS_SUCCESS)
        return EOS_SUCCESS;
    EOS_TRY(eos_thermo_scales(&scales, table, w->rho, eos_table_lookup(table, "P"),
                              eos_table_lookup(table, "e")));
    EOS_TRY(eos_thermo_energy_scale(table, &(eos_variable){.name = "s"}, &w->entropy_scale));
    w->pressure_scale = scales.pressure;
    if (!(w->made->entropy = w->made->values[S] = malloc(table->node_count * sizeof(double))))
        return EOS_FAIL_MEMORY("the phases");
    return eos_thermo_entropy(table, units, w->made->values[S]);
}

eos_status eos_single_phase_make(eos_single_phase **made, const eos_table *table,
                                 const size_t *axes) {
    *made = NULL;
    if (!eos_table_note_text(table, EOS_NOTE_SATURATION))
        return EOS_SUCCESS;
    if (!(*made = calloc(1, sizeof **made)))
        return EOS_FAIL_MEMORY("the phases");
    EOS_TRY(eos_curve_read(&(*made)->curve, table));
    EOS_TRY(copy_fields(*made, table));
    const eos_note_rows *curve = &(*made)->curve;
    if (curve->count == 0)
        return EOS_SUCCESS;
    work w = {*made,
              &table->axes[axes[0]],
              &table->axes[axes[1]],
              table->strides[axes[0]],
              table->strides[axes[1]],
              eos_thermo_absolute_zero(table->axes[axes[0]].units),
              1,
              1};
    const double *top = curve->values + (curve->count - 1) * EOS_CURVE_COLUMNS;
    const double critical_density = (top[EOS_CURVE_VAPOUR] + top[EOS_CURVE_LIQUID]) / 2;
    EOS_TRY(require_vapour(&w, critical_density));
    EOS_TRY(compute_entropy(&w, table));
    for (size_t j = 0; j < w.T->count; j++)
        mark_mixtures(&w, j);

    eos_note_rows metastable;
    const eos_status status =
        eos_note_rows_read(&metastable, table, EOS_NOTE_METASTABLE, columns, NOTE_WIDTH);
    if (status == EOS_SUCCESS && metastable.count > 0)
        put_metastable(&w, &metastable);
    free(metastable.values);
    EOS_TRY(status);
    for (size_t j = 0; j < w.T->count; j++)
        continue_phases(&w, j, critical_density);
    return EOS_SUCCESS;
}

void eos_single_phase_destroy(eos_single_phase *made) {
    if (!made)
        return;
    for (size_t f = 0; f < EOS_SINGLE_PHASE_FIELDS; f++)
        free(made->values[f]);
    free(made->table.fields);
    free(made->is_continued);
    free(made->curve.values);
    free(made);
}
