/* The site model: every URL met, every link, the page graph, and the stored responses. */
#pragma once

#include "graph/graph.h"
#include "page/rendering.h"

typedef enum {
    SG_URL_PAGE, /* Internal, and answered 2xx with HTML. */
    SG_URL_REDIRECT,
    SG_URL_BROKEN,
    SG_URL_FILE,
    SG_URL_BLOCKED, /* By robots.txt. */
    SG_URL_SKIPPED,
    SG_URL_EXTERNAL,
    SG_URL_COPY, /* It shows the content of another page, which is its `redirect`. */
    SG_URL_TOOL, /* A view of the site's software, such as a log-in form; or an action link. */
    SG_URL_KIND_COUNT,
} SgUrlKind;

extern const char *const sg_url_kind_names[SG_URL_KIND_COUNT + 1];

enum {
    SG_URL_NOINDEX = 1 << 0,
    SG_URL_IN_SITEMAP = 1 << 1,
    SG_URL_LISTED = 1 << 2,      /* Named by the user, or a file of the crawled folder. */
    SG_URL_UNREACHED = 1 << 3,   /* A limit, a trap guard or a passing fault kept it unknown. */
    SG_URL_UNCHANGED = 1 << 4,   /* Since the previous crawl, as the server said. */
    SG_URL_START = 1 << 5,       /* One of the addresses that the crawl was given. */
    SG_URL_HANDED_OVER = 1 << 6, /* To another worker of a parallel crawl. */
    SG_URL_LOGIN_FORM = 1 << 7,  /* It asks for a name and a password. */
    SG_URL_ALTERNATE = 1 << 8,   /* Another URL names it by hreflang. */
    /* The ways to be crawled without a link. */
    SG_URL_NAMED = SG_URL_START | SG_URL_IN_SITEMAP | SG_URL_LISTED | SG_URL_ALTERNATE,
};

typedef enum { SG_CLASS_UNKNOWN, SG_CLASS_OTHER, SG_CLASS_HUB, SG_CLASS_DATA } SgPageClass;

enum { SG_FULL_RELEVANCE = 10000 };

/* Texts are valid UTF-8, and empty where there is nothing to say. */
typedef struct {
    const char *url;
    const char *title;
    const char *reason; /* Why it is broken, blocked or skipped; or how relevant. */
    const char *content_type;
    uint64_t size;            /* Of the body, in bytes. */
    uint64_t response_offset; /* Its headers and then its source, in the file of responses. */
    uint32_t headers_length;
    uint32_t source_length;   /* Compressed; 0 if no source is kept. */
    uint32_t redirect;        /* The URL of the next hop, or a copy's original; or SG_NONE. */
    uint32_t canonical;       /* The URL that it names as canonical, or SG_NONE. */
    uint32_t script_template; /* As in SgPage. */
    uint32_t milliseconds;    /* From the request to the last byte; 0 if that is unknown. */
    uint16_t status;          /* 0 without an answer. */
    uint16_t flags;
    uint8_t kind;      /* SgUrlKind */
    uint8_t rendering; /* SgRendering */
    /* Only a crawl with a query sets these. */
    uint16_t relevance; /* Up to SG_FULL_RELEVANCE. */
    uint8_t page_class; /* SgPageClass */
} SgUrlRecord;

/* The reasons that code acts on, or that name a setting. A store holds their texts, so those are
 * part of its format. */
typedef enum {
    SG_REASON_SOFT_404,       /* It answers 2xx with the site's page for unknown addresses. */
    SG_REASON_ONLY_CANONICAL, /* No link leads to it, so it was not requested. */
    SG_REASON_OTHER_WORKER,
    SG_REASON_MAX_PAGES,
    SG_REASON_MAX_HOST_PAGES,
    SG_REASON_MAX_DEPTH,
    SG_REASON_EXCLUDED,
    SG_REASON_NOT_INCLUDED,
    SG_REASON_OUTSIDE_FOLDER,
} SgReason;

const char *sg_reason_text(SgReason reason);
bool sg_url_has_reason(const SgUrlRecord *record, SgReason reason);

typedef uint32_t SgRenumbering(void *data, uint32_t url);

/* Gives every URL that the record refers to its new number. `number_of` is not asked for SG_NONE.
 */
void sg_url_record_renumber(SgUrlRecord *record, SgRenumbering *number_of, void *data);

/* An SgRenumbering whose `data` is an array of the new numbers. */
uint32_t sg_number_in_array(void *numbers, uint32_t url);

/* One link as written. Its flags are those of page/link_flags.h. */
typedef struct {
    uint32_t source;
    uint32_t target;   /* The URL that it names, before any redirect. */
    uint32_t anchor;   /* A number in SgLinks.texts, where 0 is the empty text. */
    uint32_t fragment; /* Likewise. */
    uint8_t flags;
    uint8_t by_script; /* The page as it was served has no link to its target. */
} SgLink;

/* In order of source, and in document order within a source. */
typedef struct {
    size_t count;
    SgLink *items;
    uint32_t text_count;
    const char **texts;
} SgLinks;

void sg_links_free(SgLinks *links);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgLinks, sg_links_free)

typedef struct {
    char *start_url;          /* Empty for an import without a start page. */
    char *name;               /* What to call the site: its host, folder or file. */
    char *time;               /* When the crawl began: ISO 8601, UTC. */
    char *settings;           /* The options that shaped the crawl, a line each, without secrets. */
    char *incomplete;         /* What cut the crawl short; NULL if it is complete. */
    char *rendered;           /* How many pages a browser rendered, and why; NULL for none. */
    uint32_t orphan_count;    /* The pages outside the graph... */
    uint32_t unreached_count; /* ...and those of them that URLs which were left out may lead to. */
    bool is_classified;       /* Copies, tools and soft 404s were told from pages. */
    uint32_t parser_version;  /* The SG_PARSER_VERSION that found its links; 0 if unknown. */
} SgSiteInfo;

/* What the crawl cost the server. It is not stored. */
typedef struct {
    uint64_t made;
    uint32_t resumed; /* Pages that an interrupted crawl had already fetched. */
} SgRequestCounts;

typedef struct SgSite SgSite;

/* How a site reads the rest of itself from a file. Both loads do nothing the second time. */
typedef struct {
    bool (*load_urls)(SgSite *site, GError **error);
    bool (*load_links)(SgSite *site, GError **error);
    void (*close)(SgSite *site);
} SgSiteLoader;

/* URLs are numbered so that the nodes of `graph` come first: the start page, then the others in
 * byte order. The orphans follow, and then all other URLs, each group in byte order. */
struct SgSite {
    SgSiteInfo info;
    SgRequestCounts requests;
    SgGraph *graph;
    uint32_t start; /* 0, or SG_NONE without a start page. */
    uint32_t url_count;

    /* A site from a store reads these when sg_site_urls and sg_site_links first ask for them. */
    SgUrlRecord *urls;
    SgLinks *links;
    /* See graph/resources.h. Both are sorted, and come with the URLs. */
    GArray *resources;          /* Of SgResource; NULL if they were not asked for. */
    GArray *sitemap_alternates; /* Of SgSitemapAlternate; or NULL. */
    const SgSiteLoader *loader; /* NULL if there is nothing to load. */
    struct SgStoreReader *store;

    struct SgUserData *data; /* The user's numbers that its store keeps, or NULL. */

    int responses_fd;  /* The store or the journal; -1 without responses. */
    GPtrArray *memory; /* Of GBytes: the blocks that the texts point into. */
};

SgSite *sg_site_new(void);
void sg_site_free(SgSite *site);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgSite, sg_site_free)

/* The pages are the first URLs: the nodes, and then the orphans. */
static inline uint32_t sg_site_page_count(const SgSite *site) {
    return site->graph->node_count + site->info.orphan_count;
}

/* The site owns both results. They fail only on a damaged store. Safe on any thread. */
const SgUrlRecord *sg_site_urls(SgSite *site, GError **error);
const SgLinks *sg_site_links(SgSite *site, GError **error);

/* Lets go of the store, once its URLs and links are loaded. */
void sg_site_close_store(SgSite *site);

/* As many as a browser follows. */
enum { SG_MOST_REDIRECTS = 20 };

/* The URL that a link to `url` counts for: where its redirects end, and then the original of a
 * copy. SG_NONE if the redirects never end or `url` is SG_NONE. */
uint32_t sg_url_landing(const SgUrlRecord *urls, uint32_t url);

/* One of those that SgSiteInfo.unreached_count counts. */
static inline bool sg_url_is_unreached_page(const SgUrlRecord *url) {
    return url->kind == SG_URL_PAGE && (url->flags & SG_URL_UNREACHED);
}

bool sg_url_is_soft_404(const SgUrlRecord *url);

/* Whether the crawl met the URL but could not learn what it is. */
bool sg_url_is_unsettled(const SgUrlRecord *url);

/* The graph that links make, given the node (or SG_NONE) that each URL stands for as a source and
 * as a target. `left_out` has an entry for each link, or is NULL. */
SgGraph *sg_graph_of_links(const SgLinks *links, const uint32_t *sources, const uint32_t *targets,
                           uint32_t node_count, const bool *left_out);
