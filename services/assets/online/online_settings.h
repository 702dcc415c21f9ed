#pragma once

#include <chrono>
#include <string>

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

}  // namespace diorama::assets
