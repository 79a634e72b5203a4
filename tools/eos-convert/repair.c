#include "edit.h"

#include <eos/check.h>

#include <string.h>

int edit_repair(eos_table **table, const char *option) {
    eos_table *repaired;
    CLI_TRY(cli_check(eos_table_repair(&repaired, *table, option)));
    for (size_t i = eos_table_note_count(*table); i < eos_table_note_count(repaired); i++) {
        const char *record = eos_table_note(repaired, i)->text;
        cli_say("repair of %.*s", (int)strcspn(record, "\n"), record);
    }
    eos_table_destroy(*table);
    *table = repaired;
    return CLI_SUCCESS;
}
