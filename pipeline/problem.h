#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/scene.pb.h"
#include "pipeline/stages.h"

namespace diorama::pipeline {

// All that the placer is told, and the models of the caller's own objects, which it is not.
struct Problem {
  v1::PlaceRequest request;
  std::vector<v1::Model> own_models;
  std::vector<std::string> notes;  // From assets.
  v1::CrowdBacking crowd;
  std::optional<v1::Kit> kit;
};

// Asks relations and assets, side by side, about the things and objects of one space of `brief`.
absl::StatusOr<Problem> PoseProblem(const v1::SceneRequest& request, const v1::Versions& versions,
                                    const v1::Brief& brief, int index, Stages& stages);

// Adds the pairs of `part` to `whole`.
void AddBacking(const v1::CrowdBacking& part, v1::CrowdBacking& whole);

// How much of the scene the crowd would back, without making it.
absl::StatusOr<v1::CrowdBacking> MeasureBacking(const v1::SceneRequest& request,
                                                const v1::Versions& versions, Stages& stages);

// Shares out the restarts, and keeps the layout that one placer would have found.
absl::StatusOr<v1::Layout> PlaceInShares(const v1::PlaceRequest& request, Stages& stages);

}  // namespace diorama::pipeline
