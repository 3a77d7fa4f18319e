#include "app/cli/command_line.h"

#include "app/cli/help.h"
#include "app/cli/hide_secrets.h"
#include "base/child.h"
#include "base/error.h"
#include "graph/store/reader.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const SgCommand *command;
    char *settings;
    char *output; /* The value of -o, or NULL. */
    SgFileUses *files;
    GError *error; /* Kept here, since GOption would replace it with an error of its own. */
} Invocation;

static void invocation_clear(Invocation *invocation) {
    sg_option_bindings_clear(invocation->command->groups, invocation->settings);
    g_free(invocation->settings);
    g_free(invocation->output);
    sg_file_uses_free(invocation->files);
    g_clear_error(&invocation->error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Invocation, invocation_clear)

static const SgCommand *find_command(const char *name, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (const SgCommand *const *command = sg_commands; *command; command++)
        g_ptr_array_add(names, (char *)(*command)->name);
    int index = sg_choose("command", name, (const char *const *)names->pdata, error);
    return index < 0 ? NULL : sg_commands[index];
}

/* Any value but plain text may name a file: whole, after the @ of a secret, or in a command. */
static void note_inputs(SgFileUses *files, const SgOption *option, const char *value,
                        const char *origin) {
    if (option->type == &sg_text_option)
        return;
    sg_file_uses_add(files, value, option->is_old_store ? SG_FILE_OLD_STORE : SG_FILE_READ, origin);
    if (*value == '@')
        sg_file_uses_add(files, value + 1, SG_FILE_READ, origin);
    g_auto(GStrv) words = NULL;
    if (option->type == &sg_command_option && g_shell_parse_argv(value, NULL, &words, NULL))
        for (char **word = words; *word; word++)
            sg_file_uses_add(files, *word, SG_FILE_READ, origin);
}

static void note_files(Invocation *invocation, const SgOption *option, const char *value,
                       const char *origin) {
    if (option->letter == 'o') {
        g_free(invocation->output);
        invocation->output = g_strdup(value);
    } else if (option->is_output) {
        sg_file_uses_add(invocation->files, value, SG_FILE_WRITTEN, origin);
    } else if (value) {
        note_inputs(invocation->files, option, value, origin);
    }
}

static gboolean on_option(const char *written, const char *value, void *data, GError **error) {
    (void)error;
    Invocation *invocation = data;
    for (const SgOptionBinding *binding = invocation->command->groups; binding->group; binding++) {
        for (const SgOption *option = binding->group->options; option->name; option++) {
            if (written[1] == '-' ? strcmp(written + 2, option->name) != 0
                                  : written[1] != option->letter)
                continue;
            note_files(invocation, option, value, written);
            if (!invocation->error)
                sg_option_set(option, value, invocation->settings + binding->offset,
                              &invocation->error);
            return TRUE;
        }
    }
    return TRUE;
}

static GArray *entries_of(const SgCommand *command) {
    GArray *entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    for (const SgOptionBinding *binding = command->groups; binding->group; binding++) {
        for (const SgOption *option = binding->group->options; option->name; option++) {
            /* FILENAME hands the bytes over as they are, whatever the locale. */
            GOptionEntry entry = {option->name,
                                  option->letter,
                                  option->value ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG,
                                  G_OPTION_ARG_CALLBACK,
                                  (void *)on_option,
                                  NULL,
                                  NULL};
            g_array_append_val(entries, entry);
        }
    }
    return entries;
}

static bool fail_unknown_option(const GArray *entries, const char *word, GError **error) {
    g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < entries->len; i++)
        g_ptr_array_add(known,
                        g_strconcat("--", g_array_index(entries, GOptionEntry, i).long_name, NULL));
    g_ptr_array_add(known, NULL);
    g_autofree char *name = g_strndup(word, strcspn(word, "=")); /* Its value may be a secret. */
    return sg_fail_unknown(error, "option", name, (const char *const *)known->pdata);
}

/* Returns the new list of the words that are not options. */
static char **parse_options(Invocation *invocation, char **words, GError **error) {
    g_autoptr(GArray) entries = entries_of(invocation->command);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    GOptionGroup *group = g_option_group_new("main", "", "", invocation, NULL);
    g_option_group_add_entries(group, (GOptionEntry *)entries->data);
    g_option_context_set_main_group(context, group);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_ignore_unknown_options(context, TRUE);
    g_auto(GStrv) rest = g_strdupv(words);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse_strv(context, &rest, &cause)) {
        sg_fail_usage(error, "%s", cause->message);
        return NULL;
    }

    g_auto(GStrv) arguments = g_new0(char *, g_strv_length(rest) + 1);
    bool after_options = false;
    for (size_t i = 1, count = 0; rest[i]; i++) {
        if (after_options || rest[i][0] != '-' || !rest[i][1])
            arguments[count++] = g_strdup(rest[i]);
        else if (!(after_options = strcmp(rest[i], "--") == 0) &&
                 !fail_unknown_option(entries, rest[i], error))
            return NULL;
    }
    if (!invocation->error)
        return g_steal_pointer(&arguments);
    g_propagate_error(error, g_steal_pointer(&invocation->error));
    return NULL;
}

static bool check_usage(const Invocation *invocation, char **arguments, GError **error) {
    const SgCommand *command = invocation->command;
    unsigned count = g_strv_length(arguments);
    const char *problem = NULL;
    if (count < command->min_arguments)
        problem = "an argument is missing";
    else if (count > command->max_arguments)
        problem = "there are too many arguments";
    else if (command->needs_output && !invocation->output)
        problem = "-o is missing";
    return !problem || sg_fail_usage(error, "%s; the usage is: sitegraph %s %s", problem,
                                     command->name, command->usage);
}

static bool check_files(const Invocation *invocation, char **arguments, GError **error) {
    const SgCommand *command = invocation->command;
    for (char **argument = arguments; *argument; argument++) {
        bool is_replaceable = command->may_replace_input &&
                              g_file_test(*argument, G_FILE_TEST_IS_REGULAR) &&
                              sg_is_hdf5_file(*argument);
        sg_file_uses_add(invocation->files, *argument,
                         is_replaceable ? SG_FILE_OLD_STORE : SG_FILE_READ, "an argument");
    }
    if (invocation->output && command->list_files)
        command->list_files(invocation->output, arguments, invocation->files);
    else if (invocation->output)
        sg_file_uses_add(invocation->files, invocation->output,
                         command->may_replace_input ? SG_FILE_NEW_STORE : SG_FILE_WRITTEN, "-o");
    return sg_file_uses_check(invocation->files, error);
}

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static SgExitStatus run(const SgCommand *command, char **words, GError **error) {
    for (char **word = words; *word && strcmp(*word, "--") != 0; word++) {
        if (asks_for_help(*word)) {
            sg_help_print_command(command, stdout);
            return SG_EXIT_DONE;
        }
    }
    g_auto(Invocation) invocation = {.command = command,
                                     .settings = g_malloc0(command->settings_size),
                                     .files = sg_file_uses_new()};
    g_auto(GStrv) typed = g_strdupv(words);
    sg_hide_secrets(command, words);
    sg_option_bindings_init(command->groups, invocation.settings);
    g_auto(GStrv) arguments = parse_options(&invocation, typed, error);
    if (!arguments || !check_usage(&invocation, arguments, error) ||
        !check_files(&invocation, arguments, error))
        return SG_EXIT_USAGE;
    return command->run(invocation.settings, arguments, error);
}

SgExitStatus sg_command_line_run(char **words, GError **error) {
    if (!words[0]) {
        sg_help_print_overview(stderr);
        return SG_EXIT_USAGE;
    }
    bool wants_help = asks_for_help(words[0]) || strcmp(words[0], "help") == 0;
    if (strcmp(words[0], "--version") == 0) {
        puts("sitegraph " SG_VERSION);
    } else if (wants_help && !words[1]) {
        sg_help_print_overview(stdout);
    } else {
        const SgCommand *command = find_command(words[wants_help], error);
        if (!command || !wants_help)
            return command ? run(command, words, error) : SG_EXIT_USAGE;
        sg_help_print_command(command, stdout);
    }
    return SG_EXIT_DONE;
}
