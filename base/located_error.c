#include "base/located_error.h"

/* G_DEFINE_EXTENDED_ERROR expects these names. */
typedef SgErrorLocation SgLocatedErrorPrivate;

static void sg_located_error_private_init(SgErrorLocation *location) {
    *location = (SgErrorLocation){0};
}

static void sg_located_error_private_copy(const SgErrorLocation *from, SgErrorLocation *to) {
    *to = (SgErrorLocation){from->line, from->column, g_strdup(from->key), g_strdup(from->field),
                            g_strdup(from->cause)};
}

static void sg_located_error_private_clear(SgErrorLocation *location) {
    g_free((char *)location->key);
    g_free((char *)location->field);
    g_free((char *)location->cause);
}

GQuark sg_located_error_quark(void);
G_DEFINE_EXTENDED_ERROR(SgLocatedError, sg_located_error)

bool sg_error_locate(GError **error, SgErrorLocation location) {
    if (!error || !*error)
        return false;
    g_autoptr(GError) plain = *error;
    location.cause = plain->message;
    *error = g_error_new_literal(sg_located_error_quark(), 0, plain->message);
    sg_located_error_private_copy(&location, sg_located_error_get_private(*error));
    return false;
}

const SgErrorLocation *sg_error_location(const GError *error) {
    return error->domain == sg_located_error_quark() ? sg_located_error_get_private(error) : NULL;
}
