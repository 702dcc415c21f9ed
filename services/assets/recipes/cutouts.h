#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "common/mesh/image.h"

namespace diorama::assets {

// A small grey picture of leaves on a clear ground, for a material to tint. What grows one way has
// its foot at the bottom. Null for an unknown name. A name always gives the same image, so all the
// plants of a GLB share it. Thread-safe.
std::shared_ptr<const Image> Cutout(std::string_view name);

std::vector<std::string_view> CutoutNames();

}  // namespace diorama::assets
