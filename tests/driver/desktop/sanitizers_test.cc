// The reading of sanitizers' options and reports, on generated input.

#include "src/driver/desktop/sanitizers.h"

#include <random>

#include "tests/support/support.h"

namespace panecheck::test {
namespace {

std::string NoiseLines(std::mt19937& random) {
  std::string text(random() % 400, ' ');
  for (char& byte : text) byte = random() % 20 == 0 ? '\n' : static_cast<char>(random());
  return text + "\n";
}

TEST(SanitizerTextTest, AReportIsFoundInAnyOutputAndNoiseIsNoReport) {
  const std::vector<std::string> headings = {
      "==41==ERROR: AddressSanitizer: heap-use-after-free on address 0x6020",
      "\x1b[1m\x1b[31m==41==ERROR: LeakSanitizer: detected memory leaks\x1b[0m",
      "WARNING: ThreadSanitizer: data race (pid=41)",
      "==41==WARNING: MemorySanitizer: use-of-uninitialized-value",
      "\x1b[1mledger.cc:3:9:\x1b[1m\x1b[31m runtime error: \x1b[0mdivision by zero",
      "==41== Invalid read of size 4"};
  std::mt19937 random(18);
  for (int round = 0; round < 300; ++round) {
    const std::string before = NoiseLines(random);
    EXPECT_THAT(internal::FindSanitizerReport(before), IsEmpty());
    const std::string end = round % 2 == 0 ? "\n" : "\r\n";
    const std::string text = Cat(before, headings[random() % headings.size()], end, "  #0 main",
                                 end, "SUMMARY: one", end, NoiseLines(random));
    EXPECT_THAT(internal::FindSanitizerReport(text),
                ElementsAre(Not(HasSubstr("\x1b")), HasSubstr("#0 main"), HasSubstr("SUMMARY")));
  }
}

TEST(SanitizerTextTest, TheUsersOptionsComeLastAndTheirLogIsFound) {
  const std::vector<std::string> spellings = {"log_path=/logs/a", "log_path='/logs/a'",
                                              "log_path=\"/logs/a\""};
  const std::vector<std::string> others = {"detect_leaks=0", "suppressions='a:log_path=b'"};
  std::mt19937 random(18);
  for (int round = 0; round < 100; ++round) {
    const char separator = std::string(":, \n")[random() % 4];
    const std::string options = Cat(others[random() % 2], separator, spellings[random() % 3],
                                    separator, others[random() % 2]);
    internal::ProcessSpec spec;
    spec.environment["ASAN_OPTIONS"] = options;
    EXPECT_THAT(internal::ConfigureSanitizers(spec, "/own").prefixes, ElementsAre(Path("/logs/a")));
    EXPECT_THAT(spec.environment["ASAN_OPTIONS"], testing::EndsWith(options));
    EXPECT_THAT(spec.environment["UBSAN_OPTIONS"], Not(HasSubstr("log_path")));
  }
}

}  // namespace
}  // namespace panecheck::test
