#include "restructure/plan/site_editor.h"

#include "base/large_array.h"
#include "page/page.h"
#include "page/strings.h"

#include <fcntl.h>
#include <string.h>

enum { OK = 200, MOVED_PERMANENTLY = 301, GONE = 410 };
enum { IN_MENU = SG_LINK_IN_NAV | SG_LINK_IN_HEADER | SG_LINK_IN_FOOTER };

typedef struct {
    uint32_t target;
    uint32_t anchor; /* In SgSiteEditor.texts. */
    uint32_t fragment;
    uint8_t flags;
    bool is_template;
    bool is_cut;
} Link;

typedef struct {
    GArray *added;     /* Of Link, or NULL. Its other links are read from the site. */
    bool is_forwarded; /* References to it now go to its `redirect`. */
    bool is_removed;
} Entry;

struct SgSiteEditor {
    const SgSite *site;
    const bool *template_links;
    uint32_t *first_links; /* For each URL of the site, and one more: where its links begin. */
    bool *cut_links;       /* For each link of the site. */
    GArray *records;       /* Of SgUrlRecord. */
    GArray *entries;       /* Of Entry, beside them. */
    GHashTable *numbers;   /* Of the record that holds each URL now, plus one. */
    GTree *pages;          /* The pages by URL; NULL until a prefix is looked up. */
    Entry *template;
    GPtrArray *texts;
    GStringChunk *strings;
};

static SgUrlRecord *record_of(const SgSiteEditor *editor, uint32_t url) {
    return &g_array_index(editor->records, SgUrlRecord, url);
}

static Entry *entry_of(const SgSiteEditor *editor, uint32_t url) {
    return url == SG_SITE_TEMPLATE ? editor->template : &g_array_index(editor->entries, Entry, url);
}

/* A walk over the links of one page: those that the site has, and then the added ones. */
typedef struct {
    const SgSiteEditor *editor;
    uint32_t next, end; /* Among the site's links. */
    GArray *added;
    guint next_added;
    Link link;
    bool *is_cut; /* Set it to remove `link`. */
} Cursor;

static Cursor links_of(const SgSiteEditor *editor, uint32_t page) {
    const Entry *entry = entry_of(editor, page);
    Cursor cursor = {.editor = editor, .added = entry->added};
    if (page < editor->site->url_count && !entry->is_forwarded && !entry->is_removed) {
        cursor.next = editor->first_links[page];
        cursor.end = editor->first_links[page + 1];
    }
    return cursor;
}

static bool next_link(Cursor *at) {
    const SgSiteEditor *editor = at->editor;
    do {
        if (at->next < at->end) {
            const SgLink *link = &editor->site->links->items[at->next];
            bool is_template = editor->template_links[at->next] || (link->flags & IN_MENU);
            at->link = (Link){link->target, link->anchor, link->fragment, link->flags,
                              .is_template = is_template};
            at->is_cut = &editor->cut_links[at->next++];
        } else if (at->added && at->next_added < at->added->len) {
            Link *link = &g_array_index(at->added, Link, at->next_added++);
            at->link = *link;
            at->is_cut = &link->is_cut;
        } else {
            return false;
        }
    } while (*at->is_cut);
    return true;
}

static void append_link(SgSiteEditor *editor, uint32_t source, Link link) {
    Entry *entry = entry_of(editor, source);
    if (!entry->added)
        entry->added = g_array_new(FALSE, FALSE, sizeof(Link));
    g_array_append_val(entry->added, link);
}

static uint32_t append_record(SgSiteEditor *editor, SgUrlRecord record) {
    g_array_append_val(editor->records, record);
    g_array_set_size(editor->entries, editor->records->len);
    g_hash_table_insert(editor->numbers, (char *)record.url,
                        GUINT_TO_POINTER(editor->records->len));
    return editor->records->len - 1;
}

static void entry_clear(void *entry) {
    g_clear_pointer(&((Entry *)entry)->added, g_array_unref);
}

static bool is_of_class(const Link *link, SgLinkClass link_class) {
    if (link_class == SG_MAIN_MENU_LINK)
        return link->is_template && !(link->flags & (SG_LINK_IN_FOOTER | SG_LINK_IN_ASIDE));
    return link_class == SG_ANY_LINK || link->is_template == (link_class == SG_TEMPLATE_LINK);
}

/* How often template links lead to one URL from one of two places: the main menu, or elsewhere. */
typedef struct {
    uint32_t pages;
    uint32_t last_source; /* Plus one. */
} Tally;

static Tally *tally_of(Tally *tallies, const Link *link) {
    return &tallies[2 * (size_t)link->target + is_of_class(link, SG_MAIN_MENU_LINK)];
}

static void find_template(SgSiteEditor *editor) {
    uint32_t page_count = sg_site_page_count(editor->site), pages_with_template = 0;
    g_autofree Tally *tallies = g_new0(Tally, 2 * (size_t)editor->site->url_count + 1);
    for (uint32_t page = 0; page < page_count; page++) {
        pages_with_template += sg_site_editor_has_menu(editor, page);
        for (Cursor at = links_of(editor, page); next_link(&at);) {
            Tally *tally = tally_of(tallies, &at.link);
            if (at.link.is_template && tally->last_source != page + 1)
                *tally = (Tally){tally->pages + 1, page + 1};
        }
    }
    for (uint32_t page = 0; page < page_count; page++) {
        for (Cursor at = links_of(editor, page); next_link(&at);) {
            Tally *tally = tally_of(tallies, &at.link);
            bool is_skip_link = at.link.target == page && at.link.fragment != 0;
            if (at.link.is_template && !is_skip_link && tally->pages > pages_with_template / 2) {
                append_link(editor, SG_SITE_TEMPLATE, at.link);
                tally->pages = 0;
            }
        }
    }
}

SgSiteEditor *sg_site_editor_new(const SgSite *site, const bool *template_links) {
    SgSiteEditor *editor = g_new(SgSiteEditor, 1);
    *editor = (SgSiteEditor){
        .site = site,
        .template_links = template_links,
        .first_links = g_new0(uint32_t, (size_t)site->url_count + 1),
        .cut_links = g_new0(bool, site->links->count + 1),
        .records = g_array_new(FALSE, FALSE, sizeof(SgUrlRecord)),
        .entries = g_array_new(FALSE, TRUE, sizeof(Entry)),
        .numbers = g_hash_table_new(sg_string_hash, g_str_equal),
        .template = g_new0(Entry, 1),
        .texts = g_ptr_array_sized_new(site->links->text_count),
        .strings = g_string_chunk_new(4096),
    };
    g_array_set_clear_func(editor->entries, entry_clear);
    for (uint32_t url = 0; url < site->url_count; url++)
        append_record(editor, site->urls[url]);
    for (uint32_t text = 0; text < site->links->text_count; text++)
        g_ptr_array_add(editor->texts, (char *)site->links->texts[text]);
    for (size_t i = 0; i < site->links->count; i++)
        editor->first_links[site->links->items[i].source + 1]++;
    for (uint32_t url = 0; url < site->url_count; url++)
        editor->first_links[url + 1] += editor->first_links[url];
    find_template(editor);
    return editor;
}

void sg_site_editor_free(SgSiteEditor *editor) {
    if (!editor)
        return;
    g_free(editor->first_links);
    g_free(editor->cut_links);
    g_array_unref(editor->records);
    g_array_unref(editor->entries);
    g_hash_table_unref(editor->numbers);
    g_clear_pointer(&editor->pages, g_tree_unref);
    entry_clear(editor->template);
    g_free(editor->template);
    g_ptr_array_unref(editor->texts);
    g_string_chunk_free(editor->strings);
    g_free(editor);
}

uint32_t sg_site_editor_url_count(const SgSiteEditor *editor) {
    return editor->records->len;
}

const SgUrlRecord *sg_site_editor_record(const SgSiteEditor *editor, uint32_t url) {
    return record_of(editor, url);
}

uint32_t sg_site_editor_find(const SgSiteEditor *editor, const char *url) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(editor->numbers, url)) - 1;
}

static uint32_t forwarded(const SgSiteEditor *editor, uint32_t url) {
    while (url != SG_NONE && entry_of(editor, url)->is_forwarded)
        url = record_of(editor, url)->redirect;
    return url;
}

uint32_t sg_site_editor_landing(const SgSiteEditor *editor, uint32_t url) {
    return sg_url_landing(record_of(editor, 0), forwarded(editor, url));
}

uint32_t sg_site_editor_page(const SgSiteEditor *editor, uint32_t url) {
    uint32_t end = sg_site_editor_landing(editor, url);
    return end != SG_NONE && record_of(editor, end)->kind == SG_URL_PAGE ? end : SG_NONE;
}

uint32_t sg_site_editor_start(const SgSiteEditor *editor) {
    return sg_site_editor_page(editor, editor->site->start);
}

static void index_page(const SgSiteEditor *editor, uint32_t page) {
    if (editor->pages)
        g_tree_replace(editor->pages, (char *)record_of(editor, page)->url, GUINT_TO_POINTER(page));
}

static void unindex_page(const SgSiteEditor *editor, uint32_t page) {
    const char *url = record_of(editor, page)->url;
    if (editor->pages && GPOINTER_TO_UINT(g_tree_lookup(editor->pages, url)) == page)
        g_tree_remove(editor->pages, url);
}

GArray *sg_site_editor_pages_with_prefix(SgSiteEditor *editor, const char *prefix) {
    if (!editor->pages) {
        editor->pages = g_tree_new((GCompareFunc)strcmp);
        for (uint32_t url = 0; url < editor->records->len; url++)
            if (record_of(editor, url)->kind == SG_URL_PAGE)
                index_page(editor, url);
    }
    GArray *pages = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (GTreeNode *node = g_tree_lower_bound(editor->pages, prefix);
         node && g_str_has_prefix(g_tree_node_key(node), prefix); node = g_tree_node_next(node))
        g_array_append_vals(pages, &(uint32_t){GPOINTER_TO_UINT(g_tree_node_value(node))}, 1);
    return pages;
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

static void forward(SgSiteEditor *editor, uint32_t url, uint32_t page) {
    unindex_page(editor, url);
    *record_of(editor, url) = redirect_record(record_of(editor, url)->url, page);
    entry_clear(entry_of(editor, url));
    entry_of(editor, url)->is_forwarded = true;
}

void sg_site_editor_vacate(SgSiteEditor *editor, uint32_t page) {
    unindex_page(editor, page);
    forward(editor, append_record(editor, *record_of(editor, page)), page);
}

void sg_site_editor_place(SgSiteEditor *editor, uint32_t page, const char *url) {
    uint32_t former = sg_site_editor_find(editor, url);
    if (former != SG_NONE && former != page && !entry_of(editor, former)->is_removed &&
        !entry_of(editor, former)->is_forwarded)
        forward(editor, former, page);
    char *kept = g_string_chunk_insert(editor->strings, url);
    record_of(editor, page)->url = kept;
    g_hash_table_insert(editor->numbers, kept, GUINT_TO_POINTER(page + 1));
    index_page(editor, page);
}

void sg_site_editor_set_title(SgSiteEditor *editor, uint32_t page, const char *title) {
    record_of(editor, page)->title = g_string_chunk_insert(editor->strings, title);
}

uint32_t sg_site_editor_add_page(SgSiteEditor *editor, const char *url, const char *title) {
    uint32_t page = append_record(editor, blank_record("", SG_URL_PAGE, OK));
    sg_site_editor_set_title(editor, page, title);
    record_of(editor, page)->content_type = "text/html";
    sg_site_editor_place(editor, page, url);
    for (Cursor at = links_of(editor, SG_SITE_TEMPLATE); next_link(&at);)
        append_link(editor, page, at.link);
    return page;
}

void sg_site_editor_remove_page(SgSiteEditor *editor, uint32_t page) {
    unindex_page(editor, page);
    *record_of(editor, page) = removed_record(record_of(editor, page)->url);
    entry_clear(entry_of(editor, page));
    entry_of(editor, page)->is_removed = true;
}

void sg_site_editor_merge(SgSiteEditor *editor, uint32_t page, uint32_t successor,
                          bool with_links) {
    for (Cursor at = links_of(editor, page); with_links && next_link(&at);)
        if (!at.link.is_template)
            append_link(editor, successor, at.link);
    forward(editor, page, successor);
}

void sg_site_editor_add_link(SgSiteEditor *editor, uint32_t source, uint32_t target,
                             const char *anchor, bool in_menu) {
    g_ptr_array_add(editor->texts, anchor ? g_string_chunk_insert_const(editor->strings, anchor)
                                          : (char *)record_of(editor, target)->title);
    append_link(editor, source,
                (Link){target, editor->texts->len - 1, .flags = in_menu ? SG_LINK_IN_NAV : 0,
                       .is_template = in_menu});
}

GArray *sg_site_editor_links(const SgSiteEditor *editor, uint32_t source, SgLinkClass link_class) {
    GArray *links = g_array_new(FALSE, FALSE, sizeof(SgEditorLink));
    for (Cursor at = links_of(editor, source); next_link(&at);) {
        const Link *link = &at.link;
        SgEditorLink found = {sg_site_editor_landing(editor, link->target),
                              editor->texts->pdata[link->anchor]};
        if (found.target != SG_NONE && is_of_class(link, link_class))
            g_array_append_val(links, found);
    }
    return links;
}

GArray *sg_site_editor_main_menu(const SgSiteEditor *editor) {
    GArray *links = sg_site_editor_links(editor, SG_SITE_TEMPLATE, SG_MAIN_MENU_LINK);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    guint kept = 0;
    for (guint i = 0; i < links->len; i++) {
        SgEditorLink link = g_array_index(links, SgEditorLink, i);
        if (sg_site_editor_page(editor, link.target) != SG_NONE &&
            g_hash_table_add(seen, GUINT_TO_POINTER(link.target)))
            g_array_index(links, SgEditorLink, kept++) = link;
    }
    return g_array_set_size(links, kept);
}

/* The URL of `targets` that the link names or ends at, or SG_NONE. */
static uint32_t named_target(const SgSiteEditor *editor, const Link *link, GHashTable *targets) {
    uint32_t end = sg_site_editor_landing(editor, link->target);
    if (g_hash_table_contains(targets, GUINT_TO_POINTER(end)))
        return end;
    return end != link->target && g_hash_table_contains(targets, GUINT_TO_POINTER(link->target))
               ? link->target
               : SG_NONE;
}

size_t sg_site_editor_remove_links(SgSiteEditor *editor, uint32_t source, GHashTable *targets,
                                   SgLinkClass link_class, GArray *removed) {
    size_t count = 0;
    for (Cursor at = links_of(editor, source); next_link(&at);) {
        uint32_t target =
            is_of_class(&at.link, link_class) ? named_target(editor, &at.link, targets) : SG_NONE;
        if (target == SG_NONE)
            continue;
        *at.is_cut = true;
        count++;
        if (removed)
            g_array_append_val(removed, target);
    }
    return count;
}

bool sg_site_editor_has_menu(const SgSiteEditor *editor, uint32_t page) {
    for (Cursor at = links_of(editor, page); next_link(&at);)
        if (at.link.is_template)
            return true;
    return false;
}

typedef struct {
    const SgSiteEditor *editor;
    SgSiteBuilder *builder;
    uint32_t *urls;         /* The builder's number for each of the editor's URLs, */
    uint32_t *texts;        /* and for each text that was needed so far. */
    uint32_t *link_targets; /* The same for where a link to each URL goes; SG_NONE if it is cut. */
} SiteCopy;

static bool leads_to_removed_page(const SgSiteEditor *editor, uint32_t url) {
    uint32_t end = sg_site_editor_landing(editor, url);
    return end != SG_NONE && entry_of(editor, end)->is_removed;
}

/* The builder's number for what stands for `url` now. */
static uint32_t forwarded_number(void *data, uint32_t url) {
    const SiteCopy *copy = data;
    return copy->urls[forwarded(copy->editor, url)];
}

/* The same, but SG_NONE if that was removed. */
static uint32_t copied_url(SiteCopy *copy, uint32_t url) {
    return url == SG_NONE || leads_to_removed_page(copy->editor, url) ? SG_NONE
                                                                      : forwarded_number(copy, url);
}

static uint32_t copied_text(const SiteCopy *copy, uint32_t text) {
    if (copy->texts[text] == 0)
        copy->texts[text] = sg_site_builder_text(copy->builder, copy->editor->texts->pdata[text]);
    return copy->texts[text];
}

/* A copy of a page is removed or redirected along with that page. */
static SgUrlRecord final_record(const SgSiteEditor *editor, uint32_t url) {
    SgUrlRecord record = *record_of(editor, url);
    uint32_t original = record.kind == SG_URL_COPY ? sg_site_editor_landing(editor, url) : SG_NONE;
    if (original == SG_NONE)
        return record;
    if (entry_of(editor, original)->is_removed)
        return removed_record(record.url);
    const SgUrlRecord *before = editor->site->urls;
    bool stays =
        strcmp(record_of(editor, original)->url, before[sg_url_landing(before, url)].url) == 0;
    return stays ? record : redirect_record(record.url, original);
}

static void copy_record(SiteCopy *copy, uint32_t url) {
    SgUrlRecord record = final_record(copy->editor, url);
    SgUrlRecord *copied = sg_site_builder_record(copy->builder, copy->urls[url]);
    record.url = copied->url;
    sg_site_builder_keep_texts(copy->builder, &record);
    if (leads_to_removed_page(copy->editor, record.canonical))
        record.canonical = SG_NONE;
    sg_url_record_renumber(&record, forwarded_number, copy);
    *copied = record;
}

static void copy_links(SiteCopy *copy, uint32_t source) {
    for (Cursor at = links_of(copy->editor, source); next_link(&at);) {
        const Link *link = &at.link;
        /* A fragment named a place in the page that is gone. */
        bool keeps_fragment = link->fragment && !entry_of(copy->editor, link->target)->is_forwarded;
        SgLink copied = {copy->urls[source], copy->link_targets[link->target],
                         .flags = link->flags};
        if (copied.target == SG_NONE)
            continue;
        copied.anchor = copied_text(copy, link->anchor);
        copied.fragment = keeps_fragment ? copied_text(copy, link->fragment) : 0;
        g_array_append_val(copy->builder->links, copied);
    }
}

/* The start page, and the nodes that never depended on it, as those of an import may not. */
static GArray *roots_of(const SiteCopy *copy) {
    const SgSite *site = copy->editor->site;
    GArray *roots = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autofree uint32_t *depths = sg_graph_depths(site->graph, site->start, NULL);
    for (uint32_t node = 0; site->start != SG_NONE && node < site->graph->node_count; node++) {
        uint32_t page = sg_site_editor_page(copy->editor, node);
        if (page != SG_NONE && (node == site->start || (depths[node] == SG_NONE && page == node)))
            g_array_append_val(roots, copy->urls[page]);
    }
    return roots;
}

SgEditedSite sg_site_editor_copy(const SgSiteEditor *editor) {
    uint32_t count = sg_site_editor_url_count(editor);
    SgSiteBuilder *builder = sg_site_builder_new();
    g_autofree uint32_t *urls = g_new(uint32_t, count + 1);
    g_autofree uint32_t *texts = g_new0(uint32_t, editor->texts->len + 1);
    g_autofree uint32_t *link_targets = sg_new_large(uint32_t, count + 1);
    SiteCopy copy = {editor, builder, urls, texts, link_targets};
    for (uint32_t url = 0; url < count; url++)
        urls[url] = sg_site_builder_url(builder, record_of(editor, url)->url);
    for (uint32_t url = 0; url < count; url++)
        link_targets[url] = copied_url(&copy, url);
    for (uint32_t url = 0; url < count; url++) {
        if (sg_site_editor_find(editor, record_of(editor, url)->url) == url) {
            copy_record(&copy, url);
            copy_links(&copy, url);
        }
    }
    return (SgEditedSite){builder, roots_of(&copy)};
}

SgSite *sg_site_editor_finish(const SgSiteEditor *editor, SgEditedSite copy) {
    g_autoptr(SgSiteBuilder) builder = copy.builder;
    g_autoptr(GArray) roots = copy.roots;
    const SgSite *original = editor->site;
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
