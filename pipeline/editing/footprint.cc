#include "pipeline/editing/footprint.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/ascii.h"
#include "glm/common.hpp"
#include "glm/geometric.hpp"
#include "glm/trigonometric.hpp"

namespace diorama::pipeline::editing {
namespace {

// In metres, as the placer has them.
constexpr double kTouch = 0.0101;
constexpr double kDoorSwing = 0.85;
constexpr double kWindowFrame = 0.05;
constexpr double kStep = 0.05;  // What is lower can be walked over.

bool IsRug(const v1::Placement& placement) {
  return placement.position().y() + placement.size().height() <= kTouch;
}

// Whether it takes up any of the floor from the opening to `depth` into the room.
bool StandsBefore(const v1::Placement& placement, const v1::Opening& opening,
                  const std::vector<WallLine>& walls, double depth) {
  const WallLine* wall = WallOf(opening, walls);
  if (wall == nullptr) return false;
  const glm::dvec2 half(opening.width() / 2, depth / 2);
  return Footprint(wall->At(opening.offset() + half.x) + wall->inward * half.y, wall->inward, half)
      .Overlaps(Footprint(placement));
}

}  // namespace

Footprint::Footprint(const v1::Placement& placement)
    : centre(placement.position().x(), placement.position().z()),
      front(std::sin(glm::radians(placement.yaw())), std::cos(glm::radians(placement.yaw()))),
      half(placement.size().width() / 2, placement.size().depth() / 2) {}

double Footprint::Reach(glm::dvec2 direction) const {
  return half.x * std::abs(glm::dot(right(), direction)) +
         half.y * std::abs(glm::dot(front, direction));
}

glm::dvec2 Footprint::ToOwn(glm::dvec2 point) const {
  return {glm::dot(point - centre, right()), glm::dot(point - centre, front)};
}

glm::dvec2 Footprint::ToRoom(glm::dvec2 point) const {
  return centre + right() * point.x + front * point.y;
}

bool Footprint::Overlaps(const Footprint& other) const {
  const std::array axes = {right(), front, other.right(), other.front};
  return std::ranges::all_of(axes, [&](glm::dvec2 axis) {
    return std::abs(glm::dot(other.centre - centre, axis)) <
           Reach(axis) + other.Reach(axis) - kTouch;
  });
}

std::vector<WallLine> WallsOf(const v1::Room& room) {
  std::vector<glm::dvec2> corners;
  for (const v1::Corner& corner : room.outline()) corners.emplace_back(corner.x(), corner.z());
  if (corners.empty()) {
    corners = {{0, 0}, {room.width(), 0}, {room.width(), room.depth()}, {0, room.depth()}};
  }
  double area = 0;
  for (size_t i = 0; i < corners.size(); ++i) {
    const glm::dvec2 next = corners[(i + 1) % corners.size()];
    area += corners[i].x * next.y - next.x * corners[i].y;
  }
  std::vector<WallLine> walls;
  for (size_t i = 0; i < corners.size(); ++i) {
    const glm::dvec2 next = corners[(i + 1) % corners.size()];
    const glm::dvec2 way = glm::sign(next - corners[i]);
    walls.push_back({.start = glm::min(corners[i], next),
                     .along = glm::abs(way),
                     .inward = glm::dvec2(-way.y, way.x) * (area > 0 ? 1.0 : -1.0),
                     .length = glm::distance(corners[i], next)});
  }
  return walls;
}

const WallLine* WallOf(const v1::Opening& opening, const std::vector<WallLine>& walls) {
  constexpr std::array kNames = {"north", "east", "south", "west"};
  const auto* name = std::ranges::find(kNames, absl::AsciiStrToLower(opening.wall()));
  if (!opening.has_edge() && name == kNames.end()) return nullptr;
  const ptrdiff_t edge = opening.has_edge() ? opening.edge() : name - kNames.begin();
  return edge >= 0 && edge < std::ssize(walls) ? &walls[edge] : nullptr;
}

bool Collide(const v1::Placement& a, const v1::Placement& b) {
  const double shared_height =
      std::min(a.position().y() + a.size().height(), b.position().y() + b.size().height()) -
      std::max(a.position().y(), b.position().y());
  return (shared_height > kTouch || (IsRug(a) && IsRug(b))) && Footprint(a).Overlaps(Footprint(b));
}

bool LeavesTheRoom(const v1::Placement& placement, const v1::Room& room) {
  const Footprint print(placement);
  bool is_inside = false;  // An odd number of walls lie to its east.
  for (const WallLine& wall : WallsOf(room)) {
    const double half = wall.length / 2;
    if (Footprint(wall.At(half), wall.inward, {half, 0}).Overlaps(print)) return true;
    is_inside ^= wall.start.x > print.centre.x && wall.start.y <= print.centre.y &&
                 print.centre.y < wall.At(wall.length).y;
  }
  return !is_inside ||
         placement.position().y() + placement.size().height() > room.height() + kTouch;
}

bool BlocksADoor(const v1::Placement& placement, const v1::Room& room) {
  const double low = placement.position().y();
  if (low + placement.size().height() <= kStep) return false;
  const std::vector<WallLine> walls = WallsOf(room);
  return std::ranges::any_of(room.doors(), [&](const v1::Opening& door) {
    return low < door.height() - kTouch && StandsBefore(placement, door, walls, kDoorSwing);
  });
}

bool CoversAWindow(const v1::Placement& placement, const v1::Room& room) {
  if (placement.support() != "wall") return false;
  const double low = placement.position().y();
  const std::vector<WallLine> walls = WallsOf(room);
  return std::ranges::any_of(room.windows(), [&](const v1::Opening& window) {
    return low < window.sill() + window.height() - kTouch &&
           low + placement.size().height() > window.sill() + kTouch &&
           StandsBefore(placement, window, walls, kWindowFrame);
  });
}

void SetCentre(v1::Placement& placement, glm::dvec2 centre) {
  placement.mutable_position()->set_x(ToMillimetre(centre.x));
  placement.mutable_position()->set_z(ToMillimetre(centre.y));
}

// Adding zero turns -0 into 0.
double ToMillimetre(double metres) { return std::round(metres * 1000) / 1000 + 0.0; }

}  // namespace diorama::pipeline::editing
