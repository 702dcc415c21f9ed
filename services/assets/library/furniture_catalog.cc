#include "services/assets/library/furniture_catalog.h"

#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/status_macros.h"
#include "platform/blobs/content_hash.h"
#include "services/assets/library/properties.h"

namespace diorama::assets {
namespace {

constexpr char kCatalogFile[] = "PluginFurnitureCatalog.properties";
constexpr float kMetresPerCentimetre = 0.01F;

// A catalog states its licence in words. One that we do not know keeps them.
std::string SpdxIdentifier(const std::string& licence) {
  if (absl::StartsWith(licence, "Public domain")) return kPublicDomain;
  if (!absl::StartsWith(licence, "Creative Commons Attribution 3.0")) return licence;
  return absl::StrContains(licence, "United States") ? "CC-BY-3.0-US" : "CC-BY-3.0";
}

bool ParseFinite(absl::string_view text, float& number) {
  return absl::SimpleAtof(text, &number) && std::isfinite(number);
}

// Nine numbers, row by row.
bool ParseRotation(const std::string& text, glm::mat3& rotation) {
  const std::vector<absl::string_view> numbers = absl::StrSplit(text, ' ', absl::SkipEmpty());
  if (numbers.size() != 9) return numbers.empty();
  for (int i = 0; i < 9; ++i) {
    if (!ParseFinite(numbers[i], rotation[i % 3][i / 3])) return false;
  }
  return true;
}

}  // namespace

absl::StatusOr<FurnitureCatalog> ReadFurnitureCatalog(const ZipArchive& archive) {
  ASSIGN_OR_RETURN(const std::string text, archive.Read(kCatalogFile));
  Properties properties = ParseProperties(text);
  FurnitureCatalog catalog{.hash = ContentHash(text)};
  const std::string licence = SpdxIdentifier(properties["license"]);
  const std::string library = properties["name"];
  for (int number = 1; properties.contains(absl::StrCat("name#", number)); ++number) {
    const auto value = [&](absl::string_view key) {
      const auto found = properties.find(absl::StrCat(key, "#", number));
      return found == properties.end() ? std::string() : found->second;
    };
    if (value("doorOrWindow") == "true") continue;
    const std::string id = value("id");
    CatalogEntry entry{.key = id.empty() ? absl::StrCat(number)
                                         : absl::AsciiStrToLower(id.substr(id.find('#') + 1)),
                       .credit = {value("name"), value("creator"), licence, library},
                       .file = std::string(absl::StripPrefix(value("model"), "/"))};
    const bool has_size = ParseFinite(value("width"), entry.size.x) &&
                          ParseFinite(value("height"), entry.size.y) &&
                          ParseFinite(value("depth"), entry.size.z) && entry.size.x > 0 &&
                          entry.size.y > 0 && entry.size.z > 0;
    if (!has_size || entry.file.empty() || !ParseRotation(value("modelRotation"), entry.rotation)) {
      return absl::InvalidArgumentError(absl::StrCat(
          kCatalogFile, ": entry ", number,
          " needs a model, a positive width, height and depth, and nine numbers in any rotation"));
    }
    entry.size *= kMetresPerCentimetre;
    catalog.entries.push_back(std::move(entry));
  }
  return catalog;
}

}  // namespace diorama::assets
