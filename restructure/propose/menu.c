/* The main menu: it is cut down to the entries that lead to most, and offered those that it lacks.
 */
#include "restructure/plan/site_editor.h"
#include "restructure/propose/addresses.h"
#include "restructure/propose/hubs.h"
#include "restructure/propose/parts.h"

typedef struct {
    uint32_t page;
    const char *label;
    uint32_t place;
    double worth; /* The pages behind it, or their traffic. */
} Entry;

static int worthiest_first(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    return (a->worth < b->worth) - (a->worth > b->worth);
}

static int in_menu_order(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    return (a->place > b->place) - (a->place < b->place);
}

/* The highest page of the menu that `page` lies under in the site tree, or itself; or SG_NONE. */
static uint32_t top_entry(const SgProposal *proposal, uint32_t page) {
    uint32_t top = SG_NONE;
    for (; page != proposal->site->start && page != SG_NONE; page = proposal->input->parents[page])
        top = proposal->is_in_menu[page] ? page : top;
    return top;
}

/* A page under another entry is taken for part of that entry's submenu. */
static GArray *find_entries(SgProposal *proposal) {
    const GArray *menu = proposal->input->menu;
    g_autofree double *worth = g_new0(double, proposal->page_count);
    for (guint i = 0; i < menu->len; i++)
        proposal->is_in_menu[g_array_index(menu, SgEditorLink, i).target] = true;
    for (uint32_t page = 0; page < proposal->page_count; page++) {
        uint32_t top = top_entry(proposal, page);
        if (top != SG_NONE && sg_proposal_keeps(proposal, page))
            worth[top] += 1 + sg_proposal_traffic(proposal, page);
    }
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    for (guint i = 0; i < menu->len; i++) {
        const SgEditorLink *link = &g_array_index(menu, SgEditorLink, i);
        Entry entry = {link->target, link->anchor, i, worth[link->target]};
        if (top_entry(proposal, entry.page) == entry.page)
            g_array_append_val(entries, entry);
    }
    return entries;
}

void sg_propose_menu(SgProposal *proposal) {
    g_autoptr(GArray) entries = find_entries(proposal);
    uint32_t count = entries->len;
    proposal->menu_room = SG_MAX_MENU_ENTRIES - MIN(count, SG_MAX_MENU_ENTRIES);
    if (count <= SG_MAX_MENU_ENTRIES)
        return;
    g_array_sort(entries, worthiest_first);
    g_autoptr(GArray) dropped = sg_page_list_new();
    for (guint i = SG_MAX_MENU_ENTRIES; i < count; i++)
        g_array_append_val(dropped, g_array_index(entries, Entry, i).page);
    g_array_sort(g_array_set_size(entries, SG_MAX_MENU_ENTRIES), in_menu_order);
    g_string_append(proposal->lines, "set menu:\n");
    for (guint i = 0; i < entries->len; i++) {
        sg_write_page(proposal, "   ", g_array_index(entries, Entry, i).page);
        sg_end_line(proposal, g_array_index(entries, Entry, i).label);
    }
    g_auto(SgHub) start = sg_hub_of_page(proposal, proposal->site->start);
    sg_list_pages(proposal, &start, dropped, NULL);
    sg_proposal_gain(proposal, "%d entries; the others stay one click from the start page",
                     SG_MAX_MENU_ENTRIES);
    sg_proposal_end_step(
        proposal, g_strdup("Shorten the main menu"),
        g_strdup_printf("Its %u entries are more than visitors take in. These lead "
                        "to the most %s.",
                        count, proposal->input->traffic ? "traffic" : "pages"));
}

static bool is_large(const SgProposal *proposal, const SgSection *section) {
    enum { MIN_PAGES = 10, MIN_PERCENT = 5 };
    return section->pages->len >= MAX(MIN_PAGES, proposal->kept_count * MIN_PERCENT / 100);
}

/* A blog's categories are the usual case: a side bar has them, and the menu only says "Blog". */
void sg_offer_menu_entries(SgProposal *proposal, const GPtrArray *sections) {
    uint32_t count = 0, pages = 0;
    for (guint i = 0; i < sections->len && count < SG_MAX_MENU_ENTRIES; i++) {
        const SgSection *section = sections->pdata[i];
        if (proposal->input->menu->len < 2 || section->folder || section->hub == SG_NONE ||
            section->hub == proposal->site->start || proposal->is_in_menu[section->hub] ||
            !is_large(proposal, section))
            continue;
        sg_write_page(proposal, "add menu", section->hub);
        sg_end_line(proposal, section->name);
        count++;
        pages += section->pages->len;
    }
    sg_proposal_gain(proposal, "visitors see the site's topics at the top of every page");
    sg_proposal_end_optional_step(
        proposal, g_strdup("Put the large categories in the main menu"),
        g_strdup_printf(
            "%u of the site's %u pages are in categories that the menu does not name.%s", pages,
            proposal->kept_count,
            count > proposal->menu_room ? " Make them a submenu, to keep the menu short." : ""));
}
