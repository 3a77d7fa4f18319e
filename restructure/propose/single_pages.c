/* Steps for single pages: those in the wrong folder, those that nothing links to, and thin ones. */
#include "restructure/plan/plan.h"
#include "restructure/propose/addresses.h"
#include "restructure/propose/hubs.h"
#include "restructure/propose/parts.h"

#include <string.h>

enum { MAX_OFFERED = 20 };

static double mean_similarity(const SgProposal *proposal, uint32_t page, const SgSection *section) {
    double sum = 0, count = 0;
    for (guint i = 0; i < section->pages->len; i++) {
        uint32_t other = sg_page_at(section->pages, i);
        sum += other == page ? 0 : sg_text_similarity(proposal->input->text->vectors, page, other);
        count += other != page;
    }
    return count > 0 ? sum / count : 0;
}

/* The audit goes by links. For a move, the text must agree. */
static void refile(SgProposal *proposal, const SgFinding *finding, const SgSection *from,
                   const SgSection *to) {
    uint32_t page = finding->page;
    if (!from || !to || !to->folder || to->hub == SG_NONE ||
        to->hub != sg_folder_page(proposal, to->folder) ||
        proposal->clicks[to->hub] >= SG_MAX_CLICKS || sg_room_of_page(proposal, to->hub) == 0 ||
        !sg_may_move(proposal, page, to->folder) ||
        mean_similarity(proposal, page, to) < 2 * mean_similarity(proposal, page, from))
        return;
    sg_write_page(proposal, "move", page);
    sg_write_url(proposal, " under", to->folder);
    sg_end_line(proposal, NULL);
    proposal->is_placed[page] = true;
    proposal->link_counts[to->hub]++;
    sg_proposal_gain(proposal, "it is found where visitors look for it");
    sg_proposal_reach(proposal, page, proposal->clicks[to->hub] + 1);
    sg_proposal_end_step(
        proposal,
        g_strdup_printf("Move \"%s\" to \"%s\"", sg_proposal_name(proposal, page), to->name),
        g_strdup_printf("It lies in \"%s\", but %u pages of \"%s\" link to it, and "
                        "its text is closer to theirs.",
                        from->name, finding->related_count, to->name));
}

void sg_propose_refiling(SgProposal *proposal, const GPtrArray *sections) {
    const SgFindings *misfiled = proposal->input->misfiled;
    g_autofree const SgSection **section_of = g_new0(const SgSection *, proposal->page_count);
    for (guint i = 0; i < sections->len; i++) {
        const SgSection *section = sections->pdata[i];
        for (guint k = 0; k < section->pages->len; k++)
            section_of[sg_page_at(section->pages, k)] = section;
    }
    for (guint i = 0; misfiled && i < misfiled->findings->len; i++) {
        const SgFinding *finding = &g_array_index(misfiled->findings, SgFinding, i);
        const SgRelated *sources =
            &g_array_index(misfiled->related, SgRelated, finding->first_related);
        const SgSection *to = NULL;
        for (uint32_t k = 0; !to && k < finding->related_count; k++)
            to = section_of[sources[k].url];
        refile(proposal, finding, section_of[finding->page], to);
    }
}

void sg_offer_orphans(SgProposal *proposal) {
    const SgUrlRecord *urls = proposal->site->urls;
    uint32_t count = 0;
    for (uint32_t page = 0; page < proposal->page_count && count < MAX_OFFERED; page++) {
        if (!sg_proposal_keeps(proposal, page) || proposal->clicks[page] != SG_NONE)
            continue;
        sg_write_link(proposal, urls[proposal->input->parents[page]].url, page);
        count++;
    }
    proposal->saved.orphans = count;
    sg_proposal_end_optional_step(
        proposal, g_strdup_printf("Link or retire %u orphan%s", count, sg_plural(count)),
        g_strdup("A page that no clicks lead to may be forgotten, or hidden on purpose, as the "
                 "landing page of a campaign is."));
}

/* A short page does its job if it leads on to others, or if articles refer to it. */
static bool is_dispensable(const SgProposal *proposal, uint32_t page) {
    enum { MAX_LINKS = 2 };
    const SgGraph *inlinks = sg_graph_reversed(proposal->text_links);
    for (uint32_t edge = inlinks->first[page]; edge < inlinks->first[page + 1]; edge++)
        if (proposal->roles[inlinks->target[edge]].role == SG_ROLE_CONTENT)
            return false;
    return !proposal->is_in_template[page] && sg_proposal_traffic(proposal, page) == 0 &&
           proposal->clicks[page] != SG_NONE && proposal->link_counts[page] <= MAX_LINKS;
}

/* Where many pages are short, they are a kind of their own, such as photographs. */
static GArray *find_thin_pages(const SgProposal *proposal, const GPtrArray *sections) {
    enum { MAX_PERCENT = 10, ALWAYS_FEW = 10 };
    GArray *found = sg_page_list_new();
    uint32_t thin = 0;
    for (guint i = 0; i < sections->len; i++) {
        const SgSection *section = sections->pdata[i];
        for (guint k = 0; k < section->pages->len; k++) {
            uint32_t page = sg_page_at(section->pages, k);
            thin += sg_is_thin(proposal, section, page);
            if (sg_is_thin(proposal, section, page) && is_dispensable(proposal, page))
                g_array_append_val(found, page);
        }
    }
    bool are_few = thin <= MAX(ALWAYS_FEW, proposal->kept_count * MAX_PERCENT / 100);
    return are_few ? found : g_array_set_size(found, 0);
}

void sg_offer_thin_pages(SgProposal *proposal, const GPtrArray *sections) {
    g_autoptr(GArray) pages = find_thin_pages(proposal, sections);
    for (guint i = 0; i < MIN(pages->len, MAX_OFFERED); i++) {
        uint32_t page = sg_page_at(pages, i);
        uint32_t words = proposal->input->text->content->pages[page].own_words;
        g_autofree char *note = g_strdup_printf("%s, %u word%s", sg_proposal_name(proposal, page),
                                                words, sg_plural(words));
        sg_write_page(proposal, "remove page", page);
        sg_plan_append_comment(g_string_append(proposal->lines, "  "), note);
        sg_end_line(proposal, NULL);
    }
    sg_proposal_gain(proposal, "fewer pages that disappoint a visitor");
    sg_proposal_end_optional_step(
        proposal,
        g_strdup_printf("Fill out or remove %u thin page%s", pages->len, sg_plural(pages->len)),
        g_strconcat("Far less text than is usual in the section, no links from articles",
                    proposal->input->traffic ? ", and no traffic." : ". Check the traffic first.",
                    pages->len > MAX_OFFERED ? " Only the first are listed." : "", NULL));
}
