#include "services/placer/paper/points.h"

#include "services/placer/draft/draft.h"

namespace diorama::placer {
namespace {

constexpr Mm kRoomStep = 100;
constexpr Mm kSurfaceStep = 40;
constexpr int kMostPerSide = 100;  // Larger areas get a coarser lattice.
constexpr Mm kHigherStep = 350;    // Wall things are also tried this much, and twice this, higher.

}  // namespace

void Points::Cover(const Draft& draft, int piece) {
  patches_.clear();
  size_ = 0;
  const Piece& self = draft.problem().pieces[piece];
  const Room& room = draft.room();
  if (self.support == kWall) {
    CoverWalls(room, self);
  } else if (self.support >= 0) {
    CoverHost(draft, self);
  } else if (self.support != kNone && self.size.height <= room.height()) {
    const Mm y = self.support == kCeiling ? room.height() - self.size.height : 0;
    for (int turn = 0; turn < 4; ++turn) Add({.y = y}, room.bounds(), turn, self.size, kRoomStep);
  }
}

Pose Points::operator[](int index) const {
  const Patch* patch = patches_.data();
  for (; index >= patch->columns * patch->rows; ++patch) index -= patch->columns * patch->rows;
  const Rect& r = patch->centres;
  const Point at{r.x0 + r.width() * (index % patch->columns) / std::max(patch->columns - 1, 1),
                 r.z0 + r.depth() * (index / patch->columns) / std::max(patch->rows - 1, 1)};
  return patch->frame.ToRoom(Pose{at, patch->frame.y, patch->turn});
}

void Points::Add(const Pose& frame, const Rect& area, int turn, const Size& size, Mm step) {
  const Rect centres = area.Grown(-ExtentToward(size, turn + 1), -ExtentToward(size, turn));
  if (centres.width() < 0 || centres.depth() < 0) return;
  const auto count = [&](Mm length) {
    return std::min((length + step - 1) / step + 1, kMostPerSide);
  };
  patches_.push_back({frame, centres, turn, count(centres.width()), count(centres.depth())});
  size_ += patches_.back().columns * patches_.back().rows;
}

void Points::CoverWalls(const Room& room, const Piece& piece) {
  const int heights = piece.traits.elevation ? 1 : 3;
  for (const Wall& wall : room.walls()) {
    for (int i = 0; i < heights; ++i) {
      Pose frame = wall.frame;
      frame.y = HangingHeight(piece, room.height()) + i * kHigherStep;
      Add(frame, {0, 0, wall.length, piece.size.depth}, 0, piece.size, kRoomStep);
    }
  }
}

void Points::CoverHost(const Draft& draft, const Piece& piece) {
  if (!draft[piece.support]) return;
  const Body& host = draft[piece.support].body;
  for (const Surface& surface : draft.problem().pieces[piece.support].surfaces) {
    Pose frame = host.pose;
    frame.y += surface.y;
    if (frame.y + piece.size.height >= draft.CeilingOver(piece.support, surface)) continue;
    for (int turn = 0; turn < 4; ++turn) Add(frame, surface.rect, turn, piece.size, kSurfaceStep);
  }
}

}  // namespace diorama::placer
