#include "graph/data/measures.h"

#include <glib.h>

const char *const sg_measure_names[SG_MEASURE_COUNT + 1] = {
    "clicks",      "visits", "views",   "users", "backlinks", "referring_domains",
    "impressions", "amount", "average", "label", NULL,
};

#define WORDS(list) "(?:^|_)(?:" list ")(?:_|$)"

/* The first that matches decides, so that "views_per_user" is an average. Scripts without spaces
 * are matched anywhere in the name. */
static const struct {
    SgMeasure measure;
    const char *pattern;
} vocabulary[] = {
    {SG_MEASURE_AVERAGE,
     WORDS("ctr|cpc|cpm|rate|ratio|share|percent|percentage|average|avg|mean|median|per|pro|par|"
           "por|position|pos|rank|rating|score|authority|ur|dr|da|pa|trust_?flow|citation_?flow|"
           "difficulty|kd|competition|page_value|scroll_depth|time_on|(?:response|load)_time|"
           "duration|lcp|inp|cls|ttfb|"
           "(?:absprung|klick|interaktions|engagement|ausstiegs)rate|"
           "klickfrekvens|durchschn\\w*|taux|moyenne?|tasa|porcentaje|promedio|medi[ao]|médi[ao]|"
           "posición|"
           "posizione|posição|positie|gemiddeld\\w*|pozycja|średni\\w*|współczynnik|pozice|"
           "pozícia|pozíció|poziție|placering|posisjon|sijainti|konum|pozisyon|ortalama|oranı|"
           "posisi|vị_trí|позиция|позиція|средн\\w*|показатель") "|率|률|平均|順位|排名|순위|평균"},
    {SG_MEASURE_LABEL,
     WORDS("id|code|status|statuscode|date|datum|fecha|(?<!this_|last_|previous_)(?:year|month|"
           "week|day)|hour|timestamp|seen|depth|level|sku|word_count|length")},
    /* Beside a count, a comparison of two periods has others that must not pass for it. */
    {SG_MEASURE_AMOUNT, WORDS("previous|difference|diff|change|differenz|différence|diferencia")},
    {SG_MEASURE_CLICKS,
     WORDS("clicks|klicks|clics|clic|cliques|klikken|klik|klikk|klick|klikkaukset|kliknięcia|"
           "prokliky|kliknutí|kliknutia|kattintások|clicuri|tıklama\\w*|клики|кліки|κλικ|"
           "lượt_nhấp|النقرات|קליקים") "|クリック数|点击次数|點擊|클릭수|คลิก"},
    {SG_MEASURE_IMPRESSIONS,
     WORDS("impressions|impressionen|impresiones|impressioni|impressões|vertoningen|gösterim\\w*|"
           "показы|покази") "|展示次数|曝光|노출"},
    {SG_MEASURE_VISITS,
     WORDS("visits|sessions|entrances|traffic|hits|besuche|sitzungen|visites|visitas|sesiones|"
           "sessioni|visite|sessões|sessies|bezoeken|sesje|wizyty|odwiedziny|návštěvy|relace|"
           "sessioner|besök|oturum\\w*|сеансы|визиты|сеанси") "|セッション|会话|工作階段|세션"},
    {SG_MEASURE_VIEWS,
     WORDS("views|pageviews|aufrufe|seitenaufrufe|seitenansichten|vues|vistas|visualizaciones|"
           "visualizzazioni|visualizações|weergaven|wyświetlenia|odsłony|zobrazení|visningar|"
           "görüntüleme\\w*|просмотры|перегляди") "|表示回数|ページビュー|浏览|瀏覽|조회수"},
    {SG_MEASURE_USERS,
     WORDS("users|visitors|nutzer|besucher|utilisateurs|visiteurs|usuarios|usuários|utenti|"
           "gebruikers|użytkownicy|uživatelé|пользователи|посетители") "|ユーザー|用户|사용자"},
    {SG_MEASURE_BACKLINKS, WORDS("back_?links|links_to_target|incoming_links|inbound_links|"
                                 "eingehende_links|liens_entrants|enlaces_entrantes")},
    {SG_MEASURE_REFERRING_DOMAINS,
     WORDS("domains|refdomains|linking_sites|verweisende_websites|domaines|dominios")},
};

SgMeasure sg_measure_of(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(vocabulary); i++)
        if (g_regex_match_simple(vocabulary[i].pattern, name, 0, 0))
            return vocabulary[i].measure;
    return SG_MEASURE_AMOUNT;
}

static void end_word(GString *name) {
    if (name->len > 0 && name->str[name->len - 1] != '_')
        g_string_append_c(name, '_');
}

/* As in "screenPageViews", but not in "URLs" or "eCPM". */
static bool begins_camel_case_word(gunichar before, const char *at) {
    return g_unichar_islower(before) && g_unichar_isupper(g_utf8_get_char(at)) &&
           g_unichar_islower(g_utf8_get_char(g_utf8_next_char(at)));
}

char *sg_snake_case(const char *header) {
    g_autofree char *text = g_utf8_normalize(header, -1, G_NORMALIZE_NFKC);
    GString *name = g_string_new(NULL);
    gunichar before = 0;
    for (const char *at = text; at && *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool is_letter = g_unichar_isalnum(character) || g_unichar_ismark(character);
        if (!is_letter || begins_camel_case_word(before, at))
            end_word(name);
        if (is_letter)
            g_string_append_unichar(name, g_unichar_tolower(character));
        else if (character == '%')
            g_string_append(name, "percent_");
        before = character;
    }
    if (g_str_has_suffix(name->str, "_"))
        g_string_truncate(name, name->len - 1);
    return g_string_free(name, FALSE);
}
