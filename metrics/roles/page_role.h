/* The roles that a page can have. */
#pragma once

#include "graph/site.h"
#include "page/declarations.h"

typedef enum {
    SG_ROLE_CONTENT,
    SG_ROLE_HOME,
    SG_ROLE_LISTING,
    SG_ROLE_PAGINATION,
    SG_ROLE_ATTACHMENT,
    SG_ROLE_UTILITY,
} SgRole;

extern const char *const sg_role_names[];

/* What a listing groups its entries by, where that is known. */
typedef enum { SG_BY_OTHER, SG_BY_CATEGORY, SG_BY_TAG, SG_BY_AUTHOR, SG_BY_DATE } SgListingKind;

typedef struct {
    SgRole role;
    SgListingKind listed_by;
    /* The first page of a pagination, or the page that an attachment belongs to; else SG_NONE.
     * It has no parent itself. */
    uint32_t parent;
    bool has_pagination;
} SgPageRole;

typedef struct {
    uint32_t page_count;      /* sg_site_page_count */
    SgPageRole *pages;        /* By URL number. */
    SgDeclarations *declared; /* Likewise; NULL if a sample of the pages declares nothing. */
} SgRoles;

/* Whether software made the page as a by-product of others: a later page of a listing, an
 * attachment, or the archive of a tag, an author or a date. Nobody edits it or promotes it. */
static inline bool sg_is_generated(const SgPageRole *page) {
    return page->role == SG_ROLE_PAGINATION || page->role == SG_ROLE_ATTACHMENT ||
           page->listed_by >= SG_BY_TAG;
}

/* The first page of the series that a page belongs to, which is mostly the page itself. */
static inline uint32_t sg_first_page(const SgRoles *roles, uint32_t url) {
    bool is_later = url < roles->page_count && roles->pages[url].role == SG_ROLE_PAGINATION;
    return is_later ? roles->pages[url].parent : url;
}

/* Whether it shows other pages: a listing, a home page that is one, or a later page of either. */
static inline bool sg_lists_pages(const SgRoles *roles, uint32_t url) {
    if (url >= roles->page_count)
        return false;
    const SgPageRole *first = &roles->pages[sg_first_page(roles, url)];
    return first->role == SG_ROLE_LISTING || (first->role == SG_ROLE_HOME && first->has_pagination);
}
