#include "app/web/catalog.h"

#include "api/collect/crawling.h"
#include "app/web/messages.h"
#include "app/web/served_folder.h"
#include "graph/settings.h"
#include "graph/store/reader.h"

typedef struct {
    char *version;
    char *address;
    char *site;
    char *time;
    char *limit;
    char *failure;
    const char *source;
    int64_t pages;
    int64_t orphans;
} Entry;

struct SgCatalog {
    const char *root;
    GMutex mutex;
    GHashTable *entries; /* By the store's name. */
};

static void free_entry(void *data) {
    Entry *entry = data;
    g_free(entry->version);
    g_free(entry->address);
    g_free(entry->site);
    g_free(entry->time);
    g_free(entry->limit);
    g_free(entry->failure);
    g_free(entry);
}

SgCatalog *sg_catalog_new(const char *root) {
    SgCatalog *catalog = g_new0(SgCatalog, 1);
    catalog->root = root;
    catalog->entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_entry);
    return catalog;
}

void sg_catalog_free(SgCatalog *catalog) {
    g_hash_table_unref(catalog->entries);
    g_free(catalog);
}

static char *limit_of(const SgSiteInfo *info) {
    g_autofree char *filter = sg_describe_crawl_filter(info);
    g_autofree char *filtered =
        filter ? g_strconcat("the crawl was limited by ", filter, NULL) : NULL;
    return sg_web_stored_message(info->incomplete ? info->incomplete : filtered);
}

static const char *source_of(const char *store, const SgSiteInfo *info) {
    if (g_str_has_prefix(store, "state/"))
        return "watch";
    if (sg_site_has_setting(info, SG_SETTING_DISCOVER))
        return "discovery";
    return sg_site_has_setting(info, SG_SETTING_IMPORT) ? "import" : "crawl";
}

static void read_entry(Entry *entry, const char *root, const char *store, const char *path) {
    g_autoptr(GError) error = NULL;
    g_autoptr(SgSite) site = sg_store_open(path, 1, &error);
    if (!site) {
        entry->failure = sg_web_message(root, error->message);
        entry->site = g_strdup(store);
        entry->pages = entry->orphans = SG_NULL_INTEGER;
        return;
    }
    const SgSiteInfo *info = &site->info;
    bool is_on_the_web = g_str_has_prefix(info->start_url, "http");
    entry->source = source_of(store, info);
    entry->address = g_strdup(is_on_the_web ? info->start_url : info->name);
    bool stands_alone = g_str_equal(entry->source, "watch") ||
                        g_str_equal(entry->source, "discovery") || !*info->start_url;
    entry->site = g_strdup(stands_alone ? store : entry->address);
    entry->time = g_strdup(info->time);
    entry->limit = limit_of(info);
    entry->pages = site->graph->node_count;
    entry->orphans = info->orphan_count - info->unreached_count;
}

static const Entry *entry_of(SgCatalog *catalog, const char *store) {
    g_autofree char *path = g_build_filename(catalog->root, store, NULL);
    g_autofree char *version = sg_web_file_version(path);
    Entry *entry = g_hash_table_lookup(catalog->entries, store);
    if (entry && g_str_equal(entry->version, version))
        return entry;
    entry = g_new0(Entry, 1);
    entry->version = g_steal_pointer(&version);
    read_entry(entry, catalog->root, store, path);
    g_hash_table_replace(catalog->entries, g_strdup(store), entry);
    return entry;
}

/* The partial stores of unfinished crawls, which are listed as those crawls and not as sites. */
static GHashTable *partial_stores(const SgTable *files) {
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const SgCell *stores = sg_table_cells(files, "name");
    const SgCell *kinds = sg_table_cells(files, "kind");
    for (size_t row = 0; row < files->row_count; row++)
        if (g_str_equal(kinds[row].text, sg_web_file_kind_names[SG_WEB_FILE_UNFINISHED]))
            g_hash_table_add(names, sg_partial_store_path(stores[row].text));
    return names;
}

static SgTable *new_table(void) {
    SgTable *table = sg_table_new(0);
    static const char *const texts[] = {"store", "address", "site",   "source",
                                        "time",  "limit",   "failure"};
    static const char *const numbers[] = {"pages", "orphans", "bytes", "saved"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        sg_table_add(table, texts[i], SG_TEXT);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        sg_table_add(table, numbers[i], SG_INTEGER);
    return table;
}

static void group_by_site(SgTable *table) {
    SgSortKey keys[] = {{sg_table_find(table, "site"), false},
                        {sg_table_find(table, "time"), true},
                        {sg_table_find(table, "saved"), true}};
    g_autofree size_t *rows = sg_table_order(table, keys, G_N_ELEMENTS(keys));
    const SgCell *sites = sg_table_cells(table, "site");
    SgCell *is_latest = sg_table_add(table, "is_latest", SG_BOOLEAN);
    SgCell *crawls = sg_table_add(table, "crawls", SG_INTEGER);
    for (size_t i = 0, latest = 0; i < table->row_count; i++) {
        bool is_first = i == 0 || !g_str_equal(sites[rows[i]].text, sites[latest].text);
        if (is_first)
            crawls[latest = rows[i]].integer = 0;
        is_latest[rows[i]].integer = is_first;
        crawls[latest].integer++;
    }
}

SgTable *sg_catalog_table(SgCatalog *catalog, const char *store) {
    g_autoptr(SgTable) files = sg_web_list_files(catalog->root, "");
    g_autoptr(GHashTable) partial = partial_stores(files);
    const SgCell *names = sg_table_cells(files, "name");
    const SgCell *kinds = sg_table_cells(files, "kind");
    SgTable *table = new_table();
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&catalog->mutex);
    for (size_t row = 0; row < files->row_count; row++) {
        const char *name = names[row].text;
        if (!g_str_equal(kinds[row].text, sg_web_file_kind_names[SG_WEB_FILE_STORE]) ||
            (store ? !g_str_equal(name, store) : g_hash_table_contains(partial, name)))
            continue;
        const Entry *entry = entry_of(catalog, name);
        sg_table_append(table, (SgCell[]){{.text = name},
                                          {.text = entry->address},
                                          {.text = entry->site},
                                          {.text = entry->source},
                                          {.text = entry->time},
                                          {.text = entry->limit},
                                          {.text = entry->failure},
                                          {.integer = entry->pages},
                                          {.integer = entry->orphans},
                                          sg_table_cells(files, "bytes")[row],
                                          sg_table_cells(files, "time")[row]});
    }
    group_by_site(table);
    return table;
}
