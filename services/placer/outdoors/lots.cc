#include "services/placer/outdoors/lots.h"

#include <span>

#include "absl/strings/str_cat.h"
#include "common/addition_words.h"
#include "common/parallel.h"
#include "common/space/room_message.h"
#include "common/words.h"
#include "services/placer/outdoors/patterns.h"
#include "services/placer/site/moved_plan.h"
#include "services/placer/site/site.h"

namespace diorama::placer::outdoors {
namespace {

// Metres.
constexpr double kSkin = 0.25;  // From a room's floor to the outside of its wall.
constexpr double kEaves = 0.8;
constexpr double kSmallEaves = 1.5;  // A story's shells are small, but not their signs and porches.
constexpr double kButtress = 1.2;
constexpr double kBalcony = 1.5;
constexpr double kStep = 0.05;  // From the ground to a building's floor.
constexpr double kPorch = 1.5;
constexpr double kGrandPorch = 4.2;
constexpr double kVeranda = 2.6;
constexpr double kTowers = 6.5;
constexpr double kLeastSide = 3;

bool HasAny(const v1::Place& place, std::initializer_list<absl::string_view> additions) {
  return std::ranges::any_of(additions, [&](absl::string_view word) {
    return HasName(place.styles(), StyleOfAddition(word));
  });
}

// Each design of a line has its own measures, about those that are stated.
Vec SizeOfShell(const v1::Brief& brief, const Wish& wish, bool varies) {
  Random random(brief.seed(), "shell");
  const auto footprint = brief.building().footprints().empty() ? v1::BuildingBrief::BLOCK
                                                               : brief.building().footprints(0);
  const bool is_plain = footprint == v1::BuildingBrief::BLOCK ||
                        footprint == v1::BuildingBrief::BAR ||
                        footprint == v1::BuildingBrief::TOWER;
  const double area =
      std::clamp(brief.spaces(0).place().area() * (is_plain ? 1 : 1.2), 12.0, 900.0);
  const double aspect = footprint == v1::BuildingBrief::BAR     ? 2.4
                        : footprint == v1::BuildingBrief::TOWER ? 1
                        : footprint == v1::BuildingBrief::CROSS ||
                                brief.building().outside().roof() == v1::Building::SPIRE
                            ? 0.6
                            : random.Uniform(1.2, 1.55);
  const double width =
      wish.Width(std::sqrt(area * aspect)) * (varies ? random.Uniform(0.85, 1.15) : 1);
  const double depth = wish.Depth(wish.Width(0) > 0 ? width / aspect : area / width) *
                       (varies ? random.Uniform(0.92, 1.08) : 1);
  return {std::clamp(width, kLeastSide, 100.0), std::clamp(depth, kLeastSide, 100.0)};
}

absl::StatusOr<Design> DesignOf(const v1::LotBrief& wanted, const Wish& wish) {
  const v1::Brief& brief = wanted.brief();
  RETURN_IF_ERROR(CheckRange("the number of a lot's spaces", brief.spaces_size(), 1, kMaxSpaces));
  Design design = {&wanted};
  const bool is_terraced = wish.Number("apart", 1) < 0.5;
  const bool varies = wish->count() != 1 && wish.Relation() != nullptr && !wish.Has("at");
  const Vec size = SizeOfShell(brief, wish, varies);
  // Eaves that are all at one height make a terrace one building.
  const double height =
      wish.Height(0) * (varies ? Random(brief.seed(), "eaves").Uniform(0.94, 1.12) : 1);
  ASSIGN_OR_RETURN(design.plan, wanted.entered() ? PlanSite(brief)
                                                 : PlanShell(brief, size.x, size.z, height,
                                                             is_terraced || wish.Has("straight"),
                                                             wish.Has("oval")));
  Rect bounds = RectOf(design.plan.spaces(0).details().bounds());
  for (const v1::Space& space : design.plan.spaces())
    bounds = Union(bounds, RectOf(space.details().bounds()));
  design.walls = Footprint{{ToMetres(bounds.centre().x), ToMetres(bounds.centre().z)},
                           {ToMetres(bounds.width()), ToMetres(bounds.depth())}}
                     .Grown(kSkin);
  design.door = design.walls.ToSite({0, design.walls.size.z / 2});
  for (const v1::Connection& way : design.plan.connections()) {
    if (!HasName(way.between(), kOutside)) continue;
    const v1::Pose& pose = (way.has_to() ? way.to() : way.from()).pose();
    design.door = {pose.position().x(), pose.position().z()};
    design.door_front = -Heading(pose.yaw() * kFullTurn / 360);
    break;
  }
  const v1::Place& place = brief.building().place();
  design.apron = HasAny(place, {"canopy", "gatehouse", "marquee", "portico", "veranda", "porch",
                                "arcade", "ambulance bay"})
                     ? kGrandPorch
                     : kPorch;
  // Nobody comes to its door, so a wall or a fence may run up to it.
  if (!wanted.entered() && wish.Has("unlinked") && design.apron == kPorch) design.apron = 0;
  design.overhang = HasAny(place, {"tiered eaves", "veranda"}) ? kVeranda + kEaves
                    : HasAny(place, {"balconies", "long balcony", "fire escape"}) ? kBalcony
                                                                                  : kEaves;
  design.wings = HasAny(place, {"control tower", "hose tower", "minarets", "silo", "smokestacks"})
                     ? kTowers
                 : HasAny(place, {"buttresses", "tiered eaves", "veranda", "turrets", "gambrel",
                                  "long balcony", "fire escape", "flags"})
                     ? kPorch
                     : 0;
  return design;
}

void Write(const Design& design, const std::string& id, const Footprint& frame, double level,
           v1::Site& site) {
  const v1::LotBrief& wanted = *design.wanted;
  v1::Lot& lot = *site.add_lots();
  lot.set_id(id);
  *lot.mutable_place() = wanted.brief().building().place();
  lot.set_level(level);
  v1::Site plan = design.plan;
  if (wanted.entered()) {
    const bool is_first = site.spaces_size() == 1;
    const Point by = {ToMm(frame.at.x), ToMm(frame.at.z)};
    MovePlan(Pose::At(by, ToMm(level), YawOf(frame.front)), is_first ? "" : id + "_", plan);
    for (v1::Space& space : *plan.mutable_spaces()) space.mutable_details()->set_lot(id);
    for (v1::Connection& way : *plan.mutable_connections()) {
      std::replace(way.mutable_between()->begin(), way.mutable_between()->end(),
                   std::string(kOutside), site.spaces(0).id());
    }
    site.mutable_spaces()->MergeFrom(plan.spaces());
    site.mutable_connections()->MergeFrom(plan.connections());
    site.mutable_notes()->MergeFrom(plan.notes());
  } else {
    WriteVec(frame.at, *lot.mutable_pose()->mutable_position());
    lot.mutable_pose()->mutable_position()->set_y(level);
    lot.mutable_pose()->set_yaw(YawOf(frame.front));
    lot.mutable_shell()->Swap(plan.mutable_spaces());
    lot.mutable_shell_connections()->Swap(plan.mutable_connections());
  }
  *lot.mutable_building() = plan.building();
  for (v1::Building::Storey& storey : *lot.mutable_building()->mutable_storeys())
    storey.set_elevation(InMillimetres(storey.elevation() + level));
}

// Returns false if there is no room.
bool PutUp(const Design& design, Spot spot, const Wish& wish, const std::string& id, Works& works,
           v1::Site& site) {
  if (design.wanted->entered() || !spot.aligned) spot.front = Squared(spot.front);
  const Footprint all = {spot.at, design.size(), spot.front};
  if (!IsVacant(all, spot, works)) return false;
  const auto meets_eaves = [&](const Obstacle& other) {
    return other.height > 2 && other.height < 100 && Overlap(all.Grown(kEaves), other.body);
  };
  if (works.obstacles.Any(all, kEaves, meets_eaves)) return false;
  const Footprint walls = {all.ToSite({0, -design.apron / 2}), design.walls.size, spot.front};
  // The plan's origin, on the grid of its floors.
  Footprint frame = {walls.ToSite(-design.walls.at), {}, spot.front};
  if (design.wanted->entered())
    frame.at = Vec{std::round(frame.at.x * 5), std::round(frame.at.z * 5)} * 0.2;
  const Vec out = frame.ToSite(design.door_front) - frame.at;
  const Vec door = frame.ToSite(design.door);
  Ground& ground = works.ground;
  const Node& before = ground.NodeAt(all.ToSite({0, all.size.z / 2 + 0.5}));
  const Node& under = ground.NodeAt(walls.at);
  const double height =
      std::round(100 * (under.Is(kDeck)                              ? under.deck - 0.02
                        : before.Is(kLevelled) && !before.Is(kWater) ? before.height
                                                                     : ground.MeanHeight(all))) /
      100;
  ground.Level(all, height, 3.5, true);
  Write(design, id, frame, InMillimetres(height + kStep), site);

  ground.Mark(walls, 0.3, kSolid | kBuilt);
  const Footprint wide = {walls.at, walls.size + Vec{2 * design.wings, 0}, spot.front};
  const double overhang = std::max(design.overhang, works.is_enclosed ? kSmallEaves : 0);
  works.obstacles.Add(
      {wide.Grown(overhang), wide, 1e3, 0, false, design.wanted->entered() ? -1 : kShellGroup});
  if (HasAny(design.wanted->brief().building().place(), {"buttresses"})) {
    const Footprint buttressed = walls.Grown(kButtress);
    works.obstacles.Add({buttressed, buttressed, 1e3, 0, false, kShellGroup});
  }
  const Footprint porch = {door + out * (design.apron / 2),
                           {design.apron > kPorch ? walls.size.x : 4.2, design.apron},
                           out};
  // Even one with no path has its doorstep.
  const Footprint step = {door + out * (kPorch / 2), {3, kPorch}, out};
  works.obstacles.Add(design.apron > 0 ? Obstacle{porch.Grown(0.3), porch, 1e3}
                                       : Obstacle{step, step, 1e3, 0, false, kShellGroup});
  if (design.apron > kPorch) {
    // It may run along the whole front, wherever the door is.
    const Footprint front = {
        walls.ToSite({0, (walls.size.z + kVeranda) / 2}), {walls.size.x, kVeranda}, spot.front};
    works.obstacles.Add({front.Grown(0.4), front, 1e3});
  }
  // A door in a court or a recess is reached from the front.
  Vec threshold = door + out * 0.9;
  while (walls.Gap(threshold) < 0.9) threshold = threshold + out * 0.25;
  const Footprint approach = {(door + threshold) * 0.5, {1.6, Length(threshold - door)}, out};
  ground.All(approach, 0.3, [&](int index, double) {
    if (Dot(ground.PlaceOf(index) - door, out) > 0.4)
      ground[index].uses = (ground[index].uses & ~(kSolid | kBuilt)) | kKept;
    return true;
  });
  Region& lot = works.Add({Region::kLot, wide, wide.Outline(), 0, 0, spot.plot}, wish,
                          {"building", design.wanted->brief().building().place().name(),
                           wish->parts().empty() ? wish->kind() : ""});
  lot.door = door + out * 0.9;
  lot.door_front = out;
  lot.wants_path = design.wanted->entered() ||
                   !(wish.Has("unlinked") || wish.Has("backdrop") || wish.Has("distant"));
  return true;
}

}  // namespace

absl::StatusOr<std::vector<Design>> DesignLots(const v1::Brief& brief, int threads) {
  std::vector<Design> designs(brief.lots_size());
  const auto design = [&](int i) -> absl::Status {
    const v1::LotBrief& lot = brief.lots(i);
    RETURN_IF_ERROR(
        CheckRange("a lot's element", lot.element(), 0, brief.landscape().elements_size() - 1));
    ASSIGN_OR_RETURN(designs[i],
                     DesignOf(lot, {brief.landscape().elements(lot.element()), lot.element()}));
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(TryInParallel(brief.lots_size(), threads, design));
  return designs;
}

int AddLots(const Wish& wish, const std::vector<Design>& designs, Works& works, v1::Site& site) {
  // Each design once, and then copies of the shells in a drawn order.
  std::vector<std::pair<const Design*, int>> queue;
  for (int copy = 0; std::ssize(queue) < kMostLots; ++copy) {
    const size_t before = queue.size();
    for (const Design& design : designs) {
      const v1::LotBrief& wanted = *design.wanted;
      if (wanted.element() == wish.index() &&
          (copy == 0 || (copy < wanted.copies() && !wanted.entered())))
        queue.emplace_back(&design, copy);
    }
    if (queue.size() == before) break;
    std::span round(queue.begin() + static_cast<ptrdiff_t>(before), queue.end());
    if (copy > 0) Random(works.seed, copy).Shuffle(round);
  }
  if (queue.empty()) return 0;
  size_t next = 0;
  const auto put = [&](const Spot& spot) {
    if (next == queue.size() || site.lots_size() >= kMostLots) return false;
    const auto [design, copy] = queue[next];
    const std::string& id = design->wanted->id();
    if (!PutUp(*design, spot, wish, copy == 0 ? id : absl::StrCat(id, "_", copy + 1), works, site))
      return false;
    ++next;
    return true;
  };
  const Newcomer lots = {Newcomer::kBuilding,
                         [&] { return queue[std::min(next, queue.size() - 1)].first->size(); },
                         put};
  Random random = works.RandomFor(wish);
  Arrange(wish, wish->count() == 0 && queue.size() > 1 ? 0 : static_cast<int>(queue.size()), lots,
          random, works);
  const int wanted = std::min(std::max(wish->count(), 1), static_cast<int>(queue.size()));
  if (const int left = wanted - static_cast<int>(next); left > 0 && wish->asked()) {
    v1::Landscape::Element anywhere;
    anywhere.set_asked(true);
    v1::Landscape::Clause& at = *anywhere.add_clauses();
    at.set_word("at");
    at.set_object("far end");
    Arrange({anywhere, wish.index()}, left, lots, random, works);
  }
  return static_cast<int>(next);
}

}  // namespace diorama::placer::outdoors
