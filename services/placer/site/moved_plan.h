#pragma once

#include <string>

#include "common/space/body.h"
#include "diorama/v1/site.pb.h"

namespace diorama::placer {

// Takes the spaces and connections of an unfurnished building from `frame` to the site's, and puts
// `prefix` before their ids. The frame is turned by whole quarters.
void MovePlan(const Pose& frame, const std::string& prefix, v1::Site& plan);

}  // namespace diorama::placer
