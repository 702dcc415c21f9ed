#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/facts/relation_words.h"
#include "common/words.h"
#include "diorama/v1/heartesp.pb.h"
#include "pipeline/brief.h"
#include "pipeline/model_fitting.h"
#include "platform/blobs/content_hash.h"
#include "platform/rpc/caller.h"
#include "services/gateway/api.h"
#include "services/gateway/heartesp/rearrangement.h"
#include "services/gateway/scenes/cache.h"
#include "services/gateway/scenes/scene_source.h"

namespace diorama::gateway {
namespace {

constexpr char kPlayerCookie[] = "heartesp";
constexpr std::chrono::days kCookieLifetime{400};  // The most that browsers allow.
constexpr std::chrono::seconds kSignInAgainAfter{90};
// In pixels: sharp on a phone's screen, and quick to draw.
constexpr int kPortraitSide = 256;
constexpr int kRoomWidth = 960;
constexpr int kRoomHeight = 640;
constexpr std::chrono::days kPortraitLifetime{30};

// Calls a method of the HeartEsp service as the player whose cookie came with `call`.
template <typename Reply, typename Request>
absl::StatusOr<Reply> AskAsPlayer(Backend& backend, const std::string& method, Request request,
                                  const Call& call) {
  const std::string cookie = Cookie(call, kPlayerCookie);
  request.set_token(IsUtf8(cookie) ? cookie : "");
  return backend.Ask<Reply>("HeartEsp", method, request, call);
}

absl::StatusOr<v1::GameView> OwnGame(Backend& backend, const std::string& id, const Call& call) {
  v1::GameRequest request;
  request.set_game(id);
  return AskAsPlayer<v1::GameView>(backend, "GetGame", std::move(request), call);
}

// The model that the game's room will have for `name`.
absl::StatusOr<v1::Model> ModelOf(const v1::GameView& game, const std::string& name,
                                  pipeline::Stages& stages) {
  const absl::Status none = absl::NotFoundError("this game has no model of " + Quoted(name));
  if (!HasName(game.things(), name) || HasName(facts::kShellParts, name)) return none;
  ASSIGN_OR_RETURN(const v1::Brief brief, pipeline::WriteBrief(RoomOf(game), stages));
  const v1::SpaceBrief& room = brief.spaces(0);
  auto thing = std::ranges::find(room.things(), name, &v1::Thing::name);
  if (thing == room.things().end()) {
    thing = std::ranges::find_if(
        room.things(), [&](const v1::Thing& item) { return HasName(item.synonyms(), name); });
  }
  if (thing == room.things().end()) return none;
  v1::ChooseModelsRequest choose;
  *choose.add_things() = *thing;
  choose.set_seed(game.seed());
  *choose.mutable_styles() = room.place().styles();
  ASSIGN_OR_RETURN(const v1::ChooseModelsReply chosen, pipeline::ChooseForEach(choose, stages));
  return chosen.choices(0).models(0);
}

absl::StatusOr<std::string> PictureOf(Backend& backend, v1::GenerateRequest request,
                                      const Call& call) {
  request.set_picture(true);
  request.set_width(kRoomWidth);
  request.set_height(kRoomHeight);
  ASSIGN_OR_RETURN(const v1::SceneFiles files,
                   backend.scenes().Make(request, bus::kOnDemand, call));
  return backend.environment().blobs->Get(files.picture());
}

absl::StatusOr<v1::Scene> LayoutOf(Backend& backend, const v1::GenerateRequest& request,
                                   const Call& call) {
  ASSIGN_OR_RETURN(const v1::SceneFiles files,
                   backend.scenes().Make(request, bus::kOnDemand, call));
  return backend.scenes().Load(files.scene());
}

absl::StatusOr<v1::Player> SignIn(Backend& backend, const v1::SignInRequest& asked,
                                  const Call& call) {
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

// A player needs no token, so only what their own game names is drawn, and each picture once.
absl::StatusOr<v1::Portrait> GetPortrait(Backend& backend, const v1::GetPortraitRequest& request,
                                         const Call& call) {
  ASSIGN_OR_RETURN(const v1::GameView game, OwnGame(backend, request.game(), call));
  ASSIGN_OR_RETURN(const Backend::Run run, backend.Begin(call));
  v1::RenderModelsRequest order;
  ASSIGN_OR_RETURN(*order.add_models(), ModelOf(game, request.thing(), *run.stages));
  order.set_tile(kPortraitSide);
  order.set_cut_out(true);

  const ResultIndex index(backend.environment(), kPortraitLifetime);
  const std::string key =
      ContentHash(absl::StrCat("portrait ", run.versions.generator(), " ", order.models(0).hash()));
  v1::SceneFiles files = index.Find(key).value_or(v1::SceneFiles());
  if (files.picture().empty()) {
    ASSIGN_OR_RETURN(const auto drawn,
                     backend.Ask<v1::RenderModelsReply>(kRenderer, "RenderModels", order, call));
    files.set_picture(drawn.picture());
    index.Add(key, files);
  }
  v1::Portrait portrait;
  ASSIGN_OR_RETURN(*portrait.mutable_png(), backend.environment().blobs->Get(files.picture()));
  return portrait;
}

absl::StatusOr<v1::RearrangedRoom> GetRearrangedRoom(Backend& backend,
                                                     const v1::GameRequest& request,
                                                     const Call& call) {
  ASSIGN_OR_RETURN(const v1::GameView game, OwnGame(backend, request.game(), call));
  if (game.phase() != v1::GameView::OVER) {
    return absl::FailedPreconditionError("the room is shown when the game is over");
  }
  ASSIGN_OR_RETURN(const Backend::Run run, backend.Begin(call));
  v1::GenerateRequest plain;
  *plain.mutable_versions() = run.versions;
  *plain.mutable_scene() = RoomOf(game);
  // Both are made in a given room, so that the answers are all that differs between them.
  ASSIGN_OR_RETURN(const v1::Scene sized, LayoutOf(backend, plain, call));
  *plain.mutable_scene()->mutable_room() = sized.room();
  ASSIGN_OR_RETURN(const v1::Scene before, LayoutOf(backend, plain, call));
  v1::GenerateRequest rearranged = plain;
  if (AsksForChange(game, before)) *rearranged.mutable_scene() = WithAnswers(game, plain.scene());
  ASSIGN_OR_RETURN(const v1::Scene after, LayoutOf(backend, rearranged, call));

  v1::RearrangedRoom room = Compare(game, before, after);
  ASSIGN_OR_RETURN(*room.mutable_before_png(), PictureOf(backend, plain, call));
  ASSIGN_OR_RETURN(*room.mutable_after_png(), PictureOf(backend, rearranged, call));
  return room;
}

// One method, passed on to a worker.
template <typename Request, typename Reply>
void AddRelay(Routes::Api& api, const char* method, const std::string& route) {
  api.Add<Request, Reply>(method, route,
                          [method](Backend& backend, const Request& request, const Call& call) {
                            return AskAsPlayer<Reply>(backend, method, request, call);
                          });
}

}  // namespace

void AddHeartEspRoutes(Routes& routes) {
  Routes::Api api = routes.Serve("HeartEsp", Scope::kAnyone);
  AddRelay<v1::GetLobbyRequest, v1::Lobby>(api, "GetLobby", "GET /v1/heartesp/lobby");
  api.Add<v1::SignInRequest, v1::Player>("SignIn", "POST /v1/heartesp/player", SignIn);
  AddRelay<v1::JoinGameRequest, v1::GameView>(api, "JoinGame", "POST /v1/heartesp/games");
  AddRelay<v1::GameRequest, v1::GameView>(api, "GetGame", "GET /v1/heartesp/games/{game}");
  AddRelay<v1::GiveAnswerRequest, v1::GameView>(api, "GiveAnswer",
                                                "POST /v1/heartesp/games/{game}/answers");
  AddRelay<v1::CatchCoinRequest, v1::GameView>(api, "CatchCoin",
                                               "POST /v1/heartesp/games/{game}/coins");
  AddRelay<v1::GameRequest, v1::Player>(api, "QuitGame", "POST /v1/heartesp/games/{game}/quit");

  Routes::Api gallery = routes.Serve("HeartEspPictures", Scope::kAnyone);
  gallery.Add<v1::GetPortraitRequest, v1::Portrait>(
      "GetPortrait", "GET /v1/heartesp/games/{game}/portrait", GetPortrait);
  gallery.Add<v1::GameRequest, v1::RearrangedRoom>(
      "GetRearrangedRoom", "GET /v1/heartesp/games/{game}/room", GetRearrangedRoom);
}

}  // namespace diorama::gateway
