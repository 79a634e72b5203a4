#include "writers.h"

static const encoding encodings[] = {LITTLE, BIG, ASCII2, ASCII_15, ASCII_22, ASCII_27};
enum { ENCODINGS = sizeof encodings / sizeof *encodings };

#define LONG_COMMENT                                                                               \
    "This comment is longer than one line of eighty characters, and so the word unbroken spans "   \
    "two of them."

static const eos_table *open_records(int index, const record *records, size_t count,
                                     const eos_open_options *options) {
    file_text text = {0};
    write_sesame(&text, encodings[index], records, count);
    return open_text(&text, options);
}

static const eos_table *open_library(int index, const eos_open_options *options) {
    const record records[] = {
        {100042, 101, "material. tin foil (z=50.0, a=118.75) /source. a formula /", 0, {0}},
        {100042, 102, LONG_COMMENT, 0, {0}},
        {100042, 201, NULL, 5, {50, 118.75, 7.25, -1.5, 0.5}},
        grid_record(100042, 301, 2, 0, 3),
        grid_record(100042, 303, 3, 3, 3),
        grid_record(100042, 304, 2, 6, 2),
        grid_record(100042, 305, 3, 8, 2),
        grid_record(100042, 306, 1, 10, 3),
        {100042, 777, NULL, 7, {-1, -2, -3, -4, -5, -6, -7}},
        grid_record(100042, 311, 2, 13, 2),
        {7, 101, "MATERIAL. lead/source. a formula /", 0, {0}},
        grid_record(7, 301, 3, 20, 2),
        grid_record(8, 301, 2, 30, 2)};
    return open_records(index, records, sizeof records / sizeof *records, options);
}

START_TEST(materials_are_listed_and_chosen) {
    assert_formula(open_library(_i, OPTIONS(.material = "Lead")), "e", 21, 1);
    assert_formula(open_path("table", OPTIONS(.material = "8")), "P", 30, 1);
    assert_formula(open_path("table", OPTIONS(.material = "tin foil")), "a", 2, 1);
    assert_fails(try_path("table", NULL), EOS_ERROR_ARGUMENT, "100042 (tin foil), 7 (lead), 8");
    assert_fails(try_path("table", OPTIONS(.material = "9")), EOS_ERROR_NAME, "7 (lead)");

    eos_material_list *list;
    assert_ok(eos_material_list_read(&list, "table", NULL));
    ck_assert_uint_eq(list->count, 3);
    ck_assert_str_eq(list->materials[1].id, "7");
    ck_assert_str_eq(list->materials[1].name, "lead");
    ck_assert_str_eq(list->materials[2].name, "");
    eos_material_list_destroy(list);
}
END_TEST

START_TEST(each_part_has_its_own_grid) {
    static const struct {
        const char *part;
        size_t array, nodes;
    } parts[] = {{"total", 0, 6}, {"ion+cold", 3, 9}, {"Electron", 6, 6}, {"ion", 8, 9},
                 {"cold", 10, 3}, {"maxwell", 13, 6}, {"303", 3, 9}};
    for (size_t p = 0; p < sizeof parts / sizeof *parts; p++) {
        const eos_table *table =
            open_library(_i, OPTIONS(.material = "100042", .part = parts[p].part));
        ck_assert_uint_eq(variable(table, "P")->count, parts[p].nodes);
        assert_formula(table, "P", parts[p].array, 1);
        assert_formula(table, "e", parts[p].array + 1, 1);
    }
    assert_fails(try_path("table", OPTIONS(.material = "7", .part = "electron")), EOS_ERROR_NAME,
                 "material 7 has no part electron (304); it has total (301)");
    assert_fails(try_path("table", OPTIONS(.material = "7", .part = "plasma")), EOS_ERROR_ARGUMENT,
                 "ion (305)");
}
END_TEST

START_TEST(comments_and_constants_become_notes) {
    const eos_table *table = open_library(_i, OPTIONS(.material = "100042"));
    assert_layout(table, "rho [g/cm^3], T [K]; P [GPa], e [MJ/kg], a [MJ/kg]");
    ck_assert(has_note(table, "material", "100042"));
    ck_assert(has_note(table, "comment_102", LONG_COMMENT));
    ck_assert(has_note(table, "atomic_mass", "118.75"));
    ck_assert(has_note(table, "normal_density", "7.25 g/cm^3"));
    ck_assert(has_note(table, "bulk_modulus", "-1.5"));
    ck_assert(!has_note(table, "comment_101", "lead"));
    assert_formula(open_path("table", OPTIONS(.material = "7", .units = "si")), "P", 20, 1e9);
}
END_TEST

START_TEST(a_free_energy_of_zeros_is_absent) {
    record table = grid_record(1, 301, 2, 0, 3);
    memset(table.words + table.count - 6, 0, 6 * sizeof(double));
    const eos_table *opened = open_records(_i, &table, 1, NULL);
    ck_assert(!has_variable(opened, "a") && has_note(opened, "a", "absent"));
}
END_TEST

START_TEST(curves_and_opacities_are_tables) {
    const record records[] = {
        {1, 401, NULL, 17, {2, 0.5, 0.75, 300, 400, 0.25, 0.5, 3, 2, 9, 8, 1, 2, -1, -2, -1, -2}},
        grid_record(1, 411, 1, 0, 4),
        grid_record(1, 431, 1, 4, 1),
        {1, 502, NULL, 12, {3, 2, -2, 0, 1, 1, 2, 0, 1, 2, 3, 4}},
        {1, 505, NULL, 10, {2, 2, -2, 0, 1, 2, -1, 0, 2, 3}}};
    const eos_table *table = open_records(_i, records, 5, OPTIONS(.part = "vapour", .units = "si"));
    assert_layout(table, "T [K]; P [Pa], rho_vapour [kg/m^3], rho_liquid [kg/m^3], "
                         "e_vapour [J/kg], e_liquid [J/kg], a_vapour [J/kg], a_liquid [J/kg]");
    ck_assert(variable(table, "T")->values[1] == 400 && value_at(table, "P", 1, 0, 0) == 0.75e9);
    ck_assert_double_eq(value_at(table, "rho_liquid", 0, 0, 0), 3000);

    table = open_path("table", OPTIONS(.part = "solidus"));
    assert_layout(table, "rho [g/cm^3]; T [K], P [GPa], e [MJ/kg], a [MJ/kg]");
    assert_formula(table, "T", 0, 1);
    assert_formula(open_path("table", OPTIONS(.part = "shear", .units = "si")), "G", 4, 1e9);

    table = open_path("table", OPTIONS(.part = "planck"));
    assert_layout(table, "rho [g/cm^3], T [eV]; opacity [cm^2/g]");
    ck_assert(variable(table, "rho")->traits == EOS_TRAIT_LOG);
    ck_assert(variable(table, "opacity")->traits == EOS_TRAIT_LOG);
    assert_close(variable(table, "rho")->values[0], 0.01, 1e-15);
    assert_close(value_at(table, "opacity", 0, 1, 0), 100, 1e-15);
    assert_fails(try_path("table", OPTIONS(.part = "rosseland")), EOS_ERROR_FORMAT,
                 "material 1, table 502: its 12 words do not make");
}
END_TEST

START_TEST(every_part_converts_to_si) {
    static const char *const names[] = {"412", "432", "502", "503", "504", "505",
                                        "601", "602", "603", "604", "605"};
    static const int numbers[] = {412, 432, 502, 503, 504, 505, 601, 602, 603, 604, 605};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        const record logarithms = {1, numbers[i], NULL, 10, {2, 2, -2, 0, 1, 2, -1, 0, 2, 3}};
        const record table = i < 2 ? grid_record(1, numbers[i], 1, 0, 4 - 2 * i) : logarithms;
        const eos_table *si = open_records(0, &table, 1, OPTIONS(.part = names[i], .units = "si"));
        assert_close(variable(si, "rho")->values[0], i < 2 ? 1000 : 10, 1e-15);
    }
}
END_TEST

START_TEST(inconsistent_tables_are_refused) {
    record records[] = {grid_record(5, 301, 2, 0, 2), grid_record(5, 301, 2, 0, 2)};
    file_text twice = {0}, wrong_size = {0}, unordered = {0};
    write_sesame(&twice, encodings[_i], records, 2);
    assert_fails(try_text(&twice, NULL), EOS_ERROR_FORMAT, "table 301: it occurs twice");
    records[0].words[0] = 4;
    write_sesame(&wrong_size, encodings[_i], records, 1);
    assert_fails(try_text(&wrong_size, NULL), EOS_ERROR_FORMAT, "19 words do not make 2 to 3");
    records[1].words[4] = 2;
    write_sesame(&unordered, encodings[_i], records + 1, 1);
    assert_fails(try_text(&unordered, NULL), EOS_ERROR_TABLE, "material 5, table 301: axis rho");
}
END_TEST

START_TEST(a_cut_in_a_later_material_is_refused) {
    const record records[] = {grid_record(1, 301, 2, 0, 2), grid_record(2, 301, 2, 0, 2)};
    file_text text = {0};
    write_sesame(&text, encodings[_i], records, 2);
    text.size -= 150;
    assert_fails(try_text(&text, OPTIONS(.material = "1")), EOS_ERROR_FORMAT,
                 "material 2, table 301");
}
END_TEST

START_TEST(ascii_as_other_programs_write_it) {
    save_string("table",
                "0 12 101 160 r 0 0 1\n"
                "material. gas /source. short lines\n"
                "/refs. none\n"
                " 1    12   301    14   r        0        0   1\n"
                " 2.00000000e+00 2.00000000e+00 0.00000000e+00 1.00000000e+00 0.00000000e+00\n"
                " 3.00000000e+02-1.50000000e+00-2.50000000-101 1.0000000E+002 4.00000000D+00\n"
                " 5.00000000e+00 6.00000000e+00 7.00000000e+00 8.00000000e+00\n");
    const eos_table *table = open_path("table", NULL);
    ck_assert(has_note(table, "comment_101", "short lines /refs"));
    ck_assert_double_eq(value_at(table, "P", 1, 0, 0), -2.5e-101);
    ck_assert_double_eq(value_at(table, "P", 0, 1, 0), 100);
    ck_assert_double_eq(value_at(table, "e", 1, 1, 0), 8);
}
END_TEST

START_TEST(ascii_files_may_be_joined) {
    file_text text = {0};
    for (int material = 1; material <= 2; material++) {
        const record table = grid_record(material, 301, 2, (size_t)material, 2);
        write_sesame(&text, ASCII_15, &table, 1);
    }
    assert_formula(open_text(&text, OPTIONS(.material = "2")), "P", 2, 1);
}
END_TEST

START_TEST(ascii_counts_must_match_the_lines) {
    const record table = grid_record(1, 301, 2, 0, 2);
    file_text fixed = {0}, free_format = {0};
    write_sesame(&fixed, ASCII_15, &table, 1);
    replace(&fixed, "    19", "    18");
    assert_fails(try_text(&fixed, NULL), EOS_ERROR_FORMAT, "line 5: the line holds more");
    write_sesame(&free_format, ASCII2, &table, 1);
    replace(&free_format, " 19 ", " 18 ");
    assert_fails(try_text(&free_format, NULL), EOS_ERROR_FORMAT, "line 6: material 1, table 301");
}
END_TEST

START_TEST(ascii2_is_free_format) {
    save_string("table", "VERSION 2.0\n"
                         "0 12 101 80 0 0 1\n"
                         "material. gas /source. its padding was stripped /\n"
                         "1\t12 10101 5 0 0 1\n"
                         "1 2 3\n"
                         "1 12 301 14 0 0 1\n"
                         "2 2\t0 1\n0 3e2 -1.5 .25 100.\n\n4 5 6 7 8\n");
    const eos_table *table = open_path("table", OPTIONS(.material = "gas"));
    ck_assert(has_note(table, "comment_10101", "1 2 3"));
    ck_assert_double_eq(value_at(table, "P", 1, 0, 0), 0.25);
    ck_assert_double_eq(value_at(table, "e", 0, 1, 0), 7);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    use_scratch_folder(tests);
    tcase_add_loop_test(tests, materials_are_listed_and_chosen, 0, ENCODINGS);
    tcase_add_loop_test(tests, each_part_has_its_own_grid, 0, ENCODINGS);
    tcase_add_loop_test(tests, comments_and_constants_become_notes, 0, ENCODINGS);
    tcase_add_loop_test(tests, a_free_energy_of_zeros_is_absent, 0, ENCODINGS);
    tcase_add_loop_test(tests, curves_and_opacities_are_tables, 0, ENCODINGS);
    tcase_add_loop_test(tests, inconsistent_tables_are_refused, 0, ENCODINGS);
    tcase_add_loop_test(tests, a_cut_in_a_later_material_is_refused, 0, ENCODINGS);
    tcase_add_test(tests, every_part_converts_to_si);
    tcase_add_test(tests, ascii_as_other_programs_write_it);
    tcase_add_test(tests, ascii_files_may_be_joined);
    tcase_add_test(tests, ascii_counts_must_match_the_lines);
    tcase_add_test(tests, ascii2_is_free_format);
}
