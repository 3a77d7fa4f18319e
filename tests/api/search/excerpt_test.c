#include "api/search/excerpt.h"
#include "export/table_printer.h"

static void test_excerpts(void) {
    static const struct {
        const char *text;
        SgRange hit;
        const char *expected;
    } cases[] = {
        {"short iron", {6, 10}, "short " SG_HIT_START "iron" SG_HIT_END},
        {"one two three four iron five six seven",
         {19, 23},
         "…four " SG_HIT_START "iron" SG_HIT_END " five six…"},
        {"one two three four five iron",
         {24, 28},
         "…three four five " SG_HIT_START "iron" SG_HIT_END},
        {"żżżżżżżżżżżżżżżżżżżżżż", {0, 44}, SG_HIT_START "żżżżżżżżżżżżżżżżżżżż" SG_HIT_END "…"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *excerpt = sg_excerpt(cases[i].text, &cases[i].hit, 1, 20, true);
        g_assert_cmpstr(excerpt, ==, cases[i].expected);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/excerpt/cuts", test_excerpts);
    return g_test_run();
}
