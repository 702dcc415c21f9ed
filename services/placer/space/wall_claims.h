#pragma once

#include <span>
#include <vector>

#include "common/space/room.h"
#include "services/placer/space/occupancy.h"

namespace diorama::placer {

// The claims near each wall, in that wall's frame and in order along it, so that its free stretches
// can be read off in one pass. It keeps its memory over a Reset.
class WallClaims {
 public:
  void Reset(const Room& room) {
    room_ = &room;
    rows_.resize(room.walls().size());
    for (Row& row : rows_) {
      row.claims.clear();
      row.widest = 0;
    }
    for (const Rect& outside : room.voids())
      Add({{outside, 0, room.height()}, kSolid, -1}, room.diagonal());
  }

  // Files it under the walls that it is within `reach` of.
  void Add(const Claim& claim, Mm reach) {
    for (size_t i = 0; i < rows_.size(); ++i) {
      const Wall& wall = room_->walls()[i];
      Claim seen = claim;
      const Rect& rect = seen.box.rect = wall.frame.ToLocal(claim.box.rect);
      if (!rect.Overlaps({0, 0, wall.length, reach})) continue;
      Row& row = rows_[i];
      row.claims.insert(std::ranges::upper_bound(row.claims, rect.x0, {}, Start), seen);
      row.widest = std::max(row.widest, rect.width());
    }
  }

  // At least those that overlap the stretch from `from` to `to`.
  std::span<const Claim> Along(const Wall& wall, Mm from, Mm to) const {
    const Row& row = rows_[&wall - room_->walls().data()];
    if (from == 0 && to == wall.length) return row.claims;
    return {std::ranges::lower_bound(row.claims, from - row.widest, {}, Start),
            std::ranges::lower_bound(row.claims, to, {}, Start)};
  }

 private:
  struct Row {
    std::vector<Claim> claims;
    Mm widest = 0;
  };

  static Mm Start(const Claim& claim) { return claim.box.rect.x0; }

  const Room* room_ = nullptr;
  std::vector<Row> rows_;
};

}  // namespace diorama::placer
