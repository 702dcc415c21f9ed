#include <cmath>

#include "services/placer/design/dressing.h"
#include "services/placer/design/zones.h"
#include "services/placer/problem/uses.h"

namespace diorama::placer {
namespace {

using Area = Traits::Area;
using Groups = std::vector<Group>;

constexpr Mm kAisle = 1000;
constexpr Mm kOneAisle = 6000;  // Narrower tiers have only the one in the middle.
constexpr Mm kThreeAisles = 8500;
constexpr Mm kWidestCarriage = 5000;
constexpr Mm kVestibule = 900;  // At each end of one.
constexpr Mm kElbowRoom = 40;
constexpr Mm kStandoff = 800;   // Behind a lectern or an altar, for whoever stands there.
constexpr Mm kSeenOver = 1100;  // What is higher keeps to the wall at the edges of a room.
constexpr Mm kOffEdge = 30;
constexpr Mm kApproach = 50;  // A step toward a wall that is not square to the region.
constexpr Mm kNudge = 200;
constexpr int kNudges = 8;
constexpr size_t kCrowd = 6;      // So many alike can spare some for a gallery.
constexpr float kAstrayCost = 3;  // For each group that is not where it belongs.

int SizeOf(const Group& group) { return static_cast<int>(group.members.size()); }

Rect CellOf(const Groups& groups) {
  Rect cell = groups.front().bounds();
  for (const Group& group : groups) cell = Union(cell, group.bounds());
  return cell;
}

// The stand of a group that faces `turn`, with its cell's back middle at `at` in that frame.
Stand StandAt(Point at, int turn, const Rect& cell) {
  return {{.at = Turned(at - Point{cell.centre().x, cell.z0}, turn), .turn = turn & 3}};
}

// The one of its members that watches something outside it.
const Member* ViewerOf(const Problem& problem, const Group& group) {
  for (const Member& member : group.members) {
    for (const int index : problem.pieces[member.piece].links) {
      const Link& link = problem.links[index];
      if (link.subject == member.piece && link.label == Label::kFaces && link.object >= 0 &&
          std::ranges::count(group.members, link.object, &Member::piece) == 0) {
        return &member;
      }
    }
  }
  return nullptr;
}

// Seats on tiers: a row on each, alike in length, in blocks with aisles that run straight up.
class TierLayer {
 public:
  TierLayer(Job& job, const Groups& groups) : interior_(job.interior), groups_(groups) {
    const Group& model = groups.front();
    const Member* viewer = ViewerOf(interior_.problem(), model);
    // A desk's front is toward its seat, so it is the seat that must face the way of the tier.
    offset_ = viewer != nullptr ? viewer->pose.turn : model.members.back().pose.turn;
    cell_ = Turned(CellOf(groups), -offset_);
    const Traits& traits = interior_.piece(model.root()).traits;
    pitch_ = cell_.width() +
             (traits.joins ? 0 : std::min(traits.spacing.value_or(kElbowRoom), kWalkway));
  }

  void Lay(const std::vector<Region>& tiers) {
    std::vector<std::vector<Stand>> rows;
    size_t longest = 0;
    for (const Region& tier : tiers) {
      interior_.Confine(&tier);
      longest = std::max(longest, rows.emplace_back(RowOn(tier)).size());
    }
    const auto seats_with = [&](size_t length) {
      size_t seats = 0;
      for (const auto& row : rows) seats += std::min(row.size(), length);
      return seats;
    };
    // A few are better in full rows at the front than in a file up the middle.
    size_t length = std::max<size_t>(longest / 3 * 2, 2);
    while (length < longest && seats_with(length) < groups_.size()) length += 2;
    auto next = groups_.begin();
    for (size_t i = 0; i < rows.size(); ++i) {
      interior_.Confine(&tiers[i]);
      next = Fill(std::span(rows[i]).first(std::min(rows[i].size(), length)), next);
    }
    interior_.Confine(nullptr);
  }

 private:
  // From the middle outward.
  std::vector<Stand> RowOn(const Region& tier) const {
    const Rect own = Turned(tier.rect, -tier.turn);
    std::vector<Stand> row;
    if (own.depth() < cell_.depth()) return row;
    // One gets to a seat from before it, and to a desk's seat from behind.
    const Mm z =
        SizeOf(groups_.front()) > 1 ? own.z1 - cell_.depth() - kOffEdge : own.z0 + kOffEdge;
    const bool has_side_aisles = own.width() > kOneAisle && !interior_.room().is_slanted();
    const bool has_middle_aisle = !has_side_aisles || own.width() > kThreeAisles;
    const Mm reach = own.width() / 2 - (has_side_aisles ? kAisle : 0);
    for (Mm x = has_middle_aisle ? kAisle / 2 : 0; x + pitch_ <= reach; x += pitch_) {
      for (const int side : {-1, 1}) {
        Stand stand = StandAt({own.centre().x + side * (x + pitch_ / 2), z}, tier.turn, cell_);
        stand.frame.turn = (tier.turn - offset_) & 3;
        Moves moves;
        const Group& model = groups_.front();
        if (BrokenBy(interior_, model, SizeOf(model), stand, true) == 0 &&
            AddMoves(interior_, model, SizeOf(model), stand, Ease::kTight, moves)) {
          row.push_back(stand);
        }
      }
    }
    return row;
  }

  // The whole row needs one test of the walker's way. Only if that fails is each seat tested.
  Groups::const_iterator Fill(std::span<const Stand> row, Groups::const_iterator first) {
    Moves moves;
    auto next = first;
    for (const Stand& stand : row) {
      if (next != groups_.end() &&
          AddMoves(interior_, *next, SizeOf(*next), stand, Ease::kTight, moves))
        ++next;
    }
    if (interior_.Put(moves)) return next;
    for (const Stand& stand : row) {
      if (first != groups_.end() &&
          TryStand(interior_, *first, SizeOf(*first), stand, Ease::kTight))
        ++first;
    }
    return first;
  }

  Interior& interior_;
  const Groups& groups_;
  int offset_;  // The turn of its seats in a group's frame.
  Rect cell_;   // In the frame of the seats.
  Mm pitch_;
};

// Groups side by side across a region, all facing its way.
class RowLayer {
 public:
  RowLayer(Job& job, const Region& region, const Groups& groups)
      : job_(job),
        interior_(job.interior),
        region_(region),
        groups_(groups),
        turn_(region.turn),
        cell_(CellOf(groups)),
        root_(interior_.piece(groups.front().root())) {
    // What stands in the open lies along its region.
    const Rect own = Turned(region.rect, -turn_);
    const bool is_open =
        region.area == Area::kCentre || region.area == Area::kPit || region.area == Area::kPool;
    if (is_open && groups.size() == 1 && !groups.front().is_focus &&
        2 * cell_.width() > 3 * cell_.depth() && own.depth() > own.width()) {
      ++turn_;
    }
    own_ = Turned(region.rect, -turn_);
  }

  void Lay() {
    const Mm gap = root_.traits.joins ? 0 : root_.traits.spacing.value_or(kElbowRoom);
    const int count = std::clamp((own_.width() + gap) / (cell_.width() + gap), 1,
                                 static_cast<int>(groups_.size()));
    const bool is_close = root_.traits.joins || (root_.traits.spacing && gap < kWalkway);
    const Mm pitch = is_close ? cell_.width() + gap : std::max(own_.width() / count, cell_.width());
    const Mm way = job_.random.Chance(0.5) ? 1 : -1;
    for (int i = 0; i < count; ++i) {
      Mm x = own_.centre().x + (2 * i + 1 - count) * pitch / 2;
      // The middle is for the first thing there, and the view of that is kept open.
      if (count == 1 && region_.area != Area::kEnds && !groups_[i].is_focus && !IsBare())
        x += way * own_.width() / 4;
      if (count == 1 && PutOnWall(groups_[i], x)) continue;
      for (int nudge = 0; nudge <= (is_close ? 0 : kNudges); ++nudge) {
        if (!Put(groups_[i], x + (nudge % 2 == 0 ? nudge : -nudge - 1) * kNudge / 2)) continue;
        interior_.Charge(0.1F * static_cast<float>(nudge));
        break;
      }
    }
  }

 private:
  bool IsBare() const {
    const Rect middle = Turned(Rect::Around(own_.centre(), cell_.width(), own_.depth()), turn_);
    return !interior_.draft().occupancy().Any({middle, region_.y, region_.y + kHeadroom}, kSolid,
                                              [](const Claim& claim) { return claim.owner >= 0; });
  }

  // The nearest to the region's back that a cell there is within the walls.
  Mm BackAt(Mm x) const {
    Mm z = own_.z0;
    const auto is_within = [&] {
      const Point centre = Turned(Point{x, z + cell_.depth() / 2}, turn_);
      return interior_.room().Encloses(
          Body({centre, 0, turn_ & 3}, {cell_.width(), 1, cell_.depth()}));
    };
    while (z < own_.z1 && !is_within()) z += kApproach;
    return z;
  }

  // With its root at `x`. Where the wall is too short for those beside it, they follow later.
  bool PutOnWall(const Group& group, Mm x) {
    for (int count = SizeOf(group); count > 0 && group.stance == Stance::kOnWall; --count) {
      const Stand stand{
          {.at = Turned(Point{x, own_.z0 - group.members[count - 1].bounds.z0}, turn_),
           .turn = turn_ & 3}};
      if ((root_.support != kWall || IsFlush(group, stand)) &&
          BrokenBy(interior_, group, count, stand, true) == 0 &&
          TryStand(interior_, group, count, stand, Ease::kTight)) {
        return true;
      }
      if (!group.is_focus) break;
    }
    return false;
  }

  bool Put(const Group& group, Mm x) {
    const Mm back = BackAt(x);
    const Mm front = own_.z1 - cell_.depth() - kOffEdge;
    const Mm middle = std::max((back + front) / 2, back);
    absl::InlinedVector<Mm, 4> depths = {middle, back + kStandoff, back};
    if (region_.area == Area::kPoolside) depths = {back + kOffEdge, front, middle};
    if (region_.area == Area::kPoolside && cell_.depth() + kAisle < own_.depth())
      std::swap(depths[0], depths[1]);
    if (region_.area == Area::kSides) depths = {back, back + kStandoff};
    if (group.stance != Stance::kOpen) depths = {back};
    if (group.stance == Stance::kByWall && region_.area != Area::kSides &&
        (root_.size.height <= kSeenOver || region_.area <= Area::kPit ||
         region_.area == Area::kCentre))
      depths.insert(depths.begin(), middle);
    if (group.stance == Stance::kByWall && region_.area == Area::kPoolside) depths.front() = front;
    return std::ranges::any_of(depths, [&](Mm z) {
      const Stand stand = StandAt({x, z}, turn_, cell_);
      // On the axis is better than against a wall, where the far one is too short.
      const bool needs_wall = region_.area != Area::kStage && region_.area != Area::kRecess &&
                              region_.area != Area::kFarEnd;
      return (root_.support != kWall || IsFlush(group, stand)) &&
             BrokenBy(interior_, group, SizeOf(group), stand, needs_wall || !group.is_focus) == 0 &&
             TryStand(interior_, group, SizeOf(group), stand, Ease::kTight);
    });
  }

  bool IsFlush(const Group& group, const Stand& stand) const {
    const Body body(stand.PoseOf(group.members.front()), interior_.piece(group.root()).size);
    return std::ranges::any_of(interior_.room().walls(), [&](const Wall& wall) {
      const Rect seen = SeenFrom(wall.frame, body);
      return wall.frame.turn == body.pose.turn && wall.frame.tilt == 0 && seen.z0 == 0 &&
             seen.x0 >= 0 && seen.x1 <= wall.length;
    });
  }

  Job& job_;
  Interior& interior_;
  const Region& region_;
  const Groups& groups_;
  int turn_;
  Rect cell_;
  const Piece& root_;
  Rect own_;  // The region, turned so that its things face +z.
};

// In a carriage, seats stand in files on both sides of one aisle, and all face the far end.
void LayFiles(Job& job, const std::vector<Region>& sides, const Groups& groups) {
  Interior& interior = job.interior;
  const int turn = (sides.front().turn + 1) & 3;
  const Rect cell = CellOf(groups);
  Rect floor = Turned(Union(sides.front().rect, sides.back().rect), -turn);
  // A driver's cab takes the far end, and most of its vestibule.
  for (const Claim& claim : interior.draft().occupancy().claims()) {
    const Rect own = Turned(claim.box.rect, -turn);
    if (claim.layer == kSolid && claim.owner >= 0 && 2 * own.width() > floor.width() &&
        own.z0 > floor.centre().z && claim.box.low < kStepHeight) {
      floor.z1 = std::min(floor.z1, own.z0 + kVestibule / 2);
    }
  }
  const int abreast = std::max((floor.width() - kWalkway) / 2 / (cell.width() + kElbowRoom), 1);
  const int wanted = (static_cast<int>(groups.size()) + 2 * abreast - 1) / (2 * abreast);
  const Mm length = floor.depth() - 2 * kVestibule;
  const Mm legroom =
      abreast > 1 ? kWalkway : interior.needs(groups.front().root()).use + kElbowRoom;
  const Mm pitch = std::clamp(length / wanted, cell.depth() + legroom, cell.depth() + kAisle);
  const int rows = std::min(wanted, (length + legroom) / pitch);
  const Mm first = floor.centre().z - (rows * pitch - legroom) / 2;
  auto next = groups.begin();
  for (int seat = 0; seat < rows * abreast * 2 && next != groups.end(); ++seat) {
    const Mm inset = seat / 2 % abreast * (cell.width() + kElbowRoom) + kOffEdge + cell.width() / 2;
    const Point at{seat % 2 == 0 ? floor.x0 + inset : floor.x1 - inset,
                   first + seat / (2 * abreast) * pitch};
    const Stand stand = StandAt(at, turn, cell);
    if (BrokenBy(interior, *next, SizeOf(*next), stand, true) == 0 &&
        TryStand(interior, *next, SizeOf(*next), stand, Ease::kTight)) {
      ++next;
    }
  }
}

bool IsCarriage(const BuiltRoom& room) {
  const auto [width, length] = std::minmax({room.bounds().x1, room.bounds().z1});
  return width <= kWidestCarriage && 2 * length >= 5 * width;
}

void LayIn(Job& job, Step::Pattern pattern, const Region& region, const Groups& groups) {
  Interior& interior = job.interior;
  interior.Confine(&region);
  const Area area = region.area;
  const bool is_strip = area == Area::kPoolside || area == Area::kSides || area == Area::kEnds ||
                        area == Area::kGallery;
  const Mm length = region.turn == kNone ? 0 : Turned(region.rect, -region.turn).width();
  const bool fills_a_row = std::ssize(groups) * (CellOf(groups).width() + kElbowRoom) > length;
  // Stands are centred on their court, where another run starts in a corner.
  const bool is_by_court = area == Area::kSides && HasCourt(interior.problem());
  if (pattern == Step::Pattern::kRun && !is_by_court) {
    LayRun(job, groups);
  } else if (pattern == Step::Pattern::kGrid && groups.size() > 1 && !is_strip &&
             (fills_a_row || area == Area::kCentre)) {
    LayGrid(job, groups);
  } else if (region.turn != kNone && !interior.piece(groups.front().root()).traits.loose) {
    RowLayer(job, region, groups).Lay();
  }
  int failures = 0;
  for (const Group& group : groups) {
    // A stray would spoil a row.
    if (failures == 2 || (pattern == Step::Pattern::kGrid && is_strip)) break;
    if (!interior.draft()[group.root()] && !LayWhole(job, group)) ++failures;
  }
  interior.Confine(nullptr);
}

// Shares them evenly among the regions. Around a pool a few go to its ends, and more to its sides.
void LayAmong(Job& job, const Step& step, std::vector<Region> regions) {
  if (regions.front().area == Area::kPoolside) {
    const int sign = step.groups.size() > 2 ? -1 : 1;
    job.random.Shuffle(regions);
    std::ranges::stable_sort(regions, {}, [&](const Region& region) {
      return sign * Turned(region.rect, -region.turn).width();
    });
  } else if (step.groups.size() == 1) {
    job.random.Shuffle(regions);
  }
  for (size_t i = 0; i < regions.size(); ++i) {
    Groups left = Unplaced(job.interior, step.groups);
    if (left.empty()) return;
    const size_t sharers = regions.front().area == Area::kPoolside ? 2 - i % 2 : regions.size() - i;
    left.resize((left.size() + sharers - 1) / sharers);
    LayIn(job, step.pattern, regions[i], left);
  }
}

}  // namespace

Groups Unplaced(const Interior& interior, const Groups& groups) {
  Groups left;
  for (const Group& group : groups) {
    if (!interior.draft()[group.root()]) left.push_back(group);
  }
  return left;
}

std::vector<Zoning> ZoningOf(const Problem& problem, const Programme& programme) {
  std::vector<Zoning> zonings(programme.steps.size());
  const std::vector<Feature> features = problem.rooms.Largest().features;
  const auto has = [&](Feature::Kind kind) {
    return std::ranges::count(features, kind, &Feature::kind) > 0;
  };
  const auto is_claimed = [&](Area area) {
    return std::ranges::any_of(
        zonings, [&](const Zoning& z) { return std::ranges::count(z.zones, area) > 0; });
  };
  int crowd = kNone;
  for (int i = 0; const Step& step : programme.steps) {
    // What the caller says of its place outranks where it usually is.
    if (problem.IsDirected(step.groups.front().root()) && step.groups.size() < kCrowd) {
      ++i;
      continue;
    }
    std::vector<Area>& zones = zonings[i].zones;
    for (const Member& member : step.groups.front().members) {
      if (zones.empty()) zones = problem.pieces[member.piece].traits.zones;
    }
    const bool is_crowd = step.pattern == Step::Pattern::kGrid ||
                          step.pattern == Step::Pattern::kLine ||
                          step.pattern == Step::Pattern::kRun;
    if (is_crowd && (crowd == kNone || step.groups.size() > programme.steps[crowd].groups.size()))
      crowd = i;
    if (zones.empty() && step.is_focus) {
      if (has(Feature::Kind::kStage) || has(Feature::Kind::kDais)) zones.push_back(Area::kStage);
      if (has(Feature::Kind::kPit)) zones.push_back(Area::kPit);
      if (has(Feature::Kind::kTier)) zones.push_back(Area::kFarEnd);
    } else if (zones.empty() && step.pattern == Step::Pattern::kGrid && has(Feature::Kind::kTier) &&
               ViewerOf(problem, step.groups.front()) != nullptr) {
      zones.push_back(Area::kTiers);
    }
    ++i;
  }
  if (crowd == kNone) return zonings;
  if (has(Feature::Kind::kTier) && !is_claimed(Area::kTiers) && programme.steps[crowd].is_open) {
    zonings[crowd].zones.insert(zonings[crowd].zones.begin(), Area::kTiers);
  }
  zonings[crowd].fills_gallery = has(Feature::Kind::kGallery) && !is_claimed(Area::kGallery) &&
                                 programme.steps[crowd].groups.size() >= kCrowd;
  return zonings;
}

std::optional<Area> LayInZones(Job& job, const Step& step, const Zoning& zoning) {
  Interior& interior = job.interior;
  if (zoning.fills_gallery) {
    const Groups share(step.groups.end() - std::ssize(step.groups) / 4, step.groups.end());
    for (const Region& gallery : RegionsOf(interior.room(), Area::kGallery)) {
      if (const Groups left = Unplaced(interior, share); !left.empty())
        LayIn(job, step.pattern, gallery, left);
    }
  }
  std::optional<Area> first;
  for (const Area area : zoning.zones) {
    const Groups left = Unplaced(interior, step.groups);
    if (left.empty()) break;
    const std::vector<Region> regions = RegionsOf(interior.room(), area);
    if (regions.empty()) continue;
    if (!first) first = area;
    // A grid is in the middle of the floor anyway, and is better whole.
    if (area == Area::kCentre && left.size() > 3) return std::nullopt;
    if (area == Area::kTiers && step.pattern != Step::Pattern::kRun) {
      TierLayer(job, left).Lay(regions);
    } else if (area == Area::kSides && step.pattern == Step::Pattern::kGrid &&
               IsCarriage(interior.room()) &&
               interior.piece(left.front().root()).traits.has_front) {
      LayFiles(job, regions, left);
    } else {
      LayAmong(job, step, regions);
    }
  }
  if (first)
    interior.Charge(kAstrayCost *
                    std::sqrt(static_cast<float>(Unplaced(interior, step.groups).size())));
  return first;
}

bool DressInZones(Job& job, int piece) {
  Interior& interior = job.interior;
  const Piece& self = interior.piece(piece);
  if (self.traits.zones.empty() || interior.problem().IsDirected(piece)) return false;
  for (const Area area : self.traits.zones) {
    const std::vector<Region> regions = RegionsOf(interior.room(), area);
    if (regions.empty()) continue;
    interior.Confine(&regions[self.ordinal % regions.size()]);
    if (self.support == kWall) HangOnWall(interior, piece, job.random);
    if (self.support == kCeiling) HangFromCeiling(interior, piece, job.random);
    if (self.support == kFloor) LayRug(job, piece);
    interior.Confine(nullptr);
    if (interior.draft()[piece]) return true;
  }
  return false;
}

}  // namespace diorama::placer
