#include "src/agent/recording/recording.h"

#include <re2/re2.h>

#include "src/agent/recording/masks.h"
#include "src/base/json.h"
#include "src/base/secrets.h"
#include "src/base/text.h"
#include "src/results/names.h"
#include "src/results/pretty_json.h"

namespace panecheck::internal {
namespace {

constexpr size_t kLargestPicture = size_t{256} << 20;

Path FolderOf(Path file) { return file.replace_extension(); }

bool IsOurFile(const std::string& name) {
  static const RE2* const kName = new RE2(R"([0-9a-f]+(-\d+)*\.[a-z0-9]+)");
  return RE2::FullMatch(name, *kName);
}

}  // namespace

absl::Status CheckRecording(const Json& document) {
  const auto bad = [](const std::string& how, const Hint& hint = {}) {
    return Error(ErrorCode::kFileError, how, hint);
  };
  const std::optional<int64_t> version = IntegerOf(At(document, "version"));
  if (At(document, "format") != kRecordingFormat || !version)
    return bad("is not a recording of panecheck.");
  if (*version != kRecordingVersion) {
    return bad(
        Cat("has the version ", *version, ", and this panecheck reads ", kRecordingVersion, "."),
        "Use a newer panecheck.");
  }
  if (!At(document, "steps").is_array()) return bad("has no list of \"steps\".");
  size_t number = 0;
  for (const Json& step : At(document, "steps")) {
    ++number;
    const std::string& kind = StringOf(At(step, "step"));
    bool whole = kind == "ask" ? At(step, "prompt").is_string() && At(step, "turns").is_array()
                 : kind == "request" ? At(step, "method").is_string()
                 : kind == "verdict"
                     ? At(step, "claim").is_string() && At(step, "holds").is_boolean()
                     : kind == "values";
    for (const Json& turn : ItemsOf(At(step, "turns"))) {
      whole &= turn.is_object() && (!turn.contains("calls") || At(turn, "calls").is_array());
      for (const Json& call : ItemsOf(At(turn, "calls")))
        whole &= At(call, "tool").is_string() && At(call, "outcome").is_string();
    }
    if (!whole)
      return bad(Cat("is damaged in its step ", number, "."),
                 "Restore it from version control, or record it again.");
  }
  return absl::OkStatus();
}

std::string Recording::AddFile(std::string bytes, std::string_view mime_type) {
  static const RE2* const kSubtype = new RE2("^(?:image|audio)/([a-z0-9]{2,4})$");
  std::string extension = "bin";
  RE2::PartialMatch(AsciiLower(mime_type), *kSubtype, &extension);
  const std::string stem = Checksum(bytes);
  std::string name = Cat(stem, ".", extension);
  for (int twin = 2; files_.count(name) != 0 && files_[name] != bytes; ++twin)
    name = Cat(stem, "-", twin, ".", extension);
  files_[name] = std::move(bytes);
  return name;
}

absl::Status Recording::Save(const Path& file) const {
  std::vector<Json> steps = steps_;
  // The tools are written only where they have changed.
  const Json* tools = nullptr;
  for (Json& step : steps) {
    if (!step.contains("tools")) continue;
    if (tools != nullptr && *tools == step["tools"]) {
      step.get_ref<Json::object_t&>().erase("tools");
    } else {
      tools = &step["tools"];
    }
  }
  HideLikelySecrets(steps);
  const std::string text = PrettyJson({{"format", kRecordingFormat},
                                       {"version", kRecordingVersion},
                                       {"steps", WithoutKnownSecrets(steps)}});
  if (text.size() > kLargestJsonFile) {
    return Error(ErrorCode::kFileError,
                 Cat("The recording would be larger than ", kLargestJsonFile >> 20, " MiB."));
  }
  if (!ParseJson(text))
    return Error(ErrorCode::kFileError,
                 Cat("The recording would nest deeper than ", kDeepestJson, " levels."));
  for (const auto& [name, bytes] : files_) {
    if (text.find(name) != std::string::npos)
      PC_RETURN_IF_ERROR(WriteFile(FolderOf(file) / name, bytes, Durability::kStored));
  }
  PC_RETURN_IF_ERROR(WriteFile(file, text, Durability::kStored));
  for (const Path& old : ListFolder(FolderOf(file))) {
    const std::string name = old.filename().string();
    if (IsOurFile(name) && text.find(name) == std::string::npos) RemoveFile(old);
  }
  RemoveEmptyFolder(FolderOf(file));
  return absl::OkStatus();
}

absl::Status Recording::Load() {
  if (loaded_) return absl::OkStatus();
  PC_RETURN_IF_ERROR(place_.status());
  if (!exists()) {
    return Error(ErrorCode::kRecordingMissing,
                 Cat("There is no recording ", ForDisplay(place_->target), "."),
                 place_->how_to_record);
  }
  PC_ASSIGN_OR_RETURN(Json document, ReadJsonFile(place_->existing));
  if (const absl::Status checked = CheckRecording(document); !checked.ok()) {
    return WithMessage(checked, Cat(ForDisplay(place_->existing), " ", MessageOf(checked)));
  }
  Json tools = Json::array();
  for (Json& step : document["steps"]) {
    if (step.contains("tools")) tools = step["tools"];
    if (step["step"] == "ask") step["tools"] = tools;
    steps_.push_back(std::move(step));
  }
  used_.resize(steps_.size());
  loaded_ = true;
  return absl::OkStatus();
}

size_t Recording::Next(std::string_view kind) {
  size_t& cursor = cursors_[std::string(kind)];
  while (cursor < steps_.size() && (used_[cursor] || StringOf(At(steps_[cursor], "step")) != kind))
    ++cursor;
  return cursor;
}

int64_t Recording::CountUnused(std::string_view kind) const {
  int64_t count = 0;
  for (size_t i = 0; i < used_.size(); ++i)
    count += !used_[i] && StringOf(At(steps_[i], "step")) == kind ? 1 : 0;
  return count;
}

absl::StatusOr<std::string> Recording::File(const std::string& name) const {
  if (!IsOurFile(name)) {
    return Error(ErrorCode::kFileError, Cat(ForDisplay(place_->existing), " names the file ",
                                            Quote(name), ", which cannot be one of its own."));
  }
  return ReadFile(FolderOf(place_->existing) / name, kLargestPicture);
}

absl::Status Recording::Drift(const std::string& what) const {
  return Error(ErrorCode::kDrift, Cat(what, "\n  recording: ", ForDisplay(place_->existing)),
               place_->how_to_record);
}

absl::Status SaveRecording(const Recording& recording, TestRun& run, bool good) {
  if (!recording.records() || recording.steps().empty() || !recording.place().ok())
    return absl::OkStatus();
  Path file = recording.place()->target;
  if (!good) {
    PC_ASSIGN_OR_RETURN(const Path folder, run.record().Folder());
    file = folder / file.filename();
  }
  PC_RETURN_IF_ERROR(Extend(recording.Save(file), " The recording was not saved."));
  run.Print((good ? "recorded "
                  : "the test failed, so its recording is not replaced. This attempt is in ") +
            ForDisplay(file));
  return absl::OkStatus();
}

}  // namespace panecheck::internal
