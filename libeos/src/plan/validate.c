/* Checking a block that came from outside. The checksum finds damage; the rest makes sure that even
 * a block with a right checksum cannot lead a lookup out of its bounds. */
#include "validate.h"

#include "block/axis.h"

#include "error.h"
#include "fluid.h"
#include "formula.h"
#include "mixture.h"
#include "pair.h"
#include "table.h"

#include <eos/detail/solve/guide.h>

#include <stdlib.h>

typedef struct block_view {
    const unsigned char *bytes;
    uint64_t size;
} block_view;

#define REQUIRE(condition, part)                                                                   \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return EOS_FAIL(EOS_ERROR_FORMAT, "the block is not consistent in its %s", part);      \
    } while (0)

static eos_status rebuild_axis(const block_view *tables, const eos_detail_axis *axis, uint32_t uses,
                               double *nodes, eos_block *rebuilt) {
    const size_t count = (size_t)axis->last + 1;
    for (size_t i = 0; i < count; i++) {
        nodes[i] = ((const double *)(tables->bytes + axis->nodes))[2 * i];
        REQUIRE(isfinite(nodes[i]) && (i == 0 || nodes[i] > nodes[i - 1]), "nodes");
    }
    REQUIRE(isfinite(axis->origin) && axis->origin <= 0, "axes");
    REQUIRE(eos_axis_check(axis, nodes, count, "") == EOS_SUCCESS, "nodes");
    eos_detail_axis again;
    memcpy(&again, axis, sizeof again);
    EOS_TRY(eos_axis_prepare(&again, nodes, count, uses & EOS_USES_CUBIC, rebuilt));
    REQUIRE(!(eos_axis_uses(&again, nodes, uses) & ~uses), "axes");
    REQUIRE(memcmp((const char *)&again, (const char *)axis, sizeof again) == 0, "axes");
    REQUIRE(islessequal(axis->limit_low, axis->low) && isgreaterequal(axis->limit_high, axis->high),
            "axes");
    REQUIRE(islessequal(axis->reach_low, axis->low) && isgreaterequal(axis->reach_high, axis->high),
            "axes");
    return EOS_SUCCESS;
}

/* The index is right if building it again from the nodes gives the same bytes. */
static eos_status check_axes(const block_view *b, const eos_detail_grid *grid, eos_block *rebuilt) {
    REQUIRE(eos_block_holds(b->size, grid->tables, grid->tables_size, 1, EOS_BLOCK_ALIGNMENT) &&
                grid->tables_size % EOS_BLOCK_ALIGNMENT == 0,
            "axes");
    const block_view tables = {b->bytes + grid->tables, grid->tables_size};
    for (size_t dir = 0; dir < grid->rank; dir++) {
        const eos_detail_axis *axis = &grid->axes[dir];
        REQUIRE(axis->last >= 1 && axis->last < EOS_MAX_AXIS_NODES &&
                    eos_block_holds(tables.size, axis->nodes, axis->last + 2, 16, 16) &&
                    axis->input < grid->inputs + (dir == 0 && grid->inputs < grid->rank),
                "axes");
        double *nodes = malloc(((size_t)axis->last + 1) * sizeof *nodes);
        if (!nodes)
            return EOS_FAIL_MEMORY("checking a block");
        const eos_status status = rebuild_axis(&tables, axis, grid->uses, nodes, rebuilt);
        free(nodes);
        EOS_TRY(status);
    }
    REQUIRE(rebuilt->size <= tables.size &&
                memcmp(rebuilt->bytes, tables.bytes, rebuilt->size) == 0,
            "index");
    return EOS_SUCCESS;
}

static bool source_is_valid(const block_view *b, const eos_detail_grid *grid,
                            const eos_detail_source *source) {
    if (source->kind == EOS_DETAIL_AXIS)
        return source->where < grid->rank;
    if (source->kind == EOS_DETAIL_FLUID_VARIABLE)
        return grid->uses & EOS_DETAIL_FLUID;
    uint64_t farthest = source->where;
    for (size_t dir = 0; dir < grid->rank; dir++) {
        const eos_detail_axis *axis = &grid->axes[dir];
        farthest += (uint64_t)axis->last * axis->stride + axis->step;
        farthest += grid->uses & EOS_USES_CUBIC ? axis->to_slope : 0;
    }
    const size_t item = grid->uses & EOS_USES_FLOAT ? sizeof(float) : sizeof(double);
    return source->kind <= EOS_DETAIL_STEPPED_FIELD && farthest <= UINT32_MAX &&
           eos_block_holds(b->size, grid->values, farthest + 1, item, EOS_BLOCK_ALIGNMENT);
}

static eos_status check_guide(const block_view *b, const eos_detail_grid *grid) {
    const eos_detail_guide *guide = &grid->guide;
    REQUIRE(grid->inputs == grid->rank && grid->key.kind != EOS_DETAIL_AXIS &&
                source_is_valid(b, grid, &grid->key) && isgreater(guide->low, 0) &&
                islessequal(guide->low, guide->high) && isgreaterequal(guide->rounding, 0) &&
                isless(guide->rounding, 1) && guide->shift < 32 &&
                guide->first_key == eos_lane_to_bits(guide->low) >> 32 >> guide->shift,
            "guide");
    uint64_t columns = 1;
    for (size_t dir = 1; dir < grid->rank; dir++) {
        REQUIRE(grid->axes[dir].column_stride == columns, "guide");
        columns *= grid->axes[dir].last + 1;
    }
    const uint64_t cells = columns * (grid->axes[0].last + 1),
                   per_column = eos_detail_baseline_size(grid->rank);
    REQUIRE(columns * per_column <= UINT32_MAX && cells <= UINT32_MAX &&
                guide->bucket_count ==
                    (eos_lane_to_bits(guide->high) >> 32 >> guide->shift) - guide->first_key + 1 &&
                eos_block_holds(b->size, guide->baselines, columns * per_column, 8, 16) &&
                eos_block_holds(b->size, guide->entries, guide->entry_count, 4, 4) &&
                eos_block_holds(b->size, guide->runs, guide->runs ? (cells + 3) / 4 : 0, 4, 4),
            "guide");
    const uint64_t *baselines = (const uint64_t *)(b->bytes + guide->baselines);
    for (uint64_t i = 0; i < columns; i++)
        REQUIRE((baselines[i * per_column + 1] & UINT32_MAX) + guide->bucket_count <=
                    guide->entry_count,
                "guide");
    const uint32_t *entries = (const uint32_t *)(b->bytes + guide->entries);
    for (uint64_t i = 0; i < guide->entry_count; i++)
        REQUIRE((entries[i] & EOS_DETAIL_GUIDE_FIRST) <= grid->axes[0].last, "guide");
    return EOS_SUCCESS;
}

static eos_status check_pair(const block_view *b, const eos_detail_grid *grid) {
    REQUIRE(
        grid->rank >= 2 && grid->inputs == grid->rank &&
            eos_block_holds(b->size, grid->pair, 1, sizeof(eos_detail_pair), EOS_BLOCK_ALIGNMENT),
        "pair");
    const eos_detail_pair *pair = eos_detail_pair_of(b->bytes, grid);
    REQUIRE(pair->operand_count == EOS_DETAIL_PAIR_OPERANDS ||
                (pair->operand_count == 2 && pair->operands[1].kind != EOS_DETAIL_AXIS),
            "pair");
    for (size_t k = 0; k < pair->operand_count; k++)
        REQUIRE(source_is_valid(b, grid, &pair->operands[k]), "fields");
    REQUIRE(pair->leaf < EOS_DETAIL_PAIR_LEVELS, "pair");
    eos_detail_pair again = *pair;
    const size_t slabs = eos_pair_lay_out(grid, &again);
    REQUIRE(memcmp((const char *)&again, (const char *)pair, sizeof again) == 0 &&
                pair->pyramid_size < UINT32_MAX &&
                eos_block_holds(b->size, pair->boxes, slabs * pair->pyramid_size,
                                sizeof(eos_detail_box), 4) &&
                eos_block_holds(b->size, pair->limits, 2 * slabs, sizeof(double), sizeof(double)),
            "pair");
    return EOS_SUCCESS;
}

static eos_status check_fluid(const block_view *b, const eos_detail_grid *grid) {
    REQUIRE(eos_fluid_is_valid(b->bytes, b->size, grid), "fluid");
    const eos_detail_fluid *f = eos_detail_fluid_of(b->bytes, grid);
    for (size_t k = 0; k < 3; k++)
        REQUIRE(source_is_valid(b, grid, &f->given[k % 2]) &&
                    source_is_valid(b, grid, &f->fields[k]) &&
                    f->fields[k].kind != EOS_DETAIL_FLUID_VARIABLE,
                "fields");
    return EOS_SUCCESS;
}

static eos_status check_grid(const block_view *b, const eos_view *view,
                             const eos_detail_grid *grid) {
    REQUIRE(grid->rank >= 1 && grid->rank <= EOS_MAX_RANK && grid->rank == view->grid.rank &&
                grid->inputs == view->inputs && !(grid->uses & ~view->uses) &&
                !(view->uses_all & ~grid->uses),
            "shape");
    REQUIRE(grid->inputs == grid->rank ||
                (grid->inputs + 1 == grid->rank && (grid->uses & EOS_USES_BOUNDS)),
            "shape");
    REQUIRE(!view->questions ||
                !((grid->uses ^ view->grid.uses) & (EOS_USES_FORMULA | EOS_DETAIL_FLUID)),
            "shape");
    if (grid->uses & EOS_USES_FORMULA) {
        REQUIRE(eos_formula_grid_is_valid(b->bytes, b->size, grid, view->outputs), "formula");
        return EOS_SUCCESS;
    }
    REQUIRE(!(grid->uses & EOS_DETAIL_PAIRED) ||
                (grid->rank > 1 && grid->axes[1].step == 1 && !(grid->uses & EOS_USES_FLOAT)),
            "layout");
    const bool is_fluid = grid->uses & EOS_DETAIL_FLUID;
    /* Vectors reach before a value, too. */
    REQUIRE(grid->tables >= EOS_BLOCK_SLACK && grid->values >= EOS_BLOCK_SLACK &&
                (is_fluid || !(grid->uses & EOS_USES_INVERSE) ||
                 grid->guide.baselines >= EOS_BLOCK_SLACK),
            "layout");
    /* Every lookup forms these addresses, though only an inverse reads there. */
    REQUIRE(grid->values <= b->size && grid->guide.baselines <= b->size &&
                grid->guide.entries <= b->size,
            "layout");
    eos_block rebuilt = {NULL, 0};
    const eos_status status = check_axes(b, grid, &rebuilt);
    free(rebuilt.bytes);
    EOS_TRY(status);
    if (is_fluid)
        EOS_TRY(check_fluid(b, grid));
    if (!is_fluid && (grid->uses & EOS_USES_INVERSE))
        EOS_TRY(check_guide(b, grid));
    if (!is_fluid && (grid->uses & EOS_USES_PAIR))
        EOS_TRY(check_pair(b, grid));

    REQUIRE(eos_block_holds(b->size, grid->outputs, view->outputs, sizeof(eos_detail_output), 8),
            "outputs");
    const eos_detail_output *outputs = (const eos_detail_output *)(b->bytes + grid->outputs);
    for (const eos_detail_output *o = outputs; o < outputs + view->outputs; o++) {
        REQUIRE(o->kind < EOS_DETAIL_OUTPUT_KINDS && o->source_count >= 1 && o->source_count <= 4 &&
                    (o->hole_flag & ~EOS_FLAG_HOLE) == 0 && o->dirs[0] < grid->rank &&
                    o->dirs[1] < grid->rank && !(o->limits.flags & ~EOS_DETAIL_PUBLIC_FLAGS),
                "outputs");
        for (size_t k = 0; k < o->source_count; k++)
            REQUIRE(source_is_valid(b, grid, &o->sources[k]), "fields");
        REQUIRE(is_fluid || o->kind != EOS_DETAIL_SAFE_CS || o->sources[0].kind != EOS_DETAIL_AXIS,
                "fields");
    }
    if (is_fluid) {
        const eos_detail_fluid *f = eos_detail_fluid_of(b->bytes, grid);
        REQUIRE(f->reads_fields || !eos_fluid_reads_fields(f, outputs, view->outputs), "fluid");
    }
    REQUIRE(!(grid->uses & EOS_DETAIL_ISOCHORES) ||
                eos_block_is_on_isochores(grid, outputs, view->outputs),
            "outputs");
    return EOS_SUCCESS;
}

static eos_status check_contents(const block_view *b, const eos_block_header *header) {
    const eos_view *view = &header->view;
    const bool is_mixture = view->uses & EOS_DETAIL_MIXTURE;
    REQUIRE(view->inputs <= (is_mixture ? EOS_MAX_INPUTS : EOS_MAX_RANK) && view->outputs >= 1 &&
                view->outputs <= EOS_MAX_OUTPUTS,
            "shape");
    REQUIRE(!view->questions || (!view->materials && view->outputs == EOS_DETAIL_MEMBERS &&
                                 view->inputs >= 2 && view->inputs == view->grid.rank),
            "shape");
    REQUIRE(eos_block_holds(b->size, header->text, header->text_size, 1, 1), "names");
    size_t strings = 0;
    for (uint64_t i = 0; i < header->text_size; i++)
        strings += b->bytes[header->text + i] == '\0';
    REQUIRE(strings >= 3 * view->inputs + 2 * view->outputs &&
                b->bytes[header->text + header->text_size - 1] == '\0',
            "names");

    const size_t count = eos_detail_grid_count(view);
    REQUIRE(
        eos_block_holds(b->size, view->ids, view->materials, sizeof(int32_t), sizeof(int32_t)) &&
            eos_block_holds(b->size, view->grids, count, sizeof(eos_detail_grid),
                            EOS_BLOCK_ALIGNMENT) &&
            memcmp(b->bytes + view->grids, (const char *)&view->grid, sizeof view->grid) == 0,
        "materials");
    if (is_mixture)
        return eos_mixture_block_check(b->bytes, b->size);
    for (size_t i = 0; i < count; i++)
        EOS_TRY(check_grid(b, view, (const eos_detail_grid *)(b->bytes + view->grids) + i));
    REQUIRE(view->plain == eos_block_plain_outputs(b->bytes), "shape");
    return EOS_SUCCESS;
}

eos_status eos_block_check(const unsigned char *bytes, size_t size) {
    const eos_block_header *header = (const eos_block_header *)bytes;
    if (memcmp(header->magic, EOS_BLOCK_MAGIC, sizeof header->magic) != 0)
        return EOS_FAIL(EOS_ERROR_FORMAT,
                        "this is not a block from eos_plan_export or eos_model_export");
    if (header->view.layout != EOS_VIEW_LAYOUT)
        return EOS_FAIL(EOS_ERROR_FORMAT,
                        "the block has layout %u and libeos %s has layout %u; export it again",
                        header->view.layout, eos_version(), EOS_VIEW_LAYOUT);
    if (header->size > size)
        return EOS_FAIL(EOS_ERROR_FORMAT, "the block is cut short: it has %zu of its %llu bytes",
                        size, (unsigned long long)header->size);
    if (header->size < sizeof *header + EOS_BLOCK_SLACK ||
        header->size % EOS_BLOCK_ALIGNMENT != 0 ||
        header->checksum != eos_block_checksum(bytes, header->size))
        return EOS_FAIL(EOS_ERROR_FORMAT, "the block is damaged: its checksum does not match");
    const block_view b = {bytes, header->size - EOS_BLOCK_SLACK};
    return check_contents(&b, header);
}
