#include "search/entities/date.h"

void sg_dates_scan(SgEntityFinder *finder) {
    g_autoptr(GArray) dates = g_array_new(FALSE, FALSE, sizeof(SgFoundDate));
    sg_dates_find(finder->text, finder->length, finder->date_order, dates);
    for (guint i = 0; i < dates->len; i++) {
        const SgFoundDate *found = &g_array_index(dates, SgFoundDate, i);
        g_string_assign(finder->value, sg_date_iso(found->date).text);
        sg_scan_add(finder, SG_ENTITY_DATE, (SgScanSpan){found->range.start, found->range.end},
                    NULL);
    }
}
