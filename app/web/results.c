#include "app/web/results.h"

#include "api/analysis/find_url.h"
#include "api/analysis/page_columns.h"
#include "api/search/text_options.h"
#include "base/error.h"
#include "graph/store/reader.h"
#include "search/index/index.h"

#include <fcntl.h>
#include <unistd.h>

enum { SUGGESTION_COUNT = 20 };

typedef bool Maker(const SgResultKind *kind, SgOpenStore *opened, const SgWebRequest *request,
                   SgResult *result, GError **error);
static Maker make_pages, make_addresses, make_summary, make_neighbours, make_findings,
    make_suggestions, make_index, make_search, make_file;

void sg_open_store_clear(SgOpenStore *opened) {
    g_clear_pointer(&opened->findings, sg_findings_free);
    sg_entity_mentions_free(opened->mentions);
    sg_languages_free(opened->languages);
    sg_table_free(opened->pages);
    sg_analysis_free(opened->analysis);
    g_free(opened->path);
}

void sg_result_clear(SgResult *result) {
    sg_table_free(result->table);
    sg_search_result_free(result->search);
    if (result->file)
        (void)fclose(result->file);
}

/* Loads everything and closes the store. While the store is open, every use of the site needs
 * HDF5's global lock, which a crawl holds for as long as it takes to save. */
static SgSite *read_site(const char *path, GError **error) {
    g_autoptr(SgSite) site = sg_store_open(path, 0, error);
    if (!site || !sg_site_urls(site, error) || !sg_site_links(site, error))
        return NULL;
    sg_site_close_store(site);
    return g_steal_pointer(&site);
}

static bool open_store(SgOpenStore *opened, GError **error) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&opened->open_lock);
    SgSite *site = opened->analysis ? NULL : read_site(opened->path, error);
    if (site)
        opened->analysis = sg_analysis_new(site, opened->options, error);
    if (!opened->languages)
        opened->languages = sg_languages_new(NULL);
    SgAnalysis *analysis = opened->analysis;
    if (!opened->pages && analysis && sg_analysis_require(analysis, sg_default_page_columns, error))
        opened->pages = sg_table_borrow(analysis->pages, sg_default_page_columns,
                                        analysis->pages->row_count, error);
    return opened->pages;
}

static bool make_pages(const SgResultKind *kind, SgOpenStore *opened, const SgWebRequest *request,
                       SgResult *result, GError **error) {
    (void)kind, (void)request;
    result->table = sg_table_borrow(opened->pages, NULL, opened->pages->row_count, error);
    return result->table;
}

/* Every internal URL, page or not. */
static bool make_addresses(const SgResultKind *kind, SgOpenStore *opened,
                           const SgWebRequest *request, SgResult *result, GError **error) {
    (void)kind, (void)request, (void)error;
    const SgSite *site = opened->analysis->site;
    const SgUrlFilter *filter = opened->analysis->filter;
    SgTable *table = result->table = sg_table_new(0);
    sg_table_add(table, "url", SG_TEXT);
    sg_table_add(table, "kind", SG_TEXT);
    sg_table_add(table, "status", SG_INTEGER);
    sg_table_add(table, "reason", SG_TEXT);
    for (const SgUrlRecord *url = site->urls; url < site->urls + site->url_count; url++)
        if (url->kind != SG_URL_EXTERNAL && !(filter && sg_url_filter_refusal(filter, url->url)))
            sg_table_append(table,
                            (SgCell[]){{.text = url->url},
                                       {.text = sg_url_kind_names[url->kind]},
                                       {.integer = url->status ? url->status : SG_NULL_INTEGER},
                                       {.text = url->reason}});
    return true;
}

static bool make_summary(const SgResultKind *kind, SgOpenStore *opened, const SgWebRequest *request,
                         SgResult *result, GError **error) {
    (void)kind;
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&opened->analysis_lock);
    result->table = sg_table_new(0);
    return sg_analysis_add_summary(opened->analysis, sg_web_request_text(request, "store"),
                                   result->table, error);
}

/* The page at the other end of a link to or from `page`, or SG_NONE. As in the column `inlinks`,
 * orphans are not counted as sources. */
static uint32_t neighbour_by(const SgSite *site, const SgLink *link, uint32_t page, bool inward) {
    if (inward ? link->source >= site->graph->node_count : link->source != page)
        return SG_NONE;
    uint32_t target = sg_url_landing(site->urls, link->target);
    if (target == link->source || target >= sg_site_page_count(site))
        return SG_NONE;
    if (!inward)
        return target;
    return target == page ? link->source : SG_NONE;
}

/* The pages that link `to` a page, or that are linked `from` one, each with its first anchor. */
static bool make_neighbours(const SgResultKind *kind, SgOpenStore *opened,
                            const SgWebRequest *request, SgResult *result, GError **error) {
    (void)kind;
    SgSite *site = opened->analysis->site;
    bool inward = sg_web_request_text(request, "to");
    const char *url = sg_web_request_require(request, inward ? "to" : "from", error);
    uint32_t page = url ? sg_find_typed_page(site, url, error) : SG_NONE;
    const SgLinks *links = page != SG_NONE ? sg_site_links(site, error) : NULL;
    if (!links)
        return false;
    g_autofree bool *is_listed = g_new0(bool, sg_site_page_count(site));
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autoptr(GPtrArray) anchors = g_ptr_array_new();
    for (const SgLink *link = links->items; link < links->items + links->count; link++) {
        uint32_t other = neighbour_by(site, link, page, inward);
        if (other == SG_NONE || is_listed[other] || opened->analysis->view->rows[other] == SG_NONE)
            continue;
        is_listed[other] = true;
        size_t row = opened->analysis->view->rows[other];
        g_array_append_val(rows, row);
        g_ptr_array_add(anchors, (char *)links->texts[link->anchor]);
    }
    result->table = sg_table_select(opened->pages, NULL, (size_t *)rows->data, rows->len, NULL);
    SgCell *cells = sg_table_add(result->table, "anchor", SG_TEXT);
    for (guint i = 0; i < anchors->len; i++)
        cells[i].text = anchors->pdata[i];
    return true;
}

static SgTable *tabulate_priorities(const SgFindings *findings) {
    return sg_findings_priorities(findings, SG_PRIORITY_COUNT);
}

static bool make_findings(const SgResultKind *kind, SgOpenStore *opened,
                          const SgWebRequest *request, SgResult *result, GError **error) {
    (void)request;
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&opened->analysis_lock);
    if (!opened->findings)
        opened->findings = sg_audit(opened->analysis, &(SgAuditOptions){0}, error);
    result->table = opened->findings ? kind->tabulate(opened->findings) : NULL;
    return result->table;
}

static bool make_suggestions(const SgResultKind *kind, SgOpenStore *opened,
                             const SgWebRequest *request, SgResult *result, GError **error) {
    (void)kind, (void)request;
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&opened->analysis_lock);
    result->table = sg_suggestions_table(opened->analysis, SUGGESTION_COUNT, error);
    return result->table;
}

/* An index behind a symbolic link lies outside the served folder. */
static bool may_use_index(const SgOpenStore *opened) {
    g_autofree char *path = g_strconcat(opened->path, SG_INDEX_SUFFIX, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    return !g_file_test(path, G_FILE_TEST_IS_SYMLINK) && access(folder, W_OK) == 0;
}

/* Once, so that two searches do not both build it. A search works without it, and says so. */
static void build_index(SgOpenStore *opened) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&opened->index_lock);
    SgSite *site = opened->analysis->site;
    if (opened->is_indexed || !may_use_index(opened) || !sg_require_text(site, NULL))
        return;
    opened->mentions = sg_entity_mentions_collect(site, NULL, 0, 0, NULL);
    sg_index_free(sg_index_open(site, opened->path, opened->languages, 0, NULL));
    opened->is_indexed = true;
}

static bool make_index(const SgResultKind *kind, SgOpenStore *opened, const SgWebRequest *request,
                       SgResult *result, GError **error) {
    (void)kind, (void)request;
    build_index(opened);
    result->table = sg_table_new(0);
    return sg_require_text(opened->analysis->site, error);
}

/* With only its usual columns a search adds nothing to the analysis, so it waits for no lock. */
static bool make_search(const SgResultKind *kind, SgOpenStore *opened, const SgWebRequest *request,
                        SgResult *result, GError **error) {
    (void)kind;
    char *entities[] = {(char *)sg_web_request_text(request, "find"), NULL};
    SgSearchOptions options = {.entities = entities,
                               .store = opened->path,
                               .no_index = !may_use_index(opened),
                               .languages = opened->languages,
                               .marked = true,
                               .defers_snippets = !sg_web_request_text(request, "whole")};
    const char *query = sg_web_request_text(request, "query");
    if (!sg_web_request_count(request, "min-backlinks", &options.min_backlinks, error))
        return false;
    build_index(opened);
    options.mentions = opened->mentions;
    result->search = sg_search(opened->analysis, query ? query : "", &options, error);
    return result->search;
}

/* On disk beside the store, since the GEXF of a large site would take too much memory. */
static bool make_file(const SgResultKind *kind, SgOpenStore *opened, const SgWebRequest *request,
                      SgResult *result, GError **error) {
    (void)request;
    g_autofree char *folder = g_path_get_dirname(opened->path);
    g_autofree char *path = g_build_filename(folder, ".download-XXXXXX", NULL);
    int fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (fd < 0 || unlink(path) != 0 || !(result->file = fdopen(fd, "w")))
        return sg_fail_errno(error, "write in", folder);
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&opened->analysis_lock);
    return kind->write(opened->analysis, &(SgOutputOptions){0}, kind->name, result->file, error) &&
           (sg_stream_flush(result->file) || sg_fail_errno(error, "write", kind->name));
}

#define CHECKING "Checking every page"
#define DRAWING "Drawing the map"

static const SgResultKind kinds[] = {
    {"pages", "Opening the site", make_pages, .is_interactive = true},
    {"addresses", "Opening the site", make_addresses, .is_interactive = true},
    {"summary", "Measuring the site", make_summary, .is_interactive = true},
    {"neighbours", "Following links", make_neighbours, {"to", "from"}, .is_interactive = true},
    {"search",
     "Searching",
     make_search,
     {"query", "find", "min-backlinks"},
     .is_interactive = true,
     .has_snippets = true},
    {"index", "Reading every page, once, to make searches fast", .make = make_index},
    {"priorities", CHECKING, make_findings, .tabulate = tabulate_priorities},
    {"checks", CHECKING, make_findings, .tabulate = sg_findings_summary},
    {"findings", CHECKING, make_findings, .tabulate = sg_findings_table},
    {"affected", CHECKING, make_findings, .tabulate = sg_findings_expanded},
    {"suggestions", "Trying out new links", .make = make_suggestions},
    {"map.html", DRAWING, make_file, .write = sg_write_map, .type = "text/html; charset=utf-8"},
    {"map.png", DRAWING, make_file, .write = sg_write_map, .type = "image/png"},
    {"report.pdf", "Writing the report", make_file, .write = sg_write_report,
     .type = "application/pdf"},
    {"site.gexf", "Laying out the graph", make_file, .write = sg_write_export,
     .type = "application/octet-stream"},
};

const SgResultKind *sg_result_kind_find(const char *name, GError **error) {
    const char *names[G_N_ELEMENTS(kinds) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        names[i] = kinds[i].name;
    int index = sg_choose("table or file", name, names, error);
    return index < 0 ? NULL : &kinds[index];
}

bool sg_result_make(const SgResultKind *kind, SgOpenStore *opened, const SgWebRequest *request,
                    SgResult *result, GError **error) {
    return open_store(opened, error) && kind->make(kind, opened, request, result, error);
}
