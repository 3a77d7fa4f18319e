/* Misfiled pages: those in one section whose link community is mostly in another. Community borders
 * are fuzzy, so the page's own inlinks must confirm it. */
#include "metrics/row_groups.h"
#include "restructure/audit/checks.h"

enum {
    MIN_INLINKS = 2,
    MIN_INLINK_PERCENT = 75,
    MIN_MAJORITY_PAGES = 3,
    /* A section with more such pages exists to serve other sections, and is not reported. */
    MAX_MISFILED_PER_SECTION = 10,
};

/* The value that more than half of some votes have, if any does (Boyer and Moore). */
typedef struct {
    uint32_t candidate;
    uint32_t lead;
    uint32_t support; /* The candidate's votes, counted in a second pass. */
    uint32_t total;
} Majority;

/* The majority vote within each group. Group numbers are below `count`, the number of voters. */
static Majority *find_majorities(const uint32_t *groups, const uint32_t *votes, uint32_t count) {
    Majority *majorities = g_new0(Majority, (size_t)count + 1);
    for (uint32_t i = 0; i < count; i++) {
        Majority *majority = &majorities[groups[i]];
        if (majority->lead == 0)
            majority->candidate = votes[i];
        majority->lead = votes[i] == majority->candidate ? majority->lead + 1 : majority->lead - 1;
        majority->total++;
    }
    for (uint32_t i = 0; i < count; i++)
        majorities[groups[i]].support += votes[i] == majorities[groups[i]].candidate;
    return majorities;
}

static uint32_t winner(const Majority *majority) {
    bool is_clear =
        majority->support >= MIN_MAJORITY_PAGES && 2 * majority->support > majority->total;
    return is_clear ? majority->candidate : SG_NONE;
}

static bool is_mostly_linked_from(const SgGraph *reversed, const uint32_t *sections, uint32_t page,
                                  uint32_t section) {
    uint64_t inlinks = 0;
    for (uint32_t edge = reversed->first[page]; edge < reversed->first[page + 1]; edge++)
        inlinks += sections[reversed->target[edge]] == section;
    return inlinks >= MIN_INLINKS &&
           100 * inlinks >= MIN_INLINK_PERCENT * (uint64_t)sg_graph_outdegree(reversed, page);
}

/* For each node the section that it fits better, or SG_NONE, in a new array. */
static uint32_t *find_better_sections(const SgAudit *audit, const SgGraph *reversed,
                                      const uint32_t *sections) {
    const SgTable *pages = audit->input->pages;
    uint32_t count = reversed->node_count;
    const SgCell *names = sg_table_cells(pages, "section");
    g_autofree uint32_t *communities =
        sg_first_rows_of_groups(sg_table_find(pages, "community"), count);
    g_autofree Majority *of_community = find_majorities(communities, sections, count);
    g_autofree Majority *of_section = find_majorities(sections, communities, count);
    uint32_t *better_sections = g_new(uint32_t, (size_t)count + 1);
    for (uint32_t page = 0; page < count; page++) {
        uint32_t own = sections[page], better = winner(&of_community[communities[page]]);
        bool moves_with_section = winner(&of_section[own]) == communities[page];
        bool is_shared = own == sections[0]; /* The start page's section serves all the others. */
        bool lies_outside =
            better != SG_NONE && !g_str_has_prefix(names[page].text, names[better].text);
        bool is_misfiled = lies_outside && !moves_with_section && !is_shared &&
                           audit->audited[page] &&
                           is_mostly_linked_from(reversed, sections, page, better);
        better_sections[page] = is_misfiled ? better : SG_NONE;
    }
    return better_sections;
}

void sg_check_misfiled(SgAudit *audit) {
    uint32_t count = audit->site->graph->node_count;
    const SgColumn *names = sg_table_find(audit->input->pages, "section");
    g_autofree uint32_t *sections = sg_first_rows_of_groups(names, count);
    const SgGraph *reversed = sg_graph_reversed(audit->site->graph);
    g_autofree uint32_t *better_sections = find_better_sections(audit, reversed, sections);
    g_autofree uint32_t *misfiled_counts = g_new0(uint32_t, (size_t)count + 1);
    for (uint32_t page = 0; page < count; page++)
        misfiled_counts[sections[page]] += better_sections[page] != SG_NONE;
    for (uint32_t page = 0; page < count; page++) {
        if (better_sections[page] == SG_NONE ||
            misfiled_counts[sections[page]] > MAX_MISFILED_PER_SECTION)
            continue;
        for (uint32_t edge = reversed->first[page]; edge < reversed->first[page + 1]; edge++)
            if (sections[reversed->target[edge]] == better_sections[page])
                sg_audit_add_related(audit, reversed->target[edge], NULL);
        sg_audit_report(audit, page, "lies in %s but belongs with %s, which links to it from",
                        names->cells[page].text, names->cells[better_sections[page]].text);
    }
}
