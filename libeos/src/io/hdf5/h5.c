/* The lock, the file, and the objects in it.
 *
 * A file that another process has locked is read without that lock. The library's own lock does not
 * stop other threads of the program from calling HDF5, which must then be a thread-safe build. */
#include "h5.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct eos_h5_held {
    hid_t id;
    void *memory;
};

/* Whether HDF5 is safe in threads depends on how it was built. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void take_lock(void) {
    pthread_mutex_lock(&lock);
}

static void give_lock(void) {
    pthread_mutex_unlock(&lock);
}

/* A child has only the thread that forked, so no other may be inside HDF5 just then. */
__attribute__((constructor)) static void wait_before_forking(void) {
    pthread_atfork(take_lock, give_lock, give_lock);
}

/* A handler can be read and set only through the interface that installed it, and codes written for
 * HDF5 1.6 use the first. */
static void swap_printers(eos_h5 *h5) {
    const eos_h5 set = *h5;
#ifndef H5_NO_DEPRECATED_SYMBOLS
    if (!h5->printer_is_current) {
        H5Eget_auto1(&h5->old_printer, &h5->printer_data);
        H5Eset_auto1(set.old_printer, set.printer_data);
        return;
    }
#endif
    H5Eget_auto2(H5E_DEFAULT, &h5->printer, &h5->printer_data);
    H5Eset_auto2(H5E_DEFAULT, set.printer, set.printer_data);
}

void eos_h5_lock(eos_h5 *h5) {
    take_lock();
    H5Eauto_is_v2(H5E_DEFAULT, &h5->printer_is_current);
    swap_printers(h5);
}

void eos_h5_unlock(eos_h5 *h5) {
    swap_printers(h5);
    give_lock();
}

void eos_h5_begin(eos_h5 *h5) {
    *h5 = (eos_h5){.file = H5I_INVALID_HID, .links = H5I_INVALID_HID, .access = H5I_INVALID_HID};
    eos_h5_lock(h5);
}

static void let_go(struct eos_h5_held held) {
    if (held.id >= 0)
        H5Idec_ref(held.id);
    free(held.memory);
}

void eos_h5_release(eos_h5 *h5, size_t held_count) {
    while (h5->held_count > held_count)
        let_go(h5->held[--h5->held_count]);
}

eos_status eos_h5_conclude(const eos_h5 *h5, eos_status status) {
    return h5->lacked_memory ? EOS_FAIL_MEMORY("the objects of an HDF5 file") : status;
}

void eos_h5_end(eos_h5 *h5) {
    eos_h5_release(h5, 0);
    free(h5->held);
    if (h5->file >= 0)
        H5Fclose(h5->file);
    let_go((struct eos_h5_held){h5->links, NULL});
    let_go((struct eos_h5_held){h5->access, NULL});
    eos_h5_unlock(h5);
}

static bool hold(eos_h5 *h5, struct eos_h5_held held) {
    if (h5->held_count == h5->held_capacity) {
        const size_t capacity = 2 * h5->held_capacity + 32;
        struct eos_h5_held *grown = realloc(h5->held, capacity * sizeof *grown);
        if (!grown) {
            let_go(held);
            h5->lacked_memory = true;
            return false;
        }
        h5->held = grown;
        h5->held_capacity = capacity;
    }
    h5->held[h5->held_count++] = held;
    return true;
}

hid_t eos_h5_keep(eos_h5 *h5, hid_t id) {
    return id >= 0 && hold(h5, (struct eos_h5_held){id, NULL}) ? id : H5I_INVALID_HID;
}

void *eos_h5_keep_memory(eos_h5 *h5, void *memory) {
    h5->lacked_memory = h5->lacked_memory || !memory;
    return memory && hold(h5, (struct eos_h5_held){H5I_INVALID_HID, memory}) ? memory : NULL;
}

static herr_t append_first(unsigned depth, const H5E_error2_t *error, void *unused) {
    (void)unused;
    if (depth == 0 && error->desc)
        eos_error_append(" (HDF5: %.*s)", (int)strcspn(error->desc, "\n"), error->desc);
    return 0;
}

void eos_h5_append_cause(void) {
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, append_first, NULL);
}

typedef struct cause_search {
    const char *words;
    bool found;
} cause_search;

static herr_t match_cause(unsigned depth, const H5E_error2_t *error, void *data) {
    (void)depth;
    cause_search *search = data;
    search->found = search->found || (error->desc && strstr(error->desc, search->words));
    return 0;
}

static bool failed_with(const char *words) {
    cause_search search = {words, false};
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, match_cause, &search);
    return search.found;
}

static herr_t refuse_link(const char *parent_file, const char *parent_group, const char *file,
                          const char *object, unsigned *flags, hid_t access, void *met) {
    (void)parent_file, (void)parent_group, (void)file, (void)object;
    (void)flags, (void)access;
    *(bool *)met = true;
    return -1;
}

eos_status eos_h5_open(eos_h5 *h5, const char *path) {
    eos_h5_begin(h5);
    h5->links = H5Pcreate(H5P_DATASET_ACCESS);
    h5->access = H5Pcreate(H5P_FILE_ACCESS);
    if (h5->links < 0 || h5->access < 0 ||
        H5Pset_elink_cb(h5->links, refuse_link, &h5->met_external_link) < 0)
        return EOS_H5_FAIL(EOS_ERROR_FILE, "cannot start HDF5");
    h5->file = H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT);
#if EOS_H5_CAN_SKIP_LOCKS
    /* Not at the first try: without locks, a file that this process has open cannot be opened. */
    if (h5->file < 0 && failed_with("unable to lock") &&
        H5Pset_file_locking(h5->access, false, true) >= 0)
        h5->file = H5Fopen(path, H5F_ACC_RDONLY, h5->access);
#endif
    /* A file that the host has open must be opened in the same way. */
    const H5F_close_degree_t degrees[] = {H5F_CLOSE_SEMI, H5F_CLOSE_STRONG};
    for (size_t i = 0; i < 2 && h5->file < 0 && failed_with("close degree"); i++)
        if (H5Pset_fclose_degree(h5->access, degrees[i]) >= 0)
            h5->file = H5Fopen(path, H5F_ACC_RDONLY, h5->access);
    if (h5->file >= 0)
        return EOS_SUCCESS;
    if (failed_with("truncated file"))
        return EOS_H5_FAIL(EOS_ERROR_FORMAT, "the file is cut short; copy or write it again");
    return EOS_H5_FAIL(EOS_ERROR_FORMAT, "cannot open it as an HDF5 file");
}

bool eos_h5_exists(eos_h5 *h5, hid_t group, const char *name) {
    return H5Lexists(group, name, h5->links) > 0;
}

eos_status eos_h5_object_open(eos_h5 *h5, hid_t *object, hid_t group, const char *name) {
    h5->met_external_link = false;
    *object = eos_h5_keep(h5, H5Oopen(group, name, h5->links));
    if (*object >= 0)
        return EOS_SUCCESS;
    if (h5->met_external_link)
        return EOS_FAIL(EOS_ERROR_FORMAT,
                        "\"%s\" is an external link, which is not followed; open the file that it "
                        "points to, or copy the data in with h5repack --merge",
                        name);
    const eos_status status = EOS_H5_FAIL(EOS_ERROR_FORMAT, "cannot open \"%s\"", name);
    return H5Lexists(group, name, h5->links) == 0
               ? EOS_FAIL(EOS_ERROR_FORMAT, "\"%s\" is missing from the file", name)
               : status;
}

typedef struct member_search {
    eos_h5 *h5;
    eos_h5_texts *names;
    size_t capacity;
    H5I_type_t kind;
} member_search;

static herr_t add_member(hid_t group, const char *name, const H5L_info_t *link, void *data) {
    member_search *search = data;
    const hid_t object = H5Oopen(group, name, search->h5->links);
    const H5I_type_t kind = object < 0 ? H5I_DATASET : H5Iget_type(object);
    if (object >= 0)
        H5Oclose(object);
    if (kind != search->kind || (kind == H5I_GROUP && link->type != H5L_TYPE_HARD))
        return 0;
    const char *copy = eos_h5_keep_memory(search->h5, strdup(name));
    if (!copy || search->names->count == search->capacity)
        return -1;
    search->names->texts[search->names->count++] = copy;
    return 0;
}

eos_status eos_h5_members(eos_h5 *h5, eos_h5_texts *names, hid_t group, H5I_type_t kind) {
    enum { MOST_MEMBERS = 1 << 20 };
    H5G_info_t facts;
    if (H5Gget_info(group, &facts) < 0)
        return EOS_H5_FAIL(EOS_ERROR_FORMAT, "cannot list a group");
    if (facts.nlinks > MOST_MEMBERS)
        return EOS_FAIL(EOS_ERROR_LIMIT, "a group has more than %d members", MOST_MEMBERS);
    *names = (eos_h5_texts){0, eos_h5_keep_memory(h5, calloc(facts.nlinks + 1, sizeof(char *)))};
    if (!names->texts)
        return EOS_FAIL_MEMORY("the members of a group");
    member_search search = {h5, names, facts.nlinks, kind};
    if (H5Literate(group, H5_INDEX_CRT_ORDER, H5_ITER_INC, NULL, add_member, &search) >= 0)
        return EOS_SUCCESS;
    names->count = 0;
    if (H5Literate(group, H5_INDEX_NAME, H5_ITER_INC, NULL, add_member, &search) < 0)
        return EOS_H5_FAIL(EOS_ERROR_FORMAT, "cannot list a group");
    return EOS_SUCCESS;
}
