/* Collects the changes that the other files of this folder find. */
#pragma once

#include "graph/table.h"
#include "restructure/diff/change_kinds.h"
#include "restructure/diff/pairing.h"

typedef struct {
    SgChangeKind kind;
    uint32_t old_url; /* Each may be SG_NONE. */
    uint32_t new_url;
    double before; /* Each may be NAN. */
    double after;
} SgChange;

/* A change without numbers. */
#define SG_CHANGE(kind, old_url, new_url) ((SgChange){SG_CHANGE_##kind, old_url, new_url, NAN, NAN})

typedef struct {
    const SgPairing *pairing;
    SgTable *rows;
} SgChangeLog;

/* The format makes the detail. */
void sg_log_change(SgChangeLog *log, SgChange change, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* "/a, /b and 3 more", gathered a page at a time. Starts as zeros. */
typedef struct {
    uint32_t first[2];
    uint32_t count;
} SgExamples;

void sg_examples_add(SgExamples *examples, uint32_t url);
char *sg_examples_text(const SgExamples *examples, const SgVersion *version);

/* Pages that came, went, moved or were edited. */
void sg_log_page_changes(SgChangeLog *log);

/* Depth, inlinks and rank. */
bool sg_log_link_changes(SgChangeLog *log, GError **error);

/* How the new site answers the old URLs, and the links that it breaks. */
bool sg_log_url_changes(SgChangeLog *log, GError **error);
