/* Lines, encodings and runs of numbers. */
#include "text/files.h"
#include "text/scan.h"

#include <stdlib.h>

static eos_lines lines;

static void open_bytes(const char *bytes, size_t size, const char *limits) {
    eos_limits parsed;
    assert_ok(eos_limits_parse(&parsed, limits));
    const scratch file = write_bytes(bytes, size);
    eos_lines_close(&lines);
    assert_ok(eos_lines_open(&lines, file.path, &parsed));
    unlink(file.path);
}

static void open_string(const char *text) {
    open_bytes(text, strlen(text), NULL);
}

static void expect_line(const char *text) {
    assert_ok(eos_lines_require(&lines, "a line"));
    ck_assert_str_eq(lines.line.begin, text);
}

START_TEST(every_line_end) {
    open_string("\xEF\xBB\xBF"
                "a\nb\r\n\rc\rd\x1A");
    expect_line("a");
    expect_line("b");
    eos_lines_hold(&lines);
    expect_line("b");
    expect_line("");
    expect_line("c");
    expect_line("d");
    assert_fails(eos_lines_require(&lines, "more"), EOS_ERROR_FORMAT,
                 "line 5: the file ends before");
    eos_lines_close(&lines);
}
END_TEST

/* A line of 7 or 14 bytes puts every part of itself across the end of some buffer. */
START_TEST(characters_and_line_ends_across_buffers) {
    enum { LINES = 80000 };
    const struct {
        const char *mark, *line, *text;
        size_t size;
    } forms[] = {
        {"", "abcde\r\n", "abcde", 7},
        {"\xFF\xFE", "a\0b\0\xC1\x03\x35\xD8\x0C\xDF\r\0\n\0", "ab\xCF\x81\xF0\x9D\x9C\x8C", 14},
        {"", "\0a\0b\0\xB0\xD8\x35\xDF\x0C\0\r\0\n", "ab\xC2\xB0\xF0\x9D\x9C\x8C", 14}};
    const size_t mark = strlen(forms[_i].mark), size = forms[_i].size;
    char *bytes = malloc(mark + LINES * size);
    ck_assert_ptr_nonnull(bytes);
    memcpy(bytes, forms[_i].mark, mark);
    for (size_t k = 0; k < LINES; k++)
        memcpy(bytes + mark + k * size, forms[_i].line, size);
    open_bytes(bytes, mark + LINES * size, NULL);
    while (eos_lines_next(&lines) == EOS_SUCCESS && !lines.at_end)
        assert_that(eos_span_equals(lines.line, forms[_i].text), "line %zu", lines.number);
    ck_assert_uint_eq(lines.number, LINES);
    eos_lines_close(&lines);
    free(bytes);
}
END_TEST

START_TEST(lines_are_long_but_limited) {
    const size_t first = 1000000, size = 3 * first;
    char *bytes = calloc(size, 1);
    ck_assert_ptr_nonnull(bytes);
    bytes[first] = '\n';
    open_bytes(bytes, size, "line=1MB");
    assert_ok(eos_lines_next(&lines));
    ck_assert_uint_eq(eos_span_length(lines.line), first);
    assert_fails(eos_lines_next(&lines), EOS_ERROR_LIMIT, "line 2: it has at least");
    eos_lines_close(&lines);
    free(bytes);
    assert_fails(eos_lines_open(&lines, "/nonexistent", &eos_highest_limits), EOS_ERROR_FILE,
                 "cannot open it");
}
END_TEST

START_TEST(copies_are_printable_utf8) {
    const char *const cases[][2] = {{"\xB0"
                                     "C",
                                     "\xC2\xB0"
                                     "C"},
                                    {"\xC2\xB0"
                                     "C",
                                     "\xC2\xB0"
                                     "C"},
                                    {"a\x1B[m", "a [m"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char *copy = eos_span_copy(eos_span_of(cases[i][0]));
        ck_assert_str_eq(copy, cases[i][1]);
        free(copy);
    }
}
END_TEST

START_TEST(runs_of_numbers) {
    double values[4];
    size_t count;
    open_string("3.0E+00 1\n\n  2\t3 4x\n");
    assert_ok(eos_scan_count(&lines, &count, 1, 4, "the count"));
    assert_ok(eos_scan_numbers(&lines, values, count, "the axis"));
    ck_assert(count == 3 && values[0] == 1 && values[2] == 3);
    assert_fails(eos_scan_numbers(&lines, values, 1, "P"), EOS_ERROR_FORMAT,
                 "line 3: expected a number for P, but found \"4x\"");
    assert_fails(eos_scan_numbers(&lines, NULL, 2, "P"), EOS_ERROR_FORMAT, "after 0 of the 2");

    open_string("0.20E+010.35E+0111111\n-.34E-01-1.5D+0311111\n0.10E+0");
    assert_ok(eos_scan_fixed(&lines, values, 3, 8, 2, "P"));
    assert_ok(eos_scan_fixed(&lines, values + 3, 1, 8, 2, "e"));
    ck_assert(values[0] == 2 && values[1] == 3.5 && values[2] == -0.034 && values[3] == -1500);
    assert_fails(eos_scan_fixed(&lines, values, 1, 8, 2, "e"), EOS_ERROR_FORMAT, "cut short");
    eos_lines_close(&lines);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    (void)variant;
    tcase_add_test(tests, every_line_end);
    tcase_add_loop_test(tests, characters_and_line_ends_across_buffers, 0, 3);
    tcase_add_test(tests, lines_are_long_but_limited);
    tcase_add_test(tests, copies_are_printable_utf8);
    tcase_add_test(tests, runs_of_numbers);
}
