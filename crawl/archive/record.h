/* One record of a web archive, and the formats that hold such records. */
#pragma once

#include "crawl/response.h"
#include "graph/readers/input.h"

typedef enum {
    SG_RECORD_OTHER,
    SG_RECORD_RESPONSE,
    SG_RECORD_REVISIT,    /* Its body, and perhaps its status and headers, are another record's. */
    SG_RECORD_SUBMISSION, /* A request other than GET, whose response is not what a link shows. */
    SG_RECORD_TEXT,       /* Text that was taken from a page, as in a WET file. */
    SG_RECORD_SUMMARY,    /* JSON about a page, as in a WAT file. */
} SgRecordKind;

/* The record owns its members. Any text may be NULL. */
typedef struct {
    SgRecordKind kind;
    SgResponse *response; /* Of a response or revisit. */
    int64_t time;         /* Microseconds since 1970; 0 if unknown. */
    bool is_truncated;    /* The crawler kept only the start of a body that we need. */
    char *id;
    char *partner_id; /* The request of a response, or the response to a request. */
    char *digest;     /* Of the body. */
    char *original_id;
    char *original_url; /* Normalised. */
    int64_t original_time;
} SgRecord;

void sg_record_free(SgRecord *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgRecord, sg_record_free)

/* A URL from an archive, normalised, as a new string. NULL if it is no web address. */
char *sg_record_identify(const char *url);

typedef struct {
    const char *mark; /* What each record begins with. */

    /* Reads the record that begins at the mark. False if it is not whole. */
    bool (*read)(SgInput *input, size_t max_body_size, SgRecord *record);
} SgArchiveFormat;

extern const SgArchiveFormat sg_warc_format;
extern const SgArchiveFormat sg_webbase_format;

/* The format of the archive that `input` begins, or NULL. */
const SgArchiveFormat *sg_archive_format(SgInput *input);

/* Passes over line ends, and returns how many bytes they had. */
size_t sg_skip_line_ends(SgInput *input);
