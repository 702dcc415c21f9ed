#include "services/assets/online/web_source.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "nlohmann/json.hpp"
#include "platform/web/http_get.h"

namespace diorama::assets {
namespace {

constexpr size_t kMaxJsonBytes = size_t{16} << 20;
constexpr size_t kMaxTextBytes = 300;
constexpr std::chrono::days kJsonLifetime(7);
constexpr int kTooManyRequests = 429;

nlohmann::json Parse(const std::string& text) {
  return nlohmann::json::parse(text, nullptr, false);
}

}  // namespace

WebSource::WebSource(std::string url, std::chrono::milliseconds time_limit,
                     const std::filesystem::path& home)
    : url_(std::move(url)), time_limit_(time_limit), cache_(home / "cache/online-1") {
  if (url_.empty()) outage_ = absl::UnavailableError("it is turned off here");
}

absl::StatusOr<std::string> WebSource::Download(const std::string& url, size_t max_bytes) {
  if (!outage_.ok()) return outage_;
  std::string body;
  const auto response = web::HttpGet({.url = url, .time_limit = time_limit_},
                                     [&](const auto& /*head*/, absl::string_view bytes) {
                                       if (body.size() + bytes.size() > max_bytes)
                                         return absl::OutOfRangeError("");
                                       absl::StrAppend(&body, bytes);
                                       return absl::OkStatus();
                                     });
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

bool IsPlainId(const std::string& id) {
  const auto is_plain = [](char c) { return absl::ascii_isalnum(c) || c == '-' || c == '_'; };
  return !id.empty() && id.size() <= kMaxTextBytes && std::ranges::all_of(id, is_plain);
}

}  // namespace diorama::assets
