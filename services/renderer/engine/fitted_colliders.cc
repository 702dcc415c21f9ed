#include <algorithm>
#include <cmath>
#include <map>

#include "glm/common.hpp"
#include "glm/vector_relational.hpp"
#include "services/renderer/engine/export.h"

namespace diorama::renderer {
namespace {

// Metres.
constexpr float kContact = 0.0006F;  // Layouts are rounded to the millimetre.
constexpr float kThinnest = 0.002F;
constexpr float kPlay = 0.004F;    // Left around a thing in a box that is cut for it.
constexpr float kSettle = 0.025F;  // A soft surface is level within this.
constexpr size_t kRow = 3;         // So many at one level are given one hollow.
constexpr int kDeepestStack = 16;

struct Solid {
  Piece frame;  // Unscaled.
  std::vector<Bounds> boxes;
  const Piece* piece = nullptr;  // Null for a part of the building.
  const Mesh* mesh = nullptr;
  bool is_loose = false;
  Solid* host = nullptr;
  Bounds around;               // In the site.
  std::vector<float> levels;   // Where things rest on it.
  std::vector<Bounds> facets;  // Around each triangle, once they are needed.

  bool Carries(const Solid& other) const {
    const Solid* under = other.host;
    for (int i = 0; i < kDeepestStack && under != nullptr && under != this; ++i)
      under = under->host;
    return under == this;
  }
};

bool Overlap(const Bounds& a, const Bounds& b) {
  return glm::all(
      glm::greaterThan(glm::min(a.high, b.high) - glm::max(a.low, b.low), glm::vec3(kContact)));
}

// A box of `from`, as the upright one around it in the frame of `to`.
Bounds Seen(const Bounds& box, const Solid& from, const Solid& to) {
  const glm::mat3 turn = Turn(to.frame);
  Bounds seen;
  for (const glm::vec3& at : CornersInSite(from.frame, box))
    seen.Add((at - to.frame.position) * turn);
  return seen;
}

// Shrinks `box` to the triangles in it, but not away from what rests on it. False if none is.
bool Tighten(Solid& solid, Bounds& box) {
  if (solid.facets.empty()) {
    for (const MeshPart& part : solid.mesh->parts) {
      for (size_t i = 0; i < part.indices.size(); ++i) {
        if (i % 3 == 0) solid.facets.emplace_back();
        solid.facets.back().Add(part.positions[part.indices[i]] * solid.piece->scale);
      }
    }
  }
  Bounds tight;
  for (const Bounds& facet : solid.facets) {
    const glm::vec3 low = glm::max(facet.low, box.low);
    const glm::vec3 high = glm::min(facet.high, box.high);
    if (glm::any(glm::lessThan(high + kContact, low))) continue;
    tight.Add(glm::min(low, box.high));
    tight.Add(glm::max(high, box.low));
  }
  if (tight.low.x > tight.high.x) return false;
  const auto is_top = [&](float level) { return std::abs(level - box.high.y) < kContact; };
  if (std::ranges::any_of(solid.levels, is_top) && tight.high.y > box.high.y - kSettle) {
    tight.high.y = box.high.y;
    tight.low.y = std::max(box.low.y, std::min(tight.low.y, box.high.y - kSettle));
  }
  if (box.low.y <= kContact && tight.low.y < kSettle) tight.low.y = box.low.y;
  box = tight;
  return glm::all(glm::greaterThanEqual(box.size(), glm::vec3(kThinnest)));
}

// Cuts `box` along the faces of `hole`. What is inside stays only if it `is_kept`.
void Cut(Bounds box, Bounds hole, bool is_kept, Solid& solid, std::vector<Bounds>& parts) {
  hole = {hole.low - glm::vec3(kPlay, 0, kPlay), hole.high + kPlay};
  const auto keep = [&](Bounds part) {
    if (Tighten(solid, part)) parts.push_back(part);
  };
  for (const int axis : {1, 0, 2}) {
    if (box.low[axis] < hole.low[axis]) {
      Bounds before = box;
      box.low[axis] = before.high[axis] = hole.low[axis];
      keep(before);
    }
    if (box.high[axis] > hole.high[axis]) {
      Bounds after = box;
      box.high[axis] = after.low[axis] = hole.high[axis];
      keep(after);
    }
  }
  if (is_kept) keep(box);
}

// Cuts each box of `solid` that one of `other` overlaps.
void MakeRoom(const Solid& other, bool keeps_inside, Solid& solid) {
  for (const Bounds& theirs : other.boxes) {
    const Bounds hole = Seen(theirs, other, solid);
    std::vector<Bounds> parts;
    for (const Bounds& box : solid.boxes) {
      if (Overlap(box, hole) && Overlap(Seen(box, solid, other), theirs)) {
        Cut(box, hole, keeps_inside, solid, parts);
      } else {
        parts.push_back(box);
      }
    }
    if (!parts.empty()) solid.boxes = std::move(parts);
  }
}

// One hollow for a row of things costs far fewer boxes than one for each.
void HollowRows(const std::vector<const Solid*>& guests, Solid& host) {
  std::map<int, std::vector<Bounds>> rows;
  for (const Solid* guest : guests) {
    const Bounds box = Seen(guest->boxes[0], *guest, host);
    host.levels.push_back(box.low.y);
    rows[ToMm(box.low.y)].push_back(box);
  }
  for (const auto& [level, boxes] : rows) {
    Solid row{.frame = host.frame, .boxes = {{}}};
    for (const Bounds& box : boxes) {
      row.boxes[0].Add(box.low);
      row.boxes[0].Add(box.high);
    }
    const auto is_within = [&](float other) {
      return other > row.boxes[0].low.y + kThinnest && other < row.boxes[0].high.y + kSettle;
    };
    if (boxes.size() >= kRow && std::ranges::none_of(host.levels, is_within))
      MakeRoom(row, false, host);
  }
}

void Part(Solid& a, Solid& b) {
  if (a.piece == nullptr || b.Carries(a)) return MakeRoom(a, false, b);
  if (b.piece == nullptr || a.Carries(b)) return MakeRoom(b, false, a);
  // A chair under a table: each is first followed more closely where they meet.
  const auto floor = [](const Solid& it) { return it.around.size().x * it.around.size().z; };
  Solid& larger = floor(a) >= floor(b) ? a : b;
  Solid& smaller = &larger == &a ? b : a;
  MakeRoom(smaller, true, larger);
  MakeRoom(larger, true, smaller);
  MakeRoom(smaller, false, larger);
}

// Of one space.
void PartAll(std::vector<Solid*> solids) {
  std::map<Solid*, std::vector<const Solid*>> guests;
  for (Solid* solid : solids) {
    for (const glm::vec3& at : CornersInSite(solid->frame, solid->boxes[0])) solid->around.Add(at);
    if (solid->host != nullptr) guests[solid->host].push_back(solid);
  }
  // From the foot of each stack up, so that no guest has been cut when its host is.
  std::vector<Solid*> hosts = solids;
  std::ranges::stable_sort(hosts, {}, [](const Solid* it) { return it->frame.position.y; });
  for (Solid* host : hosts) HollowRows(guests[host], *host);
  std::ranges::stable_sort(solids, {}, [](const Solid* it) { return it->around.low.x; });
  for (auto a = solids.begin(); a != solids.end(); ++a) {
    for (auto b = a + 1; b != solids.end() && (*b)->around.low.x < (*a)->around.high.x; ++b) {
      if (((*a)->is_loose || (*b)->is_loose) && Overlap((*a)->around, (*b)->around)) Part(**a, **b);
    }
  }
}

// By their ids, the things that are loose, hold others, or have one of the `colliders` already.
std::map<std::string, Solid> SolidsOf(const Site& site, const std::vector<Collider>& colliders) {
  std::set<std::string> needed;
  for (const Collider& collider : colliders) {
    // In the open, those of a gazebo or an arch leave the way through it free.
    if (collider.space == nullptr || !collider.space->details().open()) needed.insert(collider.of);
  }
  for (const Piece& piece : site.things.pieces) needed.insert(piece.support);
  std::vector<Bounds> bounds;
  for (const Mesh& mesh : site.things.meshes) bounds.push_back(BoundsOf(mesh));
  std::map<std::string, Solid> solids;
  std::map<std::string, float> rugs;
  for (int i = 0; i < site.scene.placements_size(); ++i) {
    const v1::Placement& placed = site.scene.placements(i);
    const Piece& piece = site.things.pieces[i];
    const Bounds box{bounds[piece.mesh].low * piece.scale, bounds[piece.mesh].high * piece.scale};
    const bool is_loose = placed.has_play() && !placed.play().fixed();
    if (!is_loose && piece.support == "floor" && ToMm(box.size().y) <= kRugHeight) {
      rugs[piece.id] = piece.position.y;
    } else if (piece.space->is_open() && !is_loose && ToMm(box.size().y) > kHeadHeight) {
      continue;  // It keeps its parts, so that one can walk under an arch.
    } else if (!placed.wild() && !placed.soft() && (is_loose || needed.contains(piece.id))) {
      solids[piece.id] = {.frame = {.position = piece.position, .yaw = piece.yaw},
                          .boxes = {box},
                          .piece = &piece,
                          .mesh = &site.things.meshes[piece.mesh],
                          .is_loose = is_loose};
    }
  }
  for (const char* part : {"floor", "wall", "ceiling", "door", "stairs", "terrain"})
    solids.erase(part);
  for (auto& [id, solid] : solids) {
    const std::string& support = solid.piece->support;
    // A rug has no collider, so what is on it reaches through it.
    if (rugs.contains(support)) solid.boxes[0].low.y = rugs[support] - solid.frame.position.y;
    if (solids.contains(support) && support != id) solid.host = &solids[support];
  }
  return solids;
}

}  // namespace

void FitColliders(const Site& site, std::vector<Collider>& colliders) {
  std::map<std::string, Solid> things = SolidsOf(site, colliders);
  std::erase_if(colliders, [&](const Collider& it) { return things.contains(it.of); });
  std::vector<Solid> building;
  building.reserve(colliders.size());
  std::map<const Space*, std::vector<Solid*>> spaces;
  for (const Collider& box : colliders) {
    const glm::vec3 half(box.size.x / 2, 0, box.size.z / 2);
    spaces[box.space].push_back(&building.emplace_back(
        Solid{{.position = box.base, .yaw = box.yaw}, {{-half, box.size - half}}}));
  }
  for (auto& [id, solid] : things) spaces[solid.piece->space].push_back(&solid);
  for (const Space& space : site.spaces) PartAll(spaces[&space]);
  for (const Piece& piece : site.things.pieces) {
    const auto solid = things.find(piece.id);
    if (solid == things.end()) continue;
    for (const Bounds& box : solid->second.boxes) {
      const glm::vec3 base =
          InSite(solid->second.frame, {box.centre().x, box.low.y, box.centre().z});
      colliders.push_back({.of = piece.id,
                           .space = piece.space,
                           .base = base,
                           .yaw = piece.yaw,
                           .size = box.size(),
                           .portable = piece.portable});
    }
  }
}

}  // namespace diorama::renderer
