#pragma once

#include <array>
#include <string>
#include <vector>

#include "common/random.h"
#include "services/relations/consensus/claim.h"

namespace diorama::relations {

struct CrowdMix {
  int players = 200;
  // Shares of the players. Half of the spammers pick any label, and half always the same one.
  double spammers = 0;
  // They have agreed on one wrong answer to every question, and come in pairs, to be partners.
  double clique = 0;
};

// The rest are right 70 to 95 times in 100. Half of their mistakes are the same tempting answer.
class SimulatedPlayers {
 public:
  SimulatedPlayers(const CrowdMix& mix, uint64_t seed);

  // Two who play a game together.
  std::array<int, 2> NextPair();

  static std::string IdOf(int player) { return "player " + std::to_string(player); }

  // One of the eight labels. `known` is what someone who knows would say.
  Label Ask(int player, const Claim& known);

 private:
  Random random_;
  int clique_;    // The first so many players.
  int spammers_;  // Those after them.
  std::vector<double> accuracy_;
};

}  // namespace diorama::relations
