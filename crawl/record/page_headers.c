#include "crawl/record/page_headers.h"

#include "crawl/options.h"
#include "page/robots_tag.h"
#include "page/strings.h"

static void apply_robots_tag(SgPage *page, const char *header) {
    g_autofree char *directives = sg_robots_header_for(header, SG_AGENT_NAME);
    page->noindex |= sg_robots_tag_has(directives, "noindex");
    if (sg_robots_tag_has(directives, "nofollow"))
        for (guint i = 0; i < page->links->len; i++)
            g_array_index(page->links, SgPageLink, i).flags |= SG_LINK_NOFOLLOW;
}

/* RFC 8288: `<reference>; rel="canonical", <reference>; rel=next`. A new string, or NULL. */
static char *find_canonical(const char *header) {
    g_autoptr(GRegex) link =
        strcasestr(header, "canonical")
            ? g_regex_new("<([^>]*)>[^<]*?;\\s*rel\\s*=\\s*(?:\"(?:[^\"]*\\s)?)?canonical\\b",
                          G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL)
            : NULL;
    g_autoptr(GMatchInfo) match = NULL;
    return link && g_regex_match(link, header, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

void sg_apply_page_headers(SgResponse *response, const SgUrlRules *rules) {
    SgPage *page = response->page;
    g_auto(GStrv) tags = sg_response_headers(response, "X-Robots-Tag");
    for (char **tag = tags; *tag; tag++)
        apply_robots_tag(page, *tag);
    g_auto(GStrv) links = sg_response_headers(response, "Link");
    for (char **link = links; *link; link++)
        sg_references_add_link_header(page->references, *link);
    if (*links)
        sg_references_resolve(page->references, response->url, NULL);
    for (char **link = links; *link && !page->canonical; link++) {
        g_autofree char *reference = find_canonical(*link);
        g_autofree char *identity = reference && g_utf8_validate(reference, -1, NULL)
                                        ? sg_url_identity(reference, response->url, rules)
                                        : NULL;
        if (identity)
            page->canonical = sg_page_keep(page, identity);
    }
}
