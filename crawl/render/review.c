#include "crawl/render/review.h"

#include "crawl/engine/single_requests.h"

enum { MOST_REQUESTS_FOR_A_TEMPLATE = 5 };

/* A new array that says for each URL whether a link or a start leads to it. */
static bool *find_linked_urls(const SgCrawler *crawler) {
    const SgSiteBuilder *builder = crawler->recorder->builder;
    const SgUrlRecord *urls = sg_crawler_record(crawler, 0);
    bool *is_linked = g_new0(bool, builder->urls->len);
    for (unsigned i = 0; i < builder->links->len; i++) {
        const SgLink *link = &g_array_index(builder->links, SgLink, i);
        is_linked[link->target] |= link->target != link->source;
    }
    for (uint32_t url = 0; url < builder->urls->len; url++) {
        uint32_t landing = is_linked[url] || (urls[url].flags & SG_URL_START)
                               ? sg_url_landing(urls, url)
                               : SG_NONE;
        if (landing != SG_NONE)
            is_linked[url] = is_linked[landing] = true;
    }
    return is_linked;
}

static bool is_led_to(const SgCrawler *crawler, const bool *is_linked, const char *address) {
    g_autofree char *internal = sg_scope_internal_route(crawler->scope, address, NULL);
    uint32_t url = internal ? sg_site_builder_find(crawler->recorder->builder, internal) : SG_NONE;
    return url != SG_NONE && is_linked[url];
}

/* Scripts also add links to search forms, print views and the like. */
static bool is_page_of_its_own(SgCrawler *crawler, const bool *is_linked, const char *url) {
    g_autoptr(SgResponse) response = sg_crawler_fetch_page(crawler, url, NULL);
    if (!response || is_led_to(crawler, is_linked, response->url))
        return false;
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    g_autofree char *type = sg_response_header(response, "Content-Type");
    SgHtmlSource source = {response->body->str, response->body->len, type ? type : ""};
    g_autoptr(SgPage) page =
        sg_page_read(parser, &source, response->url, NULL, &crawler->options->url_rules, NULL);
    bool is_view = strchr(url, '?') && (page->noindex || page->has_login_form);
    return !is_view &&
           !(page->canonical && is_led_to(crawler, is_linked, sg_page_text(page, page->canonical)));
}

static bool has_only_link_to_a_page(SgCrawler *crawler, const bool *is_linked,
                                    const SgTemplate *template) {
    unsigned requests = 0;
    for (unsigned i = 0; i < template->script_links->len && requests < MOST_REQUESTS_FOR_A_TEMPLATE;
         i++) {
        const char *url = template->script_links->pdata[i];
        if (is_led_to(crawler, is_linked, url))
            continue;
        requests++;
        if (is_page_of_its_own(crawler, is_linked, url))
            return true;
    }
    return false;
}

bool sg_review_templates(SgCrawler *crawler, SgRenderer *renderer, SgTemplates *templates,
                         bool is_whole) {
    g_autofree bool *is_linked = NULL;
    bool needs_second_pass = false;
    const GPtrArray *all = sg_templates_all(templates);
    for (unsigned i = 0; i < all->len; i++) {
        SgTemplate *template = all->pdata[i];
        /* All its pages came from the journal of a resumed crawl. */
        if (!template->need && template->samples == 0 && template->served_pages > 0)
            sg_renderer_sample_now(renderer, template, template->first_served);
        if (!template->need && template->script_links->len > 0 && is_whole) {
            is_linked = is_linked ? is_linked : find_linked_urls(crawler);
            if (has_only_link_to_a_page(crawler, is_linked, template))
                sg_renderer_require(renderer, template, SG_NEEDED_FOR_ONLY_LINKS,
                                    template->sample_url);
        }
        needs_second_pass |= template->need && template->served_pages > 0;
        template->served_pages = 0;
    }
    return needs_second_pass && !sg_renderer_failure(renderer) && sg_crawler_is_running(crawler);
}
