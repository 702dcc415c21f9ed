// The ways in which a room is left. Each goes over all of its things once.
#pragma once

#include <string>

#include "common/random.h"
#include "services/placer/condition/condition.h"
#include "services/placer/condition/shifter.h"

namespace diorama::placer {

// What becomes of one thing does not depend on which others there are.
inline Random DrawsFor(const Shifter& things, int piece, const char* pass) {
  return Random(things.problem().seed, things.piece(piece).id + pass);
}

// From `least` to `most`, either way.
inline double Swing(Random& random, double least, double most) {
  const double amount = random.Uniform(least, most);
  return random.Chance(0.5) ? amount : -amount;
}

// Up to `most` along each axis.
inline Point Scatter(Random& random, double most) {
  const auto reach = static_cast<Mm>(most);
  return {random.Between(-reach, reach), random.Between(-reach, reach)};
}

inline Mm LongestSide(const Size& size) { return std::max({size.width, size.height, size.depth}); }

inline bool IsBench(const Piece& piece) {
  const Size& size = piece.size;
  return size.width >= 800 && size.depth <= 500 && size.height >= 300 && size.height <= 560 &&
         !piece.traits.has_front;
}

// For each seat that tucks and each bench, the table that it is at. kNone for every other piece.
std::vector<int> TablesOf(const Shifter& things);

// Everyday use.
void ShiftTables(const Condition& condition, const std::vector<int>& tables, Shifter& things);
void ShiftSeats(const Condition& condition, const std::vector<int>& tables, Shifter& things);
void TurnLoneFurniture(const Condition& condition, const std::vector<int>& tables, Shifter& things);
void ShiftSmallThings(const Condition& condition, Shifter& things);

// Disorder.
void SkewRugs(const Condition& condition, Shifter& things);
void Topple(const Condition& condition, bool laden, Shifter& things);  // With a load, or without.
void Drag(const Condition& condition, Shifter& things);
void TakeDownPictures(const Condition& condition, Shifter& things);
void Strew(const Condition& condition, Shifter& things);

}  // namespace diorama::placer
