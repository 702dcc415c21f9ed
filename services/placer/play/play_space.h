#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/space/built_room.h"
#include "diorama/v1/placer.pb.h"
#include "services/placer/outdoors/footing.h"
#include "services/placer/space/bit_grid.h"

namespace diorama::placer {

// A point in the site, with its height.
struct Spot {
  Point at;
  Mm y = 0;
};

// A placed thing, in the site's frame.
struct PlayThing {
  const v1::Placement* placed;
  const v1::Model* model;  // Never null.
  Body body;
  std::vector<const PlayThing*> load;  // What rests on it.

  bool Is(const std::string& tag) const;
};

// One furnished space, and where in it a walker who comes in by a door can stand. All points are
// the site's.
class PlaySpace {
 public:
  // `stated` is empty for a lone room. With `footing`, it is open ground. Both must outlive it.
  PlaySpace(const v1::Space& stated, RoomPlan plan, std::vector<PlayThing> things,
            const outdoors::Footing* footing);
  PlaySpace(const PlaySpace&) = delete;
  PlaySpace& operator=(const PlaySpace&) = delete;

  const v1::Space& stated() const { return stated_; }
  const BuiltRoom& room() const { return room_; }
  const std::vector<PlayThing>& things() const { return things_; }
  Spot origin() const { return origin_; }
  bool is_open() const { return footing_ != nullptr; }

  // The nearest to `wanted`, if it is within `most`, on the deck that `wanted` is over.
  std::optional<Spot> StandNear(Spot wanted, Mm most) const;

  // Places to stand, about `pitch` apart, that have a little room around them.
  std::vector<Spot> Lattice(Mm pitch) const;

 private:
  BitGrid Survey(const BuiltRoom::Deck& deck) const;
  BitGrid SurveyOpenGround() const;
  void BlockThings(bool on_gallery, BitGrid& free) const;
  void Block(const Body& body, BitGrid& free) const;
  bool IsOnGallery(Spot spot) const;
  Cells CellsIn(const Rect& rect) const;
  Point MiddleOf(Cell cell) const;
  Mm FloorAt(Point point, bool on_gallery) const;

  const v1::Space& stated_;
  BuiltRoom room_;
  std::vector<PlayThing> things_;
  const outdoors::Footing* footing_;
  Spot origin_;
  Mm cell_;
  int columns_;
  int rows_;
  BitGrid ground_;
  std::optional<BitGrid> gallery_;
};

}  // namespace diorama::placer
