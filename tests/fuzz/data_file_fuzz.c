/* Any bytes as a file of the user's data: a table, a zip file or an access log. */
#include "graph/data/read.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_texts(const SgColumn *column, size_t row_count) {
    g_assert_true(*column->name && g_utf8_validate(column->name, -1, NULL));
    for (size_t row = 0; column->type == SG_TEXT && row < row_count; row++)
        g_assert_true(!column->cells[row].text ||
                      g_utf8_validate(column->cells[row].text, -1, NULL));
}

static void check_file(const SgDataFile *file) {
    const SgTable *table = file->table;
    g_assert_cmpuint(file->measures->len, ==, table->columns->len);
    g_assert_cmpuint(table->columns->len, >, SG_DATA_FIRST_COLUMN);
    for (size_t i = 0; i < table->columns->len; i++)
        check_texts(sg_table_at(table, i), table->row_count);
    g_autoptr(GHashTable) urls = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t row = 0; row < table->row_count; row++) {
        g_assert_true(g_hash_table_add(urls, (char *)sg_data_url(file, row)));
        g_assert_cmpint(sg_data_rows(file, row), >, 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    g_autoptr(SgInput) input = sg_input_new(fmemopen((void *)data, size, "r"), "input");
    g_autoptr(GError) error = NULL;
    g_autoptr(SgDataFile) file = sg_data_of_input(input, &error);
    g_assert_true(!file != !error);
    if (file)
        check_file(file);
    else
        g_assert_true(g_utf8_validate(error->message, -1, NULL));
    return 0;
}
