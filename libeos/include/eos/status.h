/* Statuses, error messages and the library's version. Threads may call these functions at the same
 * time. */
#ifndef EOS_STATUS_H
#define EOS_STATUS_H

#define EOS_VERSION_MAJOR 0
#define EOS_VERSION_MINOR 2
#define EOS_VERSION_PATCH 0

#if defined(__GNUC__) && !defined(__CUDACC_RTC__)
#define EOS_API __attribute__((visibility("default")))
#else
#define EOS_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Name, number and meaning of every status. The numbers never change. */
#define EOS_STATUS_LIST(X)                                                                         \
    X(EOS_SUCCESS, 0, "success")                                                                   \
    X(EOS_ERROR_ARGUMENT, 1, "an argument or option is not valid")                                 \
    X(EOS_ERROR_NAME, 2, "a name is not known")                                                    \
    X(EOS_ERROR_TABLE, 3, "the data do not form a usable table")                                   \
    X(EOS_ERROR_FILE, 4, "a file cannot be read or written")                                       \
    X(EOS_ERROR_FORMAT, 5, "a file's content does not follow its format")                          \
    X(EOS_ERROR_UNITS, 6, "units are unknown or do not agree")                                     \
    X(EOS_ERROR_QUESTION, 7, "the table cannot answer this question")                              \
    X(EOS_ERROR_OUTSIDE, 8, "a point lies outside the table, and the policy is error")             \
    X(EOS_ERROR_MEMORY, 9, "out of memory")                                                        \
    X(EOS_ERROR_LIMIT, 10, "a size limit was passed")                                              \
    X(EOS_ERROR_UNAVAILABLE, 11, "this build or this machine lacks the part asked for")            \
    X(EOS_ERROR_DEVICE, 12, "the GPU reported a failure")                                          \
    X(EOS_ERROR_STOPPED, 13, "the caller's progress function stopped the work")

#define EOS_STATUS_ENUMERATOR(name, number, meaning) name = (number),
typedef enum eos_status { EOS_STATUS_LIST(EOS_STATUS_ENUMERATOR) } eos_status;
#undef EOS_STATUS_ENUMERATOR

/* What a status means in general. The string is static. */
EOS_API const char *eos_status_message(eos_status status);

/* The cause of this thread's latest failure, or "" if it has had none. The string belongs to the
 * library and lasts until the thread's next failing call. */
EOS_API const char *eos_last_error(void);

/* The version of the library that is loaded, as "major.minor.patch". The string is static. */
EOS_API const char *eos_version(void);

#ifdef __cplusplus
}
#endif
#endif
