#pragma once

#include <optional>
#include <string_view>

#include "common/facts/relation_words.h"
#include "common/space/room.h"

namespace diorama::placer {

// What each label means, as docs/api.md states it.

using facts::Label;

// The parts of a room, as the object of a relation. Other objects are indices, from 0.
inline constexpr int kFloor = -1;
inline constexpr int kWall = -2;
inline constexpr int kCeiling = -3;
inline constexpr int kDoor = -4;
inline constexpr int kWindow = -5;
inline constexpr int kNone = -6;

inline constexpr Mm kNextToGap = 600;
inline constexpr Mm kNearGap = 1500;
inline constexpr Mm kInFrontGap = 2000;

// In any letter case.
std::optional<int> ParseRoomPart(std::string_view text);
std::string_view NameOfRoomPart(int part);

// Whether the label keeps its subject close to its object.
inline bool IsNear(Label label) { return label > Label::kOnTop && label <= Label::kBehind; }

// The same, among the labels of descriptions too, and for things that are side by side.
inline bool IsBeside(Label label) {
  return (label >= Label::kNextTo && label <= Label::kBehind) ||
         (label >= Label::kLeftOf && label <= Label::kAround && label != Label::kAcrossFrom) ||
         (label >= Label::kInRowWith && label <= Label::kAtShortSide);
}

// The centre of the floor's area.
Point MiddleOf(const Room& room);

// From the nearest corner. In a room that has none, such as a round one, from the wall.
int64_t SquaredGapToCorner(const Body& body, const Room& room);

inline Mm FarGap(const Room& room) { return (room.diagonal() + 3) / 4; }

bool Holds(const Body& subject, Label label, const Body& object, const Room& room);
bool Holds(const Body& subject, Label label, int room_part, const Room& room);

// The closer sense that a label has when someone asks for it in so many words.
bool HoldsAsAsked(const Body& subject, Label label, const Body& object, const Room& room);
bool HoldsAsAsked(const Body& subject, Label label, int room_part, std::optional<Side> wall,
                  const Room& room);

}  // namespace diorama::placer
