// Which instructions an x86 processor has, and the operating system supports.

#ifndef PANECHECK_SRC_IMAGE_PROCESSOR_H_
#define PANECHECK_SRC_IMAGE_PROCESSOR_H_

#if defined(_MSC_VER) && defined(_M_X64)
#include <intrin.h>
#endif

namespace panecheck::internal {

#if defined(_MSC_VER) && defined(_M_X64)

inline bool HasFeature(int leaf, int word, int bit) {
  int words[4] = {};
  __cpuidex(words, 0, 0);
  if (words[0] < leaf) return false;
  __cpuidex(words, leaf, 0);
  return (words[word] >> bit & 1) != 0;
}

inline bool HasSsse3() { return HasFeature(1, 2, 9); }

// Also requires BMI2 and FMA, which Highway's AVX2 code uses.
inline bool HasAvx2() {
  const bool registers_are_saved = HasFeature(1, 2, 27) && (_xgetbv(0) & 6) == 6;
  return registers_are_saved && HasFeature(7, 1, 5) && HasFeature(7, 1, 8) && HasFeature(1, 2, 12);
}

#elif defined(__x86_64__) || defined(__i386__)

inline bool HasSsse3() { return __builtin_cpu_supports("ssse3"); }

// Also requires BMI2 and FMA, which Highway's AVX2 code uses.
inline bool HasAvx2() {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
         __builtin_cpu_supports("fma");
}

#endif

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_IMAGE_PROCESSOR_H_
