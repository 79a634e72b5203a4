#include "common/interpolation.h"

#include <strings.h>

const char cli_interpolation_help[] =
    "\n"
    "Interpolation:\n"
    "  --method NAME       linear (default), cubic, nearest, or consistent, which takes P, e, s\n"
    "                      and every derived quantity from one free energy\n"
    "  --log NAMES         what to interpolate in its logarithm, or none, or auto to choose by\n"
    "                      the estimated error (default: what the table marks)\n"
    "  --phases NAME       as-given, or equilibrium, which mixes liquid and vapour inside the\n"
    "                      saturation curve (default: as the table says, but as-given in\n"
    "                      eos-convert and eos-table diff)\n";

cli_option_list cli_interpolation_of(eos_plan_options *plan) {
    return (cli_option_list){{{"method", .text = &plan->method},
                              {"log", .text = &plan->log},
                              {"phases", .text = &plan->phases}}};
}

void cli_say_auto_log(const eos_plan *plan, const eos_plan_options *options, const char *whose) {
    if (options->log && strcasecmp(options->log, "auto") == 0)
        cli_say("auto chose --log %s%s", eos_plan_log(plan), whose);
}
