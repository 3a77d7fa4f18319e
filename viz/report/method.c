/* The report's definitions of terms, and how the crawl and the figures were made. */
#include "viz/report/parts.h"
#include "viz/report/table.h"
#include "viz/wording.h"

enum { HEIGHT_WITH_METHOD = 500 };

static const char *const definitions[][2] = {
    {"Page", "An address of the site that answered with HTML, that links lead to from the start "
             "page, and that is neither a copy of another page nor a tool of the site's software. "
             "In an imported graph, any node."},
    {"Link", "One page links to another. Several links from one page to the same other count once, "
             "and a link to a redirect or a copy counts for the page behind it."},
    {"Indexable",
     "Search engines may list the page: neither noindex nor robots.txt forbids it, and "
     "it names no other page as the original (its canonical URL)."},
    {"Click depth", "The fewest clicks from the start page to a page."},
    {"Inlinks, outlinks", "The number of pages that link to a page, and that it links to."},
    {"Diameter", "The most clicks that the shortest path from one page to another takes. Pairs "
                 "without a path are left out."},
    {"Average path length",
     "The mean length of the shortest paths, over the ordered pairs of pages that have one."},
    {"Average degree", "With n pages and m links, m / n."},
    {"Density", "The share of all possible links that exist: m / (n × (n − 1)). It falls as a site "
                "grows, so compare it only between sites of similar size."},
    {"PageRank", "The share of their time that visitors who click links at random would spend on "
                 "a page. The shares of all pages add up to 100%."},
    {"Section", "A group of pages that belong together: those of one folder, of one of the site's "
                "own categories or, failing both, those that link most to each other."},
    {"Orphan", "A page that a sitemap, a list or a folder names, but that no links lead to from "
               "the start page. It counts in no figure, but may be among the pages that a finding "
               "affects. The findings leave out those that need no link, such as archives, error "
               "pages and pages hidden from search engines."},
};

void sg_report_definitions(SgFlow *flow, const SgReport *report G_GNUC_UNUSED,
                           const SgScene *scene G_GNUC_UNUSED) {
    sg_flow_heading(flow, "Definitions", "The figures are those of Gephi for a directed graph.",
                    HEIGHT_WITH_METHOD);
    for (size_t i = 0; i < G_N_ELEMENTS(definitions); i++)
        sg_flow_definition(flow, definitions[i][0], definitions[i][1]);
}

static void add_fact(SgFlow *flow, const char *term, const char *text) {
    if (text && *text)
        sg_flow_definition(flow, term, text);
}

static char *describe_paths(const SgReport *report) {
    const SgCell *engine = sg_table_cells(report->figures, "engine");
    if (sg_report_figure(report, "sampled") == 1)
        return g_strdup_printf(
            "From a sample of pages. With 95%% confidence, the average is right to within %s "
            "clicks, and the share of connected pairs to within %s points.",
            sg_decimal(sg_report_figure(report, "average_path_length_error")).text,
            sg_decimal(100 * sg_report_figure(report, "connected_pairs_error")).text);
    return engine && engine->text
               ? g_strdup_printf("Exact, from every page to every other (engine: %s).",
                                 engine->text)
               : NULL;
}

void sg_report_method(SgFlow *flow, const SgReport *report, const SgScene *scene) {
    const SgSiteInfo *site = flow->site;
    g_auto(GStrv) lines = g_strsplit(site->settings ? site->settings : "", "\n", -1);
    g_autofree char *settings =
        g_strjoinv("; ", lines + (lines[0] && g_strcmp0(lines[0], site->start_url) == 0));
    if (g_str_has_suffix(settings, "; "))
        settings[strlen(settings) - 2] = '\0';
    g_autofree char *paths = describe_paths(report);

    g_autoptr(GDateTime) time = sg_parse_time(site->time);
    g_autofree char *started =
        time ? g_strdup_printf("%s, %02d:%02d UTC", sg_date(site->time).text,
                               g_date_time_get_hour(time), g_date_time_get_minute(time))
             : NULL;

    sg_flow_heading(flow, "Method", NULL, SG_TABLE_START_HEIGHT);
    add_fact(flow, "Start page", site->start_url);
    add_fact(flow, "Started", started);
    add_fact(flow, "Settings", settings);
    add_fact(flow, "Incomplete", site->incomplete);
    add_fact(flow, "Scope", scene->map->scope);
    add_fact(flow, "Path lengths", paths);
    add_fact(flow, "Map layout", scene->map->layout);
    add_fact(flow, "Made with", "sitegraph " SG_VERSION);
}
