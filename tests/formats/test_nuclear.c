/* CompOSE and athtab. */
#include "writers.h"

#include <stdio.h>

enum { NODES = 3 * 2 * 4 };

/* A 3 by 2 by 4 table whose indices start at 5, 1 and 0, where Q1 spells out a row's place. */
static void save_cube(const size_t *nodes, size_t count) {
    save_string("eos.nb", "5\n7\n1\n2\n4\n");
    save_string("eos.yq", "1\n2\n0.25\n0.5\n");
    save_string("eos.t", "0\n3\n0\n1\n10\n100\n");
    file_text text = {0};
    put(&text, "939.5 938.25 0\n");
    for (size_t row = 0; row < count; row++) {
        const size_t i = nodes[row] / 8, j = nodes[row] / 4 % 2, k = nodes[row] % 4;
        put(&text, "%zu %zu %zu 1%zu%zu%zu 2 3 4 5 6 7 0\n", k, i + 5, j + 1, i, j, k);
    }
    save("eos.thermo", &text);
}

START_TEST(rows_are_placed_by_their_indices) {
    uint64_t state = 5;
    size_t nodes[NODES] = {0};
    for (size_t n = 0; n < NODES; n++) {
        const size_t other = test_random(&state) % (n + 1);
        nodes[n] = nodes[other];
        nodes[other] = n;
    }
    save_cube(nodes, NODES);
    const eos_table *table = open_path(".", NULL);
    assert_layout(table, "nb [fm^-3], Ye [1], T [MeV]; P [MeV/fm^3], s [kB/baryon], Q3 [1], "
                         "Q4 [1], Q5 [1], a [c^2], e [c^2]");
    for (size_t n = 0; n < NODES; n++) {
        const size_t i = n / 8, j = n / 4 % 2, k = n % 4;
        ck_assert_double_eq(value_at(table, "P", i, j, k),
                            first_nodes[i] * (double)(1000 + 100 * i + 10 * j + k));
    }
    ck_assert(value_at(table, "Q7", 1, 1, 1) == 7 && !has_variable(table, "Q1"));
    ck_assert(has_note(table, "leptons", "not included"));
}
END_TEST

START_TEST(gaps_are_holes_but_an_early_end_is_refused) {
    size_t nodes[NODES];
    for (size_t n = 0; n < NODES; n++)
        nodes[n] = n % 3 * 8 + n / 3;
    save_cube(nodes + 1, NODES - 1);
    const eos_table *table = open_path(".", NULL);
    ck_assert(isnan(value_at(table, "e", 0, 0, 0)) && value_at(table, "e", 1, 0, 0) == 7);
    ck_assert(has_note(table, "notice", "1 of the 24 nodes"));
    save_cube(nodes, NODES - 2);
    assert_fails(try_path(".", NULL), EOS_ERROR_FORMAT,
                 "eos.thermo: line 23: the file ends after 22 of the 24 rows");
    nodes[9] = nodes[2];
    save_cube(nodes, NODES);
    assert_fails(try_path(".", NULL), EOS_ERROR_FORMAT, "line 11: an earlier row has the same");
    nodes[9] = NODES;
    save_cube(nodes, NODES);
    assert_fails(try_path(".", NULL), EOS_ERROR_FORMAT, "line 11: the index of nb is 8");
}
END_TEST

START_TEST(missing_or_foreign_axes_are_named) {
    file_text text = {0}, axis = {0};
    write_compose(&text, 2);
    save("eos.thermo", &text);
    ck_assert_int_eq(remove("eos.yq"), 0);
    assert_fails(try_path(".", NULL), EOS_ERROR_FORMAT, "eos.yq beside it");
    put(&axis, "1\n1000\n");
    for (int i = 0; i < 1000; i++)
        put(&axis, "%d\n", i);
    save("eos.yq", &axis);
    assert_fails(try_path(".", NULL), EOS_ERROR_FORMAT, "too few for the 3000 nodes");
    save_string("eos.yq", "1\n3\n0.25\n0.5\n");
    assert_fails(try_path(".", NULL), EOS_ERROR_FORMAT, "eos.yq: line 4: the file ends after 2");
    ck_assert_int_eq(remove("eos.nb"), 0);
    assert_fails(try_path("eos.thermo", NULL), EOS_ERROR_FILE, "eos.nb: cannot open");
}
END_TEST

START_TEST(cold_tables_may_bend_the_rules) {
    save_string("star.nb", "1\n2\n0.125\n0.25\n0.5\n");
    save_string("star.thermo", "939.5654205 938.25 1\n"
                               "0 1 1 8 0 0 0 0 0.5 0.5 0\n"
                               "0 2 2 16 0 0 0 0\n 0.75 0.75 2 -1 -2\n"
                               "0 3 3 32 0 0 0 0 1 1 1 -3\n");
    const eos_table *table = open_path("./star.thermo", NULL);
    ck_assert(eos_table_rank(table) == 1 && has_note(table, "notice", "declares 2 nodes"));
    ck_assert(value_at(table, "P", 2, 0, 0) == 16 && value_at(table, "Q9", 1, 0, 0) == -2);
    ck_assert(isnan(value_at(table, "Q8", 0, 0, 0)) && isnan(value_at(table, "Q9", 2, 0, 0)));
    /* CODATA 2018 gives the neutron's mass in both units. */
    ck_assert(has_note(table, "particle_mass", "1.674927498"));

    table = open_path("star.thermo", OPTIONS(.units = "cgs"));
    assert_close(value_at(table, "P", 0, 0, 0), 1.602176634e33, 1e-15);
    assert_close(value_at(table, "e", 2, 0, 0), 2.99792458e10 * 2.99792458e10, 1e-15);
    table = open_path("star.thermo", OPTIONS(.units = "si", .file_units = "Q8=1,Q9=km"));
    ck_assert_double_eq(value_at(table, "Q9", 1, 0, 0), -2000);
}
END_TEST

START_TEST(thermo_is_known_by_its_content) {
    file_text text = {0};
    write_compose(&text, 2);
    assert_formula(open_text(&text, NULL), "P", 0, 1);
    save("eos.THERMO", &text);
    assert_formula(open_path("eos.THERMO", NULL), "s", 1, 1);
}
END_TEST

static void save_cold(const char *composition) {
    save_string("eos.nb", "1\n3\n1\n2\n4\n");
    save_string("eos.thermo", "939.5 938.25 1\n1 1 1 1 0 0 0 0 0 0 0\n1 2 1 1 0 0 0 0 0 0 0\n"
                              "1 3 1 1 0 0 0 0 0 0 0\n");
    save_string("eos.compo", composition);
}

START_TEST(composition_is_read) {
    save_cold("1 1 1 2 1 10 0.5 1 1 56 26 0.125\n"
              "1 3 1 1 2 1 0.25 10 0.75 0\n");
    const eos_table *table = open_path(".", NULL);
    ck_assert(variable(table, "phase")->traits == EOS_TRAIT_INTEGER);
    ck_assert(value_at(table, "phase", 0, 0, 0) == 2 && value_at(table, "Y[n]", 2, 0, 0) == 0.75);
    ck_assert(value_at(table, "Y[1]", 0, 0, 0) == 0 && value_at(table, "Yav[1]", 0, 0, 0) == 0.125);
    ck_assert(value_at(table, "Zav[1]", 0, 0, 0) == 26 &&
              isnan(value_at(table, "Aav[1]", 2, 0, 0)));
    ck_assert(isnan(value_at(table, "Y[10]", 1, 0, 0)) && value_at(table, "P", 1, 0, 0) == 2);

    save_cold("1 1 1 2 1 10\n");
    assert_fails(try_path(".", NULL), EOS_ERROR_FORMAT, "eos.compo: line 1");
    assert_ok(try_path(".", OPTIONS(.fields = "P,e")));
}
END_TEST

START_TEST(a_long_list_of_nuclei_is_loaded_on_request) {
    file_text text = {0};
    for (int row = 1; row <= 3; row++) {
        put(&text, "1 %d 1 0 100", row);
        for (int a = 1; a <= 100; a++)
            put(&text, " %d %d", 1000 * a + 1, a * row);
        put(&text, " 0\n");
    }
    save_cold(text.bytes);
    const eos_table *table = open_path(".", NULL);
    ck_assert(has_note(table, "notice", "first 64 species") && !has_variable(table, "Y[90001]"));
    ck_assert_double_eq(
        value_at(open_path(".", OPTIONS(.fields = "Y[90001]")), "Y[90001]", 2, 0, 0), 270);
}
END_TEST

START_TEST(athtab_in_each_precision_and_byte_order) {
    file_text text = {0};
    write_athtab(&text, 2, _i % 2 ? 4 : 8, _i / 2);
    const eos_table *table = open_text(&text, NULL);
    assert_layout(table, "nb [fm^-3], Ye [1]; P [MeV/fm^3], s [kB/baryon], e [c^2], cs2 [c^2], "
                         "Y[e] [1], cs [c]");
    assert_formula(table, "P", 0, 1);
    assert_formula(table, "e", 2, 1);
    assert_formula(table, "Y[e]", 4, 1);
    assert_close(value_at(table, "cs", 2, 1, 0), sqrt(formula(3, 4, 20)), 1e-15);
    ck_assert(has_note(table, "T", "0.5 MeV") && has_note(table, "proton_mass", "938.25 MeV"));
}
END_TEST

START_TEST(athtab_axes_come_in_the_order_listed) {
    file_text text = {0};
    put(&text, "<metadatabegin>\nendianness = little\nprecision = double\n<metadataend>\n"
               "<scalarsbegin>\n<scalarsend>\n<pointsbegin>\nt=2\nnb=2\n<pointsend>\n"
               "<fieldsbegin>\nQ1\ncs2\n<fieldsend>\n");
    static const double words[] = {1, 2, 100, 10, 1, 2, 3, 4, 0.25, -1, 0, 0};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        put_word(&text, words[i], 8, false);
    const eos_table *table = open_text(&text, NULL);
    ck_assert(value_at(table, "P", 0, 0, 0) == 20 && value_at(table, "P", 1, 1, 0) == 300);
    ck_assert(isnan(value_at(table, "cs", 0, 0, 0)) && value_at(table, "cs2", 0, 0, 0) == -1);
    ck_assert(!has_note(table, "particle_mass", ""));
}
END_TEST

START_TEST(athtab_headers_are_checked) {
    static const char *const cases[][3] = {{"version=1.0", "version=2.0", "line 2: this is athtab"},
                                           {"little", "middle", "little or big"},
                                           {"double", "single", "but 288 follow it"},
                                           {"<scalarsend>\n", "", "expected <scalarsend>"},
                                           {"nb=3", "nb=0", "the size of nb"},
                                           {"nb=3", "x=3", "no axis nb"},
                                           {"mn=9", "mn=-9", "the neutron mass"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        file_text text = {0};
        write_athtab(&text, 2, 8, false);
        replace(&text, cases[i][0], cases[i][1]);
        assert_fails(try_text(&text, NULL), EOS_ERROR_FORMAT, cases[i][2]);
    }
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    use_scratch_folder(tests);
    tcase_add_test(tests, rows_are_placed_by_their_indices);
    tcase_add_test(tests, gaps_are_holes_but_an_early_end_is_refused);
    tcase_add_test(tests, missing_or_foreign_axes_are_named);
    tcase_add_test(tests, cold_tables_may_bend_the_rules);
    tcase_add_test(tests, thermo_is_known_by_its_content);
    tcase_add_test(tests, composition_is_read);
    tcase_add_test(tests, a_long_list_of_nuclei_is_loaded_on_request);
    tcase_add_loop_test(tests, athtab_in_each_precision_and_byte_order, 0, 4);
    tcase_add_test(tests, athtab_axes_come_in_the_order_listed);
    tcase_add_test(tests, athtab_headers_are_checked);
}
