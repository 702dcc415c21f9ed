// Who made a call over gRPC or HTTP. A call in the same process or on the bus has no caller, and
// the functions here then find and do nothing.
#pragma once

#include <chrono>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "platform/rpc/call.h"

namespace diorama {

// For the thread that runs the call.
struct Caller {
  // Empty if there is none.
  std::string Header(const std::string& name) const;

  const char* protocol = "http";  // Or "grpc".
  std::string address;            // "127.0.0.1", with no port.
  bool encrypted = false;
  std::string token_name;  // Empty if it is anonymous.
  // HTTP headers or gRPC metadata, with names in lower case.
  std::map<std::string, std::string> headers;
  std::vector<std::pair<std::string, std::string>> reply_headers;
};

// Gives `call` its caller, and the trace that the caller's headers continue.
void Introduce(Caller caller, Call& call);

std::string ClientAddress(const Call& call);

// Empty if the caller sent none of this name.
std::string Cookie(const Call& call, const std::string& name);

// For the whole site, and hidden from scripts and from other sites. `name` and `value` must be
// letters, digits and ".-_" alone. A stream must set it before its first message.
void SetCookie(const Call& call, const std::string& name, const std::string& value,
               std::chrono::seconds lifetime);

}  // namespace diorama
