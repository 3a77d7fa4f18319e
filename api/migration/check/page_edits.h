/* Whether pages were removed, merged, moved, added and named as planned. */
#pragma once

#include "api/migration/check/inspection.h"

void sg_check_page_edit(SgInspection *inspection, const SgEdit *edit);
