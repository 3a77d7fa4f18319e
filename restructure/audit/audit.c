#include "restructure/audit/audit.h"

#include "graph/address.h"
#include "graph/settings.h"
#include "page/url/url.h"
#include "restructure/audit/indexable.h"
#include "restructure/audit/reporting.h"
#include "restructure/audit/weighing.h"

enum {
    /* If the unread URLs exceed this share of the pages, checks that need all links are skipped. */
    MAX_UNREAD_PERCENT = 2,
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

static bool has_time(const SgUrlRecord *url) {
    return url->milliseconds > 0;
}

/* Data that some checks need and that an imported graph may lack. */
static const struct {
    unsigned need;
    bool (*is_met_by)(const SgUrlRecord *url);
    const char *skip_reason;
} data_requirements[] = {
    {SG_NEEDS_SOURCES, has_source, "the store holds no page sources"},
    {SG_NEEDS_STATUSES, has_status, "the store holds no HTTP statuses"},
    {SG_NEEDS_TITLES, has_title, "the store holds no titles"},
    {SG_NEEDS_CANONICALS, has_canonical, "the store holds no canonical links"},
    {SG_NEEDS_TIMES, has_time, "the store holds no response times"},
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
           (unread == 0 || 100 * unread > MAX_UNREAD_PERCENT * (uint64_t)site->graph->node_count);
}

const char *sg_check_obstacle(SgCheckId check, const SgSite *site) {
    unsigned needs = sg_checks[check].needs;
    for (size_t i = 0; i < G_N_ELEMENTS(data_requirements); i++)
        if ((needs & data_requirements[i].need) && !any_url(site, data_requirements[i].is_met_by))
            return data_requirements[i].skip_reason;
    if ((needs & SG_NEEDS_RESOURCES) && !site->resources)
        return "the crawl left out images, styles and scripts";
    if ((needs & SG_NEEDS_START) && site->start == SG_NONE)
        return "the site has no start page";
    if ((needs & SG_NEEDS_ALL_LINKS) && lacks_many_links(site))
        return "the crawl is incomplete";
    return NULL;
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
    g_autofree SgIndexing *indexing = sg_find_intended_indexing(input->site);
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
        .indexing = indexing,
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
    sg_merge_traffic_findings(result);
    drop_hidden(result->findings);
    g_array_sort(result->findings, compare_findings);
    result->weights = input->weights;
    sg_rank_findings(result);
    return g_steal_pointer(&result);
}
