/* Well-formed HDF5 files in which one dataset or attribute has the wrong shape, type or size, and
 * files cut short. Crafted bytes are left out: HDF5 itself is not safe against them. */
#include "formats/fixture.h"

#include <hdf5.h>
#include <hdf5_hl.h>
#include <sys/stat.h>
#include <unistd.h>

#define PATH "table.h5"

enum { NATIVE, GENERAL, MESH, STELLARCOLLAPSE, PYCOMPOSE, POINTS, FILES, MOST_MEMBERS = 8 };

typedef struct shape {
    int rank; /* -1 for HDF5's null dataspace */
    hsize_t lengths[5];
} shape;

static const struct {
    const char *axes;
    struct {
        const char *name;
        shape shape;
    } members[MOST_MEMBERS];
} files[FILES] = {
    {NULL, {{"rho", {1, {2}}}, {"T", {1, {3}}}, {"P", {2, {2, 3}}}}},
    {NULL, {{"rho", {1, {2}}}, {"T", {1, {3}}}, {"P", {2, {2, 3}}}, {"e", {2, {3, 2}}}}},
    {"rho,T", {{"rho", {2, {1, 3}}}, {"T", {2, {1, 3}}}, {"P", {2, {1, 3}}}}},
    {NULL,
     {{"logrho", {1, {2}}},
      {"logtemp", {1, {3}}},
      {"ye", {1, {4}}},
      {"logpress", {3, {4, 3, 2}}},
      {"logenergy", {3, {4, 3, 2}}},
      {"cs2", {3, {4, 3, 2}}},
      {"energy_shift", {0, {0}}}}},
    {NULL,
     {{"nb", {1, {2}}},
      {"yq", {1, {3}}},
      {"t", {1, {4}}},
      {"Q1", {3, {2, 3, 4}}},
      {"cs2", {3, {2, 3, 4}}},
      {"mn", {0, {0}}}}},
    {NULL, {{"rho", {1, {3}}}, {"T", {1, {3}}}}}};

/* Those of more than 64 values are declared and never written. */
static const shape shapes[] = {{-1, {0}},
                               {0, {0}},
                               {1, {0}},
                               {1, {1}},
                               {1, {5}},
                               {1, {24}},
                               {2, {3, 2}},
                               {2, {2, 0}},
                               {3, {1, 2, 3}},
                               {3, {3, 4, 2}},
                               {5, {2, 1, 3, 2, 2}},
                               {1, {1 << 24}},
                               {2, {1ULL << 32, 1ULL << 32}},
                               {3, {1ULL << 40, 1ULL << 40, 3}}};
enum { SHAPES = sizeof shapes / sizeof *shapes };

enum { BYTES, BIG_FLOATS, LONG_DOUBLES, NUMERIC_TYPES };
enum { TEXT = NUMERIC_TYPES, VARYING_TEXT, PAIRS, ARRAYS, SEQUENCES, REFERENCES, OPAQUE, TYPES };

static hid_t make_type(int kind) {
    if (kind == TEXT || kind == VARYING_TEXT) {
        const hid_t type = H5Tcopy(H5T_C_S1);
        H5Tset_size(type, kind == TEXT ? 4 : H5T_VARIABLE);
        return type;
    }
    if (kind == PAIRS) {
        const hid_t type = H5Tcreate(H5T_COMPOUND, 16);
        H5Tinsert(type, "r", 0, H5T_NATIVE_DOUBLE);
        return type;
    }
    if (kind == ARRAYS)
        return H5Tarray_create2(H5T_NATIVE_DOUBLE, 1, &(hsize_t){2});
    if (kind == SEQUENCES)
        return H5Tvlen_create(H5T_NATIVE_DOUBLE);
    if (kind == OPAQUE)
        return H5Tcreate(H5T_OPAQUE, 8);
    return H5Tcopy(kind == REFERENCES
                       ? H5T_STD_REF_OBJ
                       : (hid_t[]){H5T_STD_U8LE, H5T_IEEE_F32BE, H5T_NATIVE_LDOUBLE}[kind]);
}

static double count_of(const shape *s) {
    double count = s->rank >= 0;
    for (int d = 0; d < s->rank; d++)
        count *= (double)s->lengths[d];
    return count;
}

/* Numbers count from 1, so a 0 in a table is one that HDF5 made up. Other types are zeros. */
static void write_member(hid_t parent, const char *name, const shape *s, int kind,
                         bool is_attribute) {
    static const double zeros[128];
    double values[64];
    for (size_t i = 0; i < 64; i++)
        values[i] = (double)i + 1;
    const hid_t type = kind < 0 ? H5Tcopy(H5T_NATIVE_DOUBLE) : make_type(kind);
    const hid_t space =
        s->rank < 0 ? H5Screate(H5S_NULL) : H5Screate_simple(s->rank, s->lengths, NULL);
    const hid_t memory = kind < NUMERIC_TYPES ? H5T_NATIVE_DOUBLE : type;
    const double *data = kind < NUMERIC_TYPES ? values : zeros;
    const hid_t creation = H5Pcreate(H5P_DATASET_CREATE);
    const bool is_written = count_of(s) <= 64;
    if (!is_written)
        H5Pset_chunk(creation, s->rank, (hsize_t[]){1, 1, 1});
    const hid_t id =
        is_attribute ? H5Acreate2(parent, name, type, space, H5P_DEFAULT, H5P_DEFAULT)
                     : H5Dcreate2(parent, name, type, space, H5P_DEFAULT, creation, H5P_DEFAULT);
    assert_that(id >= 0, "cannot create %s", name);
    if (is_written)
        assert_that((is_attribute ? H5Awrite(id, memory, data)
                                  : H5Dwrite(id, memory, H5S_ALL, H5S_ALL, H5P_DEFAULT, data)) >= 0,
                    "cannot write %s", name);
    H5Idec_ref(id);
    H5Pclose(creation);
    H5Sclose(space);
    H5Tclose(type);
}

static hid_t write_file(int kind) {
    unlink(PATH);
    const hid_t file = H5Fcreate(PATH, H5F_ACC_EXCL, H5P_DEFAULT, H5P_DEFAULT);
    for (size_t m = 0; files[kind].members[m].name; m++)
        write_member(file, files[kind].members[m].name, &files[kind].members[m].shape, -1, false);
    for (unsigned d = 0; kind <= GENERAL && d < 2; d++) {
        const hid_t field = H5Dopen2(file, "P", H5P_DEFAULT);
        const hid_t axis = H5Dopen2(file, d ? "T" : "rho", H5P_DEFAULT);
        H5DSattach_scale(field, axis, d);
        H5Dclose(axis);
        H5Dclose(field);
    }
    if (kind == NATIVE) {
        const hid_t type = make_type(TEXT), space = H5Screate_simple(1, &(hsize_t){2}, NULL);
        const hid_t axes = H5Acreate2(file, "libeos_axes", type, space, H5P_DEFAULT, H5P_DEFAULT);
        H5Awrite(axes, type, "rho\0T\0\0");
        H5Aclose(axes);
        H5Sclose(space);
        H5Tclose(type);
        write_member(file, "libeos_format", &shapes[1], BYTES, true);
    }
    return file;
}

static eos_status read_points(void) {
    static const eos_variable inputs[] = {{.name = "rho", .units = "g/cc"}, {.name = "T"}};
    const eos_points_options options = {sizeof options, .input_count = 2, .inputs = inputs};
    eos_points *points;
    eos_status status = eos_points_open(&points, PATH, &options);
    double rho, T;
    for (size_t count = 1; status == EOS_SUCCESS && count > 0;) {
        status = eos_points_read(points, 1, (double *[]){&rho, &T}, &count);
        assert_that(count == 0 || (rho != 0 && T != 0), "a point was made up");
    }
    eos_points_destroy(points);
    return status;
}

static eos_status read_table(const char *format, const char *axes) {
    eos_table *table;
    const eos_status status = eos_table_open(&table, PATH, OPTIONS(.format = format, .axes = axes));
    for (size_t f = 0; f < eos_table_field_count(table); f++) {
        const eos_variable *field = eos_table_field(table, f);
        for (size_t i = 0; i < field->count; i++)
            assert_that(field->values[i] != 0, "a value of %s was made up", field->name);
    }
    eos_table_destroy(table);
    return status;
}

/* Whether it is read. If not, the message names the file, and nothing stays open. */
static bool is_read(int kind) {
    /* Detection would open each file four times. */
    static const char *const formats[FILES] = {"libeos", "hdf5", "hdf5", "stellarcollapse",
                                               "pycompose"};
    const eos_status status =
        kind == POINTS ? read_points() : read_table(formats[kind], files[kind].axes);
    assert_that(status == EOS_SUCCESS ||
                    (status != EOS_ERROR_MEMORY && strstr(eos_last_error(), PATH ": ")),
                "%s", eos_last_error());
    assert_that(H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_ALL) == 0, "something was left open");
    return status == EOS_SUCCESS;
}

START_TEST(a_wrong_dataset_makes_up_nothing) {
    size_t refused = 0;
    for (size_t m = 0; files[_i].members[m].name; m++)
        for (int form = 0; form < SHAPES + TYPES + 2; form++) {
            const char *name = files[_i].members[m].name;
            const hid_t file = write_file(_i);
            H5Ldelete(file, name, H5P_DEFAULT);
            if (form < SHAPES)
                write_member(file, name, &shapes[form], -1, false);
            else if (form < SHAPES + TYPES)
                write_member(file, name, &files[_i].members[m].shape, form - SHAPES, false);
            else if (form == SHAPES + TYPES)
                H5Gclose(H5Gcreate2(file, name, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
            else
                H5Lcreate_soft(name, file, name, H5P_DEFAULT, H5P_DEFAULT);
            H5Fclose(file);
            refused += !is_read(_i);
        }
    ck_assert_uint_ge(refused, SHAPES);
}
END_TEST

START_TEST(a_wrong_attribute_makes_up_nothing) {
    static const char *const attributes[][2] = {
        {"/", "libeos_format"}, {"/", "libeos_axes"},    {"/", "libeos_note_keys"},
        {"P", "units"},         {"P", "libeos_shift"},   {"P", "libeos_interpolation"},
        {"P", "missing_value"}, {"P", "valid_range"},    {"P", "_FillValue"},
        {"P", "scale_factor"},  {"P", "DIMENSION_LIST"}, {"T", "REFERENCE_LIST"},
        {"T", "CLASS"},         {"T", "NAME"},           {"T", "libeos_shift"}};
    size_t refused = 0;
    for (size_t a = 0; a < sizeof attributes / sizeof *attributes; a++)
        for (int form = 0; form < 2 * (TYPES + 1); form++) {
            static const shape sizes[] = {{1, {2}}, {2, {8, 8}}};
            const int kind = strstr(attributes[a][1], "libeos") ? NATIVE : GENERAL;
            const hid_t file = write_file(kind),
                        parent = H5Oopen(file, attributes[a][0], H5P_DEFAULT);
            if (H5Aexists(parent, attributes[a][1]) > 0)
                H5Adelete(parent, attributes[a][1]);
            write_member(parent, attributes[a][1], &sizes[form % 2], form / 2 - 1, true);
            H5Oclose(parent);
            H5Fclose(file);
            refused += !is_read(kind);
        }
    ck_assert_uint_gt(refused, 0);
}
END_TEST

START_TEST(a_cut_file_is_refused) {
    H5Fclose(write_file(_i));
    ck_assert_msg(is_read(_i), "%s", eos_last_error());
    struct stat about;
    ck_assert_int_eq(stat(PATH, &about), 0);
    /* No bytes at all are an empty list of points. */
    for (off_t size = about.st_size - 1; size > 0; size--)
        assert_that(truncate(PATH, size) == 0 && !is_read(_i), "%lld bytes are read",
                    (long long)size);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    use_scratch_folder(tests);
    tcase_add_loop_test(tests, a_wrong_dataset_makes_up_nothing, 0, FILES);
    tcase_add_test(tests, a_wrong_attribute_makes_up_nothing);
    tcase_add_loop_test(tests, a_cut_file_is_refused, NATIVE, NATIVE + 1);
    tcase_add_loop_test(tests, a_cut_file_is_refused, POINTS, POINTS + 1);
}
