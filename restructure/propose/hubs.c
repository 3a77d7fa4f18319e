#include "restructure/propose/hubs.h"

#include "restructure/propose/addresses.h"
#include "restructure/propose/topics.h"

#include <string.h>

/* Hubs are planned to be this full on average, which leaves topics room to differ in size. */
enum { FILL_PERCENT = 80 };

void sg_hub_clear(SgHub *hub) {
    g_free(hub->url);
    g_free(hub->folder);
    g_free(hub->name);
}

uint32_t sg_room_of_page(const SgProposal *proposal, uint32_t page) {
    return proposal->hub_room - MIN(proposal->link_counts[page], proposal->hub_room);
}

/* The start page heads the folder that it lies in, whatever its own name. */
static char *folder_of_hub(const SgProposal *proposal, uint32_t page) {
    const char *url = proposal->site->urls[page].url;
    const char *slash = memrchr(url, '/', strcspn(url, "?#"));
    return page == proposal->site->start && slash ? g_strndup(url, (size_t)(slash + 1 - url))
                                                  : sg_folder_below(url);
}

SgHub sg_hub_of_page(const SgProposal *proposal, uint32_t page) {
    return (SgHub){.page = page,
                   .url = g_strdup(proposal->site->urls[page].url),
                   .folder = folder_of_hub(proposal, page),
                   .name = g_strdup(sg_proposal_name(proposal, page)),
                   .clicks = proposal->clicks[page],
                   .room = sg_room_of_page(proposal, page)};
}

SgHub sg_hub_of_section(const SgProposal *proposal, const SgSection *section) {
    SgHub hub = sg_hub_of_page(proposal, section->hub);
    if (section->folder) {
        g_free(hub.folder);
        hub.folder = g_strdup(section->folder);
    }
    return hub;
}

bool sg_add_to_menu(SgProposal *proposal, const SgHub *hub) {
    if (proposal->menu_room == 0)
        return false;
    proposal->menu_room--;
    if (hub->page != SG_NONE)
        proposal->is_in_menu[hub->page] = true;
    sg_write_url(proposal, "add menu", hub->url);
    sg_end_line(proposal, hub->name);
    return true;
}

static void use_room(SgProposal *proposal, SgHub *hub, uint32_t links) {
    hub->room -= MIN(links, hub->room);
    if (hub->page != SG_NONE)
        proposal->link_counts[hub->page] += links;
}

/* Whether `add section` will link to `folder` from the hub by itself. */
static bool is_directly_above(const SgProposal *proposal, const SgHub *hub, const char *folder) {
    g_autofree char *above = sg_folder_above(folder);
    if (!g_str_has_prefix(hub->url, above))
        return false;
    const char *rest = hub->url + strlen(above);
    return !*rest ||
           (hub->page == proposal->site->start && sg_folder_page(proposal, above) == hub->page);
}

static void link_hub(SgProposal *proposal, SgHub *above, SgHub *hub) {
    sg_write_url(proposal, "add link", above->url);
    sg_write_url(proposal, " ->", hub->url);
    sg_end_line(proposal, NULL);
    use_room(proposal, above, 1);
    hub->clicks = above->clicks + 1;
}

SgHub sg_add_hub(SgProposal *proposal, SgHub *above, const char *name, const char *folder) {
    char *url = folder ? g_strdup(folder) : sg_take_folder(proposal, above->folder, name);
    bool is_section =
        !folder && g_str_has_suffix(url, "/") && is_directly_above(proposal, above, url);
    sg_write_url(proposal, is_section ? "add section" : "add page", url);
    sg_end_line(proposal, name);
    SgHub hub = {SG_NONE,           url, g_strdup(url), g_strdup(name), above->clicks + 1,
                 proposal->hub_room};
    if (is_section)
        use_room(proposal, above, 1);
    else
        link_hub(proposal, above, &hub);
    return hub;
}

void sg_list_pages(SgProposal *proposal, SgHub *hub, const GArray *pages, const char *emptied) {
    g_autoptr(GArray) moved = sg_page_list_new();
    g_autoptr(GArray) linked = sg_page_list_new();
    for (guint i = 0; i < pages->len; i++) {
        uint32_t page = sg_page_at(pages, i);
        bool moves = emptied && sg_lies_in(proposal, page, emptied) &&
                     sg_may_move(proposal, page, hub->folder);
        g_array_append_val(moves ? moved : linked, page);
        proposal->is_placed[page] = true;
        sg_proposal_reach(proposal, page, hub->clicks + 1);
    }
    use_room(proposal, hub, pages->len);
    if (moved->len > 0) {
        sg_write_url(proposal, "move under", hub->folder);
        sg_write_list(proposal, moved);
    }
    if (linked->len == 1) {
        sg_write_link(proposal, hub->url, sg_page_at(linked, 0));
    } else if (linked->len > 1) {
        sg_write_url(proposal, "add links from", hub->url);
        g_string_append(proposal->lines, " to");
        sg_write_list(proposal, linked);
    }
}

static uint64_t filled(uint64_t room) {
    return room * FILL_PERCENT / 100;
}

/* A rest that is too small for a hub takes a link for each page. */
static uint32_t most_topics(const SgProposal *proposal, const SgHub *hub) {
    return MAX(hub->room, proposal->hub_room / 2) - SG_MIN_HUB_PAGES;
}

/* The pages that fit under a new hub with so many levels of hubs below it. */
static uint64_t capacity(const SgProposal *proposal, unsigned levels) {
    uint64_t pages = proposal->hub_room;
    while (levels-- > 0)
        pages *= filled(proposal->hub_room - SG_MIN_HUB_PAGES);
    return pages;
}

static uint32_t hubs_needed(const GArray *pages, uint64_t size) {
    return (uint32_t)((pages->len + filled(size) - 1) / filled(size));
}

GArray *sg_topics_under(const SgProposal *proposal, const SgHub *hub, const GArray *pages,
                        uint32_t max_count) {
    uint32_t most = most_topics(proposal, hub);
    unsigned levels = hub->clicks == 0;
    while (most * capacity(proposal, levels) < pages->len)
        levels++;
    uint64_t size = capacity(proposal, levels);
    SgPartitionLimits limits = {MIN(MAX(max_count, hubs_needed(pages, size)), most),
                                SG_MIN_HUB_PAGES, (uint32_t)MIN(size, pages->len)};
    return sg_find_topics(proposal->input->text, proposal->text_links, pages, limits, hub->name);
}

/* A section that needs two levels of hubs stays within reach if the start page links to the upper
 * one. Returns how many hubs that is, or 0 if there is no need or no room. */
static uint32_t count_shortcuts(const SgProposal *proposal, const SgHub *hub, const GArray *pages) {
    uint32_t needed = hubs_needed(pages, capacity(proposal, 1));
    bool is_too_large = pages->len > most_topics(proposal, hub) * capacity(proposal, 0);
    return hub->clicks == 1 && is_too_large &&
                   needed <= sg_room_of_page(proposal, proposal->site->start)
               ? needed
               : 0;
}

static int compare_paths(const void *a, const void *b, void *data G_GNUC_UNUSED) {
    return strcmp(a, b);
}

/* A new tree of lists of pages, by the first `depth` subfolders of `folder` that they lie in, such
 * as "2031/03/". Those in no subfolder are under "". */
static GTree *group_by_subfolder(const SgProposal *proposal, const char *folder,
                                 const GArray *pages, int depth) {
    GTree *groups = g_tree_new_full(compare_paths, NULL, g_free, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < pages->len; i++) {
        uint32_t page = sg_page_at(pages, i);
        g_autofree char *own = sg_folder_above(proposal->site->urls[page].url);
        const char *path = g_str_has_prefix(own, folder) ? own + strlen(folder) : "", *end = path;
        for (int level = 0; level < depth && *end; level++)
            end = strchr(end, '/') + 1;
        g_autofree char *key = g_strndup(path, (size_t)(end - path));
        GArray *group = g_tree_lookup(groups, key);
        if (!group)
            g_tree_insert(groups, g_steal_pointer(&key), group = sg_page_list_new());
        g_array_append_val(group, page);
    }
    return groups;
}

static bool gets_hub(GTreeNode *group) {
    return *(char *)g_tree_node_key(group) &&
           ((GArray *)g_tree_node_value(group))->len >= SG_MIN_HUB_PAGES;
}

static bool fit_in_hubs(const SgProposal *proposal, const SgHub *hub, GTree *groups) {
    uint32_t links = 0;
    for (GTreeNode *group = g_tree_node_first(groups); group; group = g_tree_node_next(group)) {
        uint32_t size = ((GArray *)g_tree_node_value(group))->len;
        links += gets_hub(group) ? 1 : size;
        if (size > proposal->hub_room || links > hub->room)
            return false;
    }
    return true;
}

/* The owner's own subfolders, such as years, come before any topics. False if they do not divide
 * the pages finely enough. */
static bool file_by_subfolder(SgProposal *proposal, SgHub *hub, const GArray *pages, int depth) {
    g_autoptr(GTree) groups = group_by_subfolder(proposal, hub->folder, pages, depth);
    if (!fit_in_hubs(proposal, hub, groups))
        return false;
    for (GTreeNode *group = g_tree_node_first(groups); group; group = g_tree_node_next(group)) {
        if (!gets_hub(group)) {
            sg_list_pages(proposal, hub, g_tree_node_value(group), NULL);
            continue;
        }
        g_autofree char *url = g_strconcat(hub->folder, g_tree_node_key(group), NULL);
        g_autofree char *name = sg_name_of_path(g_tree_node_key(group));
        bool is_free = sg_folder_page(proposal, url) == SG_NONE;
        g_auto(SgHub) below = sg_add_hub(proposal, hub, name, is_free ? url : NULL);
        sg_list_pages(proposal, &below, g_tree_node_value(group), NULL);
    }
    return true;
}

void sg_file_pages(SgProposal *proposal, SgHub *hub, const GArray *pages, const char *emptied) {
    if (pages->len <= hub->room) {
        sg_list_pages(proposal, hub, pages, emptied);
        return;
    }
    if (file_by_subfolder(proposal, hub, pages, 1) || file_by_subfolder(proposal, hub, pages, 2))
        return;
    uint32_t shortcuts = count_shortcuts(proposal, hub, pages);
    g_autoptr(GArray) topics =
        sg_topics_under(proposal, hub, pages, shortcuts ? shortcuts : UINT32_MAX);
    g_auto(SgHub) start = sg_hub_of_page(proposal, proposal->site->start);
    for (guint i = 0; i < topics->len; i++) {
        const SgPageTopic *topic = &g_array_index(topics, SgPageTopic, i);
        if (topic->pages->len < SG_MIN_HUB_PAGES) {
            sg_list_pages(proposal, hub, topic->pages, hub->page == SG_NONE ? emptied : NULL);
        } else {
            g_auto(SgHub) below = sg_add_hub(proposal, hub, topic->name, NULL);
            if (shortcuts > 0 && topic->pages->len > below.room)
                link_hub(proposal, &start, &below);
            sg_file_pages(proposal, &below, topic->pages, emptied);
        }
    }
}
