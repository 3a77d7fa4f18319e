/* The findings of the audit, the links worth adding, and the proposed structure. */
#include "api/analysis/find_url.h"
#include "api/audit/affected_pages.h"
#include "api/audit/headline.h"
#include "api/audit/suggesting.h"
#include "api/migration/proposal.h"
#include "app/web/results/results.h"
#include "base/error.h"

enum { SUGGESTION_COUNT = 20 };

static SgTable *priorities(const SgResultTask *task, GError **error) {
    const SgFindings *all = sg_open_store_findings(task->opened, error);
    return all ? sg_findings_priorities(all, SG_PRIORITY_COUNT) : NULL;
}

/* With the `result` of each: its severity, "passed" or "skipped". */
static SgTable *checks(const SgResultTask *task, GError **error) {
    const SgFindings *all = sg_open_store_findings(task->opened, error);
    if (!all)
        return NULL;
    SgTable *table = sg_findings_summary(all);
    SgCell *results = sg_table_add(table, "result", SG_TEXT);
    for (size_t row = 0; row < table->row_count; row++) {
        int64_t count = sg_table_cells(table, "findings")[row].integer;
        results[row].text = count == SG_NULL_INTEGER ? "skipped"
                            : count == 0             ? "passed"
                                                     : sg_table_cells(table, "severity")[row].text;
    }
    return sg_reword_column(sg_reword_column(table, "advice"), "skipped");
}

/* All of them, or those about or affecting the address `url`. Each has its `number` among all. */
static SgTable *findings(const SgResultTask *task, GError **error) {
    const SgFindings *all = sg_open_store_findings(task->opened, error);
    const char *typed = sg_web_request_text(task->request, "url");
    uint32_t url = all && typed ? sg_find_typed_url(task->opened->analysis->site, typed, error) : 0;
    if (!all || url == SG_NONE)
        return NULL;
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t number = 0; number < all->findings->len; number++)
        if (!typed || sg_finding_concerns(all, number, url))
            g_array_append_val(rows, number);
    g_autoptr(SgTable) whole = sg_findings_table(all);
    SgTable *table = sg_table_copy(whole, (size_t *)rows->data, rows->len);
    SgCell *numbers = sg_table_add(table, "number", SG_INTEGER);
    for (guint i = 0; i < rows->len; i++)
        numbers[i].integer = (int64_t)g_array_index(rows, size_t, i);
    return sg_reword_column(sg_reword_column(table, "advice"), "detail");
}

/* The pages that a `check` affects, or only its finding of that `number`. */
static SgTable *affected(const SgResultTask *task, GError **error) {
    const SgFindings *all = sg_open_store_findings(task->opened, error);
    const char *name = all ? sg_web_request_require(task->request, "check", error) : NULL;
    int check = name ? sg_choose("check", name, sg_check_names, error) : -1;
    uint32_t number = SG_NONE;
    if (check < 0 || !sg_web_request_count(task->request, "number", &number, error))
        return NULL;
    return sg_reword_column(sg_affected_pages(all, (SgCheckId)check, number), "note");
}

static SgTable *suggestions(const SgResultTask *task, GError **error) {
    if (task->opened->analysis->site->start == SG_NONE) {
        sg_fail(error, "clicks cannot be counted, since this site has no start page; load its file "
                       "again, and name one under `start`");
        return NULL;
    }
    return sg_suggestions_table(task->opened->analysis, SUGGESTION_COUNT, error);
}

/* For the whole site, or only `to` one page. */
static SgTable *topic_suggestions(const SgResultTask *task, GError **error) {
    SgSuggestOptions options = {SG_SUGGEST_BY_TOPIC,
                                (char *)sg_web_request_text(task->request, "to")};
    return sg_suggest(task->opened->analysis, task->opened->name, &options, UINT32_MAX, error);
}

static SgTable *headline(const SgResultTask *task, GError **error) {
    const SgFindings *all = sg_open_store_findings(task->opened, error);
    return all ? sg_headline_figures(task->opened->analysis, all, error) : NULL;
}

static SgTable *proposal(const SgResultTask *task, GError **error) {
    SgProposeOptions options = {.keep_urls = sg_web_request_text(task->request, "keep-urls")};
    return sg_proposal_table(task->opened->analysis, &options, error);
}

#define CHECKING "Checking every page"

const SgResultKind sg_audit_results[] = {
    {"priorities", CHECKING, .tabulate = priorities},
    {"checks", CHECKING, .tabulate = checks},
    {"findings", CHECKING, findings, .fields = {"url"}},
    {"affected", CHECKING, affected, .fields = {"check", "number"}},
    {"suggestions", "Trying out new links", .tabulate = suggestions},
    {"topic-suggestions", "Reading the pages' texts", topic_suggestions, .fields = {"to"}},
    {"proposal", "Working out a new structure", proposal, .fields = {"keep-urls"}},
    {"headline", CHECKING, .tabulate = headline},
    {0},
};
