#include "services/relations/game/handler.h"

#include <utility>

#include "common/random.h"
#include "common/status.h"
#include "common/words.h"
#include "platform/store/random_id.h"
#include "services/relations/game/players.h"
#include "services/relations/game/recordings.h"
#include "services/relations/game/rules/nickname.h"
#include "services/relations/game/rules/score.h"
#include "services/relations/game/rules/turns.h"
#include "services/relations/game/stored_game.h"
#include "services/relations/game/view.h"

namespace diorama::relations::game {
namespace {

constexpr size_t kMaxPlaceBytes = 200;

// The game that `player` is in the middle of, if any.
absl::StatusOr<std::optional<Game>> Unfinished(Transaction& transaction, const std::string& player,
                                               const v1::StoredPlayer& record) {
  ASSIGN_OR_RETURN(std::optional<Game> game, ReadGame(transaction, record.game()));
  const std::optional<int> seat = game ? SeatOf(*game, player) : std::nullopt;
  if (seat && !IsOverFor(*game, *seat)) return game;
  return std::nullopt;
}

}  // namespace

Handler::Handler(std::shared_ptr<Store> store, const Settings& settings, Questions questions,
                 WallClock clock)
    : store_(std::move(store)),
      settings_(settings),
      questions_(std::move(questions)),
      clock_(std::move(clock)),
      signer_(*store_) {}

absl::StatusOr<v1::Lobby> Handler::GetLobby(const v1::GetLobbyRequest& request) const {
  ASSIGN_OR_RETURN(const std::string player, KnownPlayer(request.token()));
  ASSIGN_OR_RETURN(v1::Lobby lobby, ReadLeaderboards(*store_, player, clock_()));
  if (player.empty()) return lobby;
  Transaction reading{*store_, {}};
  ASSIGN_OR_RETURN(const v1::StoredPlayer record, ReadPlayer(reading, player));
  *lobby.mutable_player() = ToMessage(record);
  return lobby;
}

absl::StatusOr<v1::Player> Handler::SignIn(const v1::SignInRequest& request) const {
  ASSIGN_OR_RETURN(const std::string nickname, ReadNickname(request.nickname()));
  ASSIGN_OR_RETURN(std::string player, KnownPlayer(request.token()));
  const bool is_new = player.empty();
  if (is_new) player = RandomId();
  // So that the store holds no addresses.
  ASSIGN_OR_RETURN(const std::string client, signer_.Sign("client " + request.client()));
  v1::Player reply;
  const auto sign_in = [&](Transaction& transaction) -> absl::Status {
    if (is_new) {
      RETURN_IF_ERROR(AdmitNewPlayer(transaction, client, settings_.new_players_an_hour, clock_()));
    }
    ASSIGN_OR_RETURN(v1::StoredPlayer record, ReadPlayer(transaction, player));
    if (!nickname.empty()) record.set_nickname(nickname);
    reply = ToMessage(record);
    WritePlayer(transaction, player, std::move(record));
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(Transact(*store_, sign_in));
  ASSIGN_OR_RETURN(*reply.mutable_token(), signer_.TokenFor(player));
  return reply;
}

absl::StatusOr<v1::GameView> Handler::JoinGame(const v1::JoinGameRequest& request) const {
  ASSIGN_OR_RETURN(const std::string player, signer_.PlayerOf(request.token()));
  if (request.place().size() > kMaxPlaceBytes) {
    return Invalid("place: use at most ", kMaxPlaceBytes, " bytes");
  }
  const std::string place = NormalizeName(request.place());
  std::optional<Game> game;
  std::optional<Game> dealt;  // Kept between attempts, as dealing is the slow part.
  const auto find_seat = [&](Transaction& transaction) -> absl::Status {
    ASSIGN_OR_RETURN(v1::StoredPlayer record, ReadPlayer(transaction, player));
    ASSIGN_OR_RETURN(game, Unfinished(transaction, player, record));
    if (game) return absl::OkStatus();
    if (!request.alone()) {
      ASSIGN_OR_RETURN(game, JoinWaitingGame(transaction, place, player, clock_()));
    }
    if (!game) {
      if (!dealt) {
        ASSIGN_OR_RETURN(dealt, Deal(player, place));
      }
      game = dealt;
      Open(*game, player, clock_());
      if (!request.alone()) PutInWaitingRoom(transaction, place, *game);
    }
    RETURN_IF_ERROR(CastStandIns(*store_, *game));
    WriteGame(transaction, *game);
    record.set_game(game->id);
    WritePlayer(transaction, player, std::move(record));
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(Transact(*store_, find_seat));
  return Play(request.token(), game->id, [&](Transaction&, Game& joined, int) {
    return request.alone() && StopWaiting(joined);
  });
}

absl::StatusOr<v1::GameView> Handler::GetGame(const v1::GameRequest& request) const {
  return Play(request.token(), request.game(), [](Transaction&, Game&, int) { return false; });
}

absl::StatusOr<v1::GameView> Handler::GiveAnswer(const v1::GiveAnswerRequest& request) const {
  ASSIGN_OR_RETURN(const Label label, ReadCrowdLabel(request.label()));
  return Play(request.token(), request.game(),
              [&](Transaction& transaction, Game& game, int seat) -> absl::StatusOr<bool> {
                ASSIGN_OR_RETURN(const bool is_new,
                                 game::GiveAnswer(game, seat, request.round(), label));
                if (is_new) RETURN_IF_ERROR(RecordAnswer(transaction, game, seat));
                return is_new;
              });
}

absl::StatusOr<v1::GameView> Handler::CatchCoin(const v1::CatchCoinRequest& request) const {
  return Play(request.token(), request.game(), [&](Transaction&, Game& game, int seat) {
    return game::CatchCoin(game, seat, request.round(), request.coin());
  });
}

absl::StatusOr<v1::Player> Handler::QuitGame(const v1::GameRequest& request) const {
  ASSIGN_OR_RETURN(const std::string player, signer_.PlayerOf(request.token()));
  bool has_ending = false;
  const absl::Status left =
      Play(request.token(), request.game(), [&](Transaction&, Game& game, int seat) {
        has_ending = IsDecided(game);
        return Quit(game, seat);
      }).status();
  if (!absl::IsNotFound(left)) RETURN_IF_ERROR(left);
  v1::Player reply;
  const auto forget = [&](Transaction& transaction) -> absl::Status {
    ASSIGN_OR_RETURN(v1::StoredPlayer record, ReadPlayer(transaction, player));
    if (record.game() == request.game() && !has_ending) {
      record.clear_game();
      WritePlayer(transaction, player, record);
    }
    reply = ToMessage(record);
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(Transact(*store_, forget));
  return reply;
}

absl::StatusOr<std::string> Handler::KnownPlayer(const std::string& token) const {
  absl::StatusOr<std::string> player = signer_.PlayerOf(token);
  if (absl::IsPermissionDenied(player.status())) return "";
  return player;
}

absl::StatusOr<Game> Handler::Deal(const std::string& player, const std::string& place) const {
  Game game{.id = RandomId(), .pace = settings_.pace};
  game.seed = static_cast<uint32_t>(Random(0, game.id).Next());
  ASSIGN_OR_RETURN(const std::vector<Question> questions,
                   questions_({kRounds, game.seed, place, {player}}));
  if (questions.empty()) return absl::NotFoundError("there is nothing to ask about that place");
  game.place = questions.front().place;
  for (const Question& question : questions) {
    game.rounds.push_back({question.subject.name, question.object.name, question.prior});
  }
  return game;
}

absl::StatusOr<v1::GameView> Handler::Play(const std::string& token, const std::string& id,
                                           const Turn& turn) const {
  ASSIGN_OR_RETURN(const std::string player, signer_.PlayerOf(token));
  v1::GameView view;
  const auto play = [&](Transaction& transaction) -> absl::Status {
    ASSIGN_OR_RETURN(std::optional<Game> game, ReadGame(transaction, id));
    const std::optional<int> seat = game ? SeatOf(*game, player) : std::nullopt;
    if (!seat) return absl::NotFoundError("you are in no such game; start a new one");
    const Millis now = clock_();
    const bool went_on = Visit(*game, *seat, now);
    ASSIGN_OR_RETURN(const bool moved, turn(transaction, *game, *seat));
    // Before the last coins, so that a page that is closed then loses nothing.
    const Seat& own = game->seats[*seat];
    const bool has_result = IsDecided(*game) || (own.quit && ScoreOf(*game, *seat).feathers > 0);
    const bool ranks = has_result && (moved || !(own.ranked || own.quit));
    if (ranks) RETURN_IF_ERROR(RankGame(transaction, *game, *seat, now));
    if (went_on || moved || ranks) WriteGame(transaction, *game);
    view = ViewOf(*game, *seat);
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(Transact(*store_, play));
  return view;
}

}  // namespace diorama::relations::game
