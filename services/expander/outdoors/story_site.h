// A story's location in the open is a site, drawn smaller, that the story's plan closes in.
#pragma once

#include <optional>
#include <string>

#include "absl/status/status.h"
#include "services/expander/space_filling.h"

namespace diorama::expander {

// Whether the words give a site as a scene's prompt.
bool MeansASite(const Lexicon& lexicon, const std::string& words);

// The name of the site that the words end in, if it is one where a person can stand.
std::optional<std::string> SiteNamedBy(const Lexicon& lexicon, const std::string& words);

// NOT_FOUND if a rule's `terrain` is neither one of the staging's nor words for a site.
absl::Status CheckTerrain(const Lexicon& lexicon, const v1::Staging& staging,
                          const std::string& terrain);

// Fills in one of the story's spaces, whose one guess has a terrain. The more such `locations` it
// has, the smaller each is.
absl::Status WriteLocation(const Lexicon& lexicon, const RoomExpander& expander,
                           const v1::Brief& story, int locations, v1::SpaceBrief& space);

}  // namespace diorama::expander
