#pragma once

#include <span>
#include <vector>

#include "common/space/built_room.h"
#include "services/placer/space/occupancy.h"

namespace diorama::placer {

// The claims near each wall, in that wall's frame and in order along it, so that its free stretches
// can be read off in one pass. It keeps its memory over a Reset.
class WallClaims {
 public:
  void Reset(const BuiltRoom& room);

  // Files it under the walls that it is within `reach` of, with its heights taken from the level of
  // the floor there. `shape` is its true one, if that is tilted.
  void Add(const Claim& claim, Mm reach, const Body* shape = nullptr);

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

  void File(size_t wall, const Claim& seen);
  void AddOtherWalls(size_t index);

  const BuiltRoom* room_ = nullptr;
  std::vector<Row> rows_;
};

}  // namespace diorama::placer
