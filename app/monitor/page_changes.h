/* The page events of a crawl. An edit that many pages share is one event. */
#pragma once

#include "app/monitor/page_snapshot.h"

/* Adds them to the snapshot's events, and sets `is_resegmented`. Call it while the history still
 * has the earlier texts.
 */
void sg_record_page_changes(SgPageSnapshot *snapshot);
