#include "api/collect/crawl_cost.h"

#include "viz/wording.h"

#include <math.h>

char *sg_describe_time_left(SgTimeEstimate estimate) {
    const char *bound = estimate.is_lower_bound ? "over" : "about";
    long minutes = lround(estimate.seconds / 60);
    if (estimate.seconds < 1)
        return NULL;
    if (estimate.seconds < 90)
        return g_strdup_printf("%s %.0f s left", bound, 5 * ceil(estimate.seconds / 5));
    if (minutes < 90)
        return g_strdup_printf("%s %ld min left", bound, minutes);
    return g_strdup_printf("%s %ld h %ld min left", bound, minutes / 60, minutes % 60);
}

char *sg_describe_requests(const SgSite *site) {
    if (site->requests.made == 0)
        return NULL;
    uint32_t left_out = 0, unchanged = 0;
    for (const SgUrlRecord *url = site->urls; url < site->urls + site->url_count; url++) {
        left_out += (url->kind == SG_URL_COPY || url->kind == SG_URL_TOOL) && url->status == 0;
        unchanged += (url->flags & SG_URL_UNCHANGED) != 0;
    }
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s made, %s saved", sg_whole((double)site->requests.made).text,
                    sg_whole(left_out + site->requests.resumed).text);
    if (left_out > 0 && site->requests.resumed > 0)
        g_string_append_printf(text, " (%s on copies and tools, the rest by resuming)",
                               sg_whole(left_out).text);
    else if (left_out > 0 || site->requests.resumed > 0)
        g_string_append(text, left_out > 0 ? " on copies and tools" : " by resuming");
    if (unchanged > 0)
        g_string_append_printf(text, "; %s unchanged and not downloaded again",
                               sg_counted(unchanged, "page").text);
    return g_string_free(text, FALSE);
}
