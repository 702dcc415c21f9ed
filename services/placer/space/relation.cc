#include "services/placer/space/relation.h"

#include <array>
#include <cmath>
#include <cstdlib>

#include "absl/strings/ascii.h"

namespace diorama::placer {
namespace {

constexpr std::array<std::string_view, 5> kPartNames = {"floor", "wall", "ceiling", "door",
                                                        "window"};
constexpr Mm kWallGap = 100;  // From the back of a thing that is next to a wall.
constexpr Mm kRounding = 3;   // How far sizes and tilted corners may be from the true ones.

constexpr Mm kMiddleOfThing = 250;  // From centre to centre.
constexpr Mm kMiddleOfRoom = 700;
constexpr double kMiddleShare = 0.18;  // Of a larger room's side.
constexpr Mm kCornerGap = 750;         // Enough for a nightstand between a bed and the wall.
constexpr Mm kAskedInFrontGap = 4000;  // A television is in front of a sofa from across a room.
constexpr Mm kAroundGap = 1000;
constexpr Mm kApart = 500;         // The least between things across from each other.
constexpr Mm kAtOpening = 250;     // From what is under or over one.
constexpr Mm kAbreastSlack = 100;  // Thin things are abreast with so much between their depths.
constexpr Mm kRim = 4;             // The least by which a container rises around what is in it.

bool IsWithin(const Body& a, const Body& b, Mm gap) { return SquaredGap(a, b) <= Squared(gap); }

// On any of its surfaces.
bool RestsOn(const Body& subject, const Body& object) {
  return subject.box.low > object.box.low && subject.box.low <= object.box.high + kTouch &&
         object.outline().Contains(object.pose.ToLocal(subject.pose.at));
}

// Whether the subject is off that side of the object, or on that part of its top. Sides are turns
// from the object's front, so 1 is the right of someone who looks at it.
bool IsAtSide(const Body& subject, int side, const Body& object) {
  const Mm out = Turned(object.pose.ToLocal(subject.pose.at), -side).z;
  const Mm extent = ExtentToward(object.size, side);
  if (RestsOn(subject, object)) return out > extent / 4;
  const Rect seen = Turned(SeenFrom(object.pose, subject), -side);
  const Mm half = LengthOfSide(object.size, side) / 2 + (side % 2 == 1 ? kAbreastSlack : 0);
  return out > extent && seen.x0 < half && seen.x1 > -half;
}

bool IsAtSides(const Body& subject, bool long_ones, const Body& object) {
  const int side = (object.size.width >= object.size.depth) == long_ones ? 0 : 1;
  return IsAtSide(subject, side, object) || IsAtSide(subject, side + 2, object);
}

// Some of the object is within about 11° of straight ahead.
bool LooksAt(const Body& subject, const Body& object) {
  const Rect seen = SeenFrom(subject.pose, object);
  return seen.centre().z > 0 && 5 * std::max(seen.x0, -seen.x1) <= seen.centre().z;
}

bool IsAtOpening(const Body& subject, Label label, const Body& opening, const Room& room) {
  const Rect seen = SeenFrom(opening.pose, subject);
  const bool in_line = 2 * std::abs(seen.centre().x) <= std::max(seen.width(), opening.size.width);
  switch (label) {
    case Label::kUnder:
      return in_line && IsWithin(subject, opening, kAtOpening) &&
             subject.box.low < opening.box.low + opening.size.height / 4;
    case Label::kAbove:
      return in_line && IsWithin(subject, opening, kAtOpening) &&
             subject.box.high > opening.box.high;
    case Label::kInFrontOf:
      return in_line && IsWithin(subject, opening, kNearGap);
    case Label::kLeftOf:
    case Label::kRightOf:
      return Holds(subject, label, opening, room) && IsWithin(subject, opening, kNextToGap);
    case Label::kNear:
      return IsWithin(subject, opening, kNearGap - kRounding);
    case Label::kFaces:
      return LooksAt(subject, opening);
    case Label::kAcrossFrom:
      return 2 * seen.centre().z > opening.pose.ToLocal(room.bounds()).z1 &&
             2 * std::max(seen.x0, -seen.x1) <= seen.centre().z;
    default:
      return IsWithin(subject, opening, kNextToGap);
  }
}

int64_t SquaredGapToWall(const Body& subject, const Wall& wall) {
  return SquaredGap(SeenFrom(wall.frame, subject), Rect{0, 0, wall.length, 0});
}

bool IsAtWall(const Body& subject, Label label, const Wall& wall, const Room& room) {
  const Rect seen = SeenFrom(wall.frame, subject);
  const int turn = (subject.pose.turn - wall.frame.turn) & 3;
  if (label == Label::kNear) return SquaredGapToWall(subject, wall) <= Squared(kNearGap);
  if (label == Label::kFaces) return turn == 2;
  if (label == Label::kAcrossFrom) {
    return 2 * seen.centre().z > wall.frame.ToLocal(room.bounds()).z1;
  }
  const bool backs = turn == 0 && SquaredGapToWall(subject, wall) <= Squared(kWallGap);
  return backs && (label != Label::kInMiddleOf ||
                   std::abs(seen.centre().x - wall.length / 2) <= kMiddleOfThing);
}

bool Faces(const Body& subject, const Body& object) {
  const Point centre = subject.pose.ToLocal(object.pose.at);
  if (centre.z >= std::abs(centre.x)) return true;
  const Rect seen = SeenFrom(subject.pose, object);
  // The bounds of a thing at an angle may cross the line of sight behind the subject.
  const bool is_ahead =
      subject.pose.tilt == object.pose.tilt ? centre.z > 0 : seen.z0 > -subject.size.depth / 2;
  return is_ahead && seen.x0 <= -kRounding && seen.x1 >= kRounding;
}

// `direction` is 1 for before the object and -1 for behind it.
bool IsInLine(const Body& subject, int direction, const Body& object, Mm gap = kInFrontGap) {
  if (object.pose.ToLocal(subject.pose.at).z * direction <= object.size.depth / 2) return false;
  const Rect seen = SeenFrom(object.pose, subject);
  const Mm half = object.size.width / 2 - kRounding;
  return seen.x0 < half && seen.x1 > -half && IsWithin(subject, object, gap);
}

bool HoldsWithOpenings(const Body& subject, Label label, const std::vector<Opening>& openings,
                       const Room& room) {
  const auto holds = [&](const Opening& opening) {
    const bool meaningful = label == Label::kFaces || label == Label::kFarFrom;
    return Holds(subject, meaningful ? label : Label::kNextTo, opening.body, room);
  };
  return label == Label::kFarFrom ? std::ranges::all_of(openings, holds)
                                  : std::ranges::any_of(openings, holds);
}

bool HoldsWithWall(const Body& subject, Label label, const Room& room) {
  const auto wall_within = [&](const Rect& rect, Mm gap) {
    return std::ranges::any_of(room.walls(), [&](const Wall& wall) {
      return SquaredGap(wall.line, rect) <= Squared(gap) &&
             (wall.frame.tilt == 0 || wall.frame.ToLocal(rect).z0 <= gap);
    });
  };
  if (label == Label::kFarFrom) return !wall_within(subject.box.rect, kNextToGap);
  if (label == Label::kFaces) {
    const Point ahead = subject.pose.ToRoom(Point{0, subject.size.depth / 2 + kInFrontGap});
    return wall_within(Rect::Between(subject.pose.at, ahead), 0);
  }
  return std::ranges::all_of(std::array{-1, 0, 1}, [&](int side) {
    const Point back =
        subject.pose.ToRoom(Point{side * subject.size.width / 2, -subject.size.depth / 2});
    return wall_within(Rect::Between(back, back), kWallGap);
  });
}

}  // namespace

std::optional<int> ParseRoomPart(std::string_view text) {
  const auto same = [](unsigned char typed, char name) {
    return absl::ascii_tolower(typed) == name;
  };
  for (int part = kFloor; part >= kWindow; --part) {
    if (std::ranges::equal(text, NameOfRoomPart(part), same)) return part;
  }
  return std::nullopt;
}

std::string_view NameOfRoomPart(int part) { return kPartNames[kFloor - part]; }

bool Holds(const Body& subject, Label label, const Body& object, const Room& room) {
  switch (label) {
    case Label::kOnTop:
      return std::abs(subject.box.low - object.box.high) <= kTouch &&
             5 * SharedArea(subject, object) > 3 * subject.size.footprint();
    case Label::kUnder:
      return Holds(object, Label::kAbove, subject, room);
    case Label::kAbove:
      // A little over the third, as sizes were rounded.
      return subject.box.high > object.box.high &&
             14 * SharedArea(subject, object) >=
                 5 * std::min(subject.size.footprint(), object.size.footprint());
    case Label::kNextTo:
      return SquaredGap(subject, object) <= Squared(kNextToGap);
    case Label::kInFrontOf:
      return IsInLine(subject, 1, object);
    case Label::kBehind:
      return IsInLine(subject, -1, object);
    case Label::kFarFrom:
      return SquaredGap(subject, object) >= Squared(FarGap(room));
    case Label::kFaces:
      return Faces(subject, object);
    case Label::kLeftOf:
    case Label::kRightOf:
      return IsAtSide(subject, label == Label::kLeftOf ? 3 : 1, object) &&
             IsWithin(subject, object, kNearGap);
    case Label::kNear:
      return IsWithin(subject, object, kNearGap);
    case Label::kAcrossFrom:
      return !IsWithin(subject, object, kApart) &&
             (LooksAt(subject, object) || LooksAt(object, subject));
    case Label::kAround:
      return IsWithin(subject, object, kAroundGap);
    case Label::kInside:
      return RestsOn(subject, object) && subject.box.low <= object.box.high - kRim;
    case Label::kStackedOn:
      return subject.box.low > object.box.low &&
             object.outline().Contains(object.pose.ToLocal(subject.pose.at));
    case Label::kInRowWith:
      return subject.pose.turn == object.pose.turn &&
             IsAtSide(subject, 1, object) != IsAtSide(subject, 3, object);
    case Label::kAtLongSide:
    case Label::kAtShortSide:
      return IsAtSides(subject, label == Label::kAtLongSide, object) &&
             IsWithin(subject, object, kNextToGap);
    case Label::kInMiddleOf:
      return Distance(subject.pose.at, object.pose.at) <= kMiddleOfThing;
    case Label::kInCorner:
      return IsAtSides(subject, true, object) && IsAtSides(subject, false, object);
    default:
      return true;
  }
}

bool Holds(const Body& subject, Label label, int room_part, const Room& room) {
  if (label == Label::kNoRelation) return true;
  switch (room_part) {
    case kFloor:
      return (subject.box.low <= kTouch) == (label == Label::kOnTop);
    case kCeiling:
      return label == Label::kUnder || subject.box.high >= room.height() - kTouch;
    case kDoor:
      return HoldsWithOpenings(subject, label, room.doors(), room);
    case kWindow:
      return HoldsWithOpenings(subject, label, room.windows(), room);
    default:
      return HoldsWithWall(subject, label, room);
  }
}

bool HoldsAsAsked(const Body& subject, Label label, const Body& object, const Room& room) {
  const Mm rise =
      std::max({subject.box.low - object.box.high, object.box.low - subject.box.high, 0});
  switch (label) {
    case Label::kFaces:
      return LooksAt(subject, object);
    case Label::kNextTo:
      return SquaredGap(subject, object) + Squared(rise) <= Squared(kNextToGap) &&
             !RestsOn(subject, object);
    case Label::kInFrontOf:
    case Label::kBehind:
      if (RestsOn(subject, object)) {
        return IsAtSide(subject, label == Label::kBehind ? 2 : 0, object);
      }
      // A picture behind a sofa hangs over its back.
      if (label == Label::kBehind && Holds(subject, Label::kAbove, object, room)) {
        return object.pose.ToLocal(subject.pose.at).z < -object.size.depth / 4;
      }
      return IsInLine(subject, label == Label::kBehind ? -1 : 1, object, kAskedInFrontGap);
    default:
      break;
  }
  return Holds(subject, label, object, room);
}

bool HoldsAsAsked(const Body& subject, Label label, int room_part, std::optional<Side> wall,
                  const Room& room) {
  if (label == Label::kNoRelation) return true;
  if (label == Label::kInCorner) return SquaredGapToCorner(subject, room) <= Squared(kCornerGap);
  if (room_part <= kDoor) {
    const std::vector<Opening>& openings = room_part == kDoor ? room.doors() : room.windows();
    const auto is_away = [&](const Opening& it) { return !IsWithin(subject, it.body, kNearGap); };
    const auto is_at = [&](const Opening& it) {
      return IsAtOpening(subject, label, it.body, room);
    };
    if (label == Label::kFarFrom || label == Label::kAcrossFrom) {
      if (!std::ranges::all_of(openings, is_away)) return false;
      if (label == Label::kFarFrom) return Holds(subject, label, room_part, room);
    }
    return std::ranges::any_of(openings, is_at);
  }
  if (room_part != kWall) {
    if (label != Label::kInMiddleOf) return Holds(subject, label, room_part, room);
    const double reach = kMiddleShare * std::sqrt(static_cast<double>(room.bounds().area()));
    return Distance(subject.pose.at, MiddleOf(room)) <=
           std::max<double>(kMiddleOfRoom, room.voids().empty() ? reach : 0);
  }
  if (!wall && label <= Label::kFaces) return HoldsWithWall(subject, label, room);
  const Label sought = label == Label::kFarFrom ? Label::kNear : label;
  return std::ranges::any_of(room.walls(), [&](const Wall& it) {
           return (!wall || it.frame.turn == Inward(*wall)) && IsAtWall(subject, sought, it, room);
         }) == (sought == label);
}

Point MiddleOf(const Room& room) {
  if (room.voids().empty()) return room.bounds().centre();
  double area = 0;
  double x = 0;
  double z = 0;
  for (const Wall& wall : room.walls()) {
    const Point from = wall.frame.at;
    const Point to = wall.frame.ToRoom(Point{wall.length, 0});
    const double cross = 1.0 * from.x * to.z - 1.0 * to.x * from.z;
    area += cross;
    x += (from.x + to.x) * cross;
    z += (from.z + to.z) * cross;
  }
  return {static_cast<Mm>(x / (3 * area)), static_cast<Mm>(z / (3 * area))};
}

int64_t SquaredGapToCorner(const Body& body, const Room& room) {
  int64_t least = INT64_MAX;
  const Wall* before = &room.walls().back();
  for (const Wall& wall : room.walls()) {
    // The walls meet at less than about 140°.
    if (5 * wall.frame.ToLocal(before->frame.at).z > 3 * before->length) {
      least = std::min(least, SquaredGap(body, wall.frame.at));
    }
    before = &wall;
  }
  if (least < INT64_MAX) return least;
  for (const Wall& wall : room.walls()) least = std::min(least, SquaredGapToWall(body, wall));
  return least;
}

}  // namespace diorama::placer
