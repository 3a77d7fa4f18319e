#include "api/migration/traffic_at_risk.h"

#include "base/error.h"
#include "viz/wording.h"

typedef enum { SAFE, REDIRECTED, AT_RISK } Exposure;

static Exposure exposure_of(const SgPairing *pairing, int kind, uint32_t old_url) {
    switch (kind) {
    case SG_CHANGE_LOST:
    case SG_CHANGE_TO_HOME:
    case SG_CHANGE_BROKEN_LINK:
    case SG_CHANGE_BLOCKED:
    case SG_CHANGE_NOINDEX:
    case SG_CHANGE_UNREACHABLE:
    case SG_CHANGE_REMOVED:
        return AT_RISK;
    case SG_CHANGE_CHAINED:
    case SG_CHANGE_TEMPORARY:
        return REDIRECTED;
    case SG_CHANGE_MERGED:
    case SG_CHANGE_MOVED: {
        SgMatchBasis basis = pairing->matches[old_url].basis;
        return basis == SG_BY_REDIRECT                      ? REDIRECTED
               : basis == SG_BY_COPY || basis == SG_BY_PATH ? SAFE
                                                            : AT_RISK;
    }
    default:
        return SAFE;
    }
}

/* The old site's number for the `old_url` of each row, in a new array. */
static uint32_t *old_urls_of(const SgTable *rows, const SgVersion *old) {
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t url = 0; url < old->site->url_count; url++)
        if (old->paths[url])
            g_hash_table_insert(numbers, (char *)old->urls[url].url, GUINT_TO_POINTER(url + 1));
    const SgCell *texts = sg_table_cells(rows, "old_url");
    uint32_t *urls = g_new(uint32_t, rows->row_count + 1);
    for (size_t row = 0; row < rows->row_count; row++)
        urls[row] = texts[row].text
                        ? GPOINTER_TO_UINT(g_hash_table_lookup(numbers, texts[row].text)) - 1
                        : SG_NONE;
    return urls;
}

static int kind_at(const SgTable *table, size_t row) {
    return sg_choose("change", sg_table_cells(table, "change")[row].text, sg_change_names, NULL);
}

/* What befalls a page befalls the old URLs that redirected to it. */
static uint32_t content_of(const SgVersion *old, uint32_t url) {
    uint32_t page = sg_version_landing(old, url);
    return page == SG_NONE ? url : page;
}

/* By old URL. */
typedef struct {
    uint32_t kinds; /* A bit for each SgChangeKind. */
    Exposure exposure;
} UrlChanges;
G_STATIC_ASSERT(SG_CHANGE_KIND_COUNT <= 32);

static void weigh_summary(SgTable *summary, const SgVersion *old, const UrlChanges *changed,
                          const SgWeights *weights) {
    double sums[SG_CHANGE_KIND_COUNT] = {0};
    for (uint32_t url = 0; url < old->site->url_count; url++) {
        uint32_t kinds =
            weights->own[url] > 0 ? changed[url].kinds | changed[content_of(old, url)].kinds : 0;
        for (int kind = 0; kinds >> kind; kind++)
            sums[kind] += (kinds >> kind & 1) * weights->own[url];
    }
    SgCell *cells = sg_weights_add_column(summary, weights);
    for (size_t row = 0; row < summary->row_count; row++)
        if (kind_at(summary, row) != SG_CHANGE_ADDED)
            cells[row] = sg_weights_cell(weights, sums[kind_at(summary, row)]);
}

static void sort_within_kinds(SgChanges *changes, SgCell *kinds) {
    SgTable *rows = changes->rows;
    const SgSortKey keys[] = {{.column = &(SgColumn){.type = SG_INTEGER, .cells = kinds}},
                              {sg_table_find(rows, "weight"), true}};
    g_autofree size_t *order = sg_table_order(rows, keys, G_N_ELEMENTS(keys));
    changes->rows = sg_table_select(rows, NULL, order, rows->row_count, NULL);
    sg_table_free(rows);
}

SgTrafficAtRisk sg_weigh_changes(SgChanges *changes, const SgPairing *pairing,
                                 const SgWeights *weights) {
    const SgVersion *old = pairing->old;
    SgTable *rows = changes->rows;
    g_autofree uint32_t *urls = old_urls_of(rows, old);
    g_autofree UrlChanges *changed = g_new0(UrlChanges, (size_t)old->site->url_count + 1);
    g_autofree SgCell *kinds = g_new(SgCell, rows->row_count + 1);
    SgCell *cells = sg_weights_add_column(rows, weights);
    for (size_t row = 0; row < rows->row_count; row++) {
        int kind = kind_at(rows, row);
        kinds[row].integer = kind;
        uint32_t url = urls[row];
        if (url == SG_NONE)
            continue;
        cells[row] = sg_weights_cell(weights, weights->of_url[url]);
        changed[url].kinds |= 1U << kind;
        changed[url].exposure = MAX(changed[url].exposure, exposure_of(pairing, kind, url));
    }
    weigh_summary(changes->summary, old, changed, weights);
    sort_within_kinds(changes, kinds);

    SgTrafficAtRisk risk = {.weights = weights};
    for (uint32_t url = 0; url < old->site->url_count; url++) {
        if (weights->own[url] == 0)
            continue;
        Exposure exposure = MAX(changed[url].exposure, changed[content_of(old, url)].exposure);
        risk.url_count += exposure == AT_RISK;
        if (exposure != SAFE)
            *(exposure == AT_RISK ? &risk.at_risk : &risk.redirected) += weights->own[url];
    }
    return risk;
}

char *sg_describe_traffic_at_risk(const SgTrafficAtRisk *risk) {
    const SgWeights *weights = risk->weights;
    GString *text = g_string_new("traffic at risk: ");
    sg_weights_append_amount(text, weights, risk->at_risk);
    if (risk->at_risk > 0)
        g_string_append_printf(text, " (%s of all), at %s",
                               sg_percent(risk->at_risk / weights->total).text,
                               sg_counted(risk->url_count, "old URL").text);
    if (risk->redirected > 0) {
        g_string_append(text, "; redirects carry ");
        sg_weights_append_amount(text, weights, risk->redirected);
        g_string_append_printf(text, " (%s)", sg_percent(risk->redirected / weights->total).text);
    }
    return g_string_free(text, FALSE);
}
