#include "metrics/roles/role_words.h"

#include "page/words/keywords.h"

#include <string.h>

enum { MAX_WORD_LENGTH = 40 };

static const SgKeywordList lists[] = {
    {SG_ROLE_WORD_CATEGORY,
     "category categories cat category-id category-name catid product-category product-cat "
     "kategorie kategorien produkt-kategorie rubrik categorie catégorie catégories rubrique "
     "categorie-produit categoria categoría categorias categoria-producto categoria-prodotto "
     "kategoria kategoria-produktu kategori kategória luokka категория категорія рубрика "
     "κατηγορία 分类 分類 カテゴリ 분류"},
    {SG_ROLE_WORD_TAG,
     "tag tags tagged label product-tag schlagwort schlagworte stichwort etiquette "
     "étiquette mot-cle etiqueta etiquetas etichetta tagi stitek etikett trefwoord "
     "метка тег 标签 タグ"},
    {SG_ROLE_WORD_AUTHOR,
     "author authors autor autoren autores auteur auteurs autore autori autorzy "
     "forfatter författare автор 作者"},
    {SG_ROLE_WORD_INDEX, "archive archives archiv archivo archivio archiwum archief arquivo архив"},
    {SG_ROLE_WORD_PERIOD, "m year month week day date"},
    {SG_ROLE_WORD_ATTACHMENT, "attachment attachment-id"},
    {SG_ROLE_WORD_FILE,
     "file image datei fichier archivo ficheiro plik bestand soubor файл ファイル"},
    {SG_ROLE_WORD_UTILITY,
     "privacy privacy-policy privacy-notice privacy-statement cookie-policy cookie-notice terms "
     "terms-of-use terms-of-service terms-and-conditions terms-conditions legal legal-notice "
     "legalnotice imprint disclaimer general-disclaimer copyright license licence accessibility "
     "accessibility-statement contact contact-us contactus contact-form sitemap site-map search "
     "login log-in sign-in register my-account cart basket checkout "
     "impressum datenschutz datenschutzerklaerung datenschutzerklärung agb widerruf "
     "nutzungsbedingungen barrierefreiheit kontakt kontaktformular suche warenkorb "
     "mentions-legales mentions-légales politique-de-confidentialite confidentialite cgu cgv "
     "nous-contacter contactez-nous plan-du-site panier "
     "aviso-legal privacidad politica-de-privacidad politica-de-cookies terminos-y-condiciones "
     "contacto mapa-del-sitio carrito contatti note-legali mappa-del-sito carrello "
     "contato politica-de-privacidade termos-de-uso mapa-do-site privacybeleid "
     "algemene-voorwaarden colofon polityka-prywatnosci polityka-cookies regulamin mapa-strony "
     "deklaracja-dostepnosci koszyk kontakty контакты карта-сайта お問い合わせ 联系我们"},
    {SG_ROLE_WORD_PAGE,
     "page paged pg pagenum pageno page-number comment-page cpage seite pagina página pag strona "
     "strana stranka sida side sivu oldal sayfa страница стр сторінка ページ 页"},
    {SG_ROLE_WORD_OFFSET, "p start offset skip from limitstart"},
    {SG_ROLE_WORD_NEXT,
     "next older more earlier weiter nächste ältere mehr suivant suivante suivants anciens "
     "siguiente siguientes antiguas successivo successiva successivi avanti próxima próximo "
     "seguinte volgende oudere następna następne dalej starsze další starší nästa äldre næste "
     "neste seuraava sonraki далее следующая вперёд 次へ 次のページ 下一页 다음"},
    {SG_ROLE_WORD_FILLER,
     "of von de di z ze van av из sur posts entries articles items results news "
     "stories products load show beiträge einträge artikel entradas articoli "
     "wpisy berichten plus más"},
};

unsigned sg_role_word_flags(const char *word, size_t length) {
    static SgKeywords keywords = {lists, G_N_ELEMENTS(lists), NULL};
    if (length == 0 || length > MAX_WORD_LENGTH)
        return 0;
    char key[MAX_WORD_LENGTH + 1] = {0};
    for (size_t i = 0; i < length; i++)
        key[i] = (char)(word[i] == '_' || word[i] == ' ' ? '-' : g_ascii_tolower(word[i]));
    g_autofree char *lower =
        !g_str_is_ascii(key) && g_utf8_validate(key, -1, NULL) ? g_utf8_strdown(key, -1) : NULL;
    return sg_keyword_flags(&keywords, lower ? lower : key);
}

size_t sg_next_word(const char **text) {
    while (**text && !g_unichar_isalpha(g_utf8_get_char(*text)))
        *text = g_utf8_next_char(*text);
    const char *end = *text;
    while (g_unichar_isalpha(g_utf8_get_char(end)))
        end = g_utf8_next_char(end);
    return (size_t)(end - *text);
}
