/* A page is compared as a multiset of passages, so their order and markup do not count. Each
 * passage that was added or removed is an edit, and edits that occur on exactly the same pages form
 * a group. */
#include "app/monitor/page_changes.h"

#include "app/monitor/page_text.h"
#include "metrics/roles/numbered_pages.h"
#include "page/passage_diff.h"
#include "page/template_text.h"

/* An edit is the template's if more than half of the pages have it, within these bounds. */
enum { MIN_TEMPLATE_PAGES = 3, ENOUGH_TEMPLATE_PAGES = 10 };

typedef struct {
    int64_t digest; /* Of the pointers in `pages`. */
    const GPtrArray *pages;
    bool is_template;
    unsigned exclusive_pages; /* Those that have no other edit outside the template. */
    bool is_reported;
} Group;

typedef struct {
    int64_t digest; /* That of the passage, inverted if it was removed. */
    bool is_added;
    char *text;
    uint32_t document_page;
    GPtrArray *pages;
    Group *group;
} Edit;

typedef struct {
    SgPageSnapshot *snapshot;
    GHashTable *edits;  /* By digest. */
    GHashTable *groups; /* By digest. */
    GHashTable *edits_of_page;
    unsigned revisited; /* The known pages that the crawl has seen again. */
} Changes;

static void edit_free(void *data) {
    Edit *edit = data;
    g_free(edit->text);
    g_ptr_array_unref(edit->pages);
    g_free(edit);
}

static GBytes *earlier_text(const SgPageSnapshot *snapshot, const SgSnapshotPage *page) {
    return sg_history_bytes(snapshot->history, "SELECT text FROM texts WHERE page = ?", page->id);
}

static GArray *digests_of(const SgPassages *passages) {
    GArray *digests = g_array_new(FALSE, FALSE, sizeof(int64_t));
    for (size_t i = 0; i < passages->items->len; i++)
        g_array_append_val(digests, g_array_index(passages->items, SgPassage, i).digest);
    return digests;
}

/* The new list of the passages that `these` has more often than `those`. */
static GPtrArray *extra_passages(const SgPassages *these, const SgPassages *those) {
    g_autoptr(GArray) these_digests = digests_of(these);
    g_autoptr(GArray) those_digests = digests_of(those);
    g_autoptr(GArray) places = sg_extra_passages(these_digests, those_digests);
    GPtrArray *extra = g_ptr_array_new();
    for (size_t i = 0; i < places->len; i++)
        g_ptr_array_add(extra,
                        &g_array_index(these->items, SgPassage, g_array_index(places, guint, i)));
    return extra;
}

static GString *concatenate(const SgTextRules *rules, const GPtrArray *passages) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < passages->len; i++) {
        g_autofree char *normalized =
            sg_text_rules_normalize(rules, ((SgPassage *)passages->pdata[i])->text);
        g_string_append(text, normalized);
    }
    return text;
}

/* Whether this template edit was reported already, while the page was down or served from a cache.
 */
static bool is_late_template_edit(const SgPageSnapshot *snapshot, const SgSnapshotPage *page,
                                  int64_t digest) {
    return sg_history_run(snapshot->history,
                          "SELECT round FROM template_edits WHERE site = ? AND digest = ?", "ti",
                          snapshot->name, digest) > page->round;
}

static void add_edits(Changes *changes, SgSnapshotPage *page, const GPtrArray *passages,
                      bool is_added) {
    for (size_t i = 0; i < passages->len; i++) {
        const SgPassage *passage = passages->pdata[i];
        int64_t digest = is_added ? passage->digest : ~passage->digest;
        if (is_late_template_edit(changes->snapshot, page, digest))
            continue;
        Edit *edit = g_hash_table_lookup(changes->edits, &digest);
        if (!edit) {
            edit = g_new(Edit, 1);
            *edit = (Edit){digest,
                           is_added,
                           g_strdup(passage->text),
                           passage->document_page,
                           g_ptr_array_new(),
                           NULL};
            g_hash_table_insert(changes->edits, &edit->digest, edit);
        } else if (edit->pages->pdata[edit->pages->len - 1] == page) {
            continue;
        }
        g_ptr_array_add(edit->pages, page);
        if (!g_hash_table_contains(changes->edits_of_page, page))
            g_hash_table_insert(changes->edits_of_page, page, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(changes->edits_of_page, page), edit);
    }
}

static void compare_page(Changes *changes, SgSnapshotPage *page) {
    const SgTextRules *rules = changes->snapshot->rules;
    g_autoptr(GBytes) earlier = earlier_text(changes->snapshot, page);
    if (!earlier || g_bytes_equal(earlier, page->text))
        return;
    g_auto(SgPassages) before = sg_passages_unpack(earlier, rules);
    g_auto(SgPassages) after = sg_passages_unpack(page->text, rules);
    sg_passages_number(&after, page->segments);
    g_autoptr(GPtrArray) removed = extra_passages(&before, &after);
    g_autoptr(GPtrArray) added = extra_passages(&after, &before);
    g_autoptr(GString) old_text = concatenate(rules, removed);
    g_autoptr(GString) new_text = concatenate(rules, added);
    page->is_resegmented = removed->len > 0 && g_string_equal(old_text, new_text);
    if (page->is_resegmented)
        return;
    add_edits(changes, page, removed, false);
    add_edits(changes, page, added, true);
}

/* A new set of the series that the edit's pages belong to. */
static GHashTable *series_of(const Edit *edit) {
    GHashTable *series = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < edit->pages->len; i++)
        g_hash_table_add(series, sg_series_key(((SgSnapshotPage *)edit->pages->pdata[i])->url));
    return series;
}

static void remove_from_series(const Changes *changes, Edit *edit, GHashTable *series) {
    for (guint i = edit->pages->len; i-- > 0;) {
        const SgSnapshotPage *page = edit->pages->pdata[i];
        g_autofree char *key = sg_series_key(page->url);
        if (!g_hash_table_contains(series, key))
            continue;
        g_ptr_array_remove(g_hash_table_lookup(changes->edits_of_page, page), edit);
        g_ptr_array_remove_index(edit->pages, i);
    }
}

/* A new entry pushes the last one of every page of a list on to the next page. */
static void remove_if_shifted(void *digest, void *value, void *data) {
    const Changes *changes = data;
    Edit *added = value;
    int64_t opposite = ~*(int64_t *)digest;
    Edit *removed = added->is_added ? g_hash_table_lookup(changes->edits, &opposite) : NULL;
    if (!removed)
        return;
    g_autoptr(GHashTable) gaining = series_of(added);
    g_autoptr(GHashTable) losing = series_of(removed);
    remove_from_series(changes, added, losing);
    remove_from_series(changes, removed, gaining);
}

static SgTemplateText *find_template_edits(const Changes *changes) {
    unsigned min_pages =
        CLAMP(changes->revisited / 2 + 1, MIN_TEMPLATE_PAGES, ENOUGH_TEMPLATE_PAGES);
    SgTemplateText *template = sg_template_text_new(g_hash_table_size(changes->edits), min_pages);
    GHashTableIter pages;
    g_hash_table_iter_init(&pages, changes->edits_of_page);
    for (void *value; g_hash_table_iter_next(&pages, NULL, &value);) {
        const GPtrArray *edits = value;
        sg_template_text_begin_page(template, (SgSamplePage){0});
        for (size_t i = 0; i < edits->len; i++)
            sg_template_text_add(template, (uint64_t)((Edit *)edits->pdata[i])->digest);
    }
    return template;
}

static void assign_group(Changes *changes, const SgTemplateText *template, Edit *edit) {
    const GPtrArray *pages = edit->pages;
    int64_t digest = sg_digest((const void *)pages->pdata, pages->len * sizeof(void *));
    edit->group = g_hash_table_lookup(changes->groups, &digest);
    if (edit->group)
        return;
    edit->group = g_new(Group, 1);
    *edit->group = (Group){
        digest, pages, .is_template = sg_template_text_contains(template, (uint64_t)edit->digest)};
    g_hash_table_insert(changes->groups, &edit->group->digest, edit->group);
}

static void count_if_only_group(void *page, void *list, void *data) {
    (void)page, (void)data;
    const GPtrArray *edits = list;
    Group *only_group = NULL;
    for (size_t i = 0; i < edits->len; i++) {
        Group *group = ((Edit *)edits->pdata[i])->group;
        if (group->is_template)
            continue;
        if (only_group && group != only_group)
            return;
        only_group = group;
    }
    if (only_group)
        only_group->exclusive_pages++;
}

static void form_groups(Changes *changes) {
    const SgPageSnapshot *snapshot = changes->snapshot;
    g_autoptr(SgTemplateText) template = find_template_edits(changes);
    GHashTableIter edits;
    g_hash_table_iter_init(&edits, changes->edits);
    for (void *value; g_hash_table_iter_next(&edits, NULL, &value);) {
        Edit *edit = value;
        assign_group(changes, template, edit);
        if (edit->pages->len > 1 && edit->pages->len * 10 >= changes->revisited * 9)
            sg_history_run(snapshot->history, "REPLACE INTO template_edits VALUES (?, ?, ?)", "tii",
                           snapshot->name, edit->digest, snapshot->round);
    }
    g_hash_table_foreach(changes->edits_of_page, count_if_only_group, NULL);
}

/* The edit's group if that is reported as one event for all its pages, or else NULL. It is so
 * reported if it changes the template, or if that gives fewer events. */
static Group *shared_group(const Edit *edit) {
    return edit->group->is_template || edit->group->exclusive_pages > 1 ? edit->group : NULL;
}

/* Reports those of a page's edits that are in `group` or, if that is NULL, its own. */
static void report_edits(const SgPageSnapshot *snapshot, const GPtrArray *edits, const Group *group,
                         const GPtrArray *pages) {
    g_autoptr(GString) removed = g_string_new(NULL);
    g_autoptr(GString) added = g_string_new(NULL);
    uint32_t document_page = 0;
    for (size_t i = 0; i < edits->len; i++) {
        const Edit *edit = edits->pdata[i];
        GString *text = edit->is_added ? added : removed;
        if (shared_group(edit) != group)
            continue;
        if (added->len == 0)
            document_page = edit->document_page;
        g_string_append_printf(text, "%s%s", text->len > 0 ? "\n" : "", edit->text);
    }
    if (removed->len + added->len > 0)
        sg_snapshot_record_event(snapshot, pages,
                                 (SgEvent){SG_PAGE_CHANGED, .text = added->str,
                                           .old_text = removed->str,
                                           .document_page = document_page});
}

static void report_page(const Changes *changes, SgSnapshotPage *page) {
    const SgPageSnapshot *snapshot = changes->snapshot;
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_ptr_array_add(alone, page);
    bool is_new = page->state == SG_STATE_CHANGED && !page->source_digest &&
                  !page->is_preexisting && !page->is_upgraded;
    if (is_new || page->state == SG_STATE_GONE) {
        g_autoptr(GBytes) text = is_new ? g_bytes_ref(page->text) : earlier_text(snapshot, page);
        g_auto(SgPassages) passages = sg_passages_unpack(text, snapshot->rules);
        sg_snapshot_record_event(
            snapshot, alone,
            (SgEvent){is_new ? SG_PAGE_NEW : SG_PAGE_GONE, .text = passages.title});
    }
    if (page->why_unread && !page->id && !page->is_preexisting)
        sg_snapshot_record_event(snapshot, alone, (SgEvent){SG_PAGE_NEW, .text = page->why_unread});
    const GPtrArray *edits = g_hash_table_lookup(changes->edits_of_page, page);
    if (!edits)
        return;
    report_edits(snapshot, edits, NULL, alone);
    for (size_t i = 0; i < edits->len; i++) {
        Group *group = shared_group(edits->pdata[i]);
        if (group && !group->is_reported) {
            group->is_reported = true;
            report_edits(snapshot, edits, group, group->pages);
        }
    }
}

void sg_record_page_changes(SgPageSnapshot *snapshot) {
    enum { TEMPLATE_EDIT_ROUNDS = 500 };
    g_autoptr(GHashTable) edits =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, edit_free);
    g_autoptr(GHashTable) groups = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, g_free);
    g_autoptr(GHashTable) edits_of_page =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    Changes changes = {snapshot, edits, groups, edits_of_page, 0};
    for (size_t i = 0; i < snapshot->pages->len; i++) {
        SgSnapshotPage *page = snapshot->pages->pdata[i];
        changes.revisited += page->source_digest && page->new_source_digest;
        if (page->source_digest && page->state == SG_STATE_CHANGED && !page->is_upgraded)
            compare_page(&changes, page);
    }
    g_hash_table_foreach(edits, remove_if_shifted, &changes);
    form_groups(&changes);
    for (size_t i = 0; i < snapshot->pages->len; i++)
        report_page(&changes, snapshot->pages->pdata[i]);
    sg_history_run(snapshot->history, "DELETE FROM template_edits WHERE site = ? AND round < ?",
                   "ti", snapshot->name, snapshot->round - TEMPLATE_EDIT_ROUNDS);
}
