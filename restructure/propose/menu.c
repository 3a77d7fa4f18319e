/* The main menu: it is cut down to the entries that lead to most, and offered those it lacks. */
#include "page/menu.h"
#include "graph/responses.h"
#include "restructure/plan/site_editor.h"
#include "restructure/propose/addresses.h"
#include "restructure/propose/hubs.h"
#include "restructure/propose/parts.h"

/* What the menu shows before any submenu is opened. */
typedef struct {
    GArray *links; /* Of SgEditorLink: its own, and those of its submenu. */
    uint32_t place;
    double worth; /* The pages behind it, or their traffic. */
} Entry;

static void entry_free(void *entry) {
    g_array_unref(((Entry *)entry)->links);
    g_free(entry);
}

static int worthiest_first(const void *left, const void *right) {
    const Entry *a = *(Entry *const *)left, *b = *(Entry *const *)right;
    return (a->worth < b->worth) - (a->worth > b->worth);
}

static int in_menu_order(const void *left, const void *right) {
    const Entry *a = *(Entry *const *)left, *b = *(Entry *const *)right;
    return (a->place > b->place) - (a->place < b->place);
}

/* The highest page of the menu that `page` lies under in the site tree, or itself; or SG_NONE. */
static uint32_t top_page(const SgProposal *proposal, uint32_t page) {
    uint32_t top = SG_NONE;
    for (; page != proposal->site->start && page != SG_NONE; page = proposal->input->parents[page])
        top = proposal->is_in_menu[page] ? page : top;
    return top;
}

/* The text of the outermost list item around the first link with each text. */
static void read_headings(uint32_t url G_GNUC_UNUSED, const SgHtmlSource *source,
                          SgHtmlParser *parser, unsigned worker G_GNUC_UNUSED, void *headings) {
    g_autoptr(GArray) links = sg_menu_read(parser, source);
    for (guint i = links->len; i-- > 0;) {
        const SgMenuLink *link = &g_array_index(links, SgMenuLink, i);
        if (*link->anchor && *link->heading)
            g_hash_table_insert(headings, g_strdup(link->anchor), g_strdup(link->heading));
    }
}

/* A link is in a submenu if the markup nests it, or if its page lies under another of the menu.
 * Sets `entry_of` for the pages of the menu. */
static GPtrArray *find_entries(const SgProposal *proposal, Entry **entry_of) {
    const GArray *menu = proposal->input->menu;
    g_autoptr(GHashTable) headings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    sg_site_visit_sources(proposal->input->text->site, &proposal->site->start, 1, 1, read_headings,
                          headings, NULL);
    g_autoptr(GHashTable) by_heading = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *entries = g_ptr_array_new_with_free_func(entry_free);
    for (guint i = 0; i < menu->len; i++) {
        const SgEditorLink *link = &g_array_index(menu, SgEditorLink, i);
        if (link->target == proposal->site->start)
            continue;
        char *heading = g_hash_table_lookup(headings, link->anchor);
        Entry *entry = heading ? g_hash_table_lookup(by_heading, heading) : NULL;
        if (!entry && !(entry = entry_of[top_page(proposal, link->target)])) {
            entry = g_new(Entry, 1);
            *entry = (Entry){.links = g_array_new(FALSE, FALSE, sizeof *link), .place = i};
            g_ptr_array_add(entries, entry);
        }
        if (heading)
            g_hash_table_insert(by_heading, heading, entry);
        g_array_append_vals(entry->links, link, 1);
        entry_of[link->target] = entry;
    }
    return entries;
}

/* The first page such as "Contact" stays, though nothing lies behind it. */
static void weigh_entries(const SgProposal *proposal, const GPtrArray *entries, Entry **entry_of) {
    for (uint32_t page = 0; page < proposal->page_count; page++) {
        uint32_t top = top_page(proposal, page);
        if (top != SG_NONE && sg_proposal_keeps(proposal, page))
            entry_of[top]->worth += 1 + sg_proposal_traffic(proposal, page);
    }
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = entries->pdata[i];
        uint32_t page = g_array_index(entry->links, SgEditorLink, 0).target;
        if (proposal->roles[page].role == SG_ROLE_UTILITY) {
            entry->worth = G_MAXDOUBLE;
            return;
        }
    }
}

static void write_menu(SgProposal *proposal, const GPtrArray *entries) {
    g_string_append(proposal->lines, "set menu:\n");
    for (guint i = 0; i < entries->len; i++) {
        const GArray *links = ((const Entry *)entries->pdata[i])->links;
        for (guint k = 0; k < links->len; k++) {
            const SgEditorLink *link = &g_array_index(links, SgEditorLink, k);
            sg_write_page(proposal, k == 0 ? "   " : "       ", link->target);
            sg_end_line(proposal, link->anchor);
        }
    }
}

void sg_propose_menu(SgProposal *proposal) {
    for (guint i = 0; i < proposal->input->menu->len; i++)
        proposal->is_in_menu[g_array_index(proposal->input->menu, SgEditorLink, i).target] = true;
    g_autofree Entry **entry_of = g_new0(Entry *, proposal->page_count);
    g_autoptr(GPtrArray) entries = find_entries(proposal, entry_of);
    uint32_t count = entries->len;
    proposal->menu_room = SG_MAX_MENU_ENTRIES - MIN(count, SG_MAX_MENU_ENTRIES);
    if (count <= SG_MAX_MENU_ENTRIES)
        return;
    weigh_entries(proposal, entries, entry_of);
    g_ptr_array_sort(entries, worthiest_first);
    g_autoptr(GArray) dropped = sg_page_list_new();
    for (guint i = SG_MAX_MENU_ENTRIES; i < count; i++) {
        const GArray *links = ((const Entry *)entries->pdata[i])->links;
        for (guint k = 0; k < links->len; k++)
            g_array_append_val(dropped, g_array_index(links, SgEditorLink, k).target);
    }
    g_ptr_array_set_size(entries, SG_MAX_MENU_ENTRIES);
    g_ptr_array_sort(entries, in_menu_order);
    write_menu(proposal, entries);
    g_auto(SgHub) start = sg_hub_of_page(proposal, proposal->site->start);
    sg_list_pages(proposal, &start, dropped, NULL);
    sg_proposal_gain(proposal, "%d entries; the others stay one click from the start page",
                     SG_MAX_MENU_ENTRIES);
    sg_proposal_end_step(
        proposal, g_strdup("Shorten the main menu"),
        g_strdup_printf("Its %u entries are more than visitors take in. These lead to the most %s.",
                        count, proposal->input->traffic ? "traffic" : "pages"));
}

/* A blog's categories are the usual case: a side bar has them, and the menu only says "Blog". */
void sg_offer_menu_entries(SgProposal *proposal, const GPtrArray *sections) {
    uint32_t count = 0, pages = 0;
    for (guint i = 0; i < sections->len && count < SG_MAX_MENU_ENTRIES; i++) {
        const SgSection *section = sections->pdata[i];
        if (proposal->input->menu->len < 2 || section->folder || section->hub == SG_NONE ||
            section->hub == proposal->site->start || proposal->is_in_menu[section->hub] ||
            !sg_is_large(proposal, section))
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
