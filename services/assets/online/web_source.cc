#include "services/assets/online/web_source.h"

#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "nlohmann/json.hpp"
#include "platform/config/folders.h"
#include "platform/web/http_get.h"

namespace diorama::assets {
namespace {

std::string UrlFrom(const char* variable, const char* otherwise) {
  const std::string value = Variable(variable, otherwise);
  return absl::EqualsIgnoreCase(value, "off") ? "" : std::string(absl::StripSuffix(value, "/"));
}

constexpr size_t kMaxJsonBytes = size_t{16} << 20;
constexpr size_t kMaxTextBytes = 300;
constexpr std::chrono::days kJsonLifetime(7);
constexpr int kTooManyRequests = 429;

nlohmann::json Parse(const std::string& text) {
  return nlohmann::json::parse(text, nullptr, false);
}

}  // namespace

OnlineSettings OnlineSettings::FromEnvironment() {
  return {.poly_haven_url = UrlFrom("DIORAMA_POLYHAVEN_URL", "https://api.polyhaven.com"),
          .openverse_url = UrlFrom("DIORAMA_OPENVERSE_URL", "https://api.openverse.org")};
}

WebSource::WebSource(std::string url, std::chrono::milliseconds time_limit,
                     const std::filesystem::path& home)
    : url_(std::move(url)),
      time_limit_(time_limit),
      cache_(home.empty() ? home : home / "cache/online-1") {
  if (url_.empty()) outage_ = absl::UnavailableError("it is turned off here");
  if (home.empty()) outage_ = absl::UnavailableError("it needs a home folder, for its downloads");
}

absl::StatusOr<std::string> WebSource::Download(const std::string& url, size_t max_bytes) {
  if (!outage_.ok()) return outage_;
  std::string body;
  const auto append = [&](const auto& /*head*/, absl::string_view bytes) {
    absl::StrAppend(&body, bytes);
    return body.size() > max_bytes ? absl::OutOfRangeError("") : absl::OkStatus();
  };
  const auto response = web::HttpGet({.url = url, .time_limit = time_limit_}, append);
  if (absl::IsOutOfRange(response.status())) {
    return absl::UnavailableError("a download is over its size limit");
  }
  if (!response.ok()) return outage_ = absl::UnavailableError(response.status().message());
  if (response->status / 100 == 2) return body;
  const absl::Status refusal =
      absl::UnavailableError(absl::StrCat("it answered with HTTP status ", response->status));
  if (response->status == kTooManyRequests || response->status / 100 == 5) outage_ = refusal;
  return refusal;
}

absl::StatusOr<nlohmann::json> WebSource::GetJson(const std::string& path) {
  const std::string url = url_ + path;
  const std::optional<CacheFolder::Entry> cached = cache_.Read(url);
  if (cached && cached->age < kJsonLifetime) return Parse(cached->bytes);
  const absl::StatusOr<std::string> text = Download(url, kMaxJsonBytes);
  if (nlohmann::json object = Parse(text.value_or("")); object.is_object()) {
    cache_.Write(url, *text);
    return object;
  }
  if (cached) return Parse(cached->bytes);
  return text.ok() ? absl::UnavailableError("its answer is no JSON object") : text.status();
}

const nlohmann::json& ValueAt(const nlohmann::json& object, const char* key) {
  static const nlohmann::json kNull;
  return object.contains(key) ? object[key] : kNull;
}

std::string TextAt(const nlohmann::json& object, const char* key) {
  const auto* text = ValueAt(object, key).get_ptr<const std::string*>();
  return text != nullptr && text->size() <= kMaxTextBytes ? *text : "";
}

}  // namespace diorama::assets
