#include "restructure/diff/version.h"

#include "graph/address.h"
#include "graph/settings.h"
#include "page/page.h"
#include "page/strings.h"
#include "page/url/start_folder.h"
#include "page/url/url.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static const char *const index_names[] = {"index.html", "index.htm", "index.xhtml", NULL};

/* A list of links without a start page may span many sites: then none of them is its own. */
static char *own_host(const SgVersion *version) {
    if (version->page_count == 0 || !sg_is_web_address(version->urls[0].url))
        return g_strdup("");
    g_autofree char *origin = sg_url_origin(version->urls[0].url);
    for (uint32_t page = 0; version->site->start == SG_NONE && page < version->page_count; page++)
        if (!sg_url_has_origin(version->urls[page].url, origin))
            return g_strdup("");
    return g_strdup(sg_url_split(origin).host);
}

/* Points into `url`. If that cannot be, NULL, and `built` receives a new string. */
static const char *find_path(const SgVersion *version, const char *url, char **built) {
    if (!sg_is_web_address(url))
        return url;
    SgUrlParts parts = sg_url_split(url);
    size_t length = (size_t)(parts.path - parts.host);
    if (length == strlen(version->host) && strncmp(parts.host, version->host, length) == 0)
        return parts.path;
    const char *domain = sg_without_www(version->host);
    size_t shared = strlen(domain);
    if (length <= shared || strncmp(parts.path - shared, domain, shared) != 0)
        return parts.host;
    *built = g_strdup_printf("%.*s%s", (int)(length - shared), parts.host, parts.path);
    return NULL;
}

static const char *path_of(const SgVersion *version, const char *url) {
    g_autofree char *built = NULL;
    const char *path = find_path(version, url, &built);
    return path ? path : g_string_chunk_insert(version->texts, built);
}

char *sg_version_path_of(const SgVersion *version, const char *url) {
    char *built = NULL;
    const char *path = find_path(version, url, &built);
    return path ? g_strdup(path) : built;
}

static void join_index_aliases(SgVersion *version) {
    for (uint32_t page = 0; page < version->page_count; page++) {
        if (!strstr(version->paths[page], "/index."))
            continue;
        g_autofree char *folder = sg_path_without_index(version->paths[page]);
        uint32_t alias = sg_version_find(version, folder);
        /* The lower number represents both. That favours the start page, and a node over an
         * orphan. */
        if (alias < version->page_count && version->urls[alias].size == version->urls[page].size)
            version->representatives[MAX(page, alias)] = version->representatives[MIN(page, alias)];
    }
}

static SgUrlFilter *filter_of(const SgSite *site) {
    g_auto(SgSettings) settings = sg_settings_parse(site->info.settings);
    char **include = settings.values[SG_SETTING_INCLUDE];
    char **exclude = settings.values[SG_SETTING_EXCLUDE];
    return include || exclude ? sg_url_filter_new(include, exclude, NULL) : NULL;
}

static GPtrArray *start_folders_of(const SgSite *site) {
    if (!sg_site_has_setting(&site->info, SG_SETTING_STAY_IN_FOLDER))
        return NULL;
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t url = 0; url < site->url_count; url++) {
        bool is_start = url == site->start || (site->urls[url].flags & SG_URL_START);
        uint32_t end = is_start ? sg_url_landing(site->urls, url) : SG_NONE;
        if (end != SG_NONE && sg_is_web_address(site->urls[end].url))
            g_ptr_array_add(folders, sg_start_folder(site->urls[end].url));
    }
    return folders;
}

SgVersion *sg_version_new(SgSite *site, GError **error) {
    const SgUrlRecord *urls = sg_site_urls(site, error);
    if (!urls)
        return NULL;
    uint32_t page_count = sg_site_page_count(site);
    SgVersion *version = g_new(SgVersion, 1);
    *version = (SgVersion){
        .site = site,
        .urls = urls,
        .page_count = page_count,
        .is_folder =
            site->info.start_url[0] == '/' || sg_site_has_setting(&site->info, SG_SETTING_BASE_URL),
        .filter = filter_of(site),
        .start_folders = start_folders_of(site),
        .paths = g_new0(const char *, site->url_count + 1),
        .representatives = g_new(uint32_t, page_count + 1),
        .originals = g_new(uint32_t, page_count + 1),
        .ignored = g_new0(bool, site->url_count + 1),
        .is_node = g_new(bool, page_count + 1),
        .graph = site->graph,
        .unknown = g_new0(bool, page_count + 1),
        .partners = g_new(uint32_t, page_count + 1),
        .numbers = g_hash_table_new(sg_string_hash, g_str_equal),
        .texts = g_string_chunk_new(4096),
    };
    version->host = own_host(version);
    for (uint32_t url = site->url_count; url-- > 0;) {
        if (urls[url].kind == SG_URL_EXTERNAL && url >= page_count)
            continue;
        version->paths[url] = path_of(version, urls[url].url);
        g_hash_table_insert(version->numbers, (char *)version->paths[url],
                            GUINT_TO_POINTER(url + 1));
    }
    for (uint32_t page = 0; page < page_count; page++) {
        version->representatives[page] = page;
        version->originals[page] = version->partners[page] = SG_NONE;
        version->is_node[page] = page < site->graph->node_count;
    }
    join_index_aliases(version);
    return version;
}

void sg_version_free(SgVersion *version) {
    if (!version)
        return;
    g_free(version->host);
    sg_roles_free(version->roles);
    sg_url_filter_free(version->filter);
    g_clear_pointer(&version->start_folders, g_ptr_array_unref);
    g_free((void *)version->paths);
    g_free(version->representatives);
    g_free(version->originals);
    g_free(version->ignored);
    g_free(version->is_node);
    sg_graph_free(version->own_graph);
    g_free(version->unknown);
    g_free(version->partners);
    g_hash_table_unref(version->numbers);
    g_string_chunk_free(version->texts);
    g_free(version);
}

uint32_t sg_version_find(const SgVersion *version, const char *path) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(version->numbers, path)) - 1;
}

uint32_t sg_version_find_or_alias(const SgVersion *version, const char *path) {
    uint32_t exact = sg_version_find(version, path);
    if (exact < version->page_count)
        return exact;
    g_autofree char *folder = sg_path_without_index(path);
    uint32_t other = sg_version_find(version, folder);
    int end = (int)strcspn(folder, "?");
    for (const char *const *name = index_names;
         *name && other >= version->page_count && end > 0 && folder[end - 1] == '/'; name++) {
        g_autofree char *index = g_strdup_printf("%.*s%s%s", end, folder, *name, folder + end);
        other = MIN(other, sg_version_find(version, index));
    }
    return other < version->page_count || exact == SG_NONE ? other : exact;
}

char *sg_version_url_of(const SgVersion *version, const char *path) {
    bool has_origin = *version->host && *path == '/';
    g_autofree char *origin = has_origin ? sg_url_origin(version->urls[0].url) : g_strdup("");
    return g_strconcat(origin, path, NULL);
}

uint32_t sg_version_landing(const SgVersion *version, uint32_t url) {
    uint32_t end = sg_url_landing(version->urls, url);
    return end < version->page_count ? version->representatives[end] : SG_NONE;
}

bool sg_version_serves(const SgVersion *version, uint32_t url) {
    SgUrlKind kind = url == SG_NONE ? SG_URL_SKIPPED : version->urls[url].kind;
    return kind == SG_URL_PAGE || kind == SG_URL_FILE || kind == SG_URL_COPY || kind == SG_URL_TOOL;
}

bool sg_version_leads_to_content(const SgVersion *version, uint32_t url) {
    uint32_t end = sg_url_landing(version->urls, url);
    return end != SG_NONE && !version->ignored[url] && !version->ignored[end] &&
           (version->urls[end].kind == SG_URL_PAGE || version->urls[end].kind == SG_URL_FILE);
}

bool sg_version_is_home(const SgVersion *version, uint32_t page) {
    return page < version->page_count &&
           (page == sg_version_start(version) || strcmp(version->paths[page], "/") == 0);
}

bool sg_version_is_partial(const SgVersion *version) {
    return version->site->info.incomplete || version->filter || version->start_folders;
}

static bool lies_outside(const GPtrArray *folders, const char *path) {
    for (guint i = 0; i < folders->len; i++)
        if (sg_path_is_in_folder(strchrnul(path, '/'), folders->pdata[i]))
            return false;
    return folders->len > 0;
}

bool sg_version_filters_out(const SgVersion *version, const char *path) {
    if (version->start_folders && lies_outside(version->start_folders, path))
        return true;
    if (!version->filter)
        return false;
    g_autofree char *url = sg_version_url_of(version, path);
    return sg_url_filter_refusal(version->filter, url);
}

const SgRoles *sg_version_roles(SgVersion *version, unsigned threads, GError **error) {
    if (!version->roles)
        version->roles = sg_roles_new(version->site, threads, error);
    return version->roles;
}

uint32_t sg_version_start(const SgVersion *version) {
    return sg_version_landing(version, version->site->start);
}

uint32_t sg_version_canonical(const SgVersion *version, uint32_t page) {
    uint32_t url = version->urls[page].canonical;
    if (url != SG_NONE && !version->paths[url])
        url = sg_version_find_or_alias(version, sg_address_of(version->urls[url].url).path);
    uint32_t named = sg_version_landing(version, url);
    return named == version->representatives[page] ? SG_NONE : named;
}

uint32_t sg_version_original(const SgVersion *version, uint32_t page) {
    while (sg_version_is_copy(version, page))
        page = version->originals[page];
    return page;
}

void sg_version_mark_copy(SgVersion *version, uint32_t page, uint32_t original) {
    version->originals[page] = SG_NONE;
    original = sg_version_original(version, original);
    version->originals[page] = original == page ? SG_NONE : original;
}

bool sg_version_has_unpaired_page(const SgVersion *version) {
    for (uint32_t page = 0; page < version->page_count; page++)
        if (sg_version_is_unpaired(version, page))
            return true;
    return false;
}

bool sg_version_may_have_moved(const SgVersion *version, uint32_t page, const SgVersion *other) {
    return sg_version_is_unpaired(version, page) &&
           (!version->unknown[page] ||
            sg_version_find_or_alias(other, version->paths[page]) == SG_NONE);
}

bool *sg_version_movable_pages(const SgVersion *version, const SgVersion *other, size_t *count) {
    bool *movable = g_new0(bool, version->page_count + 1);
    *count = 0;
    for (uint32_t page = 0; page < version->page_count; page++)
        *count += movable[page] = sg_version_may_have_moved(version, page, other);
    return movable;
}

char *sg_path_without_index(const char *path) {
    const char *query = path + strcspn(path, "?");
    const char *slash = memrchr(path, '/', (size_t)(query - path));
    g_autofree char *name = slash ? g_strndup(slash + 1, (size_t)(query - slash - 1)) : NULL;
    if (!name || !g_strv_contains(index_names, name))
        return g_strdup(path);
    return g_strdup_printf("%.*s%s", (int)(slash + 1 - path), path, query);
}

/* A new copy of the last name in `path`, without its extension. */
static char *name_of(const char *path) {
    g_autofree char *plain = sg_path_without_index(path);
    const char *query = plain + strcspn(plain, "?");
    const char *end = query > plain && query[-1] == '/' ? query - 1 : query;
    const char *slash = memrchr(plain, '/', (size_t)(end - plain));
    const char *name = slash ? slash + 1 : plain;
    const char *dot = memrchr(name, '.', (size_t)(end - name));
    bool has_extension = dot && g_ascii_isalpha(dot[1]); /* "size-1.5" has none. */
    return g_strdelimit(g_ascii_strdown(name, (has_extension ? dot : end) - name), "_", '-');
}

uint64_t sg_path_name_hash(const char *path) {
    g_autofree char *name = name_of(path);
    return XXH3_64bits_withSeed(name, strlen(name), sg_string_hash(strchrnul(path, '?')));
}

bool sg_path_name_is_number(const char *path) {
    g_autofree char *name = name_of(path);
    return *name && name[strspn(name, "0123456789")] == '\0';
}

long sg_path_final_number(const char *path) {
    g_autofree char *name = name_of(path);
    const char *text = strchr(path, '?') ? path : name;
    const char *digits = text + strlen(text);
    while (digits > text && g_ascii_isdigit(digits[-1]))
        digits--;
    return *digits ? strtol(digits, NULL, 10) : -1;
}
