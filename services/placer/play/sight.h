#pragma once

#include <deque>
#include <vector>

#include "services/placer/play/play_space.h"

namespace diorama::placer {

// What can be seen from where, with every door open. Walls, floors, columns and things that are
// tagged as cover are in the way, and nothing else is.
class Sight {
 public:
  explicit Sight(const std::deque<PlaySpace>& spaces);

  // `ends` are things that are looked from or at, and so hide nothing.
  bool IsClear(Spot from, Spot to, std::array<const PlayThing*, 2> ends = {}) const;

 private:
  struct Screen {
    Body body;
    const PlayThing* thing = nullptr;
  };
  struct Group {
    Box around;
    std::vector<Screen> screens;
  };

  std::vector<Group> groups_;  // One for each space.
};

}  // namespace diorama::placer
