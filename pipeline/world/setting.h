#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/level.pb.h"
#include "pipeline/world/workshop.h"

namespace diorama::pipeline {

// The id of a story's prop among a room's furniture, whose own ids never start so.
inline constexpr char kPropPrefix[] = "story:";

// What a location is to be: outdoors, or a room with what the expander says is in it.
struct Setting {
  const v1::Terrain* terrain = nullptr;
  v1::SceneRequest request;  // With the story's props as its objects. Outdoors, only its seed.
  v1::ExpandReply expansion;
  std::string note;
};

// Those that are meant for a story with these locations.
std::vector<v1::PlaceRule> PlaceRulesFor(const v1::Staging& staging, const v1::Level& level);

// By a rule for its type, its type as a place, a rule for its name, its name as a place, and last a
// plain room. `world` has its props and characters cast.
absl::StatusOr<Setting> ChooseSetting(const Workshop& workshop,
                                      const std::vector<v1::PlaceRule>& rules,
                                      const v1::LevelLocation& location, const v1::World& world);

// The floor that it needs, with its doors and the story's things.
v1::RoomOrder OrderRoom(const Setting& setting, const std::string& name, const v1::World& world);

}  // namespace diorama::pipeline
