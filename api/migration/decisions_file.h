/* The CSV file in which a user settles doubtful redirects: old_url, decision and target. A redirect
 * map with an added column `decision` serves too. */
#pragma once

#include "restructure/redirects/decisions.h"

/* A new array of SgDecision. An error names the file and the line. */
GArray *sg_read_decisions(const char *path, GError **error);

/* Records one decision in the file, which need not exist, in place of any earlier one on `old_url`.
 * `decision` is "accept", "redirect" or "gone"; empty or NULL takes the earlier one back. `target`
 * may be empty or NULL, except for "redirect". Fails, and changes nothing, if the decision cannot
 * be followed. Calls for one file must not overlap. */
bool sg_record_decision(const SgPairing *pairing, const char *path, const char *old_url,
                        const char *decision, const char *target, GError **error);
