#include "services/placer/floor_plan/slicing.h"

#include <bit>

namespace diorama::placer::floor_plan {
namespace {

// Costs. A room of half or twice its area costs 5.
constexpr double kFaultCost = 30;
constexpr double kAreaCost = 10;
constexpr double kCramped = 0.84;    // Of a cell's area. Less leaves out what the room is for.
constexpr double kCrampedCost = 90;  // Times the share that it lacks of that.
constexpr double kShapeCost = 5;
constexpr double kUnlikedCost = 3;  // For rooms that should adjoin, and do not.
constexpr double kCorridorCost = 2;
constexpr double kCorridorAreaCost = 25;  // Times its share of the storey.
constexpr double kAspectCost = 6;
constexpr double kShareCost = 25;
constexpr double kWingCost =
    3;  // For a wing that is not asked for; thrice for one that is missing.
constexpr double kLooseStairsCost = 6;   // For each wall that they should stand against.
constexpr double kRemoteStairsCost = 8;  // Times their distance from the middle, in storey widths.

constexpr double kHottest = 14;
constexpr double kCoolest = 0.25;
constexpr double kStepsPerPair = 55;  // Of cells.

constexpr double kSpare = 1.2;  // Floor over need, in a storey that starts small.

constexpr Mm kDoorWall = kNarrowestDoor + 2 * kJamb + kWall;
constexpr Mm kWindowWall = 1800;
constexpr Mm kLeastStep = 1200;  // In the outside of a building. A smaller one looks a mistake.

// A block's cuts in postfix order: a cell's number, or a cut as ~side, where its second part lies.
struct Cuts {
  void Insert(int at, int token) {
    std::copy_backward(tokens.begin() + at, tokens.begin() + size, tokens.begin() + size + 1);
    tokens[at] = static_cast<int16_t>(token);
    ++size;
  }
  void Erase(int at) {
    std::copy(tokens.begin() + at + 1, tokens.begin() + size, tokens.begin() + at);
    --size;
  }

  std::array<int16_t, size_t{2} * kMostCells> tokens{};
  int size = 0;
};

struct State {
  std::array<Cuts, kMostBlocks> blocks;
  std::array<float, kMostCells> weights{};  // m².
  std::array<float, kMostBlocks> aspects{};
  std::array<int, kMostShafts> corners{};
  std::array<Mm, 4> setbacks{};  // By side.
};

// What the cells under one token ask for. Arrays are by axis: x, then z.
struct Part {
  float weight;
  std::array<Mm, 2> least;
  std::array<Mm, 2> exact;
  // What it must cover, for stairs that are placed. Inside out if there are none.
  std::array<Mm, 2> low;
  std::array<Mm, 2> high;
  unsigned walled;  // The sides of that which should be walls, and are not yet.
  int first;        // For a cut, the token of its first part. The second is just before the cut.
};

constexpr Mm kFar = 10'000'000;

unsigned Bit(int index) { return 1U << static_cast<unsigned>(index); }
unsigned Bit(Side side) { return Bit(static_cast<int>(side)); }
int Lowest(CellSet cells) { return std::countr_zero(cells); }
double Mismatch(double ratio) { return (ratio - 1) * (ratio - 1) / ratio; }
Mm Snap(double length) { return static_cast<Mm>((length + 0.5 * kTile) / kTile) * kTile; }

// The sides of a shaft's zone that its steps lie against.
unsigned WalledSides(const Shaft& shaft) {
  const Rect& steps = shaft.stairs.area;
  const Rect& zone = shaft.zone;
  unsigned sides =
      (steps.z0 == zone.z0 ? Bit(Side::kNorth) : 0) | (steps.x1 == zone.x1 ? Bit(Side::kEast) : 0) |
      (steps.z1 == zone.z1 ? Bit(Side::kSouth) : 0) | (steps.x0 == zone.x0 ? Bit(Side::kWest) : 0);
  if (shaft.stairs.shape != Stairs::Shape::kStraight) {
    // They fill their zone's width, and need only the wall that they start along.
    sides &= ~Bit(((shaft.stairs.mirrored ? 3 : 1) - shaft.stairs.turn) & 3);
  }
  return sides;
}

class Search {
 public:
  Search(const Slicing& slicing, Random& random)
      : slicing_(slicing), random_(random), count_(static_cast<int>(slicing.cells.size())) {
    for (int i = 0; i < count_; ++i) {
      const Cell& cell = slicing.cells[i];
      leaves_[i] = {
          0,
          {std::max(cell.narrowest, cell.exact.x), std::max(cell.narrowest, cell.exact.z)},
          {cell.exact.x, cell.exact.z},
          {kFar, kFar},
          {-kFar, -kFar},
          0,
          0};
      total_ += cell.is_optional ? 0 : cell.area;
      for (int j = 0; j < count_; ++j) exits_[i] |= cell.entering[j] >= 0 && i != j ? Bit(j) : 0;
    }
    for (const CellShaft& shaft : slicing.shafts) {
      with_stairs_ |= Bit(shaft.cell);
      if (!shaft.place) continue;
      Part& leaf = leaves_[shaft.cell];
      const Rect zone = shaft.place->zone.Grown(kWall / 2);
      leaf.low = {std::min(leaf.low[0], zone.x0), std::min(leaf.low[1], zone.z0)};
      leaf.high = {std::max(leaf.high[0], zone.x1), std::max(leaf.high[1], zone.z1)};
      leaf.walled |= WalledSides(*shaft.place);
    }
    for (int block = 0; block < kMostBlocks; ++block) {
      if (slicing.is_ground ? block <= std::ssize(slicing.wings) : !slicing.blocks[block].empty()) {
        usable_.push_back(block);
      }
    }
  }

  Slices Run(double effort) {
    State state = Start();
    Slices best;
    Slices tried;
    Judge(state, best, 1e9);
    double cost = best.cost;
    const int steps = static_cast<int>(effort * kStepsPerPair * count_ * count_) +
                      (slicing_.starts_small ? 500 : 100);
    const double cooling = std::pow(kCoolest / kHottest, 1.0 / steps);
    double heat = kHottest;
    for (int step = 0; step < steps; ++step) {
      heat *= cooling;
      State next = state;
      Change(next);
      const double limit = cost - heat * std::log(1 - random_.Fraction());
      if (!Judge(next, tried, limit)) continue;
      state = next;
      cost = tried.cost;
      if (std::pair(tried.faults > 0, cost) < std::pair(best.faults > 0, best.cost)) best = tried;
    }
    return best;
  }

 private:
  State Start() {
    State state;
    state.aspects.fill(1);
    state.aspects[0] = static_cast<float>(slicing_.aspect);
    for (int& corner : state.corners) corner = random_.Below(kShaftCorners);
    for (int i = 0; i < count_; ++i) {
      state.weights[i] = static_cast<float>(slicing_.cells[i].area);
      if (!slicing_.cells[i].is_optional) Insert(i, usable_[0], state);
    }
    if (slicing_.starts_small) DrawIn(state);
    return state;
  }

  // Moves the sides of the main block in toward the stairs, until the rooms just fill it.
  void DrawIn(State& state) const {
    Rect block = slicing_.blocks[usable_[0]];
    Rect kept;
    for (const CellShaft& shaft : slicing_.shafts) {
      if (!shaft.place) continue;
      const Rect zone = shaft.place->zone.Grown(kWall / 2);
      kept = kept.empty() ? zone : Union(kept, zone);
    }
    while (!kept.empty() && AreaOf(block) > kSpare * total_) {
      const std::array gaps = {kept.z0 - block.z0, block.x1 - kept.x1, block.z1 - kept.z1,
                               kept.x0 - block.x0};
      // The longer way, from the side that is nearer to being their wall.
      int best = -1;
      const auto merit = [&](int side) {
        return std::pair(side % 2 == 0 ? block.depth() : block.width(), -gaps[side]);
      };
      for (int side = 0; side < 4; ++side) {
        if (gaps[side] >= kTile && (best < 0 || merit(side) > merit(best))) best = side;
      }
      if (best < 0) return;
      state.setbacks[best] += kTile;
      Mm& edge = *std::array{&block.z0, &block.x1, &block.z1, &block.x0}[best];
      edge += best == 0 || best == 3 ? kTile : -kTile;
    }
  }

  void Insert(int cell, int block, State& state) {
    Cuts& cuts = state.blocks[block];
    if (cuts.size == 0) return cuts.Insert(0, cell);
    const int at = 1 + random_.Below(cuts.size);
    cuts.Insert(at, ~random_.Below(4));
    cuts.Insert(at, cell);
  }

  static int16_t* Find(int cell, State& state, int& block) {
    for (block = 0; block < kMostBlocks; ++block) {
      Cuts& cuts = state.blocks[block];
      for (int i = 0; i < cuts.size; ++i) {
        if (cuts.tokens[i] == cell) return &cuts.tokens[i];
      }
    }
    return nullptr;
  }

  // With the cut that made it. Returns whether it was there.
  static bool Remove(int cell, State& state) {
    int block = 0;
    const int16_t* token = Find(cell, state, block);
    if (token == nullptr) return false;
    Cuts& cuts = state.blocks[block];
    const int at = static_cast<int>(token - cuts.tokens.data());
    for (int i = at + 1, parts = 1; i < cuts.size; ++i) {
      if (cuts.tokens[i] < 0 && parts <= 2) {
        cuts.Erase(i);
        break;
      }
      parts += cuts.tokens[i] < 0 ? -1 : 1;
    }
    cuts.Erase(at);
    return true;
  }

  void Change(State& state) {
    const int cell = random_.Below(count_);
    const int block = usable_[random_.Chance(0.4) ? 0 : random_.Below(std::ssize(usable_))];
    const auto nudge = [&](float& value, double most) {
      const double by = random_.Uniform(1, most);
      value = static_cast<float>(random_.Chance(0.5) ? value * by : value / by);
    };
    const int move = random_.Below(100);
    Cuts& cuts = state.blocks[block];
    if (move < 20) {
      int unused = 0;
      int16_t* one = Find(cell, state, unused);
      int16_t* other =
          Find((cell + 1 + random_.Below(std::max(count_ - 1, 1))) % count_, state, unused);
      if (one != nullptr && other != nullptr) return std::swap(*one, *other);
    } else if (move < 34 && cuts.size > 1) {
      int at = random_.Below(cuts.size);
      while (cuts.tokens[at] >= 0) ++at;
      cuts.tokens[at] = static_cast<int16_t>(~((~cuts.tokens[at] + 1 + random_.Below(3)) & 3));
      return;
    } else if (move < 46) {
      nudge(state.weights[cell], 1.4);
      const auto area = static_cast<float>(slicing_.cells[cell].area);
      state.weights[cell] = std::clamp(state.weights[cell], area / 2, area * 3);
      return;
    } else if (move < 53 && slicing_.is_ground) {
      nudge(state.aspects[block], 1.3);
      state.aspects[block] = std::clamp(state.aspects[block], 0.2F, 5.0F);
      return;
    } else if (move < 53) {
      Mm& setback = state.setbacks[random_.Below(4)];
      setback = random_.Chance(0.3) ? 0 : std::max(setback + kTile * random_.Between(-10, 16), 0);
      if (setback > 0) setback = std::max(setback, kLeastStep);
      return;
    } else if (move < 60 && !slicing_.shafts.empty()) {
      const int shaft = random_.Below(std::ssize(slicing_.shafts));
      state.corners[shaft] = random_.Below(kShaftCorners);
      if (!slicing_.shafts[shaft].place) return;
    }
    const bool was_there = Remove(cell, state);
    if (!was_there || !slicing_.cells[cell].is_optional || random_.Chance(0.5)) {
      Insert(cell, block, state);
    }
  }

  // From the cells up. Returns the cells of the block.
  CellSet Gather(const State& state, int block) {
    const Cuts& cuts = state.blocks[block];
    auto& parts = parts_[block];
    std::array<int, kMostCells> stack;  // NOLINT(*-member-init): each is set before it is read.
    int depth = 0;
    CellSet cells = 0;
    for (int i = 0; i < cuts.size; ++i) {
      Part& part = parts[i];
      if (const int cell = cuts.tokens[i]; cell >= 0) {
        part = leaves_[cell];
        part.weight = state.weights[cell];
        cells |= Bit(cell);
        if ((with_stairs_ & Bit(cell)) != 0) MakeRoomForStairs(state, cell, part);
        stack[depth++] = i;
        continue;
      }
      const auto side = static_cast<Side>(~cuts.tokens[i]);
      const int axis = RunsAlongX(side) ? 1 : 0;
      part.first = stack[--depth - 1];
      stack[depth - 1] = i;
      const Part& a = parts[part.first];
      const Part& b = parts[i - 1];
      part.weight = a.weight + b.weight;
      part.least[axis] = a.least[axis] + b.least[axis];
      part.least[1 - axis] = std::max(a.least[1 - axis], b.least[1 - axis]);
      part.exact[axis] = a.exact[axis] > 0 && b.exact[axis] > 0 ? a.exact[axis] + b.exact[axis] : 0;
      part.exact[1 - axis] = std::max(a.exact[1 - axis], b.exact[1 - axis]);
      part.low = {std::min(a.low[0], b.low[0]), std::min(a.low[1], b.low[1])};
      part.high = {std::max(a.high[0], b.high[0]), std::max(a.high[1], b.high[1])};
      part.walled = (a.walled & ~Bit(side)) | (b.walled & ~Bit(Opposite(side)));
    }
    return cells;
  }

  void MakeRoomForStairs(const State& state, int cell, Part& part) const {
    for (size_t i = 0; i < slicing_.shafts.size(); ++i) {
      const CellShaft& shaft = slicing_.shafts[i];
      if (shaft.cell != cell || shaft.place) continue;
      const int across = state.corners[i] % 2;
      part.least[across] = std::max(part.least[across], shaft.size.zone.x + kWall);
      part.least[1 - across] = std::max(part.least[1 - across], shaft.size.zone.z + kWall);
    }
  }

  // From the block down.
  void Divide(const Cuts& cuts, const Part* parts, int token, const Rect& rect, Slices& out) const {
    if (cuts.tokens[token] >= 0) {
      out.cells[cuts.tokens[token]] = rect;
      return;
    }
    const auto side = static_cast<Side>(~cuts.tokens[token]);
    const int axis = RunsAlongX(side) ? 1 : 0;
    int first = parts[token].first;
    int second = token - 1;
    if (side == Side::kNorth || side == Side::kWest) std::swap(first, second);
    const Part& a = parts[first];
    const Part& b = parts[second];
    const Mm start = axis == 0 ? rect.x0 : rect.z0;
    const Mm end = axis == 0 ? rect.x1 : rect.z1;
    Mm cut = start + Snap(static_cast<float>(end - start) * a.weight / parts[token].weight);
    if (b.exact[axis] > 0) cut = end - b.exact[axis];
    if (a.exact[axis] > 0) cut = start + a.exact[axis];
    cut = std::min(std::max(cut, start + a.least[axis]), end - b.least[axis]);
    const Side onward = axis == 0 ? Side::kEast : Side::kSouth;
    if (cut < a.high[axis] || (a.walled & Bit(onward)) != 0) cut = a.high[axis];
    if (cut > b.low[axis] || (b.walled & Bit(Opposite(onward))) != 0) cut = b.low[axis];
    cut = std::max(std::min(cut, end), start);
    Rect before = rect;
    Rect after = rect;
    (axis == 0 ? before.x1 : before.z1) = (axis == 0 ? after.x0 : after.z0) = cut;
    Divide(cuts, parts, first, before, out);
    Divide(cuts, parts, second, after, out);
  }

  // Its length along the axis `along`, and along the other.
  static Point Measure(const Part& whole, double area, double aspect, int along, Mm widest) {
    Mm breadth = std::min(Snap(std::sqrt(area * aspect) * 1000), widest);
    if (breadth < widest && breadth + kLeastStep > widest) breadth = widest;
    breadth = whole.exact[along] > 0 ? whole.exact[along] : std::max(breadth, whole.least[along]);
    const Mm exact = whole.exact[1 - along];
    return {breadth,
            exact > 0 ? exact : std::max(Snap(area * 1e6 / breadth), whole.least[1 - along])};
  }

  void SizeGround(const State& state, Slices& out) const {
    const auto whole = [&](int block) -> const Part& {
      return parts_[block][state.blocks[block].size - 1];
    };
    double total = 0;
    double bearing = 0;
    for (const int block : usable_) {
      if (state.blocks[block].size == 0) continue;
      total += whole(block).weight;
      bearing += out.is_tall[block] ? 0 : whole(block).weight;
    }
    const double scale = std::clamp(slicing_.area_above / std::max(bearing, 1.0), 1.0, 50.0);
    const auto area = [&](int block) {
      return whole(block).weight * (out.is_tall[block] ? 1 : scale);
    };
    const Point size = Measure(whole(0), area(0), state.aspects[0], 0, kFar);
    const Rect main = out.blocks[0] = {0, 0, size.x, size.z};
    out.cost += kAspectCost * slicing_.aspect_cost * Mismatch(size.x / slicing_.aspect / size.z);
    for (int block = 1; block <= std::ssize(slicing_.wings); ++block) {
      const Wing& wing = slicing_.wings[block - 1];
      if (state.blocks[block].size == 0) {
        out.cost += wing.share > 0 ? 3 * kWingCost + kShareCost * wing.share : 0;
        continue;
      }
      out.cost += wing.share > 0 ? kShareCost * std::abs(whole(block).weight / total - wing.share)
                                 : kWingCost;
      if (whole(block).weight < wing.share * total / 3) out.cost += 3 * kWingCost;
      const Mm length = LengthOf(main, wing.side);
      const Mm widest = Snap(length * wing.widest);
      const Point extent = Measure(whole(block), area(block), state.aspects[block],
                                   RunsAlongX(wing.side) ? 0 : 1, widest);
      if (extent.x > widest) Fault(out, extent.x - widest);
      if (extent.x != length && std::abs(extent.x - length) < kLeastStep) out.cost += kWingCost;
      out.cost += kAspectCost * Mismatch(std::max(extent.z / (1.5 * extent.x), 1.0));
      out.blocks[block] =
          Beyond(main, wing.side, OnGrid((length - extent.x) * wing.along), extent.x, 0, extent.z);
    }
  }

  void TakeBlocks(const State& state, Slices& out) const {
    for (const int block : usable_) {
      if (state.blocks[block].size > 0) out.blocks[block] = slicing_.blocks[block];
    }
    Rect& first = out.blocks[usable_[0]];
    const auto [north, east, south, west] = state.setbacks;
    first = {first.x0 + west, first.z0 + north, first.x1 - east, first.z1 - south};
    for (const Mm setback : state.setbacks) out.cost += setback > 0 ? slicing_.setback_cost : 0;
    if (south > 0) out.cost += slicing_.setback_cost;
  }

  // `lack` is in millimetres, and gives the search a slope to follow.
  static void Fault(Slices& out, Mm lack = 0) {
    ++out.faults;
    out.cost += kFaultCost + lack / 400.0;
  }

  void JudgeShape(const Cell& cell, const Rect& rect, Slices& out) const {
    const Mm breadth = std::min(rect.width(), rect.depth());
    if (breadth < cell.narrowest) Fault(out, cell.narrowest - breadth);
    if (breadth <= 0) return Fault(out);
    if (cell.exact.x > 0) {
      const Mm off = std::abs(rect.width() - cell.exact.x) + std::abs(rect.depth() - cell.exact.z);
      if (off > 0) Fault(out, off);
      return;
    }
    const double area = AreaOf(rect);
    if (cell.is_optional) {
      out.cost += kCorridorCost + kCorridorAreaCost * area / total_ +
                  std::max(breadth - cell.narrowest, 0) / 300.0;
      return;
    }
    out.cost +=
        kAreaCost * cell.area_cost * Mismatch(area / cell.area) * (area < cell.area ? 2 : 1.3);
    out.cost += kCrampedCost * std::max(kCramped - area / cell.area, 0.0);
    const Rect& main = out.blocks[0];
    if (cell.is_great && rect.width() < main.width()) out.cost += 2 * kWingCost;
    if (cell.stands_alone && rect != main) out.cost += 2 * kShareCost * (1.2 - area / AreaOf(main));
    if (cell.elongation > 0) {
      out.cost += 2 * kShapeCost * Mismatch(rect.depth() / cell.elongation / rect.width());
    }
    const double over = 1.0 * std::max(rect.width(), rect.depth()) / breadth - cell.longest;
    if (over > 0) out.cost += kShapeCost * over * (1 + std::min(over, 3.0));
    if (over > cell.longest) Fault(out);
  }

  void JudgeStairs(const State& state, Slices& out) const {
    for (size_t i = 0; i < slicing_.shafts.size(); ++i) {
      const CellShaft& wanted = slicing_.shafts[i];
      const Rect room = out.cells[wanted.cell].Grown(-kWall / 2);
      const Shaft& shaft = out.shafts[i] =
          wanted.place ? *wanted.place : ShaftIn(room, wanted.size, state.corners[i]);
      if (!room.Contains(shaft.zone)) {
        const Rect both = Union(room, shaft.zone);
        Fault(out, both.width() - room.width() + both.depth() - room.depth());
      }
      for (size_t j = 0; j < i; ++j) {
        const Rect& other = out.shafts[j].stairs.area;
        if (out.shafts[j].zone.Grown(kWay).Overlaps(shaft.stairs.area) ||
            other.Grown(kWay).Overlaps(shaft.zone)) {
          Fault(out);
        }
      }
      if (wanted.place) {
        const Rect& steps = shaft.stairs.area;
        const std::array gaps = {steps.z0 - room.z0, room.x1 - steps.x1, room.z1 - steps.z1,
                                 steps.x0 - room.x0};
        const int far = (2 - shaft.stairs.turn) & 3;
        if (gaps[far] > 0 && std::max(gaps[(far + 1) & 3], gaps[(far + 3) & 3]) < kWay) Fault(out);
        for (unsigned sides = WalledSides(shaft); sides != 0; sides &= sides - 1) {
          const Mm gap = gaps[Lowest(sides)];
          if (gap > 0) out.cost += gap < kWay ? 3 * kLooseStairsCost : kLooseStairsCost;
        }
        continue;
      }
      for (const int block : usable_) {
        const Rect& around = out.blocks[block];
        if (!around.Contains(room)) continue;
        if (wanted.leads_up && out.is_tall[block]) Fault(out);
        if (!wanted.leads_up) continue;
        // The storey above is best entered in its middle.
        const Point head = Turned(Point{0, wanted.size.zone.z / 2 - kWay / 2}, shaft.stairs.turn);
        const bool is_straight = wanted.size.shape == Stairs::Shape::kStraight;
        const Point off = shaft.zone.centre() - (is_straight ? Point() : head) - around.centre();
        out.cost += kRemoteStairsCost * (std::abs(off.x) + std::abs(off.z)) / 1000 /
                    std::sqrt(AreaOf(around));
        if (block > 0 && !out.is_tall[0]) out.cost += kLooseStairsCost;
        // They would hide the windows of the front.
        if (shaft.stairs.area.z1 + kWall > around.z1 || (is_straight && shaft.stairs.turn == 0))
          out.cost += kLooseStairsCost;
      }
    }
  }

  // Whether stairs leave room for a door in `wall`, a line between two cells.
  bool HasRoomForDoor(CellSet cells, const Rect& wall, const Slices& out) const {
    const bool along_x = wall.width() > 0;
    const Rect swing = along_x ? wall.Grown(0, kWay + kWall / 2) : wall.Grown(kWay + kWall / 2, 0);
    Mm start = (along_x ? wall.x0 : wall.z0) + kJamb + kWall / 2;
    Mm end = (along_x ? wall.x1 : wall.z1) - kJamb - kWall / 2;
    for (size_t i = 0; i < slicing_.shafts.size(); ++i) {
      const Rect& steps = out.shafts[i].stairs.area;
      if ((cells & Bit(slicing_.shafts[i].cell)) == 0 || !steps.Overlaps(swing)) continue;
      const Mm low = along_x ? steps.x0 : steps.z0;
      const Mm high = along_x ? steps.x1 : steps.z1;
      if (low - start > end - high) {
        end = std::min(end, low);
      } else {
        start = std::max(start, high);
      }
    }
    return end - start >= kNarrowestDoor;
  }

  void JudgeWalls(CellSet present, Slices& out) const {
    // The length of each side of each cell that is shared.
    std::array<std::array<Mm, 4>, kMostCells> shared;  // NOLINT(*-member-init): see the next line.
    std::fill_n(shared.begin(), count_, std::array<Mm, 4>{});
    std::fill_n(out.doors.begin(), count_, 0);
    for (CellSet rest = present; rest != 0;) {
      const int a = Lowest(rest);
      rest &= rest - 1;
      for (CellSet others = rest; others != 0; others &= others - 1) {
        const int b = Lowest(others);
        const Rect wall = Intersection(out.cells[a], out.cells[b]);
        if ((wall.width() | wall.depth()) <= 0) continue;
        const Mm length = wall.width() + wall.depth();
        const int side = wall.depth() == 0 ? (wall.z0 == out.cells[a].z0 ? 0 : 2)
                                           : (wall.x0 == out.cells[a].x0 ? 3 : 1);
        shared[a][side] += length;
        shared[b][side ^ 2] += length;
        const CellSet pair = Bit(a) | Bit(b);
        if (length >= kDoorWall &&
            ((pair & with_stairs_) == 0 || HasRoomForDoor(pair, wall, out))) {
          out.doors[a] |= Bit(b);
          out.doors[b] |= Bit(a);
        }
      }
    }
    for (CellSet rest = present; rest != 0; rest &= rest - 1) {
      const int i = Lowest(rest);
      const Cell& cell = slicing_.cells[i];
      const Rect& rect = out.cells[i];
      const Mm front = rect.width() - shared[i][2];
      const Mm outer = std::max({rect.width() - shared[i][0], rect.depth() - shared[i][1], front,
                                 rect.depth() - shared[i][3]});
      if ((cell.daylight || cell.needs_outer_wall) && outer < kWindowWall) Fault(out);
      if (front >= kDoorWall) out.cost += cell.front_cost;
      // The front door takes the place of a window.
      const bool has_side_window =
          std::max({rect.width() - shared[i][0], rect.depth() - shared[i][1],
                    rect.depth() - shared[i][3]}) >= kWindowWall;
      if (cell.is_entrance && cell.daylight && !has_side_window && front < 2 * kWindowWall + kTile)
        Fault(out);
      if (cell.is_entrance &&
          (front < kWindowWall ||
           !HasRoomForDoor(Bit(i), {rect.x0, rect.z1, rect.x1, rect.z1}, out))) {
        Fault(out, out.blocks[0].z1 - std::min(rect.z1, out.blocks[0].z1));
      }
      if (slicing_.is_hull && rect.x1 == out.blocks[0].x1 &&
          (rect.depth() < out.blocks[0].depth() || (with_stairs_ & Bit(i)) != 0)) {
        out.cost += ((with_stairs_ & Bit(i)) != 0 ? 3 : 1) * kFaultCost * rect.depth() /
                    out.blocks[0].depth();
      }
      if (cell.is_optional && std::popcount(out.doors[i]) < 3) out.cost += 3 * kCorridorCost;
      out.cost += kUnlikedCost * std::popcount(cell.likes & ~out.doors[i]);
      for (CellSet apart = cell.needs & ~out.doors[i]; apart != 0; apart &= apart - 1) {
        const Rect between = Intersection(rect, out.cells[Lowest(apart)]);
        Fault(out, std::max(-between.width(), 0) + std::max(-between.depth(), 0));
      }
    }
  }

  void JudgeAccess(CellSet present, Slices& out) const {
    CellSet reached = 0;
    std::array<float, kMostCells> cheapest;  // NOLINT(*-member-init): see the loop.
    for (int i = 0; i < count_; ++i) {
      cheapest[i] = slicing_.cells[i].is_start ? 0 : kFar;
      reached |= slicing_.cells[i].is_start ? Bit(i) : 0;
    }
    // A room is entered from one that was reached before it, or from a hall.
    for (CellSet todo = reached, done = 0; todo != 0; todo = reached & ~done) {
      const int from = Lowest(todo);
      done |= Bit(from);
      for (CellSet next = out.doors[from] & exits_[from] & ~done; next != 0; next &= next - 1) {
        const int to = Lowest(next);
        cheapest[to] = std::min(cheapest[to], slicing_.cells[from].entering[to]);
        reached |= Bit(to);
      }
    }
    for (CellSet rest = present; rest != 0; rest &= rest - 1) {
      if ((reached & Bit(Lowest(rest))) == 0) {
        Fault(out);
      } else {
        out.cost += cheapest[Lowest(rest)];
      }
    }
  }

  // Gives up, and returns false, once the cost is past `limit`.
  bool Judge(const State& state, Slices& out, double limit) {
    if (state.blocks[usable_[0]].size == 0) return false;
    out.faults = 0;
    out.cost = 0;
    out.blocks = {};
    std::fill_n(out.cells.begin(), count_, Rect());
    CellSet present = 0;
    for (const int block : usable_) {
      const CellSet cells = Gather(state, block);
      present |= cells;
      out.is_tall[block] = false;
      for (CellSet rest = cells; rest != 0; rest &= rest - 1) {
        const Cell& cell = slicing_.cells[Lowest(rest)];
        out.is_tall[block] |= cell.is_tall;
        if ((cell.is_great || cell.stands_alone) && block > 0) out.cost += kFaultCost;
      }
    }
    if (slicing_.is_ground) {
      SizeGround(state, out);
    } else {
      TakeBlocks(state, out);
    }
    for (const int block : usable_) {
      const Cuts& cuts = state.blocks[block];
      if (cuts.size > 0) Divide(cuts, parts_[block].data(), cuts.size - 1, out.blocks[block], out);
    }
    for (CellSet rest = present; rest != 0; rest &= rest - 1) {
      JudgeShape(slicing_.cells[Lowest(rest)], out.cells[Lowest(rest)], out);
    }
    constexpr double kMostGained = 3;  // By rooms that like the front.
    if (out.cost > limit + kMostGained) return false;
    JudgeStairs(state, out);
    if (out.cost > limit + kMostGained) return false;
    JudgeWalls(present, out);
    if (out.cost > limit) return false;
    JudgeAccess(present, out);
    return out.cost <= limit;
  }

  const Slicing& slicing_;
  Random& random_;
  int count_;
  double total_ = 0;  // m².
  CellSet with_stairs_ = 0;
  std::vector<int> usable_;  // Blocks.
  std::array<CellSet, kMostCells> exits_{};
  std::array<Part, kMostCells> leaves_{};
  std::array<std::array<Part, size_t{2} * kMostCells>, kMostBlocks> parts_{};
};

}  // namespace

Slices Slice(const Slicing& slicing, double effort, Random& random) {
  return Search(slicing, random).Run(effort);
}

}  // namespace diorama::placer::floor_plan
