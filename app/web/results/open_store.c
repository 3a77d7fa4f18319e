#include "app/web/results/open_store.h"

#include "app/web/site_files.h"
#include "base/strv.h"
#include "graph/data/read.h"
#include "graph/store/reader.h"

#include <unistd.h>

static void clear_own_options(SgOpenStore *opened) {
    g_clear_pointer(&opened->own.sections, sg_section_rules_free);
    g_clear_pointer(&opened->own.data, sg_user_data_free);
    g_clear_pointer(&opened->own.weight, g_free);
}

void sg_open_store_clear(SgOpenStore *opened) {
    sg_compared_free(opened->compared);
    sg_findings_free(opened->findings);
    sg_entity_mentions_free(opened->mentions);
    sg_languages_free(opened->languages);
    sg_table_free(opened->pages);
    sg_analysis_free(opened->analysis);
    clear_own_options(opened);
    g_free(opened->name);
    g_free(opened->path);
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

/* NULL if the site has no such file. */
static char *own_file(const SgOpenStore *opened, const char *name) {
    g_autofree char *path = sg_site_file_path(opened->root, opened->name, NULL, name, NULL);
    return path && access(path, F_OK) == 0 ? g_steal_pointer(&path) : NULL;
}

static bool read_own_data(SgOpenStore *opened, GError **error) {
    g_auto(GStrv) paths = sg_site_data_files(opened->root, opened->name);
    if (paths)
        opened->own.data = sg_user_data_new();
    for (char **path = paths; path && *path; path++) {
        SgDataFile *file = sg_data_file_read(*path, error);
        if (!file)
            return false;
        g_ptr_array_add(opened->own.data->files, file);
    }
    g_autofree char *weight = own_file(opened, SG_WEB_WEIGHT);
    return !weight || g_file_get_contents(weight, &opened->own.weight, NULL, error);
}

/* The site's own choices replace those that the server was started with. */
static SgAnalysis *analyse(SgOpenStore *opened, GError **error) {
    clear_own_options(opened);
    g_autofree char *sections = own_file(opened, SG_WEB_SECTIONS);
    if ((sections && !(opened->own.sections = sg_section_rules_read(sections, error))) ||
        !read_own_data(opened, error))
        return NULL;
    SgAnalysisOptions options = opened->options;
    if (opened->own.sections)
        options.section_rules = opened->own.sections;
    if (opened->own.data)
        options.data = opened->own.data;
    if (opened->own.weight)
        options.weight = g_strstrip(opened->own.weight);
    SgSite *site = read_site(opened->path, error);
    return site ? sg_analysis_new(site, &options, error) : NULL;
}

static SgTable *pages_of(SgAnalysis *analysis, GError **error) {
    static const char *const filtered[] = {"role", "indexable", NULL};
    g_auto(GStrv) names = sg_shown_page_columns(analysis);
    for (const char *const *name = filtered; *name; name++)
        if (!g_strv_contains((const char *const *)names, *name))
            sg_strv_take(&names, g_strdup(*name));
    if (!sg_analysis_require(analysis, (const char *const *)names, error))
        return NULL;
    return sg_table_borrow(analysis->pages, (const char *const *)names, analysis->pages->row_count,
                           error);
}

bool sg_open_store(SgOpenStore *opened, GError **error) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&opened->open_lock);
    if (!opened->analysis && !(opened->analysis = analyse(opened, error)))
        return false;
    if (!opened->languages)
        opened->languages = sg_languages_new(NULL);
    return opened->pages || (opened->pages = pages_of(opened->analysis, error));
}

const SgFindings *sg_open_store_findings(SgOpenStore *opened, GError **error) {
    if (!opened->findings)
        opened->findings = sg_audit(opened->analysis, &(SgAuditOptions){0}, error);
    return opened->findings;
}
