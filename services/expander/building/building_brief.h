// From the words for a building, and any plan of the caller's, to its brief.
#pragma once

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "diorama/v1/expander.pb.h"
#include "services/expander/lexicon/lexicon.h"
#include "services/expander/space_filling.h"

namespace diorama::expander {

// Whether `prompt` is to give a building and not a room.
bool AsksForBuilding(const Lexicon& lexicon, const Prompt& prompt, v1::Brief::Extent extent);

// Of a prompt that is to give one room: the building's own, or else the first that it names. The
// others are listed as ignored.
Prompt OneRoomOf(Prompt prompt);

// The first space of `draft` holds what is asked of the whole, and the rest are the caller's plan.
// Pinned objects are left out, since only a plan can say where they are. With no seed, each room
// lists all that it may have.
absl::StatusOr<v1::Brief> WriteBuilding(const Lexicon& lexicon, const RoomExpander& expander,
                                        Prompt prompt, const v1::Brief& draft,
                                        std::optional<uint32_t> seed);

// The outside of a building that nobody enters. Its one space stands for each of its storeys.
absl::StatusOr<v1::Brief> WriteShell(const Lexicon& lexicon, const RoomExpander& expander,
                                     const Prompt& prompt, const v1::Brief& draft, uint32_t seed);

// Its rooms, and as items all that they hold. `limit` is as in ExpandRequest.
v1::ExpandReply ListBuilding(v1::Brief brief, int limit);

}  // namespace diorama::expander
