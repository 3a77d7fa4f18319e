/* The documents of a site: files whose text was read. They are no nodes. */
#pragma once

#include "graph/site.h"

static inline bool sg_url_is_document(const SgUrlRecord *record) {
    return record->kind == SG_URL_FILE && record->source_length > 0;
}

/* These need the site's URLs to be loaded. */

/* A new array of uint32_t, in order: the pages, and then the documents. */
GArray *sg_site_texts(const SgSite *site);

/* One more than the last of those. */
uint32_t sg_site_text_end(const SgSite *site);

uint32_t sg_site_document_count(const SgSite *site);

/* A new sentence that counts the documents whose text is missing, by cause; or NULL. */
char *sg_describe_unread_documents(const SgSite *site);

/* The pages that link to a document, also through redirects. */
typedef struct {
    uint32_t count;
    /* SG_NONE without any. A link in the content is preferred, and then the page with the fewest
     * links: the notice, and not the list of all notices. */
    uint32_t best;
} SgDocumentReferrers;

/* A new array with an entry for each URL, which is empty unless it is a file. Fails on a damaged
 * store. */
SgDocumentReferrers *sg_document_referrers(SgSite *site, GError **error);
