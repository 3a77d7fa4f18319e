#include "restructure/propose/sections.h"

#include "base/compare.h"
#include "base/counts.h"
#include "graph/address.h"
#include "metrics/roles/url_shape.h"
#include "restructure/propose/addresses.h"

#include <stdlib.h>
#include <string.h>

enum { THIN_WORDS = 50, THIN_PERCENT = 25, LARGE_PAGES = 10, LARGE_PERCENT = 5 };

static void section_free(void *data) {
    SgSection *section = data;
    g_free(section->name);
    g_free(section->folder);
    g_array_unref(section->pages);
    g_free(section);
}

/* The folder in `url` that has as many parts as `path`. */
static char *folder_like(const char *url, const char *path) {
    g_autofree char *own = sg_folder_below(url);
    const char *end = sg_address_of(own).path;
    for (const char *slash = path; (slash = strchr(slash, '/')) && strchr(end, '/'); slash++)
        end = strchr(end, '/') + 1;
    return g_strndup(own, (size_t)(end - own));
}

static char *folder_above_dates(const char *url) {
    SgUrlSpan folder = sg_stem_above(sg_url_stem(url));
    for (SgUrlSpan stem = folder; sg_stem_name(stem).length > 0; stem = sg_stem_above(stem))
        folder = sg_is_date(sg_stem_name(stem)) ? sg_stem_above(stem) : folder;
    return g_strdup_printf("%.*s/", (int)folder.length, folder.start);
}

/* A new string, or NULL if the page's section is no folder. A community is not of the owner's
 * making, so its pages go by their folders. */
static char *folder_of_section(const SgProposal *proposal, uint32_t page) {
    const char *name = proposal->input->sections[page], *url = proposal->site->urls[page].url;
    SgAddress address = sg_address_of(url);
    if (*name == '/')
        return folder_like(url, name);
    if (address.host_length == strlen(name) && g_str_has_prefix(address.host, name))
        return folder_like(url, "/");
    return proposal->input->has_named_sections ? NULL : folder_above_dates(url);
}

static char *name_of_folder(const char *folder) {
    SgUrlSpan name = sg_stem_name(sg_url_stem(folder));
    SgAddress address = sg_address_of(folder);
    return name.length > 0 ? sg_name_of_path(name.start)
                           : g_strndup(address.host, address.host_length);
}

/* The page of the section under which the site tree has most of its pages, or SG_NONE. */
static uint32_t top_of_tree(const SgProposal *proposal, const SgSection *section) {
    const uint32_t *parents = proposal->input->parents;
    g_autoptr(GHashTable) sizes = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < section->pages->len; i++) {
        uint32_t top = sg_page_at(section->pages, i);
        while (parents[top] != proposal->site->start && parents[top] != SG_NONE)
            top = parents[top];
        if (2 * sg_count_up(sizes, GUINT_TO_POINTER(top)) > section->pages->len)
            return proposal->successors[top];
    }
    return SG_NONE;
}

static uint32_t find_hub(const SgProposal *proposal, const SgSection *section) {
    uint32_t start = proposal->site->start;
    if (!section->folder)
        return top_of_tree(proposal, section);
    uint32_t page = sg_folder_page(proposal, section->folder);
    if (g_str_has_prefix(proposal->site->urls[start].url, section->folder))
        return start;
    if (page != SG_NONE)
        return page;
    bool is_whole_site = section->pages->len > proposal->page_count / 2;
    page = top_of_tree(proposal, section);
    return page == SG_NONE && is_whole_site ? start : page;
}

static bool has_link(const SgGraph *graph, uint32_t source, uint32_t target) {
    return sg_graph_find_edge(graph, source, target) != SG_NONE;
}

/* Whether `source` presents `page` as one of a manageable few: it is a listing or the page's
 * parent, such as a chapter that the page's "Up" button leads to. */
static bool is_hub_of(const SgProposal *proposal, const SgSection *section, uint32_t source,
                      uint32_t page) {
    const SgPageRole *role = &proposal->roles[source];
    if (sg_is_generated(role) || proposal->is_paged[source] || proposal->is_later_page[source] ||
        2 * sg_graph_outdegree(proposal->text_links, source) > section->pages->len)
        return false;
    return role->role == SG_ROLE_LISTING || role->role == SG_ROLE_HOME ||
           (has_link(proposal->links, page, source) &&
            !has_link(proposal->text_links, page, source));
}

static bool is_unsorted(const SgProposal *proposal, const SgSection *section) {
    const SgGraph *inlinks = sg_graph_reversed(proposal->text_links);
    uint32_t sorted = 0;
    for (guint i = 0; i < section->pages->len; i++) {
        uint32_t page = sg_page_at(section->pages, i);
        bool has_hub = proposal->is_in_template[page];
        if (!has_hub && section->folder) {
            g_autofree char *folder = folder_above_dates(proposal->site->urls[page].url);
            has_hub = strlen(folder) > strlen(section->folder);
        }
        for (uint32_t edge = inlinks->first[page]; !has_hub && edge < inlinks->first[page + 1];
             edge++)
            has_hub = is_hub_of(proposal, section, inlinks->target[edge], page);
        sorted += has_hub;
    }
    return 2 * sorted < section->pages->len;
}

static uint32_t median_words(const SgProposal *proposal, const GArray *pages) {
    g_autofree uint32_t *words = g_new0(uint32_t, pages->len + 1);
    for (guint i = 0; i < pages->len; i++)
        words[i] = proposal->input->text->content->pages[sg_page_at(pages, i)].own_words;
    qsort(words, pages->len, sizeof *words, sg_compare_uint32);
    return words[pages->len / 2];
}

bool sg_is_thin(const SgProposal *proposal, const SgSection *section, uint32_t page) {
    const SgPageContent *content = &proposal->input->text->content->pages[page];
    return content->is_read && proposal->roles[page].role == SG_ROLE_CONTENT &&
           content->own_words < MIN(THIN_WORDS, section->usual_words * THIN_PERCENT / 100);
}

bool sg_is_large(const SgProposal *proposal, const SgSection *section) {
    return section->pages->len >= MAX(LARGE_PAGES, proposal->kept_count * LARGE_PERCENT / 100);
}

static void complete(const SgProposal *proposal, SgSection *section) {
    section->hub = find_hub(proposal, section);
    for (guint i = 0; i < section->pages->len; i++)
        if (sg_page_at(section->pages, i) == section->hub)
            g_array_remove_index(section->pages, i);
    if (!section->name)
        section->name = section->hub != SG_NONE && *proposal->input->text->names[section->hub]
                            ? g_strdup(sg_proposal_name(proposal, section->hub))
                            : name_of_folder(section->folder);
    section->is_unsorted = is_unsorted(proposal, section);
    section->usual_words = median_words(proposal, section->pages);
}

static int largest_first(const void *left, const void *right) {
    const SgSection *a = *(SgSection *const *)left, *b = *(SgSection *const *)right;
    return (a->pages->len < b->pages->len) - (a->pages->len > b->pages->len);
}

GPtrArray *sg_find_sections(const SgProposal *proposal) {
    GPtrArray *sections = g_ptr_array_new_with_free_func(section_free);
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t page = 0; page < proposal->page_count; page++) {
        if (!sg_proposal_keeps(proposal, page) || page == proposal->site->start)
            continue;
        g_autofree char *folder = folder_of_section(proposal, page);
        const char *name = folder ? NULL : proposal->input->sections[page];
        SgSection *section = g_hash_table_lookup(known, folder ? folder : name);
        if (!section) {
            section = g_new(SgSection, 1);
            *section = (SgSection){g_strdup(name), g_strdup(folder), .pages = sg_page_list_new()};
            g_hash_table_insert(known, folder ? section->folder : section->name, section);
            g_ptr_array_add(sections, section);
        }
        g_array_append_val(section->pages, page);
    }
    for (guint i = 0; i < sections->len; i++)
        complete(proposal, sections->pdata[i]);
    g_ptr_array_sort(sections, largest_first);
    return sections;
}
