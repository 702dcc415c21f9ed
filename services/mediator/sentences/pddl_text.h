// A story's task as PDDL for a person to read, with the author's sentences as comments.
#pragma once

#include <string>

#include "services/mediator/sentences/lowering.h"

namespace diorama::sentences {

struct PddlText {
  std::string domain;
  std::string problem;
};

// With `all_true`, each of the alternatives that the story leaves open is stated as a fact.
PddlText WritePddl(const Story& story, const Lowered& lowered, const std::string& file,
                   bool all_true = false);

}  // namespace diorama::sentences
