#include "services/renderer/picture/cutaway.h"

#include <algorithm>
#include <map>
#include <string_view>

#include "services/renderer/shell/flues.h"
#include "services/renderer/shell/vehicles.h"

namespace diorama::renderer {
namespace {

// All in metres.
constexpr float kStub = 0.13F;         // High enough for a doorway to show as a gap.
constexpr float kLowestWall = 2.4F;    // Bare wall above this only makes the room smaller.
constexpr float kHeadroom = 0.26F;     // Of wall left over the highest thing.
constexpr float kShortestDrop = 0.5F;  // A ceiling fitting that hangs less would seem to float.
constexpr float kFlush = 0.35F;        // One that hangs less gives no light of its own either.
constexpr float kAgainstWall = 0.15F;
// Furniture that is higher, wider and shallower shows only its back, and hides as much as a wall.
constexpr float kScreenHeight = 1.25F;
constexpr float kScreenWidth = 0.38F;
constexpr float kScreenDepth = 1.3F;

constexpr int kMostPendants = 4;  // More of one kind would speckle the whole view.

// A wall is cut if it is seen from outside, or if much of it stands before another part of the
// room.
bool HidesFloor(const FloorPlan& plan, const WallFace& wall, Bearing view) {
  const glm::vec3 to_viewer = view.Direction();
  const glm::vec2 level(to_viewer.x, to_viewer.z);
  if (glm::dot(wall.inward(), level) <= 0) return true;
  constexpr int kProbes = 5;  // Along and up.
  int hiding = 0;
  for (int i = 0; i < kProbes * kProbes; ++i) {
    const int row = i / kProbes;
    const float x = wall.length * (i % kProbes + 0.5F) / kProbes;
    const float y = kLowestWall * (row + 0.5F) / kProbes;
    hiding += OnFloor(plan, wall.start + wall.along * x - level * (y / to_viewer.y)) ? 1 : 0;
  }
  return hiding > kProbes * kProbes / 6;
}

bool IsPendant(const Instance& thing) {
  return thing.piece->support == "ceiling" &&
         thing.top() - thing.piece->position.y >= kShortestDrop;
}

// A small lamp that hangs over nothing says nothing about the room, and hides what is behind it.
bool IsMereLight(const Instance& pendant, const std::vector<Instance>& furniture) {
  constexpr float kSmall = 0.42F;
  constexpr float kOver = 0.35F;
  return pendant.shape->bounds.size().x * pendant.piece->scale.x < kSmall &&
         std::ranges::none_of(
             furniture,
             [&](const Instance& thing) {
               const glm::vec3 local =
                   (pendant.piece->position - thing.piece->position) * thing.turn;
               const glm::vec3 half = thing.shape->bounds.size() * thing.piece->scale / 2.0F;
               return thing.piece->support == "floor" && half.y > kOver && half.y < 2 * kOver &&
                      std::abs(local.x) < half.x && std::abs(local.z) < half.z / 2;
             });
}

// A pendant seems to stand on the floor when it is seen against that, and to float when it is seen
// above the walls.
bool SeenAgainstWall(const FloorPlan& plan, const Instance& pendant, const Cutaway& cutaway) {
  const glm::vec3 to_viewer = cutaway.view.Direction();
  const glm::vec3 body = pendant.piece->position + glm::vec3(0, kShortestDrop, 0);
  const auto inside_at = [&](float height) {
    const glm::vec3 behind = body - to_viewer * (std::max(body.y - height, 0.0F) / to_viewer.y);
    return OnFloor(plan, {behind.x, behind.z});
  };
  return inside_at(std::ranges::max(cutaway.tops)) && !inside_at(0);
}

// Whether there is more to its upper part than bare wall.
bool IsWorthItsHeight(const FloorPlan& plan) {
  return plan.ceiling.shape != Ceiling::Shape::kFlat ||
         std::ranges::any_of(plan.stairs,
                             [&](const Stairs& stairs) { return LeavesUpward(plan, stairs); }) ||
         std::ranges::any_of(plan.features, [](const Feature& feature) {
           return feature.kind == Feature::Kind::kColumn;
         });
}

}  // namespace

std::optional<size_t> WallBehind(const FloorPlan& plan, glm::vec3 origin, const Instance& thing) {
  const glm::vec3 back = InSite(*thing.piece, {0, 0, thing.shape->bounds.low.z}) - origin;
  const glm::vec2 front(thing.turn[2].x, thing.turn[2].z);
  for (size_t i = 0; i < plan.walls.size(); ++i) {
    const WallFace& wall = plan.walls[i];
    if (glm::dot(wall.inward(), front) > 0.7F &&
        DistanceToWall(wall, {back.x, back.z}) < kAgainstWall) {
      return i;
    }
  }
  return std::nullopt;
}

bool IsCutAway(const FloorPlan& plan, glm::vec3 origin, const Cut& cut, float slack,
               const Instance& thing) {
  if (thing.piece->support == "ceiling") return true;
  const glm::vec3 at = thing.piece->position - origin;
  const auto bears = [&](const Feature& gallery) {
    return gallery.kind == Feature::Kind::kGallery && ToMm(at.y) >= gallery.height - kTouch &&
           gallery.area.Contains(Point{ToMm(at.x), ToMm(at.z)}) &&
           IsInFront(plan, gallery, cut.to_viewer);
  };
  if (std::ranges::any_of(plan.features, bears)) return true;
  if (thing.piece->support != "wall") return false;
  const std::optional<size_t> wall = WallBehind(plan, origin, thing);
  return wall && thing.top() - origin.y > cut.tops[*wall] + slack;
}

void AddOutline(const PieceSet& merged, Bearing view, std::vector<glm::vec3>& extent) {
  // The farthest toward each face, edge and corner of a cube that is turned to the viewer.
  constexpr int kWays = 27;
  const glm::vec3 near = view.Direction();
  const glm::vec3 right = glm::normalize(glm::cross(glm::vec3(0, 1, 0), near));
  const glm::mat3 cube(right, glm::cross(near, right), 0.3F * near);
  for (int i = 0; i < kWays; ++i) {
    const glm::vec3 way = cube * glm::vec3(glm::ivec3(i % 3, i / 3 % 3, i / 9) - 1);
    const glm::vec3* farthest = nullptr;
    for (const Mesh& mesh : merged.meshes) {
      for (const MeshPart& part : mesh.parts) {
        for (const glm::vec3& at : part.positions) {
          if (farthest == nullptr || glm::dot(at - *farthest, way) > 0) farthest = &at;
        }
      }
    }
    if (farthest != nullptr) extent.push_back(*farthest);
  }
}

std::vector<Instance> Without(const std::vector<Instance>& things,
                              const std::function<bool(const Instance&)>& goes) {
  std::multimap<std::string_view, size_t> resting;
  std::vector<size_t> hidden;
  for (size_t i = 0; i < things.size(); ++i) {
    if (goes(things[i])) {
      hidden.push_back(i);
    } else {
      resting.emplace(things[i].piece->support, i);
    }
  }
  for (size_t next = 0; next < hidden.size(); ++next) {
    const auto [first, last] = resting.equal_range(things[hidden[next]].piece->id);
    for (auto entry = first; entry != last; ++entry) hidden.push_back(entry->second);
    resting.erase(first, last);
  }
  std::vector<Instance> shown;
  for (const auto& [support, index] : resting) shown.push_back(things[index]);
  return shown;
}

void AddCorners(const std::vector<Instance>& things, std::vector<glm::vec3>& extent) {
  for (const Instance& thing : things) {
    std::ranges::copy(CornersInSite(*thing.piece, thing.shape->bounds), std::back_inserter(extent));
  }
}

void AddFlues(const std::vector<Instance>& shown, float cut, PieceSet& shell) {
  for (const Instance& thing : shown) {
    const Space* space = thing.piece->space;
    if (space == nullptr) continue;
    for (const Flue& flue : space->flues) {
      if (flue.thing != thing.piece->id) continue;
      shell.Merge({.kind = Kind::kCeiling, .space = space, .position = space->origin},
                  BuildFlue(*space, flue, cut));
    }
  }
}

Cutaway CutAway(const FloorPlan& plan, const std::vector<Instance>& furniture, Bearing view) {
  Cut cut{.to_viewer = view.Direction()};
  float top = IsWorthItsHeight(plan) ? plan.height : kLowestWall;
  for (const WallFace& wall : plan.walls) {
    cut.tops.push_back(HidesFloor(plan, wall, view) ? kStub : kUncut);
    if (cut.tops.back() == kStub) continue;
    for (const Hole& opening : wall.holes) {
      top = std::max(top, opening.top + (opening.to.empty() ? 1 : 2) * kHeadroom);
    }
  }
  for (const Feature& feature : plan.features)
    top = std::max(top, Metres(feature.height) + kLowestWall);
  const auto goes = [&](const Instance& thing) {
    if (IsCutAway(plan, glm::vec3(0), cut, 0, thing)) return true;
    const glm::vec3 size = thing.shape->bounds.size() * thing.piece->scale;
    if (!thing.piece->has_front || thing.piece->prop || size.y < kScreenHeight ||
        size.x < kScreenWidth || size.z > kScreenDepth)
      return false;
    const std::optional<size_t> wall = WallBehind(plan, glm::vec3(0), thing);
    return wall && cut.tops[*wall] == kStub;
  };
  Cutaway cutaway{.view = view, .furniture = Without(furniture, goes)};
  for (const Instance& thing : cutaway.furniture) top = std::max(top, thing.top() + kHeadroom);
  for (size_t i = 0; i < plan.walls.size(); ++i) {
    const WallFace& wall = plan.walls[i];
    // A car is seen as one with its top down.
    cutaway.tops.push_back(IsCar(plan) ? Metres(kWindowSill)
                                       : std::min({cut.tops[i], top, plan.height}));
    for (const float x : {0.0F, wall.length / 2, wall.length}) {
      const float ceiling = plan.CeilingAt(Level(wall.At(x, 0, 0)));
      for (const float y : {-kSlab, std::min(cutaway.tops.back(), ceiling)}) {
        cutaway.extent.push_back(wall.At(x, y, -plan.thickness));
      }
    }
  }
  std::map<std::string_view, int> hung;
  for (const Instance& thing : furniture) hung[thing.piece->category] += IsPendant(thing) ? 1 : 0;
  for (const Instance& thing : furniture) {
    if (thing.piece->support != "ceiling" || thing.top() - thing.piece->position.y < kFlush)
      continue;
    const bool is_shown = IsPendant(thing) && hung[thing.piece->category] <= kMostPendants &&
                          SeenAgainstWall(plan, thing, cutaway) && !IsMereLight(thing, furniture);
    (is_shown ? cutaway.furniture : cutaway.unseen_pendants).push_back(thing);
  }
  AddCorners(cutaway.furniture, cutaway.extent);
  return cutaway;
}

}  // namespace diorama::renderer
