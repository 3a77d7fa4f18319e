#include "api/analysis/record_columns.h"

static bool is_orphan(const SgSite *site, uint32_t url) {
    return url >= site->graph->node_count && site->urls[url].kind == SG_URL_PAGE &&
           !sg_url_is_unreached_page(&site->urls[url]);
}

bool sg_make_identity_columns(SgAnalysis *analysis, GError **error) {
    const SgUrlRecord *urls = sg_site_urls(analysis->site, error);
    if (!urls)
        return false;
    const SgView *view = analysis->view;
    SgTable *pages = analysis->pages;
    SgCell *url = sg_table_add(pages, "url", SG_TEXT);
    SgCell *title = sg_table_add(pages, "title", SG_TEXT);
    SgCell *kind = sg_table_add(pages, "kind", SG_TEXT);
    SgCell *orphan = sg_table_add(pages, "orphan", SG_BOOLEAN);
    SgCell *status = sg_table_add(pages, "status", SG_INTEGER);
    for (uint32_t row = 0; row < view->row_count; row++) {
        if (view->groups) {
            url[row].text = title[row].text = view->groups[row];
            kind[row].text = sg_grouping_names[analysis->options.group];
            continue;
        }
        const SgUrlRecord *record = &urls[view->urls[row]];
        url[row].text = record->url;
        title[row].text = record->title;
        orphan[row].integer = is_orphan(analysis->site, view->urls[row]);
        kind[row].text = orphan[row].integer                ? "orphan"
                         : sg_url_is_unreached_page(record) ? "unreached"
                                                            : sg_url_kind_names[record->kind];
        status[row].integer = record->status ? record->status : SG_NULL_INTEGER;
    }
    return true;
}

bool sg_make_response_columns(SgAnalysis *analysis, GError **error) {
    const SgUrlRecord *urls = sg_site_urls(analysis->site, error);
    if (!urls)
        return false;
    const SgView *view = analysis->view;
    SgTable *pages = analysis->pages;
    SgCell *reason = sg_table_add(pages, "reason", SG_TEXT);
    SgCell *type = sg_table_add(pages, "content_type", SG_TEXT);
    SgCell *bytes = sg_table_add(pages, "bytes", SG_INTEGER);
    SgCell *response_ms = sg_table_add(pages, "response_ms", SG_INTEGER);
    SgCell *redirect = sg_table_add(pages, "redirect", SG_TEXT);
    SgCell *original = sg_table_add(pages, "original", SG_TEXT);
    SgCell *rendered = sg_table_add(pages, "rendered", SG_BOOLEAN);
    SgCell *text_by_script = sg_table_add(pages, "text_by_script", SG_BOOLEAN);
    for (uint32_t row = 0; !view->groups && row < view->row_count; row++) {
        const SgUrlRecord *record = &urls[view->urls[row]];
        reason[row].text = *record->reason ? record->reason : NULL;
        type[row].text = *record->content_type ? record->content_type : NULL;
        bytes[row].integer = record->status ? (int64_t)record->size : SG_NULL_INTEGER;
        response_ms[row].integer =
            record->milliseconds ? (int64_t)record->milliseconds : SG_NULL_INTEGER;
        if (record->redirect != SG_NONE)
            (record->kind == SG_URL_COPY ? original : redirect)[row].text =
                urls[record->redirect].url;
        rendered[row].integer = sg_is_rendered(record->rendering);
        text_by_script[row].integer = record->rendering == SG_RENDERED_TEXT;
    }
    return true;
}

bool sg_make_directive_columns(SgAnalysis *analysis, GError **error) {
    const SgUrlRecord *urls = sg_site_urls(analysis->site, error);
    if (!urls)
        return false;
    const SgView *view = analysis->view;
    SgCell *canonical = sg_table_add(analysis->pages, "canonical", SG_TEXT);
    SgCell *noindex = sg_table_add(analysis->pages, "noindex", SG_BOOLEAN);
    SgCell *in_sitemap = sg_table_add(analysis->pages, "in_sitemap", SG_BOOLEAN);
    for (uint32_t row = 0; !view->groups && row < view->row_count; row++) {
        const SgUrlRecord *record = &urls[view->urls[row]];
        canonical[row].text = record->canonical == SG_NONE ? NULL : urls[record->canonical].url;
        noindex[row].integer = (record->flags & SG_URL_NOINDEX) != 0;
        in_sitemap[row].integer = (record->flags & SG_URL_IN_SITEMAP) != 0;
    }
    return true;
}
