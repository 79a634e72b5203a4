/* A small file of every format, with holes, subnormal numbers and logarithms where it can have
 * them.
 */
#include "formats/athena_files.h"
#include "formats/gas_files.h"
#include "formats/writers.h"
#include "hosts.h"

#define WITH(...)                                                                                  \
    { .size = sizeof(eos_open_options), __VA_ARGS__ }
#define HDF5(format) (EOS_HAVE_HDF5 ? (format) : NULL)

const sample_file sample_files[SAMPLES] = {
    {"dirty.csv", "columns", WITH(.units = "cgs")},
    {"dirty.csv", "columns", WITH(.fields = "e", .axes = "T,rho")},
    {"bare.txt", "columns", WITH(.names = "rho (g/cc),T,P", .file_units = "T=eV,P=GPa")},
    {"sloppy.txt", "columns", WITH()},
    {"journal.txt", "columns", WITH()},
    {"matrix.csv", "matrix", WITH()},
    {"swift", "swift", WITH(.units = "cgs")},
    {"hm80", "hm80", WITH()},
    {"sesame.bin", "sesame-binary", WITH(.material = "tin")},
    {"sesame.txt", "sesame-ascii", WITH(.material = "42", .units = "si")},
    {"sesame2.txt", "sesame-ascii2", WITH(.material = "42")},
    {"aneos", "aneos", WITH(.fields = "P")},
    {"athtab", "athtab", WITH()},
    {"eos.thermo", "compose", WITH()},
    {"ionmix", "ionmix", WITH(.ion_mass = 26.98)},
    {"perplex", "perplex", WITH()},
    {"nist", "nist", WITH()},
    {"hefesto", "hefesto", WITH()},
    {"chabrier", "chabrier", WITH()},
    {"fpeos", "fpeos", WITH()},
    {"militzer", "militzer", WITH()},
    {"lorene", "lorene", WITH()},
    {"rns", "rns", WITH()},
    {"scvh", "scvh", WITH()},
    {"opal", "opal", WITH()},
    {"helmholtz", "helmholtz", WITH()},
    {"isale", "isale", WITH()},
    {"gadget", "gadget", WITH()},
    {"multi", "multi", WITH()},
    {"hyades", "hyades", WITH()},
    {"rgp", "rgp", WITH()},
    {"athena.txt", "athena-text", WITH()},
    {"athena.bin", "athena-binary", WITH()},
    {"phases.csv", "columns", WITH(.units = "cgs")},
    {"curve.bin", "sesame-binary", WITH(.units = "si")},
    {"formula:us-up,rho0=2,c0=900,s=1.5,gruneisen=2,cv=9,T0=300", "formula", WITH(.units = "cgs")},
    {"athena.h5", HDF5("athena-hdf5"), WITH()},
    {"weaklib.h5", HDF5("weaklib"), WITH()},
    {"sp5.h5", HDF5("sp5"), WITH(.material = "tin")},
    {"sp5.h5", HDF5("sp5"), WITH(.axes = "rho,T", .units = "si")},
    {"phases.h5", HDF5("libeos"), WITH()},
    {"own.h5", HDF5("libeos"), WITH()},
    {"set.h5", HDF5("libeos"), WITH(.material = "2", .fields = "P")},
    {"collapse.h5", HDF5("stellarcollapse"), WITH()},
    {"pycompose.h5", HDF5("pycompose"), WITH()},
    {"scales.h5", HDF5("hdf5"), WITH()},
    {"collapse.h5", HDF5("hdf5"), WITH(.format = "hdf5", .axes = "ye,logtemp,logrho")},
};

static void save_columns(void) {
    save_string("dirty.csv",
                "# a comment\nrho (kg/m^3),T (K),logP (Pa),e (J/kg),phase,kind\n"
                "0.1,10.5,1.5,3e-310,0,gas\n0.1,20,nan,2.5,0,gas\n0.1,30,2.5,1.1,1,gas\n"
                "0.3,10.5,999,1.7,0,gas\n0.3,20,3.3,,1,gas\n0.3,30,-999,4.9,1,gas\n"
                "0.7,10.5,2.1,9007199254740993.0,0,ice\n0.7,20,3.9,5.3,1,ice\n"
                "0.7,30,4.1,1e300,1,ice\n");
    save_string("bare.txt", "1 1.5 2\n2 1.5 3\n1 2.5 4\n2 2.5 5\n");
    save_string("sloppy.txt", "x;y;f\n1;9;1,5\n1;10;2\n2;8,99999;3\n2;10;4\n3;9;5\n3;10;6\n");
    save_string("journal.txt",
                "Title: Sample\nByte-by-byte Description of file: journal.txt\n"
                "--------------------------------------------------------------------------------\n"
                "   Bytes Format Units Label Explanations\n"
                "--------------------------------------------------------------------------------\n"
                "   1-  4 F4.1   K     T     Temperature\n"
                "   6-  9 F4.1   [GPa] P     Pressure\n"
                "--------------------------------------------------------------------------------\n"
                "10.0  1.5\n20.0  2.5\n");
    save_string("matrix.csv", ",1.5,2.5\n10,1,2\n20,3,4\n30,5,6\n");
    save_string("twice.csv", "x,f\n1.5,2.5\n1.5,3.5\n2,1\n");
    save_string("points.csv", "logT (K),rho (g/cc)\n1.1,0.0002\n999,\n1.3,1e-312\n");
}

static void save_samples(void) {
    const record records[] = {{42, 101, "material. tin (z=50) /source. a formula /", 0, {0}},
                              {42, 201, NULL, 5, {50, 118.75, 7.25, 0, 0}},
                              grid_record(42, 301, 3, 0, 3),
                              grid_record(43, 301, 2, 1, 2)};
    const record with_curve[] = {grid_record(42, 301, 2, 0, 2),
                                 {42, 401, NULL, 9, {2, 0.1, 0.2, 100, 200, 0.1, 0.2, 2, 1}}};
    static file_text text;
#define SAVE(path, write) (text.size = 0, write, save(path, &text))
    SAVE("swift", write_swift(&text, 3));
    SAVE("hm80", write_hm80(&text, 3));
    SAVE("sesame.bin", write_sesame(&text, BIG, records, LENGTH(records)));
    SAVE("sesame.txt", write_sesame(&text, ASCII_15, records, LENGTH(records)));
    SAVE("sesame2.txt", write_sesame(&text, ASCII2, records, LENGTH(records)));
    SAVE("aneos", write_aneos(&text, 3, 3));
    SAVE("athtab", write_athtab(&text, 3, 4, false));
    SAVE("eos.thermo", write_compose(&text, 3));
    SAVE("ionmix", write_ionmix(&text, 3, 13, true));
    SAVE("perplex", write_perplex(&text, 3));
    SAVE("athena.txt", write_athena_text(&text, (athena_shape){3, 2, 4, 2}));
    SAVE("athena.bin", write_athena_binary(&text, (athena_shape){3, 2, 4, 2}, 4));
    SAVE("curve.bin", write_sesame(&text, LITTLE, with_curve, LENGTH(with_curve)));
    for (size_t i = 0; i < GAS_FILES; i++)
        SAVE(gas_files[i].format, gas_files[i].write(&text));
    for (size_t i = 0; i < SCENE_FILES; i++)
        save_string(scene_files[i], scene_file_text(scene_files[i]));
    save_columns();
    save_hdf5_samples();
}

void use_samples(TCase *tests) {
    use_scratch_folder(tests);
    tcase_add_checked_fixture(tests, save_samples, NULL);
}
