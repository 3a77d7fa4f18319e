#include "crawl/classify/classifier.h"

#include "crawl/classify/aliases.h"
#include "crawl/classify/copies.h"
#include "crawl/classify/gateways.h"
#include "crawl/classify/links.h"
#include "crawl/classify/tools.h"
#include "crawl/rules/vocabulary.h"

struct SgClassifier {
    SgClassifierOptions options;
    SgEvidence *evidence;
    SgSoft404s *soft404s;
    SgAliases *aliases;
    GArray *steps;
    unsigned steps_taken;

    /* All of URL numbers. */
    GArray *pending;
    GArray *possible_copies; /* Pages whose links need not wait for that question. */
    GArray *routed_pages;    /* Likewise, for the question whether they are aliases. */
    GArray *views;           /* The copies and tools that were fetched. */
    unsigned followed_views;
    bool may_have_gateways;
    bool has_planned_last_probes;
    uint32_t left_out;
};

static GArray *new_numbers(void) {
    return g_array_new(FALSE, FALSE, sizeof(uint32_t));
}

static uint32_t number_at(const GArray *numbers, unsigned index) {
    return g_array_index(numbers, uint32_t, index);
}

SgClassifier *sg_classifier_new(const SgClassifierOptions *options) {
    SgClassifier *classifier = g_new(SgClassifier, 1);
    SgEvidence *evidence = sg_evidence_new(options->builder, options->responses_fd);
    *classifier = (SgClassifier){
        .options = *options,
        .evidence = evidence,
        .soft404s = sg_soft404s_new(evidence, options->probe, options->probe_data),
        .aliases = sg_aliases_new(evidence),
        .routed_pages = new_numbers(),
        .steps = g_array_new(FALSE, FALSE, sizeof(SgStep)),
        .pending = new_numbers(),
        .possible_copies = new_numbers(),
        .views = new_numbers(),
    };
    return classifier;
}

void sg_classifier_free(SgClassifier *classifier) {
    if (!classifier)
        return;
    sg_soft404s_free(classifier->soft404s);
    sg_aliases_free(classifier->aliases);
    sg_evidence_free(classifier->evidence);
    g_array_unref(classifier->routed_pages);
    g_array_unref(classifier->steps);
    g_array_unref(classifier->pending);
    g_array_unref(classifier->possible_copies);
    g_array_unref(classifier->views);
    g_free(classifier);
}

static SgUrlFacts *facts_of(const SgClassifier *classifier, uint32_t url) {
    return sg_evidence_facts(classifier->evidence, url);
}

static SgUrlRecord *record_of(const SgClassifier *classifier, uint32_t url) {
    return sg_evidence_record(classifier->evidence, url);
}

static void add_step(SgClassifier *classifier, SgStep step) {
    g_array_append_val(classifier->steps, step);
}

bool sg_classifier_next_step(SgClassifier *classifier, SgStep *step) {
    if (classifier->steps_taken < classifier->steps->len) {
        *step = g_array_index(classifier->steps, SgStep, classifier->steps_taken++);
        return true;
    }
    g_array_set_size(classifier->steps, classifier->steps_taken = 0);
    return false;
}

static int compare_addresses(const void *a, const void *b, void *classifier) {
    return strcmp(record_of(classifier, *(const uint32_t *)a)->url,
                  record_of(classifier, *(const uint32_t *)b)->url);
}

static void fetch_all(SgClassifier *classifier, GArray *urls) {
    g_array_sort_with_data(urls, compare_addresses, classifier);
    for (unsigned i = 0; i < urls->len; i++) {
        uint32_t url = number_at(urls, i);
        add_step(classifier, (SgStep){SG_STEP_FETCH, url, facts_of(classifier, url)->view_of, 0});
    }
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
    return classifier->left_out;
}

/* What a URL proves about the others of its shape. */
static SgSample sample_of(const SgClassifier *classifier, uint32_t url) {
    const SgUrlFacts *facts = facts_of(classifier, url);
    const SgUrlRecord *record = record_of(classifier, url);
    if (facts->verdict == SG_VERDICT_PENDING)
        return SG_SAMPLE_SUSPECT;
    if (facts->is_found_by_tool) /* It was fetched only to see if it is content. */
        return sg_evidence_page(classifier->evidence, url) == url ? SG_SAMPLE_OTHER
                                                                  : SG_SAMPLE_TOOL;
    /* Only the whole site shows whether these are the one way to some content. */
    bool is_unsure =
        facts->verdict == SG_VERDICT_LIKELY_TOOL || facts->verdict == SG_VERDICT_SORTED_COPY;
    uint32_t end = sg_url_landing(record_of(classifier, 0), url);
    if ((is_unsure && classifier->options.is_shard) || end == SG_NONE)
        return SG_SAMPLE_OTHER;
    if (record_of(classifier, end)->kind == SG_URL_TOOL)
        return SG_SAMPLE_TOOL;
    /* /de/tea may be a copy of /en/tea only because it is not translated yet. */
    bool is_view = facts->suspicion == SG_SUSPICION_STRONG || facts->relation == SG_URL_BELOW_PAGE;
    return record->kind == SG_URL_COPY && is_view && record->redirect == facts->view_of
               ? SG_SAMPLE_COPY
               : SG_SAMPLE_OTHER;
}

static void set_verdict(SgClassifier *classifier, uint32_t url, SgVerdict verdict) {
    facts_of(classifier, url)->verdict = (uint8_t)verdict;
    if (facts_of(classifier, url)->view_of == SG_NONE)
        return;
    g_autoptr(GArray) released = new_numbers();
    sg_sampler_note(classifier->evidence->sampler, url, sample_of(classifier, url), released);
    fetch_all(classifier, released);
}

static void accept_page(SgClassifier *classifier, uint32_t url, const char *family_name) {
    SgEvidence *evidence = classifier->evidence;
    uint16_t flags = record_of(classifier, url)->flags;
    evidence->pages++;
    evidence->noindex_pages += (flags & SG_URL_NOINDEX) != 0;
    evidence->login_pages += (flags & SG_URL_LOGIN_FORM) != 0;
    SgFamily *family = sg_evidence_family(evidence, family_name);
    family->has_page = true;
    family->has_indexable_page |= !(flags & SG_URL_NOINDEX);
    classifier->may_have_gateways |= facts_of(classifier, url)->is_found_by_tool;
    if (sg_is_routed_page(record_of(classifier, url)))
        g_array_append_val(classifier->routed_pages, url);
    set_verdict(classifier, url, SG_VERDICT_PAGE);
}

static void leave_out(SgClassifier *classifier, uint32_t url, SgUrlKind kind, const char *reason) {
    SgUrlRecord *record = record_of(classifier, url);
    bool was_page = record->kind == SG_URL_PAGE;
    classifier->left_out += was_page;
    if (was_page && kind != SG_URL_BROKEN)
        g_array_append_val(classifier->views, url);
    record->kind = (uint8_t)kind;
    record->reason = reason;
    record->flags &= (uint16_t)~SG_URL_UNREACHED;
}

static bool is_start_page(const SgClassifier *classifier, uint32_t url) {
    const GArray *roots = classifier->options.roots;
    for (unsigned i = 0; i < roots->len; i++)
        if (sg_evidence_page(classifier->evidence, number_at(roots, i)) == url)
            return true;
    return false;
}

static bool judge_soft404(SgClassifier *classifier, uint32_t url) {
    sg_evidence_trim(classifier->evidence);
    if (record_of(classifier, url)->kind != SG_URL_PAGE ||
        record_of(classifier, url)->rendering == SG_RENDERING_FAILED ||
        !sg_is_soft404(classifier->soft404s, url) || is_start_page(classifier, url))
        return false;
    leave_out(classifier, url, SG_URL_BROKEN, sg_reason_text(SG_REASON_SOFT_404));
    set_verdict(classifier, url, SG_VERDICT_OTHER);
    return true;
}

static void postpone(SgClassifier *classifier, uint32_t url) {
    g_array_append_val(classifier->pending, url);
    if (record_of(classifier, url)->kind == SG_URL_PAGE)
        sg_evidence_add_peer(classifier->evidence, url);
    set_verdict(classifier, url, SG_VERDICT_PENDING);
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
    accept_page(classifier, url, family);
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
        set_verdict(classifier, url, SG_VERDICT_OTHER);
}

/* A copy is recognised by comparison with its original, which may have no link to it. */
static void ask_for_canonicals(SgClassifier *classifier, const GArray *pages) {
    for (unsigned i = 0; classifier->options.sampling != SG_SAMPLE_NEVER && i < pages->len; i++) {
        uint32_t url = number_at(pages, i);
        uint32_t canonical = record_of(classifier, url)->canonical;
        SgUrlFacts *facts = facts_of(classifier, url);
        if (canonical == SG_NONE || facts->has_asked_for_canonical || facts->is_found_by_tool ||
            facts_of(classifier, canonical)->verdict ||
            record_of(classifier, canonical)->kind != SG_URL_SKIPPED ||
            sg_judge_declared_tool(classifier->evidence, url).verdict)
            continue;
        facts->has_asked_for_canonical = true;
        sg_classifier_add_name(classifier, canonical, SG_NONE);
        add_step(classifier, (SgStep){SG_STEP_FETCH, canonical, url, 0});
    }
}

static bool judge_copy(SgClassifier *classifier, uint32_t url) {
    sg_evidence_trim(classifier->evidence);
    SgCopy copy = record_of(classifier, url)->kind == SG_URL_PAGE &&
                          record_of(classifier, url)->rendering != SG_RENDERING_FAILED
                      ? sg_judge_copy(classifier->evidence, url)
                      : (SgCopy){0};
    if (!copy.verdict)
        return false;
    leave_out(classifier, url, SG_URL_COPY, copy.reason);
    record_of(classifier, url)->redirect = copy.original;
    set_verdict(classifier, url, copy.verdict);
    return true;
}

static bool judge_tool(SgClassifier *classifier, uint32_t url,
                       SgTool (*judge)(SgEvidence *evidence, uint32_t url)) {
    sg_evidence_trim(classifier->evidence);
    if (record_of(classifier, url)->kind == SG_URL_REDIRECT || is_start_page(classifier, url))
        return false;
    SgTool tool = judge(classifier->evidence, url);
    if (!tool.verdict)
        return false;
    leave_out(classifier, url, SG_URL_TOOL, tool.reason);
    sg_note_tool(classifier->evidence, url);
    set_verdict(classifier, url, tool.verdict);
    return true;
}

static void accept_unchanged(SgClassifier *classifier, uint32_t url) {
    if (record_of(classifier, url)->kind != SG_URL_PAGE) {
        set_verdict(classifier, url, SG_VERDICT_OTHER);
        return;
    }
    g_auto(SgUrlPath) path;
    sg_evidence_path(classifier->evidence, url, &path);
    g_autofree char *family = sg_url_family(&path);
    accept_page(classifier, url, family);
}

/* Whether a wiki's namespace, which is all noindex, may yet turn out to be that of its tools. */
static bool awaits_its_namespace(SgClassifier *classifier, uint32_t url) {
    g_auto(SgUrlPath) path;
    sg_evidence_path(classifier->evidence, url, &path);
    g_autofree char *family = sg_url_family(&path);
    return sg_family_is_namespace(family) &&
           !sg_evidence_family(classifier->evidence, family)->has_indexable_page &&
           (record_of(classifier, url)->kind != SG_URL_PAGE ||
            (record_of(classifier, url)->flags & SG_URL_NOINDEX));
}

/* Whether it needs a second view of its kind, to show if its text is its own or boilerplate. */
static bool awaits_a_peer(SgClassifier *classifier, uint32_t url) {
    const SgUrlFacts *facts = facts_of(classifier, url);
    return record_of(classifier, url)->kind == SG_URL_PAGE && !facts->has_plain_link &&
           (facts->signs & SG_SIGN_COMMAND) && facts->relation != SG_URL_UNRELATED &&
           sg_evidence_peer(classifier->evidence, url) == SG_NONE;
}

/* What a URL that seems to be a page may stay pending for. */
typedef enum { FOR_NOTHING, FOR_A_PEER, FOR_A_PEER_OR_NAMESPACE } Waiting;

static bool stays_pending(SgClassifier *classifier, uint32_t url, Waiting waiting) {
    return (waiting >= FOR_A_PEER && awaits_a_peer(classifier, url)) ||
           (waiting == FOR_A_PEER_OR_NAMESPACE && awaits_its_namespace(classifier, url));
}

/* Each pass may show the next that a family is one of tools. */
static void judge_pending(SgClassifier *classifier, Waiting waiting) {
    g_autoptr(GArray) urls = classifier->pending;
    classifier->pending = new_numbers();
    g_array_sort_with_data(urls, compare_addresses, classifier);
    for (int pass = 0; pass < 4; pass++) {
        for (unsigned i = 0; i < urls->len; i++) {
            uint32_t url = number_at(urls, i);
            if (!sg_classifier_is_pending(classifier, url))
                continue;
            if (pass == 0 && !judge_tool(classifier, url, sg_judge_declared_tool))
                judge_copy(classifier, url);
            else if (pass == 1 || pass == 2)
                judge_tool(classifier, url, sg_judge_likely_tool);
            else if (pass == 3 && stays_pending(classifier, url, waiting))
                g_array_append_val(classifier->pending, url);
            else if (pass == 3)
                accept_unchanged(classifier, url);
        }
    }
    for (unsigned i = 0; i < urls->len; i++)
        if (!sg_classifier_is_pending(classifier, number_at(urls, i)))
            add_step(classifier, (SgStep){SG_STEP_JUDGED, .url = number_at(urls, i)});
}

static void probe(SgClassifier *classifier) {
    while (sg_soft404s_probe(classifier->soft404s)) {
        for (uint32_t url = 0; url < classifier->options.builder->urls->len; url++) {
            bool is_pending = sg_classifier_is_pending(classifier, url);
            if (judge_soft404(classifier, url) && !is_pending)
                add_step(classifier, (SgStep){SG_STEP_JUDGED, .url = url});
        }
    }
}

static void ask_for_pending_canonicals(SgClassifier *classifier) {
    ask_for_canonicals(classifier, classifier->pending);
}

static void judge_most_pending(SgClassifier *classifier) {
    bool has_samples = classifier->options.sampling != SG_SAMPLE_NEVER;
    judge_pending(classifier, has_samples ? FOR_A_PEER_OR_NAMESPACE : FOR_A_PEER);
}

static void judge_namespaces(SgClassifier *classifier) {
    judge_pending(classifier, FOR_A_PEER);
}

static void judge_all_pending(SgClassifier *classifier) {
    judge_pending(classifier, FOR_NOTHING);
}

static void choose_samples(SgClassifier *classifier) {
    g_autoptr(GArray) samples = new_numbers();
    sg_sampler_choose(classifier->evidence->sampler, samples);
    fetch_all(classifier, samples);
}

static void ask_for_other_canonicals(SgClassifier *classifier) {
    ask_for_canonicals(classifier, classifier->possible_copies);
}

/* Those whose canonical URL is still unknown stay: a sitemap or the folder may yet name it. */
static void judge_possible_copies(SgClassifier *classifier) {
    g_autoptr(GArray) urls = classifier->possible_copies;
    classifier->possible_copies = new_numbers();
    g_array_sort_with_data(urls, compare_addresses, classifier);
    for (unsigned i = 0; i < urls->len; i++) {
        uint32_t url = number_at(urls, i);
        uint32_t canonical = record_of(classifier, url)->canonical;
        if (judge_copy(classifier, url)) {
            classifier->may_have_gateways = true;
            add_step(classifier, (SgStep){SG_STEP_JUDGED, .url = url});
        } else if (canonical != SG_NONE &&
                   record_of(classifier, canonical)->kind == SG_URL_SKIPPED) {
            g_array_append_val(classifier->possible_copies, url);
        }
    }
}

/* The start page is the original, or else the one with the shortest address. */
static int compare_as_originals(const void *a, const void *b, void *classifier) {
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    int by_start = is_start_page(classifier, right) - is_start_page(classifier, left);
    int by_length = (int)strlen(record_of(classifier, left)->url) -
                    (int)strlen(record_of(classifier, right)->url);
    return by_start ? by_start : by_length ? by_length : compare_addresses(a, b, classifier);
}

static void judge_aliases(SgClassifier *classifier) {
    GArray *urls = classifier->routed_pages;
    g_array_sort_with_data(urls, compare_as_originals, classifier);
    for (unsigned i = 0; i < urls->len; i++) {
        uint32_t url = number_at(urls, i);
        uint32_t original = record_of(classifier, url)->kind == SG_URL_PAGE
                                ? sg_aliases_original(classifier->aliases, url)
                                : SG_NONE;
        if (original == SG_NONE)
            continue;
        leave_out(classifier, url, SG_URL_COPY, "another route shows the same page");
        record_of(classifier, url)->redirect = original;
        set_verdict(classifier, url, SG_VERDICT_COPY);
        add_step(classifier, (SgStep){SG_STEP_JUDGED, .url = url});
    }
    g_array_set_size(urls, 0);
}

static void follow_views(SgClassifier *classifier) {
    const SgLink *all = (SgLink *)classifier->options.builder->links->data;
    for (; classifier->followed_views < classifier->views->len; classifier->followed_views++) {
        uint32_t view = number_at(classifier->views, classifier->followed_views);
        const SgLink *end;
        for (const SgLink *link = sg_evidence_links(classifier->evidence, view, &end); link < end;
             link++)
            if (sg_note_link_of_view(classifier->evidence, link))
                add_step(classifier,
                         (SgStep){SG_STEP_FOLLOW, link->target, view, (uint32_t)(link - all)});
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
    if (!classifier->may_have_gateways || classifier->options.is_shard)
        return;
    g_autoptr(GArray) gateways =
        sg_find_gateways(classifier->evidence, classifier->options.roots, classifier->views);
    classifier->may_have_gateways = gateways->len > 0;
    for (unsigned i = 0; i < gateways->len; i++) {
        uint32_t url = number_at(gateways, i);
        SgUrlRecord *record = record_of(classifier, url);
        record->kind = SG_URL_PAGE;
        record->redirect = SG_NONE;
        record->reason = "";
        classifier->left_out--;
        accept_unchanged(classifier, url);
        add_step(classifier, (SgStep){SG_STEP_JUDGED, .url = url});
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
    for (size_t i = 0; !is_stopping && i < G_N_ELEMENTS(stages) && classifier->steps->len == 0; i++)
        stages[i](classifier);
    return classifier->steps->len > 0;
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
        leave_out(classifier, url, inferred == SG_SAMPLE_COPY ? SG_URL_COPY : SG_URL_TOOL,
                  "it was not requested, as all samples of its URL pattern were of this kind");
        record->redirect = inferred == SG_SAMPLE_COPY ? facts->view_of : SG_NONE;
    }
}
