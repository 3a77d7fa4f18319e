/* The least that brings a section in order. Pages that nothing sorts are divided by topic.
 * Elsewhere the owner's structure stays, and only pages that lie too deep get links. */
#include "restructure/propose/addresses.h"
#include "restructure/propose/hubs.h"
#include "restructure/propose/parts.h"
#include "restructure/propose/topics.h"

#include <string.h>

enum { MIN_PAGES_FOR_TOPICS = 24, MIN_NEW_SECTIONS = 6, MIN_PAGES_FOR_HUB = 5 };

static bool is_deep(const SgProposal *proposal, uint32_t page) {
    return proposal->clicks[page] > SG_MAX_CLICKS;
}

/* "31 of them are up to 9 clicks from the start page", in a new string. */
static char *describe_depth(const SgProposal *proposal, const GArray *pages) {
    uint32_t deep = 0, orphans = 0, greatest = 0;
    for (guint i = 0; i < pages->len; i++) {
        uint32_t clicks = proposal->old_clicks[sg_page_at(pages, i)];
        orphans += clicks == SG_NONE;
        deep += clicks != SG_NONE && clicks > SG_MAX_CLICKS;
        greatest = clicks == SG_NONE ? greatest : MAX(greatest, clicks);
    }
    GString *text = g_string_new(NULL);
    if (deep == 1)
        g_string_append_printf(text, " 1 page is %u clicks from the start page.", greatest);
    else if (deep > 1)
        g_string_append_printf(text,
                               " %u pages are more than %d clicks from the start page, up to %u.",
                               deep, SG_MAX_CLICKS, greatest);
    if (orphans > 0)
        g_string_append_printf(text, " No clicks lead to %u page%s.", orphans, sg_plural(orphans));
    return g_string_free(text, FALSE);
}

static void add_to_menu(SgProposal *proposal, const SgHub *hub) {
    proposal->menu_room--;
    sg_write_url(proposal, "add menu", hub->url);
    sg_end_line(proposal, hub->name);
}

static bool is_overlong(const SgProposal *proposal, uint32_t hub) {
    return hub != SG_NONE && sg_graph_outdegree(proposal->text_links, hub) > SG_MAX_HUB_LINKS;
}

/* The new hubs take the place of one list of everything. */
static void shorten_list(SgProposal *proposal, uint32_t list, const GArray *pages) {
    g_autoptr(GArray) listed = sg_page_list_new();
    for (guint i = 0; is_overlong(proposal, list) && i < pages->len; i++)
        if (sg_graph_find_edge(proposal->text_links, list, sg_page_at(pages, i)) != SG_NONE)
            g_array_append_vals(listed, &g_array_index(pages, uint32_t, i), 1);
    if (listed->len == 0)
        return;
    sg_write_page(proposal, "remove links from", list);
    g_string_append(proposal->lines, " to");
    sg_write_list(proposal, listed);
    sg_proposal_gain(proposal, "%s has %u fewer link%s",
                     sg_proposal_address(proposal, proposal->site->urls[list].url), listed->len,
                     sg_plural(listed->len));
}

static char *why_topic(const SgProposal *proposal, const SgPageTopic *topic) {
    g_autofree char *depth = describe_depth(proposal, topic->pages);
    if (topic->is_rest || !*topic->words)
        return g_strdup_printf("These %u pages fit no other topic.%s", topic->pages->len, depth);
    return g_strdup_printf("These %u pages share a topic (%s), but no page gathers them.%s",
                           topic->pages->len, topic->words, depth);
}

static void add_topic(SgProposal *proposal, const SgSection *section, SgHub *above,
                      const SgPageTopic *topic) {
    bool is_top = above->clicks == 0;
    shorten_list(proposal, above->page, topic->pages);
    g_auto(SgHub) hub = sg_add_hub(proposal, above, topic->name, NULL);
    if (is_top && proposal->menu_room > 0)
        add_to_menu(proposal, &hub);
    sg_file_pages(proposal, &hub, topic->pages, section->folder);
    sg_proposal_gain(proposal, "%u pages get a hub", topic->pages->len);
    sg_proposal_end_step(proposal,
                         is_top
                             ? g_strdup_printf("Add the section \"%s\"", topic->name)
                             : g_strdup_printf("Add \"%s\" under \"%s\"", topic->name, above->name),
                         why_topic(proposal, topic));
}

/* The pages that the template links to, and the site's lists and small print, stay. */
static GArray *pages_to_sort(const SgProposal *proposal, const SgSection *section) {
    GArray *pages = sg_page_list_new();
    for (guint i = 0; i < section->pages->len; i++) {
        uint32_t page = sg_page_at(section->pages, i);
        const SgPageRole *role = &proposal->roles[page];
        bool is_content =
            role->role == SG_ROLE_CONTENT ||
            (role->role == SG_ROLE_LISTING && !proposal->is_paged[page] && is_deep(proposal, page));
        if (is_content && !proposal->is_in_template[page] && !proposal->is_placed[page])
            g_array_append_val(pages, page);
    }
    return pages;
}

/* Each topic is a step of its own. */
static void divide_by_topic(SgProposal *proposal, const SgSection *section, const GArray *pages) {
    g_auto(SgHub) hub = sg_hub_of_page(proposal, section->hub);
    if (section->folder) {
        g_free(hub.folder);
        hub.folder = g_strdup(section->folder);
    }
    if (is_overlong(proposal, hub.page))
        hub.room = proposal->hub_room -
                   MIN(sg_graph_outdegree(proposal->text_links, hub.page) -
                           MIN(pages->len, sg_graph_outdegree(proposal->text_links, hub.page)),
                       proposal->hub_room);
    uint32_t max_count = hub.clicks == 0 ? MAX(proposal->menu_room, MIN_NEW_SECTIONS) : UINT32_MAX;
    g_autoptr(GArray) topics = sg_topics_under(proposal, &hub, pages, max_count);
    for (guint i = 0; i < topics->len; i++) {
        const SgPageTopic *topic = &g_array_index(topics, SgPageTopic, i);
        if (topic->pages->len >= SG_MIN_TOPIC_SIZE &&
            (topics->len > 1 || pages->len > proposal->hub_room))
            add_topic(proposal, section, &hub, topic);
    }
}

/* Whether the site's own hub for the page can take a link to it. The start page takes only the
 * sections' hubs and the pages that belong to no section. */
static bool can_list(const SgProposal *proposal, uint32_t hub) {
    return sg_proposal_keeps(proposal, hub) && !proposal->is_paged[hub] &&
           sg_room_of_page(proposal, hub) > 0;
}

static bool link_page(SgProposal *proposal, uint32_t source, uint32_t page) {
    if (sg_graph_find_edge(proposal->links, source, page) != SG_NONE)
        return true;
    proposal->added_links[source]++;
    sg_write_page(proposal, "add link", source);
    sg_write_page(proposal, " ->", page);
    sg_end_line_with_name(proposal, page);
    sg_proposal_reach(proposal, page, proposal->clicks[source] + 1);
    return true;
}

/* Links the page from its parent in the site tree. If that lies too deep itself, it is first linked
 * from further up. False if no page above has room. */
static bool link_from_above(SgProposal *proposal, const SgSection *section, uint32_t page) {
    const uint32_t *parents = proposal->input->parents;
    uint32_t start = proposal->site->start;
    uint32_t parent = parents[page] == start && page != section->hub ? section->hub : parents[page];
    if (parent == SG_NONE || !can_list(proposal, parent))
        return false;
    for (uint32_t above = parents[parent]; proposal->clicks[parent] >= SG_MAX_CLICKS;
         above = parents[above]) {
        if (above == SG_NONE || (above == start && section->hub != start))
            return false;
        if (proposal->clicks[above] < SG_MAX_CLICKS - 1 && can_list(proposal, above))
            link_page(proposal, above, parent);
    }
    return link_page(proposal, parent, page);
}

/* An orphan in no section may be hidden on purpose, as a campaign's landing page is. */
static GArray *find_deep_pages(const SgProposal *proposal, const SgSection *section) {
    GArray *pages = sg_page_list_new();
    for (guint i = 0; i < section->pages->len; i++) {
        uint32_t page = sg_page_at(section->pages, i);
        bool is_hidden = section->hub == proposal->site->start &&
                         proposal->old_clicks[page] == SG_NONE &&
                         sg_proposal_traffic(proposal, page) == 0;
        if (is_deep(proposal, page) && !proposal->is_placed[page] && !is_hidden)
            g_array_append_val(pages, page);
    }
    return pages;
}

/* A page that lists all of a section, or what its hubs have no room for. */
static void add_index(SgProposal *proposal, SgHub *hub, const GArray *pages, bool is_archive) {
    bool is_english = g_str_equal(proposal->input->text->language->code, "en");
    const char *word = is_archive && is_english ? "archive" : "index";
    g_autofree char *name = hub->clicks == 0
                                ? g_strdup(is_archive && is_english ? "Archive" : "Index")
                                : g_strdup_printf("%s %s", hub->name, word);
    g_autofree char *folder = sg_take_folder(proposal, hub->folder, is_archive ? word : "all");
    g_auto(SgHub) index = sg_add_hub(proposal, hub, name, folder);
    sg_file_pages(proposal, &index, pages, NULL);
}

static void link_deep_pages(SgProposal *proposal, const SgSection *section, const GArray *deep) {
    g_autoptr(GArray) unlinked = sg_page_list_new();
    for (guint i = 0; i < deep->len; i++)
        if (!link_from_above(proposal, section, sg_page_at(deep, i)))
            g_array_append_vals(unlinked, &g_array_index(deep, uint32_t, i), 1);
    for (guint i = unlinked->len; i-- > 0;)
        if (!is_deep(proposal, sg_page_at(unlinked, i)))
            g_array_remove_index(unlinked, i);
    g_auto(SgHub) hub = sg_hub_of_page(proposal, section->hub);
    bool is_paged = proposal->is_paged[hub.page];
    if (unlinked->len > 0 && is_paged && section->pages->len <= proposal->hub_room)
        add_index(proposal, &hub, section->pages, true);
    else if (unlinked->len <= hub.room && !is_paged)
        sg_list_pages(proposal, &hub, unlinked, NULL);
    else if (unlinked->len > 0 && (unlinked->len <= proposal->hub_room || hub.clicks == 0))
        add_index(proposal, &hub, unlinked, is_paged);
    else if (unlinked->len > 0)
        sg_file_pages(proposal, &hub, unlinked, NULL);
    g_autofree char *depth = describe_depth(proposal, deep);
    sg_proposal_end_step(
        proposal,
        hub.clicks == 0 ? g_strdup("Link the remaining pages")
                        : g_strdup_printf("Link the deep pages of \"%s\"", section->name),
        g_strconcat(depth + (*depth == ' '),
                    is_paged && unlinked->len > 0 ? " The list shows only a few at a time." : "",
                    NULL));
}

/* The pages of a section can be within reach only if its hub is one click away. */
static void promote_hub(SgProposal *proposal, const SgSection *section) {
    g_auto(SgHub) hub = sg_hub_of_page(proposal, section->hub);
    bool joins_menu = proposal->menu_room > 0 && section->pages->len >= MIN_PAGES_FOR_HUB;
    if (joins_menu) {
        add_to_menu(proposal, &hub);
        sg_proposal_reach(proposal, hub.page, 1);
    } else {
        link_page(proposal, proposal->site->start, hub.page);
    }
    sg_proposal_end_step(
        proposal,
        g_strdup_printf(joins_menu ? "Put \"%s\" in the menu" : "Link \"%s\" from the start page",
                        section->name),
        g_strdup_printf("It leads to %u page%s, but the start page does not link to it.",
                        section->pages->len, sg_plural(section->pages->len)));
}

static void add_missing_hub(SgProposal *proposal, const SgSection *section) {
    g_auto(SgHub) start = sg_hub_of_page(proposal, proposal->site->start);
    g_auto(SgHub) hub = sg_add_hub(proposal, &start, section->name, section->folder);
    if (proposal->menu_room > 0)
        add_to_menu(proposal, &hub);
    sg_file_pages(proposal, &hub, section->pages, NULL);
    sg_proposal_gain(proposal, "%u pages get a hub", section->pages->len);
    g_autofree char *depth = describe_depth(proposal, section->pages);
    sg_proposal_end_step(proposal, g_strdup_printf("Add a hub for \"%s\"", section->name),
                         g_strdup_printf("No page presents the %u pages of this section.%s",
                                         section->pages->len, depth));
}

static bool needs_nearer_hub(const SgProposal *proposal, const SgSection *section,
                             const GArray *deep) {
    uint32_t clicks = proposal->clicks[section->hub];
    bool has_room =
        can_list(proposal, section->hub) && deep->len <= sg_room_of_page(proposal, section->hub);
    return clicks > SG_MAX_CLICKS || (deep->len > 0 && clicks > (has_room ? 2 : 1));
}

void sg_propose_section(SgProposal *proposal, const SgSection *given) {
    SgSection section = *given;
    g_autoptr(GArray) deep = find_deep_pages(proposal, &section);
    if (section.hub == SG_NONE) {
        if (section.pages->len >= MIN_PAGES_FOR_HUB && (section.is_unsorted || deep->len > 0)) {
            add_missing_hub(proposal, &section);
            return;
        }
        section.hub = proposal->site->start;
    }
    if (needs_nearer_hub(proposal, &section, deep))
        promote_hub(proposal, &section);
    g_autoptr(GArray) loose = pages_to_sort(proposal, &section);
    bool is_too_large = section.hub == proposal->site->start
                            ? loose->len >= MIN_PAGES_FOR_TOPICS
                            : loose->len > proposal->hub_room &&
                                  (deep->len > 0 || is_overlong(proposal, section.hub));
    if (section.is_unsorted && is_too_large)
        divide_by_topic(proposal, &section, loose);
    g_autoptr(GArray) still_deep = find_deep_pages(proposal, &section);
    if (still_deep->len > 0)
        link_deep_pages(proposal, &section, still_deep);
}
