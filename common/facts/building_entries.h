// Buildings are abstract places with names of their own, so that "castle" can be both a hall and
// the whole of one.
#pragma once

#include <string>

namespace diorama::facts {

inline constexpr char kWhole[] = "whole ";
// In a `room` line: the place that was asked for.
inline constexpr char kItself[] = "itself";
// What rooms may be counted `per`, beside another room.
inline constexpr char kStorey[] = "storey";

// The indices of Place::corridor.
enum AddedSpace { kCorridor, kStairwell, kCloset, kAddedSpaces };

// The place that holds the lines of `building: NAME`.
inline std::string BuildingEntry(const std::string& name) { return kWhole + name; }

// The place that holds that entry's `ROOM / KEY` lines.
inline std::string RoomEntry(const std::string& building_entry, const std::string& room) {
  return building_entry + " / " + room;
}

// The place that exists if that entry says `listed: no`, which its kinds do not inherit.
inline std::string UnlistedEntry(const std::string& building_entry) {
  return building_entry + " / unlisted";
}

}  // namespace diorama::facts
