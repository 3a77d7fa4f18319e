/* Results for a plan of a site, or for its comparison with an earlier crawl. Only the last of those
 * is kept, so each table is a copy. */
#include "api/migration/comparison_table.h"
#include "api/migration/tree_edits.h"
#include "api/outputs/migration_report.h"
#include "app/web/results/results.h"
#include "base/error.h"

static SgCompared *compared_of(const SgResultTask *task, GError **error) {
    SgOpenStore *opened = task->opened;
    return sg_compared_update(&opened->compared, opened->analysis, task->request, error)
               ? opened->compared
               : NULL;
}

const SgComparison *sg_result_comparison(const SgResultTask *task, GError **error) {
    SgCompared *compared = compared_of(task, error);
    return compared ? sg_compared_comparison(compared, task->opened->analysis, error) : NULL;
}

static const SgPlanTree *tree_of(const SgResultTask *task, GError **error) {
    const SgCompared *compared = compared_of(task, error);
    if (compared && !compared->tree)
        sg_fail_usage(error, "name a plan");
    return compared ? compared->tree : NULL;
}

static SgTable *copy_of(const SgTable *table) {
    return table ? sg_table_copy(table, NULL, table->row_count) : NULL;
}

static SgTable *tree(const SgResultTask *task, GError **error) {
    const SgPlanTree *planned = tree_of(task, error);
    return planned ? sg_plan_tree_table(planned, error) : NULL;
}

static SgTable *steps(const SgResultTask *task, GError **error) {
    const SgPlanTree *planned = tree_of(task, error);
    return planned ? copy_of(planned->planned->steps) : NULL;
}

static SgTable *menu(const SgResultTask *task, GError **error) {
    const SgPlanTree *planned = tree_of(task, error);
    return planned ? copy_of(planned->planned->menu) : NULL;
}

/* One row, whose `steps` are the lines that make an edit of the tree. */
static SgTable *edit_steps(const SgResultTask *task, GError **error) {
    const SgWebRequest *request = task->request;
    const SgPlanTree *planned = tree_of(task, error);
    const char *name = planned ? sg_web_request_require(request, "edit", error) : NULL;
    int kind = name ? sg_choose("edit", name, sg_tree_edit_names, error) : -1;
    if (kind < 0)
        return NULL;
    const char *entries = sg_web_request_text(request, "menu");
    g_auto(GStrv) lines = entries ? g_strsplit(entries, "\n", -1) : NULL;
    SgTreeEdit edit = {(SgTreeEditKind)kind,
                       sg_web_request_text(request, "page"),
                       sg_web_request_text(request, "target"),
                       sg_web_request_text(request, "address"),
                       sg_web_request_text(request, "title"),
                       lines};
    g_autofree char *text = sg_tree_edit_steps(planned, &edit, error);
    if (!text)
        return NULL;
    SgTable *table = sg_table_new(1);
    sg_table_add(table, "steps", SG_TEXT)->text = sg_table_keep(table, text);
    return table;
}

static SgTable *figures(const SgResultTask *task, GError **error) {
    const SgComparison *comparison = sg_result_comparison(task, error);
    g_autoptr(SgTable) table =
        comparison
            ? sg_comparison_table(comparison, &(SgComparisonTableOptions){.figures = true}, error)
            : NULL;
    return copy_of(table);
}

static SgTable *change_kinds(const SgResultTask *task, GError **error) {
    const SgComparison *comparison = sg_result_comparison(task, error);
    return comparison ? copy_of(comparison->changes->summary) : NULL;
}

static bool changes(const SgResultTask *task, SgResult *result, GError **error) {
    const SgComparison *comparison = sg_result_comparison(task, error);
    if (!comparison)
        return false;
    result->table = sg_reword_column(copy_of(comparison->changes->rows), "detail");
    sg_add_comparison_warnings(comparison, &result->notes);
    return true;
}

static bool write_planned_map(const SgResultTask *task, FILE *stream, GError **error) {
    const SgPlanTree *planned = tree_of(task, error);
    return planned && sg_write_map(planned->planned->analysis, &(SgOutputOptions){0},
                                   task->kind->name, stream, error);
}

static bool write_report(const SgResultTask *task, FILE *stream, GError **error) {
    const SgComparison *comparison = sg_result_comparison(task, error);
    return comparison && sg_write_comparison_report(comparison, &(SgOutputOptions){0},
                                                    SG_PICTURE_PDF, stream, error);
}

#define APPLYING "Applying the plan"
#define COMPARING "Comparing the two versions"
#define QUICK .is_comparison = true, .is_interactive = true

const SgResultKind sg_comparison_results[] = {
    {"tree", APPLYING, tree, QUICK},
    {"steps", APPLYING, steps, QUICK},
    {"menu", APPLYING, menu, QUICK},
    {"edit", APPLYING, edit_steps, .fields = {"edit", "page", "target", "address", "title", "menu"},
     QUICK},
    {"figures", COMPARING, figures, QUICK},
    {"change-kinds", COMPARING, change_kinds, QUICK},
    {"changes", COMPARING, .make = changes, QUICK},
    {"planned-map.html", "Drawing the map", .write = write_planned_map,
     .type = "text/html; charset=utf-8", .is_comparison = true},
    {"changes.pdf", "Writing the report", .write = write_report, .type = "application/pdf",
     .is_comparison = true},
    {0},
};
