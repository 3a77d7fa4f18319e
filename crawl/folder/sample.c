#include "crawl/folder/sample.h"

#include "page/html/html.h"
#include "page/strings.h"

enum { SAMPLE_SIZE = 24, MOST_REFERENCES = 200 };

typedef struct {
    SgSampledPage page;
    char *open_graph_url;
} Reading;

static char *without_query(const char *reference) {
    return g_strstrip(g_strndup(reference, strcspn(reference, "?#")));
}

static void add_reference(GPtrArray *references, const char *reference) {
    g_autofree char *path = reference ? without_query(reference) : NULL;
    if (path && *path && references->len < MOST_REFERENCES)
        g_ptr_array_add(references, g_steal_pointer(&path));
}

/* A new string with single spaces, or NULL if there are no words. */
static char *words_of(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) words = g_string_new(NULL);
    for (const char *at = g_strstrip(valid); *at; at++)
        if (!g_ascii_isspace(*at) && !g_ascii_iscntrl(*at))
            g_string_append_c(words, *at);
        else if (!g_ascii_isspace(at[1]))
            g_string_append_c(words, ' ');
    return words->len ? g_strdup(words->str) : NULL;
}

static void read_meta(Reading *reading, const char *const *attributes) {
    const char *content = sg_html_attribute(attributes, "content");
    const char *name = sg_html_attribute(attributes, "property");
    name = name ? name : sg_html_attribute(attributes, "name");
    if (!content || !name)
        return;
    if (!reading->open_graph_url && g_str_equal(name, "og:url"))
        reading->open_graph_url = without_query(content);
    if (!reading->page.site_name && sg_list_has_word("og:site_name application-name", name))
        reading->page.site_name = words_of(content);
}

static void start(void *data, SgTag tag, const char *const *attributes) {
    Reading *reading = data;
    SgSampledPage *page = &reading->page;
    const char *href = sg_html_attribute(attributes, "href");
    const char *rel = sg_html_attribute(attributes, "rel");
    if (tag == SG_TAG_META)
        read_meta(reading, attributes);
    else if (tag == SG_TAG_A)
        add_reference(page->links, href);
    else if (!sg_list_has_word(rel, "canonical"))
        add_reference(page->resources, href ? href : sg_html_attribute(attributes, "src"));
    else if (href && !page->own_url)
        page->own_url = without_query(href);
}

static void add_page(GArray *pages, SgHtmlParser *parser, const SgFiles *files, const char *name) {
    static const char *const attributes[] = {"href",     "src",     "rel", "name",
                                             "property", "content", NULL};
    static const SgHtmlReader reader = {
        .tags = {[SG_TAG_A] = true,
                 [SG_TAG_BASE] = true,
                 [SG_TAG_IMG] = true,
                 [SG_TAG_LINK] = true,
                 [SG_TAG_META] = true,
                 [SG_TAG_SCRIPT] = true},
        .attributes = attributes,
        .start = start,
    };
    g_autoptr(GString) html = sg_files_read(files, name, SG_LARGEST_SAMPLE);
    if (!html)
        return;
    Reading reading = {.page = {.file = g_strdup(name),
                                .links = g_ptr_array_new_with_free_func(g_free),
                                .resources = g_ptr_array_new_with_free_func(g_free)}};
    sg_html_parse(parser, &(SgHtmlSource){html->str, html->len, ""}, &reader, &reading);
    if (!reading.page.own_url)
        reading.page.own_url = g_steal_pointer(&reading.open_graph_url);
    g_free(reading.open_graph_url);
    g_array_append_val(pages, reading.page);
}

static void page_clear(void *data) {
    SgSampledPage *page = data;
    g_free(page->file);
    g_free(page->site_name);
    g_free(page->own_url);
    g_ptr_array_unref(page->links);
    g_ptr_array_unref(page->resources);
}

GArray *sg_sample_pages(const SgFiles *files) {
    GArray *pages = g_array_new(FALSE, FALSE, sizeof(SgSampledPage));
    g_array_set_clear_func(pages, page_clear);
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    g_autofree char *home = sg_files_find(files, "");
    if (home)
        add_page(pages, parser, files, home);
    const GPtrArray *names = files->pages;
    for (unsigned i = 0; i < names->len; i += 1 + names->len / SAMPLE_SIZE)
        if (g_strcmp0(names->pdata[i], home) != 0)
            add_page(pages, parser, files, names->pdata[i]);
    return pages;
}

bool sg_sampled_page_is_home(const SgSampledPage *page) {
    return g_str_has_prefix(page->file, "index.") && !strchr(page->file, '/');
}
