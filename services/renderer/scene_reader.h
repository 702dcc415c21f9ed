// Checks a Scene message and turns it into the renderer's own types. Errors are INVALID_ARGUMENT,
// and name the field.
#pragma once

#include <set>

#include "absl/status/statusor.h"
#include "diorama/v1/scene.pb.h"
#include "platform/blobs/blob_store.h"
#include "services/renderer/look.h"
#include "services/renderer/scene_glb.h"
#include "services/renderer/shell/floor_plan.h"
#include "services/renderer/stage.h"

namespace diorama::renderer {

absl::StatusOr<FloorPlan> ReadFloorPlan(const v1::Room& room);

absl::StatusOr<Look> ReadLook(const v1::Look& look);

// NOT_FOUND if its blob is missing.
absl::StatusOr<Mesh> LoadModel(const v1::Model& model, BlobStore& blobs);

struct Furnishing {
  Stage stage;
  std::set<Credit> credits;
};

// Loads each model that is placed, once, after all placements have been checked.
absl::StatusOr<Furnishing> ReadFurnishing(const v1::Scene& scene, BlobStore& blobs);

}  // namespace diorama::renderer
