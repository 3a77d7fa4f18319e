/* Every form of a date has a number at or near its start, so the text is scanned for digits, and
 * the forms are tried there. */
#include "search/dates/dates.h"

#include "graph/address.h"
#include "page/url/url.h"
#include "page/words/keywords.h"

#include <string.h>
#include <time.h>

enum { FIRST_YEAR = 1900, LAST_YEAR = 2199, MAX_MONTH_LENGTH = sizeof "października" };

static const SgKeywordList month_names[] = {
    {1, "january jan januar jänner jän janvier janv stycznia styczeń sty"},
    {2, "february feb februar feber février fevrier févr fevr fév lutego luty lut"},
    {3, "march mar märz maerz mär mrz mars marca marzec"},
    {4, "april apr avril avr kwietnia kwiecień kwi"},
    {5, "may mai maja maj"},
    {6, "june jun juni juin czerwca czerwiec cze"},
    {7, "july jul juli juillet juil juill lipca lipiec lip"},
    {8, "august aug août aout sierpnia sierpień sie"},
    {9, "september sep sept septembre września wrzesień wrz"},
    {10, "october oct oktober okt octobre października październik paź"},
    {11, "november nov novembre listopada listopad lis"},
    {12, "december dec dezember dez décembre decembre déc grudnia grudzień gru"},
};

static const char *const roman_months[] = {"I",   "II",   "III", "IV", "V",  "VI",
                                           "VII", "VIII", "IX",  "X",  "XI", "XII"};

SgIsoDate sg_date_iso(SgDate date) {
    SgIsoDate iso;
    g_snprintf(iso.text, sizeof iso.text, "%04u-%02u-%02u", date / 10000, date / 100 % 100,
               date % 100);
    return iso;
}

/* 0 if there is no such day. */
static SgDate make_date(unsigned year, unsigned month, unsigned day) {
    bool exists = year >= FIRST_YEAR && year <= LAST_YEAR && month <= 12 && day <= 31 &&
                  g_date_valid_dmy((GDateDay)day, (GDateMonth)month, (GDateYear)year);
    return exists ? year * 10000 + month * 100 + day : 0;
}

SgDate sg_date_at(int64_t seconds) {
    struct tm local;
    localtime_r(&(time_t){seconds}, &local);
    return make_date((unsigned)local.tm_year + 1900, (unsigned)local.tm_mon + 1,
                     (unsigned)local.tm_mday);
}

/* Whether the host has the domain of a country, or of the EU, where the day comes first. */
static bool has_day_first_domain(const char *url) {
    if (!sg_is_web_address(url))
        return false;
    SgUrlParts parts = sg_url_split(url);
    if (parts.port - parts.host < 4 || parts.port[-3] != '.' || !g_ascii_isalpha(parts.port[-1]))
        return false;
    /* Besides those of month-first countries, the domains that are sold everywhere. */
    return !strstr("us ph ca io co ai me tv", (char[]){parts.port[-2], parts.port[-1], '\0'});
}

SgDateOrder sg_date_order_of_page(const char *language, const char *url) {
    size_t length = strcspn(language, "-_");
    bool is_english = length == 0 || (length == 2 && g_ascii_strncasecmp(language, "en", 2) == 0);
    /* Templates say "en-US" wherever they are used. */
    if (!is_english || has_day_first_domain(url))
        return SG_DAY_FIRST;
    if (!language[length])
        return SG_ORDER_OF_TEXT;
    return g_ascii_strcasecmp(language + length + 1, "US") == 0 ? SG_MONTH_FIRST : SG_DAY_FIRST;
}

/* The functions that take a cursor move it past what they read. */

typedef struct {
    unsigned value;
    size_t digits;
} Number;

static Number read_number(const char **at) {
    Number number = {0};
    for (; g_ascii_isdigit(**at); ++*at)
        if (++number.digits <= 4)
            number.value = number.value * 10 + (unsigned)(**at - '0');
    return number;
}

static bool skip(const char **at, const char *word) {
    size_t length = strlen(word);
    bool is_there = g_ascii_strncasecmp(*at, word, length) == 0;
    *at += is_there ? length : 0;
    return is_there;
}

static void skip_separator(const char **at) {
    for (int count = 0; count < 3 && **at && strchr(" .,-/", **at); count++)
        ++*at;
}

static void skip_ordinal(const char **at) {
    static const char *const endings[] = {"st", "nd", "rd", "th", "er", "ᵉʳ", "-go"};
    for (size_t i = 0; **at != ' ' && i < G_N_ELEMENTS(endings); i++)
        if (skip(at, endings[i]))
            return;
}

static bool is_letter(const char *at) {
    return *at & 0x80 ? g_unichar_isalpha(g_utf8_get_char(at)) : g_ascii_isalpha(*at);
}

/* Polish adds "r." for the year, and ISO 8601 a time after a "T". */
static bool ends_date(const char *at) {
    return !is_letter(at) || (*at == 'r' && !is_letter(at + 1)) ||
           (*at == 'T' && g_ascii_isdigit(at[1]));
}

/* 0 if there is none. */
static unsigned read_year(const char **at, bool may_be_short) {
    Number year = read_number(at);
    if (!ends_date(*at))
        return 0;
    if (year.digits == 2 && may_be_short)
        return year.value + (year.value < 70 ? 2000 : 1900);
    return year.digits == 4 ? year.value : 0;
}

/* 0 if the word is no month. */
static unsigned month_named(const char *word, size_t length) {
    static SgKeywords months = {.lists = month_names, .list_count = G_N_ELEMENTS(month_names)};
    if (length < 3 || length > MAX_MONTH_LENGTH)
        return 0;
    g_autofree char *lower = g_utf8_strdown(word, (gssize)length);
    return sg_keyword_flags(&months, lower);
}

static unsigned roman_month(const char *word, size_t length) {
    for (unsigned i = 0; i < G_N_ELEMENTS(roman_months); i++)
        if (strlen(roman_months[i]) == length && memcmp(word, roman_months[i], length) == 0)
            return i + 1;
    return 0;
}

typedef struct {
    const char *start;
    const char *end;
    /* A form that fixes the order sets both to its one date. */
    SgDate day_first;
    SgDate month_first;
    bool is_numeric;
    int vote; /* 1 if it shows that the writer puts the month first, -1 for the day; or 0. */
} Candidate;

/* "4 March 2031", "4th of March, 2031", "4. März 2031", "04-MAR-31", "4 III 2031" */
static bool read_day_and_name(const char *at, unsigned day, Candidate *date) {
    skip_ordinal(&at);
    skip_separator(&at);
    skip(&at, "day ");
    skip(&at, "of ");
    const char *name = at;
    while (at - name <= MAX_MONTH_LENGTH && is_letter(at))
        at = g_utf8_next_char(at);
    size_t length = (size_t)(at - name);
    bool is_hyphenated = name[-1] == '-' && *at == '-';
    skip_separator(&at);
    unsigned year = length ? read_year(&at, is_hyphenated) : 0;
    if (!year)
        return false;
    unsigned month = month_named(name, length);
    date->day_first = date->month_first =
        make_date(year, month ? month : roman_month(name, length), day);
    date->end = at;
    date->vote = -1;
    return date->day_first;
}

/* "March 4, 2031", "Mar. 4th 2031". The name lies between `text` and the day. */
static bool read_name_and_day(const char *text, const char *at, unsigned day, Candidate *date) {
    skip_ordinal(&at);
    skip(&at, ",");
    skip(&at, " ");
    unsigned year = read_year(&at, false);
    const char *end = date->start;
    if (!year || end == text || *--end != ' ')
        return false;
    if (end - text > 4 && memcmp(end - 4, " the", 4) == 0)
        end -= 4;
    end -= end > text && end[-1] == '.';
    const char *name = end;
    while (name > text && end - name <= MAX_MONTH_LENGTH && g_ascii_isalpha(name[-1]))
        name--;
    SgDate value = make_date(year, month_named(name, (size_t)(end - name)), day);
    if (value)
        *date = (Candidate){name, at, value, value, .vote = 1};
    return value;
}

/* Whether three numbers are part of something longer: a file number, a version or an address. */
static bool is_within_code(const char *text, const Candidate *date, char separator) {
    const char *start = date->start;
    bool has_more_before =
        start - text >= 2 && start[-1] == separator &&
        (separator == '.' ? g_ascii_isdigit(start[-2]) : g_ascii_isalnum(start[-2]));
    return has_more_before || (*date->end == separator && g_ascii_isdigit(date->end[1]));
}

/* "2031-03-04", "4.3.2031", "04. 03. 2031", "03/04/2031", "04.03.31" */
static bool read_numbers(const char *text, const char *at, Number first, Candidate *date) {
    char separator = *at++;
    if (!separator || !strchr("./-", separator))
        return false;
    bool is_spaced = separator == '.' && skip(&at, " ");
    Number second = read_number(&at);
    if (second.digits == 0 || second.digits > 2 || *at++ != separator)
        return false;
    is_spaced |= separator == '.' && skip(&at, " ");
    if (first.digits == 4) {
        Number day = read_number(&at);
        /* "2031.3.4" is a version. */
        if (day.digits > 2 || !ends_date(at) ||
            (separator == '.' && second.digits + day.digits < 4))
            return false;
        date->day_first = date->month_first = make_date(first.value, second.value, day.value);
    } else {
        bool is_padded = first.digits + second.digits == 4;
        unsigned year = read_year(&at, !is_spaced && (separator == '/' || is_padded));
        date->day_first = make_date(year, second.value, first.value);
        /* Dots follow the day in every language. */
        date->month_first = separator == '.' ? 0 : make_date(year, first.value, second.value);
        date->is_numeric = true;
        date->vote = separator == '.' ? 0 : !date->day_first - !date->month_first;
    }
    date->end = at;
    return (date->day_first || date->month_first) && !is_within_code(text, date, separator);
}

/* Reads the next date from `*cursor` on. */
static bool next_date(const char *text, const char *end, const char **cursor, Candidate *date) {
    for (const char *at = *cursor; at < end;) {
        if ((unsigned char)(*at - '0') > 9) {
            at++;
            continue;
        }
        *date = (Candidate){.start = at};
        Number first = read_number(&at);
        if ((date->start > text && g_ascii_isalpha(date->start[-1])) || first.digits == 3 ||
            first.digits > 4)
            continue;
        bool is_day = first.digits <= 2;
        if (read_numbers(text, at, first, date) ||
            (is_day && (read_name_and_day(text, at, first.value, date) ||
                        read_day_and_name(at, first.value, date)))) {
            *cursor = date->end;
            return true;
        }
    }
    return false;
}

static bool is_month_first(const GArray *candidates, SgDateOrder order) {
    int numeric_votes = 0;
    int other_votes = 0;
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *date = &g_array_index(candidates, Candidate, i);
        *(date->is_numeric ? &numeric_votes : &other_votes) += date->vote;
    }
    if (numeric_votes != 0)
        return numeric_votes > 0;
    return order == SG_ORDER_OF_TEXT ? other_votes >= 0 : order == SG_MONTH_FIRST;
}

void sg_dates_find(const char *text, size_t length, SgDateOrder order, GArray *found) {
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    Candidate next;
    for (const char *at = text; next_date(text, text + length, &at, &next);)
        g_array_append_val(candidates, next);

    bool prefers_month = is_month_first(candidates, order);
    g_array_set_size(found, candidates->len);
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *date = &g_array_index(candidates, Candidate, i);
        bool takes_month = !date->day_first || (prefers_month && date->month_first);
        g_array_index(found, SgFoundDate, i) =
            (SgFoundDate){{(uint32_t)(date->start - text), (uint32_t)(date->end - text)},
                          takes_month ? date->month_first : date->day_first};
    }
}
