#include "services/gateway/heartesp/heartesp_routes.h"

#include <memory>

#include "diorama/v1/heartesp.pb.h"
#include "services/gateway/heartesp/pictures.h"
#include "services/gateway/heartesp/player_calls.h"

namespace diorama::gateway {
namespace {

constexpr std::chrono::days kCookieLifetime{400};  // The most that browsers allow.
constexpr std::chrono::seconds kSignInAgainAfter{90};

// One method, passed on to a worker.
template <typename Request, typename Reply>
struct Relay {
  absl::StatusOr<Reply> Pass(const Request& request, const Call& call) const {
    return AskAsPlayer<Reply>(backend, method, request, call);
  }

  Backend& backend;
  const char* method;
};

template <typename Request, typename Reply>
void AddRelay(Routes::Api& api, Backend& backend, const char* method, const std::string& route) {
  using Own = Relay<Request, Reply>;
  api.Add(method, route, std::make_shared<const Own>(Own{backend, method}), &Own::Pass);
}

struct Doorman {
  absl::StatusOr<v1::Player> SignIn(const v1::SignInRequest& asked, const Call& call) const {
    v1::SignInRequest request = asked;
    request.set_client(ClientAddress(call));
    absl::StatusOr<v1::Player> player = AskAsPlayer<v1::Player>(backend, "SignIn", request, call);
    // The bus does not carry a worker's own hint.
    if (absl::IsResourceExhausted(player.status()) && RetryAfter(player.status()).count() == 0) {
      return BusyError(std::string(player.status().message()), kSignInAgainAfter);
    }
    RETURN_IF_ERROR(player.status());
    SetCookie(call, kPlayerCookie, player->token(), kCookieLifetime);
    player->clear_token();
    return player;
  }

  Backend& backend;
};

}  // namespace

void AddHeartEspRoutes(Routes& routes, Backend& backend) {
  Routes::Api api = routes.Serve("HeartEsp", Scope::kAnyone);
  AddRelay<v1::GetLobbyRequest, v1::Lobby>(api, backend, "GetLobby", "GET /v1/heartesp/lobby");
  api.Add("SignIn", "POST /v1/heartesp/player", std::make_shared<const Doorman>(Doorman{backend}),
          &Doorman::SignIn);
  AddRelay<v1::JoinGameRequest, v1::GameView>(api, backend, "JoinGame", "POST /v1/heartesp/games");
  AddRelay<v1::GameRequest, v1::GameView>(api, backend, "GetGame", "GET /v1/heartesp/games/{game}");
  AddRelay<v1::GiveAnswerRequest, v1::GameView>(api, backend, "GiveAnswer",
                                                "POST /v1/heartesp/games/{game}/answers");
  AddRelay<v1::CatchCoinRequest, v1::GameView>(api, backend, "CatchCoin",
                                               "POST /v1/heartesp/games/{game}/coins");
  AddRelay<v1::GameRequest, v1::Player>(api, backend, "QuitGame",
                                        "POST /v1/heartesp/games/{game}/quit");

  const auto pictures = std::make_shared<const HeartEspPictures>(backend);
  Routes::Api gallery = routes.Serve("HeartEspPictures", Scope::kAnyone);
  gallery.Add("GetPortrait", "GET /v1/heartesp/games/{game}/portrait", pictures,
              &HeartEspPictures::GetPortrait);
  gallery.Add("GetRearrangedRoom", "GET /v1/heartesp/games/{game}/room", pictures,
              &HeartEspPictures::GetRearrangedRoom);
}

}  // namespace diorama::gateway
