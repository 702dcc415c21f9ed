// A session in words, made from the story's own names. Each text is whole lines.
#pragma once

#include <string>

#include "diorama/v1/mediator.pb.h"

namespace diorama::cli {

// These four say only what the player can know. `before` is where the turn was taken.
std::string DescribeSurroundings(const v1::Session& session);
std::string DescribeInventory(const v1::Session& session);
std::string DescribeChoices(const v1::Session& session);
std::string DescribeTurn(const v1::Turn& turn, const v1::Session& before);

// For the author: the plan, and how the turn was classed and mediated.
std::string DescribePlan(const v1::Session& session);
std::string ExplainTurn(const v1::Turn& turn);

// The line that `play --json` prints.
std::string JsonLine(const v1::Session& session);

}  // namespace diorama::cli
