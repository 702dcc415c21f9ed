// Facts left open: GME's superposition (Robertson and Young, 2015). A moment is played in one
// possibility, and keeps the others in which the player would have seen the same facts and events,
// and had the same choices.
//
// Another possibility has the same history, without the unseen steps that cannot be taken there,
// that would be noticed there, or that nobody there has anything to gain by.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "services/mediator/mediation/moment.h"

namespace diorama::mediation {

// Takes `event` in each of `others`, and drops those that it rules out. `view` is after it.
void FollowInEach(const System& system, const Event& event, const View& view,
                  std::vector<Possibility>& others);

// Drops the possibilities in which the player would have other choices now.
void KeepThoseThatOfferTheSame(Moment& now);

// Sets `now.others` to those of `numbers`, which rise, that fit its history.
void ListOthers(Moment& now, const std::vector<int>& numbers);

// The numbers of the assumed possibility and the others, rising.
std::vector<int> StillPossible(const Moment& now);

// The history of the possibility `number`, and its state, if every step of it is found to have a
// motive there. What that takes is added to `work`.
struct Past {
  std::vector<ActionId> history;
  State state;
};
std::optional<Past> PastOf(const Moment& now, int number, int64_t budget, int64_t& work);

// Goes on in the possibility `number`. The plan is left as it is.
void Assume(Moment& now, int number, Past past);

}  // namespace diorama::mediation
