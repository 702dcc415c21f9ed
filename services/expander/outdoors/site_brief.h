// From the words for a place in the open to its brief: its landscape, its things and its buildings.
#pragma once

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "services/expander/outdoors/site_words.h"
#include "services/expander/space_filling.h"

namespace diorama::expander {

// What the draft's prompt says of the land, if it is to give a site. NOT_FOUND for a place where
// nobody can stand, and for words that name no place when a site is asked for.
absl::StatusOr<std::optional<SiteWords>> AsksForSite(const Lexicon& lexicon,
                                                     const v1::Brief& draft);

// The draft's one space becomes the open ground.
absl::StatusOr<v1::Brief> WriteSite(const Lexicon& lexicon, const RoomExpander& expander,
                                    const SiteWords& said, const v1::Brief& draft, uint32_t seed);

// Its landscape, and as items what lies in the open. `seed` and `limit` are as in ExpandRequest.
absl::StatusOr<v1::ExpandReply> ListSite(const Lexicon& lexicon, const RoomExpander& expander,
                                         const SiteWords& said, const v1::Brief& draft,
                                         std::optional<uint32_t> seed, int limit);

}  // namespace diorama::expander
