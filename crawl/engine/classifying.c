#include "crawl/engine/classifying.h"

#include "crawl/classify/prune.h"
#include "crawl/engine/admission.h"
#include "crawl/engine/single_requests.h"

enum { MOST_WITHHELD = 5000 };

static SgResponse *probe(const char *url, void *crawler) {
    return sg_crawler_fetch_page(crawler, url, NULL);
}

void sg_classify_begin(SgCrawler *crawler) {
    const SgCrawlOptions *options = crawler->options;
    /* A discovery lives on search results, and sees too little of each site to judge it. */
    if (options->raw || sg_crawler_is_discovery(crawler))
        return;
    bool may_stop_early = options->max_pages != SG_UNLIMITED || options->order == SG_ORDER_BEST;
    bool is_folder = crawler->starts.folder;
    crawler->classifier = sg_classifier_new(&(SgClassifierOptions){
        .builder = crawler->recorder->builder,
        .responses_fd = crawler->journal->fd,
        .roots = crawler->roots,
        .sampling = is_folder        ? SG_SAMPLE_NEVER
                    : may_stop_early ? SG_SAMPLE_AT_ONCE
                                     : SG_SAMPLE_LAST,
        .is_shard = sg_crawler_is_worker(crawler),
        .probe = options->max_pages == 1 ? NULL : probe,
        .probe_data = crawler,
    });
    crawler->withheld = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)sg_response_free);
}

bool sg_classify_withhold(SgCrawler *crawler, uint32_t url, SgResponse **response) {
    if (!crawler->classifier || !sg_classifier_is_pending(crawler->classifier, url) ||
        g_hash_table_size(crawler->withheld) == MOST_WITHHELD)
        return false;
    g_hash_table_insert(crawler->withheld, GUINT_TO_POINTER(url), g_steal_pointer(response));
    return true;
}

static void announce_verdict(SgCrawler *crawler, uint32_t url) {
    const SgResponse *response = g_hash_table_lookup(crawler->withheld, GUINT_TO_POINTER(url));
    if (response)
        sg_crawler_announce(crawler, url, response);
    else if (sg_crawler_record(crawler, url)->kind != SG_URL_PAGE)
        sg_crawler_log(crawler, url, -1);
    g_hash_table_remove(crawler->withheld, GUINT_TO_POINTER(url));
}

/* A sample that the trap guard or a rule keeps back must not leave its like waiting for ever. */
static void fetch(SgCrawler *crawler, const SgStep *step) {
    if (step->kind == SG_STEP_FOLLOW)
        sg_admit_link(crawler, step->link);
    else
        sg_admit(crawler, step->url, sg_crawler_record(crawler, step->source)->url,
                 sg_crawler_state(crawler, step->url)->stage == SG_STAGE_MET
                     ? sg_crawler_state(crawler, step->source)->depth
                     : SG_UNLIMITED);
    SgStage stage = sg_crawler_state(crawler, step->url)->stage;
    if (stage == SG_STAGE_HELD || stage == SG_STAGE_REFUSED || stage == SG_STAGE_FOREIGN)
        sg_classifier_add_response(crawler->classifier, step->url, false);
}

void sg_classify_take_steps(SgCrawler *crawler) {
    for (SgStep step; crawler->classifier && sg_classifier_next_step(crawler->classifier, &step);) {
        if (step.kind != SG_STEP_JUDGED) {
            fetch(crawler, &step);
            continue;
        }
        announce_verdict(crawler, step.url);
        if (sg_crawler_record(crawler, step.url)->kind == SG_URL_PAGE)
            sg_admit_successors(crawler, step.url);
    }
    if (crawler->classifier)
        crawler->left_out = sg_classifier_left_out(crawler->classifier);
}

bool sg_classify_advance(SgCrawler *crawler) {
    if (!crawler->classifier ||
        !sg_classifier_advance(crawler->classifier, !sg_crawler_is_running(crawler)))
        return false;
    sg_classify_take_steps(crawler);
    return true;
}

void sg_classify_finish(SgCrawler *crawler) {
    if (crawler->classifier)
        sg_classifier_conclude(crawler->classifier);
    g_clear_pointer(&crawler->classifier, sg_classifier_free);
    /* A shard keeps them for `merge`, which alone can tell what only they lead to. */
    if (!sg_crawler_is_worker(crawler))
        sg_prune_links_of_non_pages(crawler->recorder->builder);
}
