/* Any table as the browser asks for it. These fields of a request apply, in this order:
 *
 *   is.COLUMN=VALUE   only the rows with that value
 *   filter=WORDS      only those that have each word, in the columns `shown` if that is given
 *   split=COLUMN      instead, a row of `url` for each of the URLs in that column
 *   tally=COLUMN      instead, a row of `value` and `count` for each value of that column
 *   sort=[-]COLUMN    ascending, or with a minus descending; see shown_text.h for both
 *   columns=A,B       only these
 *   offset, limit     one page of rows, as {"total": N, "rows": [...], "notes": [...]}
 *   format=csv        instead, all of them as a file for a spreadsheet */
#pragma once

#include "api/search/search.h"
#include "app/web/request.h"
#include "graph/table.h"

/* `notes` are NULL-terminated sentences to show beside the table, or NULL. */
bool sg_reply_table(SgReply *reply, const SgWebRequest *request, const SgTable *table,
                    char *const *notes, GError **error);

/* Whether the reply may depend on the snippets of a search beyond one page of rows. */
bool sg_reply_needs_every_snippet(const SgWebRequest *request);

/* As sg_reply_table. Unless the above holds, the search may have deferred its snippets. */
bool sg_reply_search(SgReply *reply, const SgWebRequest *request, const SgSearchResult *search,
                     GError **error);
