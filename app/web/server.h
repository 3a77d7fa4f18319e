/* The web interface: an HTTP server on 127.0.0.1 for the stores in one folder. */
#pragma once

#include "api/analysis/analysis.h"

typedef struct SgServer SgServer;

/* Makes the folder if need be, and answers on threads of its own. Port 0 is any free one.
 * Every store is shown with the options of `view`, which it borrows. */
SgServer *sg_server_start(const char *folder, uint16_t port, const SgAnalysisOptions *view,
                          GError **error);

/* The new address to open, with the token. */
char *sg_server_url(const SgServer *server);

/* Stops answering, stops the crawls so that they can be resumed, and waits for all other work. */
void sg_server_free(SgServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgServer, sg_server_free)
