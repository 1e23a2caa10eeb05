// Memory and descriptors stay flat over ENDURANCE_COUNT calls or checks in one process.

#include <fstream>

#include "panecheck/tools.h"
#include "src/base/process.h"
#include "tests/support/processes.h"
#include "tests/support/support.h"

namespace panecheck::test {
namespace {

struct Usage {
  int64_t kilobytes = 0;
  size_t descriptors = 0;
};

Usage UsageOf(int pid) {
  Usage usage = {0, internal::ListFolder(Cat("/proc/", pid, "/fd")).size()};
  std::ifstream status(Cat("/proc/", pid, "/status"));
  for (std::string word; status >> word && word != "VmRSS:";) {
  }
  status >> usage.kilobytes;
  return usage;
}

// The first fifth fills caches and lists of a limited length.
void ExpectFlat(const std::vector<int>& processes, const std::function<void(int)>& step) {
  const std::string setting = internal::GetVariable("ENDURANCE_COUNT");
  const int count = setting.empty() ? 500 : std::stoi(setting);
  std::map<int, Usage> early;
  for (int i = 0; i < count && !testing::Test::HasFailure(); ++i) {
    step(i);
    if (i != count / 5) continue;
    for (const int pid : processes) early[pid] = UsageOf(pid);
  }
  for (const auto& [pid, before] : early) {
    const Usage after = UsageOf(pid);
    std::cout << internal::ProcessName(pid) << ": " << before.kilobytes << " kB and "
              << before.descriptors << " descriptors after " << count / 5 << ", " << after.kilobytes
              << " kB and " << after.descriptors << " after " << count << std::endl;
    EXPECT_EQ(after.descriptors, before.descriptors);
    // A sanitizer holds freed memory back.
    if (std::string_view(CXX_FLAGS).find("sanitize") != std::string_view::npos) continue;
    EXPECT_LT(after.kilobytes - before.kilobytes, 2048);
  }
}

TEST(EnduranceTest, ToolCallsLeaveClientAndServerFlat) {
  McpHarness harness;
  harness.Connect(StdioServer({PANECHECK_PROGRAM, "serve", "--tools", "desktop"}));
  const nlohmann::json window = nlohmann::json::parse(
      harness.CallTool("app", {{"programPath", PROBE}}).result)["window"]["handle"];
  const std::vector<std::pair<const char*, nlohmann::json>> calls = {
      {"window_management", {{"action", "list"}}},
      {"ui_find", {{"windowHandle", window}, {"controlType", "Edit"}}},
      {"ui_read", {{"windowHandle", window}, {"controlType", "Edit"}}},
      {"mouse_control", {{"action", "get_position"}}}};
  const int self = internal::OwnProcessId();
  ExpectFlat({self, DescendantsCalled(self, "panecheck-full").at(0)}, [&](int i) {
    const auto& [tool, arguments] = calls[static_cast<size_t>(i) % calls.size()];
    ASSERT_THAT(harness.CallTool(tool, arguments), HasOutcome(CallOutcome::kSuccess));
  });
}

TEST(EnduranceTest, ScreenChecksLeaveTestAndXServerFlat) {
  Desktop desktop;
  const Area canvas = desktop.Launch({PROBE}).Region({0, 100, 400, 200});
  WritePng(canvas.Capture(), BINARY_DIR
           "/tests/trust/baselines/EnduranceTest/ScreenChecksLeaveTestAndXServerFlat/canvas.png");
  const int self = internal::OwnProcessId();
  ExpectFlat({self, DescendantsCalled(self, "Xvfb").at(0)},
             [&](int) { ASSERT_SCREEN_MATCHES(canvas, "canvas"); });
}

}  // namespace
}  // namespace panecheck::test
