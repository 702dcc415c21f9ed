#include "services/relations/record/standings.h"

#include <algorithm>
#include <cmath>

#include "diorama/v1/crowd_record.pb.h"
#include "services/relations/record/stored.h"

namespace diorama::relations {

std::string EncodeStandings(const std::vector<Standing>& standings) {
  v1::StoredStanding stored;
  for (const Standing& standing : standings) {
    v1::StoredStanding::Question& question = *stored.add_questions();
    question.set_subject(standing.leading.subject);
    question.set_object(standing.leading.object);
    question.set_answer(static_cast<int>(standing.leading.answer));
    // Coarse, so that votes elsewhere seldom make this place be written again.
    question.set_percent(10 * static_cast<int>(std::lround(standing.confidence * 10)));
    question.set_votes(standing.votes);
    question.set_closed(standing.closed);
    question.set_accepted(standing.accepted);
    question.mutable_voters()->Add(standing.voters.begin(), standing.voters.end());
  }
  return Encode(std::move(stored));
}

absl::StatusOr<std::vector<Standing>> ReadStandings(Store& store, const std::string& place) {
  ASSIGN_OR_RETURN(const auto stored, ReadStored<v1::StoredStanding>(store, StandingsKey(place)));
  std::vector<Standing> standings;
  for (const v1::StoredStanding::Question& question : stored.questions()) {
    const auto answer = static_cast<Answer>(std::clamp(question.answer(), 0, kAnswers - 1));
    standings.push_back({.leading = {question.subject(), answer, question.object()},
                         .confidence = question.percent() / 100.0,
                         .votes = question.votes(),
                         .closed = question.closed(),
                         .accepted = question.accepted(),
                         .voters = {question.voters().begin(), question.voters().end()}});
  }
  return standings;
}

}  // namespace diorama::relations
