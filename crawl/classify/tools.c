#include "crawl/classify/tools.h"

#include "crawl/classify/revisions.h"

/* With this many phrases of prose to itself, a page has content. A log-in page may explain more. */
enum { FEWEST_OWN_PHRASES = 10, FEWEST_BESIDE_A_LOGIN = 30 };

enum { FEWEST_SHARED_LINKS = 3 };

static unsigned signs_of(SgEvidence *evidence, uint32_t url, const SgUrlPath *path) {
    const SgUrlFacts *facts = sg_evidence_facts(evidence, url);
    return sg_url_signs(path) | (facts->has_plain_link ? 0 : facts->signs);
}

bool sg_is_tool_namespace(SgEvidence *evidence, const char *family) {
    if (!sg_family_is_namespace(family))
        return false;
    const SgFamily *known = sg_evidence_family(evidence, family);
    return known->has_tool && !known->has_indexable_page;
}

bool sg_may_be_tool(SgEvidence *evidence, uint32_t url, unsigned url_signs, const char *family) {
    const SgUrlFacts *facts = sg_evidence_facts(evidence, url);
    const SgUrlRecord *record = sg_evidence_record(evidence, url);
    SgSuspicion suspicion = facts->has_plain_link ? SG_SUSPICION_NONE : facts->suspicion;
    if (suspicion == SG_SUSPICION_STRONG || facts->is_action ||
        (url_signs & (SG_SIGN_COMMAND | SG_SIGN_ACCOUNT)) ||
        sg_evidence_has_login_form(evidence, url))
        return true;
    if (!(record->flags & SG_URL_NOINDEX))
        return false;
    if (url_signs & SG_SIGN_PAGER)
        return sg_is_tool_namespace(evidence, family);
    bool is_noindex = sg_evidence_is_noindex(evidence, url);
    if (is_noindex && (suspicion || facts->is_found_by_tool))
        return true;
    return (is_noindex || sg_family_is_namespace(family)) &&
           !sg_evidence_family(evidence, family)->has_indexable_page;
}

SgTool sg_judge_declared_tool(SgEvidence *evidence, uint32_t url) {
    g_auto(SgUrlPath) path;
    sg_evidence_path(evidence, url, &path);
    unsigned signs = signs_of(evidence, url, &path);
    bool is_noindex = sg_evidence_is_noindex(evidence, url);
    if (sg_evidence_has_login_form(evidence, url) &&
        (is_noindex || (signs & (SG_SIGN_COMMAND | SG_SIGN_ACCOUNT))))
        return (SgTool){SG_VERDICT_SURE_TOOL, "it is a log-in form"};
    if (sg_evidence_facts(evidence, url)->is_action &&
        sg_evidence_record(evidence, url)->kind == SG_URL_PAGE)
        return (SgTool){SG_VERDICT_SURE_TOOL, "it is the answer to an action link"};
    if (is_noindex && (signs & SG_SIGN_COMMAND))
        return (SgTool){SG_VERDICT_SURE_TOOL, "it is a command of the software, marked noindex"};
    if ((signs & SG_SIGN_REVISION) && sg_is_view_of_revision(evidence, url))
        return (SgTool){SG_VERDICT_SURE_TOOL, "it shows a repository at another commit or branch"};
    return (SgTool){0};
}

/* Counts its phrases of prose that are not in the template, the page it is a view of, or another
 * view of its kind. */
static unsigned count_own_prose(SgEvidence *evidence, uint32_t url) {
    g_autoptr(GArray) template = sg_evidence_template(evidence, url, url);
    g_autoptr(GArray) own = sg_hash_set_minus(sg_evidence_digest(evidence, url)->prose, template);
    uint32_t others[] = {sg_evidence_facts(evidence, url)->view_of,
                         sg_evidence_peer(evidence, url)};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (others[i] != SG_NONE && own->len > 0)
            sg_hash_set_remove(own, sg_evidence_digest(evidence, others[i])->phrases);
    return own->len;
}

/* Whether it is the page that links to it with a filter: it has that page's title and links. */
static bool is_filtered_page(SgEvidence *evidence, uint32_t url) {
    const SgUrlFacts *facts = sg_evidence_facts(evidence, url);
    if (facts->relation != SG_URL_ADDS_QUERY ||
        strcmp(sg_evidence_record(evidence, url)->title,
               sg_evidence_record(evidence, facts->view_of)->title) != 0)
        return false;
    g_autoptr(GHashTable) targets = g_hash_table_new(NULL, NULL);
    const SgLink *end;
    for (const SgLink *link = sg_evidence_links(evidence, facts->view_of, &end); link < end; link++)
        g_hash_table_add(targets, GUINT_TO_POINTER(link->target));
    unsigned shared = 0;
    for (const SgLink *link = sg_evidence_links(evidence, url, &end); link < end; link++)
        shared += (unsigned)g_hash_table_remove(targets, GUINT_TO_POINTER(link->target));
    return shared >= FEWEST_SHARED_LINKS;
}

/* Whether its URL derives from the linking page's by a pattern that recurs on other pages, or it is
 * that page with a filter. */
static bool is_view_of_page(SgEvidence *evidence, uint32_t url) {
    const SgUrlFacts *facts = sg_evidence_facts(evidence, url);
    if (facts->has_plain_link || facts->relation == SG_URL_UNRELATED)
        return false;
    return sg_evidence_recurs(evidence, facts->pattern) || is_filtered_page(evidence, url);
}

static bool has_signs_of_tool(SgEvidence *evidence, uint32_t url, unsigned signs,
                              const char *family) {
    const SgUrlFacts *facts = sg_evidence_facts(evidence, url);
    const SgUrlRecord *record = sg_evidence_record(evidence, url);
    bool is_noindex = sg_evidence_is_noindex(evidence, url);
    if (signs & SG_SIGN_COMMAND)
        return true;
    /* Where every page has a log-in box, the address tells which is the log-in page. */
    if ((signs & SG_SIGN_ACCOUNT) && (record->flags & SG_URL_LOGIN_FORM))
        return true;
    if (is_view_of_page(evidence, url)) {
        bool defers = record->canonical == facts->view_of && is_filtered_page(evidence, url);
        if (is_noindex || defers ||
            (signs & (SG_SIGN_NOFOLLOW | SG_SIGN_TOOL_WORD | SG_SIGN_PRINT)))
            return true;
    }
    const SgFamily *relatives = sg_evidence_family(evidence, family);
    /* Even where all is noindex, a namespace that only tools lead to stands apart. */
    if (facts->is_found_by_tool && (record->flags & SG_URL_NOINDEX) &&
        sg_family_is_namespace(family) && !relatives->has_page)
        return true;
    return is_noindex && ((signs & SG_SIGN_ACCOUNT) || facts->is_found_by_tool ||
                          (relatives->has_tool && !relatives->has_indexable_page));
}

/* A wiki answers 404 for an empty list, and 403 for what only its members may see. */
static SgTool judge_failure(SgEvidence *evidence, uint32_t url, unsigned signs) {
    unsigned status = sg_evidence_record(evidence, url)->status;
    bool is_denied = status == 401 || status == 403 || status == 405;
    return is_denied &&
                   ((signs & (SG_SIGN_COMMAND | SG_SIGN_ACCOUNT)) || is_view_of_page(evidence, url))
               ? (SgTool){SG_VERDICT_SURE_TOOL, "it is a view that visitors are denied"}
               : (SgTool){0};
}

SgTool sg_judge_likely_tool(SgEvidence *evidence, uint32_t url) {
    g_auto(SgUrlPath) path;
    sg_evidence_path(evidence, url, &path);
    g_autofree char *family = sg_url_family(&path);
    unsigned signs = signs_of(evidence, url, &path);
    const SgUrlRecord *record = sg_evidence_record(evidence, url);
    if (sg_is_tool_namespace(evidence, family) &&
        (record->kind != SG_URL_PAGE || (record->flags & SG_URL_NOINDEX)))
        return (SgTool){SG_VERDICT_TOOL_NAMESPACE, "its namespace holds the software's own pages"};
    if (record->kind != SG_URL_PAGE)
        return judge_failure(evidence, url, signs);
    if (sg_evidence_has_login_form(evidence, url) &&
        count_own_prose(evidence, url) < FEWEST_BESIDE_A_LOGIN)
        return (SgTool){SG_VERDICT_LIKELY_TOOL, "it is a log-in form"};
    if (has_signs_of_tool(evidence, url, signs, family) &&
        count_own_prose(evidence, url) < FEWEST_OWN_PHRASES)
        return (SgTool){SG_VERDICT_LIKELY_TOOL, "it is a view without content of its own"};
    return (SgTool){0};
}

void sg_note_tool(SgEvidence *evidence, uint32_t url) {
    g_auto(SgUrlPath) path;
    sg_evidence_path(evidence, url, &path);
    g_autofree char *family = sg_url_family(&path);
    const SgUrlFacts *facts = sg_evidence_facts(evidence, url);
    bool is_own = facts->relation == SG_URL_UNRELATED && path.parameter_count == 0;
    if (facts->view_of != SG_NONE && sg_family_is_namespace(family)) {
        g_auto(SgUrlPath) page;
        sg_evidence_path(evidence, facts->view_of, &page);
        g_autofree char *shape = sg_view_shape(&path, &page);
        is_own = strstr(shape, family);
    }
    if (is_own && !facts->is_found_by_tool && strcmp(family, "/") != 0)
        sg_evidence_family(evidence, family)->has_tool = true;
}
