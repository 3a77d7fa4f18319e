#include "crawl/render/result.h"

#include "crawl/render/notes.h"
#include "page/main_text.h"
#include "page/script_shell.h"
#include "page/url/url_route.h"

static const char rendered_type[] = "text/html; charset=utf-8";

enum {
    LEAST_ADDED_TEXT = 4,
    LONGEST_PLACEHOLDER = 40, /* Such as "Loading...", or an error message. */
};

/* What scripts show can change while the document does not, so it keeps no validator. */
static SgResponse *response_like(const SgResponse *served) {
    static const char *const outdated[] = {"Content-Encoding", "Content-Length", "ETag",
                                           "Last-Modified"};
    SgResponse *response = sg_response_new(served->url);
    response->status = served->status;
    response->milliseconds = served->milliseconds;
    response->is_private = served->is_private;
    g_string_assign(response->headers, served->headers->str);
    for (size_t i = 0; i < G_N_ELEMENTS(outdated); i++)
        sg_response_remove_header(response, outdated[i]);
    return response;
}

static SgResponse *response_with_fault(const SgResponse *served, const char *fault) {
    SgResponse *response = response_like(served);
    response->body = g_string_new_len(served->body->str, (gssize)served->body->len);
    sg_note_rendering_fault(response, fault);
    return response;
}

static SgResponse *redirect_to(const SgResponse *served, const char *target) {
    SgResponse *response = response_like(served);
    sg_response_set_header(response, SG_NOTE_SCRIPT_LOCATION, target);
    return response;
}

/* The URL without what routers tidy in the address bar: queries, "index.html", a last slash. */
static char *route_in_short(const char *url) {
    g_autoptr(GRegex) tidied =
        g_regex_new("\\?[^#]*|(/index)?(\\.html?)?/*(?=[?#]|$)", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(tidied, url, -1, 0, "", 0, NULL);
}

static bool is_other_route(const char *url, const char *address) {
    g_autofree char *asked = route_in_short(url);
    g_autofree char *shown = route_in_short(address);
    return g_strcmp0(asked, shown) != 0;
}

static char *identify(const SgScope *scope, const char *address) {
    char *internal = sg_scope_internal_route(scope, address, NULL);
    return internal ? internal : sg_scope_identify(scope, address, NULL);
}

SgResponse *sg_response_of_rendered(const SgResponse *served, const SgRendered *rendered,
                                    SgHtmlParser *parser, const SgScope *scope) {
    g_autofree char *address =
        rendered->fault
            ? NULL
            : identify(scope, rendered->redirect ? rendered->redirect : rendered->address);
    if (!address)
        return response_with_fault(served, rendered->fault ? rendered->fault
                                                           : "its scripts lead to no web address");
    if (rendered->redirect && strcmp(address, served->url) == 0)
        return response_with_fault(served, "its scripts only load it again");
    if (rendered->redirect)
        return redirect_to(served, address);

    g_autofree char *type = sg_response_header(served, "Content-Type");
    SgHtmlSource source = {served->body->str, served->body->len, type ? type : ""};
    size_t before = sg_main_text_length(parser, &source);
    size_t after = sg_main_text_length(
        parser, &(SgHtmlSource){rendered->html, strlen(rendered->html), rendered_type});
    bool was_shell = before <= LONGEST_PLACEHOLDER && sg_is_script_shell(&source);
    const char *missing = rendered->failure                           ? rendered->failure
                          : was_shell && after <= LONGEST_PLACEHOLDER ? rendered->refusal
                                                                      : NULL;
    g_autofree char *fault = missing ? g_strconcat("its scripts need ", missing, NULL) : NULL;
    if (fault)
        return response_with_fault(served, fault);

    bool adds_text = was_shell ? after != before : after >= 2 * before + LEAST_ADDED_TEXT;
    /* A page with text of its own may only be tidying its address, as a wiki's alias does. */
    if ((adds_text || was_shell) && is_other_route(served->url, address))
        return redirect_to(served, address);
    SgResponse *response = response_like(served);
    response->body = g_string_new(rendered->html);
    sg_response_set_header(response, "Content-Type", rendered_type);
    sg_note_rendered(response, served->page, adds_text ? SG_RENDERED_TEXT : SG_RENDERED);
    return response;
}
