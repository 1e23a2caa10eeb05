// Our side of desktop_benchmark.py. It is a test program since screen checks belong to tests.

#include <iostream>

#include "panecheck/desktop.h"
#include "src/image/png.h"
#include "tests/benchmarks/stopwatch.h"
#include "tests/support/support.h"

namespace panecheck::test {
namespace {

class Benchmark : public DesktopTest {};

TEST_F(Benchmark, EndToEnd) {
  const Window editor = Launch({"mousepad"});
  editor.Type("The quick brown fox jumps over the lazy dog.");
  EXPECT_SCREEN_MATCHES(editor, "typed");
}

// Each check reads a baseline that this process has not read before.
TEST_F(Benchmark, PassingCheck) {
  const Window editor = Launch({"mousepad", SOURCE_DIR "/src/base/process.cc"});
  editor.Maximize();
  EXPECT_SCREEN_MATCHES(desktop(), "first");
  const Path folder = Path(internal::GetVariable("PANECHECK_BASELINES")) / "Benchmark/PassingCheck";
  constexpr int kRounds = 41;
  const std::string png = internal::ReadFile(folder / "first.png", 1 << 24).value();
  for (int round = 0; round < kRounds; ++round) {
    ASSERT_TRUE(internal::WriteFile(folder / Cat(round, ".png"), png).ok());
  }
  int round = 0;
  const double check =
      MedianMilliseconds(kRounds, [&] { EXPECT_SCREEN_MATCHES(desktop(), Cat(round++)); });
  const double decode =
      MedianMilliseconds(kRounds, [&] { EXPECT_TRUE(internal::DecodePngWithLibpng(png).ok()); });
  std::cout << "milliseconds " << check << " " << decode << std::endl;
}

}  // namespace
}  // namespace panecheck::test
