#include "api/migration/apply_plan.h"

#include "api/migration/plan/steps.h"
#include "page/strings.h"
#include "viz/wording.h"

static const struct {
    bool (*run)(SgPlanRun *run, GError **error);
    const char *noun;
    const char *done;
} actions[SG_STEP_KIND_COUNT] = {
    [SG_STEP_REMOVE] = {sg_step_remove_pages, "page", "removed"},
    [SG_STEP_MERGE] = {sg_step_move_or_merge, "page", "merged"},
    [SG_STEP_MOVE] = {sg_step_move_or_merge, "page", "moved"},
    [SG_STEP_MOVE_UNDER] = {sg_step_move_under, "page", "moved"},
    [SG_STEP_REDIRECT] = {sg_step_move_or_merge, "page", "redirected"},
    [SG_STEP_ADD_PAGE] = {sg_step_add_page, "page", "added"},
    [SG_STEP_ADD_SECTION] = {sg_step_add_section, "page", "added"},
    [SG_STEP_SET_TITLE] = {sg_step_set_title, "title", "changed"},
    [SG_STEP_LINK] = {sg_step_add_links, "link", "added"},
    [SG_STEP_UNLINK] = {sg_step_remove_links, "link", "removed"},
    [SG_STEP_ADD_MENU] = {sg_step_add_links, "link", "added"},
    [SG_STEP_REMOVE_MENU] = {sg_step_remove_links, "link", "removed"},
    [SG_STEP_SET_MENU] = {sg_step_set_menu, "page", "in the menu"},
};

SgTable *sg_plan_run_steps(SgPlanRun *run, const SgPlan *plan, GError **error) {
    g_autoptr(SgTable) table = sg_table_new(0);
    sg_table_add(table, "line", SG_INTEGER);
    sg_table_add(table, "step", SG_TEXT);
    sg_table_add(table, "effect", SG_TEXT);
    for (guint i = 0; i < plan->steps->len; i++) {
        const SgStep *step = &g_array_index(plan->steps, SgStep, i);
        run->step = step;
        run->step_index = i;
        run->line = step->line;
        run->count = 0;
        if (!actions[step->kind].run(run, error)) {
            sg_plan_locate_error(plan, run->line, error);
            return NULL;
        }
        g_autofree char *text = sg_step_text(step);
        g_autofree char *effect =
            g_strdup_printf("%s %s", sg_counted((double)run->count, actions[step->kind].noun).text,
                            actions[step->kind].done);
        sg_table_append(table,
                        (SgCell[]){{.integer = step->line}, {.text = text}, {.text = effect}});
    }
    return g_steal_pointer(&table);
}

static SgSite *finish(const SgPlanRun *run, GError **error) {
    SgEditedSite copy = sg_site_editor_copy(run->editor);
    sg_analysis_suspend_links(run->analysis);
    g_autoptr(SgSite) site = sg_site_editor_finish(run->editor, copy);
    return sg_analysis_resume_links(run->analysis, true, error) ? g_steal_pointer(&site) : NULL;
}

SgSite *sg_plan_apply(const SgPlan *plan, SgAnalysis *analysis, SgTable **steps, GError **error) {
    g_autoptr(SgPlanRun) run = sg_plan_run_new(analysis, false, error);
    g_autoptr(SgTable) table = run ? sg_plan_run_steps(run, plan, error) : NULL;
    SgSite *site = table ? finish(run, error) : NULL;
    if (site && steps)
        *steps = g_steal_pointer(&table);
    return site;
}

static SgTable *menu_table(const SgPlanRun *run) {
    g_autoptr(GArray) entries = sg_run_main_menu(run);
    SgTable *table = sg_table_new(0);
    sg_table_add(table, "url", SG_TEXT);
    sg_table_add(table, "label", SG_TEXT);
    for (guint i = 0; i < entries->len; i++) {
        const SgEditorLink *entry = &g_array_index(entries, SgEditorLink, i);
        sg_table_append(
            table, (SgCell[]){{.text = sg_run_url(run, entry->target)}, {.text = entry->anchor}});
    }
    return table;
}

static uint32_t *find_successors(const SgPlanRun *run, const SgSite *planned) {
    g_autoptr(GHashTable) numbers = g_hash_table_new(sg_string_hash, g_str_equal);
    for (uint32_t page = 0; page < sg_site_page_count(planned); page++)
        g_hash_table_insert(numbers, (char *)planned->urls[page].url, GUINT_TO_POINTER(page));
    uint32_t count = sg_site_page_count(run->analysis->site);
    uint32_t *successors = g_new(uint32_t, count + 1);
    for (uint32_t page = 0; page < count; page++) {
        uint32_t now = sg_site_editor_page(run->editor, page);
        successors[page] =
            now == SG_NONE ? SG_NONE
                           : GPOINTER_TO_UINT(g_hash_table_lookup(numbers, sg_run_url(run, now)));
    }
    return successors;
}

SgPlannedSite *sg_planned_site_new(const SgPlan *plan, SgAnalysis *old, GError **error) {
    g_autoptr(SgPlanRun) run = sg_plan_run_new(old, false, error);
    g_autoptr(SgPlannedSite) planned = g_new0(SgPlannedSite, 1);
    if (!run || !(planned->steps = sg_plan_run_steps(run, plan, error)))
        return NULL;
    SgSite *site = finish(run, error);
    if (!site)
        return NULL;
    planned->menu = menu_table(run);
    planned->successors = find_successors(run, site);
    SgAnalysisOptions options = old->options;
    options.may_be_empty = true; /* The plan may remove all that is shown. */
    options.patterns = NULL;
    planned->analysis = sg_analysis_new(site, &options, error);
    return planned->analysis ? g_steal_pointer(&planned) : NULL;
}

void sg_planned_site_free(SgPlannedSite *planned) {
    if (!planned)
        return;
    sg_analysis_free(planned->analysis);
    sg_table_free(planned->steps);
    sg_table_free(planned->menu);
    g_free(planned->successors);
    g_free(planned);
}
