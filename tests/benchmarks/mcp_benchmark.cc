// Our MCP client, replay and server, each beside the official TypeScript one.

#include "src/base/piped_process.h"
#include "tests/benchmarks/stopwatch.h"
#include "tests/support/peers.h"

namespace panecheck::test {
namespace {

using internal::Deadline;
using internal::FormatFixed;

constexpr int kCalls = 5000;
constexpr int kRounds = 7;

double Median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

// After as many again, to warm up.
double MillisecondsForCalls(const std::function<void()>& call) {
  const auto all = [&] {
    for (int i = 0; i < kCalls; ++i) call();
  };
  all();
  return MedianMilliseconds(1, all);
}

TEST(Client, CallsPerSecond) {
  std::map<std::string, std::vector<double>> rates;
  for (int round = 0; round < kRounds; ++round) {
    for (const char* peer : {"sdk1", "sdk2"}) {
      const std::vector<std::string> server = PeerCommand("server-everything");
      rates[peer].push_back(std::stod(
          RunProgram(PeerCommand("call_rate.js", {peer, Cat(kCalls), server[0], server[1]}))
              .output));
    }
    McpHarness harness;
    harness.Connect(Everything());
    const json arguments = {{"message", "hello"}};
    rates["panecheck"].push_back(1000 * kCalls / MillisecondsForCalls([&] {
                                   ASSERT_EQ(harness.CallTool("echo", arguments).result,
                                             "Echo: hello");
                                 }));
  }
  for (const auto& [name, all] : rates) {
    std::cout << Cat("| ", name, " | ", FormatFixed(Median(all), 0), " calls/s | ",
                     FormatFixed(Median(rates["panecheck"]) / Median(all), 2), " |\n");
  }
}

using Replay = AgentRunTest;

// All but the server's answers: reading the recording, rebinding, checking and comparing.
TEST_F(Replay, OwnTimePerCall) {
  constexpr int kPairs = 500;
  std::vector<ScriptedTurn> script;
  for (int i = 0; i < kPairs; ++i) {
    script.push_back(Calls("create_note",
                           {{"text", Cat("Note ", i, " is about as long as a line of text is.")}}));
    script.push_back(Calls("read_note", {{"noteId", FromResult("create_note", "id")}}));
  }
  script.push_back(Says("Done."));
  std::vector<double> own;
  for (int round = 0; round <= kRounds; ++round) {
    const Outcome outcome =
        RunInMode(round == 0 ? Mode::kRecord : Mode::kReplay, [&](McpHarness& harness) {
          if (round == 0) harness.UseModel(ScriptedModel(script));
          harness.Connect(Notes({{"NOTES_FIRST_ID", Cat(1 + 7 * round)}}));
          Trace trace;
          double milliseconds = MedianMilliseconds(
              1, [&] { trace = harness.Ask("Go", {.max_rounds = 2 * kPairs + 1}); });
          for (const ToolCall& call : trace.calls)
            milliseconds -= static_cast<double>(call.duration->count()) / 1000;
          if (round > 0) own.push_back(milliseconds / (2 * kPairs));
        });
    ASSERT_EQ(outcome.message, "");
  }
  std::cout << "A replay adds " << FormatFixed(Median(own), 3) << " ms to each call.\n";
}

// The client is the same for all: it writes a line, and reads one.
class LineClient {
 public:
  explicit LineClient(const std::vector<std::string>& command) {
    internal::ProcessSpec spec;
    spec.command = command;
    spec.environment = CleanEnvironment();
    server_ = internal::PipedProcess::Start(spec).value();
    Exchange(
        R"({"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"b","version":"1"}}})"
        "\n");
  }

  void Exchange(const std::string& line) {
    const Deadline deadline(30s);
    server_->output().clear();
    server_->Write(line, deadline);
    while (!internal::EndsWith(server_->output(), "\n")) ASSERT_TRUE(server_->Read(deadline));
    ASSERT_EQ(server_->output().find("rror"), std::string::npos);
  }

 private:
  std::unique_ptr<internal::PipedProcess> server_;
};

TEST(Server, StartAndTrivialCall) {
  const json echo = {{"name", "echo"}, {"arguments", {{"message", "hello"}}}};
  const std::vector<std::tuple<std::string, std::vector<std::string>, json>> servers = {
      {"panecheck serve, release_all",
       {PANECHECK_PROGRAM, "serve"},
       {{"name", "keyboard_control"}, {"arguments", {{"action", "release_all"}}}}},
      {"2.x SDK, echo", PeerCommand("echo_server.js"), echo},
      {"server-everything, echo", PeerCommand("server-everything"), echo},
      {"cat, which is the cost of the pipes alone", {"cat"}, echo}};
  std::vector<std::vector<double>> starts(servers.size());
  std::vector<std::vector<double>> calls(servers.size());
  for (int round = 0; round < kRounds; ++round) {
    for (size_t i = 0; i < servers.size(); ++i) {
      std::optional<LineClient> client;
      starts[i].push_back(MedianMilliseconds(1, [&] { client.emplace(std::get<1>(servers[i])); }));
      const std::string line = json{{"jsonrpc", "2.0"},
                                    {"id", 1},
                                    {"method", "tools/call"},
                                    {"params", std::get<2>(servers[i])}}
                                   .dump() +
                               "\n";
      calls[i].push_back(1000 * MillisecondsForCalls([&] { client->Exchange(line); }) / kCalls);
    }
  }
  for (size_t i = 0; i < servers.size(); ++i) {
    std::cout << Cat("| ", std::get<0>(servers[i]), " | start ", FormatFixed(Median(starts[i]), 1),
                     " ms | ", FormatFixed(Median(starts[i]) / Median(starts[0]), 1), " | call ",
                     FormatFixed(Median(calls[i]), 1), " us | ",
                     FormatFixed(Median(calls[i]) / Median(calls[0]), 1), " |\n");
  }
}

}  // namespace
}  // namespace panecheck::test
