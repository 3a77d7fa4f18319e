#include "restructure/audit/grouping.h"

enum { MAX_NOTED_ADDRESSES = 3 };

GArray *sg_faulty_pages_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(SgRelated));
}

void sg_faulty_pages_add(GArray *pages, uint32_t url, const char *note) {
    g_array_append_vals(pages, &(SgRelated){url, .note = note}, 1);
}

static void describe_task(SgFinding *finding, SgPageFault fault) {
    finding->subject = fault.subject;
    finding->differs_by_page = fault.differs_by_page;
    finding->severity = MAX(finding->severity, fault.severity);
}

static void report_one(SgAudit *audit, const SgRelated *page, SgPageFault fault) {
    SgFinding *finding = page->note
                             ? sg_audit_report(audit, page->url, "%s (%s)", fault.text, page->note)
                             : sg_audit_report(audit, page->url, "%s", fault.text);
    describe_task(finding, fault);
}

static void report_together(SgAudit *audit, const SgRelated *pages, guint count,
                            SgPageFault fault) {
    for (guint i = 0; i < count; i++) {
        sg_audit_add_related(audit, pages[i].url, pages[i].note);
        fault.differs_by_page |= g_strcmp0(pages[i].note, pages[0].note) != 0;
    }
    describe_task(sg_audit_report(audit, pages[0].url, "%s on %u pages", fault.text, count), fault);
}

/* The pages of one template load the same scripts. The lowest bit is not part of that hash. */
static uint32_t template_of(const SgUrlRecord *urls, const SgRelated *page) {
    return urls[page->url].script_template >> 1;
}

static int compare_pages(const void *left, const void *right) {
    const SgRelated *a = left, *b = right;
    return (a->url > b->url) - (a->url < b->url);
}

static int compare_templates(const void *left, const void *right, void *urls) {
    uint32_t a = template_of(urls, left), b = template_of(urls, right);
    return a != b ? (a > b) - (a < b) : compare_pages(left, right);
}

/* Keeps the first entry of each page that the filter shows. */
static void sort_by_template(const SgAudit *audit, GArray *pages) {
    g_array_sort_with_data(pages, compare_templates, (void *)audit->urls);
    SgRelated *items = (SgRelated *)pages->data;
    guint kept = 0;
    for (guint i = 0; i < pages->len; i++)
        if (audit->shown[items[i].url] && (kept == 0 || items[kept - 1].url != items[i].url))
            items[kept++] = items[i];
    g_array_set_size(pages, kept);
}

void sg_audit_report_pages(SgAudit *audit, GArray *pages, SgPageFault fault) {
    /* A site with more has scripts that differ from page to page, and say nothing of templates. */
    enum { MAX_TEMPLATES = 3 };
    sort_by_template(audit, pages);
    const SgRelated *items = (SgRelated *)pages->data;
    g_autoptr(GArray) rest = sg_faulty_pages_new();
    guint least = MAX(SG_MIN_TEMPLATE_PAGES, pages->len / (MAX_TEMPLATES + 1) + 1);
    for (guint first = 0, end = 0; first < pages->len; first = end) {
        while (end < pages->len &&
               template_of(audit->urls, &items[end]) == template_of(audit->urls, &items[first]))
            end++;
        if (end - first >= least)
            report_together(audit, &items[first], end - first, fault);
        else
            g_array_append_vals(rest, &items[first], end - first);
    }
    g_array_sort(rest, compare_pages);
    if (rest->len >= SG_MIN_TEMPLATE_PAGES)
        report_together(audit, (SgRelated *)rest->data, rest->len, fault);
    for (guint i = 0; rest->len < SG_MIN_TEMPLATE_PAGES && i < rest->len; i++)
        report_one(audit, &g_array_index(rest, SgRelated, i), fault);
}

static int compare_addresses(const void *left, const void *right) {
    const SgMention *a = left, *b = right;
    return a->address == b->address ? 0 : strcmp(a->address, b->address);
}

/* Sorts them by address, and keeps one for each page that the filter shows. */
static void sort_mentions(const SgAudit *audit, GArray *mentions) {
    g_array_sort(mentions, compare_addresses); /* It is stable. */
    SgMention *items = (SgMention *)mentions->data;
    guint kept = 0;
    for (guint i = 0; i < mentions->len; i++)
        if (audit->shown[items[i].page.url] &&
            (kept == 0 || items[kept - 1].page.url != items[i].page.url ||
             compare_addresses(&items[kept - 1], &items[i]) != 0))
            items[kept++] = items[i];
    g_array_set_size(mentions, kept);
}

static guint count_equal(const GArray *mentions, guint first) {
    const SgMention *items = (SgMention *)mentions->data;
    guint end = first + 1;
    while (end < mentions->len && compare_addresses(&items[end], &items[first]) == 0)
        end++;
    return end - first;
}

static void add_pages(SgAudit *audit, const SgMention *mentions, guint count) {
    for (guint i = 0; i < count; i++)
        sg_audit_add_use(audit, mentions[i].page);
}

void sg_audit_group_mentions(SgAudit *audit, GArray *mentions, SgMentionReport *report) {
    sort_mentions(audit, mentions);
    for (guint first = 0, count; first < mentions->len; first += count) {
        count = count_equal(mentions, first);
        add_pages(audit, &g_array_index(mentions, SgMention, first), count);
        report(audit, &g_array_index(mentions, SgMention, first));
    }
}

static int compare_mentioning_pages(const void *a, const void *b) {
    return compare_pages(&((const SgMention *)a)->page, &((const SgMention *)b)->page);
}

static void report_by_page(SgAudit *audit, GArray *mentions, SgPageFault fault) {
    g_array_sort(mentions, compare_mentioning_pages);
    const SgMention *items = (SgMention *)mentions->data;
    g_autoptr(GArray) pages = sg_faulty_pages_new();
    g_autoptr(GString) note = g_string_new(NULL);
    for (guint first = 0, end = 0; first < mentions->len; first = end) {
        g_string_truncate(note, 0);
        for (; end < mentions->len && items[end].page.url == items[first].page.url; end++)
            if (end - first < MAX_NOTED_ADDRESSES)
                g_string_append_printf(note, "%s%s", end > first ? ", " : "",
                                       sg_audit_short_address(audit, items[end].address));
        if (end - first > MAX_NOTED_ADDRESSES)
            g_string_append_printf(note, " and %u more", end - first - MAX_NOTED_ADDRESSES);
        sg_faulty_pages_add(pages, items[first].page.url, sg_audit_text(audit, "%s", note->str));
    }
    sg_audit_report_pages(audit, pages, fault);
}

void sg_audit_report_mentions(SgAudit *audit, GArray *mentions, SgPageFault fault) {
    sort_mentions(audit, mentions);
    g_autoptr(GArray) rest = g_array_new(FALSE, FALSE, sizeof(SgMention));
    for (guint first = 0, count; first < mentions->len; first += count) {
        const SgMention *mention = &g_array_index(mentions, SgMention, first);
        count = count_equal(mentions, first);
        if (count < SG_MIN_TEMPLATE_PAGES) {
            g_array_append_vals(rest, mention, count);
            continue;
        }
        add_pages(audit, mention, count);
        SgFinding *finding = sg_audit_report_address(audit, mention->page.url, mention->address,
                                                     "%s on %u pages", fault.text, count);
        describe_task(finding, fault);
        finding->subject = sg_audit_text(audit, "%s: %s", fault.subject,
                                         sg_audit_short_address(audit, mention->address));
    }
    report_by_page(audit, rest, fault);
}
