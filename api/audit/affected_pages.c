#include "api/audit/affected_pages.h"

static const SgRelated *related_at(const SgFindings *findings, const SgFinding *finding,
                                   uint32_t index) {
    return &g_array_index(findings->related, SgRelated, finding->first_related + index);
}

typedef struct {
    const SgSite *site;
    SgTable *table;
    bool *is_listed; /* By URL. */
} Listing;

static void list_page(const Listing *listing, uint32_t page, const SgFinding *finding,
                      const char *note) {
    if (listing->is_listed[page])
        return;
    listing->is_listed[page] = true;
    const SgUrlRecord *record = &listing->site->urls[page];
    sg_table_append(listing->table, (SgCell[]){{.text = record->url},
                                               {.text = record->title},
                                               {.text = finding->url},
                                               {.text = note}});
}

SgTable *sg_affected_pages(const SgFindings *findings, SgCheckId check, uint32_t number) {
    g_autofree bool *is_listed = g_new0(bool, (size_t)findings->site->url_count + 1);
    Listing listing = {findings->site, sg_table_new(0), is_listed};
    static const char *const columns[] = {"url", "title", "cause", "note"};
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++)
        sg_table_add(listing.table, columns[i], SG_TEXT);
    for (guint i = 0; i < findings->findings->len; i++) {
        const SgFinding *finding = &g_array_index(findings->findings, SgFinding, i);
        if (finding->check != check || (number != SG_NONE && i != number))
            continue;
        if (sg_finding_affects_page(finding))
            list_page(&listing, finding->page, finding, finding->detail);
        for (uint32_t k = 0; k < sg_finding_affected_related_count(finding); k++) {
            const SgRelated *related = related_at(findings, finding, k);
            list_page(&listing, related->url, finding, related->note);
        }
    }
    return listing.table;
}

bool sg_finding_concerns(const SgFindings *findings, size_t number, uint32_t url) {
    const SgFinding *finding = &g_array_index(findings->findings, SgFinding, number);
    for (uint32_t k = 0; k < sg_finding_affected_related_count(finding); k++)
        if (related_at(findings, finding, k)->url == url)
            return true;
    return finding->page == url;
}
