#include "crawl/fetch/cache.h"

#include "graph/responses.h"
#include "page/strings.h"

struct SgCache {
    const SgSite *site;
    GHashTable *records; /* By URL. */
    size_t *first_link;  /* For each URL, and one more. */
    uint32_t
        *target_index; /* For each URL: its place among the targets of the page being revived. */
    GArray *target_urls;
    SgResponseReader *reader;
    bool needs_resources;
    bool *has_alternates; /* For each URL that was asked for on a condition. */
};

SgCache *sg_cache_new(SgSite *previous, bool needs_resources, GError **error) {
    if (!sg_site_urls(previous, error) || !sg_site_links(previous, error))
        return NULL;
    SgCache *cache = g_new(SgCache, 1);
    *cache = (SgCache){
        .site = previous,
        .records = g_hash_table_new(sg_string_hash, g_str_equal),
        .first_link = g_new0(size_t, (size_t)previous->url_count + 1),
        .target_index = g_new0(uint32_t, (size_t)previous->url_count + 1),
        .target_urls = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .needs_resources = needs_resources,
        .has_alternates = g_new0(bool, (size_t)previous->url_count + 1),
        .reader = sg_response_reader_new(),
    };
    for (size_t i = 0; i < previous->links->count; i++)
        cache->first_link[previous->links->items[i].source + 1]++;
    for (uint32_t url = 0; url < previous->url_count; url++) {
        cache->first_link[url + 1] += cache->first_link[url];
        SgUrlRecord *record = &previous->urls[url];
        if (record->kind == SG_URL_FILE || record->source_length > 0)
            g_hash_table_insert(cache->records, (char *)record->url, record);
    }
    return cache;
}

void sg_cache_free(SgCache *cache) {
    if (!cache)
        return;
    g_hash_table_unref(cache->records);
    g_free(cache->first_link);
    g_free(cache->has_alternates);
    g_free(cache->target_index);
    g_array_unref(cache->target_urls);
    sg_response_reader_free(cache->reader);
    g_free(cache);
}

/* Apache adds the encoding to the tag of what it compresses, and then knows only the bare tag. */
static char *condition_on_tag(const char *tag) {
    bool names_encoding = g_str_has_suffix(tag, "-gzip\"") || g_str_has_suffix(tag, "-br\"");
    return names_encoding ? g_strdup_printf("If-None-Match: %s, %.*s\"", tag,
                                            (int)(strrchr(tag, '-') - tag), tag)
                          : g_strconcat("If-None-Match: ", tag, NULL);
}

/* A feed's entries are not stored. */
static bool has_yet_to_be_read(const SgUrlRecord *record, const SgResponse *earlier) {
    if (record->kind != SG_URL_FILE || record->source_length > 0)
        return false;
    g_autofree char *note = sg_response_header(earlier, SG_NOTE_DOCUMENT);
    SgDocumentStatus status = sg_document_status_named(note);
    return !note || sg_document_has_text(status) ||
           (status != SG_DOCUMENT_NONE && !sg_document_is_settled(status));
}

char *sg_cache_condition(SgCache *cache, const char *url, SgWantedFiles files) {
    const SgUrlRecord *record = g_hash_table_lookup(cache->records, url);
    SgHtmlSource source;
    if (!record || !sg_response_read_source(cache->reader, cache->site, record, &source, NULL))
        return NULL;
    SgUrlRecord headers_only = *record;
    headers_only.source_length = 0;
    g_autoptr(SgResponse) earlier = sg_response_new(url);
    if (!sg_response_read_stored(cache->site, &headers_only, earlier->headers, NULL) ||
        (sg_may_want_file(files, earlier) && has_yet_to_be_read(record, earlier)))
        return NULL;
    cache->has_alternates[record - cache->site->urls] =
        memmem(source.bytes, source.length, "hreflang", strlen("hreflang")) ||
        strcasestr(earlier->headers->str, "hreflang");
    g_strdelimit(earlier->headers->str, "\r", ' ');
    g_autofree char *tag = sg_response_header(earlier, "ETag");
    if (tag)
        return condition_on_tag(tag);
    /* A page that was served in the second of its last change may have changed again in it. */
    g_autofree char *modified = sg_response_header(earlier, "Last-Modified");
    g_autofree char *served = sg_response_header(earlier, "Date");
    return modified && g_strcmp0(modified, served) != 0
               ? g_strconcat("If-Modified-Since: ", modified, NULL)
               : NULL;
}

static uint32_t index_of_target(SgCache *cache, SgPage *page, uint32_t url) {
    uint32_t index = cache->target_index[url];
    if (index < page->targets->len && g_array_index(cache->target_urls, uint32_t, index) == url)
        return index;
    uint32_t text = sg_page_keep(page, cache->site->urls[url].url);
    g_array_append_val(page->targets, text);
    g_array_append_val(cache->target_urls, url);
    return cache->target_index[url] = page->targets->len - 1;
}

static SgPage *revive_page(SgCache *cache, const SgUrlRecord *record) {
    const SgSite *site = cache->site;
    SgPage *page = sg_page_new();
    page->title = sg_page_keep(page, record->title);
    page->noindex = record->flags & SG_URL_NOINDEX;
    page->script_template = record->script_template;
    page->has_login_form = record->flags & SG_URL_LOGIN_FORM;
    if (record->canonical != SG_NONE)
        page->canonical = sg_page_keep(page, site->urls[record->canonical].url);
    g_array_set_size(cache->target_urls, 0);
    const size_t *first = &cache->first_link[record - site->urls];
    for (size_t i = first[0]; i < first[1]; i++) {
        const SgLink *link = &site->links->items[i];
        SgPageLink revived = {.target = index_of_target(cache, page, link->target),
                              .flags = link->flags};
        revived.anchor = sg_page_keep(page, site->links->texts[link->anchor]);
        revived.fragment = sg_page_keep(page, site->links->texts[link->fragment]);
        g_array_append_val(page->links, revived);
    }
    return page;
}

/* RFC 9111, section 3.2: each header of a 304 takes the place of the stored ones of its name. */
static void add_stored_headers(SgResponse *response, const SgResponse *earlier) {
    static const char *const of_the_body[] = {"Content-Length", "Content-Encoding", "Content-Type"};
    for (size_t i = 0; i < G_N_ELEMENTS(of_the_body); i++)
        sg_response_remove_header(response, of_the_body[i]);
    g_autoptr(GString) kept = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(earlier->headers->str, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *name = g_strndup(*line, strcspn(*line, ":"));
        g_autofree char *newer = sg_response_header(response, name);
        if (**line && !newer)
            g_string_append_printf(kept, "%s\n", *line);
    }
    g_string_prepend(response->headers, kept->str);
}

static bool say_the_same_of_the_page(const SgResponse *a, const SgResponse *b) {
    static const char *const names[] = {"X-Robots-Tag", "Link", "Refresh"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_auto(GStrv) of_a = sg_response_headers(a, names[i]);
        g_auto(GStrv) of_b = sg_response_headers(b, names[i]);
        if (!g_strv_equal((const char *const *)of_a, (const char *const *)of_b))
            return false;
    }
    return true;
}

void sg_cache_revive(SgCache *cache, const char *url, SgResponse *response) {
    const SgUrlRecord *record = g_hash_table_lookup(cache->records, url);
    g_autoptr(GString) stored = g_string_new(NULL);
    if (!record || !sg_response_read_stored(cache->site, record, stored, NULL))
        return;
    g_autoptr(SgResponse) earlier = sg_response_new(url);
    g_string_append_len(earlier->headers, stored->str, record->headers_length);
    add_stored_headers(response, earlier);
    if (*record->content_type) /* The record has a checksum, which the stored headers lack. */
        sg_response_set_header(response, "Content-Type", record->content_type);
    response->status = record->status;
    response->size = record->size;
    response->is_unchanged = say_the_same_of_the_page(response, earlier);
    if (record->source_length == 0)
        return;
    response->source = g_string_erase(g_steal_pointer(&stored), 0, record->headers_length);
    /* Otherwise the source is parsed again. A store has the links of its pages only, and none of
     * their references. */
    if (response->is_unchanged && record->kind == SG_URL_PAGE && !cache->needs_resources &&
        !cache->has_alternates[record - cache->site->urls] &&
        cache->site->info.parser_version == SG_PARSER_VERSION)
        response->page = revive_page(cache, record);
}
