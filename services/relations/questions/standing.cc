#include "services/relations/questions/standing.h"

#include <algorithm>
#include <span>

#include "common/random.h"

namespace diorama::relations {
namespace {

// Nearly every question is closed with fewer.
constexpr size_t kVotersRemembered = 16;

}  // namespace

uint32_t VoterMark(const std::string& player) {
  return static_cast<uint32_t>(Random(0, player).Next());
}

std::vector<Standing> StandingsOf(const std::vector<Verdict>& verdicts, const Numbering& workers) {
  std::vector<Standing> standings;
  for (const Verdict& verdict : verdicts) {
    if (standings.empty() || standings.back().leading.pair() != verdict.claim.pair()) {
      Standing& standing =
          standings.emplace_back(Standing{.leading = verdict.claim,
                                          .confidence = verdict.confidence,
                                          .votes = static_cast<int>(verdict.voters.size()),
                                          .closed = verdict.state == State::kVetoed});
      const std::span<const int32_t> voters = verdict.voters;
      for (const int32_t voter : voters.last(std::min(voters.size(), kVotersRemembered))) {
        standing.voters.push_back(VoterMark(workers[voter]));
      }
    }
    // Players are tested on what they have settled, though it may still wait for an operator.
    if (verdict.state == State::kAccepted ||
        (verdict.state == State::kHeld && !standings.back().accepted)) {
      standings.back().leading = verdict.claim;
      standings.back().closed = standings.back().accepted = true;
    }
  }
  return standings;
}

}  // namespace diorama::relations
