#pragma once

#include <string>

#include "diorama/v1/scene.pb.h"

namespace diorama::pipeline {

// The version of the format of scene.json.
inline constexpr int kSceneFormat = 1;

// The release of this program: "0.1.0".
std::string GeneratorVersion();

// What a scene records, from the versions of the data that three services serve.
v1::Versions MakeVersions(const std::string& expander, const std::string& relations,
                          const std::string& assets);

// `versions` with the crowd's relations of the version `id` in place of any others. Its knowledge
// is then "FACTS~ID", or if `id` is empty just "FACTS".
v1::Versions WithCrowdVersion(v1::Versions versions, const std::string& id);
std::string CrowdVersionOf(const v1::Versions& versions);

}  // namespace diorama::pipeline
