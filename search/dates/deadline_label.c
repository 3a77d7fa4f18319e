#include "search/dates/deadline_label.h"

#include "search/pattern/regex.h"

#define DEADLINE                                                                                   \
    "(?:\\b(?:deadline|clos(?:ing|e) (?:date|time|on|at)|clos(?:es|ing(?=:| \\z)|ed(?: "           \
    "on|:))|due(?! to)|"                                                                           \
    "expir(?:es|y|ation)|cut-?off|time.limit|last da(?:y|te)|open (?:until|till)|"                 \
    "abgabe|submission(?=:)|schlusstermin|\\pL*frist(?:ende|ablauf)?|date (?:et heure "            \
    ")?limites?|limite de|clôture|"                                                               \
    "échéance|termin(?=:| up[łl]ywa)|ostateczny termin|up[łl]ywa|wa[żz]n[ey] do)(?!\\pL))"
#define OFFER                                                                                      \
    "(?:\\b(?:tenders?|bids?|offers?|proposals?|quot(?:e|ation)s?|applications?|apply|"            \
    "submi(?:ssions?|t|tted)|responses?|entries|expressions? of interest|angebote?n?|"             \
    "bewerbung(?:en)?|teilnahmeanträge|anträge|einzureichen|offres?|plis|candidatures?|"         \
    "dossiers?|réponses?|soumissions?|ofert\\pL*|wniosk\\pL*|zgłosze\\pL*)\\b)"
#define BY                                                                                         \
    "\\b(?:by|before|until|no(?:t)? later than|bis|spätestens|avant|jusqu|au plus tard|"          \
    "do(?= dnia| dn\\.| godz| ?\\z)|w terminie|nie później)\\b"
#define SUBMISSION_NOUN                                                                                \
    "\\b(?:(?:angebots|abgabe|einreichungs|bewerbungs|teilnahme|einsende|annahme|anmelde|"             \
    "submissions)(?:frist|termin|schluss)|angebotsabgabe|(?:termin\\pL*|data) "                        \
    "(?:sk[łl]adania|zg[łl]osze[ńn]|"                                                               \
    "z[łl]o[żz]enia|nadsy[łl]ania)|(?:remise|réception|dépôt) des (?:offres|plis|candidatures)|" \
    "(?:tender|bid|submission|response|return) (?:return |closing )?date)"
#define QUESTIONS                                                                                  \
    "\\b(?:questions?|quer(?:y|ies)|[ei]nquir(?:y|ies)|clarifications?|\\pL*fragen|"               \
    "renseignements|pyta[ńn]\\pL*|wyja[śs]nie\\pL*)\\b"
#define OTHER_PERIOD                                                                                \
    "\\b(?:(?:binde|zuschlags|ausführungs|liefer|zahlungs|leistungs|frage|gewährleistungs)frist|" \
    "(?:payment|delivery|completion|invoice|contract) (?:is )?(?:due|deadline|expir)|"              \
    "valid(?:ity|ité)?\\b|gebunden|zwi[ąa]zan\\pL+)"
#define OTHER_DATE                                                                                 \
    "\\b(?:publi(?:shed|cation|é)|posted|issued?|updated|modified|dated|start(?:s|ing)?|"         \
    "open(?:ed|ing|s)|award(?:ed)?|deliver(?:y|ed)|veröffentlich\\pL+|beginn|vom(?= \\z)|stand:|" \
    "mis en ligne|ouverture|opublikowan\\pL+|publikacji|z dnia|otwarci\\pL+|realizacji|"           \
    "wykonania|płatności)(?!\\pL)"

/* The first rule that matches decides. */
static const struct {
    SgDateLabel label;
    const char *expression;
} rules[] = {
    {SG_DATE_CONTINUED,
     "\\A(?: ?r\\.| roku)?[ ,]*(?:(?:at |um |à |godz\\. ?)?\\d\\d?[:.h]\\d\\d ?(?:[ap]m|uhr)? )?"
     "(?:[-–—→]|to|until|bis(?: zum)?|auf(?: den)?|au|do(?: dnia)?|na(?: dzień)?|"
     "\\(?(?:now|extended (?:to|until)|verlängert bis(?: zum)?|reportée au)):? ?\\z"},
    {SG_DATE_OTHER,
     "(?:" QUESTIONS "|" OTHER_PERIOD ")(?!.*" SUBMISSION_NOUN "|.*[:;] .*" DEADLINE ").{0,50}\\z"},
    {SG_DATE_SUBMISSION, "sk[łl]adania i otwarcia.{0,40}\\z"},
    {SG_DATE_OTHER,
     OTHER_DATE "(?!.*(?:" DEADLINE "|" SUBMISSION_NOUN "|" OFFER ".*" BY ")).{0,30}\\z"},
    {SG_DATE_SUBMISSION, "(?:" SUBMISSION_NOUN "|" DEADLINE ".{0,30}" OFFER "|" OFFER
                         "(?:.{0,20}" DEADLINE "| close\\b)).{0,70}\\z"},
    {SG_DATE_DEADLINE, DEADLINE ".{0,70}\\z"},
    {SG_DATE_DEADLINE, OFFER ".{0,140}" BY ".{0,45}\\z"},
};

/* The full stop of "5 p.m." or "godz." ends no sentence. */
static const char sentence_end[] = "(?<=\\pL{5}|\\d{4})[.!?] (?=(?-i)\\p{Lu})";

struct SgDateLabeller {
    SgRegex *regexes[G_N_ELEMENTS(rules)];
    SgRegex *sentence_end;
    SgRegexScratch *scratch;
};

static SgRegex *compile(const char *expression) {
    size_t error_offset;
    g_autoptr(GError) error = NULL;
    SgRegex *regex = sg_regex_new(expression, &error_offset, &error);
    g_assert_no_error(error);
    return regex;
}

SgDateLabeller *sg_date_labeller_new(void) {
    SgDateLabeller *labeller = g_new(SgDateLabeller, 1);
    labeller->scratch = sg_regex_scratch_new();
    labeller->sentence_end = compile(sentence_end);
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        labeller->regexes[i] = compile(rules[i].expression);
    return labeller;
}

void sg_date_labeller_free(SgDateLabeller *labeller) {
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        sg_regex_free(labeller->regexes[i]);
    sg_regex_free(labeller->sentence_end);
    sg_regex_scratch_free(labeller->scratch);
    g_free(labeller);
}

/* The end of the first match, or 0. */
static size_t find(SgDateLabeller *labeller, const SgRegex *regex, const char *words,
                   size_t length) {
    size_t start;
    size_t end = 0;
    SgRegexResult result = sg_regex_next(regex, labeller->scratch, words, length, &start, &end);
    return result == SG_REGEX_FOUND ? end : 0;
}

SgDateLabel sg_date_label(SgDateLabeller *labeller, const char *words, size_t length) {
    for (size_t end; (end = find(labeller, labeller->sentence_end, words, length)); length -= end)
        words += end;
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        if (find(labeller, labeller->regexes[i], words, length))
            return rules[i].label;
    return SG_DATE_UNLABELLED;
}
