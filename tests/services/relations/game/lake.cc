#include "tests/services/relations/game/lake.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "platform/store/sqlite_store.h"
#include "services/relations/record/vote_log.h"

namespace diorama::relations::game {
namespace {

constexpr Millis kPoll{500};

std::vector<Question> TenQuestions(const QuestionOrder& order) {
  std::vector<Question> questions;
  for (int i = 0; i < order.count; ++i) {
    questions.push_back({"den", {absl::StrCat("thing ", i)}, {"table"}, Label::kNextTo});
  }
  return questions;
}

template <typename Request>
Request InGame(const Lake& lake, const std::string& token) {
  Request request;
  request.set_token(token);
  request.set_game(lake.LobbyOf(token).player().game());
  return request;
}

}  // namespace

Lake::Lake(std::shared_ptr<Store> shared)
    : store(shared ? std::move(shared) : MakeSqliteStore(folder.path() / "store")) {}

Handler Lake::Replica() const {
  return {store, settings, TenQuestions, [this] { return now.load(); }};
}

std::string Lake::NewPlayer(const std::string& nickname) const {
  v1::SignInRequest request;
  request.set_nickname(nickname);
  return Replica().SignIn(request).value().token();
}

v1::GameView Lake::Join(const std::string& token, bool alone) const {
  v1::JoinGameRequest request;
  request.set_token(token);
  request.set_alone(alone);
  return Replica().JoinGame(request).value();
}

v1::GameView Lake::Look(const std::string& token) const {
  return Replica().GetGame(InGame<v1::GameRequest>(*this, token)).value();
}

absl::StatusOr<v1::GameView> Lake::Say(const std::string& token, const std::string& label,
                                       std::optional<int> round) const {
  auto request = InGame<v1::GiveAnswerRequest>(*this, token);
  request.set_round(round ? *round : Look(token).rounds_size() - 1);
  request.set_label(label);
  return Replica().GiveAnswer(request);
}

v1::GameView Lake::Catch(const std::string& token, int coin) const {
  auto request = InGame<v1::CatchCoinRequest>(*this, token);
  request.set_round(Look(token).rounds_size() - 1);
  request.set_coin(coin);
  return Replica().CatchCoin(request).value();
}

void Lake::Quit(const std::string& token) const {
  Replica().QuitGame(InGame<v1::GameRequest>(*this, token)).value();
}

v1::Lobby Lake::LobbyOf(const std::string& token) const {
  v1::GetLobbyRequest request;
  request.set_token(token);
  return Replica().GetLobby(request).value();
}

void Lake::Pass(Millis time, const std::vector<std::string>& tokens) {
  for (; time > Millis(0); time -= kPoll) {
    now = now.load() + std::min(time, kPoll);
    for (const std::string& token : tokens) Look(token);
  }
}

v1::GameView Lake::Await(v1::GameView::Phase phase, const std::vector<std::string>& tokens) {
  while (true) {
    v1::GameView view = Look(tokens.front());
    if (view.phase() == phase || view.phase() == v1::GameView::OVER) return view;
    Pass(std::min(kPoll, Millis(view.phase_ms() - view.elapsed_ms())), tokens);
  }
}

v1::GameView Lake::PlayAlone(const std::string& token, const std::string& label, Millis delay) {
  Join(token, true);
  while (Await(v1::GameView::QUESTION, {token}).phase() != v1::GameView::OVER) {
    Pass(delay, {token});
    Say(token, label).value();
    Await(v1::GameView::REVEAL, {token});
  }
  return Look(token);
}

std::vector<Vote> Lake::Votes() const {
  std::vector<Vote> votes;
  LogPosition position;
  ReadVotes(*store, position, [&](const Vote& vote) { votes.push_back(vote); }).IgnoreError();
  return votes;
}

}  // namespace diorama::relations::game
