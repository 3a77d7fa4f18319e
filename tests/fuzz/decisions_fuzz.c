/* The input is a file of redirect decisions, which is followed into each format of redirect map. */
#include "api/migration/redirect_map.h"
#include "graph/site_builder.h"
#include "restructure/diff/pair_versions.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static SgSite *site_with(const char *folder) {
    g_autoptr(SgSiteBuilder) builder = sg_site_builder_new();
    const char *const names[] = {"", "a", "b"};
    for (uint32_t page = 0; page < G_N_ELEMENTS(names); page++) {
        g_autofree char *url =
            g_strconcat("https://site.example/", page > 0 ? folder : "", names[page], NULL);
        sg_site_builder_record(builder, sg_site_builder_url(builder, url))->kind = SG_URL_PAGE;
    }
    SgSite *site = sg_site_builder_finish(builder, &(uint32_t){0}, 1, true);
    site->info.settings = g_strdup("");
    return site;
}

static void write_map(const SgPairing *pairing, char *decisions, const char *name) {
    SgRedirectMapOptions options = {.format = -1, .min_confidence = 0.5};
    options.decisions = decisions;
    g_assert_true(sg_redirect_map_choose_format(&options, name, NULL));
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    SgRedirectCounts counts;
    g_auto(GStrv) notes = NULL;
    g_autoptr(GError) error = NULL;
    bool is_written = sg_redirect_map_write(pairing, &options, stream, &counts, &notes, &error);
    g_assert_cmpint(fclose(stream), ==, 0);
    g_assert_true(is_written == !error);
    g_assert_true(strlen(text) == length && g_utf8_validate(text, -1, NULL));
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(SgSite) old = site_with("old/");
    g_autoptr(SgSite) new = site_with("new/");
    g_autoptr(SgPairing) pairing =
        sg_pairing_new(old, new, &(SgPairingOptions){.is_planned = true, .threads = 1}, NULL);
    int file = memfd_create("decisions", 0);
    g_assert_cmpint(write(file, data, size), ==, (ssize_t)size);
    g_autofree char *path = g_strdup_printf("/dev/fd/%d", file);
    const char *const names[] = {"map.json", "map.conf", ".htaccess", "_redirects"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        write_map(pairing, path, names[i]);
    close(file);
    return 0;
}
