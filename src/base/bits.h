// Counting zero bits. The argument must not be 0.

#ifndef PANECHECK_SRC_BASE_BITS_H_
#define PANECHECK_SRC_BASE_BITS_H_

#include <cstdint>

#ifdef _MSC_VER
#include <intrin.h>
#endif

namespace panecheck::internal {

inline int TrailingZeros(uint64_t bits) {
#ifdef _MSC_VER
  unsigned long index = 0;
  _BitScanForward64(&index, bits);
  return static_cast<int>(index);
#else
  return __builtin_ctzll(bits);
#endif
}

// The place of the highest set bit, counted from 1.
inline int BitWidth(uint64_t bits) {
#ifdef _MSC_VER
  unsigned long index = 0;
  _BitScanReverse64(&index, bits);
  return static_cast<int>(index) + 1;
#else
  return 64 - __builtin_clzll(bits);
#endif
}

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_BITS_H_
