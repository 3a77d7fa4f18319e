/* Gives pages that nothing sorts a hub for each topic. Each topic is a step of its own. */
#include "restructure/propose/addresses.h"
#include "restructure/propose/hubs.h"
#include "restructure/propose/parts.h"
#include "restructure/propose/topics.h"

#include <math.h>

enum { MIN_PAGES = 24, MIN_NEW_SECTIONS = 6, MAX_NEW_SECTIONS = 24 };

static bool is_overlong(const SgProposal *proposal, uint32_t page) {
    return sg_graph_outdegree(proposal->text_links, page) > SG_MAX_HUB_LINKS;
}

/* The pages that the template links to, and the site's lists and small print, stay. */
static GArray *pages_to_sort(const SgProposal *proposal, const SgSection *section) {
    GArray *pages = sg_page_list_new();
    for (guint i = 0; i < section->pages->len; i++) {
        uint32_t page = sg_page_at(section->pages, i);
        SgRole role = proposal->roles[page].role;
        bool is_lost_list =
            role == SG_ROLE_LISTING && !proposal->is_paged[page] && proposal->clicks[page] > 1;
        if ((role == SG_ROLE_CONTENT || is_lost_list) && !proposal->is_in_template[page] &&
            !proposal->is_placed[page])
            g_array_append_val(pages, page);
    }
    return pages;
}

/* A heap that is most of the site is always worth sorting. Any other must cause a problem that a
 * few links would not solve, and have no subfolders to go by. */
static bool needs_topics(const SgProposal *proposal, const SgSection *section,
                         const GArray *pages) {
    uint32_t deep = 0, in_subfolders = 0;
    for (guint i = 0; i < pages->len; i++) {
        deep += sg_proposal_is_deep(proposal, sg_page_at(pages, i));
        in_subfolders +=
            section->folder && !sg_lies_in(proposal, sg_page_at(pages, i), section->folder);
    }
    if (section->hub != proposal->site->start)
        return pages->len > proposal->hub_room && 2 * in_subfolders < pages->len &&
               (deep > 0 || is_overlong(proposal, section->hub));
    return pages->len >= MIN_PAGES && (2 * pages->len > proposal->kept_count || deep >= MIN_PAGES ||
                                       is_overlong(proposal, section->hub));
}

/* Those of `pages` that an overlong list links to. The new hubs take its place. */
static GArray *pages_to_unlist(const SgProposal *proposal, uint32_t list, const GArray *pages) {
    GArray *listed = sg_page_list_new();
    for (guint i = 0; is_overlong(proposal, list) && i < pages->len; i++) {
        uint32_t page = sg_page_at(pages, i);
        if (sg_graph_find_edge(proposal->text_links, list, page) != SG_NONE)
            g_array_append_val(listed, page);
    }
    return listed;
}

static void shorten_list(SgProposal *proposal, const SgHub *list, const GArray *pages) {
    g_autoptr(GArray) listed = pages_to_unlist(proposal, list->page, pages);
    if (listed->len == 0)
        return;
    sg_write_url(proposal, "remove links from", list->url);
    g_string_append(proposal->lines, " to");
    sg_write_list(proposal, listed);
    sg_proposal_gain(proposal, "the list on %s has %u fewer link%s",
                     sg_proposal_address(proposal, list->url), listed->len, sg_plural(listed->len));
}

static char *why_topic(const SgProposal *proposal, const SgPageTopic *topic) {
    g_autofree char *reason =
        topic->is_rest || !*topic->words
            ? g_strdup_printf("These %u pages fit no other topic.", topic->pages->len)
            : g_strdup_printf("These %u pages share a topic (%s), but no page gathers them.",
                              topic->pages->len, topic->words);
    return sg_with_depths(proposal, reason, topic->pages);
}

static void add_topic(SgProposal *proposal, SgHub *above, const SgPageTopic *topic) {
    bool is_top = above->clicks == 0;
    sg_proposal_gain(proposal, "%u pages get a hub", topic->pages->len);
    shorten_list(proposal, above, topic->pages);
    g_auto(SgHub) hub = sg_add_hub(proposal, above, topic->name, NULL);
    if (is_top && !topic->is_rest)
        sg_add_to_menu(proposal, &hub);
    sg_file_pages(proposal, &hub, topic->pages, above->folder);
    sg_proposal_end_step(proposal,
                         is_top
                             ? g_strdup_printf("Add the section \"%s\"", topic->name)
                             : g_strdup_printf("Add \"%s\" under \"%s\"", topic->name, above->name),
                         why_topic(proposal, topic));
}

/* A large site has more topics than a menu holds. Joining unrelated ones would only hide them, so
 * the start page links to all, and the menu to the largest. */
static uint32_t most_sections(const SgProposal *proposal, uint32_t page_count) {
    uint32_t count = (uint32_t)(sqrt(page_count) / 2);
    return CLAMP(MAX(count, proposal->menu_room), MIN_NEW_SECTIONS, MAX_NEW_SECTIONS);
}

void sg_propose_topics(SgProposal *proposal, const SgSection *section) {
    g_autoptr(GArray) pages = pages_to_sort(proposal, section);
    if (!section->is_unsorted || !needs_topics(proposal, section, pages))
        return;
    g_autoptr(GArray) unlisted = pages_to_unlist(proposal, section->hub, pages);
    proposal->link_counts[section->hub] -= unlisted->len;
    g_auto(SgHub) hub = sg_hub_of_section(proposal, section);
    uint32_t max_count = hub.clicks == 0 ? most_sections(proposal, pages->len) : UINT32_MAX;
    g_autoptr(GArray) topics = sg_topics_under(proposal, &hub, pages, max_count);
    bool has_topics = topics->len > 1 && *g_array_index(topics, SgPageTopic, 0).words;
    if (!has_topics && pages->len <= proposal->hub_room)
        return;
    for (guint i = 0; i < topics->len; i++)
        if (g_array_index(topics, SgPageTopic, i).pages->len >= SG_MIN_HUB_PAGES)
            add_topic(proposal, &hub, &g_array_index(topics, SgPageTopic, i));
}
