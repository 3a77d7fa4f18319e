#include "graph/readers/origins.h"

#include <stdint.h>
#include <string.h>

/* In order of preference, among variants with equally many pages. */
static const char *const prefixes[] = {"https://www.", "https://", "http://www.", "http://"};

enum { VARIANT_COUNT = G_N_ELEMENTS(prefixes) };

typedef struct {
    uint32_t pages[VARIANT_COUNT];
    size_t best;
} Site;

struct SgOrigins {
    GHashTable *sites; /* By host and port, without "www." */
    GString *key;
};

SgOrigins *sg_origins_new(void) {
    SgOrigins *origins = g_new0(SgOrigins, 1);
    origins->sites = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    origins->key = g_string_new(NULL);
    return origins;
}

void sg_origins_free(SgOrigins *origins) {
    if (!origins)
        return;
    g_hash_table_unref(origins->sites);
    g_string_free(origins->key, TRUE);
    g_free(origins);
}

static size_t variant_of(const char *url) {
    size_t variant = 0;
    while (variant + 1 < VARIANT_COUNT && !g_str_has_prefix(url, prefixes[variant]))
        variant++;
    return variant;
}

const char *sg_url_after_www(const char *url) {
    return url + strlen(prefixes[variant_of(url)]);
}

static Site *find_site(SgOrigins *origins, const char *url) {
    const char *host = sg_url_after_www(url);
    g_string_append_len(g_string_truncate(origins->key, 0), host, (gssize)strcspn(host, "/"));
    return g_hash_table_lookup(origins->sites, origins->key->str);
}

void sg_origins_add(SgOrigins *origins, const char *url, bool is_page) {
    size_t variant = variant_of(url);
    Site *site = find_site(origins, url);
    if (!site) {
        site = g_new0(Site, 1);
        site->best = variant;
        g_hash_table_insert(origins->sites, g_strdup(origins->key->str), site);
    }
    site->pages[variant] += is_page;
    uint32_t max_pages = site->pages[site->best];
    if (site->pages[variant] > max_pages ||
        (site->pages[variant] == max_pages && variant < site->best))
        site->best = variant;
}

bool sg_origins_fold(SgOrigins *origins, GString *url) {
    const Site *site = find_site(origins, url->str);
    if (site && variant_of(url->str) != site->best) {
        g_string_erase(url, 0, sg_url_after_www(url->str) - url->str);
        g_string_prepend(url, prefixes[site->best]);
    }
    return site;
}

char *sg_origins_only_host(const SgOrigins *origins) {
    if (g_hash_table_size(origins->sites) != 1)
        return NULL;
    g_autoptr(GList) hosts = g_hash_table_get_keys(origins->sites);
    const Site *site = g_hash_table_lookup(origins->sites, hosts->data);
    return g_strconcat(strrchr(prefixes[site->best], '/') + 1, hosts->data, NULL);
}
