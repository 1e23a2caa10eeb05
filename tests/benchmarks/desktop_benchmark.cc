// Our side of desktop_benchmark.py. It is a test program since screen checks belong to tests.

#include <algorithm>
#include <iostream>

#include "panecheck/desktop.h"
#include "src/base/deadline.h"
#include "src/image/png.h"
#include "tests/support/support.h"

namespace panecheck::test {
namespace {

double Milliseconds(const std::function<void()>& work) {
  const auto start = internal::Clock::now();
  work();
  return std::chrono::duration<double, std::milli>(internal::Clock::now() - start).count();
}

std::string Median(std::vector<double> times) {
  std::sort(times.begin(), times.end());
  return internal::FormatFixed(times[times.size() / 2], 3);
}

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
  std::vector<double> checks;
  std::vector<double> decodes;
  for (int round = 0; round < 41; ++round) {
    const std::string png = internal::ReadFile(folder / "first.png", 1 << 24).value();
    ASSERT_TRUE(internal::WriteFile(folder / Cat(round, ".png"), png).ok());
    checks.push_back(Milliseconds([&] { EXPECT_SCREEN_MATCHES(desktop(), Cat(round)); }));
    decodes.push_back(Milliseconds([&] { EXPECT_TRUE(internal::DecodePngWithLibpng(png).ok()); }));
  }
  std::cout << "milliseconds " << Median(checks) << " " << Median(decodes) << std::endl;
}

}  // namespace
}  // namespace panecheck::test
