/* What a check has to work with, and how it reports a finding. */
#pragma once

#include "graph/indexing.h"
#include "restructure/audit/findings.h"

struct SgAudit {
    const SgAuditInput *input;
    const SgSite *site;
    const SgUrlRecord *urls;
    uint32_t page_count;
    const char *origin;         /* Of the start page, or NULL. */
    const bool *forwards;       /* See graph/indexing.h. */
    const SgIndexing *indexing; /* By URL, as sg_find_intended_indexing gives it. */
    const bool *shown;          /* By URL: whether the filter keeps it. */
    /* By URL: whether its text, title and links are checked. See sg_find_audited. */
    const bool *audited;
    bool filter_hides_links; /* See graph/settings.h. */

    SgCheckId check; /* The one that is running. */
    SgFindings *result;
    GString *detail;
    uint32_t first_related; /* Of the finding that is being put together. */
    uint32_t link_targets;  /* For an SgLinkReport: how many URLs its links name. */
    GError *error;
};

/* Adds a page to the next finding, unless the filter hides it. `note` is borrowed from the site,
 * static or NULL. */
void sg_audit_add_related(SgAudit *audit, uint32_t url, const char *note);
/* The same for a page whose spelling of the address is known. */
void sg_audit_add_use(SgAudit *audit, SgRelated page);
uint32_t sg_audit_related_count(const SgAudit *audit);

/* Adds a finding about `url`. Its detail ends in the list of the related pages, if it has any. It
 * may be amended until the next is added. */
SgFinding *sg_audit_report(SgAudit *audit, uint32_t url, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* The same for a finding about an `address` that `page` is the first to name. */
SgFinding *sg_audit_report_address(SgAudit *audit, uint32_t page, const char *address,
                                   const char *format, ...) G_GNUC_PRINTF(4, 5);

/* A text that lives as long as the findings. */
const char *sg_audit_text(SgAudit *audit, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The answer may well be different for a person, or a minute later. */
static inline bool sg_status_is_inconclusive(unsigned status) {
    return status == 401 || status == 403 || status == 407 || status == 408 || status == 429 ||
           status == 503;
}

/* The URL without its origin, if that is the start page's. */
const char *sg_audit_path(const SgAudit *audit, uint32_t url);
const char *sg_audit_short_address(const SgAudit *audit, const char *address);

static inline const char *sg_plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

/* Links that share a key are one finding. */
#define SG_NO_FAULT UINT64_MAX
typedef uint64_t SgLinkKey(const SgAudit *audit, const SgLink *link, const void *data);
typedef void SgLinkReport(SgAudit *audit, const SgLink *first, uint64_t key);

/* Keys from this one up are for links to different URLs that have one cause. */
#define SG_SHARED_KEY (UINT64_C(1) << 63)

/* For each distinct key, adds the sources of its links as related pages, with their anchor texts
 * and their spellings of the address, and calls `report`. For a shared key with several URLs, the
 * notes name those instead. */
void sg_audit_group_links(SgAudit *audit, const SgLinks *links, SgLinkKey *key_of, const void *data,
                          SgLinkReport *report);
