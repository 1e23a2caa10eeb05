#include "src/base/buffer.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#endif

#include <cstdio>
#include <cstdlib>
#include <new>

namespace panecheck::internal {
namespace {

constexpr size_t kSmallestMapping = size_t{128} << 10;
constexpr size_t kLargestPage = size_t{64} << 10;
constexpr size_t kHugePage = size_t{2} << 20;
// Round up to a whole huge page only if most of that last page is used.
constexpr size_t kWorthAHugePage = kHugePage / 4 * 3;

size_t RoundUp(size_t value, size_t unit) { return (value + unit - 1) / unit * unit; }

#ifdef _WIN32

uint8_t* Map(size_t size) {
  return static_cast<uint8_t*>(
      VirtualAlloc(nullptr, size, MEM_COMMIT | MEM_RESERVE, PAGE_READWRITE));
}

// Windows requires a privilege for large pages, so use normal pages.
uint8_t* MapHuge(size_t size) { return Map(size); }

void Unmap(uint8_t* memory, size_t /*size*/) { VirtualFree(memory, 0, MEM_RELEASE); }

#else

uint8_t* Map(size_t size) {
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return memory == MAP_FAILED ? nullptr : static_cast<uint8_t*>(memory);
}

// `size` is a multiple of the page size.
uint8_t* MapHuge(size_t size) {
  uint8_t* memory = Map(size + kHugePage);
  if (memory == nullptr) return nullptr;
  const auto address = reinterpret_cast<uintptr_t>(memory);
  const size_t lead = RoundUp(address, kHugePage) - address;
  if (lead > 0) munmap(memory, lead);
  munmap(memory + lead + size, kHugePage - lead);
#ifdef MADV_HUGEPAGE
  madvise(memory + lead, size, MADV_HUGEPAGE);
#endif
  return memory + lead;
}

void Unmap(uint8_t* memory, size_t size) { munmap(memory, size); }

#endif

}  // namespace

Buffer::Buffer(size_t size, Use use) : size_(size) {
  const size_t needed = size + kSlack;
  if (needed < kSmallestMapping) {
    memory_ = {static_cast<uint8_t*>(std::calloc(needed, 1)), Release{0}};
  } else if (use == Use::kWhole && needed >= kWorthAHugePage) {
    const size_t mapped =
        RoundUp(needed, needed % kHugePage >= kWorthAHugePage ? kHugePage : kLargestPage);
    memory_ = {MapHuge(mapped), Release{mapped}};
  } else {
    memory_ = {Map(needed), Release{needed}};
  }
  if (memory_ == nullptr) {
    if (const std::new_handler handler = std::get_new_handler()) handler();
    std::fprintf(stderr, "panecheck: out of memory for a buffer of %zu bytes\n", size);
    std::abort();
  }
}

void Buffer::Release::operator()(uint8_t* memory) const {
  if (mapped == 0) {
    std::free(memory);
  } else {
    Unmap(memory, mapped);
  }
}

}  // namespace panecheck::internal
