/* A proposal while it is written: its steps, and what they have made of the site so far. */
#pragma once

#include "restructure/audit/reporting.h"
#include "restructure/propose/input.h"

/* How the pages that a step links were reached before it, and are after it. */
typedef struct {
    uint32_t pages; /* Those that come nearer, without the orphans. */
    uint64_t old_clicks;
    uint64_t new_clicks;
    uint32_t orphans;
} SgClicksSaved;

typedef struct {
    const SgProposalInput *input;
    const SgSite *site;
    SgPageRole *roles; /* By page. An index is a listing. */
    uint32_t page_count;
    uint32_t *successors; /* By page: the page that it is merged into, or itself. */
    bool *is_placed;      /* By page: a step has moved it or given it a hub. */
    bool *is_in_template; /* By page: the template of the start page links to it. */
    bool *is_in_menu;     /* By page. */
    uint32_t menu_room;   /* For further entries. */
    uint32_t hub_room;    /* The links that a new page may have beside those of the template. */
    GHashTable *stems;    /* See addresses.h. */

    /* These are set by sg_proposal_find_links, once the merges are known. The arrays are by page.
     */
    const SgGraph *links;
    SgGraph *own_links;    /* NULL if `links` is the graph of the site. */
    SgGraph *text_links;   /* Without those of the template. */
    uint32_t *old_clicks;  /* From the start page; SG_NONE for an orphan. */
    uint32_t *clicks;      /* The same after the steps so far. Only exact up to SG_MAX_CLICKS. */
    uint32_t *link_counts; /* In its text, after those steps. */
    bool *is_paged;        /* It is a list that goes on over further pages. */
    bool *is_later_page;   /* It is one of those. */
    uint32_t kept_count;   /* The pages for which sg_proposal_keeps holds. */

    SgTable *steps;
    GString *lines; /* Of the step that is being written. */
    GString *gain;
    SgClicksSaved saved;
} SgProposal;

SgProposal *sg_proposal_new(const SgProposalInput *input);
void sg_proposal_free(SgProposal *proposal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgProposal, sg_proposal_free)

void sg_proposal_find_links(SgProposal *proposal);

static inline uint32_t sg_page_at(const GArray *pages, guint index) {
    return g_array_index(pages, uint32_t, index);
}

static inline GArray *sg_page_list_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(uint32_t));
}

/* Whether it is eligible, not merged into another, and no later page of a list. */
bool sg_proposal_keeps(const SgProposal *proposal, uint32_t page);

static inline bool sg_proposal_is_deep(const SgProposal *proposal, uint32_t page) {
    return proposal->clicks[page] > SG_MAX_CLICKS;
}

double sg_proposal_traffic(const SgProposal *proposal, uint32_t page);

/* Its title without the site's name, or else its address. */
const char *sg_proposal_name(const SgProposal *proposal, uint32_t page);

/* Notes that the step brings `page` within so many clicks. */
void sg_proposal_reach(SgProposal *proposal, uint32_t page, uint32_t clicks);

/* Adds a clause to the gain of the step. */
void sg_proposal_gain(SgProposal *proposal, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A new string: `reason`, which may be empty, and sentences on those of `pages` that are too deep.
 */
char *sg_with_depths(const SgProposal *proposal, const char *reason, const GArray *pages);

/* Ends the step, unless it has no lines. Takes ownership of both texts. */
void sg_proposal_end_step(SgProposal *proposal, char *title, char *why);

/* The same, but its lines become comments. */
void sg_proposal_end_optional_step(SgProposal *proposal, char *title, char *why);
