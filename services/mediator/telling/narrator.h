// Tells a session to its player: the view, what each turn brought, and what typed words mean.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "diorama/v1/mediator.pb.h"
#include "services/mediator/mediation/mediator.h"
#include "services/mediator/planner/motives/reasons.h"
#include "services/mediator/telling/surroundings.h"

namespace diorama::telling {

using planner::ActionId;

// Of one moment. Its arguments must outlive it.
class Narrator {
 public:
  Narrator(const Script& script, const mediation::Moment& now);

  v1::PlayerView View() const;

  // Adds the texts to the message of `turn`, which led to this moment.
  void Tell(const mediation::Turn& turn, v1::Turn& message) const;

  // The steps that the player cannot take only because of a secret that they have not learnt. They
  // are offered beside those that can be taken, or the choices would give the secret away.
  std::vector<pddl::Step> WrongGuesses() const;
  // What the player is told on trying one.
  std::string Refusal(const pddl::Step& guess) const;

  // Those of this moment's other possibilities in which the player would have read the same, of
  // `turn`, which led here from `before`, and of what is around them now.
  std::vector<mediation::Possibility> OthersToldAlike(const mediation::Moment& before,
                                                      const mediation::Turn& turn) const;

  // Whether `action` would bring an ending that is lost.
  bool WouldLose(ActionId action) const;

  // Leaves only what the player may know.
  void Conceal(v1::Session& session) const;

  const Script& script() const { return script_; }
  const mediation::Moment& now() const { return now_; }
  const Surroundings& here() const { return here_; }

  // "take the key", "give the matches to Osk".
  std::string Infinitive(ActionId action) const;
  std::string Infinitive(pddl::Step step) const;
  // Where a step would take the player; empty if it does not move them.
  std::string Destination(ActionId action) const;

 private:
  std::string Told(const mediation::Event& event) const;
  std::string Consequences(const mediation::Event& event, const Surroundings& before,
                           const Surroundings& after, bool with_traits) const;
  std::string Failure(const pddl::Step& step) const;
  Names Announcements(const mediation::Turn& turn) const;
  // If `turn` had started from `state`.
  bool WouldTellAlike(const mediation::Turn& turn, planner::State state) const;
  bool IsPlayers(const pddl::Step& step) const;
  void AddChoices(v1::PlayerView& view) const;

  const Script& script_;
  const mediation::Moment& now_;
  const mediation::System& system_;
  Surroundings here_;
  planner::ReasonWriter phrases_;
};

// Leaves only what the player may know. It needs no moment, so it serves kept turns too.
void Conceal(v1::Turn& turn);

// What typed words come to: a step, a wait (kNoAction), or else an answer that takes no turn.
struct Meaning {
  std::optional<ActionId> action;
  v1::Answer answer;
};

// `it` is the object that "it" stands for, if the caller knows.
Meaning Interpret(const std::string& words, const std::string& it, const Narrator& narrator);

}  // namespace diorama::telling
