#include "api/analysis/focus_columns.h"

#include "search/page_class.h"

const char *sg_page_class_name(SgPageClass page_class) {
    static const char *const names[] = {
        [SG_CLASS_OTHER] = "other", [SG_CLASS_HUB] = "hub", [SG_CLASS_DATA] = "data"};
    return names[page_class];
}

/* A group is as relevant as its best page. */
bool sg_make_relevance(SgAnalysis *analysis, GError **error) {
    const SgUrlRecord *urls = sg_site_urls(analysis->site, error);
    if (!urls)
        return false;
    SgCell *cells = sg_table_add(analysis->pages, "relevance", SG_REAL);
    for (uint32_t page = 0; page < sg_site_page_count(analysis->site); page++) {
        uint32_t row = analysis->view->rows[page];
        if (row != SG_NONE && urls[page].page_class != SG_CLASS_UNKNOWN)
            cells[row].real =
                fmax(cells[row].real, (double)urls[page].relevance / SG_FULL_RELEVANCE);
    }
    return true;
}

bool sg_make_classes(SgAnalysis *analysis, GError **error) {
    g_autofree uint8_t *classes =
        sg_site_classify(analysis->site, analysis->options.threads, error);
    if (!classes)
        return false;
    const SgView *view = analysis->view;
    SgCell *cells = sg_table_add(analysis->pages, "class", SG_TEXT);
    for (uint32_t page = 0; !view->groups && page < sg_site_page_count(analysis->site); page++)
        if (view->rows[page] != SG_NONE)
            cells[view->rows[page]].text = sg_page_class_name(classes[page]);
    return true;
}
