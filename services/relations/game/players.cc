#include "services/relations/game/players.h"

#include <algorithm>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "common/random.h"
#include "platform/rpc/call.h"
#include "services/relations/game/rules/nickname.h"

namespace diorama::relations::game {
namespace {

// From the last game; as long as browsers keep a cookie.
constexpr Millis kPlayerLifetime = std::chrono::days(400);
constexpr Millis kHour = std::chrono::hours(1);
constexpr size_t kPlayersPerRead = 1000;

}  // namespace

std::string PlayerKey(const std::string& player) { return "heartesp/player/" + player; }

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

}  // namespace diorama::relations::game
