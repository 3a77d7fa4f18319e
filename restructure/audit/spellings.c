#include "restructure/audit/spellings.h"

#include "graph/responses.h"
#include "page/page.h"
#include "page/url/public_url.h"

typedef struct {
    const SgSite *site;
    GHashTable *by_source; /* Arrays of SgSpelling pointers. */
} Search;

/* The site has a page's links in the order in which the parser finds them. */
static const SgLink *first_link_of_page(const SgLinks *links, const SgLink *link) {
    while (link > links->items && link[-1].source == link->source)
        link--;
    return link;
}

static void read_page(uint32_t url, const SgHtmlSource *source, SgHtmlParser *parser,
                      unsigned worker G_GNUC_UNUSED, void *data) {
    const Search *search = data;
    const SgLinks *links = search->site->links;
    const GPtrArray *wanted = g_hash_table_lookup(search->by_source, GUINT_TO_POINTER(url));
    g_autofree char *address = sg_url_with_origin(search->site->urls[url].url);
    g_autoptr(SgPage) page = sg_page_read(parser, source, address, NULL, NULL, NULL);
    const SgLink *first = first_link_of_page(links, ((SgSpelling *)wanted->pdata[0])->link);
    /* Another version of the parser may have found other links. */
    size_t end = (size_t)(first - links->items) + page->links->len;
    if (page->links->len == 0 || end > links->count || links->items[end - 1].source != url ||
        (end < links->count && links->items[end].source == url))
        return;
    for (guint i = 0; i < wanted->len; i++) {
        SgSpelling *spelling = wanted->pdata[i];
        const SgPageLink *link = &g_array_index(page->links, SgPageLink, spelling->link - first);
        const char *fragment = links->texts[spelling->link->fragment];
        spelling->written = g_strstrip(
            g_strconcat(page->written->str + link->written, *fragment ? "#" : "", fragment, NULL));
    }
}

bool sg_find_spellings(const SgAuditInput *input, SgSpelling *const *spellings, size_t count,
                       GStringChunk *texts, GError **error) {
    g_autoptr(GHashTable) by_source =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (size_t i = 0; i < count; i++) {
        uint32_t source = spellings[i]->link->source;
        if (input->site->urls[source].source_length == 0)
            continue;
        GPtrArray *wanted = g_hash_table_lookup(by_source, GUINT_TO_POINTER(source));
        if (!wanted) {
            g_hash_table_insert(by_source, GUINT_TO_POINTER(source), wanted = g_ptr_array_new());
            g_array_append_val(sources, source);
        }
        g_ptr_array_add(wanted, spellings[i]);
    }
    bool is_read =
        sources->len == 0 ||
        sg_site_visit_sources(input->site, (uint32_t *)sources->data, sources->len, input->threads,
                              read_page, &(Search){input->site, by_source}, error);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *own = (char *)spellings[i]->written;
        spellings[i]->written = own ? g_string_chunk_insert_const(texts, own) : NULL;
    }
    return is_read;
}
