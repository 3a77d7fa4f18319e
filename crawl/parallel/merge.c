#include "crawl/parallel/merge.h"

#include "base/error.h"
#include "base/output.h"
#include "crawl/classify/prune.h"
#include "crawl/classify/recorded.h"
#include "crawl/options.h"
#include "crawl/record/journal.h"
#include "crawl/render/summary.h"
#include "crawl/unreached.h"
#include "graph/responses.h"
#include "graph/site_builder.h"
#include "graph/store/reader.h"
#include "graph/url_filter.h"

#include <string.h>
#include <unistd.h>

typedef struct {
    SgSiteBuilder *builder;
    int scratch_fd;
    uint64_t scratch_length;
    SgMergeCounts *counts;
    GArray *roots;

    SgSiteInfo info; /* The first store's, with the earliest time. */
    const char *first_path;
    uint32_t worker_count; /* 0 if the stores are no shards. */
    bool has_shard[SG_MOST_WORKERS + 1];
    bool keeps_all;
    GPtrArray *gaps; /* What makes the result incomplete. */
    GPtrArray *cuts; /* The same, unless another worker fetched what was left out. */
} Merge;

static void merge_clear(Merge *merge) {
    sg_site_builder_free(merge->builder);
    g_array_unref(merge->roots);
    g_ptr_array_unref(merge->gaps);
    g_ptr_array_unref(merge->cuts);
    g_free(merge->info.name);
    g_free(merge->info.time);
    g_free(merge->info.settings);
    if (merge->scratch_fd >= 0)
        close(merge->scratch_fd);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Merge, merge_clear)

/* Ranks the records of one URL. The highest of all stores is kept. */
static int completeness(const SgUrlRecord *record) {
    if (record->kind == SG_URL_PAGE || record->source_length > 0)
        return 4;
    if (record->status != 0 || (record->kind != SG_URL_SKIPPED && record->kind != SG_URL_EXTERNAL))
        return record->flags & SG_URL_UNREACHED ? 2 : 3;
    return !sg_url_has_reason(record, SG_REASON_OTHER_WORKER);
}

static bool copy_response(Merge *merge, const SgSite *site, SgUrlRecord *record, GString *buffer,
                          GError **error) {
    if (!sg_response_read_stored(site, record, g_string_truncate(buffer, 0), error))
        return false;
    record->response_offset = merge->scratch_length;
    if (!sg_write_at(merge->scratch_fd, buffer, merge->scratch_length))
        return sg_fail_errno(error, "write", "the merged page sources");
    merge->scratch_length += buffer->len;
    return true;
}

static bool add_urls(Merge *merge, const SgSite *site, uint32_t *numbers, uint32_t known_before,
                     bool *is_chosen, GError **error) {
    g_autoptr(GString) buffer = g_string_new(NULL);
    for (uint32_t url = 0; url < site->url_count; url++) {
        SgUrlRecord record = site->urls[url];
        SgUrlRecord *kept = sg_site_builder_record(merge->builder, numbers[url]);
        merge->counts->downloads += record.kind == SG_URL_PAGE;
        merge->counts->exchanged +=
            (record.flags & (SG_URL_HANDED_OVER | SG_URL_START)) == SG_URL_HANDED_OVER;
        kept->flags |= record.flags & SG_URL_NAMED;
        is_chosen[url] = numbers[url] >= known_before || completeness(&record) > completeness(kept);
        if (!is_chosen[url])
            continue;
        record.url = kept->url;
        sg_site_builder_keep_texts(merge->builder, &record);
        sg_url_record_renumber(&record, sg_number_in_array, numbers);
        record.flags |= kept->flags & SG_URL_NAMED;
        if (!copy_response(merge, site, &record, buffer, error))
            return false;
        *kept = record;
    }
    return true;
}

static void add_links(Merge *merge, const SgLinks *links, const uint32_t *numbers,
                      const bool *is_chosen) {
    g_autofree uint32_t *texts = g_new(uint32_t, links->text_count);
    for (uint32_t text = 0; text < links->text_count; text++)
        texts[text] = sg_site_builder_text(merge->builder, links->texts[text]);
    for (const SgLink *link = links->items; link < links->items + links->count; link++) {
        SgLink added = {numbers[link->source], numbers[link->target], texts[link->anchor],
                        texts[link->fragment], link->flags,           link->by_script};
        if (is_chosen[link->source])
            g_array_append_val(merge->builder->links, added);
    }
}

static void add_resources(SgSiteBuilder *builder, const SgSite *site) {
    if (site->resources)
        sg_site_builder_expect_resources(builder);
    for (guint i = 0; site->resources && i < site->resources->len; i++)
        sg_site_builder_add_resource(builder, &g_array_index(site->resources, SgResource, i));
    const GArray *alternates = site->sitemap_alternates;
    for (guint i = 0; alternates && i < alternates->len; i++)
        sg_site_builder_add_alternate(builder, &g_array_index(alternates, SgSitemapAlternate, i));
}

/* The settings that all shards of a job share. The worker's number and count go to `place`. */
static SgSettings job_settings(const SgSite *site, SgWorkerPlace *place) {
    SgSettings settings = sg_settings_parse(site->info.settings);
    g_auto(GStrv) worker = g_steal_pointer(&settings.values[SG_SETTING_WORKER]);
    if (worker && sg_worker_place_parse(worker[0], place))
        sg_settings_add_limit(&settings, SG_SETTING_WORKERS, place->count);
    return settings;
}

static bool add_info(Merge *merge, const SgSite *site, const char *path, GError **error) {
    SgWorkerPlace place = {0};
    g_auto(SgSettings) settings = job_settings(site, &place);
    if (!merge->first_path) {
        merge->first_path = path;
        merge->worker_count = place.count;
        merge->info = (SgSiteInfo){.name = g_strdup(site->info.name),
                                   .time = g_strdup(site->info.time),
                                   .settings = sg_settings_format(&settings),
                                   .is_classified = true,
                                   .parser_version = site->info.parser_version};
    }
    merge->info.is_classified &= site->info.is_classified;
    merge->info.parser_version = MIN(merge->info.parser_version, site->info.parser_version);
    g_auto(SgSettings) first = sg_settings_parse(merge->info.settings);
    if ((place.count || merge->worker_count) && !sg_settings_have_same_scope(&first, &settings))
        return sg_fail(error,
                       "%s and %s are not shards of one job: their sources, settings or numbers of "
                       "workers differ",
                       merge->first_path, path);
    if (place.count && merge->has_shard[place.number])
        return sg_fail(error, "%s is a second shard of worker %u; name each once", path,
                       place.number);
    merge->has_shard[place.number] = true;
    if (strcmp(site->info.time, merge->info.time) < 0) {
        g_free(merge->info.time);
        merge->info.time = g_strdup(site->info.time);
    }
    /* The first clause of the reason only says that it is a shard. */
    const char *gap = site->info.incomplete;
    if (gap && place.count)
        gap = strstr(gap, "; ") ? strstr(gap, "; ") + 2 : NULL;
    g_autofree char *name = g_path_get_basename(path); /* Stores get shared. */
    if (gap)
        g_ptr_array_add(place.count ? merge->cuts : merge->gaps,
                        g_strdup_printf("in %s %s", name, gap));
    g_autofree char *journal = sg_journal_path(path);
    if (place.count && g_file_test(journal, G_FILE_TEST_EXISTS))
        return sg_fail(error,
                       "%s is from an earlier run, and its worker has not finished the latest; "
                       "resume that worker, or name its partial shard",
                       path);
    return true;
}

static void add_roots(Merge *merge, const SgSite *site, const uint32_t *numbers) {
    /* The first source gives the start page, whichever worker fetched it. */
    g_auto(SgSettings) settings = sg_settings_parse(site->info.settings);
    char **sources = settings.values[SG_SETTING_SOURCE];
    uint32_t start = site->start == SG_NONE ? SG_NONE : numbers[site->start];
    if (merge->worker_count && sources)
        start = sg_site_builder_find(merge->builder, sources[0]);
    if (start != SG_NONE)
        g_array_append_val(merge->roots, start);
    bool is_crawl = false;
    for (uint32_t url = 0; url < site->url_count; url++) {
        if (site->urls[url].flags & SG_URL_START)
            g_array_append_val(merge->roots, numbers[url]);
        is_crawl |= site->urls[url].flags & SG_URL_START;
    }
    merge->keeps_all |= !is_crawl;
}

static bool add_store(Merge *merge, const char *path, unsigned threads, GError **error) {
    g_autoptr(SgSite) site = sg_store_open(path, threads, error);
    if (!site || !sg_site_urls(site, error) || !sg_site_links(site, error) ||
        !add_info(merge, site, path, error))
        return false;
    uint32_t known_before = merge->builder->urls->len;
    g_autofree uint32_t *numbers = g_new(uint32_t, site->url_count + 1);
    g_autofree bool *is_chosen = g_new(bool, site->url_count + 1);
    for (uint32_t url = 0; url < site->url_count; url++)
        numbers[url] = sg_site_builder_url(merge->builder, site->urls[url].url);
    if (!add_urls(merge, site, numbers, known_before, is_chosen, error))
        return false;
    add_links(merge, site->links, numbers, is_chosen);
    add_resources(merge->builder, site);
    add_roots(merge, site, numbers);
    return true;
}

static void count_and_find_gaps(Merge *merge) {
    uint32_t unclaimed = 0;
    for (uint32_t url = 0; url < merge->builder->urls->len; url++) {
        const SgUrlRecord *record = sg_site_builder_record(merge->builder, url);
        if (record->kind == SG_URL_DISCARDED)
            continue;
        bool is_unreached = record->flags & SG_URL_UNREACHED;
        bool is_fetched = record->status != 0 && !is_unreached && record->kind != SG_URL_EXTERNAL;
        merge->counts->pages += record->kind == SG_URL_PAGE;
        merge->counts->fetched += is_fetched;
        merge->counts->seen += is_fetched || is_unreached;
        unclaimed += is_unreached && completeness(record) == 0;
    }
    for (unsigned i = 0; merge->counts->fetched < merge->counts->seen && i < merge->cuts->len; i++)
        g_ptr_array_add(merge->gaps, g_strdup(merge->cuts->pdata[i]));
    if (unclaimed > 0)
        g_ptr_array_insert(merge->gaps, 0,
                           g_strdup_printf("no worker fetched %u of the URLs seen", unclaimed));
    for (uint32_t worker = merge->worker_count; worker > 0; worker--)
        if (!merge->has_shard[worker])
            g_ptr_array_insert(
                merge->gaps, 0,
                g_strdup_printf("shard %u/%u is missing", worker, merge->worker_count));
}

/* As in a crawl, the start pages stay. */
static bool apply_filter(Merge *merge, const SgMergeOptions *options, GError **error) {
    if (!options->include && !options->exclude)
        return true;
    g_autoptr(SgUrlFilter) filter = sg_url_filter_new(options->include, options->exclude, error);
    if (!filter)
        return false;
    SgSiteBuilder *builder = merge->builder;
    g_autofree bool *is_start = g_new0(bool, builder->urls->len + 1);
    for (guint i = 0; i < merge->roots->len; i++)
        for (uint32_t url = g_array_index(merge->roots, uint32_t, i);
             url != SG_NONE && !is_start[url]; url = sg_site_builder_record(builder, url)->redirect)
            is_start[url] = true;
    for (uint32_t url = 0; url < builder->urls->len; url++) {
        SgUrlRecord *record = sg_site_builder_record(builder, url);
        const char *refusal = sg_url_filter_refusal(filter, record->url);
        if (!refusal || is_start[url] || record->kind == SG_URL_EXTERNAL ||
            record->kind == SG_URL_DISCARDED)
            continue;
        sg_site_builder_forget(builder, url);
        record->reason = sg_site_builder_keep(builder, refusal);
    }
    sg_prune_links_of_non_pages(builder);
    g_auto(SgSettings) settings = sg_settings_parse(merge->info.settings);
    sg_settings_add_all(&settings, SG_SETTING_INCLUDE, options->include);
    sg_settings_add_all(&settings, SG_SETTING_EXCLUDE, options->exclude);
    g_free(merge->info.settings);
    merge->info.settings = sg_settings_format(&settings);
    return true;
}

SgSite *sg_merge(char **paths, int scratch_fd, const SgMergeOptions *options, SgMergeCounts *counts,
                 GError **error) {
    *counts = (SgMergeCounts){0};
    g_auto(Merge) merge = {
        .builder = sg_site_builder_new(),
        .scratch_fd = scratch_fd,
        .counts = counts,
        .roots = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .gaps = g_ptr_array_new_with_free_func(g_free),
        .cuts = g_ptr_array_new_with_free_func(g_free),
    };
    for (; *paths; paths++)
        if (!add_store(&merge, *paths, options->threads, error))
            return NULL;
    /* A worker knew only its share of the pages that the others have to be compared with. */
    if (merge.worker_count && merge.info.is_classified)
        sg_classify_recorded(merge.builder, scratch_fd, merge.roots);
    count_and_find_gaps(&merge);
    if (!apply_filter(&merge, options, error))
        return NULL;

    /* With a shard missing, a page that no path reaches any more is no orphan. */
    bool lacks_shard = memchr(merge.has_shard + 1, false, merge.worker_count);
    SgSite *site = sg_site_builder_finish(merge.builder, (uint32_t *)merge.roots->data,
                                          merge.roots->len, merge.keeps_all || lacks_shard);
    site->info.name = g_steal_pointer(&merge.info.name);
    site->info.time = g_steal_pointer(&merge.info.time);
    site->info.settings = g_steal_pointer(&merge.info.settings);
    site->info.is_classified = merge.info.is_classified;
    site->info.parser_version = merge.info.parser_version;
    site->responses_fd = scratch_fd;
    merge.scratch_fd = -1;
    if (merge.gaps->len > 0) {
        g_ptr_array_add(merge.gaps, NULL);
        g_autofree char *gaps = g_strjoinv("; ", (char **)merge.gaps->pdata);
        site->info.incomplete = g_utf8_make_valid(gaps, -1);
    }
    sg_mark_unreached_pages(site);
    sg_summarise_rendering(site, (SgRenderingReport){0});
    return site;
}
