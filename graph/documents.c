#include "graph/documents.h"

#include "graph/settings.h"
#include "page/documents/format.h"
#include "page/documents/status.h"
#include "page/link_flags.h"

GArray *sg_site_texts(const SgSite *site) {
    GArray *urls = g_array_sized_new(FALSE, FALSE, sizeof(uint32_t), sg_site_page_count(site) + 1);
    for (uint32_t url = 0; url < site->url_count; url++)
        if (url < sg_site_page_count(site) || sg_url_is_document(&site->urls[url]))
            g_array_append_val(urls, url);
    return urls;
}

uint32_t sg_site_text_end(const SgSite *site) {
    uint32_t end = site->url_count;
    while (end > sg_site_page_count(site) && !sg_url_is_document(&site->urls[end - 1]))
        end--;
    return end;
}

/* A focused crawl may have judged one and dropped its text. */
static bool was_read(const SgUrlRecord *record) {
    return record->kind == SG_URL_FILE &&
           (record->source_length > 0 || record->page_class != SG_CLASS_UNKNOWN);
}

uint32_t sg_site_document_count(const SgSite *site) {
    uint32_t count = 0;
    for (uint32_t url = sg_site_page_count(site); url < site->url_count; url++)
        count += was_read(&site->urls[url]);
    return count;
}

/* Further causes, after those of SgDocumentStatus. */
enum { NOT_ASKED_FOR = SG_DOCUMENT_STATUS_COUNT, BLOCKED, NOT_FETCHED, ELSEWHERE, CAUSE_COUNT };

static const char *label_of(unsigned cause) {
    static const char *const labels[CAUSE_COUNT] = {
        [NOT_ASKED_FOR] = "not asked for (crawl with `documents`)",
        [BLOCKED] = "disallowed by robots.txt",
        [NOT_FETCHED] = "beyond the crawl's limits",
        [ELSEWHERE] = "on other sites",
    };
    return cause < SG_DOCUMENT_STATUS_COUNT ? sg_document_statuses[cause].label : labels[cause];
}

/* 0 if it is no document, or was read whole. */
static unsigned cause_of(const SgUrlRecord *record, bool reads_documents) {
    static const unsigned by_kind[SG_URL_KIND_COUNT] = {[SG_URL_FILE] = NOT_ASKED_FOR,
                                                        [SG_URL_BLOCKED] = BLOCKED,
                                                        [SG_URL_SKIPPED] = NOT_FETCHED,
                                                        [SG_URL_EXTERNAL] = ELSEWHERE};
    bool is_file = record->kind == SG_URL_FILE;
    SgDocumentStatus status =
        is_file ? sg_document_status_of_reason(record->reason) : SG_DOCUMENT_NONE;
    if (status || was_read(record) || (!is_file && !reads_documents))
        return status;
    return by_kind[record->kind] && sg_is_named_as_document(record->url, record->content_type)
               ? by_kind[record->kind]
               : 0;
}

char *sg_describe_unread_documents(const SgSite *site) {
    bool reads_documents = sg_site_has_setting(&site->info, SG_SETTING_DOCUMENTS);
    uint32_t counts[CAUSE_COUNT] = {0};
    uint32_t total = 0;
    const char *example = NULL;
    for (uint32_t url = sg_site_page_count(site); url < site->url_count; url++) {
        unsigned cause = cause_of(&site->urls[url], reads_documents);
        counts[cause]++;
        if (cause && total++ == 0)
            example = site->urls[url].url;
    }
    if (total == 0)
        return NULL;
    GString *text = g_string_new(NULL);
    if (total == 1)
        g_string_printf(text, "1 document was not read (%s)", example);
    else
        g_string_printf(text, "%u documents were not read (such as %s)", total, example);
    const char *separator = ":";
    for (unsigned cause = 1; cause < CAUSE_COUNT; cause++) {
        if (counts[cause] > 0)
            g_string_append_printf(text, "%s %u %s", separator, counts[cause], label_of(cause));
        separator = counts[cause] > 0 ? ";" : separator;
    }
    return g_string_free(text, FALSE);
}

typedef struct {
    uint32_t last_source; /* Plus one. */
    uint64_t best_cost;
} Choice;

SgDocumentReferrers *sg_document_referrers(SgSite *site, GError **error) {
    const SgLinks *links = sg_site_urls(site, error) ? sg_site_links(site, error) : NULL;
    if (!links)
        return NULL;
    SgDocumentReferrers *referrers = g_new(SgDocumentReferrers, site->url_count + 1);
    for (uint32_t url = 0; url < site->url_count; url++)
        referrers[url] = (SgDocumentReferrers){0, SG_NONE};
    g_autofree uint32_t *link_counts = g_new0(uint32_t, site->url_count + 1);
    for (size_t i = 0; i < links->count; i++)
        link_counts[links->items[i].source]++;
    g_autofree Choice *choices = g_new0(Choice, site->url_count + 1);
    for (size_t i = 0; i < links->count; i++) {
        const SgLink *link = &links->items[i];
        uint32_t target = sg_url_landing(site->urls, link->target);
        if (target == SG_NONE || site->urls[target].kind != SG_URL_FILE)
            continue;
        Choice *choice = &choices[target];
        uint64_t cost = link_counts[link->source] +
                        (link->flags & SG_LINK_IN_TEMPLATE ? (uint64_t)UINT32_MAX : 0);
        if (referrers[target].count == 0 || cost < choice->best_cost) {
            referrers[target].best = link->source;
            choice->best_cost = cost;
        }
        referrers[target].count += choice->last_source != link->source + 1;
        choice->last_source = link->source + 1;
    }
    return referrers;
}
