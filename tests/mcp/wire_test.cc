// Event streams, mirrored headers, URLs and JSON Schema.

#include <set>
#include "src/mcp/event_stream.h"
#include "src/mcp/http_client.h"
#include "src/mcp/mirrored_headers.h"
#include "src/mcp/schema.h"
#include "tests/support/support.h"

namespace panecheck::test {
namespace {

using internal::Json;

TEST(EventStream, GivesTheSameEventsWhereverTheBytesAreCut) {
  const std::string bytes =
      "\xEF\xBB\xBF"
      "event: endpoint\r\ndata:/a\r\n\r\n: comment\n\nid: 7\rretry: 50\rdata: 1\rdata:  2\r\rid: "
      "8\ndata: \n\nid: 9\ndata: cut";
  for (size_t cut = 0; cut <= bytes.size(); ++cut) {
    internal::EventStream stream;
    std::vector<std::string> seen;
    for (const std::string& part : {bytes.substr(0, cut), bytes.substr(cut)}) {
      const auto events = stream.Feed(part);
      for (const auto& event : *events) seen.push_back(event.type + "=" + event.data);
    }
    EXPECT_THAT(seen, ElementsAre("endpoint=/a", "message=1\n 2")) << cut;
    EXPECT_EQ(stream.last_id(), "8");
    EXPECT_EQ(stream.retry(), 50ms);
  }
  EXPECT_THAT(internal::EventStream().Feed(std::string(65 << 20, 'x')).status(), IsError("64 MiB"));
}

TEST(MirroredHeaders, CarryAnyTextThereAndBack) {
  for (const std::string text : {"", "plain text", " padded", "a\r\nb", "世界", "=?base64?x?="}) {
    EXPECT_EQ(internal::DecodeHeaderValue(internal::EncodeHeaderValue(text)), text);
    EXPECT_EQ(internal::EncodeHeaderValue(text) == text, text.empty() || text == "plain text");
  }
}

TEST(Urls, MessagesGoOnlyToTheStreamsOwnHost) {
  using internal::ResolveOnSameOrigin;
  EXPECT_EQ(*ResolveOnSameOrigin("http://h:1/a/sse?k=1", "/m?s=http://x"),
            "http://h:1/m?s=http://x");
  EXPECT_EQ(*ResolveOnSameOrigin("http://h:1/a/sse?k=1", "m"), "http://h:1/a/m");
  EXPECT_EQ(*ResolveOnSameOrigin("http://h:1/a/sse", "?s=1"), "http://h:1/a/sse?s=1");
  for (const char* other : {"http://h:2/m", "//other/m", "http://h:1@other/m"}) {
    EXPECT_THAT(ResolveOnSameOrigin("http://h:1/sse", other).status(), IsError("another host"));
  }
  EXPECT_EQ(internal::UrlForDisplay("https://me:pw@h/mcp?key=1"), "https://h/mcp");
}

std::vector<std::string> ErrorsOf(const char* schema, const char* value) {
  return internal::SchemaErrors(Json::parse(schema), Json::parse(value));
}

TEST(Schema, SaysHowToCorrectArguments) {
  EXPECT_THAT(
      ErrorsOf(R"({"required": ["path"], "additionalProperties": false, "properties": {"path": {},
                          "size": {"properties": {"width": {"type": "integer"}}}, "tags": {"items": {"enum": ["a", "b"]}}}})",
               R"({"pth": 1, "size": {"width": "5"}, "tags": ["a", "c"]})"),
      ElementsAre("\"path\" is required.", "\"pth\" is not known. Did you mean \"path\"?",
                  "\"size.width\" must be an integer, not \"5\".",
                  R"("tags[1]" must be one of ["a","b"], not "c".)"));
}

TEST(Schema, KnowsTheKeywordsOf2020) {
  const char* tuple =
      R"({"prefixItems": [{"$ref": "#/$defs/n", "minimum": 1}], "items": false, "$defs": {"n": {"type": "number"}}})";
  EXPECT_THAT(ErrorsOf(tuple, "[1]"), IsEmpty());
  for (const char* wrong : {"[0]", "[\"1\"]", "[1, 2]"})
    EXPECT_THAT(ErrorsOf(tuple, wrong), SizeIs(1)) << wrong;
  EXPECT_THAT(ErrorsOf(R"({"dependentRequired": {"a": ["b"]}})", R"({"a": 1})"),
              ElementsAre("\"b\" is required with \"a\"."));
}

TEST(Schema, PassesWhatItCannotDecide) {
  for (const char* schema : {R"({"$ref": "#"})", R"({"anyOf": [{"$ref": "#"}, {"$ref": "#"}]})",
                             R"({"$ref": "other.json"})", R"re({"pattern": "(?=b)"})re",
                             R"re({"not": {"pattern": "(?=a)"}})re",
                             R"({"oneOf": [{"$ref": "a.json"}, {"$ref": "b.json"}]})", "7"}) {
    EXPECT_THAT(ErrorsOf(schema, "\"a\""), IsEmpty()) << schema;
  }
  EXPECT_THAT(internal::SchemaErrors({{"pattern", "^(a|b)*$"}}, std::string(1 << 20, 'a')),
              IsEmpty());
}

// Whether a schema of the official suite refers to a document that is not part of it, or has a
// pattern that RE2 cannot read.
bool CannotBeDecided(const Path& file, const Json& group) {
  const std::set<std::string> groups = {
      "remote ref, containing refs itself",
      "validate definition against metaschema",
      "Invalid use of fragments in location-independent $id",
      "strict-tree schema, guards against misspelled properties",
      "tests for implementation dynamic anchor and reference link",
      "$ref and $dynamicAnchor are independent of order - $defs first",
      "$ref and $dynamicAnchor are independent of order - $ref first",
      "$ref to $dynamicRef finds detached $dynamicAnchor",
      "URN base URI with f-component",
      "invalid anchors",
      "pattern with Unicode property escape requires unicode mode"};
  return file.filename() == "refRemote.json" || groups.count(group["description"]) != 0;
}

// The official JSON Schema Test Suite. scripts/test installs a package that has it.
TEST(Schema, AgreesWithTheOfficialTestSuite) {
  for (const std::string draft : {"draft4", "draft6", "draft7", "draft2020-12"}) {
    int cases = 0;
    for (const Path& file : internal::ListFolder(
             Path("/usr/share/perl5/auto/share/dist/Test-JSON-Schema-Acceptance/tests") / draft)) {
      // A vocabulary is switched off in a metaschema, which is another document.
      if (file.extension() != ".json" || file.filename() == "vocabulary.json") continue;
      const auto groups = internal::ReadJsonFile(file);
      for (const Json& group : *groups) {
        Json schema = group["schema"];
        if (schema.is_object() && draft != "draft2020-12")
          schema["$schema"] = "http://json-schema.org/draft-07/schema#";
        for (const Json& test : group["tests"]) {
          const bool fits = internal::SchemaErrors(schema, test["data"]).empty();
          // What cannot be decided must pass, or a valid call would be refused.
          EXPECT_TRUE(fits == test["valid"] || (fits && CannotBeDecided(file, group)))
              << draft << "/" << file.filename() << " " << group["description"] << " "
              << test["description"];
          ++cases;
        }
      }
    }
    EXPECT_GT(cases, 500) << draft;
  }
}

}  // namespace
}  // namespace panecheck::test
