/* What the addresses of continental Europe have in common, as pieces of regular expressions. */
#pragma once

#include "search/entities/address_syntax.h"

#define WORD_START "(?<![\\pL\\d'’-])"

#define NOT_LABEL                                                                                       \
    "(?!(?i:t[eé]l|t[eé]l[eé](?:f|ph)\\pL+|tlf|tfno?|ph|phone|fax|e-?mail|mail|mob(?:il\\pL*)?|"     \
    "gsm|"                                                                                              \
    "puh(?:elin)?|τηλ\\pL*|тел(?:ефон)?|cvr|org|vat|nif|cif|p\\.? ?iva|sire[nt]|kvk|btw|tva|" \
    "ičo?|dič|oib|iban|copyright|call|contact|kontakt|ad+ress?[ae]?)\\b|\\pL+ ?:)"
#define NOT_COMPANY                                                                                \
    "(?!(?:A[BS]|A/S|ApS|O[yÜ]|B\\.?V|N\\.?V|Kft|Zrt|SIA|UAB|Ltd|GmbH)\\b)" NOT_LABEL

#define PARTICLE                                                                                   \
    "(?:d[aeiou]s?|del(?:l[aeos]|s)?|de[inr]|degli|l[aeo]s?|el|van|aan|op|ten?|sur|sous|en|aux?|"  \
    "[aeiyu]|al|am|an|im|na[d]?|po[d]?|pri|ob|και)"
#define NAME_WORD "(?:(?:d|l|dell|dall|sant)['’])?\\p{Lu}[\\pL'’.ªº-]*+"
/* After a word such as "rue", a name may have a date in it, quotes, or no capital. */
#define STREET_NAME                                                                                \
    "[\"„“«]?(?:" PARTICLE " |\\d\\d?(?:er|º|\\.)? ){0,3}" NOT_LABEL "\\pL[\\pL'’.ªº-]*+"      \
    "(?: " NOT_LABEL                                                                               \
    "(?!(?i:n[r°ºo]?|núm|km|s[./]n)\\b)\\pL[\\pL'’.ªº-]*+){0,5}[\"“”»]?(?![\\pL'’.-])"
#define PLAIN_NAME                                                                                 \
    NOT_COMPANY "(?!" UNIT_WORD "\\b)(?:\\d\\d?\\. )?" WORD "(?: " NOT_COMPANY "(?:" WORD          \
                "|" PARTICLE "|\\p{Ll}{4,}+)){0,3}"

/* "12", "12 B", "12-14", "301/8", "36 B 12" */
#define NUMBER                                                                                     \
    "\\d{1,4}(?: ?\\pL\\b(?!['’]| \\pL{2}))?(?: ?[-–/] "                                       \
    "?(?:\\d{1,4}\\pL?|\\pL)\\b){0,3}(?:(?<=\\p{Lu}) ?\\d{1,3})?(?!\\d)"
#define NUMBER_AFTER                                                                               \
    "(?:,? ?(?:(?i:n\\.?[r°ºo]?|núm|km|čp?|№)\\.? ?)?" NUMBER                                      \
    "(?: (?:bis|ter)\\b)?|,? (?i:s/n\\b|s\\.n\\.|snc\\b|bb\\b))"
#define NUMBER_BEFORE "\\d{1,4}(?:[-/]\\d{1,4})?(?: ?(?i:bis|ter|[a-d])\\b)?,? "
#define NEEDS_NUMBER "(?<=\\d|\\d\\pL|\\d \\pL|bb)"

#define BOX_WORD                                                                                   \
    "(?:(?i:postbus|(?:post)?boks|(?:p\\.? ?o\\.? ?)?box|apartado(?: de correos)?|apdo|casella "   \
    "postale|"                                                                                     \
    "case postale|bo[iî]te postale|pf|pb)|PL|B\\.?P|CS|TSA)\\.? ?"
#define POST_BOX BOX_WORD "\\d{1,6}(?:,? " WORD ")?"

#define UNIT_WORD                                                                                                  \
    "(?i:floor|room|suite|office|unit|level|building|block|district|[ée]tage|b[aâ]t(?:iment)?|"                  \
    "bte|bo[iî]te|bus|"                                                                                           \
    "piano|scala|int|planta|piso|local|oficina|puerta|nave|edificio|bajo|andar|sala|loja|lote|"                    \
    "sal|etasje|etg|vån(?:ing)?|tr|krs|kerros|korrus|stāvs|aukštas|patro|poschodie|em|emelet|"                  \
    "fszt|kat|etaj|et|ap|bl|sc|sector(?:ul)?|corp|jud|ет|ап|бл|вх|офис|όροφος|top|stiege|stock|" \
    "izq(?:da)?|dcha|esq|dto|r/c|th|tv|st)"

#define TOWN_WORD "(?:(?:d|nell|sull)['’])?\\p{Lu}[\\pL'’]*+(?:-[\\pL'’]++)*+"
#define EUROPEAN_TOWN                                                                                         \
    NOT_LABEL                                                                                                 \
    "(?:['’]s[- ]|гр(?:\\. ?|ад )|с\\. ?|Co\\. |S(?:te?)?\\. )?\\p{Lu}[\\pL'’]*+(?:-[\\pL'’]++)*+" \
    "(?: (?:" PARTICLE " ){0,2}" NOT_LABEL "(?!Τ\\.Κ)" TOWN_WORD "){0,2}"
