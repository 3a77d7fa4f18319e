#include "api/audit/tasks_table.h"

#include "graph/data/weights.h"
#include "viz/wording.h"

enum { MAX_LISTED_PAGES = 25 };

typedef struct {
    const SgFindings *findings;
    SgTable *table;
    size_t number; /* Of the finding whose rows are being added. */
} Tasks;

static const SgFinding *current(const Tasks *tasks) {
    return &g_array_index(tasks->findings->findings, SgFinding, tasks->number);
}

static const SgRelated *related_at(const Tasks *tasks, uint32_t index) {
    return &g_array_index(tasks->findings->related, SgRelated,
                          current(tasks)->first_related + index);
}

static char *as_sentence(const char *text) {
    char *sentence = sg_with_quotes(text);
    *sentence = g_ascii_toupper(*sentence);
    return sentence;
}

static void add_task(Tasks *tasks, const char *page, const char *change, const char *evidence,
                     uint32_t page_count, double weight) {
    const SgFinding *finding = current(tasks);
    const SgCheck *check = &sg_checks[finding->check];
    const SgWeights *weights = tasks->findings->weights;
    g_autofree char *what = as_sentence(change);
    g_autofree char *advice = sg_with_quotes(check->advice);
    g_autofree char *found = evidence ? as_sentence(evidence) : NULL;
    g_autofree char *why = g_strconcat(check->why ? check->why : check->one, check->why ? "" : ".",
                                       found ? " " : NULL, found, ".", NULL);
    sg_table_append(tasks->table,
                    (SgCell[]){{.integer = (int64_t)tasks->number + 1},
                               {.text = sg_severity_names[finding->severity]},
                               {.text = page},
                               {.text = what},
                               {.text = finding->replacement ? finding->replacement : advice},
                               {.text = why},
                               {.integer = page_count},
                               {.text = sg_check_names[finding->check]},
                               weights ? sg_weights_cell(weights, weight) : (SgCell){0}});
}

static void add_task_on_related(Tasks *tasks, const SgRelated *related, uint32_t page_count) {
    const SgFinding *finding = current(tasks);
    const SgSite *site = tasks->findings->site;
    const SgWeights *weights = tasks->findings->weights;
    g_autofree char *about = sg_short_url(&site->info, finding->url);
    g_autoptr(GString) change = g_string_new(finding->subject);
    if (!finding->subject)
        g_string_printf(change, "%s: %s", about, finding->detail);
    if (finding->subject && related->written && !strstr(finding->subject, related->written))
        g_string_append_printf(change, ", written as %s", related->written);
    if (finding->subject && related->note)
        g_string_append_printf(change, " (“%s”)", related->note);
    if (page_count > 1)
        g_string_append_printf(change, "; here and on %s%s",
                               sg_counted(page_count - 1, "other page").text,
                               finding->differs_by_page ? "" : ", probably in a template");
    bool is_alone = page_count == finding->reach;
    add_task(tasks, site->urls[related->url].url, change->str, NULL, page_count,
             !weights || is_alone ? finding->weight : weights->of_url[related->url]);
}

static void add_finding(Tasks *tasks) {
    const SgFinding *finding = current(tasks);
    const char *change = finding->subject ? finding->subject : finding->detail;
    uint32_t count = sg_finding_affected_related_count(finding);
    /* One redirect mends a dead address for all who link to it, one pager leads to all its entries,
     * and a group is mended as one. */
    bool is_one_task = sg_finding_affects_page(finding) ||
                       (sg_checks[finding->check].needs & SG_NEEDS_TRAFFIC) ||
                       finding->check == SG_CHECK_SCRIPT_ONLY_PAGER;
    bool is_worth_listing = finding->differs_by_page && finding->severity != SG_SEVERITY_NOTICE;
    if (is_one_task)
        add_task(tasks, finding->url, change, finding->subject ? finding->detail : NULL,
                 finding->reach, finding->weight);
    else if (count > MAX_LISTED_PAGES && !is_worth_listing)
        add_task_on_related(tasks, related_at(tasks, 0), count);
    else
        for (uint32_t i = 0; i < count; i++)
            add_task_on_related(tasks, related_at(tasks, i), 1);
}

SgTable *sg_tasks_table(const SgFindings *findings, size_t max_rows) {
    SgTable *table = sg_table_new(0);
    sg_table_add(table, "priority", SG_INTEGER);
    for (const char *const *name =
             (const char *[]){"severity", "page", "what_to_change", "to_what", "why", NULL};
         *name; name++)
        sg_table_add(table, *name, SG_TEXT);
    sg_table_add(table, "pages", SG_INTEGER);
    sg_table_add(table, "check", SG_TEXT);
    if (findings->weights)
        sg_weights_add_column(table, findings->weights);
    Tasks tasks = {findings, table, 0};
    for (; tasks.number < findings->findings->len && table->row_count < max_rows; tasks.number++)
        add_finding(&tasks);
    return table;
}
