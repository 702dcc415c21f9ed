#include "services/placer/floor_plan/ranges.h"

#include <numeric>

#include "services/placer/floor_plan/floors.h"
#include "services/placer/floor_plan/shafts.h"
#include "services/placer/floor_plan/skeleton.h"
#include "services/placer/floor_plan/storeys.h"

namespace diorama::placer::floor_plan {
namespace {

constexpr Mm kShallowest = 3400;
constexpr Mm kDeepest = 9000;
constexpr Mm kDeepestWithTowers = 5400;  // Or in a hull.
constexpr Mm kLobby = 1600;              // The way past a room that takes a corner of another.
constexpr Mm kPastNook = 3200;  // From a nook to the outer wall: a bed, and the way round it.
constexpr Mm kTowerOut = 1800;  // From both walls.
constexpr Mm kDoorAndWindows = 4000;
constexpr Mm kTowerRise = 2400;
constexpr Mm kForepeak = 2400;  // The length of the room in a bow, before it tapers.
constexpr Mm kFarFromStairs = 24'000;
constexpr double kLargestNook = 9;    // m².
constexpr double kFullEnough = 0.82;  // A storey that fills less of the one below is shortened.
constexpr double kMostStretch = 1.8;  // Past this, a closet takes the rest of a strip.

constexpr double kLeastFloor = 0.75;  // Of what a room asks for.

// A room across a strip.
struct Slot {
  int room = 0;
  std::vector<int> nooks;  // Rooms in its corners by the corridor.
  int lobby = kNoSpace;    // The room that reaches along the corridor, before this one.
};

// Slots that stay side by side.
using Run = std::vector<Slot>;

struct Extent {
  Mm length = 0;
  Mm least = 0;  // Of its length.
  Mm depth = 0;
  bool is_rigid = false;
};

struct Core {
  Rect cell;
  Side out = Side::kNorth;
  std::map<int, int> wells;  // By storey.
};

class Ranges {
 public:
  Ranges(const RangesWish& wish, Random& random, Plan& plan)
      : random_(random),
        plan_(plan),
        within_(plan.spaces.size()),
        has_towers_(wish.has_towers),
        ground_{wish.footprint} {
    ground_.is_mirrored = random.Chance(0.5);
    for (int i = 0; i < plan.space_count(); ++i) {
      if (plan.spaces[i].entrance && plan.spaces[i].storey == 0 && entrance_ == kNoSpace)
        entrance_ = i;
      if (plan.spaces[i].within != kNoSpace) within_[plan.spaces[i].within].push_back(i);
    }
  }

  bool Draw(double depth, double slack) {
    if (entrance_ == kNoSpace) return false;
    shaft_ =
        SizeShaft(plan_.stairs == Stairs::Shape::kSpiral ? plan_.stairs : Stairs::Shape::kTurning,
                  HighestRise(plan_, false), AreaOn(plan_, 0));
    ChooseDepth(depth);
    // The entrance must lead on to the corridor.
    if (!plan_.spaces[entrance_].is_passable()) return false;
    for (int storey = -plan_.cellars; storey < plan_.storeys; ++storey) GatherRuns(storey);
    SizeGround(slack);
    for (const int step : {1, -1}) {
      Skeleton skeleton = ground_;
      for (int storey = step > 0 ? 0 : -1; runs_.contains(storey); storey += step) {
        Resize(storey, slack, skeleton);
        if (!DrawStorey(storey, skeleton)) return false;
      }
    }
    for (const Core& core : cores_) AddStairs(core);
    for (const int room : top_towers_) {
      Space& space = plan_.spaces[room];
      if (!space.keeps_height) space.height = RiseOver(plan_, space.storey, false) + kTowerRise;
    }
    return true;
  }

 private:
  bool is_hull() const { return ground_.footprint == Footprint::kHull; }
  bool has_stairs() const { return plan_.storeys + plan_.cellars > 1; }

  void ChooseDepth(double factor) {
    std::vector<double> areas;
    Mm least = kShallowest;
    for (int i = 0; i < plan_.space_count(); ++i) {
      const Space& space = plan_.spaces[i];
      if (space.storey != 0) least = std::max(least, SideOf(space.area / 3));
      if (space.within != kNoSpace) continue;
      areas.push_back(space.area);
      for (const int nook : within_[i]) areas.back() += IsNook(nook) ? plan_.spaces[nook].area : 0;
    }
    std::ranges::sort(areas);
    const Mm usual = SideOf(areas[areas.size() * 3 / 5] * random_.Uniform(1.15, 1.45)) + kWall;
    const Mm deepest = has_towers_ || is_hull() ? kDeepestWithTowers : kDeepest;
    Mm depth = std::max(OnGrid(factor * std::min(std::max(usual, least), deepest)), kShallowest);
    const Mm core = shaft_.zone.z + kWall;
    if (has_stairs() && (is_hull() || depth + kLobby / 2 > core)) depth = std::max(depth, core);
    for (const Space& space : plan_.spaces) {
      if (space.storey != 0) depth = std::max(depth, space.size.z + kWall);
    }
    ground_.depth = depth;
    ground_.corridor = AreaOn(plan_, 0) > 600 && depth > 6000 ? 2600 : is_hull() ? 1800 : 2000;
    ground_.corridor = std::max(ground_.corridor, plan_.way_width + 2 * kJamb);
  }

  bool IsNook(int room) const {
    const Space& space = plan_.spaces[room];
    return space.area <= kLargestNook && !space.daylight && !space.has_size() &&
           within_[room].empty() && !space.entrance;
  }

  Point NookSize(int room) const {
    const double area = plan_.spaces[room].area;
    const Mm depth =
        std::clamp(SideOf(1.3 * area) + kWall, kLobby, std::max(ground_.depth - kPastNook, kLobby));
    return {std::max(OnGrid(area * 1e6 / (depth - kWall)) + kWall, kLobby), depth};
  }

  bool TakesNook(const Slot& slot, int nook) const {
    const Space& host = plan_.spaces[slot.room];
    return IsNook(nook) && slot.nooks.size() < (host.area > 40 ? 2U : 1U) && !host.has_size() &&
           slot.lobby == kNoSpace && ground_.depth >= 4200 &&
           host.area > 2 * plan_.spaces[nook].area;
  }

  // The room, and then those within it.
  Run RunFrom(int room, bool has_both_sides) const {
    Run run = {{room}};
    std::vector<int> beside;
    const bool is_crowded = within_[room].size() > (has_both_sides ? 3U : 2U);
    for (const int inner : within_[room]) {
      (!is_crowded && TakesNook(run[0], inner) ? run[0].nooks : beside).push_back(inner);
    }
    const bool has_lobby = beside.size() > (has_both_sides ? 2U : 1U);
    if (has_lobby) {
      beside.insert(beside.end(), run[0].nooks.begin(), run[0].nooks.end());
      run[0].nooks.clear();
    }
    for (size_t i = 0; i < beside.size(); ++i) {
      Run inner = RunFrom(beside[i], false);
      for (Slot& slot : inner) {
        if (has_lobby && slot.lobby == kNoSpace) slot.lobby = room;
      }
      if (has_both_sides && i % 2 == 1) {
        run.insert(run.begin(), inner.rbegin(), inner.rend());
      } else {
        run.insert(run.end(), inner.begin(), inner.end());
      }
    }
    return run;
  }

  Extent ExtentOf(const Slot& slot, bool reaches_out) const {
    const Space& space = plan_.spaces[slot.room];
    if (space.has_size())
      return {space.size.x + kWall, space.size.x + kWall, space.size.z + kWall, true};
    double area = space.area;
    Extent extent{.least = space.daylight ? kShortestSlot + 2 * kTile : kShortestSlot,
                  .depth = ground_.depth};
    Mm nooks = 0;
    for (const int nook : slot.nooks) {
      area += AreaOf(Rect{0, 0, NookSize(nook).x, NookSize(nook).z});
      nooks += NookSize(nook).x;
    }
    if (space.entrance && space.daylight) extent.least = kDoorAndWindows;
    const Mm deep =
        SideOf(area * (space.elongation > 0 ? std::clamp(space.elongation, 0.6, 1.8) : 0.8));
    if (reaches_out && space.storey == 0 && deep > extent.depth + kLobby) extent.depth = deep;
    const Mm usable = extent.depth - kWall - (slot.lobby == kNoSpace ? 0 : kLobby);
    extent.least = std::max({extent.least, nooks + kLobby, OnGrid(usable / 3.0) + kWall});
    extent.length =
        std::max(std::min(OnGrid(area * 1e6 / usable) + kWall, 4 * usable), extent.least);
    // Its nooks give up nothing.
    const double give = (space.keeps_area ? 0.08 : 0.17) * space.area * 1e6 / usable;
    extent.least = std::max(extent.least, extent.length - OnGrid(give));
    // A closet takes whatever is left.
    if (space.added == Added::kCloset) extent.least = kShortestSlot - kTile;
    return extent;
  }

  Mm LengthOf(const Run& run, bool reaches_out, Mm Extent::* which = &Extent::length) const {
    Mm length = 0;
    for (const Slot& slot : run) length += ExtentOf(slot, reaches_out).*which;
    return length;
  }

  bool GoTogether(const Slot& a, const Slot& b) const {
    return std::ranges::count(plan_.spaces[a.room].adjoins, b.room) > 0 ||
           std::ranges::count(plan_.spaces[b.room].adjoins, a.room) > 0;
  }

  void GatherRuns(int storey) {
    std::vector<Run>& runs = runs_[storey];
    std::vector<int> nooks;
    for (const int room : RoomsOn(plan_, storey)) {
      const Space& space = plan_.spaces[room];
      if (space.within != kNoSpace) continue;
      if (room == entrance_) {
        hall_ = RunFrom(room, true);
      } else if (storey != 0 && space.is_hall() && within_[room].empty() && !space.has_size() &&
                 !landings_.contains(storey)) {
        landings_[storey] = room;
      } else if (IsNook(room)) {
        nooks.push_back(room);
      } else {
        runs.push_back(RunFrom(room, true));
      }
    }
    random_.Shuffle(runs);
    for (const int nook : nooks) {
      const auto host = std::ranges::find_if(runs, [&](const Run& run) {
        return run.size() == 1 && run[0].nooks.empty() && TakesNook(run[0], nook);
      });
      if (host == runs.end() ||
          plan_.spaces[nook].area * 1e6 > 0.8 * kShortestSlot * ground_.depth) {
        runs.push_back({{nook}});
      } else {
        (*host)[0].nooks.push_back(nook);
      }
    }
    constexpr size_t kLongestRun = 3;
    for (size_t a = 0; a < runs.size(); ++a) {
      for (size_t b = a + 1; b < runs.size() && runs[a].size() < kLongestRun; ++b) {
        if (!GoTogether(runs[a].back(), runs[b][0]) && GoTogether(runs[a][0], runs[b][0])) {
          std::ranges::reverse(runs[a]);
        }
        if (!GoTogether(runs[a].back(), runs[b][0])) continue;
        runs[a].insert(runs[a].end(), runs[b].begin(), runs[b].end());
        runs.erase(runs.begin() + static_cast<int>(b));
        b = a;
      }
    }
  }

  Mm Need(int storey) const {
    const bool reaches_out = ground_.footprint != Footprint::kCross && !is_hull();
    Mm need = 0;
    for (const Run& run : runs_.at(storey)) need += LengthOf(run, reaches_out);
    if (storey == 0) need += LengthOf(hall_, !is_hull());
    for (const Run& run : runs_.at(0)) {
      for (const Slot& slot : run) {
        if (storey > 0 && IsTall(plan_, plan_.spaces[slot.room]))
          need += ExtentOf(slot, reaches_out).length;
      }
    }
    return need - (is_hull() && storey == 0 ? std::min(need, ground_.depth) : 0);
  }

  // The most that it or a storey that rests on it needs.
  Mm Load(int storey) const {
    Mm need = Need(storey);
    for (int other = -plan_.cellars; other < plan_.storeys; ++other) {
      if (other > storey ? storey >= 0 : is_hull() && storey == 0)
        need = std::max(need, Need(other));
    }
    return need;
  }

  Mm Capacity(const Skeleton& skeleton) const {
    Mm capacity = has_stairs() ? -shaft_.zone.x - kWall : 0;
    for (const Strip& strip : skeleton.Strips({})) {
      capacity += strip.is_dark ? strip.length() / 2 : strip.length();
    }
    return capacity;
  }

  void SizeGround(double slack) {
    const Mm hall = LengthOf(hall_, !is_hull());
    const Mm well = has_stairs() ? shaft_.zone.x + kWall : 0;
    const Mm towers = has_towers_ ? 2 * ground_.depth : 0;
    const auto core = [&] {
      return towers + (ground_.has_court() ? hall + 2 * well : std::max(hall, well));
    };
    ground_.Size(core(), 0);
    const Mm least = Capacity(ground_);
    constexpr Mm kTrial = 10'000;
    ground_.Size(core(), kTrial);
    const double growth = (slack * Load(0) - least) * kTrial / (Capacity(ground_) - least);
    ground_.Size(core(), std::max(OnGrid(growth), OnGrid((slack - 1) * kTrial)));

    const Mm start = ground_.Middle() - OnGrid(hall / 2.0);
    const Mm front = ground_.corridor;
    hall_strip_ = {
        {start, front, start + hall, front + ground_.depth}, Side::kSouth, false, !is_hull()};
    if (!has_stairs()) return;
    const Mm depth = std::max(ground_.depth, shaft_.zone.z + kWall);
    const auto add_core = [&](Mm x, Side out) {
      cores_.push_back({Beyond({x, 0, x + well, front}, out, 0, well, 0, depth), out});
    };
    // Stairs go in the inner corners, which are no use for rooms.
    const bool is_sprawling =
        plan_.storeys > 1 && Load(1) >= kFullEnough * Load(0) && depth == ground_.depth;
    for (const Strip& strip : ground_.Strips({})) {
      if (!strip.is_dark || strip.length() < well || depth > ground_.depth ||
          cores_.size() >= (is_sprawling ? 2U : 1U))
        continue;
      const bool is_whole = strip.length() < well + kShortestSlot + 2 * kTile;
      cores_.push_back({strip.Part(0, is_whole ? strip.length() : well, 0, depth), strip.out});
    }
    if (ground_.has_court())
      add_core(ground_.is_mirrored ? start - well : start + hall, Side::kSouth);
    // In the middle they would cut a short strip into scraps.
    const bool is_at_end = ground_.wings == 0 && !has_towers_ && ground_.length < kFarFromStairs &&
                           random_.Chance(0.5);
    const Mm end = ground_.is_mirrored && !is_hull() ? ground_.length - well : 0;
    if (cores_.empty())
      add_core(is_at_end ? end : ground_.Middle() - OnGrid(well / 2.0), Side::kNorth);
    if (is_sprawling && ground_.wings == 0 && !has_towers_ && ground_.length > 2 * kFarFromStairs) {
      for (const Mm x : {0, ground_.length - well}) add_core(x, Side::kNorth);
    }
  }

  void Resize(int storey, double slack, Skeleton& skeleton) const {
    const double need = slack * Load(storey);
    if (storey < 0 && !is_hull() && !skeleton.has_court()) {
      // A cellar may reach past the building.
      while (Capacity(skeleton) < need) skeleton.east += kShortestSlot;
    }
    if (storey < 0 && skeleton.has_court()) {
      while (Capacity(skeleton) < need) skeleton.wings += kShortestSlot;
    }
    if (storey == 0 || (storey > 0 && has_towers_)) return;
    if (need >= kFullEnough * Capacity(skeleton)) return;
    const Rect& core = cores_[0].cell;
    for (Skeleton shorter = skeleton;
         shorter.Shorten(core.x0, core.x1) && Capacity(shorter) >= need;) {
      skeleton = shorter;
    }
  }

  // Takes the room that best suits a cell of its own out of the runs, or else adds a closet.
  int Fill(const Rect& cell, double area, int storey) {
    std::vector<Run>& runs = runs_[storey];
    auto best = runs.end();
    double least = 1.1;
    for (auto run = runs.begin(); run != runs.end(); ++run) {
      const Space& space = plan_.spaces[(*run)[0].room];
      const double misfit = std::abs(std::log(space.area / area));
      if (run->size() == 1 && (*run)[0].nooks.empty() && !space.has_size() && !space.keeps_area &&
          !IsTall(plan_, space) && kLeastFloor * space.area < area && misfit < least) {
        std::tie(least, best) = std::pair(misfit, run);
      }
    }
    const int room = best == runs.end() ? plan_.Add(Added::kCloset, storey, area) : (*best)[0].room;
    if (best != runs.end()) runs.erase(best);
    SetCell(cell, plan_.spaces[room]);
    return room;
  }

  void AddTowers(int storey, const Skeleton& skeleton, std::vector<Rect>& taken) {
    top_towers_.clear();
    const Mm side = skeleton.depth + kTowerOut;
    const Mm back = skeleton.is_ring ? -skeleton.wings - skeleton.corridor : 0;
    for (const Mm x : {-kTowerOut, skeleton.length - skeleton.depth}) {
      for (const Mm z : {skeleton.corridor, back - side}) {
        const Rect& cell = taken.emplace_back(Rect{x, z, x + side, z + side});
        top_towers_.push_back(Fill(cell, 0.7 * AreaOf(cell), storey));
      }
    }
  }

  // The longest first, each to the strip that it leaves with most room. Where `fills_up`, to one
  // that has rooms already, so that the others can be left unbuilt.
  std::optional<std::vector<std::vector<Run>>> Deal(int storey, const std::vector<Strip>& strips,
                                                    bool fills_up) {
    std::vector<Run> runs = runs_[storey];
    std::ranges::stable_sort(runs, std::greater(),
                             [&](const Run& run) { return LengthOf(run, false); });
    std::vector<std::vector<Run>> dealt(strips.size());
    std::vector<Mm> used(strips.size());
    std::vector<Mm> least(strips.size());
    for (size_t next = 0; next < runs.size(); ++next) {
      const Run run = runs[next];
      const Space& first = plan_.spaces[run[0].room];
      const auto has = [&](auto test) {
        return std::ranges::any_of(run,
                                   [&](const Slot& slot) { return test(plan_.spaces[slot.room]); });
      };
      size_t best = strips.size();
      double most = 0;
      for (size_t i = 0; i < strips.size(); ++i) {
        const Strip& strip = strips[i];
        const auto misfits = [&](const Space& space) {
          return (strip.is_dark && space.daylight) ||
                 (space.has_size() && (!RunsAlongX(strip.out) ||
                                       (!strip.is_open && space.size.z + kWall > ground_.depth)));
        };
        if (has(misfits) ||
            least[i] + LengthOf(run, strip.is_open, &Extent::least) > strip.length()) {
          continue;
        }
        const Mm length = LengthOf(run, strip.is_open);
        double merit = strip.length() - used[i] - length;
        if (merit > -kShortestSlot && (strip.is_dark || (used[i] == 0 && merit < kShortestSlot)))
          merit += 1e5;
        if (fills_up && used[i] > 0 && merit > -kShortestSlot) merit += 5e4;
        if ((strip.out == Side::kSouth) == (first.access == Access::kService))
          merit -= kShortestSlot;
        if (strip.out == Side::kSouth && length < LengthOf(run, false)) merit -= ground_.depth;
        if (best == strips.size() || merit > most) std::tie(most, best) = std::pair(merit, i);
      }
      if (best < strips.size()) {
        used[best] += LengthOf(run, strips[best].is_open);
        least[best] += LengthOf(run, strips[best].is_open, &Extent::least);
        dealt[best].push_back(run);
        continue;
      }
      // Rooms that only like each other can part.
      const auto is_own = [&](const Slot& slot) {
        return plan_.spaces[slot.room].within == kNoSpace;
      };
      if (run.size() == 1 || !std::ranges::all_of(run, is_own)) return std::nullopt;
      for (const Slot& slot : run)
        runs.insert(runs.begin() + static_cast<int>(next) + 1, Run{slot});
    }
    return dealt;
  }

  // Stretches or squeezes them to `length`.
  static void Fit(Mm length, std::vector<Extent>& extents) {
    Mm spare = length;
    double give = 0;
    for (const Extent& extent : extents) spare -= extent.length;
    const auto share = [&, grows = spare > 0](const Extent& extent) {
      return extent.is_rigid ? 0 : grows ? extent.length : extent.length - extent.least;
    };
    for (const Extent& extent : extents) give += share(extent);
    for (Extent& extent : extents) {
      const Mm own = share(extent);
      if (own == 0) continue;
      const Mm change = OnGrid(1.0 * spare * own / give);
      give -= own;
      spare -= change;
      extent.length += change;
    }
  }

  void Lay(Run slots, const Strip& strip, int storey) {
    const auto lack = [&] { return strip.length() - LengthOf(slots, strip.is_open); };
    const auto is_rigid = [&](const Slot& slot) { return plan_.spaces[slot.room].has_size(); };
    while (slots.empty() ||
           (lack() >= kShortestSlot && (strip.length() > kMostStretch * (strip.length() - lack()) ||
                                        std::ranges::all_of(slots, is_rigid)))) {
      const double area =
          AreaOf({0, 0, std::min(lack(), (storey < 0 ? 3 : 1) * ground_.depth) - kWall,
                  ground_.depth - kWall});
      slots.push_back({plan_.Add(Added::kCloset, storey, area)});
    }
    std::vector<Extent> extents;
    for (const Slot& slot : slots) extents.push_back(ExtentOf(slot, strip.is_open));
    Fit(strip.length(), extents);
    std::map<int, std::vector<Rect>> cells;
    Mm start = 0;
    for (size_t i = 0; i < slots.size(); start += extents[i++].length) {
      const Slot& slot = slots[i];
      const Mm length = extents[i].length;
      const Mm near = slot.lobby == kNoSpace ? 0 : kLobby;
      if (near > 0) cells[slot.lobby].push_back(strip.Part(start, length, 0, near));
      // Neighbours have their nooks back to back.
      Mm low = start;
      Mm high = start + length;
      for (size_t n = 0; n < slot.nooks.size(); ++n) {
        const Point size = NookSize(slot.nooks[n]);
        const Mm at = (i + n) % 2 == 1 ? std::exchange(low, low + size.x) : high -= size.x;
        const Mm far = std::min(near + size.z, extents[i].depth - kLobby);
        cells[slot.nooks[n]] = {strip.Part(at, size.x, near, far)};
        cells[slot.room].push_back(strip.Part(at, size.x, far, extents[i].depth));
      }
      cells[slot.room].push_back(strip.Part(low, high - low, near, extents[i].depth));
      if (IsTall(plan_, plan_.spaces[slot.room]))
        voids_.push_back(strip.Part(start, length, 0, ground_.depth));
    }
    for (const auto& [room, parts] : cells) SetCells(parts, plan_.spaces[room]);
  }

  bool DrawStorey(int storey, const Skeleton& skeleton) {
    std::vector<Rect> taken = storey > 0 ? voids_ : std::vector<Rect>();
    for (Core& core : cores_) {
      const bool is_main = &core == cores_.data();
      if (!is_main && (storey < 0 || skeleton != ground_)) continue;
      const int well = is_main && landings_.contains(storey)
                           ? landings_[storey]
                           : plan_.Add(Added::kStairwell, storey, AreaOf(core.cell));
      SetCell(taken.emplace_back(core.cell), plan_.spaces[core.wells[storey] = well]);
    }
    if (storey == 0) {
      Lay(hall_, hall_strip_, 0);
      taken.push_back(hall_strip_.rect);
    }
    if (has_towers_ && storey >= 0 && skeleton == ground_) AddTowers(storey, skeleton, taken);
    if (is_hull() && storey == 0) {
      const Rect cell{skeleton.east, -skeleton.depth, skeleton.east + kForepeak,
                      skeleton.corridor + skeleton.depth};
      Fill(cell, 2 * AreaOf(cell), storey);
    }
    std::vector<Strip> strips = skeleton.Strips(taken);
    for (Strip& strip : strips) strip.is_open &= !is_hull() && storey == 0;
    // Nothing rests on the highest storey, or lies under the lowest cellar.
    const bool is_last = storey != 0 && (storey == plan_.storeys - 1 || storey == -plan_.cellars);
    auto dealt = Deal(storey, strips, is_last && Need(storey) < kFullEnough * Capacity(skeleton));
    if (!dealt) return false;
    for (size_t i = 0; i < strips.size(); ++i) {
      // Beside wings, the largest are at the far ends, where they hide least.
      const Point middle = strips[i].rect.centre();
      if (RunsAlongX(strips[i].out) ? middle.x > ground_.Middle() : middle.z > 0)
        std::ranges::reverse((*dealt)[i]);
      if (ground_.wings == 0 && storey == 0) random_.Shuffle((*dealt)[i]);
      Run slots;
      for (const Run& run : (*dealt)[i]) slots.insert(slots.end(), run.begin(), run.end());
      if (!slots.empty() || !is_last || (strips[i].is_dark && storey > 0))
        Lay(std::move(slots), strips[i], storey);
    }
    AddCorridors(storey, skeleton, is_last && !skeleton.is_ring);
    return true;
  }

  // Those that are `trimmed` end at the last room that they serve.
  void AddCorridors(int storey, const Skeleton& skeleton, bool trimmed) {
    std::vector<Rect> served;
    for (const int room : RoomsOn(plan_, storey))
      served.push_back(plan_.spaces[room].bounds.Grown(kWall / 2));
    for (Rect cell : skeleton.Corridors()) {
      const bool is_main = cell.z0 == 0;
      // A wing starts at the main corridor.
      Rect used =
          is_main ? Rect{cell.x1, 0, cell.x0, cell.z1}
                  : Rect{cell.x0, cell.z0 < 0 ? 0 : cell.z0, cell.x1, cell.z0 < 0 ? 0 : cell.z0};
      for (const Rect& room : served) {
        if (room.Overlaps(cell.Grown(1, 0)) || room.Overlaps(cell.Grown(0, 1))) {
          used =
              Union(used, Rect::Between(cell.Clamp(room.corner()), cell.Clamp({room.x1, room.z1})));
        }
      }
      if (trimmed) cell = used;
      if (cell.empty()) continue;
      served.push_back(cell);
      SetCell(cell, plan_.spaces[plan_.Add(Added::kCorridor, storey, AreaOf(cell))]);
    }
  }

  void AddStairs(const Core& core) {
    const Shaft shaft = ShaftIn(core.cell.Grown(-kWall / 2), shaft_, Inward(Opposite(core.out)));
    for (const auto& [storey, well] : core.wells) {
      const auto above = core.wells.find(storey + 1);
      if (above != core.wells.end())
        BuildStairs(shaft.stairs, plan_.AddWay(well, above->second), plan_);
    }
  }

  Random& random_;
  Plan& plan_;
  std::vector<std::vector<int>> within_;  // For each space.
  bool has_towers_;
  Skeleton ground_;
  int entrance_ = kNoSpace;
  ShaftSize shaft_;
  Run hall_;
  Strip hall_strip_;
  std::map<int, std::vector<Run>> runs_;  // By storey.
  std::map<int, int> landings_;           // Those that were asked for, by storey.
  std::vector<Core> cores_;               // The first serves every storey.
  std::vector<Rect> voids_;               // Over tall rooms.
  std::vector<int> top_towers_;
};

// In the units of a block's cost.
double CostOf(const Plan& plan) {
  constexpr double kAreaCost = 10;
  constexpr double kClosetCost = 7;
  constexpr double kShapeCost = 4;
  constexpr double kClosetFloor = 0.3;  // For each m².
  constexpr double kHallFloor = 0.03;
  constexpr double kLongest = 1.9;  // A room's length over its breadth, beyond which it costs.
  double cost = 0;
  for (const Space& space : plan.spaces) {
    const double area = 1e-6 * static_cast<double>(SignedArea(space.floor));
    if (space.added != Added::kAskedFor) {
      cost += space.is_hall() ? kHallFloor * area : kClosetCost + kClosetFloor * area;
      continue;
    }
    const double ratio = area / space.area;
    const double aspect = 1.0 * space.bounds.width() / space.bounds.depth();
    cost += kAreaCost *
            (space.keeps_area ? 8
             : ratio < 1      ? 3
                              : 0.6) *
            (ratio - 1) * (ratio - 1) / ratio;
    if (!space.is_hall())
      cost += kShapeCost * std::max(std::max(aspect, 1 / aspect) - kLongest, 0.0);
  }
  return cost;
}

}  // namespace

std::optional<double> DrawRanges(const RangesWish& wish, Random& random, Plan& plan) {
  if (!Ranges(wish, random, plan).Draw(wish.depth, wish.slack)) return std::nullopt;
  return CostOf(plan);
}

}  // namespace diorama::placer::floor_plan
