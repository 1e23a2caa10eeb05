// Reports a failed test to CI systems, each in its own format.

#ifndef PANECHECK_SRC_RESULTS_REPORTERS_CI_ANNOTATIONS_H_
#define PANECHECK_SRC_RESULTS_REPORTERS_CI_ANNOTATIONS_H_

#include <string>
#include <vector>

#include "src/base/environment.h"
#include "src/results/test_record.h"

namespace panecheck::internal {

// Escapes the markers in a program's or a model's text that ctest, a JUnit reader or GitHub would
// interpret as commands.
std::string EscapeCiMarkers(std::string text);

// The pictures of a failed test that are worth attaching, as full paths.
std::vector<Path> PicturesOf(const TestResult& result);

// Reports a failed test. Under ctest it prints the pictures for CDash and JUnit readers. Under
// GitHub Actions it prints an annotation for each failure, and adds to the job's summary.
void AnnounceFailure(const TestResult& result, std::ostream& out);

// Under GitHub Actions, adds this to the job's summary, as long as that has room.
void AddToJobSummary(const std::string& markdown, const Variables& environment);
std::string SummaryOfFailure(const std::string& test, const std::vector<std::string>& failures);

// For the text or an attribute of XML or HTML.
std::string XmlEscaped(const std::string& text);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_REPORTERS_CI_ANNOTATIONS_H_
