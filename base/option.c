#include "base/option.h"

#include "base/error.h"
#include "base/strv.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

void sg_option_clear_text(void *field) {
    g_clear_pointer((char **)field, g_free);
}

void sg_option_clear_texts(void *field) {
    g_clear_pointer((char ***)field, g_strfreev);
}

static bool parse_flag(const SgOption *option, const char *text, void *field, GError **error) {
    (void)option;
    int choice =
        text ? sg_choose("value", text, (const char *[]){"no", "yes", "false", "true", NULL}, error)
             : 1;
    *(bool *)field = choice % 2 == 1;
    return choice >= 0;
}

static bool parse_path(const SgOption *option, const char *text, void *field, GError **error) {
    (void)option;
    sg_option_clear_text(field);
    *(char **)field = g_strdup(text);
    return *text || sg_fail_usage(error, "the value is empty");
}

static bool check_utf8(const char *text, GError **error) {
    return g_utf8_validate(text, -1, NULL) || sg_fail_usage(error, "the value is not UTF-8");
}

static bool parse_text(const SgOption *option, const char *text, void *field, GError **error) {
    return check_utf8(text, error) && parse_path(option, text, field, error);
}

static bool parse_texts(const SgOption *option, const char *text, void *field, GError **error) {
    (void)option;
    sg_strv_take(field, g_strdup(text));
    return check_utf8(text, error);
}

static bool parse_names(const SgOption *option, const char *text, void *field, GError **error) {
    (void)option;
    g_auto(GStrv) names = g_strsplit(text, ",", -1);
    for (char **name = names; *name; name++)
        if (*g_strstrip(*name))
            sg_strv_take(field, g_strdup(*name));
    return check_utf8(text, error) &&
           (*(char ***)field || sg_fail_usage(error, "the list is empty"));
}

static bool parse_between(const char *text, uint32_t min, uint32_t max, void *field,
                          GError **error) {
    guint64 number;
    if (!g_ascii_string_to_unsigned(text, 10, min, max, &number, NULL))
        return sg_fail_usage(error, "'%s' is not a whole number from %u to %u", text, min, max);
    *(uint32_t *)field = (uint32_t)number;
    return true;
}

static bool parse_count(const SgOption *option, const char *text, void *field, GError **error) {
    (void)option;
    return parse_between(text, 0, INT32_MAX, field, error);
}

static bool parse_positive(const SgOption *option, const char *text, void *field, GError **error) {
    (void)option;
    return parse_between(text, 1, INT32_MAX, field, error);
}

static bool parse_workers(const SgOption *option, const char *text, void *field, GError **error) {
    (void)option;
    return parse_between(text, 1, 512, field, error);
}

static bool parse_number(const SgOption *option, const char *text, void *field, GError **error) {
    (void)option;
    char *end;
    double number = *(double *)field = g_ascii_strtod(text, &end);
    return (end != text && !*end && number >= 0 && number <= 1e9) ||
           sg_fail_usage(error, "'%s' is not a number such as 2 or 0.5", text);
}

static bool parse_choice(const SgOption *option, const char *text, void *field, GError **error) {
    int choice = sg_choose("value", text, option->choices, error);
    *(int *)field = MAX(choice, 0);
    return choice >= 0;
}

const SgOptionType sg_flag_option = {parse_flag, NULL};
const SgOptionType sg_text_option = {parse_text, sg_option_clear_text};
const SgOptionType sg_path_option = {parse_path, sg_option_clear_text};
const SgOptionType sg_texts_option = {parse_texts, sg_option_clear_texts};
const SgOptionType sg_names_option = {parse_names, sg_option_clear_texts};
const SgOptionType sg_count_option = {parse_count, NULL};
const SgOptionType sg_positive_option = {parse_positive, NULL};
const SgOptionType sg_workers_option = {parse_workers, NULL};
const SgOptionType sg_number_option = {parse_number, NULL};
const SgOptionType sg_choice_option = {parse_choice, NULL};

const SgOption *sg_option_find(const SgOptionGroup *group, const char *name) {
    for (const SgOption *option = group->options; option->name; option++)
        if (g_str_equal(option->name, name))
            return option;
    return NULL;
}

bool sg_option_set(const SgOption *option, const char *text, void *settings, GError **error) {
    if (option->type->parse(option, text, (char *)settings + option->offset, error))
        return true;
    g_prefix_error(error, "`%s`: ", option->name);
    return false;
}

void sg_option_group_init(const SgOptionGroup *group, void *settings) {
    if (group->defaults)
        memcpy(settings, group->defaults, group->size);
}

void sg_option_group_clear(const SgOptionGroup *group, void *settings) {
    for (const SgOption *option = group->options; option->name; option++)
        if (option->type->clear)
            option->type->clear((char *)settings + option->offset);
}
