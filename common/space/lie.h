// How a toppled thing lies: Placement.pitch and Placement.roll.
#pragma once

#include <string>
#include <utility>

#include "common/space/room_message.h"

namespace diorama {

// Quarter turns, from 0 to 3, about the thing's own X and then about Z.
struct Lie {
  int pitch = 0;
  int roll = 0;

  bool is_upright() const { return pitch == 0 && roll == 0; }

  // That of the box around a thing of `size` that lies so.
  Size Of(Size size) const {
    if (pitch % 2 == 1) std::swap(size.height, size.depth);
    if (roll % 2 == 1) std::swap(size.width, size.height);
    return {size.width + size.width % 2, size.height, size.depth + size.depth % 2};
  }

  friend auto operator<=>(Lie, Lie) = default;
};

// CheckBody, and what LieOf needs.
template <typename Placement>
absl::Status CheckLyingBody(const std::string& field, const Placement& placement) {
  for (const auto& [part, degrees] :
       {std::pair(".pitch", placement.pitch()), {".roll", placement.roll()}}) {
    if (std::fmod(degrees, 90) != 0) return Invalid(field, part, " must be 0, 90, 180 or 270");
  }
  return CheckBody(field, placement);
}

template <typename Placement>
Lie LieOf(const Placement& placement) {
  const auto turns = [](double degrees) {
    return static_cast<int>(std::lround(std::fmod(degrees, 360) / 90)) & 3;
  };
  return {turns(placement.pitch()), turns(placement.roll())};
}

// The box around it, whether it stands or lies.
template <typename Placement>
Body LyingBodyOf(const Placement& placement) {
  const Body upright = BodyOf(placement);
  return {upright.pose, LieOf(placement).Of(upright.size)};
}

}  // namespace diorama
