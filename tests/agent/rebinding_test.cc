// Which changes of a result a replay accepts, and which values it sends instead of recorded ones.

#include "src/agent/recording/rebinding.h"

#include "tests/support/peers.h"

namespace panecheck::test {
namespace {

class RebinderTest : public testing::Test {
 protected:
  // What becomes of arguments after one result has changed.
  json After(const char* recorded, const char* live, const char* arguments) {
    rebinder_.NoteUse(json::parse(arguments));
    explained_ = rebinder_.Learn("tool", json::parse(recorded), json::parse(live));
    return rebinder_.Rebind("tool", json::parse(arguments));
  }

  internal::Rebinder rebinder_;
  bool explained_ = false;
};

TEST_F(RebinderTest, FollowsAnItemThroughAReorderedList) {
  EXPECT_EQ(After(R"([{"id": 1, "title": "Mail"}, {"id": 2, "title": "Paint"}])",
                  R"([{"id": 1, "title": "Paint"}, {"id": 2, "title": "Mail"}])",
                  R"({"windowId": "2", "repeat": 2})"),
            R"({"windowId": "1", "repeat": 2})"_json);
  EXPECT_EQ(After(R"("- button Save [ref=e3]\n- button Quit [ref=e4]")",
                  R"("- link Help [ref=e3]\n- button Save [ref=e4]\n- button Quit [ref=e5]")",
                  R"({"ref": "e4"})"),
            R"({"ref": "e5"})"_json);
}

TEST_F(RebinderTest, TellsApartEqualIdsOfDifferentThings) {
  EXPECT_EQ(After(R"({"user": {"id": 1}, "note": {"id": 1}, "tag": {"id": 1}})",
                  R"({"user": {"id": 8}, "note": {"id": 9}, "tag": {"id": 1}})",
                  R"({"noteId": 1, "user_id": 1, "tagId": 1})"),
            R"({"noteId": 9, "user_id": 8, "tagId": 1})"_json);
  EXPECT_TRUE(explained_);
}

TEST(RebinderRulesTest, OnlyWhatCouldBeAGeneratedIdMayChange) {
  const auto passes = [](const std::string& recorded, const std::string& live) {
    return internal::Rebinder().Learn("tool", nlohmann::json::parse(recorded),
                                      nlohmann::json::parse(live));
  };
  const std::string twice = R"({"id": "3f2a9c1e7b4d8a60", "link": "3f2a9c1e7b4d8a60"})";
  EXPECT_TRUE(passes(twice, R"({"id": "9e1b7a3c5d2f4e80", "link": "9e1b7a3c5d2f4e80"})"));
  EXPECT_TRUE(passes(R"([{"id": 1}, {"id": 2}])", R"([{"id": 2}, {"id": 3}])"));
  for (const auto& [recorded, live] : std::vector<std::pair<std::string, std::string>>{
           {twice, R"({"id": "9e1b7a3c5d2f4e80", "link": "5c8d2e6f1a9b3c70"})"},
           {twice, R"({"id": "0000000000000000", "link": "0000000000000000"})"},
           {R"([{"id": 1}, {"id": 2}])", R"([{"id": 1}, {"id": 1}])"},
           {R"({"id": 7})", R"({"id": -1})"},
           {R"({"id": 1, "qty": 1})", R"({"id": 2, "qty": 2})"},
           {R"({"ref": "main"})", R"({"ref": "develop"})"},
           {R"({"color": "#1a2b3c"})", R"({"color": "#4d5e6f"})"},
           {R"({"duration_ms": 5})", R"({"duration_ms": -1})"}})
    EXPECT_FALSE(passes(recorded, live)) << live;
}

TEST(RebinderRulesTest, AResultMustNotKeepTheOldValueOfAnIdThatHasChanged) {
  const auto passes = [](const char* tool, const json& result) {
    internal::Rebinder rebinder;
    rebinder.NoteUse({{"noteId", 1}});
    return rebinder.Learn(tool, result, result, {tool, {{"noteId", 1}}, {{"noteId", 7}}});
  };
  EXPECT_FALSE(passes("read_note", {{"id", 1}}));
  EXPECT_FALSE(passes("list_tags", {{"note_id", 1}}));
  EXPECT_TRUE(passes("get_note_owner", {{"id", 1}}));
  EXPECT_TRUE(passes("delete_note", "Deleted 1 notes"));
}

TEST(RebinderRulesTest, AnIdFromTheCallOrThePromptMustComeBackUnchanged) {
  const auto passes = [](const char* tool, const char* arguments, const char* recorded,
                         const char* live) {
    internal::Rebinder rebinder;
    const json sent = json::parse(arguments);
    rebinder.NoteUse(sent);
    rebinder.Pin("Look up the order 7c1d9e4b2a6f3058.");
    return rebinder.Learn(tool, json::parse(recorded), json::parse(live), {tool, sent, sent});
  };
  const char* note = R"({"noteId": 1})";
  EXPECT_FALSE(passes("read_note", note, R"({"id": 1})", R"({"id": 2})"));
  EXPECT_FALSE(passes("read_note", R"({"id": 1})", note, R"({"noteId": 2})"));
  EXPECT_FALSE(passes("list_tags", note, R"([{"note_id": 1}])", R"([{"note_id": 2}])"));
  EXPECT_FALSE(passes("read", note, R"("Note 1: milk")", R"("Note 2: milk")"));
  EXPECT_FALSE(passes("find", R"({"query": "3f2a9c1e7b4d8a60"})", R"(["3f2a9c1e7b4d8a60"])",
                      R"(["9e1b7a3c5d2f4e80"])"));
  EXPECT_FALSE(
      passes("latest", "{}", R"({"id": "7c1d9e4b2a6f3058"})", R"({"id": "9e1b7a3c5d2f4e80"})"));
  EXPECT_FALSE(passes("lookup", note, R"({"id": 1})", R"({"id": 2})"));
  EXPECT_FALSE(passes("get_note", R"({"note": 1})", R"({"id": 1})", R"({"id": 2})"));
  EXPECT_FALSE(passes("find", R"({"where": {"id": 1}})", R"({"id": 1})", R"({"id": 2})"));
  EXPECT_FALSE(passes("get_notes", R"({"ids": [1]})", R"({"notes": [{"id": 1}]})",
                      R"({"notes": [{"id": 2}]})"));
  EXPECT_FALSE(passes("get", note, R"({"url": "/notes/1"})", R"({"url": "/notes/2"})"));
  EXPECT_FALSE(passes("delete_note", note, R"("Deleted 1 notes")", R"("Deleted 0 notes")"));
  // These are ids of other things, which were equal by chance.
  EXPECT_TRUE(passes("add_comment", note, R"({"id": 1})", R"({"id": 2})"));
  EXPECT_TRUE(passes("add_comment_to_note", note, R"({"id": 1})", R"({"id": 2})"));
  EXPECT_TRUE(passes("add_comment", note, R"("Comment 1 added")", R"("Comment 2 added")"));
  EXPECT_TRUE(passes("list_comments", note, R"("Comment 1: hi")", R"("Comment 2: hi")"));
  EXPECT_TRUE(passes("share", note, R"({"id": 1, "noteId": 1})", R"({"id": 2, "noteId": 1})"));
  EXPECT_TRUE(passes("latest", R"({"limit": 1})", R"({"id": 1})", R"({"id": 2})"));
  EXPECT_TRUE(passes("list_tags", R"({"id": 1})", R"([{"id": 1}])", R"([{"id": 2}])"));
  EXPECT_TRUE(passes("read_note", note, R"({"author": {"id": 1}})", R"({"author": {"id": 2}})"));
}

TEST_F(RebinderTest, DoesNotExplainAwayARealChange) {
  EXPECT_EQ(After(R"("The sum is 5.")", R"("The sum is 6.")", R"({"a": 5})"), R"({"a": 5})"_json);
  EXPECT_FALSE(explained_);
  After(R"({"total": 1234567})", R"({"total": 1234568})", "{}");
  EXPECT_FALSE(explained_);
  rebinder_.Pin("Type abc12345 please");
  EXPECT_EQ(After(R"({"text": "abc12345"})", R"({"text": "abc1234"})", R"({"text": "abc12345"})"),
            R"({"text": "abc12345"})"_json);
  EXPECT_FALSE(explained_);
  After(R"("Created note 3.")", R"("Created note 4.")", R"({"id": 3})");
  EXPECT_TRUE(explained_);
}

}  // namespace
}  // namespace panecheck::test
