/* Links that fail, and redirects that are slow or endless. */
#include "restructure/audit/checks.h"

/* Returns the URL that a finding on links to `url` is about, or SG_NONE if such links are fine. */
typedef uint32_t FindFaultyUrl(const SgUrlRecord *urls, uint32_t url);

static uint64_t faulty_url_key(const SgAudit *audit, const SgLink *link, const void *data) {
    (void)audit;
    uint32_t faulty_url = ((const uint32_t *)data)[link->target];
    return faulty_url == SG_NONE ? SG_NO_FAULT : faulty_url;
}

/* Calls `report` once for each faulty URL that a link, the sitemap or the user's list leads to. */
static void check_urls(SgAudit *audit, FindFaultyUrl *find_faulty_url, SgLinkReport *report) {
    uint32_t url_count = audit->site->url_count;
    g_autofree uint32_t *faulty_urls = g_new(uint32_t, (size_t)url_count + 1);
    bool has_faults = false;
    for (uint32_t url = 0; url < url_count; url++) {
        faulty_urls[url] = find_faulty_url(audit->urls, url);
        has_faults |= faulty_urls[url] != SG_NONE;
    }
    if (!has_faults)
        return;
    const GArray *findings = audit->result->findings;
    guint first = findings->len;
    sg_audit_group_links(audit, audit->site->links, faulty_url_key, faulty_urls, report);

    g_autofree bool *is_reported = g_new0(bool, url_count);
    for (guint i = first; i < findings->len; i++)
        is_reported[faulty_urls[g_array_index(findings, SgFinding, i).page]] = true;
    for (uint32_t url = 0; url < url_count; url++) {
        bool is_listed = audit->urls[url].flags & (SG_URL_IN_SITEMAP | SG_URL_LISTED);
        if (is_listed && faulty_urls[url] != SG_NONE && !is_reported[faulty_urls[url]]) {
            is_reported[faulty_urls[url]] = true;
            report(audit, &(SgLink){.source = SG_NONE, .target = url}, faulty_urls[url]);
        }
    }
}

/* The finding is about `url`, and goes by the address that `first` names. */
static SgFinding *report_with_sources(SgAudit *audit, uint32_t url, const SgLink *first,
                                      const char *fault) {
    const SgUrlRecord *named = &audit->urls[first->target];
    uint32_t count = sg_audit_related_count(audit);
    const char *list = named->flags & SG_URL_IN_SITEMAP ? "sitemap" : "list of URLs";
    SgFinding *finding =
        count > 0 ? sg_audit_report_address(audit, url, named->url, "%s; linked from %u page%s",
                                            fault, count, sg_plural(count))
                  : sg_audit_report_address(audit, url, named->url, "%s; named only in the %s",
                                            fault, list);
    const char *path = sg_audit_path(audit, first->target);
    finding->subject = count > 0 ? sg_audit_text(audit, "the link to %s", path)
                                 : sg_audit_text(audit, "the entry %s in the %s", path, list);
    return finding;
}

static bool has_failed(const SgUrlRecord *record) {
    if (strstr(record->url, "/cdn-cgi/")) /* Cloudflare's scripts rewrite these in a browser. */
        return false;
    if (record->kind == SG_URL_EXTERNAL)
        return record->status >= 400 || (record->status == 0 && *record->reason);
    return record->kind == SG_URL_BROKEN;
}

static bool is_inconclusive(const SgUrlRecord *record) {
    unsigned status = record->status;
    if (record->kind == SG_URL_EXTERNAL)
        return status != 404 && status != 410;
    return (record->flags & SG_URL_UNREACHED) || sg_status_is_inconclusive(status);
}

static uint32_t failed_destination(const SgUrlRecord *urls, uint32_t url, bool inconclusive) {
    uint32_t end = sg_url_landing(urls, url);
    return end != SG_NONE && has_failed(&urls[end]) && is_inconclusive(&urls[end]) == inconclusive
               ? end
               : SG_NONE;
}

static uint32_t broken_destination(const SgUrlRecord *urls, uint32_t url) {
    return failed_destination(urls, url, false);
}

static uint32_t unverified_destination(const SgUrlRecord *urls, uint32_t url) {
    return failed_destination(urls, url, true);
}

static void report_failure(SgAudit *audit, const SgLink *first, uint64_t url) {
    const SgUrlRecord *record = &audit->urls[url];
    g_autoptr(GString) fault = g_string_new(record->reason);
    if (fault->len == 0)
        g_string_printf(fault, "status %u", record->status);
    if (first->target != url)
        g_string_append_printf(fault, ", after a redirect to %s",
                               sg_audit_path(audit, (uint32_t)url));
    SgFinding *finding = report_with_sources(audit, (uint32_t)url, first, fault->str);
    /* Another site's fault, or one that no visitor meets here, should not fail a build. */
    if (record->kind == SG_URL_EXTERNAL || finding->related_count == 0)
        finding->severity = MAX(finding->severity, SG_SEVERITY_WARNING);
    /* It may be temporary, but it outlasted the crawler's retries. */
    else if (record->status >= 500)
        finding->severity = MIN(finding->severity, SG_SEVERITY_WARNING);
}

void sg_check_broken_links(SgAudit *audit) {
    check_urls(audit, broken_destination, report_failure);
}

void sg_check_unverified_links(SgAudit *audit) {
    check_urls(audit, unverified_destination, report_failure);
}

/* Appends the hops from `url` up to the end or the first repeat. */
static void append_redirect_chain(const SgAudit *audit, uint32_t url, GString *text) {
    uint32_t hops[SG_MOST_REDIRECTS + 1];
    for (unsigned count = 0; url != SG_NONE && count < G_N_ELEMENTS(hops); count++) {
        g_string_append_printf(text, "%s%s", count ? " > " : "", sg_audit_path(audit, url));
        for (unsigned i = 0; i < count; i++)
            if (hops[i] == url)
                return;
        hops[count] = url;
        url = audit->urls[url].redirect;
    }
}

static void report_redirects(SgAudit *audit, const SgLink *first, uint64_t faulty_url) {
    (void)faulty_url;
    g_autoptr(GString) fault = g_string_new("redirects ");
    append_redirect_chain(audit, first->target, fault);
    uint32_t end = sg_url_landing(audit->urls, first->target);
    report_with_sources(audit, first->target, first, fault->str)->replacement =
        end == SG_NONE ? NULL : sg_audit_path(audit, end);
}

static bool is_redirect(const SgUrlRecord *record) {
    return record->kind != SG_URL_COPY && record->redirect != SG_NONE;
}

static uint32_t chain_start(const SgUrlRecord *urls, uint32_t url) {
    uint32_t next = urls[url].redirect;
    bool is_chain = is_redirect(&urls[url]) && is_redirect(&urls[next]);
    return is_chain && sg_url_landing(urls, url) != SG_NONE ? url : SG_NONE;
}

void sg_check_redirect_chains(SgAudit *audit) {
    check_urls(audit, chain_start, report_redirects);
}

/* Identifies a loop by its lowest URL number, so that all the ways into it give one finding. */
static uint32_t loop_of(const SgUrlRecord *urls, uint32_t url) {
    if (sg_url_landing(urls, url) != SG_NONE)
        return SG_NONE;
    uint32_t inside = url;
    for (unsigned hop = 0; hop < SG_MOST_REDIRECTS; hop++)
        inside = urls[inside].redirect;
    uint32_t lowest = inside, at = urls[inside].redirect;
    for (unsigned hop = 0; hop < SG_MOST_REDIRECTS && at != SG_NONE && at != inside; hop++) {
        lowest = MIN(lowest, at);
        at = urls[at].redirect;
    }
    return at == inside ? lowest : url;
}

void sg_check_redirect_loops(SgAudit *audit) {
    check_urls(audit, loop_of, report_redirects);
}
