#pragma once

#include <string>
#include <vector>

#include "diorama/v1/scene.pb.h"

namespace diorama::pipeline {

// A note for each thing or relation of `wishes`, as the expander understood them, that the scene's
// layout falls short of.
std::vector<std::string> UnmetWishes(const v1::Wishes& wishes, const v1::Scene& scene);

}  // namespace diorama::pipeline
