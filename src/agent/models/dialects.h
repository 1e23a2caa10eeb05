// The providers' forms of a request and of a reply. No temperature is sent, since several models
// refuse one, and no call is ever forced, for the same reason.
#ifndef PANECHECK_SRC_AGENT_MODELS_DIALECTS_H_
#define PANECHECK_SRC_AGENT_MODELS_DIALECTS_H_

#include "src/agent/models/model_client.h"

namespace panecheck::internal {

struct Dialect {
  Json (*write)(const std::string& model, std::optional<int> max_output,
                const ModelRequest& request);
  // Nothing if the reply is not of this form.
  std::optional<Turn> (*read)(const Json& reply);
};

extern const Dialect kChatDialect;
extern const Dialect kResponsesDialect;
extern const Dialect kAnthropicDialect;
extern const Dialect kGeminiDialect;

constexpr const char* kRefused = "refused";
constexpr const char* kCutOff = "was cut off";
// The same request may well go better the next time.
constexpr const char* kMalformed = "wrote a call that its provider could not read";

inline std::string DataUrl(const Picture& picture) {
  return Cat("data:", picture.mime_type, ";base64,", EncodeBase64(picture.bytes));
}

inline int64_t TokensIn(const Json& count) {
  return std::clamp<int64_t>(IntegerOf(count).value_or(0), 0, int64_t{1} << 36);
}

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_MODELS_DIALECTS_H_
