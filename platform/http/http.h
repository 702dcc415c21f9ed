// HTTP as a handler sees it.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "platform/rpc/call.h"

namespace diorama {

struct HttpRequest {
  // Fills `path` and `query` from "/a%20b?c=d".
  void SetTarget(std::string_view target);

  // Whether the path has the form "/jobs/{id}/events", and if so, the segment that each name stands
  // for.
  std::optional<std::map<std::string, std::string>> Match(const std::string& pattern) const;

  // Empty if there is none. A header's name is in lower case.
  std::string Header(const std::string& name) const;
  std::string Parameter(const std::string& name) const;

  std::string method;  // HEAD arrives as it is, and its response's body is not sent.
  std::string path;
  std::map<std::string, std::string> query;
  std::map<std::string, std::string> headers;
  std::string body;
  Call call;  // Stopped when the client leaves.
};

struct HttpResponse {
  int status = 200;
  std::string content_type = "application/json";
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
};

// Sends a part of a response now, and returns false if the client has left. Only the first part's
// status and headers count. What the handler then returns is not sent.
using HttpStream = std::function<bool(const HttpResponse& part)>;

// It may block, and is called on many threads at once.
using HttpHandler = std::function<HttpResponse(const HttpRequest&, const HttpStream&)>;

// The HTTP status that Google's API design guide gives the code, {"code": …, "message": …}, and
// Retry-After if there is a hint.
HttpResponse ErrorResponse(const absl::Status& status);

// The same under another HTTP status.
HttpResponse ErrorResponse(int http_status, const absl::Status& status);

}  // namespace diorama
