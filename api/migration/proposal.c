#include "api/migration/proposal.h"

#include "api/audit/auditing.h"
#include "api/audit/site_text.h"
#include "api/migration/apply_plan.h"
#include "api/migration/comparison.h"
#include "api/migration/plan/steps.h"
#include "base/error.h"
#include "restructure/audit/indexable.h"
#include "restructure/propose/propose.h"

#include <string.h>

static const SgOption propose_options[] = {
    SG_OPTION(SgProposeOptions, keep_urls, "keep-urls", NULL, flag,
              "Change only links and menus: no page moves or is merged"),
    {0},
};

const SgOptionGroup sg_propose_group = {.title = "Proposal", .options = propose_options};

/* The pages that an editor looks after, and that search engines may list. */
static bool *find_eligible(const SgAnalysis *analysis) {
    g_autofree SgIndexing *indexing = sg_find_intended_indexing(analysis->site);
    bool *eligible = sg_find_shown(analysis->site, analysis->filter);
    for (uint32_t page = 0; page < sg_site_page_count(analysis->site); page++)
        eligible[page] &=
            indexing[page] == SG_INDEXABLE && !sg_is_generated(&analysis->roles->pages[page]);
    return eligible;
}

/* The site tree by page. One that the view leaves out stands under the start page. */
static uint32_t *parents_of_pages(SgAnalysis *analysis, GError **error) {
    const uint32_t *rows = sg_analysis_parents(analysis, error);
    if (!rows)
        return NULL;
    const SgView *view = analysis->view;
    uint32_t count = sg_site_page_count(analysis->site), start = analysis->site->start;
    uint32_t *parents = g_new(uint32_t, count);
    for (uint32_t page = 0; page < count; page++) {
        uint32_t row = view->rows[page] == SG_NONE ? SG_NONE : rows[view->rows[page]];
        parents[page] = page == start ? SG_NONE : row == SG_NONE ? start : view->urls[row];
    }
    return parents;
}

/* A new array of SgEditorLink, whose anchors are the site's. */
static GArray *read_menu(SgAnalysis *analysis, uint32_t *template_size, GError **error) {
    g_autoptr(SgPlanRun) run = sg_plan_run_new(analysis, false, error);
    if (!run)
        return NULL;
    g_autoptr(GArray) links = sg_site_editor_links(run->editor, SG_SITE_TEMPLATE, SG_ANY_LINK);
    *template_size = links->len;
    return sg_run_main_menu(run);
}

static SgTable *propose(SgAnalysis *analysis, const SgProposeOptions *options, bool *content_pages,
                        GError **error) {
    g_autoptr(SgSiteText) text = sg_analysis_site_text(analysis, error);
    if (!text)
        return NULL;
    if (analysis->site->start == SG_NONE) {
        sg_fail(error, "this store has no start page to count clicks from");
        return NULL;
    }
    SgProposalInput input = {.text = text, .keeps_urls = options->keep_urls};
    g_autoptr(GArray) menu = read_menu(analysis, &input.template_size, error);
    g_autofree uint32_t *parents = menu ? parents_of_pages(analysis, error) : NULL;
    if (!parents)
        return NULL;
    SgAuditOptions checks = {.checks = (char *[]){"misfiled", NULL}};
    g_autoptr(SgFindings) misfiled = sg_audit(analysis, &checks, error);
    if (!misfiled || !sg_site_text_read(text, NULL, error))
        return NULL;
    g_autofree bool *eligible = find_eligible(analysis);
    input.eligible = eligible;
    input.template_links = analysis->template_links;
    input.sections = analysis->sections;
    input.has_named_sections = analysis->has_named_sections;
    input.parents = parents;
    input.menu = menu;
    input.misfiled = misfiled;
    input.traffic = analysis->weights && analysis->weights->is_amount ? analysis->weights : NULL;
    return sg_propose(&input, content_pages);
}

SgTable *sg_proposal_table(SgAnalysis *analysis, const SgProposeOptions *options, GError **error) {
    return propose(analysis, options, NULL, error);
}

static void append_comment(GString *plan, const char *label, const char *text) {
    g_autofree char *line = g_strconcat(label, text, NULL);
    sg_plan_append_comment(plan, line);
    g_string_append_c(plan, '\n');
}

char *sg_proposal_text(const SgTable *steps, const char *site_name) {
    GString *plan = g_string_new(NULL);
    append_comment(plan, "A proposal for ", site_name);
    append_comment(plan, "",
                   "Each step stands alone: edit it or delete it. Try the plan with: sitegraph "
                   "whatif STORE PLAN");
    for (size_t row = 0; row < steps->row_count; row++) {
        bool is_optional = sg_table_cells(steps, "optional")[row].integer;
        append_comment(g_string_append_c(plan, '\n'), is_optional ? "To consider: " : "",
                       sg_table_cells(steps, "title")[row].text);
        append_comment(plan, "Why: ", sg_table_cells(steps, "why")[row].text);
        append_comment(plan, "Gain: ", sg_table_cells(steps, "gain")[row].text);
        g_string_append(plan, sg_table_cells(steps, "text")[row].text);
    }
    return g_string_free(plan, FALSE);
}

static SgTable *figures_of_plan(SgAnalysis *analysis, const char *plan, const bool *content_pages,
                                GError **error) {
    /* The old site's figures come first, so that their memory is free for the planned site. */
    if (!sg_analysis_figures(analysis, error))
        return NULL;
    sg_graph_forget_reversed(analysis->site->graph);
    sg_analysis_end_step(analysis);
    sg_analysis_expect_much_memory(analysis);
    g_autoptr(SgPlan) parsed = sg_plan_parse(plan, "the proposal", error);
    g_autoptr(SgPlannedSite) planned = parsed ? sg_planned_site_new(parsed, analysis, error) : NULL;
    g_clear_pointer(&parsed, sg_plan_free);
    if (planned) /* The figures need only its graph. */
        g_clear_pointer(&planned->analysis->site->links, sg_links_free);
    sg_analysis_end_step(analysis);
    SgTable *table =
        planned ? sg_figures_before_and_after(analysis, planned->analysis, error) : NULL;
    if (!table)
        return NULL;
    const SgSite *old = analysis->site, *new = planned->analysis->site;
    g_autofree uint32_t *before = sg_graph_depths(old->graph, old->start, NULL);
    g_autofree uint32_t *after = sg_graph_depths(new->graph, new->start, NULL);
    SgCell *deep = sg_table_add(table, "deep_pages", SG_INTEGER);
    SgCell *changed = sg_table_add(table, "changed_urls", SG_INTEGER);
    deep[0].integer = deep[1].integer = changed[1].integer = 0;
    for (uint32_t page = 0; page < sg_site_page_count(old); page++) {
        uint32_t now = planned->successors[page];
        deep[0].integer +=
            content_pages[page] && page < old->graph->node_count && before[page] > SG_MAX_CLICKS;
        deep[1].integer +=
            content_pages[page] && now < new->graph->node_count &&after[now] > SG_MAX_CLICKS;
        changed[1].integer +=
            now == SG_NONE || strcmp(old->urls[page].url, new->urls[now].url) != 0;
    }
    return table;
}

SgProposedPlan *sg_proposed_plan_new(SgAnalysis *analysis, const SgProposeOptions *options,
                                     GError **error) {
    g_autofree bool *content_pages = g_new0(bool, (size_t)sg_site_page_count(analysis->site) + 1);
    g_autoptr(SgProposedPlan) proposed = g_new0(SgProposedPlan, 1);
    if (!(proposed->steps = propose(analysis, options, content_pages, error)))
        return NULL;
    sg_analysis_end_step(analysis);
    proposed->plan = sg_proposal_text(proposed->steps, analysis->site->info.name);
    proposed->figures = figures_of_plan(analysis, proposed->plan, content_pages, error);
    return proposed->figures ? g_steal_pointer(&proposed) : NULL;
}

void sg_proposed_plan_free(SgProposedPlan *proposed) {
    if (!proposed)
        return;
    sg_table_free(proposed->steps);
    g_free(proposed->plan);
    sg_table_free(proposed->figures);
    g_free(proposed);
}
