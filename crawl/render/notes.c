#include "crawl/render/notes.h"

#include "base/option_names.h"

#include <xxhash.h>

/* Hexadecimal numbers: the SgRendering, the script template, and a hash of each served target. */
static const char rendered_note[] = SG_NOTE_PREFIX "Rendered";
static const char fault_note[] = SG_NOTE_PREFIX "Rendering-Fault";

static uint32_t hash_of_target(const SgPage *page, uint32_t target) {
    const char *url = sg_page_text(page, g_array_index(page->targets, uint32_t, target));
    return XXH32(url, strlen(url), 0);
}

void sg_note_rendered(SgResponse *response, const SgPage *served, SgRendering rendering) {
    g_autoptr(GString) note = g_string_new(NULL);
    g_string_printf(note, "%x %x", rendering, served->script_template);
    for (uint32_t target = 0; target < served->targets->len; target++)
        g_string_append_printf(note, " %x", hash_of_target(served, target));
    sg_response_set_header(response, rendered_note, note->str);
}

bool sg_response_is_rendered(const SgResponse *response) {
    g_autofree char *note = sg_response_header(response, rendered_note);
    return note;
}

void sg_note_rendering_fault(SgResponse *response, const char *fault) {
    g_autofree char *line = g_strdelimit(sg_options_as_flags(fault), "\r\n", ' ');
    sg_response_set_header(response, fault_note, line);
}

char *sg_rendering_fault(const SgResponse *response) {
    return sg_response_header(response, fault_note);
}

static uint32_t next_number(char **at) {
    return (uint32_t)g_ascii_strtoull(*at, at, 16);
}

static void mark_script_links(SgPage *page, char *served_hashes) {
    g_autoptr(GHashTable) served = g_hash_table_new(NULL, NULL);
    while (served_hashes[0] == ' ' && g_ascii_isxdigit(served_hashes[1]))
        g_hash_table_add(served, GUINT_TO_POINTER(next_number(&served_hashes)));
    for (unsigned i = 0; i < page->links->len; i++) {
        SgPageLink *link = &g_array_index(page->links, SgPageLink, i);
        link->by_script =
            !g_hash_table_contains(served, GUINT_TO_POINTER(hash_of_target(page, link->target)));
    }
}

void sg_apply_rendering_notes(SgResponse *response) {
    if (!strstr(response->headers->str, SG_NOTE_PREFIX))
        return;
    SgPage *page = response->page;
    g_autofree char *fault = sg_rendering_fault(response);
    g_autofree char *note = sg_response_header(response, rendered_note);
    if (fault)
        page->rendering = SG_RENDERING_FAILED;
    if (!note)
        return;
    char *at = note;
    page->rendering = next_number(&at) == SG_RENDERED_TEXT ? SG_RENDERED_TEXT : SG_RENDERED;
    page->script_template = next_number(&at);
    mark_script_links(page, at);
}
