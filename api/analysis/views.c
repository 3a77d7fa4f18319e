#include "api/analysis/views.h"

#include "api/analysis/lookup.h"
#include "base/error.h"
#include "graph/address.h"
#include "graph/settings.h"
#include "graph/url_filter.h"
#include "metrics/sections.h"

#include <string.h>

const char *const sg_link_choice_names[] = {"all", "content", NULL};
const char *const sg_grouping_names[] = {"none", "section", "host", NULL};

const bool *sg_links_left_out(const SgAnalysis *analysis) {
    return analysis->options.links == SG_LINKS_CONTENT ? analysis->template_links : NULL;
}

/* Where the start page is cut away, the kept page nearest to it takes its place. */
static uint32_t entrance(const SgView *view, const bool *kept) {
    const SgSite *site = view->site;
    g_autofree uint32_t *depths = sg_graph_depths(site->graph, site->start, NULL);
    uint32_t nearest = SG_NONE;
    for (uint32_t page = 0, least = SG_NONE; page < site->graph->node_count; page++) {
        if (view->rows[page] != SG_NONE && kept[view->rows[page]] && depths[page] < least) {
            least = depths[page];
            nearest = view->rows[page];
        }
    }
    return nearest;
}

static bool keep_matching(SgView *view, const char *pattern, GError **error) {
    g_autoptr(GRegex) regex = sg_url_pattern_new(pattern, "`only`", error);
    const SgUrlRecord *urls = regex ? sg_site_urls(view->site, error) : NULL;
    if (!urls)
        return false;
    g_autofree bool *kept = g_new0(bool, (size_t)view->row_count + 1);
    for (uint32_t row = 0; row < view->row_count; row++)
        kept[row] = sg_url_first_match(&regex, 1, urls[view->urls[row]].url) == 0;
    if (!memchr(kept, true, view->row_count))
        return sg_fail(error, "`only` '%s' matches no page of %s", pattern, view->site->info.name);
    sg_view_keep(view, kept, entrance(view, kept));
    return true;
}

char *sg_describe_filter(const SgAnalysisOptions *options) {
    return sg_describe_url_filter(options->include, options->exclude);
}

static bool apply_filter(SgAnalysis *analysis, SgView *view, GError **error) {
    const SgUrlRecord *urls = sg_site_urls(view->site, error);
    if (!urls)
        return false;
    g_autofree bool *kept = g_new0(bool, (size_t)view->row_count + 1);
    for (uint32_t row = 0; row < view->row_count; row++)
        kept[row] = !sg_url_filter_refusal(analysis->filter, urls[view->urls[row]].url);
    if (!memchr(kept, true, view->row_count) && !analysis->options.may_be_empty) {
        g_autofree char *filter = sg_describe_filter(&analysis->options);
        return sg_fail(error, "%s leaves no page of %s", filter, view->site->info.name);
    }
    sg_view_keep(view, kept, entrance(view, kept));
    return true;
}

uint32_t sg_find_node(const SgView *view, const char *typed, GError **error) {
    uint32_t url = view->nodes == SG_NODES_ALL ? sg_lookup_url(view->site, typed, error)
                                               : sg_lookup_page(view->site, typed, error);
    if (url == SG_NONE)
        return SG_NONE;
    if (view->rows[url] < view->graph->node_count)
        return view->rows[url];
    const char *cause = "is left out by `include`, `exclude`, `only` or `around`";
    if (view->site->urls[url].kind == SG_URL_EXTERNAL)
        cause = "is external";
    else if (view->nodes == SG_NODES_PAGES && url >= view->site->graph->node_count)
        cause = "is an orphan: no path leads to it from the start page; `nodes` all includes it";
    sg_fail(error, "%s %s", view->site->urls[url].url, cause);
    return SG_NONE;
}

/* What the page leads to, and what leads to it. Turning round on the way would take in the whole
 * site at the first menu page. */
static bool keep_neighbourhood(SgView *view, const char *typed, uint32_t radius, GError **error) {
    uint32_t centre = sg_find_node(view, typed, error);
    if (centre == SG_NONE)
        return false;
    const SgGraph *reversed = sg_graph_reversed(view->graph);
    g_autofree uint32_t *from = sg_graph_depths(view->graph, centre, NULL);
    g_autofree uint32_t *to = sg_graph_depths(reversed, centre, NULL);
    g_autofree bool *kept = g_new0(bool, view->row_count);
    for (uint32_t v = 0; v < view->graph->node_count; v++)
        kept[v] = MIN(from[v], to[v]) <= MIN(radius, SG_NONE - 1);
    sg_view_keep(view, kept, centre);
    return true;
}

const char **sg_group_names(SgAnalysis *analysis, SgGrouping grouping, GError **error) {
    const SgView *view = analysis->view;
    if (grouping == SG_GROUP_HOST)
        return sg_site_urls(analysis->site, error)
                   ? sg_hosts_of(analysis->site, view, analysis->names)
                   : NULL;
    if (!sg_analysis_sections(analysis, error))
        return NULL;
    const char **names = g_new0(const char *, (size_t)view->row_count + 1);
    for (uint32_t row = 0; row < view->row_count; row++)
        names[row] = analysis->sections[view->urls[row]];
    return names;
}

static bool group_rows(SgAnalysis *analysis, GError **error) {
    g_autofree const char **names = sg_group_names(analysis, analysis->options.group, error);
    if (names)
        sg_view_collapse(analysis->view, names);
    return names;
}

bool sg_choose_view(SgAnalysis *analysis, GError **error) {
    const SgAnalysisOptions *options = &analysis->options;
    if (options->radius && !options->around)
        return sg_fail_usage(error, "`radius` needs `around` URL");
    if ((options->include || options->exclude) &&
        !(analysis->filter = sg_url_filter_new(options->include, options->exclude, error)))
        return false;
    SgView *view = analysis->view = sg_view_new(analysis->site, options->nodes, error);
    if (!view)
        return false;
    if (options->links == SG_LINKS_CONTENT) {
        if (!sg_analysis_template_links(analysis, error))
            return false;
        if (memchr(analysis->template_links, true, analysis->site->links->count))
            sg_view_leave_out(view, analysis->template_links);
    }
    return (!analysis->filter || apply_filter(analysis, view, error)) &&
           (!options->only || keep_matching(view, options->only, error)) &&
           (!options->around ||
            keep_neighbourhood(view, options->around, MAX(options->radius, 1), error)) &&
           (options->group == SG_GROUP_NONE || group_rows(analysis, error));
}

/* Writes the sections of the rows of `view` into `sections`, which is by URL. */
static bool divide(SgAnalysis *analysis, const SgView *view, const char **sections,
                   GError **error) {
    const SgRoles *roles = sg_analysis_roles(analysis, error);
    return roles && sg_divide_site(view, roles, analysis->names, sections,
                                   &analysis->has_named_sections, error);
}

static bool is_one_section(const SgView *view, const char *const *sections) {
    for (uint32_t row = 1; row < view->row_count; row++)
        if (view->urls[row] < sg_site_page_count(view->site) &&
            sections[view->urls[row]] != sections[view->urls[0]])
            return false;
    return true;
}

const char **sg_choose_sections(SgAnalysis *analysis, GError **error) {
    SgSite *site = analysis->site;
    const char *only = analysis->options.only;
    g_autofree const char **sections = g_new0(const char *, (size_t)site->url_count + 1);
    SgNodeChoice nodes = analysis->options.nodes;
    g_autoptr(SgView) view = sg_site_urls(site, error) ? sg_view_new(site, nodes, error) : NULL;
    if (!view || !divide(analysis, view, sections, error))
        return NULL;
    /* Further URLs must move no page to another community. */
    g_autoptr(SgView) pages =
        nodes == SG_NODES_ALL ? sg_view_new(site, SG_NODES_PAGES, error) : NULL;
    if (pages && !divide(analysis, pages, sections, error))
        return NULL;
    const SgSectionRules *rules = analysis->options.section_rules;
    if (rules) {
        sg_apply_section_rules(rules, view, analysis->roles, analysis->names, sections);
        analysis->has_named_sections = true;
        return g_steal_pointer(&sections);
    }
    if (only && !keep_matching(view, only, error))
        return NULL;
    if (only && is_one_section(view, sections) && !divide(analysis, view, sections, error))
        return NULL;
    return g_steal_pointer(&sections);
}

char **sg_unused_sections(const SgAnalysis *analysis) {
    const SgSectionRules *rules = analysis->sections ? analysis->options.section_rules : NULL;
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t url = 0; rules && url < analysis->site->url_count; url++)
        if (analysis->sections[url])
            g_hash_table_add(known, (void *)analysis->sections[url]);
    g_autoptr(GStrvBuilder) unused = g_strv_builder_new();
    for (guint i = 0; rules && i < rules->names->len; i++)
        if (g_hash_table_add(known, rules->names->pdata[i]))
            g_strv_builder_add(unused, rules->names->pdata[i]);
    return g_strv_builder_end(unused);
}
