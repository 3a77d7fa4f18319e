/* Hubs: the pages that list others. These calls add to the step that the proposal is writing. */
#pragma once

#include "restructure/propose/sections.h"

enum { SG_MIN_HUB_PAGES = 4 }; /* Fewer pages get no hub of their own. */

typedef struct {
    uint32_t page; /* SG_NONE if the plan adds it. */
    char *url;
    char *folder; /* Where the hubs under it go. */
    char *name;
    uint32_t clicks;
    uint32_t room; /* For further links. */
} SgHub;

void sg_hub_clear(SgHub *hub);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgHub, sg_hub_clear)

/* The links that a page of the site can still take. */
uint32_t sg_room_of_page(const SgProposal *proposal, uint32_t page);

SgHub sg_hub_of_page(const SgProposal *proposal, uint32_t page);
SgHub sg_hub_of_section(const SgProposal *proposal, const SgSection *section);

/* False if the menu is full. */
bool sg_add_to_menu(SgProposal *proposal, const SgHub *hub);

/* Adds a hub that `above` links to. It stands at `folder`, or if that is NULL, at a free address.
 */
SgHub sg_add_hub(SgProposal *proposal, SgHub *above, const char *name, const char *folder);

/* Links the hub to the pages. Those that lie in the folder `emptied` move under it if they may;
 * it may be NULL. */
void sg_list_pages(SgProposal *proposal, SgHub *hub, const GArray *pages, const char *emptied);

/* The same, but if the hub has no room for all, through hubs for their topics. */
void sg_file_pages(SgProposal *proposal, SgHub *hub, const GArray *pages, const char *emptied);

/* A new array of SgPageTopic for pages that are to go under `hub`: at most `max_count`, unless more
 * are needed to keep the pages within reach. */
GArray *sg_topics_under(const SgProposal *proposal, const SgHub *hub, const GArray *pages,
                        uint32_t max_count);
