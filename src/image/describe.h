// Describes a comparison as text.
#ifndef PANECHECK_SRC_IMAGE_DESCRIBE_H_
#define PANECHECK_SRC_IMAGE_DESCRIBE_H_

#include <functional>
#include <string>

#include "panecheck/comparison.h"

namespace panecheck::internal {

// Names the element under a box, such as `Edit "Document"`, or returns an empty string.
using RegionNamer = std::function<std::string(const Rect&)>;

// A summary and a line for each of the largest regions, indented by two spaces.
std::string DescribeComparison(const Comparison& comparison, const RegionNamer& namer = nullptr);

enum class OptionSyntax { kCpp, kCommandLine, kSessionFile };

// The option that ignores these regions.
std::string IgnoreOption(const std::vector<Rect>& regions, OptionSyntax syntax);

// Returns one line with the options that would make a failed comparison pass, narrowest first.
// Returns an empty string if there are none.
std::string DescribeWaysToPass(const Image& baseline, const Image& actual,
                               const CompareOptions& options, const Comparison& comparison,
                               OptionSyntax syntax);

// "content_changed", "color_changed", "moved" or "rendering_noise".
std::string_view KindName(ChangeKind kind);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_IMAGE_DESCRIBE_H_
