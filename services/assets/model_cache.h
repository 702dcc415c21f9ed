#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/mesh/mesh.h"
#include "diorama/v1/model.pb.h"
#include "platform/config/environment.h"
#include "services/assets/finish/finish.h"

namespace diorama::assets {

// One model to make.
struct ModelJob {
  // All that is known before it is built: everything but its hash, surfaces and triangles.
  v1::Model model;
  // With the model's source and size, it settles what `build` gives.
  std::string fingerprint;
  std::function<absl::StatusOr<Mesh>()> build;
  float holds = 0;  // As in Listing.
  // Laid on what `build` gives. The part of it that changes this model joins the model's source.
  Finish finish;
  // As in v1::ModelChoice.
  bool stands_in = false;
  bool keeps_size = false;
};

enum class BlobCheck {
  kExists,
  kIsSound,  // Reads it.
};

using Models = google::protobuf::RepeatedPtrField<v1::Model>;

// A model for each job. Each is built once, and repainted once for each finish, in parallel:
// its GLB is a blob, and what was found from
// its mesh is a file in an index under the home folder. Either may be lost or damaged at any time,
// and is then made again. Any number of threads and processes may share them.
absl::StatusOr<Models> ObtainModels(const Environment& environment,
                                    const std::vector<ModelJob>& jobs, BlobCheck check);

}  // namespace diorama::assets
