/* The engine's side of a crawl with a query. */
#include "base/error.h"
#include "crawl/engine/crawler.h"

#include <math.h>

bool sg_focus_begin(SgCrawler *crawler, GError **error) {
    const SgCrawlOptions *options = crawler->options;
    if (options->focus.query)
        return (crawler->query = sg_focus_query_new(options, error));
    if (options->order == SG_ORDER_BEST)
        return sg_fail_usage(error, "--order best needs a --query that says what is best");
    if (options->focus.keep == SG_KEEP_RELEVANT || options->focus.synonyms)
        return sg_fail_usage(error, "--keep relevant and --synonyms need a --query");
    return true;
}

float sg_focus_priority(SgCrawler *crawler, uint32_t url) {
    if (crawler->options->order != SG_ORDER_BEST)
        return 0;
    SgUrgency urgency = sg_crawler_state(crawler, url)->urgency;
    return urgency ? SG_URGENT + (float)urgency
                   : sg_link_scorer_priority(crawler->link_scorer, url);
}

static void note_page(SgCrawler *crawler, uint32_t url, const SgPageAssessment *assessment) {
    const SgJudgement *judgement = &assessment->judgement;
    SgUrlRecord *record = sg_crawler_record(crawler, url);
    record->relevance = (uint16_t)ceilf(judgement->relevance * SG_FULL_RELEVANCE);
    record->page_class = (uint8_t)judgement->page_class;
    record->reason = sg_site_builder_keep(crawler->recorder->builder, judgement->reason);
    sg_link_scorer_learn(crawler->link_scorer, url, judgement->topicality);
    sg_link_scorer_add_links(crawler->link_scorer, url, sg_crawler_state(crawler, url)->first_link,
                             assessment);
}

bool sg_focus_note(SgCrawler *crawler, uint32_t url, SgResponse *response, GError **error) {
    SgPageAssessment *assessment = response->assessment;
    if (assessment && assessment->error) {
        g_propagate_error(error, g_steal_pointer(&assessment->error));
        return false;
    }
    uint32_t target = sg_crawler_record(crawler, url)->redirect;
    if (assessment) {
        sg_forms_judge_results(crawler, url, assessment);
        note_page(crawler, url, assessment);
    } else if (target != SG_NONE) {
        sg_link_scorer_pass_on(crawler->link_scorer, url, target);
        sg_admit_urgently(crawler, target, sg_crawler_state(crawler, url)->urgency);
    } else if (!crawler->checks_external) {
        sg_link_scorer_learn(crawler->link_scorer, url, 0);
    }
    return true;
}

static float priority_of(uint32_t url, void *crawler) {
    return sg_focus_priority(crawler, url);
}

void sg_focus_review(SgCrawler *crawler) {
    if (crawler->options->order == SG_ORDER_BEST && sg_link_scorer_review(crawler->link_scorer))
        sg_fetcher_rank(crawler->fetcher, priority_of, crawler);
}

void sg_focus_finish(SgCrawler *crawler) {
    g_autoptr(GString) reason = g_string_new(NULL);
    for (uint32_t url = 0; url < crawler->recorder->builder->urls->len; url++) {
        SgUrlRecord *record = sg_crawler_record(crawler, url);
        if (record->kind != SG_URL_PAGE) {
            record->relevance = 0;
            record->page_class = SG_CLASS_UNKNOWN;
        }
        if (crawler->options->focus.keep == SG_KEEP_RELEVANT && record->relevance == 0)
            record->source_length = 0;
        if (record->kind != SG_URL_PAGE)
            continue;
        sg_link_scorer_explain(crawler->link_scorer, url, g_string_assign(reason, record->reason));
        record->reason = sg_site_builder_keep(crawler->recorder->builder, reason->str);
    }
    g_auto(GStrv) warnings = sg_languages_warnings(crawler->query->languages);
    for (char **warning = warnings; *warning; warning++)
        sg_crawler_notice(crawler, "%s", *warning);
}
