#include "services/relations/game/leaderboard.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "services/relations/game/players.h"
#include "services/relations/game/rules/score.h"
#include "services/relations/record/exclusions.h"

namespace diorama::relations::game {
namespace {

using Standing = v1::StoredLeaderboard::Standing;

constexpr int kStandingsShown = 10;
constexpr int kStandingsKept = 50;  // So that the board stays full when players are excluded.
constexpr char kAllTimeKey[] = "heartesp/leaderboard";
constexpr Millis kDay = std::chrono::days(1);

std::string DayKey(Millis wall_time) { return absl::StrCat(kAllTimeKey, "/", wall_time / kDay); }

// Of equal scores, the earlier stays ahead.
absl::Status Enter(Transaction& transaction, const std::string& key, const Standing& standing,
                   Millis lifetime) {
  ASSIGN_OR_RETURN(auto board, transaction.Read<v1::StoredLeaderboard>(key));
  auto& standings = *board.mutable_standings();
  const auto own = std::ranges::find(standings, standing.player(), &Standing::player);
  if (own != standings.end()) {
    if (own->points() >= standing.points()) return absl::OkStatus();
    standings.erase(own);
  }
  const auto rank = std::ranges::count_if(
      standings, [&](const Standing& other) { return other.points() >= standing.points(); });
  if (rank >= kStandingsKept) return absl::OkStatus();
  *standings.Add() = standing;
  for (int i = standings.size() - 1; i > rank; --i) standings.SwapElements(i, i - 1);
  if (standings.size() > kStandingsKept) standings.RemoveLast();
  transaction.change.Put(key, Encode(std::move(board)), lifetime);
  return absl::OkStatus();
}

absl::Status Show(Store& store, const std::string& key, const std::string& viewer,
                  google::protobuf::RepeatedPtrField<v1::Lobby::Standing>& shown) {
  ASSIGN_OR_RETURN(const auto board, ReadStored<v1::StoredLeaderboard>(store, key));
  if (board.standings().empty()) return absl::OkStatus();
  std::vector<std::string> keys;
  for (const Standing& standing : board.standings()) {
    keys.push_back(PlayerKey(standing.player()));
    keys.push_back(ExclusionKey(standing.player()));
  }
  ASSIGN_OR_RETURN(const Store::Values values, store.GetMany(keys));
  for (int i = 0; i < board.standings_size() && shown.size() < kStandingsShown; ++i) {
    if (!values[2 * i] || values[2 * i + 1]) continue;
    ASSIGN_OR_RETURN(const auto player, DecodeStored<v1::StoredPlayer>(values[2 * i]));
    const Standing& standing = board.standings(i);
    v1::Lobby::Standing& row = *shown.Add();
    row.set_nickname(player.nickname());
    row.set_points(standing.points());
    row.set_best_streak(standing.best_streak());
    row.set_place(standing.place());
    row.set_you(standing.player() == viewer);
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status RankGame(Transaction& transaction, Game& game, int seat, Millis wall_time) {
  const Score score = ScoreOf(game, seat);
  Standing standing;
  standing.set_player(game.seats[seat].player);
  standing.set_points(score.points);
  standing.set_best_streak(score.best_streak);
  standing.set_place(game.place);

  ASSIGN_OR_RETURN(v1::StoredPlayer record, ReadPlayer(transaction, standing.player()));
  if (!std::exchange(game.seats[seat].ranked, true)) {
    record.set_games(record.games() + 1);
    if (SpellIsBroken(game) && score.feathers > 0)
      record.set_spells_broken(record.spells_broken() + 1);
    record.set_feathers(record.feathers() + score.feathers);
  }
  record.set_best_points(std::max(record.best_points(), standing.points()));
  record.set_best_streak(std::max(record.best_streak(), score.best_streak));
  WritePlayer(transaction, standing.player(), std::move(record));

  if (standing.points() == 0) return absl::OkStatus();
  RETURN_IF_ERROR(Enter(transaction, DayKey(wall_time), standing, kDay));
  return Enter(transaction, kAllTimeKey, standing, {});
}

absl::StatusOr<v1::Lobby> ReadLeaderboards(Store& store, const std::string& viewer,
                                           Millis wall_time) {
  v1::Lobby lobby;
  RETURN_IF_ERROR(Show(store, DayKey(wall_time), viewer, *lobby.mutable_today()));
  RETURN_IF_ERROR(Show(store, kAllTimeKey, viewer, *lobby.mutable_all_time()));
  return lobby;
}

}  // namespace diorama::relations::game
