#include "app/monitor/match_changes.h"

#include "app/monitor/likeness.h"
#include "app/monitor/match_diff.h"

/* How alike two texts must be for one to be an edit of the other. */
static const double ON_ONE_PAGE = 0.5;
static const double ACROSS_PAGES = 0.75;

/* A text that has given way to a like one. */
typedef struct {
    SgTrackedMatch *before;
    SgTrackedMatch *after;
    unsigned pages; /* On which it did. */
} Succession;

static bool has_vanished(const SgTrackedMatch *match) {
    return match->had_pages > 0 && match->kept_pages + match->gained->len == 0;
}

static bool has_appeared(const SgTrackedMatch *match) {
    return match->had_pages == 0 && match->gained->len > 0;
}

/* Markup that joins or parts paragraphs changes the text of a match, but not what the page says. */
static bool is_only_recut(const SgPageSnapshot *snapshot, const GPtrArray *pages) {
    for (size_t i = 0; i < pages->len; i++) {
        const SgSnapshotPage *page = pages->pdata[i];
        if (!page->is_recut || page->edition != snapshot->rules->edition)
            return false;
    }
    return true;
}

static GArray *words_of(const SgPageSnapshot *snapshot, SgTrackedMatch *match) {
    if (!match->words) {
        g_autofree char *text = sg_rules_strip(snapshot->rules, match->text);
        match->words = sg_word_bag(text);
    }
    return match->words;
}

/* Sets `chosen` to those of `matches` that are of the pattern, and returns a new list of their
 * words. */
static GPtrArray *choose(const SgPageSnapshot *snapshot, const GPtrArray *matches,
                         const char *pattern, GPtrArray *chosen) {
    GPtrArray *bags = g_ptr_array_new();
    for (size_t i = 0; i < matches->len; i++) {
        SgTrackedMatch *match = matches->pdata[i];
        if (g_str_equal(match->pattern, pattern)) {
            g_ptr_array_add(chosen, match);
            g_ptr_array_add(bags, words_of(snapshot, match));
        }
    }
    return bags;
}

/* The new array of the Successions from `lost` to `gained`, within each pattern. */
static GArray *pair_up(const SgPageSnapshot *snapshot, const GPtrArray *lost,
                       const GPtrArray *gained, double least) {
    GArray *successions = g_array_new(FALSE, FALSE, sizeof(Succession));
    g_autoptr(GHashTable) done = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < lost->len; i++) {
        char *pattern = ((SgTrackedMatch *)lost->pdata[i])->pattern;
        if (!g_hash_table_add(done, pattern))
            continue;
        g_autoptr(GPtrArray) before = g_ptr_array_new();
        g_autoptr(GPtrArray) after = g_ptr_array_new();
        g_autoptr(GPtrArray) old_bags = choose(snapshot, lost, pattern, before);
        g_autoptr(GPtrArray) new_bags = choose(snapshot, gained, pattern, after);
        g_autoptr(GArray) pairs = sg_pair_alike(old_bags, new_bags, least);
        for (size_t j = 0; j < pairs->len; j++) {
            const SgAlikePair *pair = &g_array_index(pairs, SgAlikePair, j);
            Succession succession = {before->pdata[pair->before], after->pdata[pair->after], 1};
            g_array_append_val(successions, succession);
        }
    }
    return successions;
}

static void insert_row(const SgPageSnapshot *snapshot, SgTrackedMatch *match) {
    sg_history_run(snapshot->history,
                   "INSERT INTO matches VALUES (NULL, ?, ?, ?, NULL, ?, NULL, 0)", "ttti",
                   snapshot->name, match->pattern, match->text, snapshot->time);
    match->id = sg_history_run(snapshot->history, "SELECT last_insert_rowid()", "");
}

static void delete_row(const SgPageSnapshot *snapshot, SgTrackedMatch *match) {
    sg_history_run(snapshot->history, "DELETE FROM matches WHERE id = ?", "i", match->id);
    match->id = 0;
}

static void record_edit(const SgPageSnapshot *snapshot, const SgTrackedMatch *before,
                        SgTrackedMatch *after, const GPtrArray *pages) {
    bool is_news = !is_only_recut(snapshot, pages);
    after->is_explained = true;
    sg_history_run(snapshot->history, "UPDATE matches SET text = ? WHERE id = ?", "ti", after->text,
                   after->id);
    if (!is_news)
        return;
    sg_history_run(
        snapshot->history,
        "UPDATE matches SET old_text = ?, changed = ?, changes = changes + 1 WHERE id = ?", "tii",
        before->text, snapshot->time, after->id);
    sg_snapshot_report(snapshot, pages,
                       (SgEvent){SG_MATCH_CHANGED, .pattern = after->pattern, .text = after->text,
                                 .old_text = before->text, .match = after->id});
}

/* The new text takes over the number and the history of the old. */
static void hand_over(const SgPageSnapshot *snapshot, SgTrackedMatch *before,
                      SgTrackedMatch *after) {
    delete_row(snapshot, after);
    after->id = before->id;
    before->is_explained = true;
    record_edit(snapshot, before, after, after->gained);
}

/* The old text lives on elsewhere, so the new one gets a copy of its history. */
static void branch_off(const SgPageSnapshot *snapshot, const SgTrackedMatch *before,
                       SgTrackedMatch *after) {
    delete_row(snapshot, after);
    insert_row(snapshot, after);
    sg_history_run(snapshot->history,
                   "UPDATE matches SET (found, changes) = (earlier.found, earlier.changes)"
                   " FROM matches AS earlier WHERE earlier.id = ? AND matches.id = ?",
                   "ii", before->id, after->id);
    record_edit(snapshot, before, after, after->gained);
}

/* The last copy of the old text became one that is known; that is no news if it came from there. */
static void merge_into(const SgPageSnapshot *snapshot, SgTrackedMatch *before,
                       SgTrackedMatch *after) {
    if (after->old_digest != before->digest)
        record_edit(snapshot, before, after, before->lost);
    before->is_explained = true;
    delete_row(snapshot, before);
}

static void settle(const SgPageSnapshot *snapshot, const Succession *succession) {
    SgTrackedMatch *before = succession->before;
    SgTrackedMatch *after = succession->after;
    bool is_ending = has_vanished(before) && !before->is_explained;
    bool is_beginning = has_appeared(after) && !after->is_explained;
    /* A teaser that pushes a like one off a list also stands on its own page, and is new. */
    bool is_mostly_in_its_place = succession->pages * 2 > after->gained->len;
    if (is_ending && is_beginning)
        hand_over(snapshot, before, after);
    else if (is_beginning && is_mostly_in_its_place)
        branch_off(snapshot, before, after);
    else if (is_ending && after->lost->len == 0)
        merge_into(snapshot, before, after);
}

/* How many of `others`, up to two, the new text resembles at least so much. Where notices are
 * written to one formula, likeness says nothing of descent. */
static unsigned count_rivals(const SgPageSnapshot *snapshot, const GPtrArray *others,
                             const Succession *pair, double least) {
    enum { MOST_SAMPLES = 200 };
    unsigned rivals = 0;
    for (size_t i = 0, samples = 0; i < others->len && samples < MOST_SAMPLES && rivals < 2; i++) {
        SgTrackedMatch *other = others->pdata[i];
        if (other == pair->before || other == pair->after ||
            !g_str_equal(other->pattern, pair->after->pattern))
            continue;
        samples++;
        rivals += sg_likeness(words_of(snapshot, other), pair->after->words) >= least;
    }
    return rivals;
}

static guint succession_hash(const void *data) {
    const Succession *succession = data;
    return g_direct_hash(succession->before) * 31 + g_direct_hash(succession->after);
}

static gboolean succession_equal(const void *a, const void *b) {
    const Succession *x = a;
    const Succession *y = b;
    return x->before == y->before && x->after == y->after;
}

static int most_pages_first(const void *a, const void *b) {
    return (int)(*(Succession *const *)b)->pages - (int)(*(Succession *const *)a)->pages;
}

static void settle_on_pages(const SgPageSnapshot *snapshot, const SgMatchDiff *diff) {
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(succession_hash, succession_equal);
    for (size_t i = 0; i < diff->page_diffs->len; i++) {
        const SgPageMatchDiff *page_diff = &g_array_index(diff->page_diffs, SgPageMatchDiff, i);
        g_autoptr(GArray) pairs =
            pair_up(snapshot, page_diff->lost, page_diff->gained, ON_ONE_PAGE);
        for (size_t j = 0; j < pairs->len; j++) {
            const Succession *pair = &g_array_index(pairs, Succession, j);
            double likeness = sg_likeness(pair->before->words, pair->after->words);
            if (count_rivals(snapshot, page_diff->kept, pair, likeness) > 1)
                continue;
            Succession *known = g_hash_table_lookup(seen, pair);
            if (known) {
                known->pages++;
            } else {
                g_ptr_array_add(all, g_memdup2(pair, sizeof *pair));
                g_hash_table_add(seen, all->pdata[all->len - 1]);
            }
        }
    }
    g_ptr_array_sort(all, most_pages_first);
    for (size_t i = 0; i < all->len; i++)
        settle(snapshot, all->pdata[i]);
}

static void settle_across_pages(const SgPageSnapshot *snapshot, const SgMatchDiff *diff) {
    g_autoptr(GPtrArray) vanished = g_ptr_array_new();
    g_autoptr(GPtrArray) appeared = g_ptr_array_new();
    for (size_t i = 0; i < diff->matches->len; i++) {
        SgTrackedMatch *match = diff->matches->pdata[i];
        if (!match->is_explained && has_vanished(match) && match->lost->len > 0)
            g_ptr_array_add(vanished, match);
        if (!match->is_explained && has_appeared(match))
            g_ptr_array_add(appeared, match);
    }
    g_autoptr(GArray) pairs = pair_up(snapshot, vanished, appeared, ACROSS_PAGES);
    for (size_t i = 0; i < pairs->len; i++) {
        const Succession *pair = &g_array_index(pairs, Succession, i);
        if (count_rivals(snapshot, diff->matches, pair, ACROSS_PAGES) == 0)
            hand_over(snapshot, pair->before, pair->after);
    }
}

static void report_whole(const SgPageSnapshot *snapshot, const SgTrackedMatch *match,
                         SgEventKind kind, const GPtrArray *pages) {
    if (!is_only_recut(snapshot, pages))
        sg_snapshot_report(
            snapshot, pages,
            (SgEvent){kind, .pattern = match->pattern, .text = match->text, .match = match->id});
}

/* A match that is gone keeps its row, so that it has its history if it comes back. */
static void conclude(const SgPageSnapshot *snapshot, SgTrackedMatch *match) {
    if (match->is_retired || (has_vanished(match) && match->lost->len == 0)) {
        delete_row(snapshot, match);
    } else if (!match->is_explained && has_vanished(match)) {
        report_whole(snapshot, match, SG_MATCH_GONE, match->lost);
    } else if (!match->is_explained && has_appeared(match)) {
        if (!match->id)
            insert_row(snapshot, match);
        report_whole(snapshot, match, SG_MATCH_NEW, match->gained);
    }
    for (size_t i = 0; i < match->gained->len; i++)
        sg_history_run(snapshot->history, "INSERT INTO places VALUES (?, ?)", "ii", match->id,
                       ((const SgSnapshotPage *)match->gained->pdata[i])->id);
}

void sg_record_match_changes(const SgPageSnapshot *snapshot) {
    g_auto(SgMatchDiff) diff = sg_match_diff_compute(snapshot);
    settle_on_pages(snapshot, &diff);
    settle_across_pages(snapshot, &diff);
    for (size_t i = 0; i < diff.matches->len; i++)
        conclude(snapshot, diff.matches->pdata[i]);
}
