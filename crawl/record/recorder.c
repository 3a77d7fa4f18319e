#include "crawl/record/recorder.h"

#include "base/option_names.h"
#include "crawl/render/notes.h"
#include "page/url/url_route.h"

#include <fcntl.h>

SgRecorder *sg_recorder_new(SgJournal *journal, const SgScope *scope) {
    SgRecorder *recorder = g_new(SgRecorder, 1);
    *recorder = (SgRecorder){sg_site_builder_new(), journal, scope, g_string_new(NULL),
                             g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    return recorder;
}

void sg_recorder_free(SgRecorder *recorder) {
    if (!recorder)
        return;
    sg_site_builder_free(recorder->builder);
    g_string_free(recorder->scratch, TRUE);
    g_array_unref(recorder->targets);
    g_free(recorder);
}

uint32_t sg_recorder_url(SgRecorder *recorder, const char *identity) {
    bool is_internal = sg_scope_fold(recorder->scope, g_string_assign(recorder->scratch, identity));
    uint32_t url = sg_site_builder_url(recorder->builder, recorder->scratch->str);
    if (!is_internal)
        sg_site_builder_record(recorder->builder, url)->kind = SG_URL_EXTERNAL;
    return url;
}

uint32_t sg_recorder_known_url(SgRecorder *recorder, const char *identity) {
    uint32_t url = sg_site_builder_find(recorder->builder, identity);
    return url != SG_NONE ? url : sg_recorder_url(recorder, identity);
}

/* A title or the text of a link may spell out an address with the start URL's token. */
static const char *masked_text(SgRecorder *recorder, const SgPage *page, uint32_t text) {
    char **secrets = sg_scope_url_rules(recorder->scope)->secrets;
    if (!secrets)
        return sg_page_text(page, text);
    sg_mask_secrets(g_string_assign(recorder->scratch, sg_page_text(page, text)), secrets);
    return recorder->scratch->str;
}

static void add_links(SgRecorder *recorder, uint32_t url, const SgPage *page) {
    SgSiteBuilder *builder = recorder->builder;
    uint32_t *targets = (uint32_t *)g_array_set_size(recorder->targets, page->targets->len)->data;
    for (unsigned i = 0; i < page->targets->len; i++)
        targets[i] = sg_recorder_url(recorder,
                                     sg_page_text(page, g_array_index(page->targets, uint32_t, i)));

    unsigned first = builder->links->len;
    g_array_set_size(builder->links, first + page->links->len);
    for (unsigned i = 0; i < page->links->len; i++) {
        const SgPageLink *link = &g_array_index(page->links, SgPageLink, i);
        g_array_index(builder->links, SgLink, first + i) = (SgLink){
            .source = url,
            .target = targets[link->target],
            .anchor = sg_site_builder_text(builder, masked_text(recorder, page, link->anchor)),
            .fragment = sg_site_builder_text(builder, sg_page_text(page, link->fragment)),
            .flags = link->flags,
            .by_script = link->by_script,
        };
    }
}

static void record_page(SgRecorder *recorder, uint32_t url, const SgPage *page,
                        SgUrlRecord *record) {
    record->kind = SG_URL_PAGE;
    record->title =
        sg_site_builder_keep(recorder->builder, masked_text(recorder, page, page->title));
    record->flags |= page->noindex ? SG_URL_NOINDEX : 0;
    record->flags |= page->has_login_form ? SG_URL_LOGIN_FORM : 0;
    record->script_template = page->script_template;
    record->rendering = page->rendering;
    if (page->canonical)
        record->canonical = sg_recorder_url(recorder, sg_page_text(page, page->canonical));
    add_links(recorder, url, page);
}

/* The route that the URL had survives a server's redirect, as in a browser. */
static void record_redirect(SgRecorder *recorder, const SgResponse *response, const char *location,
                            SgUrlRecord *record) {
    bool is_by_script = sg_response_is_success(response);
    g_autofree char *document = sg_url_document(location);
    g_autofree char *reference =
        g_strconcat(document, sg_url_route(is_by_script ? location : response->url), NULL);
    g_autofree char *target =
        sg_url_identity_with_route(reference, response->url, sg_scope_url_rules(recorder->scope));
    record->kind = SG_URL_REDIRECT;
    record->rendering = is_by_script ? SG_RENDERED : SG_NOT_RENDERED;
    if (target)
        record->redirect = sg_recorder_url(recorder, target);
    if (!target)
        record->reason = "it redirects to something other than a web address";
    else if (is_by_script)
        record->reason = "a script redirects it";
}

static void record_file(SgRecorder *recorder, const SgResponse *response, SgUrlRecord *record) {
    SgDocumentStatus status = sg_response_document_status(response);
    const SgPage *text = response->converted;
    record->kind = SG_URL_FILE;
    record->reason = sg_document_statuses[status].reason;
    if (text)
        record->title =
            sg_site_builder_keep(recorder->builder, masked_text(recorder, text, text->title));
    /* The text of a feed would only repeat that of its pages. */
    if (text && status != SG_DOCUMENT_FEED)
        record->source_length = (uint32_t)response->source->len;
}

static void record_answer(SgRecorder *recorder, uint32_t url, const SgResponse *response,
                          SgUrlRecord *record) {
    g_autofree char *location = sg_response_location(response);
    if (response->page) {
        record_page(recorder, url, response->page, record);
        g_autofree char *fault =
            record->rendering == SG_RENDERING_FAILED ? sg_rendering_fault(response) : NULL;
        if (fault)
            record->reason = sg_site_builder_keep(recorder->builder, fault);
    } else if (response->has_changing_target) {
        record->kind = SG_URL_TOOL;
        record->reason = "it redirects to another page each time";
    } else if (location) {
        record_redirect(recorder, response, location, record);
    } else if (sg_response_is_success(response)) {
        record_file(recorder, response, record);
    } else {
        g_autofree char *status = sg_describe_status(response->status);
        record->kind = SG_URL_BROKEN;
        record->reason = sg_site_builder_keep(recorder->builder, status);
    }
}

static void record_failure(SgRecorder *recorder, const SgResponse *response, SgUrlRecord *record) {
    g_autofree char *spelled = response->has_remedy ? sg_options_as_flags(response->reason) : NULL;
    record->reason = sg_site_builder_keep(recorder->builder, spelled ? spelled : response->reason);
    if (response->outcome == SG_BLOCKED) {
        record->kind = SG_URL_BLOCKED;
    } else if (response->outcome == SG_REFUSED) {
        record->kind = SG_URL_SKIPPED;
    } else {
        record->kind = SG_URL_BROKEN;
        record->flags |= SG_URL_UNREACHED;
    }
}

bool sg_recorder_add(SgRecorder *recorder, uint32_t url, SgResponse *response, GError **error) {
    bool answered = response->outcome == SG_ANSWERED;
    if (answered && !response->journal_offset &&
        !sg_journal_append(recorder->journal, response, error))
        return false;

    /* A copy, since adding URLs moves the records. */
    SgUrlRecord record = *sg_site_builder_record(recorder->builder, url);
    bool is_external = record.kind == SG_URL_EXTERNAL;
    g_autofree char *type = sg_response_header(response, "Content-Type");
    record.content_type = sg_site_builder_keep(recorder->builder, type ? type : "");
    record.reason = "";
    record.redirect = SG_NONE;
    record.status = response->status;
    record.size = response->size;
    record.milliseconds = response->milliseconds;
    if (answered) {
        record.response_offset = response->journal_offset;
        record.headers_length = (uint32_t)response->headers->len;
        record.source_length = response->page ? (uint32_t)response->source->len : 0;
    }
    if (!answered)
        record_failure(recorder, response, &record);
    else if (!is_external || response->status >= 400)
        record_answer(recorder, url, response, &record);
    if (is_external) {
        record.kind = SG_URL_EXTERNAL;
        record.flags &= (uint16_t)~SG_URL_UNREACHED;
    }
    *sg_site_builder_record(recorder->builder, url) = record;
    return true;
}

SgSite *sg_recorder_finish(SgRecorder *recorder, const uint32_t *roots, size_t root_count,
                           bool keep_all) {
    for (uint32_t url = 0; url < recorder->builder->urls->len; url++) {
        SgUrlRecord *record = sg_site_builder_record(recorder->builder, url);
        record->url = sg_public_url(record->url);
    }
    SgSite *site = sg_site_builder_finish(recorder->builder, roots, root_count, keep_all);
    site->info.time = g_strdup(recorder->journal->time);
    site->info.parser_version = SG_PARSER_VERSION;
    site->responses_fd = fcntl(recorder->journal->fd, F_DUPFD_CLOEXEC, 0);
    return site;
}
