#include "api/audit/site_text.h"

#include "base/error.h"
#include "viz/titles.h"

bool sg_site_has_text(SgSite *site) {
    const SgUrlRecord *urls = sg_site_urls(site, NULL);
    for (uint32_t page = 0; urls && page < sg_site_page_count(site); page++)
        if (urls[page].source_length > 0)
            return true;
    return false;
}

static char **names_of_pages(const SgSite *site) {
    g_autoptr(SgTable) pages = sg_table_new(sg_site_page_count(site));
    SgCell *urls = sg_table_add(pages, "url", SG_TEXT);
    SgCell *titles = sg_table_add(pages, "title", SG_TEXT);
    for (size_t page = 0; page < pages->row_count; page++) {
        urls[page].text = site->urls[page].url;
        titles[page].text = site->urls[page].title;
    }
    g_autoptr(SgTitles) shortened = sg_titles_new(&site->info, pages);
    char **names = g_new0(char *, pages->row_count + 1);
    for (size_t page = 0; page < pages->row_count; page++)
        names[page] = *titles[page].text ? sg_titles_name(shortened, page) : g_strdup("");
    return names;
}

SgSiteText *sg_analysis_site_text(SgAnalysis *analysis, GError **error) {
    const SgRoles *roles = sg_analysis_roles(analysis, error);
    if (!roles)
        return NULL;
    if (!sg_site_has_text(analysis->site)) {
        sg_fail(error, "this store has no text of its pages to find topics in; crawl the site");
        return NULL;
    }
    return sg_site_text_new(analysis->site, roles, names_of_pages(analysis->site),
                            analysis->options.language, analysis->options.threads, error);
}

double *sg_page_favour(const SgAnalysis *analysis) {
    uint32_t page_count = sg_site_page_count(analysis->site);
    double sum = 0;
    for (uint32_t page = 0; analysis->weights && page < page_count; page++)
        sum += analysis->weights->of_url[page];
    if (sum == 0)
        return NULL;
    double *favour = g_new(double, page_count);
    for (uint32_t page = 0; page < page_count; page++)
        favour[page] = 1 + analysis->weights->of_url[page] * page_count / sum;
    return favour;
}
