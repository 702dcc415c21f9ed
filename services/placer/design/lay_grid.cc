#include <cmath>

#include "services/placer/design/lay_group.h"

namespace diorama::placer {
namespace {

constexpr Mm kMainAisle = 1000;
constexpr Mm kThroughWay = 760;   // Sure to let through the broader walker who goes between doors.
constexpr Mm kLongestRow = 6000;  // Then comes a cross aisle.
constexpr Mm kRowGap = 300;       // Between a chair and the desk behind it, reached from the side.
constexpr Mm kMostSpread = 900;   // How far gaps may widen to fill the floor.
constexpr Mm kShelving = 1000;    // Joining things this tall stand back to back.
constexpr int kRegionsTried = 4;
constexpr float kSplitCost = 2;  // For each grid after the first.

// Units in a line, in blocks with aisles between them.
struct Axis {
  Mm unit = 0;
  Mm gap = 0;
  int block = 1;
  Mm aisle = 0;

  Mm Offset(int i) const { return i * (unit + gap) + i / block * (aisle - gap); }
  Mm Length(int count) const { return Offset(count - 1) + unit; }

  // Widens the aisles toward filling `length`, with half an aisle's growth left at each end.
  void Spread(int count, Mm length, Mm most) {
    const int aisles = (count - 1) / block;
    if (aisles > 0) aisle += std::clamp((length - Length(count)) / (aisles + 1), 0, most);
  }
};

// A grid in the frame of its units: columns along x, and rows from the front (+z) backward.
struct Grid {
  int turn = 0;
  Axis across, along;
  int columns = 0, rows = 0;
  Point corner;  // Least x, greatest z.
  float look = 0;
  float rank = 1e9F;
};

struct Focus {
  Body body;
  const Member* viewer;
};

class GridLayer {
 public:
  GridLayer(Job& job, const std::vector<Group>& groups)
      : job_(job),
        interior_(job.interior),
        model_(groups.front()),
        root_(interior_.piece(model_.root())),
        next_(groups.begin()),
        end_(groups.end()),
        cell_(model_.bounds()) {
    for (const Group& group : groups) cell_ = Union(cell_, group.bounds());
    for (const Member& member : model_.members) ReadLinks(member);
    if (const Rect barred = interior_.views().BarredTo(model_.root());
        !barred.empty() && !root_.given && !root_.asked)
      barred_.push_back(barred);
    back_to_back_ = root_.traits.joins && root_.traits.has_front && !focus_ &&
                    model_.members.size() == 1 && root_.size.height >= kShelving;
  }

  void Lay() {
    for (int round = 0, failures = 0; next_ != end_ && failures < 2; ++round) {
      Grid best;
      for (int i = 0; i < kRegionsTried; ++i) Weigh(way_, Ease::kComfortable, 0, best);
      if (best.columns * best.rows < end_ - next_) {
        Weigh(kWalkway / 2, Ease::kTight, 1, best);
        Weigh(kWalkway / 2, Ease::kTight, 1, best);
        Weigh(0, Ease::kTight, 2.5F, best);
      }
      if (best.columns == 0) return;
      const auto before = next_;
      Fill(best);
      interior_.Charge(best.look + (round > 0 ? kSplitCost : 0));
      failures += static_cast<int>(next_ == before);
      if (focus_ && !first_ && next_ != before) first_ = best;
    }
  }

 private:
  void ReadLinks(const Member& member) {
    for (const int index : interior_.piece(member.piece).links) {
      const Link& link = interior_.problem().links[index];
      const int other = link.Other(member.piece);
      if (link.label == Label::kFarFrom) {
        const Rect own = Body(member.pose, interior_.piece(member.piece).size).box.rect;
        const Mm inset = std::min(cell_.width() - own.width(), cell_.depth() - own.depth()) / 2;
        // A square overstates a circle at its corners, where a restart may find just the room
        // needed.
        const auto gap = static_cast<Mm>((FarGap(interior_.room()) - inset) *
                                         (job_.random.Chance(0.7) ? 1 : 0.75));
        if (other >= 0 && interior_.draft()[other])
          barred_.push_back(interior_.draft()[other].body.box.rect.Grown(gap));
        for (const Opening& door : interior_.room().doors()) {
          if (other == kDoor) barred_.push_back(door.body.box.rect.Grown(gap));
        }
      } else if (link.label == Label::kFaces && link.subject == member.piece && other >= 0 &&
                 interior_.draft()[other]) {
        focus_ = {interior_.draft()[other].body, &member};
      }
    }
  }

  void Weigh(Mm margin, Ease ease, float cost, Grid& best) {
    const Rect region = FindFreeFloor(interior_, margin, ease, barred_, job_.random);
    if (region.empty()) return;
    for (int turn = 0; turn < 4; ++turn) {
      if (focus_ && (turn + focus_->viewer->pose.turn) % 4 != TurnToFocus(region)) continue;
      if (first_ && turn != first_->turn) continue;
      Grid grid = Spaced(turn, ease);
      grid.look =
          cost + (focus_ || !root_.traits.has_front ? 0.1F : 0.5F) * interior_.Aversion(turn);
      const Rect local = Turned(region, -turn);
      for (grid.columns = 1;
           grid.columns <= end_ - next_ && Blocked(grid).Length(grid.columns) <= local.width();
           ++grid.columns) {
        Grid sized = grid;
        sized.across = Blocked(grid);
        if (Size(local, sized) && sized.rank < best.rank) best = sized;
      }
    }
  }

  // Rows face a focus square on; one that has no front is faced from wherever there is room.
  int TurnToFocus(const Rect& region) const {
    const Point to = focus_->body.pose.at - region.centre();
    if (focus_->body.pose.ToLocal(region.centre()).z > focus_->body.size.depth / 2) {
      return (focus_->body.pose.turn + 2) % 4;
    }
    return std::abs(to.x) > std::abs(to.z) ? (to.x > 0 ? 1 : 3) : (to.z > 0 ? 0 : 2);
  }

  Grid Spaced(int turn, Ease ease) const {
    const Needs& needs = interior_.needs(model_.root());
    const Mm ahead = std::max(kWalkway, (ease == Ease::kComfortable ? needs.comfort : needs.use) -
                                            (cell_.z1 - root_.size.depth / 2));
    const Mm beside = root_.traits.spacing.value_or(root_.IsRug() ? kRowGap : kWalkway);
    // With no way round it, the way between the doors runs through it.
    const Mm aisle = ease == Ease::kTight && beside == kWalkway ? way_ : beside;
    Grid grid{.turn = turn,
              .across = {cell_.width(), 0, 1, aisle},
              .along = {cell_.depth(), 0, 1, std::max(ahead, beside)}};
    const bool is_desk = model_.members.size() > 1 && cell_.width() <= root_.size.width + 100 &&
                         cell_.width() < 1500;
    // Between tables with seats all around, aisles one way are enough.
    const bool is_ringed = cell_.width() > root_.size.width + 600 &&
                           cell_.depth() > root_.size.depth + 600 && !root_.traits.spacing;
    if (back_to_back_) {
      grid.along = {cell_.depth(), 0, 2,
                    std::max(ahead, kMainAisle - (ease == Ease::kTight ? 200 : 0))};
    } else if (root_.IsRug()) {
      grid.along.aisle = std::min(beside, kWalkway);
    } else if (!root_.traits.joins && beside >= kWalkway &&
               (is_desk ? focus_.has_value() : is_ringed)) {
      grid.along.aisle = kRowGap;
    }
    return grid;
  }

  // Close-set units stand in blocks: two with a centre aisle before a focus, or else long rows.
  Axis Blocked(const Grid& grid) const {
    const Mm gap = root_.traits.joins ? 0 : grid.across.aisle;
    if (gap >= kWalkway || root_.IsRug()) return grid.across;
    const Mm length = grid.columns * (cell_.width() + gap);
    int blocks = (length + kLongestRow - 1) / kLongestRow;
    if (focus_ && length > kLongestRow / 2) blocks += blocks % 2;
    return {cell_.width(), gap, (grid.columns + blocks - 1) / blocks, kMainAisle};
  }

  // Finds the rows, spread and position of a grid with so many columns, and ranks it.
  bool Size(Rect local, Grid& grid) const {
    const int left = static_cast<int>(end_ - next_);
    grid.across.Spread(grid.columns, local.width(), focus_ ? kMostSpread / 3 : kMostSpread);
    const Mm width = grid.across.Length(grid.columns);
    Mm x = local.centre().x - width / 2;
    if (focus_) {
      // The outermost seat of the first row must still have the focus within 45 degrees.
      const Rect seen = Turned(focus_->body.box.rect, -grid.turn);
      x = std::clamp(seen.centre().x - width / 2, local.x0, std::max(local.x1 - width, local.x0));
      const Point viewer = focus_->viewer->pose.at;
      const Mm first = x - cell_.x0 + viewer.x;
      const Mm last = first + width - cell_.width();
      const Mm aside = std::max(first < seen.x0 ? seen.centre().x - first : 0,
                                last > seen.x1 ? last - seen.centre().x : 0);
      if (focus_->viewer->pose.turn == 0) {
        local.z1 = std::min(local.z1, seen.centre().z - aside + cell_.z1 - viewer.z);
      } else if (focus_->viewer->pose.turn == 2) {
        local.z0 = std::max(local.z0, seen.centre().z + aside + cell_.z0 - viewer.z);
      }
      grid.look += static_cast<float>(std::abs(x + width / 2 - seen.centre().x)) / 500;
    }
    if (first_) {
      // Its rows carry on those of the first block.
      grid.along = first_->along;
      const Mm pitch = grid.along.Offset(1);
      local.z1 -= ((local.z1 - first_->corner.z) % pitch + pitch) % pitch;
    }
    grid.rows = (left + grid.columns - 1) / grid.columns;
    if (grid.rows * cell_.depth() > local.depth()) grid.rows = local.depth() / cell_.depth();
    while (grid.rows > 0 && grid.along.Length(grid.rows) > local.depth()) --grid.rows;
    if (grid.rows <= 0) return false;
    if (!first_)
      grid.along.Spread(grid.rows, local.depth(), focus_ ? kMostSpread / 3 : kMostSpread);
    const Mm spare = local.depth() - grid.along.Length(grid.rows);
    const Mm lead = !focus_                          ? spare / 2
                    : focus_->viewer->pose.turn == 2 ? spare - std::min(spare / 3, 600)
                                                     : std::min(spare / 3, 600);
    grid.corner = {x, first_ ? local.z1 : local.z1 - lead};

    const int cells = grid.columns * grid.rows;
    const auto share = [&](int count) {
      return static_cast<float>(count) / static_cast<float>(left);
    };
    const auto unfilled = [](Mm used, Mm of) {
      return 1 - static_cast<float>(used + 2 * kWalkway) / static_cast<float>(of + 2 * kWalkway);
    };
    const float across = unfilled(width, local.width());
    const float along = unfilled(grid.along.Length(grid.rows), local.depth());
    grid.look += (cells > left ? 1 + 2 * share(cells - left) : 0) +
                 4 * (across * across + along * along) +
                 (grid.across.block > 1 && grid.columns % grid.across.block != 0 ? 0.7F : 0) +
                 (back_to_back_ && grid.rows % 2 != 0 ? 0.7F : 0);
    grid.rank = grid.look + (cells < left ? 4 + 20 * share(left - cells) : 0) +
                0.3F * static_cast<float>(job_.random.Fraction());
    return true;
  }

  Stand StandOf(const Grid& grid, int cell) const {
    const bool from_back = focus_ && focus_->viewer->pose.turn == 2;
    const int row = from_back ? grid.rows - 1 - cell / grid.columns : cell / grid.columns;
    const Point centre =
        grid.corner + Point{grid.across.Offset(cell % grid.columns) + cell_.width() / 2,
                            -grid.along.Offset(row) - cell_.depth() / 2};
    const int turn = (grid.turn + (back_to_back_ && row % 2 == 1 ? 2 : 0)) % 4;
    return {{.at = Turned(centre, grid.turn) - Turned(cell_.centre(), turn), .turn = turn}};
  }

  // The whole grid needs one test of the walker's way. Only if that fails is each cell tested.
  void Fill(const Grid& grid) {
    for (const bool at_once : {true, false}) {
      Moves moves;
      auto group = next_;
      int skipped = 0;
      for (int cell = 0; cell < grid.rows * grid.columns && group != end_; ++cell) {
        const Stand stand = StandOf(grid, cell);
        const int members = static_cast<int>(group->members.size());
        const bool stands =
            BrokenBy(interior_, *group, members, stand, true) == 0 &&
            (at_once ? AddMoves(interior_, *group, members, stand, Ease::kTight, moves)
                     : TryStand(interior_, *group, members, stand, Ease::kTight));
        group += static_cast<int>(stands);
        skipped += static_cast<int>(!stands);
      }
      if (at_once && !interior_.Put(moves)) continue;
      next_ = group;
      interior_.Charge(kSplitCost / 2 * static_cast<float>(skipped));
      return;
    }
  }

  Job& job_;
  Interior& interior_;
  const Group& model_;
  const Piece& root_;
  std::vector<Group>::const_iterator next_, end_;
  Rect cell_;
  std::optional<Focus> focus_;
  std::optional<Grid> first_;  // The first block of those that face it.
  absl::InlinedVector<Rect, 4> barred_;
  bool back_to_back_ = false;
  Mm way_ = interior_.room().doors().size() + interior_.room().ground().landings.size() > 1
                ? kThroughWay
                : kWalkway;
};

}  // namespace

void LayGrid(Job& job, const std::vector<Group>& groups) { GridLayer(job, groups).Lay(); }

}  // namespace diorama::placer
