#include "app/monitor/event_batch.h"

#include "app/monitor/similarity.h"

#include <string.h>

typedef struct {
    SgEvent event;
    GPtrArray *urls;
    GArray *matches; /* Of SgEventMatch. */
    GString *text;   /* Unless NULL, it replaces the event's. */
    bool is_merged;  /* Into another. */
} Entry;

struct SgEventBatch {
    const SgTextRules *rules;
    GPtrArray *entries;
    GStringChunk *strings;
    GHashTable *matches_with_news; /* A set of ids. */
    /* The entries that report a passage as added and as removed, by its digest. */
    GHashTable *by_added;
    GHashTable *by_removed;
    GHashTable *by_deadline; /* Events about deadlines, by deadline_key. */
};

static void entry_free(void *data) {
    Entry *entry = data;
    g_ptr_array_unref(entry->urls);
    g_array_unref(entry->matches);
    if (entry->text)
        g_string_free(entry->text, TRUE);
    g_free(entry);
}

SgEventBatch *sg_event_batch_new(const SgTextRules *rules) {
    SgEventBatch *batch = g_new(SgEventBatch, 1);
    *batch = (SgEventBatch){
        .rules = rules,
        .entries = g_ptr_array_new_with_free_func(entry_free),
        .strings = g_string_chunk_new(1 << 12),
        .matches_with_news = g_hash_table_new(NULL, NULL),
        .by_added = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
        .by_removed = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
        .by_deadline = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    return batch;
}

void sg_event_batch_free(SgEventBatch *batch) {
    g_ptr_array_unref(batch->entries);
    g_string_chunk_free(batch->strings);
    g_hash_table_unref(batch->matches_with_news);
    g_hash_table_unref(batch->by_added);
    g_hash_table_unref(batch->by_removed);
    g_hash_table_unref(batch->by_deadline);
    g_free(batch);
}

static char *keep(SgEventBatch *batch, const char *text) {
    return text ? g_string_chunk_insert_const(batch->strings, text) : NULL;
}

void sg_event_batch_add(SgEventBatch *batch, const SgEvent *event) {
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){*event, g_ptr_array_new(),
                     .matches = g_array_new(FALSE, FALSE, sizeof(SgEventMatch))};
    for (size_t i = 0; i < event->url_count; i++)
        g_ptr_array_add(entry->urls, keep(batch, event->urls[i]));
    for (size_t i = 0; i < event->match_count; i++) {
        SgEventMatch match = {event->matches[i].id, keep(batch, event->matches[i].pattern)};
        g_array_append_val(entry->matches, match);
        if (event->kind != SG_DEADLINE_NEAR)
            g_hash_table_add(batch->matches_with_news, GSIZE_TO_POINTER(match.id));
    }
    entry->event.urls = (const char *const *)entry->urls->pdata;
    entry->event.text = keep(batch, event->text);
    entry->event.old_text = keep(batch, event->old_text);
    entry->event.linked_from = keep(batch, event->linked_from);
    g_ptr_array_add(batch->entries, entry);
}

bool sg_event_batch_has_news_of(const SgEventBatch *batch, int64_t match) {
    return g_hash_table_contains(batch->matches_with_news, GSIZE_TO_POINTER(match));
}

static Entry *find_by_passage(const SgEventBatch *batch, GHashTable *entries, const char *passage) {
    int64_t digest = sg_text_rules_digest(batch->rules, passage);
    return g_hash_table_lookup(entries, &digest);
}

static void index_by_passage(const SgEventBatch *batch, GHashTable *entries, const char *passage,
                             Entry *entry) {
    int64_t digest = sg_text_rules_digest(batch->rules, passage);
    g_hash_table_insert(entries, g_memdup2(&digest, sizeof digest), entry);
}

static void merge(Entry *into, Entry *entry) {
    g_array_append_vals(into->matches, entry->matches->data, entry->matches->len);
    into->event.also |= 1U << entry->event.kind;
    entry->is_merged = true;
}

static void merge_changed_match(SgEventBatch *batch, Entry *entry) {
    Entry *same = find_by_passage(batch, batch->by_added, entry->event.text);
    if (same && same == find_by_passage(batch, batch->by_removed, entry->event.old_text)) {
        merge(same, entry);
        return;
    }
    index_by_passage(batch, batch->by_added, entry->event.text, entry);
    index_by_passage(batch, batch->by_removed, entry->event.old_text, entry);
}

static void merge_new_or_gone_match(SgEventBatch *batch, Entry *entry) {
    GHashTable *entries = entry->event.kind == SG_MATCH_NEW ? batch->by_added : batch->by_removed;
    Entry *same = find_by_passage(batch, entries, entry->event.text);
    if (same)
        merge(same, entry);
    else
        index_by_passage(batch, entries, entry->event.text, entry);
}

/* `subject` is a URL or a passage. */
static char *deadline_key(SgEventKind kind, SgDate deadline, const char *subject) {
    return g_strdup_printf("%d %u %s", kind, deadline, subject);
}

/* The matches of one notice share its deadline, and so does its teaser on another page. */
static void merge_deadline(SgEventBatch *batch, Entry *entry) {
    const SgEvent *event = &entry->event;
    char *text_key = deadline_key(event->kind, event->deadline, event->text);
    char *page_key = deadline_key(event->kind, event->deadline, event->urls[0]);
    Entry *same_text = g_hash_table_lookup(batch->by_deadline, text_key);
    Entry *same_page = g_hash_table_lookup(batch->by_deadline, page_key);
    Entry *into = same_text ? same_text : same_page ? same_page : entry;
    if (into == entry)
        entry->text = g_string_new(event->text);
    else
        merge(into, entry);
    if (same_page && !same_text)
        g_string_append_printf(into->text, "\n%s", event->text);
    g_hash_table_insert(batch->by_deadline, text_key, into);
    g_hash_table_insert(batch->by_deadline, page_key, into);
}

/* The event of a moved deadline, if this added passage of the page is where it was moved. */
static Entry *find_moved_deadline(const SgEventBatch *batch, const char *url, const char *passage) {
    g_autoptr(GArray) dates = g_array_new(FALSE, FALSE, sizeof(SgFoundDate));
    Entry *moved = NULL;
    for (SgDateOrder order = SG_DAY_FIRST; order <= SG_MONTH_FIRST; order++) {
        sg_dates_find(passage, strlen(passage), order, dates);
        for (size_t i = 0; i < dates->len && !moved; i++) {
            g_autofree char *key =
                deadline_key(SG_DEADLINE_MOVED, g_array_index(dates, SgFoundDate, i).date, url);
            moved = g_hash_table_lookup(batch->by_deadline, key);
        }
    }
    return moved;
}

/* Those lines of `passages` that none of `entries` reports. */
static const char *unreported_passages(SgEventBatch *batch, GHashTable *entries,
                                       const char *passages) {
    g_auto(GStrv) lines = g_strsplit(passages, "\n", -1);
    g_autoptr(GString) left = g_string_new(NULL);
    for (char **line = lines; *line; line++) {
        Entry *reporter = find_by_passage(batch, entries, *line);
        if (reporter)
            reporter->event.also |= 1U << SG_PAGE_CHANGED;
        else
            g_string_append_printf(left, "%s%s", left->len > 0 ? "\n" : "", *line);
    }
    return keep(batch, left->str);
}

static bool is_edit_of_one_passage(const SgEvent *change) {
    if (strchr(change->text, '\n') || strchr(change->old_text, '\n'))
        return false;
    g_autoptr(GArray) before = sg_word_bag(change->old_text);
    g_autoptr(GArray) after = sg_word_bag(change->text);
    return sg_similarity(before, after) >= SG_MIN_EDIT_SIMILARITY;
}

/* An edit that makes a passage match, or stop matching, or that moves a deadline, is reported by
 * that event. Returns whether there is one. */
static bool merge_single_edit(SgEventBatch *batch, Entry *entry) {
    const SgEvent *change = &entry->event;
    Entry *added = find_by_passage(batch, batch->by_added, change->text);
    Entry *removed = find_by_passage(batch, batch->by_removed, change->old_text);
    if ((added && removed) || !is_edit_of_one_passage(change))
        return false;
    Entry *into = added ? added : removed;
    if (into && !into->event.old_text) {
        into->event.old_text = change->old_text;
        into->event.text = change->text;
    } else if (!(into = find_moved_deadline(batch, change->urls[0], change->text))) {
        return false;
    }
    merge(into, entry);
    return true;
}

static void merge_page_change(SgEventBatch *batch, Entry *entry) {
    SgEvent *change = &entry->event;
    if (merge_single_edit(batch, entry))
        return;
    const char *added = change->text;
    change->text = unreported_passages(batch, batch->by_added, added);
    /* The page number is that of the first passage. */
    if (strncmp(change->text, added, strcspn(added, "\n")) != 0)
        change->document_page = 0;
    change->old_text = unreported_passages(batch, batch->by_removed, change->old_text);
    entry->is_merged = !*change->text && !*change->old_text;
}

/* An entry can only be merged into one of the same or an earlier step. */
static const struct {
    SgEventKind kind;
    void (*merge)(SgEventBatch *batch, Entry *entry);
} steps[] = {
    {SG_MATCH_CHANGED, merge_changed_match},  {SG_MATCH_NEW, merge_new_or_gone_match},
    {SG_MATCH_GONE, merge_new_or_gone_match}, {SG_DEADLINE_MOVED, merge_deadline},
    {SG_DEADLINE_NEAR, merge_deadline},       {SG_PAGE_CHANGED, merge_page_change},
};

void sg_event_batch_record(SgEventBatch *batch, SgHistory *history, const char *site,
                           int64_t time) {
    Entry **entries = (Entry **)batch->entries->pdata;
    for (size_t step = 0; step < G_N_ELEMENTS(steps); step++)
        for (size_t i = 0; i < batch->entries->len; i++)
            if (entries[i]->event.kind == steps[step].kind)
                steps[step].merge(batch, entries[i]);
    for (size_t i = 0; i < batch->entries->len; i++) {
        SgEvent event = entries[i]->event;
        event.text = entries[i]->text ? entries[i]->text->str : event.text;
        event.matches = (const SgEventMatch *)entries[i]->matches->data;
        event.match_count = entries[i]->matches->len;
        if (!entries[i]->is_merged)
            sg_event_record(history, site, time, &event);
    }
}
