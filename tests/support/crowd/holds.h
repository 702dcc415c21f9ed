#pragma once

#include <string>

#include "diorama/v1/scene.pb.h"

namespace diorama::relations {

// Whether some object of the kind `subject` is `label` some `object` in a rectangular room, as
// docs/api.md defines the labels. It measures boxes, and shares no code with the placer.
bool Holds(const v1::Scene& scene, const std::string& subject, const std::string& label,
           const std::string& object);

}  // namespace diorama::relations
