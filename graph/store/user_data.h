/* Keeps the user's data in a store, under /data. */
#pragma once

#include "graph/data/user_data.h"
#include "graph/store/h5.h"

void sg_store_write_user_data(SgH5 *file, const SgUserData *data);

/* NULL if the store has none. A failure is left in `file`. */
SgUserData *sg_store_read_user_data(SgH5 *file);
