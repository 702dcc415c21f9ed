// The mediation game tree to a depth, for the author to look at.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "services/mediator/mediation/mediator.h"

namespace diorama::mediation {

struct Exploration {
  struct Node {
    // As it was first reached. Other ways to the same state are merged into it.
    Moment moment;
    int depth = 0;
    // The move that first reached it; -1 for the root.
    int reached_by = -1;
  };
  struct Move {
    int from = 0;
    int to = 0;
    // kNoAction for waiting.
    ActionId action = kNoAction;
    Class action_class = Class::kConsistent;
    // Whether a plan exists after it, were nothing revised and nothing made to fail.
    Result unaided = Result::kSucceeded;
    // For an exceptional move, the policy that answered it, if any could.
    std::optional<Policy> answered_by;
    std::vector<ActionId> commands;
  };

  // Breadth first, from the root.
  std::vector<Node> nodes;
  std::vector<Move> moves;
  // Whether it stopped at the limit of nodes, short of the depth.
  bool truncated = false;
};

// Tries every move of the player's for `depth` turns. Goals and dead ends are leaves.
Exploration Explore(Mediator& mediator, const Moment& root, int depth, int max_nodes);

// Its size, and each move that kills the story with the shortest way to it and what saves it.
std::string Report(const Exploration& tree);

// In Graphviz's DOT.
std::string Draw(const Exploration& tree);

}  // namespace diorama::mediation
