#include "crawl/crawl.h"

#include "base/error.h"
#include "crawl/discover/discovery.h"
#include "crawl/engine/admission.h"
#include "crawl/engine/alternates.h"
#include "crawl/engine/classifying.h"
#include "crawl/engine/doubtful_end.h"
#include "crawl/engine/loop.h"
#include "crawl/engine/orphans.h"
#include "crawl/engine/outcome.h"
#include "crawl/engine/placeholder_start.h"
#include "crawl/engine/resource_check.h"
#include "crawl/fetch/folder_transport.h"
#include "crawl/parallel/sharing.h"
#include "crawl/render/chromium.h"
#include "crawl/render/earlier_pass.h"
#include "crawl/render/review.h"
#include "crawl/render/summary.h"
#include "crawl/unreached.h"
#include "crawl/url_secrets.h"
#include "graph/documents.h"

#include <unistd.h>

/* A site is crawled in one pass, unless that shows too late that some pages need a browser. This is
 * what the passes share. */
typedef struct {
    SgCrawlOptions options;
    const SgCrawlObserver *observer;
    const char *journal_path;
    char *browser; /* NULL if there is none, or none is wanted. */
    SgTemplates *templates;
    GHashTable *notices;
    SgEarlierPass *earlier_pass;
    SgRequestCounts requests;
} Passes;

static void passes_clear(Passes *passes) {
    g_strfreev(passes->options.url_rules.secrets);
    g_free(passes->browser);
    sg_templates_free(passes->templates);
    g_hash_table_unref(passes->notices);
    sg_earlier_pass_free(passes->earlier_pass);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Passes, passes_clear)

/* One pass: the engine and its extensions. */
typedef struct {
    SgCrawler crawler;
    Passes *passes;
    SgFocus focus;
    SgDiscovery *discovery; /* Each of these three may be NULL. */
    SgSharing *sharing;
    SgRenderer *renderer;
    bool must_be_repeated;
} Crawl;

static void crawl_clear(Crawl *crawl) {
    SgCrawler *crawler = &crawl->crawler;
    sg_intake_free(crawler->intake); /* These two first, as their threads wake the fetcher. */
    sg_renderer_free(crawl->renderer);
    sg_fetcher_free(crawler->fetcher);
    sg_resource_check_free(crawler->resources);
    g_clear_pointer(&crawler->alternates, g_array_unref);
    sg_discovery_free(crawl->discovery);
    sg_focus_clear(&crawl->focus);
    sg_sharing_free(crawl->sharing);
    sg_classifier_free(crawler->classifier);
    g_clear_pointer(&crawler->withheld, g_hash_table_unref);
    g_clear_pointer(&crawler->health, g_hash_table_unref);
    sg_recorder_free(crawler->recorder);
    sg_journal_free(crawler->journal);
    sg_traps_free(crawler->traps);
    sg_scope_free(crawler->scope);
    sg_starts_clear(&crawler->starts);
    g_array_unref(crawler->states);
    g_array_unref(crawler->roots);
    g_ptr_array_unref(crawler->start_pages);
    g_ptr_array_unref(crawler->vital_hosts);
    sg_settings_clear(&crawler->settings);
    g_queue_clear(&crawler->put_off);
    g_free(crawler->doubt);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Crawl, crawl_clear)

static bool open_journal(SgCrawler *crawler, const char *path, GError **error) {
    const SgCrawlOptions *options = crawler->options;
    crawler->settings = sg_settings_copy(&crawler->starts.settings);
    sg_crawl_options_add_scope(options, &crawler->settings);
    if (sg_crawler_is_worker(crawler))
        sg_sharing_add_settings(crawler);
    g_autofree char *settings = sg_settings_format(&crawler->settings);
    g_autoptr(GDateTime) now = g_date_time_new_from_unix_utc(options->now);
    g_autofree char *time = g_date_time_format_iso8601(now);
    SgJournalMode mode = options->restart  ? SG_JOURNAL_RESTART
                         : options->resume ? SG_JOURNAL_RESUME
                                           : SG_JOURNAL_NEW;
    crawler->journal =
        sg_journal_open(path, mode, sg_crawl_has_credentials(options), settings, time, error);
    if (crawler->journal && crawler->journal->is_resumed && !options->replay_only)
        sg_drop_doubtful_end(crawler->journal);
    return crawler->journal;
}

/* Under other rules the stored links would name other pages. */
static void use_previous_crawl(SgCrawler *crawler) {
    SgSite *previous = crawler->options->previous;
    /* A discovery needs more of a page than the cache has, so it reuses only documents' texts. */
    if (!previous || crawler->starts.folder || sg_crawler_is_discovery(crawler))
        return;
    g_auto(SgSettings) settings = sg_settings_parse(previous->info.settings);
    bool is_same_scope = sg_settings_have_same_scope(&settings, &crawler->settings);
    SgCache *cache = is_same_scope
                         ? sg_cache_new(previous, sg_crawl_checks_resources(crawler->options), NULL)
                         : NULL;
    sg_fetcher_use_cache(crawler->fetcher, cache);
    if (!cache)
        sg_crawler_notice(crawler, "the previous crawl %s, so every page is downloaded",
                          is_same_scope ? "is damaged" : "had other sources or scope options");
}

static bool assemble(Crawl *crawl, GError **error) {
    const Passes *passes = crawl->passes;
    SgCrawler *crawler = &crawl->crawler;
    const SgCrawlOptions *options = crawler->options;
    if (!sg_focus_init(&crawl->focus, options, error) ||
        !sg_starts_read(&crawler->starts, options, error) ||
        (options->discovery.is_on &&
         !(crawl->discovery = sg_discovery_new(crawler, &crawl->focus, error))))
        return false;
    SgSecrets secrets = options->secrets;
    secrets.user = secrets.user ? secrets.user : crawler->starts.user;
    const SgFolder *folder = crawler->starts.folder;
    crawler->scope =
        sg_scope_new(options, folder, sg_crawl_has_credentials(options) && !folder, error);
    const GPtrArray *urls = crawler->starts.urls;
    /* Credentials and trust go only to an origin that the user has named. */
    unsigned named_count = crawler->starts.is_inferred ? 0 : urls->len;
    SgHttp *http = crawler->scope
                       ? sg_http_new(options, &secrets, named_count ? urls->pdata[0] : NULL, error)
                       : NULL;
    if (!http)
        return false;
    for (unsigned i = 0; i < named_count; i++)
        sg_guard_name(sg_http_guard(http), urls->pdata[i]);
    SgTransports transports = {.network = sg_http_transport(http)};
    if (folder)
        transports.site = sg_folder_transport(folder);
    crawler->fetcher = sg_fetcher_new(options, crawler->scope, transports, (SgClock){0});
    if (!open_journal(crawler, passes->journal_path, error))
        return false;
    use_previous_crawl(crawler);
    for (unsigned i = 0; folder && i < sg_folder_notices(folder)->len; i++)
        sg_crawler_notice(crawler, "%s", (char *)sg_folder_notices(folder)->pdata[i]);
    crawler->traps = sg_traps_new(options, folder && !sg_folder_has_fallback(folder));
    crawler->recorder = sg_recorder_new(crawler->journal, crawler->scope);
    crawler->intake = sg_intake_new(&(SgIntakeOptions){
        .url_rules = &options->url_rules,
        .max_body_size = options->max_body_size,
        .threads = options->threads,
        .documents = {sg_crawl_reads_documents(options), options->timeout, crawler->observer->stop,
                      options->previous},
        .renders = passes->browser,
        .query = crawl->focus.query,
        .listener = options->page_listener,
        .wake = sg_fetcher_wake,
        .wake_data = crawler->fetcher,
    });
    sg_resource_check_begin(crawler);
    if (passes->earlier_pass)
        sg_earlier_pass_attach(passes->earlier_pass, crawler);
    if (passes->browser)
        crawl->renderer = sg_renderer_attach(crawler, passes->templates, passes->browser);
    if (crawl->focus.query)
        sg_focus_attach(&crawl->focus, crawler);
    if (crawl->discovery)
        sg_discovery_attach(crawl->discovery);
    return !sg_crawler_is_worker(crawler) || (crawl->sharing = sg_sharing_join(crawler, error));
}

static void queue_starts(SgCrawler *crawler) {
    const GPtrArray *urls = crawler->starts.urls;
    for (unsigned i = 0; i < urls->len; i++) {
        sg_scope_add_site(crawler->scope, urls->pdata[i]);
        uint32_t root = sg_recorder_url(crawler->recorder, urls->pdata[i]);
        g_array_append_val(crawler->roots, root);
        sg_crawler_state(crawler, root)->is_start = true;
        sg_crawler_record(crawler, root)->flags |= SG_URL_START;
        if (crawler->classifier)
            sg_classifier_add_name(crawler->classifier, root, SG_NONE);
        sg_admit_urgently(crawler, root, SG_URGENCY_SEED);
    }
    for (unsigned i = 0; i < urls->len; i++) {
        unsigned next = crawler->options->order == SG_ORDER_DFS ? urls->len - 1 - i : i;
        sg_admit(crawler, g_array_index(crawler->roots, uint32_t, next), NULL, 0);
    }
    crawler->current_url = urls->len ? urls->pdata[0] : NULL;
}

/* Only a crawl that has followed every link can tell an orphan from a page that it did not reach.
 * A worker cannot see whether a limit has cut another's share. */
static bool follows_every_link(const SgCrawler *crawler) {
    const uint32_t *at = crawler->at_stage;
    if (sg_crawler_is_worker(crawler))
        return MIN(crawler->options->max_pages, crawler->options->max_depth) == SG_UNLIMITED;
    return at[SG_STAGE_TOO_DEEP] + at[SG_STAGE_QUEUED] + at[SG_STAGE_PUT_OFF] == 0;
}

static bool crawl_orphans(SgCrawler *crawler, GError **error) {
    if (crawler->seeded_start_pages == crawler->start_pages->len)
        return true;
    bool is_whole = follows_every_link(crawler);
    if (is_whole && !crawler->options->no_sitemaps)
        sg_seed_from_sitemaps(crawler);
    if (crawler->seeded_start_pages == 0)
        sg_seed_from_list(crawler);
    crawler->seeded_start_pages = crawler->start_pages->len;
    if (!sg_crawler_drain(crawler, error))
        return false;
    if (is_whole && crawler->starts.folder && sg_crawler_is_running(crawler))
        sg_seed_from_folder(crawler);
    if (is_whole && crawler->options->data && sg_crawler_is_running(crawler))
        sg_seed_from_data(crawler);
    return sg_crawler_drain(crawler, error);
}

static bool crawl_alternates(SgCrawler *crawler, GError **error) {
    while (sg_crawler_is_running(crawler) && follows_every_link(crawler) &&
           sg_seed_from_alternates(crawler))
        if (!sg_crawler_drain(crawler, error))
            return false;
    return true;
}

static bool check_external_links(SgCrawler *crawler, GError **error) {
    /* What a limit left in the queues stays unfetched. */
    sg_fetcher_clear(crawler->fetcher);
    for (uint32_t url = 0; url < crawler->recorder->builder->urls->len; url++) {
        SgStage stage = sg_crawler_state(crawler, url)->stage;
        if (stage == SG_STAGE_QUEUED)
            sg_crawler_set_stage(crawler, url, SG_STAGE_PUT_OFF);
        else if (stage == SG_STAGE_MET && sg_crawler_record(crawler, url)->kind == SG_URL_EXTERNAL)
            sg_admit_to_queue(crawler, url);
    }
    crawler->checks_external = true;
    return sg_crawler_drain(crawler, error);
}

static bool check_starts(Crawl *crawl, GError **error) {
    SgCrawler *crawler = &crawl->crawler;
    GError *fault = NULL;
    if (sg_outcome_check_starts(crawler, &fault) &&
        (!follows_every_link(crawler) || sg_placeholder_check_start(crawler, &fault)))
        return true;
    if (crawl->sharing)
        sg_sharing_abort(crawl->sharing, fault->message);
    unlink(crawler->journal->path); /* It holds only the failure. */
    g_propagate_error(error, fault);
    return false;
}

/* What is crawled once the links from the starts have run out. */
static bool crawl_beyond_links(Crawl *crawl, GError **error) {
    /* A worker sees to its resources each time, since it may be sent some until the job ends. */
    if (!crawl->discovery)
        return crawl_orphans(&crawl->crawler, error) && crawl_alternates(&crawl->crawler, error) &&
               (!crawl->sharing || sg_resource_check_run(crawl->crawler.resources, error));
    sg_discovery_refine(crawl->discovery);
    return sg_crawler_drain(&crawl->crawler, error);
}

/* The other workers, or the engines of a discovery, could not be asked a second time. */
static bool must_be_repeated(Crawl *crawl) {
    SgCrawler *crawler = &crawl->crawler;
    return crawl->renderer && !crawl->sharing && !crawl->discovery &&
           sg_crawler_is_running(crawler) &&
           sg_review_templates(crawler, crawl->renderer, crawl->passes->templates,
                               follows_every_link(crawler));
}

static bool crawl_site(Crawl *crawl, GError **error) {
    SgCrawler *crawler = &crawl->crawler;
    sg_classify_begin(crawler);
    queue_starts(crawler);
    if (crawl->discovery)
        sg_discovery_seed(crawl->discovery);
    sg_crawler_poll(
        crawler); /* The journal's URLs may lie on a twin that only the inbox tells of. */
    if (!sg_crawler_replay_journal(crawler, error))
        return false;
    crawler->has_replayed = true;
    crawler->resumed_pages = sg_crawler_pages(crawler);
    if (crawler->resumed_pages > 0 && sg_crawler_is_running(crawler))
        sg_crawler_notice(crawler, "resuming after %u pages", crawler->resumed_pages);
    do {
        if (!sg_crawler_drain(crawler, error) ||
            (sg_crawler_is_running(crawler) && !check_starts(crawl, error)) ||
            (sg_crawler_is_running(crawler) && !crawl_beyond_links(crawl, error)))
            return false;
    } while (crawl->sharing && sg_sharing_wait(crawl->sharing));

    if (sg_crawler_pages(crawler) == 0 && sg_crawler_end(crawler) == SG_CRAWL_LOST_SITE)
        return sg_fail_as(error, SG_ERROR_SITE_UNAVAILABLE, "%s", sg_crawler_loss(crawler));
    if (sg_crawler_pages(crawler) == 0 && !sg_crawler_is_running(crawler)) {
        sg_fail_as(error, SG_ERROR_INTERRUPTED, "interrupted before the first page");
        return false;
    }
    crawl->must_be_repeated = must_be_repeated(crawl);
    if (!crawl->must_be_repeated && sg_crawler_is_running(crawler) && follows_every_link(crawler))
        crawler->doubt = sg_placeholder_doubt(crawler);
    if (!crawl->must_be_repeated && !sg_resource_check_run(crawler->resources, error))
        return false;
    return crawl->must_be_repeated || !sg_crawler_is_running(crawler) ||
           !crawler->options->check_external || check_external_links(crawler, error);
}

static void report_rendering(const Crawl *crawl, SgSite *site) {
    const SgCrawler *crawler = &crawl->crawler;
    const char *failure = crawl->renderer ? sg_renderer_failure(crawl->renderer) : NULL;
    bool is_off = crawler->options->rendering.mode == SG_RENDER_NEVER;
    g_autofree char *hindrance =
        is_off ? g_strdup("`render` never runs no scripts")
        : failure
            ? g_strdup_printf("the browser %s cannot be started (%s); name another with `browser`",
                              crawl->passes->browser, failure)
        : !crawl->renderer ? g_strdup("no browser was found; install chromium-headless-shell, or "
                                      "name one with `browser`")
                           : NULL;
    uint32_t unchecked = hindrance && !is_off ? sg_count_pages_with_scripts(site) : 0;
    if (unchecked > 0)
        sg_crawler_notice(crawler, "what scripts add to %u %s is unknown, as %s", unchecked,
                          unchecked == 1 ? "page" : "pages", hindrance);
    sg_summarise_rendering(
        site, (SgRenderingReport){sg_templates_have_samples(crawl->passes->templates), hindrance,
                                  is_off ? NULL : crawler->options->previous});
}

static SgSite *finish(Crawl *crawl, SgCrawlEnd end) {
    SgCrawler *crawler = &crawl->crawler;
    g_clear_pointer(&crawler->intake, sg_intake_free);
    bool is_classified = crawler->classifier;
    sg_classify_finish(crawler);
    if (crawl->focus.query)
        sg_focus_finish(&crawl->focus);
    uint32_t hosts_left = crawl->discovery ? sg_discovery_finish(crawl->discovery) : 0;
    char *incomplete = sg_outcome_explain_urls(crawler, end, hosts_left);
    SgSite *site =
        sg_recorder_finish(crawler->recorder, (uint32_t *)crawler->roots->data, crawler->roots->len,
                           sg_crawler_is_worker(crawler) || sg_crawler_is_discovery(crawler));
    sg_crawl_options_add_limits(crawler->options, &crawler->settings);
    site->info.name = sg_starts_name_site(&crawler->starts, site);
    site->info.settings = sg_settings_format(&crawler->settings);
    site->info.incomplete = incomplete;
    site->info.is_classified = is_classified;
    site->requests = crawl->passes->requests;
    sg_mark_unreached_pages(site);
    report_rendering(crawl, site);
    g_autofree char *unread =
        sg_crawl_reads_documents(crawler->options) ? sg_describe_unread_documents(site) : NULL;
    if (unread)
        sg_crawler_notice(crawler, "%s", unread);
    return site;
}

/* NULL without an error if the site has to be crawled again. */
static SgSite *make_pass(Passes *passes, SgCrawlEnd *end, GError **error) {
    g_auto(Crawl) crawl = {.passes = passes};
    crawl.crawler = (SgCrawler){
        .options = &passes->options,
        .observer = passes->observer,
        .notices = passes->notices,
        .states = g_array_new(FALSE, FALSE, sizeof(SgUrlState)),
        .roots = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .start_pages = g_ptr_array_new(),
        .vital_hosts = g_ptr_array_new(),
        .max_pages = passes->options.max_pages,
        .began = g_get_monotonic_time(),
    };
    bool has_crawled = assemble(&crawl, error) && crawl_site(&crawl, error);
    g_clear_pointer(&passes->earlier_pass, sg_earlier_pass_free);
    if (!has_crawled)
        return NULL;
    *end = sg_crawler_end(&crawl.crawler);
    passes->requests.made += sg_fetcher_request_count(crawl.crawler.fetcher);
    passes->requests.resumed = MAX(passes->requests.resumed, crawl.crawler.resumed_pages);
    if (!crawl.must_be_repeated)
        return finish(&crawl, *end);
    passes->earlier_pass = sg_earlier_pass_new(&crawl.crawler);
    return NULL;
}

SgSite *sg_crawl(const SgCrawlOptions *options, const char *journal_path,
                 const SgCrawlObserver *observer, SgCrawlEnd *end, GError **error) {
    const SgRenderingOptions *rendering = &options->rendering;
    bool renders = rendering->mode != SG_RENDER_NEVER;
    g_auto(Passes) passes = {
        *options,
        observer,
        journal_path,
        .browser = renders ? sg_chromium_find(rendering->browser) : NULL,
        .templates = sg_templates_new(options),
        .notices = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    passes.options.url_rules.secrets = sg_find_url_secrets(options->sources);
    if (renders && rendering->browser && !passes.browser) {
        sg_fail_usage(error, "`browser`: there is no program %s", rendering->browser);
        return NULL;
    }
    SgSite *site = make_pass(&passes, end, error);
    while (passes.earlier_pass)
        site = make_pass(&passes, end, error);
    return site;
}
