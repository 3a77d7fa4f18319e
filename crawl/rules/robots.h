/* robots.txt, by RFC 9309, with the customary Crawl-delay and Sitemap lines. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* What follows is not read. The RFC asks for at least 500 KiB. */
enum { SG_LARGEST_ROBOTS_FILE = 1 << 20 };

typedef struct {
    GArray *rules;
    double crawl_delay;  /* Seconds, or 0. */
    GPtrArray *sitemaps; /* As written. */
} SgRobots;

/* The rules for the crawler named `agent`. Any bytes are a valid file. */
SgRobots *sg_robots_parse(const char *bytes, size_t length, const char *agent);
void sg_robots_free(SgRobots *robots);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SgRobots, sg_robots_free)

/* `path` is the path and query of a normalised URL. */
bool sg_robots_allow(const SgRobots *robots, const char *path);
