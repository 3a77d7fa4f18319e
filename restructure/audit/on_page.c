/* Descriptions, headings, titles, images and links without text, thin and slow pages. */
#include "page/strings.h"
#include "restructure/audit/checks.h"
#include "restructure/audit/grouping.h"

enum {
    MIN_TITLE_BYTES = 10, /* Bytes, so that three characters of Chinese will do. */
    MAX_TITLE_CHARACTERS = 60,
    MIN_OWN_WORDS = 50,
    MIN_INDEX_LINKS = 5, /* A short page with this many is a table of contents. */
    MAX_MILLISECONDS = 2000,
};

/* NULL unless the page is audited and was read. */
static const SgPageFacts *facts_of(const SgAudit *audit, uint32_t page) {
    const SgPageFacts *facts = &audit->input->facts->pages[page];
    return audit->audited[page] && facts->is_read ? facts : NULL;
}

static bool is_content(const SgAudit *audit, uint32_t page) {
    return audit->input->roles->pages[page].role == SG_ROLE_CONTENT;
}

/* Many generators write none, or the same on every page. Only where the site's authors write their
 * own is a missing one likely an oversight. */
static bool has_own_descriptions(const SgAudit *audit) {
    g_autoptr(GHashTable) distinct = g_hash_table_new(sg_string_hash, g_str_equal);
    uint32_t count = 0;
    for (uint32_t page = 0; page < audit->page_count; page++) {
        const SgPageFacts *facts = is_content(audit, page) ? facts_of(audit, page) : NULL;
        count += facts != NULL;
        if (facts && facts->description)
            g_hash_table_add(distinct, (char *)facts->description);
    }
    return g_hash_table_size(distinct) > MAX(1, count / 4);
}

void sg_check_missing_descriptions(SgAudit *audit) {
    bool is_expected = has_own_descriptions(audit);
    g_autoptr(GArray) overlooked = sg_faulty_pages_new();
    g_autoptr(GArray) others = sg_faulty_pages_new();
    for (uint32_t page = 0; page < audit->page_count; page++)
        if (facts_of(audit, page) && !facts_of(audit, page)->description)
            sg_faulty_pages_add(is_expected && is_content(audit, page) ? overlooked : others, page,
                                NULL);
    SgPageFault fault = {"the description is missing", "the meta description",
                         .differs_by_page = true};
    sg_audit_report_pages(audit, overlooked, fault);
    fault.severity = SG_SEVERITY_NOTICE;
    fault.differs_by_page = false;
    sg_audit_report_pages(audit, others, fault);
}

void sg_check_missing_h1(SgAudit *audit) {
    g_autoptr(GArray) pages = sg_faulty_pages_new();
    for (uint32_t page = 0; page < audit->page_count; page++)
        if (facts_of(audit, page) && !facts_of(audit, page)->h1)
            sg_faulty_pages_add(pages, page, NULL);
    sg_audit_report_pages(audit, pages,
                          (SgPageFault){"the main heading is missing", .subject = "the h1"});
}

void sg_check_missing_titles(SgAudit *audit) {
    g_autoptr(GArray) pages = sg_faulty_pages_new();
    for (uint32_t page = 0; page < audit->page_count; page++)
        if (!*audit->urls[page].title && audit->urls[page].source_length > 0 &&
            audit->audited[page])
            sg_faulty_pages_add(pages, page, NULL);
    sg_audit_report_pages(audit, pages,
                          (SgPageFault){"the title is missing or empty", .subject = "the title"});
}

void sg_check_title_lengths(SgAudit *audit) {
    g_autoptr(GArray) too_long = sg_faulty_pages_new();
    g_autoptr(GArray) too_short = sg_faulty_pages_new();
    for (uint32_t page = 0; page < audit->page_count; page++) {
        const char *title = audit->audited[page] ? audit->urls[page].title : "";
        long length = g_utf8_strlen(title, -1);
        if (length > MAX_TITLE_CHARACTERS)
            sg_faulty_pages_add(too_long, page, sg_audit_text(audit, "%ld characters", length));
        else if (*title && strlen(title) < MIN_TITLE_BYTES)
            sg_faulty_pages_add(too_short, page, title);
    }
    sg_audit_report_pages(
        audit, too_long,
        (SgPageFault){"the title is too long for search results", .subject = "the title"});
    sg_audit_report_pages(
        audit, too_short,
        (SgPageFault){"the title is too short to say much", .subject = "the title"});
}

static void add_mention(GArray *mentions, const char *address, SgRelated page) {
    g_array_append_vals(mentions, &(SgMention){address, page, NULL}, 1);
}

void sg_check_missing_alt(SgAudit *audit) {
    g_autoptr(GArray) mentions = g_array_new(FALSE, FALSE, sizeof(SgMention));
    for (uint32_t page = 0; page < audit->page_count; page++) {
        const SgPageFacts *facts = facts_of(audit, page);
        for (uint32_t i = 0; facts && i < facts->use_count; i++)
            if (facts->uses[i].lacks_alt)
                add_mention(mentions, facts->uses[i].url, (SgRelated){.url = page});
    }
    sg_audit_report_mentions(
        audit, mentions,
        (SgPageFault){"an image has no alt text", .subject = "the image without alt"});
}

void sg_check_empty_links(SgAudit *audit) {
    g_autoptr(GArray) mentions = g_array_new(FALSE, FALSE, sizeof(SgMention));
    for (uint32_t page = 0; page < audit->page_count; page++) {
        const SgPageFacts *facts = facts_of(audit, page);
        for (const char **target = facts ? facts->empty_links : NULL; target && *target; target++)
            add_mention(mentions, *target, (SgRelated){.url = page});
    }
    sg_audit_report_mentions(
        audit, mentions, (SgPageFault){"a link has no text", .subject = "the link without text"});
}

void sg_check_json_ld(SgAudit *audit) {
    g_autoptr(GArray) pages = sg_faulty_pages_new();
    for (uint32_t page = 0; page < audit->page_count; page++) {
        const char *error = audit->input->facts->pages[page].json_ld_error;
        if (error && audit->indexing[page] == SG_INDEXABLE)
            sg_faulty_pages_add(pages, page, error);
    }
    sg_audit_report_pages(
        audit, pages,
        (SgPageFault){"the structured data does not parse", .subject = "the JSON-LD script"});
}

/* A page without any text is a frame, or one that scripts were not run for. */
void sg_check_thin_content(SgAudit *audit) {
    const SgCell *outlinks = sg_table_cells(audit->input->pages, "content_outlinks");
    g_autoptr(GArray) pages = sg_faulty_pages_new();
    for (uint32_t page = 0; page < audit->page_count; page++) {
        const SgPageContent *text = &audit->input->content->pages[page];
        if (audit->audited[page] && is_content(audit, page) && text->words > 0 &&
            text->own_words < MIN_OWN_WORDS && outlinks[page].integer < MIN_INDEX_LINKS)
            sg_faulty_pages_add(
                pages, page,
                sg_audit_text(audit, "%u word%s", text->own_words, sg_plural(text->own_words)));
    }
    sg_audit_report_pages(
        audit, pages,
        (SgPageFault){"there is little text besides the template", .subject = "the text"});
}

void sg_check_slow_pages(SgAudit *audit) {
    g_autoptr(GArray) pages = sg_faulty_pages_new();
    for (uint32_t page = 0; page < audit->page_count; page++)
        if (audit->urls[page].milliseconds > MAX_MILLISECONDS)
            sg_faulty_pages_add(pages, page,
                                sg_audit_text(audit, "%u ms", audit->urls[page].milliseconds));
    sg_audit_report_pages(
        audit, pages,
        (SgPageFault){"the server takes over two seconds", .subject = "the response time"});
}
