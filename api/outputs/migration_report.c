#include "api/outputs/migration_report.h"

#include "api/audit/headline.h"
#include "api/outputs/drawing.h"
#include "api/outputs/report_file.h"
#include "base/error.h"

/* One version of the site with the view that its map shows, and the other version. */
typedef struct {
    const SgVersion *own, *other;
    const SgView *view;
    SgMigrationStatus if_unpaired;
} Side;

/* The corresponding URL of the other version, or SG_NONE. The pairing knows each page by one of its
 * URLs; any other node is matched by its path. */
static uint32_t counterpart(const Side *side, uint32_t url) {
    const SgVersion *own = side->own;
    if (url >= own->page_count || own->representatives[url] != url)
        return own->paths[url] ? sg_version_find(side->other, own->paths[url]) : SG_NONE;
    uint32_t partner = own->partners[url];
    return partner != SG_NONE && side->other->partners[partner] == url ? partner : SG_NONE;
}

/* Whether the other crawl covered the URL, and would also count it as a page. */
static bool is_compared(const SgVersion *version, uint32_t url) {
    return url < version->page_count && !version->unknown[url] && !version->ignored[url] &&
           (version->representatives[url] == url || !sg_version_is_copy(version, url));
}

static SgMigrationStatus fate_of(const Side *side, uint32_t url) {
    uint32_t other = counterpart(side, url);
    if (other == SG_NONE)
        return is_compared(side->own, url) ? side->if_unpaired : SG_PAGE_UNKNOWN;
    if (side->view->nodes == SG_NODES_PAGES && other >= side->other->site->graph->node_count &&
        is_compared(side->own, url) && side->own->is_node[url])
        return side->if_unpaired; /* No link leads to it there. */
    g_autofree char *path = sg_path_without_index(side->own->paths[url]);
    g_autofree char *other_path = sg_path_without_index(side->other->paths[other]);
    return g_str_equal(path, other_path) ? SG_PAGE_KEPT : SG_PAGE_MOVED;
}

static SgMigrationStatus *fates_of(const Side *side) {
    uint32_t count = side->view->graph->node_count;
    SgMigrationStatus *statuses = g_new0(SgMigrationStatus, count + 1);
    for (uint32_t node = 0; node < count; node++)
        statuses[node] = fate_of(side, side->view->urls[node]);
    return statuses;
}

static uint32_t *partners_of(const Side *new, const SgView *old) {
    uint32_t count = new->view->graph->node_count;
    uint32_t *partners = g_new0(uint32_t, count + 1);
    g_autofree bool *taken = g_new0(bool, old->graph->node_count + 1);
    for (uint32_t node = 0; node < count; node++) {
        uint32_t url = counterpart(new, new->view->urls[node]);
        uint32_t row = url == SG_NONE ? SG_NONE : old->rows[url];
        partners[node] = row < old->graph->node_count && !taken[row] ? row : SG_NONE;
        if (partners[node] != SG_NONE)
            taken[row] = true;
    }
    return partners;
}

static size_t count_mistake_kinds(const SgChanges *changes) {
    size_t count = 0;
    for (int kind = 0; kind < SG_MISTAKE_KIND_COUNT; kind++)
        count += changes->counts[kind] > 0;
    return count;
}

bool sg_write_comparison_report(const SgComparison *comparison, const SgOutputOptions *options,
                                SgPictureFormat format, FILE *stream, GError **error) {
    SgAnalysis *old = comparison->old, *new = comparison->new;
    g_auto(SgReportData) report_data = {0};
    g_auto(SgDrawing) old_drawing = {0};
    if (!sg_report_data_prepare(&report_data, new, error) ||
        !sg_report_data_finish(&report_data, new, error) || !sg_analysis_parents(old, error) ||
        !sg_drawing_fill(&old_drawing, old, options, error))
        return false;
    g_autoptr(SgTable) old_headline = sg_headline_figures(old, NULL, error);
    g_autoptr(SgTable) figures = old_headline ? sg_comparison_figures(comparison, error) : NULL;
    const SgPairing *pairing = comparison->pairing;
    Side before = {pairing->old, pairing->new, old->view, SG_PAGE_GONE};
    Side after = {pairing->new, pairing->old, new->view, SG_PAGE_ADDED};
    g_autofree uint32_t *partners = partners_of(&after, old->view);
    g_autofree SgMigrationStatus *old_statuses = fates_of(&before);
    g_autofree SgMigrationStatus *new_statuses = fates_of(&after);
    const SgWeights *weights = comparison->traffic.weights;
    g_autofree char *traffic =
        weights && weights->is_amount ? sg_describe_traffic_at_risk(&comparison->traffic) : NULL;
    SgMigration migration = {
        .old_map = &old_drawing.map,
        .partners = partners,
        .old_statuses = old_statuses,
        .new_statuses = new_statuses,
        .old_headline = old_headline,
        .figures = figures,
        .changes = comparison->changes->rows,
        .kinds = comparison->changes->summary,
        .mistake_kinds = count_mistake_kinds(comparison->changes),
        .weight = weights ? weights->name : NULL,
        .traffic = traffic,
        .is_traffic_at_risk = comparison->traffic.at_risk > 0,
    };
    return figures &&
           sg_report_data_write(&report_data, new, &migration, options, format, stream, error);
}

bool sg_write_migration_report(SgAnalysis *analysis, const SgOutputOptions *options,
                               const char *path, FILE *stream, GError **error) {
    int format = sg_choose_extension(path, (const char *[]){SG_PICTURE_EXTENSIONS, NULL}, error);
    if (format < 0)
        return false;
    if (analysis->options.group != SG_GROUP_NONE)
        return sg_fail_usage(error, "`compare` pairs single pages; leave out `group`");
    g_autoptr(SgComparison) comparison =
        sg_compare_with_store(analysis, options->old_store, false, error);
    return comparison &&
           sg_write_comparison_report(comparison, options, (SgPictureFormat)format, stream, error);
}
