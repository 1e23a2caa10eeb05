#ifndef PANECHECK_TESTS_TOOLS_WEB_WEB_TOOLS_TEST_H_
#define PANECHECK_TESTS_TOOLS_WEB_WEB_TOOLS_TEST_H_

#include "tests/support/peers.h"
#include "tests/support/site.h"

namespace panecheck::test {

// A real `panecheck serve` in a folder of the test's own.
class WebToolsTest : public testing::Test {
 protected:
  void Serve(const std::vector<std::string>& flags = {},
             const std::map<std::string, std::string>& environment = {}) {
    std::vector<std::string> command = {PANECHECK_PROGRAM, "serve", "--tools", "web"};
    command.insert(command.end(), flags.begin(), flags.end());
    client_ = std::make_unique<McpHarness>();
    client_->Connect(StdioServer(
        command, {.timeout = 2min, .environment = environment, .working_folder = folder_.path()}));
  }

  json Result(const std::string& tool, const json& arguments) {
    if (client_ == nullptr) Serve();
    return client_->CallTool(tool, arguments).structured;
  }
  json Use(const std::string& tool, const json& arguments, SourceLocation where = Here()) {
    json result = Result(tool, arguments);
    if (result["ok"] != true) ADD_FAILURE_AT(where.file, where.line) << result;
    return result;
  }
  // "errorCode: error hint"
  std::string Refusal(const std::string& tool, const json& arguments) {
    const json result = Result(tool, arguments);
    return result.value("ok", true) ? result.dump()
                                    : Cat(result.value("errorCode", ""), ": ",
                                          result.value("error", ""), " ", result.value("hint", ""));
  }

  static json With(json base, const json& more) {
    if (!more.is_null()) base.update(more);
    return base;
  }
  json Capture(const std::string& url, const json& more = nullptr, SourceLocation where = Here()) {
    return Use("screenshot_capture", With({{"url", url}, {"name", "shot"}}, more), where);
  }
  std::string RefusedCapture(const std::string& url, const json& more = nullptr) {
    return Refusal("screenshot_capture", With({{"url", url}, {"name", "shot"}}, more));
  }

  Finished Run(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), PANECHECK_PROGRAM);
    return RunProgram(arguments, folder_.path());
  }

  TempFolder folder_;
  Site site_;
  std::unique_ptr<McpHarness> client_;
};

}  // namespace panecheck::test

#endif  // PANECHECK_TESTS_TOOLS_WEB_WEB_TOOLS_TEST_H_
