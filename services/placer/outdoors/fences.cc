// A fence has a gate wherever a path crosses it, and stops at water, roads and buildings.
#include <span>

#include "common/facts/landscape_lines.h"
#include "services/placer/outdoors/patterns.h"
#include "services/placer/outdoors/steps.h"

namespace diorama::placer::outdoors {
namespace {

// Metres.
constexpr double kStep = 0.25;
constexpr double kNarrowestGate = 1.8;
constexpr double kWidestGate = 6;
constexpr double kShortestRun = 1.5;

// The usual height and thickness of each Fence.Kind.
constexpr std::array<std::pair<double, double>, facts::kFences.size()> kMeasures = {{{1.2, 0.12},
                                                                                     {1, 0.08},
                                                                                     {1.8, 0.08},
                                                                                     {1.6, 0.08},
                                                                                     {2.2, 0.06},
                                                                                     {2.6, 0.25},
                                                                                     {0.9, 0.1},
                                                                                     {1, 0.25},
                                                                                     {1.3, 0.8},
                                                                                     {1.1, 0.45},
                                                                                     {5, 1.4},
                                                                                     {1.8, 0.6}}};

class FenceBuilder {
 public:
  FenceBuilder(const Wish& wish, bool is_ruined, Works& works) : wish_(wish), works_(works) {
    const auto kind = static_cast<size_t>(std::ranges::find(facts::kFences, wish->kind()) -
                                          facts::kFences.begin()) %
                      kMeasures.size();
    like_.set_kind(static_cast<v1::Fence::Kind>(kind));
    like_.set_height(wish.Height(kMeasures[kind].first));
    like_.set_thickness(wish.Width(kMeasures[kind].second));
    *like_.mutable_finish() = wish->finish();
    if (is_ruined && (like_.kind() == v1::Fence::WALL || like_.kind() == v1::Fence::BATTLEMENTS))
      like_.set_kind(v1::Fence::RUIN);
  }

  double thickness() const { return like_.thickness(); }

  // It is not to hide anyone from a camera above, unless its measures are stated.
  void Lower(double thickest) {
    like_.set_height(wish_.Height(std::min(like_.height(), 1.4)));
    like_.set_thickness(std::min(wish_.Width(std::min(like_.thickness(), 0.6)), thickest));
  }

  void Build(const Course& line, int plot) {
    const Walk walk(line);
    const int count = static_cast<int>(walk.length() / kStep);
    if (count < 2) return;
    const double step = walk.length() / count;
    std::vector<State> states;
    for (int i = 0; i < count; ++i)
      states.push_back(StateAt(walk.At((i + 0.5) * step), walk.Direction((i + 0.5) * step)));
    Settle(states, step);
    const bool is_shut = IsClosed(line) && std::ranges::count(states, kStands) == count;
    if (is_shut) {
      const auto middle = static_cast<int>(walk.Nearest(works_.entrance) / step);
      const int half = static_cast<int>(kNarrowestGate / step / 2) + 1;
      std::fill_n(states.begin() + std::clamp(middle - half, 0, std::max(count - 2 * half, 0)),
                  std::min(2 * half, count), kGate);
    }
    for (int start = 0, end = 0; start < count; start = end + 1) {
      for (end = start; end < count && states[end] != kStops;) ++end;
      if ((end - start) * step >= kShortestRun)
        Write(line, walk, step, std::span(states).subspan(start, end - start), start * step);
    }
    Footprint around = {works_.inner.at, works_.inner.size};
    works_.Add({Region::kFence, around, line, thickness() / 2, 0, plot}, wish_, {"fence"});
  }

 private:
  enum State { kStands, kGate, kStops };

  State StateAt(Vec at, Vec direction) const {
    const Ground& ground = works_.ground;
    const Footprint piece = {at, {thickness() + 0.1, kStep}, direction};
    const auto is_in_the_way = [&](const Obstacle& other) {
      // It runs on into a shell, so that no gap is left at a round wall.
      const Footprint held = other.stand.Grown(other.group == kShellGroup ? -1.2 : 0);
      return other.group != kGroup && std::min(held.size.x, held.size.z) > 0 &&
             Overlap(piece, held);
    };
    const Node& node = ground.NodeAt(at);
    const double climb =
        std::abs(ground.NodeAt(at + direction).top() - ground.NodeAt(at - direction).top());
    if (!ground.Holds(at) || (node.Is(kWater | kGap) && !(node.Is(kDeck) && node.plot != 0)) ||
        (climb > 2.5 && !node.Is(kWay)) || works_.obstacles.Any(piece, 0, is_in_the_way))
      return kStops;
    return node.Is(kWay) || node.Is(kPavement) ? kGate : kStands;
  }

  // Widens each gate to let a walker through. What is too wide for one is a gap.
  static void Settle(std::vector<State>& states, double step) {
    const int count = static_cast<int>(states.size());
    for (int start = 0, end = 0; start < count; start = end + 1) {
      for (end = start; end < count && states[end] == kGate;) ++end;
      if (end == start) continue;
      const double width = (end - start) * step;
      const int more =
          std::max(1, static_cast<int>(std::ceil((kNarrowestGate - width) / 2 / step)));
      end = std::min(end + more, count);
      for (int i = std::max(start - more, 0); i < end; ++i) {
        if (states[i] != kStops) states[i] = width > kWidestGate ? kStops : kGate;
      }
    }
  }

  void Write(const Course& line, const Walk& walk, double step, std::span<const State> states,
             double from) {
    const double to = from + step * static_cast<double>(states.size());
    Course part = {walk.At(from)};
    double along = 0;
    for (size_t i = 1; i < line.size(); ++i) {
      along += Length(line[i] - line[i - 1]);
      if (along > from + 0.05 && along < to - 0.05) part.push_back(line[i]);
    }
    part.push_back(walk.At(to));
    v1::Fence& fence = *works_.land.add_fences() = like_;
    WriteCourse(Simplified(part), *fence.mutable_line());
    for (size_t start = 0, end = 0; start < states.size(); start = end) {
      // An obstacle is short, so that it follows a curve.
      while (end < states.size() && states[end] == states[start] &&
             (states[start] == kGate || end - start < 3))
        ++end;
      const double length = step * static_cast<double>(end - start);
      const double middle = step * static_cast<double>(start) + length / 2;
      const Vec at = walk.At(from + middle);
      if (states[start] == kGate) {
        v1::Fence::Gate& gate = *fence.add_gates();
        gate.set_at(InMillimetres(middle));
        gate.set_width(InMillimetres(length));
        // Its leaves stand open, and its posts or arch are stouter than the fence.
        const Footprint swing = {
            at, {length + thickness(), length + 1}, walk.Direction(from + middle)};
        works_.ground.Mark(swing, 0.2, kKept);
        const Footprint arch = {at, {thickness() + 0.6, length + 1.2}, swing.front};
        works_.obstacles.Add({arch, arch, 1.5 * like_.height() + 2, 0, false, kGroup});
        continue;
      }
      const Footprint piece = {
          at, {thickness() + 0.3, length + 0.3}, walk.Direction(from + middle)};
      works_.obstacles.Add({piece, piece, like_.height() + 0.5, 0, false, kGroup});
      works_.ground.Mark(piece, 0.15, kSolid);
    }
  }

  static constexpr int kGroup = -2;

  const Wish& wish_;
  Works& works_;
  v1::Fence like_;
};

}  // namespace

void AddBorder(const Wish& wish, bool is_ruined, double thickest,
               const std::function<std::vector<Course>(double inset)>& border, Works& works) {
  FenceBuilder builder(wish, is_ruined, works);
  builder.Lower(thickest);
  for (const Course& line : border(std::max(builder.thickness() / 2, 0.1))) builder.Build(line, 0);
}

void AddFences(const Wish& wish, bool is_ruined, Works& works) {
  FenceBuilder builder(wish, is_ruined, works);
  const v1::Landscape::Clause* relation = wish.Relation();
  const double half = builder.thickness() / 2;
  const auto enclose = [&](const Footprint& area, int plot) {
    const Course outline = area.Outline();
    if (!wish->markings().empty()) return builder.Build(wish.Through(area), plot);
    if (!wish.Has("at") || area.oval || wish.Object("at") == "edge")
      return builder.Build(outline, plot);
    for (const Vec side : AnchorsOf(wish, area, "far end")) {
      const size_t first = side.z < 0 ? 0 : side.x > 0 ? 1 : side.z > 0 ? 2 : 3;
      builder.Build({outline[first], outline[first + 1]}, plot);
    }
  };
  if (relation == nullptr) {
    const Footprint site = works.Facing("");
    Footprint area = site.Grown(-wish.Number("back", std::min(2.5, site.radius() / 7)) - half);
    area.oval = wish.Has("oval");
    return enclose(area, 0);
  }
  for (const Region* region : works.Find(relation->object())) {
    const bool is_line = region->half_width > 0 || !IsClosed(region->line);
    if (!is_line) {
      const double usual = region->type == Region::kPlot ? 0.1 : 1.5;
      enclose(region->area.Grown(relation->word() == "in" ? -wish.Number("back", 0)
                                                          : wish.Number("back", usual) + half),
              region->plot);
      continue;
    }
    const double offset = region->half_width + region->pavement + wish.Number("back", 0.7) + half;
    std::array sides = {Offset(region->line, offset), Offset(region->line, -offset)};
    const auto nearness = [](const Course& side) {
      return side[side.size() / 2].z + 0.2 * side[side.size() / 2].x;
    };
    if (nearness(sides[0]) > nearness(sides[1])) std::swap(sides[0], sides[1]);
    builder.Build(sides[0], 0);
    if (!wish.Has("one side")) builder.Build(sides[1], 0);
  }
}

}  // namespace diorama::placer::outdoors
