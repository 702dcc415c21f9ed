#include "services/placer/play/sight.h"

#include "common/space/room_message.h"

namespace diorama::placer {
namespace {

constexpr Mm kSlab = 200;
constexpr Mm kBorder = 1000;  // The height of a hedge or fence round open ground.
constexpr Mm kSoftEdge = 60;  // Few things fill their box to its edges.

bool Crosses(const Box& box, Spot from, Spot to) {
  const std::array<std::array<Mm, 4>, 3> axes = {{{from.at.x, to.at.x, box.rect.x0, box.rect.x1},
                                                  {from.at.z, to.at.z, box.rect.z0, box.rect.z1},
                                                  {from.y, to.y, box.low, box.high}}};
  double enters = 0;
  double leaves = 1;
  for (const auto& [start, end, low, high] : axes) {
    if (std::max(start, end) <= low || std::min(start, end) >= high) return false;
    if (start == end) continue;
    const double first = static_cast<double>(low - start) / (end - start);
    const double second = static_cast<double>(high - start) / (end - start);
    enters = std::max(enters, std::min(first, second));
    leaves = std::min(leaves, std::max(first, second));
  }
  return enters < leaves;
}

}  // namespace

Sight::Sight(const std::deque<PlaySpace>& spaces) {
  for (const PlaySpace& space : spaces) {
    const auto [origin, floor] = space.origin();
    const BuiltRoom& room = space.room();
    Group& group = groups_.emplace_back();
    const auto add = [&](const Rect& rect, Mm low, Mm high) {
      group.screens.push_back(
          {Body({rect.centre(), low}, {rect.width(), high - low, rect.depth()})});
    };
    const Mm top = floor + room.height();
    for (const v1::Rectangle& wall : space.stated().details().walls())
      add(RectOf(wall), floor, space.is_open() ? floor + kBorder : top);
    if (!space.stated().has_details()) {
      for (const Rect& outside : room.voids()) add(outside, floor, top);
    } else if (!space.is_open()) {
      add(room.bounds().Moved(origin), floor - kSlab, floor);
    }
    for (const Feature& feature : room.plan().features) {
      if (feature.kind != Feature::Kind::kColumn) continue;
      add(feature.area.Moved(origin).Grown(feature.round ? -kSoftEdge : 0), floor, top);
    }
    for (const PlayThing& thing : space.things()) {
      if (!thing.Is("cover")) continue;
      const Size& size = thing.body.size;
      const auto less = [](Mm length, Mm by) { return std::max(length - by, length / 2); };
      group.screens.push_back(
          {Body(thing.body.pose, {less(size.width, 2 * kSoftEdge), less(size.height, kSoftEdge),
                                  less(size.depth, 2 * kSoftEdge)}),
           &thing});
    }
    if (group.screens.empty()) continue;
    group.around = group.screens[0].body.box;
    for (const Screen& screen : group.screens) {
      const Box& box = screen.body.box;
      group.around = {Union(group.around.rect, box.rect), std::min(group.around.low, box.low),
                      std::max(group.around.high, box.high)};
    }
  }
}

bool Sight::IsClear(Spot from, Spot to, std::array<const PlayThing*, 2> ends) const {
  const auto hides = [&](const Screen& screen) {
    const Body& body = screen.body;
    if (screen.thing != nullptr && (screen.thing == ends[0] || screen.thing == ends[1]))
      return false;
    return Crosses(body.box, from, to) &&
           Crosses({body.outline(), body.box.low, body.box.high},
                   {body.pose.ToLocal(from.at), from.y}, {body.pose.ToLocal(to.at), to.y});
  };
  return std::ranges::none_of(groups_, [&](const Group& group) {
    return Crosses(group.around, from, to) && std::ranges::any_of(group.screens, hides);
  });
}

}  // namespace diorama::placer
