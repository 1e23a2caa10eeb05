// An agent's skill: a SKILL.md for its system prompt, and tools to read the files in references/.

#include <re2/re2.h>

#include "src/base/text_file.h"
#include "src/session/agent_setup.h"

namespace panecheck::internal::session {
namespace {

absl::Status CheckFrontMatter(const std::string& text, const std::string& name) {
  std::string front;
  if (!RE2::PartialMatch(text, R"((?s)^---[ \t]*\n(.*?\n)---)", &front)) {
    return Error(
        ErrorCode::kFileError,
        name + ":1: A skill starts with its name and description, between two lines of ---.");
  }
  PC_ASSIGN_OR_RETURN(const Node keys, ParseYaml(front, name, 2));
  if (keys["name"].text.size() > 64 ||
      !RE2::FullMatch(keys["name"].text, "[a-z0-9]+(-[a-z0-9]+)*")) {
    return Error(ErrorCode::kFileError, name +
                                            ":2: A skill's name is at most 64 lower-case letters "
                                            "and digits, with single hyphens between.");
  }
  const size_t length = DecodeUtf8(keys["description"].text).value_or(U"").size();
  if (length > 0 && length <= 1024) return absl::OkStatus();
  return Error(ErrorCode::kFileError,
               name + ":2: A skill needs a description of at most 1024 characters.");
}

}  // namespace

absl::StatusOr<Skill> LoadSkill(const std::string& path, const Path& file) {
  const Path folder =
      Resolved(IsFolder(file.parent_path() / path) ? file.parent_path() / path : Path(path));
  Skill skill;
  skill.folder = folder;
  PC_ASSIGN_OR_RETURN(skill.text, ReadTextFile(folder / "SKILL.md", kLargestSessionFile));
  PC_RETURN_IF_ERROR(CheckFrontMatter(skill.text, ForDisplay(folder / "SKILL.md")));
  std::vector<std::string> names;
  for (const Path& reference : ListFolder(folder / "references")) {
    if (!IsFolder(reference)) names.push_back(reference.filename().string());
  }
  if (names.empty()) return skill;
  const auto read = [folder, names](const Json& arguments) {
    const std::string& name = StringOf(At(arguments, "filename"));
    if (std::count(names.begin(), names.end(), name) == 0)
      return ErrorResult(Cat("There is no such reference, only ", Join(names, ", "), "."));
    const absl::StatusOr<std::string> text =
        ReadTextFile(folder / "references" / name, kLargestSessionFile);
    return text.ok() ? TextResult(*text) : ErrorResult(MessageOf(text.status()));
  };
  ServerOptions options;
  options.name = "skill";
  skill.references = LocalServer({{"list_skill_references", "Lists the skill's reference files.",
                                   [names](const Json&) { return TextResult(Join(names, "\n")); }},
                                  {"read_skill_reference",
                                   "Reads one of the skill's reference files.",
                                   read,
                                   {{"type", "object"},
                                    {"properties", {{"filename", {{"type", "string"}}}}},
                                    {"required", Json::array({"filename"})}}}},
                                 options);
  return skill;
}

}  // namespace panecheck::internal::session
