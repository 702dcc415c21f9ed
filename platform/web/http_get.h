#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace diorama::web {

struct HttpRequest {
  std::string url;  // http or https.
  // Asks for the rest from this byte, if the file's ETag is still `if_etag`.
  int64_t from_byte = 0;
  std::string if_etag;
  // For all of it; 0 for none. A transfer that stalls is given up in any case.
  std::chrono::milliseconds time_limit{0};
};

struct HttpResponse {
  int status = 0;
  int64_t length = -1;  // Of the body, if known.
  std::string etag;
  std::chrono::seconds retry_after{0};
};

using OnBody = std::function<absl::Status(const HttpResponse&, absl::string_view bytes)>;

// Hands a successful response's body to `on_body` in pieces, and stops at its first error.
// UNAVAILABLE if the server cannot be reached or breaks off; INVALID_ARGUMENT for a bad URL.
absl::StatusOr<HttpResponse> HttpGet(const HttpRequest& request, const OnBody& on_body);

}  // namespace diorama::web
