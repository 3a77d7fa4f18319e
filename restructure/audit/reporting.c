#include "restructure/audit/reporting.h"

#include "graph/address.h"
#include "page/url/url.h"

enum { MAX_NAMED_RELATED = 10 };

const char *sg_audit_path(const SgAudit *audit, uint32_t url) {
    const char *text = audit->urls[url].url;
    bool is_own = audit->origin && sg_url_has_origin(text, audit->origin);
    return is_own ? text + strlen(audit->origin) : text;
}

void sg_audit_add_related(SgAudit *audit, uint32_t url, const char *note) {
    SgRelated related = {url, .note = note && *note ? note : NULL};
    if (audit->shown[url] || sg_checks[audit->check].affects == SG_AFFECTS_PAGE)
        g_array_append_val(audit->result->related, related);
}

uint32_t sg_audit_related_count(const SgAudit *audit) {
    return audit->result->related->len - audit->first_related;
}

static void append_related(const SgAudit *audit, GString *detail) {
    uint32_t count = sg_audit_related_count(audit);
    for (uint32_t i = 0; i < MIN(count, MAX_NAMED_RELATED); i++) {
        const SgRelated *related =
            &g_array_index(audit->result->related, SgRelated, audit->first_related + i);
        g_string_append(detail, i == 0 ? ": " : ", ");
        g_string_append(detail, sg_audit_path(audit, related->url));
        if (related->note)
            g_string_append_printf(detail, " (%s)", related->note);
    }
    if (count > MAX_NAMED_RELATED)
        g_string_append_printf(detail, " and %u more", count - MAX_NAMED_RELATED);
}

/* A finding on links is shown with the pages that contain them, wherever they lead, unless the user
 * has excluded their target. */
static bool is_hidden(const SgAudit *audit, const SgFinding *finding) {
    if (sg_finding_affects_page(finding))
        return !audit->shown[finding->page];
    return audit->input->filter && sg_url_filter_excludes(audit->input->filter, finding->url);
}

SgFinding *sg_audit_report(SgAudit *audit, uint32_t url, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(audit->detail, format, arguments);
    va_end(arguments);
    append_related(audit, audit->detail);

    const SgCheck *check = &sg_checks[audit->check];
    bool is_in_doubt = (check->needs & SG_NEEDS_ALL_LINKS) &&
                       (audit->site->info.incomplete || audit->filter_hides_links);
    if (is_in_doubt && audit->site->info.incomplete)
        g_string_append(audit->detail, "; a page that could not be read may link here");
    else if (is_in_doubt)
        g_string_append(audit->detail, "; a page that the crawl left out may link here");
    SgFinding finding = {
        .check = audit->check,
        .severity = is_in_doubt ? SG_SEVERITY_NOTICE : check->severity,
        .url = audit->urls[url].url,
        .detail = g_string_chunk_insert(audit->result->texts, audit->detail->str),
        .page = url,
        .first_related = audit->first_related,
        .related_count = sg_audit_related_count(audit),
    };
    finding.reach = sg_finding_affects_page(&finding) + sg_finding_affected_related_count(&finding);
    finding.is_hidden = is_hidden(audit, &finding);
    audit->first_related = audit->result->related->len;
    GArray *findings = g_array_append_val(audit->result->findings, finding);
    return &g_array_index(findings, SgFinding, findings->len - 1);
}

typedef struct {
    uint64_t key;
    const SgLink *link;
} Fault;

static int compare_faults(const void *left, const void *right) {
    const Fault *a = left, *b = right;
    return (a->key > b->key) - (a->key < b->key);
}

void sg_audit_group_links(SgAudit *audit, const SgLinks *links, SgLinkKey *key_of, const void *data,
                          SgLinkReport *report) {
    g_autoptr(GArray) array = g_array_new(FALSE, FALSE, sizeof(Fault));
    for (const SgLink *link = links->items; link < links->items + links->count; link++) {
        Fault fault = {key_of(audit, link, data), link};
        if (fault.key != SG_NO_FAULT)
            g_array_append_val(array, fault);
    }
    g_array_sort(array, compare_faults); /* The sort is stable, so sources stay in order. */
    const Fault *faults = (Fault *)array->data;
    GArray *findings = audit->result->findings;
    for (size_t first = 0, i = 0; first < array->len; first = i) {
        const SgLink *first_shown = NULL;
        for (; i < array->len && faults[i].key == faults[first].key; i++) {
            const SgLink *link = faults[i].link;
            if (!first_shown && audit->shown[link->source])
                first_shown = link;
            if (i == first || link->source != faults[i - 1].link->source)
                sg_audit_add_related(audit, link->source, links->texts[link->anchor]);
        }
        guint earlier = findings->len;
        report(audit, first_shown ? first_shown : faults[first].link, faults[first].key);
        for (guint k = earlier; !first_shown && k < findings->len; k++)
            g_array_index(findings, SgFinding, k).is_hidden = true;
    }
}
