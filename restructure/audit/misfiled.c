/* Pages that lie in one section while their community lies in another. Communities are never sharp,
 * so the page's own links must tell the same story. */
#include "metrics/leaders.h"
#include "restructure/audit/checks.h"

enum {
    LEAST_INLINKS = 2,
    LEAST_INLINK_PERCENT = 75,
    LEAST_HOME_PAGES = 3,
    MOST_IN_A_SECTION = 10, /* With more, serving other sections is what this one is for. */
};

/* The value that more than half of some votes have, if any does (Boyer and Moore). */
typedef struct {
    uint32_t leader;
    uint32_t lead;
    uint32_t support; /* The leader's votes, once they are counted. */
    uint32_t total;
} Majority;

/* For each voter's group, among `count` voters and groups. */
static Majority *find_majorities(const uint32_t *groups, const uint32_t *votes, uint32_t count) {
    Majority *majorities = g_new0(Majority, (size_t)count + 1);
    for (uint32_t i = 0; i < count; i++) {
        Majority *majority = &majorities[groups[i]];
        if (majority->lead == 0)
            majority->leader = votes[i];
        majority->lead = votes[i] == majority->leader ? majority->lead + 1 : majority->lead - 1;
        majority->total++;
    }
    for (uint32_t i = 0; i < count; i++)
        majorities[groups[i]].support += votes[i] == majorities[groups[i]].leader;
    return majorities;
}

static uint32_t winner(const Majority *majority) {
    bool is_clear =
        majority->support >= LEAST_HOME_PAGES && 2 * majority->support > majority->total;
    return is_clear ? majority->leader : SG_NONE;
}

static bool is_mostly_linked_from(const SgGraph *inward, const uint32_t *sections, uint32_t page,
                                  uint32_t section) {
    uint64_t users = 0;
    for (uint32_t edge = inward->first[page]; edge < inward->first[page + 1]; edge++)
        users += sections[inward->target[edge]] == section;
    return users >= LEAST_INLINKS &&
           100 * users >= LEAST_INLINK_PERCENT * (uint64_t)sg_graph_outdegree(inward, page);
}

/* For each node the section where it would be at home, or SG_NONE if it is there, in a new array.
 */
static uint32_t *find_homes(const SgAudit *audit, const SgGraph *inward, const uint32_t *sections) {
    const SgTable *pages = audit->input->pages;
    uint32_t count = inward->node_count;
    const SgCell *names = sg_table_cells(pages, "section");
    g_autofree uint32_t *communities = sg_group_leaders(sg_table_find(pages, "community"), count);
    g_autofree Majority *of_community = find_majorities(communities, sections, count);
    g_autofree Majority *of_section = find_majorities(sections, communities, count);
    uint32_t *homes = g_new(uint32_t, (size_t)count + 1);
    for (uint32_t page = 0; page < count; page++) {
        uint32_t own = sections[page], home = winner(&of_community[communities[page]]);
        bool moves_with_section = winner(&of_section[own]) == communities[page];
        bool is_shared = own == sections[0]; /* What lies beside the start page is for all. */
        bool lies_outside =
            home != SG_NONE && !g_str_has_prefix(names[page].text, names[home].text);
        bool is_stray = lies_outside && !moves_with_section && !is_shared && audit->audited[page] &&
                        is_mostly_linked_from(inward, sections, page, home);
        homes[page] = is_stray ? home : SG_NONE;
    }
    return homes;
}

void sg_check_misfiled(SgAudit *audit) {
    uint32_t count = audit->site->graph->node_count;
    const SgColumn *names = sg_table_find(audit->input->pages, "section");
    g_autofree uint32_t *sections = sg_group_leaders(names, count);
    const SgGraph *inward = sg_graph_reversed(audit->site->graph);
    g_autofree uint32_t *homes = find_homes(audit, inward, sections);
    g_autofree uint32_t *strays = g_new0(uint32_t, (size_t)count + 1);
    for (uint32_t page = 0; page < count; page++)
        strays[sections[page]] += homes[page] != SG_NONE;
    for (uint32_t page = 0; page < count; page++) {
        if (homes[page] == SG_NONE || strays[sections[page]] > MOST_IN_A_SECTION)
            continue;
        for (uint32_t edge = inward->first[page]; edge < inward->first[page + 1]; edge++)
            if (sections[inward->target[edge]] == homes[page])
                sg_audit_relate(audit, inward->target[edge], NULL);
        sg_audit_report(audit, page, "lies in %s but belongs with %s, which links to it from",
                        names->cells[page].text, names->cells[homes[page]].text);
    }
}
