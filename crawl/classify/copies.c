#include "crawl/classify/copies.h"

/* How much a copy may add to the text that it shares with its original, such as a reply form. */
typedef enum { ADDS_NOTHING = 0, ADDS_WORDS = 2, ADDS_LINES = 20 } Percent;

static const char *title_of(const SgEvidence *evidence, uint32_t url) {
    return sg_evidence_record(evidence, url)->title;
}

static bool have_same_title(const SgEvidence *evidence, uint32_t a, uint32_t b) {
    return strcmp(title_of(evidence, a), title_of(evidence, b)) == 0;
}

/* A print view may add to the title, or leave the site's name out. */
static bool have_like_titles(const SgEvidence *evidence, uint32_t a, uint32_t b) {
    return strstr(title_of(evidence, a), title_of(evidence, b)) ||
           strstr(title_of(evidence, b), title_of(evidence, a));
}

static bool has_same_content(SgEvidence *evidence, uint32_t url, uint32_t original,
                             Percent allowance) {
    const SgHashSet *text = sg_evidence_digest(evidence, url)->phrases;
    const SgHashSet *original_text = sg_evidence_digest(evidence, original)->phrases;
    g_autoptr(GArray) added = sg_hash_set_minus(text, original_text);
    if (added->len == 0 && text->len == original_text->len)
        return text->len > 0 || have_same_title(evidence, url, original);
    if (allowance == ADDS_NOTHING || 2 * added->len > text->len)
        return false;
    g_autoptr(GArray) template = sg_evidence_template(evidence, original, url);
    g_autoptr(GArray) own = sg_hash_set_minus(original_text, template);
    g_autoptr(GArray) shared = sg_hash_set_common(own, text);
    return shared->len > 0 && 2 * shared->len >= own->len &&
           100 * (uint64_t)added->len <= allowance * (uint64_t)shared->len;
}

/* Where the last part of a query begins: a blank that ends it, or its last parameter; or NULL. */
static char *last_part_of_query(char *address) {
    char *query = strchr(address, '?');
    if (query && g_str_has_suffix(query, "+"))
        return strrchr(query, '+');
    if (query && g_str_has_suffix(query, "%20"))
        return strrchr(query, '%');
    return query && strchr(query, '&') ? strrchr(query, '&') : query;
}

/* The page at the URL without the last parts of its query, or without a last segment for print. */
static uint32_t find_base(const SgEvidence *evidence, uint32_t url, unsigned signs) {
    g_autofree char *address = g_strdup(sg_evidence_record(evidence, url)->url);
    for (char *cut; (cut = last_part_of_query(address));) {
        *cut = '\0';
        uint32_t base = sg_site_builder_find(evidence->builder, address);
        if (base != SG_NONE && sg_evidence_page(evidence, base) != SG_NONE)
            return sg_evidence_page(evidence, base);
    }
    if (!(signs & SG_SIGN_PRINT))
        return SG_NONE;
    if (g_str_has_suffix(address, "/"))
        address[strlen(address) - 1] = '\0';
    char *slash = strrchr(address, '/');
    slash[1] = '\0';
    uint32_t base = sg_site_builder_find(evidence->builder, address);
    *slash = '\0';
    return sg_evidence_page(
        evidence, base != SG_NONE ? base : sg_site_builder_find(evidence->builder, address));
}

bool sg_may_be_copy(SgEvidence *evidence, uint32_t url, unsigned signs) {
    const SgUrlRecord *record = sg_evidence_record(evidence, url);
    bool names_another = record->canonical != SG_NONE && record->canonical != url &&
                         sg_evidence_record(evidence, record->canonical)->kind != SG_URL_EXTERNAL;
    return names_another || strchr(record->url, '?') || (signs & SG_SIGN_PRINT);
}

static SgCopy judge_by_canonical(SgEvidence *evidence, uint32_t url, unsigned signs) {
    uint32_t original = sg_evidence_page(evidence, sg_evidence_record(evidence, url)->canonical);
    if (original == SG_NONE || original == url)
        return (SgCopy){0};
    /* Later pages of a list often name the first, and may share a long introduction with it. */
    Percent allowance = signs & SG_SIGN_PAGER                       ? ADDS_NOTHING
                        : have_like_titles(evidence, url, original) ? ADDS_LINES
                                                                    : ADDS_NOTHING;
    return has_same_content(evidence, url, original, allowance)
               ? (SgCopy){SG_VERDICT_COPY, original, "its canonical URL has the same content"}
               : (SgCopy){0};
}

static SgCopy judge_as_variant(SgEvidence *evidence, uint32_t url, uint32_t original,
                               unsigned signs) {
    if (original == SG_NONE || original == url)
        return (SgCopy){0};
    bool has_same_title = have_same_title(evidence, url, original);
    if (!has_same_title && !(signs & SG_SIGN_PRINT))
        return (SgCopy){0};
    bool is_set_aside =
        (signs & (SG_SIGN_PRINT | SG_SIGN_NOFOLLOW)) || sg_evidence_is_noindex(evidence, url);
    Percent allowance = signs & SG_SIGN_PAGER ? ADDS_NOTHING
                        : is_set_aside        ? ADDS_LINES
                                              : ADDS_WORDS;
    if (has_same_content(evidence, url, original, allowance))
        return (SgCopy){SG_VERDICT_COPY, original,
                        "it is a variant of a page with the same content"};
    if (has_same_title && (signs & SG_SIGN_ARRANGEMENT) && !(signs & SG_SIGN_PAGER))
        return (SgCopy){SG_VERDICT_SORTED_COPY, original, "it is a list in another order"};
    return (SgCopy){0};
}

SgCopy sg_judge_copy(SgEvidence *evidence, uint32_t url) {
    g_auto(SgUrlPath) path;
    sg_evidence_path(evidence, url, &path);
    SgUrlFacts facts = *sg_evidence_facts(evidence, url);
    bool is_view = !facts.has_plain_link && facts.relation != SG_URL_UNRELATED;
    unsigned signs = sg_url_signs(&path) | (facts.has_plain_link ? 0 : facts.signs);
    SgCopy copy = judge_by_canonical(evidence, url, signs);
    if (copy.verdict)
        return copy;
    /* Equal pages at unrelated paths are a finding of the audit, and so is a file that someone has
     * linked with a stray query. */
    if (is_view && (path.parameter_count > 0 || (signs & SG_SIGN_PRINT)))
        return judge_as_variant(evidence, url, sg_evidence_page(evidence, facts.view_of), signs);
    if (!signs && sg_segment_is_file(sg_url_path_from_end(&path, 0)))
        return copy;
    return judge_as_variant(evidence, url, find_base(evidence, url, signs), signs);
}
