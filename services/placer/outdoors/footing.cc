#include "services/placer/outdoors/footing.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "common/space/lie.h"
#include "common/space/room_message.h"
#include "services/placer/outdoors/land_reader.h"

namespace diorama::placer::outdoors {
namespace {

// From one node to the next, in metres.
constexpr double kSteepest = 0.46;
constexpr double kHighestStep = 0.25;  // Onto a deck.
constexpr double kAroundNode = 0.36;   // With a walker's radius, rows of them leave no gap.

bool IsWet(const Node& node) { return node.Is(kWater) && !node.Is(kDeck); }

Body BodyOf(const Footprint& area) {
  return {Pose::At({ToMm(area.at.x), ToMm(area.at.z)}, 0, YawOf(area.front)),
          Size::OfMetres(area.size.x, 0, area.size.z)};
}

// A node at the edge is its own neighbour there.
std::array<const Node*, 4> Around(int index, const Ground& ground) {
  const int columns = ground.columns();
  return {&ground[index % columns == 0 ? index : index - 1],
          &ground[(index + 1) % columns == 0 ? index : index + 1],
          &ground[index < columns ? index : index - columns],
          &ground[index + columns >= ground.count() ? index : index + columns]};
}

bool IsBarred(int index, const Ground& ground) {
  const Node& node = ground[index];
  if (IsWet(node) || node.Is(kBuilt)) return true;
  return !node.Is(kWay) && std::ranges::any_of(Around(index, ground), [&](const Node* next) {
    const double step = std::abs(next->top() - node.top());
    // Of a deck's edge, only the foot is barred.
    if (next->Is(kDeck) != node.Is(kDeck)) return next->Is(kDeck) && step > kHighestStep;
    return !IsWet(*next) && step > kSteepest;
  });
}

}  // namespace

absl::StatusOr<Footing> FootingOf(const v1::Site& site) {
  std::vector<Footprint> barriers;
  ASSIGN_OR_RETURN(const std::unique_ptr<Works> works, ReadLand(site, 0, &barriers));
  const Ground& ground = works->ground;
  const int columns = ground.columns();
  Footing footing{{.cell = kCell, .columns = columns, .rows = ground.count() / columns}};
  footing.heights.centimetres.reserve(ground.count());
  for (int i = 0, run = 0; i < ground.count(); ++i) {
    double top = ground[i].top();
    const bool is_barred = IsBarred(i, ground);
    // Or one at the side of a bridge would sink toward the bed.
    for (const Node* next : is_barred ? Around(i, ground) : std::array<const Node*, 4>()) {
      if (next != nullptr && next->Is(kDeck)) top = std::max(top, next->top());
    }
    footing.heights.centimetres.push_back(
        std::abs(top) < kFarthest ? static_cast<int>(std::lround(100 * top)) : 0);
    if (is_barred) ++run;
    if (run == 0 || (is_barred && (i + 1) % columns != 0)) continue;
    const double length = kCell * (run - 1);
    barriers.push_back({ground.PlaceOf(is_barred ? i : i - 1) - Vec{length / 2, 0},
                        {length + kAroundNode, kAroundNode}});
    run = 0;
  }
  for (const Footprint& barrier : barriers) footing.barriers.push_back(BodyOf(barrier));
  return footing;
}

absl::StatusOr<Footing> FootingOf(const v1::Space::Details& space) {
  v1::Site own;
  own.mutable_ground()->set_width(space.bounds().width());
  own.mutable_ground()->set_depth(space.bounds().depth());
  *own.mutable_land() = space.outdoors().land();
  *own.mutable_lots() = space.outdoors().lots();
  ASSIGN_OR_RETURN(Footing footing, FootingOf(own));
  footing.heights.x = space.bounds().x();
  footing.heights.z = space.bounds().z();
  for (int& height : footing.heights.centimetres)
    height += static_cast<int>(std::lround(100 * space.elevation()));
  for (Body& barrier : footing.barriers) {
    Pose pose = barrier.pose;
    pose.at = pose.at + PointOf(space.bounds());
    barrier = Body(pose, barrier.size);
  }
  return footing;
}

Body StandingBodyOf(const v1::Placement& thing) {
  const Body body = LyingBodyOf(thing);
  if (!(thing.trunk() > 0 && thing.trunk() < thing.size().width())) return body;
  return {body.pose, {ToMm(thing.trunk()), body.size.height, ToMm(thing.trunk())}};
}

}  // namespace diorama::placer::outdoors
