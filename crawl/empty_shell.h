/* A site of which nothing is known but the empty shell of its JavaScript application. */
#pragma once

#include "graph/site.h"

/* Marks it as incomplete. */
void sg_mark_empty_shell(SgSite *site);
