#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <vector>

#include "services/relations/consensus/tally.h"
#include "services/relations/game/handler.h"
#include "tests/support/scratch_folder.h"

namespace diorama::relations::game {

// A HeartEsp service on a real store, with a clock that the test moves. Every game asks the same
// ten questions, whose prior is next_to. Each call is served by a new replica.
class Lake {
 public:
  // By default, on SQLite.
  explicit Lake(std::shared_ptr<Store> shared = nullptr);

  Handler Replica() const;

  // A player is their token. Those of these that return no status expect no error.
  std::string NewPlayer(const std::string& nickname = "") const;
  v1::GameView Join(const std::string& token, bool alone = false) const;
  v1::GameView Look(const std::string& token) const;
  // Answers the current round, unless another is named.
  absl::StatusOr<v1::GameView> Say(const std::string& token, const std::string& label,
                                   std::optional<int> round = {}) const;
  v1::GameView Catch(const std::string& token, int coin) const;
  void Quit(const std::string& token) const;
  v1::Lobby LobbyOf(const std::string& token) const;

  // Lets time pass while the pages of `tokens` stay open.
  void Pass(Millis time, const std::vector<std::string>& tokens);
  // The same until the first of them sees `phase`, or the end.
  v1::GameView Await(v1::GameView::Phase phase, const std::vector<std::string>& tokens);
  // A new game alone, with the same answer to every round, each after `delay`.
  v1::GameView PlayAlone(const std::string& token, const std::string& label, Millis delay = {});

  std::vector<Vote> Votes() const;

  ScratchFolder folder;
  std::shared_ptr<Store> store;
  Settings settings;
  std::atomic<Millis> now{std::chrono::days(20'000)};
};

}  // namespace diorama::relations::game
