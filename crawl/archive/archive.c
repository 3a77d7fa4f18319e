#include "crawl/archive/archive.h"

#include "base/error.h"
#include "crawl/archive/revisits.h"
#include "crawl/classify/recorded.h"
#include "crawl/record/intake.h"
#include "crawl/record/recorder.h"
#include "crawl/record/resource_answer.h"
#include "graph/readers/start.h"

#include <unistd.h>

/* After each fault the next record is searched for, so a file with too many is abandoned. */
enum { MOST_FAULTS = 1000, MOST_FILES_NAMED = 5 };

struct SgArchive {
    const SgImportOptions *options;
    SgScope *scope; /* It has no sites, so the recorder leaves every URL as it is spelled. */
    SgJournal *journal;
    SgRecorder *recorder;
    SgIntake *intake;
    GQueue pending; /* The SgRecord of each response in the intake. */

    GArray *captures;
    SgRevisits *revisits;
    SgOrigins *origins;
    GHashTable *submissions;  /* The ids of such requests, and of their responses. */
    GHashTable *style_sheets; /* By URL: the reduced answer of the latest in the files. */
    GStringChunk *ids;
    uint32_t pages;
    GString *faults;
    unsigned faulty_files;
    const char *derivative; /* What one of the files holds in place of responses; or NULL. */
};

SgArchive *sg_archive_new(const SgImportOptions *options, const char *folder, GError **error) {
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *path = g_strdup_printf("%s/.import-%s.journal", folder, unique);
    g_autoptr(GDateTime) now = g_date_time_new_from_unix_utc(options->now);
    g_autofree char *time = g_date_time_format_iso8601(now);
    SgJournal *journal = sg_journal_open(path, SG_JOURNAL_RESTART, false, "", time, error);
    if (!journal)
        return NULL;
    unlink(path);
    SgArchive *archive = g_new(SgArchive, 1);
    *archive = (SgArchive){
        .options = options,
        .scope = sg_scope_new(&sg_crawl_defaults, NULL, false, NULL),
        .journal = journal,
        .intake = sg_intake_new(&(SgIntakeOptions){.max_body_size = sg_crawl_defaults.max_body_size,
                                                   .threads = options->threads}),
        .captures = g_array_new(FALSE, FALSE, sizeof(SgCapture)),
        .origins = sg_origins_new(),
        .submissions = g_hash_table_new(g_str_hash, g_str_equal),
        .style_sheets =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)sg_response_free),
        .ids = g_string_chunk_new(1 << 16),
        .faults = g_string_new(NULL),
    };
    archive->recorder = sg_recorder_new(journal, archive->scope);
    archive->revisits = sg_revisits_new(archive->captures, journal->fd);
    return archive;
}

void sg_archive_free(SgArchive *archive) {
    if (!archive)
        return;
    sg_intake_free(archive->intake);
    g_queue_clear_full(&archive->pending, (GDestroyNotify)sg_record_free);
    sg_revisits_free(archive->revisits);
    sg_recorder_free(archive->recorder);
    sg_journal_free(archive->journal);
    sg_scope_free(archive->scope);
    sg_origins_free(archive->origins);
    g_array_unref(archive->captures);
    g_hash_table_unref(archive->submissions);
    g_hash_table_unref(archive->style_sheets);
    g_string_chunk_free(archive->ids);
    g_string_free(archive->faults, TRUE);
    g_free(archive);
}

static char *keep_id(SgArchive *archive, const char *id) {
    return id ? g_string_chunk_insert(archive->ids, id) : NULL;
}

static bool add_capture(SgArchive *archive, const SgRecord *record, GError **error) {
    SgSiteBuilder *builder = archive->recorder->builder;
    SgCapture capture = {
        .url = sg_site_builder_url(builder, record->response->url),
        .first_link = builder->links->len,
        .time = record->time,
        .id = keep_id(archive, record->id),
        .partner_id = keep_id(archive, record->partner_id),
        .is_truncated = record->is_truncated,
    };
    sg_site_builder_forget(builder, capture.url);
    if (!sg_recorder_add(archive->recorder, capture.url, record->response, error))
        return false;
    capture.record = *sg_site_builder_record(builder, capture.url);
    capture.link_count = builder->links->len - capture.first_link;
    g_array_append_val(archive->captures, capture);
    if (record->kind == SG_RECORD_RESPONSE)
        sg_revisits_add_original(archive->revisits, record);
    sg_origins_add(archive->origins, capture.record.url, record->response->page);
    archive->pages += record->response->page != NULL;
    return true;
}

/* Records what is ready, and waits for more until at most `left` remain in the intake. */
static bool drain(SgArchive *archive, unsigned left, GError **error) {
    for (SgResponse *response;
         (response = sg_intake_take(archive->intake, archive->pending.length > left));) {
        g_autoptr(SgRecord) record = g_queue_pop_head(&archive->pending);
        record->response = response;
        if (!add_capture(archive, record, error))
            return false;
    }
    return true;
}

/* Takes over `record`. */
static bool submit_response(SgArchive *archive, SgRecord *record, GError **error) {
    SgResponse *sheet =
        record->response->body
            ? sg_resource_answer_of_code(record->response, sg_crawl_defaults.max_body_size, NULL)
            : NULL;
    if (sheet)
        g_hash_table_replace(archive->style_sheets, sheet->url, sheet);
    sg_intake_put(archive->intake, g_steal_pointer(&record->response));
    g_queue_push_tail(&archive->pending, record);
    return drain(archive, sg_intake_allowance(archive->intake), error);
}

/* Takes over `record`. */
static bool accept_record(SgArchive *archive, SgRecord *record, GError **error) {
    if (record->kind == SG_RECORD_RESPONSE)
        return submit_response(archive, record, error);
    if (record->kind == SG_RECORD_REVISIT) {
        sg_revisits_add(archive->revisits, record);
        return true;
    }
    const char *ids[] = {record->id, record->partner_id};
    for (size_t i = 0; record->kind == SG_RECORD_SUBMISSION && i < G_N_ELEMENTS(ids); i++)
        if (ids[i])
            g_hash_table_add(archive->submissions, keep_id(archive, ids[i]));
    sg_record_free(record);
    return true;
}

static GString *begin_clause(SgArchive *archive) {
    return g_string_append(archive->faults, archive->faults->len > 0 ? "; " : "");
}

static void note_fault(SgArchive *archive, SgInput *input, unsigned record, uint64_t offset) {
    if (++archive->faulty_files > MOST_FILES_NAMED)
        return;
    bool is_cut = input->fault != SG_INPUT_DAMAGED && sg_input_peek(input, 1).length == 0;
    g_autofree char *name = g_path_get_basename(input->name); /* Stores get shared. */
    g_string_append_printf(
        begin_clause(archive), "%s is %s at record %u (byte %" G_GUINT64_FORMAT "%s)", name,
        is_cut ? "truncated" : "damaged", record, offset, input->gunzip ? " once unpacked" : "");
}

static bool find_next_record(SgInput *input, const SgArchiveFormat *format, unsigned *faults) {
    for (; *faults < MOST_FAULTS; ++*faults) {
        if (sg_input_read_until(input, format->mark, NULL, 0))
            return true;
        if (!sg_input_recover(input))
            break;
    }
    return false;
}

/* Sets the bit `1 << kind` in `kinds` for each record. */
static bool read_records(SgArchive *archive, SgInput *input, const SgArchiveFormat *format,
                         unsigned *kinds, GError **error) {
    const SgImportOptions *options = archive->options;
    for (unsigned number = 1, faults = 0;; number++) {
        sg_skip_line_ends(input);
        size_t ahead = sg_input_peek(input, strlen(format->mark)).length;
        if (ahead == 0 && !input->fault)
            return true;
        uint64_t offset = input->offset;
        g_autoptr(SgRecord) record = g_new0(SgRecord, 1);
        if (ahead < strlen(format->mark)) {
            sg_input_skip(input, ahead);
        } else if (sg_input_starts_with(input, format->mark) &&
                   format->read(input, sg_crawl_defaults.max_body_size, record)) {
            *kinds |= 1U << record->kind;
            if (!accept_record(archive, g_steal_pointer(&record), error))
                return false;
            if (options->progress && number % 1024 == 0)
                options->progress(options->data, input->name, archive->pages);
            continue;
        }
        if (faults++ == 0)
            note_fault(archive, input, number, offset);
        if (!find_next_record(input, format, &faults))
            return true;
    }
}

bool sg_archive_read(SgArchive *archive, SgInput *input, const SgArchiveFormat *format,
                     GError **error) {
    unsigned kinds = 0;
    if (!read_records(archive, input, format, &kinds, error))
        return false;
    kinds &= ~(1U << SG_RECORD_OTHER);
    if (kinds != 1U << SG_RECORD_TEXT && kinds != 1U << SG_RECORD_SUMMARY)
        return true;
    archive->derivative = kinds == 1U << SG_RECORD_TEXT ? "a WET file has only the text of pages"
                                                        : "a WAT file has only facts about pages";
    return true;
}

void sg_archive_note_damage(SgArchive *archive, const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    g_string_append_printf(begin_clause(archive), "%s is truncated or damaged", name);
}

static bool submit_revisits(SgArchive *archive, GError **error) {
    if (!drain(archive, 0, error))
        return false;
    for (SgRecord *record; (record = sg_revisits_take(archive->revisits));)
        if (!submit_response(archive, record, error))
            return false;
    uint32_t lost = sg_revisits_lost(archive->revisits);
    if (lost > 0)
        g_string_append_printf(begin_clause(archive),
                               "the original of %u revisit record%s is missing (import the earlier "
                               "files too)",
                               lost, lost == 1 ? "" : "s");
    return drain(archive, 0, error);
}

static void mark_submissions(SgArchive *archive) {
    for (unsigned i = 0; i < archive->captures->len; i++) {
        SgCapture *capture = &g_array_index(archive->captures, SgCapture, i);
        capture->is_submission =
            (capture->id && g_hash_table_contains(archive->submissions, capture->id)) ||
            (capture->partner_id &&
             g_hash_table_contains(archive->submissions, capture->partner_id));
    }
}

/* The crawl began with its earliest capture. */
static void date_site(const SgArchive *archive, SgSiteInfo *info) {
    int64_t earliest = INT64_MAX;
    for (unsigned i = 0; i < archive->captures->len; i++) {
        int64_t time = g_array_index(archive->captures, SgCapture, i).time;
        earliest = time > 0 ? MIN(earliest, time) : earliest;
    }
    g_autoptr(GDateTime) time =
        earliest < INT64_MAX ? g_date_time_new_from_unix_utc(earliest / G_USEC_PER_SEC) : NULL;
    if (time) {
        g_free(info->time);
        info->time = g_date_time_format_iso8601(time);
    }
}

static bool has_pages(const SgArchive *archive, const char *name, GError **error) {
    const SgSiteBuilder *builder = archive->recorder->builder;
    for (uint32_t url = 0; url < builder->urls->len; url++)
        if (sg_site_builder_record(builder, url)->kind == SG_URL_PAGE)
            return true;
    if (archive->derivative)
        return sg_fail(error,
                       "there is no HTML page in %s: %s; import the WARC that it was made from",
                       name, archive->derivative);
    return sg_fail(error, "there is no HTML page in %s: %s", name,
                   archive->faults->len > 0 ? archive->faults->str
                                            : "it holds only other files, redirects or errors");
}

static void report_gaps(SgArchive *archive, const SgCaptureGaps *gaps) {
    if (gaps->truncated > 0)
        g_string_append_printf(
            begin_clause(archive), "the archive has only the start of %u page%s, such as %s",
            gaps->truncated, gaps->truncated == 1 ? "" : "s", sg_public_url(gaps->first_truncated));
    if (gaps->missing > 0)
        sg_import_notice(archive->options,
                         "the archive lacks %u internal URL%s that its pages name; 'pages `nodes` "
                         "all' lists them as skipped",
                         gaps->missing, gaps->missing == 1 ? "" : "s");
    if (archive->derivative)
        sg_import_notice(archive->options, "a file adds nothing: %s", archive->derivative);
}

/* Any capture but a page may be a resource of one. */
static void add_resources(const SgArchive *archive) {
    SgSiteBuilder *builder = archive->recorder->builder;
    const SgUrlRecord *urls = sg_site_builder_record(builder, 0);
    for (uint32_t url = 0; url < builder->urls->len; url++) {
        unsigned kind = urls[url].kind;
        if (kind != SG_URL_FILE && kind != SG_URL_BROKEN && kind != SG_URL_REDIRECT)
            continue;
        const SgResponse *sheet = g_hash_table_lookup(archive->style_sheets, urls[url].url);
        SgResource resource = sheet && kind == SG_URL_FILE ? sg_resource_of_answer(sheet, builder)
                                                           : sg_resource_of_url(urls, url);
        sg_site_builder_add_resource(builder, &resource);
    }
}

SgSite *sg_archive_finish(SgArchive *archive, const char *name, GError **error) {
    if (archive->faulty_files > MOST_FILES_NAMED)
        g_string_append_printf(begin_clause(archive), "in all, %u files are truncated or damaged",
                               archive->faulty_files);
    if (!submit_revisits(archive, error))
        return NULL;
    g_clear_pointer(&archive->revisits, sg_revisits_free);
    mark_submissions(archive);
    SgSiteBuilder *builder = archive->recorder->builder;
    SgCaptureGaps gaps = sg_captures_choose(archive->captures, archive->origins, builder);
    const char *wanted = archive->options->start;
    uint32_t start = sg_find_only_root(builder);
    if (!has_pages(archive, name, error) ||
        (wanted && !sg_find_start(builder, wanted, &start, error)))
        return NULL;
    report_gaps(archive, &gaps);
    add_resources(archive);
    g_autoptr(GArray) roots = g_array_new(FALSE, FALSE, sizeof start);
    g_array_append_vals(roots, &start, start != SG_NONE);
    if (!archive->options->raw)
        sg_classify_recorded(builder, archive->journal->fd, roots);

    SgSite *site = sg_recorder_finish(archive->recorder, &start, start != SG_NONE, true);
    char *host = sg_origins_only_host(archive->origins);
    site->info.name = host ? host : g_strdup(name);
    site->info.incomplete = archive->faults->len > 0 ? g_strdup(archive->faults->str) : NULL;
    site->info.is_classified = !archive->options->raw;
    date_site(archive, &site->info);
    return site;
}
