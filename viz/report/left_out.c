/* The URLs that the figures leave out: copies of pages, and tools of the site's software. */
#include "viz/report/parts.h"
#include "viz/report/table.h"

enum { MAX_ROWS = 25 };

void sg_report_left_out(SgFlow *flow, const SgReport *report, const SgScene *scene G_GNUC_UNUSED) {
    static const SgReportColumn columns[] = {
        {"kind", "Kind", .width = 26},
        {"shape", "URL pattern", .lines = 2},
        {"urls", "Addresses", .width = 44},
        {"example", "Example", .show = SG_SHOW_URL},
        {0},
    };
    if (!report->left_out || report->left_out->row_count == 0)
        return;
    sg_flow_table(
        flow,
        &(SgHeading){
            .title = "Addresses that are not pages",
            .intro = "A copy shows the content of another page, and links to it count for that "
                     "page. A tool is a view of the site's software, such as log-in, editing or "
                     "search. In a URL pattern, * stands for a page and # for a number."},
        report->left_out, columns, MAX_ROWS);
}
