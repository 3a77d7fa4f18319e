#include "app/monitor/match_diff.h"

#include "app/monitor/page_text.h"

typedef struct {
    const SgPageSnapshot *snapshot;
    SgMatchDiff diff;
    GHashTable *by_text; /* A set of matches. */
    GHashTable *by_page; /* From a page's id to the GPtrArray of the matches that it had. */
    GHashTable *of_removed_patterns; /* By digest. */
    GHashTable *patterns; /* By the name of each configured pattern: one of its matches in the
                             history, or NULL. */
} DiffBuilder;

static guint match_hash(const void *data) {
    const SgTrackedMatch *match = data;
    return g_int64_hash(&match->digest) ^ g_str_hash(match->pattern);
}

static gboolean match_equal(const void *a, const void *b) {
    const SgTrackedMatch *x = a;
    const SgTrackedMatch *y = b;
    return x->digest == y->digest && g_str_equal(x->pattern, y->pattern);
}

static void match_free(void *data) {
    SgTrackedMatch *match = data;
    g_free(match->pattern);
    g_free(match->text);
    g_ptr_array_unref(match->lost);
    g_ptr_array_unref(match->gained);
    g_ptr_array_unref(match->gained_as);
    g_clear_pointer(&match->words, g_array_unref);
    g_free(match);
}

/* The match of that pattern and text, which is added if there is none. */
static SgTrackedMatch *find_or_add_match(DiffBuilder *builder, const char *pattern,
                                         const char *text) {
    SgTrackedMatch key = {.pattern = (char *)pattern,
                          .digest = sg_text_rules_digest(builder->snapshot->rules, text)};
    SgTrackedMatch *match = g_hash_table_lookup(builder->by_text, &key);
    if (match)
        return match;
    match = g_new(SgTrackedMatch, 1);
    *match = (SgTrackedMatch){0,
                              g_strdup(pattern),
                              g_strdup(text),
                              key.digest,
                              .lost = g_ptr_array_new(),
                              .gained = g_ptr_array_new(),
                              .gained_as = g_ptr_array_new()};
    g_ptr_array_add(builder->diff.matches, match);
    g_hash_table_add(builder->by_text, match);
    return match;
}

/* Two texts become one match when a new `ignore` rule hides their difference. */
static void merge_rows(SgHistory *history, int64_t into, int64_t from) {
    sg_history_run(history, "UPDATE OR IGNORE places SET match_id = ? WHERE match_id = ?", "ii",
                   into, from);
    sg_history_run(history, "DELETE FROM matches WHERE id = ?", "i", from);
}

static void load_matches(DiffBuilder *builder, GHashTable *by_id) {
    const SgPageSnapshot *snapshot = builder->snapshot;
    sqlite3_stmt *rows = sg_history_query(
        snapshot->history,
        "SELECT id, pattern, text, old_text, is_dormant FROM matches WHERE site = ? ORDER BY id",
        "t", snapshot->name);
    while (sg_history_next(snapshot->history, rows)) {
        SgTrackedMatch *match =
            find_or_add_match(builder, sg_row_text(rows, 1), sg_row_text(rows, 2));
        if (match->id) {
            merge_rows(snapshot->history, match->id, sqlite3_column_int64(rows, 0));
            continue;
        }
        match->id = sqlite3_column_int64(rows, 0);
        match->old_digest = sg_text_rules_digest(snapshot->rules, sg_row_text(rows, 3));
        match->is_pattern_removed = !g_hash_table_contains(builder->patterns, match->pattern);
        g_hash_table_insert(by_id, &match->id, match);
        match->is_dormant = sqlite3_column_int(rows, 4);
        if (match->is_pattern_removed && !match->is_dormant)
            g_hash_table_insert(builder->of_removed_patterns, &match->digest, match);
        else if (!match->is_pattern_removed)
            g_hash_table_insert(builder->patterns, match->pattern, match);
    }
}

static void load_places(DiffBuilder *builder, GHashTable *by_id) {
    const SgPageSnapshot *snapshot = builder->snapshot;
    sqlite3_stmt *rows = sg_history_query(
        snapshot->history,
        "SELECT id, page FROM matches JOIN places ON match_id = id WHERE site = ? ORDER BY id", "t",
        snapshot->name);
    while (sg_history_next(snapshot->history, rows)) {
        int64_t id = sqlite3_column_int64(rows, 0);
        void *page = GSIZE_TO_POINTER(sqlite3_column_int64(rows, 1));
        SgTrackedMatch *match = g_hash_table_lookup(by_id, &id);
        match->kept_pages = ++match->had_pages;
        if (!g_hash_table_contains(builder->by_page, page))
            g_hash_table_insert(builder->by_page, page, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(builder->by_page, page), match);
    }
}

/* If a new pattern finds a text that a removed pattern found, the pattern was renamed, and the
 * match keeps its history. */
static void follow_pattern_rename(DiffBuilder *builder, const char *pattern, const char *text) {
    int64_t digest = sg_text_rules_digest(builder->snapshot->rules, text);
    SgTrackedMatch *match = g_hash_table_lookup(builder->of_removed_patterns, &digest);
    if (!match || g_hash_table_lookup(builder->patterns, pattern))
        return;
    g_hash_table_remove(builder->of_removed_patterns, &digest);
    g_hash_table_remove(builder->by_text, match);
    g_free(match->pattern);
    match->pattern = g_strdup(pattern);
    match->is_pattern_removed = false;
    g_hash_table_add(builder->by_text, match);
    sg_history_run(builder->snapshot->history, "UPDATE matches SET pattern = ? WHERE id = ?", "ti",
                   pattern, match->id);
}

static void update_place(DiffBuilder *builder, const SgTrackedMatch *match,
                         const SgSnapshotPage *page, const SgFoundMatch *found) {
    SgHistory *history = builder->snapshot->history;
    SgMovedDeadline moved = {
        match, page, found,
        (SgDate)sg_history_run(history,
                               "SELECT deadline FROM places WHERE match_id = ? AND page = ?", "ii",
                               match->id, page->id)};
    if (moved.old_deadline != found->deadline || found->document_page)
        sg_history_run(history,
                       "UPDATE places SET deadline = nullif(?, 0), document_page = nullif(?, 0)"
                       " WHERE match_id = ? AND page = ?",
                       "iiii", (int64_t)found->deadline, (int64_t)found->document_page, match->id,
                       page->id);
    if (moved.old_deadline && found->deadline && moved.old_deadline != found->deadline &&
        page->source_digest != page->new_source_digest && !page->is_upgraded)
        g_array_append_val(builder->diff.moved_deadlines, moved);
}

static void add_gained_matches(DiffBuilder *builder, SgSnapshotPage *page, const GPtrArray *had,
                               GPtrArray *gained) {
    for (size_t i = 0; had && i < had->len; i++)
        ((SgTrackedMatch *)had->pdata[i])->was_on = page;
    for (size_t i = 0; page->state == SG_STATE_CHANGED && i < page->found->len; i++) {
        const SgFoundMatch *found = &g_array_index(page->found, SgFoundMatch, i);
        const char *pattern =
            sg_pattern_at(builder->snapshot->rules->patterns, found->pattern)->name;
        if (g_hash_table_size(builder->of_removed_patterns) > 0)
            follow_pattern_rename(builder, pattern, found->text);
        SgTrackedMatch *match = find_or_add_match(builder, pattern, found->text);
        if (match->is_on != page && match->was_on != page && match->digest) {
            g_ptr_array_add(match->gained, page);
            g_ptr_array_add(match->gained_as, (void *)found);
            g_ptr_array_add(gained, match);
        } else if (match->is_on != page && match->was_on == page) {
            update_place(builder, match, page, found);
        }
        match->is_on = page;
    }
}

/* Whether the page lost the match only because the configuration has changed. */
static bool is_lost_by_config_change(const SgPageSnapshot *snapshot, const SgSnapshotPage *page,
                                     const SgTrackedMatch *match, SgPassages *passages) {
    if (match->is_pattern_removed || !match->digest || page->state == SG_STATE_DROPPED)
        return true;
    if (page->state == SG_STATE_GONE || page->is_upgraded ||
        page->rules_digest == snapshot->rules->digest)
        return false;
    if (page->source_digest == page->new_source_digest && !match->is_dormant)
        return true;
    if (!passages->items)
        *passages = sg_passages_unpack(page->text, snapshot->rules);
    for (size_t i = 0; i < passages->items->len; i++)
        if (g_array_index(passages->items, SgPassage, i).digest == match->digest)
            return true;
    return false;
}

/* A pattern that was not matched keeps its places, to be compared when it is matched again. */
static bool was_not_sought(const SgSnapshotPage *page, const SgTrackedMatch *match) {
    return page->state == SG_STATE_CHANGED &&
           (match->is_pattern_removed ||
            (page->failed_patterns &&
             g_strv_contains((const char *const *)page->failed_patterns, match->pattern)));
}

static void add_lost_matches(const SgPageSnapshot *snapshot, SgSnapshotPage *page,
                             const GPtrArray *had, const SgPageMatchDiff *page_diff) {
    g_auto(SgPassages) passages = {0};
    for (size_t i = 0; had && i < had->len; i++) {
        SgTrackedMatch *match = had->pdata[i];
        if (match->is_on == page || was_not_sought(page, match)) {
            g_ptr_array_add(page_diff->kept, match);
            continue;
        }
        match->kept_pages--;
        sg_history_run(snapshot->history, "DELETE FROM places WHERE match_id = ? AND page = ?",
                       "ii", match->id, page->id);
        if (!is_lost_by_config_change(snapshot, page, match, &passages)) {
            g_ptr_array_add(match->lost, page);
            g_ptr_array_add(page_diff->lost, match);
        }
    }
}

static void page_diff_clear(void *data) {
    SgPageMatchDiff *page_diff = data;
    g_ptr_array_unref(page_diff->kept);
    g_ptr_array_unref(page_diff->lost);
    g_ptr_array_unref(page_diff->gained);
}

static void diff_page(DiffBuilder *builder, SgSnapshotPage *page) {
    const GPtrArray *had = g_hash_table_lookup(builder->by_page, GSIZE_TO_POINTER(page->id));
    SgPageMatchDiff page_diff = {g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new()};
    guint moved_elsewhere = builder->diff.moved_deadlines->len;
    add_gained_matches(builder, page, had, page_diff.gained);
    add_lost_matches(builder->snapshot, page, had, &page_diff);
    /* Where matches come and go, a neighbour's deadline may have taken the place of another. */
    if (page_diff.lost->len + page_diff.gained->len > 0)
        g_array_set_size(builder->diff.moved_deadlines, moved_elsewhere);
    if (page_diff.lost->len > 0 && page_diff.gained->len > 0)
        g_array_append_val(builder->diff.page_diffs, page_diff);
    else
        page_diff_clear(&page_diff);
}

static bool is_unaffected(const SgSnapshotPage *page) {
    return page->state == SG_STATE_UNCHANGED || page->state == SG_STATE_UNKNOWN;
}

SgMatchDiff sg_match_diff_compute(const SgPageSnapshot *snapshot) {
    g_autoptr(GHashTable) by_text = g_hash_table_new(match_hash, match_equal);
    g_autoptr(GHashTable) by_page =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GHashTable) of_removed_patterns = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    SgMatchDiff diff = {g_ptr_array_new_with_free_func(match_free),
                        g_array_new(FALSE, FALSE, sizeof(SgPageMatchDiff)),
                        g_array_new(FALSE, FALSE, sizeof(SgMovedDeadline))};
    g_array_set_clear_func(diff.page_diffs, page_diff_clear);
    DiffBuilder builder = {snapshot, diff, by_text, by_page, of_removed_patterns, names};

    size_t first = 0;
    while (first < snapshot->pages->len && is_unaffected(snapshot->pages->pdata[first]))
        first++;
    if (first == snapshot->pages->len)
        return diff;
    const SgPatterns *patterns = snapshot->rules->patterns;
    for (size_t i = 0; patterns && i < patterns->items->len; i++)
        g_hash_table_insert(names, sg_pattern_at(patterns, i)->name, NULL);
    load_matches(&builder, by_id);
    load_places(&builder, by_id);
    for (size_t i = first; i < snapshot->pages->len; i++)
        if (!is_unaffected(snapshot->pages->pdata[i]))
            diff_page(&builder, snapshot->pages->pdata[i]);
    return diff;
}

void sg_match_diff_clear(SgMatchDiff *diff) {
    g_array_unref(diff->page_diffs);
    g_array_unref(diff->moved_deadlines);
    g_ptr_array_unref(diff->matches);
}
