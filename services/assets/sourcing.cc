#include "services/assets/sourcing.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "common/utf8.h"
#include "common/words.h"
#include "platform/blobs/content_hash.h"
#include "services/assets/added/added_models.h"
#include "services/assets/finish/breakage.h"
#include "services/assets/library/library.h"
#include "services/assets/matching/kit.h"
#include "services/assets/model_source.h"
#include "services/assets/online/openverse.h"
#include "services/assets/placeholder.h"

namespace diorama::assets {
namespace {

constexpr glm::vec3 kUnknownSize(0.5F);

// `match` is from the matcher of `collection`. The job may outlive both.
ModelJob JobForMatch(const Collection& collection, const Match& match) {
  const Listing& listing = *match.listing;
  const Collection::Entry entry = *collection.Find(listing.id);
  ModelJob job{.fingerprint = entry.library->Fingerprint(entry.index), .holds = listing.holds};
  job.model.set_name(listing.names.empty() ? listing.credit.title() : listing.names.front());
  job.model.set_source(SourceText(listing.id, match.rendition));
  job.model.set_parametric(listing.parametric);
  job.model.set_prefab(listing.prefab);
  *job.model.mutable_credit() = listing.credit;
  *job.model.mutable_size() = ToMessage(match.rendition.size);
  job.stands_in = match.stands_in;
  job.keeps_size = !listing.pack.empty();
  if (!listing.full.hash().empty() && !match.rendition.broken) {
    *job.model.mutable_full() = listing.full;
    job.model.mutable_full()->set_turn(match.rendition.turned ? 90 : 0);
  }
  Rendition rendition = match.rendition;
  rendition.size = FromMessage(job.model.size());
  job.build = [entry, rendition]() -> absl::StatusOr<Mesh> {
    absl::StatusOr<Mesh> mesh = entry.library->Build(entry.index, rendition);
    if (mesh.ok() && rendition.broken) Break(*mesh);
    if (mesh.ok()) return mesh;
    return absl::Status(mesh.status().code(), absl::StrCat("the model ", entry.listing().id, ": ",
                                                           mesh.status().message()));
  };
  return job;
}

bool CanBuild(const Listing& listing, const Rendition& rendition) {
  const auto is_taken = [&](const std::string& kind) { return HasName(listing.kinds, kind); };
  return !(rendition.turned && listing.parametric) && rendition.variant >= 0 &&
         rendition.variant < listing.variants && rendition.era < std::ssize(listing.eras) &&
         std::ranges::all_of(rendition.kinds, is_taken);
}

// Saved scenes name recipes of one style, "recipes/table/classic", whose place one recipe of many
// eras has taken, and recipes that have another name now. Nothing if there is none.
std::optional<Collection::Entry> FindOrSucceed(const Collection& collection, ModelSource& source) {
  if (std::optional<Collection::Entry> entry = collection.Find(source.id)) return entry;
  const size_t slash = source.id.rfind('/');
  std::optional<Collection::Entry> heir = collection.Find(source.id.substr(0, slash));
  if (!heir || heir->listing().eras.empty()) return collection.FindRenamed(source.id);
  const std::vector<std::string>& eras = heir->listing().eras;
  const auto era = std::ranges::find(eras, source.id.substr(slash + 1));
  source.rendition.era = era == eras.end() ? 0 : static_cast<int>(era - eras.begin());
  return heir;
}

// Without a size, the model's own. NOT_FOUND if `collection` does not have the source.
absl::StatusOr<ModelJob> JobForSource(const Collection& collection, const std::string& source,
                                      const std::optional<glm::vec3>& size) {
  std::optional<ModelSource> read = ParseSource(source);
  const auto entry = read ? FindOrSucceed(collection, *read) : std::nullopt;
  if (read && entry && CanBuild(entry->listing(), read->rendition)) {
    Match match{&entry->listing(), read->rendition};
    const glm::vec3 own = match.listing->size;
    match.rendition.size =
        size.value_or(match.rendition.turned ? glm::vec3(own.z, own.y, own.x) : own);
    ModelJob job = JobForMatch(collection, match);
    job.finish = read->finish;
    return job;
  }
  return absl::NotFoundError(absl::StrCat("no library has the model ", Quoted(source)));
}

ModelJob JobForPlaceholder(const std::string& name, const std::optional<glm::vec3>& size,
                           std::optional<Picture> picture, const std::filesystem::path& font) {
  const bool is_from_openverse = picture && !picture->credit.library().empty();
  ModelJob job{.fingerprint =
                   font.filename().string() + (picture ? ContentHash(picture->file) : "")};
  job.model.set_name(name);
  job.model.set_source(absl::StrCat(is_from_openverse ? kOpenverse : kPlaceholders, "/", name));
  job.model.set_placeholder(true);
  job.model.set_parametric(true);
  if (is_from_openverse) *job.model.mutable_credit() = picture->credit;
  *job.model.mutable_size() = ToMessage(size.value_or(kUnknownSize));
  job.build = [font, name, picture = std::move(picture),
               box = FromMessage(job.model.size())]() -> absl::StatusOr<Mesh> {
    ASSIGN_OR_RETURN(const std::string letters, ReadFont(font));
    if (!picture) return MakePlaceholder(name, box, letters);
    ASSIGN_OR_RETURN(const Image image, DecodeImage(picture->file));
    return MakePlaceholder(name, box, letters, &image);
  };
  return job;
}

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

}  // namespace

Sourcing::Sourcing(const Sources& sources, Selection selection, const Collection* collection)
    : sources_(sources),
      collection_(collection != nullptr ? *collection : sources.collection),
      selection_(std::move(selection)),
      poly_haven_(sources.online, sources.environment),
      openverse_(sources.online.openverse_url, sources.online.time_limit,
                 sources.environment.folders.home) {}

absl::StatusOr<std::vector<ModelJob>> Sourcing::ForThing(
    const Wanted& wanted, const std::vector<std::string>& place_styles, uint32_t seed) {
  const std::vector<std::string> styles = collection_.StylesFor(wanted.words, place_styles);
  std::vector<ModelJob> jobs;
  const std::vector<Match> local = collection_.matcher().Choose(wanted, styles, seed, selection_);
  if (!IsSettled(local) && Wants(kPolyHaven)) {
    const Collection fetched = FetchFromPolyHaven(wanted, kDownloadsAThing);
    const std::vector<Match> online = fetched.matcher().Choose(wanted, styles, seed);
    if (local.empty() || IsSettled(online)) AddJobs(fetched, online, online.size(), jobs);
  }
  if (jobs.empty()) AddJobs(collection_, local, local.size(), jobs);
  if (!jobs.empty() || selection_.omits) return jobs;
  ASSIGN_OR_RETURN(jobs.emplace_back(),
                   ForPlaceholder(wanted.name, wanted.size, Wants(kOpenverse)));
  return jobs;
}

std::optional<ModelJob> Sourcing::ForCharacter(const Wanted& wanted, uint32_t seed) {
  // An author's "cat" or "knight" is a model of that name, and a "guard figure" any figure.
  if (!wanted.name.ends_with(" figure")) return std::nullopt;
  const Listing* figure = ChooseFigure(collection_.added(), wanted, selection_, seed, cast_);
  if (figure == nullptr) return std::nullopt;
  const std::vector<Match> named = collection_.matcher().Choose(wanted, {}, seed, selection_);
  if (!named.empty() && selection_.Rank(*named[0].listing) < selection_.Rank(*figure)) {
    return std::nullopt;
  }
  return JobForMatch(collection_, {figure, {.size = figure->size}});
}

std::map<v1::StoredModel::Role, std::pair<ModelJob, v1::Opening>> Sourcing::ForKit() const {
  std::map<v1::StoredModel::Role, std::pair<ModelJob, v1::Opening>> jobs;
  for (const auto& [role, piece] : ChooseKit(collection_.added(), selection_)) {
    jobs[role] = {JobForMatch(collection_, {piece, {.size = piece->size}}), piece->hole};
  }
  return jobs;
}

absl::StatusOr<std::vector<ModelJob>> Sourcing::ForWords(const std::string& words, size_t limit) {
  const Collection& local = collection_;
  if (auto named = JobForSource(local, words, std::nullopt); named.ok()) {
    return std::vector{*std::move(named)};
  }
  if (words.ends_with('/') && local.IsAdded(words)) {
    std::vector<Match> all;
    for (const Listing* listing : local.added().Find(
             AddedIndex::By::kLibrary, words.substr(0, words.size() - 1), selection_, 0, limit)) {
      all.push_back({listing, {.size = listing->size}});
    }
    std::vector<ModelJob> jobs;
    AddJobs(local, all, limit, jobs);
    if (!jobs.empty()) return jobs;
  }
  const Wanted wanted{NormalizeName(words)};
  const std::vector<Match> matches = local.matcher().Search(wanted, selection_);
  std::vector<ModelJob> jobs;
  if (IsSettled(matches)) AddJobs(local, matches, limit, jobs);
  if (jobs.size() < limit && Wants(kPolyHaven)) {
    const Collection fetched = FetchFromPolyHaven(wanted, std::min(limit, kDownloadsAThing));
    AddJobs(fetched, fetched.matcher().Search(wanted), limit, jobs);
  }
  if (!IsSettled(matches)) AddJobs(local, matches, limit, jobs);
  if (!jobs.empty()) return jobs;
  ASSIGN_OR_RETURN(jobs.emplace_back(), ForPlaceholder(wanted.name, {}, Wants(kOpenverse)));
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
  } else if (!collection_.IsBuiltin(source) &&
             version != collection_.Version(sources_.pictures.edition())) {
    ASSIGN_OR_RETURN(const v1::AddedModels* then, AddedAt(version));
    const auto model = std::ranges::find(then->models(), id, &v1::StoredModel::id);
    if (model != then->models().end()) *only.add_models() = *model;
  }
  if (only.models().empty()) return JobForSource(collection_, source, size);
  ASSIGN_OR_RETURN(ModelJob job,
                   JobForSource(Collection(only, sources_.environment), source, size));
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
  return {models, sources_.environment};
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
