#include "restructure/propose/proposal.h"

#include "base/disjoint_sets.h"
#include "graph/address.h"
#include "metrics/roles/indexes.h"
#include "page/link_flags.h"

#include <string.h>

/* A template of many links would otherwise leave a hub none of its own. */
enum { MIN_HUB_ROOM = 30 };

static SgTable *new_table_of_steps(void) {
    SgTable *steps = sg_table_new(0);
    for (const char *const *name = (const char *[]){"title", "text", "why", "gain", NULL}; *name;
         name++)
        sg_table_add(steps, *name, SG_TEXT);
    sg_table_add(steps, "optional", SG_BOOLEAN);
    return steps;
}

static SgPageRole *roles_with_indexes(const SgProposalInput *input) {
    const SgSiteText *text = input->text;
    SgPageRole *roles = g_memdup2(text->roles->pages, text->roles->page_count * sizeof *roles);
    g_autofree bool *indexes =
        sg_find_indexes(text->site, text->roles, text->content, input->template_links);
    for (uint32_t page = 0; page < text->roles->page_count; page++)
        roles[page].role = indexes[page] ? SG_ROLE_LISTING : roles[page].role;
    return roles;
}

SgProposal *sg_proposal_new(const SgProposalInput *input) {
    const SgSite *site = input->text->site;
    uint32_t count = sg_site_page_count(site);
    int room = SG_MAX_HUB_LINKS - SG_MAX_MENU_ENTRIES - 1 - (int)input->template_size;
    SgProposal *proposal = g_new(SgProposal, 1);
    *proposal = (SgProposal){.input = input,
                             .site = site,
                             .roles = roles_with_indexes(input),
                             .page_count = count,
                             .successors = sg_disjoint_sets_new(count),
                             .is_placed = g_new0(bool, count),
                             .is_in_template = g_new0(bool, count),
                             .is_in_menu = g_new0(bool, count),
                             .hub_room = (uint32_t)MAX(room, MIN_HUB_ROOM),
                             .stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                             .link_counts = g_new0(uint32_t, count),
                             .is_paged = g_new0(bool, count),
                             .is_later_page = g_new0(bool, count),
                             .steps = new_table_of_steps(),
                             .lines = g_string_new(NULL),
                             .gain = g_string_new(NULL)};
    const SgLinks *links = site->links;
    for (size_t i = 0; i < links->count && links->items[i].source == site->start; i++) {
        uint32_t page = sg_url_landing(site->urls, links->items[i].target);
        if (page < count &&
            (input->template_links[i] || (links->items[i].flags & SG_LINK_IN_TEMPLATE)))
            proposal->is_in_template[page] = true;
    }
    return proposal;
}

void sg_proposal_free(SgProposal *proposal) {
    if (!proposal)
        return;
    g_free(proposal->roles);
    g_free(proposal->successors);
    g_free(proposal->is_placed);
    g_free(proposal->is_in_template);
    g_free(proposal->is_in_menu);
    g_hash_table_unref(proposal->stems);
    sg_graph_free(proposal->own_links);
    sg_graph_free(proposal->text_links);
    g_free(proposal->old_clicks);
    g_free(proposal->clicks);
    g_free(proposal->link_counts);
    g_free(proposal->is_paged);
    g_free(proposal->is_later_page);
    sg_table_free(proposal->steps);
    g_string_free(proposal->lines, TRUE);
    g_string_free(proposal->gain, TRUE);
    g_free(proposal);
}

/* Whether two addresses differ only in a number, or the second adds a 2 where they part. */
static bool counts_on(const char *url, const char *next) {
    static const char digits[] = "0123456789";
    while (*url && *url == *next) {
        url++;
        next++;
    }
    const char *number = next + strcspn(next, digits);
    size_t length = strspn(number, digits);
    return (number == next && g_str_equal(url + strspn(url, digits), number + length)) ||
           (length == 1 && *number == '2' && !strpbrk(number + 1, digits));
}

/* Where no pagination is known, the pages of a list still repeat its title. The last one may have
 * too few entries to look like a list. */
static bool continues_list(const SgProposal *proposal, uint32_t list, uint32_t next) {
    const SgUrlRecord *urls = proposal->site->urls;
    const SgPageContent *content = proposal->input->text->content->pages;
    bool is_list = proposal->roles[next].role == SG_ROLE_LISTING ||
                   (proposal->roles[list].role == SG_ROLE_LISTING &&
                    content[next].own_words < content[list].own_words &&
                    sg_graph_outdegree(proposal->links, next) > 0);
    return is_list && proposal->old_clicks[next] > proposal->old_clicks[list] &&
           *urls[list].title && g_str_equal(urls[list].title, urls[next].title) &&
           counts_on(urls[list].url, urls[next].url);
}

static void find_paged_lists(SgProposal *proposal) {
    const SgGraph *links = proposal->links;
    for (uint32_t page = 0; page < proposal->page_count; page++) {
        SgRole role = proposal->roles[page].role;
        proposal->is_paged[page] = proposal->roles[page].has_pagination;
        if (role != SG_ROLE_LISTING && role != SG_ROLE_HOME)
            continue;
        for (uint32_t edge = links->first[page]; edge < links->first[page + 1]; edge++)
            if (continues_list(proposal, page, links->target[edge]))
                proposal->is_paged[page] = proposal->is_later_page[links->target[edge]] = true;
    }
}

/* Any merge may be refused, so no way counts that leads through a merged page. */
void sg_proposal_find_links(SgProposal *proposal) {
    const SgSite *site = proposal->site;
    g_autofree uint32_t *pages = g_new(uint32_t, site->url_count);
    for (uint32_t url = 0; url < site->url_count; url++) {
        uint32_t page = sg_url_landing(site->urls, url);
        pages[url] =
            page < proposal->page_count && proposal->successors[page] == page ? page : SG_NONE;
    }
    g_autofree uint32_t *sources = g_new(uint32_t, site->url_count);
    for (uint32_t url = 0; url < site->url_count; url++)
        sources[url] = pages[url] == url ? url : SG_NONE;
    bool keeps_graph = site->info.orphan_count == 0;
    for (uint32_t page = 0; page < proposal->page_count; page++)
        keeps_graph &= pages[page] == page;
    if (!keeps_graph)
        proposal->own_links =
            sg_graph_of_links(site->links, sources, pages, proposal->page_count, NULL);
    proposal->links = keeps_graph ? site->graph : proposal->own_links;
    proposal->text_links = sg_graph_of_links(site->links, sources, pages, proposal->page_count,
                                             proposal->input->template_links);
    proposal->old_clicks = sg_graph_depths(proposal->links, site->start, NULL);
    proposal->clicks = g_memdup2(proposal->old_clicks, proposal->page_count * sizeof(uint32_t));
    find_paged_lists(proposal);
    for (uint32_t page = 0; page < proposal->page_count; page++) {
        proposal->link_counts[page] = sg_graph_outdegree(proposal->text_links, page);
        proposal->kept_count += sg_proposal_keeps(proposal, page);
    }
}

bool sg_proposal_keeps(const SgProposal *proposal, uint32_t page) {
    return proposal->input->eligible[page] && proposal->successors[page] == page &&
           !proposal->is_later_page[page];
}

double sg_proposal_traffic(const SgProposal *proposal, uint32_t page) {
    return proposal->input->traffic ? proposal->input->traffic->of_url[page] : 0;
}

const char *sg_proposal_name(const SgProposal *proposal, uint32_t page) {
    const char *name = proposal->input->text->names[page];
    return *name ? name : sg_address_of(proposal->site->urls[page].url).path;
}

static void spread_clicks(SgProposal *proposal, uint32_t page, uint32_t clicks) {
    if (clicks >= proposal->clicks[page])
        return;
    proposal->clicks[page] = clicks;
    const SgGraph *links = proposal->links;
    for (uint32_t edge = links->first[page];
         clicks < SG_MAX_CLICKS && edge < links->first[page + 1]; edge++)
        spread_clicks(proposal, links->target[edge], clicks + 1);
}

void sg_proposal_reach(SgProposal *proposal, uint32_t page, uint32_t clicks) {
    if (proposal->old_clicks[page] == SG_NONE) {
        proposal->saved.orphans++;
    } else if (clicks < proposal->old_clicks[page]) {
        proposal->saved.pages++;
        proposal->saved.old_clicks += proposal->old_clicks[page];
        proposal->saved.new_clicks += clicks;
    }
    spread_clicks(proposal, page, clicks);
}

void sg_proposal_gain(SgProposal *proposal, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(g_string_append(proposal->gain, proposal->gain->len > 0 ? "; " : ""),
                            format, arguments);
    va_end(arguments);
}

/* To a tenth, whatever the locale. */
static char *average(uint64_t sum, uint32_t count) {
    unsigned tenths = (unsigned)((10 * sum + count / 2) / count);
    return tenths % 10 ? g_strdup_printf("%u.%u", tenths / 10, tenths % 10)
                       : g_strdup_printf("%u", tenths / 10);
}

static void state_clicks_saved(SgProposal *proposal) {
    SgClicksSaved saved = proposal->saved;
    if (saved.pages > 0) {
        g_autofree char *before = average(saved.old_clicks, saved.pages);
        g_autofree char *after = average(saved.new_clicks, saved.pages);
        sg_proposal_gain(proposal,
                         saved.pages == 1 ? "%u page comes nearer, from %s clicks to %s"
                                          : "%u pages come nearer, from %s clicks to %s on average",
                         saved.pages, before, after);
    }
    if (saved.orphans > 0)
        sg_proposal_gain(proposal, "visitors can reach %u orphan%s", saved.orphans,
                         sg_plural(saved.orphans));
}

char *sg_with_depths(const SgProposal *proposal, const char *reason, const GArray *pages) {
    uint32_t deep = 0, orphans = 0, greatest = 0;
    for (guint i = 0; i < pages->len; i++) {
        uint32_t clicks = proposal->old_clicks[sg_page_at(pages, i)];
        orphans += clicks == SG_NONE;
        deep += clicks != SG_NONE && clicks > SG_MAX_CLICKS;
        greatest = clicks == SG_NONE ? greatest : MAX(greatest, clicks);
    }
    GString *text = g_string_new(reason);
    if (deep == 1)
        g_string_append_printf(text, " %s is %u clicks from the start page.",
                               pages->len == 1 ? "It" : "One page", greatest);
    else if (deep > 1)
        g_string_append_printf(text, " %u pages are too deep, up to %u clicks from the start page.",
                               deep, greatest);
    if (orphans > 0 && pages->len == 1)
        g_string_append(text, " No clicks lead to it.");
    else if (orphans > 0)
        g_string_append_printf(text, " No clicks lead to %u page%s.", orphans, sg_plural(orphans));
    return g_strchug(g_string_free(text, FALSE));
}

static void end_step(SgProposal *proposal, char *title, char *why, bool is_optional) {
    state_clicks_saved(proposal);
    g_string_append_c(proposal->gain, '.');
    proposal->gain->str[0] = g_ascii_toupper(proposal->gain->str[0]);
    if (proposal->lines->len > 0)
        sg_table_append(proposal->steps, (SgCell[]){{.text = title},
                                                    {.text = proposal->lines->str},
                                                    {.text = why},
                                                    {.text = proposal->gain->str},
                                                    {.integer = is_optional}});
    g_string_truncate(proposal->lines, 0);
    g_string_truncate(proposal->gain, 0);
    proposal->saved = (SgClicksSaved){0};
    g_free(title);
    g_free(why);
}

void sg_proposal_end_step(SgProposal *proposal, char *title, char *why) {
    end_step(proposal, title, why, false);
}

void sg_proposal_end_optional_step(SgProposal *proposal, char *title, char *why) {
    g_auto(GStrv) lines = g_strsplit(proposal->lines->str, "\n", -1);
    g_string_truncate(proposal->lines, 0);
    for (char **line = lines; *line && **line; line++)
        g_string_append_printf(proposal->lines, "# %s\n", *line);
    end_step(proposal, title, why, true);
}
