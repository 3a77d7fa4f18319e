/* The keys of a configuration, and how their values are read. */
#pragma once

#include "base/option.h"

#include <stdint.h>

extern const SgOptionGroup sg_monitor_keys;  /* For an SgWatchConfig. */
extern const SgOptionGroup sg_site_keys;     /* For an SgWatchedSite. */
extern const SgOptionGroup sg_topic_keys;    /* The same. */
extern const SgOptionGroup sg_schedule_keys; /* For both sites and topics. */

/* A new text such as "30m" or "1h30m". */
char *sg_format_period(int64_t seconds);
