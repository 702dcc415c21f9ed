#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "pipeline/editing/scene_index.h"
#include "pipeline/stages.h"

namespace diorama::pipeline::editing {

// Which of a scene's placements the placer may move.
struct Placing {
  Ids loose;
  uint32_t seed = 0;
  // Between categories. If there are any, loose things go by these, and so may find other partners
  // than the scene's relations give them.
  std::vector<v1::Relation> rules;
  int restarts = 0;  // As in PlaceRequest.
  // Whether a loose thing is better on the open floor, or away from its owner, than left out.
  bool insists = false;
  // Whether loose things are strewn and toppled as the room's condition has it, or set down neatly.
  bool takes_condition = false;
};

// A placement as the placer is told of it.
v1::Object ObjectFor(const v1::Scene& scene, const v1::Placement& placement, bool pinned);

// The part of a scene's incompleteness that is for its unplaced things.
double UnplacedPenalty(const v1::Scene& scene);

// Places the loose things among the others, or lists them as unplaced, and finds anew which
// relations hold. Relations and models of things that are gone go too.
absl::Status PlaceAgain(const Placing& placing, Stages& stages, v1::Scene& scene);

// What keeps an edit from losing things: the placer tries a thing on one support, and this on more.

// As PlaceAgain, but a thing that it leaves out is tried on other surfaces, and on the floor,
// unless it is among `optional`. Returns the first few that found no place at all, the largest
// first, each with the reason. If there are any, `scene` is of no use.
absl::StatusOr<std::vector<v1::Unplaced>> PlaceAnywhere(const Placing& placing, const Ids& optional,
                                                        Stages& stages, v1::Scene& scene);

}  // namespace diorama::pipeline::editing
