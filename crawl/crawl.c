#include "crawl/crawl.h"

#include "base/error.h"
#include "crawl/engine/engine.h"
#include "crawl/unreached.h"
#include "crawl/url_secrets.h"

#include <unistd.h>

static void engine_clear(SgEngine *engine) {
    sg_intake_free(engine->intake); /* First, as its threads wake the fetcher. */
    sg_fetcher_free(engine->fetcher);
    sg_discovery_free(engine->discovery);
    sg_leads_free(engine->leads);
    sg_focus_query_free(engine->query);
    sg_classifier_free(engine->classifier);
    g_clear_pointer(&engine->withheld, g_hash_table_unref);
    g_clear_pointer(&engine->health, g_hash_table_unref);
    sg_recorder_free(engine->recorder);
    sg_journal_free(engine->journal);
    sg_traps_free(engine->traps);
    sg_scope_free(engine->scope);
    sg_starts_clear(&engine->starts);
    g_array_unref(engine->states);
    g_array_unref(engine->roots);
    g_ptr_array_unref(engine->start_pages);
    g_ptr_array_unref(engine->vital_hosts);
    sg_share_clear(&engine->sharing);
    g_queue_clear(&engine->put_off);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgEngine, engine_clear)

static bool open_journal(SgEngine *engine, const char *path, GError **error) {
    const SgCrawlOptions *options = engine->options;
    g_autofree char *place = g_strdup_printf("%u", options->worker.place.number);
    g_autofree char *settings = sg_share_describe(engine, place);
    g_autoptr(GDateTime) now = g_date_time_new_from_unix_utc(options->now);
    g_autofree char *time = g_date_time_format_iso8601(now);
    SgJournalMode mode = options->restart  ? SG_JOURNAL_RESTART
                         : options->resume ? SG_JOURNAL_RESUME
                                           : SG_JOURNAL_NEW;
    engine->journal =
        sg_journal_open(path, mode, sg_crawl_has_credentials(options), settings, time, error);
    return engine->journal;
}

/* Under other rules the stored links would name other pages. */
static void use_previous_crawl(SgEngine *engine) {
    SgSite *previous = engine->options->previous;
    if (!previous || engine->starts.folder)
        return;
    g_autofree char *same = g_strconcat(engine->journal->settings, "--order ", NULL);
    bool is_same_scope = g_str_has_prefix(previous->info.settings, same);
    SgCache *cache = is_same_scope ? sg_cache_new(previous, NULL) : NULL;
    sg_fetcher_use_cache(engine->fetcher, cache);
    if (!cache)
        sg_engine_notice(engine, "the previous crawl %s, so every page is downloaded",
                         is_same_scope ? "is damaged" : "had other sources or scope options");
}

static bool assemble(SgEngine *engine, const char *journal_path, GError **error) {
    const SgCrawlOptions *options = engine->options;
    if (!sg_focus_begin(engine, error) || !sg_starts_read(&engine->starts, options, error) ||
        (options->discovery.is_on && !sg_discover_begin(engine, error)))
        return false;
    SgSecrets secrets = options->secrets;
    secrets.user = secrets.user ? secrets.user : engine->starts.user;
    const SgFolder *folder = engine->starts.folder;
    engine->scope =
        sg_scope_new(options, folder, sg_crawl_has_credentials(options) && !folder, error);
    const GPtrArray *urls = engine->starts.urls;
    SgHttp *http = engine->scope
                       ? sg_http_new(options, &secrets, urls->len ? urls->pdata[0] : NULL, error)
                       : NULL;
    if (!http)
        return false;
    for (unsigned i = 0; i < urls->len; i++)
        sg_guard_name(sg_http_guard(http), urls->pdata[i]);
    engine->fetcher = sg_fetcher_new(options, engine->scope, http, folder);
    if (!open_journal(engine, journal_path, error))
        return false;
    use_previous_crawl(engine);
    engine->traps = sg_traps_new(options, folder);
    engine->recorder = sg_recorder_new(engine->journal, engine->scope);
    engine->leads = engine->query ? sg_leads_new(engine->recorder->builder) : NULL;
    engine->intake = sg_intake_new(&(SgIntakeOptions){
        .url_rules = &options->url_rules,
        .max_body_size = options->max_body_size,
        .threads = options->threads,
        .query = engine->query,
        .wake = sg_fetcher_wake,
        .wake_data = engine->fetcher,
    });
    return !options->worker.redis || sg_share_join(engine, error);
}

static void queue_starts(SgEngine *engine) {
    const GPtrArray *urls = engine->starts.urls;
    for (unsigned i = 0; i < urls->len; i++) {
        sg_scope_add_site(engine->scope, urls->pdata[i]);
        uint32_t root = sg_recorder_url(engine->recorder, urls->pdata[i]);
        g_array_append_val(engine->roots, root);
        sg_engine_state(engine, root)->is_start = true;
        sg_engine_record(engine, root)->flags |= SG_URL_START;
        if (engine->classifier)
            sg_classifier_add_name(engine->classifier, root, SG_NONE);
        sg_admit_urgently(engine, root, SG_URGENCY_SEED);
    }
    for (unsigned i = 0; i < urls->len; i++) {
        unsigned next = engine->options->order == SG_ORDER_DFS ? urls->len - 1 - i : i;
        sg_admit(engine, g_array_index(engine->roots, uint32_t, next), NULL, 0);
    }
    engine->current_url = urls->len ? urls->pdata[0] : NULL;
    if (engine->discovery)
        sg_discover_seed(engine);
}

/* Only a crawl that has followed every link can tell an orphan from a page that it did not reach.
 * A worker cannot see whether a limit has cut another's share. */
static bool follows_every_link(const SgEngine *engine) {
    const uint32_t *at = engine->at_stage;
    if (engine->sharing.exchange)
        return MIN(engine->options->max_pages, engine->options->max_depth) == SG_UNLIMITED;
    return at[SG_STAGE_TOO_DEEP] + at[SG_STAGE_QUEUED] + at[SG_STAGE_PUT_OFF] == 0;
}

static bool crawl_orphans(SgEngine *engine, GError **error) {
    if (engine->seeded_start_pages == engine->start_pages->len)
        return true;
    bool is_whole = follows_every_link(engine);
    if (is_whole && !engine->options->no_sitemaps)
        sg_seed_from_sitemaps(engine);
    if (engine->seeded_start_pages == 0)
        sg_seed_from_list(engine);
    engine->seeded_start_pages = engine->start_pages->len;
    if (!sg_engine_drain(engine, error))
        return false;
    if (is_whole && engine->starts.folder && sg_engine_is_running(engine))
        sg_seed_from_folder(engine);
    return sg_engine_drain(engine, error);
}

static bool check_external_links(SgEngine *engine, GError **error) {
    /* What a limit left in the queues stays unfetched. */
    sg_fetcher_clear(engine->fetcher);
    for (uint32_t url = 0; url < engine->recorder->builder->urls->len; url++) {
        SgStage stage = sg_engine_state(engine, url)->stage;
        if (stage == SG_STAGE_QUEUED)
            sg_engine_set_stage(engine, url, SG_STAGE_PUT_OFF);
        else if (stage == SG_STAGE_MET && sg_engine_record(engine, url)->kind == SG_URL_EXTERNAL)
            sg_admit_to_queue(engine, url);
    }
    engine->checks_external = true;
    return sg_engine_drain(engine, error);
}

static bool crawl_site(SgEngine *engine, GError **error) {
    sg_classify_begin(engine);
    queue_starts(engine);
    sg_share_sync(engine); /* The journal's URLs may lie on a twin that only the inbox tells of. */
    if (!sg_engine_replay_journal(engine, error))
        return false;
    if (sg_engine_pages(engine) > 0)
        sg_engine_notice(engine, "resuming after %u pages", sg_engine_pages(engine));
    do {
        if (!sg_engine_drain(engine, error))
            return false;
        if (sg_engine_is_running(engine) &&
            (!sg_verdict_on_starts(engine, error) ||
             (follows_every_link(engine) && !sg_placeholder_check_start(engine, error)))) {
            unlink(engine->journal->path); /* It holds only the failure. */
            return false;
        }
        if (sg_engine_is_running(engine) &&
            !(engine->discovery ? sg_discover_refine : crawl_orphans)(engine, error))
            return false;
    } while (sg_share_wait(engine));

    if (sg_engine_pages(engine) == 0 && sg_engine_end(engine) == SG_CRAWL_LOST_SITE)
        return sg_fail(error, "%s", sg_engine_loss(engine));
    if (sg_engine_pages(engine) == 0 && !sg_engine_is_running(engine)) {
        g_set_error(error, SG_ERROR, SG_ERROR_INTERRUPTED, "interrupted before the first page");
        return false;
    }
    return !sg_engine_is_running(engine) || !engine->options->check_external ||
           check_external_links(engine, error);
}

static SgSite *finish(SgEngine *engine, SgCrawlEnd end) {
    g_clear_pointer(&engine->intake, sg_intake_free);
    bool is_classified = engine->classifier;
    sg_classify_finish(engine);
    if (engine->query)
        sg_focus_finish(engine);
    char *incomplete = sg_verdict_on_urls(engine, end);
    SgSite *site =
        sg_recorder_finish(engine->recorder, (uint32_t *)engine->roots->data, engine->roots->len,
                           engine->sharing.exchange || engine->discovery);
    g_autofree char *limits = sg_crawl_options_describe_limits(engine->options);
    site->info.name = g_strdup(engine->starts.name);
    site->info.settings = g_strconcat(engine->journal->settings, limits, NULL);
    site->info.incomplete = incomplete;
    site->info.is_classified = is_classified;
    sg_mark_unreached_pages(site);
    sg_verdict_on_scripts(site);
    return site;
}

SgSite *sg_crawl(const SgCrawlOptions *options, const char *journal_path,
                 const SgCrawlObserver *observer, SgCrawlEnd *end, GError **error) {
    g_auto(GStrv) url_secrets = sg_find_url_secrets(options->sources);
    SgCrawlOptions masking = *options;
    masking.url_rules.secrets = url_secrets;
    g_auto(SgEngine) engine = {
        .options = &masking,
        .observer = observer,
        .states = g_array_new(FALSE, FALSE, sizeof(SgUrlState)),
        .roots = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .start_pages = g_ptr_array_new(),
        .vital_hosts = g_ptr_array_new(),
        .max_pages = options->max_pages,
        .began = g_get_monotonic_time(),
    };
    if (!assemble(&engine, journal_path, error) || !crawl_site(&engine, error))
        return NULL;
    *end = sg_engine_end(&engine);
    return finish(&engine, *end);
}
