#include "src/base/json.h"

#include <nlohmann/json.hpp>

#include "src/base/text.h"
#include "src/base/text_file.h"

namespace panecheck::internal {
namespace {

// Goes over a document without building it, to find its first error or too deep a nest.
class Validator : public nlohmann::json_sax<Json> {
 public:
  const std::string& problem() const { return problem_; }

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool key(string_t& /*value*/) override { return true; }
  bool start_object(size_t /*size*/) override { return Nest(1); }
  bool end_object() override { return Nest(-1); }
  bool start_array(size_t /*size*/) override { return Nest(1); }
  bool end_array() override { return Nest(-1); }
  bool parse_error(size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    const std::string text = error.what();
    problem_ = LastLines(text.substr(text.find("] ") + 2), 1, "");
    return false;
  }

 private:
  bool Nest(int step) {
    depth_ += step;
    if (depth_ > kDeepestJson) problem_ = Cat("it nests deeper than ", kDeepestJson, " levels");
    return problem_.empty();
  }

  int depth_ = 0;
  std::string problem_;
};

const Json& Empty(Json::value_t type) {
  static const auto* const kEmpties =
      new std::map<Json::value_t, Json>{{Json::value_t::string, ""},
                                        {Json::value_t::number_integer, 0},
                                        {Json::value_t::boolean, false},
                                        {Json::value_t::array, Json::array()},
                                        {Json::value_t::object, Json::object()}};
  return kEmpties->at(type);
}

}  // namespace

absl::Status JsonError(const std::string& text, const Path& file) {
  Validator validator;
  if (Json::sax_parse(text, &validator)) return absl::OkStatus();
  return Error(ErrorCode::kFileError,
               Cat(ForDisplay(file), " is not valid JSON: ", validator.problem(), "."));
}

absl::StatusOr<Json> ReadJsonFile(const Path& file) {
  PC_ASSIGN_OR_RETURN(const std::string text, ReadTextFile(file, kLargestJsonFile));
  PC_RETURN_IF_ERROR(JsonError(text, file));
  return Json::parse(text, nullptr, /*allow_exceptions=*/false);
}

std::string DumpJson(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

const Json& JsonReader::Member(const Json& object, const std::string& key, const Json& like) {
  const auto member = object.find(key);
  if (member != object.end() && (member->type() == like.type() ||
                                 (member->is_number_integer() && like.is_number_integer()))) {
    return *member;
  }
  status_.Update(Error(ErrorCode::kFileError, Cat(source_, " has no ", Quote(key), " of the type ",
                                                  like.type_name(), " where one is needed.")));
  return like;
}

std::string JsonReader::String(const Json& object, const std::string& key) {
  return Member(object, key, Empty(Json::value_t::string)).get<std::string>();
}

int64_t JsonReader::Integer(const Json& object, const std::string& key) {
  return Member(object, key, Empty(Json::value_t::number_integer)).get<int64_t>();
}

bool JsonReader::Bool(const Json& object, const std::string& key) {
  return Member(object, key, Empty(Json::value_t::boolean)).get<bool>();
}

const Json& JsonReader::Array(const Json& object, const std::string& key) {
  return Member(object, key, Empty(Json::value_t::array));
}

const Json& JsonReader::Object(const Json& object, const std::string& key) {
  return Member(object, key, Empty(Json::value_t::object));
}

}  // namespace panecheck::internal
