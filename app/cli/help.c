#include "app/cli/help.h"

#include "base/option_names.h"

#include <string.h>

enum { HELP_COLUMN = 26 };

static const char *const topic_titles[SG_TOPIC_COUNT] = {
    [SG_TOPIC_MAIN] = "Main commands", [SG_TOPIC_COLLECT] = "Collect",
    [SG_TOPIC_MEASURE] = "Measure",    [SG_TOPIC_RESTRUCTURE] = "Restructure",
    [SG_TOPIC_SEARCH] = "Search",      [SG_TOPIC_OUTPUT] = "Draw and export",
};

void sg_help_print_overview(FILE *stream) {
    fputs("Usage: sitegraph COMMAND [ARGUMENT...] [OPTION...]\n\n"
          "Crawls a site, and measures, draws and exports its link graph.\n",
          stream);
    for (SgTopic topic = 0; topic < SG_TOPIC_COUNT; topic++) {
        bool has_title = false;
        for (const SgCommand *const *command = sg_commands; *command; command++) {
            if ((*command)->topic != topic)
                continue;
            if (!has_title)
                fprintf(stream, "\n%s:\n", topic_titles[topic]);
            has_title = true;
            fprintf(stream, "  %-10s%s\n", (*command)->name, (*command)->summary);
        }
    }
    fputs("\nStart with:  sitegraph analyze https://example.org -o out\n"
          "'sitegraph COMMAND --help' lists the options of a command.\n",
          stream);
}

char *sg_help_option_syntax(const SgOption *option) {
    const char letter[] = {'-', option->letter, ',', ' ', '\0'};
    return g_strdup_printf("%s--%s%s%s", option->letter ? letter : "", option->name,
                           option->value ? " " : "", option->value ? option->value : "");
}

char *sg_help_option_text(const SgOption *option) {
    g_autofree char *choices = option->choices ? g_strjoinv(", ", (char **)option->choices) : NULL;
    g_autofree char *help = sg_options_as_flags(option->help);
    return g_strjoin(": ", help, choices, NULL);
}

static void describe_option(const SgOption *option, FILE *stream) {
    g_autofree char *form = sg_help_option_syntax(option);
    g_autofree char *text = sg_help_option_text(option);
    if (strlen(form) + 2 < HELP_COLUMN)
        fprintf(stream, "  %-*s%s\n", HELP_COLUMN - 2, form, text);
    else
        fprintf(stream, "  %s\n%*s%s\n", form, HELP_COLUMN, "", text);
}

void sg_help_print_command(const SgCommand *command, FILE *stream) {
    fprintf(stream, "Usage: sitegraph %s %s [OPTION...]\n\n%s.\n", command->name, command->usage,
            command->summary);
    if (command->details)
        fprintf(stream, "%s\n", command->details);
    const char *title = "";
    for (const SgOptionBinding *binding = command->groups; binding->group; binding++) {
        if (strcmp(title, binding->group->title) != 0)
            fprintf(stream, "\n%s:\n", title = binding->group->title);
        for (const SgOption *option = binding->group->options; option->name; option++)
            describe_option(option, stream);
    }
}
