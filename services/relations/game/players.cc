#include "services/relations/game/players.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "common/random.h"
#include "platform/rpc/call.h"
#include "services/relations/game/rules/nickname.h"
#include "services/relations/game/rules/score.h"
#include "services/relations/record/curation.h"

namespace diorama::relations::game {
namespace {

// From the last game; as long as browsers keep a cookie.
constexpr Millis kPlayerLifetime = std::chrono::days(400);
constexpr Millis kHour = std::chrono::hours(1);
constexpr size_t kPlayersPerRead = 1000;

using Standing = v1::StoredLeaderboard::Standing;

constexpr int kStandingsShown = 10;
constexpr int kStandingsKept = 50;  // So that the board stays full when players are excluded.
constexpr char kAllTimeKey[] = "heartesp/leaderboard";
constexpr Millis kDay = std::chrono::days(1);

std::string PlayerKey(const std::string& player) { return "heartesp/player/" + player; }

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

absl::StatusOr<v1::StoredPlayer> ReadPlayer(Transaction& transaction, const std::string& player) {
  ASSIGN_OR_RETURN(auto record, transaction.Read<v1::StoredPlayer>(PlayerKey(player)));
  if (record.nickname().empty()) record.set_nickname(MakeUpNickname(Random(0, player).Next()));
  return record;
}

void WritePlayer(Transaction& transaction, const std::string& player, v1::StoredPlayer record) {
  transaction.change.Put(PlayerKey(player), Encode(std::move(record)), kPlayerLifetime);
}

absl::StatusOr<std::vector<std::string>> ReadNicknames(Store& store,
                                                       const std::vector<std::string>& players) {
  std::vector<std::string> nicknames;
  while (nicknames.size() < players.size()) {
    std::vector<std::string> keys;
    for (size_t i = nicknames.size(); i < players.size() && keys.size() < kPlayersPerRead; ++i) {
      keys.push_back(PlayerKey(players[i]));
    }
    ASSIGN_OR_RETURN(const Store::Values records, store.GetMany(keys));
    for (const std::optional<std::string>& bytes : records) {
      ASSIGN_OR_RETURN(const auto record, DecodeStored<v1::StoredPlayer>(bytes));
      nicknames.push_back(record.nickname());
    }
  }
  return nicknames;
}

v1::Player ToMessage(const v1::StoredPlayer& record) {
  v1::Player player;
  player.set_nickname(record.nickname());
  player.set_game(record.game());
  player.set_games(record.games());
  player.set_spells_broken(record.spells_broken());
  player.set_feathers(record.feathers());
  player.set_best_points(record.best_points());
  player.set_best_streak(record.best_streak());
  return player;
}

// The generic cell rate algorithm: the store holds the time by which the client's debt is paid.
absl::Status AdmitNewPlayer(Transaction& transaction, const std::string& client, int per_hour,
                            Millis wall_time) {
  const std::string key = "heartesp/newcomers/" + client;
  ASSIGN_OR_RETURN(const std::optional<std::string> stored, transaction.ReadBytes(key));
  int64_t paid_by = 0;
  if (!stored || !absl::SimpleAtoi(*stored, &paid_by)) paid_by = 0;
  const Millis debt = std::max(Millis(paid_by) - wall_time, Millis(0)) + kHour / per_hour;
  if (debt > kHour) {
    return BusyError(absl::StrCat("over ", per_hour,
                                  " new players an hour have come from your address; try later"),
                     debt - kHour);
  }
  transaction.change.Put(key, absl::StrCat((wall_time + debt).count()), kHour);
  return absl::OkStatus();
}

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
