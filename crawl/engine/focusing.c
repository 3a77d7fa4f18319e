/* The engine's side of a crawl with a query. */
#include "base/error.h"
#include "crawl/engine/engine.h"

#include <math.h>

bool sg_focus_begin(SgEngine *engine, GError **error) {
    const SgCrawlOptions *options = engine->options;
    if (options->focus.query)
        return (engine->query = sg_focus_query_new(options, error));
    if (options->order == SG_ORDER_BEST)
        return sg_fail_usage(error, "--order best needs a --query that says what is best");
    if (options->focus.keep == SG_KEEP_RELEVANT || options->focus.synonyms)
        return sg_fail_usage(error, "--keep relevant and --synonyms need a --query");
    return true;
}

float sg_focus_priority(SgEngine *engine, uint32_t url) {
    if (engine->options->order != SG_ORDER_BEST)
        return 0;
    SgUrgency urgency = sg_engine_state(engine, url)->urgency;
    return urgency ? SG_URGENT + (float)urgency : sg_leads_priority(engine->leads, url);
}

static void note_page(SgEngine *engine, uint32_t url, const SgReading *reading) {
    const SgJudgement *judgement = &reading->judgement;
    SgUrlRecord *record = sg_engine_record(engine, url);
    record->relevance = (uint16_t)ceilf(judgement->relevance * SG_FULL_RELEVANCE);
    record->page_class = (uint8_t)judgement->page_class;
    record->reason = sg_site_builder_keep(engine->recorder->builder, judgement->reason);
    sg_leads_learn(engine->leads, url, judgement->devotion);
    sg_leads_add_links(engine->leads, url, sg_engine_state(engine, url)->first_link, reading);
}

bool sg_focus_note(SgEngine *engine, uint32_t url, SgResponse *response, GError **error) {
    SgReading *reading = response->reading;
    if (reading && reading->error) {
        g_propagate_error(error, g_steal_pointer(&reading->error));
        return false;
    }
    uint32_t target = sg_engine_record(engine, url)->redirect;
    if (reading) {
        sg_forms_judge_results(engine, url, reading);
        note_page(engine, url, reading);
    } else if (target != SG_NONE) {
        sg_leads_pass_on(engine->leads, url, target);
        sg_admit_urgently(engine, target, sg_engine_state(engine, url)->urgency);
    } else if (!engine->checks_external) {
        sg_leads_learn(engine->leads, url, 0);
    }
    return true;
}

static float priority_of(uint32_t url, void *engine) {
    return sg_focus_priority(engine, url);
}

void sg_focus_review(SgEngine *engine) {
    if (engine->options->order == SG_ORDER_BEST && sg_leads_review(engine->leads))
        sg_fetcher_rank(engine->fetcher, priority_of, engine);
}

void sg_focus_finish(SgEngine *engine) {
    g_autoptr(GString) reason = g_string_new(NULL);
    for (uint32_t url = 0; url < engine->recorder->builder->urls->len; url++) {
        SgUrlRecord *record = sg_engine_record(engine, url);
        if (record->kind != SG_URL_PAGE) {
            record->relevance = 0;
            record->page_class = SG_CLASS_UNKNOWN;
        }
        if (engine->options->focus.keep == SG_KEEP_RELEVANT && record->relevance == 0)
            record->source_length = 0;
        if (record->kind != SG_URL_PAGE)
            continue;
        sg_leads_explain(engine->leads, url, g_string_assign(reason, record->reason));
        record->reason = sg_site_builder_keep(engine->recorder->builder, reason->str);
    }
    g_auto(GStrv) warnings = sg_languages_warnings(engine->query->languages);
    for (char **warning = warnings; *warning; warning++)
        sg_engine_notice(engine, "%s", *warning);
}
