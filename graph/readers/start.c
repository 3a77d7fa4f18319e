#include "graph/readers/start.h"

#include "base/error.h"
#include "graph/address.h"
#include "graph/nearest_page.h"
#include "graph/readers/origins.h"
#include "page/url/url.h"
#include "page/url/url_identity.h"

#include <string.h>

static const char *name_of(const SgSiteBuilder *builder, uint32_t url) {
    return sg_site_builder_record(builder, url)->url;
}

/* A name that is no web address is all path. */
static const char *path_of(const char *name) {
    if (!sg_is_web_address(name))
        return name;
    const char *path = strchr(sg_url_after_www(name), '/');
    return path ? path : "/";
}

static uint32_t page_at(const SgSiteBuilder *builder, uint32_t url) {
    const SgUrlRecord *urls = (SgUrlRecord *)builder->urls->data;
    uint32_t end = sg_url_landing(urls, url);
    return end != SG_NONE && urls[end].kind == SG_URL_PAGE ? end : SG_NONE;
}

static bool is_root(const SgSiteBuilder *builder, uint32_t url) {
    static const char *const index_files[] = {"/index.html",  "/index.htm",    "/index.php",
                                              "/index.shtml", "/default.aspx", NULL};
    const char *name = name_of(builder, url);
    const char *path = path_of(name);
    if (!g_strv_contains(index_files, path))
        return strcmp(path, "/") == 0;
    g_autofree char *root = g_strndup(name, (size_t)(path + 1 - name));
    return page_at(builder, sg_site_builder_find(builder, root)) == SG_NONE;
}

uint32_t sg_find_only_root(const SgSiteBuilder *builder) {
    uint32_t root = SG_NONE;
    for (uint32_t url = 0; url < builder->urls->len; url++) {
        uint32_t page = is_root(builder, url) ? page_at(builder, url) : SG_NONE;
        if (page != SG_NONE && root != SG_NONE && page != root)
            return SG_NONE;
        root = MIN(root, page);
    }
    return root;
}

/* Sets `identity` to the normal form of a URL, with or without its scheme. False if it is not a
 * URL. */
static bool normalize(GString *identity, const char *name) {
    g_autofree char *address = g_strconcat(strstr(name, "://") ? "" : "http://", name, NULL);
    if (*name == '/' || !sg_url_resolve(identity, address, NULL, NULL))
        return false;
    sg_url_identify(identity, NULL);
    return true;
}

/* Counts the URLs that `wanted` may stand for, and sets `found` to one of them. */
static uint32_t count_matching_urls(const SgSiteBuilder *builder, const char *wanted,
                                    uint32_t *found) {
    g_autoptr(GString) identity = g_string_new(NULL);
    g_autoptr(GString) other = g_string_new(NULL);
    bool is_address = normalize(identity, wanted);
    uint32_t count = 0;
    for (uint32_t url = 0; url < builder->urls->len; url++) {
        const char *name = name_of(builder, url);
        const char *path = path_of(name);
        bool has_path = *path == '/' && strcmp(path + 1, wanted + (*wanted == '/')) == 0;
        bool is_variant =
            is_address && sg_is_web_address(name) && normalize(other, name) &&
            strcmp(sg_url_after_www(other->str), sg_url_after_www(identity->str)) == 0;
        if (is_variant || (has_path && page_at(builder, url) != SG_NONE)) {
            *found = url;
            count++;
        }
    }
    return count;
}

bool sg_find_start(const SgSiteBuilder *builder, const char *wanted, uint32_t *start,
                   GError **error) {
    uint32_t url = sg_site_builder_find(builder, wanted);
    if (url == SG_NONE && count_matching_urls(builder, wanted, &url) > 1)
        return sg_fail(error, "`start` %s fits several pages; give a whole URL, such as %s", wanted,
                       name_of(builder, url));
    *start = page_at(builder, url);
    if (*start != SG_NONE)
        return true;
    const char *nearest =
        sg_nearest_page((SgUrlRecord *)builder->urls->data, builder->urls->len, wanted);
    return sg_fail(error, "`start` %s is not a page of the import%s%s", wanted,
                   nearest ? "; the nearest is " : "", nearest ? nearest : "");
}
