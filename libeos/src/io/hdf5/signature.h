/* What every build knows of HDF5. */
#ifndef EOS_SRC_IO_HDF5_SIGNATURE_H
#define EOS_SRC_IO_HDF5_SIGNATURE_H

#include "error.h"

#include <stdbool.h>

/* Whether a file that starts with these bytes is HDF5 or netCDF-4. */
bool eos_h5_has_signature(const unsigned char *bytes, size_t count);

#define EOS_FAIL_WITHOUT_HDF5()                                                                    \
    EOS_FAIL(EOS_ERROR_UNAVAILABLE, "this libeos was built without HDF5; install HDF5 and build "  \
                                    "again with -DEOS_HDF5=ON, or use a text format")

#endif
