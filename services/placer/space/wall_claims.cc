#include "services/placer/space/wall_claims.h"

namespace diorama::placer {
namespace {

// Another wall is seen from one as steps that end at these distances.
constexpr std::array<Mm, 11> kBands = {150, 300, 450, 600, 800, 1000, 1300, 1600, 2000, 2500, 3000};
constexpr Mm kRounding = 4;
constexpr Mm kKerb = 50;  // A change of level stops furniture, and nothing that hangs.

}  // namespace

void WallClaims::Reset(const BuiltRoom& room) {
  room_ = &room;
  rows_.resize(room.walls().size());
  for (Row& row : rows_) {
    row.claims.clear();
    row.widest = 0;
  }
  if (room.is_slanted()) {
    for (size_t wall = 0; wall < rows_.size(); ++wall) AddOtherWalls(wall);
  } else {
    for (const Rect& outside : room.voids())
      Add({{outside, 0, room.height()}, kSolid, -1}, room.diagonal());
  }
  for (const Box& slope : room.slopes()) Add({slope, kSolid, -1}, kBands.back());
  for (const Rect& edge : room.edges()) {
    const Mm level = room.LevelAt(edge.centre());
    Add({{edge, level, level + kKerb}, kDoorway, -1}, kBands.back());
  }
}

void WallClaims::Add(const Claim& claim, Mm reach, const Body* shape) {
  const Mm level = room_->LevelAt(claim.box.rect.centre());
  for (size_t i = 0; i < rows_.size(); ++i) {
    const Wall& wall = room_->walls()[i];
    if (room_->is_slanted() && !wall.line.Grown(reach).Overlaps(claim.box.rect)) continue;
    const Rect rect =
        shape != nullptr ? SeenFrom(wall.frame, *shape) : wall.frame.ToLocal(claim.box.rect);
    if (!rect.Overlaps({0, 0, wall.length, reach})) continue;
    File(i, {{rect, claim.box.low - level, claim.box.high - level}, claim.layer, claim.owner});
  }
}

void WallClaims::File(size_t wall, const Claim& seen) {
  Row& row = rows_[wall];
  row.claims.insert(std::ranges::upper_bound(row.claims, seen.box.rect.x0, {}, Start), seen);
  row.widest = std::max(row.widest, seen.box.rect.width());
}

void WallClaims::AddOtherWalls(size_t index) {
  const std::vector<Wall>& walls = room_->walls();
  const Wall& wall = walls[index];
  const Rect near = wall.frame.ToRoom(Rect{0, 0, wall.length, kBands.back()});
  for (size_t i = 0; i < walls.size(); ++i) {
    if (i == index || !near.Overlaps(walls[i].line)) continue;
    Point a = wall.frame.ToLocal(walls[i].frame.at);
    Point b = wall.frame.ToLocal(walls[(i + 1) % walls.size()].frame.at);
    if (a.z > b.z) std::swap(a, b);
    const auto at = [&](Mm z, Point end) {
      if (z <= a.z || z >= b.z) return end;
      return Point{a.x + static_cast<Mm>(int64_t{b.x - a.x} * (z - a.z) / (b.z - a.z)), z};
    };
    for (Mm from = kRounding; const Mm to : kBands) {
      const Rect step = Rect::Between(at(from, a), at(to, b));
      if (a.z < to && b.z >= from && step.x1 > kRounding && step.x0 < wall.length - kRounding) {
        File(index, {{step, 0, room_->height()}, kSolid, -1});
      }
      from = to;
    }
  }
}

}  // namespace diorama::placer
