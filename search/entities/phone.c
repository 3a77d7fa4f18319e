/* A run of digit groups is a phone number if it is international, if a label calls it one, or if
 * it is grouped as only phone numbers are in its country. */
#include "search/entities/phone.h"

#include "search/entities/phone_label.h"

#include <string.h>

enum { MIN_DIGITS = 6, MAX_DIGITS = 18, MAX_GROUPS = 10, MAX_SEPARATOR_LENGTH = 7 };
enum {
    MIN_FULL_NUMBER_DIGITS = 9,
    ADDRESS_WINDOW = 160
}; /* A number with its area code has at least 9. */

typedef struct {
    size_t start;
    bool has_plus;
    char digits[MAX_DIGITS + 1];
    unsigned group_count;
    struct {
        size_t end;      /* In the text. */
        unsigned digits; /* Up to and including this group. */
    } groups[MAX_GROUPS];
} DigitRun;

/* The first groups of a run. */
typedef struct {
    SgScanSpan span;
    bool has_plus;
    unsigned first_group; /* Its digits. */
    char digits[MAX_DIGITS + 1];
} Candidate;

#define DASH "[-‐-―−]"
#define ANY_SEPARATOR "(?:\\h?(?:" DASH "|[./])\\h?|\\h)"

/* Digit groupings that identify a phone number without a label. */
static const struct {
    const char *country;
    bool anywhere; /* Otherwise only on that country's pages, or after a word such as "call". */
    const char *expression;
} national_formats[] = {
    {"us", true,
     "\\G(?:1" ANY_SEPARATOR "?)?(?:\\(\\d{3}\\)" ANY_SEPARATOR "?\\d{3}" ANY_SEPARATOR
     "|\\d{3}" ANY_SEPARATOR "\\d{3}" DASH "|\\d{3}\\.\\d{3}\\.)\\d{4}"},
    {"us", false, "\\G(?:1\\h)?\\d{3}\\h\\d{3}\\h\\d{4}"},
    {"gb", true,
     "\\G\\(?0(?:2\\d\\)?\\h\\d{4}\\h?\\d{4}|[1238]\\d\\d\\)?\\h\\d{3}\\h?\\d{4}|"
     "[17]\\d{3}\\)?\\h\\d{3}\\h?\\d{3})(?!\\h\\d{4})"},
    {"pl", false,
     "\\G(?:\\(?(?:0[-\\h]?)?\\d\\d\\)?[-\\h]?(?:\\d{3}[-\\h]\\d\\d[-\\h]\\d\\d|"
     "\\d\\d[-\\h]\\d\\d[-\\h]\\d{3})|[4-8]\\d\\d([-\\h])\\d{3}\\1(?!000)\\d{3})"},
};

static const char date[] = "\\G(?:[0-3]?\\d([./-]) ?[0-3]?\\d\\1 ?(?:19|20)\\d\\d|"
                           "[0-3]\\d\\.[01]\\d\\.\\d\\d(?!\\.)|(?:19|20)\\d\\d([./-])[01]\\d\\2"
                           "[0-3]\\d|[0-2]?\\d\\.[0-5]\\d ?" DASH " ?[0-2]?\\d\\.[0-5]\\d|"
                           "(?:19|20)\\d\\d ?" DASH " ?(?:19|20)\\d\\d)(?!\\d)";
static const char area_code[] = "\\G\\(?0\\h?[1-9][\\d\\h]{1,6}(?:\\)|\\h?(?:/|" DASH ")|\\h)";
static const char hyphenated[] = "\\G(?=.{12})0\\d{1,3}-\\d{2,4}-\\d{4}";
static const char decimal[] = "\\G\\+?\\d+\\.\\d+(?![.\\d])";
static const char hours[] = "\\G(?:[:.]\\d\\d\\b|/7\\b| ?(?:[ap]\\.?m|h|hours?|hrs|days?|uhr)\\b)";

/* The bytes of the space, dash, dot, slash or bracket at `at`, or 0. */
static size_t separator_length(const SgEntityFinder *finder, size_t at) {
    const char *text = finder->text + at;
    if (*text != '\xE2')
        return *text && strchr(" -./()", *text);
    gunichar mark = g_utf8_get_char(text);
    return g_unichar_isspace(mark) || g_unichar_type(mark) == G_UNICODE_DASH_PUNCTUATION ? 3 : 0;
}

/* Where the next group begins, or 0 if the run ends at `at`. */
static size_t next_group(const SgEntityFinder *finder, size_t at) {
    size_t from = at;
    for (size_t length;
         at - from < MAX_SEPARATOR_LENGTH && (length = separator_length(finder, at));)
        at += length;
    return g_ascii_isdigit(finder->text[at]) ? at : 0;
}

static bool is_international(const DigitRun *run) {
    return run->has_plus || g_str_has_prefix(run->digits, "00");
}

static void read_run(const SgEntityFinder *finder, size_t at, DigitRun *run) {
    *run = (DigitRun){.start = at};
    run->start -= sg_scan_at(finder, at - 1) == ' ' && sg_scan_at(finder, at - 2) == '+';
    run->has_plus = sg_scan_at(finder, run->start - 1) == '+';
    run->start -= run->has_plus;
    if (sg_scan_at(finder, run->start - 1) == '(') {
        size_t close = at + strspn(finder->text + at, "0123456789 -");
        if (finder->text[close] == ')' && next_group(finder, close))
            run->start--;
        if (sg_scan_at(finder, run->start - 1) == '+') {
            run->has_plus = true;
            run->start--;
        }
    }
    unsigned count = 0;
    do {
        if (count > 0 && is_international(run) && g_str_has_prefix(finder->text + at - 1, "(0)") &&
            next_group(finder, at + 1))
            at = next_group(finder, at + 1);
        for (; g_ascii_isdigit(finder->text[at]); at++) {
            if (count == MAX_DIGITS)
                return;
            run->digits[count++] = finder->text[at];
        }
        run->groups[run->group_count].end = at;
        run->groups[run->group_count++].digits = count;
    } while (run->group_count < MAX_GROUPS && (at = next_group(finder, at)));
}

/* Whether a number may end with this group: not within a word, a code or a decimal, and not with
 * the start of opening hours. */
static bool may_end_at(SgEntityFinder *finder, const DigitRun *run, unsigned group) {
    size_t end = run->groups[group].end;
    char next = finder->text[end];
    bool digit_follows = g_ascii_isdigit(sg_scan_at(finder, end + 1));
    if (next == 'x')
        return digit_follows;
    if (next == '_' || next == '@' || g_ascii_islower(next) ||
        (g_ascii_isupper(next) && digit_follows) || (digit_follows && strchr("-.:", next)))
        return false;
    bool is_short = group > 0 && run->groups[group].digits - run->groups[group - 1].digits <= 2;
    return !is_short || !sg_scan_after(finder, hours, end, NULL);
}

/* The last group that the run's first number can have. Another may follow it after a slash or a
 * bracket, "030 1234567 / 0171 2345678", or after a mere space if the digits are too many. */
static unsigned last_group(const SgEntityFinder *finder, const DigitRun *run) {
    unsigned full =
        MIN_FULL_NUMBER_DIGITS + (g_str_has_prefix(run->digits, "00") ? 3 : run->has_plus);
    unsigned last = 0;
    for (; last + 1 < run->group_count; last++) {
        const char *after = finder->text + run->groups[last].end;
        if (run->groups[last].digits >= full &&
            (*after == '/' || after[1] == '/' || after[1] == '(' || g_str_has_prefix(after, ". ")))
            break;
    }
    for (unsigned group = 0; group < last; group++)
        if (run->groups[group].digits >= full &&
            run->groups[last].digits - run->groups[group].digits >= 7)
            return group;
    return last;
}

static bool format_international(const char *digits, GString *number) {
    const SgCountry *country = sg_country_of_number(digits);
    if (!country) {
        size_t length = strlen(digits);
        g_string_printf(number, "+%s", digits);
        return digits[0] != '0' && length >= 9 && length <= 14;
    }
    const char *rest = digits + strlen(country->code);
    g_autofree char *dialled =
        g_strconcat(country->has_trunk_zero && *rest != '0' ? "0" : "", rest, NULL);
    return sg_country_format_e164(country, dialled, number);
}

static bool matches_exactly(SgEntityFinder *finder, const char *expression, SgScanSpan span) {
    SgScanSpan match;
    return sg_scan_after(finder, expression, span.start, &match) && match.end == span.end;
}

static bool is_labelled(SgPhoneLabel label) {
    return label >= SG_LABEL_PHONE;
}

/* Each of these sets the finder's value if the candidate is a number of its kind. */

static bool read_international(SgEntityFinder *finder, const Candidate *number,
                               SgPhoneLabel label) {
    if (label == SG_LABEL_NONE && matches_exactly(finder, decimal, number->span))
        return false;

    if (number->has_plus) {
        bool is_likely = label != SG_LABEL_NONE || number->first_group <= 3 ||
                         (strlen(number->digits) > 10 && sg_country_of_number(number->digits));
        return is_likely && format_international(number->digits, finder->value);
    }
    return g_str_has_prefix(number->digits, "00") && label != SG_LABEL_NONE &&
           format_international(number->digits + 2, finder->value);
}

static bool read_known_format(SgEntityFinder *finder, const Candidate *number, SgPhoneLabel label) {
    bool is_national =
        number->digits[0] == '0' && finder->country && finder->country->code[0] != '1';
    for (size_t i = 0; i < G_N_ELEMENTS(national_formats); i++) {
        const SgCountry *country = sg_country_named(national_formats[i].country);
        bool applies = country == finder->country ||
                       (!is_national && (national_formats[i].anywhere || label != SG_LABEL_NONE));
        if (!applies || !matches_exactly(finder, national_formats[i].expression, number->span) ||
            !sg_country_format_e164(country, number->digits, finder->value))
            continue;
        /* Other countries use the same groupings, so the country is unknown. Only the North
         * American punctuation is distinctive. */
        if (country != finder->country &&
            !(national_formats[i].anywhere && country->code[0] == '1'))
            g_string_assign(finder->value, number->digits);
        return true;
    }
    return false;
}

static bool read_national(SgEntityFinder *finder, const Candidate *number, SgPhoneLabel label) {
    bool is_likely = is_labelled(label);
    if (!is_likely && strlen(number->digits) >= MIN_FULL_NUMBER_DIGITS)
        is_likely =
            label == SG_LABEL_HINT || (finder->country && finder->country->has_trunk_zero &&
                                       sg_scan_after(finder, area_code, number->span.start, NULL));
    return is_likely && sg_country_format_e164(finder->country, number->digits, finder->value);
}

static bool read_as_written(SgEntityFinder *finder, const Candidate *number, SgPhoneLabel label) {
    size_t length = strlen(number->digits);
    bool is_likely =
        is_labelled(label) ||
        (length >= MIN_FULL_NUMBER_DIGITS && number->first_group > 1 && number->digits[0] == '0' &&
         number->digits[1] != '0' &&
         (label == SG_LABEL_HINT || matches_exactly(finder, hyphenated, number->span)));
    if (!is_likely || length < 7 || length > 13)
        return false;
    /* The "+" may have been left out. */
    if (length < 11 || !finder->country ||
        sg_country_of_number(number->digits) != finder->country ||
        !format_international(number->digits, finder->value))
        g_string_printf(finder->value, "%s%s", number->has_plus ? "+" : "", number->digits);
    return true;
}

typedef bool (*NumberReader)(SgEntityFinder *finder, const Candidate *number, SgPhoneLabel label);

typedef struct {
    size_t end;
    SgPhoneLabel label;
} PreviousNumber;

static SgPhoneLabel label_of(SgEntityFinder *finder, SgScanSpan span,
                             const PreviousNumber *previous) {
    SgPhoneLabel label = sg_phone_label(finder, span);
    if (label != SG_LABEL_NONE || !previous->end ||
        !sg_phone_continues_list(finder, previous->end, span.start))
        return label;
    bool same_line = !memchr(finder->text + previous->end, '\n', span.start - previous->end);
    return same_line && is_labelled(previous->label) ? previous->label : SG_LABEL_HINT;
}

static void add_number(SgEntityFinder *finder, const Candidate *number, SgPhoneLabel label) {
    const char *value = finder->value->str;
    bool shows_country = value[0] == '+' && (number->has_plus || value[1] == '1');
    const SgCountry *country = shows_country ? sg_country_of_number(value + 1) : NULL;
    if (label != SG_LABEL_FAX)
        sg_scan_add(finder, SG_ENTITY_PHONE, number->span, country);
    if (label == SG_LABEL_FAX || label == SG_LABEL_BOTH)
        sg_scan_add(finder, SG_ENTITY_FAX, number->span, country);
}

/* Adds the longest number at the start of the run that the most reliable reader accepts. */
static bool read_number(SgEntityFinder *finder, const DigitRun *run, PreviousNumber *previous) {
    static const NumberReader readers[] = {read_international, read_known_format, read_national,
                                           read_as_written};
    Candidate candidates[MAX_GROUPS];
    SgPhoneLabel labels[MAX_GROUPS];
    unsigned count = 0;
    for (unsigned group = 0, last = last_group(finder, run); group <= last; group++) {
        if (run->groups[group].digits < MIN_DIGITS || !may_end_at(finder, run, group))
            continue;
        Candidate *number = &candidates[count];
        *number = (Candidate){
            {run->start, run->groups[group].end}, run->has_plus, run->groups[0].digits, ""};
        memcpy(number->digits, run->digits, run->groups[group].digits);
        labels[count] = label_of(finder, number->span, previous);
        if (labels[count++] == SG_LABEL_OTHER)
            return false;
    }
    for (size_t r = 0; r < G_N_ELEMENTS(readers); r++) {
        if (run->has_plus && (readers[r] == read_known_format || readers[r] == read_national))
            continue;
        for (unsigned i = count; i-- > 0;) {
            if (!readers[r](finder, &candidates[i], labels[i]))
                continue;
            add_number(finder, &candidates[i], labels[i]);
            *previous = (PreviousNumber){candidates[i].span.end, labels[i]};
            return true;
        }
    }
    return false;
}

/* A North American number that ends in a word: "1-800-FLOWERS". */
static bool read_vanity_number(SgEntityFinder *finder, const DigitRun *run,
                               PreviousNumber *previous) {
    static const char vanity_number[] =
        "(?-i)\\G(?:1[-. ])?(?:\\(\\d{3}\\) ?|\\d{3}[-.])"
        "(?=[\\d-]{0,5}[A-Z]{3})(?:-?[A-Z\\d]){7}[A-Z]{0,3}(?![\\w-])";
    static const char keypad[] = "22233344455566677778889999";
    Candidate number = {0};
    if (!sg_scan_after(finder, vanity_number, run->start, &number.span))
        return false;
    size_t count = 0;
    size_t wanted = run->digits[0] == '1' ? 11 : 10;
    for (const char *at = finder->text + run->start; count < wanted && *at; at++)
        if (g_ascii_isalnum(*at))
            number.digits[count++] = g_ascii_isupper(*at) ? keypad[*at - 'A'] : *at;
    SgPhoneLabel label = label_of(finder, number.span, previous);
    if (label == SG_LABEL_OTHER || (label == SG_LABEL_NONE && wanted == 10) ||
        !sg_country_format_e164(sg_country_named("us"), number.digits, finder->value))
        return false;
    add_number(finder, &number, label);
    *previous = (PreviousNumber){number.span.end, label};
    return true;
}

/* A number cannot start inside a word, a path, an amount or a longer code, unless the word is its
 * label. */
static bool may_start_at(SgEntityFinder *finder, const DigitRun *run) {
    static const char joined_label[] = "(?:tel|fax|faks|phone|fon|kom|\\b[tfpm])\\.?-?\\z";
    char before = sg_scan_at(finder, run->start - 1);
    bool is_joined = g_ascii_isalnum(before) || before == '_' ||
                     (before && strchr("-./", before) && !run->has_plus &&
                      g_ascii_isalnum(sg_scan_at(finder, run->start - 2)));
    return !is_joined || sg_scan_before(finder, joined_label, run->start, 8, NULL);
}

/* Where to resume in a run that does not start with a phone number. The end of an account number is
 * not one either, so a clear break is required: "Suite 200 (412) 555-0142". */
static size_t next_start_in_run(SgEntityFinder *finder, const DigitRun *run) {
    static const char clear_break[] = "\\G(?: \\(|\\. | [-–/] | (?=\\d{3}[-.]\\d{3}[-.]\\d{4}))";
    unsigned group = 0;
    while (group + 1 < run->group_count &&
           !sg_scan_after(finder, clear_break, run->groups[group].end, NULL))
        group++;
    return run->groups[group].end;
}

/* Reads the run that begins at `at`, and returns where to resume. */
static size_t read_digits(SgEntityFinder *finder, size_t at, PreviousNumber *previous) {
    DigitRun run;
    read_run(finder, at, &run);
    if (run.group_count == 0)
        return at + strspn(finder->text + at, "0123456789");
    if (strlen(run.digits) >= 3 && read_vanity_number(finder, &run, previous))
        return previous->end;
    if (strlen(run.digits) < MIN_DIGITS)
        return run.groups[run.group_count - 1].end;
    SgScanSpan skipped;
    if (sg_scan_after(finder, date, run.start, &skipped))
        return skipped.end;
    bool may_start = run.start == previous->end + 1 || may_start_at(finder, &run);
    return may_start && read_number(finder, &run, previous) ? previous->end
                                                            : next_start_in_run(finder, &run);
}

/* The last address or postcode that starts at or before `at`, or NULL. `seen` counts those. */
static const SgEntity *last_address(const SgEntityFinder *finder, size_t at, guint *seen,
                                    guint count) {
    const SgEntity *found = (const SgEntity *)finder->found->data;
    while (*seen < count && found[*seen].start <= at)
        ++*seen;
    if (*seen > 1 && found[*seen - 2].end >= found[*seen - 1].end)
        return &found[*seen - 2]; /* The address around the postcode. */
    return *seen > 0 ? &found[*seen - 1] : NULL;
}

/* A number that follows an address is read in the format of that address's country. */
static const SgCountry *country_after(const SgEntity *address, size_t at, const SgCountry *page) {
    if (!address || address->type != SG_ENTITY_ADDRESS || at > address->end + ADDRESS_WINDOW)
        return page;
    if (address->country)
        return address->country;
    return page == sg_country_named("de") ? NULL : page; /* It is Austrian or Swiss. */
}

void sg_phones_scan(SgEntityFinder *finder) {
    PreviousNumber previous = {0};
    const SgCountry *page_country = finder->country;
    guint seen = 0;
    guint address_count = finder->found->len;
    for (size_t at = 0; (at += strcspn(finder->text + at, "0123456789")) < finder->length;) {
        const SgEntity *address = last_address(finder, at, &seen, address_count);
        if (address && at < address->end) {
            at = address->end;
            continue;
        }
        finder->country = country_after(address, at, page_country);
        at = read_digits(finder, at, &previous);
    }
}
