/* The match events of a crawl: which texts are edits of earlier ones, which are new, which gone. */
#pragma once

#include "app/monitor/page_snapshot.h"

/* Adds them to the snapshot's events, and saves the matches. Call it between sg_snapshot_save and
 * sg_snapshot_remove_absent. */
void sg_record_match_changes(const SgPageSnapshot *snapshot);
