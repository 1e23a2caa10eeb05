// The inputs that fuzzing starts from, and each one that has ever shown a fault.

#include "tests/fuzz/parsers.h"
#include "tests/support/support.h"

namespace panecheck::test {
namespace {

class FuzzCasesTest : public testing::TestWithParam<std::string> {};

TEST_P(FuzzCasesTest, KeepTheParsersProperties) {
  const std::vector<Path> files =
      internal::ListFolder(SOURCE_DIR "/tests/fuzz/cases/" + GetParam());
  ASSERT_THAT(files, Not(IsEmpty()));
  for (const Path& file : files) {
    std::cout << file.filename() << std::endl;  // A fault ends this process.
    Parsers().at(GetParam())(*internal::ReadFile(file, 1 << 20));
  }
}

std::vector<std::string> Names() {
  std::vector<std::string> names;
  for (const auto& [name, parser] : Parsers()) names.push_back(name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(Of, FuzzCasesTest, testing::ValuesIn(Names()),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace panecheck::test
