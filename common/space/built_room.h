#pragma once

#include <optional>
#include <vector>

#include "common/space/room.h"

namespace diorama {

inline constexpr Mm kHighestStep = 200;  // Between two levels, without stairs.
inline constexpr Mm kHeadroom = 1860;    // What a tall walker needs to pass upright.

// A room with what its walls, ceiling, levels, columns and stairs leave for things and for a
// walker.
class BuiltRoom : public Room {
 public:
  // The floors that a walker gets over without climbing a flight of stairs.
  struct Deck {
    std::vector<Rect> barriers;  // Beside the walls: drops, rails, columns, stairs, low ceilings.
    std::vector<Rect> landings;  // At the ends of its stairs and steps.
  };

  explicit BuiltRoom(RoomPlan stated);

  // Its walls are upright, its ceiling is bare and flat, and its floor is level and empty.
  bool is_plain() const { return is_plain_; }
  bool is_slanted() const { return is_slanted_; }

  // Whether its footprint is within the walls. Unlike Contains, this is exact at a slanted one.
  bool Encloses(const Body& body) const {
    return is_slanted_ ? EnclosesExactly(body) : Contains(body.box.rect);
  }

  // The raised or sunken floor at `point`, if there is one. A gallery counts for what is at least
  // as high as it, here and below.
  const Feature* FeatureAt(Point point, Mm y = 0) const;
  Mm LevelAt(Point point, Mm y = 0) const {
    const Feature* feature = is_plain_ ? nullptr : FeatureAt(point, y);
    return feature != nullptr ? feature->height : 0;
  }
  // The level that all of `rect` lies on; none if it lies on two.
  std::optional<Mm> LevelUnder(const Rect& rect, Mm y = 0) const;

  // The highest that a thing there may reach, which is under the beams wherever those run.
  Mm TopOver(const Rect& rect) const {
    return is_plain_ ? height() : CeilingOver(rect) - (plan().ceiling.beams > 0 ? kBeamDepth : 0);
  }

  // Columns, stairs with the air over them, and galleries with their rails.
  const std::vector<Box>& solids() const { return solids_; }
  // The floor at the ends of stairs, and the zones that the plan keeps clear.
  const std::vector<Box>& kept_clear() const { return kept_clear_; }
  // Steps that stand for a ceiling where it comes down to the height of furniture.
  const std::vector<Box>& slopes() const { return slopes_; }
  // The lines where the level changes, other than a gallery's.
  const std::vector<Rect>& edges() const { return edges_; }

  const Deck& ground() const { return ground_; }
  const Deck& gallery() const { return gallery_; }

  // Those that take a curtain or a radiator.
  const std::vector<Opening>& plain_windows() const {
    return plain_windows_ ? *plain_windows_ : windows();
  }

 private:
  bool EnclosesExactly(const Body& body) const;
  void AddStairs(const Stairs& stairs, std::vector<Rect>& steps);
  void AddEdges(const Feature& feature, const std::vector<Rect>& steps);
  std::vector<Rect> LowerThan(Mm y, const Rect& area) const;

  bool is_slanted_;
  bool is_plain_;
  std::vector<Box> solids_, kept_clear_, slopes_;
  std::vector<Rect> edges_;
  Deck ground_, gallery_;
  std::optional<std::vector<Opening>> plain_windows_;  // Unset where all are.
};

inline bool IsPlainWindow(const OpeningPlan& window) {
  return window.kind < OpeningPlan::Kind::kGlassWall;
}

}  // namespace diorama
