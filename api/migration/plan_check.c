#include "api/migration/plan_check.h"

#include "api/migration/apply_plan.h"
#include "api/migration/check/link_edits.h"
#include "api/migration/check/page_edits.h"
#include "base/strv.h"
#include "viz/wording.h"

#include <string.h>

enum { MOST_DIFFERENCES_IN_DETAIL = 2 };

const char *const sg_plan_check_columns[] = {"line", "step", "status", "detail", NULL};

static const char *const status_names[] = {
    [SG_VERDICT_DONE] = "done",
    [SG_VERDICT_MISSING] = "missing",
    [SG_VERDICT_DIFFERENT] = "done differently",
    [SG_VERDICT_NOT_CRAWLED] = "not crawled",
};

static SgTable *new_table(void) {
    SgTable *table = sg_table_new(0);
    sg_table_add(table, "line", SG_INTEGER);
    sg_table_add(table, "step", SG_TEXT);
    sg_table_add(table, "status", SG_TEXT);
    sg_table_add(table, "detail", SG_TEXT);
    sg_table_add(table, "planned", SG_INTEGER);
    sg_table_add(table, "done", SG_INTEGER);
    sg_table_add(table, "differences", SG_TEXT);
    return table;
}

/* A step that was carried out in part is done differently. */
static SgVerdict status_of(const size_t *verdicts) {
    if (verdicts[SG_VERDICT_DIFFERENT] > 0)
        return SG_VERDICT_DIFFERENT;
    if (verdicts[SG_VERDICT_MISSING] > 0)
        return verdicts[SG_VERDICT_DONE] > 0 ? SG_VERDICT_DIFFERENT : SG_VERDICT_MISSING;
    return verdicts[SG_VERDICT_NOT_CRAWLED] > 0 ? SG_VERDICT_NOT_CRAWLED : SG_VERDICT_DONE;
}

/* A new string with the first `most` differences. One page that is gone fails many links, and is
 * named once. */
static char *list_differences(const GPtrArray *differences, size_t most) {
    GString *text = g_string_new(NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < differences->len; i++)
        if (g_hash_table_add(seen, differences->pdata[i]) && g_hash_table_size(seen) <= most)
            g_string_append_printf(text, "%s%s", i > 0 ? "; " : "", (char *)differences->pdata[i]);
    if (g_hash_table_size(seen) > most)
        g_string_append_printf(text, "; and %s more",
                               sg_whole((double)(g_hash_table_size(seen) - most)).text);
    return g_string_free(text, FALSE);
}

/* `effect` is what the step did to the plan's copy of the site. */
static char *describe(const SgInspection *inspection, size_t done, const char *effect) {
    size_t open = inspection->differences->len;
    if (open == 0)
        return g_strdup(done > 0 ? effect : "the plan leaves nothing of it to check");
    g_autofree char *first = list_differences(inspection->differences, MOST_DIFFERENCES_IN_DETAIL);
    if (inspection->verdicts[SG_VERDICT_DONE] == 0)
        return g_steal_pointer(&first);
    return g_strdup_printf("%s of %s as planned; %s", sg_whole((double)done).text,
                           sg_whole((double)(done + open)).text, first);
}

static void add_row(SgPlanCheck *check, const SgInspection *inspection, const SgTable *effects,
                    size_t index) {
    size_t done = inspection->verdicts[SG_VERDICT_DONE] + inspection->verdicts[SG_VERDICT_HELD];
    size_t planned = done + inspection->differences->len;
    SgVerdict status = status_of(inspection->verdicts);
    g_autofree char *detail =
        describe(inspection, done, sg_table_cells(effects, "effect")[index].text);
    g_autofree char *differences = list_differences(inspection->differences, SIZE_MAX);
    sg_table_append(check->steps, (SgCell[]){{.integer = inspection->step->line},
                                             sg_table_cells(effects, "step")[index],
                                             {.text = status_names[status]},
                                             {.text = detail},
                                             {.integer = (int64_t)planned},
                                             {.integer = (int64_t)done},
                                             {.text = differences}});
    check->open_count += status != SG_VERDICT_DONE;
}

/* Whether the view has the old or the planned address of `page`. */
static bool is_in_view(const SgInspection *inspection, uint32_t page) {
    const SgUrlFilter *filter = inspection->run->analysis->filter;
    const SgVersion *old = inspection->pairing->old;
    return !filter || !sg_url_filter_refusal(filter, sg_run_url(inspection->run, page)) ||
           (page < old->page_count && !sg_url_filter_refusal(filter, old->urls[page].url));
}

static bool is_about_link(const SgEdit *edit) {
    return edit->kind == SG_EDIT_LINK || edit->kind == SG_EDIT_UNLINK;
}

static bool needs_links(const SgPlan *plan) {
    for (guint i = 0; i < plan->steps->len; i++) {
        SgStepKind kind = g_array_index(plan->steps, SgStep, i).kind;
        if (kind == SG_STEP_MOVE_UNDER || kind == SG_STEP_ADD_SECTION || kind >= SG_STEP_LINK)
            return true;
    }
    return false;
}

/* Checks the edits from `*next` on that belong to the step of this `index`. Returns false if the
 * view leaves all of them out. */
static bool check_step(SgInspection *inspection, SgLinkCheck *links, guint index, guint *next) {
    const GArray *edits = inspection->run->edits;
    bool sets_menu = inspection->step->kind == SG_STEP_SET_MENU;
    size_t count = 0, shown = 0;
    memset(inspection->verdicts, 0, sizeof inspection->verdicts);
    g_ptr_array_set_size(inspection->differences, 0);
    for (; *next < edits->len && g_array_index(edits, SgEdit, *next).step == index; ++*next) {
        const SgEdit *edit = &g_array_index(edits, SgEdit, *next);
        count++;
        if (!is_in_view(inspection, edit->page))
            continue;
        shown++;
        if (!is_about_link(edit))
            sg_check_page_edit(inspection, edit);
        else if (!sets_menu)
            sg_check_link_edit(links, edit);
    }
    if (sets_menu && shown > 0)
        sg_check_main_menu(links);
    return shown > 0 || count == 0;
}

/* The pages that the plan leaves at their addresses, and that are no longer there. */
static size_t count_unplanned(const SgInspection *inspection) {
    const SgVersion *old = inspection->pairing->old;
    size_t count = 0;
    for (uint32_t page = 0; page < old->page_count; page++)
        count += sg_version_is_representative(old, page) && !old->unknown[page] &&
                 inspection->pairing->matches[page].basis != SG_BY_PATH &&
                 sg_run_page_at(inspection->run, old->urls[page].url) == page &&
                 is_in_view(inspection, page);
    return count;
}

static void add_notes(SgPlanCheck *check, const SgInspection *inspection) {
    size_t steps = check->steps->row_count, unplanned = count_unplanned(inspection);
    sg_strv_take(&check->notes, g_strdup_printf("%s of %s done",
                                                sg_whole((double)(steps - check->open_count)).text,
                                                sg_counted((double)steps, "step").text));
    if (unplanned > 0)
        sg_strv_take(&check->notes,
                     g_strdup_printf("the plan has no step for %s that moved or disappeared; "
                                     "see the comparison without `plan`",
                                     sg_counted((double)unplanned, "page").text));
    if (inspection->unrequested_urls > 0)
        sg_strv_take(
            &check->notes,
            g_strdup_printf("the new crawl did not ask for %s that should redirect; to "
                            "check that too, give it the old store as `urls`",
                            sg_counted((double)inspection->unrequested_urls, "old URL").text));
}

SgPlanCheck *sg_plan_check_new(const SgComparison *comparison, const SgPlan *plan, GError **error) {
    /* Finding a template takes much memory, so it comes before the editors take theirs. */
    if (needs_links(plan) && !sg_analysis_template_links(comparison->new, error))
        return NULL;
    g_autoptr(SgPlanRun) run = sg_plan_run_new(comparison->old, true, error);
    g_autoptr(SgTable) effects = run ? sg_plan_run_steps(run, plan, error) : NULL;
    if (!effects)
        return NULL;
    g_auto(SgInspection) inspection;
    sg_inspection_init(&inspection, comparison->pairing, run);
    g_autoptr(SgLinkCheck) links = NULL;
    if (needs_links(plan) &&
        !(links = sg_link_check_new(&inspection, comparison->old, comparison->new, error)))
        return NULL;

    SgPlanCheck *check = g_new0(SgPlanCheck, 1);
    check->steps = new_table();
    for (guint index = 0, next_edit = 0; index < plan->steps->len; index++) {
        inspection.step = &g_array_index(plan->steps, SgStep, index);
        if (check_step(&inspection, links, index, &next_edit))
            add_row(check, &inspection, effects, index);
    }
    add_notes(check, &inspection);
    return check;
}

SgPlanCheck *sg_check_plan_file(const SgComparison *comparison, const char *path, GError **error) {
    g_autoptr(SgPlan) plan = sg_plan_read(path, error);
    return plan ? sg_plan_check_new(comparison, plan, error) : NULL;
}

void sg_plan_check_free(SgPlanCheck *check) {
    if (!check)
        return;
    sg_table_free(check->steps);
    g_strfreev(check->notes);
    g_free(check);
}
