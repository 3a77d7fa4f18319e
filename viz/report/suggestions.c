/* The links to add: those that fit the text, and those that save clicks. */
#include "viz/report/parts.h"
#include "viz/report/table.h"

static void add_topic_links(SgFlow *flow, const SgReport *report) {
    enum { MAX_ROWS = 10 };
    static const SgReportColumn columns[] = {
        {"source", "On this page", 112, SG_SHOW_URL, .lines = 3},
        {"passage", "In this passage", .lines = 6},
        {"anchor", "Link the words", 92, .lines = 3},
        {"target", "To", 112, SG_SHOW_URL, .lines = 3},
        {0},
    };
    g_autoptr(GString) intro =
        g_string_new("These pages mention another page of the site without linking to it. A link "
                     "there helps readers on, and tells search engines what that page is about.");
    if (report->topic_pages > 0)
        g_string_append_printf(intro, " They were sought among the %s main pages.",
                               sg_whole(report->topic_pages).text);
    sg_flow_table(flow, &(SgHeading){.title = "Links to add in the text", .intro = intro->str},
                  report->topic_links, columns, MAX_ROWS);
}

static void add_shortcuts(SgFlow *flow, const SgTable *links) {
    static const SgReportColumn columns[] = {
        {"source", "On this page", .show = SG_SHOW_URL, .lines = 2},
        {"target", "Add a link to", .show = SG_SHOW_URL, .lines = 2},
        {"old_depth", "Depth", .width = 28},
        {"new_depth", "After", .width = 24},
        {"pages", "Pages nearer", .width = 56},
        {"gain", "Clicks saved", .width = 52},
        {0},
    };
    sg_flow_table(
        flow,
        &(SgHeading){
            .title = "Shortcuts to add",
            .intro = "These new links between related pages would do most to bring the site nearer "
                     "to its start page. Add them in this order: the figures of each assume those "
                     "above it."},
        links, columns, links->row_count);
}

void sg_report_suggestions(SgFlow *flow, const SgReport *report,
                           const SgScene *scene G_GNUC_UNUSED) {
    bool has_topic_links = report->topic_links && report->topic_links->row_count > 0;
    bool has_shortcuts = report->suggestions && report->suggestions->row_count > 0;
    if (has_topic_links)
        add_topic_links(flow, report);
    if (has_shortcuts)
        add_shortcuts(flow, report->suggestions);
    if (report->topic_links && report->topic_pages == 0 && !has_topic_links && !has_shortcuts)
        sg_flow_heading(flow, "Links to add",
                        "None is suggested. No text clearly names a page that it does not link to, "
                        "and no new link between related pages would save more than one click.",
                        0);
}
