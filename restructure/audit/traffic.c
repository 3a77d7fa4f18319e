/* Checks that need the user's numbers: visitors or backlinks that reach a dead, orphaned or badly
 * linked URL. */
#include "graph/data/traffic.h"
#include "restructure/audit/checks.h"

enum { MAX_DEPTH = 3, FEW_INLINKS = 2, TIMES_THE_AVERAGE = 3, MIN_POPULAR_VISITS = 10 };

static const SgCell *column(const SgAudit *audit, const char *name) {
    return sg_table_cells(audit->input->pages, name);
}

/* Such as "650 clicks and 2 backlinks", in a new string. */
static char *describe(const SgTraffic *traffic, SgUrlTraffic amount) {
    GString *text = g_string_new(NULL);
    if (amount.visits > 0)
        sg_weights_append_amount(text, traffic->visits, amount.visits);
    if (amount.visits > 0 && amount.backlinks > 0)
        g_string_append(text, " and ");
    if (amount.backlinks > 0)
        sg_weights_append_amount(text, traffic->backlinks, amount.backlinks);
    return g_string_free(text, FALSE);
}

static bool has_traffic(const SgAudit *audit, uint32_t url) {
    SgUrlTraffic amount = sg_traffic_of_url(audit->input->traffic, url);
    return amount.visits > 0 || amount.backlinks > 0;
}

static SgFinding *report(SgAudit *audit, uint32_t url, const char *fault) {
    const SgTraffic *traffic = audit->input->traffic;
    SgUrlTraffic amount = sg_traffic_of_url(traffic, url);
    g_autofree char *words = describe(traffic, amount);
    return sg_audit_report(audit, url, "it has %s; %s", words, fault);
}

/* A refusal or an overload may be the crawler's alone, as `unverified-link` says. */
static bool is_dead(const SgUrlRecord *record) {
    bool may_be_passing =
        (record->flags & SG_URL_UNREACHED) || sg_status_is_inconclusive(record->status);
    return record->kind == SG_URL_BROKEN && !may_be_passing;
}

void sg_check_dead_with_traffic(SgAudit *audit) {
    const SgTraffic *traffic = audit->input->traffic;
    for (uint32_t url = audit->page_count; url < audit->site->url_count; url++) {
        const SgUrlRecord *record = &audit->urls[url];
        if (!has_traffic(audit, url) ||
            sg_traffic_is_slight(traffic, sg_traffic_of_url(traffic, url)))
            continue;
        bool loops = record->kind == SG_URL_REDIRECT && sg_url_landing(audit->urls, url) == SG_NONE;
        if (!loops && !is_dead(record))
            continue;
        const char *fault = loops             ? "its redirects never end"
                            : *record->reason ? record->reason
                                              : sg_audit_text(audit, "status %u", record->status);
        report(audit, url, fault)->subject =
            sg_audit_text(audit, "the dead address %s", sg_audit_path(audit, url));
    }
}

void sg_check_orphans_with_traffic(SgAudit *audit) {
    const SgTraffic *traffic = audit->input->traffic;
    for (uint32_t page = audit->site->graph->node_count; page < audit->page_count; page++)
        if (audit->audited[page] && !sg_url_is_unreached_page(&audit->urls[page]) &&
            !sg_traffic_is_slight(traffic, sg_traffic_of_url(traffic, page)))
            report(audit, page, "no clicks lead to it from the start page");
}

/* Such a URL has no number in the site, so its finding is made here. */
void sg_check_uncrawled_with_traffic(SgAudit *audit) {
    const SgTraffic *traffic = audit->input->traffic;
    const SgWeights *weights = audit->input->weights;
    const SgTable *table = traffic->not_crawled;
    const SgColumn *weight = weights ? sg_table_find(table, weights->name) : NULL;
    const SgUrlFilter *filter = audit->input->filter;
    if (audit->site->info.incomplete || audit->filter_hides_links)
        return;
    for (size_t row = 0; row < table->row_count; row++) {
        const char *url = sg_table_at(table, 0)->cells[row].text;
        SgUrlTraffic amount = sg_traffic_of_not_crawled(traffic, row);
        if (sg_traffic_is_slight(traffic, amount) || (filter && sg_url_filter_refusal(filter, url)))
            continue;
        g_autofree char *words = describe(traffic, amount);
        SgFinding finding = {
            .check = audit->check,
            .severity = sg_checks[audit->check].severity,
            .url = g_string_chunk_insert(audit->result->texts, url),
            .detail = sg_audit_text(
                audit,
                "it has %s; the site does not link to it, so it is dead, redirected or "
                "an orphan",
                words),
            .page = SG_NONE,
            .reach = 1,
            .weight =
                weight && weight->type != SG_TEXT ? fmax(sg_column_number(weight, row), 0) : 0,
        };
        g_array_append_val(audit->result->findings, finding);
    }
}

static double least_popular_visits(const SgAudit *audit, const SgWeights *visits) {
    double sum = 0;
    for (uint32_t page = 0; page < audit->page_count; page++)
        sum += visits->of_url[page];
    /* On a small site no page can be far above the average. */
    return fmax(fmin(TIMES_THE_AVERAGE * sum / audit->page_count, sum / 10), MIN_POPULAR_VISITS);
}

void sg_check_buried_with_traffic(SgAudit *audit) {
    const SgWeights *visits = audit->input->traffic->visits;
    if (!visits)
        return;
    const SgCell *depths = column(audit, "depth");
    const SgCell *inlinks = column(audit, "inlinks");
    double least = least_popular_visits(audit, visits);
    g_autoptr(GString) fault = g_string_new(NULL);
    for (uint32_t page = 0; page < audit->site->graph->node_count; page++) {
        int64_t depth = depths[page].integer, links = inlinks[page].integer;
        bool is_deep = depth > MIN(MAX_DEPTH, audit->input->depth_limit);
        bool is_barely_linked = depth > 1 && links <= FEW_INLINKS;
        if (visits->of_url[page] < least || !audit->audited[page] || !(is_deep || is_barely_linked))
            continue;
        g_string_printf(fault, "it lies %u links from the start page, and %s%u page%s to it",
                        (unsigned)depth, is_barely_linked ? "only " : "", (unsigned)links,
                        links == 1 ? " links" : "s link");
        report(audit, page, fault->str);
    }
}
