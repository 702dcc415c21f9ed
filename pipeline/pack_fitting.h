// Suits a room to a pack: to what it has, to its scale and to its kit.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/scene.pb.h"
#include "pipeline/stages.h"

namespace diorama::pipeline {

// `space` without what the request's libraries lack, if it omits that. A story's props and the
// caller's own objects stay, and others of the place's things that the libraries do have come in.
// `notes` is told what went, and what stands in for what.
absl::StatusOr<v1::SpaceBrief> WithoutMissing(const v1::SceneRequest& request, v1::SpaceBrief space,
                                              Stages& stages, std::vector<std::string>& notes);

// Gives the kinds whose models keep their pack's scale those sizes, and the room and its clearances
// a size to match. A small thing shrinks a little if its host could not hold it otherwise.
// `chosen` has a choice for each kind first.
absl::Status AdaptToScale(const v1::ChooseModelsReply& chosen, Stages& stages,
                          v1::PlaceRequest& request);

// Has the placer draw a plain room on the kit's grid, if the kit has a wall.
void AdaptToKit(const v1::Kit& kit, v1::PlaceRequest& request);

// Those of its pieces that it has.
std::vector<v1::Model*> ModelsOf(v1::Kit& kit);

}  // namespace diorama::pipeline
