#include "api/analysis/page_sections.h"

#include "api/analysis/view_filter.h"
#include "graph/address.h"
#include "metrics/sections.h"
#include "metrics/site_tree.h"

/* Writes the sections of the rows of `view` into `sections`, which is by URL. */
static bool assign_sections(SgAnalysis *analysis, const SgView *view, const char **sections,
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

static const char **compute_sections(SgAnalysis *analysis, GError **error) {
    SgSite *site = analysis->site;
    const char *only = analysis->options.only;
    g_autofree const char **sections = g_new0(const char *, (size_t)site->url_count + 1);
    SgNodeChoice nodes = analysis->options.nodes;
    g_autoptr(SgView) view = sg_site_urls(site, error) ? sg_view_new(site, nodes, error) : NULL;
    if (!view || !assign_sections(analysis, view, sections, error))
        return NULL;
    /* A page has the same section whether or not other URLs are nodes too. */
    g_autoptr(SgView) pages =
        nodes == SG_NODES_ALL ? sg_view_new(site, SG_NODES_PAGES, error) : NULL;
    if (pages && !assign_sections(analysis, pages, sections, error))
        return NULL;
    const SgSectionRules *rules = analysis->options.section_rules;
    if (rules) {
        sg_apply_section_rules(rules, view, analysis->roles, analysis->names, sections);
        analysis->has_named_sections = true;
        return g_steal_pointer(&sections);
    }
    if (only && !sg_view_keep_matching(view, only, error))
        return NULL;
    if (only && is_one_section(view, sections) && !assign_sections(analysis, view, sections, error))
        return NULL;
    return g_steal_pointer(&sections);
}

const char *const *sg_analysis_sections(SgAnalysis *analysis, GError **error) {
    if (!analysis->sections)
        analysis->sections = compute_sections(analysis, error);
    return analysis->sections;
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

const uint32_t *sg_analysis_parents(SgAnalysis *analysis, GError **error) {
    if (analysis->parents)
        return analysis->parents;
    g_autofree const char **sections = sg_group_names(analysis, SG_GROUP_SECTION, error);
    if (sections)
        analysis->parents = sg_site_tree(analysis->view, analysis->roles, sections);
    return analysis->parents;
}
