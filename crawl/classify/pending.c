#include "crawl/classify/pending.h"

/* Whether a wiki's namespace, which is all noindex, may yet turn out to be that of its tools. */
static bool awaits_its_namespace(SgVerdicts *verdicts, uint32_t url) {
    g_auto(SgUrlPath) path;
    sg_evidence_path(verdicts->evidence, url, &path);
    g_autofree char *family = sg_url_family(&path);
    return sg_family_is_namespace(family) &&
           !sg_evidence_family(verdicts->evidence, family)->has_indexable_page &&
           (sg_evidence_record(verdicts->evidence, url)->kind != SG_URL_PAGE ||
            (sg_evidence_record(verdicts->evidence, url)->flags & SG_URL_NOINDEX));
}

/* Whether it needs a second view of its kind, to show if its text is its own or boilerplate. */
static bool awaits_a_peer(SgVerdicts *verdicts, uint32_t url) {
    const SgUrlFacts *facts = sg_evidence_facts(verdicts->evidence, url);
    return sg_evidence_record(verdicts->evidence, url)->kind == SG_URL_PAGE &&
           !facts->has_plain_link && (facts->signs & SG_SIGN_COMMAND) &&
           facts->relation != SG_URL_UNRELATED &&
           sg_evidence_peer(verdicts->evidence, url) == SG_NONE;
}

static bool is_pending(SgVerdicts *verdicts, uint32_t url) {
    return sg_evidence_facts(verdicts->evidence, url)->verdict == SG_VERDICT_PENDING;
}

static bool stays_pending(SgVerdicts *verdicts, uint32_t url, SgWaiting waiting) {
    return (waiting >= SG_WAIT_FOR_A_PEER && awaits_a_peer(verdicts, url)) ||
           (waiting == SG_WAIT_FOR_A_PEER_OR_NAMESPACE && awaits_its_namespace(verdicts, url));
}

/* Each pass may show the next that a family is one of tools. */
void sg_judge_pending(SgVerdicts *verdicts, GArray *pending, SgWaiting waiting) {
    g_autoptr(GArray) urls = g_array_copy(pending);
    g_array_set_size(pending, 0);
    sg_verdicts_sort(verdicts, urls);
    for (int pass = 0; pass < 4; pass++) {
        for (unsigned i = 0; i < urls->len; i++) {
            uint32_t url = sg_url_number_at(urls, i);
            if (!is_pending(verdicts, url))
                continue;
            if (pass == 0 && !sg_verdicts_judge_tool(verdicts, url, sg_judge_declared_tool))
                sg_verdicts_judge_copy(verdicts, url);
            else if (pass == 1 || pass == 2)
                sg_verdicts_judge_tool(verdicts, url, sg_judge_likely_tool);
            else if (pass == 3 && stays_pending(verdicts, url, waiting))
                g_array_append_val(pending, url);
            else if (pass == 3)
                sg_verdicts_accept(verdicts, url);
        }
    }
    for (unsigned i = 0; i < urls->len; i++)
        if (!is_pending(verdicts, sg_url_number_at(urls, i)))
            sg_verdicts_add_step(verdicts,
                                 (SgStep){SG_STEP_JUDGED, .url = sg_url_number_at(urls, i)});
}
