#include "crawl/rules/vocabulary.h"

#include "page/url/url_path.h"
#include "page/words/keywords.h"

#include <string.h>

enum { LONGEST_PHRASE = 40 };

/* In lower case, and without the spaces of a phrase. */
static const SgKeywordList lists[] = {
    {SG_WORD_ACTION,
     "logout logoff logmeout signout signoff addtocart addtobasket addtobag addtowishlist "
     "addtocompare addtofavorites addcart addbasket emptycart emptybasket clearcart clearbasket "
     "removeitem removefromcart removefrombasket removefromwishlist deleteitem deleteid upvote "
     "downvote voteup votedown markasread abmelden ausloggen indenwarenkorb wyloguj wylogujsię "
     "dokoszyka dodajdokoszyka deconnexion déconnexion sedéconnecter ajouteraupanier cerrarsesion "
     "cerrarsesión añadiralcarrito aggiungialcarrello uitloggen inwinkelwagen"},
    {SG_WORD_VERB,
     "edit delete remove destroy trash vote unsubscribe deactivate revoke purge revert rollback "
     "like unlike unwatch unfollow bearbeiten löschen loeschen entfernen abstimmen edytuj usuń "
     "usun głosuj modifier supprimer voter editar eliminar borrar votar modifica elimina bewerken "
     "verwijderen"},
    {SG_WORD_WEAK_VERB,
     "add buy del rm save submit update clear empty change create upload move rename lock unlock "
     "publish unpublish approve cancel reset restore undo undelete subscribe follow flag rate "
     "toggle protect block ban"},
    {SG_WORD_RECORD,
     "account address article category comment entry file image item member message "
     "order page photo post product record tag task topic user"},
    {SG_WORD_BASKET, "cart basket bag wishlist compare checkout warenkorb koszyk panier carrito"},
    {SG_WORD_TOKEN, "nonce wpnonce token csrf csrftoken xsrf xsrftoken csrfmiddlewaretoken sectok "
                    "sesskey sesc formkey authenticitytoken securitytoken logouthash otp"},
    {SG_WORD_COMMAND, "action act do cmd command op task mode func function method veaction sa "
                      "aktion akcja accion azione"},
    {SG_WORD_SUBJECT, "title id name slug topic article tag category q s search query term word"},
    {SG_WORD_ARTICLES, "wiki blog news article articles post posts tag tags category categories "
                       "topic topics product products glossary"},
    {SG_WORD_MANUAL, "doc docs documentation api reference manual guide guides help faq kb "
                     "commands tutorial tutorials"},
    {SG_WORD_TOOL, "history revisions revision diff backlink backlinks whatlinkshere recentchanges "
                   "blame annotate permalink sendtofriend"},
    {SG_WORD_TOOL_COMMAND, "info recent changes index media source raw compare export share email "
                           "reply quote profile admin preferences random"},
    {SG_WORD_ACCOUNT, "login logon signin signup register lostpassword forgotpassword password "
                      "resendpwd account myaccount wplogin cart basket wishlist checkout anmelden "
                      "warenkorb zaloguj logowanie koszyk connexion panier"},
    {SG_WORD_SEARCH, "search suche szukaj recherche buscar cerca zoeken"},
    {SG_WORD_PRINT, "print printable printview printerfriendly amp druck drucken druckansicht "
                    "drukuj imprimer imprimir"},
    {SG_WORD_ARRANGEMENT, "sort sortby sortorder order orderby orderway dir direction limit "
                          "perpage pagesize display layout productlistorder productlistdir "
                          "productlistmode showmsg sortierung sortowanie tri orden"},
    {SG_WORD_PAGER, "page paged pg pagenum pageno pagina start offset limitstart skip from after "
                    "before cursor pagetoken pagefrom seite strona"},
    {SG_WORD_PAGER_LABEL, "next previous prev older newer earlier later more weiter zurück nächste "
                          "ältere dalej następna starsze suivant suivante précédent siguiente"},
    {SG_WORD_TOOL_PARAMETER, "oldid diff rev revision returnto redirectto"},
};

static size_t put_letters(char *key, const char *text, const char *end) {
    size_t length = 0;
    for (; text < end && length <= LONGEST_PHRASE; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char_validated(text, end - text);
        if (character >= (gunichar)-2)
            return 0;
        if (g_unichar_isalnum(character))
            length += (size_t)g_unichar_to_utf8(g_unichar_tolower(character), key + length);
    }
    return length;
}

static unsigned traits_of(const char *text, const char *end) {
    static SgKeywords keywords = {lists, G_N_ELEMENTS(lists), NULL};
    char key[LONGEST_PHRASE + 8];
    key[put_letters(key, text, end)] = '\0';
    return sg_keyword_flags(&keywords, key);
}

static const char *end_of(const char *phrase) {
    return sg_segment_is_script(phrase) ? strrchr(phrase, '.') : phrase + strlen(phrase);
}

static bool is_letter(char byte) {
    return g_ascii_isalnum(byte) || (byte & 0x80);
}

static bool continues_word(const char *at) {
    return is_letter(at[-1]) && is_letter(*at) &&
           !(g_ascii_islower(at[-1]) && g_ascii_isupper(*at));
}

unsigned sg_phrase_traits(const char *phrase) {
    return traits_of(phrase, end_of(phrase));
}

unsigned sg_first_word_traits(const char *phrase) {
    while (*phrase && !is_letter(*phrase))
        phrase++;
    const char *end = phrase + (*phrase != '\0');
    while (*end && continues_word(end))
        end++;
    return traits_of(phrase, end);
}

unsigned sg_last_word_traits(const char *phrase) {
    const char *end = end_of(phrase);
    while (end > phrase && !is_letter(end[-1]))
        end--;
    const char *start = end - (end > phrase);
    while (start > phrase && continues_word(start))
        start--;
    return traits_of(start, end);
}

static void *compile_not_found(void *unused G_GNUC_UNUSED) {
    return g_regex_new(
        "\\b404\\b|not\\s(?:be\\s)?found|(?:n.t|cannot|not)\\s(?:find|exist)|t\\sbe\\sfound|"
        "no\\ssuch\\s|nothing\\s(?:was\\s)?found|no\\slonger\\s(?:exists|available)|"
        "nicht\\sgefunden|existiert\\snicht|introuvable|non\\strouv|n.existe\\spas|"
        "no\\sencontrad|non\\strovat|não\\sencontrad|niet\\sgevonden|nie\\sznaleziono|"
        "nie\\sistnieje|nenalezen|не\\sнайден|見つかりません|未找到|不存在",
        G_REGEX_CASELESS | G_REGEX_OPTIMIZE, 0, NULL);
}

bool sg_says_not_found(const char *text) {
    static GOnce regex = G_ONCE_INIT;
    return g_regex_match(g_once(&regex, compile_not_found, NULL), text, 0, NULL);
}
