/* Sitemaps and their index, as sitemaps.org defines them. */
#pragma once

#include <glib.h>
#include <stdio.h>

enum { SG_SITEMAP_MAX_URL_LENGTH = 2047 };

/* How many of the first `count` URLs one sitemap can hold. */
size_t sg_sitemap_capacity(const char *const *urls, size_t count);

void sg_sitemap_write(const char *const *urls, size_t count, FILE *stream);

/* `urls` are those of sitemaps. */
void sg_sitemap_write_index(const char *const *urls, size_t count, FILE *stream);
