#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "common/facts/facts.h"

namespace diorama::expander {

// Which room holds some things, by what the facts say that each place has. Thread-safe.
class RoomGuesser {
 public:
  // `usual` are the likeliest rooms. `things` are names of `facts`, which must be the same at every
  // call. Empty if no place has any.
  std::string Guess(const facts::Facts& facts, const std::vector<std::string>& things,
                    const std::vector<std::string>& usual) const;

 private:
  struct Room {
    std::string name;
    double prior = 0;
    // Each thing that it has or that they bring, with all that it is a kind of, and how surely.
    std::map<std::string, double> has;
    std::string chief;  // The first that it has.
  };

  void Learn(const facts::Facts& facts) const;

  // Learnt at the first guess, since most prompts name their room.
  mutable std::once_flag learnt_;
  mutable std::vector<Room> rooms_;
};

}  // namespace diorama::expander
