/* A map as a PNG, PDF or SVG file. */
#pragma once

#include "viz/map/map.h"

/* The size is in pixels for PNG, and else in points. A side of 0 follows from the other, or is the
 * default. Several pictures of one map may be written at once, on different threads. */
bool sg_map_write(const SgMap *map, SgPictureFormat format, int width, int height, FILE *stream,
                  GError **error);

/* Fails on a size that sg_map_write would refuse. */
bool sg_map_check_size(int width, int height, GError **error);
