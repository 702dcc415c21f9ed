// A story's location in the open is small and level, and takes what it can of its site's facts.
#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "services/expander/space_filling.h"

namespace diorama::expander {

// The name of the site that the words mean, if they mean one where a person can stand.
std::optional<std::string> SiteNamedBy(const Lexicon& lexicon, const std::string& words);

// `plain`, with that site's name, ground, path, border and things, each at a size that hides nobody
// from a camera above.
absl::StatusOr<v1::Terrain> TerrainOfSite(const Lexicon& lexicon, const RoomExpander& expander,
                                          const std::string& name, const v1::Brief& story,
                                          v1::Terrain plain);

}  // namespace diorama::expander
