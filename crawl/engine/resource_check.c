#include "crawl/engine/resource_check.h"

#include "crawl/engine/single_requests.h"
#include "crawl/record/resource_answer.h"
#include "crawl/render/analytics.h"
#include "graph/url_filter.h"
#include "page/strings.h"
#include "page/url/url_path.h"

enum { LONGEST_URL = 8000 };

/* A resource of a URL that may turn out to be no page. */
typedef struct {
    uint32_t user;
    SgWantedResource wanted;
} DoubtfulUse;

struct SgResourceCheck {
    SgCrawler *crawler;
    SgUrlFilter *exclusions;
    GHashTable *wanted;  /* Of SgWantedResource, by URL. The site builder keeps the URLs. */
    GQueue waiting;      /* Some of those. */
    GHashTable *answers; /* By URL: from the journal or the browser, and not recorded yet. */
    GArray *doubtful;    /* Of DoubtfulUse. */
    unsigned transfers;
};

static SgSiteBuilder *builder_of(const SgResourceCheck *check) {
    return check->crawler->recorder->builder;
}

void sg_resource_check_replay(SgResourceCheck *check, SgResponse *response) {
    if (check)
        g_hash_table_replace(check->answers, response->url, response);
    else
        sg_response_free(response);
}

static void on_script_response(void *self, const SgResponse *response) {
    SgResourceCheck *check = self;
    const SgCrawlOptions *options = check->crawler->options;
    SgResponse *answer =
        sg_resource_answer_of_code(response, options->max_body_size, options->url_rules.secrets);
    if (answer)
        sg_resource_check_replay(check, answer);
}

void sg_resource_check_begin(SgCrawler *crawler) {
    if (!sg_crawl_checks_resources(crawler->options))
        return;
    SgResourceCheck *check = crawler->resources = g_new(SgResourceCheck, 1);
    *check = (SgResourceCheck){
        crawler,
        .exclusions = sg_url_filter_new(NULL, crawler->options->exclude, NULL),
        .wanted = g_hash_table_new_full(sg_string_hash, g_str_equal, NULL, g_free),
        .doubtful = g_array_new(FALSE, FALSE, sizeof(DoubtfulUse)),
        .answers = g_hash_table_new_full(sg_string_hash, g_str_equal, NULL,
                                         (GDestroyNotify)sg_response_free),
    };
    sg_site_builder_expect_resources(builder_of(check));
    sg_fetcher_observe_scripts(crawler->fetcher, on_script_response, check);
}

void sg_resource_check_free(SgResourceCheck *check) {
    if (!check)
        return;
    sg_url_filter_free(check->exclusions);
    g_queue_clear(&check->waiting);
    g_hash_table_unref(check->wanted);
    g_hash_table_unref(check->answers);
    g_array_unref(check->doubtful);
    g_free(check);
}

void sg_resource_check_add(SgResourceCheck *check, const SgWantedResource *wanted) {
    if (!check || wanted->hops > SG_MOST_REDIRECTS || strlen(wanted->url) > LONGEST_URL ||
        g_hash_table_contains(check->wanted, wanted->url) ||
        !g_utf8_validate(wanted->url, -1, NULL))
        return;
    SgWantedResource *kept = g_memdup2(wanted, sizeof *wanted);
    kept->url = sg_site_builder_keep(builder_of(check), wanted->url);
    g_hash_table_insert(check->wanted, (char *)kept->url, kept);
    g_queue_push_tail(&check->waiting, kept);
}

void sg_resource_check_add_page(SgResourceCheck *check, uint32_t url, const SgPage *page) {
    const SgReferences *references = page->references;
    if (!check || !references)
        return;
    SgClassifier *classifier = check->crawler->classifier;
    bool is_doubtful = sg_crawler_record(check->crawler, url)->kind != SG_URL_PAGE ||
                       (classifier && sg_classifier_is_pending(classifier, url));
    for (guint i = 0; i < references->items->len; i++) {
        const SgReference *item = &g_array_index(references->items, SgReference, i);
        SgWantedResource wanted = {sg_reference_text(references, item->url),
                                   .is_style = item->type == SG_REFERENCE_STYLE};
        if (item->type == SG_REFERENCE_ALTERNATE ||
            g_hash_table_contains(check->wanted, wanted.url))
            continue;
        if (is_doubtful) {
            wanted.url = sg_site_builder_keep(builder_of(check), wanted.url);
            g_array_append_vals(check->doubtful, &(DoubtfulUse){url, wanted}, 1);
        } else {
            sg_resource_check_add(check, &wanted);
        }
    }
}

/* A worker sees only a part of the site, so its judgement of a URL is not final. */
static void add_uses_of_confirmed_pages(SgResourceCheck *check) {
    for (guint i = 0; i < check->doubtful->len; i++) {
        const DoubtfulUse *use = &g_array_index(check->doubtful, DoubtfulUse, i);
        if (sg_crawler_record(check->crawler, use->user)->kind == SG_URL_PAGE ||
            sg_crawler_is_worker(check->crawler))
            sg_resource_check_add(check, &use->wanted);
    }
    g_array_set_size(check->doubtful, 0);
}

static void add_list(SgResourceCheck *check, const char *urls, SgWantedResource like) {
    g_auto(GStrv) list = g_strsplit(urls, " ", -1);
    for (char **url = list; *url; url++) {
        like.url = *url;
        sg_resource_check_add(check, &like);
    }
}

static void record(SgResourceCheck *check, const SgWantedResource *wanted, SgResource resource) {
    uint8_t hops = wanted->hops + 1;
    add_list(check, resource.redirect, (SgWantedResource){NULL, wanted->is_style, hops});
    add_list(check, resource.imports, (SgWantedResource){NULL, true, hops});
    add_list(check, resource.uses, (SgWantedResource){NULL, false, hops});
    sg_site_builder_add_resource(builder_of(check), &resource);
}

static bool record_answer(SgResourceCheck *check, const SgWantedResource *wanted,
                          SgResponse *response, GError **error) {
    if (response->outcome == SG_ANSWERED && !response->journal_offset &&
        !sg_journal_append(check->crawler->journal, response, error))
        return false;
    record(check, wanted, sg_resource_of_answer(response, builder_of(check)));
    return true;
}

/* Why it must not be requested, or NULL. `include` and `stay-in-folder` choose pages only. */
static const char *refusal_of(const SgResourceCheck *check, const char *url) {
    const char *path = sg_url_split(url).path;
    if (sg_is_analytics_url(url) || g_str_has_prefix(path, "/cdn-cgi/"))
        return "it belongs to a service, not to the site";
    if (sg_path_may_be_page(path) && sg_scope_is_action(check->crawler->scope, url))
        return SG_ACTION_REASON;
    return sg_url_filter_refusal(check->exclusions, sg_public_url(url));
}

/* Records what is known without a request, if anything is. */
static bool record_if_known(SgResourceCheck *check, const SgWantedResource *wanted,
                            const char *folded) {
    SgSiteBuilder *builder = builder_of(check);
    SgResource resource = sg_blank_resource(wanted->url);
    const char *refusal = refusal_of(check, wanted->url);
    uint32_t linked = wanted->is_style ? SG_NONE : sg_site_builder_find(builder, wanted->url);
    const SgUrlRecord *urls = sg_site_builder_record(builder, 0);
    if (refusal) {
        resource.reason = refusal;
    } else if (strcmp(folded, wanted->url) != 0) {
        resource.kind = SG_URL_REDIRECT;
        resource.redirect = folded;
    } else if (linked != SG_NONE &&
               (urls[linked].kind == SG_URL_FILE || urls[linked].kind == SG_URL_BROKEN)) {
        resource = sg_resource_of_url(urls, linked);
    } else {
        return false;
    }
    record(check, wanted, resource);
    return true;
}

static bool is_taken(SgResourceCheck *check, const SgWantedResource *wanted) {
    SG_FOR_EXTENSIONS (extension, check->crawler, takes_resource) {
        if (extension->type->takes_resource(extension->self, wanted))
            return true;
    }
    return false;
}

static void request(SgResourceCheck *check, SgHost *host, const char *url, SgPurpose purpose) {
    check->crawler->current_url = url;
    check->transfers++;
    sg_fetcher_request(check->crawler->fetcher, host, &(SgFetchRequest){url, .purpose = purpose});
}

static bool start(SgResourceCheck *check, const SgWantedResource *wanted, GError **error) {
    SgCrawler *crawler = check->crawler;
    g_autoptr(GString) folded = g_string_new(wanted->url);
    bool is_internal = sg_scope_fold(crawler->scope, folded);
    if ((!is_internal && !crawler->options->check_external) ||
        record_if_known(check, wanted, folded->str))
        return true;
    SgResponse *answer = g_hash_table_lookup(check->answers, wanted->url);
    if (answer)
        return record_answer(check, wanted, answer, error);
    SgHost *host = sg_fetcher_host(crawler->fetcher, wanted->url, !is_internal);
    if (!is_taken(check, wanted) && sg_crawler_wait_until_open(crawler, host))
        request(check, host, wanted->url,
                !is_internal       ? SG_FOR_EXTERNAL
                : wanted->is_style ? SG_FOR_RESOURCE_BODY
                                   : SG_FOR_RESOURCE);
    return true;
}

static bool finish(SgResourceCheck *check, SgRequest *ended, GError **error) {
    const SgCrawlOptions *options = check->crawler->options;
    const SgWantedResource *wanted = g_hash_table_lookup(check->wanted, ended->url);
    SgResponse *response = ended->response;
    check->transfers--;
    /* Only the body tells an error page from a picture that is served with the wrong type. */
    if (ended->purpose == SG_FOR_RESOURCE && sg_response_is_success(response) &&
        sg_response_declared_type(response) == SG_HTML) {
        request(check, ended->host, wanted->url, SG_FOR_RESOURCE_BODY);
        return true;
    }
    sg_resource_answer_reduce(response, wanted->is_style, options->max_body_size,
                              options->url_rules.secrets);
    return record_answer(check, wanted, response, error);
}

bool sg_resource_check_run(SgResourceCheck *check, GError **error) {
    if (!check)
        return true;
    add_uses_of_confirmed_pages(check);
    while (check->waiting.length + check->transfers > 0 && sg_crawler_is_running(check->crawler)) {
        SgCrawler *crawler = check->crawler;
        g_autoptr(SgRequest) ended = sg_fetcher_take(crawler->fetcher);
        bool may_start =
            check->waiting.length > 0 && check->transfers < crawler->options->concurrency;
        if (ended ? !finish(check, ended, error)
                  : may_start && !start(check, g_queue_pop_head(&check->waiting), error))
            return false;
        crawler->resources_left = check->waiting.length + check->transfers;
        if (!ended && !may_start)
            sg_crawler_keep_waiting(crawler);
    }
    return true;
}
