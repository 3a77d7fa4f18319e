#include "crawl/classify/evidence.h"

#include "graph/address.h"
#include "graph/responses.h"
#include "page/page.h"
#include "page/strings.h"
#include "page/template_text.h"

enum { MOST_KEPT_DIGESTS = 64, TEMPLATE_PAGES = 2, RECURRING = 3 };

SgEvidence *sg_evidence_new(SgSiteBuilder *builder, int responses_fd) {
    SgEvidence *evidence = g_new(SgEvidence, 1);
    *evidence = (SgEvidence){
        .builder = builder,
        .sampler = sg_sampler_new(builder),
        .facts = g_array_new(FALSE, FALSE, sizeof(SgUrlFacts)),
        .families = g_hash_table_new_full(sg_string_hash, g_str_equal, g_free, g_free),
        .pattern_sources = g_hash_table_new(NULL, NULL),
        .pattern_peers = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .responses = {.responses_fd = responses_fd},
        .reader = sg_response_reader_new(),
        .parser = sg_html_parser_new(),
        .digests = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)sg_digest_free),
    };
    return evidence;
}

void sg_evidence_free(SgEvidence *evidence) {
    sg_sampler_free(evidence->sampler);
    g_array_unref(evidence->facts);
    g_hash_table_unref(evidence->families);
    g_hash_table_unref(evidence->pattern_sources);
    g_hash_table_unref(evidence->pattern_peers);
    sg_response_reader_free(evidence->reader);
    sg_html_parser_free(evidence->parser);
    g_hash_table_unref(evidence->digests);
    g_free(evidence);
}

static void catch_up(SgEvidence *evidence) {
    const GArray *links = evidence->builder->links;
    while (evidence->facts->len < evidence->builder->urls->len)
        g_array_append_vals(evidence->facts,
                            &(SgUrlFacts){.first_link = SG_NONE, .view_of = SG_NONE}, 1);
    for (; evidence->indexed_links < links->len; evidence->indexed_links++) {
        const SgLink *link = &g_array_index(links, SgLink, evidence->indexed_links);
        SgUrlFacts *source = &g_array_index(evidence->facts, SgUrlFacts, link->source);
        source->first_link = MIN(source->first_link, evidence->indexed_links);
        source->has_followed_links |= !(link->flags & SG_LINK_NOFOLLOW);
    }
}

SgUrlFacts *sg_evidence_facts(SgEvidence *evidence, uint32_t url) {
    catch_up(evidence);
    return &g_array_index(evidence->facts, SgUrlFacts, url);
}

void sg_evidence_path(const SgEvidence *evidence, uint32_t url, SgUrlPath *path) {
    sg_url_path_init(path, sg_address_of(sg_evidence_record(evidence, url)->url).path);
}

const SgLink *sg_evidence_links(SgEvidence *evidence, uint32_t page, const SgLink **end) {
    const GArray *links = evidence->builder->links;
    const SgLink *all = (SgLink *)links->data;
    const SgLink *first = all + MIN(sg_evidence_facts(evidence, page)->first_link, links->len);
    for (*end = first; *end < all + links->len && (*end)->source == page;)
        ++*end;
    return first;
}

uint32_t sg_evidence_page(const SgEvidence *evidence, uint32_t url) {
    uint32_t end = sg_url_landing(sg_evidence_record(evidence, 0), url);
    return end != SG_NONE && sg_evidence_record(evidence, end)->kind == SG_URL_PAGE ? end : SG_NONE;
}

/* A site may have a pattern for each page, so the page and the count share one number. */
static size_t sources_of(const SgEvidence *evidence, uint32_t pattern) {
    return GPOINTER_TO_SIZE(
        g_hash_table_lookup(evidence->pattern_sources, GUINT_TO_POINTER(pattern)));
}

bool sg_evidence_add_pattern(SgEvidence *evidence, uint32_t pattern, uint32_t page) {
    size_t sources = sources_of(evidence, pattern);
    size_t count = sources % (RECURRING + 1);
    count += count < RECURRING && (count == 0 || sources / (RECURRING + 1) != page);
    g_hash_table_insert(evidence->pattern_sources, GUINT_TO_POINTER(pattern),
                        GSIZE_TO_POINTER((size_t)page * (RECURRING + 1) + count));
    return count == RECURRING;
}

bool sg_evidence_recurs(const SgEvidence *evidence, uint32_t pattern) {
    return sources_of(evidence, pattern) % (RECURRING + 1) == RECURRING;
}

/* The first two in byte order are kept, so that timing does not choose. */
void sg_evidence_add_peer(SgEvidence *evidence, uint32_t url) {
    void *pattern = GUINT_TO_POINTER(sg_evidence_facts(evidence, url)->pattern);
    uint32_t *peers = g_hash_table_lookup(evidence->pattern_peers, pattern);
    if (!peers) {
        peers = g_memdup2((uint32_t[]){SG_NONE, SG_NONE}, 2 * sizeof *peers);
        g_hash_table_insert(evidence->pattern_peers, pattern, peers);
    }
    for (size_t i = 0; i < 2 && url != SG_NONE; i++) {
        uint32_t peer = peers[i];
        if (peer == SG_NONE || strcmp(sg_evidence_record(evidence, url)->url,
                                      sg_evidence_record(evidence, peer)->url) < 0) {
            peers[i] = url;
            url = peer;
        }
    }
}

uint32_t sg_evidence_peer(SgEvidence *evidence, uint32_t url) {
    uint32_t pattern = sg_evidence_facts(evidence, url)->pattern;
    const uint32_t *peers = g_hash_table_lookup(evidence->pattern_peers, GUINT_TO_POINTER(pattern));
    return pattern && peers ? peers[peers[0] == url] : SG_NONE;
}

SgFamily *sg_evidence_family(SgEvidence *evidence, const char *name) {
    SgFamily *family = g_hash_table_lookup(evidence->families, name);
    if (!family)
        g_hash_table_insert(evidence->families, g_strdup(name), family = g_new0(SgFamily, 1));
    return family;
}

bool sg_evidence_is_noindex(const SgEvidence *evidence, uint32_t url) {
    uint32_t indexable = evidence->pages - evidence->noindex_pages;
    return (sg_evidence_record(evidence, url)->flags & SG_URL_NOINDEX) &&
           10 * (uint64_t)indexable > evidence->pages;
}

bool sg_evidence_has_login_form(const SgEvidence *evidence, uint32_t url) {
    return (sg_evidence_record(evidence, url)->flags & SG_URL_LOGIN_FORM) &&
           2 * (uint64_t)evidence->login_pages < evidence->pages;
}

const SgDigest *sg_evidence_digest(SgEvidence *evidence, uint32_t url) {
    SgDigest *digest = g_hash_table_lookup(evidence->digests, GUINT_TO_POINTER(url));
    if (digest)
        return digest;
    SgHtmlSource source;
    sg_response_read_source(evidence->reader, &evidence->responses,
                            sg_evidence_record(evidence, url), &source, NULL);
    digest = sg_digest_read(evidence->parser, &source);
    g_hash_table_insert(evidence->digests, GUINT_TO_POINTER(url), digest);
    return digest;
}

void sg_evidence_trim(SgEvidence *evidence) {
    if (g_hash_table_size(evidence->digests) > MOST_KEPT_DIGESTS)
        g_hash_table_remove_all(evidence->digests);
}

/* A new set of the phrases that all `count` pages have. */
static SgHashSet *template_phrases(const SgHashSet *const *pages, unsigned count) {
    size_t total = 0;
    for (unsigned page = 0; page < count; page++)
        total += pages[page]->len;
    g_autoptr(SgTemplateText) template = sg_template_text_new(total, count);
    for (unsigned page = 0; page < count; page++) {
        sg_template_text_begin_page(template, (SgSamplePage){0});
        for (guint i = 0; i < pages[page]->len; i++)
            sg_template_text_add(template, g_array_index(pages[page], uint64_t, i));
    }
    SgHashSet *phrases = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    for (guint i = 0; count > 0 && i < pages[0]->len; i++) {
        uint64_t phrase = g_array_index(pages[0], uint64_t, i);
        if (sg_template_text_contains(template, phrase))
            g_array_append_val(phrases, phrase);
    }
    return phrases;
}

SgHashSet *sg_evidence_template(SgEvidence *evidence, uint32_t page, uint32_t other) {
    const SgHashSet *phrases[TEMPLATE_PAGES];
    unsigned count = 0;
    const SgLink *end;
    for (const SgLink *link = sg_evidence_links(evidence, page, &end);
         link < end && count < TEMPLATE_PAGES; link++) {
        uint32_t near = sg_evidence_page(evidence, link->target);
        if (near == SG_NONE || near == page || near == other ||
            sg_evidence_facts(evidence, near)->verdict != SG_VERDICT_PAGE ||
            strcmp(sg_evidence_record(evidence, near)->title,
                   sg_evidence_record(evidence, page)->title) == 0)
            continue;
        phrases[count] = sg_evidence_digest(evidence, near)->phrases;
        count += count == 0 || phrases[count] != phrases[0];
    }
    return template_phrases(phrases, count);
}
