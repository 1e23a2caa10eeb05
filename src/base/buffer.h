#ifndef PANECHECK_SRC_BASE_BUFFER_H_
#define PANECHECK_SRC_BASE_BUFFER_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

namespace panecheck::internal {

// Zeroed memory for images. Page faults on new memory cost more than comparing its pixels, so a
// large buffer comes directly from the OS, already zeroed, and is never cleared again.
class Buffer {
 public:
  // This many bytes past the end can be read, so that vector code needs no special last step.
  static constexpr size_t kSlack = 64;

  enum class Use {
    kWhole,   // Every byte will be written: ask for huge pages.
    kSparse,  // Most pages may stay untouched, and those cost nothing.
  };

  Buffer() = default;
  explicit Buffer(size_t size, Use use = Use::kWhole);

  uint8_t* data() { return memory_.get(); }
  const uint8_t* data() const { return memory_.get(); }
  size_t size() const { return size_; }
  std::string_view view() const { return {reinterpret_cast<const char*>(data()), size_}; }

  void Truncate(size_t size) { size_ = size; }

 private:
  struct Release {
    size_t mapped;  // 0 for heap memory.
    void operator()(uint8_t* memory) const;
  };

  std::unique_ptr<uint8_t, Release> memory_{nullptr, Release{0}};
  size_t size_ = 0;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_BUFFER_H_
