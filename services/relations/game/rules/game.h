// One game of HeartESP as plain data. turns.h changes it, and score.h reads it.
#pragma once

#include <array>
#include <bitset>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/facts/relation_words.h"

namespace diorama::relations::game {

using facts::Label;
using Millis = std::chrono::milliseconds;

inline constexpr int kRounds = 10;
inline constexpr int kLives = 4;
inline constexpr int kCoinsARound = 8;  // After each round: one for each of the keys 1 to 8.
inline constexpr std::array kSeats = {0, 1};

// How long each part of a game lasts. A game keeps the pace that it was dealt with.
struct Pace {
  Millis wait{8'000};  // For a second player.
  Millis intro{3'500};
  Millis round{15'000};
  Millis reveal{2'800};
  Millis coins{4'500};
  Millis patience{8'000};  // A player who is silent for this long has left.
};

enum class Source { kPlayer, kRecording, kPrior };

struct Answer {
  Label label = Label::kNoRelation;
  Millis delay{0};  // From the start of the round.
  Source source = Source::kPlayer;
  std::string author;  // A player's id; empty for a prior.
};

// What one seat did in one round.
struct Move {
  std::optional<Answer> answer;
  std::bitset<kCoinsARound> coins;
};

struct Round {
  std::string subject;
  std::string object;
  Label prior = Label::kNoRelation;  // What the starter facts suggest.
  // What a seat with nobody in it answers. Its author is neither player.
  Answer stand_in;
  std::array<Move, 2> moves;
};

struct Seat {
  std::string player;  // Empty if nobody came.
  Millis seen{0};
  bool present = false;  // Otherwise the stand-in plays, until the player is back.
  bool quit = false;     // The player will not be back.
  bool ranked = false;   // The game and its feathers are on the player's record.
};

enum class Phase { kWaiting, kIntro, kQuestion, kReveal, kCoins, kOver };

// Its times are on its own clock, which stands still while nobody can reach it.
struct Game {
  std::string id;
  std::string place;
  uint32_t seed = 0;
  Pace pace;
  std::array<Seat, 2> seats;
  std::vector<Round> rounds;

  Phase phase = Phase::kWaiting;
  int round = 0;    // An index into `rounds`.
  Millis since{0};  // When the phase began.
  Millis now{0};    // When it was last brought up to date.
  Millis epoch{0};  // The wall clock's time, less its own.
};

}  // namespace diorama::relations::game
