#include "app/web/table_reply.h"

#include "app/web/messages.h"
#include "app/web/shown_text.h"
#include "base/error.h"
#include "export/table_printer.h"
#include "export/text.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_ROWS = 50, MAX_ROWS = 1000 };

#define BYTE_ORDER_MARK "\xEF\xBB\xBF" /* Without it, Excel misreads UTF-8. */

/* NULL for a null. The text of a number lies in `buffer`. */
static const char *text_of(const SgColumn *column, size_t row, GString *buffer) {
    if (sg_column_is_null(column, row))
        return NULL;
    if (column->type == SG_TEXT)
        return column->cells[row].text;
    sg_append_scalar(g_string_truncate(buffer, 0), column->type, column->cells[row]);
    return buffer->str;
}

static void keep_equal(GArray *rows, const SgColumn *column, const char *value) {
    g_autoptr(GString) buffer = g_string_new(NULL);
    size_t *items = (size_t *)rows->data;
    guint kept = 0;
    for (guint i = 0; i < rows->len; i++)
        if (g_strcmp0(text_of(column, items[i], buffer), value) == 0)
            items[kept++] = items[i];
    g_array_set_size(rows, kept);
}

static SgTable *filtered(const SgTable *table, const SgWebRequest *request, GError **error) {
    g_autoptr(GArray) rows = g_array_sized_new(FALSE, FALSE, sizeof(size_t), 1);
    for (size_t row = 0; row < table->row_count; row++)
        g_array_append_val(rows, row);
    const char *name;
    json_t *value;
    json_object_foreach(request->fields, name, value) {
        if (!g_str_has_prefix(name, "is."))
            continue;
        const SgColumn *column = sg_table_require(table, name + strlen("is."), error);
        if (!column)
            return NULL;
        keep_equal(rows, column, json_string_value(value));
    }
    const char *filter = sg_web_request_text(request, "filter");
    if (filter &&
        !sg_keep_rows_showing(rows, table, sg_web_request_text(request, "shown"), filter, error))
        return NULL;
    return sg_table_select(table, NULL, (size_t *)rows->data, rows->len, error);
}

static SgTable *split(const SgColumn *column, size_t row_count) {
    g_autoptr(GString) buffer = g_string_new(NULL);
    SgTable *parts = sg_table_new(0);
    sg_table_add(parts, "url", SG_TEXT);
    for (size_t row = 0; row < row_count; row++) {
        const char *text = text_of(column, row, buffer);
        g_auto(GStrv) urls = g_strsplit_set(text ? text : "", " ", -1);
        for (char **url = urls; *url; url++)
            sg_table_append(parts, (SgCell[]){{.text = *url}});
    }
    return parts;
}

static SgTable *tally(const SgColumn *column, size_t row_count) {
    g_autoptr(GString) buffer = g_string_new(NULL);
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    SgTable *counts = sg_table_new(0);
    sg_table_add(counts, "value", column->type);
    sg_table_add(counts, "count", SG_INTEGER);
    for (size_t row = 0; row < row_count; row++) {
        const char *text = text_of(column, row, buffer);
        if (!text)
            continue;
        void *place;
        if (!g_hash_table_lookup_extended(places, text, NULL, &place)) {
            place = GSIZE_TO_POINTER(counts->row_count);
            g_hash_table_insert(places, g_strdup(text), place);
            sg_table_append(counts, (SgCell[]){column->cells[row], {.integer = 0}});
        }
        sg_table_at(counts, 1)->cells[GPOINTER_TO_SIZE(place)].integer++;
    }
    return counts;
}

static SgTable *reshaped(const SgTable *table, const SgWebRequest *request, GError **error) {
    g_autoptr(SgTable) kept = filtered(table, request, error);
    const char *to_split = sg_web_request_text(request, "split");
    const char *name = to_split ? to_split : sg_web_request_text(request, "tally");
    if (!kept || !name)
        return g_steal_pointer(&kept);
    const SgColumn *column = sg_table_require(kept, name, error);
    return column ? (to_split ? split : tally)(column, kept->row_count) : NULL;
}

static size_t *order_of(const SgTable *table, const char *sort, GError **error) {
    if (!sort)
        return sg_table_order(table, NULL, 0);
    return sg_order_as_shown(table, sort + (*sort == '-'), *sort == '-', error);
}

static void remove_hit_marks(SgTable *table) {
    g_autoptr(GString) plain = g_string_new(NULL);
    for (size_t k = 0; k < table->columns->len; k++) {
        const SgColumn *column = sg_table_at(table, k);
        for (size_t row = 0; column->type == SG_TEXT && row < table->row_count; row++) {
            SgCell *cell = &column->cells[row];
            if (!cell->text || !strstr(cell->text, SG_HIT_START))
                continue;
            g_string_replace(g_string_assign(plain, cell->text), SG_HIT_START, "", 0);
            g_string_replace(plain, SG_HIT_END, "", 0);
            cell->text = sg_table_keep(table, plain->str);
        }
    }
}

static void print_page(const SgTable *page, size_t total, char *const *notes, FILE *stream) {
    json_auto_t *list = sg_web_notes(notes);
    fprintf(stream, "{\"total\": %zu, \"notes\": ", total);
    json_dumpf(list, stream, 0);
    fputs(", \"rows\": ", stream);
    sg_table_print(page, &(SgPrintOptions){.format = SG_FORMAT_JSON}, stream);
    fputc('}', stream);
}

static bool wants_csv(const SgWebRequest *request) {
    return g_strcmp0(sg_web_request_text(request, "format"), "csv") == 0;
}

static bool reply_with(SgReply *reply, const SgWebRequest *request, const SgTable *table,
                       char *const *notes, const SgSearchResult *search, GError **error) {
    uint32_t offset = 0;
    uint32_t limit = DEFAULT_ROWS;
    if (!sg_web_request_count(request, "offset", &offset, error) ||
        !sg_web_request_count(request, "limit", &limit, error))
        return false;
    g_autoptr(SgTable) all = reshaped(table, request, error);
    g_autofree size_t *rows =
        all ? order_of(all, sg_web_request_text(request, "sort"), error) : NULL;
    if (!rows)
        return false;

    bool is_csv = wants_csv(request);
    size_t first = is_csv ? 0 : MIN(offset, all->row_count);
    size_t count = is_csv ? all->row_count : MIN(MIN(limit, MAX_ROWS), all->row_count - first);
    const char *columns = sg_web_request_text(request, "columns");
    g_auto(GStrv) names = columns ? g_strsplit(columns, ",", (int)all->columns->len) : NULL;
    g_autoptr(SgTable) page =
        sg_table_select(all, (const char *const *)names, rows + first, count, error);
    if (!page || (search && !sg_search_add_snippets(search, rows + first, page, error)))
        return false;
    char *text;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    if (!stream)
        return sg_fail_errno(error, "print", "the table");
    if (is_csv) {
        remove_hit_marks(page);
        fputs(BYTE_ORDER_MARK, stream);
        sg_table_print(page, &(SgPrintOptions){.format = SG_FORMAT_CSV}, stream);
    } else {
        print_page(page, all->row_count, notes, stream);
    }
    bool is_whole = fclose(stream) == 0;
    reply->type = is_csv ? "text/csv; charset=utf-8" : "application/json";
    reply->body = g_bytes_new_with_free_func(text, length, free, text);
    return is_whole || sg_fail_errno(error, "print", "the table");
}

bool sg_reply_table(SgReply *reply, const SgWebRequest *request, const SgTable *table,
                    char *const *notes, GError **error) {
    return reply_with(reply, request, table, notes, NULL, error);
}

/* True of any filter too, since it renumbers the rows by which deferred snippets are found. */
bool sg_reply_needs_every_snippet(const SgWebRequest *request) {
    const char *name;
    json_t *value;
    json_object_foreach(request->fields, name, value) {
        if (g_str_has_prefix(name, "is."))
            return true;
    }
    const char *sort = sg_web_request_text(request, "sort");
    return wants_csv(request) || sg_web_request_text(request, "filter") ||
           sg_web_request_text(request, "split") || sg_web_request_text(request, "tally") ||
           (sort && strstr(sort, "snippet"));
}

bool sg_reply_search(SgReply *reply, const SgWebRequest *request, const SgSearchResult *search,
                     GError **error) {
    return reply_with(reply, request, search->table, search->warnings, search, error);
}
