#include "api/collect/url_list.h"

#include "base/error.h"
#include "base/strv.h"
#include "graph/address.h"
#include "graph/readers/file_types.h"
#include "graph/store/reader.h"

#include <string.h>

static bool was_reachable(const SgUrlRecord *record) {
    return record->kind == SG_URL_PAGE || record->kind == SG_URL_COPY ||
           record->kind == SG_URL_FILE || record->kind == SG_URL_REDIRECT;
}

/* On one thread, as this is read among the options, before --threads is known. */
static SgUrlTable *read_store(const char *path, GError **error) {
    g_autoptr(SgSite) site = sg_store_open(path, 1, error);
    if (!site || !sg_site_urls(site, error))
        return NULL;
    SgUrlTable *table = sg_url_table_new(path);
    for (const SgUrlRecord *record = site->urls; record < site->urls + site->url_count; record++)
        if (was_reachable(record))
            sg_url_table_add(table, sg_address_of(record->url).path);
    return table;
}

SgUrlTable *sg_url_list_read(const char *path, GError **error) {
    g_autoptr(SgInput) input = sg_input_open(path, error);
    if (!input)
        return NULL;
    return sg_input_starts_with(input, SG_HDF5_MAGIC) ? read_store(path, error)
                                                      : sg_url_table_read(input, error);
}

bool sg_seeds_read(const char *path, char ***seeds, char **remark, GError **error) {
    g_autoptr(SgInput) input = sg_input_open(path, error);
    g_autoptr(SgUrlTable) table = input ? sg_url_table_read(input, error) : NULL;
    if (!table)
        return false;
    g_autoptr(SgUrlColumn) column = sg_url_table_column(table, NULL, NULL);
    g_autoptr(GPtrArray) found = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    for (size_t row = 0; row < table->row_count; row++) {
        /* As it is written, since the crawl chooses the scheme; a name may follow it. */
        const char *seed = sg_url_table_cell(table, row, column->index);
        if (column->urls->pdata[row])
            g_ptr_array_add(found, g_strndup(seed, strcspn(seed, " ")));
    }
    sg_strv_extend(seeds, (char **)found->pdata);
    *remark = g_steal_pointer(&column->remark);
    return found->len > 0 ||
           sg_fail(error, "%s holds no web address; write one on each line", path);
}
