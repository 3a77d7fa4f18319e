#include "graph/data/numbers.h"

#include <glib.h>
#include <math.h>
#include <string.h>

enum { MAX_DIGITS = 40, MAX_GROUPS = 8 };

/* The digits of a number, and the marks that divide them into groups. */
typedef struct {
    double digits; /* All of them, as one whole number. */
    unsigned group_count;
    unsigned lengths[MAX_GROUPS];
    char marks[MAX_GROUPS]; /* Before each group: '.', ',', or ' ' for a space or apostrophe. */
    bool starts_with_zero;
} Groups;

static int digit_at(const char *text) {
    return (unsigned char)*text < 0x80 ? g_ascii_digit_value(*text)
                                       : g_unichar_digit_value(g_utf8_get_char(text));
}

static char mark_at(const char *text) {
    gunichar character = (unsigned char)*text < 0x80 ? (gunichar)*text : g_utf8_get_char(text);
    if (character == '.' || character == ',')
        return (char)character;
    if (character == 0x066B || character == 0xFF0E) /* The Arabic and the full-width point. */
        return '.';
    if (character == 0xFF0C) /* The full-width comma. */
        return ',';
    bool is_apostrophe = character == '\'' || character == 0x2019 || character == 0x066C;
    return is_apostrophe || (character && g_unichar_isspace(character)) ? ' ' : '\0';
}

/* Returns where the number ends, or NULL if it is too long. */
static const char *read_groups(const char *text, Groups *groups) {
    *groups = (Groups){.group_count = 1, .starts_with_zero = digit_at(text) <= 0};
    for (unsigned total = 0;; text = g_utf8_next_char(text)) {
        int digit = digit_at(text);
        if (digit >= 0) {
            groups->digits = 10 * groups->digits + digit;
            groups->lengths[groups->group_count - 1]++;
            if (++total > MAX_DIGITS)
                return NULL;
            continue;
        }
        char mark = mark_at(text);
        if (!mark || digit_at(g_utf8_next_char(text)) < 0)
            return total > 0 ? text : NULL;
        if (groups->group_count == MAX_GROUPS)
            return NULL;
        groups->marks[groups->group_count++] = mark;
    }
}

/* Whether the first `count` groups are those of thousands, or of India's lakhs as in 1,23,456. */
static bool are_thousands(const Groups *groups, unsigned count) {
    if (count == 1)
        return true;
    if (groups->starts_with_zero || groups->lengths[0] > 3 || groups->lengths[count - 1] != 3)
        return false;
    for (unsigned i = 1; i < count; i++)
        if (groups->marks[i] != groups->marks[1] || groups->lengths[i] < 2 ||
            groups->lengths[i] > 3)
            return false;
    return true;
}

static bool interpret(const Groups *groups, SgDecimalMark usual, SgNumber *number) {
    unsigned last = groups->group_count - 1;
    char mark = groups->marks[last];
    SgDecimalMark as_decimal = mark == '.' ? SG_MARK_POINT : SG_MARK_COMMA;
    bool may_be_whole = are_thousands(groups, last + 1);
    bool may_have_fraction = last > 0 && mark != ' ' && are_thousands(groups, last) &&
                             (last == 1 || groups->marks[1] != mark);
    if (may_have_fraction && !may_be_whole)
        number->mark = as_decimal;
    else if (may_be_whole && !may_have_fraction && last > 0 && mark != ' ')
        number->mark = mark == '.' ? SG_MARK_COMMA : SG_MARK_POINT;
    bool has_fraction = may_have_fraction && (!may_be_whole || usual == as_decimal);
    /* A percentage is scaled in the same division, so that 5.2% is exactly the double 0.052. */
    double divisor = number->is_percentage ? 100 : 1;
    for (unsigned i = 0; has_fraction && i < groups->lengths[last]; i++)
        divisor *= 10;
    number->value = groups->digits / divisor;
    return has_fraction || may_be_whole;
}

/* Passes over spaces, currency symbols, the "<" of "<10" and the percent sign. */
static const char *skip_symbols(const char *text, SgNumber *number) {
    for (; *text && !g_ascii_isalnum(*text); text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        GUnicodeType type = g_unichar_type(character);
        if (character == '%' || character == 0x066A || character == 0xFF05)
            number->is_percentage = true;
        else if (type != G_UNICODE_CURRENCY_SYMBOL && type != G_UNICODE_SPACE_SEPARATOR &&
                 type != G_UNICODE_FORMAT && !strchr("<>~+", *text))
            break;
    }
    return text;
}

static bool read_duration(const char *text, SgNumber *number) {
    double seconds = 0;
    for (unsigned part = 0; part < 3 && g_ascii_isdigit(*text); part++) {
        char *end;
        seconds = 60 * seconds + (double)g_ascii_strtoull(text, &end, 10);
        *number = (SgNumber){seconds, .is_duration = true};
        if (*end != ':')
            return !*end;
        text = end + 1;
    }
    return false;
}

static bool read_scientific(const char *text, SgNumber *number) {
    g_autofree char *with_point = g_strdelimit(g_strdup(text), ",", '.');
    char *end;
    *number = (SgNumber){.value = g_ascii_strtod(with_point, &end)};
    return !*end && isfinite(number->value);
}

bool sg_read_number(const char *text, SgDecimalMark usual, SgNumber *number) {
    *number = (SgNumber){0};
    const char *at = skip_symbols(text, number);
    bool is_negative = *at == '-' || ((unsigned char)*at >= 0x80 && g_str_has_prefix(at, "−"));
    if (is_negative)
        at = skip_symbols(g_utf8_next_char(at), number);
    Groups groups;
    if (!(at = read_groups(at, &groups)))
        return false;
    if (*at == ':')
        return read_duration(text, number);
    if (*at == 'e' || *at == 'E')
        return read_scientific(text, number);
    double scale = *at == 'K' || *at == 'k' ? 1e3 : *at == 'M' ? 1e6 : 1;
    if (*skip_symbols(at + (scale > 1), number) || !interpret(&groups, usual, number))
        return false;
    if (scale > 1)
        number->value = round(number->value * scale);
    if (is_negative)
        number->value = -number->value;
    return true;
}

bool sg_is_missing_value(const char *text) {
    static const char *const words[] = {"",   "-",    "--",  "–",         "—",       "n/a", "#n/a",
                                        "na", "null", "nan", "(not set)", "#div/0!", "none"};
    for (size_t i = 0; !g_ascii_isdigit(*text) && i < G_N_ELEMENTS(words); i++)
        if (g_ascii_strcasecmp(text, words[i]) == 0)
            return true;
    return false;
}
