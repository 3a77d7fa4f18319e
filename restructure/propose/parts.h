/* The parts of a proposal, in the order in which they add their steps to the proposal. */
#pragma once

#include "restructure/propose/sections.h"

/* Returns a new array of SgSimilarPair: the page `a` may be a duplicate of `b`, but is not merged.
 */
GArray *sg_propose_merges(SgProposal *proposal);

/* Also sets the proposal's `menu_room`. */
void sg_propose_menu(SgProposal *proposal);

void sg_propose_refiling(SgProposal *proposal, const GPtrArray *sections);

/* For a section without a hub. False if it needs none. */
bool sg_propose_missing_hub(SgProposal *proposal, const SgSection *section);

/* For a section with one. */
void sg_propose_nearer_hub(SgProposal *proposal, const SgSection *section);
void sg_propose_topics(SgProposal *proposal, const SgSection *section);
void sg_propose_links(SgProposal *proposal, const SgSection *section);

/* The optional steps. */
void sg_offer_menu_entries(SgProposal *proposal, const GPtrArray *sections);
void sg_offer_permalinks(SgProposal *proposal, const GPtrArray *sections);
void sg_offer_merges(SgProposal *proposal, const GArray *pairs);
void sg_offer_orphans(SgProposal *proposal);
void sg_offer_thin_pages(SgProposal *proposal, const GPtrArray *sections);
