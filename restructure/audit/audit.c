#include "restructure/audit/checks.h"

#include "graph/address.h"
#include "graph/settings.h"
#include "page/url/url.h"
#include "restructure/audit/indexable.h"

enum {
    MOST_NAMED = 10,
    /* With more URLs unread than this part of the pages, the link graph proves too little. */
    MOST_UNREAD_PERCENT = 2,
};

static bool has_source(const SgUrlRecord *url) {
    return url->source_length > 0;
}

static bool has_status(const SgUrlRecord *url) {
    return url->status > 0 || url->kind == SG_URL_BROKEN || url->kind == SG_URL_REDIRECT;
}

static bool has_title(const SgUrlRecord *url) {
    return has_source(url) || *url->title;
}

static bool has_canonical(const SgUrlRecord *url) {
    return has_source(url) || url->canonical != SG_NONE;
}

/* What an imported graph may lack. */
static const struct {
    unsigned need;
    bool (*is_met_by)(const SgUrlRecord *url);
    const char *obstacle;
} facts[] = {
    {SG_NEEDS_SOURCES, has_source, "the store holds no page sources"},
    {SG_NEEDS_STATUSES, has_status, "the store holds no HTTP statuses"},
    {SG_NEEDS_TITLES, has_title, "the store holds no titles"},
    {SG_NEEDS_CANONICALS, has_canonical, "the store holds no canonical links"},
};

static bool any_url(const SgSite *site, bool (*test)(const SgUrlRecord *url)) {
    for (uint32_t url = 0; url < site->url_count; url++)
        if (test(&site->urls[url]))
            return true;
    return false;
}

static bool lacks_many_links(const SgSite *site) {
    uint64_t unread = 0;
    for (uint32_t url = 0; site->info.incomplete && url < site->url_count; url++)
        unread += (site->urls[url].flags & SG_URL_UNREACHED) != 0;
    return site->info.incomplete &&
           (unread == 0 || 100 * unread > MOST_UNREAD_PERCENT * (uint64_t)site->graph->node_count);
}

const char *sg_check_obstacle(SgCheckId check, const SgSite *site) {
    unsigned needs = sg_checks[check].needs;
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++)
        if ((needs & facts[i].need) && !any_url(site, facts[i].is_met_by))
            return facts[i].obstacle;
    if ((needs & SG_NEEDS_START) && site->start == SG_NONE)
        return "the site has no start page";
    if ((needs & SG_NEEDS_ALL_LINKS) && lacks_many_links(site))
        return "the crawl is incomplete";
    return NULL;
}

const char *sg_audit_path(const SgAudit *audit, uint32_t url) {
    const char *text = audit->urls[url].url;
    bool is_own = audit->origin && sg_url_has_origin(text, audit->origin);
    return is_own ? text + strlen(audit->origin) : text;
}

void sg_audit_relate(SgAudit *audit, uint32_t url, const char *note) {
    SgRelated related = {url, note && *note ? note : NULL};
    if (audit->shown[url] || sg_checks[audit->check].harms == SG_HARMS_PAGE)
        g_array_append_val(audit->result->related, related);
}

uint32_t sg_audit_related_count(const SgAudit *audit) {
    return audit->result->related->len - audit->first_related;
}

static void name_related(const SgAudit *audit, GString *detail) {
    uint32_t count = sg_audit_related_count(audit);
    for (uint32_t i = 0; i < MIN(count, MOST_NAMED); i++) {
        const SgRelated *related =
            &g_array_index(audit->result->related, SgRelated, audit->first_related + i);
        g_string_append(detail, i == 0 ? ": " : ", ");
        g_string_append(detail, sg_audit_path(audit, related->url));
        if (related->note)
            g_string_append_printf(detail, " (%s)", related->note);
    }
    if (count > MOST_NAMED)
        g_string_append_printf(detail, " and %u more", count - MOST_NAMED);
}

static bool harms_page(const SgFinding *finding) {
    return sg_checks[finding->check].harms != SG_HARMS_RELATED || finding->related_count == 0;
}

static uint32_t harmed_related(const SgFinding *finding) {
    return sg_checks[finding->check].harms == SG_HARMS_PAGE ? 0 : finding->related_count;
}

uint32_t sg_findings_reach(const SgFindings *all, const SgFinding *findings, size_t count) {
    g_autofree bool *is_harmed = g_new0(bool, all->site->url_count);
    for (const SgFinding *finding = findings; finding < findings + count; finding++) {
        is_harmed[finding->page] |= harms_page(finding);
        for (uint32_t i = 0; i < harmed_related(finding); i++)
            is_harmed[g_array_index(all->related, SgRelated, finding->first_related + i).url] =
                true;
    }
    uint32_t reach = 0;
    for (uint32_t url = 0; url < all->site->url_count; url++)
        reach += is_harmed[url];
    return reach;
}

/* A fault in links is shown with the pages that have them, wherever they lead, unless the user has
 * excluded their target. */
static bool is_hidden(const SgAudit *audit, const SgFinding *finding) {
    if (harms_page(finding))
        return !audit->shown[finding->page];
    return audit->input->filter && sg_url_filter_excludes(audit->input->filter, finding->url);
}

SgFinding *sg_audit_report(SgAudit *audit, uint32_t url, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(audit->detail, format, arguments);
    va_end(arguments);
    name_related(audit, audit->detail);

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
        .url = audit->urls[url].url,
        .detail = g_string_chunk_insert(audit->result->texts, audit->detail->str),
        .page = url,
        .first_related = audit->first_related,
        .related_count = sg_audit_related_count(audit),
    };
    finding.reach = harms_page(&finding) + harmed_related(&finding);
    finding.is_hidden = is_hidden(audit, &finding);
    audit->first_related = audit->result->related->len;
    GArray *findings = g_array_append_val(audit->result->findings, finding);
    return &g_array_index(findings, SgFinding, findings->len - 1);
}

typedef struct {
    uint64_t key;
    const SgLink *link;
} Fault;

static int compare_faults(const void *left, const void *right) {
    const Fault *a = left, *b = right;
    return (a->key > b->key) - (a->key < b->key);
}

void sg_audit_group_links(SgAudit *audit, const SgLinks *links, SgLinkKey *key_of, const void *data,
                          SgLinkReport *report) {
    g_autoptr(GArray) array = g_array_new(FALSE, FALSE, sizeof(Fault));
    for (const SgLink *link = links->items; link < links->items + links->count; link++) {
        Fault fault = {key_of(audit, link, data), link};
        if (fault.key != SG_NO_FAULT)
            g_array_append_val(array, fault);
    }
    g_array_sort(array, compare_faults); /* It is stable, so the sources stay in order. */
    const Fault *faults = (Fault *)array->data;
    GArray *findings = audit->result->findings;
    for (size_t first = 0, i = 0; first < array->len; first = i) {
        const SgLink *first_shown = NULL;
        for (; i < array->len && faults[i].key == faults[first].key; i++) {
            const SgLink *link = faults[i].link;
            if (!first_shown && audit->shown[link->source])
                first_shown = link;
            if (i == first || link->source != faults[i - 1].link->source)
                sg_audit_relate(audit, link->source, links->texts[link->anchor]);
        }
        guint earlier = findings->len;
        report(audit, first_shown ? first_shown : faults[first].link, faults[first].key);
        for (guint k = earlier; !first_shown && k < findings->len; k++)
            g_array_index(findings, SgFinding, k).is_hidden = true;
    }
}

static void drop_hidden(GArray *findings) {
    guint kept = 0;
    for (guint i = 0; i < findings->len; i++)
        if (!g_array_index(findings, SgFinding, i).is_hidden)
            g_array_index(findings, SgFinding, kept++) = g_array_index(findings, SgFinding, i);
    g_array_set_size(findings, kept);
}

static int compare_findings(const void *left, const void *right) {
    const SgFinding *a = left, *b = right;
    if (a->severity != b->severity)
        return a->severity < b->severity ? -1 : 1;
    if (a->check != b->check)
        return a->check < b->check ? -1 : 1;
    if (a->reach != b->reach)
        return a->reach > b->reach ? -1 : 1;
    return strcmp(a->url, b->url);
}

SgFindings *sg_audit_run(const SgAuditInput *input, const bool chosen[SG_CHECK_COUNT],
                         GError **error) {
    g_autoptr(SgFindings) result = g_new(SgFindings, 1);
    *result = (SgFindings){.findings = g_array_new(FALSE, FALSE, sizeof(SgFinding)),
                           .related = g_array_new(FALSE, FALSE, sizeof(SgRelated)),
                           .texts = g_string_chunk_new(1 << 16),
                           .site = input->site};
    memcpy(result->chosen, chosen, sizeof result->chosen);
    g_autofree bool *forwards = sg_find_forwarding(input->site);
    g_autofree bool *shown = sg_find_shown(input->site, input->filter);
    g_autofree bool *audited = sg_find_audited(input->site, input->roles, forwards, shown);
    g_autoptr(GString) detail = g_string_new(NULL);
    const char *start = input->site->info.start_url;
    g_autofree char *origin = sg_is_web_address(start) ? sg_url_origin(start) : NULL;
    SgAudit audit = {
        .input = input,
        .site = input->site,
        .urls = input->site->urls,
        .page_count = sg_site_page_count(input->site),
        .origin = origin,
        .forwards = forwards,
        .shown = shown,
        .audited = audited,
        .filter_hides_links = sg_crawl_filter_hides_links(input->site),
        .result = result,
        .detail = detail,
    };
    for (; audit.check < SG_CHECK_COUNT && !audit.error; audit.check++)
        if (chosen[audit.check] && !sg_check_obstacle(audit.check, input->site))
            sg_checks[audit.check].run(&audit);
    if (audit.error) {
        g_propagate_error(error, audit.error);
        return NULL;
    }
    drop_hidden(result->findings);
    g_array_sort(result->findings, compare_findings);
    return g_steal_pointer(&result);
}

void sg_findings_free(SgFindings *findings) {
    if (!findings)
        return;
    g_array_unref(findings->findings);
    g_array_unref(findings->related);
    g_string_chunk_free(findings->texts);
    g_free(findings);
}
