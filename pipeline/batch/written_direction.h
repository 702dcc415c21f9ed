// What a designer sets, as it is written in a column of a batch or in a flag.
#pragma once

#include <array>
#include <string>

#include "absl/status/status.h"
#include "diorama/v1/scene.pb.h"

namespace diorama::pipeline {

// Fields of SceneRequest. A flag has "-" for "_".
inline constexpr std::array kDirectionFields = {
    "extent",    "period",  "wealth",    "palette", "condition", "time",    "camera",
    "look_seed", "missing", "way_width", "markers", "season",    "climate", "interiors"};

// Sets one of those. The services that give a word its meaning check it.
absl::Status ApplyDirection(const std::string& field, const std::string& text,
                            v1::SceneRequest& request);

}  // namespace diorama::pipeline
