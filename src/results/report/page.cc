#include "src/results/report/page.h"

#include "src/base/percent.h"
#include "src/base/text.h"
#include "src/image/png.h"

namespace panecheck::internal {

// The build compiles in the files of page/.
std::string_view ReportHtml();
std::string_view ReportStyle();
std::string_view ReportScript();

namespace {

std::string UrlPath(const Path& path) { return PercentEncode(path.generic_string(), "/-._~"); }

}  // namespace

UrlMapper RelativeTo(const Path& folder) {
  return [from = Resolved(folder)](const Path& file) {
    return UrlPath(file.lexically_relative(from));
  };
}

std::string FileUrl(const Path& file) {
  const std::string path = PercentEncode(Resolved(file).generic_string(), "/-._~:");
  return (StartsWith(path, "/") ? "file://" : "file:///") + path;
}

std::string EmbeddedAddress(size_t index) { return Cat("#picture-", index); }

absl::StatusOr<std::string> ReportPage(const Json& data, const std::vector<Path>& embedded) {
  std::string page(ReportHtml());
  // Fill the placeholders from last to first, so that inserted text is not searched. Escape "<" so
  // that the data cannot close its element. JSON has "<" only in strings.
  for (const auto& [place, content] :
       {std::pair<std::string_view, std::string>("@SCRIPT@", ReportScript()),
        {"@DATA@", ReplaceAll(DumpLine(data), "<", "\\u003c")},
        {"@STYLE@", std::string(ReportStyle())}}) {
    page.replace(page.find(place), place.size(), content);
  }
  for (size_t i = 0; i < embedded.size(); ++i) {
    PC_ASSIGN_OR_RETURN(const std::string png, ReadFile(embedded[i], kLargestPngFile));
    page += Cat(R"(<script type="text/plain" id=")", EmbeddedAddress(i).substr(1), "\">");
    page += EncodeBase64(png) + "</script>\n";
  }
  return page + "</body>\n</html>\n";
}

}  // namespace panecheck::internal
