#include "services/mediator/sessions/story_cache.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "common/status.h"
#include "diorama/v1/mediator.pb.h"
#include "platform/blobs/content_hash.h"
#include "platform/config/folders.h"
#include "services/mediator/brief/staging.h"
#include "services/mediator/sentences/compiler.h"

namespace diorama::mediator {
namespace {

constexpr size_t kCacheBytes = size_t{64} << 20;
// Roughly, the memory of a story that has been read, for each byte of its text.
constexpr size_t kGrowth = 16;
constexpr size_t kMaxFileNameBytes = 4096;
constexpr int kMaxSightWords = 64;

absl::StatusOr<mediation::Settings> ReadSettings(const v1::SessionSettings& given) {
  const v1::SessionSettings::Budgets& budgets = given.budgets();
  for (const int budget : {budgets.accommodate(), budgets.revise(), budgets.intervene()}) {
    if (budget >= 0 && budget <= mediation::kMaxBudget) continue;
    return Invalid("settings.budgets: ", budget, " must be 1 to ", mediation::kMaxBudget,
                   ", or 0 for the default");
  }
  mediation::Settings settings{
      .player = given.player(),
      .budgets = {budgets.accommodate(), budgets.revise(), budgets.intervene()}};
  ASSIGN_OR_RETURN(settings.policies,
                   mediation::ReadPolicies({given.policies().begin(), given.policies().end()}));
  const v1::SessionSettings::Sight& from = given.sight();
  auto& [at, has, on, in, closed, between] = settings.sight;
  for (const auto& [list, words] : {std::pair(&from.at(), &at),
                                    {&from.has(), &has},
                                    {&from.on(), &on},
                                    {&from.in(), &in},
                                    {&from.closed(), &closed},
                                    {&from.between(), &between}}) {
    if (list->size() > kMaxSightWords) {
      return Invalid("settings.sight: name at most ", kMaxSightWords, " predicates in a list");
    }
    if (!list->empty()) words->clear();
    for (const std::string& word : *list) words->push_back(absl::AsciiStrToLower(word));
  }
  return settings;
}

bool NeedsCompiling(const v1::Story& story) {
  return story.has_sentences() && story.domain().empty();
}

// A session keeps the PDDL beside the sentences, so that a later library leaves it as it was.
absl::StatusOr<v1::Story> Compiled(v1::Story story, const std::filesystem::path& data,
                                   v1::Staging* staging = nullptr) {
  ASSIGN_OR_RETURN(const v1::CompiledStory compiled,
                   sentences::CompileOrFail(story.sentences(), {story.domain_file(), data}));
  story.set_domain(compiled.domain());
  story.set_problem(compiled.problem());
  if (staging != nullptr) *staging = brief::Ahead(*staging, compiled.staging());
  return story;
}

}  // namespace

absl::StatusOr<pddl::Reading> ReadStory(const v1::Story& story) {
  if (NeedsCompiling(story)) {
    ASSIGN_OR_RETURN(const v1::Story compiled, Compiled(story, FoldersFromEnvironment().data));
    return ReadStory(compiled);
  }
  if (story.domain_file().size() + story.problem_file().size() > 2 * kMaxFileNameBytes) {
    return Invalid("story: a file's name may have at most ", kMaxFileNameBytes, " bytes");
  }
  return pddl::ReadTask(
      {story.domain_file().empty() ? "domain" : story.domain_file(), story.domain()},
      {story.problem_file().empty() ? "problem" : story.problem_file(), story.problem()},
      {.strict = story.strict()});
}

StoryCache::StoryCache(std::filesystem::path data)
    : data_(std::move(data)), stories_(kCacheBytes) {}

absl::StatusOr<std::shared_ptr<const ParsedStory>> StoryCache::Open(
    const v1::Story& story, const v1::SessionSettings& settings) {
  if (NeedsCompiling(story)) {
    v1::SessionSettings told = settings;
    ASSIGN_OR_RETURN(const v1::Story compiled, Compiled(story, data_, told.mutable_staging()));
    return Open(compiled, told);
  }
  if (story.domain().size() > kMaxStoryFileBytes || story.problem().size() > kMaxStoryFileBytes) {
    return Invalid("story: a session's domain and problem may each have at most ",
                   kMaxStoryFileBytes >> 20, " MiB; make the story smaller");
  }
  v1::SavedSession whole;
  *whole.mutable_story() = story;
  *whole.mutable_settings() = settings;
  return Open(whole.SerializeAsString());
}

absl::StatusOr<std::shared_ptr<const ParsedStory>> StoryCache::Open(std::string bytes) {
  std::string hash = ContentHash(bytes);
  if (auto known = stories_.Find(hash)) return known;
  v1::SavedSession whole;
  if (!whole.ParseFromString(bytes)) return absl::DataLossError("a stored story is damaged");
  ASSIGN_OR_RETURN(mediation::Settings settings, ReadSettings(whole.settings()));
  ASSIGN_OR_RETURN(pddl::Reading reading, ReadStory(whole.story()));
  auto story = mediation::OpenStory(std::move(reading.task), std::move(settings));
  if (!story.ok()) {
    // It may be "player" that is misspelt.
    const std::string cause = reading.warnings.empty() ? "" : reading.warnings[0] + "\n";
    return Invalid(cause, story.status().message());
  }
  std::shared_ptr<const telling::Script> script;
  if (whole.settings().has_staging() || whole.settings().player_only()) {
    ASSIGN_OR_RETURN(v1::Staging staging, brief::StagingInForce(whole.settings().staging(), data_));
    ASSIGN_OR_RETURN(script, telling::Script::Open(std::move(staging), **story));
  }
  const size_t size = kGrowth * bytes.size();
  auto parsed = std::make_shared<const ParsedStory>(
      ParsedStory{std::move(bytes), hash, *std::move(story), std::move(reading.warnings),
                  std::move(script), whole.settings().player_only()});
  return stories_.Keep(std::move(hash), std::move(parsed), size);
}

}  // namespace diorama::mediator
