/* Changing the units of a table that is being loaded. After a failure, destroy the table. */
#ifndef EOS_SRC_UNITS_CONVERT_H
#define EOS_SRC_UNITS_CONVERT_H

#include <eos/table.h>

/* Applies the option file_units, "NAME=UNITS,...": the numbers stay as they are. */
eos_status eos_table_state_units(eos_table *table, const char *option);

/* Applies the option units: a system, new base units and units for single variables. */
eos_status eos_table_convert_units(eos_table *table, const char *option);

#endif
