/* Sixteen bytes at a time. Only lanes_mask differs between SSE2, NEON and plain C. */
#ifndef DOC2STRUCT_SIMD_H
#define DOC2STRUCT_SIMD_H

#include <stdint.h>
#include <string.h>

typedef int8_t Lanes __attribute__((vector_size(16)));
typedef uint8_t Bytes __attribute__((vector_size(16)));
typedef uint64_t Words __attribute__((vector_size(16)));

#if defined(__SSE2__) && !defined(DOC2STRUCT_NO_SIMD)
#include <emmintrin.h>
#define MASK_BITS_PER_LANE 1
static inline uint64_t lanes_mask(Lanes hits) { return (uint32_t)_mm_movemask_epi8((__m128i)hits); }
#elif defined(__ARM_NEON) && !defined(DOC2STRUCT_NO_SIMD)
#include <arm_neon.h>
#define MASK_BITS_PER_LANE 4
static inline uint64_t lanes_mask(Lanes hits) {
    return vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16((uint16x8_t)hits, 4)), 0);
}
#else
#define MASK_BITS_PER_LANE 1
static inline uint64_t lanes_mask(Lanes hits) {
    uint64_t mask = 0;
    for (int lane = 0; lane < 16; lane++) mask |= (uint64_t)(hits[lane] & 1) << lane;
    return mask;
}
#endif

static inline Lanes lanes_load(const uint8_t *at) { Lanes v; memcpy(&v, at, 16); return v; }
static inline void lanes_store(uint8_t *at, Lanes v) { memcpy(at, &v, 16); }

/* Comparisons give all ones in each lane that passes, which is what lanes_mask takes. */
static inline Lanes lanes_are(Lanes v, uint8_t byte) { return v == (int8_t)byte; }
static inline Lanes lanes_differ(Lanes a, Lanes b) { return a != b; }
/* Signed, so bytes past ASCII are below every limit. */
static inline Lanes lanes_below(Lanes v, int8_t limit) { return v < limit; }
/* The range must leave out some byte. */
static inline Lanes lanes_between(Lanes v, uint8_t low, uint8_t high) {
    return (Lanes)((Bytes)v + (uint8_t)(128 - low)) < (int8_t)(high - low - 127);
}
/* Control characters and bytes past ASCII. */
static inline Lanes lanes_unprintable(Lanes v) { return (Lanes)((Bytes)v + 1) < '!'; }
static inline Lanes lanes_unless(Lanes a, Lanes b) { return a & ~b; }
static inline Lanes lanes_or(Lanes a, Lanes b) { return a | b; }
static inline Lanes lanes_xor(Lanes a, Lanes b) { return a ^ b; }
static inline Lanes lanes_and(Lanes a, Lanes b) { return a & b; }
static inline Lanes lanes_of(uint8_t byte) { return (Lanes){0} + (int8_t)byte; }

/* The first `count` lanes, at most 16, and zeros after them. */
static inline Lanes lanes_first(Lanes v, size_t count) {
    static const uint64_t window[4] = {UINT64_MAX, UINT64_MAX, 0, 0};
    return v & lanes_load((const uint8_t *)window + 16 - count);
}

/* To hash bytes, add up their lanes and take the total's hash, which has 16 bits. */
static inline Lanes lanes_add(Lanes total, Lanes v) {
    return (Lanes)((Words)total + (Words)total + (Words)v);
}
static inline uint64_t lanes_hash(Lanes total) {
    return (((Words)total)[0] * 0x9E3779B97F4A7C15u + ((Words)total)[1] * 0xC2B2AE3D27D4EB4Fu) >> 48;
}

/* The processor's own read-ahead stops at each page's end. Any address is safe here. */
static inline void read_ahead(const uint8_t *at) {
    __builtin_prefetch((const void *)((uintptr_t)at + 4096), 0, 2);
}

/* The mask must not be zero. */
static inline int first_lane(uint64_t mask) { return __builtin_ctzll(mask) / MASK_BITS_PER_LANE; }
/* The same without a branch, and 16 if the mask is zero. */
static inline int lanes_before(uint64_t mask) {
    return MASK_BITS_PER_LANE == 1 ? first_lane(mask | 1 << 16) : mask ? first_lane(mask) : 16;
}

#endif
