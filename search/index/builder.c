#include "search/index/builder.h"

#include "base/error.h"
#include "base/output.h"
#include "base/parallel.h"
#include "graph/address.h"
#include "graph/responses.h"
#include "page/words/lexicon.h"
#include "search/database.h"
#include "search/index/passage.h"
#include "search/index/schema.h"
#include "search/pattern/finder.h"

#include <string.h>
#include <sys/stat.h>

enum { LONGEST_BACKLOG = 512, MOST_MENUS = 20000 };

typedef struct {
    uint32_t page;
    const char *tag;
    bool is_menu; /* Or a footer, or the like: other pages may have it too. */
    GBytes *text;
    char *words;
} Passage;

typedef struct {
    SgText *text;
    SgPacker *packer;
    GHashTable *lexicons; /* By SgLanguage. A word's note is the last passage that had it. */
    SgLexicon *lexicon;
    uint32_t passage;
    GString *words;

    /* What waits for its turn at the database. */
    GArray *backlog;
    GString *forms; /* Stems and words in turn, each ending in a NUL. */
    GStringChunk *tags;
} Worker;

typedef struct {
    const SgSite *site;
    SgLanguages *languages;
    Worker *workers;
    uint32_t *lengths; /* By page. */

    GMutex mutex; /* For the rest. */
    SgDatabase database;
    sqlite3_stmt *add_passage, *add_words, *add_form;
    uint32_t passage_count;
    GArray *occurrences;
    GHashTable *menus; /* A Menu for the text of recent ones. */
    GHashTable *tags;
} Builder;

typedef struct {
    uint32_t passage;
    const char *tag;
} Menu;

static void note_forms(Worker *worker, const SgWord *word) {
    for (const char *const *stem = sg_lexicon_stems(worker->lexicon, word); *stem; stem++) {
        if (strcmp(*stem, word->folded) == 0)
            continue;
        g_string_append_len(worker->forms, *stem, (gssize)strlen(*stem) + 1);
        g_string_append_len(worker->forms, word->folded, (gssize)strlen(word->folded) + 1);
    }
}

/* FTS5 is the one part that cannot run in parallel, so it gets each word of a passage once. */
static void add_words(Worker *worker, const char *text, size_t length) {
    for (SgRange range = {0}; sg_word_next(text, length, &range);) {
        SgWord *word = sg_lexicon_word(worker->lexicon, text, length, range);
        if (word->note == worker->passage)
            continue;
        if (word->note == 0)
            note_forms(worker, word);
        word->note = worker->passage;
        g_string_append(worker->words, word->folded);
        g_string_append_c(worker->words, ' ');
    }
}

static void add_words_of_fields(Worker *worker, const char *url) {
    g_autofree char *readable = sg_decoded_url(url);
    add_words(worker, readable, strlen(readable));
    add_words(worker, worker->text->title->str, worker->text->title->len);
    add_words(worker, worker->text->metas->str, worker->text->metas->len);
}

static size_t start_of_segment(const SgText *text, size_t index) {
    return index < text->segments->len ? g_array_index(text->segments, SgSegment, index).start
                                       : text->content->len;
}

static void cut_passages(Worker *worker, uint32_t page, const char *url) {
    const SgText *text = worker->text;
    const char *tag = g_string_chunk_insert_const(worker->tags, text->language->str);
    size_t next = 0;
    for (bool is_first = true; is_first || next < text->segments->len; is_first = false) {
        worker->passage++;
        g_string_truncate(worker->words, 0);
        bool is_menu = !is_first && g_array_index(text->segments, SgSegment, next).flags;
        if (is_first)
            add_words_of_fields(worker, url);
        size_t start = start_of_segment(text, next);
        GBytes *packed = sg_passage_pack(worker->packer, text, is_first, &next);
        add_words(worker, text->content->str + start, start_of_segment(text, next) - start);
        Passage passage = {page, tag, is_menu, packed, g_strdup(worker->words->str)};
        g_array_append_val(worker->backlog, passage);
    }
}

static uint32_t write_passage(Builder *builder, const Passage *passage) {
    size_t size;
    const void *bytes = g_bytes_get_data(passage->text, &size);
    sqlite3_bind_int64(builder->add_passage, 1, builder->passage_count);
    sg_bind_text(builder->add_passage, 2, passage->tag);
    sqlite3_bind_blob64(builder->add_passage, 3, bytes, size, SQLITE_STATIC);
    sg_database_step(&builder->database, builder->add_passage);
    sqlite3_bind_int64(builder->add_words, 1, builder->passage_count);
    sg_bind_text(builder->add_words, 2, passage->words);
    sg_database_step(&builder->database, builder->add_words);
    g_hash_table_add(builder->tags, (char *)passage->tag);
    return builder->passage_count++;
}

static uint32_t write_menu_once(Builder *builder, const Passage *passage) {
    const Menu *known = g_hash_table_lookup(builder->menus, passage->text);
    if (known && g_str_equal(known->tag, passage->tag))
        return known->passage;
    if (g_hash_table_size(builder->menus) == MOST_MENUS)
        g_hash_table_remove_all(builder->menus);
    Menu menu = {write_passage(builder, passage), passage->tag};
    size_t size; /* Copied, as the packer's room is larger than its frame. */
    const void *bytes = g_bytes_get_data(passage->text, &size);
    g_hash_table_insert(builder->menus, g_bytes_new(bytes, size), g_memdup2(&menu, sizeof menu));
    return menu.passage;
}

static void write_backlog(Builder *builder, Worker *worker) {
    for (size_t i = 0; i < worker->backlog->len; i++) {
        const Passage *passage = &g_array_index(worker->backlog, Passage, i);
        SgOccurrence occurrence = {
            passage->page, (passage->is_menu ? write_menu_once : write_passage)(builder, passage)};
        g_array_append_val(builder->occurrences, occurrence);
    }
    for (const char *stem = worker->forms->str; stem < worker->forms->str + worker->forms->len;) {
        const char *word = stem + strlen(stem) + 1;
        sg_bind_text(builder->add_form, 1, stem);
        sg_bind_text(builder->add_form, 2, word);
        sg_database_step(&builder->database, builder->add_form);
        stem = word + strlen(word) + 1;
    }
    g_array_set_size(worker->backlog, 0);
    g_string_truncate(worker->forms, 0);
}

static void add_page(uint32_t page, const SgHtmlSource *source, SgHtmlParser *parser,
                     unsigned index, void *data) {
    Builder *builder = data;
    Worker *worker = &builder->workers[index];
    sg_text_read(worker->text, parser, source, SG_TEXT_HEAD);
    const SgLanguage *language = sg_languages_get(builder->languages, worker->text->language->str);
    worker->lexicon = g_hash_table_lookup(worker->lexicons, language);
    if (!worker->lexicon || sg_lexicon_is_full(worker->lexicon)) {
        worker->lexicon = sg_lexicon_new(language);
        g_hash_table_insert(worker->lexicons, (void *)language, worker->lexicon);
    }
    cut_passages(worker, page, builder->site->urls[page].url);
    builder->lengths[page] = (uint32_t)worker->text->content->len;

    /* While another thread has the database, this one reads on. */
    if (worker->backlog->len > LONGEST_BACKLOG)
        g_mutex_lock(&builder->mutex);
    else if (worker->backlog->len < LONGEST_BACKLOG / 4 || !g_mutex_trylock(&builder->mutex))
        return;
    write_backlog(builder, worker);
    g_mutex_unlock(&builder->mutex);
}

static void clear_passage(void *data) {
    Passage *passage = data;
    g_bytes_unref(passage->text);
    g_free(passage->words);
}

static void worker_init(Worker *worker) {
    *worker = (Worker){
        .text = sg_text_new(),
        .packer = sg_packer_new(),
        .lexicons = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)sg_lexicon_free),
        .words = g_string_new(NULL),
        .backlog = g_array_new(FALSE, FALSE, sizeof(Passage)),
        .forms = g_string_new(NULL),
        .tags = g_string_chunk_new(64),
    };
    g_array_set_clear_func(worker->backlog, clear_passage);
}

static void worker_clear(Worker *worker) {
    sg_text_free(worker->text);
    sg_packer_free(worker->packer);
    g_hash_table_unref(worker->lexicons);
    g_string_free(worker->words, TRUE);
    g_array_unref(worker->backlog);
    g_string_free(worker->forms, TRUE);
    g_string_chunk_free(worker->tags);
}

static void begin(Builder *builder) {
    SgDatabase *database = &builder->database;
    sg_database_run(database, "PRAGMA page_size = 16384; PRAGMA cache_size = -65536;"
                              "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
                              "BEGIN;" SG_INDEX_SCHEMA
                              "INSERT INTO words (words, rank) VALUES ('hashsize', 67108864);");
    builder->add_passage = sg_database_prepare(database, "INSERT INTO passages VALUES (?, ?, ?)");
    builder->add_words =
        sg_database_prepare(database, "INSERT INTO words (rowid, text) VALUES (?, ?)");
    builder->add_form = sg_database_prepare(database, "INSERT OR IGNORE INTO forms VALUES (?, ?)");
}

static void finish(Builder *builder, const char *identity) {
    SgDatabase *database = &builder->database;
    sqlite3_stmt *add =
        sg_database_prepare(database, "INSERT OR IGNORE INTO languages VALUES (?, ?)");
    g_autofree const char **tags =
        (const char **)g_hash_table_get_keys_as_array(builder->tags, NULL);
    for (const char **tag = tags; *tag; tag++) {
        g_autofree char *edition = sg_language_version(sg_languages_get(builder->languages, *tag));
        sg_bind_text(add, 1, *tag);
        sg_bind_text(add, 2, edition);
        sg_database_step(database, add);
    }
    add = sg_database_prepare(database, "INSERT INTO about VALUES (?, ?, ?)");
    sg_bind_text(add, 1, identity);
    sqlite3_bind_blob64(add, 2, builder->occurrences->data,
                        builder->occurrences->len * sizeof(SgOccurrence), SQLITE_STATIC);
    sqlite3_bind_blob64(add, 3, builder->lengths,
                        sg_site_page_count(builder->site) * sizeof(uint32_t), SQLITE_STATIC);
    sg_database_step(database, add);
    sg_database_run(database, "COMMIT");
    sg_database_close(database);
}

/* The index holds the site's text, so it is no more public than the store. */
static void copy_permissions(const SgSite *site, const SgOutput *output) {
    struct stat store;
    if (fstat(site->responses_fd, &store) == 0)
        (void)fchmod(fileno(output->stream), (store.st_mode & 0644) | 0600);
}

bool sg_index_build(SgSite *site, const char *path, SgLanguages *languages, unsigned threads,
                    GError **error) {
    g_autofree char *identity = sg_index_identity(site);
    g_autoptr(SgOutput) output = sg_output_open_as(path, true, error);
    if (!output)
        return false;
    copy_permissions(site, output);
    threads = sg_thread_count(threads);
    g_autofree Worker *workers = g_new(Worker, threads);
    g_autofree uint32_t *lengths = g_new0(uint32_t, sg_site_page_count(site) + 1);
    g_autoptr(GArray) occurrences = g_array_new(FALSE, FALSE, sizeof(SgOccurrence));
    g_autoptr(GHashTable) menus =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, g_free);
    g_autoptr(GHashTable) tags = g_hash_table_new(NULL, NULL);
    Builder builder = {site,
                       languages,
                       workers,
                       lengths,
                       .occurrences = occurrences,
                       .menus = menus,
                       .tags = tags,
                       .database = sg_database_open(output->temporary_path, true)};
    g_mutex_init(&builder.mutex);
    begin(&builder);
    for (unsigned i = 0; i < threads; i++)
        worker_init(&workers[i]);
    bool is_read = sg_site_visit_sources(site, NULL, 0, threads, add_page, &builder, error);
    for (unsigned i = 0; i < threads; i++)
        write_backlog(&builder, &workers[i]);
    finish(&builder, identity);
    for (unsigned i = 0; i < threads; i++)
        worker_clear(&workers[i]);
    g_mutex_clear(&builder.mutex);
    if (is_read && builder.database.failure)
        return sg_fail(error, "cannot write %s: %s", path,
                       sqlite3_errstr(builder.database.failure));
    return is_read && sg_output_commit(output, error);
}
