// What our HTTP servers have in common: they listen on loopback, and answer only to it.

#ifndef PANECHECK_MCP_LOOPBACK_H_
#define PANECHECK_MCP_LOOPBACK_H_

#include <httplib.h>

#include "src/base/error.h"

namespace panecheck::internal {

// A page on another host must not reach us through its visitor's browser, whatever its name
// resolves to.
bool IsLocal(const httplib::Request& request);

// It takes as long wherever the two differ.
bool IsToken(std::string_view given, std::string_view token);

// For a browser. Another site can neither frame it nor take it for something else.
void SendFile(httplib::Response& response, const std::string& bytes, const std::string& type);

// Sees each request before its body is read. Returns true if it has answered the request.
using RequestFilter = std::function<bool(const httplib::Request&, httplib::Response&)>;

// A port of 0 is any that is free. `on_listening` gets "http://127.0.0.1:PORT". It returns only if
// it cannot listen.
absl::Status Listen(httplib::Server& http, int port, const RequestFilter& filter,
                    const std::function<void(const std::string&)>& on_listening);

}  // namespace panecheck::internal

#endif  // PANECHECK_MCP_LOOPBACK_H_
