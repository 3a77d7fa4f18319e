#include "crawl/parallel/merge.h"

#include "base/error.h"
#include "base/output.h"
#include "crawl/classify/recorded.h"
#include "crawl/empty_shell.h"
#include "crawl/options.h"
#include "crawl/record/journal.h"
#include "crawl/unreached.h"
#include "graph/responses.h"
#include "graph/site_builder.h"
#include "graph/store/reader.h"

#include <string.h>
#include <unistd.h>

enum { KEPT_FLAGS = SG_URL_IN_SITEMAP | SG_URL_LISTED | SG_URL_START };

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
    GPtrArray *cuts; /* What does so unless another worker made up for it. */
} Merging;

static void merging_clear(Merging *merging) {
    sg_site_builder_free(merging->builder);
    g_array_unref(merging->roots);
    g_ptr_array_unref(merging->gaps);
    g_ptr_array_unref(merging->cuts);
    g_free(merging->info.name);
    g_free(merging->info.time);
    g_free(merging->info.settings);
    if (merging->scratch_fd >= 0)
        close(merging->scratch_fd);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Merging, merging_clear)

/* How much a record knows of its URL: the best one of all stores is kept. */
static int knowledge(const SgUrlRecord *record) {
    if (record->kind == SG_URL_PAGE || record->source_length > 0)
        return 4;
    if (record->status != 0 || (record->kind != SG_URL_SKIPPED && record->kind != SG_URL_EXTERNAL))
        return record->flags & SG_URL_UNREACHED ? 2 : 3;
    return !sg_url_has_reason(record, SG_REASON_OTHER_WORKER);
}

static bool copy_response(Merging *merging, const SgSite *site, SgUrlRecord *record,
                          GString *buffer, GError **error) {
    if (!sg_response_read_stored(site, record, g_string_truncate(buffer, 0), error))
        return false;
    record->response_offset = merging->scratch_length;
    if (!sg_write_at(merging->scratch_fd, buffer, merging->scratch_length))
        return sg_fail_errno(error, "write", "the merged page sources");
    merging->scratch_length += buffer->len;
    return true;
}

static bool add_urls(Merging *merging, const SgSite *site, uint32_t *numbers, uint32_t known_before,
                     bool *is_chosen, GError **error) {
    g_autoptr(GString) buffer = g_string_new(NULL);
    for (uint32_t url = 0; url < site->url_count; url++) {
        SgUrlRecord record = site->urls[url];
        SgUrlRecord *kept = sg_site_builder_record(merging->builder, numbers[url]);
        merging->counts->downloads += record.kind == SG_URL_PAGE;
        merging->counts->exchanged +=
            (record.flags & (SG_URL_HANDED_OVER | SG_URL_START)) == SG_URL_HANDED_OVER;
        kept->flags |= record.flags & KEPT_FLAGS;
        is_chosen[url] = numbers[url] >= known_before || knowledge(&record) > knowledge(kept);
        if (!is_chosen[url])
            continue;
        record.url = kept->url;
        sg_site_builder_keep_texts(merging->builder, &record);
        sg_url_record_renumber(&record, sg_number_in_array, numbers);
        record.flags |= kept->flags & KEPT_FLAGS;
        if (!copy_response(merging, site, &record, buffer, error))
            return false;
        *kept = record;
    }
    return true;
}

static void add_links(Merging *merging, const SgLinks *links, const uint32_t *numbers,
                      const bool *is_chosen) {
    g_autofree uint32_t *texts = g_new(uint32_t, links->text_count);
    for (uint32_t text = 0; text < links->text_count; text++)
        texts[text] = sg_site_builder_text(merging->builder, links->texts[text]);
    for (const SgLink *link = links->items; link < links->items + links->count; link++) {
        SgLink added = {numbers[link->source], numbers[link->target], texts[link->anchor],
                        texts[link->fragment], link->flags};
        if (is_chosen[link->source])
            g_array_append_val(merging->builder->links, added);
    }
}

/* The settings that all shards of a job share. What tells one from another goes to `place`. */
static SgSettings job_settings(const SgSite *site, SgWorkerPlace *place) {
    SgSettings settings = sg_settings_parse(site->info.settings);
    g_auto(GStrv) worker = g_steal_pointer(&settings.values[SG_SETTING_WORKER]);
    if (worker && sg_worker_place_parse(worker[0], place))
        sg_settings_add_limit(&settings, SG_SETTING_WORKERS, place->count);
    return settings;
}

static bool add_info(Merging *merging, const SgSite *site, const char *path, GError **error) {
    SgWorkerPlace place = {0};
    g_auto(SgSettings) settings = job_settings(site, &place);
    if (!merging->first_path) {
        merging->first_path = path;
        merging->worker_count = place.count;
        merging->info = (SgSiteInfo){.name = g_strdup(site->info.name),
                                     .time = g_strdup(site->info.time),
                                     .settings = sg_settings_format(&settings),
                                     .is_classified = true,
                                     .parser_version = site->info.parser_version};
    }
    merging->info.is_classified &= site->info.is_classified;
    merging->info.parser_version = MIN(merging->info.parser_version, site->info.parser_version);
    g_auto(SgSettings) first = sg_settings_parse(merging->info.settings);
    if ((place.count || merging->worker_count) && !sg_settings_have_same_scope(&first, &settings))
        return sg_fail(error,
                       "%s and %s are not shards of one job: their sources, settings or numbers of "
                       "workers differ",
                       merging->first_path, path);
    if (place.count && merging->has_shard[place.number])
        return sg_fail(error, "%s is a second shard of worker %u; name each once", path,
                       place.number);
    merging->has_shard[place.number] = true;
    if (strcmp(site->info.time, merging->info.time) < 0) {
        g_free(merging->info.time);
        merging->info.time = g_strdup(site->info.time);
    }
    /* A shard is always incomplete; what else it says follows its first clause. */
    const char *gap = site->info.incomplete;
    if (gap && place.count)
        gap = strstr(gap, "; ") ? strstr(gap, "; ") + 2 : NULL;
    g_autofree char *name = g_path_get_basename(path); /* The merged store goes to clients. */
    if (gap)
        g_ptr_array_add(place.count ? merging->cuts : merging->gaps,
                        g_strdup_printf("in %s %s", name, gap));
    g_autofree char *journal = sg_journal_path(path);
    if (place.count && g_file_test(journal, G_FILE_TEST_EXISTS))
        return sg_fail(error,
                       "%s is from an earlier run, and its worker has not finished the latest; "
                       "resume that worker, or name its partial shard",
                       path);
    return true;
}

static void add_roots(Merging *merging, const SgSite *site, const uint32_t *numbers) {
    /* The first source gives the start page, whichever worker fetched it. */
    g_auto(SgSettings) settings = sg_settings_parse(site->info.settings);
    char **sources = settings.values[SG_SETTING_SOURCE];
    uint32_t start = site->start == SG_NONE ? SG_NONE : numbers[site->start];
    if (merging->worker_count && sources)
        start = sg_site_builder_find(merging->builder, sources[0]);
    if (start != SG_NONE)
        g_array_append_val(merging->roots, start);
    bool is_crawl = false;
    for (uint32_t url = 0; url < site->url_count; url++) {
        if (site->urls[url].flags & SG_URL_START)
            g_array_append_val(merging->roots, numbers[url]);
        is_crawl |= site->urls[url].flags & SG_URL_START;
    }
    merging->keeps_all |= !is_crawl;
}

static bool add_store(Merging *merging, const char *path, unsigned threads, GError **error) {
    g_autoptr(SgSite) site = sg_store_open(path, threads, error);
    if (!site || !sg_site_urls(site, error) || !sg_site_links(site, error) ||
        !add_info(merging, site, path, error))
        return false;
    uint32_t known_before = merging->builder->urls->len;
    g_autofree uint32_t *numbers = g_new(uint32_t, site->url_count + 1);
    g_autofree bool *is_chosen = g_new(bool, site->url_count + 1);
    for (uint32_t url = 0; url < site->url_count; url++)
        numbers[url] = sg_site_builder_url(merging->builder, site->urls[url].url);
    if (!add_urls(merging, site, numbers, known_before, is_chosen, error))
        return false;
    add_links(merging, site->links, numbers, is_chosen);
    add_roots(merging, site, numbers);
    return true;
}

static void count_and_find_gaps(Merging *merging) {
    uint32_t unclaimed = 0;
    for (uint32_t url = 0; url < merging->builder->urls->len; url++) {
        const SgUrlRecord *record = sg_site_builder_record(merging->builder, url);
        if (record->kind == SG_URL_DISCARDED)
            continue;
        bool is_unreached = record->flags & SG_URL_UNREACHED;
        bool is_fetched = record->status != 0 && !is_unreached && record->kind != SG_URL_EXTERNAL;
        merging->counts->pages += record->kind == SG_URL_PAGE;
        merging->counts->fetched += is_fetched;
        merging->counts->seen += is_fetched || is_unreached;
        unclaimed += is_unreached && knowledge(record) == 0;
    }
    for (unsigned i = 0; merging->counts->fetched < merging->counts->seen && i < merging->cuts->len;
         i++)
        g_ptr_array_add(merging->gaps, g_strdup(merging->cuts->pdata[i]));
    if (unclaimed > 0)
        g_ptr_array_insert(merging->gaps, 0,
                           g_strdup_printf("no worker fetched %u of the URLs seen", unclaimed));
    for (uint32_t worker = merging->worker_count; worker > 0; worker--)
        if (!merging->has_shard[worker])
            g_ptr_array_insert(
                merging->gaps, 0,
                g_strdup_printf("shard %u/%u is missing", worker, merging->worker_count));
}

SgSite *sg_merge(char **paths, int scratch_fd, unsigned threads, SgMergeCounts *counts,
                 GError **error) {
    *counts = (SgMergeCounts){0};
    g_auto(Merging) merging = {
        .builder = sg_site_builder_new(),
        .scratch_fd = scratch_fd,
        .counts = counts,
        .roots = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .gaps = g_ptr_array_new_with_free_func(g_free),
        .cuts = g_ptr_array_new_with_free_func(g_free),
    };
    for (; *paths; paths++)
        if (!add_store(&merging, *paths, threads, error))
            return NULL;
    /* A worker knew only its share of the pages that the others have to be compared with. */
    if (merging.worker_count && merging.info.is_classified)
        sg_classify_recorded(merging.builder, scratch_fd, merging.roots);
    count_and_find_gaps(&merging);

    /* With a shard missing, a page that no path reaches any more is no orphan. */
    bool lacks_shard = memchr(merging.has_shard + 1, false, merging.worker_count);
    SgSite *site = sg_site_builder_finish(merging.builder, (uint32_t *)merging.roots->data,
                                          merging.roots->len, merging.keeps_all || lacks_shard);
    site->info.name = g_steal_pointer(&merging.info.name);
    site->info.time = g_steal_pointer(&merging.info.time);
    site->info.settings = g_steal_pointer(&merging.info.settings);
    site->info.is_classified = merging.info.is_classified;
    site->info.parser_version = merging.info.parser_version;
    site->responses_fd = scratch_fd;
    merging.scratch_fd = -1;
    if (merging.gaps->len > 0) {
        g_ptr_array_add(merging.gaps, NULL);
        g_autofree char *gaps = g_strjoinv("; ", (char **)merging.gaps->pdata);
        site->info.incomplete = g_utf8_make_valid(gaps, -1);
    }
    sg_mark_unreached_pages(site);
    sg_mark_empty_shell(site);
    return site;
}
