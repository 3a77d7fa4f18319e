#include "crawl/discover/site_search.h"

#include "crawl/discover/results_pagination.h"
#include "crawl/discover/search_form.h"
#include "crawl/engine/admission.h"

enum { MAX_FORMS_PER_SITE = 6 };

void sg_site_search_init(SgSiteSearch *search, SgCrawler *crawler, SgHostBudget *budget) {
    *search = (SgSiteSearch){crawler, budget, g_hash_table_new(NULL, NULL),
                             g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
}

void sg_site_search_clear(SgSiteSearch *search) {
    g_hash_table_unref(search->queries);
    g_ptr_array_unref(search->verdicts);
    g_hash_table_unref(search->forms);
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
        SgLinkMatch match = assessment->link_matches[i - page.first_link];
        bool is_next = sg_is_next_results_page(own, page.results_page, target,
                                               builder->texts->pdata[link->anchor]);
        if (is_next && wants_next)
            queue_next_page(crawler, link->target, page.results_page + 1U);
        else if (is_next || (match.anchor == 0 && sg_is_other_view(own, target)))
            refuse_other_view(crawler, link->target);
        else if (!state->results_page && is_result(link, state, match))
            sg_admit_urgently(crawler, link->target, SG_URGENCY_RESULT);
        wants_next &= !is_next;
    }
}

/* After a site's own search, a further form is most often a catalogue or a staff directory. */
static const char *objection_of_site(const SgHostState *host, const SgFormVerdict *form,
                                     const SgPageAssessment *assessment) {
    if (host->forms_sent == MAX_FORMS_PER_SITE)
        return "enough forms of this site were sent";
    bool is_promising = form->has_relevant_option || assessment->judgement.relevance > 0;
    return host->is_searched && !is_promising
               ? "the site's search was used, and this page is not relevant"
               : NULL;
}

static void handle_form(SgSiteSearch *search, uint32_t url, const SgResponse *response,
                        const SgFormVerdict *form) {
    const char *address = sg_crawler_record(search->crawler, url)->url;
    SgHostState *host = sg_host_budget_find(search->budget, address);
    g_autofree char *key = g_strdup_printf("%p %s", (void *)host, form->key);
    void *notice = NULL;
    bool is_known = g_hash_table_lookup_extended(search->forms, key, NULL, &notice);
    if (is_known && !notice)
        return;
    const char *objection =
        form->objection ? form->objection : objection_of_site(host, form, response->assessment);
    if (objection && !is_known)
        g_hash_table_insert(search->forms, g_steal_pointer(&key),
                            g_strdup_printf("skipped a form on %s (field %s): %s", address,
                                            form->field_name, objection));
    if (objection)
        return;
    g_hash_table_insert(search->forms, g_steal_pointer(&key), NULL);
    host->forms_sent++;
    host->is_searched |= form->score > 0;
    g_ptr_array_add(search->verdicts, g_ptr_array_ref(response->assessment->forms));
    SgUrlState page = *sg_crawler_state(search->crawler, url);
    for (unsigned i = 0; i < form->queries->len; i++)
        submit(search, form->queries->pdata[i], &page, response->is_private);
}

void sg_site_search_on_response(SgSiteSearch *search, uint32_t url, const SgResponse *response) {
    SgCrawler *crawler = search->crawler;
    SgUrlState page = *sg_crawler_state(crawler, url);
    uint32_t target = sg_crawler_record(crawler, url)->redirect;
    if (target != SG_NONE && page.results_page)
        sg_crawler_state(crawler, target)->results_page = page.results_page;
    const SgPageAssessment *assessment = response->assessment;
    if (!assessment)
        return;
    if (page.results_page)
        follow_results(crawler, url, assessment);
    else
        for (unsigned i = 0; i < assessment->forms->len; i++)
            handle_form(search, url, response, assessment->forms->pdata[i]);
}

void sg_site_search_finish(const SgSiteSearch *search) {
    g_autoptr(GList) notices =
        g_list_sort(g_hash_table_get_values(search->forms), (GCompareFunc)g_strcmp0);
    for (const GList *notice = notices; notice; notice = notice->next)
        if (notice->data)
            sg_crawler_notice(search->crawler, "%s", (char *)notice->data);
}
