#include "restructure/audit/findings.h"

uint32_t sg_findings_reach(const SgFindings *all, const SgFinding *findings, size_t count) {
    g_autofree bool *is_affected = g_new0(bool, all->site->url_count);
    uint32_t reach = 0;
    for (const SgFinding *finding = findings; finding < findings + count; finding++) {
        if (finding->page == SG_NONE)
            reach++;
        else
            is_affected[finding->page] |= sg_finding_affects_page(finding);
        for (uint32_t i = 0; i < sg_finding_affected_related_count(finding); i++)
            is_affected[g_array_index(all->related, SgRelated, finding->first_related + i).url] =
                true;
    }
    for (uint32_t url = 0; url < all->site->url_count; url++)
        reach += is_affected[url];
    return reach;
}

void sg_findings_free(SgFindings *findings) {
    if (!findings)
        return;
    g_array_unref(findings->findings);
    g_array_unref(findings->related);
    g_string_chunk_free(findings->texts);
    g_free(findings);
}
