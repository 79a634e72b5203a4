/* What the inline headers need of a compiler: C11 or C++11, for the host or for a device under
 * CUDA, NVRTC, HIP, SYCL or OpenMP. */
#ifndef EOS_DETAIL_PLATFORM_H
#define EOS_DETAIL_PLATFORM_H

#ifdef __CUDACC_RTC__
/* NVRTC has no system headers. These agree with those of 64-bit Linux and of libcu++. */
typedef signed int int32_t;
typedef unsigned int uint32_t;
typedef signed long int64_t;
typedef unsigned long uint64_t;
#else
#include <stddef.h>
#include <stdint.h>
#endif

/* Whether this pass of the compiler makes device code. Such a pass defines the host's macros too,
 * such as __x86_64__, and under clang's CUDA and HIP the host's pass defines the device's. */
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__) || defined(__SYCL_DEVICE_ONLY__)
#define EOS_DETAIL_ON_GPU 1
#elif defined(__CUDA__) || defined(__HIP__)
#define EOS_DETAIL_ON_GPU 0
#elif defined(__NVPTX__) || defined(__AMDGCN__) || defined(__SPIR__) || defined(__SPIRV__)
#define EOS_DETAIL_ON_GPU 1
#else
#define EOS_DETAIL_ON_GPU 0
#endif

/* SYCL and OpenMP may define __CUDA_ARCH__, and yet lack the types and functions of CUDA. */
#if defined(__CUDA_ARCH__) && defined(__CUDACC__)
#define EOS_DETAIL_ON_CUDA 1
#else
#define EOS_DETAIL_ON_CUDA 0
#endif

/* The constraint that holds a double or its bits in a register, in an asm statement. SPIR-V has
 * none. */
#if EOS_DETAIL_ON_GPU && defined(__AMDGCN__)
#define EOS_DETAIL_REAL_REGISTER "+v"
#define EOS_DETAIL_BITS_REGISTER "+v"
#elif EOS_DETAIL_ON_GPU && defined(__NVPTX__)
#define EOS_DETAIL_BITS_REGISTER "+l"
#elif defined(__GNUC__) && !EOS_DETAIL_ON_GPU
#define EOS_DETAIL_BITS_REGISTER "+r"
#if defined(__x86_64__)
#define EOS_DETAIL_REAL_REGISTER "+x"
#elif defined(__aarch64__)
#define EOS_DETAIL_REAL_REGISTER "+w"
#else
#define EOS_DETAIL_REAL_REGISTER "+m"
#endif
#endif

/* The qualifier of every inline function. Define it first to use another, such as
 * KOKKOS_FORCEINLINE_FUNCTION. Inlining is what lets constant arguments remove unused code. It is
 * not forced under AddressSanitizer, where it would take minutes and gigabytes. */
#ifndef EOS_INLINE
#if defined(__SANITIZE_ADDRESS__)
#define EOS_DETAIL_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define EOS_DETAIL_SANITIZED
#endif
#endif
#if defined(__CUDACC__)
#define EOS_INLINE static __host__ __device__ __forceinline__
#elif defined(__HIP__) && defined(__OPTIMIZE__)
#define EOS_INLINE static inline __attribute__((host, device, always_inline))
#elif defined(__HIP__)
#define EOS_INLINE static inline __attribute__((host, device))
#elif defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(EOS_DETAIL_SANITIZED)
#define EOS_INLINE static inline __attribute__((always_inline))
#else
#define EOS_INLINE static inline
#endif
#endif

/* For large functions of which one copy is enough. */
#ifndef EOS_OUTLINE
#if defined(__clang__) && (defined(__CUDA__) || defined(__HIP__))
#define EOS_OUTLINE static __attribute__((host, device, noinline, unused))
#elif defined(__CUDACC__)
#define EOS_OUTLINE __attribute__((unused)) static __host__ __device__ __noinline__
#elif defined(__GNUC__)
#define EOS_OUTLINE static __attribute__((noinline, unused))
#else
#define EOS_OUTLINE static inline
#endif
#endif

/* A call has no effect, so it can be dropped if its result is not used. */
#if defined(__GNUC__) || defined(__CUDACC__)
#define EOS_DETAIL_PURE __attribute__((pure))
#else
#define EOS_DETAIL_PURE
#endif

#if defined(__GNUC__) || defined(__CUDA_ARCH__)
#define EOS_SELDOM(condition) __builtin_expect((condition) != 0, 0)
#else
#define EOS_SELDOM(condition) (condition)
#endif

/* Put before a loop of a few, constant, turns. EOS_KEEP_LOOP is for loops with large bodies. */
#if defined(__CUDA_ARCH__) || (defined(__clang__) && defined(__OPTIMIZE__) && !defined(__NVCC__))
#define EOS_UNROLL _Pragma("unroll")
#define EOS_KEEP_LOOP _Pragma("unroll 1")
#elif defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__CUDACC__)
#define EOS_UNROLL _Pragma("GCC unroll 16")
#define EOS_KEEP_LOOP
#else
#define EOS_UNROLL
#define EOS_KEEP_LOOP
#endif

#endif
