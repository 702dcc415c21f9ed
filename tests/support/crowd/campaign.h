#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "services/relations/crowd/curator.h"
#include "services/relations/handler.h"
#include "services/relations/question_source.h"
#include "tests/support/crowd/simulated_players.h"
#include "tests/support/crowd/world.h"

namespace diorama::relations {

// Simulated players teach a world's rooms to a Diorama whose starter facts are damaged. The store,
// the choice of questions, the curator and the pipeline are the product's own.
class Campaign {
 public:
  enum class Asking {
    kChosen,  // As the product does.
    kRandom,  // Any pair that is not yet settled, the smaller thing first.
    // The same, but a pair that has been asked about is asked again until it is settled.
    kRandomUntilSettled,
  };

  struct Plan {
    // Shares of the starter facts' lines about relations.
    double forgotten = 0.5;
    double mistaken = 0.1;
    Asking asking = Asking::kChosen;
    CrowdMix mix;
    Settings settings;
    uint64_t seed = 1;
  };

  struct Precision {
    int accepted = 0;
    int right = 0;
    // The same without no_relation, which is the answer for most pairs.
    int relating = 0;
    int relating_right = 0;
  };

  Campaign(World& world, const Plan& plan);

  // Plays on in games of ten until each room has had `rounds`.
  void PlayUntil(int rounds);

  double Score() { return world_.Score(*relations_, census_->version); }
  Precision Check() const;

 private:
  std::vector<Question> RandomQuestions(const World::Room& room);
  void PlayGame(const World::Room& room, Change& change);

  World& world_;
  const Plan plan_;
  ScratchFolder home_;
  const Environment environment_;
  const facts::Facts facts_;
  const QuestionSource source_;
  Curator curator_;
  std::unique_ptr<Handler> relations_;
  SimulatedPlayers players_;
  Random random_;
  std::shared_ptr<const Census> census_;
  int rounds_ = 0;
};

}  // namespace diorama::relations
