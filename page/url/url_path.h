/* The path and query of a URL, cut into their decoded parts. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { SG_MOST_PATH_PARTS = 32 }; /* Of each sort. Further ones are ignored. */

typedef struct {
    const char *name;
    const char *value; /* Empty if it has none. */
} SgParameter;

/* The texts need not be valid UTF-8. */
typedef struct {
    const char *segments[SG_MOST_PATH_PARTS]; /* None is empty. */
    unsigned segment_count;
    bool ends_in_slash;
    SgParameter parameters[SG_MOST_PATH_PARTS];
    unsigned parameter_count;
    char *memory;
} SgUrlPath;

/* `path` may have a query. */
void sg_url_path_init(SgUrlPath *parts, const char *path);
void sg_url_path_clear(SgUrlPath *parts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SgUrlPath, sg_url_path_clear)

/* The segment that many places before the last one; empty if there is none. */
const char *sg_url_path_from_end(const SgUrlPath *parts, unsigned places);

/* Whether a segment names a program, as "index.php" does; or any other kind of file. */
bool sg_segment_is_script(const char *segment);
bool sg_segment_is_file(const char *segment);

/* False for a path that names a picture, a document or the like. */
bool sg_path_may_be_page(const char *path);

/* Whether a text is made of digits, and not empty. */
bool sg_is_number(const char *text);
