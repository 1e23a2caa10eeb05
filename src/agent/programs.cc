#include "src/agent/programs.h"

#include <re2/re2.h>

#include <deque>

#include "src/agent/logs/read_log.h"
#include "src/agent/recording/steps.h"
#include "src/base/piped_process.h"
#include "src/base/scratch_folder.h"
#include "src/base/secrets.h"
#include "src/base/system.h"
#include "src/mcp/schema.h"

namespace panecheck::internal {
namespace {

constexpr size_t kLargestOutput = size_t{512} << 20;

// The description of a server that is passed to the agent program.
struct ServerDescription {
  std::string id;  // Random, so that it cannot clash with the user's own servers.
  const ServerSpec* spec;
  std::vector<std::string> tools = {};
  std::vector<std::string> hidden_tools = {};
  Json environment = Json::object();  // Secrets go in the program's environment instead.
  std::vector<std::string> secret_variables = {};
  std::map<std::string, std::string> header_variables = {};
};

struct Launch {
  std::vector<std::string> arguments;
  std::string input;
  Variables environment = {};
};

// Returns the MCP configuration in the format that Copilot CLI and Claude Code share.
std::string McpConfig(const std::vector<ServerDescription>& servers, bool with_tools) {
  Json config = {{"mcpServers", Json::object()}};
  for (const ServerDescription& server : servers) {
    const ServerSpec& spec = *server.spec;
    Json& entry = config["mcpServers"][server.id];
    if (with_tools) entry["tools"] = server.tools;
    if (spec.kind != ServerSpec::kStdio) {
      entry["type"] = spec.kind == ServerSpec::kSse ? "sse" : "http";
      entry["url"] = spec.url;
      for (const auto& [name, variable] : server.header_variables)
        entry["headers"][name] = Cat("${", variable, "}");
      continue;
    }
    entry["type"] = "stdio";
    entry["command"] = spec.command[0];
    entry["args"] = std::vector(spec.command.begin() + 1, spec.command.end());
    entry["env"] = server.environment;
    for (const std::string& name : server.secret_variables)
      entry["env"][name] = Cat("${", name, "}");
  }
  return DumpLine(config);
}

Launch LaunchOfCopilot(const std::vector<ServerDescription>& servers, const std::string& system,
                       const std::string& prompt) {
  Launch launch = {{"--prompt=" + (system.empty() ? prompt : Cat(system, "\n\n", prompt)),
                    "--output-format=json", "--disable-builtin-mcps", "--no-ask-user",
                    "--no-auto-update", "--additional-mcp-config=" + McpConfig(servers, true)},
                   ""};
  for (const ServerDescription& server : servers)
    launch.arguments.push_back("--allow-tool=" + server.id);
  return launch;
}

Launch LaunchOfClaude(const std::vector<ServerDescription>& servers, const std::string& system,
                      const std::string& prompt) {
  Launch launch = {
      {"--print", "--verbose", "--output-format=stream-json", "--no-session-persistence",
       "--strict-mcp-config", "--mcp-config=" + McpConfig(servers, false)},
      prompt};
  if (!system.empty()) launch.arguments.push_back("--append-system-prompt=" + system);
  for (const auto& [option, list] :
       {std::pair("--allowedTools=", &ServerDescription::tools),
        std::pair("--disallowedTools=", &ServerDescription::hidden_tools)}) {
    std::vector<std::string> tools;
    for (const ServerDescription& server : servers) {
      for (std::string tool : server.*list) {
        RE2::GlobalReplace(&tool, R"([^\w-])", "_");
        tools.push_back(Cat("mcp__", server.id, "__", tool));
      }
    }
    if (!tools.empty()) launch.arguments.push_back(option + Join(tools, ","));
  }
  // Searching for tools would add calls and lower the agent's efficiency score.
  launch.environment["ENABLE_TOOL_SEARCH"] = "false";
  return launch;
}

// Codex settings are TOML, which writes strings and lists as JSON does.
Launch LaunchOfCodex(const std::vector<ServerDescription>& servers, const std::string& system,
                     const std::string& prompt) {
  Launch launch = {{"exec", "--json", "--skip-git-repo-check", "--ephemeral"}, prompt};
  if (!system.empty())
    launch.arguments.push_back("--config=developer_instructions=" + DumpLine(system));
  for (const ServerDescription& server : servers) {
    const auto set = [&](const char* key, const Json& value) {
      std::vector<std::string> members;
      for (const auto& [name, member] : MembersOf(value))
        members.push_back(Cat(DumpLine(name), "=", DumpLine(member)));
      launch.arguments.push_back(
          Cat("--config=mcp_servers.", server.id, ".", key, "=",
              value.is_object() ? Cat("{", Join(members, ","), "}") : DumpLine(value)));
    };
    const ServerSpec& spec = *server.spec;
    if (spec.kind == ServerSpec::kStdio) {
      set("command", spec.command[0]);
      set("args", std::vector(spec.command.begin() + 1, spec.command.end()));
      set("env", server.environment);
      set("env_vars", server.secret_variables);
    } else {
      set("url", spec.url);
      set("env_http_headers", server.header_variables);
    }
    set("enabled_tools", server.tools);
    set("required", true);
    set("default_tools_approval_mode", "approve");
  }
  return launch;
}

struct Driver {
  const char* program;
  Launch (*launch)(const std::vector<ServerDescription>& servers, const std::string& system,
                   const std::string& prompt);
};

constexpr std::array<Driver, 3> kDrivers = {
    {{"copilot", LaunchOfCopilot}, {"claude", LaunchOfClaude}, {"codex", LaunchOfCodex}}};

// `specs` owns the ServerSpec objects that the result points to.
absl::StatusOr<std::vector<ServerDescription>> TellOfServers(const ToolRegistry& tools,
                                                             const Question& question,
                                                             std::deque<ServerSpec>& specs,
                                                             Variables& environment) {
  std::vector<ServerDescription> servers;
  for (const ToolRegistry::Server& server : tools.servers()) {
    ServerSpec& spec = specs.emplace_back(server.description.spec());
    if (spec.kind == ServerSpec::kLocal) {
      return Error(ErrorCode::kUnsupported,
                   Cat("Another program cannot reach the server ", Quote(server.name),
                       ", which lives in this process."),
                   "For the desktop's tools, connect `panecheck serve --display current` as a "
                   "StdioServer with the desktop's Environment().");
    }
    ServerDescription& told =
        servers.emplace_back(ServerDescription{"pc" + EncodeHex(RandomBytes(4)), &spec});
    for (const RegisteredTool& offer : tools.offers()) {
      if (offer.info.server != server.name) continue;
      (IsAllowed(offer, question.allowed_tools) ? told.tools : told.hidden_tools)
          .push_back(offer.info.name);
    }
    // Use the same working folder as the harness's copy. Not every program has a setting for it.
    if (spec.kind == ServerSpec::kStdio) {
      spec.command[0] =
          FindProgram(spec.command[0], GetVariable("PATH")).value_or(spec.command[0]).string();
      // cmd.exe would run the arguments as commands, so on Windows the program's folder is used.
      if (!kOnWindows) {
        spec.command.insert(spec.command.begin(),
                            {"/bin/sh", "-c", R"(cd "$0" && exec "$@")",
                             Resolved(spec.options.working_folder / ".").string()});
      }
    }
    for (const auto& [name, value] : spec.options.environment) {
      if (NamesASecret(name)) {
        told.secret_variables.push_back(name);
        environment[name] = value;
      } else {
        told.environment[name] = value;
      }
    }
    for (const auto& [name, value] : spec.options.headers) {
      const std::string variable = Cat(told.id, "_header_", told.header_variables.size());
      told.header_variables[name] = variable;
      environment[variable] = value;
    }
  }
  return servers;
}

// Renames the calls to the harness's tool names. Returns the calls in the recording's format.
Json Adopt(Trace& trace, const std::vector<ServerDescription>& servers, const ToolRegistry& tools,
           Recording& recording) {
  Json calls = Json::array();
  for (ToolCall& call : trace.calls) {
    const RegisteredTool* offer = nullptr;
    for (const RegisteredTool& one : tools.offers()) {
      if (servers[one.server].id == call.server &&
          (one.info.name == call.tool || one.wire_name == call.tool))
        offer = &one;
    }
    if (offer != nullptr) {
      call.server = offer->info.server;
      call.tool = offer->info.name;
      call.full_name = offer->name;
    }
    Json result = {{"content", Json::array({{{"type", "text"}, {"text", call.result}}})}};
    if (!call.structured.is_null()) result["structuredContent"] = call.structured;
    Json record = CallToJson({call, {std::move(result), nullptr}}, recording);
    // The program's built-in tools, such as its shell, are not run again on replay.
    if (offer == nullptr) record["own"] = true;
    if (offer != nullptr && !SchemaErrors(offer->info.input_schema, call.arguments).empty())
      record["unchecked"] = true;
    calls.push_back(std::move(record));
  }
  return calls;
}

// A log does not say which calls belong to which turn, so all calls go into one turn.
Json TurnsOf(const Trace& trace, Json calls) {
  Turn last;
  last.text = trace.answer;
  last.tokens = trace.tokens;
  last.time = *trace.duration;
  for (const ToolCall& call : trace.calls)
    last.time -= std::min(last.time, call.duration.value_or(Micros(0)));
  Json turns = Json::array();
  if (!calls.empty()) turns.push_back({{"calls", std::move(calls)}});
  turns.push_back(TurnToJson(last));
  return turns;
}

absl::StatusOr<Trace> Run(AgentState& agent, const AgentProgram& program, const Question& question,
                          Recording& recording) {
  const Driver& driver = kDrivers.at(program.kind);
  PC_ASSIGN_OR_RETURN(const auto scratch, ScratchFolder::Create());
  ProcessSpec spec;
  spec.environment = program.environment;
  spec.environment.merge(CurrentVariables());
  spec.working_folder = program.working_folder.empty() ? scratch->path() : program.working_folder;
  spec.lease_fd = scratch->lease_fd();
  for (const auto& [name, value] : program.environment) {
    if (NamesASecret(name) && value.size() >= 8) agent.masks.Set("env." + name, value, true);
  }
  std::deque<ServerSpec> specs;
  PC_ASSIGN_OR_RETURN(const std::vector<ServerDescription> servers,
                      TellOfServers(agent.tools, question, specs, spec.environment));
  const Launch launch = driver.launch(servers, agent.options.system_prompt, question.prompt);
  spec.environment.insert(launch.environment.begin(), launch.environment.end());
  spec.command = {program.program.empty() ? driver.program : program.program};
  spec.command.insert(spec.command.end(), launch.arguments.begin(), launch.arguments.end());
  spec.command.insert(spec.command.end(), program.arguments.begin(), program.arguments.end());

  const Clock::time_point start = Clock::now();
  PC_ASSIGN_OR_RETURN(const FinishedProgram finished,
                      RunToEnd(spec, launch.input, kLargestOutput, Deadline(question.time_limit)));
  absl::StatusOr<Trace> trace = ReadLogText(finished.output, Cat("The output of ", driver.program),
                                            agent.options.patterns, std::nullopt);
  if (finished.status.code != 0 || !trace.ok()) {
    const std::string said = trace.ok() ? Join(trace->errors, "\n") : finished.output;
    return Error(
        ErrorCode::kModelError,
        Cat(finished.status.code == 0 ? MessageOf(trace.status()) + " " : "",
            finished.exit_description, said.empty() ? "" : "\n", LastLines(said, 5, "    | ")));
  }
  if (!trace->duration) trace->duration = Since(start);
  Json calls = Adopt(*trace, servers, agent.tools, recording);
  if (recording.records()) {
    Json step = BeginAskStep(agent, Cat("program:", driver.program), question);
    step["turns"] = TurnsOf(*trace, std::move(calls));
    recording.Add(agent.masks.Hide(std::move(step)));
  }
  return trace;
}

}  // namespace

AskResult AskProgram(AgentState& agent, const AgentProgram& program, const Question& question,
                     const RunContext& run_context) {
  absl::StatusOr<Trace> trace = Run(agent, program, question, *run_context.recording);
  if (!trace.ok()) return {{}, trace.status()};
  return {*std::move(trace), absl::OkStatus()};
}

}  // namespace panecheck::internal
