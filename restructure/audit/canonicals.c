/* Canonical links that a search engine cannot follow. */
#include "restructure/audit/checks.h"

/* What is wrong with `url` as a canonical URL, or NULL. */
static const char *fault_of_target(const SgAudit *audit, uint32_t url, SgSeverity *severity) {
    const SgUrlRecord *target = &audit->urls[url];
    *severity = SG_SEVERITY_ERROR;
    if (target->status == 404 || target->status == 410 || sg_url_is_soft_404(target))
        return "does not exist";
    if (target->flags & SG_URL_NOINDEX)
        return "is marked noindex";
    if (target->canonical != SG_NONE && target->canonical != url &&
        audit->urls[target->canonical].kind != SG_URL_EXTERNAL)
        return "names another as canonical";
    *severity = SG_SEVERITY_WARNING;
    if (target->kind == SG_URL_REDIRECT)
        return "redirects";
    if (target->kind == SG_URL_BLOCKED)
        return "is blocked by robots.txt";
    /* Had the content been the same, the pages that name it would have been classified as
     * copies. */
    if (target->kind == SG_URL_PAGE && audit->site->info.is_classified)
        return "has other content";
    *severity = SG_SEVERITY_NOTICE;
    if (target->kind == SG_URL_SKIPPED && sg_url_has_reason(target, SG_REASON_ONLY_CANONICAL) &&
        !audit->site->info.incomplete)
        return "no link leads to, and was not checked";
    return NULL;
}

static uint64_t faulty_target_key(const SgAudit *audit, const SgLink *link, const void *data) {
    (void)data;
    SgSeverity severity;
    return fault_of_target(audit, link->target, &severity) ? link->target : SG_NO_FAULT;
}

static void report_target(SgAudit *audit, const SgLink *first, uint64_t target) {
    SgSeverity severity;
    const char *fault = fault_of_target(audit, (uint32_t)target, &severity);
    uint32_t count = sg_audit_related_count(audit);
    SgFinding *finding = sg_audit_report(
        audit, first->source, "the canonical URL is %s, which %s; named by %u page%s",
        sg_audit_path(audit, (uint32_t)target), fault, count, sg_plural(count));
    finding->severity = severity;
    finding->subject =
        sg_audit_text(audit, "the canonical link to %s", sg_audit_path(audit, (uint32_t)target));
}

void sg_check_canonicals(SgAudit *audit) {
    const SgPageFacts *facts = audit->input->facts->pages;
    g_autofree SgLink *items = g_new(SgLink, (size_t)audit->page_count + 1);
    SgLinks links = {.items = items, .texts = audit->site->links->texts};
    for (uint32_t page = 0; page < audit->page_count; page++) {
        uint32_t target = audit->urls[page].canonical;
        if (facts[page].other_canonical)
            sg_audit_report(audit, page, "names both %s and %s as canonical", facts[page].canonical,
                            facts[page].other_canonical);
        else if (target != SG_NONE && target != page && !audit->forwards[page])
            items[links.count++] = (SgLink){.source = page, .target = target};
    }
    sg_audit_group_links(audit, &links, faulty_target_key, NULL, report_target);
}
