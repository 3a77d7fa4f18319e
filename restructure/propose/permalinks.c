/* Offers addresses by section for posts that have categories, but are filed by date. */
#include "restructure/plan/url_pattern.h"
#include "restructure/propose/addresses.h"
#include "restructure/propose/parts.h"

#include <string.h>

enum { MIN_POSTS = 20 };

/* 0 if one of them has traffic to lose. */
static uint32_t count_posts(const SgProposal *proposal, const GPtrArray *sections,
                            const char *typed) {
    g_autoptr(SgUrlPattern) pattern = sg_url_pattern_parse(typed);
    uint32_t count = 0;
    for (guint i = 0; i < sections->len; i++) {
        const SgSection *section = sections->pdata[i];
        for (guint k = 0; !section->folder && k < section->pages->len; k++) {
            uint32_t page = sg_page_at(section->pages, k);
            const char *address = sg_proposal_address(proposal, proposal->site->urls[page].url);
            if (sg_url_pattern_match(pattern, address, NULL) != strlen(address))
                continue;
            if (sg_proposal_traffic(proposal, page) > 0)
                return 0;
            count++;
        }
    }
    return count;
}

void sg_offer_permalinks(SgProposal *proposal, const GPtrArray *sections) {
    static const char *const patterns[] = {"/{year}/{month}/{day}/{slug}/",
                                           "/{year}/{month}/{slug}/"};
    for (size_t i = 0; i < G_N_ELEMENTS(patterns) && !proposal->input->keeps_urls; i++) {
        uint32_t count = count_posts(proposal, sections, patterns[i]);
        if (count < MIN_POSTS)
            continue;
        g_string_append_printf(proposal->lines, "move %s to /{section}/{slug}/\n", patterns[i]);
        sg_proposal_gain(proposal, "addresses that name the topic and do not age, at the price of "
                                   "a redirect for each post");
        sg_proposal_end_optional_step(
            proposal, g_strdup("File the posts by category, not by date"),
            g_strdup_printf("The addresses of %u posts show when they were written. That suits "
                            "news, but makes lasting articles look old.",
                            count));
    }
}
