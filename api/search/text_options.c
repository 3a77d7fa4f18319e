#include "api/search/text_options.h"

#include "base/error.h"
#include "graph/documents.h"
#include "page/words/languages.h"
#include "search/pattern/patterns.h"

static bool parse_language(const SgOption *option, const char *text, void *field, GError **error) {
    if (!sg_text_option.parse(option, text, field, error))
        return false;
    return sg_is_language(text) ||
           sg_fail_usage(error, "'%s' is not a language code; use one such as en, de or pl", text);
}

static void clear_patterns(void *field) {
    g_clear_pointer((SgPatterns **)field, sg_patterns_free);
}

static bool parse_patterns(const SgOption *option, const char *text, void *field, GError **error) {
    (void)option;
    clear_patterns(field);
    return (*(SgPatterns **)field = sg_patterns_read(text, error));
}

const SgOptionType sg_language_option = {parse_language, sg_option_clear_text};
const SgOptionType sg_patterns_option = {parse_patterns, clear_patterns};

static const SgOption patterns_options[] = {
    SG_OPTION(SgTextOptions, patterns, "patterns", "FILE", path,
              "A file with a 'name: expression' on each line"),
    {0},
};

static const SgOption language_options[] = {
    SG_OPTION(SgTextOptions, language, "language", "CODE", language,
              "The language of all pages (default: each page's own)"),
    {0},
};

const SgOptionGroup sg_patterns_group = {.title = "Text", .options = patterns_options};
const SgOptionGroup sg_language_group = {.title = "Text", .options = language_options};

bool sg_require_text(SgSite *site, GError **error) {
    const SgUrlRecord *urls = sg_site_urls(site, error);
    for (uint32_t page = 0; urls && page < site->url_count; page++)
        if (page < sg_site_page_count(site) ? urls[page].source_length > 0
                                            : sg_url_is_document(&urls[page]))
            return true;
    return urls &&
           sg_fail(error,
                   "the store of %s has no text of pages; crawl the site or import a web archive",
                   site->info.name);
}
