// A server on our own library, with the tools that the official conformance tool looks for.
//
//   fixture_server [http]

#include <iostream>
#include <thread>

#include "src/image/png.h"
#include "src/mcp/http_server.h"

namespace {

namespace pc = panecheck;
using pc::internal::CallContext;
using pc::internal::Json;
using pc::internal::Millis;
using pc::internal::ServedTool;

ServedTool Giving(const char* name, const pc::ToolResult& result) {
  return pc::internal::Served(
      {name, "Gives a fixed result", [result](const Json&) { return result; }});
}

std::vector<ServedTool> Tools() {
  const pc::Content picture = {
      "image", "",
      pc::internal::EncodePng(pc::Image({1, 1}, {255, 0, 0}), pc::internal::PngEffort::kQuick),
      "image/png"};
  const pc::Content resource = {"resource", "Some words", "", "text/plain",
                                "test://embedded-resource"};
  ServedTool slow = Giving("test_tool_with_progress", {});
  slow.run = [](const Json&, const CallContext& context) {
    for (const int done : {0, 50, 100}) {
      context.progress(done, 100);
      std::this_thread::sleep_for(Millis(50));
    }
    return pc::TextResult("Done.");
  };
  const Json echo_schema = {{"type", "object"},
                            {"properties", {{"message", {{"type", "string"}}}}},
                            {"required", {"message"}}};
  return {Giving("test_simple_text", pc::TextResult("Some words")),
          Giving("test_image_content", {{picture}}),
          Giving("test_audio_content", {{{"audio", "", "RIFF....WAVE", "audio/wav"}}}),
          Giving("test_embedded_resource", {{resource}}),
          Giving("test_multiple_content_types", {{{"text", "Some words"}, picture, resource}}),
          Giving("test_error_handling", pc::ErrorResult("It always fails.")),
          slow,
          pc::internal::Served({"echo", "Repeats a message",
                                [](const Json& arguments) {
                                  return pc::TextResult("Echo: " +
                                                        arguments["message"].get<std::string>());
                                },
                                echo_schema})};
}

}  // namespace

int main(int argc, char** /*argv*/) {
  pc::internal::Server server({{"name", "fixture"}, {"version", "1"}}, Tools());
  if (argc == 1) {
    ServeStdio(server);
    return 0;
  }
  std::cerr << ServeHttp(server,
                         {0, "", [](const std::string& url, const std::string& /*reports*/) {
                            std::cout << url << std::endl;
                          }});
  return 1;
}
