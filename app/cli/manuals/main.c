/* Runs during the build: `write_manuals FOLDER` writes the three files there. */
#include "app/cli/manuals/manuals.h"
#include "base/output.h"

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*write)(FILE *stream);
    } files[] = {
        {"sitegraph.1", sg_write_man_page},
        {"sitegraph.bash", sg_write_bash_completion},
        {"_sitegraph", sg_write_zsh_completion},
    };
    for (size_t i = 0; argc == 2 && i < G_N_ELEMENTS(files); i++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *path = g_build_filename(argv[1], files[i].name, NULL);
        g_autoptr(SgOutput) output = sg_output_open(path, &error);
        if (output)
            files[i].write(output->stream);
        if (!output || !sg_output_commit(output, &error)) {
            fprintf(stderr, "%s\n", error->message);
            return SG_EXIT_FAILED;
        }
    }
    return argc == 2 ? SG_EXIT_DONE : SG_EXIT_USAGE;
}
