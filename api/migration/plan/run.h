/* A plan at work on a copy of a site: what its steps share, and how they find their pages. */
#pragma once

#include "api/analysis/analysis.h"
#include "restructure/plan/plan.h"
#include "restructure/plan/site_editor.h"
#include "restructure/plan/url_pattern.h"

typedef enum {
    SG_EDIT_REMOVE,
    SG_EDIT_MERGE, /* `other` is the page that takes over. */
    SG_EDIT_MOVE,
    SG_EDIT_ADD,
    SG_EDIT_TITLE,
    SG_EDIT_LINK, /* `other` is the target. */
    SG_EDIT_UNLINK,
} SgEditKind;

/* One thing that a step did, in the editor's numbers. */
typedef struct {
    uint32_t step; /* Its index. */
    SgEditKind kind;
    uint32_t page;
    uint32_t other;
    const char *anchor; /* Of a link, if the plan gives one. */
} SgEdit;

typedef struct {
    SgAnalysis *analysis;
    SgSiteEditor *editor;
    GHashTable *origins;       /* Those of the site's pages. */
    GHashTable *section_paths; /* For {section}, by the name of the section; NULL until needed. */
    GArray *edits;             /* Of SgEdit, in order; NULL unless they were asked for. */

    /* The step at work. */
    const SgStep *step;
    uint32_t step_index;
    unsigned line; /* Of the operand that was last looked up. */
    size_t count;  /* Of the pages or links that it has touched. */
} SgPlanRun;

/* Borrows the analysis. */
SgPlanRun *sg_plan_run_new(SgAnalysis *analysis, bool logs_edits, GError **error);
void sg_plan_run_free(SgPlanRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgPlanRun, sg_plan_run_free)

void sg_run_log(SgPlanRun *run, SgEditKind kind, uint32_t page, uint32_t other);
void sg_run_log_link(SgPlanRun *run, uint32_t source, SgEditorLink link);

static inline const char *sg_run_url(const SgPlanRun *run, uint32_t url) {
    return sg_site_editor_record(run->editor, url)->url;
}

static inline uint32_t sg_page_in(const GArray *pages, guint index) {
    return g_array_index(pages, uint32_t, index);
}

/* A new string: the URL on this site that has the path of `typed`. In an imported graph whose nodes
 * have labels and no URLs, `typed` itself. */
char *sg_run_resolve(const SgPlanRun *run, const char *typed);

/* The same with a slash at its end. */
char *sg_run_resolve_folder(const SgPlanRun *run, const char *typed);

/* The page at exactly this URL, or SG_NONE. */
uint32_t sg_run_page_at(const SgPlanRun *run, const char *url);

/* The page of a folder: at its URL, with or without the slash, or its index file. Or SG_NONE. */
uint32_t sg_run_folder_page(const SgPlanRun *run, const char *folder);

/* Finds a URL by its present address, or by the one that it had before the plan. */
uint32_t sg_run_find_url(SgPlanRun *run, const SgOperand *operand, GError **error);

/* The same for the page that it leads to. */
uint32_t sg_run_find_page(SgPlanRun *run, const SgOperand *operand, GError **error);

/* The pages that an operand names: at least one. */
typedef struct {
    enum { SG_ONE_PAGE, SG_FOLDER, SG_NAMED_SECTION, SG_PATTERN } kind;
    GArray *pages;         /* Of uint32_t. */
    SgUrlPattern *pattern; /* For SG_PATTERN. */
} SgSelection;

bool sg_run_select(SgPlanRun *run, const SgOperand *operand, SgSelection *selection,
                   GError **error);
void sg_selection_clear(SgSelection *selection);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgSelection, sg_selection_clear)

/* A new array of the pages that the operands from `first` up to `end` name. */
GArray *sg_run_find_pages(SgPlanRun *run, unsigned first, unsigned end, GError **error);
