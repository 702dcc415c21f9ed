#include "services/assets/sourcing.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "common/utf8.h"
#include "common/words.h"
#include "services/assets/added/added_models.h"
#include "services/assets/added/stored_library.h"
#include "services/assets/model_jobs.h"
#include "services/assets/online/openverse.h"

namespace diorama::assets {
namespace {

// A model's size is only known once it is downloaded, so one may turn out not to fit.
constexpr size_t kDownloadsAThing = 3;
constexpr int kMaxOnlineSearches = 100;

void AddJobs(const Collection& collection, const std::vector<Match>& matches, size_t limit,
             std::vector<ModelJob>& jobs) {
  for (const Match& match : matches) {
    if (jobs.size() < limit) jobs.push_back(JobForMatch(collection, match));
  }
}

// Whether there is a model of the thing itself, and not just of what it is a kind of.
bool IsSettled(const std::vector<Match>& matches) {
  return !matches.empty() && !matches.front().is_broad;
}

Collection CollectionOf(v1::AddedModels models, const Environment& environment) {
  return Collection({MakeStoredLibrary(std::move(models), environment)});
}

}  // namespace

Sourcing::Sourcing(const Sources& sources, Selection selection)
    : sources_(sources),
      selection_(std::move(selection)),
      poly_haven_(sources.online, sources.environment),
      openverse_(sources.online.openverse_url, sources.online.time_limit,
                 sources.environment.folders.home) {}

absl::StatusOr<std::vector<ModelJob>> Sourcing::ForThing(const Wanted& wanted,
                                                         const std::vector<std::string>& styles,
                                                         uint32_t seed) {
  std::vector<ModelJob> jobs;
  const std::vector<Match> local =
      sources_.collection.matcher().Choose(wanted, styles, seed, selection_);
  if (!IsSettled(local) && selection_.Wants(kPolyHaven, kPublicDomain)) {
    const Collection fetched = FetchFromPolyHaven(wanted, kDownloadsAThing);
    const std::vector<Match> online = fetched.matcher().Choose(wanted, styles, seed);
    if (local.empty() || IsSettled(online)) AddJobs(fetched, online, online.size(), jobs);
  }
  if (jobs.empty()) AddJobs(sources_.collection, local, local.size(), jobs);
  if (!jobs.empty()) return jobs;
  ASSIGN_OR_RETURN(
      jobs.emplace_back(),
      ForPlaceholder(wanted.name, wanted.size, selection_.Wants(kOpenverse, kPublicDomain)));
  return jobs;
}

absl::StatusOr<std::vector<ModelJob>> Sourcing::ForWords(const std::string& words, size_t limit) {
  const Collection& local = sources_.collection;
  if (auto named = JobForSource(local, words, std::nullopt); named.ok()) {
    return std::vector{*std::move(named)};
  }
  const Wanted wanted{NormalizeName(words)};
  const std::vector<Match> matches = local.matcher().Search(wanted, selection_);
  std::vector<ModelJob> jobs;
  if (IsSettled(matches)) AddJobs(local, matches, limit, jobs);
  if (jobs.size() < limit && selection_.Wants(kPolyHaven, kPublicDomain)) {
    const Collection fetched = FetchFromPolyHaven(wanted, std::min(limit, kDownloadsAThing));
    AddJobs(fetched, fetched.matcher().Search(wanted), limit, jobs);
  }
  if (!IsSettled(matches)) AddJobs(local, matches, limit, jobs);
  if (!jobs.empty()) return jobs;
  ASSIGN_OR_RETURN(
      jobs.emplace_back(),
      ForPlaceholder(wanted.name, std::nullopt, selection_.Wants(kOpenverse, kPublicDomain)));
  if (!notes_.empty()) return absl::UnavailableError(notes_.front());
  return jobs;
}

absl::StatusOr<const v1::AddedModels*> Sourcing::AddedAt(const std::string& version) {
  const auto [entry, is_new] = added_at_.try_emplace(version);
  if (!is_new) return &entry->second;
  const Environment& environment = sources_.environment;
  const auto store = StoreAtVersion(environment.store, version, kAddedModelsKey);
  if (absl::IsFailedPrecondition(store.status())) return &entry->second;
  RETURN_IF_ERROR(store.status());
  ASSIGN_OR_RETURN(const Edition edition, ReadEdition(**store, kAddedModelsKey));
  absl::StatusOr<v1::AddedModels> added = ReadAddedModels(edition, *environment.blobs);
  if (absl::IsDataLoss(added.status())) return &entry->second;
  ASSIGN_OR_RETURN(entry->second, std::move(added));
  return &entry->second;
}

absl::StatusOr<ModelJob> Sourcing::ForSource(const std::string& source,
                                             const std::optional<glm::vec3>& size,
                                             const std::string& version) {
  const size_t slash = source.find('/');
  const std::string library = slash == std::string::npos ? "" : source.substr(0, slash);
  if (library == kPlaceholders || library == kOpenverse) {
    return ForPlaceholder(source.substr(slash + 1), size, library == kOpenverse);
  }
  const std::string id = source.substr(0, source.find('#'));
  v1::AddedModels only;
  if (library == kPolyHaven) {
    absl::StatusOr<v1::StoredModel> model = poly_haven_.Fetch(id);
    if (!model.ok()) {
      return absl::Status(model.status().code(),
                          absl::StrCat(Quoted(source), ": ", model.status().message()));
    }
    *only.add_models() = *std::move(model);
  } else if (!sources_.collection.IsBuiltin(source)) {
    ASSIGN_OR_RETURN(const v1::AddedModels* then, AddedAt(version));
    const auto model = std::ranges::find(then->models(), id, &v1::StoredModel::id);
    if (model != then->models().end()) *only.add_models() = *model;
  }
  if (only.models().empty()) return JobForSource(sources_.collection, source, size);
  ASSIGN_OR_RETURN(ModelJob job,
                   JobForSource(CollectionOf(std::move(only), sources_.environment), source, size));
  if (library != kPolyHaven) job.model.set_library_version(version);
  return job;
}

Collection Sourcing::FetchFromPolyHaven(const Wanted& wanted, size_t limit) {
  const absl::StatusOr<std::vector<std::string>> ids =
      ++online_searches_ > kMaxOnlineSearches
          ? absl::UnavailableError(
                absl::StrCat("it is asked for ", kMaxOnlineSearches, " things at most"))
          : poly_haven_.Search(wanted, limit);
  Note(kPolyHaven, ids.status());
  v1::AddedModels models;
  for (const std::string& id : ids.value_or(std::vector<std::string>())) {
    absl::StatusOr<v1::StoredModel> model = poly_haven_.Fetch(id);
    Note(kPolyHaven, model.status());
    if (model.ok()) *models.add_models() = *std::move(model);
  }
  return CollectionOf(std::move(models), sources_.environment);
}

absl::StatusOr<ModelJob> Sourcing::ForPlaceholder(const std::string& name,
                                                  const std::optional<glm::vec3>& size,
                                                  bool ask_openverse) {
  ASSIGN_OR_RETURN(std::optional<Picture> picture, sources_.pictures.Find(name));
  if (!picture && ask_openverse && ++online_searches_ <= kMaxOnlineSearches) {
    const absl::StatusOr<std::optional<Picture>> found = FindOnOpenverse(openverse_, name);
    Note(kOpenverse, found.status());
    picture = found.value_or(std::nullopt);
  }
  return JobForPlaceholder(name, size, std::move(picture), sources_.environment.folders.font);
}

void Sourcing::Note(const std::string& library, const absl::Status& problem) {
  if (!problem.ok()) AddName(notes_, absl::StrCat(library, " gave nothing: ", problem.message()));
}

}  // namespace diorama::assets
