#include "services/placer/site/plan_request.h"

#include <optional>
#include <set>

#include "common/space/room_message.h"
#include "common/utf8.h"
#include "services/placer/messages/fields.h"

namespace diorama::placer {
namespace {

using floor_plan::kNoSpace;
using floor_plan::Plan;
using floor_plan::Space;

// Floor in m².
constexpr double kLeastArea = 2;
constexpr double kLeastStoryArea = 12;
constexpr double kMostArea = 1500;
constexpr double kMostStatedArea = kMaxMetres * kMaxMetres;
constexpr double kPlainArea = 14;
constexpr double kPlayRoom = 1.1;  // Times the usual floor, since people run about in it.
constexpr double kDoorArea = 1.5;
constexpr double kCharacterArea = 1;
// Metres.
constexpr double kWayAround = 0.7;  // Beside a prop.
constexpr double kHeadroom = 0.1;   // Over the tallest prop.
constexpr double kHighestRoom = 25;
constexpr Mm kLintel = 100;
constexpr Mm kShortestSide = 1200;

using Indices = std::map<std::string, int>;

template <typename Enum>
Enum Known(int value, Enum last) {
  return static_cast<Enum>(value >= 0 && value <= static_cast<int>(last) ? value : 0);
}

absl::Status CheckSpace(const v1::SpaceBrief& space, const std::string& field) {
  RETURN_IF_ERROR(CheckRange("the number of guesses of " + field, space.guesses_size(), 1, 1));
  RETURN_IF_ERROR(CheckField(space.wishes().width(), 0, kMaxMetres, field, "wishes.width"));
  RETURN_IF_ERROR(CheckField(space.wishes().depth(), 0, kMaxMetres, field, "wishes.depth"));
  RETURN_IF_ERROR(CheckField(space.place().height(), 0, kMaxMetres, field, "place.height"));
  RETURN_IF_ERROR(CheckField(space.place().glazing(), 0, 1, field, "place.glazing", ""));
  for (const double side : {space.site().landscape().width(), space.site().landscape().depth()})
    RETURN_IF_ERROR(CheckField(side, 0, kMaxMetres, field, "site.landscape's sides"));
  RETURN_IF_ERROR(CheckField(space.area(), 0, kMostStatedArea, field, "area", "m²"));
  return CheckField(space.storey(), -kMaxStoreys, kMaxStoreys - 1, field, "storey", "");
}

// What the place needs, with the caller's things, and in a story with its doors and characters.
double AreaOf(const v1::Brief& brief, const v1::SpaceBrief& space) {
  double area = space.place().area() > 0 || brief.has_cast() ? space.place().area() : kPlainArea;
  // A way that is wider than the usual runs the length of the room.
  const double wider = std::min(brief.building().way_width(), kWidestWay) - kWayAround;
  if (wider > 0) area += 2 * wider * std::sqrt(std::max(area, 0.0));
  if (brief.has_cast()) {
    const v1::Landscape& land = space.site().landscape();
    area = space.has_site() ? land.width() * land.depth() : kPlayRoom * area;
    for (const v1::Connection& way : brief.connections()) {
      if (std::ranges::count(way.between(), space.id()) > 0) area += kDoorArea;
    }
    for (const v1::StoryThing& character : brief.cast().characters()) {
      if (character.location() == space.id()) area += kCharacterArea;
    }
    for (const v1::Object& prop : space.objects()) {
      area += (prop.size().width() + kWayAround) * (prop.size().depth() + kWayAround);
    }
  }
  const double least = brief.has_cast() ? kLeastStoryArea : kLeastArea;
  return area > least ? std::min(area, brief.has_cast() ? kMostArea : kMostStatedArea) : least;
}

Mm HeightOf(const v1::SpaceBrief& space) {
  double height = space.place().height();
  if (space.wishes().height() == 0) height = std::max(height, ToMetres(floor_plan::kLowestRoom));
  for (const v1::Object& prop : space.objects())
    height = std::max(height, prop.size().height() + kHeadroom);
  return std::max(ToMm(std::min(height, kHighestRoom)), floor_plan::kDoorwayHeight + kLintel);
}

// In whole metres, as land is, and with edge enough for its neighbours.
Point SizeOfOpenGround(const v1::Brief& brief, const v1::SpaceBrief& space) {
  constexpr double kLeastSide = 4;
  constexpr double kEdgeForAWay = 6;
  const v1::Landscape& land = space.site().landscape();
  const double width = std::max(land.width(), kLeastSide);
  const double depth = std::max(land.depth(), kLeastSide);
  const auto ways = std::ranges::count_if(brief.connections(), [&](const v1::Connection& way) {
    return std::ranges::count(way.between(), space.id()) > 0;
  });
  const double times =
      land.exact() ? 1
                   : std::max({1.0, std::sqrt(AreaOf(brief, space) / (width * depth)),
                               kEdgeForAWay * static_cast<double>(ways) / (2 * (width + depth))});
  return {ToMm(std::round(width * times)), ToMm(std::round(depth * times))};
}

// The side on which its sea lies.
std::optional<Side> ShoreOf(const v1::Landscape& land) {
  const auto sea = std::ranges::find(land.elements(), "sea", &v1::Landscape::Element::kind);
  if (sea == land.elements().end()) return std::nullopt;
  const auto at = std::ranges::find(sea->clauses(), "at", &v1::Landscape::Clause::word);
  const std::string side = at == sea->clauses().end() ? "" : at->object();
  if (side == "entrance") return Side::kSouth;
  return side == "left" ? Side::kWest : side == "right" ? Side::kEast : Side::kNorth;
}

// "northeast" is a step north and one east.
Point HeadingOf(const std::string& direction) {
  const auto has = [&](const char* word) { return direction.find(word) != std::string::npos; };
  return {has("east") ? 1 : has("west") ? -1 : 0, has("south") ? 1 : has("north") ? -1 : 0};
}

void ReadArchitecture(const v1::Architecture& architecture, Space& space) {
  space.shape = Known(architecture.shape(), floor_plan::Shape::kBow);
  if (architecture.has_windows())
    space.window_count = std::clamp(architecture.windows(), 0, kMaxNeighbours);
  for (const int part : architecture.parts()) {
    if (part == v1::Architecture::GLASS_WALL) space.glass = OpeningPlan::Kind::kGlassWall;
    if (part == v1::Architecture::SHOP_FRONT) space.glass = OpeningPlan::Kind::kShopFront;
    if (part == v1::Architecture::PORTHOLES) space.glass = OpeningPlan::Kind::kPorthole;
    space.arches |= part == v1::Architecture::ARCHES;
  }
}

absl::StatusOr<Space> ReadSpace(const v1::Brief& brief, const v1::SpaceBrief& from,
                                const Indices& indices, const std::string& field) {
  const v1::Use& use = from.use();
  const double elongation = from.place().elongation();
  Space space{.id = from.id(),
              .place = from.place().name(),
              .access = Known(use.access(), floor_plan::Access::kCirculation),
              .daylight = use.daylight() && !brief.has_cast(),
              .through = use.through(),
              .entrance = use.entrance() && !brief.has_cast(),
              .outdoors = from.has_site(),
              .area = from.area() > 0 ? std::max(from.area(), kLeastArea) : AreaOf(brief, from),
              .elongation = elongation > 0 ? std::clamp(elongation, 0.2, 5.0) : 0,
              .height = HeightOf(from),
              .glazing = from.place().glazing(),
              .keeps_storey = from.has_storey() || !from.outline().empty(),
              .keeps_area = from.area() > 0,
              .keeps_height = from.wishes().height() > 0,
              .storey = from.storey()};
  ReadArchitecture(from.place().architecture(), space);
  for (const int level : use.levels())
    space.levels.push_back(Known(level, floor_plan::Level::kTop));
  for (const std::string& id : use.adjoins()) {
    if (indices.contains(id) && id != from.id()) space.adjoins.push_back(indices.at(id));
  }
  if (indices.contains(use.within()) && !brief.has_cast()) space.within = indices.at(use.within());
  if (!from.outline().empty()) {
    ASSIGN_OR_RETURN(space.given,
                     CheckOutline(field + ".outline", StatedOutlineOf(from.outline())));
    space.area = 1e-6 * static_cast<double>(std::abs(SignedArea(space.given)));
  } else if (from.has_site()) {
    space.size = SizeOfOpenGround(brief, from);
    space.area = floor_plan::AreaOf({0, 0, space.size.x, space.size.z});
    space.shore = ShoreOf(from.site().landscape());
  } else if (from.wishes().width() > 0) {
    space.size = {std::max(floor_plan::OnGrid(ToMm(from.wishes().width())), kShortestSide),
                  std::max(floor_plan::OnGrid(ToMm(from.wishes().depth())), kShortestSide)};
    space.area = floor_plan::AreaOf({0, 0, space.size.x, space.size.z});
  }
  return space;
}

absl::Status ReadWays(const v1::Brief& brief, Indices indices, Plan& plan) {
  RETURN_IF_ERROR(CheckCount("connections", brief.connections_size(), kMaxConnections));
  // A story may have a location of that name.
  if (!brief.has_cast()) indices.emplace(kOutside, kNoSpace);
  std::set<std::pair<int, int>> seen;
  std::map<int, int> neighbours;
  for (const v1::Connection& way : brief.connections()) {
    const std::string field = absl::StrCat("connections[", plan.ways.size(), "]");
    const auto from = way.between_size() == 2 ? indices.find(way.between(0)) : indices.end();
    const auto to = way.between_size() == 2 ? indices.find(way.between(1)) : indices.end();
    if (from == indices.end() || to == indices.end() || from == to ||
        !seen.insert(std::minmax(from->second, to->second)).second) {
      return Invalid(field, " must be between two of the spaces that no other joins");
    }
    for (const int end : {from->second, to->second}) {
      if (end != kNoSpace && ++neighbours[end] > kMaxNeighbours) {
        return Invalid(field, " is past the limit of ", kMaxNeighbours, " for one space");
      }
    }
    const int added = plan.AddWay(from->second, to->second);
    if (plan.is_story) plan.ways[added].heading = HeadingOf(way.direction());
  }
  return absl::OkStatus();
}

absl::Status ReadBuilding(const v1::BuildingBrief& building, Plan& plan) {
  RETURN_IF_ERROR(CheckRange("building.storeys", building.storeys(), 0, kMaxStoreys));
  RETURN_IF_ERROR(CheckRange("building.cellars", building.cellars(), 0, kMaxStoreys));
  RETURN_IF_ERROR(CheckCount("building.keep_clear", building.keep_clear_size(), kMaxFeatures));
  if (!plan.is_story) {
    plan.storeys = building.storeys();
    plan.cellars = building.cellars();
  }
  for (const int footprint : building.footprints())
    plan.footprints.push_back(Known(footprint, floor_plan::Footprint::kHull));
  RETURN_IF_ERROR(CheckRange("building.way_width", building.way_width(), 0, kWidestWay, "m"));
  plan.way_width = floor_plan::UpToGrid(ToMm(building.way_width()));
  plan.stairs = Known(building.stairs(), Stairs::Shape::kSpiral);
  plan.has_spire = building.outside().roof() == v1::Building::SPIRE;
  plan.is_buried = building.outside().roof() == v1::Building::BURIED;
  for (const v1::Zone& zone : building.keep_clear()) {
    const std::string field = absl::StrCat("keep_clear[", plan.keep_clear.size(), "].outline");
    ASSIGN_OR_RETURN(plan.keep_clear.emplace_back(),
                     CheckOutline(field, StatedOutlineOf(zone.outline())));
  }
  // Corridors have the windows that the rooms have.
  constexpr double kHallGlazing = 0.12;
  const auto count = [&](auto test) { return std::ranges::count_if(plan.spaces, test); };
  const auto glazed = count([](const Space& space) { return space.glazing > 0; });
  const auto round =
      count([](const Space& space) { return space.glass == OpeningPlan::Kind::kPorthole; });
  plan.hall.glazing = 3 * glazed > plan.space_count() ? kHallGlazing : 0;
  ReadArchitecture(building.corridor().place().architecture(), plan.hall);
  if (2 * round > glazed) plan.hall.glass = OpeningPlan::Kind::kPorthole;
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Plan> ReadPlan(const v1::Brief& brief) {
  RETURN_IF_ERROR(CheckRange("the number of spaces", brief.spaces_size(), 1, kMaxSpaces));
  Indices indices;
  for (const v1::SpaceBrief& space : brief.spaces()) {
    const std::string field = absl::StrCat("spaces[", indices.size(), "]");
    RETURN_IF_ERROR(CheckSpace(space, field));
    if (!indices.emplace(space.id(), indices.size()).second) {
      return Invalid(field, ".id is used twice; give each its own");
    }
  }
  Plan plan{.is_story = brief.has_cast()};
  for (const v1::SpaceBrief& space : brief.spaces()) {
    const std::string field = absl::StrCat("spaces[", plan.spaces.size(), "]");
    ASSIGN_OR_RETURN(Space read, ReadSpace(brief, space, indices, field));
    if (space.use().within().empty()) read.within = kNoSpace;
    plan.spaces.push_back(std::move(read));
  }
  for (const Space& space : plan.spaces) {
    int steps = 0;
    for (int host = space.within; host != kNoSpace; host = plan.spaces[host].within) {
      if (++steps > plan.space_count())
        return Invalid("the space ", Quoted(space.id),
                       " is within itself, or one that is; change use.within");
    }
  }
  RETURN_IF_ERROR(ReadWays(brief, std::move(indices), plan));
  RETURN_IF_ERROR(ReadBuilding(brief.building(), plan));
  return plan;
}

}  // namespace diorama::placer
