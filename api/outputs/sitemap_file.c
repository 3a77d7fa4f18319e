/* The sitemap of the indexable pages. */
#include "api/outputs/outputs.h"

#include "base/error.h"
#include "base/output.h"
#include "export/sitemap.h"
#include "graph/address.h"
#include "page/url/url.h"

/* A folder's pages lie below the path of `base_url`, unless their own paths begin with it. */
static char *public_url(const char *url, const char *start, const char *base_url) {
    SgAddress address = sg_address_of(url);
    g_autofree char *origin = sg_is_web_address(start) ? sg_url_origin(start) : NULL;
    if (!base_url || (origin ? !sg_url_has_origin(url, origin) : *url != '/'))
        return g_strdup(url);
    const char *folder = sg_url_split(base_url).path;
    int length = (int)(g_str_has_prefix(address.path, folder) ? (size_t)(folder - base_url)
                                                              : strlen(base_url) - 1);
    return g_strdup_printf("%.*s%s", length, base_url, address.path);
}

/* Search engines drop what follows a "#", so the routes of an application have no place here. */
static GPtrArray *indexable_urls(const SgAnalysis *analysis, const char *base_url) {
    const SgTable *pages = analysis->pages;
    const SgCell *urls = sg_table_cells(pages, "url");
    const SgCell *indexable = sg_table_cells(pages, "indexable");
    GPtrArray *list = g_ptr_array_new_with_free_func(g_free);
    for (size_t row = 0; row < pages->row_count; row++) {
        if (indexable[row].integer != 1 ||
            analysis->view->urls[row] >= sg_site_page_count(analysis->site))
            continue;
        g_autofree char *url = public_url(urls[row].text, analysis->site->urls[0].url, base_url);
        if (!strchr(url, '#') && strlen(url) <= SG_SITEMAP_MAX_URL_LENGTH)
            g_ptr_array_add(list, g_steal_pointer(&url));
    }
    return list;
}

static bool check_urls(const GPtrArray *urls, const SgSite *site, GError **error) {
    if (urls->len == 0)
        return sg_fail(error, "no page of %s is indexable; the column indexable_reason says why",
                       site->info.name);
    for (guint i = 0; i < urls->len; i++)
        if (!sg_is_web_address(urls->pdata[i]))
            return sg_fail_usage(error,
                                 "a sitemap needs whole URLs, and the store has %s; name the "
                                 "site's address with `base-url`",
                                 (char *)urls->pdata[i]);
    return true;
}

/* sitemap.xml becomes the index of sitemap-1.xml and so on, which it expects at the site's root. */
static bool write_parts(const GPtrArray *urls, const char *base_url, const char *path, FILE *stream,
                        GError **error) {
    const char *const *all = (const char *const *)urls->pdata;
    g_autofree char *origin = sg_url_origin(all[0]);
    g_autofree char *root = base_url ? g_strdup(base_url) : g_strconcat(origin, "/", NULL);
    g_autoptr(GPtrArray) outputs = g_ptr_array_new_with_free_func((GDestroyNotify)sg_output_free);
    g_autoptr(GPtrArray) addresses = g_ptr_array_new_with_free_func(g_free);
    const char *extension = strrchr(path, '.');
    for (size_t first = 0, count; first < urls->len; first += count) {
        count = sg_sitemap_capacity(all + first, urls->len - first);
        g_autofree char *part = g_strdup_printf("%.*s-%u%s", (int)(extension - path), path,
                                                outputs->len + 1, extension);
        SgOutput *output = sg_output_open(part, error);
        if (!output)
            return false;
        g_ptr_array_add(outputs, output);
        sg_sitemap_write(all + first, count, output->stream);
        if (!sg_output_finish(output, error))
            return false;
        g_autofree char *name = g_path_get_basename(part);
        g_autofree char *escaped = g_uri_escape_string(name, NULL, FALSE);
        g_ptr_array_add(addresses, g_strconcat(root, escaped, NULL));
    }
    for (guint i = 0; i < outputs->len; i++)
        if (!sg_output_commit(outputs->pdata[i], error))
            return false;
    sg_sitemap_write_index((const char *const *)addresses->pdata, addresses->len, stream);
    return true;
}

static bool resolve_base(GString *base, const char *typed, GError **error) {
    if (!sg_url_resolve(base, typed, NULL, NULL))
        return sg_fail_usage(
            error, "`base-url`: '%s' is not an address such as https://example.org", typed);
    SgUrlParts parts = sg_url_split(base->str);
    g_string_truncate(base, (size_t)(parts.query - base->str));
    g_string_erase(base, parts.credentials - base->str, parts.host - parts.credentials);
    if (!g_str_has_suffix(base->str, "/"))
        g_string_append_c(base, '/');
    return true;
}

bool sg_write_sitemap(SgAnalysis *analysis, const SgOutputOptions *options, const char *path,
                      FILE *stream, GError **error) {
    g_autoptr(GString) base = g_string_new(NULL);
    if (analysis->view->groups)
        return sg_fail_usage(error, "a sitemap lists pages, so it takes no `group`");
    if ((options->base_url && !resolve_base(base, options->base_url, error)) ||
        !sg_analysis_require(analysis, (const char *[]){"url", "indexable", NULL}, error))
        return false;
    const char *base_url = options->base_url ? base->str : NULL;
    g_autoptr(GPtrArray) urls = indexable_urls(analysis, base_url);
    if (!check_urls(urls, analysis->site, error))
        return false;
    const char *const *all = (const char *const *)urls->pdata;
    if (sg_sitemap_capacity(all, urls->len) == urls->len) {
        sg_sitemap_write(all, urls->len, stream);
        return true;
    }
    if (!options->may_write_more_files)
        return sg_fail(error, "the sitemap of %u pages takes several files, which 'export' writes",
                       urls->len);
    return write_parts(urls, base_url, path, stream, error);
}
