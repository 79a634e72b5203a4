#include "common/reading.h"

const char cli_reading_help[] =
    "\n"
    "Reading a table:\n"
    "A table is a file, or FILE:MATERIAL as in sesame.bin:2140, or the name of a table that is\n"
    "bundled or in $EOS_TABLES. It may also be a formula with its parameters in SI units, as in\n"
    "formula:ideal-gas,gamma=1.4,cv=717.6. The others are stiffened-gas, us-up, jwl and\n"
    "tillotson; give a formula without parameters to see which it takes.\n"
    "  --format NAME       the file's format (default: detected from its content)\n"
    "  --material ID       the material's number or name, if the file holds several\n"
    "  --part NAME         a sub-table, such as SESAME's total (default), ion, electron or cold\n"
    "  --units SYSTEM      native (default), si, cgs, or others as in cgs,T=eV\n"
    "  --fields NAMES      load only these fields\n"
    "  --axes A,B          the columns or datasets that are the axes\n"
    "  --names A,B,C       column titles, as in 'rho (g/cc),T (K),P (GPa)'\n"
    "  --file-units LIST   what the file's numbers are in, as in rho=g/cc,P=GPa\n"
    "  --ion-mass AMU      IONMIX: the mean ion mass, which gives rho\n"
    "  --limits LIST       other limits on nodes, fields, line or memory, as in memory=64GB\n"
    "\n"
    "Environment:\n"
    "  EOS_TABLES          folders, joined by colons, in which to find NAME, NAME.csv or NAME.h5\n"
    "\n"
    "Exit status:\n"
    "0 for success, 1 for a failure, 2 for wrong usage.\n";

cli_option_list cli_reading_of(eos_open_options *open) {
    return (cli_option_list){{{"format", .text = &open->format},
                              {"material", .text = &open->material},
                              {"part", .text = &open->part},
                              {"units", .text = &open->units},
                              {"fields", .text = &open->fields},
                              {"axes", .text = &open->axes},
                              {"names", .text = &open->names},
                              {"file-units", .text = &open->file_units},
                              {"ion-mass", .number = &open->ion_mass},
                              {"limits", .text = &open->limits}}};
}
