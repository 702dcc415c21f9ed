// What stands on a room's floor and is no part of it: columns, the rails of galleries, and water.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string_view>

#include "common/mesh/colour.h"
#include "services/renderer/shell/parts.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kColumnStub = 1.0F;
constexpr float kFreeboard = 0.12F;  // From a pool's edge down to its water.
constexpr int kColumnSides = 16;

// A plinth and a base, a shaft that tapers, and a capital under a square abacus.
Mesh BuildColumn(const FloorPlan& plan, const Feature& column, const Texture& stone, float cut) {
  const Bounds box = Bounds::Over(column.area);
  const glm::vec3 half = box.size() / 2.0F;
  const float radius = std::min(half.x, half.z);
  const float top = plan.CeilingAt(Level(box.centre()));
  const float unit = std::min({0.45F * radius, 0.14F, top / 10});
  // The ceiling may slope.
  const float neck =
      Metres(plan.ceiling.LowestOver(column.area, plan.bounds, ToMm(plan.height))) - unit;
  Blocks blocks(cut);
  const auto block = [&](float share, float bottom, float to) {
    blocks.Add(stone, box.centre() - half * share + glm::vec3(0, bottom, 0),
               box.centre() + half * share + glm::vec3(0, to, 0), Mapping::kLevel);
  };
  block(1, 0, unit);
  block(1, neck, top + kSlab / 2);
  if (!column.round) {
    block(0.9F, unit, 2 * unit);
    block(0.8F, 2 * unit, neck - unit);
    block(0.9F, neck - unit, neck);
    return std::move(blocks).Finish();
  }
  std::vector<glm::vec2> profile = {{0.98F, unit},
                                    {0.98F, 1.6F * unit},
                                    {0.78F, 2.4F * unit},
                                    {0.76F, neck / 3 + unit},
                                    {0.66F, neck - 2.2F * unit},
                                    {0.76F, neck - 2 * unit},
                                    {0.68F, neck - 1.7F * unit},
                                    {0.98F, neck}};
  if (cut < neck) {
    std::erase_if(profile, [&](glm::vec2 at) { return at.y >= cut; });
    profile.insert(profile.end(), {{0.76F, cut}, {0, cut}});
  }
  for (glm::vec2& at : profile) at.x *= radius;
  blocks.AddLathe(stone, box.centre(), profile, kColumnSides);
  return std::move(blocks).Finish();
}

// Ropes of floats down a pool that is long enough to swim in, and a ladder on each side.
void AddLanes(const Bounds& pool, float level, Blocks& blocks) {
  constexpr float kShortest = 7;
  constexpr float kLane = 1.4F;
  constexpr float kFloat = 0.5F;
  constexpr float kRail = 0.045F;
  static const Texture kRed = Plain("float", Srgb(0xd83830), 0.4F);
  static const Texture kWhite = Plain("float", Srgb(0xf4f4f0), 0.4F);
  static const Texture kSteel = Plain("ladder", Srgb(0xd4d8dc), 0.3F, 0.6F);
  const bool runs_east = pool.size().x > pool.size().z;
  const auto [width, length] = std::minmax({pool.size().x, pool.size().z});
  if (length < kShortest) return;
  const auto at = [&](float along, float across, float y) {
    return Raised(
        Level(pool.low) + (runs_east ? glm::vec2(along, across) : glm::vec2(across, along)), y);
  };
  const int lanes = Divisions(width, kLane);
  const int floats = Divisions(length, kFloat);
  for (int lane = 1; lane < lanes; ++lane) {
    const float across = width * lane / lanes;
    for (int i = 0; i < floats; ++i) {
      blocks.AddBar(i % 2 == 0 ? kRed : kWhite, at(length * i / floats, across, level),
                    at(length * (i + 1) / floats, across, level), 0.06F, 0.04F);
    }
  }
  for (const float side : {0.0F, 1.0F}) {
    const float along = std::lerp(1.0F, length - 1.5F, side);
    const auto off = [&](float x, float out, float y) {
      return at(along + x, std::lerp(out, width - out, side), y);
    };
    for (const float x : {0.0F, 0.5F}) {
      const glm::vec3 half(kRail / 2, 0, kRail / 2);
      for (const float out : {0.03F, 0.3F})
        blocks.Add(kSteel, off(x, out, level) - half, off(x, out, 0.6F) + half);
      blocks.AddBar(kSteel, off(x, 0.01F, 0.6F), off(x, 0.32F, 0.6F), kRail, kRail);
    }
    blocks.AddBar(kSteel, off(0, 0.17F, level + 0.04F), off(0.5F, 0.17F, level + 0.04F), 0.26F,
                  0.02F);
  }
}

Mesh BuildWater(const FloorPlan& plan, const Feature& pool, bool is_pond) {
  const Texture water = *(is_pond ? MakeTexture("water", Srgb(0x1f7f7a)) : MakeTexture("water"));
  const float level = std::max(-kFreeboard, Metres(pool.height) / 2);
  Blocks blocks;
  blocks.AddPrism({&water, nullptr, nullptr}, RegionOf(plan, pool), level, level);
  if (!is_pond && !pool.round) AddLanes(Bounds::Over(pool.area), level, blocks);
  return std::move(blocks).Finish();
}

// Galleries of one height are one floor.
Mesh BuildGalleryRail(const Space& space, Mm height, Region floor) {
  Region ways;
  for (const Stairs& stairs : space.plan.stairs) {
    if (stairs.base < height && stairs.top() >= height - kTouch)
      floor = floor - Region::Of(stairs.area);
    if (std::abs(stairs.top() - height) <= kTouch) ways.Add(WayOff(stairs));
  }
  Blocks blocks;
  AddRail(floor, space.plan.region - ways, Metres(height), *space.palette, blocks);
  return std::move(blocks).Finish();
}

}  // namespace

bool IsPond(const Feature& feature, const Palette& palette) {
  constexpr auto kWild = std::to_array<std::string_view>(
      {"grass", "meadow", "moss", "forest floor", "earth", "sand", "rock"});
  return feature.kind == Feature::Kind::kPool &&
         std::ranges::count(kWild, palette.look.floor.material) > 0;
}

void BuildFeatures(const Space& space, const std::vector<Feature>& features, const Cut* cut,
                   const PieceSink& sink) {
  const auto add = [&](Kind kind, const char* category, Mesh mesh) {
    if (mesh.parts.empty()) return;
    sink({.kind = kind, .space = &space, .category = category, .position = space.origin},
         std::move(mesh));
  };
  std::map<Mm, Region> galleries;
  for (const Feature& feature : features) {
    if (feature.kind == Feature::Kind::kColumn) {
      float top = kUncut;
      if (cut != nullptr) {
        top = std::ranges::max(cut->tops);
        if (top >= space.plan.height) top = kUncut;
        if (IsInFront(space.plan, feature, cut->to_viewer)) top = kColumnStub;
      }
      add(Kind::kWall, "column", BuildColumn(space.plan, feature, Dressing(*space.palette), top));
    } else if (feature.kind == Feature::Kind::kPool) {
      add(Kind::kWater, "", BuildWater(space.plan, feature, IsPond(feature, *space.palette)));
    } else if (feature.kind == Feature::Kind::kGallery) {
      galleries[feature.height] = galleries[feature.height] | RegionOf(space.plan, feature);
    }
  }
  for (const auto& [height, floor] : galleries) {
    add(Kind::kWall, "railing", BuildGalleryRail(space, height, floor));
  }
}

}  // namespace diorama::renderer
