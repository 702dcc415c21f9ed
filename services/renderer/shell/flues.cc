// A model does not know how high its room is, so the shell carries its flue on to the ceiling.
#include "services/renderer/shell/flues.h"

#include <algorithm>

#include "services/renderer/shell/parts.h"

namespace diorama::renderer {
namespace {

constexpr float kSeam = 0.0005F;  // Metres. Rounding leaves cracks between the triangles of a cap.

bool IsObstructed(const Space& space, const Flue& flue) {
  const auto covers = [&](const Region& region) { return !(region & flue.section).empty(); };
  const auto is_over = [&](const Bounds& thing) {
    return thing.high.y > flue.foot + Metres(kTouch) &&
           covers(Region::Box(Level(thing.low), Level(thing.high)));
  };
  const auto is_gallery = [&](const Feature& it) {
    return it.kind == Feature::Kind::kGallery && Metres(it.height) > flue.foot &&
           covers(Region::Of(it.area));
  };
  return std::ranges::any_of(space.tall, is_over) ||
         std::ranges::any_of(space.plan.features, is_gallery) ||
         std::ranges::any_of(space.plan.stairs,
                             [&](const Stairs& it) { return covers(Region::Of(it.area)); });
}

}  // namespace

void FindFlues(const Piece& thing, const Mesh& model, float top, Space& space) {
  for (const MeshPart& part : model.parts) {
    if (part.material.name != kFlue) continue;
    Region caps;
    for (size_t i = 0; i < part.indices.size(); i += 3) {
      Ring corners;
      for (size_t j = i + 3; j-- > i;) {
        const glm::vec3 at = part.positions[part.indices[j]];
        if (at.y > top - Metres(kTouch)) corners.push_back(Level(InSite(thing, at) - space.origin));
      }
      if (corners.size() == 3) caps.rings.push_back(std::move(corners));
    }
    if (caps.empty()) continue;
    space.flues.push_back({.thing = thing.id,
                           .section = caps.Grown(kSeam).Grown(-kSeam),
                           .foot = InSite(thing, {0, top, 0}).y - space.origin.y,
                           .texture = {.material = part.material}});
  }
}

Mesh BuildFlue(const Space& space, const Flue& flue, float cut) {
  if (space.is_open() || flue.foot >= cut || IsObstructed(space, flue)) return {};
  Blocks blocks;
  blocks.AddPrism(
      {&flue.texture, &flue.texture, nullptr}, flue.section, [&](glm::vec2) { return flue.foot; },
      [&](glm::vec2 at) { return std::clamp(space.plan.CeilingAt(at), flue.foot, cut); });
  return std::move(blocks).Finish();
}

}  // namespace diorama::renderer
