#include "restructure/plan/blueprint.h"

#include "graph/site_builder.h"
#include "page/page.h"
#include "page/strings.h"

#include <fcntl.h>
#include <string.h>

enum { OK = 200, MOVED_PERMANENTLY = 301, GONE = 410 };
enum { IN_MENU = SG_LINK_IN_NAV | SG_LINK_IN_HEADER | SG_LINK_IN_FOOTER };

typedef struct {
    uint32_t target;
    uint32_t anchor; /* In SgBlueprint.texts. */
    uint32_t fragment;
    uint8_t flags;
    bool is_template;
} Link;

typedef struct {
    GArray *links;     /* Of Link, or NULL. */
    bool is_forwarded; /* What named it now names its `redirect`. */
    bool is_removed;
} Entry;

struct SgBlueprint {
    const SgSite *site;
    GArray *records;     /* Of SgUrlRecord. */
    GArray *entries;     /* Of Entry, beside them. */
    GHashTable *numbers; /* Of the record that holds each URL now, plus one. */
    GPtrArray *texts;
    GStringChunk *strings;
};

static SgUrlRecord *record_of(const SgBlueprint *blueprint, uint32_t url) {
    return &g_array_index(blueprint->records, SgUrlRecord, url);
}

static Entry *entry_of(const SgBlueprint *blueprint, uint32_t url) {
    return &g_array_index(blueprint->entries, Entry, url);
}

static size_t link_count(const SgBlueprint *blueprint, uint32_t page) {
    return entry_of(blueprint, page)->links ? entry_of(blueprint, page)->links->len : 0;
}

static Link *link_at(const SgBlueprint *blueprint, uint32_t page, size_t index) {
    return &g_array_index(entry_of(blueprint, page)->links, Link, index);
}

static void append_link(SgBlueprint *blueprint, uint32_t source, Link link) {
    Entry *entry = entry_of(blueprint, source);
    if (!entry->links)
        entry->links = g_array_new(FALSE, FALSE, sizeof(Link));
    g_array_append_val(entry->links, link);
}

static uint32_t append_record(SgBlueprint *blueprint, SgUrlRecord record) {
    g_array_append_val(blueprint->records, record);
    g_array_set_size(blueprint->entries, blueprint->records->len);
    g_hash_table_insert(blueprint->numbers, (char *)record.url,
                        GUINT_TO_POINTER(blueprint->records->len));
    return blueprint->records->len - 1;
}

static void entry_clear(void *entry) {
    g_clear_pointer(&((Entry *)entry)->links, g_array_unref);
}

SgBlueprint *sg_blueprint_new(const SgSite *site, const bool *template_links) {
    SgBlueprint *blueprint = g_new(SgBlueprint, 1);
    *blueprint = (SgBlueprint){
        .site = site,
        .records = g_array_new(FALSE, FALSE, sizeof(SgUrlRecord)),
        .entries = g_array_new(FALSE, TRUE, sizeof(Entry)),
        .numbers = g_hash_table_new(sg_string_hash, g_str_equal),
        .texts = g_ptr_array_sized_new(site->links->text_count),
        .strings = g_string_chunk_new(4096),
    };
    g_array_set_clear_func(blueprint->entries, entry_clear);
    for (uint32_t url = 0; url < site->url_count; url++)
        append_record(blueprint, site->urls[url]);
    for (uint32_t text = 0; text < site->links->text_count; text++)
        g_ptr_array_add(blueprint->texts, (char *)site->links->texts[text]);
    for (size_t i = 0; i < site->links->count; i++) {
        const SgLink *link = &site->links->items[i];
        append_link(blueprint, link->source,
                    (Link){link->target, link->anchor, link->fragment, link->flags,
                           template_links[i] || (link->flags & IN_MENU)});
    }
    return blueprint;
}

void sg_blueprint_free(SgBlueprint *blueprint) {
    if (!blueprint)
        return;
    g_array_unref(blueprint->records);
    g_array_unref(blueprint->entries);
    g_hash_table_unref(blueprint->numbers);
    g_ptr_array_unref(blueprint->texts);
    g_string_chunk_free(blueprint->strings);
    g_free(blueprint);
}

uint32_t sg_blueprint_url_count(const SgBlueprint *blueprint) {
    return blueprint->records->len;
}

const SgUrlRecord *sg_blueprint_record(const SgBlueprint *blueprint, uint32_t url) {
    return record_of(blueprint, url);
}

uint32_t sg_blueprint_find(const SgBlueprint *blueprint, const char *url) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(blueprint->numbers, url)) - 1;
}

static uint32_t forwarded(const SgBlueprint *blueprint, uint32_t url) {
    while (url != SG_NONE && entry_of(blueprint, url)->is_forwarded)
        url = record_of(blueprint, url)->redirect;
    return url;
}

static uint32_t landing(const SgBlueprint *blueprint, uint32_t url) {
    return sg_url_landing(record_of(blueprint, 0), forwarded(blueprint, url));
}

uint32_t sg_blueprint_page(const SgBlueprint *blueprint, uint32_t url) {
    uint32_t end = landing(blueprint, url);
    return end != SG_NONE && record_of(blueprint, end)->kind == SG_URL_PAGE ? end : SG_NONE;
}

uint32_t sg_blueprint_start(const SgBlueprint *blueprint) {
    return sg_blueprint_page(blueprint, blueprint->site->start);
}

static SgUrlRecord blank_record(const char *url, SgUrlKind kind, uint16_t status) {
    SgUrlRecord record = sg_blank_url_record(url);
    record.kind = (uint8_t)kind;
    record.status = status;
    return record;
}

static SgUrlRecord redirect_record(const char *url, uint32_t target) {
    SgUrlRecord record = blank_record(url, SG_URL_REDIRECT, MOVED_PERMANENTLY);
    record.redirect = target;
    return record;
}

static SgUrlRecord removed_record(const char *url) {
    SgUrlRecord record = blank_record(url, SG_URL_BROKEN, GONE);
    record.reason = "removed by the plan";
    return record;
}

static void forward(SgBlueprint *blueprint, uint32_t url, uint32_t page) {
    *record_of(blueprint, url) = redirect_record(record_of(blueprint, url)->url, page);
    entry_clear(entry_of(blueprint, url));
    entry_of(blueprint, url)->is_forwarded = true;
}

void sg_blueprint_vacate(SgBlueprint *blueprint, uint32_t page) {
    forward(blueprint, append_record(blueprint, *record_of(blueprint, page)), page);
}

void sg_blueprint_place(SgBlueprint *blueprint, uint32_t page, const char *url) {
    uint32_t former = sg_blueprint_find(blueprint, url);
    if (former != SG_NONE && former != page && !entry_of(blueprint, former)->is_removed &&
        !entry_of(blueprint, former)->is_forwarded)
        forward(blueprint, former, page);
    char *kept = g_string_chunk_insert(blueprint->strings, url);
    record_of(blueprint, page)->url = kept;
    g_hash_table_insert(blueprint->numbers, kept, GUINT_TO_POINTER(page + 1));
}

uint32_t sg_blueprint_add_page(SgBlueprint *blueprint, const char *url, const char *title) {
    uint32_t page = append_record(blueprint, blank_record("", SG_URL_PAGE, OK));
    record_of(blueprint, page)->title = g_string_chunk_insert(blueprint->strings, title);
    record_of(blueprint, page)->content_type = "text/html";
    sg_blueprint_place(blueprint, page, url);
    return page;
}

void sg_blueprint_remove_page(SgBlueprint *blueprint, uint32_t page) {
    *record_of(blueprint, page) = removed_record(record_of(blueprint, page)->url);
    entry_clear(entry_of(blueprint, page));
    entry_of(blueprint, page)->is_removed = true;
}

void sg_blueprint_merge(SgBlueprint *blueprint, uint32_t page, uint32_t heir, bool with_links) {
    for (size_t i = 0; with_links && i < link_count(blueprint, page); i++)
        if (!link_at(blueprint, page, i)->is_template)
            append_link(blueprint, heir, *link_at(blueprint, page, i));
    forward(blueprint, page, heir);
}

void sg_blueprint_add_link(SgBlueprint *blueprint, uint32_t source, uint32_t target,
                           const char *anchor, bool in_menu) {
    g_ptr_array_add(blueprint->texts, anchor
                                          ? g_string_chunk_insert_const(blueprint->strings, anchor)
                                          : (char *)record_of(blueprint, target)->title);
    append_link(
        blueprint, source,
        (Link){target, blueprint->texts->len - 1, 0, in_menu ? SG_LINK_IN_NAV : 0, in_menu});
}

size_t sg_blueprint_remove_links(SgBlueprint *blueprint, uint32_t source, const bool *targets,
                                 bool only_menu) {
    size_t count = link_count(blueprint, source), kept = 0;
    for (size_t i = 0; i < count; i++) {
        Link link = *link_at(blueprint, source, i);
        uint32_t end = landing(blueprint, link.target);
        bool is_named = targets[link.target] || (end != SG_NONE && targets[end]);
        if (!is_named || (only_menu && !link.is_template))
            *link_at(blueprint, source, kept++) = link;
    }
    if (kept < count)
        g_array_set_size(entry_of(blueprint, source)->links, (guint)kept);
    return count - kept;
}

bool sg_blueprint_has_menu(const SgBlueprint *blueprint, uint32_t page) {
    for (size_t i = 0; i < link_count(blueprint, page); i++)
        if (link_at(blueprint, page, i)->is_template)
            return true;
    return false;
}

typedef struct {
    const SgBlueprint *blueprint;
    SgSiteBuilder *builder;
    uint32_t *urls;  /* The builder's number for each of the blueprint's URLs, */
    uint32_t *texts; /* and for each text that was needed so far. */
} Copy;

/* The builder's number for what stands for `url` now; SG_NONE if that was removed. */
static uint32_t copied_url(const Copy *copy, uint32_t url) {
    uint32_t end = landing(copy->blueprint, url);
    if (url == SG_NONE || (end != SG_NONE && entry_of(copy->blueprint, end)->is_removed))
        return SG_NONE;
    return copy->urls[forwarded(copy->blueprint, url)];
}

static uint32_t copied_text(const Copy *copy, uint32_t text) {
    if (copy->texts[text] == 0)
        copy->texts[text] =
            sg_site_builder_text(copy->builder, copy->blueprint->texts->pdata[text]);
    return copy->texts[text];
}

/* A copy of a page is removed or redirected along with that page. */
static SgUrlRecord final_record(const SgBlueprint *blueprint, uint32_t url) {
    SgUrlRecord record = *record_of(blueprint, url);
    uint32_t original = record.kind == SG_URL_COPY ? landing(blueprint, url) : SG_NONE;
    if (original == SG_NONE)
        return record;
    if (entry_of(blueprint, original)->is_removed)
        return removed_record(record.url);
    const SgUrlRecord *before = blueprint->site->urls;
    bool stays =
        strcmp(record_of(blueprint, original)->url, before[sg_url_landing(before, url)].url) == 0;
    return stays ? record : redirect_record(record.url, original);
}

static void copy_record(const Copy *copy, uint32_t url) {
    SgUrlRecord record = final_record(copy->blueprint, url);
    SgUrlRecord *copied = sg_site_builder_record(copy->builder, copy->urls[url]);
    record.url = copied->url;
    record.title = sg_site_builder_keep(copy->builder, record.title);
    record.reason = sg_site_builder_keep(copy->builder, record.reason);
    record.content_type = sg_site_builder_keep(copy->builder, record.content_type);
    record.canonical = copied_url(copy, record.canonical);
    if (record.redirect != SG_NONE)
        record.redirect = copy->urls[forwarded(copy->blueprint, record.redirect)];
    *copied = record;
}

static void copy_links(const Copy *copy, uint32_t source) {
    for (size_t i = 0; i < link_count(copy->blueprint, source); i++) {
        const Link *link = link_at(copy->blueprint, source, i);
        /* A fragment named a place in the page that is gone. */
        uint32_t fragment =
            entry_of(copy->blueprint, link->target)->is_forwarded ? 0 : link->fragment;
        SgLink copied = {copy->urls[source], copied_url(copy, link->target), .flags = link->flags};
        if (copied.target == SG_NONE)
            continue;
        copied.anchor = copied_text(copy, link->anchor);
        copied.fragment = copied_text(copy, fragment);
        g_array_append_val(copy->builder->links, copied);
    }
}

/* The start page, and the nodes that never depended on it, as those of an import may not. */
static GArray *roots_of(const Copy *copy) {
    const SgSite *site = copy->blueprint->site;
    GArray *roots = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autofree uint32_t *depths = sg_graph_depths(site->graph, site->start, NULL);
    for (uint32_t node = 0; site->start != SG_NONE && node < site->graph->node_count; node++) {
        uint32_t page = sg_blueprint_page(copy->blueprint, node);
        if (page != SG_NONE && (node == site->start || (depths[node] == SG_NONE && page == node)))
            g_array_append_val(roots, copy->urls[page]);
    }
    return roots;
}

SgSite *sg_blueprint_finish(const SgBlueprint *blueprint) {
    uint32_t count = sg_blueprint_url_count(blueprint);
    g_autoptr(SgSiteBuilder) builder = sg_site_builder_new();
    g_autofree uint32_t *urls = g_new(uint32_t, count + 1);
    g_autofree uint32_t *texts = g_new0(uint32_t, blueprint->texts->len + 1);
    Copy copy = {blueprint, builder, urls, texts};
    for (uint32_t url = 0; url < count; url++)
        urls[url] = sg_site_builder_url(builder, record_of(blueprint, url)->url);
    for (uint32_t url = 0; url < count; url++) {
        if (sg_blueprint_find(blueprint, record_of(blueprint, url)->url) == url) {
            copy_record(&copy, url);
            copy_links(&copy, url);
        }
    }
    g_autoptr(GArray) roots = roots_of(&copy);
    const SgSite *original = blueprint->site;
    SgSite *site = sg_site_builder_finish(builder, (uint32_t *)roots->data, roots->len,
                                          original->start == SG_NONE);
    site->info.name = g_strdup_printf("%s (planned)", original->info.name);
    site->info.time = g_strdup(original->info.time);
    site->info.settings = g_strdup(original->info.settings);
    site->info.is_classified = original->info.is_classified;
    site->info.parser_version = original->info.parser_version;
    site->info.incomplete = g_strdup(original->info.incomplete);
    if (original->responses_fd >= 0)
        site->responses_fd = fcntl(original->responses_fd, F_DUPFD_CLOEXEC, 0);
    return site;
}
