// Between a scene of several spaces and a scene for each of them, in its own frame.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/scene.pb.h"
#include "pipeline/stages.h"

namespace diorama::pipeline {

// One for each space, with no models. INVALID_ARGUMENT if a thing is in none of them.
absl::StatusOr<std::vector<v1::Scene>> SplitIntoRooms(const v1::Scene& site);

// The reverse: what `rooms` hold replaces what `site` did. It keeps each model that is named, once.
void JoinRooms(std::vector<v1::Scene> rooms, v1::Scene& site);

// From a space's frame to the site's or, with -1, back.
void Shift(const v1::Space& space, int sign, v1::Position& position);

// Brings what follows from the furniture and the room up to date: where a story's cast stands, or
// the one space of a lone room.
absl::Status Complete(Stages& stages, v1::Scene& scene);

// The same for a new scene, which also gets what it was made from.
absl::Status Complete(const v1::SceneRequest& request, const v1::Versions& versions, Stages& stages,
                      v1::Scene& scene);

}  // namespace diorama::pipeline
