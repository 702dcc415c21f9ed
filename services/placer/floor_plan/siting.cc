#include <cmath>
#include <limits>
#include <tuple>

#include "services/placer/floor_plan/sketch.h"

namespace diorama::placer::floor_plan {
namespace {

// Costs, in tiles of corridor.
constexpr double kApartCost = 40;      // For a neighbour that the room does not touch.
constexpr double kSprawlCost = 0.5;    // For each tile that the building grows by.
constexpr double kContactGain = 0.25;  // For each tile of wall that is shared.
constexpr double kFlushGain = 2;       // For a wall in line with a neighbour's.
constexpr double kSlitCost = 4;        // For leaving a gap too narrow to use.
constexpr double kWalledInCost = 150;  // For a room that needs a way out and has none.
constexpr double kLaneCost = 14;  // For each neighbour to come, over the ways out that are left.
constexpr double kNoise = 5;
constexpr double kWideness = 1.4;  // Screens are wider than high, and so is a good plan.

// In tiles.
constexpr int kLeastContact = kDoorWidth + 2;
constexpr int kLanePitch = 4;
constexpr int kFar = 10'000;
constexpr int kDetachedGap = 5;
constexpr size_t kMostAnchors = 3;

// A straight way from a wall to the open country, as wide as a corridor.
struct Lane {
  Side side;
  int offset;
  Rect box;
};

std::vector<Lane> FreeLanes(const Sketch& sketch, const Rect& room) {
  std::vector<Lane> lanes;
  for (const Side side : kSides) {
    const int slack = LengthOf(room, side) - kDoorWidth - 2;
    const int steps = std::clamp(slack / kLanePitch, 1, 8);
    for (int i = 0; i <= steps; ++i) {
      const int offset = 1 + slack * i / steps;
      const Rect box = Beyond(room, side, offset, kDoorWidth, 1, kFar);
      if (sketch.IsFree(box)) lanes.push_back({side, offset, box});
    }
  }
  return lanes;
}

double CrampCost(int to_come, size_t lanes) {
  if (to_come == 0) return 0;
  return lanes == 0 ? kWalledInCost * to_come : kLaneCost * to_come / static_cast<double>(lanes);
}

class Siting {
 public:
  Siting(const Sketch& sketch, const Graph& graph, int room, Random& random)
      : sketch_(sketch), random_(random) {
    const auto to_come = [&](int of) {
      return static_cast<int>(std::ranges::count_if(
          graph[of], [&](int other) { return other != room && !sketch.Has(other); }));
    };
    to_come_ = to_come(room);
    for (const int other : graph[room]) {
      if (sketch.Has(other)) neighbours_.push_back(other);
    }
    for (int other = 0; other < std::ssize(graph); ++other) {
      if (!sketch.Has(other) || to_come(other) == 0) continue;
      std::vector<Lane> lanes = FreeLanes(sketch, sketch.rooms()[other]);
      if (!lanes.empty()) waiting_.emplace_back(to_come(other), std::move(lanes));
    }
  }

  void OfferAgainstNeighbours(RoomSize size) {
    for (size_t i = 0; i < std::min(neighbours_.size(), kMostAnchors); ++i) {
      const Rect& anchor = sketch_.rooms()[neighbours_[i]];
      for (const Side side : kSides) {
        for (const auto& [length, reach] : Turns(size, side)) {
          const int last = LengthOf(anchor, side) - kLeastContact;
          for (int offset = kLeastContact - length; offset <= last; ++offset) {
            const Rect box = Beyond(anchor, side, offset, length, 1, reach);
            if (sketch_.IsFree(box) && sketch_.SharedDoorway(neighbours_[i], box)) Offer(box);
          }
        }
      }
    }
  }

  void OfferDownLanes(RoomSize size) {
    for (size_t i = 0; i < std::min(neighbours_.size(), kMostAnchors); ++i) {
      const Rect& anchor = sketch_.rooms()[neighbours_[i]];
      for (const Lane& lane : FreeLanes(sketch_, anchor)) {
        for (const auto& [length, reach] : Turns(size, lane.side)) {
          const int slack = length - kDoorWidth;
          for (const int shift : {1, slack / 2, slack - 1}) {
            int gap = kDoorWidth + 2;
            const auto box = [&] {
              return Beyond(anchor, lane.side, lane.offset - shift, length, gap, reach);
            };
            while (!sketch_.IsFree(box())) gap += 2;
            Offer(box());
          }
        }
      }
    }
  }

  void OfferBesideAll(RoomSize size) {
    for (const Side side : kSides) {
      for (const auto& [length, reach] : Turns(size, side)) {
        for (int offset = 0; offset < LengthOf(sketch_.bounds(), side); offset += kLanePitch) {
          // As near as it can come, with open ground all around.
          int gap = kDetachedGap;
          const auto box = [&](int at) {
            return Beyond(sketch_.bounds(), side, offset, length, at, reach);
          };
          while (gap > -reach && sketch_.IsFree(box(gap - 2).Grown(kDetachedGap - 1))) gap -= 2;
          Offer(box(gap));
        }
      }
    }
  }

  // The dear part of the cost is worked out only for those that may still win.
  std::optional<Rect> Best() {
    std::ranges::stable_sort(offers_, {}, &std::pair<double, Rect>::first);
    std::optional<Rect> best;
    double least = std::numeric_limits<double>::max();
    for (const auto& [rough, box] : offers_) {
      if (rough >= least) break;
      const double cost = rough + CostToLaterRooms(box);
      if (cost < least) std::tie(least, best) = std::pair(cost, box);
    }
    return best;
  }

 private:
  // Its length along a side of something, and its reach from there, in each way that it may lie.
  static std::vector<Pair> Turns(RoomSize size, Side side) {
    if (!size.is_stated) return {{size.width, size.depth}, {size.depth, size.width}};
    return {RunsAlongX(side) ? Pair(size.width, size.depth) : Pair(size.depth, size.width)};
  }

  void Offer(const Rect& box) {
    const Rect bounds = Union(sketch_.bounds(), box);
    double cost =
        kNoise * random_.Fraction() +
        kSprawlCost *
            std::sqrt(2 * (std::pow(bounds.width(), 2) + std::pow(kWideness * bounds.depth(), 2)));
    for (const int neighbour : neighbours_) {
      if (!sketch_.SharedDoorway(neighbour, box)) {
        cost += kApartCost + Gap(sketch_.rooms()[neighbour], box);
      }
    }
    const Rect near = box.Grown(kDoorWidth);
    for (const Rect& floor : sketch_.floors()) {
      if (!floor.Overlaps(near)) continue;
      const Rect shared = Intersection(floor, box);
      const int facing = std::max(shared.width(), shared.depth());
      if (facing <= 0) continue;
      if (Gap(floor, box) > 1) {
        cost += kSlitCost;
        continue;
      }
      cost -= kContactGain * facing;
      const bool flush = shared.width() > 0 ? floor.x0 == box.x0 || floor.x1 == box.x1
                                            : floor.z0 == box.z0 || floor.z1 == box.z1;
      if (flush) cost -= kFlushGain;
    }
    offers_.emplace_back(cost, box);
  }

  double CostToLaterRooms(const Rect& box) const {
    double cost = to_come_ == 0 ? 0 : CrampCost(to_come_, FreeLanes(sketch_, box).size());
    const Rect walled = box.Grown(1);
    for (const auto& [to_come, lanes] : waiting_) {
      const auto left = std::ranges::count_if(
          lanes, [&](const Lane& lane) { return !lane.box.Overlaps(walled); });
      cost += CrampCost(to_come, left) - CrampCost(to_come, lanes.size());
    }
    return cost;
  }

  const Sketch& sketch_;
  Random& random_;
  int to_come_ = 0;              // Neighbours of this room that are not placed yet.
  std::vector<int> neighbours_;  // Those that are.
  // For each placed room with neighbours to come: how many, and its lanes.
  std::vector<std::pair<int, std::vector<Lane>>> waiting_;
  std::vector<std::pair<double, Rect>> offers_;
};

}  // namespace

Rect ChooseFloor(const Sketch& sketch, const Graph& graph, int room, RoomSize size,
                 Random& random) {
  if (sketch.floors().empty()) return {0, 0, size.width, size.depth};
  Siting siting(sketch, graph, room, random);
  siting.OfferAgainstNeighbours(size);
  siting.OfferDownLanes(size);
  if (const std::optional<Rect> box = siting.Best()) return *box;
  siting.OfferBesideAll(size);
  return siting.Best().value_or(Rect{});
}

}  // namespace diorama::placer::floor_plan
