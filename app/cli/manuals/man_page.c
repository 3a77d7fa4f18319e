#include "app/cli/help.h"
#include "app/cli/manuals/manuals.h"

/* "\&" keeps a line that starts with a dot or an apostrophe from being a roff command. */
G_GNUC_PRINTF(2, 3) static void put_text(FILE *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autoptr(GString) text = g_string_new("\\&");
    g_autofree char *plain = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (const char *at = plain; *at; at++) {
        if (*at == '\n')
            g_string_append(text, "\n.br\n\\&");
        else if (*at == '-' || *at == '\\' || *at == '\'')
            g_string_append(text, *at == '-' ? "\\-" : *at == '\\' ? "\\e" : "\\(aq");
        else
            g_string_append_c(text, *at);
    }
    fprintf(stream, "%s\n", text->str);
}

static void put_command(const SgCommand *command, FILE *stream) {
    fputs(".SS ", stream);
    put_text(stream, "sitegraph %s %s", command->name, command->usage);
    put_text(stream, "%s.%s%s", command->summary, command->details ? "\n" : "",
             command->details ? command->details : "");
    for (const SgOptionBinding *binding = command->groups; binding->group; binding++) {
        for (const SgOption *option = binding->group->options; option->name; option++) {
            g_autofree char *form = sg_help_option_syntax(option);
            g_autofree char *help = sg_help_option_text(option);
            fputs(".TP\n.B\n", stream);
            put_text(stream, "%s", form);
            put_text(stream, "%s.", help);
        }
    }
}

void sg_write_man_page(FILE *stream) {
    fputs(".TH SITEGRAPH 1 \"\" \"sitegraph " SG_VERSION "\"\n"
          ".SH NAME\nsitegraph \\- crawl a web site, and measure, draw and export its link graph\n"
          ".SH SYNOPSIS\n.B sitegraph\n.I COMMAND\n[ARGUMENT...] [OPTION...]\n"
          ".SH COMMANDS\n",
          stream);
    for (SgTopic topic = 0; topic < SG_TOPIC_COUNT; topic++)
        for (const SgCommand *const *command = sg_commands; *command; command++)
            if ((*command)->topic == topic)
                put_command(*command, stream);
    fputs(".SH EXIT STATUS\n"
          "0 done, also if a limit cut the crawl or some pages failed; 1 failed; 2 wrong usage;\n"
          "3 a finding or change matched \\-\\-fail\\-on; 130 interrupted.\n"
          ".SH SEE ALSO\nThe manual in\n.I share/doc/sitegraph\nunder the prefix of the "
          "installation, such as\n.IR /usr .\n",
          stream);
}
