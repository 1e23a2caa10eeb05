#include "src/tools/definition.h"

#include <algorithm>

#include "src/base/text.h"
#include "src/mcp/coercion.h"
#include "src/mcp/schema.h"

namespace panecheck::internal::tools {
namespace {

constexpr std::array<const char*, 3> kTypeNames = {"string", "integer", "boolean"};

bool HasActions(const Definition& tool) { return !tool.actions[0].name.empty(); }

// "move(handle,x,y)" for each action that needs something; those that need the same share it.
std::string NeedsOfActions(const Definition& tool) {
  std::vector<std::pair<std::string, std::vector<std::string>>> groups;
  for (const Action& action : tool.actions) {
    if (action.needs.empty()) continue;
    const std::string needs = Join(action.needs, ",");
    const auto group =
        std::find_if(groups.begin(), groups.end(), [&](auto& one) { return one.first == needs; });
    (group == groups.end() ? groups.emplace_back(needs, std::vector<std::string>()) : *group)
        .second.push_back(action.name);
  }
  std::vector<std::string> parts;
  parts.reserve(groups.size());
  for (const auto& [needs, names] : groups) parts.push_back(Cat(Join(names, "|"), "(", needs, ")"));
  return Join(parts, " ");
}

// The two names for a window's handle are easily mixed up.
void AdoptAlias(const Record& properties, Record& arguments) {
  for (const auto& [from, to] :
       {std::pair("handle", "windowHandle"), std::pair("windowHandle", "handle")}) {
    if (!arguments.contains(from) || arguments.contains(to) || !properties.contains(to)) continue;
    arguments[to] = arguments[from];
    arguments.erase(from);
  }
}

std::string Code(const std::vector<std::string>& names) {
  return names.empty() ? "" : Cat("`", Join(names, "`, `"), "`");
}

}  // namespace

Record ListingOf(const Definition& tool) {
  Record schema = {{"type", "object"}};
  Record& properties = schema["properties"];
  for (const Parameter& parameter : tool.parameters) {
    Record& property = properties[parameter.name] = {{"type", kTypeNames.at(parameter.type)}};
    if (!parameter.description.empty()) property["description"] = parameter.description;
    if (!parameter.choices.empty()) property["enum"] = parameter.choices;
  }
  if (HasActions(tool)) {
    Record& action = properties["action"] = {{"type", "string"}};
    for (const Action& one : tool.actions) action["enum"].push_back(one.name);
    if (const std::string needs = NeedsOfActions(tool); !needs.empty())
      action["description"] = "Needs: " + needs;
    if (!tool.first_action_is_default) schema["required"].push_back("action");
  } else {
    schema["required"] = tool.actions[0].needs;
  }
  Record listing = {
      {"name", tool.name}, {"description", tool.description}, {"inputSchema", std::move(schema)}};
  if (tool.read_only) listing["annotations"]["readOnlyHint"] = true;
  return listing;
}

absl::StatusOr<const Action*> Prepare(const Definition& tool, const Record& schema,
                                      Record& arguments) {
  const Record& properties = At(schema, "properties");
  AdoptAlias(properties, arguments);
  arguments = Coerced(schema, arguments);
  for (const auto& argument : MembersOf(arguments)) {
    if (properties.contains(argument.first)) continue;
    std::vector<std::string> names;
    for (const auto& property : MembersOf(properties)) names.push_back(property.first);
    const std::string guess = DidYouMean(argument.first, names);
    return Invalid(Cat("There is no parameter ", Quote(argument.first, 60), ".",
                       guess.empty() ? Cat(" There are ", Join(names, ", "), ".") : guess));
  }
  for (const Parameter& parameter : tool.parameters) {
    const Record& value = At(arguments, parameter.name);
    // Some models fill in every parameter, with "" for those that they do not mean.
    if (value.is_string() && StringOf(value).empty() && parameter.name != "text") {
      arguments.erase(parameter.name);
    } else if (parameter.type == Parameter::kInteger && value.is_number() &&
               (value.get<double>() < parameter.least || value.get<double>() > parameter.most)) {
      return Invalid(Cat(Quote(parameter.name), " must be from ", parameter.least, " to ",
                         parameter.most, ", not ", value, "."));
    }
  }
  if (const std::vector<std::string> misfits = SchemaMisfits(schema, arguments); !misfits.empty())
    return Invalid(Join(misfits, " "));
  const Action* action = tool.actions.data();
  for (const Action& one : tool.actions) {
    if (At(arguments, "action") == one.name) action = &one;
  }
  for (const std::string& name : action->needs) {
    if (!arguments.contains(name))
      return Invalid(Cat("The action ", action->name, " needs ", Join(action->needs, ", "),
                         ", and ", Quote(name), " is missing."));
  }
  return action;
}

std::string ReferenceOf(const Definition& tool) {
  std::string text = Cat("## ", tool.name, "\n\n", tool.description,
                         "\n\n| Parameter | Type | Meaning |\n|---|---|---|\n");
  for (const Parameter& parameter : tool.parameters) {
    text += Cat("| `", parameter.name, "` | ",
                parameter.choices.empty() ? kTypeNames.at(parameter.type) : Code(parameter.choices),
                " | ", parameter.description, " |\n");
  }
  if (!HasActions(tool))
    return Cat(text, "\nIt needs ", Code(tool.actions[0].needs), ", and gives ",
               tool.actions[0].gives, ".\n");
  text += "\n| `action` | Needs | Also takes | Gives |\n|---|---|---|---|\n";
  for (const Action& action : tool.actions) {
    const bool usual = tool.first_action_is_default && &action == tool.actions.data();
    text += Cat("| `", action.name, usual ? "` (default) | " : "` | ", Code(action.needs), " | ",
                Code(action.takes), " | ", action.gives, " |\n");
  }
  return text;
}

}  // namespace panecheck::internal::tools
