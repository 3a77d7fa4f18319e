#include "crawl/record/intake.h"

#include "base/parallel.h"
#include "crawl/decompress.h"
#include "crawl/feeds/announced.h"
#include "crawl/record/page_headers.h"
#include "crawl/render/notes.h"
#include "crawl/render/scripted_page.h"

#include <stdatomic.h>
#include <zstd.h>

enum {
    ZSTD_LEVEL = 1,
    JOBS_PER_THREAD = 64,
    BYTES_PER_THREAD = 4 << 20,
};

typedef struct {
    SgResponse *response;
    size_t bytes;
    bool done;
} Job;

struct SgIntake {
    SgIntakeOptions options;
    SgConverter *converter;
    GPtrArray *threads;
    atomic_size_t bytes; /* Of the bodies that are not done. */

    GMutex mutex;
    GCond has_work;
    GCond has_result;
    GQueue jobs; /* All of them, in order. Only the owner adds and removes. */
    GQueue unstarted;
    bool closing;
};

typedef struct {
    SgHtmlParser *parser;
    ZSTD_CCtx *compressor;
    GString *scratch;
    SgAssessor *assessor; /* NULL without a query. */
    bool last_had_empty_link;
} Worker;

static GString *compress(Worker *worker, const GString *body) {
    GString *scratch = g_string_set_size(worker->scratch, ZSTD_compressBound(body->len));
    size_t length =
        ZSTD_compress2(worker->compressor, scratch->str, scratch->len, body->str, body->len);
    g_assert(!ZSTD_isError(length));
    return g_string_new_len(scratch->str, (gssize)length);
}

typedef struct {
    const SgPageListener *listener;
    SgIncomingPage page;
} ListenerCall;

static void call_listener(SgHtmlParser *parser, const SgHtmlSource *source, void *data) {
    const ListenerCall *call = data;
    call->listener->read(&call->page, parser, source, call->listener->data);
}

static void read_page(const SgIntakeOptions *options, Worker *worker, SgResponse *response) {
    /* A page may show its own address, and its text ends up in reports and events. */
    if (options->url_rules)
        sg_mask_secrets(response->body, options->url_rules->secrets);
    g_autofree char *type = sg_response_header(response, "Content-Type");
    g_autofree char *refresh = sg_response_header(response, "Refresh");
    g_autofree char *valid_refresh = refresh ? g_utf8_make_valid(refresh, -1) : NULL;
    SgHtmlSource source = {response->body->str, response->body->len, type ? type : ""};
    if (!response->source)
        response->source = compress(worker, response->body);
    ListenerCall call = {
        &options->listener,
        {response->url, response->headers, response->source, worker->last_had_empty_link}};
    if (options->listener.read && !sg_response_has_converted_text(response))
        sg_html_share_next_parse(worker->parser, (SgHtmlJob){call_listener, &call});
    response->page =
        sg_page_read(worker->parser, &source, response->url, valid_refresh, options->url_rules,
                     worker->assessor ? sg_assessor_surroundings(worker->assessor) : NULL);
    worker->last_had_empty_link = options->listener.read && sg_page_has_empty_link(response->page);
    if (worker->assessor)
        response->assessment = sg_assessor_assess(worker->assessor, worker->parser, &source,
                                                  response->url, response->page);
    if (sg_response_has_converted_text(response)) {
        response->converted = g_steal_pointer(&response->page);
        return;
    }
    if (options->documents.reads_documents && !response->journal_offset)
        sg_note_announced_feeds(response, worker->parser, &source);
    sg_apply_page_headers(response, options->url_rules);
    sg_apply_rendering_notes(response);
    if (options->renders)
        sg_prepare_for_rendering(response, worker->parser, &source, options->url_rules);
    response->size = response->body->len;
}

static void process(const SgIntake *intake, Worker *worker, SgResponse *response) {
    const SgIntakeOptions *options = &intake->options;
    if (!response->source) /* One from the journal comes with that in place of a body. */
        sg_response_decompress(response, options->max_body_size);
    else if (!sg_response_restore_body(response))
        sg_response_fail(response, SG_UNUSABLE, "its source in the journal is damaged");
    sg_convert(intake->converter, response, worker->parser);
    if (!response->body)
        return;
    SgDeclaredType type = sg_response_declared_type(response);
    if (sg_response_is_success(response) &&
        (type == SG_HTML || (type == SG_UNTYPED && sg_looks_like_html(response->body)) ||
         sg_response_has_converted_text(response)))
        read_page(options, worker, response);
    g_string_free(g_steal_pointer(&response->body), TRUE);
}

static Job *next_job(SgIntake *intake) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&intake->mutex);
    while (!intake->closing && g_queue_is_empty(&intake->unstarted))
        g_cond_wait(&intake->has_work, &intake->mutex);
    return intake->closing ? NULL : g_queue_pop_head(&intake->unstarted);
}

static void finish_job(SgIntake *intake, Job *job) {
    intake->bytes -= job->bytes;
    g_mutex_lock(&intake->mutex);
    job->done = true;
    /* Waking the owner takes a core from a worker, so wait until it has a batch to handle. */
    bool running_low = intake->unstarted.length < intake->threads->len * JOBS_PER_THREAD / 8;
    bool worth_waking = running_low && ((Job *)g_queue_peek_head(&intake->jobs))->done;
    g_mutex_unlock(&intake->mutex);
    if (worth_waking)
        g_cond_signal(&intake->has_result);
    if (worth_waking && intake->options.wake)
        intake->options.wake(intake->options.wake_data);
}

static void *work(void *data) {
    SgIntake *intake = data;
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    g_autoptr(GString) scratch = g_string_new(NULL);
    g_autoptr(SgAssessor) assessor =
        intake->options.query ? sg_assessor_new(intake->options.query) : NULL;
    Worker worker = {parser, ZSTD_createCCtx(), scratch, assessor, false};
    ZSTD_CCtx_setParameter(worker.compressor, ZSTD_c_compressionLevel, ZSTD_LEVEL);
    ZSTD_CCtx_setParameter(worker.compressor, ZSTD_c_checksumFlag, 1);
    for (Job *job; (job = next_job(intake));) {
        process(intake, &worker, job->response);
        finish_job(intake, job);
    }
    ZSTD_freeCCtx(worker.compressor);
    return NULL;
}

SgIntake *sg_intake_new(const SgIntakeOptions *options) {
    SgIntake *intake = g_new0(SgIntake, 1);
    intake->options = *options;
    intake->converter = sg_converter_new(&options->documents);
    g_mutex_init(&intake->mutex);
    g_cond_init(&intake->has_work);
    g_cond_init(&intake->has_result);
    intake->threads = g_ptr_array_new();
    for (unsigned i = sg_thread_count(options->threads); i > 0; i--)
        g_ptr_array_add(intake->threads, g_thread_new("intake", work, intake));
    return intake;
}

static void job_free(void *job) {
    sg_response_free(((Job *)job)->response);
    g_free(job);
}

void sg_intake_free(SgIntake *intake) {
    if (!intake)
        return;
    g_mutex_lock(&intake->mutex);
    intake->closing = true;
    g_cond_broadcast(&intake->has_work);
    g_mutex_unlock(&intake->mutex);
    for (unsigned i = 0; i < intake->threads->len; i++)
        g_thread_join(intake->threads->pdata[i]);
    g_ptr_array_unref(intake->threads);
    sg_converter_free(intake->converter);
    g_queue_clear(&intake->unstarted);
    g_queue_clear_full(&intake->jobs, job_free);
    g_cond_clear(&intake->has_work);
    g_cond_clear(&intake->has_result);
    g_mutex_clear(&intake->mutex);
    g_free(intake);
}

void sg_intake_put(SgIntake *intake, SgResponse *response) {
    if (intake->options.query && !response->assessment) /* It is from the previous crawl. */
        g_clear_pointer(&response->page, sg_page_free);
    bool has_content =
        (response->body || response->source) && !response->page && !response->converted;
    Job *job = g_new(Job, 1);
    *job = (Job){response, response->body ? response->body->len : 0, .done = !has_content};
    intake->bytes += job->bytes;
    g_mutex_lock(&intake->mutex);
    g_queue_push_tail(&intake->jobs, job);
    if (has_content)
        g_queue_push_tail(&intake->unstarted, job);
    g_mutex_unlock(&intake->mutex);
    g_cond_signal(&intake->has_work);
}

SgResponse *sg_intake_take(SgIntake *intake, bool wait) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&intake->mutex);
    const Job *next = g_queue_peek_head(&intake->jobs);
    while (wait && next && !next->done)
        g_cond_wait(&intake->has_result, &intake->mutex);
    if (!next || !next->done)
        return NULL;
    g_autofree Job *job = g_queue_pop_head(&intake->jobs);
    return job->response;
}

bool sg_intake_is_ready(SgIntake *intake) {
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&intake->mutex);
    const Job *next = g_queue_peek_head(&intake->jobs);
    return next && next->done;
}

unsigned sg_intake_length(const SgIntake *intake) {
    return intake->jobs.length;
}

bool sg_intake_is_full(const SgIntake *intake) {
    size_t threads = intake->threads->len;
    return intake->jobs.length >= threads * JOBS_PER_THREAD ||
           intake->bytes >= threads * BYTES_PER_THREAD;
}

unsigned sg_intake_allowance(const SgIntake *intake) {
    return intake->jobs.length / (sg_intake_is_full(intake) ? 2 : 1);
}
