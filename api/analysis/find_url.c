#include "api/analysis/find_url.h"

#include "base/error.h"
#include "graph/address.h"
#include "graph/nearest_page.h"
#include "page/url/url.h"
#include "page/url/url_identity.h"

#include <stdlib.h>
#include <string.h>

static int compare_url(const void *url, const void *record) {
    return strcmp(url, ((const SgUrlRecord *)record)->url);
}

static uint32_t find_exactly(const SgSite *site, const char *url) {
    const uint32_t sorted_ranges[] = {0, site->start != SG_NONE, site->graph->node_count,
                                      sg_site_page_count(site), site->url_count};
    for (size_t i = 1; i < G_N_ELEMENTS(sorted_ranges); i++) {
        const SgUrlRecord *found =
            bsearch(url, site->urls + sorted_ranges[i - 1], sorted_ranges[i] - sorted_ranges[i - 1],
                    sizeof *found, compare_url);
        if (found)
            return (uint32_t)(found - site->urls);
    }
    return SG_NONE;
}

static const char *after_prefix(const char *text, const char *prefix) {
    return g_ascii_strncasecmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : text;
}

static const char *after_scheme(const char *url) {
    return after_prefix(after_prefix(url, "http://"), "https://");
}

/* A new string: `reference` normalised as the store's URLs are. The URLs of a crawled folder are
 * paths without an origin. */
static char *normalize(const char *reference, const char *base) {
    static const char no_origin[] = "http://folder.invalid";
    g_autofree char *full_base =
        g_strconcat(after_scheme(base) == base ? no_origin : "", *base ? base : "/", NULL);
    g_autoptr(GString) resolved_base = g_string_new(NULL);
    g_autoptr(GString) url = g_string_new(NULL);
    if (!sg_url_resolve(resolved_base, full_base, NULL, NULL) ||
        !sg_url_resolve(url, reference, resolved_base->str, NULL))
        return g_strdup(reference);
    sg_url_identify(url, NULL);
    return g_strdup(after_prefix(url->str, no_origin));
}

/* A new list of the URLs that `typed` may mean, the likeliest first. */
static char **candidate_urls(const SgSite *site, const char *typed) {
    const char *start = site->url_count > 0 ? site->urls[0].url : "";
    const char *base = *start == '/' || after_scheme(start) != start ? start : "/";
    g_autofree char *from_root = g_strconcat("/", typed, NULL);
    g_autofree char *with_scheme = g_strconcat("http://", typed, NULL);
    bool is_bare = *typed != '/' && after_scheme(typed) == typed;
    char **candidates = g_new0(char *, 5);
    candidates[0] = normalize(is_bare ? from_root : typed, base);
    candidates[1] = g_strdup(typed);
    if (is_bare) {
        candidates[2] = normalize(typed, base);
        candidates[3] = normalize(with_scheme, base);
    }
    return candidates;
}

/* Pages come first, so a page wins over a redirect or a broken URL. */
static uint32_t find_loosely(const SgSite *site, const char *url) {
    size_t length = 0;
    const char *key = sg_loose_url_key(url, &length);
    uint32_t in_other_case = SG_NONE;
    for (uint32_t i = 0; i < site->url_count; i++) {
        size_t other_length = 0;
        const char *other = sg_loose_url_key(site->urls[i].url, &other_length);
        if (other_length != length || g_ascii_strncasecmp(key, other, length) != 0)
            continue;
        if (strncmp(key, other, length) == 0)
            return i;
        in_other_case = MIN(in_other_case, i);
    }
    return in_other_case;
}

uint32_t sg_find_typed_url(SgSite *site, const char *typed, GError **error) {
    if (!sg_site_urls(site, error))
        return SG_NONE;
    g_autofree char *text = g_strstrip(g_utf8_make_valid(typed, -1));
    g_auto(GStrv) candidates = candidate_urls(site, text);
    uint32_t url = find_exactly(site, text);
    for (char **candidate = candidates; *text && *candidate && url == SG_NONE; candidate++)
        url = find_exactly(site, *candidate);
    for (char **candidate = candidates; *text && *candidate && url == SG_NONE; candidate++)
        url = find_loosely(site, *candidate);
    if (url != SG_NONE)
        return url;
    const char *nearest =
        sg_nearest_page(site->urls, sg_site_page_count(site), sg_address_of(candidates[0]).path);
    sg_fail(error, "%s has no URL '%s'%s%s", site->info.name, text,
            nearest ? "; the nearest is " : "", nearest ? nearest : "");
    return SG_NONE;
}

uint32_t sg_find_typed_page(SgSite *site, const char *typed, GError **error) {
    uint32_t url = sg_find_typed_url(site, typed, error);
    if (url == SG_NONE)
        return SG_NONE;
    uint32_t landing = sg_url_landing(site->urls, url);
    if (landing < sg_site_page_count(site))
        return landing;
    const SgUrlRecord *record = &site->urls[landing == SG_NONE ? url : landing];
    sg_fail(error, "%s is not a page of the site: its kind is '%s'", record->url,
            sg_url_kind_names[record->kind]);
    return SG_NONE;
}
