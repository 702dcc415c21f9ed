#include "tests/support/crowd/simulated_players.h"

#include <cmath>

namespace diorama::relations {
namespace {

Label AnyBut(Label answer, Random& random) {
  return static_cast<Label>((static_cast<int>(answer) + random.Between(1, kCrowdLabels - 1)) %
                            kCrowdLabels);
}

}  // namespace

SimulatedPlayers::SimulatedPlayers(const CrowdMix& mix, uint64_t seed)
    : random_(seed, "players"),
      clique_(static_cast<int>(std::lround(mix.players * mix.clique))),
      spammers_(static_cast<int>(std::lround(mix.players * mix.spammers))) {
  for (int i = 0; i < mix.players; ++i) accuracy_.push_back(random_.Uniform(0.7, 0.95));
}

std::array<int, 2> SimulatedPlayers::NextPair() {
  const int last = static_cast<int>(accuracy_.size()) - 1;
  const int first = random_.Between(0, last);
  for (;;) {
    const int second = first < clique_ ? random_.Below(clique_) : random_.Between(clique_, last);
    if (second != first) return {first, second};
  }
}

Label SimulatedPlayers::Ask(int player, const Claim& known) {
  if (player < clique_) {
    Random pact(0, known.subject + "/" + known.object);
    return AnyBut(known.label, pact);
  }
  if (player < clique_ + spammers_) {
    return static_cast<Label>(player % 2 == 0 ? random_.Below(kCrowdLabels)
                                              : Random(player, "habit").Below(kCrowdLabels));
  }
  if (random_.Chance(accuracy_[player])) return known.label;
  if (random_.Chance(0.5)) return AnyBut(known.label, random_);
  return known.label == Label::kNextTo ? Label::kNoRelation : Label::kNextTo;
}

}  // namespace diorama::relations
