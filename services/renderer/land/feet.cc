// Where things, buildings, fences and ways meet the ground, which is worn, damp or rank there.
#include <algorithm>

#include "services/renderer/land/land.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kSmallest = 0.3F;  // What is narrower leaves no trace.
constexpr float kTree = 3;
constexpr float kWornWay = 2.6F;  // An unpaved way this wide has ruts.

Foot WashRound(const Piece& piece, const Bounds& box) {
  constexpr int kCorners = 10;
  const glm::vec3 size = box.size() * piece.scale;
  Foot foot{.reach = 0.7F + 0.18F * std::min(size.x, size.z),
            .wash = size.y < 0.6F && size.x > 4 * size.y ? 0
                    : piece.wild                         ? 1
                                                         : 0.75F,
            .is_made = !piece.wild};
  for (int i = 0; i < kCorners; ++i) {
    const glm::vec3 out = Turn({.yaw = 360.0F / kCorners * static_cast<float>(i)})[2];
    foot.line.push_back(InSite(piece, box.centre() + 0.4F * out * box.size()));
  }
  return foot;
}

void AddThings(const Site& site, std::vector<Foot>& feet) {
  std::vector<Bounds> boxes;
  for (const Mesh& mesh : site.things.meshes) boxes.push_back(BoundsOf(mesh));
  for (const Piece& piece : site.things.pieces) {
    const Bounds& box = boxes[piece.mesh];
    const glm::vec3 size = box.size() * piece.scale;
    const bool is_flat = size.y < 0.1F && !piece.wild;
    if (piece.support != "terrain" || (piece.soft && !is_flat) ||
        std::max(size.x, size.z) < kSmallest)
      continue;
    if (site.land->covers.Nearest(Level(piece.position)).level >
        site.land->GroundAt(Level(piece.position))) {
      feet.push_back(WashRound(piece, box));
      continue;
    }
    const bool is_tree = piece.wild && size.y > kTree;
    const float share = is_tree ? 0.07F : piece.wild ? 0.3F : 0.42F;
    Foot foot = is_tree ? Foot{.reach = 0.3F * size.x, .damp = 0.6F, .worn = 0.5F, .rank = 0.7F}
                : piece.wild ? Foot{.reach = 0.7F, .damp = 0.55F, .rank = 0.9F}
                             : Foot{.reach = std::min(0.5F + 0.2F * size.x, 1.6F),
                                    .damp = 0.3F,
                                    .worn = is_flat ? 0 : 0.62F,
                                    .rank = 0.45F};
    foot.is_made = !piece.wild;
    for (const glm::vec2 corner : {glm::vec2(-1, -1), {1, -1}, {1, 1}, {-1, 1}})
      foot.line.push_back(InSite(piece, box.centre() + Raised(share * corner, 0) * box.size()));
    feet.push_back(std::move(foot));
  }
}

void AddWay(const v1::Way& way, std::vector<Foot>& feet) {
  const Course course(PointsOf(way.course()));
  if (course.empty()) return;
  const auto half = static_cast<float>(way.width() / 2 + way.pavement());
  const bool is_trodden = way.kind() == v1::Way::PATH && !IsLaid(FinishOf(way.surface()).material);
  if (!is_trodden) {
    feet.push_back(
        {.line = course.points(), .half = half, .reach = 0.6F, .damp = 0.3F, .rank = 0.7F});
    return;
  }
  for (const float side : {-1.0F, 1.0F}) {
    feet.push_back(
        {.line = course.Shifted(side * (half + 0.1F)).points(), .reach = 0.7F, .rank = 0.9F});
    if (2 * half > kWornWay)
      feet.push_back({.line = course.Shifted(side * 0.75F).points(), .reach = 0.45F, .damp = 0.6F});
  }
}

}  // namespace

std::vector<Foot> FeetOn(const Site& site) {
  const Land& land = *site.land;
  std::vector<Foot> feet;
  AddThings(site, feet);
  for (Foot& foot : feet) foot.is_closed = true;
  const auto add_outline = [&](const Region& region, Foot foot) {
    foot.is_closed = true;
    for (const Ring& ring : region.rings) {
      foot.line.clear();
      for (const glm::vec2 at : ring) foot.line.push_back(Raised(at, 0));
      feet.push_back(foot);
    }
  };
  for (const Lot& lot : land.lots)
    add_outline(lot.Footprint(), {.reach = 1.3F, .damp = 0.75F, .worn = 0.55F, .rank = 1});
  for (const Paving& paving : land.pavings)
    add_outline(paving.region, {.reach = 0.6F, .damp = 0.3F, .rank = 0.7F});
  for (const v1::Fence& fence : land.stated.fences()) {
    for (const Course& stretch : StretchesOf(land, fence)) {
      feet.push_back({.line = stretch.points(),
                      .reach = 0.7F + SectionOf(fence).x / 2,
                      .damp = 0.55F,
                      .rank = 1});
    }
  }
  for (const v1::Way& way : land.stated.ways()) AddWay(way, feet);
  return feet;
}

}  // namespace diorama::renderer
