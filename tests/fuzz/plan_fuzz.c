/* The input is a plan. Each of its operands is also tried as a pattern, on a URL and on itself. */
#include "restructure/plan/plan.h"
#include "restructure/plan/url_pattern.h"

#include <stdint.h>
#include <string.h>

static void try_pattern(const char *typed) {
    g_autoptr(SgUrlPattern) pattern = sg_url_pattern_parse(typed);
    const char *urls[] = {"/2024/05/06/a-post/photo/?id=1", typed};
    for (size_t i = 0; i < G_N_ELEMENTS(urls); i++) {
        g_autoptr(GHashTable) values =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        size_t length = sg_url_pattern_match(pattern, urls[i], values);
        g_assert_cmpuint(length, <=, strlen(urls[i]));
        if (length > 0)
            g_free(sg_url_pattern_fill(pattern, values));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
    g_autoptr(GError) error = NULL;
    g_autoptr(SgPlan) plan = sg_plan_parse(text, "plan.txt", &error);
    g_assert_true(!plan != !error);
    for (guint i = 0; plan && i < plan->steps->len; i++) {
        const SgStep *step = &g_array_index(plan->steps, SgStep, i);
        g_assert_cmpuint(step->source_count, <=, step->operands->len);
        g_free(sg_step_text(step));
        for (guint k = 0; k < step->operands->len; k++)
            try_pattern(sg_step_operand(step, k)->typed);
    }
    return 0;
}
