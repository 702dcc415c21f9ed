#include "services/assets/handler.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/bounds.h"
#include "common/status.h"
#include "common/words.h"
#include "glm/common.hpp"
#include "services/assets/added/preparation.h"
#include "services/assets/library/library.h"
#include "services/assets/model_source.h"
#include "services/assets/pack/review.h"
#include "services/assets/painted/painted_ahead.h"

namespace diorama::assets {
namespace {

constexpr int kMaxModelsARequest = 2000;
constexpr int kMaxOtherNames = 200;
constexpr size_t kMaxNameBytes = 200;
constexpr size_t kMaxSourceBytes = 4000;
constexpr size_t kMaxShownBytes = 1000;
constexpr int kDefaultSearchLimit = 10;

absl::Status CheckName(absl::string_view field, const std::string& name, size_t limit) {
  if (name.size() <= limit && !NameKey(name).empty()) return absl::OkStatus();
  return Invalid(field, " needs a word, and at most ", limit, " bytes");
}

// Nothing if no side is given.
absl::StatusOr<std::optional<glm::vec3>> ReadSize(const std::string& owner, const v1::Size& size) {
  const std::initializer_list<double> sides = {size.width(), size.height(), size.depth()};
  if (std::ranges::all_of(sides, [](double side) { return side == 0; })) return std::nullopt;
  if (std::ranges::all_of(sides, [](double side) { return side > 0 && side <= kLongestSide; })) {
    return glm::max(glm::vec3(size.width(), size.height(), size.depth()), kShortestSide);
  }
  return Invalid("the size of ", Quoted(owner),
                 " needs a width, height and depth over 0 and at most ", kLongestSide, " m");
}

absl::Status ReadAttributes(const v1::Attributes& attributes, Wanted& wanted) {
  RETURN_IF_ERROR(CheckCount("words", attributes.words_size(), kMaxOtherNames));
  RETURN_IF_ERROR(CheckCount("shows", attributes.shows_size(), kMaxOtherNames));
  const std::vector<std::string> shapes = {"round",       "oval",      "square",
                                           "rectangular", "hexagonal", "l-shaped"};
  wanted.shape = attributes.shape();
  if (!wanted.shape.empty() && !HasName(shapes, wanted.shape)) {
    return Invalid("there is no shape ", Quoted(wanted.shape), SuggestOrList(wanted.shape, shapes));
  }
  std::vector<std::string> words(attributes.words().begin(), attributes.words().end());
  words.insert(words.end(), {wanted.shape, attributes.material(), attributes.pattern()});
  for (const std::string& word : words) {
    RETURN_IF_ERROR(CheckCount("bytes of a word", word.size(), kMaxNameBytes));
    if (const std::string key = NameKey(word); !key.empty()) AddName(wanted.words, key);
  }
  for (const std::string& shown : attributes.shows()) {
    RETURN_IF_ERROR(CheckCount("bytes of what a thing shows", shown.size(), kMaxShownBytes));
    wanted.shows.push_back(shown);
  }
  wanted.broken = attributes.broken();
  return absl::OkStatus();
}

absl::StatusOr<Wanted> ReadThing(const v1::Thing& thing) {
  RETURN_IF_ERROR(CheckName("a thing's name", thing.name(), kMaxNameBytes));
  RETURN_IF_ERROR(CheckCount("synonyms", thing.synonyms_size(), kMaxOtherNames));
  RETURN_IF_ERROR(CheckCount("lineage", thing.lineage_size(), kMaxOtherNames));
  Wanted wanted{.name = NormalizeName(thing.name()),
                .synonyms = {thing.synonyms().begin(), thing.synonyms().end()},
                .lineage = {thing.lineage().begin(), thing.lineage().end()},
                .has_front = thing.traits().has_front(),
                .joins = thing.traits().joins(),
                .fitted = thing.traits().fitted(),
                .varied = thing.traits().varied(),
                .in_view = thing.traits().raised() ? 0 : std::max<int>(thing.count(), 0)};
  ASSIGN_OR_RETURN(wanted.size, ReadSize(thing.name(), thing.size()));
  RETURN_IF_ERROR(ReadAttributes(thing.attributes(), wanted));
  return wanted;
}

// A placeholder stays plain, so that its name can be read.
absl::Status AddFinishes(const v1::Thing& thing, const v1::Look& look,
                         std::vector<ModelJob>& jobs) {
  ASSIGN_OR_RETURN(const Finish finish, ReadFinish(thing.attributes(), look));
  for (int i = 0; i < std::ssize(jobs); ++i) {
    ModelJob& job = jobs[i];
    if (job.model.placeholder()) continue;
    job.finish = finish;
    // Wear alone is no reason to lose an artist's own maps.
    if (job.model.has_full()) job.finish.wear = 0;
    TakePalette(look, thing.name(), i, job.finish);
    // Its recipe weaves the pattern in.
    const std::optional<ModelSource> source = ParseSource(job.model.source());
    if (source && HasName(source->rendition.kinds, finish.pattern)) job.finish.pattern.clear();
  }
  return absl::OkStatus();
}

absl::StatusOr<Selection> ReadFilter(const Sources& sources, const v1::ModelFilter& filter) {
  RETURN_IF_ERROR(CheckCount("libraries", filter.libraries_size(), kMaxOtherNames));
  RETURN_IF_ERROR(CheckCount("licences", filter.licences_size(), kMaxOtherNames));
  ASSIGN_OR_RETURN(Selection selection, sources.collection.Select(filter));
  for (const char* online : {kPolyHaven, kOpenverse}) {
    if (sources.environment.folders.home.empty() && selection.Wants(online, kPublicDomain)) {
      return absl::FailedPreconditionError(absl::StrCat(
          "the online library ", online, " keeps its downloads in a home folder; give one"));
    }
  }
  return selection;
}

// The things that others are sure to stand on or by, as a nightstand has its lamp.
std::set<std::string> HostsAmong(const v1::ChooseModelsRequest& request) {
  std::set<std::string> hosts;
  for (const v1::Thing& thing : request.things()) {
    if (!thing.traits().raised() || thing.traits().varied() || thing.likelihood() < 1) continue;
    for (const v1::Amount& amount : thing.amounts()) hosts.insert(amount.per());
  }
  return hosts;
}

// What a thing gets that must be there: any other library's model, or a placeholder.
absl::StatusOr<Selection> WithoutOmission(const Collection& collection, v1::ModelFilter filter) {
  filter.clear_missing();
  if (!filter.libraries().empty()) filter.add_libraries(kBuiltinLibraries);
  return collection.Select(filter);
}

absl::Status AddCovers(const v1::ReadPackRequest& request, const Collection& pack,
                       v1::ReadPackReply& reply) {
  RETURN_IF_ERROR(CheckCount("wanted", request.wanted_size(), 10 * kMaxModelsARequest));
  for (const v1::Thing& thing : request.wanted()) {
    ASSIGN_OR_RETURN(const Wanted wanted, ReadThing(thing));
    const std::vector<Match> matches = pack.matcher().Choose(wanted, {}, 0, {.omits = true});
    reply.add_covers(matches.empty()        ? v1::ReadPackReply::LACKING
                     : matches[0].stands_in ? v1::ReadPackReply::STOOD_IN_FOR
                                            : v1::ReadPackReply::OWN);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::unique_ptr<Handler>> Handler::Open(const Environment& environment,
                                                       const OnlineSettings& online) {
  UsePaintedAhead();
  ASSIGN_OR_RETURN(Collection collection, Collection::Open(environment));
  return std::make_unique<Handler>(
      Sources{environment, std::move(collection), PictureFolder(environment.folders), online});
}

Handler::Handler(Sources sources)
    : sources_(std::move(sources)),
      models_(sources_.environment),
      version_(sources_.collection.Version(sources_.pictures.edition())) {}

absl::StatusOr<Models> Handler::Obtain(std::vector<ModelJob> jobs, BlobCheck check) const {
  for (ModelJob& job : jobs) {
    if (job.model.library_version().empty() && collection().IsAdded(job.model.source())) {
      job.model.set_library_version(version_);
    }
  }
  return models_.Obtain(std::move(jobs), check);
}

absl::Status Handler::AddKit(const Sourcing& sourcing, v1::ChooseModelsReply& reply) const {
  using Stored = v1::StoredModel;
  for (const auto& [role, found] : sourcing.ForKit()) {
    v1::Kit& kit = *reply.mutable_kit();
    v1::Kit::Piece& piece = role == Stored::WALL      ? *kit.mutable_wall()
                            : role == Stored::DOORWAY ? *kit.mutable_doorway()
                            : role == Stored::WINDOW  ? *kit.mutable_window()
                            : role == Stored::FLOOR   ? *kit.mutable_floor()
                                                      : *kit.mutable_door();
    ASSIGN_OR_RETURN(const Models models, Obtain({found.first}, BlobCheck::kExists));
    *piece.mutable_model() = models[0];
    piece.mutable_model()->clear_surfaces();
    if (role == Stored::DOORWAY || role == Stored::WINDOW) *piece.mutable_hole() = found.second;
  }
  return absl::OkStatus();
}

absl::StatusOr<v1::ChooseModelsReply> Handler::ChooseModels(
    const v1::ChooseModelsRequest& request) const {
  RETURN_IF_ERROR(CheckCount("things", request.things_size(), kMaxModelsARequest));
  RETURN_IF_ERROR(CheckCount("styles", request.styles_size(), kMaxOtherNames));
  std::vector<std::string> styles;
  for (const std::string& style : request.styles()) styles.push_back(NormalizeName(style));
  // Recipes of plants take these as they do a style.
  const v1::Direction& direction = request.place().direction();
  for (const std::string& word : {direction.season(), direction.climate()}) {
    if (!word.empty()) styles.push_back(NormalizeName(word));
  }
  ASSIGN_OR_RETURN(Selection selection, ReadFilter(sources_, request.filter()));
  const bool omits = selection.omits;
  Sourcing sourcing(sources_, std::move(selection));
  const std::set<std::string> hosts = HostsAmong(request);
  v1::ChooseModelsReply reply;
  std::vector<ModelJob> jobs;
  std::vector<v1::ModelChoice*> owners;
  for (const v1::Thing& thing : request.things()) {
    ASSIGN_OR_RETURN(Wanted wanted, ReadThing(thing));
    wanted.is_host = hosts.contains(thing.name());
    std::vector<ModelJob> own;
    if (HasName(request.characters(), thing.name())) {
      if (auto figure = sourcing.ForCharacter(wanted, request.seed())) own = {*std::move(figure)};
    } else {
      ASSIGN_OR_RETURN(own, sourcing.ForThing(wanted, styles, request.seed()));
    }
    if (own.empty() && HasName(request.needed(), thing.name())) {
      ASSIGN_OR_RETURN(Selection wider, WithoutOmission(collection(), request.filter()));
      ASSIGN_OR_RETURN(own, Sourcing(sources_, wider).ForThing(wanted, styles, request.seed()));
    }
    RETURN_IF_ERROR(AddFinishes(thing, request.place().look(), own));
    v1::ModelChoice& choice = *reply.add_choices();
    choice.set_thing(thing.name());
    choice.set_stands_in(!own.empty() && own[0].stands_in);
    choice.set_keeps_size(!own.empty() && own[0].keeps_size);
    std::ranges::move(own, std::back_inserter(jobs));
    owners.resize(jobs.size(), &choice);
  }
  if (omits && request.has_place()) RETURN_IF_ERROR(AddKit(sourcing, reply));
  ASSIGN_OR_RETURN(Models models, Obtain(std::move(jobs), BlobCheck::kExists));
  for (int i = 0; i < models.size(); ++i) *owners[i]->add_models() = std::move(models[i]);
  reply.mutable_notes()->Add(sourcing.notes().begin(), sourcing.notes().end());
  return reply;
}

absl::StatusOr<v1::BuildModelsReply> Handler::BuildModels(
    const v1::BuildModelsRequest& request) const {
  RETURN_IF_ERROR(CheckCount("orders", request.orders_size(), kMaxModelsARequest));
  Sourcing sourcing(sources_, {});
  std::vector<ModelJob> jobs;
  for (const v1::ModelOrder& order : request.orders()) {
    RETURN_IF_ERROR(CheckName("an order's source", order.source(), kMaxSourceBytes));
    RETURN_IF_ERROR(
        CheckCount("bytes of a library_version", order.library_version().size(), kMaxNameBytes));
    ASSIGN_OR_RETURN(const std::optional<glm::vec3> size, ReadSize(order.source(), order.size()));
    ASSIGN_OR_RETURN(jobs.emplace_back(),
                     sourcing.ForSource(order.source(), size, order.library_version()));
  }
  v1::BuildModelsReply reply;
  const BlobCheck check = request.checks_blobs() ? BlobCheck::kIsSound : BlobCheck::kExists;
  ASSIGN_OR_RETURN(*reply.mutable_models(), Obtain(std::move(jobs), check));
  return reply;
}

absl::StatusOr<v1::SearchModelsReply> Handler::SearchModels(
    const v1::SearchModelsRequest& request) const {
  RETURN_IF_ERROR(CheckName("a search", request.words(), kMaxNameBytes));
  RETURN_IF_ERROR(CheckRange("limit", request.limit(), 0, kMaxModelsARequest));
  const size_t limit = request.limit() > 0 ? request.limit() : kDefaultSearchLimit;
  ASSIGN_OR_RETURN(Selection selection, ReadFilter(sources_, request.filter()));
  ASSIGN_OR_RETURN(std::vector<ModelJob> jobs,
                   Sourcing(sources_, std::move(selection)).ForWords(request.words(), limit));
  v1::SearchModelsReply reply;
  ASSIGN_OR_RETURN(*reply.mutable_assets(), Obtain(std::move(jobs), BlobCheck::kExists));
  return reply;
}

absl::StatusOr<v1::LookUpThingsRequest> Handler::ListPackWords(
    const v1::ReadPackRequest& request) const {
  UnpackedPack pack;
  ASSIGN_OR_RETURN(const AddRequest add, pack.Unpack(request, *sources_.environment.blobs));
  return WordsOfModels(sources_.environment, add);
}

absl::StatusOr<v1::ReadPackReply> Handler::ReadPack(const v1::ReadPackRequest& request) const {
  const Environment& environment = sources_.environment;
  UnpackedPack pack;
  ASSIGN_OR_RETURN(AddRequest add, pack.Unpack(request, *environment.blobs));
  add.look_up = [&](const auto&) { return MeaningsOf(request.words(), request.meanings()); };
  std::vector<FoundModel> sources;
  ASSIGN_OR_RETURN(const AddReport report,
                   request.library().empty()
                       ? PrepareModels(environment, add, /*keeps=*/false, {}, sources)
                       : AddModels(environment, add));
  v1::AddedModels stored;
  for (const AddReport::Added& added : report.added) *stored.add_models() = added.model;
  ASSIGN_OR_RETURN(Curation curation, ReadCuration(environment.folders.data / "assets"));
  const Collection alone(stored, environment, std::move(curation));
  Sourcing sourcing(sources_, {}, &alone);
  std::vector<ModelJob> jobs;
  for (const v1::StoredModel& model : stored.models()) {
    ASSIGN_OR_RETURN(const std::vector<ModelJob> found, sourcing.ForWords(model.id(), 1));
    jobs.push_back(found.front());
  }
  ASSIGN_OR_RETURN(Models models, models_.Obtain(std::move(jobs), BlobCheck::kExists));
  v1::ReadPackReply reply;
  for (const AddReport::Added& added : report.added) {
    v1::Model& built = models[reply.models_size()];
    v1::PackModel& model = *reply.add_models();
    *model.mutable_model() = std::move(built);
    model.set_file(OneLine(added.file));
    *model.mutable_names() = added.model.names();
    model.set_role(added.model.role());
    model.set_known(added.is_known);
    model.set_turn(added.description.turn.value_or(0));
    model.set_reading(added.reading);
    for (const auto& [column, cell] : ManifestRow(added))
      (*model.mutable_row())[column] = OneLine(cell);
  }
  for (const std::string& line : report.refused) reply.add_refused(pack.AsGiven(line));
  for (const std::string& line : report.advice) reply.add_notes(pack.AsGiven(line));
  for (const std::string& line : report.notes) reply.add_notes(pack.AsGiven(line));
  reply.set_manifest(DecodeText(WriteManifest(report)));
  RETURN_IF_ERROR(AddCovers(request, alone, reply));
  return reply;
}

}  // namespace diorama::assets
