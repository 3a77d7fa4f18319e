#include "crawl/classify/recorded.h"

#include "crawl/classify/classifier.h"
#include "crawl/classify/prune.h"

typedef struct {
    SgSiteBuilder *builder;
    SgClassifier *classifier;
    uint32_t *first_links;
    bool *is_queued;
    GQueue queue;
} Replay;

static void enqueue(Replay *replay, uint32_t url) {
    if (!replay->is_queued[url])
        g_queue_push_tail(&replay->queue, GUINT_TO_POINTER(url));
    replay->is_queued[url] = true;
}

static void follow_links(Replay *replay, uint32_t url) {
    const GArray *links = replay->builder->links;
    if (sg_site_builder_record(replay->builder, url)->kind != SG_URL_PAGE ||
        sg_classifier_is_pending(replay->classifier, url))
        return;
    for (uint32_t i = replay->first_links[url];
         i < links->len && g_array_index(links, SgLink, i).source == url; i++) {
        const SgLink *link = &g_array_index(links, SgLink, i);
        if (sg_site_builder_record(replay->builder, link->target)->kind == SG_URL_EXTERNAL)
            continue;
        sg_classifier_add_link(replay->classifier, link);
        enqueue(replay, link->target);
    }
}

static void visit(Replay *replay, uint32_t url) {
    const SgUrlRecord *record = sg_site_builder_record(replay->builder, url);
    if (record->kind == SG_URL_REDIRECT && record->redirect != SG_NONE) {
        sg_classifier_add_name(replay->classifier, record->redirect, url);
        enqueue(replay, record->redirect);
    }
    sg_classifier_add_response(replay->classifier, url, record->flags & SG_URL_START);
    follow_links(replay, url);
}

static void run(Replay *replay) {
    do {
        for (SgStep step; sg_classifier_next_step(replay->classifier, &step);)
            (step.kind == SG_STEP_JUDGED ? follow_links : enqueue)(replay, step.url);
        while (replay->queue.length > 0)
            visit(replay, GPOINTER_TO_UINT(g_queue_pop_head(&replay->queue)));
    } while (sg_classifier_advance(replay->classifier, false));
}

void sg_classify_recorded(SgSiteBuilder *builder, int responses_fd, const GArray *roots) {
    uint32_t count = builder->urls->len;
    g_autoptr(SgClassifier) classifier = sg_classifier_new(
        &(SgClassifierOptions){builder, responses_fd, roots, .sampling = SG_SAMPLE_NEVER});
    g_autofree uint32_t *first_links = g_new(uint32_t, count + 1);
    g_autofree bool *is_queued = g_new0(bool, count + 1);
    memset(first_links, 0xFF, sizeof *first_links * count);
    for (uint32_t i = builder->links->len; i-- > 0;)
        first_links[g_array_index(builder->links, SgLink, i).source] = i;
    for (uint32_t url = 0; url < count; url++) { /* A shard has judged them by its part alone. */
        SgUrlRecord *record = sg_site_builder_record(builder, url);
        if ((record->kind == SG_URL_COPY || record->kind == SG_URL_TOOL) && record->source_length) {
            record->kind = SG_URL_PAGE;
            record->redirect = SG_NONE;
            record->reason = "";
        }
    }

    Replay replay = {builder, classifier, first_links, is_queued, G_QUEUE_INIT};
    for (unsigned i = 0; i < roots->len; i++)
        enqueue(&replay, g_array_index(roots, uint32_t, i));
    run(&replay);
    /* Indexable pages go first, since the others are judged against them. */
    for (int with_noindex = false; with_noindex <= true; with_noindex++) {
        for (uint32_t url = 0; url < count; url++) {
            const SgUrlRecord *record = sg_site_builder_record(builder, url);
            if (record->kind == SG_URL_PAGE && (with_noindex || !(record->flags & SG_URL_NOINDEX)))
                enqueue(&replay, url);
        }
        run(&replay);
    }
    sg_prune_links_of_non_pages(builder);
}
