/* The findings of an audit as tables. */
#include "api/audit/auditing.h"
#include "restructure/audit/weighing.h"
#include "viz/wording.h"

enum { MIN_PRIORITIES = 5 }; /* Notices only fill the list up to this many. */

/* Starts a table with the columns that all of these share. */
static SgTable *new_table(void) {
    SgTable *table = sg_table_new(0);
    sg_table_add(table, "check", SG_TEXT);
    sg_table_add(table, "severity", SG_TEXT);
    return table;
}

static SgCell text(const char *value) {
    return (SgCell){.text = value};
}

static SgCell integer(int64_t value) {
    return (SgCell){.integer = value};
}

/* A table without the column ignores the last cell of a row. */
static void add_weight_column(SgTable *table, const SgFindings *findings) {
    if (findings->weights)
        sg_weights_add_column(table, findings->weights);
}

static SgCell weight(const SgFindings *findings, double value) {
    return findings->weights ? sg_weights_cell(findings->weights, value) : integer(0);
}

static const SgFinding *finding_at(const SgFindings *findings, size_t index) {
    return &g_array_index(findings->findings, SgFinding, index);
}

SgTable *sg_findings_table(const SgFindings *findings) {
    SgTable *table = sg_table_new(findings->findings->len);
    SgCell *checks = sg_table_add(table, "check", SG_TEXT);
    SgCell *severities = sg_table_add(table, "severity", SG_TEXT);
    SgCell *urls = sg_table_add(table, "url", SG_TEXT);
    SgCell *details = sg_table_add(table, "detail", SG_TEXT);
    SgCell *pages = sg_table_add(table, "pages", SG_INTEGER);
    SgCell *advice = sg_table_add(table, "advice", SG_TEXT);
    SgCell *weights = findings->weights ? sg_weights_add_column(table, findings->weights) : NULL;
    for (size_t row = 0; row < table->row_count; row++) {
        const SgFinding *finding = finding_at(findings, row);
        if (weights)
            weights[row] = weight(findings, finding->weight);
        checks[row].text = sg_check_names[finding->check];
        severities[row].text = sg_severity_names[finding->severity];
        urls[row].text = finding->url;
        details[row].text = finding->detail;
        pages[row].integer = finding->reach;
        advice[row].text = sg_checks[finding->check].advice;
    }
    return table;
}

SgTable *sg_findings_expanded(const SgFindings *findings) {
    SgTable *table = new_table();
    sg_table_add(table, "url", SG_TEXT);
    sg_table_add(table, "page", SG_TEXT);
    sg_table_add(table, "note", SG_TEXT);
    sg_table_add(table, "written", SG_TEXT);
    for (guint i = 0; i < findings->findings->len; i++) {
        const SgFinding *finding = finding_at(findings, i);
        uint32_t count = sg_finding_affected_related_count(finding);
        bool is_page = finding->page < sg_site_page_count(findings->site);
        SgCell row[] = {text(sg_check_names[finding->check]),
                        text(sg_severity_names[finding->severity]),
                        text(finding->url),
                        text(is_page ? findings->site->urls[finding->page].url : NULL),
                        text(count == 0 ? finding->detail : NULL),
                        text(NULL)};
        if (sg_finding_affects_page(finding))
            sg_table_append(table, row);
        for (uint32_t k = 0; k < count; k++) {
            const SgRelated *related =
                &g_array_index(findings->related, SgRelated, finding->first_related + k);
            row[3].text = findings->site->urls[related->url].url;
            row[4].text = related->note;
            row[5].text = related->written;
            sg_table_append(table, row);
        }
    }
    return table;
}

/* The findings of one check. */
typedef struct {
    const SgFinding *worst; /* NULL if there are none. */
    const SgFinding *next;  /* The second worst, or NULL. */
    uint32_t count;
    uint32_t reach;
    double weight;
} CheckTotals;

static CheckTotals totals_of_check(const SgFindings *findings, SgCheckId check,
                                   bool only_worst_severity) {
    g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(SgFinding));
    const SgFinding *worst = NULL, *next = NULL;
    for (guint i = 0; i < findings->findings->len; i++) {
        const SgFinding *finding = finding_at(findings, i);
        if (finding->check != check)
            continue;
        next = worst && !next ? finding : next;
        worst = worst ? worst : finding;
        if (!only_worst_severity || finding->severity == worst->severity)
            g_array_append_vals(own, finding, 1);
    }
    if (!worst)
        return (CheckTotals){0};
    const SgFinding *first = (SgFinding *)own->data;
    return (CheckTotals){worst, next, own->len, sg_findings_reach(findings, first, own->len),
                         findings->weights ? sg_findings_weight(findings, first, own->len) : 0};
}

SgTable *sg_findings_summary(const SgFindings *findings) {
    SgTable *table = new_table();
    sg_table_add(table, "findings", SG_INTEGER);
    sg_table_add(table, "pages", SG_INTEGER);
    sg_table_add(table, "advice", SG_TEXT);
    sg_table_add(table, "skipped", SG_TEXT);
    add_weight_column(table, findings);
    for (SgCheckId check = 0; check < SG_CHECK_COUNT; check++) {
        if (!findings->chosen[check])
            continue;
        CheckTotals totals = totals_of_check(findings, check, false);
        const char *obstacle = sg_check_obstacle(check, findings->site);
        SgSeverity severity = totals.worst ? totals.worst->severity : sg_checks[check].severity;
        sg_table_append(table,
                        (SgCell[]){text(sg_check_names[check]), text(sg_severity_names[severity]),
                                   integer(obstacle ? SG_NULL_INTEGER : totals.count),
                                   integer(obstacle ? SG_NULL_INTEGER : totals.reach),
                                   text(sg_checks[check].advice), text(obstacle),
                                   weight(findings, totals.weight)});
    }
    return table;
}

/* By severity, and then by pages affected. Notices keep the order of the checks instead, since a
 * notice about most pages is seldom important. */
static int most_urgent_first(const void *left, const void *right) {
    const CheckTotals *a = left, *b = right;
    if (a->worst->severity != b->worst->severity)
        return a->worst->severity < b->worst->severity ? -1 : 1;
    if (a->worst->severity == SG_SEVERITY_NOTICE)
        return 0;
    return (a->reach < b->reach) - (a->reach > b->reach);
}

/* With weights, the findings are in the order of their urgency already. */
static int in_order_of_findings(const void *left, const void *right) {
    const CheckTotals *a = left, *b = right;
    return (a->worst > b->worst) - (a->worst < b->worst);
}

static void append_extent(GString *sentence, const SgWeights *weights, const CheckTotals *totals) {
    bool has_reach = totals->reach > totals->count;
    bool has_weight = weights && weights->is_amount && totals->weight > 0;
    bool is_own_traffic = sg_checks[totals->worst->check].needs & SG_NEEDS_TRAFFIC;
    if (!has_reach && !has_weight)
        return;
    g_string_append(sentence, " (");
    if (has_reach && !(has_weight && is_own_traffic))
        g_string_append_printf(sentence, "%s affected%s", sg_counted(totals->reach, "page").text,
                               has_weight ? ", with " : "");
    if (has_weight)
        sg_weights_append_amount(sentence, weights, totals->weight);
    g_string_append(sentence, totals->count > 1 ? " in all)" : ")");
}

/* Whether its URL is only the first of the pages that have the fault. */
static bool is_group(const SgFindings *findings, const SgFinding *finding) {
    if (finding->related_count < 2)
        return false;
    uint32_t first = g_array_index(findings->related, SgRelated, finding->first_related).url;
    return g_str_equal(finding->url, findings->site->urls[first].url);
}

static char *sentence_of(const SgFindings *findings, const CheckTotals *totals) {
    const SgSite *site = findings->site;
    const SgCheck *check = &sg_checks[totals->worst->check];
    g_autofree char *url = sg_short_url(&site->info, totals->worst->url);
    g_autofree char *other =
        totals->count == 2 ? sg_short_url(&site->info, totals->next->url) : NULL;
    GString *sentence = g_string_new(NULL);
    if (totals->count == 1)
        g_string_printf(sentence, "%s%s %s", check->one,
                        is_group(findings, totals->worst) ? ", starting with" : ":", url);
    else if (other && !g_str_equal(url, other))
        g_string_printf(sentence, "2 %s: %s and %s", check->several, url, other);
    else
        g_string_printf(sentence, "%s %s, starting with %s", sg_whole(totals->count).text,
                        check->several, url);
    append_extent(sentence, findings->weights, totals);
    return g_string_free(g_string_append_c(sentence, '.'), FALSE);
}

/* A page that is noindex in both the sitemap and the menu takes one repair. */
static bool repeats_a_cause(const GArray *earlier, const CheckTotals *totals) {
    for (guint i = 0; totals->worst->check == SG_CHECK_NOINDEX_IN_MENU && i < earlier->len; i++) {
        const SgFinding *other = g_array_index(earlier, CheckTotals, i).worst;
        if (other->check == SG_CHECK_NOINDEX_IN_SITEMAP && other->page == totals->worst->page)
            return totals->reach == 1;
    }
    return false;
}

SgTable *sg_findings_priorities(const SgFindings *findings, size_t count) {
    g_autoptr(GArray) all_totals = g_array_new(FALSE, FALSE, sizeof(CheckTotals));
    for (SgCheckId check = 0; check < SG_CHECK_COUNT; check++) {
        CheckTotals totals = totals_of_check(findings, check, true);
        if (totals.worst && !repeats_a_cause(all_totals, &totals))
            g_array_append_val(all_totals, totals);
    }
    g_array_sort(all_totals, findings->weights ? in_order_of_findings : most_urgent_first);

    SgTable *table = new_table();
    sg_table_add(table, "findings", SG_INTEGER);
    sg_table_add(table, "pages", SG_INTEGER);
    sg_table_add(table, "url", SG_TEXT);
    sg_table_add(table, "sentence", SG_TEXT);
    add_weight_column(table, findings);
    for (size_t i = 0; i < MIN(count, all_totals->len); i++) {
        const CheckTotals *totals = &g_array_index(all_totals, CheckTotals, i);
        if (i >= MIN_PRIORITIES && totals->worst->severity == SG_SEVERITY_NOTICE)
            break;
        g_autofree char *sentence = sentence_of(findings, totals);
        sg_table_append(table, (SgCell[]){text(sg_check_names[totals->worst->check]),
                                          text(sg_severity_names[totals->worst->severity]),
                                          integer(totals->count), integer(totals->reach),
                                          text(totals->worst->url), text(sentence),
                                          weight(findings, totals->weight)});
    }
    return table;
}
