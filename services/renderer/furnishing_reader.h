// Checks a scene's placements and loads their models. INVALID_ARGUMENT names the field that is
// wrong, and NOT_FOUND the model whose blob is missing.
#pragma once

#include <set>

#include "absl/status/statusor.h"
#include "diorama/v1/scene.pb.h"
#include "platform/blobs/blob_store.h"
#include "services/renderer/scene_glb.h"
#include "services/renderer/stage.h"

namespace diorama::renderer {

absl::StatusOr<Mesh> LoadModel(const v1::Model& model, BlobStore& blobs);

struct Furnishing {
  Stage stage;
  std::set<Credit> credits;
};

// Loads each model that is placed, once, after all placements have been checked.
absl::StatusOr<Furnishing> ReadFurnishing(const v1::Scene& scene, BlobStore& blobs);

}  // namespace diorama::renderer
