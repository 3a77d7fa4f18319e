#include "crawl/render/scripted_page.h"

#include "page/main_text.h"
#include "page/text.h"
#include "page/url/url_route.h"

enum { MOST_THIN_TEXT = 200, MOST_THIN_LINKS = 30 };

static void mark_if_thin(SgPage *page, SgHtmlParser *parser, const SgHtmlSource *source) {
    unsigned content_links = 0;
    bool has_refresh = false;
    for (unsigned i = 0; i < page->links->len; i++) {
        uint8_t flags = g_array_index(page->links, SgPageLink, i).flags;
        content_links += !(flags & SG_LINK_IN_TEMPLATE);
        has_refresh |= flags & SG_LINK_REFRESH;
    }
    if (content_links > MOST_THIN_LINKS || sg_main_text_length(parser, source) > MOST_THIN_TEXT)
        return;
    /* The script of a page that only forwards does what its `meta` element does. */
    page->script_template = has_refresh ? 0 : page->script_template | SG_THIN_TEMPLATE;
}

typedef struct {
    SgPage *page;
    const char *url;
    SgHtmlParser *parser;
    const SgHtmlSource *source;
    const SgUrlRules *rules;
    SgText *text;    /* These two are NULL until an id is looked for. */
    GHashTable *ids; /* It points into `text`. */
} Router;

static bool has_id(Router *router, const char *id) {
    if (!router->ids) {
        sg_text_read(router->text = sg_text_new(), router->parser, router->source, SG_TEXT_IDS);
        router->ids = g_hash_table_new(g_str_hash, g_str_equal);
        const GString *ids = router->text->ids;
        for (char *next = ids->str; next < ids->str + ids->len; next += strlen(next) + 1)
            g_hash_table_add(router->ids, next);
    }
    return g_hash_table_contains(router->ids, id);
}

/* Cuts the name of a place on the page off a route, and returns it: "/a#name", or docsify's
 * "/a?id=name" where this is the page and it has that id. */
static const char *split_off_place(Router *router, char *route) {
    char *mark = strchr(route, '#');
    char *query = strstr(route, "?id=");
    if (!mark && !query)
        return "";
    const char *place = mark ? mark + 1 : query + strlen("?id=");
    if (!mark && !has_id(router, place))
        return "";
    *(mark ? mark : query) = '\0';
    return place;
}

/* Within its own document a fragment is a route only if scripts have made the page, and no element
 * has it for an id. */
static void route_link(Router *router, SgPageLink *link) {
    SgPage *page = router->page;
    g_autoptr(GString) target =
        g_string_new(sg_page_text(page, g_array_index(page->targets, uint32_t, link->target)));
    g_autofree char *route = g_strdup(sg_page_text(page, link->fragment));
    g_autofree char *document = sg_url_document(router->url);
    if (strcmp(target->str, document) == 0 &&
        (!sg_is_rendered(page->rendering) || has_id(router, route)))
        return;
    link->fragment = sg_page_keep(page, split_off_place(router, route));
    sg_url_append_route(target, route, router->rules);
    uint32_t text = sg_page_keep(page, target->str);
    link->target = page->targets->len;
    g_array_append_val(page->targets, text);
}

/* On a route's page, a link such as "#top" leads to a place on that page, not on the root route. */
static void keep_on_route(Router *router, SgPageLink *link) {
    SgPage *page = router->page;
    g_autofree char *document = sg_url_document(router->url);
    if (strcmp(sg_page_text(page, g_array_index(page->targets, uint32_t, link->target)),
               document) != 0)
        return;
    uint32_t text = sg_page_keep(page, router->url);
    link->target = page->targets->len;
    g_array_append_val(page->targets, text);
}

void sg_prepare_for_rendering(SgResponse *response, SgHtmlParser *parser,
                              const SgHtmlSource *source, const SgUrlRules *rules) {
    SgPage *page = response->page;
    if (page->script_template && !sg_is_rendered(page->rendering))
        mark_if_thin(page, parser, source);
    Router router = {page, response->url, parser, source, .rules = rules};
    bool is_route = *sg_url_route(response->url);
    for (unsigned i = 0; i < page->links->len; i++) {
        SgPageLink *link = &g_array_index(page->links, SgPageLink, i);
        const char *fragment = sg_page_text(page, link->fragment);
        if (sg_fragment_is_route(fragment))
            route_link(&router, link);
        else if (is_route && *fragment)
            keep_on_route(&router, link);
    }
    g_clear_pointer(&router.ids, g_hash_table_unref);
    sg_text_free(router.text);
}
