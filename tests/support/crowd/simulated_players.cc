#include "tests/support/crowd/simulated_players.h"

#include <cmath>

#include "services/relations/consensus/vote.h"

namespace diorama::relations {
namespace {

constexpr int kLabels = kCrowdLabels.size();

Answer AnyBut(Answer answer, Random& random) {
  return static_cast<Answer>((static_cast<int>(answer) + random.Between(1, kLabels - 1)) % kLabels);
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

Answer SimulatedPlayers::Ask(int player, const Claim& known) {
  if (player < clique_) {
    Random pact(0, known.subject + "/" + known.object);
    return AnyBut(known.answer, pact);
  }
  if (player < clique_ + spammers_) {
    return static_cast<Answer>(player % 2 == 0 ? random_.Below(kLabels)
                                               : Random(player, "habit").Below(kLabels));
  }
  if (random_.Chance(accuracy_[player])) return known.answer;
  if (random_.Chance(0.5)) return AnyBut(known.answer, random_);
  return known.answer == Answer::kNextTo ? Answer::kNoRelation : Answer::kNextTo;
}

}  // namespace diorama::relations
