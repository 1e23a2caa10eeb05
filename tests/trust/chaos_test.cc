// Kills a test, or a process that it needs, at a random moment while it replaces what it has
// stored; or lets its disk fill up. CHAOS_ROUNDS says how often, and CHAOS_SEED repeats the
// choices.

#include <csignal>
#include <nlohmann/json.hpp>
#include <random>
#include <thread>

#include "src/base/process.h"
#include "tests/support/processes.h"
#include "tests/support/support.h"

namespace panecheck::test {
namespace {

using internal::Deadline;
using Contents = std::map<std::string, std::string>;

int Setting(const char* name, int usual) {
  const std::string text = internal::GetVariable(name);
  return text.empty() ? usual : std::stoi(text);
}

struct Harm {
  const char* name;
  const char* test;
  const char* process;  // Empty for the test, or the accept, itself.
  const char* cause;    // What a failure must then say, as a regular expression.
};

void PrintTo(const Harm& harm, std::ostream* out) { *out << harm.name; }

class ChaosTest : public testing::TestWithParam<Harm> {
 protected:
  // Stores both versions undisturbed, and so also learns how long that takes.
  void SetUp() override {
    std::cout << "CHAOS_SEED=" << seed_ << std::endl;
    folder_.Write("script.json", R"({"turns": [{"tool": "test_image_content"},
        {"tool": "test_tool_with_progress"}, {"tool": "test_tool_with_progress"}, {"text": "Done."}]})");
    const Finished first = Run(Victim("--panecheck_update=all"), "1");
    ASSERT_EQ(first.code, 0) << first.output;
    old_ = Stored();
    Reset();
    const Deadline stopwatch(0s);
    const Finished run = Run(Change(), "2");
    ASSERT_EQ(run.code, 0) << run.output;
    duration_ = stopwatch.elapsed();
    new_ = Stored();
    ASSERT_NE(old_, new_);
  }

  bool accepts() const { return std::string_view(GetParam().name).ends_with("Accept"); }

  std::vector<std::string> Victim(const char* update) const {
    return {VICTIM,
            Cat("--gtest_filter=*", GetParam().test),
            update,
            "--panecheck_llm=record",
            "--panecheck_model=script:script.json",
            "--panecheck_baselines=disk/baselines",
            "--panecheck_results=disk/results"};
  }

  std::vector<std::string> Change() const {
    if (!accepts()) return Victim("--panecheck_update=all");
    return {PANECHECK_PROGRAM, "accept", "disk/results", "--baselines", "disk/baselines"};
  }

  Finished Run(const std::vector<std::string>& command, const char* version) const {
    return RunProgram(command, folder_.path(), {{"VERSION", version}});
  }

  void Reset() const {
    ASSERT_EQ(internal::RemoveTree(folder_ / "disk"), absl::OkStatus());
    for (const auto& [name, content] : old_) folder_.Write("disk/baselines/" + name, content);
    if (accepts()) Run(Victim("--panecheck_update=0"), "2");
  }

  // Times differ from one recording to the next.
  Contents Stored() const {
    Contents contents;
    for (const std::string& name : folder_.Files("disk/baselines")) {
      std::string& content = contents[name] = folder_.Read("disk/baselines/" + name);
      if (!name.ends_with(".json")) continue;
      const auto keep = [](int, auto, nlohmann::json& part) { return part != "ms"; };
      content = nlohmann::json::parse(content, keep, false).dump();
    }
    return contents;
  }

  // What the harm has left must be whole, must open, and must give way to the next attempt.
  void ExpectWholeFiles() const {
    Contents now = Stored();
    for (const auto& [name, content] : old_)
      EXPECT_TRUE(now[name] == content || now[name] == new_.at(name))
          << name << " is neither old nor new";
    for (const std::string& name : folder_.Files("disk/results")) {
      EXPECT_TRUE(!name.ends_with(".json") ||
                  nlohmann::json::accept(folder_.Read("disk/results/" + name)))
          << name;
    }
    const Finished report =
        Run({PANECHECK_PROGRAM, "report", "disk/results", "--out", "report.html"}, "");
    EXPECT_TRUE(report.code == 0 || report.code == 1 || report.code == 2) << report.output;
    if (now == new_) return;
    const Finished again = Run(Change(), "2");
    EXPECT_EQ(again.code, 0) << again.output;
    EXPECT_TRUE(Stored() == new_) << testing::PrintToString(folder_.Files("disk/baselines"));
  }

  TempFolder folder_;
  const int seed_ = Setting("CHAOS_SEED", static_cast<int>(std::random_device()() >> 1));
  std::mt19937 random_{static_cast<unsigned>(seed_)};
  Contents old_;
  Contents new_;
  std::chrono::milliseconds duration_{0};
};

class KillTest : public ChaosTest {};

TEST_P(KillTest, EndsInAClearFailureWithWholeFilesAndNothingLeft) {
  const Harm& harm = GetParam();
  int failures = 0;
  const int rounds = Setting("CHAOS_ROUNDS", 1);
  for (int round = 0; round < rounds && !HasFailure(); ++round) {
    Reset();
    const TempFolder temporary;
    internal::ProcessSpec spec;
    spec.command = Change();
    spec.environment = CleanEnvironment({{"VERSION", "2"}, {"TMPDIR", temporary.path()}});
    spec.working_folder = folder_.path();
    const auto victim = *internal::Process::Start(spec);
    const auto moment =
        std::chrono::microseconds(random_() % static_cast<unsigned>(duration_.count() * 1000 + 1));
    std::this_thread::sleep_for(moment);
    std::vector<int> targets;
    while (targets.empty() && !victim->WaitForExit(Deadline(1ms)))
      targets = *harm.process == 0 ? std::vector{victim->pid()}
                                   : DescendantsCalled(victim->pid(), harm.process);
    if (!targets.empty()) kill(targets[random_() % targets.size()], SIGKILL);

    const std::optional<ExitStatus> end = victim->WaitForExit(Deadline(1min));
    const std::string output = victim->Output();
    SCOPED_TRACE(Cat("Killed after ", moment.count() / 1000, " ms. Its output:\n", output));
    ASSERT_TRUE(end) << "It hangs.";
    failures += end->code == 0 ? 0 : 1;
    if (*harm.process != 0 && end->code != 0) {
      EXPECT_EQ(end->code, 1) << *end;
      EXPECT_THAT(output, AllOf(HasSubstr(": Failure"), testing::ContainsRegex(harm.cause)));
    }
    // A pass must not be a lie.
    EXPECT_TRUE(end->code != 0 || Stored() == new_);
    EXPECT_EVENTUALLY(victim->finished(), true, {.timeout = 30s});
    EXPECT_THAT(internal::ListFolder(temporary.path()), IsEmpty());
    ExpectWholeFiles();
  }
  std::cout << failures << " of " << rounds << " were cut short." << std::endl;
}

const auto kName = [](const auto& info) { return info.param.name; };

INSTANTIATE_TEST_SUITE_P(
    Of, KillTest,
    testing::Values(Harm{"TheTestOnADesktop", "Desktop", "", ""},
                    Harm{"TheTestOnAPage", "Page", "", ""}, Harm{"AnUpdate", "Pictures", "", ""},
                    Harm{"ARecording", "Agent", "", ""}, Harm{"AnAccept", "Pictures", "", ""},
                    Harm{"TheProgram", "Desktop", "form_gtk3", "form_gtk3 was killed by signal 9"},
                    Harm{"TheXServer", "Desktop", "Xvfb", "Xvfb was killed by signal 9"},
                    Harm{"TheWindowManager", "Desktop", "openbox",
                         "window manager has died|openbox was killed"},
                    Harm{"TheBus", "Desktop", "dbus-daemon", "dbus-daemon was killed by signal 9"},
                    Harm{"APartOfTheBrowser", "Page", "chromium",
                         "killed by signal|crashed|browser has"},
                    Harm{"TheMcpServer", "Agent", "fixture_server", "killed by signal 9"}),
    kName);

class FullDiskTest : public ChaosTest {};

// The disk is a small tmpfs in a mount namespace of its own. What is on it is copied out
// afterwards.
TEST_P(FullDiskTest, IsNamedAndLeavesWholeFiles) {
  constexpr const char* kScript = R"(
    mv disk before && mkdir disk && mount -t tmpfs -o size=4m none disk && cp -r before/. disk || exit 99
    head -c "$1" /dev/zero >disk/room; shift
    cat /dev/zero >disk/ballast 2>/dev/null; rm disk/room
    "$@"; status=$?
    rm -r before disk/ballast && cp -r disk after && exit $status)";
  if (RunProgram({"unshare", "--map-root-user", "--mount", "true"}).code != 0)
    GTEST_SKIP() << "This system allows no user namespaces.";
  int failures = 0;
  const int rounds = Setting("CHAOS_ROUNDS", 1);
  for (int round = 0; round < rounds && !HasFailure(); ++round) {
    Reset();
    std::vector<std::string> command = {
        "unshare", "--map-root-user", "--mount", "sh",
        "-c",      kScript,           "sh",      Cat(round == 0 ? 0 : random_() % 8 * 4096)};
    for (const std::string& word : Change()) command.push_back(word);
    const Finished run = Run(command, "2");
    SCOPED_TRACE(run.output);
    std::filesystem::rename(folder_ / "after", folder_ / "disk");
    failures += run.code == 0 ? 0 : 1;
    if (run.code != 0) {
      EXPECT_THAT(run.code, testing::AnyOf(1, 2));
      EXPECT_THAT(run.output, HasSubstr("No space left on device"));
    }
    EXPECT_TRUE(run.code != 0 || Stored() == new_);
    ExpectWholeFiles();
  }
  EXPECT_GT(failures, 0);
  std::cout << failures << " of " << rounds << " were cut short." << std::endl;
}

INSTANTIATE_TEST_SUITE_P(During, FullDiskTest,
                         testing::Values(Harm{"AnUpdate", "Pictures", "", ""},
                                         Harm{"ARecording", "Agent", "", ""},
                                         Harm{"AnAccept", "Pictures", "", ""}),
                         kName);

}  // namespace
}  // namespace panecheck::test
