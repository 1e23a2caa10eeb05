#include "src/mcp/http_server.h"

#include <httplib.h>
#include <re2/re2.h>

#include <deque>
#include <thread>

#include "src/base/environment.h"
#include "src/base/json.h"
#include "src/mcp/loopback.h"

namespace panecheck::internal {
namespace {

constexpr size_t kLargestReportFile = size_t{1} << 30;
constexpr size_t kMostSessions = 1024;
constexpr int kRefused = -32000;
constexpr const char* kJson = "application/json; charset=utf-8";

bool BearsToken(const httplib::Request& request, const std::string& token) {
  const std::string header = request.get_header_value("Authorization");
  return StartsWith(AsciiLower(header), "bearer ") && IsToken(Trimmed(header.substr(7)), token);
}

// A browser sends no bearer token, so the secret is in the path.
bool SendsReport(const HttpServing& options, const std::string& secret,
                 const httplib::Request& request, httplib::Response& response) {
  const std::vector<std::string> parts = Split(request.path, '/');
  if (options.reports.empty() || request.method != "GET" || !IsLocal(request) ||
      parts.size() != 5 || parts[1] != "reports" || !IsToken(parts[2], secret) ||
      !RE2::FullMatch(Cat(parts[3], "/", parts[4]), R"([\w-]+/[\w-]+\.(html|png))"))
    return false;
  const absl::StatusOr<std::string> bytes =
      ReadFile(options.reports / parts[3] / parts[4], kLargestReportFile);
  if (!bytes.ok()) return false;
  SendFile(response, *bytes, EndsWith(parts[4], ".png") ? "image/png" : "text/html; charset=utf-8");
  return true;
}

void Send(httplib::Response& response, int status, const Json& message) {
  response.status = status;
  response.set_content(DumpLine(message), kJson);
}

void Refuse(httplib::Response& response, int status, const std::string& why) {
  Send(response, status, RpcError(nullptr, kRefused, why));
}

// Returns an error response, or null if the headers agree with the message.
Json CheckHeaders(const httplib::Request& request, const Json& message) {
  const Json& id = At(message, "id");
  const std::string revision = request.get_header_value("MCP-Protocol-Version");
  const Json& stated = At(message, "params", "_meta", kVersionKey);
  if (!IsStateless(message)) {
    if (revision.empty() || IsHandshakeRevision(revision) || id.is_null()) return nullptr;
    if (revision == kStatelessRevision)
      return RpcError(id, kInvalidParams,
                      Cat("params._meta needs ", kVersionKey, " and ", kCapabilitiesKey, "."));
    return RpcError(id, kUnsupportedVersion, "Unsupported protocol version " + Quote(revision, 40));
  }
  if (!stated.is_string() || id.is_null()) return nullptr;
  for (const auto& [name, value] :
       {std::pair("MCP-Protocol-Version", stated), std::pair("Mcp-Method", At(message, "method")),
        std::pair("Mcp-Name", MirroredName(message))}) {
    if (!value.is_string() ||
        DecodeHeaderValue(Trimmed(request.get_header_value(name))) == StringOf(value))
      continue;
    return RpcError(id, kHeaderMismatch,
                    Cat("The header ", name, " must be ", ShortJson(value, 80), "."));
  }
  return nullptr;
}

// Runs a call on a separate thread, so that the connection's thread can detect whether the client
// has disconnected.
class RunningCall {
 public:
  RunningCall(Server& server, Server::Accepted accepted, Json id, bool stateless, bool streams)
      : server_(server),
        call_(accepted.call),
        stateless_(stateless),
        streams_(streams),
        thread_([this, accepted = std::move(accepted), id = std::move(id)] {
          const Json response = server_.Finish(accepted, [this](const Json& notification) {
            if (streams_) Add(notification, false);
          });
          Add(response.is_null() ? RpcError(id, kRefused, "The call was cancelled.") : response,
              true);
        }) {}

  // A disconnect cancels the call only in the stateless revision.
  ~RunningCall() {
    if (stateless_) server_.Cancel(*call_);
    thread_.join();
  }

  bool Provide(httplib::DataSink& sink) {
    std::unique_lock lock(mutex_);
    message_queued_.wait_for(lock, Millis(25), [this] { return !unsent_.empty(); });
    const std::string bytes = std::exchange(unsent_, {});
    const bool finished = finished_;
    lock.unlock();
    if (!sink.is_writable() || (!bytes.empty() && !sink.write(bytes.data(), bytes.size())))
      return false;
    if (finished) sink.done();
    return true;
  }

 private:
  void Add(const Json& message, bool last) {
    const std::lock_guard lock(mutex_);
    unsent_ +=
        streams_ ? Cat("event: message\ndata: ", DumpLine(message), "\n\n") : DumpLine(message);
    finished_ = last;
    message_queued_.notify_one();
  }

  Server& server_;
  std::shared_ptr<Server::Call> call_;
  bool stateless_;
  bool streams_;
  std::mutex mutex_;
  std::condition_variable message_queued_;
  std::string unsent_;
  bool finished_ = false;
  std::thread thread_;
};

class Endpoint {
 public:
  Endpoint(Server& server, std::string token) : server_(server), token_(std::move(token)) {}

  // Answers every request except a valid POST. Returns whether it has answered.
  bool Screen(const httplib::Request& request, httplib::Response& response) {
    const std::string session = request.get_header_value("Mcp-Session-Id");
    const std::lock_guard lock(mutex_);
    const auto known = std::find(sessions_.begin(), sessions_.end(), session);
    if (!IsLocal(request)) {
      Refuse(response, 403, "The Host, and any Origin, must be localhost or 127.0.0.1.");
    } else if (!token_.empty() && !BearsToken(request, token_)) {
      response.set_header("WWW-Authenticate", "Bearer");
      Refuse(response, 401, "This server needs its bearer token.");
    } else if (request.path != "/mcp" && request.path != "/") {
      Refuse(response, 404, "The server is at /mcp.");
    } else if (!session.empty() && known == sessions_.end() &&
               request.get_header_value("MCP-Protocol-Version") != kStatelessRevision) {
      Refuse(response, 404, "There is no such session.");
    } else if (request.method == "DELETE" && known != sessions_.end()) {
      sessions_.erase(known);
      server_.Cancel(session, nullptr);
      response.status = 204;
    } else if (request.method != "POST") {
      response.set_header("Allow", "POST");
      Refuse(response, 405, "Messages are posted.");
    } else if (!StartsWith(AsciiLower(request.get_header_value("Content-Type")),
                           "application/json") ||
               request.has_header("Content-Encoding")) {
      Refuse(response, 415, "The content must be application/json, and not compressed.");
    } else {
      return false;
    }
    return true;
  }

  void Post(const httplib::Request& request, httplib::Response& response,
            const httplib::ContentReader& read) {
    std::string body;
    size_t size = 0;
    // Read and discard some excess data, since a client that is still sending misses the error.
    read([&](const char* bytes, size_t count) {
      if ((size += count) <= kLargestRequest) body.append(bytes, count);
      return size <= 16 * kLargestRequest;
    });
    if (size > kLargestRequest)
      return Refuse(response, 413,
                    Cat("A request may have at most ", kLargestRequest >> 20, " MiB."));
    const std::optional<Json> message = ParseJson(body);
    if (!message)
      return Send(response, 400,
                  RpcError(nullptr, kParseError,
                           Cat("The body is not JSON of at most ", kDeepestJson, " levels.")));
    if (const Json error = CheckHeaders(request, *message); !error.is_null())
      return Send(response, 400, error);
    const bool stateless = IsStateless(*message);
    // Without a session, later messages cannot be linked to this client, so use a unique peer.
    const std::string peer = request.has_header("Mcp-Session-Id")
                                 ? request.get_header_value("Mcp-Session-Id")
                                 : Cat(++strangers_);
    Server::Accepted accepted =
        ItemsOf(*message).empty()
            ? server_.Accept(*message, peer)
            : Server::Accepted{server_.Handle(*message, peer, [](const Json&) {})};
    if (accepted.call != nullptr) {
      const bool streams =
          !At(*message, "params", "_meta", "progressToken").is_null() &&
          request.get_header_value("Accept").find("text/event-stream") != std::string::npos;
      const auto call = std::make_shared<RunningCall>(server_, std::move(accepted),
                                                      At(*message, "id"), stateless, streams);
      return response.set_chunked_content_provider(
          streams ? "text/event-stream" : kJson,
          [call](size_t, httplib::DataSink& sink) { return call->Provide(sink); });
    }
    response.status = 202;
    if (accepted.response.is_null()) return;
    const Json& code = At(accepted.response, "error", "code");
    if (code.is_null() && At(*message, "method") == "initialize")
      response.set_header("Mcp-Session-Id", NewSession());
    const bool bad = code == kInvalidRequest || (stateless && !code.is_null());
    Send(response, !bad ? 200 : code == kMethodNotFound ? 404 : 400, accepted.response);
  }

 private:
  std::string NewSession() {
    const std::lock_guard lock(mutex_);
    if (sessions_.size() == kMostSessions) sessions_.pop_front();
    return sessions_.emplace_back(EncodeHex(RandomBytes(16)));
  }

  Server& server_;
  std::string token_;
  std::atomic<uint64_t> strangers_{0};
  std::mutex mutex_;
  std::deque<std::string> sessions_;
};

}  // namespace

absl::Status ServeHttp(Server& server, const HttpServing& options) {
  const std::string secret = EncodeHex(RandomBytes(16));
  Endpoint endpoint(server, options.token);
  httplib::Server http;
  const auto filter = [&](const httplib::Request& request, httplib::Response& response) {
    return SendsReport(options, secret, request, response) || endpoint.Screen(request, response);
  };
  http.Post("/(mcp)?",
            [&](const httplib::Request& request, httplib::Response& response,
                const httplib::ContentReader& read) { endpoint.Post(request, response, read); });
  return Listen(http, options.port, filter, [&](const std::string& origin) {
    options.on_listening(origin + "/mcp", Cat(origin, "/reports/", secret, "/"));
  });
}

}  // namespace panecheck::internal
