/* eos-table path: a Hugoniot, isentrope, isotherm or isobar, as CSV. */
#include "commands.h"
#include "common/output.h"
#include "csv.h"

static const char help[] =
    "Examples:\n"
    "  # A shock in a metal, solid and then with a fifth of its volume in pores.\n"
    "  eos-table path mie-gruneisen hugoniot --from P=0,T=300 --to P=1e11 \\\n"
    "      --output shock.csv --force\n"
    "  eos-table path mie-gruneisen hugoniot --from P=0,T=300,porosity=0.2 --to up=1000\n"
    "  # Water that boils at one bar, and steam that expands in a turbine.\n"
    "  eos-table path water isobar --from P=1e5,T=300 --to T=500 --phases equilibrium\n"
    "  eos-table path water isentrope --from P=1e6,h=3e6 --to P=1e4 --points 20\n"
    "  # A metal that is stretched beyond its table, and bears no tension.\n"
    "  eos-table path mie-gruneisen isotherm --from P=1e9,T=300 --root high --to rho=6500 \\\n"
    "      --outside extrapolate --floor P=0 --points 10\n"
    "  # Another way to interpolate.\n"
    "  eos-table path saha-hydrogen isentrope --from rho=1e-4,T=1e4 --to T=2e4 \\\n"
    "      --method cubic --log auto --storage float\n"
    "\n"
    "Usage: eos-table path TABLE KIND --from A=X,B=Y --to NAME=VALUE [OPTION...]\n"
    "Follows a hugoniot, isentrope, isotherm or isobar, through plateaus and loops. It writes\n"
    "CSV with rho, T, P and e; for a Hugoniot, the particle speed up and the shock speed Us; and\n"
    "the flags. A path that leaves the table ends there, with a flagged row and a message. The\n"
    "method nearest has no curves to follow.\n"
    "\n"
    "  --from A=X,B=Y      the start, by any pair that eos-query can be given. For a shock in\n"
    "                      porous matter, give the state of its solid and porosity=SHARE\n"
    "  --to NAME=VALUE     the end: where one of the columns first has this value\n"
    "  --points N          the number of rows (default: 100)\n"
    "  --output FILE       write this file, not standard output\n"
    "  --force             overwrite FILE\n"
    "\n"
    "As for eos-query:\n"
    "  --outside POLICY    extrapolate lets the path go on beyond the table\n"
    "  --root low|high     which of several starts to take (default: high by P and T, else low)\n"
    "  --floor LIST        raise columns to these least values, as in P=0\n"
    "  --storage TYPE      hold the fields as double (default) or float\n"
    "  --device NAME       has no effect, since a path is always followed on the CPU\n"
    "  --threads N         has no effect, since one thread follows it\n";

static void write_path(FILE *file, const eos_path *path) {
    eos_csv csv = {.file = file};
    const eos_variable *column;
    for (size_t c = 0; (column = eos_path_column(path, c)); c++)
        eos_csv_text(&csv, column->name, column->units);
    eos_csv_text(&csv, "flags", NULL);
    eos_csv_end_row(&csv);
    for (size_t row = 0; row < eos_path_column(path, 0)->count; row++) {
        for (size_t c = 0; (column = eos_path_column(path, c)); c++)
            eos_csv_number(&csv, column->values[row]);
        char words[512];
        eos_path_describe_flags(path, eos_path_flags(path)[row], words, sizeof words);
        eos_csv_text(&csv, words, NULL);
        eos_csv_end_row(&csv);
    }
    eos_csv_flush(&csv);
}

static int write_to(const char *name, bool force, const eos_path *path) {
    cli_output output;
    CLI_TRY(cli_output_open(&output, name, force));
    write_path(output.file, path);
    cli_output_good(&output);
    CLI_TRY(cli_output_close(&output, CLI_SUCCESS));
    if (*eos_path_message(path))
        cli_say("%s", eos_path_message(path));
    return CLI_SUCCESS;
}

int command_path(int argc, char **argv) {
    eos_open_options open = EOS_OPEN_OPTIONS_INIT;
    eos_plan_options plan = EOS_PLAN_OPTIONS_INIT;
    const char *from = NULL, *to = NULL, *output = NULL;
    int points = 0;
    bool force = false;
    const cli_option options[] = {{"from", .text = &from},
                                  {"to", .text = &to},
                                  {"points", .count = &points},
                                  {"output", .text = &output},
                                  {"force", .flag = &force},
                                  {"outside", .text = &plan.outside},
                                  {"root", .text = &plan.root},
                                  {"floor", .text = &plan.floor},
                                  {"storage", .text = &plan.storage},
                                  {"device", .text = &plan.device},
                                  {"threads", .count = &plan.threads},
                                  {0}};
    if (cli_parse(&(cli_command){"eos-table path", help, options, &open, &plan}, argc, argv) != 2)
        return CLI_FAIL_USAGE("name a table, and then hugoniot, isentrope, isotherm or isobar");
    if (!from || !to)
        return CLI_FAIL_USAGE("give its ends, as in --from rho=2.7,T=298 --to P=100");
    CLI_TRY(cli_output_check_csv(output, argv[0]));
    plan.limits = open.limits;
    eos_table *table;
    CLI_TRY(cli_table_open(&table, argv[0], &open));
    eos_path *path;
    int status = cli_check(eos_path_create(&path, table, argv[1], from, to, (size_t)points, &plan));
    eos_table_destroy(table);
    if (status == CLI_SUCCESS)
        status = write_to(output, force, path);
    eos_path_destroy(path);
    return status;
}
