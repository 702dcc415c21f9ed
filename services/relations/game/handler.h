#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/heartesp.pb.h"
#include "services/relations/game/rules/game.h"
#include "services/relations/game/signer.h"
#include "services/relations/question_source.h"
#include "services/relations/record/stored.h"

namespace diorama::relations::game {

struct Settings {
  Pace pace;
  // From one address. A school class shares one, so it is not lower.
  int new_players_an_hour = 40;
};

// The HeartEsp service of heartesp.proto. It keeps nothing but what is in the store, so any replica
// serves any turn. Thread-safe.
class Handler {
 public:
  using Questions = std::function<absl::StatusOr<std::vector<Question>>(const QuestionOrder&)>;
  using WallClock = std::function<Millis()>;  // Since 1970.

  Handler(std::shared_ptr<Store> store, const Settings& settings, Questions questions,
          WallClock clock);

  absl::StatusOr<v1::Lobby> GetLobby(const v1::GetLobbyRequest& request) const;
  absl::StatusOr<v1::Player> SignIn(const v1::SignInRequest& request) const;
  absl::StatusOr<v1::GameView> JoinGame(const v1::JoinGameRequest& request) const;
  absl::StatusOr<v1::GameView> GetGame(const v1::GameRequest& request) const;
  absl::StatusOr<v1::GameView> GiveAnswer(const v1::GiveAnswerRequest& request) const;
  absl::StatusOr<v1::GameView> CatchCoin(const v1::CatchCoinRequest& request) const;
  absl::StatusOr<v1::Player> QuitGame(const v1::GameRequest& request) const;

 private:
  // What a player does in a game that is up to date. False if it changed nothing.
  using Turn = std::function<absl::StatusOr<bool>(Transaction&, Game&, int seat)>;

  // The id of the token's player, or empty if it is nobody's.
  absl::StatusOr<std::string> KnownPlayer(const std::string& token) const;
  absl::StatusOr<Game> Deal(const std::string& player, const std::string& place) const;
  absl::StatusOr<v1::GameView> Play(const std::string& token, const std::string& id,
                                    const Turn& turn) const;

  std::shared_ptr<Store> store_;
  Settings settings_;
  Questions questions_;
  WallClock clock_;
  Signer signer_;
};

}  // namespace diorama::relations::game
