#include "services/placer/problem/openings.h"

#include <cmath>
#include <tuple>

namespace diorama::placer {
namespace {

// A tap or a sofa's back may rise this far over a sill.
constexpr Mm kOverSill = 260;

constexpr Mm kDoorWidth = 900;
constexpr Mm kFrames = 140;  // On both sides of a door.
constexpr Mm kWideDoorWidth = 1300;
constexpr int64_t kWideDoorArea = 60'000'000;  // mm² of floor.
constexpr Mm kLeastWindowWidth = 600;
constexpr Mm kPier = 600;  // Wall between windows.

OpeningPlan OpeningAt(const Wall& wall, Mm centre, Mm width, Mm sill, Mm height) {
  const Mm offset = wall.FromLowEnd(centre) - width / 2;
  return {wall.edge, offset / 10 * 10, width, sill, height};
}

void AddDoor(const OpeningWish& wish, Random& random, RoomPlan& plan) {
  const Room room(plan);
  const Wall* best = nullptr;
  double best_merit = 0;
  for (const Wall& wall : room.walls()) {
    const auto is_on_it = [&](const OpeningPlan& window) { return window.edge == wall.edge; };
    double merit =
        wish.anywhere ? random.Uniform(1, 2) : wall.length * (wall.frame.turn == 2 ? 9 : 1);
    if (wall.length < kDoorWidth + kFrames) merit /= 1e6;
    if (std::ranges::any_of(plan.windows, is_on_it)) merit /= 1e3;
    if (merit > best_merit) std::tie(best, best_merit) = std::pair(&wall, merit);
  }
  const Mm width =
      std::min(std::max(room.area() > kWideDoorArea ? kWideDoorWidth : kDoorWidth, plan.way_width),
               best->length);
  const Mm slack = best->length - width;
  // In the corner, or far enough from it for a cupboard on the side wall.
  Mm inset = std::min(random.Chance(0.5) ? 150 : 750, slack / 2);
  if (wish.anywhere) inset = random.Between(inset, slack - inset);
  const Mm centre = (wish.door_at_start ? inset : slack - inset) + width / 2;
  plan.doors.push_back(OpeningAt(*best, centre, width, 0, std::min(kDoorHeight, plan.height)));
}

void AddWindows(const OpeningWish& wish, Random& random, RoomPlan& plan) {
  const Room room(plan);
  const Pose& door = room.doors().front().body.pose;
  std::vector<std::pair<int64_t, const Wall*>> walls;
  for (const Wall& wall : room.walls()) {
    const auto is_on_it = [&](const OpeningPlan& other) { return other.edge == wall.edge; };
    if (std::ranges::any_of(plan.doors, is_on_it)) continue;
    const bool is_side = (wall.frame.turn - door.turn) % 2 != 0;
    const int64_t merit = (is_side ? 2 * Squared(room.diagonal()) : 0) +
                          (wish.windows_by_door ? -1 : 1) * SquaredGap(wall.line, door.at);
    walls.emplace_back(wish.anywhere ? random.Below(1000) : -merit, &wall);
  }
  std::ranges::stable_sort(walls, {}, &std::pair<int64_t, const Wall*>::first);

  // Tall rooms have tall windows.
  const Mm height = std::min(std::max(kWindowHeight, plan.height / 2 - 200) / 100 * 100,
                             plan.height - kWindowSill - 150);
  int left = height < kLeastWindowWidth ? 0 : wish.windows;
  for (const auto& [merit, wall] : walls) {
    const int fit = std::max((wall->length - kPier) / (kWindowWidth + kPier), 1);
    const int count =
        left > fit && left == wish.windows ? std::min(fit, (left + 1) / 2) : std::min(fit, left);
    const Mm width = std::min(kWindowWidth, (wall->length - 2 * kPier) / 100 * 100);
    if (count == 0 || width < kLeastWindowWidth) continue;
    const Mm play = count == 1 ? std::max((wall->length - width) / 2 - kPier, 0) : 0;
    const Mm shift = random.Between(-1, 1) * std::min(play, wall->length / 6);
    const Mm pier = (wall->length - count * width) / (count + 1);
    for (int i = 0; i < count; ++i) {
      const Mm centre = pier + i * (width + pier) + width / 2 + shift;
      plan.windows.push_back(OpeningAt(*wall, centre, width, kWindowSill, height));
    }
    left -= count;
  }
}

}  // namespace

Box DaylightOf(const Opening& window) {
  return {window.body.Ahead(kDaylightDepth), window.body.box.low + kOverSill, window.body.box.high};
}

int CountWindows(double area, double glazing) {
  if (glazing <= 0) return 0;
  const double side = std::sqrt(area) * 1000;
  const int fit = 2 * std::max(static_cast<int>(0.8 * side - kPier) / (kWindowWidth + kPier), 1);
  return std::clamp(static_cast<int>(std::lround(2 * side * glazing / kWindowWidth)), 1, fit);
}

void AddOpenings(const OpeningWish& wish, Random& random, RoomPlan& plan) {
  if (plan.doors.empty()) AddDoor(wish, random, plan);
  if (plan.windows.empty()) AddWindows(wish, random, plan);
}

}  // namespace diorama::placer
