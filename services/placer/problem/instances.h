#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "services/placer/problem/room_choices.h"

namespace diorama::placer {

// The caller's objects, in their order, then the instances of each kind, each after its owner.
// INVALID_ARGUMENT if that comes to more than kMaxPieces.
absl::StatusOr<std::vector<Piece>> MakeInstances(const Request& request, const Shell& shell);

}  // namespace diorama::placer
