#include "services/relations/game/recordings.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/random.h"
#include "platform/blobs/content_hash.h"
#include "services/relations/game/stored_game.h"
#include "services/relations/record/curation.h"
#include "services/relations/record/vote_log.h"

namespace diorama::relations::game {
namespace {

constexpr int kRecordingsKept = 12;  // For each question.
constexpr Millis kRecordingLifetime = std::chrono::days(400);
// Shares of a round. A prior takes about as long as a person, and a recording made at a slower pace
// is still in time.
constexpr int kQuickestPriorPercent = 12;
constexpr int kSlowestPriorPercent = 36;
constexpr int kLatestPercent = 90;

std::string RecordingsKey(const Game& game, const Round& round) {
  return "heartesp/recordings/" +
         ContentHash(absl::StrCat(game.place, "\n", round.subject, "\n", round.object));
}

absl::StatusOr<std::optional<Answer>> ChooseRecording(Store& store, const Game& game,
                                                      v1::StoredRecordings recordings,
                                                      Random& random) {
  random.Shuffle(*recordings.mutable_answers());
  for (const v1::StoredAnswer& recording : recordings.answers()) {
    if (std::ranges::count(game.seats, recording.author(), &Seat::player) > 0) continue;
    ASSIGN_OR_RETURN(const auto excluded, store.Get(ExclusionKey(recording.author())));
    if (excluded) continue;
    Answer answer = FromStored(recording);
    answer.source = Source::kRecording;
    answer.delay = std::min(answer.delay, game.pace.round * kLatestPercent / 100);
    return answer;
  }
  return std::nullopt;
}

}  // namespace

absl::Status RecordAnswer(Transaction& transaction, const Game& game, int seat) {
  const Round& round = game.rounds[game.round];
  const Answer& answer = *round.moves[seat].answer;
  const std::optional<Answer>& reply = round.moves[1 - seat].answer;
  const Seat& other = game.seats[1 - seat];
  const std::string& expected = other.present ? other.player : round.stand_in.author;
  AppendVote(transaction.change, {.place = game.place,
                                  .subject = round.subject,
                                  .object = round.object,
                                  .worker = answer.author,
                                  .label = answer.label,
                                  .partner = reply ? reply->author : expected,
                                  .round = absl::StrCat(game.id, "/", game.round),
                                  .answer_ms = static_cast<int32_t>(answer.delay.count())});

  // Read outside the transaction: a race between games can lose a recording, which is better than
  // making them wait for each other.
  const std::string key = RecordingsKey(game, round);
  ASSIGN_OR_RETURN(const auto earlier, ReadStored<v1::StoredRecordings>(transaction.store, key));
  v1::StoredRecordings recordings;
  *recordings.add_answers() = ToStored(answer);
  for (const v1::StoredAnswer& recording : earlier.answers()) {
    if (recording.author() != answer.author && recordings.answers_size() < kRecordingsKept) {
      *recordings.add_answers() = recording;
    }
  }
  transaction.change.Put(key, Encode(std::move(recordings)), kRecordingLifetime);
  return absl::OkStatus();
}

absl::Status CastStandIns(Store& store, Game& game) {
  std::vector<std::string> keys;
  for (const Round& round : game.rounds) keys.push_back(RecordingsKey(game, round));
  ASSIGN_OR_RETURN(const Store::Values stored, store.GetMany(keys));
  Random random(game.seed, "stand-ins");
  for (size_t i = 0; i < stored.size(); ++i) {
    ASSIGN_OR_RETURN(auto recordings, DecodeStored<v1::StoredRecordings>(stored[i]));
    ASSIGN_OR_RETURN(const std::optional<Answer> recording,
                     ChooseRecording(store, game, std::move(recordings), random));
    const Millis delay =
        game.pace.round * random.Between(kQuickestPriorPercent, kSlowestPriorPercent) / 100;
    Round& round = game.rounds[i];
    round.stand_in = recording.value_or(Answer{round.prior, delay, Source::kPrior});
  }
  return absl::OkStatus();
}

}  // namespace diorama::relations::game
