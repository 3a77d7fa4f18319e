/* The journal: every answer of a crawl, appended as it comes. It holds the page sources until the
 * store is written, and lets a broken-off crawl go on. It is meant for the machine that wrote it.
 */
#pragma once

#include "crawl/response.h"

typedef struct {
    char *path;
    int fd;          /* Locked, so that no second crawl can write the same store. */
    uint64_t length; /* Of the whole records that were read or written. */
    bool is_resumed;
    bool is_empty; /* It holds no response, and so is removed when it is closed. */
    char *settings;
    char *time;
} SgJournal;

/* That of the journal of `store`, as a new string. */
char *sg_journal_path(const char *store);

typedef enum { SG_JOURNAL_NEW, SG_JOURNAL_RESUME, SG_JOURNAL_RESTART } SgJournalMode;

/* A new crawl fails if the journal holds an unfinished one, and a resumed one fails if that had
 * other `settings`. A resumed journal keeps its first `time`. A private one is for its owner alone,
 * and so is the store that is made from it. */
SgJournal *sg_journal_open(const char *path, SgJournalMode mode, bool is_private,
                           const char *settings, const char *time, GError **error);

/* The next response of a resumed journal, or NULL. Read all before appending: a torn or damaged
 * record ends the journal, and is cut off with all that follows. */
SgResponse *sg_journal_read(SgJournal *journal);

/* Of a resumed journal that has not been read yet, as a new array of SgResponse. */
GPtrArray *sg_journal_last_responses(const SgJournal *journal, unsigned most);

/* The response for `url` whose headers lie at `offset`; NULL if that record is damaged. */
SgResponse *sg_journal_read_at(const SgJournal *journal, const char *url, uint64_t offset);

/* Sets the journal_offset of `response`. */
bool sg_journal_append(SgJournal *journal, SgResponse *response, GError **error);

/* Makes a resumed crawl drop the record of `url` whose headers lie at `offset`, and all later ones.
 * Until then they can still be read. */
void sg_journal_end_before(SgJournal *journal, const char *url, uint64_t offset);

void sg_journal_free(SgJournal *journal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgJournal, sg_journal_free)
