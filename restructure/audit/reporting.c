#include "restructure/audit/reporting.h"

#include "graph/address.h"
#include "page/url/url.h"
#include "restructure/audit/spellings.h"

enum {
    MAX_NAMED_RELATED = 10,
    ENOUGH_EXAMPLE_BYTES = 250, /* Of a list that cannot be whole anyway. */
    MAX_NOTED_TEXTS = 10,       /* Of the links on one page. */
    /* Each is read again. A link on more pages is in their template, and only those that the detail
     * names are read. */
    MAX_SPELLED_SOURCES = 50,
};

const char *sg_audit_short_address(const SgAudit *audit, const char *address) {
    bool is_own = audit->origin && sg_url_has_origin(address, audit->origin);
    return is_own ? address + strlen(audit->origin) : address;
}

const char *sg_audit_path(const SgAudit *audit, uint32_t url) {
    return sg_audit_short_address(audit, audit->urls[url].url);
}

const char *sg_audit_text(SgAudit *audit, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(audit->result->texts, text);
}

void sg_audit_add_use(SgAudit *audit, SgRelated page) {
    page.note = page.note && *page.note ? page.note : NULL;
    if (audit->shown[page.url] || sg_checks[audit->check].affects == SG_AFFECTS_PAGE)
        g_array_append_val(audit->result->related, page);
}

void sg_audit_add_related(SgAudit *audit, uint32_t url, const char *note) {
    sg_audit_add_use(audit, (SgRelated){url, .note = note});
}

uint32_t sg_audit_related_count(const SgAudit *audit) {
    return audit->result->related->len - audit->first_related;
}

/* Whether a search of the page's source for the path of `address` would miss `written`. */
static bool is_spelled_otherwise(const SgAudit *audit, const char *written, const char *address) {
    return written && *written && *written != '#' &&
           !strstr(written, sg_audit_short_address(audit, address));
}

static void append_related(const SgAudit *audit, const char *address, GString *detail) {
    uint32_t count = sg_audit_related_count(audit);
    size_t enough = count > MAX_NAMED_RELATED ? detail->len + ENOUGH_EXAMPLE_BYTES : SIZE_MAX;
    uint32_t i = 0;
    for (; i < MIN(count, MAX_NAMED_RELATED) && detail->len < enough; i++) {
        const SgRelated *related =
            &g_array_index(audit->result->related, SgRelated, audit->first_related + i);
        g_string_append(detail, i == 0 ? ": " : ", ");
        g_string_append(detail, sg_audit_path(audit, related->url));
        if (related->note)
            g_string_append_printf(detail, " (%s)", related->note);
        if (is_spelled_otherwise(audit, related->written, address))
            g_string_append_printf(detail, " as %s", related->written);
    }
    if (count > i)
        g_string_append_printf(detail, " and %u more", count - i);
}

/* A finding on links is shown with the pages that contain them, wherever they lead, unless the user
 * has excluded their target. */
static bool is_hidden(const SgAudit *audit, const SgFinding *finding) {
    if (sg_finding_affects_page(finding))
        return !audit->shown[finding->page];
    return audit->input->filter && sg_url_filter_excludes(audit->input->filter, finding->url);
}

/* The detail has been begun. */
static SgFinding *add_finding(SgAudit *audit, uint32_t url, const char *address) {
    append_related(audit, address, audit->detail);

    const SgCheck *check = &sg_checks[audit->check];
    bool is_in_doubt = (check->needs & SG_NEEDS_ALL_LINKS) &&
                       (audit->site->info.incomplete || audit->filter_hides_links);
    if (is_in_doubt && audit->site->info.incomplete)
        g_string_append(audit->detail, "; a page that could not be read may link here");
    else if (is_in_doubt)
        g_string_append(audit->detail, "; a page that the crawl left out may link here");
    SgFinding finding = {
        .check = audit->check,
        .severity = is_in_doubt ? SG_SEVERITY_NOTICE : check->severity,
        .url = address,
        .detail = g_string_chunk_insert(audit->result->texts, audit->detail->str),
        .page = url,
        .first_related = audit->first_related,
        .related_count = sg_audit_related_count(audit),
    };
    finding.reach = sg_finding_affects_page(&finding) + sg_finding_affected_related_count(&finding);
    finding.is_hidden = is_hidden(audit, &finding);
    audit->first_related = audit->result->related->len;
    GArray *findings = g_array_append_val(audit->result->findings, finding);
    return &g_array_index(findings, SgFinding, findings->len - 1);
}

SgFinding *sg_audit_report(SgAudit *audit, uint32_t url, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(audit->detail, format, arguments);
    va_end(arguments);
    return add_finding(audit, url, audit->urls[url].url);
}

SgFinding *sg_audit_report_address(SgAudit *audit, uint32_t page, const char *address,
                                   const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(audit->detail, format, arguments);
    va_end(arguments);
    return add_finding(audit, page, g_string_chunk_insert(audit->result->texts, address));
}

typedef struct {
    uint64_t key;
    SgSpelling spelling;
} Fault;

static int compare_faults(const void *left, const void *right) {
    const Fault *a = left, *b = right;
    return (a->key > b->key) - (a->key < b->key);
}

static uint32_t source_of(const Fault *fault) {
    return fault->spelling.link->source;
}

static const Fault *end_of_key(const Fault *first, const Fault *end) {
    const Fault *fault = first;
    while (fault < end && fault->key == first->key)
        fault++;
    return fault;
}

static void find_spellings(SgAudit *audit, Fault *faults, size_t count) {
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    for (Fault *fault = faults; fault < faults + count;) {
        guint earlier = wanted->len;
        for (const Fault *first = fault, *end = end_of_key(first, faults + count); fault < end;
             fault++)
            if ((fault == first || source_of(fault) != source_of(fault - 1)) &&
                audit->shown[source_of(fault)])
                g_ptr_array_add(wanted, &fault->spelling);
        if (wanted->len - earlier > MAX_SPELLED_SOURCES)
            g_ptr_array_set_size(wanted, (int)earlier + MAX_NAMED_RELATED);
    }
    if (!audit->error)
        sg_find_spellings(audit->input, (SgSpelling **)wanted->pdata, wanted->len,
                          audit->result->texts, &audit->error);
}

/* The address of a link, and the one that it should have if it leads on to another. */
static const char *describe_target(SgAudit *audit, const SgLink *link) {
    uint32_t end = sg_url_landing(audit->urls, link->target);
    const char *path = sg_audit_path(audit, link->target);
    if (end == SG_NONE || end == link->target)
        return path;
    g_autofree char *both = g_strconcat(path, " > ", sg_audit_path(audit, end), NULL);
    return g_string_chunk_insert_const(audit->result->texts, both);
}

/* Adds the page of the first fault with a note on its links, and returns the next page's. */
static const Fault *add_source(SgAudit *audit, const SgLinks *links, const Fault *first,
                               const Fault *end) {
    bool names_targets = first->key >= SG_SHARED_KEY && audit->link_targets > 1;
    const char *texts[MAX_NOTED_TEXTS + 2] = {NULL};
    size_t count = 0;
    const Fault *fault = first;
    for (; fault < end && source_of(fault) == source_of(first); fault++) {
        const SgLink *link = fault->spelling.link;
        if (count > MAX_NOTED_TEXTS)
            continue;
        const char *text =
            names_targets ? describe_target(audit, link) : links->texts[link->anchor];
        if (*text && !g_strv_contains(texts, text)) {
            texts[count] = count < MAX_NOTED_TEXTS ? text : "and more";
            count++;
        }
    }
    g_autofree char *joined = count > 1 ? g_strjoinv(" | ", (char **)texts) : NULL;
    sg_audit_add_use(audit, (SgRelated){source_of(first),
                                        joined ? sg_audit_text(audit, "%s", joined) : texts[0],
                                        names_targets ? NULL : first->spelling.written});
    return fault;
}

static void report_links(SgAudit *audit, const SgLinks *links, const Fault *first, const Fault *end,
                         SgLinkReport *report) {
    g_autoptr(GHashTable) targets = g_hash_table_new(NULL, NULL);
    const SgLink *first_shown = NULL;
    for (const Fault *fault = first; fault < end; fault++) {
        if (!audit->shown[source_of(fault)])
            continue;
        g_hash_table_add(targets, GUINT_TO_POINTER(fault->spelling.link->target));
        first_shown = first_shown ? first_shown : fault->spelling.link;
    }
    audit->link_targets = g_hash_table_size(targets);
    for (const Fault *fault = first; fault < end;)
        fault = add_source(audit, links, fault, end);
    GArray *findings = audit->result->findings;
    guint earlier = findings->len;
    report(audit, first_shown ? first_shown : first->spelling.link, first->key);
    for (guint k = earlier; !first_shown && k < findings->len; k++)
        g_array_index(findings, SgFinding, k).is_hidden = true;
}

void sg_audit_group_links(SgAudit *audit, const SgLinks *links, SgLinkKey *key_of, const void *data,
                          SgLinkReport *report) {
    g_autoptr(GArray) array = g_array_new(FALSE, FALSE, sizeof(Fault));
    for (const SgLink *link = links->items; link < links->items + links->count; link++) {
        Fault fault = {key_of(audit, link, data), {.link = link}};
        if (fault.key != SG_NO_FAULT)
            g_array_append_val(array, fault);
    }
    g_array_sort(array, compare_faults); /* The sort is stable, so sources stay in order. */
    Fault *faults = (Fault *)array->data;
    if (faults && links == audit->site->links)
        find_spellings(audit, faults, array->len);
    for (const Fault *first = faults, *end; first && first < faults + array->len; first = end) {
        end = end_of_key(first, faults + array->len);
        report_links(audit, links, first, end, report);
    }
}
