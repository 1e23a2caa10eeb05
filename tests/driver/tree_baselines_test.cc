// Elements in checks against baselines, through a real test program.

#include "tests/support/support.h"

namespace panecheck::test {
namespace {

class ElementBaselinesTest : public testing::Test {
 protected:
  static constexpr const char* kTree = "base/Form/Tree/form.tree.txt";

  // `name` is what the test types into the form.
  Finished Run(const std::string& test, const std::string& name, const char* update = "0") {
    return RunProgram({SAMPLE_SUITE, "--gtest_filter=Form." + test, "--panecheck_baselines=base",
                       "--panecheck_results=results"},
                      folder_.path(), {{"SAMPLE_NAME", name}, {"PANECHECK_UPDATE", update}});
  }

  TempFolder folder_;
};

TEST_F(ElementBaselinesTest, ATreeIsRecordedComparedByLineAndAccepted) {
  EXPECT_THAT(Run("Tree", "Ada").output, HasSubstr("Tree has no baseline \"form\""));
  ASSERT_EQ(Run("Tree", "Ada", "1").code, 0);
  EXPECT_THAT(folder_.Read(kTree),
              AllOf(testing::StartsWith("# panecheck tree 1\nWindow \"Form\"\n"),
                    HasSubstr("      Edit \"Name:\" text=\"Ada\"\n"),
                    HasSubstr("      Slider [ignored]\n")));
  const Finished changed = Run("Tree", "");
  EXPECT_EQ(changed.code, 1);
  EXPECT_THAT(changed.output, AllOf(HasSubstr("-       Button \"Submit\"\n"),
                                    HasSubstr("+       Button \"Submit\" [disabled]\n")));
  EXPECT_EQ(
      RunProgram({PANECHECK_PROGRAM, "accept", "results", "--baselines", "base"}, folder_.path())
          .code,
      0);
  EXPECT_EQ(Run("Tree", "").code, 0);
}

TEST_F(ElementBaselinesTest, ATreeFileReadsAsEditorsSaveItButNotInALaterFormat) {
  ASSERT_EQ(Run("Tree", "Ada", "1").code, 0);
  const std::string clean = folder_.Read(kTree);
  folder_.Write(kTree,
                "\xEF\xBB\xBF" + internal::ReplaceAll(clean, "\n", " \r\n") + "\r\n# A remark");
  EXPECT_EQ(Run("Tree", "Ada").code, 0);
  folder_.Write(kTree, internal::ReplaceAll(clean, "tree 1", "tree 2"));
  EXPECT_THAT(Run("Tree", "Ada").output, HasSubstr("has format \"2\""));
}

TEST_F(ElementBaselinesTest, AScreenFailureNamesTheElementAndALocatorCanBeIgnored) {
  ASSERT_EQ(Run("Screens", "Ada", "1").code, 0);
  const Finished changed = Run("Screens", "Eve");
  EXPECT_THAT(
      changed.output,
      AllOf(HasSubstr("baseline \"window\" (window \"Form\""), HasSubstr(", in Edit \"Name:\"\n"),
            HasSubstr("baseline \"field\" (Find(pc::Role::kEdit, \"Name\")"),
            Not(HasSubstr("\"without_field\"")), Not(HasSubstr("\"button\""))));
}

}  // namespace
}  // namespace panecheck::test
