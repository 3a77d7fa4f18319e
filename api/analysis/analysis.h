/* A site under study. Columns and figures are computed when first asked for, and then kept. */
#pragma once

#include "api/search/matches.h"
#include "graph/url_filter.h"
#include "graph/view.h"
#include "metrics/content/content.h"
#include "metrics/figures.h"
#include "metrics/roles/roles.h"
#include "metrics/section_rules.h"
#include "viz/layout/layout.h"
#include "viz/map/map.h"

typedef enum { SG_LINKS_ALL, SG_LINKS_CONTENT } SgLinkChoice;
typedef enum { SG_GROUP_NONE, SG_GROUP_SECTION, SG_GROUP_HOST } SgGrouping;

/* Zero is the default of each. */
typedef struct {
    SgNodeChoice nodes;
    SgLinkChoice links;
    char **include;    /* Regular expressions for the URLs that every result is about... */
    char **exclude;    /* ...and is not about. */
    bool may_be_empty; /* Whether these two may leave no page, as in one of two versions. */
    SgSectionRules *section_rules; /* Or NULL. */
    char *only;                    /* A regular expression for the URLs to keep. */
    char *around;                  /* The URL whose neighbourhood to keep... */
    uint32_t radius;               /* ...and how many links far. The default is 1. */
    SgGrouping group;
    bool exact; /* No sampling, whatever the size. */
    SgDistanceEngine engine;
    SgLayoutKind layout;
    uint32_t seed;
    SgStyleOptions style;
    SgPatterns
        *patterns;  /* Unless NULL, their matches become columns: see api/search/annotate.h. */
    char *language; /* Of pages that name none. */
    unsigned threads;
} SgAnalysisOptions;

typedef struct {
    SgSite *site;
    SgAnalysisOptions options;
    SgView *view;
    SgUrlFilter *filter; /* Of `include` and `exclude`; NULL without them. */
    SgTable *pages;      /* A row for each row of the view, with the columns made so far. */
    bool *structural;    /* For each edge, once the layout is made. */
    SgFigures *figures;
    bool *template_links;    /* By link of the site; see sg_analysis_template_links. */
    const char **sections;   /* By URL of the site; see sg_analysis_sections. */
    bool has_named_sections; /* They come from the user or from a taxonomy, not from URLs or links.
                              */
    SgRoles *roles;          /* See sg_analysis_roles. */
    GMutex roles_lock;
    GStringChunk *names; /* Of sections and hosts. */
    SgContent *content;
    SgMatches *matches; /* NULL without patterns, as is the list of their columns. */
    char **annotations;
    char **estimates; /* The columns made so far that are not exact; NULL or NULL-ended. */
    bool
        has_samples; /* Some of them come from a sample, and not from scores that did not settle. */
} SgAnalysis;

/* Takes over `site`, and borrows the strings and patterns of `options`. */
SgAnalysis *sg_analysis_new(SgSite *site, const SgAnalysisOptions *options, GError **error);
SgAnalysis *sg_analysis_open(const char *store, const SgAnalysisOptions *options, GError **error);
void sg_analysis_free(SgAnalysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgAnalysis, sg_analysis_free)

/* Makes sure that `pages` has the NULL-ended columns. */
bool sg_analysis_require(SgAnalysis *analysis, const char *const *names, GError **error);

/* A new table of those columns with a row for each node of the graph: no orphans. */
SgTable *sg_analysis_nodes(SgAnalysis *analysis, const char *const *names, GError **error);

/* The roles of the site's pages. Loads its URLs and links. Safe on any thread. */
const SgRoles *sg_analysis_roles(SgAnalysis *analysis, GError **error);

/* For each link of the site, whether it is a template link. Loads the site's URLs and links.
 * Safe on any thread. */
const bool *sg_analysis_template_links(SgAnalysis *analysis, GError **error);

/* For each URL of the site, the name of its section. Equal names are one pointer. It is NULL for a
 * URL that is no page, unless the view has it. */
const char *const *sg_analysis_sections(SgAnalysis *analysis, GError **error);

/* What all pages of the site say, with their ids. May run beside any function that does not ask
 * for it, as the columns `words` and `role` do. */
const SgContent *sg_analysis_content(SgAnalysis *analysis, GError **error);

/* The same on a thread of its own. The join takes that thread or NULL, and the outcome of the work
 * done meanwhile, whose error comes first. */
GThread *sg_analysis_start_content(SgAnalysis *analysis, bool then_template_links);
bool sg_analysis_join_content(GThread *reader, bool has_succeeded, GError **error);

/* May run beside sg_analysis_require. */
const SgFigures *sg_analysis_figures(SgAnalysis *analysis, GError **error);

/* The orphans in the view. */
uint32_t sg_analysis_orphan_count(const SgAnalysis *analysis);

/* Adds a row to `table` (which starts with no columns): `name`, the figures, and completeness. */
bool sg_analysis_add_summary(SgAnalysis *analysis, const char *name, SgTable *table,
                             GError **error);

/* Fills `map`, which borrows from the analysis and from the new table that is returned. */
SgTable *sg_analysis_map(SgAnalysis *analysis, SgMap *map, GError **error);
