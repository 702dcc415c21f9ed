#include "services/relations/game/waiting_room.h"

#include "platform/blobs/content_hash.h"
#include "services/relations/game/rules/turns.h"
#include "services/relations/game/stored_game.h"

namespace diorama::relations::game {
namespace {

// The game says when its wait is over. This only clears the key away.
constexpr Millis kKeyLifetime = std::chrono::hours(24);

std::string RoomKey(const std::string& place) { return "heartesp/waiting/" + ContentHash(place); }

}  // namespace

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
