/* The functions of <eos/points.h>, over a source in text or in HDF5. */
#include "points/source.h"

#include "environment.h"

#include "io/hdf5/signature.h"
#include "io/reader.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static eos_status open_source(eos_points *points, const char *path,
                              const eos_points_options *options) {
    if (strcmp(path, "-") == 0)
        return eos_points_open_text(points, NULL, options);
    /* What is read from a pipe to look at it would be lost. */
    struct stat about;
    if (stat(path, &about) == 0 && S_ISREG(about.st_mode) && about.st_size > 0) {
        eos_probe probe;
        EOS_TRY(eos_probe_read(&probe, path));
        if (eos_h5_has_signature(probe.bytes, probe.byte_count))
#if EOS_HAVE_HDF5
            return eos_points_open_hdf5(points, path, options);
#else
            return EOS_FAIL_WITHOUT_HDF5();
#endif
    }
    return eos_points_open_text(points, path, options);
}

eos_status eos_points_open(eos_points **points, const char *path,
                           const eos_points_options *options) {
    EOS_OWN_ENVIRONMENT;
    if (points)
        *points = NULL;
    eos_points_options own = EOS_POINTS_OPTIONS_INIT;
    EOS_TRY(eos_options_read(&own, sizeof own, options, "eos_points_options"));
    const size_t input_count = own.input_count;
    const eos_variable *inputs = own.inputs;
    if (!points || !path || !inputs || input_count == 0)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "eos_points_open was given NULL, or no inputs");
    for (size_t i = 0; i < input_count; i++)
        if (!inputs[i].name || !*inputs[i].name)
            return EOS_FAIL(EOS_ERROR_ARGUMENT, "input %zu has no name", i);
    for (size_t i = 0; i < own.table_count; i++)
        if (!own.tables || !own.tables[i])
            return EOS_FAIL(EOS_ERROR_ARGUMENT, "table %zu of eos_points_options is NULL", i);

    eos_limits limits;
    EOS_TRY(eos_limits_parse(&limits, own.limits));

    const char *name = strcmp(path, "-") == 0 ? "standard input" : path;
    eos_points *opened = malloc(sizeof *opened);
    if (!opened)
        return EOS_FAIL_MEMORY("the points");
    *opened = (eos_points){.name = strdup(name),
                           .input_count = input_count,
                           .feeds = calloc(input_count, sizeof(eos_feed)),
                           .progress = -1,
                           .limits = limits};
    eos_status status = opened->name && opened->feeds ? open_source(opened, path, &own)
                                                      : EOS_FAIL_MEMORY("the points");
    for (size_t i = 0; i < input_count && status == EOS_SUCCESS; i++)
        status = eos_feed_find_ends(&opened->feeds[i], &inputs[i], &own);
    if (status == EOS_SUCCESS) {
        *points = opened;
    } else {
        eos_points_destroy(opened);
        eos_error_prepend("%s: ", name);
    }
    return status;
}

void eos_feed_convert(const eos_feed *feed, double *values, size_t count) {
    eos_logarithm_undo(feed->logarithm, values, count);
    for (size_t k = 0; feed->converts && k < count; k++)
        values[k] = eos_conversion_apply(&feed->conversion, values[k]);
    eos_feed_keep_ends(feed, values, count);
}

eos_status eos_points_read(eos_points *points, size_t capacity, double *const *values,
                           size_t *count) {
    EOS_OWN_ENVIRONMENT;
    if (count)
        *count = 0;
    if (!points || !values || !count || capacity == 0)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "eos_points_read was given NULL, or no capacity");
    for (size_t i = 0; i < points->input_count; i++)
        if (!values[i])
            return EOS_FAIL(EOS_ERROR_ARGUMENT, "the array for input %zu is NULL", i);
    if (points->failed)
        return EOS_FAIL(EOS_ERROR_ARGUMENT, "%s: reading has failed already", points->name);

    const eos_status status = points->read(points, capacity, values, count);
    if (status != EOS_SUCCESS) {
        points->failed = true;
        *count = 0;
        eos_error_prepend("%s: ", points->name);
    }
    for (size_t i = 0; i < points->input_count; i++)
        eos_feed_convert(&points->feeds[i], values[i], *count);
    return status;
}

double eos_points_progress(const eos_points *points) {
    EOS_OWN_ENVIRONMENT;
    return points ? points->progress : -1;
}

const char *eos_points_notice(const eos_points *points, size_t index) {
    for (size_t i = 0; points && i < EOS_POINTS_NOTICES; i++)
        if (*points->notices[i].text && index-- == 0)
            return points->notices[i].text;
    for (size_t i = 0; points && i < points->watch_count; i++)
        if (*points->watches[i].notice && index-- == 0)
            return points->watches[i].notice;
    return NULL;
}

void eos_points_destroy(eos_points *points) {
    EOS_OWN_ENVIRONMENT;
    if (!points)
        return;
    if (points->close)
        points->close(points->source);
    for (size_t i = 0; i < points->watch_count; i++)
        eos_watch_free(&points->watches[i]);
    for (size_t i = 0; points->feeds && i < points->input_count; i++)
        free(points->feeds[i].ends);
    free(points->feeds);
    free(points->name);
    free(points);
}
