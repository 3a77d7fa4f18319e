#include "app/monitor/match_changes.h"

#include "app/monitor/match_diff.h"
#include "app/monitor/similarity.h"

/* How similar a text must be to one that another page lost, to be an edit of it. */
static const double MIN_SIMILARITY_ACROSS_PAGES = 0.75;

/* A match whose text was replaced by a similar one. */
typedef struct {
    SgTrackedMatch *before;
    SgTrackedMatch *after;
    unsigned pages; /* The number of pages on which it was replaced. */
} TextEdit;

static bool has_vanished(const SgTrackedMatch *match) {
    return match->had_pages > 0 && match->kept_pages + match->gained->len == 0;
}

static bool has_appeared(const SgTrackedMatch *match) {
    return match->had_pages == 0 && match->gained->len > 0;
}

/* Markup that joins or splits paragraphs changes the text of a match, but not what the page says.
 * Nor does an upgrade. */
static bool is_only_read_otherwise(const SgPageSnapshot *snapshot, const GPtrArray *pages) {
    for (size_t i = 0; i < pages->len; i++) {
        const SgSnapshotPage *page = pages->pdata[i];
        if (!page->is_upgraded &&
            !(page->is_resegmented && page->rules_digest == snapshot->rules->digest))
            return false;
    }
    return true;
}

static GArray *words_of(const SgPageSnapshot *snapshot, SgTrackedMatch *match) {
    if (!match->words) {
        g_autofree char *text = sg_text_rules_strip(snapshot->rules, match->text);
        match->words = sg_word_bag(text);
    }
    return match->words;
}

/* Sets `chosen` to those of `matches` that are of the pattern, and returns a new list of their
 * words. */
static GPtrArray *select_by_pattern(const SgPageSnapshot *snapshot, const GPtrArray *matches,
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

/* Pairs `lost` matches with similar `gained` ones of the same pattern. Returns a new array of
 * TextEdit. */
static GArray *find_edits(const SgPageSnapshot *snapshot, const GPtrArray *lost,
                          const GPtrArray *gained, double min_similarity) {
    GArray *edits = g_array_new(FALSE, FALSE, sizeof(TextEdit));
    g_autoptr(GHashTable) done = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < lost->len; i++) {
        char *pattern = ((SgTrackedMatch *)lost->pdata[i])->pattern;
        if (!g_hash_table_add(done, pattern))
            continue;
        g_autoptr(GPtrArray) before = g_ptr_array_new();
        g_autoptr(GPtrArray) after = g_ptr_array_new();
        g_autoptr(GPtrArray) old_bags = select_by_pattern(snapshot, lost, pattern, before);
        g_autoptr(GPtrArray) new_bags = select_by_pattern(snapshot, gained, pattern, after);
        g_autoptr(GArray) pairs = sg_pair_similar(old_bags, new_bags, min_similarity);
        for (size_t j = 0; j < pairs->len; j++) {
            const SgSimilarPair *pair = &g_array_index(pairs, SgSimilarPair, j);
            TextEdit edit = {before->pdata[pair->before], after->pdata[pair->after], 1};
            g_array_append_val(edits, edit);
        }
    }
    return edits;
}

static void insert_row(const SgPageSnapshot *snapshot, SgTrackedMatch *match) {
    sg_history_run(snapshot->history,
                   "INSERT INTO matches VALUES (NULL, ?, ?, ?, NULL, ?, NULL, 0, 0)", "ttti",
                   snapshot->name, match->pattern, match->text, snapshot->time);
    match->id = sg_history_run(snapshot->history, "SELECT last_insert_rowid()", "");
}

static void delete_row(const SgPageSnapshot *snapshot, SgTrackedMatch *match) {
    sg_history_run(snapshot->history, "DELETE FROM matches WHERE id = ?", "i", match->id);
    match->id = 0;
}

static void add_event(const SgPageSnapshot *snapshot, const SgTrackedMatch *match,
                      const GPtrArray *pages, SgEvent event) {
    const SgFoundMatch *found = pages == match->gained ? match->gained_as->pdata[0] : NULL;
    event.matches = &(SgEventMatch){match->id, match->pattern};
    event.match_count = 1;
    event.text = match->text;
    event.deadline = found ? found->deadline : event.deadline;
    event.document_page = found ? found->document_page : event.document_page;
    sg_snapshot_record_event(snapshot, pages, event);
}

static void record_edit(const SgPageSnapshot *snapshot, const SgTrackedMatch *before,
                        SgTrackedMatch *after, const GPtrArray *pages) {
    bool has_new_text = !is_only_read_otherwise(snapshot, pages);
    after->is_part_of_edit = true;
    sg_history_run(snapshot->history, "UPDATE matches SET text = ?, is_dormant = 0 WHERE id = ?",
                   "ti", after->text, after->id);
    if (!has_new_text)
        return;
    sg_history_run(
        snapshot->history,
        "UPDATE matches SET old_text = ?, changed = ?, changes = changes + 1 WHERE id = ?", "tii",
        before->text, snapshot->time, after->id);
    add_event(snapshot, after, pages, (SgEvent){SG_MATCH_CHANGED, .old_text = before->text});
}

/* The new text takes over the id and the history of the old. */
static void transfer_history(const SgPageSnapshot *snapshot, SgTrackedMatch *before,
                             SgTrackedMatch *after) {
    delete_row(snapshot, after);
    after->id = before->id;
    before->is_part_of_edit = true;
    record_edit(snapshot, before, after, after->gained);
}

/* The old text is still on other pages, so the new one gets a copy of its history. */
static void copy_history(const SgPageSnapshot *snapshot, const SgTrackedMatch *before,
                         SgTrackedMatch *after) {
    delete_row(snapshot, after);
    insert_row(snapshot, after);
    sg_history_run(snapshot->history,
                   "UPDATE matches SET (found, changes) = (earlier.found, earlier.changes)"
                   " FROM matches AS earlier WHERE earlier.id = ? AND matches.id = ?",
                   "ii", before->id, after->id);
    record_edit(snapshot, before, after, after->gained);
}

/* The last occurrence of the old text changed into a text that is already a match. That is no event
 * if this same edit was reported for that match before. */
static void merge_into(const SgPageSnapshot *snapshot, SgTrackedMatch *before,
                       SgTrackedMatch *after) {
    if (after->old_digest != before->digest)
        record_edit(snapshot, before, after, before->lost);
    before->is_part_of_edit = true;
    delete_row(snapshot, before);
}

static void apply_edit(const SgPageSnapshot *snapshot, const TextEdit *edit) {
    SgTrackedMatch *before = edit->before;
    SgTrackedMatch *after = edit->after;
    bool is_ending = has_vanished(before) && !before->is_part_of_edit;
    bool is_beginning = has_appeared(after) && !after->is_part_of_edit;
    /* A new teaser can push a similar one off a list. It also appears on its own page, which tells
     * it from an edit. */
    bool mostly_replaces_it = edit->pages * 2 > after->gained->len;
    if (is_ending && is_beginning)
        transfer_history(snapshot, before, after);
    else if (is_beginning && mostly_replaces_it)
        copy_history(snapshot, before, after);
    else if (is_ending && after->lost->len == 0)
        merge_into(snapshot, before, after);
}

/* How many of `others`, up to two, the new text resembles at least so much. If many texts follow
 * one formula, similarity does not show that one is an edit of another. */
static unsigned count_similar_others(const SgPageSnapshot *snapshot, const GPtrArray *others,
                                     const TextEdit *pair, double min_similarity) {
    enum { MAX_SAMPLES = 200 };
    unsigned similar = 0;
    for (size_t i = 0, samples = 0; i < others->len && samples < MAX_SAMPLES && similar < 2; i++) {
        SgTrackedMatch *other = others->pdata[i];
        if (other == pair->before || other == pair->after ||
            !g_str_equal(other->pattern, pair->after->pattern))
            continue;
        samples++;
        similar += sg_similarity(words_of(snapshot, other), pair->after->words) >= min_similarity;
    }
    return similar;
}

static guint edit_hash(const void *data) {
    const TextEdit *edit = data;
    return g_direct_hash(edit->before) * 31 + g_direct_hash(edit->after);
}

static gboolean edit_equal(const void *a, const void *b) {
    const TextEdit *x = a;
    const TextEdit *y = b;
    return x->before == y->before && x->after == y->after;
}

static int most_pages_first(const void *a, const void *b) {
    return (int)(*(TextEdit *const *)b)->pages - (int)(*(TextEdit *const *)a)->pages;
}

static void record_edits_within_pages(const SgPageSnapshot *snapshot, const SgMatchDiff *diff) {
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(edit_hash, edit_equal);
    for (size_t i = 0; i < diff->page_diffs->len; i++) {
        const SgPageMatchDiff *page_diff = &g_array_index(diff->page_diffs, SgPageMatchDiff, i);
        g_autoptr(GArray) pairs =
            find_edits(snapshot, page_diff->lost, page_diff->gained, SG_MIN_EDIT_SIMILARITY);
        for (size_t j = 0; j < pairs->len; j++) {
            const TextEdit *pair = &g_array_index(pairs, TextEdit, j);
            double similarity = sg_similarity(pair->before->words, pair->after->words);
            if (count_similar_others(snapshot, page_diff->kept, pair, similarity) > 1)
                continue;
            TextEdit *known = g_hash_table_lookup(seen, pair);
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
        apply_edit(snapshot, all->pdata[i]);
}

static void record_edits_across_pages(const SgPageSnapshot *snapshot, const SgMatchDiff *diff) {
    g_autoptr(GPtrArray) vanished = g_ptr_array_new();
    g_autoptr(GPtrArray) appeared = g_ptr_array_new();
    for (size_t i = 0; i < diff->matches->len; i++) {
        SgTrackedMatch *match = diff->matches->pdata[i];
        if (!match->is_part_of_edit && has_vanished(match) && match->lost->len > 0)
            g_ptr_array_add(vanished, match);
        if (!match->is_part_of_edit && has_appeared(match))
            g_ptr_array_add(appeared, match);
    }
    g_autoptr(GArray) pairs = find_edits(snapshot, vanished, appeared, MIN_SIMILARITY_ACROSS_PAGES);
    for (size_t i = 0; i < pairs->len; i++) {
        const TextEdit *pair = &g_array_index(pairs, TextEdit, i);
        if (count_similar_others(snapshot, diff->matches, pair, MIN_SIMILARITY_ACROSS_PAGES) == 0)
            transfer_history(snapshot, pair->before, pair->after);
    }
}

static void record_match_event(const SgPageSnapshot *snapshot, const SgTrackedMatch *match,
                               SgEventKind kind, const GPtrArray *pages) {
    if (!is_only_read_otherwise(snapshot, pages))
        add_event(snapshot, match, pages, (SgEvent){.kind = kind});
}

static void set_dormant(const SgPageSnapshot *snapshot, const SgTrackedMatch *match,
                        bool is_dormant) {
    if (match->is_dormant != is_dormant)
        sg_history_run(snapshot->history, "UPDATE matches SET is_dormant = ? WHERE id = ?", "ii",
                       (int64_t)is_dormant, match->id);
}

static void save_gained_places(const SgPageSnapshot *snapshot, const SgTrackedMatch *match) {
    for (size_t i = 0; i < match->gained->len; i++) {
        const SgFoundMatch *found = match->gained_as->pdata[i];
        sg_history_run(snapshot->history,
                       "INSERT INTO places VALUES (?, ?, nullif(?, 0), nullif(?, 0))", "iiii",
                       match->id, ((const SgSnapshotPage *)match->gained->pdata[i])->id,
                       (int64_t)found->deadline, (int64_t)found->document_page);
    }
}

/* A match that is gone keeps its row, so that it has its history if it comes back. */
static void save_match(const SgPageSnapshot *snapshot, SgTrackedMatch *match) {
    if (match->is_pattern_removed || (has_vanished(match) && match->lost->len == 0))
        set_dormant(snapshot, match, true);
    else if (match->had_pages + match->gained->len > 0)
        set_dormant(snapshot, match, false);
    if (!match->is_part_of_edit && has_vanished(match) && match->lost->len > 0) {
        record_match_event(snapshot, match, SG_MATCH_GONE, match->lost);
    } else if (!match->is_part_of_edit && has_appeared(match) && !match->is_dormant) {
        if (!match->id)
            insert_row(snapshot, match);
        record_match_event(snapshot, match, SG_MATCH_NEW, match->gained);
    }
    save_gained_places(snapshot, match);
}

static void record_moved_deadline(const SgPageSnapshot *snapshot, const SgMovedDeadline *moved) {
    g_autoptr(GPtrArray) pages = g_ptr_array_new();
    g_ptr_array_add(pages, (void *)moved->page);
    add_event(snapshot, moved->match, pages,
              (SgEvent){SG_DEADLINE_MOVED, .deadline = moved->found->deadline,
                        .old_deadline = moved->old_deadline,
                        .document_page = moved->found->document_page});
}

void sg_record_match_changes(const SgPageSnapshot *snapshot) {
    g_auto(SgMatchDiff) diff = sg_match_diff_compute(snapshot);
    record_edits_within_pages(snapshot, &diff);
    record_edits_across_pages(snapshot, &diff);
    for (size_t i = 0; i < diff.matches->len; i++)
        save_match(snapshot, diff.matches->pdata[i]);
    for (size_t i = 0; i < diff.moved_deadlines->len; i++)
        record_moved_deadline(snapshot, &g_array_index(diff.moved_deadlines, SgMovedDeadline, i));
}
