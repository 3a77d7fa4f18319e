#include "crawl/record/resource_answer.h"

#include "base/option_names.h"
#include "crawl/decompress.h"

static const char kind_note[] = SG_NOTE_PREFIX "Resource"; /* "file", or "page" for HTML. */
static const char imports_note[] = SG_NOTE_PREFIX "Imports";
static const char uses_note[] = SG_NOTE_PREFIX "Uses";

static void note_references(SgResponse *response) {
    g_autofree char *css = g_utf8_make_valid(response->body->str, (gssize)response->body->len);
    g_autoptr(SgReferences) references = sg_references_new();
    sg_references_add_css(references, css);
    sg_references_resolve(references, response->url, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) imports = g_string_new(NULL);
    g_autoptr(GString) uses = g_string_new(NULL);
    for (guint i = 0; i < references->items->len; i++) {
        const SgReference *item = &g_array_index(references->items, SgReference, i);
        const char *url = sg_reference_text(references, item->url);
        GString *list = item->is_in_css ? uses : imports;
        if (g_hash_table_add(seen, (char *)url))
            g_string_append_printf(list, "%s%s", list->len > 0 ? " " : "", url);
    }
    if (imports->len > 0)
        sg_response_set_header(response, imports_note, imports->str);
    if (uses->len > 0)
        sg_response_set_header(response, uses_note, uses->str);
}

void sg_resource_answer_reduce(SgResponse *response, bool is_style, size_t max_body_size,
                               char *const *secrets) {
    sg_response_decompress(response, max_body_size);
    bool is_page = false;
    if (response->body && sg_response_is_success(response)) {
        sg_mask_secrets(response->body, secrets);
        response->size = response->body->len;
        is_page = sg_looks_like_html(response->body);
        if (is_style && !is_page)
            note_references(response);
    }
    if (response->body)
        g_string_free(g_steal_pointer(&response->body), TRUE);
    sg_response_set_header(response, kind_note, is_page ? "page" : "file");
}

SgResponse *sg_resource_answer_of_code(const SgResponse *response, size_t max_body_size,
                                       char *const *secrets) {
    g_autofree char *type = sg_response_header(response, "Content-Type");
    bool is_style = type && strcasestr(type, "text/css") && response->body;
    bool is_code = is_style || (type && strcasestr(type, "script"));
    bool is_gone =
        response->outcome == SG_ANSWERED && (response->status == 404 || response->status == 410);
    if (!is_gone && !(is_code && sg_response_is_success(response)))
        return NULL;
    SgResponse *copy = sg_response_new(response->url);
    copy->status = response->status;
    copy->size = response->size;
    g_string_assign(copy->headers, response->headers->str);
    if (is_style)
        copy->body = g_string_new_len(response->body->str, (gssize)response->body->len);
    sg_resource_answer_reduce(copy, is_style, max_body_size, secrets);
    return copy;
}

bool sg_response_is_resource(const SgResponse *response) {
    g_autofree char *note = response->source ? NULL : sg_response_header(response, kind_note);
    return note;
}

static const char *kept_header(const SgResponse *response, const char *name,
                               SgSiteBuilder *builder) {
    g_autofree char *value = sg_response_header(response, name);
    return sg_site_builder_keep(builder, value ? value : "");
}

SgResource sg_resource_of_answer(const SgResponse *response, SgSiteBuilder *builder) {
    SgResource resource = sg_blank_resource(sg_site_builder_keep(builder, response->url));
    resource.content_type = kept_header(response, "Content-Type", builder);
    resource.imports = kept_header(response, imports_note, builder);
    resource.uses = kept_header(response, uses_note, builder);
    resource.size = response->size;
    resource.status = response->status;
    resource.kind = SG_URL_BROKEN;
    g_autofree char *location = sg_response_location(response);
    g_autofree char *target = location ? sg_url_identity(location, response->url, NULL) : NULL;
    g_autofree char *reason = NULL;
    if (response->outcome != SG_ANSWERED) {
        reason = sg_options_as_flags(response->reason);
        resource.kind = response->outcome == SG_BLOCKED   ? SG_URL_BLOCKED
                        : response->outcome == SG_REFUSED ? SG_URL_SKIPPED
                                                          : SG_URL_BROKEN;
        resource.is_uncertain = resource.kind == SG_URL_BROKEN;
    } else if (target) {
        resource.kind = SG_URL_REDIRECT;
        resource.redirect = sg_site_builder_keep(builder, target);
    } else if (!sg_response_is_success(response)) {
        reason = sg_describe_status(response->status);
    } else if (g_str_equal(kept_header(response, kind_note, builder), "page")) {
        reason = g_strdup("the server sends an HTML page in its place");
    } else {
        resource.kind = SG_URL_FILE;
    }
    resource.reason = sg_site_builder_keep(builder, reason ? reason : "");
    return resource;
}
