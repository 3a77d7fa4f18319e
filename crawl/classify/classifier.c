#include "crawl/classify/classifier.h"

#include "crawl/classify/aliases.h"
#include "crawl/classify/copies.h"
#include "crawl/classify/gateways.h"
#include "crawl/classify/links.h"
#include "crawl/classify/pending.h"
#include "crawl/rules/vocabulary.h"

struct SgClassifier {
    SgClassifierOptions options;
    SgEvidence *evidence;
    SgVerdicts *verdicts;
    SgSoft404s *soft404s;
    SgAliases *aliases;

    /* Both of URL numbers. */
    GArray *pending;
    GArray *possible_copies; /* Pages whose links need not wait for that question. */
    unsigned followed_views;
    bool has_planned_last_probes;
};

SgClassifier *sg_classifier_new(const SgClassifierOptions *options) {
    SgClassifier *classifier = g_new(SgClassifier, 1);
    SgEvidence *evidence = sg_evidence_new(options->builder, options->responses_fd);
    *classifier = (SgClassifier){
        .options = *options,
        .evidence = evidence,
        .verdicts = sg_verdicts_new(evidence, options->roots, options->is_shard),
        .soft404s = sg_soft404s_new(evidence, options->probe, options->probe_data),
        .aliases = sg_aliases_new(evidence),
        .pending = sg_url_numbers_new(),
        .possible_copies = sg_url_numbers_new(),
    };
    return classifier;
}

void sg_classifier_free(SgClassifier *classifier) {
    if (!classifier)
        return;
    sg_verdicts_free(classifier->verdicts);
    sg_soft404s_free(classifier->soft404s);
    sg_aliases_free(classifier->aliases);
    sg_evidence_free(classifier->evidence);
    g_array_unref(classifier->pending);
    g_array_unref(classifier->possible_copies);
    g_free(classifier);
}

static SgUrlFacts *facts_of(const SgClassifier *classifier, uint32_t url) {
    return sg_evidence_facts(classifier->evidence, url);
}

static SgUrlRecord *record_of(const SgClassifier *classifier, uint32_t url) {
    return sg_evidence_record(classifier->evidence, url);
}

bool sg_classifier_next_step(SgClassifier *classifier, SgStep *step) {
    return sg_verdicts_next_step(classifier->verdicts, step);
}

void sg_classifier_add_link(SgClassifier *classifier, const SgLink *link) {
    const SgUrlFacts *facts = facts_of(classifier, link->target);
    if (!facts->has_plain_link && facts->verdict <= SG_VERDICT_PENDING)
        sg_note_link(classifier->evidence, link, classifier->options.sampling == SG_SAMPLE_AT_ONCE);
}

void sg_classifier_add_name(SgClassifier *classifier, uint32_t url, uint32_t source) {
    SgUrlFacts *facts = facts_of(classifier, url);
    bool is_from_tool = source != SG_NONE && facts_of(classifier, source)->is_found_by_tool;
    facts->is_found_by_tool = is_from_tool && (facts->is_found_by_tool || !facts->has_plain_link);
    facts->has_plain_link = true;
}

void sg_classifier_add_action(SgClassifier *classifier, uint32_t url) {
    sg_classifier_add_name(classifier, url, SG_NONE);
    facts_of(classifier, url)->is_action = true;
}

bool sg_classifier_holds(SgClassifier *classifier, uint32_t url) {
    return classifier->options.sampling != SG_SAMPLE_NEVER &&
           !facts_of(classifier, url)->has_plain_link &&
           sg_sampler_holds(classifier->evidence->sampler, url);
}

bool sg_classifier_is_sample(SgClassifier *classifier, uint32_t url) {
    const SgUrlFacts *facts = facts_of(classifier, url);
    return facts->suspicion == SG_SUSPICION_STRONG && !facts->has_plain_link &&
           sg_sampler_has_chosen(classifier->evidence->sampler, url);
}

bool sg_classifier_is_pending(SgClassifier *classifier, uint32_t url) {
    return facts_of(classifier, url)->verdict == SG_VERDICT_PENDING;
}

uint32_t sg_classifier_left_out(const SgClassifier *classifier) {
    return classifier->verdicts->left_out;
}

static bool judge_soft404(SgClassifier *classifier, uint32_t url) {
    sg_evidence_trim(classifier->evidence);
    if (record_of(classifier, url)->kind != SG_URL_PAGE ||
        record_of(classifier, url)->rendering == SG_RENDERING_FAILED ||
        !sg_is_soft404(classifier->soft404s, url) ||
        sg_verdicts_is_start_page(classifier->verdicts, url))
        return false;
    sg_verdicts_leave_out(classifier->verdicts, url, SG_URL_BROKEN,
                          sg_reason_text(SG_REASON_SOFT_404));
    sg_verdicts_set(classifier->verdicts, url, SG_VERDICT_OTHER);
    return true;
}

static void postpone(SgClassifier *classifier, uint32_t url) {
    g_array_append_val(classifier->pending, url);
    if (record_of(classifier, url)->kind == SG_URL_PAGE)
        sg_evidence_add_peer(classifier->evidence, url);
    sg_verdicts_set(classifier->verdicts, url, SG_VERDICT_PENDING);
}

/* An application often keeps one title on all its pages. */
static bool says_not_found(SgClassifier *classifier, uint32_t url) {
    const SgUrlRecord *record = record_of(classifier, url);
    return sg_says_not_found(record->title) ||
           (sg_is_routed_page(record) &&
            sg_says_not_found(sg_evidence_digest(classifier->evidence, url)->heading->str));
}

static void add_page(SgClassifier *classifier, uint32_t url, bool is_start) {
    SgEvidence *evidence = classifier->evidence;
    g_auto(SgUrlPath) path;
    sg_evidence_path(evidence, url, &path);
    g_autofree char *family = sg_url_family(&path);
    unsigned signs = sg_url_signs(&path);
    const SgUrlFacts *facts = facts_of(classifier, url);
    bool may_be_tool = !is_start && sg_may_be_tool(evidence, url, signs, family);
    bool may_be_missing = !is_start && !(signs & SG_SIGN_COMMAND) &&
                          ((may_be_tool && !facts->relation && !facts->is_found_by_tool &&
                            sg_evidence_is_noindex(evidence, url)) ||
                           says_not_found(classifier, url));
    bool awaits_probe = sg_soft404s_plan_for_host(classifier->soft404s, url);
    awaits_probe |= may_be_missing && sg_soft404s_plan_beside(classifier->soft404s, url);
    bool may_be_copy = sg_may_be_copy(evidence, url, signs);
    if (may_be_tool || awaits_probe ||
        (may_be_copy && facts->suspicion && !facts->has_plain_link)) {
        postpone(classifier, url);
        return;
    }
    if (may_be_copy)
        g_array_append_val(classifier->possible_copies, url);
    sg_verdicts_accept_page(classifier->verdicts, url, family);
}

void sg_classifier_add_response(SgClassifier *classifier, uint32_t url, bool is_start) {
    const SgUrlRecord *record = record_of(classifier, url);
    const SgUrlFacts *facts = facts_of(classifier, url);
    bool may_be_view =
        record->kind == SG_URL_REDIRECT || (record->kind == SG_URL_BROKEN && record->status != 0);
    if (record->kind == SG_URL_PAGE && !judge_soft404(classifier, url))
        add_page(classifier, url, is_start);
    else if (may_be_view && facts->view_of != SG_NONE && !facts->has_plain_link)
        postpone(classifier, url);
    else
        sg_verdicts_set(classifier->verdicts, url, SG_VERDICT_OTHER);
}

/* A copy is recognised by comparison with its original, which may have no link to it. */
static void ask_for_canonicals(SgClassifier *classifier, const GArray *pages) {
    for (unsigned i = 0; classifier->options.sampling != SG_SAMPLE_NEVER && i < pages->len; i++) {
        uint32_t url = sg_url_number_at(pages, i);
        uint32_t canonical = record_of(classifier, url)->canonical;
        SgUrlFacts *facts = facts_of(classifier, url);
        if (canonical == SG_NONE || facts->has_asked_for_canonical || facts->is_found_by_tool ||
            facts_of(classifier, canonical)->verdict ||
            record_of(classifier, canonical)->kind != SG_URL_SKIPPED ||
            sg_judge_declared_tool(classifier->evidence, url).verdict)
            continue;
        facts->has_asked_for_canonical = true;
        sg_classifier_add_name(classifier, canonical, SG_NONE);
        sg_verdicts_add_step(classifier->verdicts, (SgStep){SG_STEP_FETCH, canonical, url, 0});
    }
}

static void probe(SgClassifier *classifier) {
    while (sg_soft404s_probe(classifier->soft404s)) {
        for (uint32_t url = 0; url < classifier->options.builder->urls->len; url++) {
            bool is_pending = sg_classifier_is_pending(classifier, url);
            if (judge_soft404(classifier, url) && !is_pending)
                sg_verdicts_add_step(classifier->verdicts, (SgStep){SG_STEP_JUDGED, .url = url});
        }
    }
}

static void ask_for_pending_canonicals(SgClassifier *classifier) {
    ask_for_canonicals(classifier, classifier->pending);
}

static void judge_most_pending(SgClassifier *classifier) {
    bool has_samples = classifier->options.sampling != SG_SAMPLE_NEVER;
    sg_judge_pending(classifier->verdicts, classifier->pending,
                     has_samples ? SG_WAIT_FOR_A_PEER_OR_NAMESPACE : SG_WAIT_FOR_A_PEER);
}

static void judge_namespaces(SgClassifier *classifier) {
    sg_judge_pending(classifier->verdicts, classifier->pending, SG_WAIT_FOR_A_PEER);
}

static void judge_all_pending(SgClassifier *classifier) {
    sg_judge_pending(classifier->verdicts, classifier->pending, SG_WAIT_FOR_NOTHING);
}

static void choose_samples(SgClassifier *classifier) {
    g_autoptr(GArray) samples = sg_url_numbers_new();
    sg_sampler_choose(classifier->evidence->sampler, samples);
    sg_verdicts_fetch(classifier->verdicts, samples);
}

static void ask_for_other_canonicals(SgClassifier *classifier) {
    ask_for_canonicals(classifier, classifier->possible_copies);
}

/* Those whose canonical URL is still unknown stay: a sitemap or the folder may yet name it. */
static void judge_possible_copies(SgClassifier *classifier) {
    g_autoptr(GArray) urls = classifier->possible_copies;
    classifier->possible_copies = sg_url_numbers_new();
    sg_verdicts_sort(classifier->verdicts, urls);
    for (unsigned i = 0; i < urls->len; i++) {
        uint32_t url = sg_url_number_at(urls, i);
        uint32_t canonical = record_of(classifier, url)->canonical;
        if (sg_verdicts_judge_copy(classifier->verdicts, url)) {
            classifier->verdicts->may_have_gateways = true;
            sg_verdicts_add_step(classifier->verdicts, (SgStep){SG_STEP_JUDGED, .url = url});
        } else if (canonical != SG_NONE &&
                   record_of(classifier, canonical)->kind == SG_URL_SKIPPED) {
            g_array_append_val(classifier->possible_copies, url);
        }
    }
}

/* The start page is the original, or else the one with the shortest address. */
static int compare_as_originals(const void *a, const void *b, void *data) {
    const SgClassifier *classifier = data;
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    int by_start = sg_verdicts_is_start_page(classifier->verdicts, right) -
                   sg_verdicts_is_start_page(classifier->verdicts, left);
    int by_length = (int)strlen(record_of(classifier, left)->url) -
                    (int)strlen(record_of(classifier, right)->url);
    return by_start ? by_start
           : by_length
               ? by_length
               : strcmp(record_of(classifier, left)->url, record_of(classifier, right)->url);
}

static void judge_aliases(SgClassifier *classifier) {
    GArray *urls = classifier->verdicts->routed_pages;
    g_array_sort_with_data(urls, compare_as_originals, classifier);
    for (unsigned i = 0; i < urls->len; i++) {
        uint32_t url = sg_url_number_at(urls, i);
        uint32_t original = record_of(classifier, url)->kind == SG_URL_PAGE
                                ? sg_aliases_original(classifier->aliases, url)
                                : SG_NONE;
        if (original == SG_NONE)
            continue;
        sg_verdicts_leave_out(classifier->verdicts, url, SG_URL_COPY,
                              "another route shows the same page");
        record_of(classifier, url)->redirect = original;
        sg_verdicts_set(classifier->verdicts, url, SG_VERDICT_COPY);
        sg_verdicts_add_step(classifier->verdicts, (SgStep){SG_STEP_JUDGED, .url = url});
    }
    g_array_set_size(urls, 0);
}

static void follow_views(SgClassifier *classifier) {
    const SgLink *all = (SgLink *)classifier->options.builder->links->data;
    for (; classifier->followed_views < classifier->verdicts->views->len;
         classifier->followed_views++) {
        uint32_t view = sg_url_number_at(classifier->verdicts->views, classifier->followed_views);
        const SgLink *end;
        for (const SgLink *link = sg_evidence_links(classifier->evidence, view, &end); link < end;
             link++)
            if (sg_note_link_of_view(classifier->evidence, link))
                sg_verdicts_add_step(classifier->verdicts, (SgStep){SG_STEP_FOLLOW, link->target,
                                                                    view, (uint32_t)(link - all)});
    }
}

static void send_last_probes(SgClassifier *classifier) {
    if (!classifier->has_planned_last_probes) {
        sg_soft404s_plan_for_scripts(classifier->soft404s);
        probe(classifier); /* These go first, as the number of probes is limited. */
        sg_soft404s_plan_beside_twins(classifier->soft404s);
    }
    classifier->has_planned_last_probes = true;
    probe(classifier);
}

static void restore_gateways(SgClassifier *classifier) {
    if (!classifier->verdicts->may_have_gateways || classifier->options.is_shard)
        return;
    g_autoptr(GArray) gateways = sg_find_gateways(classifier->evidence, classifier->options.roots,
                                                  classifier->verdicts->views);
    classifier->verdicts->may_have_gateways = gateways->len > 0;
    for (unsigned i = 0; i < gateways->len; i++) {
        uint32_t url = sg_url_number_at(gateways, i);
        SgUrlRecord *record = record_of(classifier, url);
        record->kind = SG_URL_PAGE;
        record->redirect = SG_NONE;
        record->reason = "";
        classifier->verdicts->left_out--;
        sg_verdicts_accept(classifier->verdicts, url);
        sg_verdicts_add_step(classifier->verdicts, (SgStep){SG_STEP_JUDGED, .url = url});
    }
}

bool sg_classifier_advance(SgClassifier *classifier, bool is_stopping) {
    /* A stage comes only when those before it have found nothing more to crawl. */
    static void (*const stages[])(SgClassifier * classifier) = {
        probe,
        ask_for_pending_canonicals,
        judge_most_pending,
        choose_samples,
        judge_namespaces,
        judge_all_pending,
        ask_for_other_canonicals,
        judge_possible_copies,
        follow_views,
        send_last_probes,
        judge_aliases,
        restore_gateways,
    };
    if (is_stopping)
        judge_all_pending(classifier);
    for (size_t i = 0;
         !is_stopping && i < G_N_ELEMENTS(stages) && classifier->verdicts->steps->len == 0; i++)
        stages[i](classifier);
    return classifier->verdicts->steps->len > 0;
}

void sg_classifier_conclude(SgClassifier *classifier) {
    for (uint32_t url = 0; url < classifier->options.builder->urls->len; url++) {
        const SgUrlFacts *facts = facts_of(classifier, url);
        SgUrlRecord *record = record_of(classifier, url);
        if (facts->view_of == SG_NONE || facts->has_plain_link || facts->verdict ||
            record->kind != SG_URL_SKIPPED || *record->reason)
            continue;
        SgSample inferred = sg_sampler_infer(classifier->evidence->sampler, url);
        if (inferred == SG_SAMPLE_UNFETCHED)
            continue;
        sg_verdicts_leave_out(
            classifier->verdicts, url, inferred == SG_SAMPLE_COPY ? SG_URL_COPY : SG_URL_TOOL,
            "it was not requested, as all samples of its URL pattern were of this kind");
        record->redirect = inferred == SG_SAMPLE_COPY ? facts->view_of : SG_NONE;
    }
}
