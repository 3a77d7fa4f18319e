#include "api/option_groups.h"

#include "api/analysis/options.h"
#include "api/outputs/outputs.h"
#include "api/search/text_options.h"
#include "graph/data/read.h"
#include "page/extraction.h"
#include "viz/report/writer.h"

// clang-format off
#define GROUP(name, ...) {.title = (name), .options = (const SgOption[]){__VA_ARGS__, {0}}}
// clang-format on
#define ANALYSIS(...) SG_OPTION(SgAnalysisOptions, __VA_ARGS__)
#define OUTPUT(...) SG_OPTION(SgOutputOptions, __VA_ARGS__)
#define THREADS_HELP "The number of threads (default: one for each processor)"
#define SPEED_OPTIONS                                                                              \
    ANALYSIS(exact, "exact", NULL, flag, "Never estimate from a sample, however long it takes"),   \
        ANALYSIS(threads, "threads", "N", workers, THREADS_HELP)
#define MATCH_COLUMN_OPTIONS                                                                       \
    ANALYSIS(patterns, "patterns", "FILE", patterns,                                               \
             "Count and mark the matches of these patterns"),                                      \
        ANALYSIS(language, "language", "CODE", language,                                           \
                 "The language of all pages (default: each page's own)")

static void clear_section_rules(void *field) {
    g_clear_pointer((SgSectionRules **)field, sg_section_rules_free);
}

static bool parse_section_rules(const SgOption *option G_GNUC_UNUSED, const char *text, void *field,
                                GError **error) {
    clear_section_rules(field);
    return (*(SgSectionRules **)field = sg_section_rules_read(text, error));
}

static const SgOptionType sg_section_rules_option = {parse_section_rules, clear_section_rules};

static void clear_data(void *field) {
    g_clear_pointer((SgUserData **)field, sg_user_data_free);
}

static bool parse_data(const SgOption *option G_GNUC_UNUSED, const char *text, void *field,
                       GError **error) {
    SgUserData **data = field;
    SgDataFile *file = sg_data_file_read(text, error);
    if (file && !*data)
        *data = sg_user_data_new();
    if (file)
        g_ptr_array_add((*data)->files, file);
    return file;
}

static const SgOptionType sg_data_option = {parse_data, clear_data};

static bool parse_extraction(const SgOption *option, const char *text, void *field,
                             GError **error) {
    g_autoptr(SgExtractor) trial = sg_extractor_new((char *[]){(char *)text, NULL}, error);
    return trial && sg_texts_option.parse(option, text, field, error);
}

static const SgOptionType sg_extraction_option = {parse_extraction, sg_option_clear_texts};

#define DATA_OPTIONS                                                                               \
    ANALYSIS(data, "data", "FILE", data, "Your numbers by URL: a CSV export or an access log"),    \
        ANALYSIS(extractions, "extract", "NAME=XPATH", extraction,                                 \
                 "Make a column of what this finds on each page"),                                 \
        ANALYSIS(weight, "weight", "COLUMN", text,                                                 \
                 "The column that ranks results (default: clicks or visits)")
#define SECTIONS_OPTION                                                                            \
    ANALYSIS(section_rules, "sections", "FILE", section_rules,                                     \
             "Your own sections: a 'name: regex' on each line")

const SgOptionGroup sg_sections_group = GROUP("Graph", SECTIONS_OPTION, DATA_OPTIONS);

const SgOptionGroup sg_scope_group = GROUP(
    "Graph", ANALYSIS(include, "include", "REGEX", texts, "Show only URLs that match one of these"),
    ANALYSIS(exclude, "exclude", "REGEX", texts, "Show no URL that matches one of these"),
    SECTIONS_OPTION, DATA_OPTIONS);

const SgOptionGroup sg_match_columns_group = GROUP("Text", MATCH_COLUMN_OPTIONS);

const SgOptionGroup sg_view_group = GROUP(
    "Graph",
    ANALYSIS(nodes, "nodes", "WHICH", choice, "The URLs that are nodes",
             .choices = sg_node_choice_names),
    ANALYSIS(links, "links", "WHICH", choice, "With or without template links",
             .choices = sg_link_choice_names),
    ANALYSIS(only, "only", "REGEX", text, "Keep only the URLs that match"),
    ANALYSIS(around, "around", "URL", text, "Keep only this page and its neighbours"),
    ANALYSIS(radius, "radius", "N", positive, "The distance in links for `around` (default 1)"),
    ANALYSIS(group, "group", "BY", choice, "Merge the pages of each section or host into one node",
             .choices = sg_grouping_names),
    SPEED_OPTIONS);

const SgOptionGroup sg_speed_group = GROUP("Speed", SPEED_OPTIONS);

const SgOptionGroup sg_engine_group =
    GROUP("Graph", ANALYSIS(engine, "engine", "NAME", choice,
                            "The algorithm for all shortest paths", .choices = sg_engine_names));

const SgOptionGroup sg_layout_group = GROUP(
    "Map",
    ANALYSIS(layout, "layout", "NAME", choice, "How pages are placed", .choices = sg_layout_names),
    ANALYSIS(seed, "seed", "N", count, "The random seed of the layout"));

const SgOptionGroup sg_style_group =
    GROUP("Map",
          ANALYSIS(style.color_by, "color-by", "COLUMN", text,
                   "The column that colours the pages (default section)"),
          ANALYSIS(style.size_by, "size-by", "COLUMN", text,
                   "The column that sizes the pages (default pagerank)"),
          MATCH_COLUMN_OPTIONS);

const SgOptionGroup sg_gexf_group =
    GROUP("Output", OUTPUT(gexf_version, "gexf-version", "V", choice, "The version of GEXF",
                           .choices = sg_gexf_version_names));

const SgOptionGroup sg_export_group = GROUP(
    "Output", OUTPUT(matrix, "matrix", NULL, flag, "Write the adjacency matrix, not the edge list"),
    OUTPUT(columns, "columns", "A,B,...", names, "More columns for the nodes of GEXF and GraphML"),
    OUTPUT(base_url, "base-url", "URL", text, "The site's public address, for a sitemap"));

const SgOptionGroup sg_compare_group =
    GROUP("Output", OUTPUT(old_store, "compare", "OLD", path,
                           "Write the migration report: what changed since this store"));

const SgOptionGroup sg_size_group = GROUP(
    "Output", OUTPUT(width, "width", "N", positive, "The width of the map, in pixels or points"),
    OUTPUT(height, "height", "N", positive, "The height of the map"));

const SgOptionGroup sg_title_group =
    GROUP("Output", OUTPUT(title, "title", "TEXT", text,
                           "The site's name in maps and reports (default: its host)"));

const SgOptionGroup sg_paper_group =
    GROUP("Output", OUTPUT(paper, "paper", "SIZE", choice, "The paper size of the report",
                           .choices = sg_paper_names));

const SgOptionGroup sg_output_group =
    GROUP("Output", {"output", "PATH", &sg_path_option, .help = "Where to write", .letter = 'o'});

const SgOptionGroup sg_threads_group =
    GROUP("Speed", {"threads", "N", &sg_workers_option, .help = THREADS_HELP});
