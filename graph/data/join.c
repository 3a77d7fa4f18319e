#include "graph/data/join.h"

#include "base/parallel.h"
#include "graph/address.h"
#include "graph/data/combine.h"
#include "graph/data/url_groups.h"
#include "graph/data/url_index.h"
#include "page/url/url.h"

enum { ROWS_PER_TASK = 4096, SAMPLE_ROWS = 5000 };

static char *bare_host_of(const char *url) {
    SgAddress address = sg_address_of(url);
    g_autofree char *host = g_strndup(address.host, address.host_length);
    return g_strdup(sg_without_www(host));
}

static bool is_on_host(const char *url, const char *bare_host) {
    const char *host = sg_without_www(sg_address_of(url).host);
    return g_str_has_prefix(host, bare_host) && host[strlen(bare_host)] == '/';
}

/* The host with the most paths that the site has too. Every site has the path "/", so that alone
 * does not count. NULL if there is none, or if some row lies on the site's own host. */
static char *find_other_host(const SgUrlIndex *index, const SgDataFile *file) {
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) scratch = g_string_new(NULL);
    const char *best = NULL;
    size_t best_count = 0;
    size_t row_count = file->table->row_count;
    for (size_t row = 0; row < row_count; row += row < SAMPLE_ROWS ? 1 : row_count / SAMPLE_ROWS) {
        const char *url = sg_data_url(file, row);
        const char *path = sg_address_of(url).path;
        if (!sg_is_web_address(url))
            continue;
        if (sg_url_index_has_host(index, url))
            return NULL;
        if ((!path[1] && row_count > 1) || sg_url_index_find(index, path, scratch) == SG_NONE)
            continue;
        char *host = bare_host_of(url);
        size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, host)) + 1;
        g_hash_table_replace(counts, host, GSIZE_TO_POINTER(count));
        if (count > best_count) {
            best_count = count;
            best = url;
        }
    }
    return best ? bare_host_of(best) : NULL;
}

typedef struct {
    const SgUrlIndex *index;
    SgJoinedFile *joined;
} Matching;

static SgRowMatch match_row(const Matching *matching, size_t row, GString *scratch) {
    SgJoinedFile *joined = matching->joined;
    const char *url = sg_data_url(joined->file, row);
    joined->urls[row] = SG_NONE;
    if (!sg_is_data_address(url))
        return SG_ROW_NOT_A_URL;
    if (*url != '/' && joined->other_host && is_on_host(url, joined->other_host))
        url = sg_address_of(url).path;
    joined->urls[row] = sg_url_index_find(matching->index, url, scratch);
    if (joined->urls[row] != SG_NONE)
        return SG_ROW_MATCHED;
    return *url == '/' || sg_url_index_has_host(matching->index, url) ? SG_ROW_NOT_CRAWLED
                                                                      : SG_ROW_OTHER_SITE;
}

static void match_rows(size_t task, unsigned worker G_GNUC_UNUSED, void *data) {
    const Matching *matching = data;
    g_autoptr(GString) scratch = g_string_new(NULL);
    size_t end = MIN((task + 1) * ROWS_PER_TASK, matching->joined->file->table->row_count);
    for (size_t row = task * ROWS_PER_TASK; row < end; row++)
        matching->joined->matches[row] = (uint8_t)match_row(matching, row, scratch);
}

static SgJoinedFile join_file(const SgUrlIndex *index, const SgDataFile *file, unsigned threads) {
    size_t row_count = file->table->row_count;
    SgJoinedFile joined = {
        .file = file,
        .urls = g_new(uint32_t, row_count + 1),
        .matches = g_new(uint8_t, row_count + 1),
        .other_host = find_other_host(index, file),
    };
    sg_parallel_for(row_count / ROWS_PER_TASK + 1, threads, match_rows,
                    &(Matching){index, &joined});
    for (size_t row = 0; row < row_count; row++) {
        joined.row_count += sg_data_rows(file, row);
        if (joined.urls[row] == SG_NONE)
            joined.unmatched_count += sg_data_rows(file, row);
    }
    return joined;
}

SgDataJoin *sg_data_join_new(const SgSite *site, SgUserData *data, unsigned threads) {
    SgDataJoin *join = g_new(SgDataJoin, 1);
    *join = (SgDataJoin){site, data, data->files->len, g_new(SgJoinedFile, data->files->len)};
    g_autoptr(SgUrlIndex) index = sg_url_index_new(site);
    for (size_t i = 0; i < join->file_count; i++)
        join->files[i] = join_file(index, sg_user_data_at(data, i), threads);
    return join;
}

void sg_data_join_free(SgDataJoin *join) {
    if (!join)
        return;
    for (size_t i = 0; i < join->file_count; i++) {
        g_free(join->files[i].urls);
        g_free(join->files[i].matches);
        g_free(join->files[i].other_host);
    }
    g_free(join->files);
    sg_user_data_free(join->data);
    g_free(join);
}

uint32_t sg_data_landing(const SgUrlRecord *urls, uint32_t url) {
    uint32_t landing = sg_url_landing(urls, url);
    return landing == SG_NONE || urls[landing].kind == SG_URL_EXTERNAL ? url : landing;
}

static void part_clear(void *part) {
    g_free((void *)((SgGroupedRows *)part)->groups);
}

/* A new array of SgGroupedRows, one for each file, whose groups the caller fills. */
static GArray *new_parts(const SgDataJoin *join) {
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(SgGroupedRows));
    g_array_set_clear_func(parts, part_clear);
    for (size_t i = 0; i < join->file_count; i++) {
        const SgDataFile *file = join->files[i].file;
        SgGroupedRows part = {file, g_new(uint32_t, file->table->row_count + 1)};
        g_array_append_val(parts, part);
    }
    return parts;
}

static uint32_t *groups_at(const GArray *parts, size_t file) {
    return (uint32_t *)g_array_index(parts, SgGroupedRows, file).groups;
}

static void combine(const GArray *parts, const char *column, SgTable *table, const char *name) {
    sg_combine_column((const SgGroupedRows *)parts->data, parts->len, column, table, name);
}

void sg_data_join_add_column(const SgDataJoin *join, const char *column, const uint32_t *rows,
                             SgTable *table, const char *name) {
    g_autoptr(GArray) parts = new_parts(join);
    for (size_t i = 0; i < join->file_count; i++) {
        const SgJoinedFile *joined = &join->files[i];
        uint32_t *groups = groups_at(parts, i);
        for (size_t row = 0; row < joined->file->table->row_count; row++) {
            uint32_t url = joined->urls[row];
            groups[row] = rows && url != SG_NONE ? rows[url] : url;
        }
    }
    combine(parts, column, table, name);
}

SgTable *sg_data_join_unmatched(const SgDataJoin *join) {
    static const char *const reasons[] = {[SG_ROW_NOT_CRAWLED] = "not in the crawl",
                                          [SG_ROW_OTHER_SITE] = "on another site",
                                          [SG_ROW_NOT_A_URL] = "not a URL"};
    SgTable *table = sg_table_new(0);
    sg_table_add(table, "file", SG_TEXT);
    sg_table_add(table, "url", SG_TEXT);
    sg_table_add(table, "reason", SG_TEXT);
    sg_table_add(table, "rows", SG_INTEGER);
    g_autoptr(GArray) parts = new_parts(join);
    for (size_t i = 0; i < join->file_count; i++) {
        const SgJoinedFile *joined = &join->files[i];
        for (size_t row = 0; row < joined->file->table->row_count; row++) {
            SgRowMatch match = joined->matches[row];
            groups_at(parts, i)[row] =
                match == SG_ROW_MATCHED ? SG_NONE : (uint32_t)table->row_count;
            if (match != SG_ROW_MATCHED)
                sg_table_append(table, (SgCell[]){{.text = joined->file->name},
                                                  {.text = sg_data_url(joined->file, row)},
                                                  {.text = reasons[match]},
                                                  {.integer = sg_data_rows(joined->file, row)}});
        }
    }
    g_auto(GStrv) columns = sg_user_data_columns(join->data);
    for (char **column = columns; *column; column++) {
        g_autofree char *name =
            g_strconcat(sg_table_find(table, *column) ? "data_" : "", *column, NULL);
        combine(parts, *column, table, name);
    }
    return table;
}

SgTable *sg_data_join_not_crawled(const SgDataJoin *join, const char *const *columns) {
    g_autofree char *origin = sg_origin_of_paths(join->site);
    SgTable *table = sg_table_new(0);
    sg_table_add(table, "url", SG_TEXT);
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal); /* Each plus 1. */
    g_autoptr(GString) url = g_string_new(NULL);
    g_autoptr(GArray) parts = new_parts(join);
    for (size_t i = 0; i < join->file_count; i++) {
        const SgJoinedFile *joined = &join->files[i];
        for (size_t row = 0; row < joined->file->table->row_count; row++) {
            uint32_t *group = &groups_at(parts, i)[row];
            *group = SG_NONE;
            if (joined->matches[row] != SG_ROW_NOT_CRAWLED)
                continue;
            const char *written = sg_data_url(joined->file, row);
            bool is_path = *written == '/' || joined->other_host;
            g_string_assign(url, is_path ? origin : "");
            g_string_append(url, is_path ? sg_address_of(written).path : written);
            *group = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, url->str)) - 1;
            if (*group != SG_NONE)
                continue;
            *group = (uint32_t)table->row_count;
            sg_table_append(table, &(SgCell){.text = url->str});
            g_hash_table_insert(numbers, (char *)sg_table_at(table, 0)->cells[*group].text,
                                GUINT_TO_POINTER(*group + 1));
        }
    }
    for (; *columns; columns++)
        combine(parts, *columns, table, *columns);
    return table;
}
