#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "pipeline/world/workshop.h"

namespace diorama::pipeline {

// Gives each prop and character its category, model and size, and what its rule says. The model is
// that of its rule, or else of the first of its types and its name that the library has, or else a
// labelled box. The models join the world's.
absl::Status Cast(const Workshop& workshop, v1::World& world);

}  // namespace diorama::pipeline
