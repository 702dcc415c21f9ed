#include "common/space/room_message.h"

namespace diorama {
namespace {

constexpr double kShortest = 0.1;  // Metres, of a room or an opening.

absl::Status CheckFloor(const StatedRoom& room, RoomPlan& plan) {
  if (room.outline.empty()) {
    if (room.width == 0 && room.depth == 0) return absl::OkStatus();
    RETURN_IF_ERROR(CheckRange("room.width", room.width, kShortest, kFarthest, "metres"));
    RETURN_IF_ERROR(CheckRange("room.depth", room.depth, kShortest, kFarthest, "metres"));
    plan.width = ToMm(room.width);
    plan.depth = ToMm(room.depth);
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(plan.outline, CheckOutline("room.outline", room.outline));
  for (int i = 0; const auto& [x, z] : room.outline) {
    const std::string field = absl::StrCat("room.outline[", i++, "]");
    RETURN_IF_ERROR(CheckRange(field + ".x", x, 0, kFarthest, "metres"));
    RETURN_IF_ERROR(CheckRange(field + ".z", z, 0, kFarthest, "metres"));
    plan.width = std::max(plan.width, ToMm(x));
    plan.depth = std::max(plan.depth, ToMm(z));
  }
  return absl::OkStatus();
}

template <typename Enum>
absl::StatusOr<Enum> CheckEnum(const std::string& field, int value, Enum last) {
  RETURN_IF_ERROR(CheckRange(field, value, 0, static_cast<int>(last)));
  return static_cast<Enum>(value);
}

absl::StatusOr<int> CheckTurn(const std::string& field, double yaw) {
  if (std::abs(yaw) <= 360 && std::fmod(yaw, 90) == 0) return static_cast<int>(yaw / 90) & 3;
  return Invalid(field, ".yaw is ", yaw, "; it must be 0, 90, 180 or 270");
}

absl::StatusOr<Mm> CheckLength(const std::string& field, double metres, double low, double high) {
  RETURN_IF_ERROR(CheckRange(field, metres, low, high, "metres"));
  return ToMm(metres);
}

absl::StatusOr<Rect> CheckArea(const std::string& field, const std::array<double, 4>& area,
                               double least) {
  ASSIGN_OR_RETURN(const Mm x, CheckLength(field + ".area.x", area[0], -kFarthest, kFarthest));
  ASSIGN_OR_RETURN(const Mm z, CheckLength(field + ".area.z", area[1], -kFarthest, kFarthest));
  ASSIGN_OR_RETURN(const Mm width, CheckLength(field + ".area.width", area[2], least, kFarthest));
  ASSIGN_OR_RETURN(const Mm depth, CheckLength(field + ".area.depth", area[3], least, kFarthest));
  return Rect{x, z, x + width, z + depth};
}

absl::Status CheckStructure(const StatedRoom& room, RoomPlan& plan) {
  constexpr double kHighest = ToMetres(kHighestCeiling);
  constexpr double kClosestBeams = 0.3;  // Metres.
  RETURN_IF_ERROR(CheckCount("room.features", std::ssize(room.features), kMaxFeatures));
  RETURN_IF_ERROR(CheckCount("room.stairs", std::ssize(room.stairs), kMaxFeatures));
  RETURN_IF_ERROR(CheckCount("room.keep_clear", std::ssize(room.keep_clear), kMaxFeatures));
  const double top = plan.height > 0 ? ToMetres(plan.height) : kHighest;

  Ceiling& ceiling = plan.ceiling;
  const auto [eaves, beams] = room.ceiling.heights;
  ASSIGN_OR_RETURN(ceiling.shape,
                   CheckEnum("room.ceiling.shape", room.ceiling.kind, Ceiling::Shape::kDomed));
  ASSIGN_OR_RETURN(ceiling.turn, CheckTurn("room.ceiling", room.ceiling.yaw));
  ASSIGN_OR_RETURN(ceiling.eaves, CheckLength("room.ceiling.eaves", eaves, 0, top));
  ASSIGN_OR_RETURN(ceiling.beams, CheckLength("room.ceiling.beams", beams,
                                              beams == 0 ? 0 : kClosestBeams, kFarthest));
  for (const StatedPart& part : room.features) {
    const std::string field = absl::StrCat("room.features[", plan.features.size(), "]");
    Feature& feature = plan.features.emplace_back(Feature{.round = part.is_round_or_mirrored});
    ASSIGN_OR_RETURN(feature.kind, CheckEnum(field + ".kind", part.kind, Feature::Kind::kPit));
    ASSIGN_OR_RETURN(feature.turn, CheckTurn(field, part.yaw));
    ASSIGN_OR_RETURN(feature.area, CheckArea(field, part.area, kShortest));
    const bool sunken = feature.kind >= Feature::Kind::kPool;
    ASSIGN_OR_RETURN(feature.height, CheckLength(field + ".height", part.heights[0],
                                                 sunken ? -kHighest : 0, sunken ? 0 : top));
  }
  for (const StatedPart& part : room.stairs) {
    const std::string field = absl::StrCat("room.stairs[", plan.stairs.size(), "]");
    Stairs& stairs = plan.stairs.emplace_back(Stairs{.mirrored = part.is_round_or_mirrored});
    ASSIGN_OR_RETURN(stairs.shape, CheckEnum(field + ".shape", part.kind, Stairs::Shape::kSpiral));
    // Metres, of a side and of the rise: stairs that turn need room to.
    const double least = stairs.shape == Stairs::Shape::kStraight ? 0.2 : 1.5;
    ASSIGN_OR_RETURN(stairs.turn, CheckTurn(field, part.yaw));
    ASSIGN_OR_RETURN(stairs.area, CheckArea(field, part.area, least));
    ASSIGN_OR_RETURN(stairs.base, CheckLength(field + ".base", part.heights[0], -kHighest, top));
    ASSIGN_OR_RETURN(stairs.rise, CheckLength(field + ".rise", part.heights[1], least, kHighest));
  }
  for (const StatedOutline& zone : room.keep_clear) {
    const std::string field = absl::StrCat("room.keep_clear[", plan.keep_clear.size(), "].outline");
    ASSIGN_OR_RETURN(plan.keep_clear.emplace_back(), CheckOutline(field, zone));
  }
  ASSIGN_OR_RETURN(plan.way_width,
                   CheckLength("way_width", room.way_width, room.way_width == 0 ? 0 : kNarrowestWay,
                               kWidestWay));
  return absl::OkStatus();
}

absl::StatusOr<int> CheckEdge(const StatedOpening& opening, const RoomPlan& plan,
                              const std::string& field) {
  const auto edges = std::ssize(plan.Corners());
  if (opening.edge || !plan.outline.empty()) {
    if (opening.edge >= 0 && opening.edge < edges) return *opening.edge;
    return Invalid(field, ".edge must name an edge of the outline, from 0 to ", edges - 1);
  }
  for (int edge = 0; edge < edges; ++edge) {
    if (absl::EqualsIgnoreCase(opening.wall, kSideNames[edge])) return edge;
  }
  return Invalid(field, ".wall must be north, east, south or west");
}

absl::StatusOr<OpeningPlan> CheckOpening(const StatedOpening& opening, bool is_door,
                                         const RoomPlan& plan, const std::string& field) {
  ASSIGN_OR_RETURN(const int edge, CheckEdge(opening, plan, field));
  const Mm length = plan.width == 0 ? ToMm(kFarthest) : plan.LengthOf(edge);
  const Mm ceiling = plan.height > 0 ? plan.height : ToMm(kFarthest);
  const auto check = [&](const char* part, double value, double least, Mm most) {
    return CheckRange(field + part, value, least, ToMetres(most), "metres");
  };
  RETURN_IF_ERROR(check(".width", opening.width, kShortest, length));
  RETURN_IF_ERROR(check(".offset", opening.offset, 0, length - ToMm(opening.width)));
  OpeningPlan read{edge, ToMm(opening.offset), ToMm(opening.width), is_door ? 0 : kWindowSill};
  ASSIGN_OR_RETURN(read.kind,
                   CheckEnum(field + ".kind", opening.kind, OpeningPlan::Kind::kPorthole));
  read.to = opening.to;
  if (opening.sill && !is_door) {
    RETURN_IF_ERROR(check(".sill", *opening.sill, 0, ceiling - ToMm(kShortest)));
    read.sill = ToMm(*opening.sill);
  }
  read.height = std::min(is_door ? kDoorHeight : kWindowHeight, ceiling - read.sill);
  if (opening.height != 0) {
    RETURN_IF_ERROR(check(".height", opening.height, kShortest, ToMm(kFarthest)));
    read.height = ToMm(opening.height);
  }
  const auto overlaps = [&](const OpeningPlan& other) { return read.IsWithin(0, other); };
  if (std::ranges::any_of(plan.doors, overlaps) || std::ranges::any_of(plan.windows, overlaps)) {
    return Invalid(field, " overlaps another door or window; change its offset");
  }
  return read;
}

}  // namespace

absl::StatusOr<Outline> CheckOutline(const std::string& field, const StatedOutline& corners) {
  if (corners.size() < 3 || corners.size() > kMaxCorners) {
    return Invalid(field, " has ", corners.size(), " corners; it needs 3 to ", kMaxCorners);
  }
  Outline outline;
  for (const auto& [x, z] : corners) {
    const std::string corner = absl::StrCat(field, "[", outline.size(), "]");
    RETURN_IF_ERROR(CheckRange(corner + ".x", x, -kFarthest, kFarthest, "metres"));
    RETURN_IF_ERROR(CheckRange(corner + ".z", z, -kFarthest, kFarthest, "metres"));
    const Point at{ToMm(x), ToMm(z)};
    if (!outline.empty() && outline.back() == at) {
      return Invalid(corner, " is the same as the corner before it; leave one out");
    }
    outline.push_back(at);
  }
  // Some tools close a polygon by repeating its first corner.
  if (outline.front() == outline.back()) outline.pop_back();
  if (IsSimple(outline)) return outline;
  return Invalid(field, " crosses itself; list the corners in order around the room");
}

absl::StatusOr<RoomPlan> CheckRoom(const StatedRoom& room) {
  RoomPlan plan;
  RETURN_IF_ERROR(CheckFloor(room, plan));
  if (room.height != 0) {
    RETURN_IF_ERROR(CheckRange("room.height", room.height, kShortest, kFarthest, "metres"));
    plan.height = ToMm(room.height);
  }
  if (room.doors.size() + room.windows.size() > kMaxOpenings) {
    return Invalid("room has more than the limit of ", kMaxOpenings, " doors and windows");
  }
  for (const bool is_door : {true, false}) {
    std::vector<OpeningPlan>& read = is_door ? plan.doors : plan.windows;
    for (const StatedOpening& opening : is_door ? room.doors : room.windows) {
      const std::string field =
          absl::StrCat(is_door ? "room.doors[" : "room.windows[", read.size(), "]");
      ASSIGN_OR_RETURN(const OpeningPlan checked, CheckOpening(opening, is_door, plan, field));
      read.push_back(checked);
    }
  }
  RETURN_IF_ERROR(CheckStructure(room, plan));
  return plan;
}

}  // namespace diorama
