#include "crawl/focus/focused_crawl.h"

#include "base/error.h"
#include "crawl/engine/admission.h"
#include "graph/documents.h"

#include <math.h>

bool sg_focus_init(SgFocus *focus, const SgCrawlOptions *options, GError **error) {
    if (options->focus.query)
        return (focus->query = sg_focus_query_new(options, error));
    if (options->order == SG_ORDER_BEST)
        return sg_fail_usage(error, "`order` best needs a `query` that says what is best");
    if (options->focus.keep == SG_KEEP_RELEVANT || options->focus.synonyms)
        return sg_fail_usage(error, "`keep` relevant and `synonyms` need a `query`");
    return true;
}

void sg_focus_clear(SgFocus *focus) {
    sg_link_scorer_free(focus->link_scorer);
    sg_focus_query_free(focus->query);
}

static float priority(void *self, uint32_t url) {
    return sg_link_scorer_priority(((SgFocus *)self)->link_scorer, url);
}

/* Requests that start together cannot learn from each other, so they may use only a small part of
 * the page limit. */
static bool is_full(void *self) {
    enum { LEAST_ROUNDS = 8 };
    const SgCrawler *crawler = ((SgFocus *)self)->crawler;
    return crawler->options->order == SG_ORDER_BEST && !crawler->options->discovery.is_on &&
           crawler->at_stage[SG_STAGE_FETCHING] >= MAX(1, crawler->max_pages / LEAST_ROUNDS);
}

/* The results of a site's search repeat the query whether or not they have found anything. */
static void classify_as_results_page(SgPageAssessment *assessment) {
    g_free(assessment->judgement.reason);
    assessment->judgement = (SgJudgement){
        .term_score = assessment->judgement.term_score,
        .page_class = SG_CLASS_HUB,
        .reason = g_strdup("it lists the results of the site's search"),
    };
}

static void record_assessment(SgFocus *focus, uint32_t url, const SgPageAssessment *assessment) {
    SgCrawler *crawler = focus->crawler;
    const SgJudgement *judgement = &assessment->judgement;
    SgUrlRecord *record = sg_crawler_record(crawler, url);
    record->relevance = (uint16_t)ceilf(judgement->relevance * SG_FULL_RELEVANCE);
    record->page_class = (uint8_t)judgement->page_class;
    /* That a document is partly unread must not be lost. */
    bool keeps_reason = record->kind == SG_URL_FILE && *record->reason;
    g_autofree char *reason =
        keeps_reason ? g_strjoin("; ", record->reason, judgement->reason, NULL) : NULL;
    record->reason =
        sg_site_builder_keep(crawler->recorder->builder, reason ? reason : judgement->reason);
    sg_link_scorer_learn(focus->link_scorer, url, judgement->topicality);
    sg_link_scorer_add_links(focus->link_scorer, url, sg_crawler_state(crawler, url)->first_link,
                             assessment);
}

/* Fails if a regular expression exceeded its step limit. */
static bool on_response(void *self, uint32_t url, SgResponse *response, GError **error) {
    SgFocus *focus = self;
    SgCrawler *crawler = focus->crawler;
    SgPageAssessment *assessment = response->assessment;
    if (assessment && assessment->error) {
        g_propagate_error(error, g_steal_pointer(&assessment->error));
        return false;
    }
    uint32_t target = sg_crawler_record(crawler, url)->redirect;
    if (assessment) {
        if (sg_crawler_state(crawler, url)->results_page)
            classify_as_results_page(assessment);
        record_assessment(focus, url, assessment);
    } else if (target != SG_NONE) {
        sg_link_scorer_add_redirect(focus->link_scorer, url, target);
        sg_admit_urgently(crawler, target, sg_crawler_state(crawler, url)->urgency);
    } else if (!crawler->checks_external) {
        sg_link_scorer_learn(focus->link_scorer, url, 0);
    }
    return true;
}

static float priority_of(uint32_t url, void *crawler) {
    return sg_url_priority(crawler, url);
}

/* Reorders the frontiers by the updated scores, if that is due. */
static int64_t rerank_if_due(void *self) {
    SgFocus *focus = self;
    if (focus->crawler->options->order == SG_ORDER_BEST &&
        sg_link_scorer_update_if_due(focus->link_scorer))
        sg_fetcher_rank(focus->crawler->fetcher, priority_of, focus->crawler);
    return INT64_MAX;
}

void sg_focus_attach(SgFocus *focus, SgCrawler *crawler) {
    static const SgExtensionType type = {.priority = priority,
                                         .is_full = is_full,
                                         .on_response = on_response,
                                         .poll = rerank_if_due};
    focus->crawler = crawler;
    focus->link_scorer =
        sg_link_scorer_new(crawler->recorder->builder, sg_crawl_reads_documents(crawler->options));
    sg_crawler_extend(crawler, &type, focus);
}

void sg_focus_finish(SgFocus *focus) {
    SgCrawler *crawler = focus->crawler;
    g_autoptr(GString) reason = g_string_new(NULL);
    for (uint32_t url = 0; url < crawler->recorder->builder->urls->len; url++) {
        SgUrlRecord *record = sg_crawler_record(crawler, url);
        bool is_judged = record->kind == SG_URL_PAGE || sg_url_is_document(record);
        if (!is_judged) {
            record->relevance = 0;
            record->page_class = SG_CLASS_UNKNOWN;
        }
        if (crawler->options->focus.keep == SG_KEEP_RELEVANT && record->relevance == 0)
            record->source_length = 0;
        if (!is_judged)
            continue;
        sg_link_scorer_explain(focus->link_scorer, url, g_string_assign(reason, record->reason));
        record->reason = sg_site_builder_keep(crawler->recorder->builder, reason->str);
    }
    g_auto(GStrv) warnings = sg_languages_warnings(focus->query->languages);
    for (char **warning = warnings; *warning; warning++)
        sg_crawler_notice(crawler, "%s", *warning);
}
