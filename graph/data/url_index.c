#include "graph/data/url_index.h"

#include "graph/address.h"
#include "page/url/url.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

struct SgUrlIndex {
    const SgUrlRecord *urls;
    char *origin;           /* Of the start page; empty if the site's URLs are paths. */
    GHashTable *first;      /* The number plus 1 of the first URL with each loose key. */
    uint32_t *next;         /* For each URL, the next with its key, or SG_NONE. */
    GHashTable *hosts;      /* A URL on each. */
    GHashTable *parameters; /* A place where each name stands in a query. */
};

static unsigned hash_loosely(const void *url) {
    size_t length;
    const char *key = sg_loose_url_key(url, &length);
    return (unsigned)XXH3_64bits(key, length);
}

static int equal_loosely(const void *a, const void *b) {
    size_t a_length, b_length;
    const char *a_key = sg_loose_url_key(a, &a_length);
    const char *b_key = sg_loose_url_key(b, &b_length);
    return a_length == b_length && memcmp(a_key, b_key, a_length) == 0;
}

static const char *bare_host(const char *url) {
    return sg_without_www(sg_address_of(url).host);
}

static unsigned hash_host(const void *url) {
    return (unsigned)XXH3_64bits(bare_host(url), strcspn(bare_host(url), "/"));
}

static int equal_hosts(const void *a, const void *b) {
    size_t length = strcspn(bare_host(a), "/");
    return strcspn(bare_host(b), "/") == length && memcmp(bare_host(a), bare_host(b), length) == 0;
}

static unsigned hash_parameter(const void *name) {
    return (unsigned)XXH3_64bits(name, strcspn(name, "=&#"));
}

static int equal_parameters(const void *a, const void *b) {
    size_t length = strcspn(a, "=&#");
    return strcspn(b, "=&#") == length && memcmp(a, b, length) == 0;
}

char *sg_origin_of_paths(const SgSite *site) {
    uint32_t start = site->start == SG_NONE ? 0 : site->start;
    const char *url = start < site->url_count ? site->urls[start].url : "";
    return sg_is_web_address(url) ? sg_url_origin(url) : g_strdup("");
}

/* From the last URL to the first, so that pages come before all else with their key. */
SgUrlIndex *sg_url_index_new(const SgSite *site) {
    SgUrlIndex *index = g_new(SgUrlIndex, 1);
    *index = (SgUrlIndex){
        .urls = site->urls,
        .origin = sg_origin_of_paths(site),
        .first = g_hash_table_new(hash_loosely, equal_loosely),
        .next = g_new(uint32_t, (size_t)site->url_count + 1),
        .hosts = g_hash_table_new(hash_host, equal_hosts),
        .parameters = g_hash_table_new(hash_parameter, equal_parameters),
    };
    for (uint32_t number = site->url_count; number-- > 0;) {
        char *url = (char *)site->urls[number].url;
        if (site->urls[number].kind == SG_URL_EXTERNAL)
            continue;
        index->next[number] = GPOINTER_TO_UINT(g_hash_table_lookup(index->first, url)) - 1;
        g_hash_table_insert(index->first, url, GUINT_TO_POINTER(number + 1));
        if (sg_is_web_address(url))
            g_hash_table_add(index->hosts, url);
        for (char *mark = strchr(url, '?'); mark; mark = strchr(mark + 1, '&'))
            g_hash_table_add(index->parameters, mark + 1);
    }
    return index;
}

void sg_url_index_free(SgUrlIndex *index) {
    if (!index)
        return;
    g_free(index->origin);
    g_hash_table_unref(index->first);
    g_free(index->next);
    g_hash_table_unref(index->hosts);
    g_hash_table_unref(index->parameters);
    g_free(index);
}

bool sg_url_index_has_host(const SgUrlIndex *index, const char *url) {
    return g_hash_table_contains(index->hosts, url);
}

/* Among the URLs with the same key: the very one, then one with the same path, then the first. */
static uint32_t find_closest(const SgUrlIndex *index, const char *url) {
    uint32_t first = GPOINTER_TO_UINT(g_hash_table_lookup(index->first, url)) - 1;
    if (first == SG_NONE || index->next[first] == SG_NONE)
        return first;
    uint32_t with_path = SG_NONE;
    for (uint32_t number = first; number != SG_NONE; number = index->next[number]) {
        const char *other = index->urls[number].url;
        if (g_str_equal(other, url))
            return number;
        if (g_str_equal(sg_address_of(other).path, sg_address_of(url).path))
            with_path = MIN(with_path, number);
    }
    return with_path != SG_NONE ? with_path : first;
}

static void drop_unknown_parameters(const SgUrlIndex *index, GString *url, char *query) {
    char *kept = query;
    for (const char *at = query; *at;) {
        size_t length = strcspn(++at, "&");
        if (g_hash_table_contains(index->parameters, at)) {
            *kept = kept == query ? '?' : '&';
            kept = (char *)memmove(kept + 1, at, length) + length;
        }
        at += length;
    }
    g_string_truncate(url, (size_t)(kept - url->str));
}

uint32_t sg_url_index_find(const SgUrlIndex *index, const char *url, GString *scratch) {
    g_string_append(g_string_assign(scratch, *url == '/' ? index->origin : ""), url);
    char *query = strchr(scratch->str, '?');
    if (query)
        drop_unknown_parameters(index, scratch, query);
    return find_closest(index, scratch->str);
}
