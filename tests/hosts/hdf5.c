/* The samples in HDF5, and a host that uses that library itself. */
#include "formats/fixture.h"
#include "hosts.h"

#if EOS_HAVE_HDF5
#include <hdf5.h>
#include <hdf5_hl.h>

static const double two[] = {0.1, 0.4}, three[] = {1, 2, 3.5}, four[] = {3, 5, 7, 9};
static const double cube[24] = {1, 2, 3, -4, 5, NAN, 7, 999, 9, 10, 11, 1e-310, 13};

static void add(hid_t file, const char *name, const double *values, hsize_t a, hsize_t b,
                hsize_t c) {
    const hsize_t shape[] = {a, b, c};
    ck_assert(H5LTmake_dataset_double(file, name, (a > 0) + (b > 0) + (c > 0), shape, values) >= 0);
}

static hid_t create(const char *path) {
    return H5Fcreate(path, H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
}

static void save_nuclear_tables(void) {
    hid_t file = create("collapse.h5");
    add(file, "ye", two, 2, 0, 0);
    add(file, "logtemp", three, 3, 0, 0);
    add(file, "logrho", four, 4, 0, 0);
    add(file, "energy_shift", two, 1, 0, 0);
    const char *const fields[] = {"logpress", "logenergy", "cs2", "Xn"};
    for (size_t i = 0; i < LENGTH(fields); i++)
        add(file, fields[i], cube, 2, 3, 4);
    H5Fclose(file);

    file = create("pycompose.h5");
    add(file, "nb", four, 4, 0, 0);
    add(file, "yq", two, 2, 0, 0);
    add(file, "t", three, 3, 0, 0);
    add(file, "mn", three, 0, 0, 0);
    add(file, "Q1", cube, 4, 2, 3);
    add(file, "Q7", cube, 4, 2, 3);
    H5Fclose(file);
}

static void save_plain_arrays(void) {
    hid_t file = create("scales.h5");
    add(file, "rho", three, 3, 0, 0);
    add(file, "T", four, 4, 0, 0);
    add(file, "P", cube, 3, 4, 0);
    add(file, "gamma", two, 0, 0, 0);
    H5LTset_attribute_string(file, "P", "units", "GPa");
    H5LTset_attribute_double(file, "P", "scale_factor", two, 1);
    H5LTset_attribute_double(file, "/", "mass", two, 2);
    const hid_t field = H5Dopen2(file, "P", H5P_DEFAULT);
    for (unsigned dimension = 0; dimension < 2; dimension++) {
        const hid_t scale = H5Dopen2(file, dimension ? "T" : "rho", H5P_DEFAULT);
        ck_assert(H5DSset_scale(scale, NULL) >= 0 &&
                  H5DSattach_scale(field, scale, dimension) >= 0);
        H5Dclose(scale);
    }
    H5Dclose(field);
    H5Fclose(file);

    file = create("points.h5");
    add(file, "rho", three, 3, 0, 0);
    add(file, "T", cube + 4, 3, 0, 0);
    H5LTset_attribute_string(file, "rho", "units", "g/cc");
    H5Fclose(file);
}

static void add_group(hid_t file, const char *path) {
    const hid_t links = H5Pcreate(H5P_LINK_CREATE);
    H5Pset_create_intermediate_group(links, 1);
    ck_assert(H5Gclose(H5Gcreate2(file, path, links, H5P_DEFAULT, H5P_DEFAULT)) >= 0);
    H5Pclose(links);
}

typedef char word[20];

static void add_words(hid_t file, const char *name, word *words, hsize_t count) {
    const hid_t type = H5Tcopy(H5T_C_S1);
    H5Tset_size(type, sizeof *words);
    ck_assert(H5LTmake_dataset(file, name, 1, &count, type, words) >= 0);
    H5Tclose(type);
}

static void save_weaklib(void) {
    const hid_t file = create("weaklib.h5");
    add_group(file, "ThermoState");
    add_words(file, "ThermoState/Names", (word[]){"Density", "Temperature", "Electron Fraction"},
              3);
    add_words(file, "ThermoState/Units", (word[]){"Grams per cm^3", "K", ""}, 3);
    add(file, "ThermoState/LogInterp", three, 3, 0, 0);
    add(file, "ThermoState/Density", four, 4, 0, 0);
    add(file, "ThermoState/Temperature", three, 3, 0, 0);
    add(file, "ThermoState/Electron Fraction", two, 2, 0, 0);
    add_group(file, "DependentVariables");
    add_words(file, "DependentVariables/Names", (word[]){"Pressure", "Thermal Energy"}, 2);
    add_words(file, "DependentVariables/Units", (word[]){"Dynes per cm^2", "MeV"}, 2);
    add(file, "DependentVariables/Offsets", two, 2, 0, 0);
    add(file, "DependentVariables/Pressure", cube, 2, 3, 4);
    add(file, "DependentVariables/Thermal Energy", cube, 2, 3, 4);
    H5Fclose(file);
}

static void save_athena(void) {
    const hid_t file = create("athena.h5");
    add(file, "LogEspecLim", four, 2, 0, 0);
    add(file, "LogDensLim", two, 2, 0, 0);
    add_group(file, "p/e(e");
    add(file, "p/e(e/rho,rho)", cube, 3, 4, 0);
    H5Fclose(file);
}

static void save_sp5(void) {
#define PRESSURE "42/dependsLogRhoLogT/pressure/"
    static const char *const grids[] = {PRESSURE "grids/grid_[1]", PRESSURE "grids/grid_[2]"};
    static const char *const numbers[] = {"rhoOffset", "TOffset", "matid", "normalDensity"};
    const hid_t file = create("sp5.h5");
    add_group(file, PRESSURE "grids");
    add(file, PRESSURE "data", cube, 3, 3, 0);
    for (size_t i = 0; i < LENGTH(grids); i++) {
        add(file, grids[i], (double[]){0, 2, 1}, 3, 0, 0);
        H5LTset_attribute_int(file, grids[i], "npoints", (int[]){3}, 1);
    }
    for (size_t i = 0; i < LENGTH(numbers); i++)
        H5LTset_attribute_double(file, "42", numbers[i], two, 1);
    H5LTset_attribute_string(file, "42", "name", "tin");
    H5Fclose(file);
}

void save_hdf5_samples(void) {
    save_weaklib();
    save_athena();
    save_sp5();
    assert_ok(eos_table_save(open_path("phases.csv", NULL), "phases.h5", NULL));
    save_nuclear_tables();
    save_plain_arrays();
    const eos_table *table = open_path("dirty.csv", NULL);
    assert_ok(eos_table_save(table, "own.h5", NULL));
    assert_ok(eos_table_save_set((const eos_table *[]){table, table}, 2, "set.h5", NULL));
    save_string("cut.h5", "\211HDF\r\n\032\n and no more");
    /* So that each test meets the library's start-up. */
    H5close();
}

static uint64_t use_every_file(void) {
    uint64_t sum = 0;
    for (size_t i = 0; i < file_workloads.count; i++)
        sum += run_workload(&file_workloads, i);
    ck_assert_int_eq(try_path("cut.h5", NULL), EOS_ERROR_FORMAT);
    return sum;
}

static herr_t count_error(hid_t stack, void *count) {
    (void)stack;
    ++*(int *)count;
    return 0;
}

#ifndef H5_NO_DEPRECATED_SYMBOLS
static herr_t count_error_the_old_way(void *count) {
    return count_error(H5E_DEFAULT, count);
}
#endif

START_TEST(the_hosts_error_handler_sees_only_its_own_errors) {
    static int errors;
    H5Eset_auto2(H5E_DEFAULT, count_error, &errors);
#ifndef H5_NO_DEPRECATED_SYMBOLS
    if (_i == 1)
        H5Eset_auto1(count_error_the_old_way, &errors);
#endif
    use_every_file();
    ck_assert_int_eq(errors, 0);
    ck_assert(H5Fopen("absent.h5", H5F_ACC_RDONLY, H5P_DEFAULT) < 0);
    ck_assert_int_eq(errors, 1);
}
END_TEST

/* It has the table's own file open, as hosts and the libraries above HDF5 variously do. */
START_TEST(the_hosts_open_files_stay_open) {
    const uint64_t expected = use_every_file();
    const H5F_close_degree_t degrees[] = {H5F_CLOSE_DEFAULT, H5F_CLOSE_SEMI, H5F_CLOSE_STRONG};
    const hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_fclose_degree(access, degrees[_i / 2]);
    const hid_t file = H5Fopen("scales.h5", _i % 2 ? H5F_ACC_RDWR : H5F_ACC_RDONLY, access);
    const hid_t dataset = H5Dopen2(file, "T", H5P_DEFAULT);
    ck_assert(use_every_file() == expected);
    ck_assert_int_eq(H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_ALL), 2);
    double values[4] = {0};
    ck_assert(H5Dread(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) >= 0);
    ck_assert(values[3] == four[3]);
    ck_assert(H5Dclose(dataset) >= 0 && H5Fclose(file) >= 0);
}
END_TEST

START_TEST(the_host_may_shut_hdf5_down) {
    const uint64_t expected = use_every_file();
    const eos_table *table = open_path("scales.h5", NULL);
    ck_assert(H5close() >= 0);
    assert_close(value_at(table, "P", 0, 1, 0), cube[1] * two[0], 1e-15);
    ck_assert(use_every_file() == expected);
}
END_TEST

void add_hdf5_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_hosts_error_handler_sees_only_its_own_errors, 0, 2);
    tcase_add_loop_test(tests, the_hosts_open_files_stay_open, 0, 6);
    tcase_add_test(tests, the_host_may_shut_hdf5_down);
}
#else
void save_hdf5_samples(void) {}

void add_hdf5_tests(TCase *tests) {
    (void)tests;
    test_skip("this build has no HDF5");
}
#endif
