/* The stores last asked about, kept open with their latest products. Products are made on threads
 * of their own, so no request waits long; and all of a store's are dropped when its file changes.
 */
#pragma once

#include "api/analysis/analysis.h"
#include "app/web/exchange.h"

typedef struct SgShelf SgShelf;

/* It borrows both arguments. */
SgShelf *sg_shelf_new(const char *root, const SgAnalysisOptions *view);

/* Waits for the products that are being made. */
void sg_shelf_free(SgShelf *shelf);

/* Answers with the product `what` of `store`; with the field `peek`, only that it is ready. If it
 * is not ready within a moment, the reply is 202 and {"doing": TEXT}: ask again. */
bool sg_shelf_answer(SgShelf *shelf, const SgWebRequest *request, SgReply *reply, GError **error);
