#include "app/cli/manuals/manuals.h"
#include "base/option_names.h"

#include <string.h>

static void put_choices(const SgOption *option, FILE *stream) {
    for (const char *const *choice = option->choices; *choice; choice++)
        fprintf(stream, choice == option->choices ? "%s" : " %s", *choice);
}

static void put_bash_command(const SgCommand *command, FILE *stream) {
    g_autoptr(GString) names = g_string_new("--help");
    for (const SgOptionBinding *binding = command->groups; binding->group; binding++) {
        for (const SgOption *option = binding->group->options; option->name; option++) {
            g_string_append_printf(names, " --%s", option->name);
            if (!option->choices)
                continue;
            fprintf(stream, "    '%s --%s '*) words='", command->name, option->name);
            put_choices(option, stream);
            fputs("' ;;\n", stream);
        }
    }
    fprintf(stream, "    '%s '*' -'*) words='%s' ;;\n", command->name, names->str);
}

/* With no words to offer, bash completes file names. */
void sg_write_bash_completion(FILE *stream) {
    fputs("_sitegraph() {\n    local words=\n    case \"${COMP_WORDS[1]} $3 $2\" in\n", stream);
    for (const SgCommand *const *command = sg_commands; *command; command++)
        put_bash_command(*command, stream);
    fputs("    esac\n    ((COMP_CWORD > 1)) || words='--help --version", stream);
    for (const SgCommand *const *command = sg_commands; *command; command++)
        fprintf(stream, " %s", (*command)->name);
    fputs("'\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}\n"
          "complete -o default -F _sitegraph sitegraph\n",
          stream);
}

/* For the inside of a word in single quotes, where _arguments gives these a meaning. */
static void put_zsh_text(const char *text, FILE *stream) {
    for (; *text; text++) {
        if (*text == '\'')
            fputs("'\\''", stream);
        else
            fprintf(stream, strchr("[]:\\", *text) ? "\\%c" : "%c", *text);
    }
}

static void put_zsh_option(const SgOption *option, const char *name, FILE *stream) {
    fprintf(stream, " \\\n        '*%s[", name);
    g_autofree char *help = sg_options_as_flags(option->help);
    put_zsh_text(help, stream);
    fputc(']', stream);
    if (option->value) {
        fputc(':', stream);
        put_zsh_text(option->value, stream);
        fputs(option->choices ? ":(" : ":_files", stream);
    }
    if (option->choices) {
        put_choices(option, stream);
        fputc(')', stream);
    }
    fputc('\'', stream);
}

static void put_zsh_command(const SgCommand *command, FILE *stream) {
    fprintf(stream, "%s)\n    _arguments '*:file:_files'", command->name);
    for (const SgOptionBinding *binding = command->groups; binding->group; binding++) {
        for (const SgOption *option = binding->group->options; option->name; option++) {
            g_autofree char *name = g_strconcat("--", option->name, NULL);
            put_zsh_option(option, name, stream);
            if (option->letter)
                put_zsh_option(option, (char[]){'-', option->letter, '\0'}, stream);
        }
    }
    fputs("\n    ;;\n", stream);
}

void sg_write_zsh_completion(FILE *stream) {
    fputs("#compdef sitegraph\n\nlocal -a commands=(\n", stream);
    for (const SgCommand *const *command = sg_commands; *command; command++) {
        fprintf(stream, "    '%s:", (*command)->name);
        put_zsh_text((*command)->summary, stream);
        fputs("'\n", stream);
    }
    fputs(")\nif ((CURRENT == 2)); then\n    _describe command commands\n    return\nfi\n"
          "shift words\n((CURRENT--))\ncase $words[1] in\n",
          stream);
    for (const SgCommand *const *command = sg_commands; *command; command++)
        put_zsh_command(*command, stream);
    fputs("esac\n", stream);
}
