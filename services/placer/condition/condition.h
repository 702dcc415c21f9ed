// The state that a finished layout is left in. See docs/direction.md.
#pragma once

#include "absl/status/statusor.h"
#include "diorama/v1/placer.pb.h"
#include "services/placer/search.h"

namespace diorama::placer {

// Each share is of the things that it could happen to.
struct Condition {
  const char* name;
  double askew = 0;   // Scales every small turn and offset.
  double pulled = 0;  // Seats that are away from their tables.
  double dragged = 0;
  double toppled = 0;
  double thrown = 0;  // Off shelves and tables.
  double fallen = 0;  // Off walls.
  double broken = 0;
  bool is_wrecked = false;  // Nobody uses the room now, so large things go too.

  // Whether typical relations must go on holding, as those that were asked for always do.
  bool is_orderly() const { return thrown == 0; }
};

// An empty word is "lived-in". INVALID_ARGUMENT for an unknown one.
absl::StatusOr<Condition> FindCondition(const std::string& word);

// As WriteLayout, with the things shifted to suit. The score stays that of `solution`, so that
// shares of restarts rank as they would have.
v1::Layout WriteLayoutIn(const Condition& condition, const v1::PlaceRequest& request,
                         const Problem& problem, const Solution& solution);

}  // namespace diorama::placer
