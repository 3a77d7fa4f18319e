/* What an analysis holds, and the results for the whole site that several columns share. Each is
 * computed on first use, and then kept. */
#pragma once

#include "api/analysis/options.h"
#include "graph/data/weights.h"
#include "graph/url_filter.h"
#include "metrics/content/content.h"
#include "metrics/facts/facts.h"
#include "metrics/roles/roles.h"

typedef struct {
    SgSite *site;
    SgAnalysisOptions options;
    SgView *view;
    SgUrlFilter *filter; /* Of `include` and `exclude`; NULL without them. */
    SgTable *pages;      /* A row for each row of the view, with the columns computed so far. */
    bool *structural; /* By edge: whether it is in the layout's backbone. NULL before the layout. */
    SgFigures *figures;
    bool *template_links;    /* By link of the site; see sg_analysis_template_links. */
    bool *template_edges;    /* By edge of the view; see sg_analysis_template_edges. */
    const char **sections;   /* By URL of the site; see sg_analysis_sections. */
    bool has_named_sections; /* They come from the user or a taxonomy, not from URLs or links. */
    uint32_t *parents;       /* By row; see sg_analysis_parents. */
    SgRoles *roles;          /* See sg_analysis_roles. */
    GMutex roles_lock;
    GStringChunk *names;           /* Of sections and hosts. */
    SgContentCache *content_cache; /* Or NULL. It is freed once `content` is read. */
    SgContent *content;
    SgFacts *blank_facts;    /* For the reader of `content` to fill, or NULL. */
    bool is_short_of_memory; /* See sg_analysis_expect_much_memory. */
    SgFacts *facts;          /* See sg_analysis_facts. */
    GMutex facts_lock;
    char **extracted_columns; /* The names of those of `extractions`; NULL without any. */
    SgDataJoin *data;     /* The user's data from the options and the store; NULL without any. */
    char **data_columns;  /* The names of its columns in `pages`; NULL without it. */
    SgWeights *weights;   /* Of `weight`, or else of the data's clicks or visits; or NULL. */
    SgMatches *matches;   /* NULL without patterns. */
    char **match_columns; /* The names of the columns made from `matches`; NULL without them. */
    char *
        *estimated_columns; /* Those computed so far that are not exact; NULL or NULL-terminated. */
    bool has_samples; /* Some of them are sampled; the rest are scores that did not converge. */
} SgAnalysis;

/* Whether steps that need much memory take turns: on a large site, and with one thread. */
bool sg_analysis_is_sequential(const SgAnalysis *analysis);

/* If they do, gives the memory that a step has freed back to the system. Otherwise it would stay
 * with the thread that ran the step, and the peaks of all threads would add up. */
void sg_analysis_end_step(const SgAnalysis *analysis);

/* Announces work that holds much for each page. On a large site, memory is short from then on. */
void sg_analysis_expect_much_memory(SgAnalysis *analysis);

/* Enclose a step that needs much memory and reads no links. If memory is short, the links are
 * unloaded meanwhile. Threads that share a site close its store first, which prevents that.
 * `has_succeeded` is the result of the step; if that failed, its error is kept. */
void sg_analysis_suspend_links(SgAnalysis *analysis);
bool sg_analysis_resume_links(SgAnalysis *analysis, bool has_succeeded, GError **error);

/* The roles of the site's pages. Loads its URLs and links. Safe on any thread. */
const SgRoles *sg_analysis_roles(SgAnalysis *analysis, GError **error);

/* For each link of the site, whether it is a template link. Loads the site's URLs and links.
 * Safe on any thread. */
const bool *sg_analysis_template_links(SgAnalysis *analysis, GError **error);

/* For each edge of the view, whether all its links are template links. Safe on any thread. */
const bool *sg_analysis_template_edges(SgAnalysis *analysis, GError **error);

/* The descriptions, headings, resources and the like of all pages. Safe on any thread. */
const SgFacts *sg_analysis_facts(SgAnalysis *analysis, GError **error);

/* Takes ownership of what a crawl has read of the pages. A large site has no memory to spare for
 * it, and is read again. */
void sg_analysis_take_content_cache(SgAnalysis *analysis, SgContentCache *cache);

/* The text statistics and element ids of all pages. It may run concurrently with any call that does
 * not need them. The columns `words` and `role` need them. */
const SgContent *sg_analysis_content(SgAnalysis *analysis, GError **error);

/* The same on a new thread; if steps take turns, the caller's finds the template links. The join
 * accepts that thread or NULL. `has_succeeded` is the result of the work that the caller did
 * meanwhile; if that failed, its error is kept. */
GThread *sg_analysis_start_content(SgAnalysis *analysis, bool with_template_links);
bool sg_analysis_join_content(GThread *reader, bool has_succeeded, GError **error);

/* Frees what was read from the pages, unless a column borrows from it. Free any findings first. */
void sg_analysis_forget_text(SgAnalysis *analysis);

/* May run concurrently with sg_analysis_require. */
const SgFigures *sg_analysis_figures(SgAnalysis *analysis, GError **error);

/* For each link of the site, whether the view ignores it; NULL if it ignores none. */
const bool *sg_analysis_ignored_links(const SgAnalysis *analysis);
