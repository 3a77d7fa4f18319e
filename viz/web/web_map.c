#include "viz/web/web_map.h"

#include "viz/web/payload.h"

static const unsigned char body[] = {
#include "viz/web/map.html.inc"
    0};

static const unsigned char style[] = {
#include "viz/web/map.css.inc"
    0};

/* main.js starts the others, so it is last. */
static const unsigned char script[] = {
#include "viz/web/address.js.inc"
#include "viz/web/camera.js.inc"
#include "viz/web/elements.js.inc"
#include "viz/web/filters.js.inc"
#include "viz/web/gestures.js.inc"
#include "viz/web/labels.js.inc"
#include "viz/web/paint.js.inc"
#include "viz/web/panel.js.inc"
#include "viz/web/saving.js.inc"
#include "viz/web/site.js.inc"
#include "viz/web/stage.js.inc"
#include "viz/web/tree.js.inc"

#include "viz/web/main.js.inc"
    0};

static char *hash_of(const unsigned char *text) {
    guint8 digest[32];
    gsize size = sizeof digest;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, text, -1);
    g_checksum_get_digest(checksum, digest, &size);
    return g_base64_encode(digest, size);
}

char *sg_web_map_policy(void) {
    g_autofree char *script_hash = hash_of(script);
    g_autofree char *style_hash = hash_of(style);
    return g_strdup_printf("default-src 'none'; script-src 'sha256-%s'; style-src 'sha256-%s'; "
                           "img-src data:; base-uri 'none'; form-action 'none'",
                           script_hash, style_hash);
}

/* All that comes from the site is in base64, so nothing crawled can be taken for markup. */
bool sg_web_map_write(const SgMap *map, FILE *stream, GError **error) {
    g_autoptr(SgScene) scene = sg_scene_new(map, error);
    if (!scene)
        return false;
    g_autoptr(GBytes) payload = sg_web_payload(scene);
    g_autofree char *site =
        g_base64_encode(g_bytes_get_data(payload, NULL), g_bytes_get_size(payload));
    g_autofree char *policy = sg_web_map_policy();
    fprintf(stream,
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" content=\"%s\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<meta name=\"generator\" content=\"sitegraph " SG_VERSION "\">\n"
            "<title>Map</title>\n<link rel=\"icon\" href=\"data:,\">\n<style>%s</style>\n%s"
            "<script id=\"site\" type=\"application/gzip\">%s</script>\n"
            "<script>%s</script>\n</html>\n",
            policy, style, body, site, script);
    return true;
}
