#include "crawl/record/journal.h"

#include "base/error.h"
#include "base/output.h"
#include "page/strings.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

/* A record is this head and then its URL, headers and source. The first record describes the
 * crawl: its URL is SIGNATURE, its headers are the settings, and its source is the time. */
typedef struct {
    uint64_t checksum; /* Of all that follows it in the record. */
    uint64_t size : 40;
    uint64_t milliseconds : 24;
    uint16_t status;
    uint8_t is_private;
    uint8_t has_changing_target;
    uint32_t url_length;
    uint32_t headers_length;
    uint32_t source_length;
} Head;

#define MOST_SIZE ((UINT64_C(1) << 40) - 1)
#define MOST_MILLISECONDS ((1U << 24) - 1)
#define SIGNATURE "sitegraph journal 1"

static uint64_t checksum_of(const GString *record) {
    return XXH3_64bits(record->str + sizeof(uint64_t), record->len - sizeof(uint64_t));
}

bool sg_journal_append(SgJournal *journal, SgResponse *response, GError **error) {
    const GString *source = response->source;
    Head head = {
        .size = response->size & MOST_SIZE,
        .milliseconds = MIN(response->milliseconds, MOST_MILLISECONDS) & MOST_MILLISECONDS,
        .status = response->status,
        .is_private = response->is_private,
        .has_changing_target = response->has_changing_target,
        .url_length = (uint32_t)strlen(response->url),
        .headers_length = (uint32_t)response->headers->len,
        .source_length = source ? (uint32_t)source->len : 0,
    };
    g_autoptr(GString) record = g_string_sized_new(sizeof head + head.url_length +
                                                   head.headers_length + head.source_length);
    g_string_append_len(record, (char *)&head, sizeof head);
    g_string_append(record, response->url);
    g_string_append_len(record, response->headers->str, head.headers_length);
    if (source)
        g_string_append_len(record, source->str, head.source_length);
    head.checksum = checksum_of(record);
    memcpy(record->str, &head, sizeof head);

    if (!sg_write_at(journal->fd, record, journal->length))
        return sg_fail_errno(error, "write", journal->path);
    response->journal_offset = journal->length + sizeof head + head.url_length;
    journal->length += record->len;
    journal->is_empty = false;
    return true;
}

static uint64_t record_start(const char *url, uint64_t headers_offset) {
    return headers_offset - strlen(url) - sizeof(Head);
}

void sg_journal_end_before(SgJournal *journal, const char *url, uint64_t offset) {
    g_autoptr(GString) no_checksum =
        g_string_new_len((char[sizeof(uint64_t)]){0}, sizeof(uint64_t));
    sg_write_at(journal->fd, no_checksum, record_start(url, offset));
}

static uint64_t file_length(const SgJournal *journal) {
    struct stat file;
    return fstat(journal->fd, &file) == 0 ? (uint64_t)file.st_size : 0;
}

/* Returns the length of the record at `offset`, or 0 if the file does not hold all of one. */
static uint64_t read_head(const SgJournal *journal, uint64_t offset, Head *head) {
    if (pread(journal->fd, head, sizeof *head, (off_t)offset) != sizeof *head)
        return 0;
    uint64_t length = sizeof *head + head->url_length + head->headers_length + head->source_length;
    return offset + length <= file_length(journal) ? length : 0;
}

/* Moves `*offset` to the next record. */
static SgResponse *read_record_at(const SgJournal *journal, uint64_t *offset) {
    Head head;
    uint64_t length = read_head(journal, *offset, &head);
    if (length == 0)
        return NULL;
    g_autoptr(GString) record = g_string_set_size(g_string_new(NULL), length);
    if (pread(journal->fd, record->str, length, (off_t)*offset) != (ssize_t)length ||
        checksum_of(record) != head.checksum)
        return NULL;

    const char *headers = record->str + sizeof head + head.url_length;
    g_autofree char *url = g_strndup(record->str + sizeof head, head.url_length);
    SgResponse *response = sg_response_new(url);
    response->status = head.status;
    response->is_private = head.is_private;
    response->has_changing_target = head.has_changing_target;
    response->size = head.size;
    response->milliseconds = head.milliseconds;
    g_string_append_len(response->headers, headers, head.headers_length);
    if (head.source_length > 0)
        response->source = g_string_new_len(headers + head.headers_length, head.source_length);
    response->journal_offset = *offset + sizeof head + head.url_length;
    *offset += length;
    return response;
}

static SgResponse *read_record(SgJournal *journal) {
    return read_record_at(journal, &journal->length);
}

SgResponse *sg_journal_read_at(const SgJournal *journal, const char *url, uint64_t offset) {
    uint64_t start = record_start(url, offset);
    return read_record_at(journal, &start);
}

SgResponse *sg_journal_read(SgJournal *journal) {
    SgResponse *response = read_record(journal);
    if (!response && ftruncate(journal->fd, (off_t)journal->length) != 0)
        g_debug("%s keeps its torn end, which new records will overwrite", journal->path);
    return response;
}

static bool begin(SgJournal *journal, GError **error) {
    g_autoptr(SgResponse) first = sg_response_new(SIGNATURE);
    g_string_assign(first->headers, journal->settings);
    first->source = g_string_new(journal->time);
    journal->length = 0;
    /* ext4 writes a truncated file out when it is closed, even one that has been removed. */
    if (file_length(journal) > 0 && ftruncate(journal->fd, 0) != 0)
        return sg_fail_errno(error, "write", journal->path);
    bool begun = sg_journal_append(journal, first, error);
    journal->is_empty = true;
    return begun;
}

GPtrArray *sg_journal_last_responses(const SgJournal *journal, unsigned most) {
    g_autofree uint64_t *starts = g_new(uint64_t, most); /* A ring. */
    uint64_t count = 0;
    Head head;
    for (uint64_t at = journal->length, length; (length = read_head(journal, at, &head));
         at += length)
        starts[count++ % most] = at;
    GPtrArray *responses = g_ptr_array_new_with_free_func((GDestroyNotify)sg_response_free);
    uint64_t at = count > most ? starts[count % most] : journal->length;
    for (SgResponse *response; (response = read_record_at(journal, &at));)
        g_ptr_array_add(responses, response);
    return responses;
}

static bool take_up(SgJournal *journal, const SgResponse *first, GError **error) {
    if (!first || strcmp(first->url, SIGNATURE) != 0 || !first->source)
        return sg_fail_as(error, SG_ERROR_UNFINISHED_CRAWL,
                          "%s is damaged or from another version; add `restart` to crawl afresh",
                          journal->path);
    if (strcmp(first->headers->str, journal->settings) != 0) {
        g_autofree char *settings = sg_on_one_line(first->headers->str);
        return sg_fail_as(error, SG_ERROR_UNFINISHED_CRAWL,
                          "%s is from a crawl of '%s'; repeat those arguments with `resume`, or "
                          "use `restart`",
                          journal->path, settings);
    }
    journal->is_resumed = true;
    g_free(journal->time);
    journal->time = g_utf8_make_valid(first->source->str, -1);
    return true;
}

static bool prepare(SgJournal *journal, SgJournalMode mode, GError **error) {
    g_autoptr(SgResponse) first = read_record(journal);
    if (mode == SG_JOURNAL_RESTART || file_length(journal) == journal->length)
        return begin(journal, error);
    if (mode == SG_JOURNAL_RESUME)
        return take_up(journal, first, error);
    return sg_fail_as(error, SG_ERROR_UNFINISHED_CRAWL,
                      "%s holds an unfinished crawl; add `resume` to continue it, or `restart` "
                      "to discard it",
                      journal->path);
}

char *sg_journal_path(const char *store) {
    return g_strconcat(store, ".journal", NULL);
}

SgJournal *sg_journal_open(const char *path, SgJournalMode mode, bool is_private,
                           const char *settings, const char *time, GError **error) {
    int fd = sg_open_exclusively(path, is_private);
    if (fd < 0) {
        if (errno == EWOULDBLOCK)
            sg_fail_as(error, SG_ERROR_BUSY,
                       "another crawl is writing %s; wait for it or choose another output", path);
        else
            sg_fail_errno(error, "write", path);
        return NULL;
    }
    g_autoptr(SgJournal) journal = g_new(SgJournal, 1);
    *journal = (SgJournal){
        .path = g_strdup(path), .fd = fd, .settings = g_strdup(settings), .time = g_strdup(time)};
    return prepare(journal, mode, error) ? g_steal_pointer(&journal) : NULL;
}

void sg_journal_free(SgJournal *journal) {
    if (!journal)
        return;
    if (journal->is_empty)
        unlink(journal->path);
    close(journal->fd);
    g_free(journal->path);
    g_free(journal->settings);
    g_free(journal->time);
    g_free(journal);
}
