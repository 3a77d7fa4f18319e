/* Makes one finding of the faults that have one cause. These serve checks whose findings affect
 * their related pages. */
#pragma once

#include "restructure/audit/reporting.h"

/* This many pages with the same fault are taken to have it from their template. */
enum { SG_MIN_TEMPLATE_PAGES = 5 };

typedef struct {
    const char *text;     /* Such as "the description is missing". */
    const char *subject;  /* As in SgFinding. */
    SgSeverity severity;  /* At most as severe as the check; zero for just that. */
    bool differs_by_page; /* As in SgFinding. Implied if the pages' notes differ. */
} SgPageFault;

/* A new array of SgRelated, to add the pages with a fault to. */
GArray *sg_faulty_pages_new(void);
void sg_faulty_pages_add(GArray *pages, uint32_t url, const char *note);

/* Reports a finding for each template with many of `pages`, and for the rest one each, or one in
 * all if they are many too. */
void sg_audit_report_pages(SgAudit *audit, GArray *pages, SgPageFault fault);

/* A page's use of a faulty address that need not be a URL of the site, such as an image. */
typedef struct {
    const char *address;
    SgRelated page;
    const void *data; /* The check's own. */
} SgMention;

typedef void SgMentionReport(SgAudit *audit, const SgMention *first);

/* For each address, adds its pages as related ones and calls `report`. Pages must be in order. */
void sg_audit_group_mentions(SgAudit *audit, GArray *mentions, SgMentionReport *report);

/* For faults that come by the hundred. An address that many pages mention is a finding, and the
 * others go by page, as for sg_audit_report_pages. */
void sg_audit_report_mentions(SgAudit *audit, GArray *mentions, SgPageFault fault);
