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
inline constexpr Mm kInFrontGap = 2000;

// In any letter case.
std::optional<int> ParseRoomPart(std::string_view text);
std::string_view NameOfRoomPart(int part);

// Whether the label keeps its subject close to its object.
inline bool IsNear(Label label) { return label > Label::kOnTop && label <= Label::kBehind; }

inline Mm FarGap(const Room& room) { return (room.diagonal() + 3) / 4; }

bool Holds(const Body& subject, Label label, const Body& object, const Room& room);
bool Holds(const Body& subject, Label label, int room_part, const Room& room);

}  // namespace diorama::placer
