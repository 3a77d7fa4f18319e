#include "crawl/classify/links.h"

#include "crawl/classify/revisions.h"
#include "crawl/classify/tools.h"
#include "crawl/rules/vocabulary.h"
#include "page/page.h"
#include "page/strings.h"

enum { MOST_TOOLS_SOUGHT = 100 };

/* A link's text without what changes from page to page, as a new string. */
static char *label_of(const char *anchor) {
    GString *label = g_string_new(NULL);
    sg_append_without_numbers(label, strstr(anchor, "://") ? "://" : anchor);
    return g_string_free(label, FALSE);
}

/* Of equally close links the first in byte order counts, so that timing does not choose. */
static void keep_closest(SgEvidence *evidence, const SgLink *link, SgUrlFacts found) {
    SgUrlFacts *facts = sg_evidence_facts(evidence, link->target);
    if (facts->view_of != SG_NONE && !facts->is_found_by_tool &&
        (found.relation < facts->relation ||
         (found.relation == facts->relation &&
          strcmp(sg_evidence_record(evidence, link->source)->url,
                 sg_evidence_record(evidence, facts->view_of)->url) >= 0)))
        return;
    facts->view_of = link->source;
    facts->pattern = found.pattern;
    facts->relation = found.relation;
    facts->signs = found.signs;
    facts->suspicion = found.suspicion;
    facts->is_found_by_tool = false;
}

void sg_note_link(SgEvidence *evidence, const SgLink *link, bool starts_at_once) {
    g_auto(SgUrlPath) url;
    g_auto(SgUrlPath) page;
    sg_evidence_path(evidence, link->target, &url);
    sg_evidence_path(evidence, link->source, &page);
    const char *anchor = evidence->builder->texts->pdata[link->anchor];
    SgUrlRelation relation = sg_url_relation(&url, &page);
    unsigned signs = sg_link_signs(&url, &page, relation, anchor);
    /* Where every link is nofollow, as on a staging site, that says nothing of one. */
    if ((link->flags & SG_LINK_NOFOLLOW) &&
        sg_evidence_facts(evidence, link->source)->has_followed_links)
        signs |= SG_SIGN_NOFOLLOW;
    SgSuspicion suspicion = sg_suspicion_of(&url, relation, signs);
    /* A picture that leads to a page of its own is an attachment. */
    if (suspicion == SG_SUSPICION_NONE || (suspicion == SG_SUSPICION_SLIGHT && !*anchor)) {
        SgUrlFacts *facts = sg_evidence_facts(evidence, link->target);
        facts->has_plain_link = true;
        facts->is_found_by_tool = false;
        return;
    }
    /* The text of a link to a revision is a commit's subject or a file's name. */
    bool is_revision = signs & SG_SIGN_REVISION;
    g_autofree char *shape = (is_revision ? sg_revision_shape : sg_view_shape)(&url, &page);
    g_autofree char *label = label_of(is_revision ? "" : anchor);
    uint32_t pattern = sg_string_hash(shape) * 31 + sg_string_hash(label);
    keep_closest(evidence, link,
                 (SgUrlFacts){.pattern = pattern,
                              .relation = (uint8_t)relation,
                              .signs = (uint8_t)signs,
                              .suspicion = (uint8_t)suspicion});
    bool recurs = sg_evidence_add_pattern(evidence, pattern, link->source);
    /* Most sites have a slight sign on every other link, and few of those follow a pattern. */
    if ((recurs || suspicion == SG_SUSPICION_STRONG) &&
        !sg_sampler_shape_has_pages(evidence->sampler, shape))
        sg_sampler_add(
            evidence->sampler, link->target,
            &(SgGroupKey){shape, label, starts_at_once || suspicion == SG_SUSPICION_SLIGHT});
}

/* Whether the URL is a further view of `page`, and not of a shape that is known to have pages. */
static bool is_another_view(SgEvidence *evidence, const SgUrlPath *url, uint32_t page) {
    if (page == SG_NONE || url->parameter_count == 0)
        return false;
    g_auto(SgUrlPath) path;
    sg_evidence_path(evidence, page, &path);
    if (sg_url_relation(url, &path) == SG_URL_UNRELATED)
        return false;
    g_autofree char *shape = sg_view_shape(url, &path);
    return !sg_sampler_shape_has_pages(evidence->sampler, shape);
}

/* "Special:AllPages", but neither "Special:DeletePage" nor "Special:Log/Admin". */
static bool is_plain_list(const SgUrlPath *url, const char *namespace) {
    const char *last = sg_url_path_from_end(url, 0);
    return url->parameter_count == 0 && g_str_has_prefix(last, namespace) &&
           !(sg_first_word_traits(last + strlen(namespace)) & (SG_WORD_VERB | SG_WORD_WEAK_VERB));
}

bool sg_note_link_of_view(SgEvidence *evidence, const SgLink *link) {
    SgUrlFacts *facts = sg_evidence_facts(evidence, link->target);
    if (facts->verdict || facts->has_plain_link || facts->view_of != SG_NONE ||
        sg_evidence_record(evidence, link->target)->kind != SG_URL_SKIPPED)
        return false;
    g_auto(SgUrlPath) url;
    sg_evidence_path(evidence, link->target, &url);
    g_autofree char *family = sg_url_family(&url);
    if ((sg_url_signs(&url) & ~(unsigned)SG_SIGN_PAGER) ||
        is_another_view(evidence, &url, link->source) ||
        is_another_view(evidence, &url, sg_evidence_facts(evidence, link->source)->view_of))
        return false;
    SgFamily *relatives = sg_evidence_family(evidence, family);
    bool is_tool = sg_is_tool_namespace(evidence, family);
    /* Beyond a second tool, only what looks like the site's pages is worth a request. */
    if (sg_evidence_facts(evidence, link->source)->is_found_by_tool &&
        (is_tool || !relatives->has_page))
        return false;
    /* Among a wiki's own pages are the lists of all its articles, and so of its orphans. */
    if (is_tool && (!is_plain_list(&url, family) || relatives->tools_sought++ >= MOST_TOOLS_SOUGHT))
        return false;
    facts->view_of = link->source;
    facts->is_found_by_tool = true;
    if (!is_tool && !relatives->has_page)
        sg_sampler_add(evidence->sampler, link->target, &(SgGroupKey){family, "", false});
    return true;
}
