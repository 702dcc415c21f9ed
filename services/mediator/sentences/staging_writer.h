// All that a story says beyond its PDDL: its words, and what its rooms and things look like.
#pragma once

#include "diorama/v1/writing.pb.h"
#include "services/mediator/sentences/lowering.h"

namespace diorama::sentences {

v1::Staging WriteStaging(Story& story, const Lowered& lowered);

// The rooms on a grid, as their directions have them. It serves a story with faults too.
v1::StoryMap DrawMap(const Story& story);

}  // namespace diorama::sentences
