#include "api/analysis/fact_columns.h"

const SgFacts *sg_analysis_page_facts(SgAnalysis *analysis, GError **error) {
    return analysis->content ? analysis->content->facts : sg_analysis_facts(analysis, error);
}

bool sg_make_fact_columns(SgAnalysis *analysis, GError **error) {
    const SgFacts *facts = sg_analysis_page_facts(analysis, error);
    if (!facts)
        return false;
    const SgView *view = analysis->view;
    SgCell *description = sg_table_add(analysis->pages, "description", SG_TEXT);
    SgCell *h1 = sg_table_add(analysis->pages, "h1", SG_TEXT);
    SgCell *language = sg_table_add(analysis->pages, "language", SG_TEXT);
    for (uint32_t row = 0; !view->groups && row < view->row_count; row++) {
        if (view->urls[row] >= facts->page_count)
            continue;
        const SgPageFacts *page = &facts->pages[view->urls[row]];
        description[row].text = page->description;
        h1[row].text = page->h1;
        language[row].text = page->language;
    }
    return true;
}
