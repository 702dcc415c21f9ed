#pragma once

#include "absl/status/statusor.h"
#include "diorama/v1/scene.pb.h"
#include "pipeline/stages.h"

namespace diorama::pipeline {

// What a request wants: from its prompt by the expander, and from its story by the mediator first.
// A story's props and characters have models, which are added to `cast_models`, and its props are
// objects of their spaces.
absl::StatusOr<v1::Brief> WriteBrief(const v1::SceneRequest& request, Stages& stages,
                                     std::vector<v1::Model>* cast_models = nullptr);

// Its category, or else the words of its id.
std::string CategoryOf(const v1::Object& object);

// The source of a relation that a story states.
inline constexpr char kStorySource[] = "story";

// What the ids of a space's things start with, in a scene of several.
inline std::string IdPrefix(const std::string& space) { return space + ":"; }

}  // namespace diorama::pipeline
