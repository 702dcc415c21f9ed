#include <algorithm>
#include <array>
#include <vector>

#include "absl/strings/str_format.h"
#include "bench/votes/sections.h"
#include "tests/support/crowd/campaign.h"

namespace diorama::relations {
namespace {

constexpr int kSeeds = 3;
constexpr std::array kCheckpoints = {0, 20, 40, 80, 120, 160, 240, 320, 480, 640, 960, 1440};

World& TheWorld() {
  static World world({"bedroom", "kitchen", "office", "living room", "classroom", "tavern"});
  return world;
}

Campaign::Precision PrecisionOf(Campaign::Plan plan, int rounds) {
  Campaign::Precision sum;
  for (plan.seed = 1; plan.seed <= kSeeds; ++plan.seed) {
    Campaign campaign(TheWorld(), plan);
    campaign.PlayUntil(rounds);
    const Campaign::Precision one = campaign.Check();
    sum = {sum.accepted + one.accepted, sum.right + one.right, sum.relating + one.relating,
           sum.relating_right + one.relating_right};
  }
  return sum;
}

std::vector<double> ScoresOf(Campaign::Plan plan) {
  std::vector<double> scores(kCheckpoints.size());
  for (plan.seed = 1; plan.seed <= kSeeds; ++plan.seed) {
    Campaign campaign(TheWorld(), plan);
    for (size_t i = 0; i < scores.size(); ++i) {
      campaign.PlayUntil(kCheckpoints[i]);
      scores[i] += 100 * campaign.Score() / kSeeds;
    }
  }
  return scores;
}

// The first checkpoint with that score, or -1.
int RoundsToReach(double score, const std::vector<double>& scores) {
  const auto first = std::ranges::find_if(scores, [&](double its) { return its >= score; });
  return first == scores.end() ? -1 : kCheckpoints[first - scores.begin()];
}

}  // namespace

void MeasurePrecision() {
  absl::PrintF(
      "spammers  clique  rounds  method       accepted  %% right  of which relating  %% right\n");
  for (const CrowdMix mix : {CrowdMix{}, CrowdMix{.spammers = 0.3, .clique = 0.1},
                             CrowdMix{.spammers = 0.3, .clique = 0.2}}) {
    for (const auto& [method, rounds] :
         {std::pair(Method::kDefault, 50), std::pair(Method::kDefault, 150),
          std::pair(Method::kDefault, 400), std::pair(Method::kPaper, 400),
          std::pair(Method::kMajority, 400)}) {
      // More than half of the heads, as no majority is as sure as the default's setting asks.
      const Settings settings{
          .method = method,
          .confidence = method == Method::kMajority ? 0.51 : Settings().confidence};
      const Campaign::Precision sum = PrecisionOf({.mix = mix, .settings = settings}, rounds);
      absl::PrintF("%7.0f%% %6.0f%% %7d  %-12s %8d %8.1f %18d %8.1f\n", 100 * mix.spammers,
                   100 * mix.clique, rounds, NameOf(method), sum.accepted,
                   100.0 * sum.right / sum.accepted, sum.relating,
                   100.0 * sum.relating_right / sum.relating);
    }
  }
  absl::PrintF("\n");
}

void MeasureChoice() {
  for (Campaign::Plan plan : {Campaign::Plan{}, Campaign::Plan{.forgotten = 1, .mistaken = 0}}) {
    const std::vector<double> chosen = ScoresOf(plan);
    plan.asking = Campaign::Asking::kRandom;
    const std::vector<double> random = ScoresOf(plan);
    plan.asking = Campaign::Asking::kRandomUntilSettled;
    const std::vector<double> dogged = ScoresOf(plan);
    absl::PrintF(
        "Scores with %.0f%% of the starter relations forgotten and %.0f%% mistaken, and in "
        "brackets the rounds in which chosen questions reach the same\n",
        100 * plan.forgotten, 100 * plan.mistaken);
    absl::PrintF("rounds a room  chosen  random        random until settled\n");
    for (size_t i = 0; i < chosen.size(); ++i) {
      absl::PrintF("%13d %7.1f %7.1f (%4d) %6.1f (%4d)\n", kCheckpoints[i], chosen[i], random[i],
                   RoundsToReach(random[i], chosen), dogged[i], RoundsToReach(dogged[i], chosen));
    }
    absl::PrintF("\n");
  }
}

}  // namespace diorama::relations
