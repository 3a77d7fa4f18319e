#include "api/outputs/review.h"

#include "api/outputs/drawing.h"
#include "api/search/excerpt.h"
#include "graph/left_out.h"
#include "viz/report/writer.h"

enum { PRIORITY_COUNT = 5, SUGGESTION_COUNT = 10 };

static bool compute_from_links(SgReview *review, SgAnalysis *analysis, GError **error) {
    SgMap map;
    g_autoptr(SgTable) nodes = sg_analysis_map(analysis, &map, error);
    if (!nodes || !sg_analysis_figures(analysis, error))
        return false;
    for (SgCheckId check = 0; check < SG_CHECK_COUNT; check++)
        if (!sg_analysis_require(analysis, sg_checks[check].columns, error))
            return false;
    review->suggestions = sg_suggestions_table(analysis, SUGGESTION_COUNT, error);
    return review->suggestions;
}

bool sg_review_prepare(SgReview *review, SgAnalysis *analysis, GError **error) {
    /* The user's columns come first: a wrong name fails at once, and `words` reads the pages. */
    const SgStyleOptions *style = &analysis->options.style;
    const char *const names[] = {"url", style->color_by ? style->color_by : "url", style->size_by,
                                 NULL};
    if (!sg_analysis_require(analysis, names, error))
        return false;
    bool has_text = !sg_check_obstacle(SG_CHECK_DUPLICATE_CONTENT, analysis->site);
    GThread *reader = has_text ? sg_analysis_start_content(analysis, true) : NULL;
    bool computed = compute_from_links(review, analysis, error);
    return sg_analysis_join_content(reader, computed, error);
}

/* The start of a long passage might not show its hit. */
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

bool sg_review_finish(SgReview *review, SgAnalysis *analysis, GError **error) {
    review->audit = sg_audit(analysis, &(SgAuditOptions){0}, error);
    if (!review->audit)
        return false;
    review->priorities = sg_findings_priorities(review->audit, PRIORITY_COUNT);
    review->checks = sg_findings_summary(review->audit);
    review->findings = sg_findings_table(review->audit);
    review->left_out = sg_left_out_table(analysis->site, error);
    if (!review->left_out)
        return false;
    if (analysis->matches) {
        review->patterns = sg_matches_summary(analysis->matches);
        review->matches = table_of_excerpts(analysis->matches);
    }
    return true;
}

void sg_review_clear(SgReview *review) {
    sg_table_free(review->priorities);
    sg_table_free(review->checks);
    sg_table_free(review->findings);
    sg_table_free(review->suggestions);
    sg_table_free(review->left_out);
    sg_table_free(review->patterns);
    sg_table_free(review->matches);
    g_clear_pointer(&review->audit, sg_findings_free);
}

bool sg_review_write(const SgReview *review, SgAnalysis *analysis, const SgMigration *migration,
                     const SgOutputOptions *options, SgPictureFormat format, FILE *stream,
                     GError **error) {
    g_auto(SgDrawing) drawing = {0};
    if (!sg_drawing_fill(&drawing, analysis, options, error))
        return false;
    SgReport report = {
        .map = &drawing.map,
        .figures = analysis->figures->summary,
        .path_lengths = analysis->figures->path_lengths,
        .priorities = review->priorities,
        .checks = review->checks,
        .findings = review->findings,
        .suggestions = review->suggestions,
        .patterns = review->patterns,
        .matches = review->matches,
        .left_out = review->left_out,
        .migration = migration,
        .is_filtered = analysis->filter != NULL,
        .paper = options->paper,
    };
    return sg_report_write(&report, format, stream, error);
}

bool sg_write_report(SgAnalysis *analysis, const SgOutputOptions *options, const char *path,
                     FILE *stream, GError **error) {
    int format = sg_choose_extension(path, (const char *[]){SG_PICTURE_EXTENSIONS, NULL}, error);
    g_auto(SgReview) review = {0};
    return format >= 0 && sg_review_prepare(&review, analysis, error) &&
           sg_review_finish(&review, analysis, error) &&
           sg_review_write(&review, analysis, NULL, options, (SgPictureFormat)format, stream,
                           error);
}
