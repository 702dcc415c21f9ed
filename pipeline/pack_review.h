#pragma once

#include "absl/status/statusor.h"
#include "diorama/v1/packs.pb.h"
#include "pipeline/stages.h"

namespace diorama::pipeline {

// As Packs.ReviewPack, or with a `library` in the request as Packs.AddPack.
absl::StatusOr<v1::PackReview> ReviewPack(const v1::PackRequest& request, Stages& stages);

}  // namespace diorama::pipeline
