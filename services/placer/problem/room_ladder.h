#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <utility>
#include <vector>

#include "common/space/built_room.h"

namespace diorama::placer {

struct RoomChoice {
  BuiltRoom room;
  int rung = 0;    // Its size on the ladder, from the smallest.
  float cost = 0;  // Added to that of a layout in it.
};

// The rooms that a layout may take, in rungs from small to large. Most problems never climb far, so
// a rung is built when it is first asked for. Thread-safe.
class RoomLadder {
 public:
  // Returns at least one room of a rung, and tries at most `most`.
  using Build = std::function<std::vector<RoomChoice>(int rung, int most)>;

  RoomLadder() = default;
  RoomLadder(int rungs, Build build)
      : build_(std::move(build)), rungs_(rungs), smallest_(&On(0).front().room) {}

  int rungs() const { return static_cast<int>(rungs_.size()); }
  const BuiltRoom& smallest() const { return *smallest_; }

  // One of the last rung, which has the most of the parts that the place should have.
  RoomPlan Largest() const {
    return rungs() == 1 ? On(0).back().room.plan() : build_(rungs() - 1, 1).front().room.plan();
  }

  const std::vector<RoomChoice>& On(int rung) const {
    Rung& it = rungs_[rung];
    const std::lock_guard lock(it.mutex);
    if (it.rooms.empty()) it.rooms = build_(rung, INT32_MAX);
    return it.rooms;
  }

  // Those from the rung `first` to `last`, as far as the ladder goes.
  std::vector<const RoomChoice*> Between(int first, int last) const {
    std::vector<const RoomChoice*> rooms;
    for (int rung = first; rung <= last && rung < rungs(); ++rung) {
      for (const RoomChoice& room : On(rung)) rooms.push_back(&room);
    }
    return rooms;
  }

 private:
  struct Rung {
    std::mutex mutex;
    std::vector<RoomChoice> rooms;
  };

  Build build_;
  mutable std::vector<Rung> rungs_;
  const BuiltRoom* smallest_ = nullptr;
};

}  // namespace diorama::placer
