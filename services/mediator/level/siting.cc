#include "services/mediator/level/siting.h"

#include <array>
#include <cmath>
#include <limits>
#include <tuple>

namespace diorama::level {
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
  Box box;
};

std::vector<Lane> FreeLanes(const Site& site, const Box& room) {
  std::vector<Lane> lanes;
  for (const Side side : kSides) {
    const int slack = LengthOf(room, side) - kDoorWidth - 2;
    const int steps = std::clamp(slack / kLanePitch, 1, 8);
    for (int i = 0; i <= steps; ++i) {
      const int offset = 1 + slack * i / steps;
      const Box box = Beyond(room, side, offset, kDoorWidth, 1, kFar);
      if (site.IsFree(box)) lanes.push_back({side, offset, box});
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
  Siting(const Site& site, const Graph& graph, int room, Random& random)
      : site_(site), random_(random) {
    const auto to_come = [&](int of) {
      return static_cast<int>(std::ranges::count_if(
          graph[of], [&](int other) { return other != room && !site.Has(other); }));
    };
    to_come_ = to_come(room);
    for (const int other : graph[room]) {
      if (site.Has(other)) neighbours_.push_back(other);
    }
    for (int other = 0; other < std::ssize(graph); ++other) {
      if (!site.Has(other) || to_come(other) == 0) continue;
      std::vector<Lane> lanes = FreeLanes(site, site.rooms()[other]);
      if (!lanes.empty()) waiting_.emplace_back(to_come(other), std::move(lanes));
    }
  }

  void OfferAgainstNeighbours(RoomSize size) {
    for (size_t i = 0; i < std::min(neighbours_.size(), kMostAnchors); ++i) {
      const Box& anchor = site_.rooms()[neighbours_[i]];
      for (const Side side : kSides) {
        for (const auto& [length, reach] : Turns(size)) {
          const int last = LengthOf(anchor, side) - kLeastContact;
          for (int offset = kLeastContact - length; offset <= last; ++offset) {
            const Box box = Beyond(anchor, side, offset, length, 1, reach);
            if (site_.IsFree(box) && site_.SharedDoorway(neighbours_[i], box)) Offer(box);
          }
        }
      }
    }
  }

  void OfferDownLanes(RoomSize size) {
    for (size_t i = 0; i < std::min(neighbours_.size(), kMostAnchors); ++i) {
      const Box& anchor = site_.rooms()[neighbours_[i]];
      for (const Lane& lane : FreeLanes(site_, anchor)) {
        for (const auto& [length, reach] : Turns(size)) {
          const int slack = length - kDoorWidth;
          for (const int shift : {1, slack / 2, slack - 1}) {
            int gap = kDoorWidth + 2;
            const auto box = [&] {
              return Beyond(anchor, lane.side, lane.offset - shift, length, gap, reach);
            };
            while (!site_.IsFree(box())) gap += 2;
            Offer(box());
          }
        }
      }
    }
  }

  void OfferBesideAll(RoomSize size) {
    for (const Side side : kSides) {
      for (const auto& [length, reach] : Turns(size)) {
        for (int offset = 0; offset < LengthOf(site_.bounds(), side); offset += kLanePitch) {
          // As near as it can come, with open ground all around.
          int gap = kDetachedGap;
          const auto box = [&](int at) {
            return Beyond(site_.bounds(), side, offset, length, at, reach);
          };
          while (gap > -reach && site_.IsFree(box(gap - 2).Grown(kDetachedGap - 1))) gap -= 2;
          Offer(box(gap));
        }
      }
    }
  }

  // The dear part of the cost is worked out only for those that may still win.
  std::optional<Box> Best() {
    std::ranges::stable_sort(offers_, {}, &std::pair<double, Box>::first);
    std::optional<Box> best;
    double least = std::numeric_limits<double>::max();
    for (const auto& [rough, box] : offers_) {
      if (rough >= least) break;
      const double cost = rough + CostToLaterRooms(box);
      if (cost < least) std::tie(least, best) = std::pair(cost, box);
    }
    return best;
  }

 private:
  static std::array<Pair, 2> Turns(RoomSize size) {
    return {{{size.width, size.depth}, {size.depth, size.width}}};
  }

  void Offer(const Box& box) {
    const Box bounds = Around(site_.bounds(), box);
    double cost =
        kNoise * random_.Fraction() +
        kSprawlCost *
            std::sqrt(2 * (std::pow(bounds.width(), 2) + std::pow(kWideness * bounds.depth(), 2)));
    for (const int neighbour : neighbours_) {
      if (!site_.SharedDoorway(neighbour, box)) {
        cost += kApartCost + Gap(site_.rooms()[neighbour], box);
      }
    }
    const Box near = box.Grown(kDoorWidth);
    for (const Box& floor : site_.floors()) {
      if (!floor.Overlaps(near)) continue;
      const Box shared = Shared(floor, box);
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

  double CostToLaterRooms(const Box& box) const {
    double cost = to_come_ == 0 ? 0 : CrampCost(to_come_, FreeLanes(site_, box).size());
    const Box walled = box.Grown(1);
    for (const auto& [to_come, lanes] : waiting_) {
      const auto left = std::ranges::count_if(
          lanes, [&](const Lane& lane) { return !lane.box.Overlaps(walled); });
      cost += CrampCost(to_come, left) - CrampCost(to_come, lanes.size());
    }
    return cost;
  }

  const Site& site_;
  Random& random_;
  int to_come_ = 0;              // Neighbours of this room that are not placed yet.
  std::vector<int> neighbours_;  // Those that are.
  // For each placed room with neighbours to come: how many, and its lanes.
  std::vector<std::pair<int, std::vector<Lane>>> waiting_;
  std::vector<std::pair<double, Box>> offers_;
};

}  // namespace

Box ChooseBox(const Site& site, const Graph& graph, int room, RoomSize size, Random& random) {
  if (site.floors().empty()) return {0, 0, size.width, size.depth};
  Siting siting(site, graph, room, random);
  siting.OfferAgainstNeighbours(size);
  siting.OfferDownLanes(size);
  if (const std::optional<Box> box = siting.Best()) return *box;
  siting.OfferBesideAll(size);
  return siting.Best().value_or(Box{});
}

}  // namespace diorama::level
