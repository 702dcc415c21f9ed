#include <span>
#include <vector>

#include "services/placer/design/lay_group.h"

namespace diorama::placer {
namespace {

constexpr Mm kLeastAisle = kWalkway + 30;
constexpr Mm kCrossAisle = 800;
constexpr Mm kLongestRow = 12'000;  // Between two cross aisles.
constexpr Mm kReachOver = 340;      // The depth of rows over which one still reaches the next.
constexpr Mm kApart = 10;
constexpr Mm kSkip = 100;        // Along a stretch where nothing fits.
constexpr int kSpareLength = 4;  // Hundredths of each row that may be lost to what is in the way.

struct Unit {
  int piece;
  int turn;  // In the frame of the rows, which run along x.
  Mm width, depth;
};

// The floor is crossed by lanes: an aisle, with a bank of one or more rows on each side. The banks
// of neighbouring lanes stand back to back.
class StockLayer {
 public:
  StockLayer(Job& job, const std::vector<Group>& groups)
      : interior_(job.interior),
        turn_(job.random.Below(4)),
        floor_(Turned(interior_.room().bounds(), -turn_)),
        aisles_(floor_.width() / kLongestRow + 1) {
    // Narrow ends to the aisle, which leaves the fewest aisles.
    for (const Group& group : groups) {
      const Size& size = interior_.piece(group.root()).size;
      units_.push_back({group.root(), size.width > size.depth ? 1 : 0,
                        std::min(size.width, size.depth), std::max(size.width, size.depth)});
    }
    std::ranges::stable_sort(units_, std::greater(), &Unit::depth);
    left_ = units_;
  }

  void Lay() {
    for (Mm z = floor_.z0; !left_.empty() && z < floor_.z1;) {
      const Mm aisle = AisleFor(floor_.z1 - z);
      z = LayBank(z, /*faces_on=*/true) + aisle;
      if (!left_.empty()) z = LayBank(z, /*faces_on=*/false);
    }
  }

 private:
  // The width that spreads what is left evenly over `depth` of the floor.
  Mm AisleFor(Mm depth) const {
    const Mm length = (floor_.width() - aisles_ * kCrossAisle) * (100 - kSpareLength) / 100;
    int banks = 0;
    Mm bank = kReachOver + 1;
    Mm used = length;
    for (const Unit& unit : left_) {
      used += unit.width + kApart;
      if (used <= length) continue;
      used = unit.width * 3 / 2;
      if (bank > kReachOver) {
        ++banks;
        bank = 0;
      }
      bank += unit.depth + kApart;
      depth -= unit.depth + kApart;
    }
    return std::max(depth / ((banks + 1) / 2), kLeastAisle);
  }

  // Returns where it ends. Its things have their backs in line, away from the aisle.
  Mm LayBank(Mm start, bool faces_on) {
    Mm z = start;
    while (!left_.empty() && z - start <= kReachOver) {
      const Mm depth = left_.front().depth;
      if (z + depth <= floor_.z1) LayRow(faces_on ? z : z + depth, faces_on);
      z += depth + kApart;
    }
    return z;
  }

  // The whole row needs one test of the walker's way. Only if that fails is each thing tested.
  void LayRow(Mm back, bool faces_on) {
    const Mm pitch = floor_.width() / aisles_;
    for (const bool at_once : {true, false}) {
      Moves moves;
      Mm from = floor_.x0;
      for (int i = 0; i <= aisles_; ++i) {
        const Mm to = i == aisles_ ? floor_.x1 : floor_.x0 + i * pitch + (pitch - kCrossAisle) / 2;
        Fill(from, to, back, faces_on, at_once, moves);
        from = to + kCrossAisle;
      }
      if (at_once && !interior_.Put(moves)) continue;
      left_ = left_.subspan(moves.size());
      return;
    }
  }

  // Adds to the row's `moves` those of one stretch between cross aisles.
  void Fill(Mm from, Mm to, Mm back, bool faces_on, bool at_once, Moves& moves) {
    size_t next = moves.size();
    for (Mm x = from; next < left_.size() && x + left_[next].width <= to;) {
      const Unit& unit = left_[next];
      const Point centre{x + unit.width / 2, back + (faces_on ? 1 : -1) * unit.depth / 2};
      const Pose pose{Turned(centre, turn_), 0, (turn_ + unit.turn + (faces_on ? 0 : 2)) & 3};
      const Move move{unit.piece, Body(pose, interior_.piece(unit.piece).size), kFloor};
      if (!interior_.Fits(move, Ease::kTight) || (!at_once && !interior_.Put({&move, 1}))) {
        x += kSkip;
        continue;
      }
      moves.push_back(move);
      x += unit.width + kApart;
      ++next;
    }
  }

  Interior& interior_;
  int turn_;
  Rect floor_;
  int aisles_;  // Across the rows.
  std::vector<Unit> units_;
  std::span<const Unit> left_;
};

}  // namespace

void LayStock(Job& job, const std::vector<Group>& groups) { StockLayer(job, groups).Lay(); }

}  // namespace diorama::placer
