/* Whether links and menus were changed as planned. */
#pragma once

#include "api/migration/check/inspection.h"

typedef struct SgLinkCheck SgLinkCheck;

/* Borrows all three. It reads the links of both versions, which the checks of pages do not need. */
SgLinkCheck *sg_link_check_new(SgInspection *inspection, SgAnalysis *old, SgAnalysis *new,
                               GError **error);
void sg_link_check_free(SgLinkCheck *check);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgLinkCheck, sg_link_check_free)

/* Quickest if the edits of one page follow each other. */
void sg_check_link_edit(SgLinkCheck *check, const SgEdit *edit);

/* For `set menu`, in place of its edits: the entries of the main menu, their labels and order. */
void sg_check_main_menu(SgLinkCheck *check);
