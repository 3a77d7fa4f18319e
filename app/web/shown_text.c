#include "app/web/shown_text.h"

#include "export/table_printer.h"
#include "graph/address.h"

#include <string.h>

static void append_folded_letter(GString *text, const char *letter, size_t length) {
    if (g_str_has_prefix(letter, SG_HIT_START) || g_str_has_prefix(letter, SG_HIT_END))
        return;
    g_autofree char *folded = g_utf8_casefold(letter, (gssize)length);
    g_autofree char *plain = g_str_to_ascii(folded, "C");
    g_string_append(text, strchr(plain, '?') ? folded : plain);
}

static void append_folded(GString *text, const char *value) {
    g_autofree char *decoded = strchr(value, '%') ? sg_decoded_url(value) : NULL;
    const char *at = sg_address_of(decoded ? decoded : value).host;
    for (const char *next; *at; at = next) {
        next = g_utf8_next_char(at);
        if (next == at + 1)
            g_string_append_c(text, g_ascii_tolower(*at));
        else
            append_folded_letter(text, at, (size_t)(next - at));
    }
}

static void append_cell(GString *text, const SgColumn *column, size_t row) {
    if (sg_column_is_null(column, row))
        return;
    SgCell cell = column->cells[row];
    size_t length = text->len;
    if (column->type == SG_TEXT)
        append_folded(text, cell.text);
    else if (column->type == SG_INTEGER)
        g_string_append_printf(text, "%" G_GINT64_FORMAT, cell.integer);
    else if (column->type == SG_BOOLEAN)
        g_string_append(text, cell.integer ? "yes" : "no");
    if (text->len > length)
        g_string_append_c(text, '\n');
}

static const char *shown_text(GString *buffer, const GPtrArray *columns, size_t row) {
    g_string_truncate(buffer, 0);
    for (guint k = 0; k < columns->len; k++)
        append_cell(buffer, columns->pdata[k], row);
    return buffer->str;
}

static GPtrArray *columns_named(const SgTable *table, const char *list, GError **error) {
    if (!list)
        return g_ptr_array_ref(table->columns);
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    g_auto(GStrv) names = g_strsplit_set(list, ",+", -1);
    for (char **name = names; *name; name++) {
        const SgColumn *column = sg_table_require(table, *name, error);
        if (!column)
            return NULL;
        if (!g_ptr_array_find(columns, column, NULL))
            g_ptr_array_add(columns, (void *)column);
    }
    return g_steal_pointer(&columns);
}

/* Numbers are shown as 12,345. */
static char **words_of(const char *filter) {
    g_autoptr(GString) folded = g_string_new(NULL);
    char **words = g_regex_split_simple("\\s+", filter, 0, 0);
    for (char **word = words; *word; word++) {
        append_folded(g_string_truncate(folded, 0), *word);
        if (g_regex_match_simple("^\\d{1,3}(,\\d{3})+$", folded->str, 0, 0))
            g_string_replace(folded, ",", "", 0);
        g_free(*word);
        *word = g_strdup(folded->str);
    }
    return words;
}

/* Phone numbers are shown as +441144960100, and people type 0114 496. */
static bool has_area_code(const char *text, const char *word) {
    enum { MAX_COUNTRY_DIGITS = 3 };
    if (word[0] != '0' || !g_ascii_isdigit(word[1]))
        return false;
    for (const char *plus = strchr(text, '+'); plus; plus = strchr(plus + 1, '+'))
        for (int digits = 1; digits <= MAX_COUNTRY_DIGITS && g_ascii_isdigit(plus[digits]);
             digits++)
            if (g_str_has_prefix(plus + digits + 1, word + 1))
                return true;
    return false;
}

static bool has_all(const char *text, char *const *words) {
    for (; *words; words++)
        if (!strstr(text, *words) && !has_area_code(text, *words))
            return false;
    return true;
}

bool sg_keep_rows_showing(GArray *rows, const SgTable *table, const char *shown, const char *filter,
                          GError **error) {
    g_autoptr(GPtrArray) columns = columns_named(table, shown, error);
    if (!columns)
        return false;
    g_auto(GStrv) words = words_of(filter);
    g_autoptr(GString) buffer = g_string_new(NULL);
    size_t *items = (size_t *)rows->data;
    guint kept = 0;
    for (guint i = 0; i < rows->len; i++)
        if (has_all(shown_text(buffer, columns, items[i]), words))
            items[kept++] = items[i];
    g_array_set_size(rows, kept);
    return true;
}

static int64_t rank_of_severity(const char *name) {
    static const char *const order[] = {"error", "warning", "notice", "skipped", "passed"};
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++)
        if (g_strcmp0(name, order[i]) == 0)
            return (int64_t)i;
    return SG_NULL_INTEGER;
}

size_t *sg_order_as_shown(const SgTable *table, const char *cell, bool descending, GError **error) {
    g_autoptr(GPtrArray) columns = columns_named(table, cell, error);
    if (!columns || columns->len == 0)
        return columns ? sg_table_order(table, NULL, 0) : NULL;
    const SgColumn *first = columns->pdata[0];
    if (first->type != SG_TEXT)
        return sg_table_order(table, &(SgSortKey){first, descending}, 1);

    bool is_severity = g_str_equal(cell, "severity") || g_str_equal(cell, "result");
    g_autoptr(SgTable) keys = sg_table_new(table->row_count);
    SgCell *cells = sg_table_add(keys, "key", is_severity ? SG_INTEGER : SG_TEXT);
    g_autoptr(GString) buffer = g_string_new(NULL);
    for (size_t row = 0; row < table->row_count; row++) {
        if (is_severity)
            cells[row].integer = rank_of_severity(first->cells[row].text);
        else if (*shown_text(buffer, columns, row))
            cells[row].text = sg_table_keep(keys, buffer->str);
    }
    return sg_table_order(keys, &(SgSortKey){sg_table_at(keys, 0), descending}, 1);
}
