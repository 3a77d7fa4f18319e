/* WARC 1.0 and 1.1 (ISO 28500), and the drafts before them. */
#include "crawl/archive/message.h"
#include "crawl/archive/record.h"
#include "crawl/decompress.h"
#include "page/strings.h"

#define MARK "WARC/"

enum { USUAL_HEAD = 4096 };

/* Enough of the next `length` bytes to hold their head. Looking no further keeps copying low. */
static SgSpan peek_head(SgInput *input, uint64_t length) {
    SgSpan span = sg_input_peek(input, MIN(length, USUAL_HEAD));
    if (!sg_head_length(span.bytes, span.length))
        span = sg_input_peek(input, MIN(length, SG_LONGEST_HEAD));
    return (SgSpan){span.bytes, MIN(span.length, length)};
}

static int64_t time_of(const SgResponse *fields, const char *name) {
    g_autofree char *text = sg_response_header(fields, name);
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) time =
        text && g_str_is_ascii(text) ? g_date_time_new_from_iso8601(text, utc) : NULL;
    return time ? g_date_time_to_unix(time) * G_USEC_PER_SEC + g_date_time_get_microsecond(time)
                : 0;
}

static char *url_of(const SgResponse *fields, const char *name) {
    g_autofree char *text = sg_response_header(fields, name);
    return sg_record_identify(text);
}

static void read_references(const SgResponse *fields, SgRecord *record) {
    record->time = time_of(fields, "WARC-Date");
    record->id = sg_response_header(fields, "WARC-Record-ID");
    record->partner_id = sg_response_header(fields, "WARC-Concurrent-To");
    record->digest = sg_response_header(fields, "WARC-Payload-Digest");
    if (record->kind != SG_RECORD_REVISIT)
        return;
    record->original_id = sg_response_header(fields, "WARC-Refers-To");
    record->original_url = url_of(fields, "WARC-Refers-To-Target-URI");
    record->original_time = time_of(fields, "WARC-Refers-To-Date");
}

/* A resource record is a body alone, and its own type is the body's. */
static void describe_resource(const SgResponse *fields, SgResponse *response) {
    g_autofree char *type = sg_response_header(fields, "Content-Type");
    response->status = 200;
    if (type)
        g_string_append_printf(response->headers, "Content-Type: %s\n", type);
}

/* Reads what the block of `length` bytes begins with, if the record is of any use. */
static void read_block_head(SgInput *input, uint64_t length, const SgResponse *fields,
                            SgRecord *record) {
    g_autofree char *type = sg_response_header(fields, "WARC-Type");
    if (sg_list_has_word(type, "request")) {
        if (length > 0 && !sg_input_starts_with(input, "GET "))
            record->kind = SG_RECORD_SUBMISSION;
        return;
    }
    g_autofree char *content_type = sg_response_header(fields, "Content-Type");
    if (sg_list_has_word(type, "conversion"))
        record->kind = SG_RECORD_TEXT;
    if (sg_list_has_word(type, "metadata") && sg_list_has_word(content_type, "application/json"))
        record->kind = SG_RECORD_SUMMARY;
    bool is_resource = sg_list_has_word(type, "resource");
    bool is_revisit = sg_list_has_word(type, "revisit");
    bool is_capture = is_resource || is_revisit || sg_list_has_word(type, "response");
    g_autofree char *url = is_capture ? url_of(fields, "WARC-Target-URI") : NULL;
    if (!url)
        return;
    record->kind = is_revisit ? SG_RECORD_REVISIT : SG_RECORD_RESPONSE;
    record->response = sg_response_new(url);
    if (is_resource) {
        describe_resource(fields, record->response);
    } else if (length > 0) {
        SgSpan head = peek_head(input, length);
        sg_input_skip(input, sg_message_read_head(record->response, head.bytes, head.length));
    } else if (!is_revisit) {
        sg_response_fail(record->response, SG_UNUSABLE, "its record in the archive is empty");
    }
}

static void read_body(SgInput *input, uint64_t length, size_t limit, SgResponse *response) {
    response->size = length;
    if (!sg_message_wants_body(response))
        return;
    if (length <= limit) {
        GString *body = g_string_sized_new(length);
        sg_input_read(input, length, body);
        sg_message_set_body(response, body);
    } else if (sg_response_declared_type(response) == SG_HTML) {
        sg_response_fail_as_too_large(response, limit);
    }
}

/* A wrong Content-Length shows in what follows the block. */
static bool ends_here(SgInput *input) {
    if (sg_skip_line_ends(input) >= 2 || sg_input_starts_with(input, MARK))
        return true;
    return sg_input_peek(input, 1).length == 0 && input->fault != SG_INPUT_DAMAGED;
}

static bool read_record(SgInput *input, size_t max_body_size, SgRecord *record) {
    SgSpan head = peek_head(input, UINT64_MAX);
    size_t head_length = sg_head_length(head.bytes, head.length);
    g_autoptr(SgResponse) fields = sg_response_new("");
    sg_add_header_lines(fields, head.bytes, head_length);
    sg_input_skip(input, head_length ? head_length : head.length);
    g_autofree char *stated = sg_response_header(fields, "Content-Length");
    guint64 length;
    if (!stated || !g_ascii_string_to_unsigned(stated, 10, 0, INT64_MAX, &length, NULL))
        return false;

    uint64_t end = input->offset + length;
    read_block_head(input, length, fields, record);
    if (record->kind != SG_RECORD_OTHER)
        read_references(fields, record);
    if (record->kind == SG_RECORD_RESPONSE) {
        g_autofree char *cut = sg_response_header(fields, "WARC-Truncated");
        record->is_truncated = cut && sg_message_wants_body(record->response);
        read_body(input, end - input->offset, max_body_size, record->response);
    }
    sg_input_read(input, end - input->offset, NULL);
    return input->offset == end && ends_here(input);
}

const SgArchiveFormat sg_warc_format = {MARK, read_record};
