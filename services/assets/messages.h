// Between the plain structs of this service and its messages.
#pragma once

#include "diorama/v1/model.pb.h"
#include "glm/vec3.hpp"
#include "services/assets/library/library.h"

namespace diorama::assets {

// Rounded to millimetres, and at least one.
v1::Size ToMessage(glm::vec3 size);
glm::vec3 FromMessage(const v1::Size& size);

v1::Credit ToMessage(const Credit& credit);
Credit FromMessage(const v1::Credit& credit);

}  // namespace diorama::assets
