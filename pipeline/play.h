#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/scene.pb.h"
#include "pipeline/stages.h"

namespace diorama::pipeline {

// The request's markers. INVALID_ARGUMENT quotes one that cannot be read.
absl::StatusOr<std::vector<v1::WantedMarker>> ReadMarkers(const v1::SceneRequest& request);

// Metres, or 0 for the usual.
inline double WayWidthOf(const v1::SceneRequest& request) {
  return request.has_way_width() ? request.way_width() : request.room().way_width();
}

// Gives each placement its tags and mass, and has the placer find the scene's sockets and set the
// markers that it wants. The scene must have its spaces.
absl::Status MakePlayable(Stages& stages, v1::Scene& scene);

// A note for each marker that breaks a rule or found no place, and for ways that are too narrow.
void NoteConstraints(const v1::SceneRequest& request, v1::Scene& scene);

}  // namespace diorama::pipeline
