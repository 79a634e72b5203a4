/* eos-table: looks at tables. */
#include "commands.h"

#include <string.h>

static const char help[] =
    "Examples:\n"
    "  eos-table info water\n"
    "  eos-table check mie-gruneisen\n"
    "  eos-table plot water --get cs --width 600 --output cs.png\n"
    "  eos-table path mie-gruneisen hugoniot --from P=0,T=300 --to up=2000 --points 5\n"
    "  eos-table diff ideal-gas formula:ideal-gas,gamma=1.4,cv=717.625 --fields P,e\n"
    "\n"
    "Usage: eos-table COMMAND TABLE [OPTION...]\n"
    "Each command has its own --help, and its own man page, such as eos-table-info.\n"
    "\n"
    "  info    what a table holds, and the questions that it can answer\n"
    "  check   its defects, their effect on a simulation, and the error of interpolation\n"
    "  plot    a field as a map or as curves, in SVG or PNG\n"
    "  path    a Hugoniot, isentrope, isotherm or isobar\n"
    "  diff    how two tables differ\n";

#if !EOS_HAVE_CAIRO
int command_plot(int argc, char **argv) {
    (void)argc, (void)argv;
    return CLI_FAIL("this program was built without cairo, so it cannot plot; install cairo "
                    "(libcairo2-dev on Debian) and build again");
}
#endif

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        int (*run)(int argc, char **argv);
    } commands[] = {{"info", command_info},
                    {"check", command_check},
                    {"plot", command_plot},
                    {"path", command_path},
                    {"diff", command_diff}};
    const int count =
        cli_parse(&(cli_command){.program = "eos-table", .help = help}, argc > 1 ? 2 : 1, argv);
    if (count == 0)
        return CLI_FAIL_USAGE("name a command: info, check, plot, path or diff");
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        if (strcmp(argv[0], commands[i].name) == 0)
            return commands[i].run(argc - 1, argv + 1);
    return CLI_FAIL_USAGE("unknown command \"%s\"; choose from info, check, plot, path, diff",
                          argv[0]);
}
