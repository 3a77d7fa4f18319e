#include "search/index/builder.h"

#include "base/error.h"
#include "base/output.h"
#include "base/parallel.h"
#include "graph/address.h"
#include "graph/documents.h"
#include "graph/responses.h"
#include "page/words/lexicon.h"
#include "search/database.h"
#include "search/index/passage.h"
#include "search/index/schema.h"
#include "search/pattern/finder.h"

#include <string.h>
#include <sys/stat.h>

enum { MAX_PENDING_PASSAGES = 512, MAX_CACHED_TEMPLATES = 20000 };

typedef struct {
    uint32_t page;
    const char *language_tag;
    bool is_template; /* A menu, footer or the like, which other pages may have too. */
    GBytes *text;
    char *words;
} Passage;

typedef struct {
    SgText *text;
    SgPassagePacker *packer;
    GHashTable *lexicons; /* By SgLanguage. SgWord.note holds the last passage that had the word. */
    SgLexicon *lexicon;
    uint32_t passage;
    GString *words;

    /* Output that waits for the database lock. */
    GArray *pending;
    GString *forms; /* Stems and words in turn, each ending in a NUL. */
    GStringChunk *language_tags;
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
    GArray *page_passages;
    /* The TemplatePassage of recently written templates, by their packed text. */
    GHashTable *templates;
    GHashTable *language_tags;
} Builder;

typedef struct {
    uint32_t passage;
    const char *language_tag;
} TemplatePassage;

static void add_word_forms(Worker *worker, const SgWord *word) {
    for (const char *const *stem = sg_lexicon_stems(worker->lexicon, word); *stem; stem++) {
        if (strcmp(*stem, word->folded) == 0)
            continue;
        g_string_append_len(worker->forms, *stem, (gssize)strlen(*stem) + 1);
        g_string_append_len(worker->forms, word->folded, (gssize)strlen(word->folded) + 1);
    }
}

/* FTS5 is the only step that cannot run in parallel, so it is given each word of a passage only
 * once. */
static void add_words(Worker *worker, const char *text, size_t length) {
    for (SgRange range = {0}; sg_word_next(text, length, &range);) {
        SgWord *word = sg_lexicon_word(worker->lexicon, text, length, range);
        if (word->note == worker->passage)
            continue;
        if (word->note == 0)
            add_word_forms(worker, word);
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

static void split_into_passages(Worker *worker, uint32_t page, const char *url) {
    const SgText *text = worker->text;
    const char *language_tag =
        g_string_chunk_insert_const(worker->language_tags, text->language->str);
    size_t next = 0;
    for (bool is_first = true; is_first || next < text->segments->len; is_first = false) {
        worker->passage++;
        g_string_truncate(worker->words, 0);
        bool is_template = !is_first && g_array_index(text->segments, SgSegment, next).flags;
        if (is_first)
            add_words_of_fields(worker, url);
        size_t start = start_of_segment(text, next);
        GBytes *packed = sg_passage_pack(worker->packer, text, is_first, &next);
        add_words(worker, text->content->str + start, start_of_segment(text, next) - start);
        Passage passage = {page, language_tag, is_template, packed, g_strdup(worker->words->str)};
        g_array_append_val(worker->pending, passage);
    }
}

static uint32_t write_passage(Builder *builder, const Passage *passage) {
    size_t size;
    const void *bytes = g_bytes_get_data(passage->text, &size);
    sqlite3_bind_int64(builder->add_passage, 1, builder->passage_count);
    sg_bind_text(builder->add_passage, 2, passage->language_tag);
    sqlite3_bind_blob64(builder->add_passage, 3, bytes, size, SQLITE_STATIC);
    sg_database_step(&builder->database, builder->add_passage);
    sqlite3_bind_int64(builder->add_words, 1, builder->passage_count);
    sg_bind_text(builder->add_words, 2, passage->words);
    sg_database_step(&builder->database, builder->add_words);
    g_hash_table_add(builder->language_tags, (char *)passage->language_tag);
    return builder->passage_count++;
}

static uint32_t write_template_once(Builder *builder, const Passage *passage) {
    const TemplatePassage *known = g_hash_table_lookup(builder->templates, passage->text);
    if (known && g_str_equal(known->language_tag, passage->language_tag))
        return known->passage;
    if (g_hash_table_size(builder->templates) == MAX_CACHED_TEMPLATES)
        g_hash_table_remove_all(builder->templates);
    TemplatePassage written = {write_passage(builder, passage), passage->language_tag};
    size_t size; /* Copied, to drop the unused end of the packer's buffer. */
    const void *bytes = g_bytes_get_data(passage->text, &size);
    g_hash_table_insert(builder->templates, g_bytes_new(bytes, size),
                        g_memdup2(&written, sizeof written));
    return written.passage;
}

static void write_pending(Builder *builder, Worker *worker) {
    for (size_t i = 0; i < worker->pending->len; i++) {
        const Passage *passage = &g_array_index(worker->pending, Passage, i);
        SgPagePassage entry = {
            passage->page,
            (passage->is_template ? write_template_once : write_passage)(builder, passage)};
        g_array_append_val(builder->page_passages, entry);
    }
    for (const char *stem = worker->forms->str; stem < worker->forms->str + worker->forms->len;) {
        const char *word = stem + strlen(stem) + 1;
        sg_bind_text(builder->add_form, 1, stem);
        sg_bind_text(builder->add_form, 2, word);
        sg_database_step(&builder->database, builder->add_form);
        stem = word + strlen(word) + 1;
    }
    g_array_set_size(worker->pending, 0);
    g_string_truncate(worker->forms, 0);
}

static void add_page(uint32_t page, const SgHtmlSource *source, SgHtmlParser *parser,
                     unsigned index, void *data) {
    Builder *builder = data;
    Worker *worker = &builder->workers[index];
    sg_text_read(worker->text, parser, source, SG_TEXT_FOR_SEARCH);
    const SgLanguage *language = sg_languages_get(builder->languages, worker->text->language->str);
    worker->lexicon = g_hash_table_lookup(worker->lexicons, language);
    if (!worker->lexicon || sg_lexicon_is_full(worker->lexicon)) {
        worker->lexicon = sg_lexicon_new(language);
        g_hash_table_insert(worker->lexicons, (void *)language, worker->lexicon);
    }
    split_into_passages(worker, page, builder->site->urls[page].url);
    builder->lengths[page] = (uint32_t)worker->text->content->len;

    /* If another thread holds the database, go on parsing pages unless the queue is full. */
    if (worker->pending->len > MAX_PENDING_PASSAGES)
        g_mutex_lock(&builder->mutex);
    else if (worker->pending->len < MAX_PENDING_PASSAGES / 4 || !g_mutex_trylock(&builder->mutex))
        return;
    write_pending(builder, worker);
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
        .packer = sg_passage_packer_new(),
        .lexicons = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)sg_lexicon_free),
        .words = g_string_new(NULL),
        .pending = g_array_new(FALSE, FALSE, sizeof(Passage)),
        .forms = g_string_new(NULL),
        .language_tags = g_string_chunk_new(64),
    };
    g_array_set_clear_func(worker->pending, clear_passage);
}

static void worker_clear(Worker *worker) {
    sg_text_free(worker->text);
    sg_passage_packer_free(worker->packer);
    g_hash_table_unref(worker->lexicons);
    g_string_free(worker->words, TRUE);
    g_array_unref(worker->pending);
    g_string_free(worker->forms, TRUE);
    g_string_chunk_free(worker->language_tags);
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

static void finish(Builder *builder, const char *fingerprint) {
    SgDatabase *database = &builder->database;
    sqlite3_stmt *add =
        sg_database_prepare(database, "INSERT OR IGNORE INTO languages VALUES (?, ?)");
    g_autofree const char **language_tags =
        (const char **)g_hash_table_get_keys_as_array(builder->language_tags, NULL);
    for (const char **language_tag = language_tags; *language_tag; language_tag++) {
        g_autofree char *edition =
            sg_language_version(sg_languages_get(builder->languages, *language_tag));
        sg_bind_text(add, 1, *language_tag);
        sg_bind_text(add, 2, edition);
        sg_database_step(database, add);
    }
    add = sg_database_prepare(database, "INSERT INTO about VALUES (?, ?, ?)");
    sg_bind_text(add, 1, fingerprint);
    sqlite3_bind_blob64(add, 2, builder->page_passages->data,
                        builder->page_passages->len * sizeof(SgPagePassage), SQLITE_STATIC);
    sqlite3_bind_blob64(add, 3, builder->lengths,
                        sg_site_text_end(builder->site) * sizeof(uint32_t), SQLITE_STATIC);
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
    g_autofree char *fingerprint = sg_index_fingerprint(site);
    g_autoptr(SgOutput) output = sg_output_open_as(path, true, error);
    if (!output)
        return false;
    copy_permissions(site, output);
    threads = sg_thread_count(threads);
    g_autofree Worker *workers = g_new(Worker, threads);
    g_autofree uint32_t *lengths = g_new0(uint32_t, sg_site_text_end(site) + 1);
    g_autoptr(GArray) page_passages = g_array_new(FALSE, FALSE, sizeof(SgPagePassage));
    g_autoptr(GHashTable) templates =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, g_free);
    g_autoptr(GHashTable) language_tags = g_hash_table_new(NULL, NULL);
    Builder builder = {site,
                       languages,
                       workers,
                       lengths,
                       .page_passages = page_passages,
                       .templates = templates,
                       .language_tags = language_tags,
                       .database = sg_database_open(output->temporary_path, true)};
    g_mutex_init(&builder.mutex);
    begin(&builder);
    for (unsigned i = 0; i < threads; i++)
        worker_init(&workers[i]);
    g_autoptr(GArray) texts = sg_site_texts(site);
    bool is_read = sg_site_visit_sources(site, (uint32_t *)texts->data, texts->len, threads,
                                         add_page, &builder, error);
    for (unsigned i = 0; i < threads; i++)
        write_pending(&builder, &workers[i]);
    finish(&builder, fingerprint);
    for (unsigned i = 0; i < threads; i++)
        worker_clear(&workers[i]);
    g_mutex_clear(&builder.mutex);
    return is_read && sg_database_check(&builder.database, "write", path, error) &&
           sg_output_commit(output, error);
}
