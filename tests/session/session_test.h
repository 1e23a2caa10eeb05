// Session files through the panecheck program.
#ifndef PANECHECK_TESTS_SESSION_SESSION_TEST_H_
#define PANECHECK_TESTS_SESSION_SESSION_TEST_H_

#include "tests/support/peers.h"

namespace panecheck::test {

class SessionTest : public testing::Test {
 protected:
  // The first line of a file whose agent has the notes server.
  static std::string WithNotes() {
    return Cat("servers: [",
               json{{"name", "notes"},
                    {"type", "stdio"},
                    {"command", "node"},
                    {"args", PeerCommand("notes_server.js")[1]}},
               "]\n");
  }

  Finished Panecheck(std::vector<std::string> arguments,
                     const internal::Variables& more = {}) const {
    arguments.insert(arguments.begin(), PANECHECK_PROGRAM);
    return RunProgram(arguments, folder_.path(), more);
  }

  // Runs a.yaml. Its JSON report is then in `report_`, and its folder in `results_`.
  Finished Run(const std::string& yaml, std::vector<std::string> arguments = {},
               const internal::Variables& more = {}) {
    folder_.Write("a.yaml", yaml);
    arguments.insert(arguments.begin(), "a.yaml");
    return RunWith(std::move(arguments), more);
  }

  Finished RunWith(std::vector<std::string> arguments, const internal::Variables& more = {}) {
    const Path results = folder_ / Cat("results-", ++runs_);
    arguments.insert(arguments.begin(), {"run", "--results", results});
    const Finished run = Panecheck(arguments, more);
    results_ = internal::IsFolder(results) ? internal::ListFolder(results)[0] : Path();
    report_ = results_.empty()
                  ? json()
                  : json::parse(folder_.Read(results_ / "sessions.json"), nullptr, false);
    return run;
  }

  const json& Step(size_t index, size_t session = 0) const {
    return report_.at("sessions").at(session).at("steps").at(index);
  }

  std::vector<int> FailedLines() const {
    std::vector<int> lines;
    for (const json& session : report_.at("sessions")) {
      for (const json& step : session.at("steps")) {
        for (const json& failure : step.at("failures")) lines.push_back(failure.at("line"));
      }
    }
    return lines;
  }

  static std::vector<int> LinesWith(const std::string& text, const std::string& mark) {
    std::vector<int> lines;
    int number = 0;
    for (const std::string& line : internal::Split(text, '\n')) {
      ++number;
      if (line.find(mark) != std::string::npos) lines.push_back(number);
    }
    return lines;
  }

  // Exactly the lines that end in "# no" must fail.
  void ExpectMarkedLinesFail(const std::string& yaml,
                             const std::vector<std::string>& arguments = {}) {
    const Finished run = Run(yaml, arguments);
    ASSERT_EQ(run.code, 1) << run.output;
    EXPECT_EQ(FailedLines(), LinesWith(yaml, "# no")) << run.output;
  }

  TempFolder folder_;
  Path results_;
  json report_;

 private:
  int runs_ = 0;
};

}  // namespace panecheck::test

#endif  // PANECHECK_TESTS_SESSION_SESSION_TEST_H_
