#include "search/pattern/matcher.h"
#include "search/pattern/scorer.h"

#define URL "https://example.org/news/%C5%BCeliwo-2024.html"

static SgPatterns *parse(const char *file, GError **error) {
    g_auto(GStrv) lines = g_strsplit(file, "\n", -1);
    return sg_patterns_parse((const char *const *)lines, "p.txt", error);
}

static SgText *read_page(const char *html, const SgPatterns *patterns) {
    g_autoptr(SgHtmlParser) parser = sg_html_parser_new();
    SgText *text = sg_text_new();
    sg_text_read(text, parser, &(SgHtmlSource){html, strlen(html), ""},
                 sg_patterns_detail(patterns));
    return text;
}

static void describe(const SgMatch *match, void *data) {
    g_autoptr(GString) text = g_string_new(match->piece.text);
    for (size_t i = match->hit_count; i-- > 0;) {
        g_string_insert_c(text, match->hits[i].end, ']');
        g_string_insert_c(text, match->hits[i].start, '[');
    }
    g_string_append_printf(data, "%s%s", ((GString *)data)->len ? "|" : "", text->str);
}

/* The matching pieces, parted by "|" and with their hits in brackets; or the error. */
static char *matches_of(const char *expression, const char *html, SgLanguages *languages) {
    g_autofree char *line = g_strconcat("p: ", expression, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(SgPatterns) patterns = parse(line, &error);
    g_assert_no_error(error);
    g_autoptr(SgText) text = read_page(html, patterns);
    g_autoptr(SgMatcher) matcher = sg_matcher_new(patterns, languages);
    GString *found = g_string_new(NULL);
    if (!sg_matcher_match(matcher, URL, text, describe, found, &error))
        g_string_assign(found, error->message);
    return g_string_free(found, FALSE);
}

typedef struct {
    const char *expression, *html, *expected;
} Case;

static void check_cases(const void *cases) {
    g_autoptr(SgLanguages) languages = sg_languages_new(NULL);
    for (const Case *c = cases; c->expression; c++) {
        g_autofree char *found = matches_of(c->expression, c->html, languages);
        g_assert_cmpstr(found, ==, c->expected);
    }
}

static const Case operators[] = {
    {"cast iron", "<p>Iron is CAST<p>cast<p>iron", "[Iron] is [CAST]"},
    {"cast AND iron", "<td>cast<td>iron<td>iron, cast", "[iron], [cast]"},
    {"salt \"closing date\"",
     "<table><tr><th>Item<th>Closing date<tr><td>Salt<td>May<tr><td>Coke<td>June</table>",
     "Item: [Salt] | [Closing date]: May"},
    {"sale", "<b>sa</b>le<script>sale</script><style>sale</style><p>wholesale", "[sale]"},
    {"a b OR c", "<p>a<p>a b<p>a c", "[a] [b]|a [c]"},
    {"a (b OR c)", "<p>c<p>a c", "[a] [c]"},
    {"a or b", "<p>a<p>a or b", "[a] [or] [b]"},
    {"a NOT b", "<p>a b<p>a c", "[a] c"},
    {"a NOT (b NOT c)", "<p>a b<p>a b c", "[a] b [c]"},
    {"\"cast iron\"", "<p>iron cast<p>casting irons<p>cast-iron<p>cast in iron",
     "[casting irons]|[cast-iron]"},
    {"\"a a b\"", "a a a b", "a [a a b]"},
    {"e-mail", "<p>E-Mail<p>mail e", "[E-Mail]"},
    {"ferro*", "<p>Ferroalloy<p>nonferrous<p>ferro", "[Ferroalloy]|[ferro]"},
    {"\"cast ir*\"", "cast ironwork", "[cast ironwork]"},
    {"=casting", "<p>cast<p>castings<p>CASTING", "[CASTING]"},
    {"=\"cast irons\"", "<p>cast iron<p>cast irons", "[cast irons]"},
    {"C++ OR C#", "<p>C<p>in C++.<p>c#", "in [C++].|[c#]"},
    {"a NEAR/2 b", "<p>a x y b<p>a x y z b<p>b, a", "[a] x y [b]|[b], [a]"},
    {"a NEAR/0 a", "<p>a<p>a a", "[a] [a]"},
    {"\"a b\" NEAR/1 (c OR /\\d+/)", "<p>a b x 12 y c", "[a b] x [12] y c"},
    {"a NEAR/1 b NEAR/0 c", "<p>a b b c<p>a b x c", "a b [b] [c]"},
    {"/EN ?\\d{3}/ class", "<p>class en124, EN 125<p>EN 124", "[class] [en124], [EN 125]"},
    {"/(?-i)EN/", "<p>en<p>EN", "[EN]"},
    {"/a\\/b/i", "a/b", "[a/b]"},
    {"/x*/", "<p>abc<p>xx", "[xx]"},
    {"/^ż\\w+$/", "Żółć", "[Żółć]"},
    {"call #phone", "<p>Call +44 114 496 0100<p>Call us", "[Call] [+44 114 496 0100]"},
    {"#phone", "<tr><td>Fax<td>+44 114 496 0101", ""},
    {"#email", "<td>Room 4</td><td>desk@example.org</td>", "[desk@example.org]"},
    {"a # a remark, OR (", "a", "[a]"},
    {"“cast iron”\u00A0OR „pig iron“ OR ‘it’s hot’", "<p>iron cast<p>pig iron<p>it's hot",
     "[pig iron]|[it's hot]"},
    {0},
};

static const Case fields[] = {
    {"title:iron", "<title>Irons</title><p>iron", "[Irons]"},
    {"iron", "<title>iron</title>", ""},
    {"title:iron melt", "<title>Iron</title><p>melting<p>iron", "[melting]"},
    {"title:steel melt", "<title>Iron</title><p>melting steel", ""},
    {"melt NOT title:iron", "<title>Iron</title><p>melting", ""},
    {"title:iron NOT scrap", "<title>Iron</title><p>a<p>scrap", ""},
    {"title:iron NOT scrap", "<title>Iron</title><p>a", "[Iron]"},
    {"title:iron OR (a b)", "<title>Iron</title><p>a<p>a b", "[a] [b]|[Iron]"},
    {"url:żeliwo", "", "https://example.org/news/[żeliwo]-2024.html"},
    {"url:/news/żeliwo a", "a", "[a]"},
    {"url:/\\.pdf$/ a", "a", ""},
    {"anchor:(read more)", "<a href=a>read</a> <a href=b>more</a> <a href=c>Read more</a>",
     "[Read] [more]"},
    {"anchor:logo", "<a href=a><img alt=Logo></a> logo", "[Logo]"},
    {"Meta: foundry", "<meta name=description content='Two foundries'>foundry", "Two [foundries]"},
    {"title:#email", "<title>To a@example.org</title>b@example.org", "To [a@example.org]"},
    {0},
};

static const Case languages[] = {
    {"foundry melt", "Foundries melted", "[Foundries] [melted]"},
    {"żeliwo", "<html lang=pl-PL><p>ŻELIWA<p>żeliwem<p>żelazo", "[ŻELIWA]|[żeliwem]"},
    {"żeliwem", "<html lang=PL>żeliwie", "[żeliwie]"},
    {"żeliwo", "<html lang=en>żeliwa", ""},
    {"żeliwo",
     "<html lang=en><nav>Skip to the content of this page</nav><p>Kupimy dwie tony żeliwa z "
     "dostawą do odlewni",
     "Kupimy dwie tony [żeliwa] z dostawą do odlewni"},
    {"nawęglacz", "<html lang=pl>nawęglacza nawęglaczem nawęglaczy nawęglaczami nawęglanie",
     "[nawęglacza] [nawęglaczem] [nawęglaczy] [nawęglaczami] nawęglanie"},
    {"sferoidyzatorów", "<html lang=pl>sferoidyzator sferoidyzatorze",
     "[sferoidyzator] [sferoidyzatorze]"},
    {"gliwice", "<html lang=pl>w Gliwicach", "w [Gliwicach]"},
    {"ograniczony", "<html lang=pl><p>nieograniczonego<p>ograniczonego", "[ograniczonego]"},
    {"nieograniczony", "<html lang=pl><p>nieograniczonego<p>ograniczonego", "[nieograniczonego]"},
    {"Haus STRASSE", "<html lang=de>Häuser, Straßen", "[Häuser], [Straßen]"},
    {"чугун", "<html lang=ru>из Чугуна", "из [Чугуна]"},
    {"ışık istanbul", "<html lang=tr>IŞIK İSTANBUL", "[IŞIK] [İSTANBUL]"},
    {"café fine", "cafe\u0301 ﬁne", "[cafe\u0301] [ﬁne]"},
    {"melt", "<html lang='{{lang}}'>melted", "[melted]"},
    {"铸铁", "<html lang=zh><p>球墨铸铁管<p>铁铸<p>铸。铁<p>铸\n铁", "球墨[铸铁]管|[铸 铁]"},
    {"鋳鉄 ガス", "<html lang=ja>ｶﾞｽ管は鋳鉄です", "[ｶﾞｽ]管は[鋳鉄]です"},
    {"pump", "<html lang=ja>このPumpsは", "この[Pumps]は"},
    {"주철", "<html lang=ko>주철은", "[주철]은"},
    {0},
};

static void test_chosen_language_and_missing_dictionary(void) {
    g_autoptr(SgLanguages) polish = sg_languages_new("pl");
    g_autofree char *inflected = matches_of("żeliwo", "<html lang=en>żeliwa", polish);
    g_assert_cmpstr(inflected, ==, "[żeliwa]");
    g_autoptr(SgLanguages) own = sg_languages_new(NULL);
    g_autofree char *as_written = matches_of("umuntu", "<html lang=zu>Umuntu", own);
    g_assert_cmpstr(as_written, ==, "[Umuntu]");
    g_auto(GStrv) warnings = sg_languages_warnings(own);
    g_assert_cmpuint(g_strv_length(warnings), ==, 1);
    g_assert_nonnull(strstr(warnings[0], "hunspell-zu"));
}

static void test_runaway(void) {
    g_autoptr(SgLanguages) english = sg_languages_new(NULL);
    g_autofree char *letters = g_strnfill(1500, 'a');
    g_autofree char *html = g_strconcat(letters, "! end", NULL);
    /* The second is within any limit at each start, but not at all of them together. */
    for (const char *const *regex = (const char *[]){"/(a+)+$/", "/a*a*\\d/", NULL}; *regex;
         regex++) {
        g_autofree char *found = matches_of(*regex, html, english);
        g_assert_true(g_str_has_prefix(found, "p.txt:1: pattern 'p': the regular expression /"));
        g_assert_nonnull(strstr(found, "took too many steps on " URL));
    }
    g_autofree char *long_but_sound = matches_of("/^.*?end/", html, english);
    g_assert_true(g_str_has_suffix(long_but_sound, "end]"));
}

static void test_errors(void) {
    static const char *const cases[][2] = {
        {"# only a remark", "p.txt has no patterns"},
        {"\n\ncast iron", "p.txt:3:1: expected a name and a colon"},
        {"a: x\n a : y", "p.txt:2:2: expected a new name, but line 1"},
        {"a:", "p.txt:1:3: expected a word"},
        {"ż: (żel OR b", "p.txt:1:13: expected ')' to close the '(' of column 4, found the end"},
        {"a: b)", "p.txt:1:5: expected a '(' for every ')'"},
        {"a: b OR OR c", "p.txt:1:9: expected a word"},
        {"a: b \"c", "p.txt:1:6: expected a closing quote"},
        {"a: /b", "p.txt:1:4: expected a closing '/'"},
        {"a: /b(/", "p.txt:1:7: expected a valid regular expression"},
        {"a: /usr/bin", "p.txt:1:9: expected a space after"},
        {"a: b NEAR/x c", "p.txt:1:11: expected a number"},
        {"a: (b c) NEAR/2 d", "p.txt:1:10: expected words, phrases"},
        {"a: titel:b", "p.txt:1:4: expected title:, url:, anchor: or meta:"},
        {"a: title:url:b", "p.txt:1:10: expected no field within"},
        {"a: *ing", "p.txt:1:4: expected '*' only at the end"},
        {"a: b | c", "p.txt:1:6: expected a word"},
        {"a: b -c", "p.txt:1:6: expected a word; write NOT"},
        {"a: b OR NOT c", "p.txt:1:4: expected something to find"},
        {"a: #mobile", "p.txt:1:4: "},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(parse(cases[i][0], &error));
        g_autofree char *start = g_strndup(error->message, strlen(cases[i][1]));
        g_assert_cmpstr(start, ==, cases[i][1]);
    }
    g_autofree char *deep = g_strnfill(100000, '(');
    g_autoptr(GError) error = NULL;
    g_assert_null(sg_patterns_of_query(deep, NULL, &error));
    g_assert_cmpstr(error->message, ==,
                    "the query, column 101: expected at most 100 levels of nesting");
}

static void test_scores_of_lines(void) {
    g_autoptr(SgLanguages) english = sg_languages_new(NULL);
    g_autoptr(SgPatterns) query = sg_patterns_of_query("tender url:bid NOT closed", NULL, NULL);
    g_autoptr(SgScorer) scorer = sg_scorer_new(query, english, NULL);
    static const struct {
        const char *line;
        bool matches;
        double coverage;
    } cases[] = {{"/tenders/bids.html", true, 1},
                 {"Open tenders", false, 0.5},
                 {"closed tender bid", false, 1},
                 {"", false, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        SgScore score;
        sg_scorer_read_line(scorer, cases[i].line, "");
        g_assert_true(sg_scorer_finish(scorer, 0, &score, NULL));
        g_assert_cmpint(score.matches, ==, cases[i].matches);
        g_assert_cmpfloat(score.coverage, ==, cases[i].coverage);
        g_assert_cmpint(score.relevance > 0, ==, cases[i].coverage > 0);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/matcher/operators", operators, check_cases);
    g_test_add_data_func("/matcher/fields", fields, check_cases);
    g_test_add_data_func("/matcher/languages", languages, check_cases);
    g_test_add_func("/matcher/chosen-language-and-missing-dictionary",
                    test_chosen_language_and_missing_dictionary);
    g_test_add_func("/matcher/runaway", test_runaway);
    g_test_add_func("/matcher/errors", test_errors);
    g_test_add_func("/matcher/scores-of-lines", test_scores_of_lines);
    return g_test_run();
}
