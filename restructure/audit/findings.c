#include "restructure/audit/findings.h"

uint32_t sg_findings_reach(const SgFindings *all, const SgFinding *findings, size_t count) {
    g_autofree bool *is_harmed = g_new0(bool, all->site->url_count);
    for (const SgFinding *finding = findings; finding < findings + count; finding++) {
        is_harmed[finding->page] |= sg_finding_harms_page(finding);
        for (uint32_t i = 0; i < sg_finding_harmed_related(finding); i++)
            is_harmed[g_array_index(all->related, SgRelated, finding->first_related + i).url] =
                true;
    }
    uint32_t reach = 0;
    for (uint32_t url = 0; url < all->site->url_count; url++)
        reach += is_harmed[url];
    return reach;
}

/* A fault in links is shown with the pages that have them, wherever they lead, unless the user has
 * excluded their target. */
void sg_findings_free(SgFindings *findings) {
    if (!findings)
        return;
    g_array_unref(findings->findings);
    g_array_unref(findings->related);
    g_string_chunk_free(findings->texts);
    g_free(findings);
}
