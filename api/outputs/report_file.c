#include "api/outputs/report_file.h"

#include "api/audit/headline.h"
#include "api/audit/site_text.h"
#include "api/audit/suggesting.h"
#include "api/outputs/drawing.h"
#include "api/outputs/report_findings.h"
#include "api/search/excerpt.h"
#include "graph/left_out.h"
#include "viz/report/writer.h"

static bool compute_from_links(SgReportData *report_data, SgAnalysis *analysis, GError **error) {
    /* Communities and the layout take the most memory, so they come before the other columns. */
    if (!sg_analysis_require(analysis, (const char *[]){"community", NULL}, error))
        return false;
    SgMap map;
    g_autoptr(SgTable) nodes = sg_analysis_map(analysis, &map, error);
    if (!nodes || !sg_analysis_figures(analysis, error) || !sg_analysis_parents(analysis, error) ||
        !sg_analysis_require(analysis, (const char *[]){"indexable", NULL}, error))
        return false;
    for (SgCheckId check = 0; check < SG_CHECK_COUNT; check++)
        if (!sg_analysis_require(analysis, sg_checks[check].columns, error))
            return false;
    report_data->suggestions = sg_suggestions_table(analysis, SG_DEFAULT_SUGGESTION_COUNT, error);
    return report_data->suggestions;
}

typedef struct {
    SgReportData *report_data;
    SgAnalysis *analysis;
} TopicJob;

/* A thread function: it frees the job, and returns a GError or NULL. */
static void *find_topic_links(void *data) {
    g_autofree TopicJob *job = data;
    GError *error = NULL;
    job->report_data->topic_links =
        sg_main_topic_suggestions(job->analysis, &job->report_data->topic_pages, &error);
    return error;
}

static void start_topic_links(SgReportData *report_data, SgAnalysis *analysis) {
    TopicJob *job = g_memdup2(&(TopicJob){report_data, analysis}, sizeof *job);
    report_data->topic_finder = g_thread_new("topics", find_topic_links, job);
}

static bool finish_topic_links(SgReportData *report_data, SgAnalysis *analysis, GError **error) {
    if (report_data->topic_finder)
        return sg_analysis_join_content(g_steal_pointer(&report_data->topic_finder), true, error);
    report_data->topic_links =
        sg_main_topic_suggestions(analysis, &report_data->topic_pages, error);
    return report_data->topic_links;
}

bool sg_report_data_prepare(SgReportData *report_data, SgAnalysis *analysis, GError **error) {
    /* The user's columns come first: a wrong name fails at once, and `words` reads the pages. */
    const SgStyleOptions *style = &analysis->options.style;
    const char *const names[] = {"url", style->color_by ? style->color_by : "url", style->size_by,
                                 NULL};
    if (!sg_analysis_require(analysis, names, error))
        return false;
    bool has_text = !sg_check_obstacle(SG_CHECK_DUPLICATE_CONTENT, analysis->site);
    GThread *reader = has_text ? sg_analysis_start_content(analysis, true) : NULL;
    if (has_text && !sg_analysis_is_sequential(analysis))
        start_topic_links(report_data, analysis);
    bool computed = compute_from_links(report_data, analysis, error);
    return sg_analysis_join_content(reader, computed, error);
}

/* Cuts each passage around its hit, which the start of a long one might not show. */
static SgTable *table_of_excerpts(const SgMatches *matches) {
    SgTable *table = sg_matches_table(matches, false);
    SgCell *texts = sg_table_find(table, "text")->cells;
    for (size_t row = 0; row < table->row_count; row++) {
        const SgMatch *match = &g_array_index(matches->items, SgSiteMatch, row).match;
        g_autofree char *excerpt =
            sg_excerpt(match->piece.text, match->hits, match->hit_count, SG_SNIPPET_LENGTH, false);
        texts[row].text = sg_table_keep(table, excerpt);
    }
    return table;
}

bool sg_report_data_finish(SgReportData *report_data, SgAnalysis *analysis, GError **error) {
    report_data->audit = sg_audit(analysis, &(SgAuditOptions){0}, error);
    if (!report_data->audit)
        return false;
    report_data->priorities = sg_findings_priorities(report_data->audit, SG_PRIORITY_COUNT);
    report_data->checks = sg_report_checks_table(report_data->audit);
    report_data->findings = sg_report_findings_table(report_data->audit);
    if (!(report_data->headline = sg_headline_figures(analysis, report_data->audit, error)) ||
        !(report_data->left_out = sg_left_out_table(analysis->site, error)) ||
        !finish_topic_links(report_data, analysis, error))
        return false;
    if (analysis->matches) {
        report_data->patterns = sg_matches_summary(analysis->matches);
        report_data->matches = table_of_excerpts(analysis->matches);
    }
    return true;
}

void sg_report_data_clear(SgReportData *report_data) {
    sg_analysis_join_content(g_steal_pointer(&report_data->topic_finder), true, NULL);
    sg_table_free(report_data->headline);
    sg_table_free(report_data->priorities);
    sg_table_free(report_data->checks);
    sg_table_free(report_data->findings);
    sg_table_free(report_data->suggestions);
    sg_table_free(report_data->topic_links);
    sg_table_free(report_data->left_out);
    sg_table_free(report_data->patterns);
    sg_table_free(report_data->matches);
    g_clear_pointer(&report_data->audit, sg_findings_free);
}

/* A new table of the column `weight`, by node. NULL without weights. */
static SgTable *table_of_weights(const SgAnalysis *analysis) {
    const SgWeights *weights = analysis->weights;
    if (!weights)
        return NULL;
    SgTable *table = sg_table_new(analysis->view->graph->node_count);
    SgCell *cells = sg_weights_add_column(table, weights);
    for (size_t node = 0; node < table->row_count; node++)
        cells[node] = sg_weights_cell(weights, weights->of_url[analysis->view->urls[node]]);
    return table;
}

bool sg_report_data_write(const SgReportData *report_data, SgAnalysis *analysis,
                          const SgMigration *migration, const SgOutputOptions *options,
                          SgPictureFormat format, FILE *stream, GError **error) {
    g_auto(SgDrawing) drawing = {0};
    if (!sg_drawing_fill(&drawing, analysis, options, error))
        return false;
    g_autoptr(SgTable) weights = table_of_weights(analysis);
    SgReport report = {
        .map = &drawing.map,
        .figures = analysis->figures->summary,
        .path_lengths = analysis->figures->path_lengths,
        .headline = report_data->headline,
        .priorities = report_data->priorities,
        .checks = report_data->checks,
        .findings = report_data->findings,
        .suggestions = report_data->suggestions,
        .topic_links = sg_site_has_text(analysis->site) ? report_data->topic_links : NULL,
        .topic_pages = report_data->topic_pages,
        .weight = weights ? analysis->weights->name : NULL,
        .page_weights = weights,
        .patterns = report_data->patterns,
        .matches = report_data->matches,
        .left_out = report_data->left_out,
        .migration = migration,
        .is_filtered = analysis->filter != NULL,
        .workbook = report_data->workbook,
        .paper = options->paper,
    };
    sg_analysis_suspend_links(analysis);
    bool is_written = sg_report_write(&report, format, stream, error);
    return sg_analysis_resume_links(analysis, is_written, error);
}

bool sg_write_report(SgAnalysis *analysis, const SgOutputOptions *options, const char *path,
                     FILE *stream, GError **error) {
    int format = sg_choose_extension(path, (const char *[]){SG_PICTURE_EXTENSIONS, NULL}, error);
    g_auto(SgReportData) report_data = {0};
    return format >= 0 && sg_report_data_prepare(&report_data, analysis, error) &&
           sg_report_data_finish(&report_data, analysis, error) &&
           sg_report_data_write(&report_data, analysis, NULL, options, (SgPictureFormat)format,
                                stream, error);
}
