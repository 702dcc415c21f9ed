#include "services/placer/floor_plan/block.h"

#include "services/placer/floor_plan/doors.h"
#include "services/placer/floor_plan/floors.h"
#include "services/placer/floor_plan/slicing.h"
#include "services/placer/floor_plan/storeys.h"

namespace diorama::placer::floor_plan {
namespace {

// m².
constexpr double kLanding = 6;
constexpr double kCorridor = 4;
constexpr double kLargestCloset = 14;
constexpr double kCottage = 60;  // A storey up to this size has its stairs in a room.
constexpr double kPublicStorey = 200;

constexpr double kGreatShare = 0.42;   // Of the ground floor, for a room to be the building.
constexpr double kMostSwelling = 1.4;  // Past this, closets fill the floor under a larger storey.
constexpr size_t kMostClosets = 3;
constexpr size_t kRoomsToACorridor = 4;
constexpr double kWithCorridor = 1.08;  // A storey's floor, over that of its rooms.
constexpr Mm kHouseCorridor = 1400;
constexpr Mm kPublicCorridor = 1800;
constexpr Mm kNarrowestStoryRoom = 2600;

double WithWalls(double area) { return std::pow(std::sqrt(area) + ToMetres(kWall), 2); }

class Block {
 public:
  Block(std::span<const int> rooms, const BlockWish& wish, Random& random, Plan& plan)
      : wish_(wish), random_(random), plan_(plan) {
    for (const int room : rooms) storeys_[plan.spaces[room].storey].push_back(room);
    // A story's house may have no ground floor.
    ground_ = std::clamp(0, storeys_.begin()->first, storeys_.rbegin()->first);
  }

  std::optional<double> Draw() {
    if (!plan_.is_story) AddStairs();
    for (int way = 0; way < plan_.way_count(); ++way) {
      const Way& it = plan_.ways[way];
      if (it.is_wanting() && Has(it.from) && Has(it.to) && StoreyOf(it.from) != StoreyOf(it.to)) {
        climbs_[way] = std::nullopt;
      }
    }
    shaft_size_ = SizeShaft(ShapeOfStairs(), HighestRise(plan_, wish_.builds_over_tall_rooms),
                            RawArea(ground_));
    if (!plan_.is_story) AddClosets();
    const std::optional<Slices> ground = DrawStorey(ground_, nullptr);
    if (!ground) return std::nullopt;
    double cost = ground->cost;
    for (const int step : {1, -1}) {
      std::optional<Slices> before = ground;
      for (int storey = ground_ + step; storeys_.contains(storey); storey += step) {
        before = DrawStorey(storey, &*before);
        if (!before) return std::nullopt;
        cost += before->cost;
      }
    }
    for (const auto& [way, shaft] : climbs_) {
      if (!shaft) return std::nullopt;
      BuildStairs(shaft->stairs, way, plan_);
    }
    return cost;
  }

 private:
  int StoreyOf(int room) const { return plan_.spaces[room].storey; }
  bool Has(int room) const {
    const auto storey = room == kNoSpace ? storeys_.end() : storeys_.find(StoreyOf(room));
    return storey != storeys_.end() && std::ranges::count(storey->second, room) > 0;
  }
  bool IsLeftOpen(int room) const {
    return !wish_.builds_over_tall_rooms && IsTall(plan_, plan_.spaces[room]);
  }
  double RawArea(int storey) const {
    double area = 0;
    for (const int room : storeys_.at(storey)) area += plan_.spaces[room].area;
    return area;
  }

  int Add(Added kind, int storey, double area) {
    return storeys_[storey].emplace_back(plan_.Add(kind, storey, area));
  }

  // The room of a storey that the stairs are in.
  int StairHall(int storey) {
    const std::vector<int> rooms = storeys_[storey];
    const auto is_own = [&](int room) { return plan_.spaces[room].within == kNoSpace; };
    const bool is_last = storey != 0 && (storey == plan_.storeys - 1 || storey == -plan_.cellars);
    const auto count = std::ranges::count_if(rooms, is_own);
    int best = kNoSpace;
    int most = 0;
    for (const int room : rooms) {
      const Space& space = plan_.spaces[room];
      if (!is_own(room) || IsLeftOpen(room)) continue;
      int merit = 0;
      if (count == 1 && (is_last || space.through || wish_.footprint == Footprint::kTower))
        merit = 1;
      if (space.through && (space.entrance || storey < 0) &&
          (RawArea(storey) < kCottage || space.area > kGreatShare * RawArea(storey))) {
        merit = 2;
      }
      if (space.is_hall()) merit = space.entrance ? 4 : 3;
      if (merit > most) std::tie(most, best) = std::pair(merit, room);
    }
    return best != kNoSpace ? best : Add(Added::kStairwell, storey, kLanding);
  }

  void AddStairs() {
    std::map<int, int> halls;
    const auto hall = [&](int storey) {
      if (!halls.contains(storey)) halls[storey] = StairHall(storey);
      return halls[storey];
    };
    for (int storey = -plan_.cellars; storey + 1 < plan_.storeys; ++storey) {
      const auto climbs = [&](const Way& way) {
        return way.is_wanting() && way.from != kNoSpace && way.to != kNoSpace &&
               std::min(StoreyOf(way.from), StoreyOf(way.to)) == storey &&
               StoreyOf(way.from) != StoreyOf(way.to);
      };
      if (std::ranges::any_of(plan_.ways, climbs)) continue;
      const int lower = hall(storey);
      plan_.AddWay(lower, hall(storey + 1));
    }
  }

  // Straight stairs need a long room on every storey.
  Stairs::Shape ShapeOfStairs() const {
    constexpr double kLongEnough = 52;  // m² of storey.
    for (const auto& [storey, rooms] : storeys_) {
      if (plan_.stairs == Stairs::Shape::kStraight && storey >= 0 && storey <= 1 &&
          (RawArea(storey) < kLongEnough * (storey == 0 ? 1 : 0.7) || wish_.effort > 2)) {
        return Stairs::Shape::kTurning;
      }
    }
    return plan_.stairs;
  }

  double CellArea(int room) const {
    const Space& space = plan_.spaces[room];
    const bool has_stairs = std::ranges::any_of(climbs_, [&](const auto& climb) {
      return plan_.ways[climb.first].from == room || plan_.ways[climb.first].to == room;
    });
    if (!has_stairs || space.has_size()) return WithWalls(space.area);
    const double zone = shaft_size_.area();
    return WithWalls(space.is_hall() || space.keeps_area
                         ? std::max(space.area, 1.15 * zone)
                         : std::max(space.area + zone / 2, 2 * zone));
  }

  // Of the rooms that can be built over.
  double Bearing(int storey) const {
    double area = 0;
    for (const int room : storeys_.at(storey)) area += IsLeftOpen(room) ? 0 : CellArea(room);
    return area;
  }

  // What the storeys that take their blocks from this one need.
  double Beyond(int storey) const {
    double area = 0;
    for (const auto& [other, rooms] : storeys_) {
      if ((storey >= ground_ && other > storey) || (storey <= ground_ && other < storey)) {
        area = std::max(area, Bearing(other));
      }
    }
    return area;
  }

  void AddClosets() {
    for (auto& [storey, rooms] : storeys_) {
      const bool swells = std::ranges::any_of(rooms, [&](int room) {
        return !plan_.spaces[room].keeps_area && !plan_.spaces[room].has_size();
      });
      for (size_t i = 0; i < kMostClosets; ++i) {
        const double lack = Beyond(storey) - Bearing(storey);
        if (lack < (swells ? (kMostSwelling - 1) * Bearing(storey) : kCorridor)) break;
        Add(Added::kCloset, storey,
            std::clamp(lack, kCorridor, std::max(kLargestCloset, lack / 3)));
      }
    }
  }

  Cell CellFor(int room, const std::vector<int>& rooms) const {
    const Space& space = plan_.spaces[room];
    const double storey_area = RawArea(space.storey);
    Cell cell{.area = CellArea(room), .daylight = space.daylight, .is_tall = IsLeftOpen(room)};
    cell.is_great = space.storey == ground_ && space.area > kGreatShare * storey_area &&
                    storey_area > kCottage && !plan_.is_story;
    cell.area_cost = space.keeps_area ? 8 : space.is_hall() ? 0.6 : cell.is_great ? 3 : 1;
    cell.narrowest = std::clamp(OnGrid(600.0 * std::sqrt(space.area)) + kWall, 1400, 4000);
    cell.longest = space.area < 7 ? 1.9 : 1.45;
    if (space.is_hall()) {
      cell.narrowest = std::clamp(cell.narrowest - 2 * kTile, kHouseCorridor, 3000);
      cell.longest = 3;
    }
    if (plan_.is_story) cell.narrowest = std::max(cell.narrowest, kNarrowestStoryRoom);
    if (cell.is_great) cell.elongation = space.elongation;
    cell.stands_alone = (cell.is_great && wish_.footprint == Footprint::kCross) ||
                        (space.entrance && !space.is_hall() &&
                         wish_.footprint == Footprint::kTower && storeys_.at(ground_).size() <= 3);
    if (space.elongation > 0) {
      cell.longest = std::max({cell.longest, 1.1 * space.elongation, 1.1 / space.elongation});
      cell.narrowest =
          std::min(cell.narrowest, std::max(SideOf(space.area / cell.longest), kHouseCorridor));
    }
    if (space.has_size()) {
      cell.exact = space.size + Point{kWall, kWall};
      cell.narrowest = std::min(cell.exact.x, cell.exact.z);
    }
    cell.is_entrance = space.entrance && !plan_.is_story;
    cell.is_start = space.entrance || plan_.is_story;
    cell.front_cost = space.access == Access::kService ? 3 : space.daylight ? 0 : 1;
    // The front of a shop or a church is its great room's.
    const auto is_great_entrance = [&](int other) {
      const Space& it = plan_.spaces[other];
      return other != room && it.entrance &&
             it.area > std::max(kCottage, kGreatShare * storey_area);
    };
    if (std::ranges::any_of(rooms, is_great_entrance)) cell.front_cost += 3;
    for (size_t i = 0; i < rooms.size(); ++i) {
      const int cost = CostOfEntering(plan_, room, rooms[i]);
      cell.entering[i] = cost < kThoroughfare ? std::max(static_cast<float>(cost) - 3, 0.0F) : -1;
      if (std::ranges::count(space.adjoins, rooms[i]) > 0) cell.likes |= 1U << i;
    }
    int ways = 0;
    for (const Way& way : plan_.ways) {
      if (!way.is_wanting() || (way.from != room && way.to != room)) continue;
      const auto other = std::ranges::find(rooms, way.Other(room)) - rooms.begin();
      ++ways;
      cell.needs_outer_wall |= !Has(way.Other(room));
      if (other == std::ssize(rooms)) continue;
      if (way.from == room) cell.needs |= 1U << static_cast<unsigned>(other);
      cell.entering[other] = 0;
    }
    if (ways > 3) cell.longest = std::max(cell.longest, 0.5 * ways);
    return cell;
  }

  void ChooseWings(Slicing& slicing) {
    const double spare = 1 - slicing.area_above / Bearing(ground_);
    const double share = slicing.area_above > 0 ? std::clamp(spare, 0.25, 0.6) : 0.3;
    const Side end = random_.Chance(0.5) ? Side::kEast : Side::kWest;
    const Side face = random_.Chance(0.5) ? Side::kNorth : Side::kSouth;
    const double along = random_.Below(2);
    std::vector<Wing>& wings = slicing.wings;
    slicing.aspect = random_.Uniform(1.1, 1.5);
    switch (wish_.footprint) {
      case Footprint::kEll:
        slicing.aspect = random_.Uniform(1.4, 1.8);
        wings = {{face, along, 0.6, share}};
        break;
      case Footprint::kU:
      case Footprint::kCourt:
        slicing.aspect = random_.Uniform(2, 2.5);
        wings = {{face, 0, 0.36, 0.6 * share}, {face, 1, 0.36, 0.6 * share}};
        break;
      case Footprint::kWings:
      case Footprint::kTowers:
        wings = {{Side::kEast, along / 2, 0.8, 0.6 * share},
                 {Side::kWest, along / 2, 0.8, 0.6 * share}};
        return;
      case Footprint::kCross:
        wings = {{Side::kEast, 0.2, 0.7, 0.12},
                 {Side::kWest, 0.2, 0.7, 0.12},
                 {Side::kSouth, plan_.has_spire ? along : 0.5, 0.6}};
        // A church keeps that end for its apse.
        if (!plan_.has_spire) wings.push_back({Side::kNorth, 0.5, 0.7});
        slicing.aspect = 0.7;
        return;
      case Footprint::kTower:
        slicing.aspect = 1;
        slicing.aspect_cost = 10;
        wings = {{Side::kNorth, 0.5, 1}};
        break;
      case Footprint::kBar:
        slicing.aspect = random_.Uniform(1.8, 2.4);
        break;
      case Footprint::kHull:
        slicing.aspect = random_.Uniform(3.2, 3.8);
        slicing.aspect_cost = 5;
        return;
      case Footprint::kBlock:
        break;
    }
    // What the storey above does not cover goes in an extension.
    const bool has_tall = std::ranges::any_of(slicing.cells, &Cell::is_tall);
    if (has_tall || (slicing.area_above > 0 && spare > 0.2)) {
      const bool is_only = wings.empty() && !has_tall;
      wings.push_back({end, face == Side::kNorth ? 1.0 : 0.0, 1, is_only ? share : 0});
      if (has_tall && wings.size() == 1) {
        wings.push_back({Side::kSouth, 0.5, 1});
        wings.push_back({Side::kNorth, 0.5, 1});
      }
    }
  }

  // Gives the storey's cells their shafts. Returns the ways that lead on from each.
  std::vector<std::vector<int>> AddShafts(int storey, const std::vector<int>& rooms,
                                          Slicing& slicing) const {
    std::vector<std::vector<int>> onward;
    for (const bool arrives : {true, false}) {
      for (const auto& [way, place] : climbs_) {
        const Way& it = plan_.ways[way];
        const int room = StoreyOf(it.from) == storey ? it.from : it.to;
        if (StoreyOf(room) != storey || place.has_value() != arrives) continue;
        const int cell = static_cast<int>(std::ranges::find(rooms, room) - rooms.begin());
        const int next = StoreyOf(it.Other(room));
        size_t shaft = 0;
        const auto is_taken = [&](int other) {
          return StoreyOf(plan_.ways[other].Other(room)) == next;
        };
        while (shaft < onward.size() && (arrives || slicing.shafts[shaft].cell != cell ||
                                         std::ranges::any_of(onward[shaft], is_taken))) {
          ++shaft;
        }
        if (shaft == onward.size()) {
          slicing.shafts.push_back({cell, shaft_size_, false, place});
          onward.emplace_back();
        }
        if (!arrives) onward[shaft].push_back(way);
        slicing.shafts[shaft].leads_up |= !arrives && next > storey;
        slicing.cells[cell].is_start |= arrives;
      }
    }
    return onward;
  }

  // Corridors that the search may use. They stand for spaces that are added once it has.
  void AddSpareCorridors(int storey, std::vector<int>& rooms) {
    for (size_t i = std::min<size_t>(rooms.size() / kRoomsToACorridor, 2); i > 0; --i) {
      rooms.push_back(plan_.Add(Added::kCorridor, storey, kCorridor));
    }
  }

  // A corridor that opens from a hall is a part of it, unless stairs need the wall between them.
  void Build(const std::vector<int>& rooms, size_t first_spare, const Slices& slices) {
    const int storey = StoreyOf(rooms[0]);
    plan_.spaces.resize(plan_.spaces.size() - (rooms.size() - first_spare));
    std::vector<std::vector<Rect>> parts(rooms.size());
    std::vector<size_t> owner(rooms.size());
    for (size_t i = 0; i < rooms.size(); ++i) {
      owner[i] = i;
      const bool bears_stairs = std::ranges::any_of(slices.shafts, [&](const Shaft& shaft) {
        return !shaft.zone.empty() &&
               shaft.stairs.area.Overlaps(slices.cells[i].Grown(kWall, 0)) !=
                   shaft.stairs.area.Overlaps(slices.cells[i].Grown(0, kWall));
      });
      for (size_t hall = 0; i >= first_spare && !bears_stairs && hall < i && owner[i] == i;
           ++hall) {
        const Space* space = hall < first_spare ? &plan_.spaces[rooms[hall]] : nullptr;
        if ((slices.doors[i] >> hall & 1U) != 0 &&
            (space == nullptr || (space->is_hall() && !space->has_size() && !space->keeps_area))) {
          owner[i] = owner[hall];
        }
      }
      if (!slices.cells[i].empty()) parts[owner[i]].push_back(slices.cells[i]);
    }
    for (size_t i = 0; i < rooms.size(); ++i) {
      if (parts[i].empty()) continue;
      const int room =
          i < first_spare ? rooms[i] : plan_.Add(Added::kCorridor, storey, AreaOf(parts[i][0]));
      SetCells(parts[i], plan_.spaces[room]);
    }
  }

  std::optional<Slices> DrawStorey(int storey, const Slices* before) {
    std::vector<int> rooms = storeys_[storey];
    const size_t first_spare = rooms.size();
    if (!plan_.is_story) AddSpareCorridors(storey, rooms);
    if (rooms.size() > kMostCells) return std::nullopt;
    Slicing slicing{.is_ground = before == nullptr,
                    .is_hull = wish_.footprint == Footprint::kHull && storey == 0};
    const auto swells = [&](size_t i) {
      const Space& space = plan_.spaces[rooms[i]];
      return i < first_spare && !IsLeftOpen(rooms[i]) && !space.keeps_area &&
             (!space.is_hall() || first_spare == 1);
    };
    double elastic = 0;
    for (size_t i = 0; i < rooms.size(); ++i) {
      Cell& cell = slicing.cells.emplace_back(CellFor(rooms[i], rooms));
      cell.is_optional = i >= first_spare;
      if (cell.is_optional) {
        cell.narrowest =
            std::max(RawArea(storey) > kPublicStorey ? kPublicCorridor : kHouseCorridor,
                     plan_.way_width + 2 * kJamb);
      }
      if (swells(i)) elastic += cell.area;
    }
    const double lack = std::max(Beyond(storey) - Bearing(storey), 0.0);
    for (size_t i = 0; i < first_spare; ++i) {
      if (swells(i)) slicing.cells[i].area *= 1 + lack / elastic;
    }
    const std::vector<std::vector<int>> onward = AddShafts(storey, rooms, slicing);
    if (onward.size() > kMostShafts) return std::nullopt;
    if (before == nullptr) {
      for (const auto& [other, above] : storeys_) {
        const double ways = above.size() > kRoomsToACorridor ? kWithCorridor : 1;
        if (other > storey)
          slicing.area_above = std::max(slicing.area_above, ways * Bearing(other));
      }
      ChooseWings(slicing);
      for (const Cell& cell : slicing.cells) {
        if (cell.elongation > 0 && !slicing.is_hull && slicing.aspect_cost == 1)
          slicing.aspect = 1 / cell.elongation;
      }
    } else {
      for (int block = 0; block < kMostBlocks; ++block) {
        if (storey < ground_ || !before->is_tall[block])
          slicing.blocks[block] = before->blocks[block];
      }
      if (std::ranges::all_of(slicing.blocks, &Rect::empty)) return std::nullopt;
      slicing.starts_small = storey < 0 || wish_.footprint == Footprint::kHull;
      slicing.setback_cost = slicing.starts_small ? 0.3 : 4;
    }
    const Slices slices = Slice(slicing, wish_.effort, random_);
    if (slices.faults > 0) return std::nullopt;
    for (size_t shaft = 0; shaft < onward.size(); ++shaft) {
      for (const int way : onward[shaft]) climbs_[way] = slices.shafts[shaft];
    }
    Build(rooms, first_spare, slices);
    return slices;
  }

  const BlockWish& wish_;
  Random& random_;
  Plan& plan_;
  std::map<int, std::vector<int>> storeys_;
  int ground_;
  std::map<int, std::optional<Shaft>> climbs_;  // By way, for those between storeys.
  ShaftSize shaft_size_;
};

}  // namespace

std::optional<double> DrawBlock(std::span<const int> rooms, const BlockWish& wish, Random& random,
                                Plan& plan) {
  return Block(rooms, wish, random, plan).Draw();
}

}  // namespace diorama::placer::floor_plan
