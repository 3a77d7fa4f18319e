/* Tells the format of a file from its first bytes. */
#pragma once

#include "page/html/html_reader.h"

/* A file as it was served. */
typedef SgHtmlSource SgServedFile;

typedef enum {
    SG_FILE_OTHER,
    SG_FILE_FEED,
    SG_FILE_TEXT,
    /* The rest have a signature. */
    SG_FILE_PDF,
    SG_FILE_OFFICE,      /* A ZIP file that may be DOCX, XLSX, ODT or the like. */
    SG_FILE_OLE,         /* DOC and XLS, and also a locked DOCX or XLSX. */
    SG_FILE_UNSUPPORTED, /* RTF, and any other ZIP file. */
} SgFileFormat;

/* So many bytes decide. */
enum { SG_SNIFFED_FILE_LENGTH = 2048 };

/* The content type counts only against plain text, which has no signature. */
SgFileFormat sg_file_format(const SgServedFile *file);

static inline bool sg_file_has_signature(SgFileFormat format) {
    return format >= SG_FILE_PDF;
}

/* False for the types of images, media, fonts, styles and scripts. */
bool sg_type_may_be_document(const char *content_type);

/* Whether the type, or the extension in the URL's path, is that of a PDF or an office file. */
bool sg_is_named_as_document(const char *url, const char *content_type);

/* A new string of its UTF-8: by its byte order mark, or else its content type, or else as UTF-8 if
 * it is that, or else as Windows-1252. */
GString *sg_file_decode(const SgServedFile *file);

/* The encoding that its byte order mark shows, or NULL. */
const char *sg_file_marked_encoding(const SgServedFile *file);
