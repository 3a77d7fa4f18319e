/* Steps for single pages: those in the wrong folder, those that nothing links to, and thin ones. */
#include "restructure/propose/addresses.h"
#include "restructure/propose/hubs.h"
#include "restructure/propose/parts.h"

#include <stdlib.h>
#include <string.h>

/* A page is thin below both: a number of words, and a share of what is usual in its section. */
enum { THIN_WORDS = 50, THIN_PERCENT = 25, MAX_OFFERED = 20 };

static double mean_similarity(const SgProposal *proposal, uint32_t page, const SgSection *section) {
    double sum = 0, count = 0;
    for (guint i = 0; i < section->pages->len; i++) {
        uint32_t other = sg_page_at(section->pages, i);
        sum += other == page ? 0 : sg_text_similarity(proposal->input->text->vectors, page, other);
        count += other != page;
    }
    return count > 0 ? sum / count : 0;
}

static bool is_free(const SgProposal *proposal, const char *folder, uint32_t page) {
    const char *url = proposal->site->urls[page].url;
    g_autofree char *own = sg_folder_above(url);
    g_autofree char *moved = g_strconcat(folder, url + strlen(own), NULL);
    return sg_folder_page(proposal, moved) == SG_NONE;
}

/* The audit goes by links. For a move, the text must agree. */
static void refile(SgProposal *proposal, const SgFinding *finding, const SgSection *from,
                   const SgSection *to) {
    uint32_t page = finding->page;
    if (!from || !to || !to->folder || to->hub == SG_NONE ||
        to->hub != sg_folder_page(proposal, to->folder) ||
        proposal->clicks[to->hub] >= SG_MAX_CLICKS || sg_room_of_page(proposal, to->hub) == 0 ||
        !sg_may_move(proposal, page) || !is_free(proposal, to->folder, page) ||
        mean_similarity(proposal, page, to) < 2 * mean_similarity(proposal, page, from))
        return;
    sg_write_page(proposal, "move", page);
    sg_write_url(proposal, " under", to->folder);
    sg_end_line(proposal, NULL);
    proposal->is_placed[page] = true;
    proposal->added_links[to->hub]++;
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
    uint32_t count = 0;
    for (uint32_t page = 0; page < proposal->page_count && count < MAX_OFFERED; page++) {
        if (!sg_proposal_keeps(proposal, page) || proposal->clicks[page] != SG_NONE)
            continue;
        sg_write_page(proposal, "add link", proposal->site->start);
        sg_write_page(proposal, " ->", page);
        sg_end_line_with_name(proposal, page);
        count++;
    }
    proposal->saved.orphans = count;
    sg_proposal_end_optional_step(
        proposal, g_strdup("Link or retire the orphans that are in no section"),
        g_strdup("No clicks lead to them. They may be forgotten, or hidden on "
                 "purpose, as the landing page of a campaign is."));
}

static int compare_counts(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static uint32_t median_words(const SgProposal *proposal, const GArray *pages) {
    g_autofree uint32_t *words = g_new0(uint32_t, pages->len + 1);
    for (guint i = 0; i < pages->len; i++)
        words[i] = proposal->input->text->content->pages[sg_page_at(pages, i)].own_words;
    qsort(words, pages->len, sizeof *words, compare_counts);
    return words[pages->len / 2];
}

/* A short page that leads on to others does its job. */
static bool is_thin(const SgProposal *proposal, uint32_t page, uint32_t usual_words) {
    const SgPageContent *content = &proposal->input->text->content->pages[page];
    return content->is_read &&
           content->own_words < MIN(THIN_WORDS, usual_words * THIN_PERCENT / 100) &&
           proposal->roles[page].role == SG_ROLE_CONTENT && !proposal->is_in_template[page] &&
           sg_proposal_traffic(proposal, page) == 0 &&
           sg_graph_outdegree(proposal->text_links, page) < 3;
}

void sg_offer_thin_pages(SgProposal *proposal, const GPtrArray *sections) {
    uint32_t count = 0;
    for (guint i = 0; i < sections->len; i++) {
        const GArray *pages = ((const SgSection *)sections->pdata[i])->pages;
        uint32_t usual_words = median_words(proposal, pages);
        for (guint k = 0; k < pages->len; k++) {
            uint32_t page = sg_page_at(pages, k);
            if (!is_thin(proposal, page, usual_words) || count++ >= MAX_OFFERED)
                continue;
            uint32_t words = proposal->input->text->content->pages[page].own_words;
            sg_write_page(proposal, "remove page", page);
            g_string_append_printf(proposal->lines, "  # %u word%s\n", words, sg_plural(words));
        }
    }
    sg_proposal_gain(proposal, "fewer pages that disappoint a visitor");
    g_autofree char *more = count > MAX_OFFERED
                                ? g_strdup_printf(" These are %d of %u.", MAX_OFFERED, count)
                                : g_strdup("");
    sg_proposal_end_optional_step(
        proposal, g_strdup("Fill out, merge or remove the thin pages"),
        g_strconcat("They have far less text than their neighbours",
                    proposal->input->traffic ? ", and no traffic." : ". Check their traffic first.",
                    more, NULL));
}
