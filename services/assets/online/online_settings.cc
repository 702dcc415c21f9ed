#include "services/assets/online/online_settings.h"

#include <cstdlib>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"

namespace diorama::assets {
namespace {

std::string UrlFrom(const char* variable, const char* otherwise) {
  const char* value = std::getenv(variable);
  if (value == nullptr || *value == '\0') return otherwise;
  return absl::EqualsIgnoreCase(value, "off") ? "" : std::string(absl::StripSuffix(value, "/"));
}

}  // namespace

OnlineSettings OnlineSettings::FromEnvironment() {
  return {.poly_haven_url = UrlFrom("DIORAMA_POLYHAVEN_URL", "https://api.polyhaven.com"),
          .openverse_url = UrlFrom("DIORAMA_OPENVERSE_URL", "https://api.openverse.org")};
}

}  // namespace diorama::assets
