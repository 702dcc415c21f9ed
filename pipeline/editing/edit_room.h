#pragma once

#include <string>

#include "absl/status/status.h"
#include "diorama/v1/studio.pb.h"
#include "pipeline/stages.h"

namespace diorama::pipeline::editing {

struct Means {
  const v1::ModelFilter& filter;
  const v1::Versions& versions;
  Stages& stages;
  std::string id_prefix;  // Of what is added.
};

// Makes one edit to a scene of one room that CheckEditable has passed, and leaves it so.
absl::Status EditRoom(const v1::Edit& edit, const Means& means, v1::Scene& room);

}  // namespace diorama::pipeline::editing
