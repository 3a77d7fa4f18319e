/* The engine's side of telling pages from copies, tools and soft 404s. */
#include "crawl/classify/prune.h"
#include "crawl/engine/engine.h"

enum { MOST_WITHHELD = 5000 };

static SgResponse *probe(const char *url, void *engine) {
    return sg_engine_fetch_page(engine, url, NULL);
}

void sg_classify_begin(SgEngine *engine) {
    const SgCrawlOptions *options = engine->options;
    /* A discovery lives on search results, and sees too little of each site to judge it. */
    if (options->raw || engine->discovery)
        return;
    bool may_stop_early = options->max_pages != SG_UNLIMITED || options->order == SG_ORDER_BEST;
    bool is_folder = engine->starts.folder;
    engine->classifier = sg_classifier_new(&(SgClassifierOptions){
        .builder = engine->recorder->builder,
        .responses_fd = engine->journal->fd,
        .roots = engine->roots,
        .sampling = is_folder        ? SG_SAMPLE_NEVER
                    : may_stop_early ? SG_SAMPLE_AT_ONCE
                                     : SG_SAMPLE_LAST,
        .is_shard = engine->sharing.exchange,
        .probe = is_folder || options->max_pages == 1 ? NULL : probe,
        .probe_data = engine,
    });
    engine->withheld = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)sg_response_free);
}

bool sg_classify_withhold(SgEngine *engine, uint32_t url, SgResponse **response) {
    if (!engine->classifier || !sg_classifier_is_pending(engine->classifier, url) ||
        g_hash_table_size(engine->withheld) == MOST_WITHHELD)
        return false;
    g_hash_table_insert(engine->withheld, GUINT_TO_POINTER(url), g_steal_pointer(response));
    return true;
}

static void announce_verdict(SgEngine *engine, uint32_t url) {
    const SgResponse *response = g_hash_table_lookup(engine->withheld, GUINT_TO_POINTER(url));
    if (response)
        sg_engine_announce(engine, url, response);
    else if (sg_engine_record(engine, url)->kind != SG_URL_PAGE)
        sg_engine_log(engine, url, -1);
    g_hash_table_remove(engine->withheld, GUINT_TO_POINTER(url));
}

/* A sample that the trap guard or a rule keeps back must not leave its like waiting for ever. */
static void fetch(SgEngine *engine, const SgStep *step) {
    if (step->kind == SG_STEP_FOLLOW)
        sg_admit_link(engine, step->link);
    else
        sg_admit(engine, step->url, sg_engine_record(engine, step->source)->url,
                 sg_engine_state(engine, step->url)->stage == SG_STAGE_MET
                     ? sg_engine_state(engine, step->source)->depth
                     : SG_UNLIMITED);
    SgStage stage = sg_engine_state(engine, step->url)->stage;
    if (stage == SG_STAGE_HELD || stage == SG_STAGE_REFUSED || stage == SG_STAGE_FOREIGN)
        sg_classifier_add_response(engine->classifier, step->url, false);
}

void sg_classify_take_steps(SgEngine *engine) {
    for (SgStep step; engine->classifier && sg_classifier_next_step(engine->classifier, &step);) {
        if (step.kind != SG_STEP_JUDGED) {
            fetch(engine, &step);
            continue;
        }
        announce_verdict(engine, step.url);
        if (sg_engine_record(engine, step.url)->kind == SG_URL_PAGE)
            sg_admit_successors(engine, step.url);
    }
    if (engine->classifier)
        engine->left_out = sg_classifier_left_out(engine->classifier);
}

bool sg_classify_advance(SgEngine *engine) {
    if (!engine->classifier ||
        !sg_classifier_advance(engine->classifier, !sg_engine_is_running(engine)))
        return false;
    sg_classify_take_steps(engine);
    return true;
}

void sg_classify_finish(SgEngine *engine) {
    if (engine->classifier)
        sg_classifier_conclude(engine->classifier);
    g_clear_pointer(&engine->classifier, sg_classifier_free);
    /* A shard keeps them for `merge`, which alone can tell what only they lead to. */
    if (!engine->sharing.exchange)
        sg_prune_links_of_non_pages(engine->recorder->builder);
}
