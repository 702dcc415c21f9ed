#include <set>

#include "common/random.h"
#include "common/space/plain_land.h"
#include "common/space/room_message.h"
#include "services/placer/floor_plan/floor_plan.h"
#include "services/placer/floor_plan/shell.h"
#include "services/placer/site/plan_request.h"
#include "services/placer/site/site.h"
#include "services/placer/site/walls.h"

namespace diorama::placer {
namespace {

using floor_plan::Added;
using floor_plan::kNoSpace;
using floor_plan::kTile;
using floor_plan::Plan;
using floor_plan::Way;
using Architecture = v1::Architecture;

constexpr Mm kMargin = 800;
constexpr Mm kGalleryRoom = 4600;  // The lowest that has headroom on both floors.

void NoteSizes(const v1::SpaceBrief& wanted, const floor_plan::Space& space, v1::Site& site) {
  const v1::Wishes& wishes = wanted.wishes();
  const Point size{space.bounds.width(), space.bounds.depth()};
  if (wishes.width() > 0 && space.has_size() &&
      size != Point{ToMm(wishes.width()), ToMm(wishes.depth())}) {
    site.add_notes(absl::StrCat(
        space.id, " is ", ToMetres(size.x), " x ", ToMetres(size.z), " m, not ", wishes.width(),
        " x ", wishes.depth(), ", since ",
        std::abs(size.x - ToMm(wishes.width())) + std::abs(size.z - ToMm(wishes.depth())) > kTile
            ? "it needs more wall for its doors"
            : "floors lie on tiles of 0.2 m"));
  }
  if (space.keeps_height && ToMm(wishes.height()) != space.height) {
    site.add_notes(absl::StrCat(space.id, " is ", ToMetres(space.height), " m high, not ",
                                wishes.height(), ", to hold its doors and props"));
  }
  constexpr double kNearEnough = 0.15;
  const double area = std::round(1e-5 * static_cast<double>(SignedArea(space.floor))) / 10;
  if (space.keeps_area && space.given.empty() &&
      std::abs(area - wanted.area()) > kNearEnough * wanted.area()) {
    site.add_notes(absl::StrCat(space.id, " is ", area, " m², not ", wanted.area(),
                                ", to fit its doors, stairs and neighbours"));
  }
}

// Its steps and sills are of stone, and its gates of planks.
void OpenUp(const v1::SpaceBrief& like, v1::Space::Details& details) {
  details.set_open(true);
  details.set_terrain(like.guesses(0).terrain());
  *details.mutable_place() = like.place();
  details.mutable_place()->clear_glazing();
  details.mutable_place()->mutable_look()->mutable_floor()->set_material("flagstones");
}

// Between two locations in the open. It has the ground of one, and rails at its sides.
void LayLane(const v1::SpaceBrief& like, v1::Space::Details& details) {
  OpenUp(like, details);
  details.mutable_place()->set_name("lane");
  v1::Finish cover;
  for (const v1::Landscape::Element& element : like.site().landscape().elements()) {
    if (element.role() == "ground") cover = element.finish();
  }
  LayPlainLand(cover, v1::Fence(), details);
}

// Leaves what the room's furnishing is still to build, and can.
void SetPlace(const Plan& plan, const floor_plan::Space& space, const v1::Place& from,
              v1::Place& place) {
  place = from;
  // Or its furnishing would add windows, in walls that are shared.
  if (space.windows.empty()) place.set_glazing(0);
  if (!place.has_architecture()) return;
  Architecture& left = *place.mutable_architecture();
  left.clear_shape();
  left.clear_leads_to();
  left.clear_windows();
  left.clear_doors();
  const bool climbs =
      std::ranges::any_of(space.stairs, [](const Stairs& it) { return it.base == 0; });
  const bool is_arched = left.top() == Architecture::VAULTED || left.top() == Architecture::HULL;
  if (climbs || (space.is_covered && !is_arched)) left.clear_top();
  const bool has_room_below = std::ranges::any_of(plan.spaces, [&](const floor_plan::Space& other) {
    return other.storey < space.storey && other.bounds.Overlaps(space.bounds);
  });
  left.clear_parts();
  for (const int part : from.architecture().parts()) {
    const bool is_sunken = part == Architecture::POOL || part == Architecture::PIT;
    if (part < Architecture::STAIRS_UP && !(is_sunken && has_room_below) &&
        !(part == Architecture::GALLERY && space.height < kGalleryRoom)) {
      left.add_parts(static_cast<Architecture::Part>(part));
    }
  }
}

void Describe(const v1::Brief& brief, const Plan& plan, int index, v1::Space::Details& details) {
  const v1::SpaceBrief& wanted = brief.spaces(index);
  details.set_prompt(wanted.guesses(0).prompt());
  details.set_seed(wanted.seed());
  if (wanted.has_site()) return OpenUp(wanted, details);
  SetPlace(plan, plan.spaces[index], wanted.place(), *details.mutable_place());
}

// With no template, it takes after a space that it joins.
void DescribeAdded(const v1::Brief& brief, const Plan& plan, int index, std::set<std::string>& ids,
                   v1::Site& site) {
  const floor_plan::Space& planned = plan.spaces[index];
  const v1::BuildingBrief& building = brief.building();
  const auto [name, like] =
      planned.added == Added::kCorridor    ? std::pair("corridor", &building.corridor())
      : planned.added == Added::kStairwell ? std::pair("stairwell", &building.stairwell())
                                           : std::pair("closet", &building.closet());
  v1::Space& space = *site.mutable_spaces(index);
  for (int number = 1; space.id().empty(); ++number) {
    const std::string id = plan.is_story ? absl::StrCat(name, ":", number)
                           : number == 1 ? name
                                         : absl::StrCat(name, "_", number);
    if (ids.insert(id).second) space.set_id(id);
  }
  v1::Space::Details& details = *space.mutable_details();
  details.set_added(static_cast<v1::Space::Added>(planned.added));
  details.set_corridor(plan.is_story);
  details.set_seed(static_cast<uint32_t>(Random(brief.seed(), space.id()).Next()));
  if (!like->place().name().empty() && !planned.outdoors) {
    details.set_prompt(like->guesses().empty() ? like->place().name() : like->guesses(0).prompt());
    return SetPlace(plan, planned, like->place(), *details.mutable_place());
  }
  const auto way = std::ranges::find_if(plan.ways, [&](const Way& it) {
    const int other = it.Other(index);
    return (it.from == index || it.to == index) && other != kNoSpace && other < index &&
           plan.spaces[other].outdoors == planned.outdoors;
  });
  const int other = way == plan.ways.end() ? 0 : way->Other(index);
  if (planned.outdoors && other < brief.spaces_size()) return LayLane(brief.spaces(other), details);
  details.mutable_place()->set_name(name);
  *details.mutable_place()->mutable_look() = site.spaces(other).details().place().look();
}

// The stronger of the two rooms' doors: a cell's is of bars, whatever is outside it.
std::string DoorBetween(const v1::Space::Details& a, const v1::Space::Details& b) {
  if (a.open() && b.open()) return "gate";
  for (const char* style : {"bars", "sliding", "metal", "plank", "glass"}) {
    if (a.place().look().door() == style || b.place().look().door() == style) return style;
  }
  return "wood";
}

// A to Z, then AA.
std::string Letters(int index) {
  constexpr int kLetters = 26;
  return (index < kLetters ? "" : Letters(index / kLetters - 1)) +
         static_cast<char>('A' + index % kLetters);
}

// The leg that it has at its end `space`, which is itself if it has no legs.
const Way& LegAt(const Plan& plan, const Way& way, int space) {
  const Way* leg = &way;
  while (!leg->legs.empty()) {
    leg = &plan.ways[space == leg->from ? leg->legs.front() : leg->legs.back()];
  }
  return *leg;
}

bool HasLeg(const Plan& plan, const Way& way, Way::Kind kind) {
  return way.kind == kind ||
         std::ranges::any_of(way.legs, [&](int leg) { return HasLeg(plan, plan.ways[leg], kind); });
}

void WriteWay(const Plan& plan, const Way& way, Point shift, const v1::Site& site,
              v1::Connection& to) {
  for (const auto& [end, doorway] :
       {std::pair(way.from, to.mutable_from()), {way.to, to.mutable_to()}}) {
    if (end == kNoSpace) continue;
    const Way& leg = LegAt(plan, way, end);
    Pose pose = leg.from == end ? leg.from_pose : leg.to_pose;
    pose.at = pose.at + shift;
    pose.y = plan.elevations.at(plan.spaces[end].storey);
    doorway->set_location(site.spaces(end).id());
    WritePose(pose, *doorway->mutable_pose());
    const Mm wall = leg.kind == Way::Kind::kStairs ? 0 : floor_plan::kWall / 2;
    WritePoint(pose.ToRoom(Point{0, wall + kStepInside}), *doorway->mutable_inside());
    doorway->mutable_inside()->set_y(ToMetres(pose.y));
  }
  if (way.from == kNoSpace) to.clear_from();
  if (way.to == kNoSpace) to.clear_to();
  const int from = way.from == kNoSpace ? way.to : way.from;
  const Way& first = LegAt(plan, way, from);
  Way::Kind kind = way.legs.empty() ? way.kind : Way::Kind::kCorridor;
  if (HasLeg(plan, way, Way::Kind::kStairs)) kind = Way::Kind::kStairs;

  to.set_kind(static_cast<v1::Connection::Kind>(kind));
  if (!way.legs.empty()) to.set_corridor(site.spaces(first.Other(from)).id());
  to.set_width(ToMetres(first.width));
  to.set_height(ToMetres(first.height));
  to.set_door_style(DoorBetween(site.spaces(from).details(),
                                site.spaces(way.to == kNoSpace ? from : way.to).details()));
  if (!plan.is_story || kind == Way::Kind::kStairs) {
    to.set_has_door(kind == Way::Kind::kAdjoining && way.opening == OpeningPlan::Kind::kPlain);
  }
}

void AddConnections(const v1::Brief& brief, const Plan& plan, Point shift, v1::Site& site) {
  int passages = 0;
  for (int i = 0; i < plan.way_count(); ++i) {
    const Way& way = plan.ways[i];
    const bool is_asked = i < brief.connections_size();
    if (!is_asked && (plan.is_story || !way.legs.empty())) continue;
    v1::Connection& connection = *site.add_connections();
    if (is_asked) connection = brief.connections(i);
    for (const int end : {way.from, way.to}) {
      if (!is_asked) connection.add_between(end == kNoSpace ? kOutside : site.spaces(end).id());
    }
    WriteWay(plan, way, shift, site, connection);
    if (connection.kind() == v1::Connection::PASSAGE) connection.set_mark(Letters(passages++));
  }
}

// Returns how far the plan is moved: to the origin, unless the caller has placed a part of it.
Point LayOutGround(const Plan& plan, v1::Ground& ground) {
  Rect bounds = plan.spaces[0].bounds;
  bool is_fixed = false;
  for (const floor_plan::Space& space : plan.spaces) {
    bounds = Union(bounds, space.bounds);
    is_fixed |= !space.given.empty();
  }
  bounds = bounds.Grown(kMargin);
  const Point shift = is_fixed ? Point() : bounds.corner() * -1;
  bounds = bounds.Moved(shift);
  const auto down = [](Mm length) {
    return static_cast<Mm>(std::floor(1.0 * length / kTile)) * kTile;
  };
  WriteRect({down(bounds.x0), down(bounds.z0), -down(-bounds.x1), -down(-bounds.z1)}, ground);
  ground.set_tile(ToMetres(kTile));
  return shift;
}

absl::StatusOr<v1::Site> WriteSite(const v1::Brief& brief, const Plan& plan) {
  RETURN_IF_ERROR(
      CheckCount("the plan, with its corridors and stairs,", plan.space_count(), kMaxSiteSpaces));

  v1::Site site;
  const Point shift = LayOutGround(plan, *site.mutable_ground());
  const double extent = std::max(site.ground().width(), site.ground().depth());
  if (extent > kFarthest) {
    return Invalid("the plan is ", extent, " m across, over the limit of ", kFarthest,
                   "; ask for fewer or smaller spaces, or more storeys");
  }
  std::set<std::string> ids;
  for (int i = 0; i < plan.space_count(); ++i) {
    const floor_plan::Space& planned = plan.spaces[i];
    v1::Space& space = *site.add_spaces();
    space.set_storey(planned.storey);
    space.mutable_details()->set_elevation(ToMetres(plan.elevations.at(planned.storey)));
    Enclose(planned, shift, plan.keep_clear, space);
    if (i < brief.spaces_size()) {
      space.set_id(*ids.insert(planned.id).first);
      Describe(brief, plan, i, *space.mutable_details());
      NoteSizes(brief.spaces(i), planned, site);
    } else {
      DescribeAdded(brief, plan, i, ids, site);
    }
    space.set_place(space.details().place().name());
  }
  AddConnections(brief, plan, shift, site);
  const bool is_open_ground = std::ranges::all_of(plan.spaces, &floor_plan::Space::outdoors);
  if ((brief.has_building() && !is_open_ground) || plan.elevations.size() > 1) {
    v1::Building& building = *site.mutable_building() = brief.building().outside();
    building.set_front(90 * plan.front);
    building.clear_storeys();
    for (const auto& [number, elevation] : plan.elevations) {
      v1::Building::Storey& storey = *building.add_storeys();
      storey.set_number(number);
      storey.set_elevation(ToMetres(elevation));
    }
  }
  return site;
}

}  // namespace

absl::StatusOr<v1::Site> PlanSite(const v1::Brief& brief) {
  ASSIGN_OR_RETURN(Plan plan, ReadPlan(brief));
  RETURN_IF_ERROR(floor_plan::DrawPlan(brief.seed(), plan));
  return WriteSite(brief, plan);
}

absl::StatusOr<v1::Site> PlanShell(const v1::Brief& brief, double width, double depth,
                                   double height, bool is_box, bool is_round) {
  constexpr double kUpperStorey = 2.8;  // Metres high.
  constexpr double kLeastGlazing = 0.06;
  const int storeys = std::max(brief.building().storeys(), 1);
  RETURN_IF_ERROR(CheckRange("building.storeys", storeys, 1, kMaxStoreys));
  v1::Brief stacked = brief;
  stacked.clear_spaces();
  stacked.clear_connections();
  for (int storey = 0; storey < storeys; ++storey) {
    v1::SpaceBrief& space = *stacked.add_spaces() = brief.spaces(0);
    space.set_id(absl::StrCat("storey_", storey));
    space.set_storey(storey);
    v1::Place& place = *space.mutable_place();
    place.set_glazing(std::max(place.glazing(), kLeastGlazing));
    if (storey > 0) place.set_height(kUpperStorey);
    if (height > 0) place.set_height(height / storeys);
    // Only the street has a shop's front.
    auto& parts = *place.mutable_architecture()->mutable_parts();
    if (storey > 0)
      parts.erase(std::remove(parts.begin(), parts.end(), Architecture::SHOP_FRONT), parts.end());
    place.mutable_architecture()->clear_windows();
  }
  ASSIGN_OR_RETURN(Plan plan, ReadPlan(stacked));
  using floor_plan::Footprint;
  const Footprint usual =
      is_box || plan.footprints.empty() ? Footprint::kBlock : plan.footprints[0];
  floor_plan::DrawShell(is_round ? Footprint::kTower : usual,
                        {floor_plan::OnGrid(ToMm(width)), floor_plan::OnGrid(ToMm(depth))}, plan);
  ASSIGN_OR_RETURN(v1::Site site, WriteSite(stacked, plan));
  for (v1::Space& space : *site.mutable_spaces())
    space.mutable_details()->mutable_place()->clear_architecture();
  return site;
}

}  // namespace diorama::placer
