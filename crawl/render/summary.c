#include "crawl/render/summary.h"

#include "base/option_names.h"
#include "crawl/render/scripted_page.h"
#include "graph/responses.h"
#include "page/script_shell.h"

uint32_t sg_count_pages_with_scripts(const SgSite *site) {
    uint32_t count = 0;
    for (uint32_t page = 0; page < sg_site_page_count(site); page++)
        count += site->urls[page].script_template != 0;
    return count;
}

static uint32_t count_pages_with_script_links(const SgSite *site) {
    uint32_t count = 0;
    uint32_t last = SG_NONE;
    for (const SgLink *link = site->links->items; link < site->links->items + site->links->count;
         link++) {
        count += link->by_script && link->source != last;
        last = link->by_script ? link->source : last;
    }
    return count;
}

static char *describe_rendered_pages(const SgSite *site) {
    uint32_t pages = 0, with_text = 0, redirects = 0;
    for (const SgUrlRecord *url = site->urls; url < site->urls + site->url_count; url++) {
        pages += url->kind == SG_URL_PAGE && sg_is_rendered(url->rendering);
        with_text += url->kind == SG_URL_PAGE && url->rendering == SG_RENDERED_TEXT;
        redirects += url->kind == SG_URL_REDIRECT && sg_is_rendered(url->rendering);
    }
    if (pages + redirects == 0)
        return NULL;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%u %s; scripts add the main text to %u and links to %u", pages,
                    pages == 1 ? "page" : "pages", with_text, count_pages_with_script_links(site));
    if (redirects > 0)
        g_string_append_printf(text, ", and redirect %u %s", redirects,
                               redirects == 1 ? "URL" : "URLs");
    return g_string_free(text, FALSE);
}

static char *describe_failed_pages(const SgSite *site) {
    uint32_t count = 0;
    const SgUrlRecord *example = NULL;
    for (const SgUrlRecord *page = site->urls; page < site->urls + sg_site_page_count(site); page++)
        if (page->rendering == SG_RENDERING_FAILED && count++ == 0)
            example = page;
    if (count > 1)
        return g_strdup_printf("%u pages such as %s could not be rendered (%s)", count,
                               example->url, example->reason);
    return example ? g_strdup_printf("%s could not be rendered (%s)", example->url, example->reason)
                   : NULL;
}

static char *describe_empty_shell(SgSite *site, const char *hindrance) {
    g_autoptr(SgResponseReader) reader = sg_response_reader_new();
    SgHtmlSource source;
    if (site->graph->node_count != 1 || site->info.incomplete ||
        site->urls[0].rendering == SG_RENDERED_TEXT ||
        !sg_response_read_source(reader, site, &site->urls[0], &source, NULL) ||
        !sg_is_script_shell(&source))
        return NULL;
    g_autofree char *cause =
        sg_options_as_flags(hindrance ? hindrance : "no browser has shown more of it");
    return g_strconcat("the start page is an empty JavaScript shell, and ", cause, NULL);
}

static void *template_of(const SgUrlRecord *page) {
    return GUINT_TO_POINTER(page->script_template | SG_THIN_TEMPLATE);
}

/* Or a watched application would seem to have lost all its text. */
static void mark_unrendered_pages(SgSite *site, const SgSite *previous) {
    g_autoptr(GHashTable) rendered = g_hash_table_new(NULL, NULL);
    for (uint32_t page = 0; previous->urls && page < sg_site_page_count(previous); page++)
        if (previous->urls[page].rendering != SG_NOT_RENDERED)
            g_hash_table_add(rendered, template_of(&previous->urls[page]));
    for (SgUrlRecord *page = site->urls; page < site->urls + sg_site_page_count(site); page++) {
        if (page->rendering == SG_NOT_RENDERED &&
            g_hash_table_contains(rendered, template_of(page))) {
            page->rendering = SG_RENDERING_FAILED;
            page->reason = "it needed a browser last time, and there is none now";
        }
    }
}

void sg_summarise_rendering(SgSite *site, SgRenderingReport report) {
    SgSiteInfo *info = &site->info;
    if (report.hindrance && report.previous)
        mark_unrendered_pages(site, report.previous);
    info->rendered = describe_rendered_pages(site);
    g_autofree char *gap = describe_failed_pages(site);
    gap = gap ? gap : describe_empty_shell(site, report.hindrance);
    if (!info->rendered && report.has_samples && !report.hindrance && !gap)
        info->rendered = g_strdup("only samples, to which scripts add nothing that matters");
    g_autofree char *others = gap ? info->incomplete : NULL;
    if (gap)
        info->incomplete = g_strjoin("; ", gap, others, NULL);
}
