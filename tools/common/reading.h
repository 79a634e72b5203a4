/* The options with which every program opens a table: one for each member of eos_open_options. */
#ifndef EOS_TOOLS_READING_H
#define EOS_TOOLS_READING_H

#include "common/cli.h"

cli_option_list cli_reading_of(eos_open_options *open);

/* The end of --help, for a program that has them. */
extern const char cli_reading_help[];

#endif
