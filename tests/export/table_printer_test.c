#include "export/table_printer.h"
#include "tests/support/capture.h"

#include <jansson.h>
#include <string.h>

static char *printed(const SgTable *table, SgPrintOptions options) {
    Capture capture;
    sg_table_print(table, &options, capture_begin(&capture));
    return capture_end(&capture);
}

static void assert_prints(const SgTable *table, SgPrintOptions options, const char *expected) {
    g_autofree char *text = printed(table, options);
    g_assert_cmpstr(text, ==, expected);
}

static SgTable *empty_table(void) {
    SgTable *table = sg_table_new(0);
    sg_table_add(table, "title", SG_TEXT);
    sg_table_add(table, "depth", SG_INTEGER);
    sg_table_add(table, "rank", SG_REAL);
    sg_table_add(table, "noindex", SG_BOOLEAN);
    return table;
}

static void add_row(SgTable *table, const char *title, int64_t depth, double rank, int64_t flag) {
    sg_table_append(
        table, (SgCell[]){{.text = title}, {.integer = depth}, {.real = rank}, {.integer = flag}});
}

static SgTable *sample_table(void) {
    SgTable *table = empty_table();
    add_row(table, "=\"a\",b", -1, 1.0 / 3, 1);
    add_row(table, "日本e\u0301", 120, 12.5, 0);
    add_row(table, NULL, SG_NULL_INTEGER, INFINITY, SG_NULL_INTEGER);
    return table;
}

static SgTable *table_of_text(const char *text) {
    SgTable *table = sg_table_new(1);
    sg_table_add(table, "t", SG_TEXT)->text = text;
    return table;
}

static SgTable *select_rows(const void *table, size_t first, size_t count) {
    static const size_t rows[] = {0, 1, 2, 3, 4};
    return sg_table_select(table, (const char *[]){"title", "depth", NULL}, rows + first, count,
                           NULL);
}

static void test_parts_print_as_the_whole(void) {
    g_autoptr(SgTable) table = sample_table();
    add_row(table, "short", 1, 0, 0);
    add_row(table, "the widest is in the last part", 1234567, 0, 0);
    for (size_t count = 0; count <= table->row_count; count++) {
        SgTableSource source = {count, .rows_per_part = 2, select_rows, table};
        g_autoptr(SgTable) whole = select_rows(table, 0, count);
        for (SgTableFormat format = SG_FORMAT_TABLE; format <= SG_FORMAT_JSON; format++) {
            Capture capture;
            sg_table_source_print(&source, &(SgPrintOptions){format}, capture_begin(&capture));
            g_autofree char *in_parts = capture_end(&capture);
            assert_prints(whole, (SgPrintOptions){format}, in_parts);
        }
    }
}

static void test_no_rows(void) {
    g_autoptr(SgTable) table = empty_table();
    assert_prints(table, (SgPrintOptions){SG_FORMAT_JSON}, "[]\n");
    assert_prints(table, (SgPrintOptions){SG_FORMAT_CSV}, "title,depth,rank,noindex\n");
    assert_prints(table, (SgPrintOptions){SG_FORMAT_TABLE}, "title  depth  rank  noindex\n");
}

static void test_csv(void) {
    g_autoptr(SgTable) table = sample_table();
    assert_prints(table, (SgPrintOptions){SG_FORMAT_CSV, .width = 10},
                  "title,depth,rank,noindex\n"
                  "\"'=\"\"a\"\",b\",-1,0.3333333333333333,true\n"
                  "日本e\u0301,120,12.5,false\n"
                  ",,,\n");
    g_autoptr(SgTable) lone_null = table_of_text(NULL);
    assert_prints(lone_null, (SgPrintOptions){SG_FORMAT_CSV}, "t\n\"\"\n");
}

static void test_json_nulls(void) {
    g_autoptr(SgTable) table = empty_table();
    add_row(table, NULL, SG_NULL_INTEGER, NAN, SG_NULL_INTEGER);
    assert_prints(
        table, (SgPrintOptions){SG_FORMAT_JSON},
        "[\n  {\"title\": null, \"depth\": null, \"rank\": null, \"noindex\": null}\n]\n");
}

static char *random_text(GRand *random) {
    static const char *const pieces[] = {"a",  "/",    " ", "\"", "\\",
                                         "\n", "\033", "ż", "日", "\u0301"};
    GString *text = g_string_new(NULL);
    for (int length = g_rand_int_range(random, 0, 40); length > 0; length--)
        g_string_append(text, pieces[g_rand_int(random) % G_N_ELEMENTS(pieces)]);
    return g_string_free(text, FALSE);
}

static SgTable *random_table(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    SgTable *table = empty_table();
    for (int row = 0; row < 3000; row++) {
        g_autofree char *text = random_text(random);
        add_row(table, text, row, g_rand_double(random), 1);
    }
    return table;
}

static void test_json_reads_back(void) {
    g_autoptr(SgTable) table = random_table();
    g_autofree char *text = printed(table, (SgPrintOptions){SG_FORMAT_JSON});
    json_t *rows = json_loads(text, 0, NULL);
    g_assert_cmpuint(json_array_size(rows), ==, table->row_count);
    for (size_t row = 0; row < table->row_count; row++) {
        json_t *object = json_array_get(rows, row);
        g_assert_cmpstr(json_string_value(json_object_get(object, "title")), ==,
                        sg_table_cells(table, "title")[row].text);
        g_assert_cmpfloat(json_number_value(json_object_get(object, "rank")), ==,
                          sg_table_cells(table, "rank")[row].real);
    }
    json_decref(rows);
}

static void test_aligned(void) {
    g_autoptr(SgTable) table = sample_table();
    assert_prints(table, (SgPrintOptions){SG_FORMAT_TABLE},
                  "title   depth     rank  noindex\n"
                  "=\"a\",b     -1   0.3333  yes\n"
                  "日本e\u0301     120  12.5000  no\n"
                  "n/a       n/a      n/a  n/a\n");
}

static void test_transposed(void) {
    g_autoptr(SgTable) table = empty_table();
    add_row(table, "old", 1, 0.5, 1);
    add_row(table, "", 1200, 2, 0);
    assert_prints(table, (SgPrintOptions){.transposed = true},
                  "title    old\n"
                  "depth    1    1200\n"
                  "rank     0.5  2.0\n"
                  "noindex  yes  no\n");
}

static void test_shortened(void) {
    g_autoptr(SgTable) prose = table_of_text("The quick brown fox jumps");
    assert_prints(prose, (SgPrintOptions){.width = 13}, "t\nThe quick br…\n");
    assert_prints(prose, (SgPrintOptions){.width = 25}, "t\nThe quick brown fox jumps\n");
    g_autoptr(SgTable) wide = table_of_text("日本語日本語日本語");
    assert_prints(wide, (SgPrintOptions){.width = 1}, "t\n日本語日本…\n");
    g_autoptr(SgTable) address = table_of_text("https://example.org/news/today.html");
    assert_prints(address, (SgPrintOptions){.width = 21, .styled = true},
                  "\033[1mt\033[0m\n"
                  "\033]8;;https://example.org/news/today.html\033\\"
                  "https…news/today.html"
                  "\033]8;;\033\\\n");
}

static void test_lines_fit_and_align(void) {
    enum { WIDTH = 45 };
    g_autoptr(SgTable) table = random_table();
    g_autofree char *text = printed(table, (SgPrintOptions){.width = WIDTH});
    g_assert_true(g_utf8_validate(text, -1, NULL));
    size_t lines = 0;
    int width = 0;
    for (const char *next = strchr(text, '\n') + 1; *next; next = g_utf8_next_char(next)) {
        gunichar character = g_utf8_get_char(next);
        if (character != '\n') {
            width += g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
            continue;
        }
        g_assert_cmpint(width, ==, WIDTH - (int)(strlen("noindex") - strlen("yes")));
        width = 0;
        lines++;
    }
    g_assert_cmpuint(lines, ==, table->row_count);
}

static void test_no_escape_reaches_a_terminal(void) {
    g_autoptr(SgTable) table = table_of_text("http://a/\033[2J\a\xC2\x9B");
    for (SgTableFormat format = 0; sg_table_format_names[format]; format++) {
        g_autofree char *text = printed(table, (SgPrintOptions){format, .styled = true});
        g_assert_nonnull(strstr(text, "http://a/\uFFFD[2J\uFFFD\uFFFD"));
        g_assert_null(strpbrk(text, "\a\x9B"));
    }
}

static void test_hits(void) {
    g_autoptr(SgTable) table =
        table_of_text("one two three four " SG_HIT_START "five" SG_HIT_END " six seven eight");
    assert_prints(table, (SgPrintOptions){0}, "t\none two three four five six seven eight\n");
    assert_prints(table, (SgPrintOptions){.width = 16, .styled = true},
                  "\033[1mt\033[0m\n…our \033[1;31mfive\033[0m six s…\033[0m\n");
    assert_prints(table, (SgPrintOptions){.width = 36},
                  "t\n…two three four five six seven eight\n");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/printer/no-rows", test_no_rows);
    g_test_add_func("/printer/parts-print-as-the-whole", test_parts_print_as_the_whole);
    g_test_add_func("/printer/csv", test_csv);
    g_test_add_func("/printer/json-nulls", test_json_nulls);
    g_test_add_func("/printer/json-reads-back", test_json_reads_back);
    g_test_add_func("/printer/aligned", test_aligned);
    g_test_add_func("/printer/transposed", test_transposed);
    g_test_add_func("/printer/shortened", test_shortened);
    g_test_add_func("/printer/lines-fit-and-align", test_lines_fit_and_align);
    g_test_add_func("/printer/no-escape-reaches-a-terminal", test_no_escape_reaches_a_terminal);
    g_test_add_func("/printer/hits", test_hits);
    return g_test_run();
}
