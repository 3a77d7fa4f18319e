/* Serialises a site's data for the interactive map, where site.js reads it. */
#pragma once

#include "viz/map/scene.h"

/* New bytes, in gzip. */
GBytes *sg_web_payload(const SgScene *scene);
