#include "graph/data/measures.h"

#include <glib.h>

static void test_headers(void) {
    static const char *const cases[][3] = {
        {"Clicks", "clicks", "clicks"},
        {"Last 28 days Clicks", "last_28_days_clicks", "clicks"},
        {"Kliknięcia", "kliknięcia", "clicks"},
        {"Клики", "клики", "clicks"},
        {"クリック数", "クリック数", "clicks"},
        {"클릭률", "클릭률", "average"},
        {"CTR", "ctr", "average"},
        {"Avg. Position", "avg_position", "average"},
        {"Durchschnittliche Position", "durchschnittliche_position", "average"},
        {"Views per active user", "views_per_active_user", "average"},
        {"% Exit", "percent_exit", "average"},
        {"screenPageViews", "screen_page_views", "views"},
        {"Sitzungen", "sitzungen", "visits"},
        {"Links to target", "links_to_target", "backlinks"},
        {"Referring domains", "referring_domains", "referring_domains"},
        {"Page HTTP code", "page_http_code", "label"},
        {" Total revenue (€) ", "total_revenue", "amount"},
        {"Linked URLs", "linked_urls", "amount"},
        {"#", "", "amount"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = sg_snake_case(cases[i][0]);
        g_assert_cmpstr(name, ==, cases[i][1]);
        g_assert_cmpstr(sg_measure_names[sg_measure_of(name)], ==, cases[i][2]);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/measures/headers", test_headers);
    return g_test_run();
}
