#include "src/backends/probe/records.h"

#include <random>

#include "tests/support/support.h"

namespace panecheck::test {
namespace {

using internal::probe::Record;
using internal::probe::Records;

std::string RandomText(std::mt19937& random, std::string_view alphabet) {
  std::string text(random() % 8, ' ');
  for (char& c : text) c = alphabet[random() % alphabet.size()];
  return text;
}

TEST(ProbeRecordTest, AnyValueSurvivesAsOneLine) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    Record record = {"element"};
    for (auto count = random() % 4; count > 0; --count)
      record.Set("name", RandomText(random, {"\t\n\r\\=tn \xFF\0", 10}));
    std::string line;
    record.AppendTo(line);
    ASSERT_EQ(line.find('\n'), line.size() - 1);
    line.pop_back();
    ASSERT_EQ(Record::Parse(line).fields, record.fields) << line;
  }
}

TEST(ProbeRecordTest, AnyRecordsGiveAConsistentTreeOrAnError) {
  constexpr std::array kNames = {"role",  "x",      "y",     "width",    "height", "columns",
                                 "layer", "length", "value", "cell_row", "hidden"};
  constexpr std::array kValues = {
      "", "0", "-1", "7", "1e308", "nan", "-inf", "99999999999999999999", "x"};
  std::mt19937 random(2);
  int trees = 0;
  for (int round = 0; round < 2000; ++round) {
    Records records;
    for (auto count = random() % 5; count > 0; --count) {
      Record& record = records.emplace_back(Record{"element"});
      record.Set("depth", records.size() == 1 ? 0 : random() % 3);
      for (const char* name : kNames) record.Set(name, kValues.at(random() % kValues.size()));
    }
    const auto tree = internal::probe::TreeFrom(records, true);
    if (!tree.ok()) {
      ASSERT_THAT(tree.status(), IsError("malformed"));
      continue;
    }
    ++trees;
    ASSERT_EQ(tree->storage.size(), records.size());
    for (size_t i = 0; i < records.size(); ++i) {
      auto& node = static_cast<internal::probe::Node&>(*tree->storage[i]);
      Update(node, records[i], internal::kAllDetails, {{0, 0, 100, 100}, 2});
      ASSERT_EQ(node.parent == nullptr, i == 0);
      ASSERT_GE(node.state.bounds.width, 0);
      ASSERT_LE(node.state.role, Role::kWindow);
    }
  }
  EXPECT_GT(trees, 500);
}

TEST(PropertyValueTest, OnlyValuesOfOneKindAreEqual) {
  const std::vector<PropertyValue> values = {
      {}, true, false, 0, 1, 1.5, "", "1", "true", int64_t{1} << 60, (int64_t{1} << 60) + 1};
  for (size_t i = 0; i < values.size(); ++i) {
    for (size_t j = 0; j < values.size(); ++j)
      EXPECT_EQ(values[i] == values[j], i == j) << values[i] << " and " << values[j];
  }
  EXPECT_EQ(PropertyValue(0.1F), PropertyValue(0.1));
  EXPECT_EQ(PropertyValue(300).As<uint8_t>(), std::nullopt);
}

}  // namespace
}  // namespace panecheck::test
