#pragma once

#include <chrono>
#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "nlohmann/json_fwd.hpp"
#include "services/assets/cache_folder.h"

namespace diorama::assets {

// Where the online libraries are. None is asked anything unless a request names it.
struct OnlineSettings {
  // DIORAMA_POLYHAVEN_URL and DIORAMA_OPENVERSE_URL name a mirror, or are "off".
  static OnlineSettings FromEnvironment();

  // Empty for off.
  std::string poly_haven_url;
  std::string openverse_url;
  std::chrono::milliseconds time_limit = std::chrono::seconds(20);  // For each download.
};

// A web API, for the length of one request. Once it is found to be down it is asked no more, so a
// request waits out one time limit at most. Every error is UNAVAILABLE. Not thread-safe.
class WebSource {
 public:
  // An empty `url` is a source that is turned off.
  WebSource(std::string url, std::chrono::milliseconds time_limit,
            const std::filesystem::path& home);

  const std::string& url() const { return url_; }
  const CacheFolder& cache() const { return cache_; }

  absl::StatusOr<std::string> Download(const std::string& url, size_t max_bytes);

  // The object at `path`. It is cached for a week, and for longer while the source is down.
  absl::StatusOr<nlohmann::json> GetJson(const std::string& path);

 private:
  std::string url_;
  std::chrono::milliseconds time_limit_;
  CacheFolder cache_;
  absl::Status outage_;
};

// Empty if `object` is no object or has no such text.
std::string TextAt(const nlohmann::json& object, const char* key);

// Null if `object` is no object or has no such key.
const nlohmann::json& ValueAt(const nlohmann::json& object, const char* key);

}  // namespace diorama::assets
