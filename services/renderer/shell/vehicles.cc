// What shows from outside that a lone room is a vehicle. The numbers are its drawing, in metres.
#include "services/renderer/shell/vehicles.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "common/mesh/colour.h"
#include "glm/geometric.hpp"
#include "services/renderer/shell/parts.h"
#include "services/renderer/view_out.h"

namespace diorama::renderer {
namespace {

constexpr float kHighestCar = 2.2F;
constexpr float kSkirt = 0.42F;
constexpr float kBonnet = 1.25F;
constexpr int kWheelSides = 20;

// An outline in the plane of `wall`, between two depths behind its inner face.
void AddBehind(const WallFace& wall, const Ring& outline, float near, float far,
               const Texture& texture, Blocks& blocks) {
  std::vector<glm::vec3> inner;
  std::vector<glm::vec3> outer;
  for (const glm::vec2 at : outline) {
    inner.push_back(wall.At(at.x, at.y, -near));
    outer.push_back(wall.At(at.x, at.y, -far));
  }
  for (size_t i = 0, j = outline.size() - 1; i < outline.size(); j = i++)
    blocks.AddPolygon(texture, {inner[j], outer[j], outer[i], inner[i]});
  blocks.AddPolygon(texture, inner);
  std::ranges::reverse(outer);
  blocks.AddPolygon(texture, outer);
}

// It is lofted from the foot of the windscreen down to its nose.
void AddBonnet(const WallFace& wall, float thickness, const Palette& palette, Blocks& blocks) {
  const auto section = [&](float out, float inset, float top) {
    const float left = inset - thickness;
    const float right = wall.length - left;
    std::vector<glm::vec3> points;
    for (const glm::vec2 at : Ring{{left, -kSkirt},
                                   {right, -kSkirt},
                                   {right, top - 0.2F},
                                   {right - 0.2F, top - 0.04F},
                                   {wall.length / 2, top},
                                   {left + 0.2F, top - 0.04F},
                                   {left, top - 0.2F}}) {
      points.push_back(wall.At(at.x, at.y, -thickness - out));
    }
    return points;
  };
  const std::vector<std::vector<glm::vec3>> sections = {
      section(0, 0, 0.88F), section(0.8F * kBonnet, 0.03F, 0.74F), section(kBonnet, 0.2F, 0.52F)};
  for (size_t k = 1; k < sections.size(); ++k) {
    const auto& near = sections[k - 1];
    const auto& far = sections[k];
    for (size_t i = 0, j = near.size() - 1; i < near.size(); j = i++)
      blocks.AddPolygon(palette.outside, {near[j], far[j], far[i], near[i]});
  }
  blocks.AddPolygon(palette.outside, {sections.back().rbegin(), sections.back().rend()});
  const auto fit = [&](const Texture& texture, float x, float half, float bottom, float top) {
    AddBehind(wall, Region::Box({x - half, bottom}, {x + half, top}).rings[0], thickness + kBonnet,
              thickness + kBonnet + 0.03F, texture, blocks);
  };
  fit(palette.iron, wall.length / 2, 0.45F, 0, 0.3F);
  fit(palette.steel, wall.length / 2, wall.length / 2, -0.3F, -0.12F);
  for (const float x : {0.3F, wall.length - 0.3F}) fit(palette.ceiling, x, 0.18F, 0.12F, 0.3F);
}

// The frame of a raked windscreen, with its mirror and visors, over the dashboard.
void AddPillars(const WallFace& wall, float thickness, const Palette& palette, Blocks& blocks) {
  constexpr float kTop = 1.66F;
  constexpr float kRake = 0.55F;
  constexpr float kLean = 0.2F;
  const float middle = wall.length / 2;
  for (const float side : {-1.0F, 1.0F}) {
    const auto at = [&](float x, float y, float z) { return wall.At(middle + side * x, y, z); };
    blocks.AddBar(palette.iron, at(middle + thickness / 2, 0.86F, -thickness / 2),
                  at(middle - kLean, kTop, kRake), 0.08F, 0.13F);
    blocks.AddBar(palette.ceiling, at(0.25F, kTop - 0.03F, kRake + 0.06F),
                  at(0.7F, kTop - 0.03F, kRake + 0.06F), 0.03F, 0.12F);
    blocks.AddBar(palette.outside, at(middle + thickness, 0.92F, 0.3F),
                  at(middle + thickness + 0.22F, 0.94F, 0.33F), 0.07F, 0.13F);
  }
  const auto across = [&](const Texture& texture, float half, float y, float z, float height) {
    blocks.AddBar(texture, wall.At(middle - half, y, z), wall.At(middle + half, y, z), 0.05F,
                  height);
  };
  across(palette.iron, middle - kLean + 0.03F, kTop + 0.02F, kRake, 0.11F);
  across(palette.iron, 0.015F, kTop - 0.06F, kRake, 0.08F);
  across(palette.iron, 0.14F, kTop - 0.14F, kRake, 0.09F);
  across(palette.steel, 0.125F, kTop - 0.128F, kRake + 0.003F, 0.066F);
}

// It runs out from under the windscreen to a dark tip.
void AddNose(const WallFace& wall, float thickness, const Palette& palette, Blocks& blocks) {
  constexpr int kSections = 7;
  constexpr float kLength = 1.7F;
  const auto section = [&](int i) {
    const float share = static_cast<float>(i) / kSections;
    const float girth = std::sqrt(1.001F - share * share) * (1 - 0.25F * share);
    const glm::vec2 radii = girth * glm::vec2(wall.length / 2 + 0.3F, 0.75F);
    const Region ring = Region::Ellipse({wall.length / 2, 0.16F - 0.2F * share}, radii, 20);
    std::vector<glm::vec3> points;
    for (const glm::vec2 at : ring.rings[0])
      points.push_back(wall.At(at.x, at.y, -thickness / 2 - kLength * share));
    return points;
  };
  for (int i = 0; i < kSections; ++i)
    blocks.AddLoft(i + 2 < kSections ? palette.outside : palette.iron, section(i + 1), section(i));
  blocks.AddPolygon(palette.outside, section(0));
}

}  // namespace

const WallFace* WindscreenOf(const FloorPlan& plan) {
  const WallFace* longest = nullptr;
  for (const WallFace& wall : plan.walls) {
    if (std::ranges::count(wall.holes, OpeningPlan::Kind::kGlassWall, &Hole::kind) > 0 &&
        (longest == nullptr || wall.length > longest->length)) {
      longest = &wall;
    }
  }
  return longest;
}

bool IsCar(const FloorPlan& plan) {
  return plan.height < kHighestCar && WindscreenOf(plan) != nullptr;
}

Mesh BuildRunningGear(const Space& space) {
  const FloorPlan& plan = space.plan;
  const Palette& palette = *space.palette;
  if (palette.look.window != "sealed") return {};
  static const Texture kTyre = Plain("tyre", Srgb(0x232427), 0.85F);
  Blocks blocks;
  const WallFace* front = WindscreenOf(plan);
  if (ProspectOf(space) == Prospect::kSky) {
    if (front != nullptr) AddNose(*front, plan.thickness, palette, blocks);
    return std::move(blocks).Finish();
  }
  blocks.AddPrism({nullptr, &palette.outside, &palette.iron}, plan.region.Grown(plan.thickness),
                  -kSkirt, -kSlab);
  const bool has_bonnet = front != nullptr && IsCar(plan);
  if (has_bonnet) {
    AddBonnet(*front, plan.thickness, palette, blocks);
    AddPillars(*front, plan.thickness, palette, blocks);
  }

  const float length = std::ranges::max(plan.walls, {}, &WallFace::length).length;
  const bool is_on_rails = palette.look.door == "sliding";
  for (const WallFace& wall : plan.walls) {
    if (wall.length < length - kFilm) continue;
    std::vector<float> axles = {0.2F * length, 0.8F * length};
    if (is_on_rails) axles = {1.2F, 2.4F, length - 2.4F, length - 1.2F};
    if (has_bonnet) {
      const bool leads = glm::dot(wall.along, front->inward()) > 0;
      axles[leads ? 0 : 1] = leads ? -kBonnet / 2 : length + kBonnet / 2;
    }
    for (const float x : axles) {
      const auto disc = [&](const Texture& texture, float radius, float proud) {
        AddBehind(wall, Region::Ellipse({x, -0.36F}, glm::vec2(radius), kWheelSides).rings[0],
                  plan.thickness / 2, plan.thickness + proud, texture, blocks);
      };
      disc(is_on_rails ? palette.steel : kTyre, 0.45F, 0.05F);
      disc(is_on_rails ? palette.iron : palette.steel, is_on_rails ? 0.39F : 0.27F, 0.06F);
      disc(is_on_rails ? palette.steel : palette.iron, 0.09F, 0.08F);
    }
  }
  return std::move(blocks).Finish();
}

}  // namespace diorama::renderer
