// Where each place's questions stand, kept in the store for whoever chooses the next ones.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "diorama/v1/crowd_record.pb.h"
#include "services/relations/consensus/judgement.h"
#include "services/relations/record/stored.h"

namespace diorama::relations {

// How far one question has got. It is closed if more votes are not needed, or would not be heeded.
using Standing = v1::StoredStanding::Question;

// Worded as the question is.
Claim LeadingClaim(const Standing& standing);

// How a standing names its last few voters.
uint32_t VoterMark(const std::string& player);

// One for each pair in a place's `verdicts`. `workers` are the tally's.
v1::StoredStanding StandingsOf(const std::vector<Verdict>& verdicts, const Numbering& workers);

inline std::string StandingsKey(const std::string& place) { return "crowd/standings/" + place; }

}  // namespace diorama::relations
