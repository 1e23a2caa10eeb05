// Models behind a provider's HTTP API.

#include <algorithm>
#include <thread>

#include "src/agent/models/api_formats.h"
#include "src/agent/models/back_off.h"
#include "src/agent/models/entra.h"
#include "src/agent/models/rate_limit.h"
#include "src/base/environment.h"
#include "src/base/percent.h"
#include "src/base/secrets.h"
#include "src/base/system.h"
#include "src/results/names.h"

namespace panecheck {
namespace internal {
namespace {

// If a server asks for a longer wait before a retry, treat its quota as exhausted.
constexpr Millis kLongestWait{120'000};

struct Provider {
  std::string_view name;
  const ApiFormat* format;
  const char* url;  // Null for Azure, where each resource has its own URL.
  const char* url_variable;
  const char* path;
  const char* key_variable;  // Null if none is needed.
  const char* key_header;
};

constexpr std::array<Provider, 9> kProviders = {{
    {"openai", &kResponsesFormat, "https://api.openai.com/v1", "OPENAI_BASE_URL", "/responses",
     "OPENAI_API_KEY", "Authorization"},
    {"openai-chat", &kChatFormat, "https://api.openai.com/v1", "OPENAI_BASE_URL",
     "/chat/completions", "OPENAI_API_KEY", "Authorization"},
    {"azure", &kResponsesFormat, nullptr, "AZURE_OPENAI_ENDPOINT", "/responses",
     "AZURE_OPENAI_API_KEY", "api-key"},
    {"azure-chat", &kChatFormat, nullptr, "AZURE_OPENAI_ENDPOINT", "/chat/completions",
     "AZURE_OPENAI_API_KEY", "api-key"},
    {"anthropic", &kAnthropicFormat, "https://api.anthropic.com", "ANTHROPIC_BASE_URL",
     "/v1/messages", "ANTHROPIC_API_KEY", "x-api-key"},
    {"gemini", &kGeminiFormat, "https://generativelanguage.googleapis.com",
     "GOOGLE_GEMINI_BASE_URL", "/v1beta/models/", "GEMINI_API_KEY", "x-goog-api-key"},
    {"groq", &kChatFormat, "https://api.groq.com/openai/v1", "GROQ_BASE_URL", "/chat/completions",
     "GROQ_API_KEY", "Authorization"},
    {"ollama", &kChatFormat, "http://127.0.0.1:11434/v1", "OLLAMA_BASE_URL", "/chat/completions",
     nullptr, "Authorization"},
    {"llama.cpp", &kChatFormat, "http://127.0.0.1:8080/v1", "LLAMA_CPP_BASE_URL",
     "/chat/completions", nullptr, "Authorization"},
}};

std::string WithoutEnd(std::string text, std::string_view end) {
  while (EndsWith(text, end)) text.resize(text.size() - end.size());
  return text;
}

std::string UrlOf(const Provider& provider, std::string base, const std::string& model,
                  const std::string& version) {
  base = WithoutEnd(std::move(base), "/");
  if (provider.format == &kGeminiFormat) {
    const std::string name = StartsWith(model, "models/") ? model.substr(7) : model;
    return Cat(WithoutEnd(base, "/v1beta"), provider.path, PercentEncode(name), ":generateContent");
  }
  if (provider.format == &kAnthropicFormat) return WithoutEnd(base, "/v1") + provider.path;
  if (provider.url != nullptr) return base + provider.path;
  base = WithoutEnd(WithoutEnd(base, "/v1"), "/openai") + "/openai";
  if (version.empty()) return Cat(base, "/v1", provider.path);
  if (provider.format == &kChatFormat) base += "/deployments/" + PercentEncode(model);
  return Cat(base, provider.path, "?api-version=", PercentEncode(version));
}

// Estimates one token per four bytes, and a fixed number of tokens per picture.
int64_t EstimateTokens(const Json& value) {
  constexpr int64_t kPicture = 1500;
  const std::string& text = StringOf(value);
  if (text.size() > 4 * kPicture && text.find(' ') == std::string::npos) return kPicture;
  int64_t tokens = 1 + static_cast<int64_t>(text.size()) / 4;
  if (!value.is_structured()) return tokens;
  for (const Json& inner : value) tokens += EstimateTokens(inner);
  return tokens;
}

Path UsageFileFor(const std::string& url, const std::string& model) {
  const std::string cache = GetVariable(kOnWindows ? "LOCALAPPDATA" : "XDG_CACHE_HOME");
  return (cache.empty() ? Path(GetVariable("HOME")) / ".cache" : Path(cache)) / "panecheck" /
         "rates" / Checksum(Cat(UrlForDisplay(url), " ", model));
}

class ProviderClient : public ModelClient {
 public:
  ProviderClient(const Provider& provider, std::string model, ProviderOptions options)
      : provider_(provider), model_(std::move(model)), options_(std::move(options)) {}

  absl::Status Open() {
    if (model_.empty()) return Problem("has no name.");
    if (!options_.extra.is_null() && !options_.extra.is_object())
      return Problem("has an option `extra` that is no JSON object.");
    std::string base =
        options_.base_url.empty() ? GetVariable(provider_.url_variable) : options_.base_url;
    const bool elsewhere = !base.empty();
    if (!elsewhere && provider_.url == nullptr)
      return Problem("has no URL.", Cat("Set ", provider_.url_variable, "."));
    url_ =
        UrlOf(provider_, elsewhere ? std::move(base) : provider_.url, model_, options_.api_version);
    // The key in the environment is for the host in the environment, not for one named in code.
    const bool own_host = !options_.base_url.empty() && provider_.url != nullptr &&
                          !StartsWith(options_.base_url + "/", Cat(provider_.url, "/"));
    key_ = Trimmed(options_.api_key.empty() && provider_.key_variable != nullptr && !own_host
                       ? GetVariable(provider_.key_variable)
                       : options_.api_key);
    if (key_.empty() && !elsewhere && provider_.key_variable != nullptr) {
      return Problem("needs a key.", Cat("Set ", provider_.key_variable, "."));
    }
    // Do not redact a short dummy key, such as "none", which a local server accepts.
    if (key_.size() >= 8) AddSecret(key_);
    for (const auto& [name, value] : options_.headers) {
      if (NamesASecret(name)) AddSecret(value);
    }
    limit_.emplace(UsageFileFor(url_, model_), options_.requests_per_minute,
                   options_.tokens_per_minute);
    PC_ASSIGN_OR_RETURN(http_, HttpClient::Create());
    return absl::OkStatus();
  }

  absl::StatusOr<Turn> Next(const ModelRequest& request, const Deadline& deadline) override {
    Json body = provider_.format->write(model_, options_.max_output_tokens, request);
    if (!options_.extra.is_null()) body.merge_patch(options_.extra);
    const int64_t estimate = EstimateTokens(body);
    int rate_limit_hits = 0;
    for (int attempt = 0;; ++attempt) {
      PC_RETURN_IF_ERROR(limit_->Admit(estimate, deadline));
      PC_ASSIGN_OR_RETURN(const HttpResponse response, Post(body, deadline));
      const bool last = attempt >= options_.max_retries;
      if (response.failure.ok() && response.status / 100 == 2) {
        std::optional<Turn> turn =
            provider_.format->read(ParseJson(response.body).value_or(nullptr));
        if (!turn)
          return Problem(Cat("gave a reply of an unknown form: ", Quote(response.body, 300), "."));
        if (turn->tokens) PC_RETURN_IF_ERROR(limit_->Correct(turn->tokens->total() - estimate));
        turn->rate_limit_hits = rate_limit_hits;
        if (turn->trouble != kMalformed || last) return *std::move(turn);
        continue;
      }
      rate_limit_hits += response.status == 429 ? 1 : 0;
      const std::optional<Millis> wait = WaitBeforeRetry(response, attempt);
      if (!wait || last)
        return Refusal(response, attempt == 0 ? "" : Cat(" It was asked ", attempt + 1, " times."));
      if (*wait > std::min(kLongestWait, deadline.remaining())) {
        return Refusal(response, Cat(" A wait of ", FormatDuration(*wait),
                                     " before the next request is too long."));
      }
      std::this_thread::sleep_for(*wait);
    }
  }

 private:
  absl::Status Problem(const std::string& what, const std::string& hint = "") const {
    return Error(ErrorCode::kModelError, Cat("The model ", provider_.name, ":", model_, " ", what),
                 hint);
  }

  absl::Status Refusal(const HttpResponse& response, const std::string& more) const {
    if (!response.failure.ok())
      return Problem("cannot be reached. " + MessageOf(response.failure) + more);
    const Json body = ParseJson(response.body).value_or(nullptr);
    const std::string& message =
        StringOf(At(ItemsOf(body).empty() ? body : body[0], "error", "message"));
    const bool unknown = response.status == 401 || response.status == 403;
    return Problem(Cat("answered with HTTP status ", response.status, " at ", UrlForDisplay(url_),
                       ": ", Quote(message.empty() ? response.body : message, 500), ".", more),
                   unknown && provider_.key_variable != nullptr
                       ? Cat("Check the option api_key, or ", provider_.key_variable, ".")
                       : "");
  }

  absl::StatusOr<HttpResponse> Post(const Json& body, const Deadline& deadline) {
    HttpRequest request = {"POST", url_, options_.headers, DumpLine(body)};
    request.headers.emplace("Content-Type", "application/json");
    if (provider_.format == &kAnthropicFormat) {
      request.headers.emplace("anthropic-version",
                              options_.api_version.empty() ? "2026-10-21" : options_.api_version);
    }
    if (provider_.url == nullptr && (options_.entra || key_.empty())) {
      PC_ASSIGN_OR_RETURN(const std::string token, entra_.Get(deadline));
      AddSecret(token);
      request.headers.emplace("Authorization", "Bearer " + token);
    } else if (!key_.empty()) {
      const bool bearer = provider_.key_header == std::string_view("Authorization");
      request.headers.emplace(provider_.key_header, bearer ? "Bearer " + key_ : key_);
    }
    return http_->Fetch(std::move(request), deadline);
  }

  const Provider& provider_;
  std::string model_;
  ProviderOptions options_;
  std::string url_;
  std::string key_;
  EntraToken entra_;
  std::optional<RateLimit> limit_;
  std::unique_ptr<HttpClient> http_;
};

Model Provided(std::string_view provider, std::string model, ProviderOptions options) {
  return *ModelNamed(Cat(provider, ":") + std::move(model), std::move(options));
}

}  // namespace

absl::StatusOr<Model> ModelNamed(const std::string& name, ProviderOptions options) {
  const size_t colon = name.find(':');
  const std::string kind = AsciiLower(name.substr(0, colon));
  const std::string model = colon == std::string::npos ? "" : name.substr(colon + 1);
  if (kind == "script" && !model.empty()) return ScriptedModelFromFile(Resolved(model));
  std::vector<std::string> known;
  for (const Provider& provider : kProviders) {
    known.emplace_back(provider.name);
    if (provider.name != kind || colon == std::string::npos) continue;
    auto open = [&provider, model,
                 options = std::move(options)]() -> absl::StatusOr<std::unique_ptr<ModelClient>> {
      auto client = std::make_unique<ProviderClient>(provider, model, options);
      PC_RETURN_IF_ERROR(client->Open());
      return client;
    };
    return Model(std::make_shared<ModelSpec>(ModelSpec{Cat(kind, ":", model), std::move(open)}));
  }
  return Invalid(Cat(Quote(name), " names no model."),
                 Cat("Write PROVIDER:MODEL with one of ", Join(known, ", "), "; or script:FILE."));
}

}  // namespace internal

using internal::Provided;

Model OpenAi(std::string model, ProviderOptions options) {
  return Provided("openai", std::move(model), std::move(options));
}
Model OpenAiChat(std::string model, ProviderOptions options) {
  return Provided("openai-chat", std::move(model), std::move(options));
}
Model AzureOpenAi(std::string deployment, ProviderOptions options) {
  return Provided("azure", std::move(deployment), std::move(options));
}
Model AzureOpenAiChat(std::string deployment, ProviderOptions options) {
  return Provided("azure-chat", std::move(deployment), std::move(options));
}
Model Anthropic(std::string model, ProviderOptions options) {
  return Provided("anthropic", std::move(model), std::move(options));
}
Model Gemini(std::string model, ProviderOptions options) {
  return Provided("gemini", std::move(model), std::move(options));
}

}  // namespace panecheck
