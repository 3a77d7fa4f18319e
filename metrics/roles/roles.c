#include "metrics/roles/roles.h"

#include "graph/address.h"
#include "metrics/roles/evidence.h"
#include "page/page.h"

#include <string.h>

const char *const sg_role_names[] = {"content",    "home",    "listing", "pagination",
                                     "attachment", "utility", NULL};

static const struct {
    bool is_listing;
    SgListingKind kind;
} listing_shapes[SG_URL_SHAPE_COUNT] = {
    [SG_SHAPE_CATEGORY] = {true, SG_BY_CATEGORY}, [SG_SHAPE_SUBCATEGORY] = {true, SG_BY_CATEGORY},
    [SG_SHAPE_TAG] = {true, SG_BY_TAG},           [SG_SHAPE_AUTHOR] = {true, SG_BY_AUTHOR},
    [SG_SHAPE_DATE] = {true, SG_BY_DATE},         [SG_SHAPE_YEAR] = {true, SG_BY_DATE},
    [SG_SHAPE_INDEX] = {true, SG_BY_OTHER},
};

/* What lies in a page's folder follows it in the order of URLs. */
static bool has_descendants(const SgSite *site, uint32_t page) {
    SgUrlSpan stem = sg_url_stem(site->urls[page].url);
    for (uint32_t other = page - (page > 0); other <= page + 1; other++)
        if (other != page && other < sg_site_page_count(site) &&
            strncmp(site->urls[other].url, stem.start, stem.length) == 0 &&
            site->urls[other].url[stem.length] == '/')
            return true;
    return false;
}

static unsigned count_segments(const char *url) {
    SgUrlSpan stem = sg_url_stem(sg_address_of(url).path);
    unsigned count = 0;
    for (size_t i = 0; i < stem.length; i++)
        count += stem.start[i] == '/';
    return count;
}

static SgUrlShape *shapes_of(const SgSite *site) {
    SgUrlShape *shapes = g_new0(SgUrlShape, (size_t)sg_site_page_count(site) + 1);
    for (uint32_t page = 0; page < sg_site_page_count(site); page++) {
        shapes[page] = sg_url_shape(site->urls[page].url);
        /* Deep in a site, "Category" is as likely the subject of an article. */
        if ((shapes[page] == SG_SHAPE_YEAR && !has_descendants(site, page)) ||
            (shapes[page] == SG_SHAPE_INDEX && count_segments(site->urls[page].url) > 2))
            shapes[page] = SG_SHAPE_PLAIN;
    }
    return shapes;
}

bool sg_is_linked_everywhere(const SgGraph *graph, uint32_t page) {
    return page < graph->node_count &&
           2 * (uint64_t)sg_graph_outdegree(sg_graph_reversed(graph), page) > graph->node_count;
}

/* A manual may describe HTML under /tags/. So the addresses of one shape are listings only if most
 * of these pages lead to pages of another shape, beside those in the menus. */
static void confirm_listing_shapes(const SgRoleEvidence *evidence, bool *is_confirmed) {
    const SgSite *site = evidence->site;
    const SgUrlShape *shapes = evidence->shapes;
    uint32_t page_count = evidence->roles->page_count;
    g_autofree bool *has_items = g_new0(bool, (size_t)page_count + 1);
    for (size_t i = 0; i < site->links->count; i++) {
        const SgLink *link = &site->links->items[i];
        if (link->source >= page_count || !listing_shapes[shapes[link->source]].is_listing ||
            link->flags & SG_LINK_IN_TEMPLATE)
            continue;
        uint32_t item = sg_url_landing(site->urls, link->target);
        has_items[link->source] |= item < page_count && item != site->start &&
                                   shapes[item] != shapes[link->source] &&
                                   !sg_is_linked_everywhere(site->graph, item);
    }
    int64_t votes[SG_URL_SHAPE_COUNT] = {0};
    for (uint32_t page = 0; page < page_count; page++)
        if (evidence->roles->pages[page].role != SG_ROLE_PAGINATION)
            votes[shapes[page]] += has_items[page] ? 1 : -1;
    for (SgUrlShape shape = 0; shape < SG_URL_SHAPE_COUNT; shape++)
        is_confirmed[shape] = listing_shapes[shape].is_listing && votes[shape] >= 0;
}

/* Within a folder other than a language's, "search" or "license" may be the subject of an article.
 */
static bool is_utility(const SgRoleEvidence *evidence, uint32_t page) {
    if (evidence->shapes[page] != SG_SHAPE_UTILITY)
        return false;
    SgUrlSpan stem = sg_url_stem(sg_address_of(evidence->site->urls[page].url).path);
    size_t folder_length = stem.length - sg_stem_name(stem).length;
    return folder_length <= strlen("/de/") || sg_is_linked_everywhere(evidence->site->graph, page);
}

static SgPageRole role_of(const SgRoleEvidence *evidence, const bool *is_confirmed, uint32_t page) {
    SgPageType declared = sg_declared_type(evidence->roles, page);
    SgUrlShape shape = evidence->shapes[page];
    SgPageRole role = {SG_ROLE_CONTENT, .parent = SG_NONE};
    if (shape == SG_SHAPE_ROOT)
        role.role = SG_ROLE_HOME;
    else if (declared == SG_DECLARES_UTILITY || is_utility(evidence, page))
        role.role = SG_ROLE_UTILITY;
    else if (is_confirmed[shape] && declared != SG_DECLARES_CONTENT)
        role = (SgPageRole){SG_ROLE_LISTING, listing_shapes[shape].kind, .parent = SG_NONE};
    else if (declared == SG_DECLARES_COLLECTION)
        role.role = SG_ROLE_LISTING;
    return role;
}

/* An article may run over several pages too, as may its comments. */
static void mark_first_pages_as_listings(const SgRoleEvidence *evidence) {
    SgRoles *roles = evidence->roles;
    for (uint32_t page = 0; page < roles->page_count; page++) {
        if (roles->pages[page].role != SG_ROLE_PAGINATION)
            continue;
        uint32_t first = roles->pages[page].parent;
        roles->pages[first].has_pagination = true;
        SgPageType declared = sg_declared_type(roles, first);
        bool is_article = declared == SG_DECLARES_CONTENT ||
                          declared == SG_DECLARES_OPEN_GRAPH_ARTICLE ||
                          strstr(evidence->site->urls[page].url, "/comment-page-");
        if (roles->pages[first].role == SG_ROLE_CONTENT && !is_article)
            roles->pages[first].role = SG_ROLE_LISTING;
    }
}

/* One series may begin on a later page of another, as in /page/2/?start=20. */
static void join_nested_series(SgRoles *roles) {
    for (uint32_t page = 0; page < roles->page_count; page++) {
        uint32_t *parent = &roles->pages[page].parent;
        while (*parent != SG_NONE && roles->pages[*parent].parent != SG_NONE)
            *parent = roles->pages[*parent].parent;
    }
}

static void assign_roles(const SgRoleEvidence *evidence) {
    SgRoles *roles = evidence->roles;
    for (uint32_t page = 0; page < roles->page_count; page++)
        roles->pages[page].parent = SG_NONE;
    sg_find_numbered_pages(evidence);
    sg_find_next_pages(evidence);
    join_nested_series(roles);

    bool is_confirmed[SG_URL_SHAPE_COUNT];
    confirm_listing_shapes(evidence, is_confirmed);
    bool has_home = false;
    for (uint32_t page = 0; page < roles->page_count; page++) {
        if (roles->pages[page].role != SG_ROLE_PAGINATION)
            roles->pages[page] = role_of(evidence, is_confirmed, page);
        has_home |= roles->pages[page].role == SG_ROLE_HOME;
    }
    if (!has_home && evidence->site->start != SG_NONE)
        roles->pages[evidence->site->start] = (SgPageRole){SG_ROLE_HOME, .parent = SG_NONE};
    mark_first_pages_as_listings(evidence);
    sg_find_attachments(evidence);
}

SgRoles *sg_roles_new(SgSite *site, unsigned threads, GError **error) {
    if (!sg_site_urls(site, error) || !sg_site_links(site, error))
        return NULL;
    g_autoptr(SgRoles) roles = g_new0(SgRoles, 1);
    roles->page_count = sg_site_page_count(site);
    roles->pages = g_new0(SgPageRole, (size_t)roles->page_count + 1);
    if (!sg_read_declarations(site, threads, roles, error))
        return NULL;
    g_autofree SgUrlShape *shapes = shapes_of(site);
    assign_roles(&(SgRoleEvidence){site, shapes, roles});
    return g_steal_pointer(&roles);
}

void sg_roles_free(SgRoles *roles) {
    if (!roles)
        return;
    for (uint32_t page = 0; roles->declared && page < roles->page_count; page++)
        g_strfreev(roles->declared[page].trail);
    g_free(roles->declared);
    g_free(roles->pages);
    g_free(roles);
}
