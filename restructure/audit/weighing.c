#include "restructure/audit/weighing.h"

#include "graph/data/weights.h"

static const struct {
    SgCheckId plain;
    SgCheckId with_traffic;
} same_causes[] = {
    {SG_CHECK_BROKEN_LINK, SG_CHECK_DEAD_WITH_TRAFFIC},
    {SG_CHECK_REDIRECT_LOOP, SG_CHECK_DEAD_WITH_TRAFFIC},
    {SG_CHECK_ORPHAN, SG_CHECK_ORPHAN_WITH_TRAFFIC},
    {SG_CHECK_DEEP_PAGE, SG_CHECK_BURIED_WITH_TRAFFIC},
    {SG_CHECK_SINGLE_INLINK, SG_CHECK_BURIED_WITH_TRAFFIC},
};

static SgFinding *finding_at(const SgFindings *findings, size_t index) {
    return &g_array_index(findings->findings, SgFinding, index);
}

static bool is_on_traffic(const SgFinding *finding) {
    return sg_checks[finding->check].needs & SG_NEEDS_TRAFFIC;
}

static bool have_same_cause(const SgFinding *plain, const SgFinding *with_traffic) {
    /* A finding on a group of pages stays for the sake of the others. */
    if (plain->related_count > 0 && with_traffic->check != SG_CHECK_DEAD_WITH_TRAFFIC)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(same_causes); i++)
        if (same_causes[i].plain == plain->check &&
            same_causes[i].with_traffic == with_traffic->check)
            return true;
    return false;
}

/* The detail of a finding on traffic is "AMOUNT; FAULT". The plain one's fault names the links. */
static void take_over(SgFindings *findings, SgFinding *with_traffic, SgFinding *plain) {
    plain->is_hidden = true;
    if (plain->related_count == 0)
        return;
    g_autofree char *detail = g_strdup_printf("%.*s; %s", (int)strcspn(with_traffic->detail, ";"),
                                              with_traffic->detail, plain->detail);
    with_traffic->detail = g_string_chunk_insert(findings->texts, detail);
    with_traffic->reach = plain->reach;
    with_traffic->first_related = plain->first_related;
    with_traffic->related_count = plain->related_count;
}

void sg_merge_traffic_findings(SgFindings *findings) {
    g_autoptr(GHashTable) by_url = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < findings->findings->len; i++) {
        SgFinding *finding = finding_at(findings, i);
        if (is_on_traffic(finding) && !finding->is_hidden)
            g_hash_table_insert(by_url, (char *)finding->url, finding);
    }
    for (guint i = 0; g_hash_table_size(by_url) > 0 && i < findings->findings->len; i++) {
        SgFinding *plain = finding_at(findings, i);
        const char *url =
            plain->page == SG_NONE ? plain->url : findings->site->urls[plain->page].url;
        SgFinding *with_traffic = g_hash_table_lookup(by_url, url);
        if (with_traffic && !plain->is_hidden && have_same_cause(plain, with_traffic))
            take_over(findings, with_traffic, plain);
    }
}

/* Adds up the weights of URLs, each only once for each `round`. */
typedef struct {
    const SgFindings *findings;
    uint32_t *last_rounds; /* By URL. */
    uint32_t round;
} Scale;

static double weigh_url(Scale *scale, uint32_t url) {
    if (url >= scale->findings->site->url_count || scale->last_rounds[url] == scale->round)
        return 0;
    scale->last_rounds[url] = scale->round;
    return scale->findings->weights->of_url[url];
}

/* The visitors of a dead URL are lost; those of the pages that link to it are not. */
static double weigh_finding(Scale *scale, const SgFinding *finding) {
    if (finding->page == SG_NONE && is_on_traffic(finding))
        return finding->weight;
    double weight = weigh_url(scale, finding->page);
    uint32_t count = is_on_traffic(finding) ? 0 : sg_finding_affected_related_count(finding);
    for (uint32_t i = 0; i < count; i++)
        weight += weigh_url(
            scale,
            g_array_index(scale->findings->related, SgRelated, finding->first_related + i).url);
    return weight;
}

double sg_findings_weight(const SgFindings *all, const SgFinding *findings, size_t count) {
    g_autofree uint32_t *last_rounds = g_new0(uint32_t, (size_t)all->site->url_count + 1);
    Scale scale = {all, last_rounds, 1};
    double weight = 0;
    for (size_t i = 0; i < count; i++)
        weight += weigh_finding(&scale, &findings[i]);
    return weight;
}

static int heaviest_first(const void *left, const void *right) {
    const SgFinding *a = left, *b = right;
    if (a->severity != b->severity)
        return a->severity < b->severity ? -1 : 1;
    if (is_on_traffic(a) != is_on_traffic(b))
        return is_on_traffic(a) ? -1 : 1;
    return (a->weight < b->weight) - (a->weight > b->weight);
}

void sg_rank_findings(SgFindings *findings) {
    if (!findings->weights)
        return;
    g_autofree uint32_t *last_rounds = g_new0(uint32_t, (size_t)findings->site->url_count + 1);
    for (guint i = 0; i < findings->findings->len; i++)
        finding_at(findings, i)->weight =
            weigh_finding(&(Scale){findings, last_rounds, i + 1}, finding_at(findings, i));
    g_array_sort(findings->findings, heaviest_first);
}
