#pragma once

#include <vector>

#include "pipeline/world/room_floor.h"

namespace diorama::pipeline {

// The story's things that start in one location, by themselves or with a holder.
struct Company {
  std::vector<v1::StoryThing*> props;
  std::vector<v1::StoryThing*> characters;
};

// Makes a furnished location playable. Props that the placer put within reach stay there, and the
// others go on open floor, for which furniture gives way if it must. They then leave the scene for
// their own messages. The area gets its spawns and spots, and each character one of the spawns.
WalkMap SetOut(const Entrances& entrances, const Company& company, v1::Area& area);

}  // namespace diorama::pipeline
