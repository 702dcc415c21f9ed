#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"

namespace diorama::relations {

// The answers that a player chooses from.
inline constexpr std::array<absl::string_view, 8> kCrowdLabels = {
    "on_top", "under", "above", "next_to", "in_front_of", "behind", "far_from", "no_relation"};

inline constexpr size_t kGameIdLength = 32;

// One worker's "in `place`, `subject` is `label` `object`". Only their last word on a pair counts.
struct Vote {
  std::string place;
  std::string subject;
  std::string object;
  std::string worker;
  std::string label;
  // Whom they played with, or the author of the recording. Empty for nobody.
  std::string partner;
  // "GAME/ROUND" of HeartESP. Empty for a vote from elsewhere.
  std::string round;
  int32_t answer_ms = 0;  // 0 if unknown.

  // Whether it is an anonymous player's. A platform's own file may number its rounds too.
  bool IsFromGame() const { return round.find('/') == kGameIdLength; }

  bool operator==(const Vote&) const = default;
};

}  // namespace diorama::relations
