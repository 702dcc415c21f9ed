// A world is a scene and its cast. World of world.proto is how a game reads that.
#pragma once

#include "absl/status/statusor.h"
#include "diorama/v1/scene.pb.h"
#include "diorama/v1/world.pb.h"

namespace diorama::pipeline {

// From a Story or a WorldRequest.
template <typename From>
void CopyStory(const From& from, v1::StagedStory& to) {
  to.set_domain(from.domain());
  to.set_problem(from.problem());
  to.set_domain_file(from.domain_file());
  to.set_problem_file(from.problem_file());
  if (from.has_sentences()) to.set_sentences(from.sentences());
}

// INVALID_ARGUMENT for a scene with no cast.
absl::StatusOr<v1::World> WorldOf(const v1::Scene& scene);

// The reverse, for a world of any release.
absl::StatusOr<v1::Scene> SceneOf(v1::World world);

}  // namespace diorama::pipeline
