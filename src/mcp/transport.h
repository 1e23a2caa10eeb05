// The ways to carry messages to a server and back.
#ifndef PANECHECK_SRC_MCP_TRANSPORT_H_
#define PANECHECK_SRC_MCP_TRANSPORT_H_

#include <memory>
#include <optional>
#include <string>

#include "src/base/deadline.h"
#include "src/base/error.h"
#include "src/mcp/mirrored_headers.h"
#include "src/mcp/protocol.h"

namespace panecheck::internal {

struct Incoming {
  Json message;
  // Not 0 if HTTP refused a request. The message is then an error response to that request.
  int http_status = 0;
};

// An error's message speaks of the server as "it". After one, the transport is of no more use.
class Transport {
 public:
  virtual ~Transport() = default;

  // `mirrored` has further headers, for a transport that has headers.
  virtual absl::Status Send(const Json& message, const Headers& mirrored,
                            const Deadline& deadline) = 0;
  // Nothing if the deadline comes first.
  virtual absl::StatusOr<std::optional<Incoming>> Receive(const Deadline& deadline) = 0;

  // The handshake is over.
  virtual void Begin(const std::string& /*revision*/) {}
  // Stops waiting for the answer to a request. Returns whether that tells the server to stop too.
  virtual bool Abandon(const Json& /*id*/) { return false; }
  // Whether the server has taken all that was sent, so that silence would mean something. Over
  // HTTP it never does.
  virtual bool Heard() const { return false; }
  // Lines for a message, each after a line end.
  virtual std::string LastOutput() { return {}; }
};

struct ServerSpec {
  enum Kind { kStdio, kHttp, kSse, kLocal } kind;
  ServerOptions options;
  std::vector<std::string> command = {};
  std::string url = {};
  // For a server in this process.
  std::function<absl::StatusOr<std::unique_ptr<Transport>>()> open = nullptr;
  // Paths of such a server that differ from run to run, by name.
  std::function<std::map<std::string, std::string>()> folders = nullptr;

  // Its given name, its program or its URL.
  std::string Label() const;
};

absl::StatusOr<std::unique_ptr<Transport>> OpenStdio(const ServerSpec& spec);
absl::StatusOr<std::unique_ptr<Transport>> OpenHttp(const ServerSpec& spec);
absl::StatusOr<std::unique_ptr<Transport>> OpenSse(const ServerSpec& spec,
                                                   const Deadline& deadline);

// The messages in a text, which may be a batch of several. None if it is anything else.
std::vector<Json> ParseMessages(std::string_view text);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_MCP_TRANSPORT_H_
