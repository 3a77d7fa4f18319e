#include "search/entities/european_forms.h"

#include "search/entities/european_syntax.h"

/* "Via dei Mille, 12". The number may be missing. */
#define TYPE_FIRST(types) "(?i:" types ")(?:\\. ?| |(?<=/))" STREET_NAME "(?:" NUMBER_AFTER ")?"
/* "12 bis, rue de la Paix" */
#define NUMBER_FIRST(types) "(?:" NUMBER_BEFORE ")?" TYPE_FIRST(types)
/* "Storgatan 1", "Karl Johans gate 22", "Gedimino pr. 9" */
#define TYPE_LAST(types)                                                                           \
    "(?:" NOT_COMPANY "(?:" WORD "|\\d\\d?\\.) ){0,2}(?:(?:" WORD                                  \
    "|\\d\\d?\\.) |(?=\\p{Lu})[\\pL.'’-]*?)(?i:" types ")\\.?" NUMBER_AFTER

#define STREET_FORM(name, street)                                                                  \
    const SgStreetForm name = {CASE_SENSITIVE WORD_START "(?:" street ")\\.?\\z",                  \
                               CASE_SENSITIVE "\\G(?:" street ")"}

static STREET_FORM(
    french,
    NUMBER_FIRST(
        "rue|avenue|ave?|boulevard|bd|bld|bvd|blvd|place|pl|chemin|route|rte|all[ée]es?|"
        "impasse|quai|cours|square|passage|chauss[ée]e|esplanade|faubourg|rond-point|parvis|voie|"
        "promenade|cité|montée|traverse|ruelle|sentier|mail|clos|drève|grand[e'’]?[ "
        "-]?(?:rue|place)|"
        "lieu-dit|hameau|domaine|zone|parc|z\\.?a\\.?c?|z\\.?i") "|" NUMBER_BEFORE
                                                                 "(?i:grand[e'’]?[ "
                                                                 "-]?(?:rue|place))");
static STREET_FORM(
    italian,
    TYPE_FIRST(
        "via|viale|v\\.le|piazza|p\\.z?za|piazzale|p\\.le|piazzetta|corso|c\\.so|largo|"
        "vicolo|strada|contrada|c\\.da|località|loc|frazione|borgo|lungomare|lungotevere|lungarno|"
        "salita|galleria|circonvallazione|riva|calle|fondamenta|s\\.[sp]"));
static STREET_FORM(
    spanish,
    TYPE_FIRST("calle|c "
               "?/|c(?=\\.)|cl|avenida|avda|avd|av|avinguda|plaza|pza|plaça|pl|praza|paseo|"
               "pº|passeig|pg|carrer|carretera|ctra|camino|camí|ronda|rambla|traves[ií]a|"
               "travessera|"
               "glorieta|gran "
               "v[ií]a|v[ií]a|rúa|pasaje|bulevar|pol[ií]gono|pol|urbanización|urb|campus|"
               "barrio") "|(?:Gran V[ií]a|" WORD " (?i:kalea|etorbidea))" NUMBER_AFTER);
static STREET_FORM(
    portuguese,
    TYPE_FIRST(
        "rua|r(?=\\.)|avenida|av|av\\.?ª|praça|praceta|largo|travessa|tv|estrada|alameda|"
        "calçada|beco|rotunda|campo|campus|quinta|lugar|caminho|urbanização|zona|parque|edifício"));
static STREET_FORM(
    dutch, TYPE_LAST("straat|str|laan|weg|plein|gracht|kade|singel|dijk|dreef|lei|markt|baan|hof|"
                     "park|pad|steeg|kaai|vest|boulevard|plantsoen|haven|wal"));
static STREET_FORM(german, GERMAN_NAMED_STREET);
static STREET_FORM(swedish,
                   TYPE_LAST("gatan?|väg(?:en)?|torg(?:et)?|gränd(?:en)?|plan|plats(?:en)?|allén?|"
                             "backen?|stigen|leden|kajen|strand|esplanaden"));
static STREET_FORM(
    danish, TYPE_LAST("vej(?:en)?|gade|all[ée]|plads|torv(?:et)?|boulevard|stræde|vænge?t?|brygge|"
                      "parken|kaj"));
static STREET_FORM(norwegian,
                   TYPE_LAST("gate(?:n)?|gata|gt|vei(?:en)?|veg(?:en)?|vn|plass(?:en)?|torg(?:et)?|"
                             "all[ée]|bakken|brygge|stien"));
static STREET_FORM(
    finnish, TYPE_LAST("katu|tie|kuja|polku|tori|aukio|väylä|ranta|kaari|rinne|raitti|bulevardi|"
                       "esplanadi|mäki|laituri|portti|kaarre"));
static STREET_FORM(estonian,
                   TYPE_LAST("(?<= )(?:tn|tänav|mnt|maantee|pst|puiestee|tee|väljak|plats|põik)"));
static STREET_FORM(
    latvian, TYPE_LAST("(?<= )(?:iela|ielā|bulvāris|bulv|gatve|prospekts|laukums|šoseja|dambis|"
                       "krastmala|ceļš)"));
static STREET_FORM(lithuanian,
                   TYPE_LAST("(?<= )(?:g|gatvė|pr|prospektas|al|alėja|pl|plentas|a|skg|kelias)"));
static STREET_FORM(
    czech, TYPE_FIRST("ulice|ulica|ul|náměstí|námestie|nám|třída|tř|trieda|nábřeží|nábrežie")
               NEEDS_NUMBER "|" TYPE_LAST("(?<= "
                                          ")(?:ulice|ulica|ul|náměstí|námestie|nám|třída|trieda|"
                                          "nábřeží|nábrežie|cesta)|ova|[sc]k[áé]|ní"));
static STREET_FORM(
    hungarian,
    TYPE_LAST(
        "(?<= )(?:utca|u|út|útja|tér|tere|köz|sor|sétány|fasor|rakpart|rkp|park)|körút|krt") "\\."
                                                                                             "?");
static STREET_FORM(
    slovene, TYPE_FIRST("ulica|ul|cesta|trg|avenija|obala|šetalište|pot|put") NEEDS_NUMBER
    "|" TYPE_LAST("(?<= )(?:ulica|ul|cesta|trg|avenija|obala|nabrežje|pot|put)|[sčšc]ka|[oe]va"));
static STREET_FORM(
    romanian,
    TYPE_FIRST("strada|str|bulevardul|b-dul|bdul|bd|blvd|calea|[șşs]oseaua|[șşs]os|pia[țţt]a|aleea|"
               "splaiul|intrarea|drumul"));
static STREET_FORM(bulgarian, TYPE_FIRST("улица|ул|булевард|бул|площад|пл|ж\\.?к|ul|bul"));
static STREET_FORM(
    greek,
    NUMBER_FIRST(
        "οδός|λεωφόρος|λεωφ|λ(?=\\.)|πλατεία|πλ|leoforos|leof|odos") "|(?=\\p{Greek})" PLAIN_NAME
        NUMBER_AFTER);
/* As on the English pages of any country: "12 Ermou Street", "Vitosha Blvd. 5". */
#define ENGLISH_TYPES "street|str?|avenue|ave?|boulevard|blvd|road|square|sq"
STREET_FORM(
    sg_english_street,
    NUMBER_BEFORE "(?:" NAME_WORD " ){1,4}(?i:" ENGLISH_TYPES ")\\b\\.?|" TYPE_LAST(
        "(?<= )(?:" ENGLISH_TYPES
        ")") "|(?:" WORD
             " ){1,3}(?:Street|Road|Avenue|Lane|Square|Quay|Park|Estate|House)|" NAMED_STREET
             "|" PLAIN_NAME NUMBER_AFTER " Str?\\.?");
STREET_FORM(sg_post_box, POST_BOX);

const SgEuropeanForm sg_european_forms[] = {
    {"nl", "NL", "#### @@", .street = &dutch, .is_distinctive = true},
    {"pt", "P PT", "####-###", .street = &portuguese, .is_distinctive = true},
    {"it", "I IT", "#####", .street = &italian},
    {"fr", "F FR", "#####", .street = &french},
    {"es", "E ES", "#####", .street = &spanish},
    {"fi", "FI FIN", "#####", .street = &finnish},
    {"se", "S SE", "### ##", .street = &swedish},
    {"fi", "FI FIN", "#####", .street = &swedish, .is_borrowed = true},
    {"ee", "EE", "#####", .street = &estonian},
    {"lt", "LT", "#####", .street = &lithuanian, .is_borrowed = true, .town_first = true},
    {"hr", "HR", "#####", .street = &slovene, .is_borrowed = true},
    {"hr", "HR", "## ###", .street = &slovene, .is_borrowed = true},
    {"cz", "CZ", "### ##", .street = &czech, .is_borrowed = true},
    {"sk", "SK", "### ##", .street = &czech, .is_borrowed = true},
    {"gr", "GR", "### ##", .street = &greek},
    {"ro", "RO", "######", .street = &romanian, .town_first = true},
    {"dk", "DK", "####", .street = &danish},
    {"no", "N NO", "####", .street = &norwegian},
    {"hu", "H HU", "####", .street = &hungarian, .town_first = true},
    {"lv", "LV", "####", .street = &latvian, .is_borrowed = true, .town_first = true},
    {"si", "SI", "####", .street = &slovene},
    {"bg", "BG", "####", .street = &bulgarian, .town_first = true},
    {"cy", "CY", "####", .street = &greek},
    {"at", "A AT", "####", .street = &german, .is_borrowed = true},
    {"be", "B BE", "####", .street = &dutch, .is_borrowed = true},
    {"be", "B BE", "####", .street = &french, .is_borrowed = true},
    {"lu", "L LU", "####", .street = &french, .is_borrowed = true},
    {"ch", "CH", "####", .street = &german, .is_borrowed = true},
    {"ch", "CH", "####", .street = &french, .is_borrowed = true},
    {"ch", "CH", "####", .street = &italian, .is_borrowed = true},
    {0},
};
