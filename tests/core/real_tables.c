/* Inverses on published tables, with their plateaus, loops and holes. */
#include "roots.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const files[] = {
    "swift/SESAME_iron_2140.txt",
    "swift/CMS19_H.txt",
    "swift/HM80_HHe.txt",
    "columns/SFwater1.txt",
    "columns/aspect_opx_material_table.txt",
    "columns/scvh_hhe_y0.275_dt_cgs_lowrhot.csv",
    "reos3/apjs504506t2_mrt.txt",
    "aneos-sesame/5-phase-water_NEW-SESAME-STD.TXT",
    "sesame-ascii/matr_009999.ses",
    "sesame-binary/93270littlebin",
    "sesame-binary/ses2141_2140A.dat",
    "compose/sly9",
    "compose/cmf-compactobject",
    "athtab/SFHo_reduced.athtab",
    "ionmix/imx_sample.cn4",
    "perplex/in23_1.tab",
#if EOS_HAVE_HDF5
    "pycompose-hdf5/SFHo.h5",
    "stellarcollapse/Hempel_SFHoEOS_rho222_temp180_ye60_version_1.1_20120817_simple.h5",
#endif
};

START_TEST(inverses_match_a_scan) {
    static const char *const keys[] = {"P", "e", "s", "rho", "T"};
    char path[4096];
    snprintf(path, sizeof path, "%s/tables/%s", getenv("EOS_REAL_TABLES"), files[_i]);
    eos_table *table;
    assert_ok(eos_table_open(&table, path, NULL));
    uint64_t seed = 1;
    size_t checked = 0;
    for (size_t f = 0; f < eos_table_field_count(table); f++) {
        const char *name = eos_table_field(table, f)->name;
        for (size_t k = 0; k < COUNT(keys); k++)
            for (size_t axis = 0; strcmp(name, keys[k]) == 0 && axis < eos_table_rank(table);
                 axis++) {
                check_roots(table, axis, name, OPTIONS(), backend_is_fast() ? 300 : 40, &seed);
                if (backend_is_fast() && k < 2 && axis < 2)
                    check_roots(table, axis, name, OPTIONS(.method = "cubic"), 60, &seed);
                checked++;
            }
    }
    ck_assert_uint_gt(checked, 0);
    eos_table_destroy(table);
}
END_TEST

void test_suite(TCase *tests, const char *variant) {
    if (!getenv("EOS_REAL_TABLES"))
        test_skip("EOS_REAL_TABLES is not set");
    backend_select(variant);
    tcase_add_loop_test(tests, inverses_match_a_scan, 0, COUNT(files));
}
