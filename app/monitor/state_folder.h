/* The files of the state folder: who may read them, and keeping them within max-disk. */
#pragma once

#include "app/monitor/config.h"
#include "app/monitor/history.h"

/* If a site is crawled with credentials, makes its store and the history, which holds the text of
 * its pages, readable by their owner only. Call it before the history is opened for writing. */
bool sg_state_folder_protect(const SgWatchConfig *config, GError **error);

/* Deletes old events, and then stores, until the folder fits within max-disk. Fails if the data
 * that must stay is too large: the text of the pages, their matches, and the events that are still
 * to be delivered. */
bool sg_state_folder_trim(const SgWatchConfig *config, SgHistory *history, GError **error);
