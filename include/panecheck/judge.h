// Checks that a model decides.
//
// The judge is asked only under --panecheck_llm=record or =live. On replay its recorded verdict
// stands for as long as the screen or the text is the one that it judged. A refusal or a reply that
// is no verdict is an error, and never a "no".
#ifndef PANECHECK_JUDGE_H_
#define PANECHECK_JUDGE_H_

#include <string>
#include <string_view>
#include <vector>

#include "gmock/gmock.h"
#include "panecheck/model.h"
#include "panecheck/screen.h"

// EXPECT_SCREEN_SHOWS(target, claim[, ShowsOptions])
//
// The target is any that EXPECT_SCREEN_MATCHES takes. It is judged once it has stopped changing.
//
//   EXPECT_SCREEN_SHOWS(editor, "the save dialog is open");
#define EXPECT_SCREEN_SHOWS(...) \
  PANECHECK_EXPECT_(::panecheck::internal::CheckShows(PANECHECK_HERE_, __VA_ARGS__))
#define ASSERT_SCREEN_SHOWS(...) \
  PANECHECK_ASSERT_(::panecheck::internal::CheckShows(PANECHECK_HERE_, __VA_ARGS__))

// EXPECT_CHANGE_SHOWS(before, target, claim[, ShowsOptions])
//
//   pc::Image before = canvas.Capture();
//   canvas.Drag({10, 10}, {90, 10});
//   EXPECT_CHANGE_SHOWS(before, canvas, "a horizontal line was drawn");
#define EXPECT_CHANGE_SHOWS(...) \
  PANECHECK_EXPECT_(::panecheck::internal::CheckChangeShows(PANECHECK_HERE_, __VA_ARGS__))
#define ASSERT_CHANGE_SHOWS(...) \
  PANECHECK_ASSERT_(::panecheck::internal::CheckChangeShows(PANECHECK_HERE_, __VA_ARGS__))

namespace panecheck {

struct ShowsOptions {
  // --panecheck_judge, or else --panecheck_model, takes the place of any that is not scripted.
  Model judge = {};
  // What may differ from the judged picture. The judge sees it all the same.
  std::vector<IgnoredRegion> ignore = {};
  Timeout timeout = std::nullopt;
};

// Matches a text of which the judge finds the claim true.
//
//   EXPECT_THAT(trace, pc::HasAnswer(pc::JudgedTrue("it apologises, and offers a refund")));
::testing::Matcher<const std::string&> JudgedTrue(std::string claim, Model judge = {},
                                                  SourceLocation where = Here());

namespace internal {

Verdict CheckShows(SourceLocation where, const ScreenTarget& target, std::string_view claim,
                   const ShowsOptions& options = {});
Verdict CheckChangeShows(SourceLocation where, const Image& before, const ScreenTarget& target,
                         std::string_view claim, const ShowsOptions& options = {});

}  // namespace internal
}  // namespace panecheck

#endif  // PANECHECK_JUDGE_H_
