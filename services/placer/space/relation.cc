#include "services/placer/space/relation.h"

#include <array>
#include <cctype>
#include <cstdlib>

namespace diorama::placer {
namespace {

constexpr std::array<std::string_view, 5> kPartNames = {"floor", "wall", "ceiling", "door",
                                                        "window"};
constexpr Mm kWallGap = 100;  // From the back of a thing that is next to a wall.
constexpr Mm kRounding = 3;   // How far sizes and tilted corners may be from the true ones.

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
bool IsInLine(const Body& subject, int direction, const Body& object) {
  if (object.pose.ToLocal(subject.pose.at).z * direction <= object.size.depth / 2) return false;
  const Rect seen = SeenFrom(object.pose, subject);
  const Mm half = object.size.width / 2 - kRounding;
  return seen.x0 < half && seen.x1 > -half && SquaredGap(subject, object) <= Squared(kInFrontGap);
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
      return SquaredGap(wall.line, rect) <= Squared(gap);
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
  const auto same = [](unsigned char typed, char name) { return std::tolower(typed) == name; };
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

}  // namespace diorama::placer
