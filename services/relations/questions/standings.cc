#include "services/relations/questions/standings.h"

#include <algorithm>
#include <cmath>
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

Claim LeadingClaim(const Standing& standing) {
  const auto answer = static_cast<Label>(std::clamp(standing.answer(), 0, kAnswers - 1));
  return {standing.subject(), answer, standing.object()};
}

v1::StoredStanding StandingsOf(const std::vector<Verdict>& verdicts, const Numbering& workers) {
  v1::StoredStanding standings;
  Standing* standing = nullptr;
  for (const Verdict& verdict : verdicts) {
    if (standing == nullptr || LeadingClaim(*standing).pair() != verdict.claim.pair()) {
      standing = standings.add_questions();
      standing->set_subject(verdict.claim.subject);
      standing->set_object(verdict.claim.object);
      standing->set_answer(static_cast<int>(verdict.claim.label));
      // Coarse, so that votes elsewhere seldom make this place be written again.
      standing->set_percent(10 * static_cast<int>(std::lround(verdict.confidence * 10)));
      standing->set_votes(static_cast<int>(verdict.voters.size()));
      standing->set_closed(verdict.state == State::kVetoed);
      const std::span<const int32_t> voters = verdict.voters;
      for (const int32_t voter : voters.last(std::min(voters.size(), kVotersRemembered))) {
        standing->add_voters(VoterMark(workers[voter]));
      }
    }
    // Players are tested on what they have settled, though it may still wait for an operator.
    if (verdict.state == State::kAccepted ||
        (verdict.state == State::kHeld && !standing->accepted())) {
      standing->set_answer(static_cast<int>(verdict.claim.label));
      standing->set_closed(true);
      standing->set_accepted(true);
    }
  }
  return standings;
}

}  // namespace diorama::relations
