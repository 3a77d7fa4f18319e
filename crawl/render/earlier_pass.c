#include "crawl/render/earlier_pass.h"

#include <unistd.h>

struct SgEarlierPass {
    SgJournal *journal;
    SgRecorder *recorder; /* Only for its records. */
    const SgCrawler *next;
};

SgEarlierPass *sg_earlier_pass_new(SgCrawler *crawler) {
    unlink(crawler->journal->path);
    SgEarlierPass *pass = g_new(SgEarlierPass, 1);
    *pass = (SgEarlierPass){g_steal_pointer(&crawler->journal), g_steal_pointer(&crawler->recorder),
                            NULL};
    return pass;
}

void sg_earlier_pass_free(SgEarlierPass *pass) {
    if (!pass)
        return;
    sg_recorder_free(pass->recorder);
    sg_journal_free(pass->journal);
    g_free(pass);
}

static SgResponse *answers_request(void *self, uint32_t url) {
    const SgEarlierPass *pass = self;
    const SgSiteBuilder *builder = pass->recorder->builder;
    uint32_t earlier = sg_site_builder_find(builder, sg_crawler_record(pass->next, url)->url);
    const SgUrlRecord *record =
        earlier == SG_NONE ? NULL : sg_site_builder_record(builder, earlier);
    SgResponse *response =
        record && record->response_offset
            ? sg_journal_read_at(pass->journal, record->url, record->response_offset)
            : NULL;
    if (!response)
        return NULL;
    response->journal_offset = 0;
    response->is_unchanged = record->flags & SG_URL_UNCHANGED;
    response->was_announced = true;
    return response;
}

void sg_earlier_pass_attach(SgEarlierPass *pass, SgCrawler *next) {
    static const SgExtensionType type = {.answers_request = answers_request};
    pass->next = next;
    sg_crawler_extend(next, &type, pass);
}
