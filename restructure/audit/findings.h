/* The checks of the audit by name, what they are given, and what they find. */
#pragma once

#include "graph/table.h"
#include "graph/url_filter.h"
#include "metrics/content/content.h"
#include "metrics/facts/facts.h"

typedef enum { SG_SEVERITY_ERROR, SG_SEVERITY_WARNING, SG_SEVERITY_NOTICE } SgSeverity;

typedef enum {
    SG_CHECK_NOINDEX_SITE,
    SG_CHECK_DEAD_WITH_TRAFFIC,
    SG_CHECK_ORPHAN_WITH_TRAFFIC,
    SG_CHECK_UNCRAWLED_WITH_TRAFFIC,
    SG_CHECK_BURIED_WITH_TRAFFIC,
    SG_CHECK_BROKEN_LINK,
    SG_CHECK_BROKEN_RESOURCE,
    SG_CHECK_REDIRECT_LOOP,
    SG_CHECK_CANONICAL_CONFLICT,
    SG_CHECK_MIXED_CONTENT,
    SG_CHECK_NOINDEX_IN_SITEMAP,
    SG_CHECK_NOINDEX_IN_MENU,
    SG_CHECK_BROKEN_FRAGMENT,
    SG_CHECK_REDIRECT_CHAIN,
    SG_CHECK_LINK_TO_REDIRECT,
    SG_CHECK_REDIRECT_IN_SITEMAP,
    SG_CHECK_ORPHAN,
    SG_CHECK_SCRIPT_ONLY_TEXT,
    SG_CHECK_SCRIPT_ONLY_LINK,
    SG_CHECK_SCRIPT_ONLY_PAGER,
    SG_CHECK_DUPLICATE_CONTENT,
    SG_CHECK_URL_TWINS,
    SG_CHECK_MISSING_TITLE,
    SG_CHECK_DUPLICATE_TITLE,
    SG_CHECK_MISSING_DESCRIPTION,
    SG_CHECK_HREFLANG_CODE,
    SG_CHECK_HREFLANG_RETURN,
    SG_CHECK_HREFLANG_TARGET,
    SG_CHECK_INVALID_JSON_LD,
    SG_CHECK_DEAD_END,
    SG_CHECK_DEEP_PAGE,
    SG_CHECK_BOTTLENECK,
    SG_CHECK_NOT_IN_SITEMAP,
    SG_CHECK_LARGE_IMAGE,
    SG_CHECK_SLOW_PAGE,
    SG_CHECK_THIN_CONTENT,
    SG_CHECK_DUPLICATE_DESCRIPTION,
    SG_CHECK_MISSING_H1,
    SG_CHECK_TITLE_LENGTH,
    SG_CHECK_MISSING_ALT,
    SG_CHECK_EMPTY_LINK_TEXT,
    SG_CHECK_BLOCKED_BUT_LINKED,
    SG_CHECK_TEMPORARY_REDIRECT,
    SG_CHECK_LINK_TO_COPY,
    SG_CHECK_INTERNAL_NOFOLLOW,
    SG_CHECK_MISFILED,
    SG_CHECK_SINGLE_INLINK,
    SG_CHECK_TEMPLATE_ONLY,
    SG_CHECK_UNVERIFIED_LINK,
    SG_CHECK_COUNT,
} SgCheckId;

/* Both are NULL-terminated. */
extern const char *const sg_severity_names[];
extern const char *const sg_check_names[];

/* What a check requires. */
enum {
    SG_NEEDS_SOURCES = 1 << 0,
    SG_NEEDS_CONTENT = 1 << 1,   /* SgAuditInput.content, with ids. */
    SG_NEEDS_ALL_LINKS = 1 << 2, /* A link on an unread page could disprove a finding. */
    SG_NEEDS_START = 1 << 3,
    SG_NEEDS_STATUSES = 1 << 4,
    SG_NEEDS_TITLES = 1 << 5,
    SG_NEEDS_CANONICALS = 1 << 6,
    SG_NEEDS_FACTS = 1 << 7, /* SgAuditInput.facts */
    SG_NEEDS_RESOURCES = 1 << 8,
    SG_NEEDS_TIMES = 1 << 9,
    SG_NEEDS_TRAFFIC = 1 << 15, /* SgAuditInput.traffic. Without it, the check is not chosen. */
};

/* Which pages a finding affects: the one it is about, the related ones, or both. */
typedef enum { SG_AFFECTS_PAGE, SG_AFFECTS_RELATED, SG_AFFECTS_BOTH } SgAffected;

typedef struct SgAudit SgAudit;

typedef struct {
    SgSeverity severity; /* The default for its findings. */
    SgAffected affects;
    unsigned needs;
    const char *columns[4]; /* The columns of SgAuditInput.pages that it reads; NULL-terminated. */
    const char *advice;
    const char *why; /* The harm, in a sentence. */
    /* The line in the report's summary: `one` for a single finding, and `several`, which follows
     * the count, for more. */
    const char *one;
    const char *several;
    void (*run)(SgAudit *audit);
} SgCheck;

extern const SgCheck sg_checks[SG_CHECK_COUNT];

/* A page involved in a finding: a source of the link, a duplicate, a page behind the bottleneck. */
typedef struct {
    uint32_t url;
    const char *note;    /* Such as the anchor text; or NULL. */
    const char *written; /* The address as this page spells it; NULL if that is not known. */
} SgRelated;

typedef struct {
    SgCheckId check;
    SgSeverity severity;
    const char *url;
    const char *detail; /* Names the first few related pages. */
    /* For a developer's task on each affected page: what to change, such as "the link to /old",
     * and to what, such as "/new". Without the first, `detail` says it; without the second, the
     * check's advice does. */
    const char *subject;
    const char *replacement;
    uint32_t page;  /* The URL that it is about; SG_NONE if only the user's data has it. */
    uint32_t reach; /* The number of pages that it affects. */
    uint32_t first_related;
    uint32_t related_count;
    double weight;        /* Of that URL and the affected pages, if the findings have weights. */
    bool differs_by_page; /* Each related page needs a change of its own, not one in a template. */
    bool is_hidden;       /* By the URL filter. Removed before the result is returned. */
} SgFinding;

typedef struct {
    GArray *findings; /* Of SgFinding: by severity, check, falling reach, and URL. */
    GArray *related;  /* Of SgRelated. */
    GStringChunk *texts;
    const SgSite *site;
    const struct SgWeights *weights; /* Or NULL. With them, see weighing.h for the order. */
    bool chosen[SG_CHECK_COUNT];
} SgFindings;

enum { SG_USUAL_DEPTH_LIMIT = 4 };

typedef struct {
    SgSite *site;         /* With its URLs and links loaded. */
    const SgTable *pages; /* A row for each page, in the site's order. */
    const SgContent *content;
    const SgFacts *facts;
    const SgRoles *roles;
    /* May be NULL. The checks look at the whole site, but report only on pages that pass the
     * filter. */
    const SgUrlFilter *filter;
    const struct SgWeights *weights; /* Each may be NULL. The findings borrow the first. */
    const struct SgTraffic *traffic;
    uint32_t depth_limit; /* Pages deeper than this are reported. */
    unsigned threads;
} SgAuditInput;

void sg_findings_free(SgFindings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgFindings, sg_findings_free)

static inline bool sg_finding_affects_page(const SgFinding *finding) {
    return sg_checks[finding->check].affects != SG_AFFECTS_RELATED || finding->related_count == 0;
}

static inline uint32_t sg_finding_affected_related_count(const SgFinding *finding) {
    return sg_checks[finding->check].affects == SG_AFFECTS_PAGE ? 0 : finding->related_count;
}

/* The number of distinct pages that `count` findings affect. */
uint32_t sg_findings_reach(const SgFindings *all, const SgFinding *findings, size_t count);
