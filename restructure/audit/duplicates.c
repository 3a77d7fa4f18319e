/* Pages that say the same, and titles and descriptions that are shared. A group is one finding. */
#include "base/disjoint_sets.h"
#include "page/strings.h"
#include "restructure/audit/checks.h"
#include "restructure/audit/grouping.h"

static const double min_similarity = 0.8;

/* Pages with fewer words outside the template are too short to be called near duplicates. */
enum { MIN_OWN_WORDS = 20 };

static void merge_by_key(uint32_t *groups, GHashTable *first_by_key, const void *key,
                         uint32_t page) {
    void *first;
    if (g_hash_table_lookup_extended(first_by_key, key, NULL, &first))
        sg_unite_sets(groups, GPOINTER_TO_UINT(first), page);
    else
        g_hash_table_insert(first_by_key, (void *)key, GUINT_TO_POINTER(page));
}

/* For each page the next of its group, or 0 for the last, in a new array. */
static uint32_t *link_group_members(uint32_t *groups, uint32_t count) {
    uint32_t *next = g_new0(uint32_t, (size_t)count + 1);
    for (uint32_t page = count; page-- > 0;) {
        uint32_t first = sg_set_root(groups, page);
        if (first != page) {
            next[page] = next[first];
            next[first] = page;
        }
    }
    return next;
}

/* A listing is bound to resemble the pages that it quotes, and other listings of them. */
static bool is_comparable(const SgAudit *audit, uint32_t page) {
    return !sg_lists_pages(audit->input->roles, page) &&
           audit->input->content->pages[page].own_words >= MIN_OWN_WORDS && audit->audited[page];
}

static uint32_t *group_by_content(const SgAudit *audit) {
    const SgContent *content = audit->input->content;
    uint32_t *groups = sg_disjoint_sets_new(audit->page_count);
    g_autoptr(GHashTable) first_by_key = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autofree bool *comparable = g_new(bool, (size_t)audit->page_count + 1);
    for (uint32_t page = 0; page < audit->page_count; page++) {
        const SgPageContent *text = &content->pages[page];
        comparable[page] = is_comparable(audit, page);
        /* Pages that show only a picture or a video have no text of their own, which does not make
         * them duplicates. */
        if (text->own_words > 0 && audit->audited[page])
            merge_by_key(groups, first_by_key, &text->text_hash, page);
    }
    g_autoptr(GArray) pairs = sg_content_similar_pairs_among(content, comparable, min_similarity);
    for (guint i = 0; i < pairs->len; i++) {
        const SgSimilarPair *pair = &g_array_index(pairs, SgSimilarPair, i);
        sg_unite_sets(groups, pair->a, pair->b);
    }
    return groups;
}

static bool has_exact_copies(const SgPageContent *pages, uint32_t first, const uint32_t *next) {
    g_autoptr(GHashTable) texts = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_hash_table_add(texts, (void *)&pages[first].own_hash);
    for (uint32_t page = next[first]; page != 0; page = next[page])
        if (!g_hash_table_add(texts, (void *)&pages[page].own_hash))
            return true;
    return false;
}

static void report_duplicates(SgAudit *audit, uint32_t first, const uint32_t *next) {
    const SgPageContent *pages = audit->input->content->pages;
    bool is_exact = true;
    for (uint32_t page = next[first]; page != 0; page = next[page]) {
        bool is_same = pages[page].text_hash == pages[first].text_hash ||
                       pages[page].own_hash == pages[first].own_hash;
        sg_audit_add_related(audit, page, is_same ? "exact" : "near");
        is_exact &= is_same;
    }
    uint32_t count = sg_audit_related_count(audit);
    SgFinding *finding = sg_audit_report(audit, first, "has %sthe same text as %u other page%s",
                                         is_exact ? "" : "nearly ", count, sg_plural(count));
    if (!is_exact && !has_exact_copies(pages, first, next))
        finding->severity = SG_SEVERITY_NOTICE;
}

void sg_check_duplicate_content(SgAudit *audit) {
    g_autofree uint32_t *groups = group_by_content(audit);
    g_autofree uint32_t *next = link_group_members(groups, audit->page_count);
    for (uint32_t page = 0; page < audit->page_count; page++)
        if (groups[page] == page && next[page] != 0)
            report_duplicates(audit, page, next);
}

typedef const char *TextOf(const SgAudit *audit, uint32_t page);

static const char *title_of(const SgAudit *audit, uint32_t page) {
    return *audit->urls[page].title ? audit->urls[page].title : NULL;
}

static const char *description_of(const SgAudit *audit, uint32_t page) {
    return audit->input->facts->pages[page].description;
}

/* The title up to its first separator, in a new string. The site's name tends to follow. */
static char *name_in_title(const char *title) {
    static const char *const separators[] = {" | ", " - ", " – ", " — ", " · ", " (", ": "};
    size_t length = strlen(title);
    for (size_t i = 0; i < G_N_ELEMENTS(separators); i++) {
        const char *found = strstr(title, separators[i]);
        length = found ? MIN(length, (size_t)(found - title)) : length;
    }
    return g_strndup(title, length);
}

/* Whether the shared title is no mistake but follows from the headings: of a few pages that have
 * the same name, such as two "Introduction"s, or of the parts of a series, such as "Index A". */
static bool are_namesakes(const SgAudit *audit, uint32_t first, const uint32_t *next) {
    g_autofree char *name = name_in_title(audit->urls[first].title);
    g_autoptr(GHashTable) headings = g_hash_table_new(sg_string_hash, g_str_equal);
    uint32_t count = 0, page = first;
    do {
        const SgPageFacts *facts = &audit->input->facts->pages[page];
        const char *heading = facts->h1 ? facts->h1 : facts->h2;
        if (page == audit->site->start || !heading || !strstr(heading, name))
            return false;
        g_hash_table_add(headings, (char *)heading);
        count++;
    } while ((page = next[page]) != 0);
    return count < SG_MIN_TEMPLATE_PAGES || 2 * g_hash_table_size(headings) > count;
}

static void check_shared_texts(SgAudit *audit, TextOf *text_of, const char *name) {
    g_autofree uint32_t *groups = sg_disjoint_sets_new(audit->page_count);
    g_autoptr(GHashTable) first_by_key = g_hash_table_new(sg_string_hash, g_str_equal);
    for (uint32_t page = 0; page < audit->page_count; page++)
        if (text_of(audit, page) && audit->audited[page])
            merge_by_key(groups, first_by_key, text_of(audit, page), page);
    g_autofree uint32_t *next = link_group_members(groups, audit->page_count);
    for (uint32_t first = 0; first < audit->page_count; first++) {
        if (groups[first] != first || next[first] == 0)
            continue;
        for (uint32_t page = next[first]; page != 0; page = next[page])
            sg_audit_add_related(audit, page, NULL);
        uint32_t count = sg_audit_related_count(audit);
        SgFinding *finding =
            sg_audit_report(audit, first, "shares the %s \"%s\" with %u other page%s", name,
                            text_of(audit, first), count, sg_plural(count));
        finding->subject = sg_audit_text(audit, "the %s \"%s\"", name, text_of(audit, first));
        if (text_of == title_of && are_namesakes(audit, first, next))
            finding->severity = SG_SEVERITY_NOTICE;
    }
}

void sg_check_duplicate_titles(SgAudit *audit) {
    check_shared_texts(audit, title_of, "title");
}

void sg_check_duplicate_descriptions(SgAudit *audit) {
    check_shared_texts(audit, description_of, "description");
}
