/* Merges pages that say the same. Where they may differ on purpose, as two versions of a manual or
 * two colours of a product do, the merge is only offered. */
#include "base/disjoint_sets.h"
#include "metrics/roles/url_shape.h"
#include "restructure/propose/addresses.h"
#include "restructure/propose/parts.h"

#include <string.h>

static const double MIN_SIMILARITY = 0.8;
enum { MIN_OWN_WORDS = 20, MAX_GROUP_SIZE = 5, MAX_OFFERED = 20 };

static uint32_t inlinks_of(const SgProposal *proposal, uint32_t page) {
    const SgGraph *graph = proposal->site->graph;
    return page < graph->node_count ? sg_graph_outdegree(sg_graph_reversed(graph), page) : 0;
}

/* Whether no page but its original links to the duplicate. */
static bool is_listed_by_none(const SgProposal *proposal, SgSimilarPair pair) {
    uint32_t inlinks = inlinks_of(proposal, pair.a);
    const SgGraph *graph = proposal->site->graph;
    return inlinks == 0 || (inlinks == 1 && pair.b < graph->node_count &&
                            sg_graph_find_edge(graph, pair.b, pair.a) != SG_NONE);
}

static bool is_better_original(const SgProposal *proposal, uint32_t a, uint32_t b) {
    if (a == proposal->site->start || b == proposal->site->start)
        return a == proposal->site->start;
    if (sg_proposal_traffic(proposal, a) != sg_proposal_traffic(proposal, b))
        return sg_proposal_traffic(proposal, a) > sg_proposal_traffic(proposal, b);
    if (inlinks_of(proposal, a) != inlinks_of(proposal, b))
        return inlinks_of(proposal, a) > inlinks_of(proposal, b);
    return strlen(proposal->site->urls[a].url) < strlen(proposal->site->urls[b].url);
}

/* Whether `title` has all the words of `other`, as "Bollards (print)" has those of "Bollards". */
static bool has_words_of(const char *title, const char *other) {
    g_auto(GStrv) words = g_str_tokenize_and_fold(title, NULL, NULL);
    g_auto(GStrv) wanted = g_str_tokenize_and_fold(other, NULL, NULL);
    for (char **word = wanted; *word; word++)
        if (!g_strv_contains((const char *const *)words, *word))
            return false;
    return true;
}

static bool extends_title(const SgProposal *proposal, uint32_t page, uint32_t other) {
    return has_words_of(proposal->input->text->names[page], proposal->input->text->names[other]);
}

/* A variant of a product has its own title and is listed beside the others. A stray copy is not,
 * and has the address of its original with an ending, such as "-print" or "-2". */
static bool is_clear_duplicate(const SgProposal *proposal, SgSimilarPair pair) {
    const SgProposalInput *input = proposal->input;
    SgUrlSpan stem = sg_url_stem(proposal->site->urls[pair.b].url);
    bool is_copy = pair.similarity == 1 && input->sections[pair.a] == input->sections[pair.b] &&
                   g_str_equal(input->text->names[pair.a], input->text->names[pair.b]);
    bool is_stray = strncmp(proposal->site->urls[pair.a].url, stem.start, stem.length) == 0 &&
                    extends_title(proposal, pair.a, pair.b) &&
                    sg_proposal_traffic(proposal, pair.a) == 0 && is_listed_by_none(proposal, pair);
    return !input->keeps_urls && !proposal->is_in_template[pair.a] && (is_copy || is_stray);
}

/* A new array of SgSimilarPair: each duplicate, and the best page of its group. A large group is a
 * series made from one pattern, and is left alone. */
static GArray *find_duplicates(const SgProposal *proposal) {
    const SgContent *content = proposal->input->text->content;
    g_autofree bool *comparable = g_new(bool, proposal->page_count);
    for (uint32_t page = 0; page < proposal->page_count; page++)
        comparable[page] = proposal->input->eligible[page] &&
                           proposal->roles[page].role != SG_ROLE_LISTING &&
                           !proposal->roles[page].has_pagination &&
                           content->pages[page].own_words >= MIN_OWN_WORDS;
    GArray *pairs = sg_content_similar_pairs_among(content, comparable, MIN_SIMILARITY);
    g_autofree uint32_t *groups = sg_disjoint_sets_new(proposal->page_count);
    for (guint i = 0; i < pairs->len; i++)
        sg_unite_sets(groups, g_array_index(pairs, SgSimilarPair, i).a,
                      g_array_index(pairs, SgSimilarPair, i).b);
    g_autofree uint32_t *originals = g_new0(uint32_t, proposal->page_count);
    g_autofree uint32_t *sizes = g_new0(uint32_t, proposal->page_count);
    for (uint32_t page = 0; page < proposal->page_count; page++) {
        uint32_t group = sg_set_root(groups, page);
        if (sizes[group]++ == 0 || is_better_original(proposal, page, originals[group]))
            originals[group] = page;
    }
    g_array_set_size(pairs, 0);
    for (uint32_t page = 0; page < proposal->page_count; page++) {
        uint32_t group = sg_set_root(groups, page), original = originals[group];
        if (original == page || sizes[group] > MAX_GROUP_SIZE)
            continue;
        SgSimilarPair pair = {
            page, original,
            sg_content_similarity(&content->pages[page], &content->pages[original])};
        if (pair.similarity >= MIN_SIMILARITY)
            g_array_append_val(pairs, pair);
    }
    return pairs;
}

static void write_merge(SgProposal *proposal, SgSimilarPair pair) {
    sg_write_page(proposal, "merge", pair.a);
    sg_write_page(proposal, " into", pair.b);
    sg_end_line(proposal, NULL);
}

static void merge(SgProposal *proposal, SgSimilarPair pair) {
    proposal->successors[pair.a] = pair.b;
    write_merge(proposal, pair);
    sg_proposal_gain(proposal, "one page gets the links and the search ranking of both");
    const char *name = sg_proposal_name(proposal, pair.a),
               *original = sg_proposal_name(proposal, pair.b);
    const char *reason =
        sg_proposal_traffic(proposal, pair.b) > sg_proposal_traffic(proposal, pair.a)
            ? " The one with more traffic stays."
        : inlinks_of(proposal, pair.b) > inlinks_of(proposal, pair.a)
            ? " The one with more inlinks stays."
            : "";
    sg_proposal_end_step(
        proposal,
        g_str_equal(name, original) ? g_strdup_printf("Merge the two pages \"%s\"", name)
                                    : g_strdup_printf("Merge \"%s\" into \"%s\"", name, original),
        pair.similarity == 1 ? g_strdup_printf("They have the same text.%s", reason)
                             : g_strdup_printf("They share %d%% of their text.%s",
                                               (int)(100 * pair.similarity), reason));
}

GArray *sg_propose_merges(SgProposal *proposal) {
    g_autoptr(GArray) pairs = find_duplicates(proposal);
    GArray *doubtful = g_array_new(FALSE, FALSE, sizeof(SgSimilarPair));
    for (guint i = 0; i < pairs->len; i++) {
        SgSimilarPair pair = g_array_index(pairs, SgSimilarPair, i);
        if (is_clear_duplicate(proposal, pair))
            merge(proposal, pair);
        else if (pair.similarity == 1 || extends_title(proposal, pair.a, pair.b) ||
                 extends_title(proposal, pair.b, pair.a))
            g_array_append_val(doubtful, pair);
    }
    return doubtful;
}

static int most_similar_first(const void *left, const void *right) {
    const SgSimilarPair *a = left, *b = right;
    return (a->similarity < b->similarity) - (a->similarity > b->similarity);
}

void sg_offer_merges(SgProposal *proposal, const GArray *pairs) {
    g_autoptr(GArray) sorted = g_array_copy((GArray *)pairs);
    g_array_sort(sorted, most_similar_first);
    uint32_t count = MIN(sorted->len, MAX_OFFERED);
    for (guint i = 0; i < count; i++)
        write_merge(proposal, g_array_index(sorted, SgSimilarPair, i));
    sg_proposal_gain(proposal, "%u fewer page%s to compete with another in search results", count,
                     sg_plural(count));
    sg_proposal_end_optional_step(
        proposal, g_strdup("Merge pages with nearly the same text"),
        g_strdup_printf("Each of these repeats another page, but may be meant to.%s",
                        count < sorted->len ? " The audit lists more." : ""));
}
