#include "crawl/folder/base_url.h"

#include "crawl/folder/tally.h"
#include "crawl/rules/sitemap.h"
#include "page/url/public_url.h"
#include "page/url/url_identity.h"

enum {
    SITEMAP_SAMPLE_SIZE = 50,
    CONVINCING_FILE_COUNT = 3, /* Fewer may be broken links that happen to end like a file. */
};

#define ROOT SG_MADE_UP_ORIGIN "/"

static bool names_file(const SgFiles *files, const char *escaped) {
    g_autofree char *path = g_uri_unescape_string(escaped, "/");
    g_autofree char *file = path ? sg_files_find(files, path) : NULL;
    g_autofree char *other = path && !file ? sg_files_find_other_spelling(files, path) : NULL;
    return file || other;
}

/* The shortest base under which `url` is a file of the folder, as a new string, or NULL. The home
 * page would fit any URL that ends in a slash, so it does not count. */
static char *base_of(const SgFiles *files, const char *url) {
    for (const char *slash = url ? sg_url_split(url).path : NULL; slash && slash[1];
         slash = strchr(slash + 1, '/'))
        if (!g_str_has_prefix(slash, "/index.") && names_file(files, slash + 1))
            return g_strndup(url, (size_t)(slash + 1 - url));
    return NULL;
}

/* A new URL; NULL for a reference that is relative to its page, or no web address. */
static char *resolve(const char *reference) {
    return reference ? sg_url_identity(reference, *reference == '/' ? ROOT : NULL,
                                       &(SgUrlRules){.drop_query = true})
                     : NULL;
}

typedef struct {
    SgTally *urls;     /* Of the references that begin with a slash or a scheme. */
    SgTally *relative; /* The others. */
    SgTally *bases;    /* A vote for each of those URLs that names a file. */
} References;

static void references_clear(References *references) {
    g_hash_table_unref(references->urls);
    g_hash_table_unref(references->relative);
    g_hash_table_unref(references->bases);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(References, references_clear)

static void add_references(References *references, const SgFiles *files, const GPtrArray *written) {
    for (unsigned i = 0; i < written->len; i++) {
        const char *reference = written->pdata[i];
        char *url = resolve(reference);
        if (!url && !g_uri_peek_scheme(reference))
            sg_tally_add(references->relative, g_strdup(reference));
        if (url && sg_tally_count(references->urls, url) == 0)
            sg_tally_add(references->bases, base_of(files, url));
        sg_tally_add(references->urls, url);
    }
}

static unsigned count_under(const References *references, const char *base) {
    unsigned count = 0;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, references->urls);
    for (void *url; g_hash_table_iter_next(&iterator, &url, NULL);)
        count += g_str_has_prefix(url, base) != 0;
    return count;
}

static bool any_begins_with(const GPtrArray *references, const char *path) {
    for (unsigned i = 0; i < references->len; i++)
        if (g_str_has_prefix(references->pdata[i], path))
            return true;
    return false;
}

static bool most_pages_use(const GArray *sample, const char *path) {
    unsigned count = 0;
    for (unsigned i = 0; i < sample->len; i++) {
        const SgSampledPage *page = &g_array_index(sample, SgSampledPage, i);
        count += any_begins_with(page->links, path) || any_begins_with(page->resources, path);
    }
    return 2 * count > sample->len;
}

/* The base that the pages' links and resources need in order to work, or NULL. */
static const char *needed_base(const References *references, const GArray *sample) {
    const char *base = sg_tally_winner(references->bases);
    if (!base)
        return NULL;
    unsigned files = sg_tally_count(references->bases, base);
    unsigned under = count_under(references, base);
    unsigned rooted = count_under(references, ROOT);
    unsigned relative = g_hash_table_size(references->relative);
    /* A site that links much to another version of itself has still more links of its own. */
    if (!sg_url_has_origin(base, SG_MADE_UP_ORIGIN))
        return 2 * files >= under - 1 && under > rooted + relative ? base : NULL;
    bool is_in_template =
        files >= CONVINCING_FILE_COUNT && most_pages_use(sample, sg_url_split(base).path);
    return is_in_template || (2 * under > rooted && under > relative) ? base : NULL;
}

/* What most pages name as their address. One article that was first published elsewhere does not
 * decide. */
static char *canonical_base(const SgFiles *files, const GArray *sample, const char *needed_path) {
    g_autoptr(SgTally) bases = sg_tally_new();
    g_autofree char *home = NULL;
    for (unsigned i = 0; i < sample->len; i++) {
        const SgSampledPage *page = &g_array_index(sample, SgSampledPage, i);
        g_autofree char *url = resolve(page->own_url);
        if (!url || sg_url_has_origin(url, SG_MADE_UP_ORIGIN))
            continue;
        if (home || !sg_sampled_page_is_home(page))
            sg_tally_add(bases, base_of(files, url));
        else
            home = g_strndup(url, (size_t)(strrchr(url, '/') + 1 - url));
    }
    const char *winner = sg_tally_winner(bases);
    bool is_confirmed = home && g_strcmp0(home, winner) == 0;
    if (is_confirmed || 2 * sg_tally_count(bases, winner) > sample->len)
        return g_strdup(winner);
    bool is_home_enough = home && g_str_equal(sg_url_split(home).path, needed_path);
    return is_home_enough ? g_steal_pointer(&home) : NULL;
}

static char *sitemap_base(const SgFiles *files) {
    g_autoptr(GString) xml = sg_files_read(files, "sitemap.xml", SG_LARGEST_SAMPLE);
    if (!xml)
        xml = sg_files_read(files, "sitemap-index.xml", SG_LARGEST_SAMPLE);
    if (!xml)
        return NULL;
    g_autoptr(SgSitemap) sitemap = sg_sitemap_parse(xml->str, xml->len);
    const GPtrArray *listed = sitemap->pages->len ? sitemap->pages : sitemap->sitemaps;
    g_autoptr(SgTally) bases = sg_tally_new();
    unsigned count = MIN(listed->len, SITEMAP_SAMPLE_SIZE);
    for (unsigned i = 0; i < count; i++) {
        g_autofree char *url = resolve(listed->pdata[i]);
        if (url && !sg_url_has_origin(url, SG_MADE_UP_ORIGIN))
            sg_tally_add(bases, base_of(files, url));
    }
    const char *winner = sg_tally_winner(bases);
    return 2 * sg_tally_count(bases, winner) >= count ? g_strdup(winner) : NULL;
}

/* The custom domain of GitHub Pages. */
static char *cname_base(const SgFiles *files) {
    g_autoptr(GString) text = sg_files_read(files, "CNAME", SG_LARGEST_SAMPLE);
    const char *host = text ? g_strstrip(text->str) : "";
    g_autofree char *url = g_strconcat("https://", host, "/", NULL);
    return strchr(host, '.') && !strpbrk(host, "/\n") ? resolve(url) : NULL;
}

/* What the files beside the pages say. */
static char *listed_base(const SgFiles *files, const char **source) {
    char *base = sitemap_base(files);
    *source = base ? "its sitemap" : "its CNAME file";
    return base ? base : cname_base(files);
}

/* The base with an origin, where the links work under `path` on any host. */
static char *stated_base(const SgFiles *files, const GArray *sample, const References *references,
                         const char *path, const char **source) {
    char *canonical = canonical_base(files, sample, path);
    *source = "its canonical URLs";
    if (canonical)
        return canonical;
    g_autofree char *listed = listed_base(files, source);
    /* Where no page cares about the address, URLs stay plain paths. */
    bool matters = listed && (!g_str_equal(path, "/") || count_under(references, listed) > 0);
    return matters ? g_steal_pointer(&listed) : NULL;
}

char *sg_infer_base_url(const SgFiles *files, const GArray *sample, const char **source) {
    g_auto(References) references = {sg_tally_new(), sg_tally_new(), sg_tally_new()};
    for (unsigned i = 0; i < sample->len; i++) {
        add_references(&references, files, g_array_index(sample, SgSampledPage, i).links);
        add_references(&references, files, g_array_index(sample, SgSampledPage, i).resources);
    }
    const char *needed = needed_base(&references, sample);
    const char *needed_path = needed ? sg_url_split(needed).path : "/";
    g_autofree char *stated = stated_base(files, sample, &references, needed_path, source);
    bool lacks_origin = needed && sg_url_has_origin(needed, SG_MADE_UP_ORIGIN);
    if (!needed || (lacks_origin && stated && g_str_equal(sg_url_split(stated).path, needed_path)))
        return g_steal_pointer(&stated);
    *source = "its links";
    return g_str_equal(needed, ROOT) ? NULL : g_strdup(needed);
}
