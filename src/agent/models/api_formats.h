// The request and reply formats of the providers. Requests never set a temperature or force a tool
// call, because several models reject those settings.
#ifndef PANECHECK_SRC_AGENT_MODELS_API_FORMATS_H_
#define PANECHECK_SRC_AGENT_MODELS_API_FORMATS_H_

#include "src/agent/models/model_client.h"

namespace panecheck::internal {

struct ApiFormat {
  Json (*write)(const std::string& model, std::optional<int> max_output,
                const ModelRequest& request);
  // Returns nullopt if the reply is not in this format.
  std::optional<Turn> (*read)(const Json& reply);
};

extern const ApiFormat kChatFormat;
extern const ApiFormat kResponsesFormat;
extern const ApiFormat kAnthropicFormat;
extern const ApiFormat kGeminiFormat;

constexpr const char* kRefused = "refused";
constexpr const char* kCutOff = "was cut off";
// A transient error: the same request may succeed when it is retried.
constexpr const char* kMalformed = "wrote a call that its provider could not read";

inline std::string DataUrl(const Picture& picture) {
  return Cat("data:", picture.mime_type, ";base64,", EncodeBase64(picture.bytes));
}

inline int64_t TokensIn(const Json& count) {
  return std::clamp<int64_t>(IntegerOf(count).value_or(0), 0, int64_t{1} << 36);
}

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_MODELS_API_FORMATS_H_
