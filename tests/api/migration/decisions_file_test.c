#include "api/migration/decisions_file.h"
#include "api/migration/redirect_map.h"
#include "restructure/diff/pair_versions.h"
#include "tests/support/folder_site.h"

#include <glib/gstdio.h>

static SgSite *crawl(const char *folder, const char *name) {
    g_autofree char *source = g_build_filename(SG_SOURCE_DIR, "datasets", name, NULL);
    g_autofree char *store = g_strdup_printf("%s/%s.h5", folder, name);
    SgSite *site = store_of_folder(source, store);
    g_remove(store);
    return site;
}

static void assert_holds(const char *file, const char *expected) {
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(file, &text, NULL, NULL));
    g_assert_cmpstr(text, ==, expected);
}

/* The states in the order of the table, without repeats. */
static void assert_states(const SgPairing *pairing, char *file, const char *expected) {
    SgRedirectMapOptions options = {.min_confidence = 0.5, .decisions = file};
    g_auto(GStrv) notes = NULL;
    g_autoptr(SgTable) table = sg_redirect_map_table(pairing, &options, &notes, NULL);
    const SgCell *states = sg_table_cells(table, "state");
    g_autoptr(GString) found = g_string_new(states[0].text);
    for (size_t row = 1; row < table->row_count; row++)
        if (!g_str_equal(states[row].text, states[row - 1].text))
            g_string_append_printf(found, " %s", states[row].text);
    g_assert_cmpstr(found->str, ==, expected);
    g_assert_null(notes);
}

static void test_recording(void) {
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *file = g_build_filename(folder, "decisions.csv", NULL);
    g_autoptr(SgSite) old = crawl(folder, "demo-site");
    g_autoptr(SgSite) new = crawl(folder, "demo-site-reworked");
    g_autoptr(SgPairing) pairing = sg_pairing_new(old, new, &(SgPairingOptions){0}, NULL);
    const char *url = "https://example.org/tenders/haulage.html";

    g_assert_true(sg_record_decision(pairing, file, url, "gone", "", NULL));
    g_assert_true(sg_record_decision(pairing, file, url, "redirect", "services/index.html", NULL));
    g_assert_false(sg_record_decision(pairing, file, url, "redirect", "/missing", NULL));
    g_assert_false(sg_record_decision(pairing, file, "/", "gone", NULL, NULL));
    assert_holds(file, "old_url,decision,target\n/tenders/haulage.html,redirect,/services/\n");
    assert_states(pairing, file, "doubtful settled sure");

    g_file_set_contents(file, "# Mine\nnote;old_url;decision\nask Jo;/tenders/haulage.html;gone\n",
                        -1, NULL);
    g_assert_true(sg_record_decision(pairing, file, url, "", NULL, NULL));
    assert_holds(file, "# Mine\nnote,old_url,decision,target\nask Jo,/tenders/haulage.html,,\n");
    assert_states(pairing, file, "doubtful sure");
    g_remove(file);
    g_rmdir(folder);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/decisions/recording", test_recording);
    return g_test_run();
}
