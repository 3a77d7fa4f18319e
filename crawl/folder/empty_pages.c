#include "crawl/folder/empty_pages.h"

#include "page/page.h"
#include "page/script_shell.h"
#include "page/url/public_url.h"

enum { LARGEST_STUB = 2048 };

static void note_script(void *loads_code, SgTag tag G_GNUC_UNUSED, const char *const *attributes) {
    *(bool *)loads_code |= sg_html_attribute(attributes, "src") != NULL;
}

static bool loads_code(SgHtmlParser *parser, const SgHtmlSource *source) {
    static const char *const attributes[] = {"src", NULL};
    static const SgHtmlReader scripts = {
        .tags = {[SG_TAG_SCRIPT] = true}, .attributes = attributes, .start = note_script};
    bool loads = memmem(source->bytes, source->length, "import", strlen("import"));
    sg_html_parse(parser, source, &scripts, &loads);
    return loads;
}

static bool forwards(SgHtmlParser *parser, const SgHtmlSource *source) {
    static const char url[] = SG_MADE_UP_ORIGIN "/this/page";
    g_autoptr(SgPage) page = sg_page_read(parser, source, url, NULL, NULL, NULL);
    for (unsigned i = 0; i < page->links->len; i++) {
        const SgPageLink *link = &g_array_index(page->links, SgPageLink, i);
        const char *target =
            sg_page_text(page, g_array_index(page->targets, uint32_t, link->target));
        if ((link->flags & SG_LINK_REFRESH) && !g_str_equal(target, url))
            return true;
    }
    return false;
}

/* A page that only sends the visitor on, as to /en/, is empty too, but is no application. */
static bool is_application(const SgFiles *files, const char *name) {
    g_autoptr(GString) html = sg_files_read(files, name, SG_LARGEST_SAMPLE);
    if (!html)
        return false;
    SgHtmlSource source = {html->str, html->len, ""};
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    return sg_is_script_shell(&source) && loads_code(parser, &source) && !forwards(parser, &source);
}

const char *sg_find_fallback(const SgFiles *files) {
    g_autofree char *index = sg_files_find(files, "");
    if (index && !is_application(files, index))
        return NULL;
    if (is_application(files, "200.html"))
        return "200.html";
    /* A site with an error page of its own expects its host to answer 404. */
    bool has_error_page = sg_files_has(files, "404.html") && !is_application(files, "404.html");
    return !has_error_page && g_strcmp0(index, "index.html") == 0 ? "index.html" : NULL;
}

bool sg_is_redirect_stub(const SgFiles *files, const char *name) {
    g_autoptr(GString) html = sg_files_read(files, name, LARGEST_STUB + 1);
    if (!html || html->len > LARGEST_STUB || !strcasestr(html->str, "refresh"))
        return false;
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    return forwards(parser, &(SgHtmlSource){html->str, html->len, ""});
}
