/* Reading attributes. */
#include "h5.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ATTRIBUTE_BYTES = 1 << 28 };

typedef struct attribute {
    hid_t id, type;
    H5T_class_t kind; /* H5T_NO_CLASS if the attribute is absent */
    size_t count;
} attribute;

static eos_status fail_to_read(const char *name) {
    return EOS_H5_FAIL(EOS_ERROR_FORMAT, "cannot read the attribute \"%s\"", name);
}

static eos_status attribute_open(eos_h5 *h5, attribute *found, hid_t object, const char *name) {
    *found = (attribute){.kind = H5T_NO_CLASS};
    const htri_t exists = H5Aexists(object, name);
    if (exists == 0)
        return EOS_SUCCESS;
    if (exists < 0 || (found->id = eos_h5_keep(h5, H5Aopen(object, name, H5P_DEFAULT))) < 0 ||
        (found->type = eos_h5_keep(h5, H5Aget_type(found->id))) < 0)
        return fail_to_read(name);
    const hssize_t count = H5Sget_simple_extent_npoints(eos_h5_keep(h5, H5Aget_space(found->id)));
    const size_t size = H5Tget_size(found->type);
    if (count < 0 || size == 0 || (size_t)count > MOST_ATTRIBUTE_BYTES / size)
        return fail_to_read(name);
    found->kind = count > 0 ? H5Tget_class(found->type) : H5T_NO_CLASS;
    found->count = (size_t)count;
    return EOS_SUCCESS;
}

static bool read_varying(eos_h5 *h5, const char **texts, const attribute *found) {
    char **own = eos_h5_keep_memory(h5, calloc(found->count, sizeof *own));
    if (!own || H5Aread(found->id, found->type, own) < 0)
        return false;
    bool copied = true;
    for (size_t i = 0; i < found->count; i++) {
        texts[i] = eos_h5_keep_memory(h5, strdup(own[i] ? own[i] : ""));
        copied = copied && texts[i];
        H5free_memory(own[i]);
    }
    return copied;
}

static bool read_fixed(eos_h5 *h5, const char **texts, const attribute *found) {
    const size_t size = H5Tget_size(found->type);
    const bool is_padded = H5Tget_cset(found->type) == H5T_CSET_ASCII; /* as from Fortran */
    char *bytes = eos_h5_keep_memory(h5, malloc(found->count * size));
    if (!bytes || H5Aread(found->id, found->type, bytes) < 0)
        return false;
    for (size_t i = 0; i < found->count; i++, bytes += size) {
        size_t length = strnlen(bytes, size);
        while (is_padded && length > 0 && bytes[length - 1] == ' ')
            length--;
        if (!(texts[i] = eos_h5_keep_memory(h5, strndup(bytes, length))))
            return false;
    }
    return true;
}

eos_status eos_h5_attribute_texts(eos_h5 *h5, eos_h5_texts *texts, hid_t object, const char *name) {
    *texts = (eos_h5_texts){0, NULL};
    attribute found;
    EOS_TRY(attribute_open(h5, &found, object, name));
    if (found.kind != H5T_STRING)
        return EOS_SUCCESS;
    const char **own = eos_h5_keep_memory(h5, calloc(found.count, sizeof *own));
    if (!own)
        return EOS_FAIL_MEMORY("an attribute");
    if (!(H5Tis_variable_str(found.type) > 0 ? read_varying : read_fixed)(h5, own, &found))
        return fail_to_read(name);
    *texts = (eos_h5_texts){found.count, own};
    return EOS_SUCCESS;
}

eos_status eos_h5_attribute_text(eos_h5 *h5, const char **text, hid_t object, const char *name) {
    eos_h5_texts texts;
    EOS_TRY(eos_h5_attribute_texts(h5, &texts, object, name));
    *text = texts.count == 1 ? texts.texts[0] : NULL;
    return EOS_SUCCESS;
}

eos_status eos_h5_attribute_numbers(eos_h5 *h5, double *values, size_t *count, size_t most,
                                    hid_t object, const char *name) {
    *count = 0;
    attribute found;
    EOS_TRY(attribute_open(h5, &found, object, name));
    if (found.kind == H5T_NO_CLASS)
        return EOS_SUCCESS;
    if ((found.kind != H5T_INTEGER && found.kind != H5T_FLOAT) || found.count > most)
        return EOS_FAIL(EOS_ERROR_FORMAT, "the attribute \"%s\" must hold at most %zu number%s",
                        name, most, most == 1 ? "" : "s");
    if (H5Aread(found.id, H5T_NATIVE_DOUBLE, values) < 0)
        return fail_to_read(name);
    *count = found.count;
    return EOS_SUCCESS;
}
