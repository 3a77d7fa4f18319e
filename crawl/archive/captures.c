#include "crawl/archive/captures.h"

#include "page/url/url.h"

typedef struct {
    SgSiteBuilder *builder;
    SgOrigins *origins;
    const SgUrlRecord *old_urls;
    uint32_t *numbers; /* The new number of each old URL plus 1, or 0. */
    GString *folded;
    SgCaptureGaps gaps;
} Choice;

static const char not_captured[] = "it is not in the archive";

static uint32_t new_number(void *data, uint32_t old) {
    Choice *choice = data;
    if (old == SG_NONE || choice->numbers[old])
        return old == SG_NONE ? SG_NONE : choice->numbers[old] - 1;
    g_string_assign(choice->folded, choice->old_urls[old].url);
    bool is_internal = sg_origins_fold(choice->origins, choice->folded);
    uint32_t known = choice->builder->urls->len;
    uint32_t url = sg_site_builder_url(choice->builder, choice->folded->str);
    SgUrlRecord *record = sg_site_builder_record(choice->builder, url);
    if (!is_internal) {
        record->kind = SG_URL_EXTERNAL;
    } else if (url == known) {
        record->reason = not_captured;
        record->flags = SG_URL_UNREACHED;
    }
    choice->numbers[old] = url + 1;
    return url;
}

/* A redirect to the URL's own twin, "not modified" and robots.txt say nothing about a page. */
static bool is_uninformative(Choice *choice, const SgCapture *capture) {
    const SgUrlRecord *record = &capture->record;
    bool redirects_to_twin = record->redirect != SG_NONE && record->redirect != capture->url &&
                             strcmp(sg_url_after_www(choice->old_urls[record->redirect].url),
                                    sg_url_after_www(record->url)) == 0;
    return redirects_to_twin || record->status == 304 ||
           (record->kind != SG_URL_PAGE &&
            strcmp(sg_url_split(record->url).path, "/robots.txt") == 0);
}

/* A whole answer beats a truncated one, which beats a temporary failure. Among those, a capture on
 * the site's own origin beats one on a twin. */
static int quality(Choice *choice, const SgCapture *capture) {
    const SgUrlRecord *record = &capture->record;
    bool may_be_temporary = (record->flags & SG_URL_UNREACHED) || record->status >= 500 ||
                            record->status == 429 || record->status == 408 || record->status == 206;
    bool is_lasting =
        !may_be_temporary && !capture->is_submission && record->redirect != capture->url;
    uint32_t url = new_number(choice, capture->url);
    return (is_lasting ? (capture->is_truncated ? 2 : 4) : 0) +
           (strcmp(sg_site_builder_record(choice->builder, url)->url, record->url) == 0);
}

/* Among equals the latest wins, and among those the last in the files. */
static bool replaces(Choice *choice, const SgCapture *capture, const SgCapture *best) {
    int gain = best ? quality(choice, capture) - quality(choice, best) : 1;
    return gain ? gain > 0 : capture->time >= best->time;
}

/* Moves the capture's links down to `kept`, which is never past them. */
static void keep_capture(Choice *choice, const SgCapture *capture, uint32_t *kept) {
    uint32_t url = new_number(choice, capture->url);
    SgUrlRecord record = capture->record;
    sg_url_record_renumber(&record, new_number, choice);
    record.url = sg_site_builder_record(choice->builder, url)->url;
    if (capture->is_truncated) {
        record.reason = "the archive has only its start";
        if (choice->gaps.truncated++ == 0)
            choice->gaps.first_truncated = record.url;
    }
    *sg_site_builder_record(choice->builder, url) = record;
    SgLink *links = (SgLink *)choice->builder->links->data;
    for (uint32_t i = 0; i < capture->link_count; i++) {
        SgLink link = links[capture->first_link + i];
        link.source = url;
        link.target = new_number(choice, link.target);
        links[(*kept)++] = link;
    }
}

SgCaptureGaps sg_captures_choose(const GArray *captures, SgOrigins *origins,
                                 SgSiteBuilder *builder) {
    g_autoptr(GArray) old_urls = sg_site_builder_take_urls(builder);
    g_autofree uint32_t *numbers = g_new0(uint32_t, old_urls->len + 1);
    g_autoptr(GString) folded = g_string_new(NULL);
    Choice choice = {builder, origins, (SgUrlRecord *)old_urls->data, numbers, .folded = folded};

    g_autofree const SgCapture **best = g_new0(const SgCapture *, captures->len + 1);
    for (unsigned i = 0; i < captures->len; i++) {
        const SgCapture *capture = &g_array_index(captures, SgCapture, i);
        uint32_t url =
            is_uninformative(&choice, capture) ? SG_NONE : new_number(&choice, capture->url);
        if (url != SG_NONE && replaces(&choice, capture, best[url]))
            best[url] = capture;
    }
    uint32_t captured = builder->urls->len;
    uint32_t kept = 0;
    for (unsigned i = 0; i < captures->len; i++) {
        const SgCapture *capture = &g_array_index(captures, SgCapture, i);
        uint32_t url = numbers[capture->url] - 1;
        if (url < captured && best[url] == capture)
            keep_capture(&choice, capture, &kept);
    }
    g_array_set_size(builder->links, kept);

    for (uint32_t url = captured; url < builder->urls->len; url++)
        choice.gaps.missing += sg_site_builder_record(builder, url)->reason == not_captured;
    return choice.gaps;
}
