#include "platform/http/http.h"

#include <array>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "platform/json/json.h"
#include "platform/web/url.h"

namespace diorama {
namespace {

// By gRPC status code.
constexpr std::array kHttpStatuses = {200, 499, 500, 400, 504, 404, 409, 403, 429,
                                      400, 409, 400, 501, 500, 503, 500, 401};

std::string Unescape(absl::string_view text) {
  return UnescapeUrl(absl::StrReplaceAll(text, {{"+", " "}}));
}

std::string ValueOf(const std::map<std::string, std::string>& values, const std::string& name) {
  const auto found = values.find(name);
  return found == values.end() ? "" : found->second;
}

}  // namespace

void HttpRequest::SetTarget(std::string_view target) {
  using Pair = std::pair<absl::string_view, absl::string_view>;
  const Pair parts =
      absl::StrSplit(absl::string_view(target.data(), target.size()), absl::MaxSplits('?', 1));
  path = Unescape(parts.first);
  for (const absl::string_view item : absl::StrSplit(parts.second, '&', absl::SkipEmpty())) {
    const Pair parameter = absl::StrSplit(item, absl::MaxSplits('=', 1));
    query[Unescape(parameter.first)] = Unescape(parameter.second);
  }
}

std::optional<std::map<std::string, std::string>> HttpRequest::Match(
    const std::string& pattern) const {
  const auto segments = absl::StrSplit(path, '/');
  auto segment = segments.begin();
  std::map<std::string, std::string> named;
  for (const absl::string_view wanted : absl::StrSplit(pattern, '/')) {
    if (segment == segments.end()) return std::nullopt;
    if (absl::StartsWith(wanted, "{") && !segment->empty()) {
      named.emplace(wanted.substr(1, wanted.size() - 2), *segment);
    } else if (wanted != *segment) {
      return std::nullopt;
    }
    ++segment;
  }
  return segment == segments.end() ? std::optional(std::move(named)) : std::nullopt;
}

std::string HttpRequest::Header(const std::string& name) const { return ValueOf(headers, name); }

std::string HttpRequest::Parameter(const std::string& name) const { return ValueOf(query, name); }

HttpResponse ErrorResponse(const absl::Status& status) {
  return ErrorResponse(kHttpStatuses.at(static_cast<size_t>(status.code())), status);
}

HttpResponse ErrorResponse(int http_status, const absl::Status& status) {
  HttpResponse response{
      .status = http_status,
      .body = absl::StrCat("{\"code\":", static_cast<int>(status.code()),
                           ",\"message\":", JsonString(std::string(status.message())), "}\n")};
  if (absl::IsUnauthenticated(status)) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  if (const auto hint = std::chrono::ceil<std::chrono::seconds>(RetryAfter(status)).count()) {
    response.headers.emplace_back("Retry-After", absl::StrCat(hint));
  }
  return response;
}

}  // namespace diorama
