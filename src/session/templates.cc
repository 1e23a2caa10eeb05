#include "src/session/templates.h"

#include <re2/re2.h>

#include "src/base/text.h"

namespace panecheck::internal::session {
namespace {

constexpr int kDeepestTemplate = 32;
constexpr size_t kLargestText = size_t{8} << 20;

struct Tag {
  std::string before;  // The literal text before the tag.
  char sigil = 0;      // '#', '/' or '!'; 'e' for else; '.' for the end of the text.
  std::string body;
};

class Renderer {
 public:
  Renderer(std::string_view text, const TemplateContext& context)
      : rest_(text), context_(context) {}

  absl::StatusOr<std::string> Run() {
    std::string out;
    PC_ASSIGN_OR_RETURN(const Tag end, Block(true, 0, out));
    if (end.sigil != '.')
      return Invalid(Cat("{{", end.sigil == '/' ? "/" : "", end.body, "}} belongs to no block."));
    return out;
  }

 private:
  absl::StatusOr<Tag> NextTag() {
    Tag tag;
    size_t open = 0;
    while ((open = rest_.find("{{")) != std::string_view::npos && open > 0 &&
           rest_[open - 1] == '\\') {
      tag.before.append(rest_.substr(0, open - 1)).append("{{");
      rest_.remove_prefix(open + 2);
    }
    tag.before += rest_.substr(0, open);
    rest_.remove_prefix(std::min(open, rest_.size()));
    if (rest_.empty()) return Tag{tag.before, '.', ""};
    const bool triple = StartsWith(rest_, "{{{");
    const std::string_view closing = triple ? "}}}" : StartsWith(rest_, "{{!--") ? "--}}" : "}}";
    const size_t close = rest_.find(closing);
    if (close == std::string_view::npos)
      return Invalid(
          Cat(Quote(rest_, 30), " is not closed. For the braces themselves, write \\{{."));
    tag.body = rest_.substr(triple ? 3 : 2, close - (triple ? 3 : 2));
    rest_.remove_prefix(close + closing.size());
    if (StartsWith(tag.body, "~")) tag.before.erase(tag.before.find_last_not_of(" \t\n") + 1);
    if (EndsWith(tag.body, "~"))
      rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n"), rest_.size()));
    RE2::GlobalReplace(&tag.body, *kPadding, "");
    if (tag.body.find_first_of("#/!") == 0) tag.sigil = tag.body[0];
    if (tag.sigil != 0) tag.body = Trimmed(tag.body.substr(1));
    if (tag.sigil == 0 && (tag.body == "else" || tag.body == "^")) tag.sigil = 'e';
    return tag;
  }

  // Renders a block and returns the tag that ends it. Evaluates nothing unless `shown` is true.
  absl::StatusOr<Tag> Block(bool shown, int depth, std::string& out) {
    if (depth > kDeepestTemplate) return Invalid("Its blocks nest too deeply.");
    while (out.size() <= kLargestText) {
      PC_ASSIGN_OR_RETURN(Tag tag, NextTag());
      if (shown) out += tag.before;
      if (tag.sigil == '#') {
        PC_RETURN_IF_ERROR(Section(tag, shown, depth, out));
      } else if (tag.sigil == 0 && shown) {
        re2::StringPiece body = tag.body;
        PC_ASSIGN_OR_RETURN(const std::string value, Call(body, false, 0));
        out += value;
      } else if (tag.sigil != 0 && tag.sigil != '!') {
        return tag;
      }
    }
    return Invalid(Cat("It grows beyond ", kLargestText >> 20, " MiB."));
  }

  absl::Status Section(const Tag& tag, bool shown, int depth, std::string& out) {
    re2::StringPiece body = tag.body;
    std::string name;
    RE2::Consume(&body, *kName, &name);
    HelperCall call;
    if (shown) PC_RETURN_IF_ERROR(Arguments(body, true, 0, call));
    const size_t needed = name == "equal" ? 2 : 1;
    if (name != "if" && name != "unless" && name != "with" && name != "each" && name != "equal")
      return Invalid(Cat("There is no block ", Quote(name), "."));
    if (shown && call.arguments.size() != needed)
      return Invalid(
          Cat("#", name, " takes ", Plural(static_cast<int64_t>(needed), "argument"), "."));
    // All values are strings, so `each` has nothing to iterate over.
    const bool holds = shown && name != "each" &&
                       (name == "equal" ? call.arguments[0] == call.arguments[1]
                                        : call.arguments[0].empty() == (name == "unless"));
    const std::string outer = this_;
    if (holds && name == "with") this_ = call.arguments[0];
    PC_ASSIGN_OR_RETURN(Tag end, Block(holds, depth + 1, out));
    this_ = outer;
    if (end.sigil == 'e') {
      PC_ASSIGN_OR_RETURN(end, Block(shown && !holds, depth + 1, out));
    }
    return end.sigil == '/' && end.body == name
               ? absl::OkStatus()
               : Invalid(Cat("#", name, " has no {{/", name, "}}."));
  }

  absl::StatusOr<std::string> Variable(const std::string& name, bool may_lack) {
    if (name == "this" || name == ".") return this_;
    PC_ASSIGN_OR_RETURN(const std::optional<std::string> value, context_.variable(name));
    if (value || may_lack) return value.value_or("");
    return Invalid(
        Cat("The variable ", name, " is not set."),
        Cat("Set it in the environment, under \"variables\", or with --var ", name, "=VALUE."));
  }

  absl::Status Arguments(re2::StringPiece& body, bool may_lack, int depth, HelperCall& call) {
    static const RE2* const kOption = new RE2(R"(\s*(\w+)\s*=)");
    static const RE2* const kLiteral =
        new RE2(R"re(\s*(?:"([^"]*)"|'([^']*)'|(-?\d+(?:\.\d+)?|true)\b|false\b))re");
    static const RE2* const kOpening = new RE2(R"(\s*\()");
    static const RE2* const kEnd = new RE2(R"(\s*(?:\)|$))");
    while (!RE2::Consume(&body, *kEnd)) {
      std::string option;
      std::array<std::string, 3> parts;
      RE2::Consume(&body, *kOption, &option);
      if (RE2::Consume(&body, *kLiteral, &parts[0], &parts[1], &parts[2])) {
        parts[0] += parts[1] + parts[2];
      } else if (RE2::Consume(&body, *kOpening)) {
        PC_ASSIGN_OR_RETURN(parts[0], Call(body, may_lack, depth + 1));
      } else if (RE2::Consume(&body, *kName, &parts[1])) {
        PC_ASSIGN_OR_RETURN(parts[0], Variable(parts[1], may_lack));
      } else {
        return Invalid(Cat(Quote(std::string(body), 30), " cannot be read."));
      }
      (option.empty() ? call.arguments.emplace_back() : call.options[option]) = std::move(parts[0]);
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::string> Call(re2::StringPiece& body, bool may_lack, int depth) {
    std::string name;
    if (depth > kDeepestTemplate || !RE2::Consume(&body, *kName, &name)) {
      return Invalid(Cat("{{", std::string(body.substr(0, 30)),
                         "}} cannot be read. For the braces themselves, write \\{{."));
    }
    HelperCall call;
    PC_RETURN_IF_ERROR(Arguments(body, may_lack, depth, call));
    if (name == "log") return "";
    if (name == "lookup" && call.arguments.size() == 2)
      return Variable(call.arguments[1], may_lack);
    const Helper* helper = FindHelper(name);
    if (helper == nullptr && call.arguments.empty() && call.options.empty())
      return Variable(name, may_lack);
    if (helper == nullptr) return Invalid(Cat("There is no helper ", Quote(name), "."));
    if (call.arguments.size() != helper->arguments)
      return Invalid(
          Cat(name, " takes ", Plural(static_cast<int64_t>(helper->arguments), "argument"), "."));
    PC_ASSIGN_OR_RETURN(std::string value, helper->run(call));
    if (!helper->varies) return value;
    for (const std::string& argument : call.arguments) name += " " + argument;
    for (const auto& [option, given] : call.options) name += Cat(" ", option, "=", given);
    return context_.keep(name, std::move(value));
  }

  static inline const RE2* const kName = new RE2(R"(\s*([\w.@-]+))");
  static inline const RE2* const kPadding = new RE2(R"(^~?\s*|\s*~?$)");

  std::string_view rest_;
  const TemplateContext& context_;
  std::string this_;
};

}  // namespace

absl::StatusOr<std::string> Render(std::string_view text, const TemplateContext& context) {
  return Renderer(text, context).Run();
}

}  // namespace panecheck::internal::session
