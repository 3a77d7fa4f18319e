#include "crawl/render/renderer.h"

#include "crawl/decompress.h"
#include "crawl/engine/single_requests.h"
#include "crawl/render/browser.h"
#include "page/url/url_route.h"

enum { MOST_PAGES_IN_HAND = 256, MOST_REFUSALS_TOLD = 3, MOST_DOCUMENTS = 16 };

typedef enum {
    AWAITING_SAMPLES, /* Of its template. */
    IN_BROWSER,
    RENDERED, /* The result is in the intake. */
    RELEASED, /* The page is in the intake again, to be recorded as it was served. */
} Stage;

typedef struct {
    uint32_t url; /* SG_NONE for a single request. */
    SgResponse *served;
    SgTemplate *template;
    Stage stage;
    bool is_sample;
    SgResponse *result; /* Only that of a single request is kept here. */
} Job;

struct SgRenderer {
    SgCrawler *crawler;
    SgTemplates *templates;
    SgTransport browser;
    char *failure;
    GHashTable *jobs;      /* By URL number. */
    GQueue awaiting;       /* The jobs at that stage, in order. */
    Job single;            /* It outlasts a wait that is broken off. */
    GHashTable *documents; /* By URL: the served responses that routes share. */
    GHashTable *refusals;  /* Those that the user was told of. */
    bool has_need;         /* Of any template. */
};

static void job_free(void *job) {
    sg_response_free(((Job *)job)->served);
    g_free(job);
}

void sg_renderer_require(SgRenderer *renderer, SgTemplate *template, SgBrowserNeed need,
                         const char *example) {
    if (!need || template->need)
        return;
    if (!renderer->has_need && sg_browser_need_text(need))
        sg_crawler_notice(renderer->crawler,
                          "%s and pages like it are rendered in a browser, as scripts %s (`render` "
                          "chooses otherwise)",
                          sg_public_url(example), sg_browser_need_text(need));
    template->need = need;
    renderer->has_need = true;
}

static void send_to_browser(SgRenderer *renderer, Job *job) {
    job->stage = IN_BROWSER;
    if (job->served->source)
        sg_response_restore_body(job->served);
    renderer->browser.type->start(
        renderer->browser.self,
        &(SgTransferRequest){job->served->url, .owner = job, .document = job->served});
}

static void count_as_served(SgTemplate *template, uint32_t url) {
    if (template->served_pages++ == 0)
        template->first_served = url;
}

static void release(SgRenderer *renderer, Job *job) {
    job->stage = RELEASED;
    count_as_served(job->template, job->url);
    if (job->served->body)
        g_string_free(g_steal_pointer(&job->served->body), TRUE);
    sg_intake_put(renderer->crawler->intake, g_steal_pointer(&job->served));
}

/* Those whose templates have no samples under way any more. */
static void decide_awaiting_jobs(SgRenderer *renderer) {
    for (unsigned left = renderer->awaiting.length; left > 0; left--) {
        Job *job = g_queue_pop_head(&renderer->awaiting);
        if (job->template->need && !renderer->failure)
            send_to_browser(renderer, job);
        else if (job->template->samples_under_way == 0 || renderer->failure)
            release(renderer, job);
        else
            g_queue_push_tail(&renderer->awaiting, job);
    }
}

/* A worker makes no second pass, in which it could wait to see whether other links lead there. */
static bool links_to_unknown_page(const SgRenderer *renderer, const SgTemplate *template) {
    for (unsigned i = 0; i < template->script_links->len; i++)
        if (sg_site_builder_find(renderer->crawler->recorder->builder,
                                 template->script_links->pdata[i]) == SG_NONE)
            return true;
    return false;
}

static void judge_sample(SgRenderer *renderer, SgTemplate *template, const SgResponse *rendered) {
    SgBrowserNeed need = sg_template_judge_sample(template, rendered, renderer->crawler->scope);
    if (!need && sg_crawler_is_worker(renderer->crawler) &&
        links_to_unknown_page(renderer, template))
        need = SG_NEEDED_FOR_ONLY_LINKS;
    sg_renderer_require(renderer, template, need, rendered->url);
}

/* A sample that shows no need is recorded as it was served, as the rest of its template is. So the
 * graph does not depend on which pages were samples. */
static bool takes_result(SgRenderer *renderer, Job *job, SgResponse *result) {
    bool is_dropped = false;
    if (job->stage == RENDERED && job->is_sample) {
        judge_sample(renderer, job->template, result);
        is_dropped =
            !job->template->need && result->page && sg_is_rendered(result->page->rendering);
        if (is_dropped)
            release(renderer, job);
        decide_awaiting_jobs(renderer);
    }
    if (is_dropped)
        sg_response_free(result);
    else
        g_hash_table_remove(renderer->jobs, GUINT_TO_POINTER(job->url));
    return is_dropped;
}

static SgResponse *copy_for(const SgResponse *served, const char *url) {
    SgResponse *copy = sg_response_new(url);
    copy->status = served->status;
    copy->size = served->size;
    copy->is_private = served->is_private;
    copy->cookies = g_strdupv(served->cookies);
    copy->source = g_string_new_len(served->source->str, (gssize)served->source->len);
    g_string_assign(copy->headers, served->headers->str);
    return copy;
}

static void keep_document(SgRenderer *renderer, const SgResponse *served) {
    if (g_hash_table_size(renderer->documents) == MOST_DOCUMENTS)
        g_hash_table_remove_all(renderer->documents);
    g_hash_table_insert(renderer->documents, sg_url_document(served->url),
                        copy_for(served, served->url));
}

static SgResponse *answers_request(void *self, uint32_t url) {
    SgRenderer *renderer = self;
    const char *address = sg_crawler_record(renderer->crawler, url)->url;
    g_autofree char *document = *sg_url_route(address) ? sg_url_document(address) : NULL;
    const SgResponse *served = document ? g_hash_table_lookup(renderer->documents, document) : NULL;
    return served ? copy_for(served, address) : NULL;
}

static bool takes_response(void *self, uint32_t url, SgResponse *response) {
    SgRenderer *renderer = self;
    Job *job = g_hash_table_lookup(renderer->jobs, GUINT_TO_POINTER(url));
    if (job)
        return takes_result(renderer, job, response);
    const SgPage *page = response->page;
    if (!page || !page->script_template || page->rendering == SG_RENDERING_FAILED)
        return false;
    SgTemplate *template = sg_templates_find(renderer->templates, response);
    renderer->has_need |= template->need != SG_NOT_NEEDED;
    if (sg_is_rendered(page->rendering)) {
        sg_renderer_require(renderer, template, SG_NEEDED_ALREADY, response->url);
        return false;
    }
    if (*sg_url_route(response->url) && !renderer->failure) {
        sg_renderer_require(renderer, template, SG_NEEDED_FOR_ROUTES, response->url);
        keep_document(renderer, response);
    }
    /* The journal is replayed in its order, so nothing in it can wait for the browser. */
    bool may_render = !response->is_replayed && !renderer->failure;
    bool is_sample =
        may_render && !template->need && sg_templates_take_sample(renderer->templates, template);
    if (!may_render || (!template->need && template->samples_under_way == 0)) {
        count_as_served(template, url);
        return false;
    }
    job = g_memdup2(&(Job){url, response, template, .is_sample = is_sample}, sizeof *job);
    g_hash_table_insert(renderer->jobs, GUINT_TO_POINTER(url), job);
    if (is_sample || template->need)
        send_to_browser(renderer, job);
    else
        g_queue_push_tail(&renderer->awaiting, job);
    return true;
}

static int64_t poll(void *self) {
    SgRenderer *renderer = self;
    SgTransport browser = renderer->browser;
    browser.type->work(browser.self, 0);
    int64_t due = INT64_MAX;
    for (SgTransferResult result; browser.type->take(browser.self, &result); due = 0) {
        Job *job = result.owner;
        job->stage = RENDERED;
        bool has_failed = result.response->outcome == SG_FAILED;
        if (has_failed && !renderer->failure)
            renderer->failure = g_strdup(result.response->reason);
        if (has_failed)
            g_clear_pointer(&result.response, sg_response_free);
        if (job == &renderer->single) {
            job->result = result.response;
        } else if (has_failed) {
            release(renderer, job);
            decide_awaiting_jobs(renderer);
        } else {
            sg_intake_put(renderer->crawler->intake, result.response);
        }
    }
    return due;
}

static bool is_full(void *self) {
    const SgRenderer *renderer = self;
    unsigned most = renderer->crawler->options->concurrency == 1 ? 1 : MOST_PAGES_IN_HAND;
    return g_hash_table_size(renderer->jobs) >= most;
}

/* Takes over a response, and returns it with its page. The intake must be empty. */
static SgResponse *parse_now(const SgRenderer *renderer, SgResponse *response) {
    sg_intake_put(renderer->crawler->intake, response);
    return sg_intake_take(renderer->crawler->intake, true);
}

/* Takes over `served`, which has its page. NULL if the crawl has to end, or the browser fails. */
static SgResponse *render_now(SgRenderer *renderer, SgResponse *served) {
    Job *job = &renderer->single;
    sg_response_free(job->served);
    *job = (Job){SG_NONE, .served = served};
    send_to_browser(renderer, job);
    while (job->stage == IN_BROWSER && sg_crawler_keep_waiting(renderer->crawler))
        continue;
    return g_steal_pointer(&job->result);
}

static bool may_render_now(const SgRenderer *renderer) {
    return !renderer->failure && sg_crawler_is_running(renderer->crawler);
}

/* A probe is compared with recorded pages, so it is rendered if they are. */
static void completes_response(void *self, SgResponse **response) {
    SgRenderer *renderer = self;
    if (!renderer->has_need || !may_render_now(renderer) || !sg_response_is_success(*response) ||
        !(*response)->body)
        return;
    SgResponse *served = *response = parse_now(renderer, *response);
    SgResponse *rendered = NULL;
    if (served->page && served->page->script_template &&
        sg_templates_find(renderer->templates, served)->need) {
        SgResponse *copy = copy_for(served, served->url);
        copy->page = g_steal_pointer(&served->page);
        rendered = render_now(renderer, copy);
    }
    if (rendered) {
        sg_response_free(served);
        *response = rendered;
    } else if (served->source) { /* Its caller expects it as a transport gives it. */
        sg_response_restore_body(served);
        sg_response_remove_header(served, "Content-Encoding");
    }
}

void sg_renderer_sample_now(SgRenderer *renderer, SgTemplate *template, uint32_t url) {
    const SgUrlRecord *record = sg_crawler_record(renderer->crawler, url);
    if (!may_render_now(renderer) || !sg_templates_take_sample(renderer->templates, template))
        return;
    SgResponse *stored =
        sg_journal_read_at(renderer->crawler->journal, record->url, record->response_offset);
    g_autoptr(SgResponse) served = stored ? parse_now(renderer, stored) : NULL;
    SgResponse *result =
        served && served->page ? render_now(renderer, g_steal_pointer(&served)) : NULL;
    g_autoptr(SgResponse) rendered =
        result ? parse_now(renderer, result) : sg_response_new(record->url);
    judge_sample(renderer, template, rendered);
}

static void on_refusal(void *self, const char *refusal) {
    SgRenderer *renderer = self;
    if (g_hash_table_size(renderer->refusals) < MOST_REFUSALS_TOLD &&
        g_hash_table_add(renderer->refusals, g_strdup(refusal)))
        sg_crawler_notice(renderer->crawler, "the browser may not load %s", refusal);
}

SgRenderer *sg_renderer_attach(SgCrawler *crawler, SgTemplates *templates, const char *browser) {
    static const SgExtensionType type = {
        .is_full = is_full,
        .answers_request = answers_request,
        .takes_response = takes_response,
        .completes_response = completes_response,
        .poll = poll,
    };
    SgRenderer *renderer = g_new(SgRenderer, 1);
    *renderer = (SgRenderer){
        crawler,
        templates,
        sg_browser_transport(&(SgBrowserOptions){browser, crawler->options, crawler->scope,
                                                 crawler->fetcher, on_refusal, renderer}),
        .jobs = g_hash_table_new_full(NULL, NULL, NULL, job_free),
        .documents = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                           (GDestroyNotify)sg_response_free),
        .refusals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    sg_crawler_extend(crawler, &type, renderer);
    return renderer;
}

void sg_renderer_free(SgRenderer *renderer) {
    if (!renderer)
        return;
    renderer->browser.type->free(renderer->browser.self);
    g_queue_clear(&renderer->awaiting);
    g_hash_table_unref(renderer->jobs);
    g_hash_table_unref(renderer->documents);
    g_hash_table_unref(renderer->refusals);
    sg_response_free(renderer->single.served);
    sg_response_free(renderer->single.result);
    g_free(renderer->failure);
    g_free(renderer);
}

const char *sg_renderer_failure(const SgRenderer *renderer) {
    return renderer->failure;
}
