#include "restructure/diff/fingerprints.h"

#include "base/parallel.h"
#include "graph/responses.h"

#include <string.h>
#include <xxhash.h>

static bool hash_stored(const SgSite *site, const GArray *pages, uint64_t *hashes, GError **error) {
    g_autoptr(GString) stored = g_string_new(NULL);
    for (guint i = 0; i < pages->len; i++) {
        uint32_t page = g_array_index(pages, uint32_t, i);
        const SgUrlRecord *url = &site->urls[page];
        if (!sg_response_read_stored(site, url, g_string_truncate(stored, 0), error))
            return false;
        hashes[page] = XXH3_64bits(stored->str + url->headers_length, url->source_length);
    }
    return true;
}

typedef struct {
    uint64_t *hashes;
    GString **texts; /* One for each worker. */
} TagStripper;

static void hash_without_tags(uint32_t page, const SgHtmlSource *source,
                              G_GNUC_UNUSED SgHtmlParser *parser, unsigned worker, void *data) {
    const TagStripper *stripper = data;
    GString *text = g_string_set_size(stripper->texts[worker], source->length);
    char *kept = text->str;
    const char *end = source->bytes + source->length;
    for (const char *at = source->bytes; at < end;) {
        bool is_tag = *at == '<' && at + 1 < end && (at[1] == '/' || g_ascii_isalpha(at[1]));
        const char *close = is_tag ? memchr(at, '>', (size_t)(end - at)) : NULL;
        if (close) {
            at = close + 1;
            continue;
        }
        const char *open = is_tag ? NULL : memchr(at + 1, '<', (size_t)(end - at - 1));
        open = open ? open : end;
        kept = mempcpy(kept, at, (size_t)(open - at));
        at = open;
    }
    g_string_truncate(text, (size_t)(kept - text->str));
    /* A page with nothing but a doctype gets no fingerprint. */
    const char *declaration = text->str + strspn(text->str, " \t\r\n");
    const char *rest = *declaration == '<' ? strchrnul(declaration, '>') : declaration;
    if (rest[strspn(rest, "> \t\r\n")])
        stripper->hashes[page] = XXH3_64bits(text->str, text->len);
}

uint64_t *sg_fingerprints(SgSite *site, const bool *wanted, SgFingerprintKind kind,
                          unsigned threads, GError **error) {
    uint32_t page_count = sg_site_page_count(site);
    g_autofree uint64_t *hashes = g_new0(uint64_t, page_count + 1);
    g_autoptr(GArray) pages = g_array_sized_new(FALSE, FALSE, sizeof(uint32_t), 1);
    for (uint32_t page = 0; page < page_count; page++)
        if (wanted[page] && site->urls[page].source_length > 0 && site->urls[page].size > 0)
            g_array_append_val(pages, page);
    if (kind == SG_FINGERPRINT_OF_BYTES)
        return hash_stored(site, pages, hashes, error) ? g_steal_pointer(&hashes) : NULL;

    threads = sg_thread_count(threads);
    g_autofree GString **texts = g_new(GString *, threads);
    for (unsigned i = 0; i < threads; i++)
        texts[i] = g_string_new(NULL);
    bool ok = sg_site_visit_sources(site, (uint32_t *)pages->data, pages->len, threads,
                                    hash_without_tags, &(TagStripper){hashes, texts}, error);
    for (unsigned i = 0; i < threads; i++)
        g_string_free(texts[i], TRUE);
    return ok ? g_steal_pointer(&hashes) : NULL;
}
