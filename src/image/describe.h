// A comparison in words.
#ifndef PANECHECK_SRC_IMAGE_DESCRIBE_H_
#define PANECHECK_SRC_IMAGE_DESCRIBE_H_

#include <functional>
#include <string>

#include "panecheck/comparison.h"

namespace panecheck::internal {

// Names what lies under a box, such as `Edit "Document"`; or gives nothing.
using RegionNamer = std::function<std::string(const Rect&)>;

// A summary and a line for each of the largest regions, indented by two spaces.
std::string DescribeComparison(const Comparison& comparison, const RegionNamer& namer = nullptr);

enum class OptionSyntax { kCpp, kCommandLine };

// One line with the options under which a failed comparison would pass, narrowest first; or
// nothing, if none would.
std::string DescribeWaysToPass(const Image& baseline, const Image& actual,
                               const CompareOptions& options, const Comparison& comparison,
                               OptionSyntax syntax);

// "content_changed", "color_changed", "moved" or "rendering_noise".
std::string_view KindName(ChangeKind kind);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_IMAGE_DESCRIBE_H_
