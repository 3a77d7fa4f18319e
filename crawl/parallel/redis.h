/* A connection to Redis, and all that the rest needs to know of hiredis, which is optional. */
#pragma once

#include <glib.h>

typedef struct SgRedis SgRedis;

/* `url` has the scheme redis or rediss. `ca_file` is borrowed, and may be NULL. */
SgRedis *sg_redis_connect(const char *url, const char *ca_file, GError **error);
void sg_redis_free(SgRedis *redis);

/* What every key of ours begins with. On a cluster it puts them all in one slot, since a script
 * can reach no other. */
const char *sg_redis_prefix(const SgRedis *redis);

/* Runs the command whose words are NULL-ended; on a cluster, at the node that holds its key.
 * Returns the strings and numbers of the reply in one flat list. After a failure the connection is
 * of no further use. */
GPtrArray *sg_redis_call(SgRedis *redis, const char *const *words, GError **error);
