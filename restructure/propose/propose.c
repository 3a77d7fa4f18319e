#include "restructure/propose/propose.h"

#include "restructure/propose/addresses.h"
#include "restructure/propose/parts.h"

SgTable *sg_propose(const SgProposalInput *input) {
    g_autoptr(SgProposal) proposal = sg_proposal_new(input);
    sg_index_addresses(proposal);
    g_autoptr(GArray) doubtful_merges = sg_propose_merges(proposal);
    sg_proposal_find_links(proposal);
    g_autoptr(GPtrArray) sections = sg_find_sections(proposal);
    sg_propose_menu(proposal);
    sg_propose_refiling(proposal, sections);
    for (guint i = 0; i < sections->len; i++)
        sg_propose_section(proposal, sections->pdata[i]);
    sg_offer_merges(proposal, doubtful_merges);
    sg_offer_orphans(proposal);
    sg_offer_thin_pages(proposal, sections);
    return g_steal_pointer(&proposal->steps);
}
