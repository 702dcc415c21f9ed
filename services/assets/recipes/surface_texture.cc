#include "services/assets/recipes/surface_texture.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "common/mesh/colour.h"
#include "common/mesh/textures.h"

namespace diorama::assets {
namespace {

// sRGB. As light as a texture can be with room left for its highlights.
constexpr glm::vec3 kGrey(0.88F);

}  // namespace

bool IsSurfaceTexture(std::string_view name) {
  const std::vector<std::string_view> names = TextureNames();
  return std::ranges::find(names, name) != names.end();
}

const SurfaceTexture& GetSurfaceTexture(std::string_view name) {
  static std::mutex mutex;
  static auto& made = *new std::map<std::string, SurfaceTexture, std::less<>>();
  const std::lock_guard lock(mutex);
  if (const auto known = made.find(name); known != made.end()) return known->second;
  Texture texture = *MakeTexture(name, kGrey);
  return made[std::string(name)] = {.file = std::move(texture.material.texture),
                                    .average = SrgbToLinear(kGrey).x,
                                    .metres = texture.metres,
                                    .has_grain = name == "wood" || name == "planks"};
}

}  // namespace diorama::assets
