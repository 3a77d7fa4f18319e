#include "crawl/classify/signs.h"

#include "crawl/rules/vocabulary.h"

enum {
    ANY_COMMAND = SG_WORD_TOOL | SG_WORD_TOOL_COMMAND | SG_WORD_ACCOUNT | SG_WORD_SEARCH |
                  SG_WORD_ACTION | SG_WORD_VERB,
};

static bool is_later_page(const char *number) {
    return strpbrk(number, "0123456789") && strcmp(number, "0") != 0 && strcmp(number, "1") != 0;
}

bool sg_may_name_revision(const SgParameter *parameter) {
    enum { SHA1_DIGITS = 40, SHA256_DIGITS = 64 };
    const char *value = parameter->value;
    size_t digits = strspn(value, "0123456789abcdef");
    return (!value[digits] && (digits == SHA1_DIGITS || digits == SHA256_DIGITS)) ||
           (strcmp(parameter->name, "h") == 0 && *value && !sg_is_number(value));
}

static unsigned signs_of_parameter(const SgParameter *parameter) {
    unsigned name = sg_phrase_traits(parameter->name);
    unsigned value = name & SG_WORD_SUBJECT ? 0 : sg_phrase_traits(parameter->value);
    if ((name | value) & SG_WORD_PRINT)
        return SG_SIGN_PRINT;
    if ((name & (SG_WORD_TOOL_PARAMETER | SG_WORD_SEARCH)) ||
        ((name & SG_WORD_COMMAND) && (value & ANY_COMMAND)))
        return SG_SIGN_COMMAND;
    if (sg_may_name_revision(parameter) && !(name & SG_WORD_PAGER))
        return SG_SIGN_REVISION;
    if (name & SG_WORD_ARRANGEMENT)
        return SG_SIGN_ARRANGEMENT;
    if ((name & SG_WORD_PAGER) && is_later_page(parameter->value))
        return SG_SIGN_PAGER;
    return value & SG_WORD_ACCOUNT ? SG_SIGN_ACCOUNT : 0;
}

static unsigned signs_of_path(const SgUrlPath *url) {
    const char *last = sg_url_path_from_end(url, 0);
    if (sg_is_number(last))
        return sg_phrase_traits(sg_url_path_from_end(url, 1)) & SG_WORD_PAGER ? SG_SIGN_PAGER : 0;
    unsigned traits = sg_phrase_traits(last);
    if (traits & SG_WORD_SEARCH)
        return url->parameter_count > 0 ? SG_SIGN_COMMAND : SG_SIGN_ACCOUNT;
    return (traits & SG_WORD_ACCOUNT ? SG_SIGN_ACCOUNT : 0U) |
           (traits & SG_WORD_PRINT ? SG_SIGN_PRINT : 0U);
}

unsigned sg_url_signs(const SgUrlPath *url) {
    unsigned signs = signs_of_path(url);
    for (unsigned i = 0; i < url->parameter_count; i++)
        signs |= signs_of_parameter(&url->parameters[i]);
    return signs;
}

static bool is_pager_label(const char *anchor) {
    static const char *const arrows[] = {">", ">>", "<", "<<", "›", "»", "‹", "«", "→", "←", NULL};
    return sg_is_number(anchor) || g_strv_contains(arrows, anchor) ||
           ((sg_first_word_traits(anchor) | sg_last_word_traits(anchor)) & SG_WORD_PAGER_LABEL);
}

/* The words that the URL adds to the page's own: "history" in /tea/history and /history/tea. */
static unsigned added_traits(const SgUrlPath *url, const SgUrlPath *page) {
    unsigned traits = 0;
    for (unsigned i = 0; i < url->segment_count; i++)
        if (i >= page->segment_count || strcmp(url->segments[i], page->segments[i]) != 0)
            traits |= sg_phrase_traits(url->segments[i]);
    for (unsigned i = 0; i < url->parameter_count; i++)
        if (!sg_url_has_parameter(page, &url->parameters[i]))
            traits |= sg_phrase_traits(url->parameters[i].value) |
                      sg_phrase_traits(url->parameters[i].name);
    return traits;
}

unsigned sg_link_signs(const SgUrlPath *url, const SgUrlPath *page, SgUrlRelation relation,
                       const char *anchor) {
    unsigned signs = signs_of_path(url);
    for (unsigned i = 0; i < url->parameter_count; i++)
        if (!sg_url_has_parameter(page, &url->parameters[i]))
            signs |= signs_of_parameter(&url->parameters[i]);
    if (relation != SG_URL_UNRELATED) {
        unsigned traits = added_traits(url, page);
        signs |= (traits & SG_WORD_TOOL ? SG_SIGN_TOOL_WORD : 0U) |
                 (traits & SG_WORD_PRINT ? SG_SIGN_PRINT : 0U);
    }
    /* The first page in another order is no further page, whatever the button shows. */
    if (!(signs & SG_SIGN_ARRANGEMENT) && is_pager_label(anchor))
        signs |= SG_SIGN_PAGER;
    return signs;
}

SgSuspicion sg_suspicion_of(const SgUrlPath *url, SgUrlRelation relation, unsigned signs) {
    if ((signs & SG_SIGN_PAGER) && !(signs & (SG_SIGN_COMMAND | SG_SIGN_REVISION)))
        return SG_SUSPICION_NONE;
    bool is_related = relation != SG_URL_UNRELATED;
    if (signs || (is_related && url->parameter_count > 0))
        return SG_SUSPICION_STRONG;
    return is_related ? SG_SUSPICION_SLIGHT : SG_SUSPICION_NONE;
}
