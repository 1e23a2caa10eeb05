#include "tests/apps/memory_bugs.h"

#include <climits>
#include <thread>

// NOLINTBEGIN: these are bugs on purpose.
namespace {

volatile int shared = INT_MAX;

void WriteThroughNull() {
  int* volatile nowhere = nullptr;
  *nowhere = 1;
}

void ReadAfterFree() {
  int* volatile number = new int(1);
  delete number;
  shared = *number;
}

void LoseMemory() {
  static char* volatile latest = nullptr;
  for (int i = 0; i < 10; ++i) latest = new char[12345];
  latest[0] = 1;
}

void Race() {
  std::thread other([] { shared = 1; });
  shared = 2;
  other.join();
}

int Recurse(int depth) { return shared == 0 ? 0 : Recurse(depth + 1) + shared % 2; }

}  // namespace

void RunMemoryBug(const std::string& name) {
  if (name == "crash") WriteThroughNull();
  if (name == "thread-crash") std::thread(WriteThroughNull).join();
  if (name == "recursion") Recurse(0);
  if (name == "use-after-free") ReadAfterFree();
  if (name == "overflow") shared = shared + 1;
  if (name == "leak") LoseMemory();
  if (name == "race") Race();
}
// NOLINTEND
