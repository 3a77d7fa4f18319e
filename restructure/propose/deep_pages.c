/* Brings the pages of a section within reach by links alone: from the hubs that they have, or else
 * from a new index. */
#include "restructure/propose/addresses.h"
#include "restructure/propose/hubs.h"
#include "restructure/propose/parts.h"

/* An orphan in no section may be hidden on purpose, and a thin one may be a leftover. */
static bool is_left_to_owner(const SgProposal *proposal, const SgSection *section, uint32_t page) {
    return proposal->old_clicks[page] == SG_NONE && sg_proposal_traffic(proposal, page) == 0 &&
           (section->hub == proposal->site->start || sg_is_thin(proposal, section, page));
}

static GArray *find_deep_pages(const SgProposal *proposal, const SgSection *section) {
    GArray *pages = sg_page_list_new();
    for (guint i = 0; i < section->pages->len; i++) {
        uint32_t page = sg_page_at(section->pages, i);
        if (sg_proposal_is_deep(proposal, page) && !proposal->is_placed[page] &&
            !is_left_to_owner(proposal, section, page))
            g_array_append_val(pages, page);
    }
    return pages;
}

static bool can_list(const SgProposal *proposal, uint32_t page, bool may_crowd) {
    return sg_proposal_keeps(proposal, page) &&
           (may_crowd || (!proposal->is_paged[page] && sg_room_of_page(proposal, page) > 0));
}

static void link_page(SgProposal *proposal, uint32_t source, uint32_t page) {
    if (sg_graph_find_edge(proposal->links, source, page) != SG_NONE)
        return;
    proposal->link_counts[source]++;
    sg_write_link(proposal, proposal->site->urls[source].url, page);
    sg_proposal_reach(proposal, page, proposal->clicks[source] + 1);
}

/* The page above `page` in its section, or SG_NONE above the hub. */
static uint32_t page_above(const SgProposal *proposal, const SgSection *section, uint32_t page) {
    uint32_t parent = proposal->input->parents[page];
    if (page == section->hub || parent == SG_NONE)
        return SG_NONE;
    return parent == proposal->site->start ? section->hub : parent;
}

/* Links the page from its parent. If that lies too deep itself, it is first linked from further up.
 * Nothing happens if no page above has room. */
static void link_from_above(SgProposal *proposal, const SgSection *section, uint32_t page,
                            bool may_crowd) {
    uint32_t parent = page_above(proposal, section, page);
    if (!can_list(proposal, parent, may_crowd))
        return;
    for (uint32_t above = parent; proposal->clicks[parent] >= SG_MAX_CLICKS;) {
        if ((above = page_above(proposal, section, above)) == SG_NONE)
            return;
        if (proposal->clicks[above] + 1 < SG_MAX_CLICKS && proposal->clicks[above] != SG_NONE &&
            can_list(proposal, above, may_crowd))
            link_page(proposal, above, parent);
    }
    link_page(proposal, parent, page);
}

/* Returns those that are still too deep, in a new array. */
static GArray *link_all_from_above(SgProposal *proposal, const SgSection *section,
                                   const GArray *pages, bool may_crowd) {
    for (guint i = 0; i < pages->len; i++)
        link_from_above(proposal, section, sg_page_at(pages, i), may_crowd);
    return find_deep_pages(proposal, section);
}

static void add_index(SgProposal *proposal, SgHub *hub, const GArray *pages) {
    bool is_archive =
        proposal->is_paged[hub->page] && g_str_equal(proposal->input->text->language->code, "en");
    g_autofree char *name = hub->clicks == 0
                                ? g_strdup(is_archive ? "Archive" : "Index")
                                : g_strconcat(hub->name, is_archive ? " archive" : " index", NULL);
    g_autofree char *folder = sg_take_folder(proposal, hub->folder, is_archive ? "archive" : "all");
    g_auto(SgHub) index = sg_add_hub(proposal, hub, name, folder);
    sg_file_pages(proposal, &index, pages, NULL);
}

/* A paged list gets an archive of all its entries. A page or two are not worth an index. */
static void link_pages(SgProposal *proposal, const SgSection *section, const GArray *deep) {
    g_autoptr(GArray) unlinked = link_all_from_above(proposal, section, deep, false);
    bool is_paged = proposal->is_paged[section->hub];
    bool is_short_list = is_paged && section->pages->len <= proposal->hub_room;
    if (unlinked->len < SG_MIN_HUB_PAGES && !is_short_list) {
        g_autoptr(GArray) few = unlinked;
        unlinked = link_all_from_above(proposal, section, few, true);
    }
    g_auto(SgHub) hub = sg_hub_of_section(proposal, section);
    if (unlinked->len == 0)
        return;
    const GArray *listed =
        is_short_list || (is_paged && hub.clicks > 0) ? section->pages : unlinked;
    if ((unlinked->len < SG_MIN_HUB_PAGES && !is_short_list) || hub.clicks + 1 >= SG_MAX_CLICKS)
        sg_list_pages(proposal, &hub, unlinked, NULL);
    else if (listed->len <= proposal->hub_room)
        add_index(proposal, &hub, listed);
    else
        sg_file_pages(proposal, &hub, listed, NULL);
}

static char *title_of_step(const SgProposal *proposal, const SgSection *section,
                           const GArray *deep) {
    if (deep->len == 1)
        return g_strdup_printf("Link \"%s\"", sg_proposal_name(proposal, sg_page_at(deep, 0)));
    return section->hub == proposal->site->start
               ? g_strdup("Link the pages that are hard to reach")
               : g_strdup_printf("Bring all of \"%s\" within reach", section->name);
}

void sg_propose_links(SgProposal *proposal, const SgSection *section) {
    g_autoptr(GArray) deep = find_deep_pages(proposal, section);
    if (deep->len == 0)
        return;
    link_pages(proposal, section, deep);
    /* One link to their parent may have brought them all nearer. */
    proposal->saved = (SgClicksSaved){0};
    for (guint i = 0; i < deep->len; i++)
        sg_proposal_reach(proposal, sg_page_at(deep, i), proposal->clicks[sg_page_at(deep, i)]);
    const char *cause =
        proposal->is_paged[section->hub] ? "The list shows only a few entries at a time." : "";
    sg_proposal_end_step(proposal, title_of_step(proposal, section, deep),
                         sg_with_depths(proposal, cause, deep));
}

/* Two clicks are near enough for a hub that can link to all its deep pages itself. */
void sg_propose_nearer_hub(SgProposal *proposal, const SgSection *section) {
    g_autoptr(GArray) deep = find_deep_pages(proposal, section);
    g_auto(SgHub) hub = sg_hub_of_section(proposal, section);
    bool has_room = !proposal->is_paged[hub.page] && deep->len <= hub.room;
    if (hub.clicks <= (deep->len == 0 ? SG_MAX_CLICKS : has_room ? 2 : 1))
        return;
    bool joins_menu = sg_is_large(proposal, section) && sg_add_to_menu(proposal, &hub);
    if (joins_menu)
        sg_proposal_reach(proposal, hub.page, 1);
    else
        link_page(proposal, proposal->site->start, hub.page);
    sg_proposal_end_step(
        proposal,
        g_strdup_printf(joins_menu ? "Put \"%s\" in the menu" : "Link \"%s\" from the start page",
                        section->name),
        sg_with_depths(proposal, "The start page does not link to this section.", deep));
}

bool sg_propose_missing_hub(SgProposal *proposal, const SgSection *section) {
    g_autoptr(GArray) deep = find_deep_pages(proposal, section);
    uint32_t count = section->pages->len;
    bool is_large = sg_is_large(proposal, section);
    bool is_wanted = section->is_unsorted && (section->folder || is_large);
    if (count < SG_MIN_HUB_PAGES || (!is_wanted && deep->len == 0))
        return false;
    g_auto(SgHub) start = sg_hub_of_page(proposal, proposal->site->start);
    g_auto(SgHub) hub = sg_add_hub(proposal, &start, section->name, section->folder);
    if (is_large)
        sg_add_to_menu(proposal, &hub);
    sg_file_pages(proposal, &hub, section->pages, NULL);
    sg_proposal_gain(proposal, "%u pages get a hub", count);
    sg_proposal_end_step(
        proposal, g_strdup_printf("Add a hub for \"%s\"", section->name),
        sg_with_depths(proposal, "No page presents this section.", section->pages));
    return true;
}
