/* The options that say how a table is interpolated, which every command that makes a plan has. */
#ifndef EOS_TOOLS_INTERPOLATION_H
#define EOS_TOOLS_INTERPOLATION_H

#include "common/cli.h"

cli_option_list cli_interpolation_of(eos_plan_options *plan);

/* Their part of --help. */
extern const char cli_interpolation_help[];

/* After --log auto, says what was chosen. `whose` ends the message. */
void cli_say_auto_log(const eos_plan *plan, const eos_plan_options *options, const char *whose);

#endif
