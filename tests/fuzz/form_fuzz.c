#include "crawl/discover/search_form.h"
#include "page/json.h"

static bool has_query_term(void *data G_GNUC_UNUSED, const char *text) {
    return strstr(text, "ender");
}

/* What a discovery reads besides pages: forms, and the JSON of engines. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static SgFormWords *words;
    words = words ? words : sg_form_words_new();

    SgHtmlSource source = {size ? (const char *)data : "", size, ""};
    json_decref(sg_json_parse(source.bytes, source.length));
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    SgFormSearch search = {words,    "http://s.test/a",
                           size % 2, (char *[]){"żeliwo", NULL},
                           true,     .has_query_term = has_query_term};
    g_autoptr(GPtrArray) forms = sg_forms_read(parser, &source, search.url);
    g_autoptr(GPtrArray) verdicts = sg_judge_forms(forms, &search);
    for (guint i = 0; i < verdicts->len; i++) {
        const SgFormVerdict *verdict = verdicts->pdata[i];
        g_assert_true(verdict->objection || verdict->queries->len > 0);
        g_assert_null(strpbrk(verdict->field_name, "\r\n\x1B"));
    }
    return 0;
}
