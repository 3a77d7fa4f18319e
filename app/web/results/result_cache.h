/* An LRU cache of open stores and their results. Results are computed on worker threads, so no
 * request waits long. A store's results are dropped when it, its sections or its data change.
 */
#pragma once

#include "app/web/results/results.h"

typedef struct SgResultCache SgResultCache;

/* It borrows both arguments. */
SgResultCache *sg_result_cache_new(const char *root, const SgAnalysisOptions *view);

/* Waits for the results that are being made. */
void sg_result_cache_free(SgResultCache *cache);

/* Answers with the result `what` of `store`; with the field `peek`, only with its {"notes": [...]}.
 * If it is not ready within a moment, the reply is 202 and {"activity": TEXT}: ask again. */
bool sg_result_cache_answer(SgResultCache *cache, const SgWebRequest *request, SgReply *reply,
                            GError **error);

/* Does the work of `kind` on the `store` now, on this thread, and keeps no result. */
bool sg_result_cache_run(SgResultCache *cache, const SgResultKind *kind,
                         const SgWebRequest *request, GError **error);
