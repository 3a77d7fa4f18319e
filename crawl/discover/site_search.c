#include "crawl/discover/site_search.h"

#include "crawl/discover/results_pagination.h"
#include "crawl/discover/search_form.h"
#include "crawl/engine/admission.h"

void sg_site_search_init(SgSiteSearch *search, SgCrawler *crawler, SgHostBudget *budget) {
    *search = (SgSiteSearch){crawler, budget, g_hash_table_new(NULL, NULL),
                             g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref)};
}

void sg_site_search_clear(SgSiteSearch *search) {
    g_hash_table_unref(search->queries);
    g_ptr_array_unref(search->forms);
}

static void submit(SgSiteSearch *search, const SgSiteQuery *query, const SgUrlState *page,
                   bool is_trusted) {
    SgCrawler *crawler = search->crawler;
    g_autoptr(GString) identity = g_string_new(query->url);
    sg_url_identify(identity, NULL);
    uint32_t url = sg_recorder_url(crawler->recorder, identity->str);
    SgUrlState *state = sg_crawler_state(crawler, url);
    if (state->stage >= SG_STAGE_FETCHING)
        return;
    state->results_page = 1;
    state->is_trusted |= is_trusted;
    g_hash_table_insert(search->queries, GUINT_TO_POINTER(url), (void *)query);
    sg_admit_urgently(crawler, url, SG_URGENCY_SEARCH);
    sg_admit(crawler, url, NULL, page->depth);
}

void sg_site_search_prepare(const SgSiteSearch *search, uint32_t url,
                            SgFetchRequest *fetch_request) {
    const SgSiteQuery *query = g_hash_table_lookup(search->queries, GUINT_TO_POINTER(url));
    if (query) {
        fetch_request->address = query->address;
        fetch_request->form = query->form;
    }
}

/* The URL may have been refused before, since page 1 links to page 3 before page 2 is read. */
static void queue_next_page(SgCrawler *crawler, uint32_t url, unsigned number) {
    SgUrlState *state = sg_crawler_state(crawler, url);
    if (state->results_page && state->stage == SG_STAGE_REFUSED) {
        sg_crawler_record(crawler, url)->reason = "";
        sg_crawler_set_stage(crawler, url, SG_STAGE_MET);
    }
    state->results_page = (uint8_t)number;
    sg_admit_urgently(crawler, url, SG_URGENCY_NEXT_RESULTS);
}

static void refuse_other_view(SgCrawler *crawler, uint32_t url) {
    SgUrlState *state = sg_crawler_state(crawler, url);
    state->results_page = UINT8_MAX;
    if (state->stage == SG_STAGE_MET) {
        sg_crawler_record(crawler, url)->reason =
            "it is a further page or view of a search's results";
        sg_crawler_set_stage(crawler, url, SG_STAGE_REFUSED);
    }
}

/* A result is a link in the page's content that is new, or whose text matches the query. */
static bool is_result(const SgLink *link, const SgUrlState *target, SgLinkMatch match) {
    return !(link->flags & SG_LINK_IN_TEMPLATE) &&
           (target->stage == SG_STAGE_MET || match.anchor > 0);
}

static void follow_results(SgCrawler *crawler, uint32_t url, const SgPageAssessment *assessment) {
    const SgSiteBuilder *builder = crawler->recorder->builder;
    SgUrlState page = *sg_crawler_state(crawler, url);
    const char *own = sg_crawler_record(crawler, url)->url;
    bool wants_next = page.results_page < MIN(crawler->options->discovery.result_pages, UINT8_MAX);
    for (uint32_t i = page.first_link; i < builder->links->len; i++) {
        const SgLink *link = &g_array_index(builder->links, SgLink, i);
        const SgUrlState *state = sg_crawler_state(crawler, link->target);
        const char *target = sg_crawler_record(crawler, link->target)->url;
        if (state->stage >= SG_STAGE_FETCHING || (state->results_page && state->urgency))
            continue;
        bool is_next = sg_is_next_results_page(own, page.results_page, target,
                                               builder->texts->pdata[link->anchor]);
        if (is_next && wants_next)
            queue_next_page(crawler, link->target, page.results_page + 1U);
        else if (is_next || sg_is_other_view(own, target))
            refuse_other_view(crawler, link->target);
        else if (!state->results_page &&
                 is_result(link, state, assessment->link_matches[i - page.first_link]))
            sg_admit_urgently(crawler, link->target, SG_URGENCY_RESULT);
        wants_next &= !is_next;
    }
}

void sg_site_search_on_response(SgSiteSearch *search, uint32_t url, const SgResponse *response) {
    SgCrawler *crawler = search->crawler;
    SgUrlState page = *sg_crawler_state(crawler, url);
    uint32_t target = sg_crawler_record(crawler, url)->redirect;
    if (target != SG_NONE && page.results_page)
        sg_crawler_state(crawler, target)->results_page = page.results_page;
    const SgPageAssessment *assessment = response->assessment;
    if (assessment && page.results_page)
        follow_results(crawler, url, assessment);
    SgHostState *host = sg_host_budget_find(search->budget, sg_crawler_record(crawler, url)->url);
    if (!assessment || !assessment->searches || host->is_searched || page.results_page)
        return;
    host->wants_post = assessment->searches->len == 0;
    if (host->wants_post)
        return;
    host->is_searched = true;
    g_ptr_array_add(search->forms, g_ptr_array_ref(assessment->searches));
    for (unsigned i = 0; i < assessment->searches->len; i++)
        submit(search, assessment->searches->pdata[i], &page, response->is_private);
}

void sg_site_search_finish(const SgSiteSearch *search) {
    const SgCrawler *crawler = search->crawler;
    unsigned count = 0;
    const char *example = NULL;
    GHashTableIter hosts;
    g_hash_table_iter_init(&hosts, search->budget->hosts);
    for (void *name, *host; g_hash_table_iter_next(&hosts, &name, &host);)
        if (((SgHostState *)host)->wants_post && (count++ == 0 || strcmp(name, example) < 0))
            example = name;
    if (count == 1)
        sg_crawler_notice(crawler, "the search form of %s uses POST; `post-forms` sends it",
                          example);
    else if (count > 1)
        sg_crawler_notice(
            crawler, "the search forms of %u sites such as %s use POST; `post-forms` sends them",
            count, example);
}
