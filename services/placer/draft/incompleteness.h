#pragma once

#include <vector>

#include "services/placer/draft/draft.h"

namespace diorama::placer {

inline constexpr int64_t kDroppedRelation = 1000;

// The penalty for leaving a piece out: in proportion to its size, and more if it is important.
int64_t PenaltyOf(const Piece& piece);

// The piece or part of the room with which `link` holds, or kNone if it does not.
int KeptWith(const Problem& problem, const Room& room, const std::vector<Placed>& placed,
             const Link& link);

// The paper's score: dropped relations, plus a penalty for each unplaced piece.
int64_t Incompleteness(const Draft& draft);

}  // namespace diorama::placer
