#include <algorithm>
#include <numbers>

#include "glm/geometric.hpp"
#include "services/renderer/shell/fittings.h"
#include "services/renderer/shell/parts.h"

namespace diorama::renderer {
namespace {

using Shape = Ceiling::Shape;

// Metres.
constexpr float kSag = 0.005F;  // Of a facet, under the curve that things were placed to.
constexpr float kBeamWidth = 0.14F;
constexpr float kRod = 0.008F;          // Half its side.
constexpr float kLandingHeight = 2.1F;  // Over the head of stairs that lead to no storey.
constexpr float kFarRim = 0.7F;         // Of a cut ceiling.

constexpr int kMostFacets = 64;  // Across a vault.
constexpr int kDomeSectors = 32;
constexpr float kRim = 1.001F;  // Just past the springing, where a curve is too steep to measure.

// The room's bounds, from -1 to 1 across the ceiling's fall and along it.
struct Span {
  explicit Span(const FloorPlan& plan)
      : centre(Level(Bounds::Over(plan.bounds).centre())),
        along(InMetres(Forward(plan.ceiling.turn) * 1000)),
        half(Metres(Turned(plan.bounds, -plan.ceiling.turn).width()) / 2,
             Metres(Turned(plan.bounds, -plan.ceiling.turn).depth()) / 2) {}

  glm::vec2 across() const { return -Left(along); }
  glm::vec2 At(float x, float z) const {
    return centre + across() * (x * half.x) + along * (z * half.y);
  }

  glm::vec2 centre;
  glm::vec2 along;
  glm::vec2 half;  // Metres.
};

bool IsCurved(const FloorPlan& plan) { return plan.ceiling.shape >= Shape::kVaulted; }

Texture FinishOf(const Space& space) {
  if (space.plan.ceiling.shape == Shape::kFlat) return space.palette->ceiling;
  return ShapedCeiling(*space.palette, IsCurved(space.plan));
}

// A vault's texture runs on round it.
Vertex Underside(const FloorPlan& plan, const Span& span, glm::vec2 at) {
  const float rise = plan.height - Metres(plan.ceiling.eaves);
  glm::vec2 uv(glm::dot(at - span.centre, span.across()), glm::dot(at - span.centre, span.along));
  if (plan.ceiling.shape == Shape::kVaulted) {
    uv.y = std::asin(std::clamp(uv.y / span.half.y, -1.0F, 1.0F)) * (span.half.y + rise) / 2;
  }
  return {Raised(at, plan.CeilingAt(at)), uv};
}

void AddSlab(const Space& space, const Region& region, const Texture& finish, const Texture& edge,
             Blocks& blocks) {
  const FloorPlan& plan = space.plan;
  const Span span(plan);
  blocks.AddSheet(finish, region, [&](glm::vec2 at) { return Underside(plan, span, at); });
  blocks.AddPrism(
      {&space.palette->outside, &edge, nullptr}, region,
      [&](glm::vec2 at) { return plan.CeilingAt(at); },
      [&](glm::vec2 at) { return plan.CeilingAt(at) + kSlab; });
}

// A plate and a rod for each thing that hangs lower than the ceiling.
void AddMounts(const Space& space, Blocks& blocks) {
  for (const Bounds& top : space.hung) {
    const glm::vec2 middle = Level(top.centre());
    const float ceiling = space.plan.CeilingAt(middle);
    if (ceiling - top.high.y < kSag) continue;
    const Texture& iron = space.palette->iron;
    blocks.Add(iron, Raised(Level(top.low) - kRod, top.high.y),
               Raised(Level(top.high) + kRod, top.high.y + kSag));
    blocks.Add(iron, Raised(middle - kRod, top.high.y), Raised(middle + kRod, ceiling + kSlab / 2));
  }
}

void AddBeams(const Space& space, const std::vector<Region>& facets, const Region& within,
              const Texture& texture, Blocks& blocks) {
  const FloorPlan& plan = space.plan;
  const Span span(plan);
  const float pitch = Metres(plan.ceiling.beams);
  const int count = std::max(static_cast<int>(2 * span.half.x / pitch), 1);
  const glm::vec3 depth(0, Metres(kBeamDepth), 0);
  for (int i = 0; i < count; ++i) {
    const float x = (i - (count - 1) / 2.0F) * pitch / span.half.x;
    for (const auto& [from, to] : within.Clip(span.At(x, -1), span.At(x, 1))) {
      const std::vector<glm::vec3> points = CeilingAlong(plan, facets, from, to);
      for (size_t j = 1; j < points.size(); ++j) {
        blocks.AddBar(texture, points[j - 1] - depth, points[j] - depth, kBeamWidth, depth.y);
      }
    }
  }
}

// The seams between the panels of a vehicle's roof, and a strip of light down each side.
void AddLining(const Space& space, const std::vector<Region>& facets, Blocks& blocks) {
  constexpr float kPanel = 1.3F;  // Metres.
  const FloorPlan& plan = space.plan;
  const Span span(plan);
  const glm::vec3 depth(0, kProud, 0);
  const auto strip = [&](const Texture& texture, glm::vec2 a, glm::vec2 b, float width) {
    for (const auto& [from, to] : plan.region.Clip(a, b)) {
      const std::vector<glm::vec3> points = CeilingAlong(plan, facets, from, to);
      for (size_t j = 1; j < points.size(); ++j)
        blocks.AddBar(texture, points[j - 1] - depth, points[j] - depth, width, depth.y);
    }
  };
  const int panels = Divisions(2 * span.half.x, kPanel);
  for (int i = 1; i < panels; ++i) {
    const float x = 2.0F * i / panels - 1;
    strip(space.palette->trim, span.At(x, -1), span.At(x, 1), 0.04F);
  }
  for (const float z : {-0.36F, 0.36F})
    strip(BuiltInLight(*space.palette), span.At(-0.95F, z), span.At(0.95F, z), 0.09F);
}

Region StairHoles(const FloorPlan& plan) {
  Region holes;
  for (const Stairs& stairs : plan.stairs) {
    if (LeavesUpward(plan, stairs)) holes.Add(Region::Of(stairs.area));
  }
  return holes;
}

}  // namespace

std::vector<Region> FacetsOf(const FloorPlan& plan) {
  const Span span(plan);
  const float far = 2 + 4 * plan.thickness / std::min(span.half.x, span.half.y);
  const float radius =
      std::max({span.half.x, span.half.y, plan.height - Metres(plan.ceiling.eaves)});
  const int steps = std::min(
      Divisions(std::numbers::pi_v<float> * std::sqrt(radius / (8 * kSag)), 2), kMostFacets / 2);
  // From the crown outward.
  std::vector<float> cuts = {0};
  for (int i = 1; i < steps && IsCurved(plan); ++i) {
    cuts.push_back(std::sin(std::numbers::pi_v<float> / 2 * i / steps));
  }
  cuts.insert(cuts.end(), {IsCurved(plan) ? kRim : 1, far});
  if (plan.ceiling.shape == Shape::kFlat)
    return {Region::Box(span.At(-far, -far), span.At(far, far))};
  std::vector<Region> facets;
  for (size_t i = 1; i < cuts.size(); ++i) {
    if (plan.ceiling.shape != Shape::kDomed) {
      for (const float side : {-1.0F, 1.0F}) {
        facets.push_back(
            Region::Box(span.At(-far, side * cuts[i - 1]), span.At(far, side * cuts[i])));
      }
      continue;
    }
    for (const auto& [a, b] : Region::Ellipse({0, 0}, {1, 1}, kDomeSectors).Edges()) {
      const auto at = [&](glm::vec2 way, size_t cut) {
        return span.At(way.x * cuts[cut], way.y * cuts[cut]);
      };
      facets.push_back({{Ring{at(a, i - 1), at(a, i), at(b, i), at(b, i - 1)}}});
    }
  }
  return facets;
}

std::vector<glm::vec3> CeilingAlong(const FloorPlan& plan, const std::vector<Region>& facets,
                                    glm::vec2 from, glm::vec2 to) {
  constexpr float kShortest = 0.004F;  // Metres.
  std::vector<glm::vec2> bends;
  for (const Region& facet : facets) {
    for (const Segment& stretch : facet.Clip(from, to)) bends.push_back(stretch[1]);
  }
  std::ranges::stable_sort(bends, {}, [&](glm::vec2 at) { return glm::distance(at, from); });
  std::vector<glm::vec3> points = {Raised(from, plan.CeilingAt(from))};
  for (const glm::vec2 at : bends) {
    if (std::min(glm::distance(at, Level(points.back())), glm::distance(at, to)) < kShortest)
      continue;
    points.push_back(Raised(at, plan.CeilingAt(at)));
  }
  points.push_back(Raised(to, plan.CeilingAt(to)));
  return points;
}

Mesh BuildCeiling(const Space& space, const std::vector<Region>& facets, bool is_alone) {
  const FloorPlan& plan = space.plan;
  const Palette& palette = *space.palette;
  const Region holes = StairHoles(plan);
  const Region slab = plan.region.Grown(plan.thickness) - holes.Grown(kProud);
  const Texture finish = FinishOf(space);
  Blocks blocks;
  for (const Region& facet : facets) AddSlab(space, slab & facet, finish, palette.outside, blocks);
  for (const Stairs& stairs : plan.stairs) {
    if (!LeavesUpward(plan, stairs)) continue;
    const Region hole = Region::Of(stairs.area);
    const Region lining = hole.Grown(plan.thickness / 2);
    const float top =
        std::max(Metres(stairs.top()) + (is_alone ? kLandingHeight : -kSlab), plan.height);
    blocks.AddPrism(
        {nullptr, &palette.walls, nullptr}, lining - hole,
        [&](glm::vec2 at) { return plan.CeilingAt(at); }, [&](glm::vec2) { return top; });
    blocks.AddPrism(
        {nullptr, nullptr, &palette.ceiling}, hole.Grown(kProud) - hole,
        [&](glm::vec2 at) { return plan.CeilingAt(at); }, [&](glm::vec2) { return top; });
    if (is_alone) {
      blocks.AddPrism({&palette.outside, &palette.outside, &palette.ceiling}, lining, top,
                      top + kSlab);
    }
  }
  AddMounts(space, blocks);
  for (const WallFace& wall : plan.walls) AddCornice(space, wall, plan.height, blocks);
  if (palette.look.window == "sealed" && IsCurved(plan)) AddLining(space, facets, blocks);
  if (plan.ceiling.beams == 0) {
    AddFraming(space, blocks);
    return std::move(blocks).Finish();
  }
  const Texture beams = BeamTexture(palette, IsCurved(plan));
  AddBeams(space, facets, plan.region - holes.Grown(kBeamWidth / 2), beams, blocks);
  return std::move(blocks).Finish();
}

Mesh BuildFarCeiling(const Space& space, const std::vector<Region>& facets, glm::vec3 to_viewer) {
  const FloorPlan& plan = space.plan;
  if (plan.ceiling.shape == Shape::kFlat || Level(to_viewer) == glm::vec2(0)) return {};
  const glm::vec2 toward = glm::normalize(Level(to_viewer));
  const Region holes = StairHoles(plan);
  const Region slab = plan.region.Grown(plan.thickness);
  const Region hull = slab.Hull();
  const auto far_part = [&](float depth) { return (slab - hull.Moved(toward * depth)) - holes; };
  const Region rim = far_part(kFarRim);
  Region beamed;
  const Texture finish = FinishOf(space);
  Blocks blocks;
  for (const Region& facet : facets) {
    const Region part = (slab & facet) - holes;
    if (part.empty()) continue;
    const auto triangles = part.Triangles();
    if (triangles.empty()) continue;
    const auto on = [&](size_t i) {
      return Raised(triangles[0][i], plan.CeilingAt(triangles[0][i]));
    };
    // What is seen from beneath hides nothing.
    const bool is_seen = glm::dot(glm::cross(on(1) - on(0), on(2) - on(0)), to_viewer) > 0;
    AddSlab(space, is_seen ? part : part & rim, finish, space.palette->section, blocks);
    if (is_seen) beamed.Add(part);
  }
  if (plan.ceiling.beams == 0) return std::move(blocks).Finish();
  const Texture beams = BeamTexture(*space.palette, IsCurved(plan));
  AddBeams(space, facets, beamed & plan.region, beams, blocks);
  return std::move(blocks).Finish();
}

}  // namespace diorama::renderer
