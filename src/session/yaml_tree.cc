#include "src/session/yaml_tree.h"

#include <re2/re2.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/numbers.h"
#include "src/base/text.h"

namespace panecheck::internal::session {
namespace {

constexpr size_t kDeepest = 64;
// The size limit after aliases are expanded. Each value counts as 100 bytes plus its text.
constexpr size_t kLargestTree = size_t{64} << 20;

struct Extent {
  size_t bytes = 0;
  size_t depth = 0;
};

Extent ExtentOf(const Node& node) {
  Extent extent = {100 + node.key.size() + node.text.size(), 0};
  for (const Node& item : node.items) {
    const Extent inner = ExtentOf(item);
    extent = {extent.bytes + inner.bytes, std::max(extent.depth, inner.depth + 1)};
  }
  return extent;
}

// yaml-cpp can be stopped only by an exception.
class Builder : public YAML::EventHandler {
 public:
  explicit Builder(int first_line) : first_line_(first_line) {}

  Node& root() { return root_; }

  void OnDocumentStart(const YAML::Mark& mark) override { mark_ = mark; }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    Add(Begin(Node::kNull, mark, 0), anchor);
  }

  YAML::Mark last_scalar = YAML::Mark::null_mark();

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    Node node = Begin(Node::kText, mark, value.size());
    node.text = value;
    node.plain = tag == "?";
    last_scalar = mark;
    Add(std::move(node), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto known = anchors_.find(anchor);
    if (known == anchors_.end())
      throw YAML::ParserException(mark, "an alias is inside what it stands for");
    const Extent extent = ExtentOf(known->second);
    Begin(Node::kNull, mark, extent.bytes, extent.depth);
    Add(known->second, YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open_.emplace_back(Begin(Node::kList, mark, 0), anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open_.emplace_back(Begin(Node::kMap, mark, 0), anchor);
  }
  void OnSequenceEnd() override { Close(); }
  void OnMapEnd() override {
    PairUp(open_.back().first);
    Close();
  }

 private:
  Node Begin(Node::Kind kind, const YAML::Mark& mark, size_t bytes, size_t depth = 0) {
    mark_ = mark;
    if (open_.size() + depth > kDeepest)
      throw YAML::ParserException(mark, Cat("it nests deeper than ", kDeepest, " levels"));
    if ((bytes_ += 100 + bytes) > kLargestTree)
      throw YAML::ParserException(mark, "with its aliases expanded, it is too large");
    return Node::Empty(kind, mark.line + first_line_);
  }

  void Close() {
    auto [node, anchor] = std::move(open_.back());
    open_.pop_back();
    Add(std::move(node), anchor);
  }

  void Add(Node node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      Begin(Node::kNull, mark_, ExtentOf(node).bytes);
      anchors_[anchor] = node;
    }
    (open_.empty() ? root_ : open_.back().first.items.emplace_back()) = std::move(node);
  }

  // Turns the map's items, which alternate between keys and values, into members.
  void PairUp(Node& map) {
    std::vector<Node> parts = std::exchange(map.items, {});
    // YAML parses an unquoted template, {{NAME}}, as a map whose only key is another map.
    if (parts.size() == 2 && parts[0].kind == Node::kMap && parts[0].items.size() == 1 &&
        parts[0].items[0].kind == Node::kNull) {
      map = Node::Text(Cat("{{", parts[0].items[0].key, "}}"), map.line);
      return;
    }
    std::set<std::string> keys;
    std::vector<Node> merged;
    for (size_t i = 0; i + 1 < parts.size(); i += 2) {
      mark_.line = parts[i].line - first_line_;
      Node& value = parts[i + 1];
      if (parts[i].kind != Node::kText) throw YAML::ParserException(mark_, "a key is not a word");
      if (parts[i].text == "<<" && parts[i].plain) {
        for (const Node& source : value.kind == Node::kList ? value.items : std::vector{value}) {
          if (source.kind != Node::kMap)
            throw YAML::ParserException(mark_, "only maps can be merged");
          merged.insert(merged.end(), source.items.begin(), source.items.end());
        }
        continue;
      }
      if (!keys.insert(parts[i].text).second)
        throw YAML::ParserException(mark_,
                                    Cat("the key ", Quote(parts[i].text, 60), " is there twice"));
      value.key = std::move(parts[i].text);
      value.line = parts[i].line;
      map.items.push_back(std::move(value));
    }
    for (Node& member : merged) {
      if (keys.insert(member.key).second) map.items.push_back(std::move(member));
    }
  }

  int first_line_;
  YAML::Mark mark_;
  size_t bytes_ = 0;
  Node root_;
  std::vector<std::pair<Node, YAML::anchor_t>> open_;
  std::map<YAML::anchor_t, Node> anchors_;
};

// yaml-cpp accepts an unclosed quote, and silently reads the rest of the file as its text.
bool IsOpenQuote(const std::string& text, int position) {
  if (position < 0 || static_cast<size_t>(position) >= text.size()) return false;
  static const RE2* const kOpen =
      new RE2(R"((?s)(?:[&!]\S*\s+)*(?:"(?:[^"\\]|\\.)*|'(?:[^']|'')*))", RE2::Latin1);
  return RE2::FullMatch(text.substr(static_cast<size_t>(position)), *kOpen);
}

}  // namespace

Node Node::Empty(Kind kind, int line) {
  Node node;
  node.kind = kind;
  node.line = line;
  return node;
}

Node Node::Text(std::string text, int line) {
  Node node = Empty(kText, line);
  node.text = std::move(text);
  node.plain = false;
  return node;
}

const Node& Node::operator[](std::string_view name) const {
  static const auto* const kNothing = new Node;
  const auto member =
      std::find_if(items.begin(), items.end(), [&](const Node& item) { return item.key == name; });
  return kind != kMap || member == items.end() ? *kNothing : *member;
}

Node& Node::Set(std::string name, Node value) {
  kind = kMap;
  value.key = std::move(name);
  const auto member = std::find_if(items.begin(), items.end(),
                                   [&](const Node& item) { return item.key == value.key; });
  return (member == items.end() ? items.emplace_back() : *member) = std::move(value);
}

std::optional<int64_t> Node::Integer() const { return IntegerOf(Trimmed(text)); }

std::optional<double> Node::Number() const {
  double number = 0;
  return absl::SimpleAtod(text, &number) && std::isfinite(number) ? std::optional(number)
                                                                  : std::nullopt;
}

std::optional<bool> Node::Flag() const {
  const std::string word = AsciiLower(text);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  return std::nullopt;
}

std::vector<std::string> Node::Texts() const {
  std::vector<std::string> texts;
  texts.reserve(items.size());
  for (const Node& item : items) texts.push_back(item.text);
  return texts;
}

Json Node::ToJson() const {
  if (kind == kText) {
    const std::optional<Json> typed = plain ? ParseJson(AsciiLower(text)) : std::nullopt;
    return typed && (typed->is_number() || typed->is_boolean()) ? *typed : Json(text);
  }
  Json json = kind == kMap ? Json::object() : kind == kList ? Json::array() : Json();
  for (const Node& item : items)
    (kind == kMap ? json[item.key] : json.emplace_back()) = item.ToJson();
  return json;
}

absl::StatusOr<Node> ParseYaml(const std::string& text, const std::string& name, int first_line) {
  std::istringstream stream(text);
  Builder builder(first_line);
  try {
    YAML::Parser parser(stream);
    parser.HandleNextDocument(builder);
    if (IsOpenQuote(text, builder.last_scalar.pos))
      throw YAML::ParserException(builder.last_scalar, "this quote is never closed");
    for (Builder next(first_line); parser.HandleNextDocument(next);) {
      if (next.root().kind == Node::kNull) continue;
      return Error(ErrorCode::kFileError,
                   Cat(name, ":", next.root().line,
                       ": A second YAML document begins. Give each a file of its own."));
    }
  } catch (const YAML::Exception& error) {
    return Error(ErrorCode::kFileError,
                 Cat(name, ":", std::max(error.mark.line, 0) + first_line,
                     ": This is not YAML that can be read: ", LastLines(error.msg, 1, ""), "."));
  }
  return std::move(builder.root());
}

}  // namespace panecheck::internal::session
