/* The input that the rules for roles share, and the rules themselves. */
#pragma once

#include "metrics/roles/page_role.h"
#include "metrics/roles/url_shape.h"

typedef struct {
    const SgSite *site;
    const SgUrlShape *shapes; /* By page. */
    SgRoles *roles;           /* As found so far. */
} SgRoleEvidence;

static inline SgPageType sg_declared_type(const SgRoles *roles, uint32_t page) {
    return roles->declared ? roles->declared[page].type : SG_DECLARES_NOTHING;
}

/* structured_data.c: sets `declared`, if a sample of the pages shows that to be worth reading all.
 */
bool sg_read_declarations(SgSite *site, unsigned threads, SgRoles *roles, GError **error);

/* numbered_pages.c: pagination by its address, such as /page/2/. */
void sg_find_numbered_pages(const SgRoleEvidence *evidence);

/* next_pages.c: pagination by "next" links. */
void sg_find_next_pages(const SgRoleEvidence *evidence);

/* Whether two titles are the same but for numbers and words such as "page". */
bool sg_titles_agree(const char *a, const char *b);

/* attachments.c */
void sg_find_attachments(const SgRoleEvidence *evidence);
