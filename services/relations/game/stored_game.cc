#include "services/relations/game/stored_game.h"

#include <algorithm>
#include <utility>

#include "platform/blobs/content_hash.h"
#include "services/relations/game/rules/turns.h"

namespace diorama::relations::game {
namespace {

constexpr Millis kGameLifetime = std::chrono::hours(24);  // From its last turn.
constexpr std::array kPaceParts = {&Pace::wait,   &Pace::intro, &Pace::round,
                                   &Pace::reveal, &Pace::coins, &Pace::patience};

std::string GameKey(const std::string& id) { return "heartesp/game/" + id; }

Label StoredLabel(const std::string& name) {
  return facts::ParseLabel(name).value_or(Label::kNoRelation);
}

bool IsWhole(const v1::StoredGame& game) {
  const auto has_two_moves = [](const auto& round) { return round.moves_size() == 2; };
  return game.pace_size() == std::ssize(kPaceParts) && game.seats_size() == 2 &&
         game.round() >= 0 && game.round() < game.rounds_size() && game.phase() >= 0 &&
         game.phase() <= static_cast<int>(Phase::kOver) &&
         std::ranges::all_of(game.rounds(), has_two_moves);
}

// The game says when its wait is over. This only clears the key away.
constexpr Millis kKeyLifetime = std::chrono::hours(24);

std::string RoomKey(const std::string& place) { return "heartesp/waiting/" + ContentHash(place); }

}  // namespace

v1::StoredAnswer ToStored(const Answer& answer) {
  v1::StoredAnswer stored;
  stored.set_label(NameOf(answer.label));
  stored.set_delay(answer.delay.count());
  stored.set_source(static_cast<int>(answer.source));
  stored.set_author(answer.author);
  return stored;
}

Answer FromStored(const v1::StoredAnswer& answer) {
  return {StoredLabel(answer.label()), Millis(answer.delay()), static_cast<Source>(answer.source()),
          answer.author()};
}

absl::StatusOr<std::optional<Game>> ReadGame(Transaction& transaction, const std::string& id) {
  if (!IsContentHash(id)) return std::nullopt;  // An id has the same form.
  ASSIGN_OR_RETURN(const auto stored, transaction.Read<v1::StoredGame>(GameKey(id)));
  if (!IsWhole(stored)) return std::nullopt;
  Game game{.id = id,
            .place = stored.place(),
            .seed = stored.seed(),
            .phase = static_cast<Phase>(stored.phase()),
            .round = stored.round(),
            .since = Millis(stored.since()),
            .now = Millis(stored.now()),
            .epoch = Millis(stored.epoch())};
  for (int i = 0; i < stored.pace_size(); ++i) game.pace.*kPaceParts[i] = Millis(stored.pace(i));
  for (const int i : kSeats) {
    const v1::StoredGame::Seat& seat = stored.seats(i);
    game.seats[i] = {seat.player(), Millis(seat.seen()), seat.present(), seat.quit(),
                     seat.ranked()};
  }
  for (const v1::StoredGame::Round& kept : stored.rounds()) {
    Round round{kept.subject(), kept.object(), StoredLabel(kept.prior()),
                FromStored(kept.stand_in())};
    for (const int i : kSeats) {
      if (kept.moves(i).has_answer()) round.moves[i].answer = FromStored(kept.moves(i).answer());
      round.moves[i].coins = kept.moves(i).coins();
    }
    game.rounds.push_back(std::move(round));
  }
  return game;
}

void WriteGame(Transaction& transaction, const Game& game) {
  v1::StoredGame stored;
  stored.set_place(game.place);
  stored.set_seed(game.seed);
  stored.set_phase(static_cast<int>(game.phase));
  stored.set_round(game.round);
  stored.set_since(game.since.count());
  stored.set_now(game.now.count());
  stored.set_epoch(game.epoch.count());
  for (const auto part : kPaceParts) stored.add_pace((game.pace.*part).count());
  for (const Seat& seat : game.seats) {
    v1::StoredGame::Seat& kept = *stored.add_seats();
    kept.set_player(seat.player);
    kept.set_seen(seat.seen.count());
    kept.set_present(seat.present);
    kept.set_quit(seat.quit);
    kept.set_ranked(seat.ranked);
  }
  for (const Round& round : game.rounds) {
    v1::StoredGame::Round& kept = *stored.add_rounds();
    kept.set_subject(round.subject);
    kept.set_object(round.object);
    kept.set_prior(NameOf(round.prior));
    *kept.mutable_stand_in() = ToStored(round.stand_in);
    for (const Move& move : round.moves) {
      v1::StoredGame::Move& kept_move = *kept.add_moves();
      if (move.answer) *kept_move.mutable_answer() = ToStored(*move.answer);
      kept_move.set_coins(move.coins.to_ulong());
    }
  }
  transaction.change.Put(GameKey(game.id), Encode(std::move(stored)), kGameLifetime);
}

absl::StatusOr<std::optional<Game>> JoinWaitingGame(Transaction& transaction,
                                                    const std::string& place,
                                                    const std::string& player, Millis wall_time) {
  ASSIGN_OR_RETURN(const std::optional<std::string> id, transaction.ReadBytes(RoomKey(place)));
  ASSIGN_OR_RETURN(std::optional<Game> game, ReadGame(transaction, id.value_or("")));
  if (!game || !CanJoin(*game, player, wall_time)) return std::nullopt;
  Join(*game, player, wall_time);
  transaction.change.Delete(RoomKey(place));
  return game;
}

void PutInWaitingRoom(Transaction& transaction, const std::string& place, const Game& game) {
  transaction.change.Put(RoomKey(place), game.id, kKeyLifetime);
}

}  // namespace diorama::relations::game
