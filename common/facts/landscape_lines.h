// The lines of a `site:` entry, which say what a place in the open is like. See docs/outdoors.md.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/facts/building_words.h"
#include "common/facts/lines.h"

namespace diorama::facts {

// Sites are abstract places with names of their own, so that "market" can be both a hall and a
// square.
inline constexpr char kSiteMark[] = "site of ";
inline std::string SiteEntry(const std::string& name) { return kSiteMark + name; }
inline bool IsSiteEntry(const std::string& entry) { return entry.starts_with(kSiteMark); }
inline std::string NameOfSite(const std::string& entry) {
  return IsSiteEntry(entry) ? entry.substr(sizeof(kSiteMark) - 1) : entry;
}

// The site that every other is a kind of, and that answers for open ground of no known kind.
inline constexpr char kAnySite[] = "open ground";
// `site: added pond` is what a pond brings to another place.
inline constexpr char kAddedMark[] = "added ";

inline constexpr double kMinSiteSide = 8;  // Metres.
inline constexpr double kMaxSiteSide = 500;

// In the order of Fence.Kind and Land.Horizon.
inline constexpr Words<12> kFences = {"rails", "pickets",  "boards",      "iron",
                                      "mesh",  "palisade", "rope",        "balustrade",
                                      "hedge", "wall",     "battlements", "ruin"};
inline constexpr Words<7> kHorizons = {"plain",  "hills", "mountains", "forest",
                                       "desert", "town",  "city"};

bool IsLandscapeKey(const std::string& key);
std::vector<std::string> LandscapeKeys();

// As ReadPlaceLine, for one of those keys.
absl::StatusOr<Line<Place>> ReadLandscapeLine(const std::string& key, const std::string& value);

}  // namespace diorama::facts
