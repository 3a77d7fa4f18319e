/* Options, declared as tables that say where in a struct each value goes. The command line and its
 * help are made from them. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct SgOption SgOption;

typedef struct {
    /* `text` is NULL for an option without a value. An error need not name the option. */
    bool (*parse)(const SgOption *option, const char *text, void *field, GError **error);
    void (*clear)(void *field); /* Or NULL. */
} SgOptionType;

/* Write entries with SG_OPTION. */
struct SgOption {
    const char *name;  /* Without its dashes. */
    const char *value; /* What the help calls its value; NULL if it takes none. */
    const SgOptionType *type;
    size_t offset;
    const char *help;
    const char *const *choices; /* For sg_choice_option. */
    char letter;
    bool is_output;    /* It names a file to write, as -o does. */
    bool is_old_store; /* It names a store that the command's new one may replace. */
};

/* The last arguments are the help and, by name, any further members. */
#define SG_OPTION(settings, member, name, value, type, ...)                                        \
    { name, value, &sg_##type##_option, offsetof(settings, member), .help = __VA_ARGS__ }

/* The options of one struct. */
typedef struct {
    const char *title;
    const SgOption *options; /* Ends with one without a name. */
    const void *defaults;    /* NULL for zeros. */
    size_t size;             /* Of the defaults. */
} SgOptionGroup;

extern const SgOptionType sg_flag_option;     /* bool */
extern const SgOptionType sg_text_option;     /* char *, in UTF-8 */
extern const SgOptionType sg_path_option;     /* char * */
extern const SgOptionType sg_texts_option;    /* char **; may be given many times */
extern const SgOptionType sg_names_option;    /* The same, and split at commas */
extern const SgOptionType sg_count_option;    /* uint32_t */
extern const SgOptionType sg_positive_option; /* uint32_t, above 0 */
extern const SgOptionType sg_workers_option;  /* uint32_t, from 1 to 512 */
extern const SgOptionType sg_number_option;   /* double, not below 0 */
extern const SgOptionType sg_choice_option;   /* An enum: the index among `choices` */

/* NULL if the group has none of that name. */
const SgOption *sg_option_find(const SgOptionGroup *group, const char *name);

/* Sets the option's field in `settings`. An error names the option. */
bool sg_option_set(const SgOption *option, const char *text, void *settings, GError **error);

void sg_option_group_init(const SgOptionGroup *group, void *settings);
void sg_option_group_clear(const SgOptionGroup *group, void *settings);

/* For other types of option. */
void sg_option_clear_text(void *field);
void sg_option_clear_texts(void *field);
