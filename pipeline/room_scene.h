#pragma once

#include "absl/status/statusor.h"
#include "diorama/v1/scene.pb.h"
#include "pipeline/problem.h"

namespace diorama::pipeline {

// What a scene records of a thing.
v1::Provenance ProvenanceOf(const v1::Thing& thing);

// One space as a scene in its own frame: its layout, with models, reasons and notes.
absl::StatusOr<v1::Scene> RoomScene(const v1::SpaceBrief& space, const Problem& problem,
                                    v1::Layout layout, Stages& stages);

}  // namespace diorama::pipeline
