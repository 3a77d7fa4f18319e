#include "search/index/index.h"

#include "base/error.h"
#include "graph/documents.h"
#include "page/words/lexicon.h"
#include "search/database.h"
#include "search/index/builder.h"
#include "search/index/schema.h"

#include <string.h>
#include <unistd.h>

struct SgIndex {
    char *path;
    uint32_t
        page_count; /* Here a document is a page too. This is one more than the last number... */
    uint32_t text_count;  /* ...and so many of the numbers have a text. */
    GHashTable *lexicons; /* By SgLanguage: one for each language of the site. */
    uint32_t *lengths;    /* By page. */
    SgPagePassage *page_passages;
    size_t page_passage_count;
    uint32_t *first_entry; /* By page. */
    uint32_t passage_count;
    bool *is_shared; /* By passage, as is `is_selected`. */
    bool *is_selected;
    GHashTable *forms;

    GMutex mutex;
    SgDatabase database;
    sqlite3_stmt *get_forms, *get_passages, *get_text;
};

void sg_index_free(SgIndex *index) {
    if (!index)
        return;
    sg_database_close(&index->database);
    g_mutex_clear(&index->mutex);
    g_hash_table_unref(index->lexicons);
    g_hash_table_unref(index->forms);
    g_free(index->path);
    g_free(index->lengths);
    g_free(index->page_passages);
    g_free(index->first_entry);
    g_free(index->is_shared);
    g_free(index->is_selected);
    g_free(index);
}

/* Fills `first_entry` and `is_shared`. Returns false if the entries are damaged: every page must
 * have one run of them, and passages must be numbered by first occurrence. */
static bool load_page_passages(SgIndex *index) {
    index->is_shared = g_new0(bool, index->page_passage_count + 1);
    index->is_selected = g_new0(bool, index->page_passage_count + 1);
    index->first_entry = g_new(uint32_t, index->page_count + 1);
    memset(index->first_entry, 0xFF, index->page_count * sizeof(uint32_t));
    uint32_t found = 0;
    for (uint32_t i = 0; i < index->page_passage_count; i++) {
        SgPagePassage entry = index->page_passages[i];
        if (entry.passage > index->passage_count || entry.page >= index->page_count)
            return false;
        if (entry.passage == index->passage_count)
            index->passage_count++;
        else
            index->is_shared[entry.passage] = true;
        if (i > 0 && entry.page == index->page_passages[i - 1].page)
            continue;
        if (index->first_entry[entry.page] != SG_NONE)
            return false;
        index->first_entry[entry.page] = i;
        found++;
    }
    return found == index->text_count;
}

static void *copy_blob(sqlite3_stmt *row, int column, size_t item_size, size_t *count) {
    const void *blob = sqlite3_column_blob(row, column);
    *count = (size_t)sqlite3_column_bytes(row, column) / item_size;
    return g_memdup2(blob, *count * item_size);
}

static bool load_if_same_store(SgIndex *index, const SgSite *site) {
    g_autofree char *fingerprint = sg_index_fingerprint(site);
    sqlite3_stmt *about =
        sg_database_prepare(&index->database, "SELECT identity, occurrences, lengths FROM about");
    if (!sg_database_step(&index->database, about) ||
        strcmp(sg_row_text(about, 0), fingerprint) != 0)
        return false;
    size_t page_count;
    index->page_passages = copy_blob(about, 1, sizeof(SgPagePassage), &index->page_passage_count);
    index->lengths = copy_blob(about, 2, sizeof(uint32_t), &page_count);
    sqlite3_reset(about);
    return page_count == index->page_count && load_page_passages(index);
}

/* Another fallback language, or a dictionary installed since, would give other stems. */
static bool has_same_languages(SgIndex *index, SgLanguages *languages) {
    sqlite3_stmt *rows =
        sg_database_prepare(&index->database, "SELECT tag, edition FROM languages");
    while (sg_database_step(&index->database, rows)) {
        const SgLanguage *language = sg_languages_get(languages, sg_row_text(rows, 0));
        g_autofree char *edition = sg_language_version(language);
        if (strcmp(sg_row_text(rows, 1), edition) != 0)
            return false;
        if (!g_hash_table_contains(index->lexicons, language))
            g_hash_table_insert(index->lexicons, (void *)language, sg_lexicon_new(language));
    }
    return true;
}

static SgIndex *open_if_current(const char *path, const SgSite *site, SgLanguages *languages) {
    g_autoptr(SgIndex) index = g_new0(SgIndex, 1);
    index->path = g_strdup(path);
    g_autoptr(GArray) texts = sg_site_texts(site);
    index->page_count = sg_site_text_end(site);
    index->text_count = texts->len;
    index->lexicons = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)sg_lexicon_free);
    index->forms = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_mutex_init(&index->mutex);
    index->database = sg_database_open(path, false);
    SgDatabase *database = &index->database;
    if (!load_if_same_store(index, site) || !has_same_languages(index, languages))
        return NULL;
    index->get_forms = sg_database_prepare(database, "SELECT word FROM forms WHERE stem = ?");
    index->get_passages =
        sg_database_prepare(database, "SELECT rowid FROM words WHERE words MATCH ?");
    index->get_text =
        sg_database_prepare(database, "SELECT language, text FROM passages WHERE id = ?");
    /* Otherwise SQLite would begin and end a transaction for each passage. */
    sg_database_run(database, "BEGIN");
    return database->failure ? NULL : g_steal_pointer(&index);
}

static char *path_in_cache(const char *store) {
    g_autofree char *absolute = g_canonicalize_filename(store, NULL);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, absolute, -1);
    return g_strconcat(g_get_user_cache_dir(), "/sitegraph/", name, SG_INDEX_SUFFIX, NULL);
}

SgIndex *sg_index_open(SgSite *site, const char *store, SgLanguages *languages, unsigned threads,
                       GError **error) {
    g_autofree char *beside_store = g_strconcat(store, SG_INDEX_SUFFIX, NULL);
    g_autofree char *cached = path_in_cache(store);
    SgIndex *index = open_if_current(beside_store, site, languages);
    if (index || (index = open_if_current(cached, site, languages)))
        return index;

    g_autofree char *folder = g_path_get_dirname(store);
    g_autofree char *cache = g_path_get_dirname(cached);
    /* Writing through a link that came with the store could replace any file. */
    bool is_writable =
        access(folder, W_OK) == 0 && !g_file_test(beside_store, G_FILE_TEST_IS_SYMLINK);
    const char *path = is_writable ? beside_store : cached;
    if (!is_writable && g_mkdir_with_parents(cache, 0700) != 0)
        sg_fail_errno(error, "write", cache);
    else if (sg_index_build(site, path, languages, threads, error) &&
             !(index = open_if_current(path, site, languages)))
        sg_fail(error, "%s changed while it was being indexed", store);
    return index;
}

/* Folded words hold no quote, so they need no escapes. */
static void append_form(SgIndex *index, const char *form, GString *fts_query) {
    g_string_append_printf(fts_query, " OR \"%s\"", form);
    g_hash_table_add(index->forms, g_strdup(form));
}

static void append_inflected_forms(SgIndex *index, SgLexicon *lexicon, const SgTerm *term,
                                   GString *fts_query) {
    const SgWord *word = sg_lexicon_look_up(lexicon, term->word, strlen(term->word));
    for (const char *const *stem = sg_lexicon_stems(lexicon, word); *stem; stem++) {
        append_form(index, *stem, fts_query);
        sg_bind_text(index->get_forms, 1, *stem);
        while (sg_database_step(&index->database, index->get_forms))
            append_form(index, sg_row_text(index->get_forms, 0), fts_query);
    }
}

static void append_term(SgIndex *index, const SgTerm *term, GString *fts_query) {
    g_autofree char *folded = sg_word_fold(term->word, strlen(term->word));
    g_string_append_printf(fts_query, "%s(\"%s\"%s", fts_query->len ? " AND " : "", folded,
                           term->form == SG_PREFIX_FORM ? "*" : "");
    GHashTableIter lexicons;
    g_hash_table_iter_init(&lexicons, index->lexicons);
    for (void *lexicon;
         term->form == SG_ANY_FORM && g_hash_table_iter_next(&lexicons, NULL, &lexicon);)
        append_inflected_forms(index, lexicon, term, fts_query);
    g_string_append_c(fts_query, ')');
}

/* Selects the passages that have all of `terms`. Returns, for each page, whether it has one. */
static bool *select_passages(SgIndex *index, const GArray *terms) {
    g_autoptr(GString) fts_query = g_string_new(NULL);
    for (size_t i = 0; i < terms->len; i++)
        append_term(index, &g_array_index(terms, SgTerm, i), fts_query);
    g_autofree bool *has_terms = g_new0(bool, index->passage_count + 1);
    sg_bind_text(index->get_passages, 1, fts_query->str);
    while (sg_database_step(&index->database, index->get_passages)) {
        uint64_t passage = (uint64_t)sqlite3_column_int64(index->get_passages, 0);
        if (passage < index->passage_count)
            index->is_selected[passage] = has_terms[passage] = true;
        else
            index->database.failure = SQLITE_CORRUPT;
    }
    bool *is_on_page = g_new0(bool, index->page_count + 1);
    for (size_t i = 0; i < index->page_passage_count; i++)
        if (has_terms[index->page_passages[i].passage])
            is_on_page[index->page_passages[i].page] = true;
    return is_on_page;
}

typedef struct {
    GPtrArray *pages_with; /* By expression: for words, what select_passages returned. */
    uint32_t page;
} Selection;

static void look_up_words(SgIndex *index, const SgExpression *expression, Selection *selection) {
    if (expression->kind == SG_EXPRESSION_WORDS)
        selection->pages_with->pdata[expression->number] =
            select_passages(index, expression->terms);
    for (size_t i = 0; i < expression->operands->len; i++)
        look_up_words(index, sg_operand(expression, i), selection);
}

/* The words of a link's text need not be in the index: they may come from an image's `alt`, or be
 * part of a longer word. */
static SgTruth may_be_on_page(const SgExpression *condition, void *data) {
    const Selection *selection = data;
    const bool *pages = selection->pages_with->pdata[condition->number];
    if (pages)
        return pages[selection->page] ? SG_MAYBE : SG_NO;
    if (condition->kind == SG_EXPRESSION_FIELD && condition->field == SG_IN_ANCHOR)
        return SG_MAYBE;
    SgTruth truth = SG_MAYBE;
    for (size_t i = 0; i < condition->operands->len && truth != SG_NO; i++)
        truth = sg_expression_evaluate(sg_operand(condition, i), may_be_on_page, data);
    return MIN(truth, SG_MAYBE);
}

void sg_index_select(SgIndex *index, const SgPatterns *query, bool *is_candidate) {
    const SgPattern *pattern = sg_pattern_at(query, 0);
    memset(index->is_selected, pattern->has_regex_or_entity, index->passage_count);
    g_autoptr(GPtrArray) pages_with = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(pages_with, (int)query->expression_count);
    Selection selection = {pages_with, 0};
    look_up_words(index, pattern->expression, &selection);
    for (; selection.page < index->page_count; selection.page++) {
        if (index->first_entry[selection.page] == SG_NONE)
            continue;
        is_candidate[selection.page] =
            sg_expression_evaluate(pattern->expression, may_be_on_page, &selection) != SG_NO;
        uint32_t head = index->page_passages[index->first_entry[selection.page]].passage;
        index->is_selected[head] |= pattern->fields != 0;
    }
}

GHashTable *sg_index_forms(const SgIndex *index) {
    return index->forms;
}

bool sg_index_covers_query(const SgPatterns *query) {
    return !query->entities && !(sg_patterns_detail(query) & SG_TEXT_ANCHORS);
}

size_t sg_index_page_length(const SgIndex *index, uint32_t page) {
    return index->lengths[page];
}

bool sg_index_advance(const SgIndex *index, SgIndexCursor *cursor) {
    do {
        size_t i = index->first_entry[cursor->page] + cursor->next++;
        if (i >= index->page_passage_count || index->page_passages[i].page != cursor->page)
            return false;
        cursor->passage = index->page_passages[i].passage;
    } while (!index->is_selected[cursor->passage]);
    cursor->is_shared = index->is_shared[cursor->passage];
    return true;
}

static GBytes *read_packed_passage(SgIndex *index, uint32_t passage, char **language) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&index->mutex);
    sqlite3_stmt *row = index->get_text;
    sqlite3_reset(row);
    sqlite3_bind_int64(row, 1, passage);
    if (!sg_database_step(&index->database, row))
        return NULL;
    *language = g_strdup(sg_row_text(row, 0));
    const void *text = sqlite3_column_blob(row, 1);
    return g_bytes_new(text, (size_t)sqlite3_column_bytes(row, 1));
}

void sg_index_read(SgIndex *index, uint32_t passage, SgPassagePacker *packer, SgText *text) {
    g_autofree char *language = NULL;
    g_autoptr(GBytes) packed = read_packed_passage(index, passage, &language);
    if (packed && sg_passage_unpack(packer, packed, text)) {
        g_string_assign(text->language, language);
        return;
    }
    sg_text_reset(text);
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&index->mutex);
    index->database.failure = SQLITE_CORRUPT;
}

bool sg_index_discard_if_damaged(SgIndex *index) {
    if (index->database.failure)
        unlink(index->path);
    return index->database.failure;
}
