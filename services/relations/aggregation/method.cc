#include "services/relations/aggregation/method.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_replace.h"
#include "common/status.h"
#include "common/words.h"

namespace diorama::relations {
namespace {

constexpr std::array<const char*, 4> kNames = {"default", "dawid-skene", "majority", "paper"};

// A confusion matrix grows with the square of the labels, and the work with votes times labels.
constexpr int kMaxLabels = 2000;
constexpr int64_t kMaxVotesTimesLabels = 200'000'000;

}  // namespace

absl::StatusOr<Method> ReadMethod(const std::string& name) {
  const std::string plain = absl::StrReplaceAll(NameKey(name), {{" ", "-"}});
  const auto* const found = std::ranges::find(kNames, plain);
  if (found != kNames.end()) return static_cast<Method>(found - kNames.begin());
  return Invalid("method ", Quoted(name), " is unknown",
                 SuggestOrList(plain, {kNames.begin(), kNames.end()}));
}

std::string NameOf(Method method) { return kNames[static_cast<size_t>(method)]; }

absl::Status CheckSize(const Ballots& ballots, Method method) {
  if (method == Method::kMajority || method == Method::kPaper) return absl::OkStatus();
  const int64_t votes = std::ssize(ballots.all());
  if (ballots.labels() <= kMaxLabels && votes * ballots.labels() <= kMaxVotesTimesLabels) {
    return absl::OkStatus();
  }
  return Invalid(votes, " votes with ", ballots.labels(),
                 " different labels are over the limit of ", kMaxLabels, " labels, or of ",
                 kMaxVotesTimesLabels,
                 " for votes times labels; split them, or use the method majority");
}

Aggregate AggregateBy(Method method, const Ballots& ballots, double wrong_agreement) {
  if (method == Method::kPaper) return CountAgreements(ballots, wrong_agreement);
  if (method == Method::kMajority || ballots.labels() < 2) return MajorityVote(ballots);
  return method == Method::kDefault ? ShrunkDawidSkene(ballots) : PlainDawidSkene(ballots);
}

}  // namespace diorama::relations
