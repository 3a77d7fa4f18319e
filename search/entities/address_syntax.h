/* How streets, towns and postcodes are written, as pieces of regular expressions. */
#pragma once

#define CASE_SENSITIVE "(?-i)"
#define WORD "\\p{Lu}[\\pL'’.-]*+"
/* What separates the lines of an address. */
#define OPTIONAL_BREAK "(?:[ ,]*+(?:[\\n|•·–—-] ?)?\\n?)"
#define REQUIRED_BREAK "(?:,\\s|,? ?[\\n|•·–] ?)"

/* English */

#define STREET_TYPE                                                                                \
    "(?=\\p{Lu})(?i:street|st|avenue|ave?|road|rd|boulevard|blvd|drive|dr|lane|ln|way|court|ct|"   \
    "place|pl|plaza|square|sq|parkway|pkwy|highway|hwy|circle|cir|terrace|trail|pike|turnpike|"    \
    "broadway|crescent|close|gardens|grove|mews|row|walk|parade|hill|loop|alley|quay|wharf|"       \
    "esplanade|circuit|cct|tce|pde|cres|mall|green)\\b"
#define HOUSE_NUMBER                                                                               \
    "(?<![\\d_/$#\\p{Lu}-]|\\d[.,:]|Unit |Flat |Suite |Level (?!\\d+/))"                           \
    "(?:\\d{1,6}[A-Za-z]?(?: 1/2| ?[-–/] ?\\d{1,5}[A-Za-z]?)?|One)"
#define STREET_WORD "(?:" WORD "|\\d{1,3}(?i:st|nd|rd|th)|of|the|de|del|la)"
#define COMPASS "(?:,? (?:[NS]\\.?[EW]?|[EW]|North|South|East|West)\\b\\.?)?"
#define UNIT_NAME                                                                                  \
    "(?:(?i:suite|ste|unit|apt|flat|room|rm|floor|fl|building|bldg|mail "                          \
    "?stop|studio|level|shop)\\.? "                                                                \
    "?#? ?"                                                                                        \
    "[A-Z\\d][\\w-]{0,5}|# ?\\w{1,5}|\\w{3,7} (?i:floor|fl\\.?))"
#define PO_BOX "(?i:\\b(?:(?:G?P\\.? ?O\\.? ?|post office )box|(?:private|locked) bag)) \\d{1,6}"
#define UNITS "(?:" OPTIONAL_BREAK "(?:" UNIT_NAME "|" PO_BOX ")){0,2}"
#define UNITS_FIRST "(?:\\b" UNIT_NAME OPTIONAL_BREAK "){0,2}"
#define NAMED_STREET                                                                               \
    HOUSE_NUMBER ",? (?:(?:" STREET_WORD " ){0,4}" STREET_TYPE "|(?:" WORD                         \
                 " ){1,3}(?:street|road|avenue|lane|drive)\\b)\\.?(?: \\d{1,3}\\b)?" COMPASS
#define UNNUMBERED_STREET                                                                          \
    "(?<![\\w-])(?:" WORD " ){1,3}(?:" STREET_TYPE COMPASS                                         \
    "|House|Park|Estate|Campus|Centre|Building|Hall|Farm|School|College|University)"
#define FRENCH_STREET                                                                              \
    HOUSE_NUMBER ",? (?i:rue|chemin|boul(?:\\.|evard)|av(?:\\.|enue))(?: [\\pL'’.-]++){1,4}"
/* A year before a name is more often a copyright than a house. */
#define PLAIN_STREET                                                                               \
    "(?!(?:19|20)\\d\\d )" HOUSE_NUMBER "(?: " STREET_WORD "){1,4}(?: \\d{1,3}\\b)?"
#define TOWN WORD "(?: (?:" WORD "|upon|on|under|de|of)){0,3}"

#define STATE_CODE                                                                                 \
    "(?:A[KLRZ]|C[AOT]|D\\.?C\\.?|DE|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMV]|"            \
    "N\\.?Y\\.?|O[HKR]|P[AR]|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY])"
#define STATE_NAME                                                                                 \
    "(?i:alabama|alaska|arizona|arkansas|california|colorado|connecticut|delaware|florida|"        \
    "georgia|hawaii|idaho|illinois|indiana|iowa|kansas|kentucky|louisiana|maine|maryland|"         \
    "massachusetts|michigan|minnesota|mississippi|missouri|montana|nebraska|nevada|"               \
    "new (?:hampshire|jersey|mexico|york)|(?:north|south) (?:carolina|dakota)|ohio|oklahoma|"      \
    "oregon|pennsylvania|rhode island|tennessee|texas|utah|vermont|(?:west )?virginia|"            \
    "washington|wisconsin|wyoming)"
#define PROVINCE "(?:AB|BC|MB|N[BLSTU]|ON|PE|QC|SK|YT)"
#define STATE "(?:" STATE_CODE "|" STATE_NAME ")"

#define AUSTRALIAN_STATE                                                                           \
    "(?:ACT|NT|SA|WA|Sydney|Melbourne|Brisbane|Adelaide|Canberra|(?i:nsw|qld|tas|vic|new south "   \
    "wales|queensland|tasmania|victoria|"                                                          \
    "(?:south|western) australia|northern territory))"
#define NEW_ZEALAND_TOWN                                                                           \
    "(?:Auckland|Wellington|Christchurch|Hamilton|Dunedin|Tauranga|Palmerston North|Lower Hutt|"   \
    "Napier|Nelson|Rotorua|Queenstown|Invercargill|Whang[aā]rei|New Plymouth|New Zealand)"
#define IRISH_TOWN "(?:Dublin \\d\\d?W?\\b|(?:Co\\.?|County) " WORD "|" TOWN ")"
#define EIRCODE "(?:[AC-FHKNPRTV-Y]\\d\\d|D6W) ?(?!\\d{4})[\\dA-Z]{4}\\b"

/* German */

#define GERMAN_STREET_TYPE                                                                         \
    "(?i:stra(?:ß|ss)e|str\\.?|weg|platz|allee|gasse|ring|damm|ufer|chaussee|markt|graben|steig|" \
    "stieg|pfad|wall|hof|berg|park|feld|tor|kamp)"
#define GERMAN_HOUSE_NUMBER " ?\\d{1,4}(?: ?[a-zA-Z]\\b)?(?: ?[-–/+] ?\\d{1,4}[a-z]?){0,2}"
#define GERMAN_PREPOSITION "(?:Am|An|Auf|Im|In|Zum|Zur|Unter|Hinter|Vor|Bei|Beim)(?: de[rmn])? "
#define GERMAN_ADJECTIVE "(?:(?:Alte|Neue|Große|Kleine|Obere|Untere|Lange|Hohe)[rs]? |St\\. )?"
#define GERMAN_NAMED_STREET                                                                        \
    "(?<![\\pL-])(?:" GERMAN_PREPOSITION GERMAN_ADJECTIVE WORD "(?: " WORD ")?|" GERMAN_ADJECTIVE  \
    "\\p{Lu}[\\pL.-]*? ?" GERMAN_STREET_TYPE "|(?:Straße|Platz|Allee) de[rs] (?:\\d+\\. )?" WORD   \
    ")" GERMAN_HOUSE_NUMBER "|Postfach [\\d ]{1,8}\\d"
#define GERMAN_UNIT                                                                                \
    "(?:" OPTIONAL_BREAK                                                                           \
    "(?:(?:Gebäude|Haus|Raum|Eingang|Aufgang) \\w{1,4}|\\d\\. ?(?:OG|Etage|Stock)))?"
#define GERMAN_TOWN                                                                                \
    "(?:Bad |St\\. |Sankt )?\\p{Lu}\\pL++(?:[-/]\\p{Lu}\\pL++){0,2}"                               \
    "(?: (?:am|an der|im|bei|ob der|a\\. ?d\\.) \\p{Lu}\\pL++| \\(\\p{Lu}\\pL++\\))?"

/* Polish */

#define POLISH_STREET_TYPE                                                                         \
    "(?<![\\pL.])(?i:(?:ul|al|pl|os)(?:\\. ?| )|(?:ulica|alej[ae]|plac|osiedle|rondo) )"
#define POLISH_HOUSE_NUMBER                                                                        \
    " \\d{1,4}(?: ?[a-zA-Z]\\b(?! \\pL))?(?:(?: ?/ "                                               \
    "?|-)[A-Z]?\\d{1,4}(?:[a-zA-Z]|\\.\\d)?){0,2}(?![\\d-])"                                       \
    "(?:,? (?i:lok(?:al)?|m|pok(?:ój)?|p|bud(?:ynek)?)\\.? ?[A-Z\\d][\\w.]{0,4})?"
#define POLISH_NAMED_STREET                                                                        \
    POLISH_STREET_TYPE "(?:\\d{1,2}(?:-go)? )?(?:\\pL{1,5}\\. ?){0,3}" WORD                        \
                       "(?: [\\pL.-]++){0,3}" POLISH_HOUSE_NUMBER
#define POLISH_TOWN                                                                                \
    "\\p{Lu}\\pL++(?:-\\p{Lu}\\pL++| "                                                             \
    "(?:Góra|Sącz|Targ|Wola|Sól|Dwór|\\p{Lu}\\pL+[sc]k(?:ie?|a))\\b)?"
