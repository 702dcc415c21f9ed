#include "services/relations/game/hosted.h"

#include <memory>

#include "platform/rpc/binding.h"
#include "platform/store/wall_clock.h"
#include "services/relations/game/handler.h"

namespace diorama::relations::game {
namespace {

constexpr int kMostNewPlayers = 1'000'000;
constexpr Millis kLongestPhase = std::chrono::hours(1);
// The page is heard from every second, and three quarters of the patience count as an outage.
constexpr Millis kLeastPatience = std::chrono::seconds(2);

Millis WallTime() { return Millis(NowMs()); }

absl::Status CheckPace(const Pace& pace) {
  if (std::max({pace.wait, pace.intro, pace.round, pace.reveal, pace.coins}) > kLongestPhase) {
    return absl::InvalidArgumentError("no --game-… time may be over 3600 seconds");
  }
  if (pace.patience < kLeastPatience) {
    return absl::InvalidArgumentError("--game-patience takes at least 2 seconds");
  }
  return absl::OkStatus();
}

absl::StatusOr<Service> Bind(const Environment& environment, const Settings& settings) {
  RETURN_IF_ERROR(CheckPace(settings.pace));
  ASSIGN_OR_RETURN(const std::shared_ptr<const QuestionSource> source,
                   QuestionSource::Open(environment));
  const auto handler = std::make_shared<const Handler>(
      environment.store, settings,
      [source](const QuestionOrder& order) { return source->Next(order); }, WallTime);
  return ServiceOf<Handler>(handler, "HeartEsp",
                            {
                                {"GetLobby", &Handler::GetLobby},
                                {"SignIn", &Handler::SignIn},
                                {"JoinGame", &Handler::JoinGame},
                                {"GetGame", &Handler::GetGame},
                                {"GiveAnswer", &Handler::GiveAnswer},
                                {"CatchCoin", &Handler::CatchCoin},
                                {"QuitGame", &Handler::QuitGame},
                            });
}

Flags FlagsOf(Settings& settings) {
  Pace& pace = settings.pace;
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

Hosted HostHeartEsp() {
  const auto settings = std::make_shared<Settings>();
  return {[settings](const Environment& environment) { return Bind(environment, *settings); },
          Scope::kAdminister, FlagsOf(*settings)};
}

}  // namespace diorama::relations::game
