/* One version of a site, with its URLs known by path, so that the host makes no difference. */
#pragma once

#include "graph/site.h"
#include "graph/url_filter.h"
#include "metrics/roles/roles.h"

typedef struct {
    SgSite *site;
    const SgUrlRecord *urls;
    uint32_t page_count;
    char *host; /* With its port. Empty for a folder without an address. */
    bool is_folder;
    SgUrlFilter *filter;      /* The --include and --exclude of its crawl. NULL without any. */
    GPtrArray *start_folders; /* Their paths, if its crawl had --stay-in-folder; or else NULL. */

    /* For each URL: its path and query. That of another internal host starts with what sets the
     * host apart, as in "blog./post". NULL for an external URL. */
    const char **paths;

    /* For each page: its representative. That is the page itself, unless it is an alias, as
     * dir/index.html is where a server answers dir/ with the same file. */
    uint32_t *representatives;

    /* For each page: the page of which it was found to be a copy, or SG_NONE. */
    uint32_t *originals;

    /* When only the other crawl classified copies, tools and soft 404s, raw_version.h does the same
     * for this one. The representative of a copy is then its original, and the next four fields
     * differ from the site's own. */
    bool *ignored; /* For each URL: it is a tool or a soft 404, or only such lead to it. */
    bool *is_node; /* For each page. */
    const SgGraph *graph;
    SgGraph *own_graph; /* NULL if `graph` is the site's. */

    /* For each page: the other version's crawl cannot tell whether it has this page. */
    bool *unknown;

    /* For each page: the same page in the other version, or SG_NONE. Pages that were merged share
     * a partner, whose own partner is the one that matches best. */
    uint32_t *partners;

    SgRoles *roles; /* For sg_version_roles. */
    GHashTable *numbers;
    GStringChunk *texts;
} SgVersion;

/* Borrows `site`. No page has a partner yet. */
SgVersion *sg_version_new(SgSite *site, GError **error);
void sg_version_free(SgVersion *version);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgVersion, sg_version_free)

/* The URL with exactly this path, or SG_NONE. */
uint32_t sg_version_find(const SgVersion *version, const char *path);

/* The same, but "dir/" and "dir/index.html" match each other if only the other spelling is a
 * page. */
uint32_t sg_version_find_or_alias(const SgVersion *version, const char *path);

/* A new string: what `paths` would hold for a resolved URL. */
char *sg_version_path_of(const SgVersion *version, const char *url);

/* A new string: `path` on the site's own host, if it starts with a slash; or else itself. */
char *sg_version_url_of(const SgVersion *version, const char *path);

/* The representative page where `url` and its redirects end, or SG_NONE. `url` may be SG_NONE. */
uint32_t sg_version_landing(const SgVersion *version, uint32_t url);

/* Whether `url`, which may be SG_NONE, answers without a redirect or an error. */
bool sg_version_serves(const SgVersion *version, uint32_t url);

/* Whether `url`, which may be SG_NONE, ends at a page or a file. */
bool sg_version_leads_to_content(const SgVersion *version, uint32_t url);

bool sg_version_is_home(const SgVersion *version, uint32_t page);

/* Whether its crawl was cut short or kept to a part of the site. */
bool sg_version_is_partial(const SgVersion *version);

/* Whether its crawl would have left `path` out, for --include, --exclude or --stay-in-folder. */
bool sg_version_filters_out(const SgVersion *version, const char *path);

/* The first call may read every page, so ask late. Fails only on a damaged store. */
const SgRoles *sg_version_roles(SgVersion *version, unsigned threads, GError **error);

/* The representative of the start page, or SG_NONE. */
uint32_t sg_version_start(const SgVersion *version);

/* The representative of the other page that `page` names as canonical, or SG_NONE. It may do so on
 * any host: a staging site rightly names the public one. */
uint32_t sg_version_canonical(const SgVersion *version, uint32_t page);

/* Does nothing if that would make `page` a copy of itself. */
void sg_version_mark_copy(SgVersion *version, uint32_t page, uint32_t original);

/* `page` itself, unless it is a copy. */
uint32_t sg_version_original(const SgVersion *version, uint32_t page);

static inline bool sg_version_is_copy(const SgVersion *version, uint32_t page) {
    return version->originals[page] != SG_NONE;
}

static inline bool sg_version_is_noindex(const SgVersion *version, uint32_t page) {
    return version->urls[page].flags & SG_URL_NOINDEX;
}

/* Whether `page` is neither an alias nor ignored, and so takes part in the comparison. */
static inline bool sg_version_is_representative(const SgVersion *version, uint32_t page) {
    return version->representatives[page] == page && !version->ignored[page];
}

/* Whether `page` takes part in the comparison and has no partner. */
static inline bool sg_version_is_unpaired(const SgVersion *version, uint32_t page) {
    return sg_version_is_representative(version, page) && version->partners[page] == SG_NONE;
}

bool sg_version_has_unpaired_page(const SgVersion *version);

/* An unpaired page may have moved, unless the other crawl found its URL but did not fetch it. */
bool sg_version_may_have_moved(const SgVersion *version, uint32_t page, const SgVersion *other);

/* The same for each page, in a new array, and how many there are. */
bool *sg_version_movable_pages(const SgVersion *version, const SgVersion *other, size_t *count);

/* A new copy of `path` with "dir/index.html" as "dir/". */
char *sg_path_without_index(const char *path);

/* A hash of the last name in `path`, be it a file or a folder, and of its query. The extension,
 * letter case and the choice between "-" and "_" do not count. */
uint64_t sg_path_name_hash(const char *path);

/* Whether that name is just a number. */
bool sg_path_name_is_number(const char *path);

/* The number with which the query or else that name ends, as in "/news/page-2.html"; or -1. */
long sg_path_final_number(const char *path);
