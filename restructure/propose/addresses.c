#include "restructure/propose/addresses.h"

#include "graph/address.h"
#include "metrics/roles/url_shape.h"
#include "restructure/plan/plan.h"
#include "restructure/plan/slug.h"

#include <string.h>

/* The value of a stem is its page plus 1, or else 0, and this flag if other pages lie under it. */
static const uint32_t HOLDS_PAGES = 1U << 31;

static char *stem_of(const char *url) {
    SgUrlSpan stem = sg_url_stem(url);
    return g_strndup(stem.start, stem.length);
}

static uint32_t value_of(const SgProposal *proposal, const char *url) {
    g_autofree char *stem = stem_of(url);
    return GPOINTER_TO_UINT(g_hash_table_lookup(proposal->stems, stem));
}

/* Returns its former value. */
static uint32_t mark_stem(SgProposal *proposal, SgUrlSpan span, uint32_t flag, uint32_t page) {
    char *stem = g_strndup(span.start, span.length);
    uint32_t value = GPOINTER_TO_UINT(g_hash_table_lookup(proposal->stems, stem));
    uint32_t number = value & ~HOLDS_PAGES ? 0 : page + 1;
    g_hash_table_insert(proposal->stems, stem, GUINT_TO_POINTER(value | flag | number));
    return value;
}

void sg_index_addresses(SgProposal *proposal) {
    for (uint32_t page = 0; page < proposal->page_count; page++) {
        const char *url = proposal->site->urls[page].url;
        SgUrlSpan stem = sg_url_stem(url);
        bool has_query = strchr(url, '?');
        mark_stem(proposal, stem,
                  has_query && proposal->roles[page].parent == SG_NONE ? HOLDS_PAGES : 0,
                  has_query ? SG_NONE : page);
        if (has_query)
            mark_stem(proposal, (SgUrlSpan){url, strlen(url)}, 0, page);
        /* An attachment goes along with its page. */
        for (bool is_new = proposal->roles[page].parent == SG_NONE;
             is_new && sg_stem_name(stem).length > 0;) {
            stem = sg_stem_above(stem);
            is_new = !(mark_stem(proposal, stem, HOLDS_PAGES, SG_NONE) & HOLDS_PAGES);
        }
    }
}

static char *folder_of(SgUrlSpan stem) {
    return g_strdup_printf("%.*s/", (int)stem.length, stem.start);
}

char *sg_folder_above(const char *url) {
    return folder_of(sg_stem_above(sg_url_stem(url)));
}

char *sg_folder_below(const char *url) {
    return folder_of(sg_url_stem(url));
}

char *sg_name_of_path(const char *path) {
    g_autofree char *parts = g_strndup(path, strlen(path) - (g_str_has_suffix(path, "/") ? 1 : 0));
    char *words = g_strdelimit(sg_decoded_url(parts), "-_", ' ');
    *words = g_ascii_toupper(*words);
    return words;
}

bool sg_lies_in(const SgProposal *proposal, uint32_t page, const char *folder) {
    g_autofree char *own = sg_folder_above(proposal->site->urls[page].url);
    return strcmp(own, folder) == 0;
}

uint32_t sg_folder_page(const SgProposal *proposal, const char *folder) {
    uint32_t page = (value_of(proposal, folder) & ~HOLDS_PAGES) - 1;
    return page == SG_NONE ? SG_NONE : proposal->successors[page];
}

/* The length of the start page's URL up to its name, if that follows a script, as in a wiki's
 * /index.php/Main_Page or /doku.php?id=start. Otherwise 0. */
static size_t script_length(const SgProposal *proposal) {
    const char *url = proposal->site->urls[proposal->site->start].url;
    const char *path = strstr(url, ".php/"), *query = strstr(url, ".php?");
    if (query && strchr(query, '='))
        return (size_t)(strrchr(query, '=') + 1 - url);
    return path ? (size_t)(path - url) + strlen(".php/") : 0;
}

static char *take_script_url(SgProposal *proposal, const char *name) {
    g_autofree char *words = g_strdelimit(g_strdup(name), " /", '_');
    g_autofree char *escaped = g_uri_escape_string(words, NULL, FALSE);
    GString *url = g_string_new_len(proposal->site->urls[proposal->site->start].url,
                                    (gssize)script_length(proposal));
    size_t length = g_string_append(url, escaped)->len;
    for (unsigned number = 2; g_hash_table_contains(proposal->stems, url->str); number++)
        g_string_append_printf(g_string_truncate(url, length), "_%u", number);
    mark_stem(proposal, (SgUrlSpan){url->str, url->len}, HOLDS_PAGES, SG_NONE);
    return g_string_free(url, FALSE);
}

char *sg_take_folder(SgProposal *proposal, const char *folder, const char *name) {
    if (script_length(proposal) > 0)
        return take_script_url(proposal, name);
    g_autofree char *slug = sg_slug_of(name);
    char *url = g_strconcat(folder, *slug ? slug : "pages", "/", NULL);
    for (unsigned attempt = 1; value_of(proposal, url) != 0; attempt++) {
        g_free(url);
        url = attempt == 1 ? g_strdup_printf("%s%s-index/", folder, slug)
                           : g_strdup_printf("%s%s-%u/", folder, slug, attempt);
    }
    mark_stem(proposal, sg_url_stem(url), HOLDS_PAGES, SG_NONE);
    return url;
}

/* In an address such as /index.php/Page, only the software decides what follows the script. */
bool sg_may_move(const SgProposal *proposal, uint32_t page, const char *folder) {
    const char *url = proposal->site->urls[page].url;
    SgUrlSpan name = sg_stem_name(sg_url_stem(url));
    g_autofree char *moved = g_strdup_printf("%s%.*s/", folder, (int)name.length, name.start);
    return !proposal->input->keeps_urls && g_str_has_suffix(folder, "/") &&
           sg_proposal_traffic(proposal, page) == 0 && !strpbrk(url, "?#") &&
           !strstr(url, ".php/") && value_of(proposal, url) == page + 1 &&
           value_of(proposal, moved) == 0;
}

const char *sg_proposal_address(const SgProposal *proposal, const char *url) {
    const char *start = proposal->site->urls[proposal->site->start].url;
    size_t origin = (size_t)(sg_address_of(start).path - start);
    return strncmp(url, start, origin + 1) == 0 ? url + origin : url;
}

void sg_write_url(SgProposal *proposal, const char *words, const char *url) {
    sg_plan_append_address(g_string_append(proposal->lines, words),
                           sg_proposal_address(proposal, url));
}

void sg_write_page(SgProposal *proposal, const char *words, uint32_t page) {
    sg_write_url(proposal, words, proposal->site->urls[page].url);
}

void sg_end_line(SgProposal *proposal, const char *text) {
    if (text)
        sg_plan_append_text(proposal->lines, text);
    g_string_append_c(proposal->lines, '\n');
}

static void end_line_with_name(SgProposal *proposal, uint32_t page) {
    if (*proposal->input->text->names[page])
        sg_plan_append_comment(g_string_append(proposal->lines, "  "),
                               sg_proposal_name(proposal, page));
    sg_end_line(proposal, NULL);
}

void sg_write_link(SgProposal *proposal, const char *source, uint32_t target) {
    sg_write_url(proposal, "add link", source);
    sg_write_page(proposal, " ->", target);
    end_line_with_name(proposal, target);
}

void sg_write_list(SgProposal *proposal, const GArray *pages) {
    g_string_append(proposal->lines, ":\n");
    for (guint i = 0; i < pages->len; i++) {
        sg_write_page(proposal, "   ", sg_page_at(pages, i));
        end_line_with_name(proposal, sg_page_at(pages, i));
    }
}
