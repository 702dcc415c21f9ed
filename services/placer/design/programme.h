#pragma once

#include <vector>

#include "services/placer/design/group.h"

namespace diorama::placer {

inline constexpr double kEssential = 0.7;  // Only what is more important makes a room grow.
inline constexpr float kSmallStep = 0.5F;  // m²

// Groups that are laid out together.
struct Step {
  enum class Pattern { kSingle, kRun, kLine, kGrid, kStock };

  Pattern pattern = Pattern::kSingle;
  std::vector<Group> groups;
  std::vector<int> pieces;  // Of all their followings, each after its leader.
  std::vector<int> after;   // Steps that hold what these relate to.
  bool is_open = false;     // It takes open floor, not wall.
  bool is_focus = false;
  bool is_asked = false;     // It holds something that was asked for,
  bool is_anchored = false;  // and to be at a certain spot of the room.
  bool is_major = false;     // It decides the floor plan, and goes before those that fill in.
  float importance = 0;
  float area = 0;  // m²
};

// All that can be worked out about a problem before any restart.
struct Programme {
  std::vector<Needs> needs;
  Followings followings;
  std::vector<int> with_pinned;  // Pinned furniture and its followers, each after its leader.
  std::vector<Step> steps;
  std::vector<Group> solos;  // For each piece of furniture, for when it cannot go with its group.
  int open_steps = 0;

  // What is not furniture, each after what it rests on or relates to.
  std::vector<int> dressing;
  // Those of them that are asked to be at a certain place, which they take before typical
  // furniture.
  std::vector<int> early_dressing;
};

Programme Compile(const Problem& problem);

}  // namespace diorama::placer
