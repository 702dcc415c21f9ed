#include "services/placer/design/dressing.h"

namespace diorama::placer {
namespace {

constexpr Mm kCurtainOverlap = 160;  // Past the window's sides and top.
constexpr Mm kShortestCurtain = 800;

}  // namespace

bool HangCurtain(Interior& interior, int piece, const Opening& window) {
  const Piece& self = interior.piece(piece);
  const Wall& wall = interior.room().walls()[window.wall];
  const BuiltRoom& room = interior.room();
  const Rect taken = wall.frame.ToRoom(Rect::Around({window.along, self.size.depth / 2},
                                                    window.body.size.width + 2 * kCurtainOverlap,
                                                    self.size.depth));
  const Mm top = std::min(window.body.box.high + kCurtainOverlap, room.TopOver(taken));
  const Mm floor = std::max({0, room.LevelAt({taken.x0, taken.z0}, window.body.box.low),
                             room.LevelAt({taken.x1, taken.z1}, window.body.box.low)});
  for (const Mm overlap : {kCurtainOverlap, kCurtainOverlap / 4}) {
    Size size{window.body.size.width + 2 * overlap, top, self.size.depth};
    if (window.along < size.width / 2 || window.along + size.width / 2 > wall.length) continue;
    Mm hem = std::max(
        top - std::max(self.size.height, window.body.size.height + 2 * kCurtainOverlap), floor);
    interior.draft().Meets(Body(wall.Backing(window.along, 0, size), size), kSolid,
                           [&](const Claim& claim) {
                             hem = std::max(hem, claim.box.high + kTouch);
                             return false;
                           });
    for (const Mm low : {hem, std::max(hem, window.body.box.low - kCurtainOverlap)}) {
      size.height = (top - low) / 50 * 50;
      const Move move{piece, Body(wall.Backing(window.along, top - size.height, size), size),
                      kWall};
      if (size.height >= kShortestCurtain && room.Encloses(move.body) &&
          !interior.draft().Meets(move.body, kSolid | kDoorway) && interior.Put({&move, 1})) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace diorama::placer
