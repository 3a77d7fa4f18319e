#include "restructure/propose/propose.h"

#include "restructure/propose/addresses.h"
#include "restructure/propose/parts.h"

/* A section that nobody reaches or visits may be hidden on purpose. */
static bool is_hidden(const SgProposal *proposal, const SgSection *section) {
    if (section->hub != SG_NONE && proposal->old_clicks[section->hub] != SG_NONE)
        return false;
    for (guint i = 0; i < section->pages->len; i++) {
        uint32_t page = sg_page_at(section->pages, i);
        if (proposal->old_clicks[page] != SG_NONE || sg_proposal_traffic(proposal, page) > 0)
            return false;
    }
    return true;
}

/* The least that brings a section in order: the owner's structure stays wherever there is one. */
static void propose_for_section(SgProposal *proposal, SgSection *section) {
    if (is_hidden(proposal, section) ||
        (section->hub == SG_NONE && sg_propose_missing_hub(proposal, section)))
        return;
    if (section->hub == SG_NONE)
        section->hub = proposal->site->start;
    sg_propose_nearer_hub(proposal, section);
    sg_propose_topics(proposal, section);
    sg_propose_links(proposal, section);
}

SgTable *sg_propose(const SgProposalInput *input, bool *content_pages) {
    g_autoptr(SgProposal) proposal = sg_proposal_new(input);
    sg_index_addresses(proposal);
    g_autoptr(GArray) doubtful_merges = sg_propose_merges(proposal);
    sg_proposal_find_links(proposal);
    g_autoptr(GPtrArray) sections = sg_find_sections(proposal);
    sg_propose_menu(proposal);
    sg_propose_refiling(proposal, sections);
    for (guint i = 0; i < sections->len; i++)
        propose_for_section(proposal, sections->pdata[i]);

    sg_offer_menu_entries(proposal, sections);
    sg_offer_permalinks(proposal, sections);
    sg_offer_merges(proposal, doubtful_merges);
    sg_offer_orphans(proposal);
    sg_offer_thin_pages(proposal, sections);
    for (uint32_t page = 0; content_pages && page < proposal->page_count; page++)
        content_pages[page] = input->eligible[page] && !proposal->is_later_page[page] &&
                              proposal->roles[page].role == SG_ROLE_CONTENT;
    return g_steal_pointer(&proposal->steps);
}
