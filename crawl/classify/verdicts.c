#include "crawl/classify/verdicts.h"

#include "crawl/classify/aliases.h"
#include "crawl/classify/copies.h"

SgVerdicts *sg_verdicts_new(SgEvidence *evidence, const GArray *roots, bool is_shard) {
    SgVerdicts *verdicts = g_new(SgVerdicts, 1);
    *verdicts = (SgVerdicts){
        evidence,
        roots,
        is_shard,
        .steps = g_array_new(FALSE, FALSE, sizeof(SgStep)),
        .routed_pages = sg_url_numbers_new(),
        .views = sg_url_numbers_new(),
    };
    return verdicts;
}

void sg_verdicts_free(SgVerdicts *verdicts) {
    g_array_unref(verdicts->steps);
    g_array_unref(verdicts->routed_pages);
    g_array_unref(verdicts->views);
    g_free(verdicts);
}

void sg_verdicts_add_step(SgVerdicts *verdicts, SgStep step) {
    g_array_append_val(verdicts->steps, step);
}

bool sg_verdicts_next_step(SgVerdicts *verdicts, SgStep *step) {
    if (verdicts->steps_taken < verdicts->steps->len) {
        *step = g_array_index(verdicts->steps, SgStep, verdicts->steps_taken++);
        return true;
    }
    g_array_set_size(verdicts->steps, verdicts->steps_taken = 0);
    return false;
}

static int compare_addresses(const void *a, const void *b, void *evidence) {
    return strcmp(sg_evidence_record(evidence, *(const uint32_t *)a)->url,
                  sg_evidence_record(evidence, *(const uint32_t *)b)->url);
}

void sg_verdicts_sort(const SgVerdicts *verdicts, GArray *urls) {
    g_array_sort_with_data(urls, compare_addresses, verdicts->evidence);
}

void sg_verdicts_fetch(SgVerdicts *verdicts, GArray *urls) {
    sg_verdicts_sort(verdicts, urls);
    for (unsigned i = 0; i < urls->len; i++) {
        uint32_t url = sg_url_number_at(urls, i);
        sg_verdicts_add_step(
            verdicts,
            (SgStep){SG_STEP_FETCH, url, sg_evidence_facts(verdicts->evidence, url)->view_of, 0});
    }
}

/* What a URL proves about the others of its shape. */
static SgSample sample_of(const SgVerdicts *verdicts, uint32_t url) {
    const SgUrlFacts *facts = sg_evidence_facts(verdicts->evidence, url);
    const SgUrlRecord *record = sg_evidence_record(verdicts->evidence, url);
    if (facts->verdict == SG_VERDICT_PENDING)
        return SG_SAMPLE_SUSPECT;
    if (facts->is_found_by_tool) /* It was fetched only to see if it is content. */
        return sg_evidence_page(verdicts->evidence, url) == url ? SG_SAMPLE_OTHER : SG_SAMPLE_TOOL;
    /* Only the whole site shows whether these are the one way to some content. */
    bool is_unsure =
        facts->verdict == SG_VERDICT_LIKELY_TOOL || facts->verdict == SG_VERDICT_SORTED_COPY;
    uint32_t end = sg_url_landing(sg_evidence_record(verdicts->evidence, 0), url);
    if ((is_unsure && verdicts->is_shard) || end == SG_NONE)
        return SG_SAMPLE_OTHER;
    if (sg_evidence_record(verdicts->evidence, end)->kind == SG_URL_TOOL)
        return SG_SAMPLE_TOOL;
    /* /de/tea may be a copy of /en/tea only because it is not translated yet. */
    bool is_view = facts->suspicion == SG_SUSPICION_STRONG || facts->relation == SG_URL_BELOW_PAGE;
    return record->kind == SG_URL_COPY && is_view && record->redirect == facts->view_of
               ? SG_SAMPLE_COPY
               : SG_SAMPLE_OTHER;
}

void sg_verdicts_set(SgVerdicts *verdicts, uint32_t url, SgVerdict verdict) {
    sg_evidence_facts(verdicts->evidence, url)->verdict = (uint8_t)verdict;
    if (sg_evidence_facts(verdicts->evidence, url)->view_of == SG_NONE)
        return;
    g_autoptr(GArray) released = sg_url_numbers_new();
    sg_sampler_note(verdicts->evidence->sampler, url, sample_of(verdicts, url), released);
    sg_verdicts_fetch(verdicts, released);
}

void sg_verdicts_accept_page(SgVerdicts *verdicts, uint32_t url, const char *family_name) {
    SgEvidence *evidence = verdicts->evidence;
    uint16_t flags = sg_evidence_record(verdicts->evidence, url)->flags;
    evidence->pages++;
    evidence->noindex_pages += (flags & SG_URL_NOINDEX) != 0;
    evidence->login_pages += (flags & SG_URL_LOGIN_FORM) != 0;
    SgFamily *family = sg_evidence_family(evidence, family_name);
    family->has_page = true;
    family->has_indexable_page |= !(flags & SG_URL_NOINDEX);
    verdicts->may_have_gateways |= sg_evidence_facts(verdicts->evidence, url)->is_found_by_tool;
    if (sg_is_routed_page(sg_evidence_record(verdicts->evidence, url)))
        g_array_append_val(verdicts->routed_pages, url);
    sg_verdicts_set(verdicts, url, SG_VERDICT_PAGE);
}

void sg_verdicts_leave_out(SgVerdicts *verdicts, uint32_t url, SgUrlKind kind, const char *reason) {
    SgUrlRecord *record = sg_evidence_record(verdicts->evidence, url);
    bool was_page = record->kind == SG_URL_PAGE;
    verdicts->left_out += was_page;
    if (was_page && kind != SG_URL_BROKEN)
        g_array_append_val(verdicts->views, url);
    record->kind = (uint8_t)kind;
    record->reason = reason;
    record->flags &= (uint16_t)~SG_URL_UNREACHED;
}

bool sg_verdicts_is_start_page(const SgVerdicts *verdicts, uint32_t url) {
    const GArray *roots = verdicts->roots;
    for (unsigned i = 0; i < roots->len; i++)
        if (sg_evidence_page(verdicts->evidence, sg_url_number_at(roots, i)) == url)
            return true;
    return false;
}

bool sg_verdicts_judge_copy(SgVerdicts *verdicts, uint32_t url) {
    sg_evidence_trim(verdicts->evidence);
    SgCopy copy =
        sg_evidence_record(verdicts->evidence, url)->kind == SG_URL_PAGE &&
                sg_evidence_record(verdicts->evidence, url)->rendering != SG_RENDERING_FAILED
            ? sg_judge_copy(verdicts->evidence, url)
            : (SgCopy){0};
    if (!copy.verdict)
        return false;
    sg_verdicts_leave_out(verdicts, url, SG_URL_COPY, copy.reason);
    sg_evidence_record(verdicts->evidence, url)->redirect = copy.original;
    sg_verdicts_set(verdicts, url, copy.verdict);
    return true;
}

bool sg_verdicts_judge_tool(SgVerdicts *verdicts, uint32_t url,
                            SgTool (*judge)(SgEvidence *evidence, uint32_t url)) {
    sg_evidence_trim(verdicts->evidence);
    if (sg_evidence_record(verdicts->evidence, url)->kind == SG_URL_REDIRECT ||
        sg_verdicts_is_start_page(verdicts, url))
        return false;
    SgTool tool = judge(verdicts->evidence, url);
    if (!tool.verdict)
        return false;
    sg_verdicts_leave_out(verdicts, url, SG_URL_TOOL, tool.reason);
    sg_note_tool(verdicts->evidence, url);
    sg_verdicts_set(verdicts, url, tool.verdict);
    return true;
}

void sg_verdicts_accept(SgVerdicts *verdicts, uint32_t url) {
    if (sg_evidence_record(verdicts->evidence, url)->kind != SG_URL_PAGE) {
        sg_verdicts_set(verdicts, url, SG_VERDICT_OTHER);
        return;
    }
    g_auto(SgUrlPath) path;
    sg_evidence_path(verdicts->evidence, url, &path);
    g_autofree char *family = sg_url_family(&path);
    sg_verdicts_accept_page(verdicts, url, family);
}
