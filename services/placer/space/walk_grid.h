#pragma once

#include <array>
#include <span>
#include <vector>

#include "common/space/built_room.h"
#include "services/placer/space/bit_grid.h"

namespace diorama::placer {

// The narrowest gap that is sure to let the walker through, however it lies on the grid. With
// it no way is under 0.6 m, which a game's grid of 10 cm needs for a walker of 0.4 m.
inline constexpr Mm kWalkway = 660;

// Where a walker who enters by the door can stand. It refuses any obstacle that would cut them off
// from a door or from something they could reach, so that a layout is walkable at every step.
class WalkGrid {
 public:
  // An empty deck of the room, but for obstacles that cannot be refused. With a `way`, the walker
  // is that wide, and need only get between the doors, the landings and what TryAdd is given to
  // reach.
  void Reset(const BuiltRoom& room, const BuiltRoom::Deck& deck, std::span<const Rect> fixed,
             Mm way = 0);

  // Whether the walker could get to every door and landing when it was reset.
  bool is_whole() const { return is_whole_; }

  // Adds the obstacles if afterwards `to_reach` and all earlier targets are within arm's reach.
  // Otherwise nothing changes. The cost is that of the obstacles' surroundings, not of the room,
  // unless they close a passage.
  bool TryAdd(std::span<const Rect> obstacles, std::span<const Rect> to_reach);

  // Takes back the last TryAdd, which must have added obstacles.
  void Undo();

 private:
  struct Target {
    std::array<Cells, 3> stands;  // The walker must get to a cell of any of these.
    Cell witness;                 // One such cell, to make the check after each change quick.
  };

  Cells CellsIn(const Rect& rect) const;
  Cells StandAt(const Body& door) const;
  Target TargetAt(const Rect& thing) const;
  bool FindWitness(Target& target) const;
  bool HasWitnesses();
  bool MayReachAll(std::span<const Rect> to_reach);
  bool RemovePockets(const Cells& changed, const Cells& window, int& cut_off);
  bool StillReachesAll(std::span<const Rect> to_reach, int lost, int cut_off);
  bool StillReachesAllByFlood(std::span<const Rect> to_reach, int lost);

  Mm radius_ = 0;
  bool minds_pockets_ = true;
  bool is_whole_ = true;
  int columns_ = 0;
  int rows_ = 0;
  BitGrid reachable_;
  BitGrid saved_, unvisited_, region_;  // Scratch.
  Cell entrance_;
  int reachable_count_ = 0;
  int largest_pocket_ = 0;
  std::vector<Target> targets_;

  struct {
    Cells window{};
    bool flooded = false;
    int reachable_count = 0;
    int largest_pocket = 0;
    size_t targets = 0;
  } before_;  // For Undo.
};

// Resets `grid` for the room's own width of ways, or the widest down to `usual` that its walls
// allow.
void ResetWays(const BuiltRoom& room, std::span<const Rect> fixed, Mm usual, WalkGrid& grid);

}  // namespace diorama::placer
