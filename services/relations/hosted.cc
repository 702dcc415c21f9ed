#include "services/relations/hosted.h"

#include <memory>

#include "common/status.h"
#include "platform/rpc/binding.h"
#include "platform/store/wall_clock.h"
#include "services/relations/crowd/handler.h"
#include "services/relations/game/handler.h"

namespace diorama::relations {
namespace {

absl::StatusOr<Service> BindCrowd(const Environment& environment, bool trust_flag) {
  ASSIGN_OR_RETURN(const std::shared_ptr<const CrowdHandler> handler,
                   CrowdHandler::Open(environment, trust_flag));
  return ServiceOf<CrowdHandler>(handler, "Crowd",
                                 {
                                     {"GetCrowdOverview", &CrowdHandler::GetCrowdOverview},
                                     {"GetCrowdPlace", &CrowdHandler::GetCrowdPlace},
                                     {"ListCrowdPlayers", &CrowdHandler::ListCrowdPlayers},
                                     {"SetCrowdSettings", &CrowdHandler::SetCrowdSettings},
                                     {"ReviewRelations", &CrowdHandler::ReviewRelations},
                                     {"ExcludePlayer", &CrowdHandler::ExcludePlayer},
                                     {"RestoreCrowdVersion", &CrowdHandler::RestoreCrowdVersion},
                                 });
}

using game::Millis;

constexpr int kMostNewPlayers = 1'000'000;
constexpr Millis kLongestPhase = std::chrono::hours(1);
// The page is heard from every second, and three quarters of the patience count as an outage.
constexpr Millis kLeastPatience = std::chrono::seconds(2);

Millis WallTime() { return Millis(NowMs()); }

absl::Status CheckPace(const game::Pace& pace) {
  if (std::max({pace.wait, pace.intro, pace.round, pace.reveal, pace.coins}) > kLongestPhase) {
    return Invalid("no --game-… time may be over 3600 seconds");
  }
  if (pace.patience < kLeastPatience) {
    return Invalid("--game-patience takes at least 2 seconds");
  }
  return absl::OkStatus();
}

absl::StatusOr<Service> BindGame(const Environment& environment, const game::Settings& settings) {
  RETURN_IF_ERROR(CheckPace(settings.pace));
  ASSIGN_OR_RETURN(const std::shared_ptr<const QuestionSource> source,
                   QuestionSource::Open(environment));
  const auto handler = std::make_shared<const game::Handler>(
      environment.store, settings,
      [source](const QuestionOrder& order) { return source->Next(order); }, WallTime);
  return ServiceOf<game::Handler>(handler, "HeartEsp",
                                  {
                                      {"GetLobby", &game::Handler::GetLobby},
                                      {"SignIn", &game::Handler::SignIn},
                                      {"JoinGame", &game::Handler::JoinGame},
                                      {"GetGame", &game::Handler::GetGame},
                                      {"GiveAnswer", &game::Handler::GiveAnswer},
                                      {"CatchCoin", &game::Handler::CatchCoin},
                                      {"QuitGame", &game::Handler::QuitGame},
                                  });
}

Flags FlagsOf(game::Settings& settings) {
  game::Pace& pace = settings.pace;
  return {
      SecondsFlag("--game-wait", "HeartESP: wait for a second player", pace.wait),
      SecondsFlag("--game-intro", "HeartESP: show the place", pace.intro),
      SecondsFlag("--game-round", "HeartESP: time to answer", pace.round),
      SecondsFlag("--game-reveal", "HeartESP: show both answers", pace.reveal),
      SecondsFlag("--game-coins", "HeartESP: the coin game", pace.coins),
      SecondsFlag("--game-patience", "HeartESP: take a silent player for gone", pace.patience),
      NumberFlag("--new-players", "HeartESP: new players an hour from one address", 1,
                 kMostNewPlayers, settings.new_players_an_hour),
  };
}

}  // namespace

Hosted HostCrowd() {
  const auto trust = std::make_shared<bool>(false);
  return {[trust](const Environment& environment) { return BindCrowd(environment, *trust); },
          Scope::kAdminister,
          {SwitchFlag("--trust-crowd", "HeartESP: let what players agree on into scenes unreviewed",
                      *trust)}};
}

Hosted HostHeartEsp() {
  const auto settings = std::make_shared<game::Settings>();
  return {[settings](const Environment& environment) { return BindGame(environment, *settings); },
          Scope::kAdminister, FlagsOf(*settings)};
}

}  // namespace diorama::relations
