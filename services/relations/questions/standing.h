#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "services/relations/consensus/judgement.h"

namespace diorama::relations {

// How far one question has got.
struct Standing {
  Claim leading;  // Worded as the question is.
  double confidence = 0;
  int votes = 0;
  bool closed = false;  // More votes are not needed, or would not be heeded.
  bool accepted = false;
  std::vector<uint32_t> voters;  // The last few, by VoterMark.
};

uint32_t VoterMark(const std::string& player);

// One for each pair in a place's `verdicts`. `workers` are the tally's.
std::vector<Standing> StandingsOf(const std::vector<Verdict>& verdicts, const Numbering& workers);

}  // namespace diorama::relations
