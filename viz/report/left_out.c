/* The addresses that the site's software makes, and the figures leave out. */
#include "viz/report/listing.h"
#include "viz/report/parts.h"

enum { MOST_ROWS = 25 };

void sg_report_left_out(SgFlow *flow, const SgReport *report, const SgScene *scene G_GNUC_UNUSED) {
    static const SgListingColumn columns[] = {
        {"kind", "Kind", .width = 26},
        {"shape", "Form of address", .lines = 2},
        {"urls", "Addresses", .width = 44},
        {"example", "Example", .show = SG_SHOW_URL},
        {0},
    };
    if (!report->left_out || report->left_out->row_count == 0)
        return;
    sg_flow_heading(flow, "Addresses that are not pages",
                    "A copy shows the content of another page, and links to it count for that "
                    "page. A tool is a view of the site's software, such as log-in, editing or "
                    "search. In a form of address, * stands for a page and # for a number.",
                    SG_LISTING_START);
    sg_flow_listing(flow, report->left_out, columns, MOST_ROWS);
}
