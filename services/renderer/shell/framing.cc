// What is built under a flat ceiling, in the gaps between the things that hang from it.
#include <algorithm>
#include <vector>

#include "common/mesh/colour.h"
#include "common/words.h"
#include "glm/geometric.hpp"
#include "services/renderer/shell/fittings.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kLowestFramed = 2.85F;
constexpr float kLowestTrussed = 4.4F;
constexpr float kJoist = 0.12F;  // Deep. No window comes so near the ceiling.
constexpr float kTruss = 0.7F;
constexpr float kChord = 0.07F;
constexpr float kSoffit = 0.5F;  // Wide.
constexpr float kSpotPitch = 1.3F;
// m².
constexpr float kLeastFramed = 18;
constexpr float kLeastCoffered = 28;

bool IsClear(const Space& space, const Segment& line, float width, float depth) {
  const glm::vec2 low = glm::min(line[0], line[1]) - width / 2;
  const glm::vec2 high = glm::max(line[0], line[1]) + width / 2;
  return std::ranges::none_of(space.tall, [&](const Bounds& thing) {
    return thing.high.y > space.plan.height - depth && thing.low.x < high.x &&
           thing.high.x > low.x && thing.low.z < high.y && thing.high.z > low.y;
  });
}

// Even lines along `axis` (0 for x), about `pitch` apart: the spacing that loses fewest of them.
std::vector<Segment> LinesAlong(const Space& space, int axis, float pitch, float width) {
  const auto [low, high] = space.plan.region.Extent();
  const int usual = Divisions(high[1 - axis] - low[1 - axis], pitch);
  std::vector<Segment> best;
  float best_share = 0;
  for (const int bays : {usual, usual + 1, usual - 1, usual + 2}) {
    std::vector<Segment> lines;
    int clear = 0;
    for (int i = 1; i < bays; ++i) {
      Segment line = {low, high};
      line[0][1 - axis] = line[1][1 - axis] =
          std::lerp(low[1 - axis], high[1 - axis], static_cast<float>(i) / bays);
      if (!IsClear(space, line, width, kJoist)) continue;
      ++clear;
      std::ranges::copy(space.plan.region.Clip(line[0], line[1]), std::back_inserter(lines));
    }
    const float share = static_cast<float>(clear) / std::max(bays - 1, 1);
    if (share <= best_share) continue;
    best_share = share;
    best = std::move(lines);
    if (clear == bays - 1) break;
  }
  return best;
}

void AddJoist(const Segment& line, float top, const Texture& texture, float width, float depth,
              Blocks& blocks) {
  blocks.AddBar(texture, Raised(line[0], top - depth), Raised(line[1], top - depth), width, depth);
}

// It hangs from its top chord, and so clears what is high on the walls.
void AddTruss(const Space& space, const Segment& line, const Texture& steel, Blocks& blocks) {
  const float top = space.plan.height;
  AddJoist(line, top, steel, 2 * kChord, kChord, blocks);
  const int steps = 2 * Divisions(glm::distance(line[0], line[1]), 2 * kTruss);
  const auto at = [&](int step) {
    return glm::mix(line[0], line[1], static_cast<float>(step) / steps);
  };
  if (steps < 6 || !IsClear(space, {at(1), at(steps - 1)}, 2 * kChord, kTruss)) return;
  AddJoist({at(2), at(steps - 2)}, top - kTruss + kChord, steel, 2 * kChord, kChord, blocks);
  const auto node = [&](int step) {
    return Raised(at(step), top - (step % 2 == 0 ? kTruss : kChord));
  };
  for (int i = 1; i + 1 < steps; ++i) blocks.AddBar(steel, node(i), node(i + 1), kChord, kChord);
}

void AddSoffit(const Space& space, const Texture& plaster, const Texture& light, Blocks& blocks) {
  const FloorPlan& plan = space.plan;
  const Region within = plan.region.Grown(-kSoffit);
  const float bottom = plan.height - kJoist - 0.02F;
  constexpr float kBeside = 0.05F;  // Metres that it keeps from a lamp.
  const auto meets = [&](const Bounds& thing) {
    return thing.high.y > bottom &&
           !(Region::Box(Level(thing.low) - kBeside, Level(thing.high) + kBeside) - within).empty();
  };
  if (std::ranges::any_of(space.tall, meets)) return;
  blocks.AddPrism({nullptr, &plaster, &plaster}, plan.region - within, bottom, plan.height);
  Region spots;
  for (const auto& [from, to] : plan.region.Grown(-kSoffit / 2).Edges()) {
    const int count = Divisions(glm::distance(from, to), kSpotPitch);
    for (int i = 0; i < count; ++i)
      spots.Add(Region::Ellipse(glm::mix(from, to, (i + 0.5F) / count), glm::vec2(0.06F), 8));
  }
  blocks.AddPrism({nullptr, nullptr, &light}, spots, bottom - 2 * kFilm, bottom);
}

}  // namespace

const Texture& BuiltInLight(const Palette& palette) {
  constexpr float kDerelict = 0.8F;
  static const Texture kOut = Plain("light", Srgb(0xf4f0e4), 0.6F);
  static const Texture kLit = [] {
    Texture lit = kOut;
    lit.material.emission = {1, 0.9F, 0.72F};
    return lit;
  }();
  return palette.look.wear > kDerelict ? kOut : kLit;
}

void AddFraming(const Space& space, Blocks& blocks) {
  const FloorPlan& plan = space.plan;
  const Palette& palette = *space.palette;
  const float area = plan.region.Area();
  const auto is_gallery = [](const Feature& it) { return it.kind == Feature::Kind::kGallery; };
  const auto leaves = [&](const Stairs& stairs) { return LeavesUpward(plan, stairs); };
  const bool has_tiers = std::ranges::any_of(plan.features, [&](const Feature& it) {
    return it.height > 0 && Metres(it.height) > plan.height - kLowestFramed - kTruss / 2;
  });
  if (plan.ceiling.shape != Ceiling::Shape::kFlat || plan.height < kLowestFramed ||
      area < kLeastFramed || has_tiers || std::ranges::any_of(plan.features, is_gallery) ||
      std::ranges::any_of(plan.stairs, leaves)) {
    return;
  }
  const auto [low, high] = plan.region.Extent();
  const int across = high.x - low.x <= high.y - low.y ? 0 : 1;
  const std::string finish = palette.look.ceiling.value_or(palette.look.walls).material;
  static const std::vector<std::string> kSteel = {"plate", "panels", "concrete", "metal", "brick"};
  if (HasName(kSteel, finish)) {
    static const Texture kPainted = Plain("truss", Srgb(0x5c646e), 0.55F);
    for (const Segment& line : LinesAlong(space, across, 2.6F, 3 * kChord)) {
      if (plan.height >= kLowestTrussed && palette.look.floor.material != "carpet") {
        AddTruss(space, line, kPainted, blocks);
      } else {
        AddJoist(line, plan.height, kPainted, kChord / 2, kJoist - 0.02F, blocks);
        AddJoist(line, plan.height - kJoist + 0.02F, kPainted, 2 * kChord, 0.02F, blocks);
      }
    }
  } else if (finish == "planks") {
    static const Texture kTimber = Timber();
    for (const Segment& line : LinesAlong(space, across, 1.3F, 0.16F))
      AddJoist(line, plan.height, kTimber, 0.13F, kJoist, blocks);
  } else if (finish == "tiles") {
    static const Texture kPlaster = Plain("soffit", Srgb(0xf6f3ec), 0.9F);
    AddSoffit(space, kPlaster, BuiltInLight(palette), blocks);
  } else if (palette.cornice && finish != "skylight" && area >= kLeastCoffered) {
    for (const int axis : {0, 1}) {
      // One way is a little shallower, so that no two faces coincide where they cross.
      const float depth = kJoist - 2 * kFilm * axis;
      for (const Segment& line : LinesAlong(space, axis, 2.1F, 0.32F)) {
        AddJoist(line, plan.height, palette.trim, 0.16F, depth, blocks);
        AddJoist(line, plan.height, palette.trim, 0.28F, depth / 2, blocks);
      }
    }
  }
}

}  // namespace diorama::renderer
